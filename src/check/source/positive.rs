//! Schaefer's positive-CNF game as a source.

use super::{Enumeration, Formulas, Prefix, Source};
use crate::qbf::PositiveCnf;
use crate::{Limits, Random, Result};

/// Positive CNFs as a [`Source`].
#[derive(Clone, Debug)]
pub struct PositiveCnfs(Formulas);

impl PositiveCnfs {
    /// Fewer than for formulas, as the players may pick variables in any order.
    pub(crate) const DEFAULT_MAX_VARS: usize = 8;

    /// The most variables that one can have.
    pub(in crate::check) const MOST_VARS: usize = 128;

    /// Those whose clauses have this shape. Its prefix is ignored.
    #[doc(hidden)]
    pub fn new(shape: Formulas) -> Self {
        Self(Formulas { prefix: Prefix::Existential, ..shape })
    }
}

impl Default for PositiveCnfs {
    /// Those with tidy clauses.
    fn default() -> Self {
        Self::new(Formulas { max_vars: Self::DEFAULT_MAX_VARS, ..Formulas::tidy() })
    }
}

impl Source for PositiveCnfs {
    type Instance = PositiveCnf;

    fn enumerate(&self) -> Enumeration<PositiveCnf> {
        let Enumeration { instances, size } = self.0.enumerate_signed(&[true]);
        Enumeration::new(instances.into_iter().flat_map(PositiveCnf::new).collect(), size)
    }

    fn generate(&self, random: &mut Random, growth: f64) -> Option<PositiveCnf> {
        // Deciding one takes exponential time, so 8 variables grow to no more than 16.
        let growth = growth.min(1.6);
        PositiveCnf::new(self.0.generate_signed(random, growth, &[true])?).ok()
    }

    fn shrink<'a>(
        &'a self,
        instance: &'a PositiveCnf,
    ) -> Box<dyn Iterator<Item = PositiveCnf> + 'a> {
        Box::new(self.0.shrink(instance.formula()).flat_map(PositiveCnf::new))
    }

    fn decide(&self, instance: &PositiveCnf, limits: &Limits) -> Result<Option<bool>> {
        Ok(instance.first_player_wins(limits))
    }

    fn measures(&self, instance: &PositiveCnf) -> Vec<(&'static str, usize)> {
        self.0.measures(instance.formula())
    }

    fn full_size(&self) -> Vec<(&'static str, usize)> {
        self.0.full_size()
    }

    /// A spare variable changes no winner, and (x)(y) is lost for the first player as an empty clause is.
    fn admit(&self, instance: PositiveCnf) -> Result<PositiveCnf> {
        let formula = instance.formula();
        match self.0.tidy_clauses && formula.clauses().iter().any(Vec::is_empty) {
            true => PositiveCnf::new(self.0.reshape("p cnf 2 2\n1 0\n2 0".parse()?)?),
            false => PositiveCnf::new(self.0.reshape(formula.clone())?),
        }
    }
}
