//! Gates, and their kinds.

use std::fmt;

use serde::Serialize;

use crate::{Error, Result};

/// What a gate does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(into = "&str")]
pub enum GateKind {
    /// Its output may be turned on if the first player took it.
    Variable,
    /// Its output may always be turned on.
    True,
    /// Its output may be turned on if both inputs are on.
    And,
    /// Its output may be turned on if either input is on.
    Or,
    /// Both outputs may be turned on if its input is on.
    Split,
    /// One of its two outputs may be turned on if its input is on.
    Choice,
    /// It takes a wire that is of no further use.
    End,
    /// The first player wins by turning its input on.
    Goal,
}

impl GateKind {
    /// Every kind.
    pub const ALL: [Self; 8] = [
        Self::Variable,
        Self::True,
        Self::And,
        Self::Or,
        Self::Split,
        Self::Choice,
        Self::End,
        Self::Goal,
    ];

    /// The name used in board files.
    pub fn name(self) -> &'static str {
        match self {
            Self::Variable => "variable",
            Self::True => "true",
            Self::And => "and",
            Self::Or => "or",
            Self::Split => "split",
            Self::Choice => "choice",
            Self::End => "end",
            Self::Goal => "goal",
        }
    }

    /// The number of inputs, and of outputs.
    pub fn arity(self) -> [usize; 2] {
        match self {
            Self::Variable | Self::True => [0, 1],
            Self::And | Self::Or => [2, 1],
            Self::Split | Self::Choice => [1, 2],
            Self::End | Self::Goal => [1, 0],
        }
    }
}

impl From<GateKind> for &str {
    fn from(kind: GateKind) -> Self {
        kind.name()
    }
}

impl fmt::Display for GateKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl std::str::FromStr for GateKind {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        Error::choose("kind of gate", name, Self::ALL, |kind| kind.name())
    }
}

/// A gate of a [`Circuit`](super::Circuit), as a board file has it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Gate {
    /// Its name, which no other gate has.
    pub name: String,
    /// What it does.
    pub kind: GateKind,
    /// The names of the wires that end at it.
    pub inputs: Vec<String>,
    /// The names of the wires that start at it.
    pub outputs: Vec<String>,
}

impl fmt::Display for Gate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.name, self.kind)?;
        if !self.inputs.is_empty() {
            write!(f, "({})", self.inputs.join(", "))?;
        }
        if !self.outputs.is_empty() {
            write!(f, " → {}", self.outputs.join(", "))?;
        }
        Ok(())
    }
}
