//! A step: a position in a line of play, told as what the move before it changed.

use itertools::Itertools;
use serde::Serialize;

use super::route::Route;
use crate::game::{Outcome, Player};
use crate::games::{Mark, Spot};

/// A mark on its spot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub(crate) struct Marked {
    #[serde(flatten)]
    pub(crate) spot: Spot,
    pub(crate) mark: Mark,
}

impl Marked {
    pub(crate) fn on_vertex(vertex: usize, mark: Mark) -> Self {
        Self { spot: Spot::Vertex(vertex), mark }
    }

    pub(crate) fn vertex(self) -> Option<usize> {
        if let Spot::Vertex(vertex) = self.spot { Some(vertex) } else { None }
    }

    /// Among these marks, the vertex of the token that both players move, if there is just one.
    pub(crate) fn start(marks: &[Self]) -> Option<usize> {
        let tokens = marks.iter().filter(|marked| marked.mark == Mark::SharedToken);
        tokens.exactly_one().ok()?.vertex()
    }

    pub(crate) fn is_token(self) -> bool {
        matches!(self.mark, Mark::SharedToken | Mark::Token(_))
    }
}

impl From<(Spot, Mark)> for Marked {
    fn from((spot, mark): (Spot, Mark)) -> Self {
        Self { spot, mark }
    }
}

/// A position in a line of play, with the move that led to it.
#[derive(Clone, Debug, Default, Serialize)]
pub(crate) struct Step {
    /// The player who is now to move; `None` once the game is over.
    pub(crate) mover: Option<Player>,
    /// The edge that the move crossed; `None` at the start.
    pub(crate) edge: Option<usize>,
    /// The legend's variable that the move set, by its index, and the value.
    pub(crate) sets: Option<(usize, bool)>,
    /// Whether this is the first move that leaves the intended route.
    pub(crate) leaves_route: bool,
    /// What happened.
    pub(crate) sentence: String,
    /// The move's name.
    pub(crate) name: String,
    /// Where the move was made. At the start, where the token stands.
    pub(crate) spot: Option<Spot>,
    /// The marks that appeared. At the start, all that show.
    pub(crate) added: Vec<Marked>,
    pub(crate) removed: Vec<Marked>,
    /// The clause that has been challenged, from 0.
    pub(crate) clause: Option<usize>,
    /// Its literal that has been picked, numbered as in DIMACS.
    pub(crate) literal: Option<isize>,
    /// The number of moves that are now legal.
    pub(crate) choices: usize,
    /// The result, once the game is over.
    pub(crate) result: Option<Outcome>,
    /// Why the mover had no better move, if they were lost.
    pub(crate) reason: String,
    #[serde(skip)]
    pub(super) route: Route,
}

impl Step {
    /// The vertex at which the move was made.
    pub(super) fn vertex(&self) -> Option<usize> {
        if let Some(Spot::Vertex(vertex)) = self.spot { Some(vertex) } else { None }
    }
}
