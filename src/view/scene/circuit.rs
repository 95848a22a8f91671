//! A circuit's gates as their symbols, facing right, with each wire led to a pin.

use std::f64::consts::PI;

use itertools::Itertools;

use super::shape::{Look, Shape};
use super::{Kind, Scene};
use crate::diagram::Point;
use crate::games::{Circuit, GateKind};

const INK: &str = "#1f2933";
const BODY: Look = Look::area("gate", "#ffffff").with_rim(INK, 0.035).over_the_edges();
const SOLID: Look = Look::area("junction", INK).over_the_edges();
const DETAIL: Look = Look::line("gate detail", INK, 0.035).over_the_edges();
/// Half a gate's height.
const SIZE: f64 = 0.38;
/// How far from a gate's centre its wires turn.
const LEAD: f64 = 0.65;

impl Scene {
    pub(super) fn draw_gates(&mut self, circuit: &Circuit) {
        for (index, gate) in circuit.gates().iter().enumerate() {
            let vertex = &mut self.vertices[index];
            vertex.kind = Kind::Bare;
            vertex.radius = if gate.kind == GateKind::Split { vertex.radius } else { SIZE };
            let at = vertex.at;
            self.shapes.extend(symbol(gate.kind, at));
        }
        let rightwards =
            |wire: &super::Edge| self.vertices[wire.from].at[0] < self.vertices[wire.to].at[0];
        self.arrows = !self.edges.iter().all(rightwards);
        for wire in &mut self.edges {
            if wire.curve.take().is_some() {
                wire.via.clear();
            }
        }
        let courses = self.edges.iter().map(|wire| self.path(wire)).collect_vec();
        for (index, gate) in circuit.gates().iter().enumerate() {
            let [x, y] = self.vertices[index].at;
            // The upper pin takes the wire that comes from higher up.
            let pins = |wires: &[usize], height: &dyn Fn(&[Point]) -> f64| {
                let by_height = |&one: &usize, &other: &usize| {
                    height(&courses[one]).total_cmp(&height(&courses[other]))
                };
                let offsets = if wires.len() == 1 { [0.0; 2] } else { [-0.2, 0.2] };
                wires.iter().copied().sorted_by(by_height).zip(offsets.map(|offset| y + offset))
            };
            for (wire, y) in pins(circuit.inputs(index), &|course| course[course.len() - 2][1]) {
                self.edges[wire].via.extend([[x - LEAD, y], [x - 0.1, y]]);
            }
            for (wire, y) in pins(circuit.outputs(index), &|course| course[1][1]) {
                let inside = if gate.kind == GateKind::Split { 0.2 } else { 0.1 };
                self.edges[wire].via.splice(..0, [[x + inside, y], [x + LEAD, y]]);
            }
        }
    }
}

fn symbol(kind: GateKind, at: Point) -> Vec<Shape> {
    // From the top to the bottom, bulging to the right.
    let curve = |x: f64, bulge: f64, point: fn(f64) -> Point| {
        (-8..=8)
            .map(move |step| point(f64::from(step) / 8.0))
            .map(move |[out, y]| [x + bulge * out, SIZE * y])
    };
    let round: fn(f64) -> Point = |t| [(t * PI / 2.0).cos(), (t * PI / 2.0).sin()];
    let pointed: fn(f64) -> Point =
        |t| [(1.0 - t.abs()).powf(0.8), t.signum() * (1.0 - (1.0 - t.abs()).powi(2))];
    let square = |half: f64| [[-half, -half], [half, -half], [half, half], [-half, half]];
    match kind {
        GateKind::Variable => vec![BODY.circle(at, 0.28)],
        // A box with a 1 in it.
        GateKind::True => vec![
            BODY.around(at, square(0.25)),
            DETAIL.around(at, [[-0.05, -0.07], [0.02, -0.13], [0.02, 0.13]]),
        ],
        GateKind::And => {
            vec![BODY.around(at, curve(0.05, SIZE, round).chain([[-0.4, SIZE], [-0.4, -SIZE]]))]
        }
        GateKind::Or => {
            vec![BODY.around(at, curve(-0.4, 0.88, pointed).chain(curve(-0.4, 0.16, round).rev()))]
        }
        GateKind::Split => vec![SOLID.circle(at, 0.08)],
        // A switch.
        GateKind::Choice => vec![
            BODY.around(at, square(SIZE)),
            DETAIL.around(at, [[-SIZE, 0.0], [-0.18, 0.0], [0.14, -0.1]]),
            DETAIL.around(at, [[0.16, -0.2], [SIZE, -0.2]]),
            DETAIL.around(at, [[0.16, 0.2], [SIZE, 0.2]]),
        ],
        GateKind::End => {
            vec![SOLID.around(at, [[-0.04, -0.2], [0.04, -0.2], [0.04, 0.2], [-0.04, 0.2]])]
        }
        GateKind::Goal => vec![BODY.circle(at, 0.32), BODY.circle(at, 0.22)],
    }
}
