//! A board that was built from a circuit, drawn as that circuit: each gate by itself, with its inputs on
//! the left, and the gates in layers. Whatever is in no gate lies below them.

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Layout, layers};
use crate::Random;
use crate::diagram::{Graph, Group, Point};
use crate::view::scene::geometry::{Bounds, cross, distance, distance_to_segment};
use crate::view::scene::label::Label;

/// A board with a larger gate is laid out like any other.
const MAX_GATE: usize = 24;
/// A gate's vertices lie on a grid, with lines so far apart.
const PITCH: f64 = 1.1;
/// The room around a gate, for its shading and its name.
const MARGINS: Point = [0.9, 1.9];
/// The moves that are tried for each vertex of a gate.
const TRIES: usize = 500;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Side {
    Left,
    Inside,
    Right,
}

/// A gate with its vertices numbered from 0. Equal ones are drawn alike.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Pattern {
    sides: Vec<Side>,
    edges: Vec<(usize, usize)>,
}

/// An edge between two gates is a wire, and leads to the end that is a port. `None` if some such edge
/// has no one such end, or if the wires make a cycle.
pub(super) fn place(graph: &Graph, gates: &[Group], ports: &FxHashSet<usize>) -> Option<Layout> {
    if gates.iter().any(|gate| gate.vertices.len() > MAX_GATE) {
        return None;
    }
    // For each vertex, its gate and its number there.
    let mut homes = vec![None; graph.names.len()];
    let (mut wiring, mut patterns) = (Graph::directed(), Vec::new());
    for (gate, Group { name, vertices, .. }) in gates.iter().enumerate() {
        wiring.add_vertex(name);
        vertices.iter().enumerate().for_each(|(own, &vertex)| homes[vertex] = Some((gate, own)));
        patterns.push(Pattern { sides: vec![Side::Inside; vertices.len()], edges: Vec::new() });
    }
    let mut wires = Vec::new();
    for (edge, &(one, other)) in graph.edges.iter().enumerate() {
        let (from, to) = if ports.contains(&one) { (other, one) } else { (one, other) };
        let (Some((source, out)), Some((sink, into))) = (homes[from], homes[to]) else { continue };
        if source == sink {
            patterns[sink].edges.push((out.min(into), out.max(into)));
        } else if ports.contains(&from) == ports.contains(&to) {
            return None;
        } else {
            (patterns[source].sides[out], patterns[sink].sides[into]) = (Side::Right, Side::Left);
            wiring.add_edge(source, sink);
            wires.push(Wire { edge, from, to });
        }
    }
    let mut known = FxHashMap::default();
    let drawn = |pattern: Pattern| known.entry(pattern).or_insert_with_key(Pattern::drawn).clone();
    let mut drawings = patterns.into_iter().map(drawn).collect_vec();
    let room = |drawing: &Vec<Point>| {
        let size = Bounds::of(drawing.iter().copied()).size();
        [0, 1].map(|axis| size[axis] + MARGINS[axis])
    };
    let whole = layers::place(&wiring, &drawings.iter().map(room).collect_vec())?;

    // A gate is turned upside down if its wires then meet it on the side that they come from.
    let mut agreement = vec![0.0; gates.len()];
    for (index, (wire, &(source, sink))) in wires.iter().zip(&wiring.edges).enumerate() {
        let route = &whole.routes[&index];
        for (vertex, near, far) in
            [(wire.from, route.first(), sink), (wire.to, route.last(), source)]
        {
            let (gate, own) = homes[vertex]?;
            let rise = near.unwrap_or(&whole.positions[far])[1] - whole.positions[gate][1];
            agreement[gate] += rise * drawings[gate][own][1];
        }
    }
    for (drawing, _) in drawings.iter_mut().zip(agreement).filter(|(_, agreement)| *agreement < 0.0)
    {
        drawing.iter_mut().for_each(|[_, y]| *y = -*y);
    }
    let at = |&(gate, own): &(usize, usize)| {
        [0, 1].map(|axis| whole.positions[gate][axis] + drawings[gate][own][axis])
    };
    let positions = with_the_rest(graph, homes.iter().map(|home| home.as_ref().map(at)).collect());
    let route = |(index, wire): (usize, &Wire)| {
        let mut route = whole.routes[&index].clone();
        if graph.edges[wire.edge].0 != wire.from {
            route.reverse();
        }
        (wire.edge, route)
    };
    Some(Layout {
        positions,
        routes: wires.iter().enumerate().map(route).collect(),
        ..Layout::default()
    })
}

struct Wire {
    edge: usize,
    from: usize,
    to: usize,
}

/// Lays out the vertices that have no position, and puts them under the others.
fn with_the_rest(graph: &Graph, mut positions: Vec<Option<Point>>) -> Vec<Point> {
    let others = graph.vertices().filter(|&vertex| positions[vertex].is_none()).collect_vec();
    let mut rest = Graph::undirected();
    let numbers: FxHashMap<_, _> =
        others.iter().map(|&vertex| (vertex, rest.add_vertex(&graph.names[vertex]))).collect();
    let inner = |(from, to): &(usize, usize)| Some((*numbers.get(from)?, *numbers.get(to)?));
    rest.edges = graph.edges.iter().filter_map(inner).collect();
    let points = fan(&rest).unwrap_or_else(|| Layout::of(&rest, None, None).positions);
    let (above, own) =
        (Bounds::of(positions.iter().flatten().copied()), Bounds::of(points.iter().copied()));
    for (vertex, [x, y]) in others.into_iter().zip(points) {
        positions[vertex] =
            Some([x - own.low[0] + above.low[0], y - own.low[1] + above.high[1] + MARGINS[1]]);
    }
    positions.into_iter().flatten().collect()
}

/// Spare moves are mostly leaves, with at most one hub. They take least room in a row, with that below.
fn fan(graph: &Graph) -> Option<Vec<Point>> {
    let neighbours = graph.neighbours();
    let hub = graph.vertices().filter(|&vertex| neighbours[vertex].len() > 1).at_most_one().ok()?;
    let (mut points, mut right) = (vec![None; neighbours.len()], 0.0);
    for leaf in graph.vertices().flat_map(|vertex| [&[vertex], &neighbours[vertex][..]].concat()) {
        if Some(leaf) != hub && points[leaf].is_none() {
            let width = (Label::new(&graph.names[leaf]).width() + 0.2).max(PITCH);
            (points[leaf], right) = (Some([right + width / 2.0, 0.0]), right + width);
        }
    }
    Some(
        points
            .into_iter()
            .map(|point| point.unwrap_or([right / 2.0, PITCH + right / 12.0]))
            .collect(),
    )
}

impl Pattern {
    /// Places on a grid around the origin, found by simulated annealing.
    fn drawn(&self) -> Vec<Point> {
        let count = self.sides.len();
        let on = |side| self.sides.iter().filter(|&&own| own == side).count();
        let rows = (count.isqrt() + 1).max(on(Side::Left)).max(on(Side::Right)) | 1;
        let columns = 2 + on(Side::Inside).div_ceil(rows.div_ceil(2));
        let allowed = |vertex: usize| match self.sides[vertex] {
            Side::Left => 0..rows,
            Side::Inside => rows..rows * (columns - 1),
            Side::Right => rows * (columns - 1)..rows * columns,
        };
        let points = |cells: &[usize]| {
            let point =
                |cell: &usize| [(cell / rows) as f64, (cell % rows) as f64 - (rows / 2) as f64];
            cells.iter().map(point).collect_vec()
        };
        let mut cells: Vec<usize> = Vec::new();
        for vertex in 0..count {
            cells.extend(allowed(vertex).find(|cell| !cells.contains(cell)));
        }
        let (mut random, mut cost) = (Random::new(0, 4), self.cost(&points(&cells)));
        for round in 0..TRIES * count {
            let (vertex, mut tried) = (random.below(count), cells.clone());
            let cell = allowed(vertex).start + random.below(allowed(vertex).len());
            tried
                .iter_mut()
                .filter(|other| **other == cell)
                .for_each(|other| *other = cells[vertex]);
            tried[vertex] = cell;
            let heat = 12.0 * (1.0 - round as f64 / (TRIES * count) as f64).powi(2);
            let new_cost = self.cost(&points(&tried));
            if new_cost - cost <= -heat * ((1 + random.below(1000)) as f64 / 1000.0).ln() {
                (cells, cost) = (tried, new_cost);
            }
        }
        let points = points(&cells);
        let Bounds { low, high } = Bounds::of(points.iter().copied());
        points
            .iter()
            .map(|point| [0, 1].map(|axis| PITCH * (point[axis] - low[axis].midpoint(high[axis]))))
            .collect()
    }

    /// Edges should be short, cross no other, and above all pass no vertex.
    fn cost(&self, at: &[Point]) -> f64 {
        let segment = |&(from, to): &(usize, usize)| [at[from], at[to]];
        let mut cost = 0.3 * at.iter().map(|[_, y]| y.abs()).sum::<f64>();
        for (index, edge @ &(from, to)) in self.edges.iter().enumerate() {
            let is_passed = |&vertex: &usize| {
                vertex != from
                    && vertex != to
                    && distance_to_segment(at[vertex], segment(edge)) < 0.4
            };
            let crossings =
                self.edges[..index].iter().filter(|other| cross(segment(edge), segment(other)));
            cost += 2.0 * distance(at[from], at[to])
                + 5.0 * crossings.count() as f64
                + 20.0 * (0..at.len()).filter(is_passed).count() as f64;
        }
        cost
    }
}
