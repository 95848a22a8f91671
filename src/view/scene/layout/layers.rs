//! A circuit in layers from left to right, with few crossings. A wire has a point in each layer that it
//! passes.

use itertools::Itertools;

use super::Layout;
use super::levels::line_up;
use crate::Random;
use crate::games::Circuit;

const LAYER_WIDTH: f64 = 2.3;
/// The room in its layer of a gate with its name, and of a wire.
const GATE_HEIGHT: f64 = 1.5;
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

pub(super) fn place(circuit: &Circuit) -> Layout {
    let count = circuit.gates().len();
    let mut layers = Layers {
        layer: layer_of_each_gate(circuit),
        before: vec![Vec::new(); count],
        after: vec![Vec::new(); count],
    };
    let passes =
        circuit.wires().iter().map(|wire| layers.add_wire(wire.from, wire.to)).collect_vec();
    let columns = layers.ordered();
    let heights =
        (0..layers.layer.len()).map(|point| if point < count { GATE_HEIGHT } else { WIRE_HEIGHT });
    let (heights, mut ys) = (heights.collect_vec(), vec![0.0; layers.layer.len()]);
    for _ in 0..4 * SWEEPS {
        for column in columns.iter().chain(columns.iter().rev()) {
            let wish = |&point: &usize| {
                let near = layers.before[point].iter().chain(&layers.after[point]);
                (mean(near.map(|&other| ys[other])).unwrap_or(ys[point]), point)
            };
            line_up(&column.iter().map(wish).collect_vec(), &heights, &mut ys);
        }
    }
    let at = |point: usize| [layers.layer[point] as f64 * LAYER_WIDTH, ys[point]];
    // A wire keeps level for the width of a gate.
    let level = |point| [-0.6, 0.6].map(|dx| [at(point)[0] + dx, ys[point]]);
    let routes = passes.into_iter().map(|points| points.flat_map(level).collect());
    Layout {
        positions: (0..count).map(at).collect(),
        routes: routes.enumerate().collect(),
        ..Layout::default()
    }
}

/// Each gate is as late as what it feeds allows, so that wires are short.
fn layer_of_each_gate(circuit: &Circuit) -> Vec<usize> {
    let (wires, mut layer) = (circuit.wires(), vec![0; circuit.gates().len()]);
    for &gate in circuit.order() {
        let inputs = circuit.inputs(gate).iter().map(|&wire| layer[wires[wire].from] + 1);
        layer[gate] = inputs.max().unwrap_or(0);
    }
    for &gate in circuit.order().iter().rev() {
        let outputs = circuit.outputs(gate).iter().map(|&wire| layer[wires[wire].to] - 1);
        layer[gate] = outputs.min().unwrap_or(layer[gate]);
    }
    for &gate in circuit.order() {
        if let ([wire], []) = (circuit.inputs(gate), circuit.outputs(gate)) {
            layer[gate] = layer[wires[*wire].from] + 1;
        }
    }
    layer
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
        for _ in 0..(ORDER_BUDGET / self.layer.len()).max(1) {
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
