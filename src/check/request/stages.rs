//! A stage: one reduction of a chain, as the user names it.

use std::sync::Arc;

use itertools::Itertools;

use super::Request;
use crate::Result;
use crate::gadget::Gadgets;
use crate::game::AnyGame;
use crate::reduce::program::{Program, ProgramReduction};
use crate::reduce::{AnyInstance, AnyReduction, Claim, OutcomeMap, Recipe, Reduced, Reduction};

/// One reduction of a chain.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[allow(clippy::large_enum_variant, reason = "a request has a handful")]
pub enum Stage {
    /// A shipped reduction.
    Shipped(Recipe),
    /// A shell command that reads an instance and prints a board.
    Exec(String),
    /// A reduction that runs in this process.
    Custom(AnyReduction),
}

impl Stage {
    pub(super) fn shipped(&self) -> Option<Recipe> {
        match self {
            Self::Shipped(shipped) => Some(*shipped),
            _ => None,
        }
    }
}

/// The gadget roles of the shipped stages.
pub(super) fn roles<'a>(stages: impl IntoIterator<Item = &'a Stage>) -> Vec<&'static str> {
    let shipped = stages.into_iter().filter_map(Stage::shipped);
    shipped.flat_map(|shipped| shipped.roles()).copied().sorted().dedup().collect()
}

impl Request {
    /// The stages as reductions. The first of the user's own gets the request's name
    /// and outcomes.
    pub(super) fn reductions_of(
        &self,
        stages: &[Stage],
        gadgets: &Gadgets,
    ) -> Result<Vec<AnyReduction>> {
        let first_own = stages.iter().position(|stage| stage.shipped().is_none());
        let program = |command: &str| Program::within(command, &self.options.limits);
        let reduction = |(place, stage): (usize, &Stage)| {
            let reduction: AnyReduction = match stage {
                Stage::Shipped(shipped) => shipped.reduction(gadgets),
                Stage::Custom(reduction) => Arc::clone(reduction),
                Stage::Exec(command) => {
                    let mut reduction = ProgramReduction::new(program(command));
                    (reduction.batch, reduction.gadgets) = (self.batch, gadgets.clone());
                    let rules = self.game_exec.as_deref().filter(|_| place + 1 == stages.len());
                    reduction.rules = rules.map(program);
                    Arc::new(reduction)
                }
            };
            if Some(place) == first_own { self.restated(reduction) } else { Ok(reduction) }
        };
        stages.iter().enumerate().map(reduction).collect()
    }

    fn restated(&self, inner: AnyReduction) -> Result<AnyReduction> {
        let mut outcomes = self.true_means.map(OutcomeMap::from);
        if let Some(changes) = &self.outcomes {
            let changed = outcomes.unwrap_or_else(|| inner.outcomes()).changed_by(changes);
            outcomes = Some(changed.map_err(|error| error.in_file("--outcomes"))?);
        }
        let name = self.name.clone().unwrap_or_else(|| inner.name().to_owned());
        Ok(Arc::new(Restated { inner, name, outcomes }))
    }
}

/// A reduction under another name and main claim.
struct Restated {
    inner: AnyReduction,
    name: String,
    outcomes: Option<OutcomeMap>,
}

impl Reduction for Restated {
    type Instance = AnyInstance;
    type Game = AnyGame;

    fn name(&self) -> &str {
        &self.name
    }

    fn outcomes(&self) -> OutcomeMap {
        self.outcomes.clone().unwrap_or_else(|| self.inner.outcomes())
    }

    fn outcomes_for(&self, instance: &AnyInstance) -> OutcomeMap {
        self.outcomes.clone().unwrap_or_else(|| self.inner.outcomes_for(instance))
    }

    fn reduce(&self, instance: &AnyInstance) -> Result<Reduced> {
        self.inner.reduce(instance)
    }

    fn claims(&self) -> Vec<Claim> {
        self.inner.claims()
    }

    fn caveat(&self) -> Option<&str> {
        self.inner.caveat()
    }

    fn roles(&self) -> Vec<String> {
        self.inner.roles()
    }

    fn restart(&self) {
        self.inner.restart();
    }
}
