//! Instances and reductions under one type each, so that what runs a reduction need not know its source.

use std::fmt;
use std::sync::Arc;

use super::{Instance, Reduction, Stored};
use crate::game::AnyGame;
use crate::games::{Ruleset, Setup};
use crate::qbf::{Formula, PositiveCnf};
use crate::{Error, Result};

/// A reduction from any source to any game.
pub type AnyReduction = Arc<dyn Reduction<Instance = AnyInstance, Game = AnyGame> + Send>;

impl fmt::Debug for dyn Reduction<Instance = AnyInstance, Game = AnyGame> + Send {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// What a reduction starts from. Read one, as `qbf`, `pos-cnf` or a game's name, with [`str::parse`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum SourceKind {
    /// Quantified formulas.
    #[default]
    Qbf,
    /// Schaefer's game on a CNF without negations.
    PositiveCnf,
    /// The boards of a game.
    Game(Ruleset),
}

impl std::str::FromStr for SourceKind {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        match name.to_ascii_lowercase().as_str() {
            "qbf" => Ok(Self::Qbf),
            "pos-cnf" => Ok(Self::PositiveCnf),
            _ => name
                .parse()
                .map(Self::Game)
                .map_err(|error| Error::new(format!("{error}; or qbf, or pos-cnf"))),
        }
    }
}

impl fmt::Display for SourceKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Qbf => "qbf",
            Self::PositiveCnf => "pos-cnf",
            Self::Game(game) => game.name(),
        })
    }
}

/// An instance of any source.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[allow(clippy::large_enum_variant, reason = "a run holds few, and all of one variant")]
pub enum AnyInstance {
    /// A quantified formula.
    Formula(Formula),
    /// A CNF without negations.
    PositiveCnf(PositiveCnf),
    /// A board.
    Board(Setup),
}

impl From<Formula> for AnyInstance {
    fn from(formula: Formula) -> Self {
        Self::Formula(formula)
    }
}

impl From<PositiveCnf> for AnyInstance {
    fn from(formula: PositiveCnf) -> Self {
        Self::PositiveCnf(formula)
    }
}

impl From<Setup> for AnyInstance {
    fn from(board: Setup) -> Self {
        Self::Board(board)
    }
}

impl Instance for AnyInstance {
    fn store(&self) -> Stored {
        match self {
            Self::Formula(formula) => formula.store(),
            Self::PositiveCnf(formula) => formula.store(),
            Self::Board(setup) => setup.store(),
        }
    }

    /// A board file, or else a quantified formula.
    fn parse(text: &str) -> Result<Self> {
        if text.trim_start().starts_with('{') {
            return text.parse().map(Self::Board);
        }
        text.parse().map(Self::Formula)
    }

    fn show(&self) -> String {
        match self {
            Self::Formula(formula) => formula.show(),
            Self::PositiveCnf(formula) => formula.show(),
            Self::Board(setup) => setup.show(),
        }
    }

    fn sizes(&self) -> Vec<(&'static str, usize)> {
        match self {
            Self::Formula(formula) => formula.sizes(),
            Self::PositiveCnf(formula) => formula.sizes(),
            Self::Board(setup) => setup.sizes(),
        }
    }

    fn as_formula(&self) -> Option<&Formula> {
        match self {
            Self::Formula(formula) => Some(formula),
            _ => None,
        }
    }
}
