//! Running a recipe with a set of gadgets: an instance goes in, and a board comes out.

use std::any::Any;
use std::borrow::Cow;
use std::marker::PhantomData;
use std::sync::Arc;

use super::{Build, Recipe};
use crate::gadget::Gadgets;
use crate::game::AnyGame;
use crate::games::Setup;
use crate::qbf::PositiveCnf;
use crate::reduce::{AnyInstance, Claim, Instance, OutcomeMap, Reduced, Reduction};
use crate::{Error, Result};

impl Recipe {
    /// The board for an instance. One of another source is an error, as is a board too large to build.
    #[doc(hidden)]
    pub fn board(self, instance: &AnyInstance, gadgets: &Gadgets) -> Result<Setup> {
        let mut setup = match (self.build, instance) {
            (Build::Qbf(build), AnyInstance::Formula(formula)) => build(formula, gadgets),
            (Build::PositiveCnf(build), AnyInstance::PositiveCnf(cnf)) => build(cnf, gadgets),
            (Build::PositiveCnf(build), AnyInstance::Formula(formula)) => {
                build(&PositiveCnf::new(formula.clone())?, gadgets)
            }
            (Build::Game(game, build), AnyInstance::Board(board)) if board.ruleset() == game => {
                if board.is_misere() {
                    let cause = format!("{self} is for normal play, and this board is misère");
                    return Err(Error::new(cause));
                }
                board.game()?;
                build(board, gadgets)
            }
            _ => Err(self.misfit(instance)),
        }?;
        setup.set_misere(self.is_misere);
        Ok(setup)
    }

    fn misfit(self, instance: &AnyInstance) -> Error {
        let given = match instance {
            AnyInstance::Formula(_) => "qbf",
            AnyInstance::PositiveCnf(_) => "pos-cnf",
            AnyInstance::Board(board) => board.ruleset().name(),
            AnyInstance::Own(_) => "a source of one's own",
        };
        let taken = if matches!(self.build, Build::Game(..)) { "a board" } else { "a formula" };
        Error::new(format!("{self} takes {taken} of {}, not of {given}", self.source()))
    }

    /// What it claims of the boards that it builds from these gadgets.
    #[doc(hidden)]
    pub fn claims(self, gadgets: &Gadgets) -> Vec<Claim> {
        let applies = |claim: &Claim| match claim {
            // Another gadget may be sound, and yet be larger or have a loop.
            Claim::Simple | Claim::Size(_) | Claim::Connected => {
                !self.roles.iter().any(|role| gadgets.is_replaced(role))
            }
            Claim::Deviation => self.roles.iter().all(|role| gadgets.get(role).declares_its_play()),
            _ => true,
        };
        let claims = self.claims.iter().map(|text| text.parse().expect("a recipe's claim is one"));
        claims.filter(applies).collect()
    }

    /// The reduction with these gadgets, for [`check`](crate::check::check).
    pub fn reduction<I: Instance>(
        self,
        gadgets: &Gadgets,
    ) -> Arc<dyn Reduction<Instance = I, Game = AnyGame> + Send> {
        Arc::new(WithGadgets(self, gadgets.clone(), PhantomData))
    }
}

/// A run's instances are erased already, and a large one is dear to copy.
fn erased<I: Instance>(instance: &I) -> Cow<'_, AnyInstance> {
    match (instance as &dyn Any).downcast_ref() {
        Some(erased) => Cow::Borrowed(erased),
        None => Cow::Owned(AnyInstance::new(instance.clone())),
    }
}

struct WithGadgets<I>(Recipe, Gadgets, PhantomData<I>);

impl<I: Instance> Reduction for WithGadgets<I> {
    type Instance = I;
    type Game = AnyGame;

    fn name(&self) -> &str {
        self.0.name
    }

    fn reduce(&self, instance: &I) -> Result<Reduced> {
        Reduced::from_board(self.0.board(&erased(instance), &self.1)?)
    }

    fn claims(&self) -> Vec<Claim> {
        self.0.claims(&self.1)
    }

    fn outcomes(&self) -> OutcomeMap {
        self.0.outcomes()
    }

    fn outcomes_for(&self, instance: &I) -> OutcomeMap {
        match &*erased(instance) {
            AnyInstance::Board(board) if board.players() != board.ruleset().roles() => {
                self.outcomes().for_swapped_roles()
            }
            _ => self.outcomes(),
        }
    }

    fn caveat(&self) -> Option<&str> {
        self.0.caveat
    }

    fn roles(&self) -> Vec<String> {
        self.0.roles.iter().map(|&role| role.to_owned()).collect()
    }
}
