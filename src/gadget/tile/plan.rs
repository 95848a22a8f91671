//! The plan of a layout, in which each tile is one grid point.
//!
//! Each connected part of the circuit gets an orthogonal drawing whose gates have their wires on the sides
//! that their tiles allow. The goal's part has nothing ahead of the goal, so that its wire can run on.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::Tiles;
use super::set::TileSet;
use crate::diagram::lattice::Cell;
use crate::error::excerpt;
use crate::gadget::embed::metrics;
use crate::gadget::embed::shape::{self, DIRECTIONS, Exits};
use crate::games::{Circuit, GateKind, Wire};
use crate::{Error, Result};

/// No coordinate is negative.
pub(super) struct Plan {
    /// Where each gate is.
    pub(super) points: Vec<Cell>,
    /// Each wire's points, with those of its two gates.
    pub(super) routes: Vec<Vec<Cell>>,
}

/// A connected part of a circuit, drawn by itself.
struct Part {
    /// Each wire's number and route.
    routes: Vec<(usize, Vec<Cell>)>,
}

/// The direction of the step between two neighbouring points.
pub(super) fn direction(from: Cell, to: Cell) -> usize {
    let step = [to[0] - from[0], to[1] - from[1]];
    DIRECTIONS.iter().position(|&other| other == step).expect("a route goes step by step")
}

impl Plan {
    pub(super) fn new(circuit: &Circuit, set: &TileSet, tiles: &Tiles) -> Result<Self> {
        let choices = GateKind::ALL.map(|kind| (kind, set.choices(kind)));
        let mut parts = Vec::new();
        for gates in components(circuit) {
            parts.push(Part::new(circuit, &gates, &choices, tiles.are_apart)?);
        }
        parts[0].lengthen(circuit.inputs(circuit.goal())[0], tiles.run);
        let mut plan = Self {
            points: vec![[0, 0]; circuit.gates().len()],
            routes: vec![Vec::new(); circuit.wires().len()],
        };
        // The parts stand in rows, as words do on a page that is about square.
        let area: i64 = parts.iter().map(|part| part.extent().iter().product::<i64>()).sum();
        let page_width = parts.iter().map(|part| part.extent()[0]).fold(area.isqrt(), i64::max);
        let (mut corner, mut bottom) = ([0, 0], 0);
        for part in parts {
            let ([low, _], [width, height]) = (part.bounds(), part.extent());
            if corner[0] + width > page_width {
                corner = [0, bottom];
            }
            for (wire, route) in part.routes {
                let moved = |point: Cell| [0, 1].map(|axis| point[axis] - low[axis] + corner[axis]);
                let Wire { from, to, .. } = circuit.wires()[wire];
                plan.points[from] = moved(route[0]);
                plan.points[to] = moved(route[route.len() - 1]);
                plan.routes[wire] = route.into_iter().map(moved).collect();
            }
            bottom = bottom.max(corner[1] + height);
            corner[0] += width;
        }
        Ok(plan)
    }

    /// The width and the height.
    pub(super) fn extent(&self) -> Cell {
        bounds(self.routes.iter().flatten())[1].map(|highest| highest + 1)
    }

    /// The sides on which a gate has its inputs, and then its outputs.
    pub(super) fn sides(&self, circuit: &Circuit, gate: usize) -> Vec<usize> {
        let inputs = circuit.inputs(gate).iter().map(|&wire| &self.routes[wire]);
        let before = inputs.map(|route| route[route.len() - 2]);
        let after = circuit.outputs(gate).iter().map(|&wire| self.routes[wire][1]);
        before.chain(after).map(|next| direction(self.points[gate], next)).collect()
    }
}

/// The lowest coordinates, and the highest.
fn bounds<'a>(points: impl Iterator<Item = &'a Cell>) -> [Cell; 2] {
    points.fold([[i64::MAX; 2], [i64::MIN; 2]], |[low, high], &[x, y]| {
        [[low[0].min(x), low[1].min(y)], [high[0].max(x), high[1].max(y)]]
    })
}

/// A gate's inputs, and then its outputs.
fn wires_at(circuit: &Circuit, gate: usize) -> impl Iterator<Item = usize> {
    circuit.inputs(gate).iter().chain(circuit.outputs(gate)).copied()
}

/// The gates of each connected part. The goal comes first of all.
fn components(circuit: &Circuit) -> Vec<Vec<usize>> {
    let mut is_seen = vec![false; circuit.gates().len()];
    let mut components = Vec::new();
    for first in [circuit.goal()].into_iter().chain(0..is_seen.len()) {
        let (mut gates, mut waiting) = (Vec::new(), vec![first]);
        while let Some(gate) = waiting.pop() {
            if !std::mem::replace(&mut is_seen[gate], true) {
                gates.push(gate);
                let wires = wires_at(circuit, gate).map(|wire| &circuit.wires()[wire]);
                waiting.extend(wires.flat_map(|wire| [wire.from, wire.to]));
            }
        }
        if !gates.is_empty() {
            components.push(gates);
        }
    }
    components
}

impl Part {
    fn new(
        circuit: &Circuit,
        gates: &[usize],
        choices: &[(GateKind, Vec<Exits>)],
        are_apart: bool,
    ) -> Result<Self> {
        let nodes: FxHashMap<usize, usize> = gates.iter().copied().zip(0..).collect();
        let mut neighbours = vec![Vec::new(); gates.len()];
        let mut paths: FxHashMap<usize, Vec<usize>> = FxHashMap::default();
        let wires = gates.iter().flat_map(|&gate| circuit.outputs(gate)).copied().collect_vec();
        for &gate in gates {
            let mut first_end = None;
            for &wire in circuit.outputs(gate) {
                let (from, to) = (nodes[&gate], nodes[&circuit.wires()[wire].to]);
                // A node halfway is a tile. A second wire to one gate needs it, to keep the graph simple.
                if first_end.replace(to) == Some(to) || are_apart {
                    paths.insert(wire, vec![from, neighbours.len(), to]);
                    neighbours.push(vec![from, to]);
                } else {
                    paths.insert(wire, vec![from, to]);
                }
            }
        }
        let mut own_choices: Vec<&[Exits]> = vec![&[]; neighbours.len()];
        for (node, &gate) in gates.iter().enumerate() {
            let before = circuit.inputs(gate).iter().map(|wire| paths[wire][paths[wire].len() - 2]);
            let after = circuit.outputs(gate).iter().map(|wire| paths[wire][1]);
            neighbours[node] = before.chain(after).collect();
            let own = choices.iter().find(|(kind, _)| *kind == circuit.gates()[gate].kind);
            own_choices[node] = own.map_or(&[], |(_, exits)| exits);
        }
        let goal = nodes.get(&circuit.goal()).copied();
        let drawing = shape::with_exits(&neighbours, &own_choices, goal).ok_or_else(|| {
            Error::new(format!(
                "the circuit is not planar: among the {} gates that are joined to `{}`, some wires must cross. \
                 The source `circuit` can be required to be `planar`",
                gates.len(),
                excerpt(&circuit.gates()[gates[0]].name)
            ))
        })?;
        let points = metrics::grid_points(&drawing, 0);
        let routed = |wire: usize| (wire, drawing.route(&paths[&wire], &points));
        Ok(Self { routes: wires.into_iter().map(routed).collect() })
    }

    fn bounds(&self) -> [Cell; 2] {
        bounds(self.routes.iter().flat_map(|(_, route)| route))
    }

    fn extent(&self) -> Cell {
        let [low, high] = self.bounds();
        [0, 1].map(|axis| high[axis] - low[axis] + 1)
    }

    /// Takes the goal's wire straight on out of the drawing, and then to and fro beside it. It ends in
    /// the direction that it had, which the goal's tile allows.
    fn lengthen(&mut self, goal_wire: usize, run: usize) {
        let ([low, mut high], [width, height]) = (self.bounds(), self.extent());
        let own = self.routes.iter_mut().find(|(wire, _)| *wire == goal_wire);
        let (_, route) = own.expect("the first part has the goal");
        let mut here = route[route.len() - 1];
        let ahead = direction(route[route.len() - 2], here);
        let (along, across) = (ahead % 2, 1 - ahead % 2);
        let side_of_square = (width * height + run as i64).isqrt();
        high[across] = high[across].max(low[across] + side_of_square - 1);
        let mut sideways = 1;
        for left in (0..run).rev() {
            let is_clear = !(low[along]..=high[along]).contains(&here[along]);
            let has_room = (low[across]..=high[across]).contains(&(here[across] + sideways));
            if is_clear && has_room && left > 0 {
                here[across] += sideways;
            } else {
                here[along] += DIRECTIONS[ahead][along];
                if is_clear {
                    sideways = -sideways;
                }
            }
            route.push(here);
        }
    }
}
