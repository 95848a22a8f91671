//! The names of the shipped sources.

use std::fmt;

use crate::games::Ruleset;
use crate::{Error, Result};

/// What a reduction starts from. Read one, as `qbf`, `sat`, `pos-cnf` or a game's name, with [`str::parse`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum SourceKind {
    /// Quantified formulas.
    #[default]
    Qbf,
    /// 3-SAT: formulas with ∃ alone, and three variables in each clause.
    Sat,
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
            "sat" | "3sat" | "3-sat" => Ok(Self::Sat),
            "pos-cnf" => Ok(Self::PositiveCnf),
            _ => name
                .parse()
                .map(Self::Game)
                .map_err(|error| Error::new(format!("{error}; or qbf, sat, or pos-cnf"))),
        }
    }
}

impl fmt::Display for SourceKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Qbf => "qbf",
            Self::Sat => "sat",
            Self::PositiveCnf => "pos-cnf",
            Self::Game(game) => game.name(),
        })
    }
}
