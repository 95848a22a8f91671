//! The end of a run: its failures explained, its crash shrunk, and its results settled.

use std::mem::discriminant;
use std::time::{Duration, Instant};

use super::{Crash, Run, Tally};
use crate::check::cases::Case;
use crate::check::examine::examine_within;
use crate::check::explain::{Failure, about, explain};
use crate::check::shrink::shrink;
use crate::check::sizing::Sizing;
use crate::check::{Breakdown, Counterexample, Coverage, Results};
use crate::reduce::{AnyInstance, Instance};
use crate::{Error, ErrorKind};

/// The user is waiting for the error, and each step may have to start a program.
const TIME_TO_SHRINK_A_CRASH: Duration = Duration::from_secs(20);

impl Run<'_> {
    pub(super) fn conclude(&self, tally: Tally) -> (Results, Option<Error>) {
        let Tally { mut results, first_failures, crash, unfinished } = tally;
        let remaining = self.queue.remaining(unfinished);
        results.partial |= if self.cases.count == u64::MAX {
            self.options.limits.is_cancelled()
        } else {
            remaining.from < self.cases.count || !remaining.unfinished.is_empty()
        };
        let mut breakdown = crash.map(|crash| self.shrunk(crash));
        for failure in first_failures.into_values() {
            let (found, error) = self.counterexample(&failure);
            results.counterexamples.extend(found);
            breakdown = breakdown.or(error.map(|error| (error, None)));
        }
        results.partial |= breakdown.is_some();
        results.remaining = results.partial.then_some(remaining);
        results.error = breakdown
            .as_ref()
            .map(|(error, instance)| Breakdown::new(error, instance.as_ref().map(Instance::store)));
        self.note_plan(&mut results.coverage);
        results.seconds += self.started.elapsed().as_secs_f64();
        results.settle();
        (results, breakdown.map(|(error, _)| error))
    }

    /// What the run set out to cover.
    fn note_plan(&self, coverage: &mut Coverage) {
        coverage.exhaustive_size.clone_from(&self.cases.smallest.size);
        coverage.exhaustive_total = self.cases.smallest.instances.len() as u64;
        coverage.is_lowered = self.sizing.as_ref().is_some_and(Sizing::is_lowered);
        if self.options.instances.is_empty() && self.options.cases > 0 {
            coverage.is_generated = true;
            let sizes = self.source.full_size().into_iter();
            coverage.full_size = sizes.map(|(name, size)| (name.to_owned(), size as u64)).collect();
        }
    }

    /// The failure explained and saved, unless it does not replay; and any error on the way.
    fn counterexample(&self, failure: &Failure) -> (Option<Counterexample>, Option<Error>) {
        let explained =
            explain(self.source, self.reduction, failure, &self.options, self.max_work());
        let (mut found, error) = match explained {
            Ok(Some(found)) => (found, None),
            Ok(None) => {
                self.discard_draft(&failure.property, None);
                let cause = format!(
                    "{} is not deterministic: it broke `{}` during the run, but not when it was started afresh. Does it keep something from one instance to the next?",
                    self.blank.reduction, failure.property
                );
                return (None, Some(about(Error::new(cause), &failure.case.instance)));
            }
            Err(error) => {
                let mut found = failure.unexplained();
                found.message += " (not certified: the run failed)";
                found.caveat = self.reduction.caveat().map(str::to_owned);
                (found, Some(error).filter(|_| !self.options.limits.is_cancelled()))
            }
        };
        if let Some(stage) = self.blank.coverage.stages.get(failure.stage - 1) {
            (found.stage, found.stage_name) = (Some(failure.stage), Some(stage.reduction.clone()));
        }
        self.save(&mut found);
        (Some(found), error)
    }

    /// The error on the smallest instance that still gives one of its kind, and that instance.
    fn shrunk(&self, crash: Crash) -> (Error, Option<AnyInstance>) {
        let Crash { case: Some((Case { file, instance, .. }, reach)), mut error } = crash else {
            return (crash.error, None);
        };
        // Each step would wait out a hang, or build a board just under the limit.
        let is_too_dear = matches!(error.kind(), ErrorKind::NoAnswer | ErrorKind::TooLarge);
        let started = Instant::now();
        let is_over = || {
            is_too_dear
                || self.options.limits.is_cancelled()
                || started.elapsed() > TIME_TO_SHRINK_A_CRASH
        };
        let crashes = |smaller: &AnyInstance| {
            let cause =
                examine_within(self.source, self.reduction, smaller, &self.options, reach).err();
            let cause =
                cause.filter(|cause| discriminant(cause.kind()) == discriminant(error.kind()));
            Ok(cause.map(|cause| error = cause).is_some())
        };
        let smallest = shrink(self.source, instance.clone(), is_over, crashes);
        let smallest = smallest.map_or(instance, |(smallest, _)| smallest);
        let error = about(error, &smallest);
        (file.into_iter().fold(error, Error::in_file), Some(smallest))
    }
}
