//! Bare graphs: those of gadgets without their guards, listed up to isomorphisms that fix each port.
//!
//! Taking an inner vertex from a graph within the bounds leaves another. So those with n inner
//! vertices are all found by adding a vertex, in every way, to those with n − 1.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::bounds::Bounds;
use crate::gadget::Gadget;

/// The ports come first among the vertices.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct BareGraph {
    pub(super) size: usize,
    /// The number of edges from each vertex to each. It is symmetric unless they are arcs.
    matrix: Vec<u8>,
}

/// The graphs within some bounds.
pub(super) struct Space {
    pub(super) ports: usize,
    directed: bool,
    port_edges: usize,
    loops: u8,
    parallel: u8,
}

impl BareGraph {
    pub(super) const EMPTY: Self = Self { size: 0, matrix: Vec::new() };

    fn count(&self, from: usize, to: usize) -> u8 {
        self.matrix[from * self.size + to]
    }

    fn built(size: usize, count: impl Fn(usize, usize) -> u8) -> Self {
        Self {
            size,
            matrix: (0..size * size).map(|cell| count(cell / size, cell % size)).collect(),
        }
    }

    pub(super) fn weight(&self) -> usize {
        self.matrix.iter().map(|&count| usize::from(count)).sum()
    }

    /// Colours that tell vertices apart by their neighbours' colours, as far as that goes.
    fn refined(&self, mut colours: Vec<u64>) -> Vec<u64> {
        for _ in 0..3 {
            let seen_from = |vertex: usize| {
                let each = (0..self.size).map(|other| {
                    scrambled((
                        colours[other],
                        self.count(vertex, other),
                        self.count(other, vertex),
                        vertex == other,
                    ))
                });
                scrambled((colours[vertex], each.fold(0, u64::wrapping_add)))
            };
            colours = (0..self.size).map(seen_from).collect();
        }
        colours
    }

    /// The least renumbering that agrees with the colours, after the vertices in `order`. Colours do
    /// not depend on the numbering, so isomorphic graphs get the same one, and no others can.
    fn least(&self, order: &mut Vec<usize>, colours: &[u64]) -> Self {
        let rest: Vec<usize> = (0..self.size).filter(|vertex| !order.contains(vertex)).collect();
        let Some(lowest) = rest.iter().map(|&vertex| colours[vertex]).min() else {
            return Self::built(self.size, |from, to| self.count(order[from], order[to]));
        };
        let cell: Vec<usize> =
            rest.into_iter().filter(|&vertex| colours[vertex] == lowest).collect();
        let distinct = (0..cell.len()).filter(|&place| {
            !cell[..place].iter().any(|&earlier| self.are_twins(earlier, cell[place]))
        });
        let with_next = |place: usize| {
            order.push(cell[place]);
            let least = if cell.len() == 1 {
                self.least(order, colours)
            } else {
                let mut marked = colours.to_vec();
                marked[cell[place]] = scrambled((lowest, order.len()));
                self.least(order, &self.refined(marked))
            };
            order.pop();
            least
        };
        distinct.map(with_next).min().expect("the cell has a vertex")
    }

    /// Whether swapping two vertices changes nothing.
    fn are_twins(&self, one: usize, other: usize) -> bool {
        let swapped = |vertex: usize| {
            if vertex == one {
                other
            } else if vertex == other {
                one
            } else {
                vertex
            }
        };
        (0..self.size).all(|vertex| {
            self.count(one, vertex) == self.count(other, swapped(vertex))
                && self.count(vertex, one) == self.count(swapped(vertex), other)
        })
    }
}

/// A hash that mixes well enough to be summed. A collision costs time, but loses no graph.
fn scrambled(value: impl std::hash::Hash) -> u64 {
    let hash = FxBuildHasher.hash_one(value);
    (hash ^ (hash >> 29)).wrapping_mul(0x9e37_79b9_7f4a_7c15) ^ (hash >> 32)
}

impl Space {
    pub(super) fn new(like: &Gadget, ports: usize, bounds: &Bounds) -> Self {
        // Where play deletes vertices, loops and parallel edges change nothing.
        let counts = like.counts_every_edge();
        Self {
            ports,
            directed: like.is_directed(),
            port_edges: bounds.port_edges,
            loops: u8::from(counts && bounds.loops),
            parallel: 1 + u8::from(counts && bounds.parallel),
        }
    }

    pub(super) fn edges(&self, graph: &BareGraph) -> Vec<(usize, usize)> {
        let pairs = (0..graph.size).flat_map(|from| {
            (if self.directed { 0 } else { from }..graph.size).map(move |to| (from, to))
        });
        pairs
            .flat_map(|(from, to)| std::iter::repeat_n((from, to), graph.count(from, to).into()))
            .collect()
    }

    fn degree(&self, graph: &BareGraph, vertex: usize) -> usize {
        let between = |other: usize| {
            graph.count(vertex, other)
                + if self.directed && other != vertex { graph.count(other, vertex) } else { 0 }
        };
        (0..graph.size).map(|other| usize::from(between(other))).sum()
    }

    /// Whether every vertex hangs together with some port. Play never reaches one that does not.
    pub(super) fn is_attached(&self, graph: &BareGraph) -> bool {
        let mut reached: Vec<usize> = (0..self.ports).collect();
        let mut done = 0;
        while let Some(&vertex) = reached.get(done) {
            let fresh: Vec<usize> = (0..graph.size)
                .filter(|other| graph.count(vertex, *other) > 0 && !reached.contains(other))
                .collect();
            reached.extend(fresh);
            done += 1;
        }
        reached.len() == graph.size
    }

    /// Each graph with one more vertex, in its canonical form; `None` for a try beyond the bounds.
    pub(super) fn extensions<'a>(
        &'a self,
        graph: &'a BareGraph,
    ) -> impl Iterator<Item = Option<BareGraph>> + 'a {
        let new = graph.size;
        let most = |vertex: usize| {
            if vertex < self.ports && self.degree(graph, vertex) >= self.port_edges {
                0
            } else {
                self.parallel
            }
        };
        // The edges from the new vertex, its loop, and then the arcs to it.
        let arcs_in = (0..new).filter(|_| self.directed).map(most);
        let limits: Vec<u8> = (0..new).map(most).chain([self.loops]).chain(arcs_in).collect();
        let first = vec![0; limits.len()];
        let next = move |counts: &Vec<u8>| {
            let place = counts.iter().zip(&limits).position(|(count, limit)| count < limit)?;
            Some([&vec![0; place][..], &[counts[place] + 1], &counts[place + 1..]].concat())
        };
        std::iter::successors(Some(first), next).map(move |counts| {
            let grown = BareGraph::built(new + 1, |from, to| match (from == new, to == new) {
                (true, _) => counts[to],
                (_, true) => counts[if self.directed { new + 1 + from } else { from }],
                _ => graph.count(from, to),
            });
            let ports = self.ports.min(grown.size);
            (0..ports).all(|port| self.degree(&grown, port) <= self.port_edges).then(|| {
                let colours = (0..grown.size).map(|vertex| vertex.min(ports) as u64).collect();
                grown.least(&mut (0..ports).collect(), &grown.refined(colours))
            })
        })
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::game::Rules;

    fn counts(rules: Rules, ports: usize, bounds: &Bounds, sizes: usize) -> Vec<usize> {
        let space = Space::new(&Gadget::empty("x", rules.into()), ports, bounds);
        let grow = |level: &BTreeSet<BareGraph>| {
            Some(level.iter().flat_map(|graph| space.extensions(graph)).flatten().collect())
        };
        std::iter::successors(Some(BTreeSet::from([BareGraph::EMPTY])), grow)
            .map(|level| level.len())
            .skip(1)
            .take(sizes)
            .collect()
    }

    #[test]
    fn the_graphs_are_as_many_as_the_known_counts_of_graphs() {
        let (undirected, mut bounds) = (Rules::UndirectedEdgeGeography, Bounds::new(0));
        // Graphs, digraphs, rooted graphs, and graphs with loops.
        assert_eq!(counts(undirected, 0, &bounds, 6), [1, 2, 4, 11, 34, 156]);
        assert_eq!(counts(Rules::DirectedEdgeGeography, 0, &bounds, 3), [1, 3, 16]);
        bounds.port_edges = usize::MAX;
        assert_eq!(counts(undirected, 1, &bounds, 5), [1, 2, 6, 20, 90]);
        bounds.loops = true;
        assert_eq!(counts(undirected, 0, &bounds, 4), [2, 6, 20, 90]);
    }
}
