//! A graph with names, which knows no game's rules.

use std::any::Any;
use std::collections::BTreeMap;
use std::sync::Arc;

use super::lattice::Lattice;
use super::legend::Legend;
use crate::{Error, Result};

/// A place in the plane, `[x, y]`. Neighbours stand about 1 apart, and y grows downwards.
pub type Point = [f64; 2];

/// The vertices of one copy of a gadget.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Group {
    /// The copy's name, such as `wire-2`.
    pub name: String,
    /// The gadget's role, such as `wire`.
    pub role: String,
    /// The vertices that belong to this copy.
    pub vertices: Vec<usize>,
}

/// Named vertices, joined by edges, arcs or sets. Vertices are numbered from 0, as they are added.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Graph {
    pub(crate) is_directed: bool,
    pub(crate) names: Vec<String>,
    pub(crate) edges: Vec<(usize, usize)>,
    pub(crate) sets: Vec<Vec<usize>>,
    pub(crate) positions: Vec<Option<Point>>,
    /// The corners of edges that are not straight, under the edge's ends as `edges` lists them.
    pub(crate) bends: BTreeMap<(usize, usize), Vec<Point>>,
    pub(crate) lattice: Option<Lattice>,
    pub(crate) groups: Vec<Group>,
    pub(crate) legend: Option<Legend>,
    pub(crate) meta: Option<serde_json::Value>,
    pub(crate) notes: Notes,
}

/// What a builder wants to find again on a graph, such as the contracts of its gadgets. Notes are
/// not written to a file, and make no two graphs unequal.
#[derive(Clone, Debug, Default)]
pub(crate) struct Notes(Vec<Arc<dyn Any + Send + Sync>>);

impl Notes {
    pub(crate) fn add(&mut self, note: impl Any + Send + Sync) {
        self.0.push(Arc::new(note));
    }

    pub(crate) fn of_type<T: Any>(&self) -> impl Iterator<Item = &T> {
        self.0.iter().filter_map(|note| note.downcast_ref())
    }
}

impl PartialEq for Notes {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Graph {
    /// An empty graph whose edges have no direction.
    pub fn undirected() -> Self {
        Self::default()
    }

    /// An empty graph whose edges are arcs.
    pub fn directed() -> Self {
        Self { is_directed: true, ..Self::default() }
    }

    /// Adds a vertex, whose name must be new, and gives its number.
    pub fn add_vertex(&mut self, name: impl Into<String>) -> usize {
        self.names.push(name.into());
        self.positions.push(None);
        self.names.len() - 1
    }

    /// Adds vertices named `v0`, `v1` and so on, until there are so many.
    pub(crate) fn fill_to(&mut self, vertex_count: usize) {
        for vertex in self.names.len()..vertex_count {
            self.add_vertex(format!("v{vertex}"));
        }
    }

    /// Adds an edge, or an arc if the graph is directed.
    pub fn add_edge(&mut self, from: usize, to: usize) {
        self.edges.push((from, to));
    }

    /// Adds a set of vertices, as a positional game has in place of edges.
    pub fn add_set(&mut self, members: impl IntoIterator<Item = usize>) {
        self.sets.push(members.into_iter().collect());
    }

    /// Marks vertices as one copy of a gadget, which pictures shade and reports count.
    #[doc(hidden)]
    pub fn add_group(&mut self, name: &str, role: &str, vertices: Vec<usize>) {
        self.groups.push(Group { name: name.to_owned(), role: role.to_owned(), vertices });
    }

    /// Says where a vertex is drawn.
    pub fn set_position(&mut self, vertex: usize, position: Point) {
        self.positions[vertex] = Some(position);
    }

    /// Has the edge that was added as `(from, to)` drawn through these corners.
    #[doc(hidden)]
    pub fn set_bends(&mut self, from: usize, to: usize, corners: Vec<Point>) {
        self.bends.insert((from, to), corners);
    }

    /// Enlarges the drawing about the origin.
    #[doc(hidden)]
    pub fn scale(&mut self, factor: f64) {
        for point in self.positions.iter_mut().flatten().chain(self.bends.values_mut().flatten()) {
            *point = point.map(|coordinate| coordinate * factor);
        }
    }

    /// Says which moves set which variable.
    pub fn set_legend(&mut self, legend: Legend) {
        self.legend = Some(legend);
    }

    /// Whether edges are arcs.
    #[doc(hidden)]
    pub fn is_directed(&self) -> bool {
        self.is_directed
    }

    /// The vertices' numbers.
    #[doc(hidden)]
    pub fn vertices(&self) -> std::ops::Range<usize> {
        0..self.names.len()
    }

    /// Each vertex's name.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// The edges, or the arcs from tail to head.
    pub fn edges(&self) -> &[(usize, usize)] {
        &self.edges
    }

    /// The sets of vertices.
    pub fn sets(&self) -> &[Vec<usize>] {
        &self.sets
    }

    /// Where a vertex is drawn, if that was said.
    #[doc(hidden)]
    pub fn position(&self, vertex: usize) -> Option<Point> {
        self.positions[vertex]
    }

    /// The corners through which the edge that was added as `(from, to)` is drawn.
    #[doc(hidden)]
    pub fn bends(&self, from: usize, to: usize) -> &[Point] {
        self.bends.get(&(from, to)).map_or(&[], Vec::as_slice)
    }

    /// The copies of gadgets that the graph was built from.
    #[doc(hidden)]
    pub fn groups(&self) -> &[Group] {
        &self.groups
    }

    /// The legend, if there is one.
    #[doc(hidden)]
    pub fn legend(&self) -> Option<&Legend> {
        self.legend.as_ref()
    }

    /// The number of vertices and edges. A set counts once for each member.
    #[doc(hidden)]
    pub fn size(&self) -> usize {
        self.names.len() + self.edges.len() + self.sets.iter().map(Vec::len).sum::<usize>()
    }

    /// For each vertex, the others that an edge, or an arc out of it, leads to. Each is listed once.
    pub fn neighbours(&self) -> Vec<Vec<usize>> {
        let mut neighbours = vec![Vec::new(); self.names.len()];
        for &(from, to) in self.edges.iter().filter(|(from, to)| from != to) {
            neighbours[from].push(to);
            if !self.is_directed {
                neighbours[to].push(from);
            }
        }
        for list in &mut neighbours {
            list.sort_unstable();
            list.dedup();
        }
        neighbours
    }

    /// Refuses a graph that uses a vertex which it does not have, or one of `others` that is none.
    pub(crate) fn check_vertices(&self, others: impl Iterator<Item = usize>) -> Result<()> {
        let ends = self.edges.iter().flat_map(|&(from, to)| [from, to]);
        let grouped = self.groups.iter().map(|group| &group.vertices);
        let members = self.sets.iter().chain(grouped).flatten().copied();
        if ends.chain(members).chain(others).any(|vertex| vertex >= self.names.len()) {
            return Err(Error::new("the board uses a vertex that it does not have"));
        }
        Ok(())
    }

    /// The graph with a vertex for each set, joined to the set's members. Those vertices come last.
    pub(crate) fn incidence(&self) -> std::borrow::Cow<'_, Self> {
        let mut graph = std::borrow::Cow::Borrowed(self);
        for (number, members) in (1..).zip(&self.sets) {
            let graph = graph.to_mut();
            let set = graph.add_vertex(format!("set {number}"));
            graph.edges.extend(members.iter().map(|&member| (member, set)));
            graph.sets.clear();
        }
        graph
    }
}
