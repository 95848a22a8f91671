//! A board on a lattice as cells alone: no discs, and no edges, since those join just the neighbours.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::geometry::{Bounds, between};
use super::label::{Label, place_named};
use super::shape::{Look, Shape};
use super::{Kind, Scene};
use crate::diagram::{Graph, Lattice, Point};

const BORDER: Look = Look::line("gate border", "#52606d", 0.05).meaning("gate");
const PORT: Look = Look::area("port cell", "#b9e2c4").with_rim("#3f8f5a", 0.04).meaning("port");
/// On a longer side, only every fifth row or column is numbered.
const MAX_NUMBERED: f64 = 20.0;

/// Whether the graph's edges say nothing that its cells do not.
pub(super) fn is_all_cells(graph: &Graph) -> bool {
    let Some(lattice) = graph.lattice() else { return false };
    let arcs: FxHashSet<_> = graph.edges.iter().filter(|_| graph.is_directed).collect();
    graph.edges.is_empty()
        || graph.lattice_fault(lattice).is_none()
            && arcs.iter().all(|&&(from, to)| arcs.contains(&(to, from)))
}

impl Scene {
    pub(super) fn tile(&mut self, graph: &Graph) {
        self.is_tiled = true;
        self.piece = 2.0 * self.scale;
        self.edges.iter_mut().for_each(|edge| edge.hidden = true);
        self.vertices
            .iter_mut()
            .for_each(|vertex| (vertex.kind, vertex.radius) = (Kind::Bare, 0.0));
        self.start.into_iter().for_each(|start| self.vertices[start].radius = 0.2 * self.piece);
        self.notes = self.coordinates(graph);
    }

    /// Numbers for the rows and columns, if cells are named by those.
    fn coordinates(&self, graph: &Graph) -> Vec<Label> {
        let places = graph
            .vertices()
            .filter_map(|vertex| Some((vertex, place_named(&graph.names[vertex])?)));
        let places = places.collect_vec();
        let is_true = |&(vertex, place)| graph.cell(vertex) == Some(place);
        if graph.lattice() == Some(Lattice::Hex) || places.is_empty() || !places.iter().all(is_true)
        {
            return Vec::new();
        }
        let extent = Bounds::of(self.vertices.iter().map(|vertex| vertex.at));
        let mut notes = Vec::new();
        for axis in [0, 1] {
            let step = if extent.size()[axis] > MAX_NUMBERED * self.scale { 5 } else { 1 };
            let numbers =
                places.iter().map(|(_, place)| place[axis]).filter(|number| number % step == 0);
            for number in numbers.sorted().dedup() {
                let mut label = Label::new(&number.to_string());
                label.at = [extent.low[0] - label.width() / 2.0, extent.low[1] - 0.1]
                    .map(|low| low - 0.65 * self.scale);
                label.at[axis] = number as f64 * self.scale;
                notes.push(label);
            }
        }
        notes
    }

    pub(super) fn port_cell(&self, vertex: usize) -> Shape {
        PORT.around(
            self.vertices[vertex].at,
            self.cell.iter().map(|corner| corner.map(|x| 0.94 * x)),
        )
    }

    /// The sides of these cells that they do not share.
    pub(super) fn border(&self, members: &[usize]) -> Vec<Shape> {
        let mut sides = Vec::new();
        for &member in members {
            let at = self.vertices[member].at;
            let ends = self.cell.iter().copied().circular_tuple_windows();
            sides.extend(ends.map(|(from, to)| BORDER.around(at, [from, to])));
        }
        let middle = |side: &Shape| {
            let middle: Point = between(side.points[0], side.points[1], 0.5);
            middle.map(|x| (x * 100.0 + 0.123).round() as i64)
        };
        let counts = sides.iter().counts_by(middle);
        sides.retain(|side| counts[&middle(side)] == 1);
        sides
    }
}
