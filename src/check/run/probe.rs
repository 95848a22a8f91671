//! Probing a reduction, to choose the sizes of its cases. What a probe finds counts like any case's.

use super::{Crash, Run, Tally};
use crate::check::cases::{Case, draw};
use crate::check::sizing::{Effort, Probe, Reach, Sizing};
use crate::check::{Findings, Options, Origin, Shard};
use crate::{ErrorKind, Limits, Random};

impl Run<'_> {
    /// Gets ready for the cases, and gives the number that can be run now.
    pub(super) fn prepare(&mut self, tally: &mut Tally) -> u64 {
        if tally.crash.is_some() {
            return 0;
        }
        self.choose_sizes(tally);
        if tally.crash.is_none() {
            self.decide_suspect(tally);
        }
        let needs_sample = self.options.shard != Shard::default()
            && tally.results.sample_fingerprint.is_none()
            && tally.crash.is_none();
        if needs_sample {
            tally.results.sample_fingerprint = self.fingerprint(&self.sample(), tally);
        }
        match &tally.crash {
            None => self.cases.count,
            Some(crash) if *crash.error.kind() == ErrorKind::NoAnswer => 0,
            // The smallest cases may still show what else is wrong.
            Some(_) => self.cases.first_drawn().min(self.cases.count),
        }
    }

    pub(super) fn choose_sizes(&mut self, tally: &mut Tally) {
        let has_drawn_cases = self.cases.count > self.cases.first_drawn();
        let Some(effort) = self.options.effort.filter(|_| has_drawn_cases) else { return };
        let may_go_beyond = effort.may_go_beyond && self.cases.reach_full_size();
        let effort = Effort { may_go_beyond, ..effort };
        // Probes are the same for every seed and limit, and never look at the clock.
        let limits = Limits { max_nodes: None, timeout: None, ..self.options.limits.clone() };
        let options = Options { limits, ..self.options.clone() };
        let mut work = |probe: Probe| {
            let (_, findings) = self.run_probe(probe, &options, tally)?;
            Some(if findings.is_decided() { findings.work } else { u64::MAX })
        };
        self.sizing = Sizing::measure(effort, options.then.len() + 1, &mut work);
        if let Some(sizing) = self.sizing.as_ref().filter(|_| effort.may_drop_cases) {
            let affordable = sizing.affordable(self.cases.count);
            tally.results.coverage.dropped_cases = self.cases.count - affordable;
            self.cases.count = affordable;
        }
    }

    /// Were it left, a reduction could shrink the sizes of its own check by being wrong.
    fn decide_suspect(&self, tally: &mut Tally) {
        let Some(probe) = self.sizing.as_ref().and_then(|sizing| sizing.suspect) else { return };
        let probe = Probe { reach: Reach { max_work: self.max_work(), ..probe.reach }, ..probe };
        if let Some((case, findings)) = self.run_probe(probe, &self.options, tally) {
            tally.results.coverage.unknown_probes = (!findings.is_decided()).into();
            tally.note_if_unknown(&case, &findings);
        }
    }

    fn run_probe(
        &self,
        Probe { number, reach }: Probe,
        options: &Options,
        tally: &mut Tally,
    ) -> Option<(Case, Findings)> {
        if options.limits.is_cancelled() {
            return None;
        }
        let mut random = Random::new(0, u64::MAX - number);
        let drawn = draw(self.source, &mut random, reach.growth, &self.options.limits);
        let instance = self.unless_crashed(drawn, tally)?;
        let case = Case { origin: Origin::Probe, number, file: None, instance };
        let findings = self.examine(&case, options, reach, tally)?;
        self.note_failures(&case, &findings, tally);
        Some((case, findings))
    }

    /// For an error that no instance is to blame for.
    pub(super) fn unless_crashed<T>(
        &self,
        result: crate::Result<T>,
        tally: &mut Tally,
    ) -> Option<T> {
        match result {
            Ok(value) => Some(value),
            Err(_) if self.options.limits.is_cancelled() => None,
            Err(error) => {
                tally.crash = Some(Crash { case: None, error });
                None
            }
        }
    }
}
