//! What a worker has seen so far.

use std::collections::BTreeMap;

use super::cases::Case;
use super::{Findings, Results};
use crate::Error;
use crate::reduce::Reduction;

/// A case that breaks a property, as it came up.
pub(super) struct Failure<I> {
    pub(super) case: Case<I>,
    pub(super) message: String,
}

pub(super) struct Tally<I> {
    pub(super) results: Results,
    pub(super) first_failures: BTreeMap<&'static str, Failure<I>>,
    /// The error that ended the work, with the number of its case.
    pub(super) error: Option<(u64, Error)>,
}

impl<I: Clone> Tally<I> {
    pub(super) fn new(reduction: &impl Reduction) -> Self {
        Self {
            results: Results::new(reduction.name(), reduction.roles()),
            first_failures: BTreeMap::new(),
            error: None,
        }
    }

    /// A worker takes its cases in order, so the first failure that it notes is its earliest.
    pub(super) fn note_failures(&mut self, case: &Case<I>, findings: &Findings) {
        for violation in &findings.violations {
            let failure = || Failure { case: case.clone(), message: violation.message.clone() };
            self.first_failures.entry(violation.property).or_insert_with(failure);
        }
    }

    pub(super) fn absorb(&mut self, other: Self) {
        self.results.absorb(other.results);
        let rank = |failure: &Failure<I>| (failure.case.origin, failure.case.number);
        for (property, failure) in other.first_failures {
            if self.first_failures.get(property).is_none_or(|first| rank(&failure) < rank(first)) {
                self.first_failures.insert(property, failure);
            }
        }
        self.error = self.error.take().into_iter().chain(other.error).min_by_key(|error| error.0);
    }
}
