//! A position for every vertex: the board's own where it has them, and else an automatic one.

mod cells;
pub(super) mod columns;
mod gates;
mod grid;
mod layers;
mod levels;
mod plane;
mod relax;
mod skeleton;
mod stress;
mod tangle;
mod triangulation;

use std::collections::BTreeSet;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use self::skeleton::{EDGE_LENGTH, Skeleton};
use super::cliques::Cliques;
use super::geometry::{Bounds, distance, quantile};
use super::label::{Label, place_named};
use crate::diagram::{Graph, Group, Lattice, Point};
use crate::games::{Links, Ruleset};

/// Above so many vertices, an automatic layout may have crossings although the graph is planar.
const MAX_UNTANGLED: usize = 3000;
/// Coordinates beyond this are taken as missing, as nothing could be drawn with them.
const MAX_COORDINATE: f64 = 1e9;
/// The room that a gate's symbol takes, with its name.
const SYMBOL_ROOM: Point = [1.3, 1.5];
/// The vertices whose room is measured, to find the unit of the board's coordinates.
const SAMPLE_SIZE: usize = 100;

#[derive(Clone, Default)]
pub(super) struct Layout {
    pub(super) positions: Vec<Point>,
    /// What the board's own coordinates were multiplied by; `None` if there are none.
    pub(super) scale: Option<f64>,
    /// The corners of a lattice's cell, around its vertex.
    pub(super) cell: Vec<Point>,
    /// Whether the edges order the vertices, from below to above.
    pub(super) is_order: bool,
    /// The corners of the edges that the layout leads, by their places in the graph's list.
    pub(super) routes: FxHashMap<usize, Vec<Point>>,
    /// Whether each vertex has a row to itself, in which its name must stay.
    pub(super) has_rows: bool,
    lattice: Option<Lattice>,
    has_levels: bool,
}

impl Layout {
    /// `scale` is what the graph's coordinates are multiplied by, if that must stay as it is.
    pub(super) fn of(graph: &Graph, ruleset: Option<Ruleset>, scale: Option<f64>) -> Self {
        let is_order = ruleset.is_some_and(|game| game.links() == Links::Order);
        let cells = graph.vertices().map(|vertex| graph.position(vertex).filter(is_drawable));
        if let Some((lattice, cells)) = graph.lattice().zip(cells.collect::<Option<Vec<_>>>()) {
            let positions = cells.into_iter().map(|cell| cells::centre(lattice, cell)).collect();
            let (cell, lattice) = (cells::corners(lattice), Some(lattice));
            return Self {
                positions,
                scale: Some(1.0),
                cell,
                is_order,
                lattice,
                ..Self::default()
            }
            .enlarged(scale.unwrap_or(1.0));
        }
        let given =
            graph.positions.iter().map(|position| position.filter(is_drawable)).collect_vec();
        let scale = scale.unwrap_or_else(|| legible_scale(&given));
        let given = given.iter().map(|position| position.map(|point| point.map(|x| x * scale)));
        let given = given.collect_vec();
        let has_given = given.iter().any(Option::is_some);
        let at = |positions| Self {
            positions,
            scale: has_given.then_some(scale),
            is_order,
            ..Self::default()
        };
        if let Some(positions) = given.iter().copied().collect() {
            return at(positions);
        }
        if !has_given && graph.edges.is_empty() && !graph.sets.is_empty() {
            return at(in_a_row(graph));
        }
        if let Some(positions) = (is_order && !has_given).then(|| levels::place(graph)).flatten() {
            return Self { has_levels: true, ..at(positions) };
        }
        let chained = graph.sets.iter().flat_map(|set| set.iter().copied().tuple_windows());
        let skeleton =
            Skeleton::of(given.len(), &graph.edges.iter().copied().chain(chained).collect_vec());
        let mut kept = at(stress::place(&skeleton, &given));
        let may_move = !has_given || ruleset.is_some_and(|game| game.is_planar());
        if may_move && given.len() <= MAX_UNTANGLED && kept.is_tangled(graph) {
            match plane::place(&skeleton) {
                Some(positions) => return Self { is_order, ..Self::of_plane(positions) },
                None if !has_given => relax::off_edges(&skeleton, &mut kept.positions),
                None => {}
            }
        }
        kept
    }

    fn of_plane(positions: Vec<Point>) -> Self {
        // Nested parts of a plane drawing come out small.
        let factor = room(&positions, 0.2).map_or(1.0, |room| EDGE_LENGTH / room);
        Self { positions, ..Self::default() }.enlarged(factor.clamp(1.0, 2.0))
    }

    /// A circuit's layout, if the board has no positions of its own.
    pub(super) fn of_circuit(graph: &Graph) -> Option<Self> {
        has_no_positions(graph)
            .then(|| layers::place(graph, &vec![SYMBOL_ROOM; graph.names.len()]))?
    }

    /// The layout of a board that has these gates, if it has no positions of its own.
    pub(super) fn of_gates(graph: &Graph, gates: &[Group]) -> Option<Self> {
        let wires = &graph.legend().filter(|_| has_no_positions(graph) && !gates.is_empty())?.wires;
        let names: FxHashSet<_> = wires.values().collect();
        let ports = graph.vertices().filter(|&vertex| names.contains(&graph.names[vertex]));
        gates::place(graph, gates, &ports.collect())
    }

    /// A dense graph's layout, if it has no positions of its own.
    pub(super) fn of_cliques(cliques: &Cliques, graph: &Graph) -> Option<Self> {
        has_no_positions(graph).then(|| columns::place(graph, cliques))
    }

    /// The same layout, with more room between the vertices.
    pub(super) fn enlarged(&self, factor: f64) -> Self {
        let enlarge =
            |points: &[Point]| points.iter().map(|point| point.map(|x| x * factor)).collect();
        Self {
            positions: enlarge(&self.positions),
            scale: self.scale.map(|scale| scale * factor),
            cell: enlarge(&self.cell),
            routes: self.routes.iter().map(|(&edge, route)| (edge, enlarge(route))).collect(),
            ..*self
        }
    }

    /// Where a point in the board's own coordinates is drawn.
    pub(super) fn drawn(&self, point: Point) -> Point {
        let point = self.lattice.map_or(point, |lattice| cells::centre(lattice, point));
        point.map(|x| x * self.scale.unwrap_or(1.0))
    }

    /// A line along each level of an order.
    pub(super) fn levels(&self) -> Vec<[Point; 2]> {
        let Bounds { low, high } = Bounds::of(self.positions.iter().copied()).padded(0.4);
        let heights = self.positions.iter().filter(|_| self.has_levels).map(|point| point[1]);
        heights.sorted_by(f64::total_cmp).dedup().map(|y| [[low[0], y], [high[0], y]]).collect()
    }

    /// The corners that the board gives to an edge, from its first end to its second.
    pub(super) fn corners(&self, graph: &Graph, (from, to): (usize, usize)) -> Vec<Point> {
        let forwards = graph.bends.get(&(from, to)).cloned();
        let backwards = || {
            let corners = graph.bends.get(&(to, from))?.iter().rev().copied();
            (!graph.is_directed).then(|| corners.collect())
        };
        let corners = forwards.or_else(backwards).unwrap_or_default().into_iter();
        let scaled = |corner: Point| self.scale.map(|_| self.drawn(corner));
        corners.filter(is_drawable).filter_map(scaled).collect()
    }

    fn is_tangled(&self, graph: &Graph) -> bool {
        let mut segments = Vec::new();
        for &(from, to) in BTreeSet::from_iter(&graph.edges) {
            let corners = self.corners(graph, (from, to));
            let path = [&[self.positions[from]], &corners[..], &[self.positions[to]]].concat();
            segments.extend(path.windows(2).map(|ends| ([ends[0], ends[1]], [from, to])));
        }
        tangle::is_tangled(&segments, &self.positions, 0.2)
    }
}

fn has_no_positions(graph: &Graph) -> bool {
    graph.positions.iter().all(Option::is_none)
}

/// Gives a graph that has no positions those of a plane drawing in which these vertices lie on the
/// outside, in this order, if there is one.
pub(super) fn place_with_outside(graph: &mut Graph, outside: &[usize]) {
    let count = graph.names.len();
    if has_no_positions(graph)
        && count <= MAX_UNTANGLED
        && let Some(positions) =
            plane::place_with_outside(&Skeleton::of(count, &graph.edges), outside)
    {
        graph.positions = Layout::of_plane(positions).positions.into_iter().map(Some).collect();
    }
}

fn is_drawable(point: &Point) -> bool {
    point.iter().all(|coordinate| coordinate.abs() < MAX_COORDINATE)
}

/// Positions in another unit, such as pixels, would make the vertices specks or blots. The unit shows
/// in the room that a vertex has, and not in the lengths of edges, most of which may be long links.
fn legible_scale(given: &[Option<Point>]) -> f64 {
    match room(&given.iter().flatten().copied().collect_vec(), 0.4) {
        Some(typical) if !(0.5..=15.0).contains(&typical) => EDGE_LENGTH / typical,
        _ => 1.0,
    }
}

/// The distance to the nearest other point, which this share of the points fall short of.
fn room(points: &[Point], share: f64) -> Option<f64> {
    let nearest = |&at: &Point| {
        points
            .iter()
            .map(|&other| distance(at, other))
            .filter(|&gap| gap > 1e-6)
            .min_by(f64::total_cmp)
    };
    quantile(
        points.iter().step_by(points.len() / SAMPLE_SIZE + 1).filter_map(nearest).collect(),
        share,
    )
}

/// The heading of a table of sets, with room for each name.
fn in_a_row(graph: &Graph) -> Vec<Point> {
    let mut right = 0.0;
    let place = |name: &String| {
        let width = (Label::new(name).width() + 0.15).max(0.7);
        right += width;
        [right - width / 2.0, 0.0]
    };
    graph.names.iter().map(place).collect()
}

/// The same vertices, on the cells that they are named after, or else in columns with room for their names.
pub(super) fn of_facts(graph: &Graph) -> Graph {
    let cells: Option<Vec<_>> = graph.names.iter().map(|name| place_named(name)).collect();
    if let Some(cells) = cells.filter(|cells| !cells.is_empty() && cells.iter().all_unique()) {
        let positions = cells.into_iter().map(|cell| Some(cell.map(|x| x as f64))).collect();
        return Graph { positions, lattice: Some(Lattice::Square), ..graph.clone() };
    }
    let widths = graph.names.iter().map(|name| Label::new(name).width());
    let pitch = widths.fold(0.5, f64::max) + 0.5;
    let rows = (graph.names.len() as f64 * pitch * 0.6).sqrt().ceil().max(1.0) as usize;
    let mut placed = graph.clone();
    for vertex in graph.vertices() {
        placed.set_position(vertex, [(vertex / rows) as f64 * pitch, (vertex % rows) as f64]);
    }
    placed
}
