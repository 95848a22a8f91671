//! What the boards of the shipped puzzles hold, and which of their positions are legal.

use super::{Mark, Pieces, Setup, Spot};
use crate::error::excerpt;
use crate::game::Player;
use crate::{Error, ErrorKind, Result};

/// The least inflow of a vertex in `ncl`.
pub(crate) const MIN_INFLOW: usize = 2;

impl Setup {
    /// The weight of each arc, in a game that has such.
    pub fn weights(&self) -> &[u8] {
        &self.weights
    }

    /// Adds an arc of weight 1 or 2, and gives its place among the edges.
    pub fn add_weighted_arc(&mut self, tail: usize, head: usize, weight: u8) -> usize {
        self.graph.add_edge(tail, head);
        self.weights.push(weight);
        self.weights.len() - 1
    }

    /// The vertices with a stone, in a game that has such.
    pub fn stones(&self) -> impl Iterator<Item = usize> {
        self.pieces_of(Player::First).filter(|_| self.ruleset.pieces() == Pieces::Stones)
    }

    /// Puts a stone on a vertex.
    pub fn add_stone(&mut self, vertex: usize) {
        self.add_piece(vertex, Player::First);
    }

    /// The arc to turn, by its place among the edges, or the vertex to bring a stone to.
    pub fn target(&self) -> Option<usize> {
        self.target
    }

    /// Says which arc or vertex is the target.
    pub fn set_target(&mut self, target: usize) {
        self.target = Some(target);
    }

    pub(super) fn target_mark(&self) -> Option<(Spot, Mark)> {
        let spot = match (self.ruleset.pieces(), self.target?) {
            (Pieces::Weights, arc) if arc < self.graph.edges.len() => Spot::Edge(arc),
            (Pieces::Stones, vertex) if vertex < self.graph.names.len() => Spot::Vertex(vertex),
            _ => return None,
        };
        Some((spot, Mark::Goal(Player::First)))
    }

    /// Refuses a puzzle that lacks a part, or is illegal from the start.
    pub(super) fn check_puzzle(&self) -> Result<()> {
        let game = self.ruleset;
        if self.target_mark().is_none() {
            return Err(Error::of_kind(ErrorKind::Incomplete, format!("{game} needs a `target`")));
        }
        let has_weights = self.weights.len() == self.graph.edges.len()
            && self.weights.iter().all(|weight| (1..=2).contains(weight));
        if game.pieces() == Pieces::Weights && !has_weights {
            return Err(Error::new(format!("{game} needs a weight of 1 or 2 for each arc")));
        }
        if self.owned.len() > self.stones().count() {
            return Err(Error::new(format!("{game} has no goals, tokens or colours")));
        }
        self.illegal_vertex().map_or(Ok(()), |(_, error)| Err(error))
    }

    /// A vertex with too little inflow, or whose stone is beside another or listed twice.
    pub(super) fn illegal_vertex(&self) -> Option<(usize, Error)> {
        let name = |vertex: usize| excerpt(&self.graph.names[vertex]);
        if self.ruleset.pieces() == Pieces::Weights {
            let mut inflows = vec![0; self.graph.names.len()];
            for (&(_, head), &weight) in self.graph.edges.iter().zip(&self.weights) {
                inflows[head] += usize::from(weight);
            }
            let vertex = inflows.iter().position(|&inflow| inflow < MIN_INFLOW)?;
            let (name, inflow) = (name(vertex), inflows[vertex]);
            let cause = format!(
                "vertex `{name}` starts with an inflow of {inflow}, and needs {MIN_INFLOW}"
            );
            return Some((vertex, Error::new(cause)));
        }
        let mut has_stone = vec![false; self.graph.names.len()];
        for vertex in self.stones() {
            if std::mem::replace(&mut has_stone[vertex], true) {
                return Some((
                    vertex,
                    Error::new(format!("vertex `{}` has two stones", name(vertex))),
                ));
            }
        }
        let clashes =
            |&&(one, other): &&(usize, usize)| one != other && has_stone[one] && has_stone[other];
        let &(one, other) = self.graph.edges.iter().find(clashes)?;
        let cause = format!("the stones on `{}` and `{}` are neighbours", name(one), name(other));
        Some((other, Error::new(cause)))
    }
}
