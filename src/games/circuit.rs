//! Circuits: Bounded Two-Player Constraint Logic, as gates and wires.
//!
//! The players take the variables in turn. One that the first player takes turns its wire on, and the
//! first player wins if the goal can then be turned on.

mod gate;
mod rules;
mod winner;
mod wiring;

use std::fmt;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

pub use gate::{Gate, GateKind};
pub(super) use rules::CIRCUIT;
pub(crate) use winner::Signal;
pub use wiring::Wiring;

use crate::diagram::{Adjacency, Graph};
use crate::error::excerpt;
use crate::{Error, Result};

/// A wire, between two gates that are given by their numbers.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Wire {
    /// Its name.
    pub name: String,
    /// The gate whose output it is.
    pub from: usize,
    /// The gate whose input it is.
    pub to: usize,
}

/// A valid circuit: each wire has one start and one end, there is one goal, and there is no cycle.
/// Gates and wires are numbered from 0, as they are listed. [`Setup::from`](super::Setup) makes it a board.
///
/// ```
/// use reductio::games::{GateKind, Wiring};
///
/// let mut wiring = Wiring::default();
/// let [x] = wiring.add(GateKind::Variable, []);
/// let [y] = wiring.add(GateKind::Variable, []);
/// let [both] = wiring.add(GateKind::And, [x, y]);
/// assert_eq!(wiring.finish(both)?.first_player_wins(&Default::default()), Some(false));
/// # Ok::<(), reductio::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Circuit {
    gates: Vec<Gate>,
    wires: Vec<Wire>,
    inputs: Vec<Vec<usize>>,
    outputs: Vec<Vec<usize>>,
    order: Vec<usize>,
    goal: usize,
}

/// Why some gates are no circuit, and which of them is to blame.
pub(super) struct Flaw {
    pub(super) gate: Option<usize>,
    pub(super) error: Error,
}

impl Flaw {
    fn at(gates: &[Gate], gate: usize, cause: impl fmt::Display) -> Self {
        let error = Error::new(format!("gate `{}` {cause}", excerpt(&gates[gate].name)));
        Self { gate: Some(gate), error }
    }
}

impl Circuit {
    /// The circuit of these gates, which may come in any order. An error names the gate at fault.
    pub fn new(gates: Vec<Gate>) -> Result<Self> {
        Self::checked(gates).map_err(|flaw| flaw.error)
    }

    pub(super) fn checked(gates: Vec<Gate>) -> Result<Self, Flaw> {
        check_each_gate(&gates)?;
        let (wires, inputs) = wires_and_inputs(&gates)?;
        let mut outputs = vec![Vec::new(); gates.len()];
        for (number, wire) in wires.iter().enumerate() {
            outputs[wire.from].push(number);
        }
        let goal = only_goal(&gates)?;
        let mut circuit = Self { gates, wires, inputs, outputs, order: Vec::new(), goal };
        circuit.order = circuit.order_of_signals()?;
        Ok(circuit)
    }

    fn order_of_signals(&self) -> Result<Vec<usize>, Flaw> {
        if self.wires.iter().all(|wire| wire.from < wire.to) {
            return Ok((0..self.gates.len()).collect());
        }
        self.graph().bottom_up().map_err(|cycle| {
            let names = cycle.0.iter().take(12).map(|&wire| excerpt(&self.wires[wire].name));
            let more = if cycle.0.len() > 12 { ", …" } else { "" };
            let cause = format!("lies on a cycle, along `{}`{more}", names.format("`, `"));
            Flaw::at(&self.gates, self.wires[cycle.0[0]].from, cause)
        })
    }

    /// The gates, as they were listed.
    pub fn gates(&self) -> &[Gate] {
        &self.gates
    }

    /// The wires, in the order in which they are listed as outputs.
    pub fn wires(&self) -> &[Wire] {
        &self.wires
    }

    /// The wires that end at a gate.
    pub fn inputs(&self, gate: usize) -> &[usize] {
        &self.inputs[gate]
    }

    /// The wires that start at a gate.
    pub fn outputs(&self, gate: usize) -> &[usize] {
        &self.outputs[gate]
    }

    /// The gates in the order of the signals: each comes after those that feed it.
    pub fn order(&self) -> &[usize] {
        &self.order
    }

    /// The gates that are variables.
    pub fn variables(&self) -> impl Iterator<Item = usize> + Clone {
        self.gates.iter().positions(|gate| gate.kind == GateKind::Variable)
    }

    /// The gate that is the goal.
    pub fn goal(&self) -> usize {
        self.goal
    }

    /// Whether it can be drawn so that no wires cross.
    pub fn is_planar(&self) -> bool {
        let ends = self.wires.iter().map(|wire| (wire.from, wire.to)).collect_vec();
        Adjacency::new(self.gates.len(), &ends).is_planar()
    }

    /// Gives a gate another kind with as many inputs and outputs.
    pub(crate) fn set_kind(&mut self, gate: usize, kind: GateKind) {
        debug_assert_eq!(self.gates[gate].kind.arity(), kind.arity());
        self.gates[gate].kind = kind;
    }

    /// A vertex for each gate and an arc for each wire, under the same numbers.
    pub(super) fn graph(&self) -> Graph {
        let mut graph = Graph::directed();
        for gate in &self.gates {
            graph.add_vertex(&gate.name);
        }
        graph.edges.extend(self.wires.iter().map(|wire| (wire.from, wire.to)));
        graph
    }
}

fn check_each_gate(gates: &[Gate]) -> Result<(), Flaw> {
    let mut names = FxHashSet::default();
    for (number, gate) in gates.iter().enumerate() {
        if !names.insert(&gate.name) {
            return Err(Flaw::at(gates, number, "is declared twice"));
        }
        let sides = [("input", &gate.inputs), ("output", &gate.outputs)];
        for ((side, wires), wanted) in sides.into_iter().zip(gate.kind.arity()) {
            if wires.len() != wanted {
                let (count, kind) = (wires.len(), gate.kind);
                let plural = if count == 1 { "" } else { "s" };
                let cause = format!("has {count} {side}{plural}, but every `{kind}` has {wanted}");
                return Err(Flaw::at(gates, number, cause));
            }
        }
    }
    Ok(())
}

fn wires_and_inputs(gates: &[Gate]) -> Result<(Vec<Wire>, Vec<Vec<usize>>), Flaw> {
    const LOOSE: usize = usize::MAX;
    let mut wires: Vec<Wire> = Vec::new();
    let mut numbers = FxHashMap::default();
    for (from, gate) in gates.iter().enumerate() {
        for name in &gate.outputs {
            if let Some(earlier) = numbers.insert(name, wires.len()) {
                let (name, other) = (excerpt(name), excerpt(&gates[wires[earlier].from].name));
                let cause = format!("gives wire `{name}` a second start, after gate `{other}`");
                return Err(Flaw::at(gates, from, cause));
            }
            wires.push(Wire { name: name.clone(), from, to: LOOSE });
        }
    }
    let mut inputs = vec![Vec::new(); gates.len()];
    for (to, gate) in gates.iter().enumerate() {
        for name in &gate.inputs {
            let Some(&wire) = numbers.get(name) else {
                let cause = format!("takes wire `{}`, which has no start", excerpt(name));
                return Err(Flaw::at(gates, to, cause));
            };
            if let Some(other) = gates.get(std::mem::replace(&mut wires[wire].to, to)) {
                let (name, other) = (excerpt(name), excerpt(&other.name));
                let cause = format!(
                    "gives wire `{name}` a second end, after gate `{other}`; a `split` copies a signal"
                );
                return Err(Flaw::at(gates, to, cause));
            }
            inputs[to].push(wire);
        }
    }
    if let Some(loose) = wires.iter().find(|wire| wire.to == LOOSE) {
        let name = excerpt(&loose.name);
        let cause = format!("starts wire `{name}`, which has no end; an `end` gate can take it");
        return Err(Flaw::at(gates, loose.from, cause));
    }
    Ok((wires, inputs))
}

fn only_goal(gates: &[Gate]) -> Result<usize, Flaw> {
    let mut goals = gates.iter().positions(|gate| gate.kind == GateKind::Goal);
    match (goals.next(), goals.next()) {
        (None, _) => Err(Flaw { gate: None, error: Error::new("the circuit has no `goal`") }),
        (Some(goal), None) => Ok(goal),
        (Some(goal), Some(second)) => {
            let cause = format!("is a second goal, after gate `{}`", excerpt(&gates[goal].name));
            Err(Flaw::at(gates, second, cause))
        }
    }
}

impl fmt::Display for Circuit {
    /// The gates on one line, as in `x: variable → w1; g: goal(w1)`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.gates.iter().format("; "))
    }
}
