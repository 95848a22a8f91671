//! A placement says where a copy of a gadget stands, so that its assumptions can be tested there.

use std::ops::Range;
use std::sync::Arc;

use super::contract::Contract;
use super::interface::Example;
use crate::diagram::graph::Graph;
use crate::game::Player;
use crate::games::Ruleset;

#[derive(Clone)]
pub(super) struct Placement {
    /// The copy's index among the graph's groups.
    pub(super) group: usize,
    pub(super) game: Ruleset,
    pub(super) misere: bool,
    /// `None` for a gadget that is stated by example.
    pub(super) contract: Option<Arc<Contract>>,
    /// For one that is, unless a token walks: the gadget, and the board's vertex for each of its own.
    pub(super) example: Option<(Arc<Example>, Vec<usize>)>,
    /// Each port, as the gadget's vertex and as the board's.
    pub(super) ports: Vec<(usize, usize)>,
    /// What the copy added to the board.
    pub(super) vertices: Range<usize>,
    pub(super) edges: Range<usize>,
    pub(super) sets: Range<usize>,
    pub(super) pieces: Vec<(usize, Player)>,
}

impl Placement {
    /// Those of a graph, unless it has been cut down since it was stamped.
    pub(super) fn all_on(graph: &Graph) -> Vec<&Self> {
        let all: Vec<&Self> = graph.notes.of_type().collect();
        let fits = |copy: &&Self| {
            copy.edges.end <= graph.edges.len()
                && copy.sets.end <= graph.sets.len()
                && copy.port_vertices().all(|vertex| vertex < graph.names.len())
                && graph
                    .groups
                    .get(copy.group)
                    .is_some_and(|group| group.vertices.iter().copied().eq(copy.vertices.clone()))
        };
        if all.iter().all(fits) { all } else { Vec::new() }
    }

    pub(super) fn port_vertices(&self) -> impl Iterator<Item = usize> + Clone {
        self.ports.iter().map(|&(_, vertex)| vertex)
    }

    pub(super) fn has_port(&self, vertex: usize) -> bool {
        self.port_vertices().any(|port| port == vertex)
    }
}
