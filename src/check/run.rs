//! A run: the corpus, then the cases on all cores, then the first failure of each property explained.

mod conclude;
mod drafts;
mod identity;
mod probe;
mod queue;
mod replay;
mod tally;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use itertools::Itertools;

pub(super) use self::identity::refuse_if_changed;
use self::queue::Queue;
use self::tally::{Crash, Tally};
use super::build::{Built, build_stages};
use super::cases::{Case, Cases};
use super::examine::examine_built;
use super::sizing::{Effort, Reach, Sizing};
use super::{DynSource, Findings, Options, Results, Source, StageCoverage};
use crate::reduce::{DynReduction, Erased, Reduction};
use crate::{Error, Random, Result};

/// What joins the names of a chain's stages.
pub(super) const THEN: &str = " then ";

/// Checks a reduction on a source. Apart from timings, the results depend on the options alone.
///
/// A counterexample is a result. An error is bad input, or a reduction or game that failed; its
/// message ends with the counterexamples found until then.
pub fn check<S: Source + ?Sized, R: Reduction<Instance = S::Instance> + ?Sized>(
    source: &S,
    reduction: &R,
    options: &Options,
) -> Result<Results> {
    let (source, reduction) = (&Erased(source), &Erased(reduction));
    refuse_if_changed(source, reduction, options)?;
    match run(source, reduction, options)? {
        (results, None) => Ok(results),
        (results, Some(error)) => Err(results.after(error)),
    }
}

/// The results of a run that has not begun.
pub(super) fn blank(reduction: &DynReduction, options: &Options) -> Results {
    let later = options.then.iter();
    let names = [reduction.name()].into_iter().chain(later.clone().map(|stage| stage.name()));
    let roles = reduction.roles().into_iter().chain(later.flat_map(|stage| stage.roles()));
    let mut results = Results::new(&names.clone().join(THEN), roles.collect());
    if !options.then.is_empty() {
        results.coverage.stages = names.map(StageCoverage::new).collect();
    }
    results.partial = true;
    results.settle();
    results
}

/// The results, and the error that cut them short. The outer error is one from before any case.
pub(super) fn run(
    source: &DynSource,
    reduction: &DynReduction,
    options: &Options,
) -> Result<(Results, Option<Error>)> {
    let mut run = Run::new(source, reduction, options)?;
    let mut tally = match &run.earlier {
        Some(earlier) if !earlier.partial || options.limits.is_cancelled() => {
            return Ok((earlier.clone(), None));
        }
        Some(earlier) => Tally::resumed(source, earlier)?,
        None => run.replay_corpus()?,
    };
    let end = run.prepare(&mut tally);
    for part in run.on_all_workers(end, || run.work(end)) {
        tally.absorb(part);
    }
    Ok(run.conclude(tally))
}

struct Run<'a> {
    source: &'a DynSource<'a>,
    reduction: &'a DynReduction<'a>,
    blank: Results,
    /// The results to go on from.
    earlier: Option<Results>,
    cases: Cases<'a>,
    queue: Queue,
    sizing: Option<Sizing>,
    options: Options,
    workers: usize,
    started: Instant,
    has_crashed: AtomicBool,
    /// For each property that has failed, the corpus file that holds its case until that is shrunk.
    drafts: Mutex<BTreeMap<String, Option<PathBuf>>>,
}

impl<'a> Run<'a> {
    fn new(
        source: &'a DynSource<'a>,
        reduction: &'a DynReduction<'a>,
        options: &Options,
    ) -> Result<Self> {
        let blank = Results { partial: false, ..blank(reduction, options) };
        let earlier = options.resume.iter().find(|results| results.reduction == blank.reduction);
        // A run that was stopped before its first case may not have finished the corpus either.
        let earlier = earlier.filter(|earlier| earlier.cases.total() > 0);
        let (workers, options) = options.divided();
        Ok(Self {
            source,
            reduction,
            blank,
            earlier: earlier.cloned(),
            cases: Cases::new(source, reduction, &options)?,
            queue: Queue::new(options.shard, earlier.filter(|earlier| earlier.partial))?,
            sizing: None,
            options,
            workers,
            started: Instant::now(),
            has_crashed: AtomicBool::new(false),
            drafts: Mutex::default(),
        })
    }

    /// `None` if the case was not finished: it crashed, or the run was cancelled.
    fn examine(
        &self,
        case: &Case,
        options: &Options,
        reach: Reach,
        tally: &mut Tally,
    ) -> Option<Findings> {
        self.examine_after(case, options, reach, tally, |_| {})
    }

    /// The same, after a `look` at its boards.
    fn examine_after(
        &self,
        case: &Case,
        options: &Options,
        reach: Reach,
        tally: &mut Tally,
        look: impl FnOnce(&mut Built),
    ) -> Option<Findings> {
        if options.limits.is_cancelled() {
            return None;
        }
        let built = build_stages(self.reduction, &case.instance, options, reach.stages);
        let examined = built.and_then(|mut built| {
            look(&mut built);
            examine_built(self.source, self.reduction, &case.instance, built, options, reach)
        });
        let is_cancelled = options.limits.is_cancelled();
        match examined {
            Ok(findings) => (findings.is_decided() || !is_cancelled).then_some(findings),
            // A program that is slow to answer is stopped with the run.
            Err(_) if is_cancelled => None,
            Err(error) => {
                tally.crash = Some(Crash { case: Some((case.clone(), reach)), error });
                None
            }
        }
    }

    /// The most work that any case may take.
    fn max_work(&self) -> u64 {
        self.options.effort.map_or(u64::MAX, Effort::max_work)
    }

    /// Calls `work` on each worker, unless there are fewer `tasks`. The calling thread is one of them.
    fn on_all_workers<T: Send>(&self, tasks: u64, work: impl Fn() -> T + Sync) -> Vec<T> {
        let workers = self.workers.min(usize::try_from(tasks).unwrap_or(usize::MAX));
        std::thread::scope(|scope| {
            let threads: Vec<_> = (1..workers).map(|_| scope.spawn(&work)).collect();
            let mut results = vec![work()];
            for thread in threads {
                results
                    .push(thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
            }
            results
        })
    }

    fn may_go_on(&self) -> bool {
        !self.has_crashed.load(Ordering::Relaxed)
            && !self.options.limits.is_cancelled()
            && self.options.time.is_none_or(|time| self.started.elapsed() < time)
    }

    fn work(&self, end: u64) -> Tally {
        let mut tally = Tally::new(self.blank.clone());
        while self.may_go_on()
            && let Some(number) = self.queue.take(end)
        {
            if self.run_case(number, &mut tally).is_none() {
                tally.unfinished.push(number);
                self.has_crashed.fetch_or(tally.crash.is_some(), Ordering::Relaxed);
            }
        }
        tally
    }

    fn case(&self, number: u64) -> Result<(Case, Reach)> {
        let Options { seed, limits, .. } = &self.options;
        if let Some(case) = self.cases.large(number, &mut Random::new(*seed, number)) {
            return Ok((case, self.options.whole_reach()));
        }
        let is_drawn = self.cases.is_drawn(number);
        let reach = match &self.sizing {
            // The reach has a stream of its own, so a case is the same whenever its size is.
            Some(sizing) => sizing.reach(&mut Random::new(!seed, number), is_drawn),
            None => self.options.whole_reach(),
        };
        let case = self.cases.get(number, &mut Random::new(*seed, number), reach.growth, limits)?;
        Ok((case, reach))
    }

    fn run_case(&self, number: u64, tally: &mut Tally) -> Option<()> {
        let (case, reach) = self.unless_crashed(self.case(number), tally)?;
        let mut term = 0;
        let look = |built: &mut Built| term = identity::term(number, built, &self.options.limits);
        let findings = self.examine_after(&case, &self.options, reach, tally, look)?;
        // A fingerprint that was cut short would not come out the same again.
        if self.options.limits.is_cancelled() && findings.violations.is_empty() {
            return None;
        }
        tally.results.add_to_fingerprint(term);
        tally.count(self.source, &case, &findings);
        self.note_failures(&case, &findings, tally);
        self.options.progress.fetch_add(1, Ordering::Relaxed);
        Some(())
    }

    fn note_failures(&self, case: &Case, findings: &Findings, tally: &mut Tally) {
        for violation in &findings.violations {
            self.save_draft(tally.note_failure(case, violation));
        }
    }
}
