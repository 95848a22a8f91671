//! Lattices. A graph lies on one if its positions are distinct integer cells, and two vertices are
//! joined exactly if their cells are neighbours.

use std::fmt;

use crate::{Error, Result};

/// A cell of a lattice, `[x, y]`.
pub type Cell = [i64; 2];

/// A grid of cells. Read one with [`str::parse`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Lattice {
    /// The steps are ±(1, 0) and ±(0, 1).
    Square,
    /// Those, and ±(1, 1).
    Hex,
    /// Those, and ±(1, −1).
    King,
}

impl Lattice {
    /// Every lattice.
    pub const ALL: [Self; 3] = [Self::Square, Self::Hex, Self::King];

    /// The name used in files.
    pub fn name(self) -> &'static str {
        match self {
            Self::Square => "square",
            Self::Hex => "hex",
            Self::King => "king",
        }
    }

    /// The steps from a cell to its neighbours. Each is followed by its opposite.
    pub fn steps(self) -> &'static [Cell] {
        const STEPS: [Cell; 8] =
            [[1, 0], [-1, 0], [0, 1], [0, -1], [1, 1], [-1, -1], [1, -1], [-1, 1]];
        match self {
            Self::Square => &STEPS[..4],
            Self::Hex => &STEPS[..6],
            Self::King => &STEPS,
        }
    }

    /// The neighbours of a cell.
    pub(crate) fn around(self, [x, y]: Cell) -> impl Iterator<Item = Cell> + Clone {
        self.steps().iter().map(move |[dx, dy]| [x + dx, y + dy])
    }

    /// Whether two cells are neighbours.
    pub(crate) fn joins(self, one: Cell, other: Cell) -> bool {
        self.steps().contains(&[other[0] - one[0], other[1] - one[1]])
    }
}

impl std::str::FromStr for Lattice {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        Error::choose("lattice", name, Self::ALL, |lattice| lattice.name())
    }
}

impl fmt::Display for Lattice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
