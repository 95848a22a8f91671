//! The skeleton of a component: its junctions, and the chains of edges between them, as a simple graph.

use rustc_hash::FxHashSet;

use super::tiles::FEWEST_STEPS;
use crate::diagram::graph::Graph;
use crate::diagram::structure::Adjacency;
use crate::error::excerpt;
use crate::{Error, Result};

/// An edge, as a chain passes it.
pub(super) struct ChainEdge {
    pub(super) edge: usize,
    pub(super) to: usize,
    pub(super) is_backwards: bool,
}

/// A path whose inner vertices have degree 2.
#[derive(Default)]
pub(super) struct Chain {
    pub(super) links: Vec<ChainEdge>,
    /// Its nodes in the skeleton: two junctions, and between them any that only make room.
    pub(super) nodes: Vec<usize>,
}

impl Chain {
    pub(super) fn last_vertex(&self) -> usize {
        self.links[self.links.len() - 1].to
    }

    /// The fewest steps that it can take, given those of each edge.
    pub(super) fn shortest(&self, steps: &[usize]) -> usize {
        self.links.iter().map(|link| steps[link.edge]).sum()
    }
}

pub(super) struct Junction {
    pub(super) vertex: usize,
    /// Each chain that begins (0) or ends (1) here.
    pub(super) ends: Vec<(usize, usize)>,
    /// Its edges to leaves, which fit into its own block of cells.
    pub(super) stubs: Vec<Chain>,
}

#[derive(Default)]
pub(super) struct Skeleton {
    /// These are the first nodes. Each but the first has a chain to an earlier one.
    pub(super) junctions: Vec<Junction>,
    pub(super) chains: Vec<Chain>,
    node_count: usize,
}

impl Skeleton {
    pub(super) fn of_components(graph: &Graph, steps: &[usize]) -> Result<Vec<Self>> {
        let adjacency = Adjacency::of(graph);
        if let Some(vertex) = adjacency.vertex_of_degree_above(3) {
            let name = excerpt(&graph.names[vertex]);
            return Err(Error::new(format!("{name} has a degree above 3, so it fits no lattice")));
        }
        let mut walker = Walker {
            graph,
            adjacency,
            is_walked: vec![false; graph.edges.len()],
            is_reached: vec![false; graph.names.len()],
            node_of: vec![None; graph.names.len()],
        };
        // A component begins at a vertex of degree 3 if it has one, and else at the end of its path.
        let mut roots: Vec<usize> = graph.vertices().collect();
        roots.sort_by_key(|&vertex| [1, 1, 2, 0][walker.degree(vertex)]);
        let mut skeletons = Vec::new();
        for root in roots {
            if !walker.is_reached[root] {
                skeletons.push(walker.component(root).with_room(steps));
            }
        }
        Ok(skeletons)
    }

    /// Adds nodes to the chains, until each is long enough and the skeleton has no loop or double edge.
    fn with_room(mut self, steps: &[usize]) -> Self {
        self.node_count = self.junctions.len();
        let mut direct = FxHashSet::default();
        for chain in &mut self.chains {
            let (from, to) = (chain.nodes[0], chain.nodes[1]);
            let mut spare = chain.shortest(steps).div_ceil(FEWEST_STEPS) - 1;
            if from == to {
                spare = spare.max(2);
            } else if spare == 0 && !direct.insert((from.min(to), from.max(to))) {
                spare = 1;
            }
            chain.nodes.splice(1..1, self.node_count..self.node_count + spare);
            self.node_count += spare;
        }
        self
    }

    pub(super) fn neighbours(&self) -> Vec<Vec<usize>> {
        let mut neighbours = vec![Vec::new(); self.node_count];
        for pair in self.chains.iter().flat_map(|chain| chain.nodes.windows(2)) {
            neighbours[pair[0]].push(pair[1]);
            neighbours[pair[1]].push(pair[0]);
        }
        neighbours
    }
}

struct Walker<'a> {
    graph: &'a Graph,
    adjacency: Adjacency<'a>,
    is_walked: Vec<bool>,
    is_reached: Vec<bool>,
    node_of: Vec<Option<usize>>,
}

impl Walker<'_> {
    fn degree(&self, vertex: usize) -> usize {
        self.adjacency.ends_at(vertex).len()
    }

    fn component(&mut self, root: usize) -> Skeleton {
        let mut skeleton = Skeleton::default();
        self.node(&mut skeleton, root);
        let mut from = 0;
        while let Some(vertex) = skeleton.junctions.get(from).map(|junction| junction.vertex) {
            while let Some(mut chain) = self.walk(vertex) {
                let end = chain.last_vertex();
                if chain.links.len() == 1 && self.degree(end) == 1 {
                    skeleton.junctions[from].stubs.push(chain);
                    continue;
                }
                chain.nodes = vec![from, self.node(&mut skeleton, end)];
                for (end, &node) in chain.nodes.iter().enumerate() {
                    skeleton.junctions[node].ends.push((skeleton.chains.len(), end));
                }
                skeleton.chains.push(chain);
            }
            from += 1;
        }
        skeleton
    }

    fn node(&mut self, skeleton: &mut Skeleton, vertex: usize) -> usize {
        self.is_reached[vertex] = true;
        *self.node_of[vertex].get_or_insert_with(|| {
            skeleton.junctions.push(Junction { vertex, ends: Vec::new(), stubs: Vec::new() });
            skeleton.junctions.len() - 1
        })
    }

    /// A chain from a junction, if one has not been walked yet.
    fn walk(&mut self, mut here: usize) -> Option<Chain> {
        let mut chain = Chain::default();
        while let Some(&(to, edge)) =
            self.adjacency.ends_at(here).iter().find(|end| !self.is_walked[end.1])
        {
            (self.is_walked[edge], self.is_reached[to]) = (true, true);
            chain.links.push(ChainEdge {
                edge,
                to,
                is_backwards: self.graph.edges[edge].0 != here,
            });
            if self.degree(to) != 2 {
                break;
            }
            here = to;
        }
        (!chain.links.is_empty()).then_some(chain)
    }
}
