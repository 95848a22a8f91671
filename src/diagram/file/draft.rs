//! A draft: a graph that is being read.

use compact_str::CompactString;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::diagram::graph::Graph;
use crate::error::excerpt;
use crate::files::{NOT_UTF8, is_garbled};
use crate::{Error, ErrorKind, Result};

const MAX_VERTICES: usize = 20_000_000;
const MAX_EDGES: usize = 40_000_000;

pub(crate) fn refuse_if_too_large(vertices: usize, edges: usize) -> Result<()> {
    if vertices <= MAX_VERTICES && edges <= MAX_EDGES {
        return Ok(());
    }
    Err(too_large(&format!("{MAX_VERTICES} vertices and {MAX_EDGES} edges")))
}

fn too_large(limit: &str) -> Error {
    Error::of_kind(ErrorKind::TooLarge, format!("the board is too large: the limit is {limit}"))
}

/// In the adjacency lists of an undirected graph, an edge may stand in the lists of both its ends.
pub(super) fn drop_mirrored<T>(edges: &mut Vec<T>, ends: impl Fn(&T) -> (usize, usize)) {
    let listed: FxHashSet<_> = edges.iter().map(&ends).collect();
    edges.retain(|edge| {
        let (from, to) = ends(edge);
        from <= to || !listed.contains(&(to, from))
    });
}

pub(crate) struct Draft {
    pub(crate) graph: Graph,
    /// Short names lie in the table itself, which saves each lookup a miss of the cache.
    pub(crate) indices: FxHashMap<CompactString, usize>,
    /// `None` if the file does not say.
    pub(crate) is_directed: Option<bool>,
    /// A lower limit on the vertices and edges together.
    max_size: Option<usize>,
}

impl Draft {
    pub(crate) fn new(is_directed: Option<bool>, max_size: Option<usize>) -> Self {
        Self { graph: Graph::default(), indices: FxHashMap::default(), is_directed, max_size }
    }

    /// Refuses so many more vertices and edges, before they take any memory.
    pub(crate) fn admit(&self, vertices: usize, edges: usize) -> Result<()> {
        let vertices = vertices.saturating_add(self.graph.names.len());
        let edges = edges.saturating_add(self.graph.edges.len() + self.graph.sets.len());
        match self.max_size {
            Some(limit) if vertices.saturating_add(edges) > limit => {
                Err(too_large(&format!("{limit} vertices and edges")))
            }
            _ => refuse_if_too_large(vertices, edges),
        }
    }

    /// The vertex of this name, which is added if it is new.
    pub(crate) fn vertex(&mut self, name: &str) -> Result<usize> {
        if let Some(&known) = self.indices.get(name) {
            return Ok(known);
        }
        if is_garbled(name) {
            return Err(Error::new(format!("vertex `{}`: {NOT_UTF8}", excerpt(name))));
        }
        self.admit(1, 0)?;
        let vertex = self.graph.add_vertex(name);
        self.indices.insert(name.into(), vertex);
        Ok(vertex)
    }

    pub(crate) fn edge(&mut self, from: usize, to: usize) -> Result<()> {
        self.admit(0, 1)?;
        self.graph.add_edge(from, to);
        Ok(())
    }

    pub(crate) fn set(&mut self, members: Vec<usize>) -> Result<()> {
        self.admit(0, 1)?;
        self.graph.add_set(members);
        Ok(())
    }

    /// The ends of an edge in an order that is the same for all edges parallel to it.
    pub(crate) fn ends(&self, from: usize, to: usize) -> (usize, usize) {
        if self.is_directed == Some(true) { (from, to) } else { (from.min(to), from.max(to)) }
    }
}
