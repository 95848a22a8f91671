//! The hunt for a mutant that breaks its contract, by `check` on the shipped reductions that use it.

use std::time::{Duration, Instant};

use super::mutation::{Fate, Mutant};
use crate::Result;
use crate::check::{self, Formulas, Results, Setups};
use crate::gadget::Gadget;
use crate::prove::options::Options;
use crate::reduce::{Recipe, SourceKind};

pub(super) struct Hunt<'a> {
    pub(super) reductions: Vec<Recipe>,
    harness: &'a check::Options,
    options: &'a Options,
    deadline: Option<Instant>,
}

impl<'a> Hunt<'a> {
    pub(super) fn new(role: &str, harness: &'a check::Options, options: &'a Options) -> Self {
        let sound = [Recipe::PSEUDOARC].iter().chain(Recipe::DEFAULT).copied();
        let reductions = sound.filter(|shipped| shipped.roles().contains(&role)).collect();
        let deadline =
            options.limits.timeout.and_then(|timeout| Instant::now().checked_add(timeout));
        Self { reductions, harness, options, deadline }
    }

    /// A check runs all its cases, however early one fails. Short ones go first: their cases are the
    /// first of the full check's, so they catch nothing that it would not.
    pub(super) fn run(&self, gadget: &Gadget, mutant: &mut Mutant) {
        let full = self.harness.cases;
        for cases in [40, 320, 480].into_iter().filter(|&cases| cases < full).chain([full]) {
            mutant.fate = Fate::Survived;
            for &reduction in &self.reductions {
                match self.check(gadget, reduction, cases) {
                    Ok(results) if results.verdict == check::Verdict::Agreed => continue,
                    Ok(results) if results.verdict == check::Verdict::Inconclusive => {
                        mutant.fate = Fate::Unknown;
                        continue;
                    }
                    Ok(results) => {
                        mutant.counterexample = results
                            .counterexamples
                            .into_iter()
                            .min_by_key(|found| found.shown.len())
                    }
                    Err(error) => mutant.error = Some(error.to_string()),
                }
                mutant.fate = Fate::Caught;
                return;
            }
        }
    }

    fn check(&self, gadget: &Gadget, reduction: Recipe, cases: u64) -> Result<Results> {
        let mut harness = check::Options { cases, ..self.harness.clone() };
        let time_left: Option<Duration> =
            self.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()));
        harness.time = time_left.or(harness.time);
        harness.limits.timeout = time_left.or(harness.limits.timeout);
        let gadgets = self.options.others.clone().with(gadget.clone());
        match reduction.source() {
            SourceKind::Game(game) => {
                check::check(&Setups::new(game), &*reduction.reduction(&gadgets), &harness)
            }
            _ => check::check(&Formulas::default(), &*reduction.reduction(&gadgets), &harness),
        }
    }
}
