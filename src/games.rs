//! Games and their boards. A [`Setup`] is a board of any game, and a [`Ruleset`] states a game on graphs
//! by turning each of its boards into a [`RulesBoard`].

mod build;
pub(crate) mod circuit;
pub(crate) mod file;
pub(crate) mod marks;
mod notation;
mod puzzle;
pub(crate) mod puzzle_pieces;
pub(crate) mod rules_board;
mod ruleset;
mod scramble;
mod setup;
mod shipped;
mod token;

pub use circuit::{Circuit, Gate, GateKind, Wire, Wiring};
pub use marks::{Mark, Spot, Text};
pub use puzzle::Puzzle;
pub use rules_board::RulesBoard;
pub use ruleset::{Links, Pieces, Ruleset};
pub use setup::Setup;

#[doc(hidden)]
pub use self::notation::Notation;
#[doc(hidden)]
pub use crate::diagram::file::BoardFormat;
