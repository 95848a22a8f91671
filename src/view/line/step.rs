//! A step: a position in a line of play, told as what the move before it changed.

use itertools::Itertools;
use serde::{Serialize, Serializer};

use super::route::Route;
use crate::game::{Outcome, Player};
use crate::games::{Mark, Spot};

/// A mark on its spot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub(crate) struct Marked {
    #[serde(flatten)]
    pub(crate) spot: Spot,
    #[serde(flatten, serialize_with = "name_and_label")]
    pub(crate) mark: Mark,
}

fn name_and_label<S: Serializer>(mark: &Mark, output: S) -> Result<S::Ok, S::Error> {
    let label = mark.label().map(|label| ("label", label));
    output.collect_map([("mark", <&str>::from(*mark))].into_iter().chain(label))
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
        self.mark.is_token()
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
    /// The vertices of the move's arrow, if it has one.
    pub(crate) path: Vec<usize>,
    /// The vertices whose stones the move took off the board.
    pub(crate) captured: Vec<usize>,
    /// In a game that need not end, a number that equal positions share.
    pub(crate) position: Option<usize>,
    /// The first step of the line that had this position, if that is an earlier one.
    pub(crate) repeats: Option<usize>,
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
    /// Finds the arrow of a move that carries one stone and states none, and then its captures.
    pub(super) fn follow_stones(&mut self) {
        let stones = |marks: &[Marked]| {
            let stones = marks.iter().filter(|marked| marked.mark.is_stone());
            stones.filter_map(|marked| Some((marked.vertex()?, marked.mark))).collect_vec()
        };
        let (placed, lifted) = (stones(&self.added), stones(&self.removed));
        let is_refilled = |vertex: usize| placed.iter().any(|&(other, _)| other == vertex);
        if self.path.is_empty() {
            let carried = lifted.iter().filter_map(|&(from, stone)| {
                let (to, _) = placed.iter().filter(|(_, new)| *new == stone).exactly_one().ok()?;
                (!is_refilled(from)).then(|| vec![from, *to])
            });
            self.path = carried.exactly_one().unwrap_or_default();
        }
        // A stone that only changes its colour is not captured, unless the mover lands on it.
        let is_captured = |vertex: &usize| {
            Some(vertex) != self.path.first()
                && (!is_refilled(*vertex) || Some(vertex) == self.path.last())
        };
        self.captured = lifted.iter().map(|&(vertex, _)| vertex).filter(is_captured).collect();
    }

    /// Whether a line of perfect play stops here.
    pub(crate) fn is_last(&self) -> bool {
        self.mover.is_none() || self.repeats.is_some()
    }

    /// The vertex at which the move was made.
    pub(super) fn vertex(&self) -> Option<usize> {
        if let Some(Spot::Vertex(vertex)) = self.spot { Some(vertex) } else { None }
    }
}
