//! All the states that can be reached in a space, and the most moves that lead to each.

use rustc_hash::FxHashMap;
use rustworkx_core::petgraph::algo::kosaraju_scc;
use rustworkx_core::petgraph::graph::{DiGraph, EdgeIndex, NodeIndex};
use rustworkx_core::petgraph::visit::EdgeRef;

use super::fault::{Stop, Uncovered};
use super::space::{Space, State};
use crate::Limits;
use crate::limits::{Limit, MAX_STATES, Meter};

pub(super) struct Budget {
    meter: Meter,
    memory: usize,
}

impl Budget {
    pub(super) fn new(limits: &Limits) -> Self {
        Self { meter: Meter::start(limits), memory: limits.memory }
    }

    pub(super) fn steps(&self) -> u64 {
        self.meter.nodes()
    }

    pub(super) fn spend(&mut self, steps: usize) -> Result<(), Stop> {
        if self.meter.spend(steps as u64) { Ok(()) } else { Err(Stop::Limit(self.meter.limit())) }
    }

    pub(super) fn hold(&self, states: usize, bytes: usize) -> Result<(), Stop> {
        if states > MAX_STATES {
            return Err(Stop::Limit(Limit::States));
        }
        if bytes > self.memory { Err(Stop::Limit(Limit::Memory)) } else { Ok(()) }
    }
}

/// A step from one state to another, by the numbers of its rules.
#[derive(Clone, Copy)]
pub(super) enum Transition {
    /// A move that counts.
    Move(usize),
    /// A move and the opponent's reply, which cancel out.
    Answered(usize, usize),
    /// What somebody else does.
    Other(usize),
}

impl Transition {
    pub(super) fn rules(self) -> impl Iterator<Item = usize> {
        let (first, reply) = match self {
            Self::Move(rule) | Self::Other(rule) => (rule, None),
            Self::Answered(rule, reply) => (rule, Some(reply)),
        };
        [first].into_iter().chain(reply)
    }
}

pub(super) struct Reachable {
    /// The first node is where the exploration began.
    pub(super) graph: DiGraph<State, Transition>,
    /// A move, answered or not, leads to a node that comes earlier here.
    pub(super) latest_first: Vec<NodeIndex>,
    most: Vec<u32>,
    found_by: Vec<Option<EdgeIndex>>,
}

impl Reachable {
    /// A move on a cycle is an error.
    pub(super) fn explore(
        space: &mut Space,
        from: State,
        budget: &mut Budget,
        mut successors: impl FnMut(&mut Space, State) -> Result<Vec<(Transition, State)>, Stop>,
    ) -> Result<Self, Stop> {
        let (mut graph, mut found_by) = (DiGraph::new(), vec![None]);
        let mut nodes = FxHashMap::from_iter([(from, graph.add_node(from))]);
        let mut next = 0;
        while next < graph.node_count() {
            let node = NodeIndex::new(next);
            let steps = successors(space, graph[node])?;
            budget.spend(1 + steps.len())?;
            for (transition, state) in steps {
                let target = *nodes.entry(state).or_insert_with(|| graph.add_node(state));
                let edge = graph.add_edge(node, target, transition);
                found_by.resize(graph.node_count(), Some(edge));
            }
            let bytes = 56 * graph.node_count() + 40 * graph.edge_count() + space.bytes();
            budget.hold(graph.node_count(), bytes)?;
            next += 1;
        }
        let components = kosaraju_scc(&graph);
        let most =
            most_moves(&graph, &components).map_err(|rule| Uncovered::Loop(space.mv(rule)))?;
        Ok(Self { graph, latest_first: components.concat(), most, found_by })
    }

    /// Under every rule of the space, each of which counts.
    pub(super) fn alone(space: &mut Space, from: State, budget: &mut Budget) -> Result<Self, Stop> {
        Self::explore(space, from, budget, |space, state| {
            let legal = space.legal(state).into_iter();
            Ok(legal.map(|rule| (Transition::Move(rule), space.after(state, rule))).collect())
        })
    }

    pub(super) fn most(&self, node: NodeIndex) -> u32 {
        self.most[node.index()]
    }

    pub(super) fn longest(&self) -> u32 {
        self.most.iter().copied().max().unwrap_or(0)
    }

    /// A shortest path to a node.
    pub(super) fn path(&self, mut node: NodeIndex) -> Vec<Transition> {
        let mut path = Vec::new();
        while let Some(edge) = self.found_by[node.index()] {
            path.push(self.graph[edge]);
            node = self.graph.raw_edges()[edge.index()].source();
        }
        path.reverse();
        path
    }
}

/// For each node; or the rule of a move on a cycle. An edge leads to its own component or an earlier one.
fn most_moves(
    graph: &DiGraph<State, Transition>,
    components: &[Vec<NodeIndex>],
) -> Result<Vec<u32>, usize> {
    let mut component_of = vec![0; graph.node_count()];
    for (number, nodes) in components.iter().enumerate() {
        nodes.iter().for_each(|node| component_of[node.index()] = number);
    }
    let mut most = vec![0; components.len()];
    for (from, nodes) in components.iter().enumerate().rev() {
        for edge in nodes.iter().flat_map(|&node| graph.edges(node)) {
            let to = component_of[edge.target().index()];
            assert!(to <= from, "the components are sorted");
            let gain = match *edge.weight() {
                Transition::Move(rule) | Transition::Answered(rule, _) if to == from => {
                    return Err(rule);
                }
                Transition::Move(_) => 1,
                Transition::Answered(..) | Transition::Other(_) => 0,
            };
            most[to] = most[to].max(most[from] + gain);
        }
    }
    Ok(component_of.into_iter().map(|component| most[component]).collect())
}
