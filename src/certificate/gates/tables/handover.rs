//! Hand-over states: how a gate must leave its ports for the next one to turn their wire on.
//!
//! They only guide the choice of scripts.

use itertools::Itertools;
use rustc_hash::FxHashSet;
use rustworkx_core::petgraph::graph::NodeIndex;
use rustworkx_core::petgraph::visit::{Bfs, EdgeFiltered, EdgeRef, Walker};

use crate::certificate::gates::explore::{Reachable, Transition};
use crate::certificate::gates::space::{Space, State};
use crate::game::Fact;

pub(in crate::certificate::gates) struct Handover {
    /// The facts that the two ends of the wire share.
    ports: Vec<Fact>,
    /// Their values, before the later gate has moved, from which it can have the wire on by itself.
    ready: FxHashSet<Vec<bool>>,
}

impl Handover {
    /// From the exploration of the gate at which the wire ends.
    pub(super) fn new(wire: Fact, ports: &[Fact], space: &Space, reachable: &Reachable) -> Self {
        let graph = &reachable.graph;
        let waiting =
            EdgeFiltered::from_fn(graph, |edge| matches!(edge.weight(), Transition::Other(_)));
        let values = |node| ports.iter().map(|&port| space.holds(graph[node], port)).collect_vec();
        let ready_by = |is_usable: fn(&Transition) -> bool| -> FxHashSet<_> {
            let mut leads_on = vec![false; graph.node_count()];
            for &node in &reachable.latest_first {
                let mut own = graph.edges(node).filter(|edge| is_usable(edge.weight()));
                leads_on[node.index()] = own.any(|edge| leads_on[edge.target().index()])
                    || space.holds(graph[node], wire);
            }
            let unmoved = Bfs::new(&waiting, NodeIndex::new(0)).iter(&waiting);
            unmoved.filter(|node| leads_on[node.index()]).map(values).collect()
        };
        let mut ready = ready_by(|transition| matches!(transition, Transition::Move(_)));
        // If every way gets a reply, the fault is this gate's, and its own script should be the one to fail.
        if ready.is_empty() {
            ready = ready_by(|transition| !matches!(transition, Transition::Other(_)));
        }
        Self { ports: ports.to_vec(), ready }
    }

    /// Whether the wire can be on at all.
    pub(in crate::certificate::gates) fn is_possible(&self) -> bool {
        !self.ready.is_empty()
    }

    /// Whether a state of the earlier gate's is ready, as far as its facts go.
    pub(in crate::certificate::gates) fn is_ready(&self, space: &Space, state: State) -> bool {
        let values = self.ports.iter().map(|&port| space.value(state, port)).collect_vec();
        let fits = |ready: &Vec<bool>| {
            values.iter().zip(ready).all(|(value, ready)| value.is_none_or(|value| value == *ready))
        };
        self.ready.iter().any(fits)
    }
}
