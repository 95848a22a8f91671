//! Names for moves that are made along an edge.

use rustc_hash::FxHashSet;

use crate::diagram::Graph;

/// Gives each move a name of its own.
#[derive(Default)]
pub(super) struct EdgeNames(FxHashSet<String>);

impl EdgeNames {
    /// As in `a-b`. A parallel edge spells the same, as do the ends `a-b` and `c` with `a` and `b-c`,
    /// so a name that is taken gets primes.
    pub(super) fn next(&mut self, graph: &Graph, from: usize, to: usize) -> String {
        let mut name = format!("{}-{}", graph.names()[from], graph.names()[to]);
        while !self.0.insert(name.clone()) {
            name.push('\'');
        }
        name
    }
}
