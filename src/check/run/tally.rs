//! A tally: what a worker has seen so far.

use std::collections::BTreeMap;

use crate::check::cases::{Case, total_of_sizes};
use crate::check::explain::Failure;
use crate::check::sizing::Reach;
use crate::check::{
    Counterexample, Coverage, DynSource, Findings, Growth, Origin, Results, StageCoverage,
    UnknownCase, Violation,
};
use crate::reduce::{Claim, Instance};
use crate::{Error, Result};

/// An error that ended the work. It has no case if that could not be generated.
pub(super) struct Crash {
    pub(super) case: Option<(Case, Reach)>,
    pub(super) error: Error,
}

pub(super) struct Tally {
    pub(super) results: Results,
    /// By property.
    pub(super) first_failures: BTreeMap<String, Failure>,
    pub(super) crash: Option<Crash>,
    /// The numbers of cases that were taken from the queue, and not counted.
    pub(super) unfinished: Vec<u64>,
}

impl Tally {
    pub(super) fn new(results: Results) -> Self {
        Self { results, first_failures: BTreeMap::new(), crash: None, unfinished: Vec::new() }
    }

    /// Goes on from a stopped run. That had no time to shrink its counterexamples, so they are
    /// explained again.
    pub(super) fn resumed(source: &DynSource, earlier: &Results) -> Result<Self> {
        let mut tally = Self::new(Results { partial: false, error: None, ..earlier.clone() });
        let stages = earlier.coverage.stages.len().max(1);
        let has_failed =
            |found: &mut Counterexample| found.property != Counterexample::UNEXPECTED_PASS;
        for found in tally.results.counterexamples.extract_if(.., has_failed) {
            let instance = source
                .parse(&found.instance.to_text())
                .map_err(|error| error.in_file("a counterexample in the report to resume"))?;
            let failure = Failure {
                property: found.property.clone(),
                stage: found.stage.unwrap_or(1).clamp(1, stages),
                case: Case { origin: found.origin, number: found.case, file: found.file, instance },
                message: found.message,
            };
            tally.first_failures.insert(found.property, failure);
        }
        Ok(tally)
    }

    pub(super) fn count(&mut self, source: &DynSource, case: &Case, findings: &Findings) {
        self.note_if_unknown(case, findings);
        self.note_untested(findings);
        self.count_properties(findings);
        self.results.cases.count(findings);
        let mut reached = Coverage::default();
        for (assumption, is_tested) in &findings.assumptions {
            reached.assumptions.insert(assumption.clone(), [*is_tested, !is_tested].map(u64::from));
        }
        (reached.cases_with_typos, reached.typo) =
            (findings.typo.is_some().into(), findings.typo.clone());
        if let size @ 1.. = total_of_sizes(&case.instance) {
            let table = |board: u64| vec![Growth::from([size, 1, board, board])];
            reached.growth = findings.board_size.map(table).unwrap_or_default();
            let others = findings.other_sizes.iter();
            reached.other_growth =
                others.map(|(what, size)| (what.clone(), table(*size))).collect();
        }
        let measures = source.measures(&case.instance);
        let main_size = measures.first().map(|measure| measure.1 as u64);
        reached.measure = measures.first().map(|&(name, _)| name.to_owned());
        let stage =
            StageCoverage { reduction: String::new(), decided: 1, largest: main_size.unwrap_or(0) };
        reached.stages = vec![stage; findings.stages];
        reached.gate_tables.clone_from(&findings.gate_tables);
        if findings.is_proved {
            reached.largest_proved = main_size.unwrap_or(0);
        }
        if let Some((size, truth)) = main_size.zip(findings.truth) {
            reached.by_size.insert(size, [truth, !truth].map(u64::from));
        }
        if findings.is_decided() {
            reached.exhaustive_decided = u64::from(case.origin == Origin::Exhaustive);
            reached.largest =
                measures.iter().map(|&(name, size)| (name.to_owned(), size as u64)).collect();
            reached.gadgets.clone_from(&findings.gadgets);
            reached.unused_legends =
                u64::from(findings.has_legend && case.instance.as_formula().is_none());
        }
        self.results.coverage.absorb(reached);
    }

    /// A claim that said nothing is listed, with no case to its name.
    pub(super) fn count_properties(&mut self, findings: &Findings) {
        let idle = findings.idle.iter().map(|claim| (claim, 0));
        for (&property, cases) in findings.tested.iter().map(|property| (property, 1)).chain(idle) {
            let count = self.results.coverage.properties.entry(property.to_owned()).or_default();
            *count = count.saturating_add(cases);
        }
    }

    pub(super) fn note_untested(&mut self, findings: &Findings) {
        let claim = Claim::Assumptions.property();
        let is_cut_short = findings.assumptions.iter().any(|(_, is_tested)| !is_tested);
        // A test ends at its first fault.
        if is_cut_short && findings.violation(claim).is_none() {
            *self.results.coverage.untested.entry(claim.to_owned()).or_default() += 1;
        }
    }

    /// Cases come in order, so those past the bound cannot be among the first of the whole run.
    pub(super) fn note_if_unknown(&mut self, case: &Case, findings: &Findings) {
        self.results.coverage.limits.extend(findings.limit);
        let listed = &mut self.results.unknown_cases;
        // Where `gates` fails, the solver gets little time, and no higher limit would change that.
        let is_open =
            !findings.is_decided() && findings.violation(Claim::Gates.property()).is_none();
        if is_open && listed.len() < Results::LISTED_UNKNOWN_CASES {
            listed.push(UnknownCase {
                origin: case.origin,
                case: case.number,
                limit: findings.limit,
                shown: case.file.clone().unwrap_or_else(|| case.instance.show()),
                instance: case.file.is_none().then(|| case.instance.store()),
            });
        }
    }

    /// Gives the property's first failure. A worker takes its cases in order, so that is its earliest.
    pub(super) fn note_failure(&mut self, case: &Case, violation: &Violation) -> &Failure {
        self.first_failures.entry(violation.property.to_owned()).or_insert_with(|| Failure {
            property: violation.property.to_owned(),
            stage: violation.stage,
            case: case.clone(),
            message: violation.message.clone(),
        })
    }

    pub(super) fn absorb(&mut self, other: Self) {
        self.results.absorb(other.results);
        self.unfinished.extend(other.unfinished);
        let rank = |failure: &Failure| (failure.case.origin, failure.case.number);
        for (property, failure) in other.first_failures {
            if self.first_failures.get(&property).is_none_or(|first| rank(&failure) < rank(first)) {
                self.first_failures.insert(property, failure);
            }
        }
        let rank = |crash: &Crash| crash.case.as_ref().map(|(case, _)| (case.origin, case.number));
        self.crash = self.crash.take().into_iter().chain(other.crash).min_by_key(rank);
    }
}
