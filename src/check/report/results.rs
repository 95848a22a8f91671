//! The results for one reduction. Workers, shards and resumed runs are added up by the same code, so a
//! split changes nothing.

use serde::{Deserialize, Serialize};

use super::coverage::{add, is_default};
use super::{Breakdown, Counterexample, Coverage, UnknownCase, growth};
use crate::check::Findings;

/// A check's verdict. Of several, the greatest counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    /// Every planned case was decided, and none broke a property.
    Agreed,
    /// Nothing was refuted, but the run showed too little. [`Results::reasons`] says why.
    Inconclusive,
    /// There is a counterexample.
    Refuted,
}

/// The results for one reduction. `to_string` gives them as `reductio check` prints them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Results {
    /// The reduction's name.
    pub reduction: String,
    /// The verdict.
    pub verdict: Verdict,
    /// How far an agreement holds, such as `up to 6 variables`. Empty for another verdict.
    #[serde(default)]
    pub extent: String,
    /// Why the run is inconclusive, or would be if it had refuted nothing.
    #[serde(default)]
    pub reasons: Vec<String>,
    /// The cases run, apart from the corpus.
    pub cases: Counts,
    /// The corpus entries replayed.
    pub corpus: Counts,
    /// Those of them that failed, as they were expected to.
    pub expected_failures: u64,
    /// Whether the run was stopped before its end.
    pub partial: bool,
    /// The cases that a stopped run has still to do.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub remaining: Option<Remaining>,
    /// The error that ended the run, if one did.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub error: Option<Breakdown>,
    /// One for each violated property.
    pub counterexamples: Vec<Counterexample>,
    /// The first 100 cases that hit a limit.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub unknown_cases: Vec<UnknownCase>,
    /// What the cases reached.
    pub coverage: Coverage,
    /// What deserves a look, even if the run agrees.
    pub warnings: Vec<String>,
    /// A checksum of the boards of the first 2,500 cases, for `--resume`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fingerprint: Option<u32>,
    /// A checksum of the boards of a sample that every shard builds, for `merge`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sample_fingerprint: Option<u32>,
    /// Time on the clock, summed over shards.
    pub seconds: f64,
}

/// The cases that a stopped run has still to do, by their numbers.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Remaining {
    /// Those that were under way.
    pub unfinished: Vec<u64>,
    /// The first that was not begun. The shard's later ones follow.
    pub from: u64,
}

/// Cases by the truth of their instance.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Counts {
    /// Decided, and true.
    #[serde(rename = "true")]
    pub true_cases: u64,
    /// Decided, and false.
    #[serde(rename = "false")]
    pub false_cases: u64,
    /// Decided by the claim `gates` alone, as the board was beyond the solver.
    #[serde(default, skip_serializing_if = "is_default")]
    pub proved: u64,
    /// Some part of the case hit a limit.
    pub unknown: u64,
}

impl Counts {
    /// All cases, the unknown ones included.
    #[doc(hidden)]
    pub fn total(&self) -> u64 {
        self.decided().saturating_add(self.unknown)
    }

    /// The true, the false and the proved cases.
    #[doc(hidden)]
    pub fn decided(&self) -> u64 {
        self.true_cases.saturating_add(self.false_cases).saturating_add(self.proved)
    }

    pub(in crate::check) fn count(&mut self, findings: &Findings) {
        match findings.truth {
            Some(true) => self.true_cases += 1,
            Some(false) => self.false_cases += 1,
            None if findings.is_proved => self.proved += 1,
            None => self.unknown += 1,
        }
    }

    fn absorb(&mut self, other: Self) {
        add(&mut self.true_cases, other.true_cases);
        add(&mut self.false_cases, other.false_cases);
        add(&mut self.proved, other.proved);
        add(&mut self.unknown, other.unknown);
    }
}

impl Results {
    pub(in crate::check) const LISTED_UNKNOWN_CASES: usize = 100;

    pub(in crate::check) fn new(reduction: &str, roles: Vec<String>) -> Self {
        Self {
            reduction: reduction.to_owned(),
            verdict: Verdict::Inconclusive,
            extent: String::new(),
            reasons: Vec::new(),
            cases: Counts::default(),
            corpus: Counts::default(),
            expected_failures: 0,
            partial: false,
            remaining: None,
            error: None,
            counterexamples: Vec::new(),
            unknown_cases: Vec::new(),
            coverage: Coverage {
                gadgets: roles.into_iter().map(|role| (role, 0)).collect(),
                ..Coverage::default()
            },
            warnings: Vec::new(),
            fingerprint: None,
            sample_fingerprint: None,
            seconds: 0.0,
        }
    }

    pub(in crate::check) fn add_to_fingerprint(&mut self, term: u32) {
        self.fingerprint = Some(self.fingerprint.unwrap_or(0).wrapping_add(term));
    }

    pub(in crate::check) fn absorb(&mut self, other: Self) {
        if let Some(term) = other.fingerprint {
            self.add_to_fingerprint(term);
        }
        self.cases.absorb(other.cases);
        self.corpus.absorb(other.corpus);
        add(&mut self.expected_failures, other.expected_failures);
        self.partial |= other.partial;
        self.remaining = None;
        self.error = self.error.take().or(other.error);
        self.seconds += other.seconds;
        self.counterexamples.extend(other.counterexamples);
        self.unknown_cases.extend(other.unknown_cases);
        self.unknown_cases.sort_by_key(|unknown| (unknown.origin, unknown.case));
        self.unknown_cases.dedup_by_key(|unknown| (unknown.origin, unknown.case));
        self.unknown_cases.truncate(Self::LISTED_UNKNOWN_CASES);
        self.coverage.absorb(other.coverage);
    }

    /// Keeps the first counterexample to each property, and derives the verdict and its words.
    pub(in crate::check) fn settle(&mut self) {
        self.counterexamples.sort_by_key(|found| {
            (found.property != "winner", found.property.clone(), found.origin, found.case)
        });
        self.counterexamples.dedup_by(|later, first| {
            later.property == first.property && first.property != Counterexample::UNEXPECTED_PASS
        });
        self.reasons = self.find_reasons();
        (self.verdict, self.extent) = if !self.counterexamples.is_empty() {
            (Verdict::Refuted, String::new())
        } else if !self.reasons.is_empty() {
            (Verdict::Inconclusive, String::new())
        } else {
            (Verdict::Agreed, self.find_extent())
        };
        self.coverage.growth_exponent = growth::fitted_exponent(&self.coverage.growth);
        self.warnings = self.find_warnings();
    }
}
