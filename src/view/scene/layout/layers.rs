//! A circuit in layers from left to right, with few crossings. A wire has a point in each layer that it
//! passes.

use itertools::Itertools;

use super::Layout;
use super::levels::line_up;
use crate::Random;
use crate::diagram::{Graph, Point};
use crate::view::scene::geometry::centre;

/// Between two layers.
const GAP: f64 = 1.1;
/// The room that a wire takes in a layer.
const WIRE_HEIGHT: f64 = 0.45;
const SWEEPS: usize = 8;
/// Fresh orders tried, times the points in each.
const ORDER_BUDGET: usize = 6000;

/// The gates, and after them the points of wires.
struct Layers {
    layer: Vec<usize>,
    before: Vec<Vec<usize>>,
    after: Vec<Vec<usize>>,
}

/// `wiring` has a vertex for each gate, which takes room of its size, and an arc for each wire.
/// `None` if it has a cycle.
pub(super) fn place(wiring: &Graph, sizes: &[Point]) -> Option<Layout> {
    let count = wiring.names.len();
    let none = vec![Vec::new(); count];
    let mut layers =
        Layers { layer: layer_of_each_gate(wiring)?, before: none.clone(), after: none };
    let passes = wiring.edges.iter().map(|&(from, to)| layers.add_wire(from, to)).collect_vec();
    let columns = layers.ordered();
    let size = |point: usize| sizes.get(point).copied().unwrap_or([0.0, WIRE_HEIGHT]);
    let heights = (0..layers.layer.len()).map(|point| size(point)[1]).collect_vec();
    let mut ys = vec![0.0; heights.len()];
    for _ in 0..4 * SWEEPS {
        for column in columns.iter().chain(columns.iter().rev()) {
            let wish = |&point: &usize| {
                let near = layers.before[point].iter().chain(&layers.after[point]);
                (mean(near.map(|&other| ys[other])).unwrap_or(ys[point]), point)
            };
            line_up(&column.iter().map(wish).collect_vec(), &heights, &mut ys);
        }
    }
    let mut right = 0.0;
    let span = |column: &Vec<usize>| {
        let left = right + GAP;
        right = left + column.iter().map(|&point| size(point)[0]).fold(0.0, f64::max);
        [left, right]
    };
    let spans = columns.iter().map(span).collect_vec();
    // A wire keeps level across a layer.
    let across = |point: usize| spans[layers.layer[point]].map(|x| [x, ys[point]]);
    let routes = passes.into_iter().map(|points| points.flat_map(across).collect());
    let positions = (0..count).map(|gate| centre(&across(gate))).collect();
    Some(Layout { positions, routes: routes.enumerate().collect(), ..Layout::default() })
}

/// Each gate is as late as what it feeds allows, so that wires are short.
fn layer_of_each_gate(wiring: &Graph) -> Option<Vec<usize>> {
    let (order, fed) = (wiring.bottom_up().ok()?, wiring.neighbours());
    let mut layer = vec![0; fed.len()];
    for &gate in &order {
        fed[gate].iter().for_each(|&next| layer[next] = layer[next].max(layer[gate] + 1));
    }
    for &gate in order.iter().rev() {
        layer[gate] = fed[gate].iter().map(|&next| layer[next] - 1).min().unwrap_or(layer[gate]);
    }
    Some(layer)
}

fn mean(values: impl Iterator<Item = f64>) -> Option<f64> {
    let (count, sum) = values.fold((0.0, 0.0), |(count, sum), value| (count + 1.0, sum + value));
    (count > 0.0).then(|| sum / count)
}

impl Layers {
    /// Gives the wire's own points.
    fn add_wire(&mut self, from: usize, to: usize) -> std::ops::Range<usize> {
        let first = self.layer.len();
        self.layer.extend(self.layer[from] + 1..self.layer[to]);
        self.before.resize(self.layer.len(), Vec::new());
        self.after.resize(self.layer.len(), Vec::new());
        let points = first..self.layer.len();
        for (one, next) in [from].into_iter().chain(points.clone()).chain([to]).tuple_windows() {
            self.after[one].push(next);
            self.before[next].push(one);
        }
        points
    }

    /// Each layer from top to bottom: the best order that sorting by the neighbours' ranks comes to.
    fn ordered(&self) -> Vec<Vec<usize>> {
        let mut columns = vec![Vec::new(); self.layer.iter().max().map_or(0, |last| last + 1)];
        self.layer.iter().enumerate().for_each(|(point, &layer)| columns[layer].push(point));
        let (mut random, mut rank) = (Random::new(0, 3), vec![0.0; self.layer.len()]);
        let (mut least, mut best) = (usize::MAX, columns.clone());
        for _ in 0..(ORDER_BUDGET / self.layer.len().max(1)).max(1) {
            for sweep in 0..SWEEPS {
                let is_forwards = sweep % 2 == 0;
                for index in 0..columns.len() {
                    let (index, near) = if is_forwards {
                        (index, &self.before)
                    } else {
                        (columns.len() - 1 - index, &self.after)
                    };
                    sort(&mut columns[index], near, &mut rank);
                }
                let crossings = columns.iter().map(|column| self.crossings(column, &rank)).sum();
                if crossings < least {
                    (least, best) = (crossings, columns.clone());
                }
                if least == 0 {
                    return best;
                }
            }
            columns.iter_mut().for_each(|column| random.shuffle(column));
        }
        best
    }

    /// The crossings between a layer and the next.
    fn crossings(&self, column: &[usize], rank: &[f64]) -> usize {
        let (mut ends, mut crossings) = (Vec::<f64>::new(), 0);
        for &point in column {
            for end in self.after[point].iter().map(|&next| rank[next]).sorted_by(f64::total_cmp) {
                let place = ends.partition_point(|&earlier| earlier <= end);
                crossings += ends.len() - place;
                ends.insert(place, end);
            }
        }
        crossings
    }
}

/// Sorts a layer by its neighbours' ranks. A point with none there stays after the one above it.
fn sort(column: &mut Vec<usize>, near: &[Vec<usize>], rank: &mut [f64]) {
    let mut last = -1.0;
    let keyed = column.iter().map(|&point| {
        last = mean(near[point].iter().map(|&other| rank[other])).unwrap_or(last);
        (last, point)
    });
    *column =
        keyed.sorted_by(|one, other| one.0.total_cmp(&other.0)).map(|(_, point)| point).collect();
    column.iter().enumerate().for_each(|(place, &point)| rank[point] = place as f64);
}
