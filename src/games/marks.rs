//! Marks: how a position shows on its graph. They are all that pictures know of a game.

use serde::Serialize;

use crate::game::{Fact, Player};
use crate::{Error, Result};

/// A vertex, or an edge by its place in the graph's list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Spot {
    /// A vertex.
    Vertex(usize),
    /// An edge.
    Edge(usize),
}

/// What shows on a spot. `Player::First` is blue, and `Player::Second` red.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(into = "&str")]
#[non_exhaustive]
pub enum Mark {
    /// It is out of play.
    Deleted,
    /// It is coloured or claimed.
    Colour(Player),
    /// The token that both players move.
    SharedToken,
    /// One side's token.
    Token(Player),
    /// One side's goal.
    Goal(Player),
}

impl Mark {
    const NAMED: [(&str, Self); 8] = [
        ("deleted", Self::Deleted),
        ("blue", Self::Colour(Player::First)),
        ("red", Self::Colour(Player::Second)),
        ("token", Self::SharedToken),
        ("blue-token", Self::Token(Player::First)),
        ("red-token", Self::Token(Player::Second)),
        ("blue-goal", Self::Goal(Player::First)),
        ("red-goal", Self::Goal(Player::Second)),
    ];
}

impl From<Mark> for &str {
    fn from(mark: Mark) -> Self {
        Mark::NAMED.iter().find(|named| named.1 == mark).expect("every mark has a name").0
    }
}

impl std::str::FromStr for Mark {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        Ok(Error::choose("mark", name, Self::NAMED, |named| named.0)?.1)
    }
}

/// A mark that shows while a fact has this value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct FactMark {
    pub(crate) fact: Fact,
    pub(crate) value: bool,
    pub(crate) spot: Spot,
    pub(crate) mark: Mark,
}
