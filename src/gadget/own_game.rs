//! Gadgets in a game of one's own, which is a function from a graph with pieces to facts and moves.

use std::fmt;
use std::sync::Arc;

use itertools::Itertools;

use super::cells::point_of;
use super::definition::{Gadget, UNNAMED_GAME};
use super::stamp::Stampable;
use crate::Result;
use crate::diagram::graph::Graph;
use crate::diagram::lattice::Cell;
use crate::game::Player;
use crate::games::{RulesBoard, Setup};

/// A board of a game of one's own.
#[derive(Clone, Debug, PartialEq)]
pub struct PieceBoard {
    /// On a lattice, each vertex has its cell as its position.
    pub graph: Graph,
    /// For each vertex, the piece that stands on it.
    pub pieces: Vec<Option<String>>,
}

type StateRules = dyn Fn(&PieceBoard) -> Result<Option<RulesBoard>> + Send + Sync;

#[derive(Clone)]
pub(crate) struct OwnGame(pub(super) Arc<StateRules>);

impl PartialEq for OwnGame {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl fmt::Debug for OwnGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("OwnGame")
    }
}

impl Gadget {
    /// The gadget alone, with its pieces.
    #[doc(hidden)]
    pub fn to_piece_board(&self) -> PieceBoard {
        let mut graph = self.setup.graph.clone();
        graph.lattice = self.patch.as_ref().map(|patch| patch.lattice);
        let pieces = graph.vertices().map(|vertex| self.pieces.get(&vertex).cloned()).collect();
        PieceBoard { graph, pieces }
    }

    /// Whether its pieces are of kinds that its file names.
    pub(crate) fn names_its_pieces(&self) -> bool {
        self.game() == UNNAMED_GAME
    }

    pub(crate) fn piece_on(&self, vertex: usize) -> Option<&str> {
        self.pieces.get(&vertex).map(String::as_str)
    }

    pub(crate) fn set_piece(&mut self, vertex: usize, piece: Option<&str>) {
        self.pieces.remove(&vertex);
        if let Some(piece) = piece {
            self.pieces.insert(vertex, piece.to_owned());
            self.piece_kinds.insert(piece.to_owned());
        }
    }

    /// No piece, and then each kind.
    pub(crate) fn piece_choices(&self) -> Vec<Option<&str>> {
        [None].into_iter().chain(self.piece_kinds.iter().map(|kind| Some(&kind[..]))).collect()
    }

    pub(crate) fn inner_vertices(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.names().len()).filter(|vertex| !self.ports.contains(vertex))
    }

    /// A vertex's cell, in a gadget of cells.
    pub(crate) fn cell(&self, vertex: usize) -> Cell {
        self.setup.graph.cell(vertex).expect("each vertex of a patch is a cell")
    }

    /// Whether the game's function gets cells, so that a host must keep to the lattice too.
    pub(crate) fn is_played_on_cells(&self) -> bool {
        self.names_its_pieces()
            && self.patch.is_some()
            && self.model.as_ref().is_none_or(|model| model.patch.is_some())
    }

    /// The same gadget of cells, with each moved by `step`.
    pub(crate) fn moved_by(&self, [dx, dy]: Cell) -> Self {
        let mut moved = self.clone();
        for vertex in 0..self.names().len() {
            let [x, y] = self.cell(vertex);
            moved.positions_mut()[vertex] = Some(point_of([x + dx, y + dy]));
        }
        moved
    }

    /// This gadget of cells, moved so that its ports lie on the other's, if they can.
    pub(crate) fn moved_onto(&self, other: &Self) -> Option<Self> {
        let step = |(&ours, &theirs): (&usize, &usize)| {
            let (from, to) = (self.cell(ours), other.cell(theirs));
            [to[0] - from[0], to[1] - from[1]]
        };
        let step = self.ports.iter().zip(&other.ports).map(step).all_equal_value().ok()?;
        Some(self.moved_by(step))
    }

    /// Its ports and nothing else, in the same game and with the same kinds of piece.
    pub(crate) fn ports_alone(&self) -> Self {
        let mut alone = Self::empty(self.role(), self.game());
        alone.set_misere(self.is_misere());
        (alone.own_game, alone.piece_kinds) = (self.own_game.clone(), self.piece_kinds.clone());
        alone.ports = self.ports().map(|name| alone.add_vertex(name)).collect();
        alone
    }

    /// Its ports, with their pieces, and its job.
    pub(crate) fn blank(&self) -> Self {
        let (contract, model) = (self.contract.clone(), self.model.clone());
        let mut blank = Self { contract, model, ncl_vertex: self.ncl_vertex, ..self.ports_alone() };
        blank.role_line = self.role_line;
        for (vertex, &port) in self.ports.iter().enumerate() {
            blank.set_piece(vertex, self.piece_on(port));
        }
        blank
    }

    /// The whole board: a host, which is a gadget with the same ports, and this one inside it.
    pub(crate) fn inside(&self, host: &Self) -> Self {
        let mut whole = host.clone();
        let ports = self.ports().zip(host.ports.iter().copied()).collect_vec();
        let is_placed = host.patch.is_some();
        let place = |point| Some(point).filter(|_| is_placed);
        let vertices = self.stamp_at(whole.setup.surface(), "", &ports, place).vertices;
        whole.setup.graph.groups.clear();
        whole.setup.graph.notes = Default::default();
        for (&vertex, piece) in &self.pieces {
            whole.set_piece(vertices[vertex], Some(piece));
        }
        whole
    }

    /// A whole board, as its game plays it; `None` if the game has no such board.
    pub(crate) fn played(&self) -> Result<Option<Setup>> {
        let Some(OwnGame(state_rules)) = &self.own_game else {
            let mut setup = self.setup.clone();
            if self.has_stones() {
                setup.owned = self.pieces.keys().map(|&vertex| (vertex, Player::First)).collect();
            }
            return Ok(Some(setup));
        };
        Ok(state_rules(&self.to_piece_board())?.map(Setup::from))
    }

    /// The facts and moves of a whole board; `None` if the game has no such board.
    pub(crate) fn rules(&self) -> Result<Option<Arc<RulesBoard>>> {
        Ok(self.played()?.and_then(|setup| setup.bare_rules().ok()))
    }
}
