//! What the search has found so far, in the form that the checker reads.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use crate::certificate::contract::{Certificate, Choice, Lemma, Situation, Statement};

/// What a lemma or a strategy takes beside its list, at a guess.
const OVERHEAD: usize = 128;

pub(super) struct Record {
    lemmas: BTreeMap<Situation, Vec<u32>>,
    /// Many cases are played alike, so each strategy is kept once, with its number.
    strategies: FxHashMap<Vec<Choice>, u32>,
    /// The strategies of the cases met so far: those of the routes, then of each unfinished lemma.
    cases: Vec<u32>,
    bytes: usize,
    max_bytes: usize,
}

impl Record {
    pub(super) fn new(max_bytes: usize) -> Self {
        let (lemmas, strategies) = Default::default();
        Self { lemmas, strategies, cases: Vec::new(), bytes: 0, max_bytes }
    }

    /// Whether a strategy of so many choices would still fit. A list may take twice what it holds.
    pub(super) fn has_room(&self, choices: usize) -> bool {
        self.bytes + 2 * (size_of_val(&self.cases[..]) + choices * size_of::<Choice>())
            <= self.max_bytes
    }

    pub(super) fn case_count(&self) -> usize {
        self.cases.len()
    }

    pub(super) fn add_case(&mut self, mut strategy: Vec<Choice>) {
        strategy.sort_unstable();
        strategy.dedup();
        let next = self.strategies.len() as u32;
        let number = self.strategies.entry(strategy).or_insert_with_key(|strategy| {
            self.bytes += OVERHEAD + strategy.capacity() * size_of::<Choice>();
            next
        });
        self.cases.push(*number);
    }

    /// Ends the lemma whose cases begin at `first_case`, and keeps it if it holds.
    pub(super) fn end_lemma(&mut self, situation: Situation, first_case: usize, holds: bool) {
        if holds {
            self.lemmas.entry(situation).or_insert_with(|| {
                self.bytes += OVERHEAD + size_of_val(&self.cases[first_case..]);
                self.cases[first_case..].to_vec()
            });
        }
        self.cases.truncate(first_case);
    }

    pub(super) fn into_certificate(self, statement: Statement) -> Certificate {
        let mut strategies = vec![Vec::new(); self.strategies.len()];
        for (strategy, number) in self.strategies {
            strategies[number as usize] = strategy;
        }
        let lemmas = self.lemmas.into_iter().map(|(situation, cases)| Lemma { situation, cases });
        Certificate { statement, lemmas: lemmas.collect(), route_cases: self.cases, strategies }
    }
}
