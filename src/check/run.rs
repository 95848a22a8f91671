//! A run: the corpus, then the cases on all cores, then the first failure of each property explained.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::Instant;

use super::cases::{Case, Cases, admitted};
use super::explain::{about, explain, unexplained};
use super::tally::Tally;
use super::{Counterexample, Entry, Findings, Options, Origin, Results, Source, corpus, examine};
use crate::Result;
use crate::reduce::Reduction;

/// Checks a reduction on a source. Apart from timings, the results depend on the options alone.
///
/// A counterexample is a result. An error is bad input, or a reduction or game that failed; its
/// message ends with the counterexamples found until then.
pub fn check<S: Source, R: Reduction<Instance = S::Instance>>(
    source: &S,
    reduction: &R,
    options: &Options,
) -> Result<Results> {
    let started = Instant::now();
    let (workers, options) = options.divided();
    let run = Run {
        source,
        reduction,
        cases: Cases::new(source, &options)?,
        options,
        started,
        next: AtomicU64::new(0),
        failed: AtomicBool::new(false),
    };
    let mut tally = Tally::new(reduction);
    match run.replay_corpus(&mut tally) {
        Ok(()) => run.share_out(workers, &mut tally),
        Err(error) => tally.error = Some((0, error)),
    }
    run.conclude(tally)
}

struct Run<'a, S: Source, R> {
    source: &'a S,
    reduction: &'a R,
    cases: Cases<'a, S>,
    options: Options,
    started: Instant,
    next: AtomicU64,
    failed: AtomicBool,
}

impl<S: Source, R: Reduction<Instance = S::Instance>> Run<'_, S, R> {
    /// `None` if the run was cancelled, as the case then says nothing about the limits.
    fn examine(&self, case: &Case<S::Instance>) -> Result<Option<Findings>> {
        let findings = examine(self.source, self.reduction, &case.instance, &self.options)
            .map_err(|error| match &case.file {
                Some(file) => about(error, &case.instance).in_file(file),
                None => about(error, &case.instance),
            })?;
        Ok(Some(findings)
            .filter(|findings| findings.truth.is_some() || !self.options.limits.is_cancelled()))
    }

    /// The first shard does this for all.
    fn replay_corpus(&self, tally: &mut Tally<S::Instance>) -> Result<()> {
        let Some(folder) = self.options.corpus.as_ref().filter(|_| self.options.shard.number == 1)
        else {
            return Ok(());
        };
        let entries = Entry::read_all(folder)?
            .into_iter()
            .filter(|(_, entry)| entry.reduction.eq_ignore_ascii_case(self.reduction.name()));
        for (number, (path, entry)) in (0..).zip(entries) {
            let file = path.display().to_string();
            let instance = admitted(
                self.source,
                &format!("{file}, in its instance"),
                &entry.instance.to_text(),
            )?;
            let case = Case { origin: Origin::Corpus, number, file: Some(file), instance };
            let Some(findings) = self.examine(&case)? else { break };
            let results = &mut tally.results;
            let still_fails = findings.violation(&entry.property).is_some();
            if findings.truth.is_some()
                && !findings.tested.contains(&entry.property.as_str())
                && !entry.expected_to_fail
            {
                results.coverage.untested_entries += 1;
            }
            results.corpus.count(findings.truth);
            results.note_if_unknown(&case, &findings);
            results.expected_failures += u64::from(entry.expected_to_fail && still_fails);
            if !entry.expected_to_fail {
                tally.note_failures(&case, &findings);
            } else if !still_fails && findings.truth.is_some() {
                let message =
                    format!("this entry is expected to fail `{}`, but it does not", entry.property);
                let found =
                    Counterexample::new(Counterexample::UNEXPECTED_PASS, &case.instance, message);
                results.counterexamples.push(Counterexample {
                    case: case.number,
                    file: case.file,
                    ..found
                });
            }
        }
        Ok(())
    }

    fn share_out(&self, workers: usize, tally: &mut Tally<S::Instance>) {
        let workers = workers.min(usize::try_from(self.cases.count).unwrap_or(usize::MAX));
        std::thread::scope(|scope| {
            let threads: Vec<_> = (0..workers).map(|_| scope.spawn(|| self.work())).collect();
            for thread in threads {
                tally
                    .absorb(thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
            }
        });
    }

    fn work(&self) -> Tally<S::Instance> {
        let Options { shard, time, limits, progress, .. } = &self.options;
        let mut tally = Tally::new(self.reduction);
        while !self.failed.load(Ordering::Relaxed)
            && !limits.is_cancelled()
            && time.is_none_or(|time| self.started.elapsed() < time)
        {
            let number = self
                .next
                .fetch_add(1, Ordering::Relaxed)
                .saturating_mul(shard.count)
                .saturating_add(shard.number - 1);
            if number >= self.cases.count {
                break;
            }
            let examined = self
                .cases
                .get(number)
                .and_then(|case| Ok(self.examine(&case)?.map(|findings| (case, findings))));
            match examined {
                Ok(Some((case, findings))) => {
                    tally.results.count(&case, &findings);
                    tally.note_failures(&case, &findings);
                    progress.fetch_add(1, Ordering::Relaxed);
                }
                Ok(None) => {}
                Err(error) => {
                    self.failed.store(true, Ordering::Relaxed);
                    tally.error = Some((number, error));
                }
            }
        }
        tally
    }

    fn conclude(&self, tally: Tally<S::Instance>) -> Result<Results> {
        let Tally { mut results, first_failures, error } = tally;
        let mut error = error.map(|(_, error)| error);
        let Options { shard, limits, corpus: folder, expect_failure, .. } = &self.options;
        for (property, failure) in first_failures {
            let mut found =
                explain(self.source, self.reduction, &failure.case, property, &self.options)
                    .unwrap_or_else(|cause| {
                        error.get_or_insert(cause);
                        unexplained(self.reduction, failure, property)
                    });
            match folder
                .as_ref()
                .map(|folder| corpus::store(folder, self.reduction.name(), &found, *expect_failure))
            {
                Some(Ok(path)) => found.saved_as = Some(path.display().to_string()),
                Some(Err(error)) => found.not_saved = Some(error.to_string()),
                None => {}
            }
            results.counterexamples.push(found);
        }
        let is_open_ended = self.cases.count == u64::MAX;
        let has_cases_left = results.cases.total() < shard.share_of(self.cases.count);
        results.partial = if is_open_ended || self.cases.count == 0 {
            limits.is_cancelled()
        } else {
            has_cases_left
        };
        results.coverage.exhaustive_size.clone_from(&self.cases.smallest.size);
        results.coverage.exhaustive_total = self.cases.smallest.instances.len() as u64;
        results.seconds = self.started.elapsed().as_secs_f64();
        results.settle();
        let Some(error) = error else { return Ok(results) };
        let found = results.counterexamples.iter();
        Err(found
            .fold(error, |error, found| error.followed_by(format!("Found before that:\n{found}"))))
    }
}
