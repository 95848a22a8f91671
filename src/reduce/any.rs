//! The erased form of instances and reductions. The traits have types of their own for a user's sake;
//! all that runs a reduction sees it through [`Erased`].

use std::any::Any;
use std::fmt;
use std::ops::Deref;
use std::sync::Arc;

use super::{Claim, Instance, OutcomeMap, Reduced, Reduction, Stored};
use crate::game::AnyGame;
use crate::games::Setup;
use crate::qbf::{Formula, PositiveCnf};
use crate::{Error, Result};

/// A reduction from any source to any game.
pub(crate) type DynReduction<'a> = dyn Reduction<Instance = AnyInstance, Game = AnyGame> + 'a;

/// A shared reduction from any source to any game.
pub type AnyReduction = Arc<dyn Reduction<Instance = AnyInstance, Game = AnyGame> + Send>;

impl fmt::Debug for dyn Reduction<Instance = AnyInstance, Game = AnyGame> + Send {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// An instance of any source.
#[derive(Clone)]
#[non_exhaustive]
#[allow(clippy::large_enum_variant, reason = "a run holds few, and all of one variant")]
pub enum AnyInstance {
    /// A quantified formula.
    Formula(Formula),
    /// A CNF without negations.
    PositiveCnf(PositiveCnf),
    /// A board.
    Board(Setup),
    /// An instance of a user's own type.
    Own(Arc<dyn object::InstanceObject>),
}

mod object {
    use super::{Any, Formula, Instance, Stored};

    /// What [`Instance`] can do as a trait object.
    pub trait InstanceObject: Any + Send + Sync {
        fn store(&self) -> Stored;
        fn show(&self) -> String;
        fn sizes(&self) -> Vec<(&'static str, usize)>;
        fn as_formula(&self) -> Option<&Formula>;
    }

    impl<I: Instance> InstanceObject for I {
        fn store(&self) -> Stored {
            Instance::store(self)
        }

        fn show(&self) -> String {
            Instance::show(self)
        }

        fn sizes(&self) -> Vec<(&'static str, usize)> {
            Instance::sizes(self)
        }

        fn as_formula(&self) -> Option<&Formula> {
            Instance::as_formula(self)
        }
    }
}

impl AnyInstance {
    pub(crate) fn new<I: Instance>(instance: I) -> Self {
        let instance: Box<dyn Any> = Box::new(instance);
        let known = instance
            .downcast::<Self>()
            .map(|any| *any)
            .or_else(|other| other.downcast().map(|formula| Self::Formula(*formula)))
            .or_else(|other| other.downcast().map(|formula| Self::PositiveCnf(*formula)))
            .or_else(|other| other.downcast().map(|board| Self::Board(*board)));
        known.unwrap_or_else(|own| Self::Own(Arc::new(*own.downcast::<I>().expect("it is an I"))))
    }

    /// The instance under the type that it was made from.
    pub(crate) fn typed<I: Instance>(&self) -> Result<&I> {
        let (whole, inner): (&dyn Any, &dyn Any) = (self, self.inner());
        let typed = whole.downcast_ref().or_else(|| inner.downcast_ref());
        typed.ok_or_else(|| Error::new("the instance is of another source"))
    }

    fn inner(&self) -> &dyn object::InstanceObject {
        match self {
            Self::Formula(formula) => formula,
            Self::PositiveCnf(formula) => formula,
            Self::Board(board) => board,
            Self::Own(instance) => &**instance,
        }
    }
}

impl From<Formula> for AnyInstance {
    fn from(formula: Formula) -> Self {
        Self::Formula(formula)
    }
}

impl From<Setup> for AnyInstance {
    fn from(board: Setup) -> Self {
        Self::Board(board)
    }
}

impl Instance for AnyInstance {
    fn store(&self) -> Stored {
        self.inner().store()
    }

    /// A board file, or else a quantified formula.
    fn parse(text: &str) -> Result<Self> {
        if text.trim_start().starts_with('{') {
            return text.parse().map(Self::Board);
        }
        text.parse().map(Self::Formula)
    }

    fn show(&self) -> String {
        self.inner().show()
    }

    fn sizes(&self) -> Vec<(&'static str, usize)> {
        self.inner().sizes()
    }

    fn as_formula(&self) -> Option<&Formula> {
        self.inner().as_formula()
    }
}

/// A pointer to a reduction or a source, as one of [`AnyInstance`]s.
pub(crate) struct Erased<P>(pub(crate) P);

impl<P: Deref<Target: Reduction> + Sync> Reduction for Erased<P> {
    type Instance = AnyInstance;
    type Game = AnyGame;

    fn name(&self) -> &str {
        self.0.name()
    }

    fn reduce(&self, instance: &AnyInstance) -> Result<Reduced> {
        self.0.reduce(instance.typed()?).map(Reduced::into_any)
    }

    fn claims(&self) -> Vec<Claim> {
        self.0.claims()
    }

    fn outcomes(&self) -> OutcomeMap {
        self.0.outcomes()
    }

    fn outcomes_for(&self, instance: &AnyInstance) -> OutcomeMap {
        instance.typed().map_or_else(|_| self.outcomes(), |typed| self.0.outcomes_for(typed))
    }

    fn caveat(&self) -> Option<&str> {
        self.0.caveat()
    }

    fn roles(&self) -> Vec<String> {
        self.0.roles()
    }

    fn restart(&self) {
        self.0.restart();
    }
}
