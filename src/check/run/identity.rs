//! Telling whether two sittings, or two shards, checked the same reduction.
//!
//! A run adds up the fingerprints of its first cases, and `--resume` builds those boards again. Shards
//! have no case in common, so each also builds one sample of the campaign's cases, for `merge`.

use std::sync::atomic::{AtomicUsize, Ordering};

use super::{Crash, Run, Tally};
use crate::check::build::{Built, build_stages};
use crate::check::{DynSource, Options, Results, fingerprint};
use crate::reduce::DynReduction;
use crate::{Error, Limits, Result};

/// The cases below this number are fingerprinted. That is all of a default run.
const FINGERPRINTED: u64 = 2500;
/// The fewest cases in a sample, unless a shard has very few.
const SMALLEST_SAMPLE: u64 = 200;

/// What a case's boards add to the fingerprint of its run.
pub(super) fn term(number: u64, boards: &mut Built, limits: &Limits) -> u32 {
    if number >= FINGERPRINTED {
        return 0;
    }
    fingerprint::hash((number, boards.fingerprint(limits))) as u32
}

/// Refuses to go on from results whose cases now give other boards.
pub(in crate::check) fn refuse_if_changed(
    source: &DynSource,
    reduction: &DynReduction,
    options: &Options,
) -> Result<()> {
    // What the probes find now is no part of any report.
    let mut run = Run::new(source, reduction, &Options { corpus: None, ..options.clone() })?;
    let Some(earlier) = run.earlier.clone() else { return Ok(()) };
    let name = &earlier.reduction;
    let mut tally = Tally::new(run.blank.clone());
    run.choose_sizes(&mut tally);
    if tally.crash.is_none() && run.is_same_as(&earlier, &mut tally) {
        return Ok(());
    }
    if options.limits.is_cancelled() {
        // A stopped run stays as it is. A whole one must not pass on its word.
        let cause = "stopped before the report to resume was compared with the reduction";
        return if earlier.partial { Ok(()) } else { Err(Error::new(cause)) };
    }
    Err(match tally.crash {
        Some(crash) => {
            crash.error.followed_by("That was while the resumed cases were built again.")
        }
        None => Error::new(format!(
            "the reduction has changed: {name} no longer builds the boards of the report to resume, so start the run again"
        )),
    })
}

impl Run<'_> {
    fn is_same_as(&self, earlier: &Results, tally: &mut Tally) -> bool {
        let unfinished = earlier.remaining.as_ref().map_or(&[][..], |left| &left.unfinished);
        let shard = self.options.shard;
        let numbers = (shard.number - 1..FINGERPRINTED).step_by(shard.count as usize);
        let done = numbers.filter(|number| !unfinished.contains(number));
        let done: Vec<u64> = done.take(earlier.cases.total() as usize).collect();
        self.fingerprint(&done, tally).is_some_and(|now| earlier.fingerprint == Some(now))
            && (earlier.sample_fingerprint.is_none()
                || earlier.sample_fingerprint == self.fingerprint(&self.sample(), tally))
    }

    /// A few cases of all sizes, and then the last ones, which are large and so show most changes.
    pub(super) fn sample(&self) -> Vec<u64> {
        let cases = self.cases.count.min(FINGERPRINTED);
        // A run for a set time may have few cases to a shard.
        let is_timed = self.cases.count == u64::MAX;
        let share = if is_timed {
            SMALLEST_SAMPLE
        } else {
            self.cases.count.div_ceil(self.options.shard.count)
        };
        let size = (share / 2).max(SMALLEST_SAMPLE.min(share.saturating_mul(4))).min(cases);
        let spread = size / 4;
        let last = cases - (size - spread);
        (0..spread).map(|index| index * last / spread).chain(last..cases).collect()
    }

    /// Builds the boards of these cases, and solves none. `None` after a crash, or if it was cancelled.
    pub(super) fn fingerprint(&self, numbers: &[u64], tally: &mut Tally) -> Option<u32> {
        let next = AtomicUsize::new(0);
        let parts = self.on_all_workers(numbers.len() as u64, || -> Result<u32, Box<Crash>> {
            let mut sum = 0_u32;
            while !self.options.limits.is_cancelled()
                && let Some(&number) = numbers.get(next.fetch_add(1, Ordering::Relaxed))
            {
                let stop_all = |_: &_| next.store(numbers.len(), Ordering::Relaxed);
                sum = sum.wrapping_add(self.term_of(number).inspect_err(stop_all)?);
            }
            Ok(sum)
        });
        if self.options.limits.is_cancelled() {
            return None;
        }
        match parts.into_iter().collect::<Result<Vec<u32>, _>>() {
            Ok(sums) => Some(sums.into_iter().fold(0, u32::wrapping_add)),
            Err(crash) => {
                tally.crash = Some(*crash);
                None
            }
        }
    }

    fn term_of(&self, number: u64) -> Result<u32, Box<Crash>> {
        let (case, reach) = self.case(number).map_err(|error| Crash { case: None, error })?;
        match build_stages(self.reduction, &case.instance, &self.options, reach.stages) {
            Ok(mut built) => Ok(term(number, &mut built, &self.options.limits)),
            Err(error) => Err(Crash { case: Some((case, reach)), error }.into()),
        }
    }
}
