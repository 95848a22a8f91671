//! Building a circuit in the order of its signals, without naming anything.

use super::{Circuit, Gate, GateKind};
use crate::Result;

/// A circuit that is being built. A wire is its number here, and is called `w1`, `w2` and so on.
/// Variables are called `x1`, `x2` and so on, and other gates as `and1` is.
#[derive(Clone, Debug, Default)]
pub struct Wiring {
    gates: Vec<Gate>,
    /// For each wire, whether a gate has it as an input.
    is_taken: Vec<bool>,
    counts: [usize; GateKind::ALL.len()],
}

impl Wiring {
    /// Adds a gate, and gives its outputs. A wrong number of inputs or outputs makes
    /// [`finish`](Self::finish) fail.
    pub fn add<const OUTPUTS: usize>(
        &mut self,
        kind: GateKind,
        inputs: impl IntoIterator<Item = usize>,
    ) -> [usize; OUTPUTS] {
        let first = self.add_with(kind, inputs, OUTPUTS).start;
        std::array::from_fn(|output| first + output)
    }

    /// The same, for a kind that is not known beforehand.
    pub(crate) fn add_any(
        &mut self,
        kind: GateKind,
        inputs: impl IntoIterator<Item = usize>,
    ) -> std::ops::Range<usize> {
        self.add_with(kind, inputs, kind.arity()[1])
    }

    fn add_with(
        &mut self,
        kind: GateKind,
        inputs: impl IntoIterator<Item = usize>,
        output_count: usize,
    ) -> std::ops::Range<usize> {
        let wire_name = |wire: usize| format!("w{}", wire + 1);
        self.counts[kind as usize] += 1;
        let name = match (kind, self.counts[kind as usize]) {
            (GateKind::Goal, _) => "goal".to_owned(),
            (GateKind::Variable, count) => format!("x{count}"),
            (_, count) => format!("{kind}{count}"),
        };
        let take = |wire: usize| {
            if let Some(is_taken) = self.is_taken.get_mut(wire) {
                *is_taken = true;
            }
            wire_name(wire)
        };
        let inputs = inputs.into_iter().map(take).collect();
        let wires = self.is_taken.len()..self.is_taken.len() + output_count;
        self.is_taken.resize(wires.end, false);
        let outputs = wires.clone().map(wire_name).collect();
        self.gates.push(Gate { name, kind, inputs, outputs });
        wires
    }

    /// Leads one wire to the goal, and each other that no gate takes to an `end`.
    pub fn finish(mut self, to_goal: usize) -> Result<Circuit> {
        for wire in 0..self.is_taken.len() {
            if !self.is_taken[wire] && wire != to_goal {
                self.add_any(GateKind::End, [wire]);
            }
        }
        self.add_any(GateKind::Goal, [to_goal]);
        Circuit::new(self.gates)
    }
}
