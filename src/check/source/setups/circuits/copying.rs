//! Copying a circuit, with changes to some of its gates.

use crate::games::{Circuit, GateKind, Wiring};

/// What becomes of a gate in a copy.
#[derive(Clone, Copy)]
pub(super) enum Fate {
    Kept,
    /// It becomes a gate of this kind, which has as many inputs and outputs.
    Changed(GateKind),
    /// Each of its outputs that is still needed comes from a new gate of this kind, which has no input.
    Dropped(GateKind),
    /// One input goes straight to one output. Any other output is true.
    Bypassed {
        input: usize,
        output: usize,
    },
    /// Its one output is this wire of the copy.
    Replaced(usize),
}

/// Where a wire of the copy comes from.
#[derive(Clone, Copy)]
enum Feed {
    Wire(usize),
    NewGate(GateKind),
}

impl Feed {
    fn wire(self, wiring: &mut Wiring) -> usize {
        match self {
            Self::Wire(wire) => wire,
            Self::NewGate(kind) => wiring.add_any(kind, []).start,
        }
    }
}

/// Adds a circuit's gates, but for its ends and its goal, and gives the wire that stands for `root`.
pub(super) fn copy_into(
    wiring: &mut Wiring,
    circuit: &Circuit,
    root: usize,
    fate: impl Fn(usize) -> Fate,
) -> usize {
    let mut feeds = vec![Feed::NewGate(GateKind::True); circuit.wires().len()];
    for &gate in circuit.order().iter().filter(|&&gate| !circuit.outputs(gate).is_empty()) {
        let (inputs, outputs) = (circuit.inputs(gate), circuit.outputs(gate));
        let kind = match fate(gate) {
            Fate::Kept => circuit.gates()[gate].kind,
            Fate::Changed(kind) => kind,
            Fate::Dropped(kind) => {
                outputs.iter().for_each(|&wire| feeds[wire] = Feed::NewGate(kind));
                continue;
            }
            Fate::Bypassed { input, output } => {
                feeds[outputs[output]] = feeds[inputs[input]];
                continue;
            }
            Fate::Replaced(wire) => {
                feeds[outputs[0]] = Feed::Wire(wire);
                continue;
            }
        };
        let inputs: Vec<usize> = inputs.iter().map(|&wire| feeds[wire].wire(wiring)).collect();
        for (&wire, copy) in outputs.iter().zip(wiring.add_any(kind, inputs)) {
            feeds[wire] = Feed::Wire(copy);
        }
    }
    feeds[root].wire(wiring)
}

pub(super) fn wire_to_goal(circuit: &Circuit) -> usize {
    circuit.inputs(circuit.goal())[0]
}
