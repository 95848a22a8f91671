//! Schaefer's game on a CNF without negations.

use std::fmt;

use rustc_hash::FxHashMap;

use super::{Formula, Quantifier};
use crate::limits::{Limit, Meter};
use crate::{Error, Limits, Result};

/// The players take turns to pick any unset variable. The first sets it true and the second false.
/// The instance is true when the first player can make every clause true.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PositiveCnf(Formula);

impl PositiveCnf {
    /// The game on a formula's clauses. A negation or a ∀ is an error, as are more than 128 variables.
    #[doc(hidden)]
    pub fn new(formula: Formula) -> Result<Self> {
        if formula.prefix().contains(&Quantifier::Forall)
            || formula.clauses().iter().flatten().any(|literal| !literal.is_positive())
        {
            return Err(Error::new("a positive CNF has no negation and no universal quantifier"));
        }
        if formula.prefix().len() > u128::BITS as usize {
            return Err(Error::new("a positive CNF may have at most 128 variables"));
        }
        Ok(Self(formula))
    }

    /// The variables and clauses. The prefix means nothing.
    pub fn formula(&self) -> &Formula {
        &self.0
    }

    /// The clauses in DIMACS, with no prefix.
    pub(crate) fn to_dimacs(&self) -> String {
        self.0.to_dimacs(&[])
    }

    /// Whether the first player wins, or `None` at a limit.
    #[doc(hidden)]
    pub fn first_player_wins(&self, limits: &Limits) -> Option<bool> {
        self.try_first_player_wins(limits).ok()
    }

    /// Whether the first player wins, or which limit was hit.
    #[doc(hidden)]
    pub fn try_first_player_wins(&self, limits: &Limits) -> Result<bool, Limit> {
        let mask = |clause: &Vec<super::Literal>| {
            clause.iter().fold(0, |mask, literal| mask | 1 << literal.variable())
        };
        let clauses = self.0.clauses().iter().map(mask).collect();
        let mut picking = Picking {
            clauses,
            known: FxHashMap::default(),
            capacity: limits.memory / 128,
            meter: Meter::start(limits),
        };
        picking.first_wins(0, 0).ok_or_else(|| picking.meter.limit())
    }
}

impl fmt::Display for PositiveCnf {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} variables: ", self.0.prefix().len())?;
        self.0.show_matrix(f)
    }
}

struct Picking {
    clauses: Vec<u128>,
    known: FxHashMap<(u128, u128), bool>,
    capacity: usize,
    meter: Meter,
}

impl Picking {
    fn first_wins(&mut self, trues: u128, falses: u128) -> Option<bool> {
        // An extra variable never hurts its owner, so only those of open clauses are worth picking.
        let mut useful = 0;
        for clause in self.clauses.iter().filter(|clause| *clause & trues == 0) {
            if clause & !falses == 0 {
                return Some(false);
            }
            useful |= clause & !falses;
        }
        if useful == 0 {
            return Some(true);
        }
        if let Some(&known) = self.known.get(&(trues, falses)) {
            return Some(known);
        }
        if !self.meter.spend(1) {
            return None;
        }
        let first_moves = trues.count_ones() == falses.count_ones();
        let mut first_wins = !first_moves;
        while useful != 0 && first_wins != first_moves {
            let pick = 1 << useful.trailing_zeros();
            useful ^= pick;
            first_wins = if first_moves {
                self.first_wins(trues | pick, falses)?
            } else {
                self.first_wins(trues, falses | pick)?
            };
        }
        if self.known.len() >= self.capacity {
            self.known.clear();
        }
        self.known.insert((trues, falses), first_wins);
        Some(first_wins)
    }
}
