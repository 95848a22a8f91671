//! A board on a lattice as cells alone: no discs, and no edges, since those join just the neighbours.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::geometry::{Bounds, between};
use super::label::{Label, place_named};
use super::shape::{Look, Shape};
use super::{Kind, Scene};
use crate::diagram::{Cell, Graph, Lattice, Point};

const BORDER: Look = Look::line("gate border", "#52606d", 0.05).meaning("gate");
const PORT: Look = Look::area("port cell", "#b9e2c4").with_rim("#3f8f5a", 0.04).meaning("port");
/// On a longer side, only every fifth row or column is numbered.
const MAX_NUMBERED: f64 = 20.0;
/// On a longer side, a picture is seen from afar, so its titles and borders grow, up to so many times.
const FAR_SIDE: f64 = 30.0;
const MAX_EMPHASIS: f64 = 4.0;

/// A rectangle of square cells, and the lines between them.
pub(crate) struct Block {
    pub(crate) bounds: Bounds,
    pub(crate) rulings: Vec<Vec<Point>>,
}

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
        let (mut notes, size) = (Vec::new(), self.emphasis().min(2.5));
        for axis in [0, 1] {
            let step = if extent.size()[axis] > MAX_NUMBERED * self.scale { 5 } else { 1 };
            let numbers =
                places.iter().map(|(_, place)| place[axis]).filter(|number| number % step == 0);
            for number in numbers.sorted().dedup() {
                let mut label = Label { size, ..Label::new(&number.to_string()) };
                label.at = [extent.low[0] - label.width() / 2.0, extent.low[1] - 0.1 * size]
                    .map(|low| low - 0.65 * self.scale);
                label.at[axis] = number as f64 * self.scale;
                notes.push(label);
            }
        }
        notes
    }

    fn emphasis(&self) -> f64 {
        let [width, height] = Bounds::of(self.vertices.iter().map(|vertex| vertex.at)).size();
        (width.max(height) / FAR_SIDE).clamp(1.0, MAX_EMPHASIS)
    }

    /// Gives each outline a border in place of its shading, and a title to suit its size.
    pub(super) fn border_outlines(&mut self) {
        let (emphasis, mut outlines) = (self.emphasis(), std::mem::take(&mut self.outlines));
        let look = Look { width: BORDER.width * emphasis, ..BORDER };
        for outline in &mut outlines {
            self.shapes.extend(self.border(&outline.members, look));
            outline.label.size = ((outline.members.len() as f64).sqrt() / 3.0).clamp(1.0, emphasis);
            (outline.hull, outline.along) = Default::default();
        }
        self.outlines = outlines;
    }

    /// The cells as few rectangles, if they are squares that stand for the vertices.
    pub(crate) fn blocks_of_cells(&self) -> Option<Vec<Block>> {
        if !self.is_tiled || self.cell.len() != 4 {
            return None;
        }
        let whole = |at: Point| at.map(|x| (x / self.scale).round() as i64);
        let cells = self.vertices.iter().map(|vertex| whole(vertex.at));
        if !self
            .vertices
            .iter()
            .all(|vertex| whole(vertex.at).map(|x| x as f64 * self.scale) == vertex.at)
        {
            return None;
        }
        // Cells join into runs along a row, and equal runs into blocks.
        let runs =
            cells.sorted_by_key(|&[x, y]| (y, x)).map(|cell| [cell; 2]).coalesce(|run, next| {
                if next[0] == [run[1][0] + 1, run[1][1]] {
                    Ok([run[0], next[1]])
                } else {
                    Err((run, next))
                }
            });
        let blocks =
            runs.sorted_by_key(|&[low, high]| (low[0], high[0], low[1])).coalesce(|block, run| {
                let is_next = run == [block[0][0], block[1][0]].map(|x| [x, block[1][1] + 1]);
                if is_next { Ok([block[0], run[1]]) } else { Err((block, run)) }
            });
        let corner = |cell: Cell| cell.map(|x| (x as f64 - 0.5) * self.scale);
        let block = |[[left, top], [right, bottom]]: [Cell; 2]| {
            let upright =
                (left + 1..=right).map(|x| vec![corner([x, top]), corner([x, bottom + 1])]);
            let level = (top + 1..=bottom).map(|y| vec![corner([left, y]), corner([right + 1, y])]);
            let bounds = Bounds::of([[left, top], [right + 1, bottom + 1]].map(corner));
            Block { bounds, rulings: upright.chain(level).collect() }
        };
        Some(blocks.map(block).collect())
    }

    pub(super) fn port_cell(&self, vertex: usize) -> Shape {
        PORT.around(
            self.vertices[vertex].at,
            self.cell.iter().map(|corner| corner.map(|x| 0.94 * x)),
        )
    }

    /// The sides of these cells that they do not share.
    fn border(&self, members: &[usize], look: Look) -> Vec<Shape> {
        let mut sides = Vec::new();
        for &member in members {
            let at = self.vertices[member].at;
            let ends = self.cell.iter().copied().circular_tuple_windows();
            sides.extend(ends.map(|(from, to)| look.around(at, [from, to])));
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
