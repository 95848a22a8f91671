//! Where a circuit lies on a board, by the legend.
//!
//! A wire with a track becomes two, with the track between them as a gate of one input and one output.
//! Otherwise a gate would have a state for each pair of places along its two wires.

use itertools::{EitherOrBoth, Itertools};
use rustc_hash::FxHashMap;

use crate::certificate::gates::{Gate, Layout, Role};
use crate::diagram::{Graph, Legend};
use crate::error::excerpt;
use crate::games::{Circuit, GateKind, RulesBoard, Spot};
use crate::{Error, Result};

/// What the report calls a track.
pub(super) const TRACK: &str = "track";

/// A layout, with what its gates and wires are called.
pub(super) struct Named<'a> {
    pub(super) layout: Layout,
    /// The kind and the name of each.
    pub(super) gates: Vec<(&'static str, &'a str)>,
    pub(super) wires: Vec<&'a str>,
}

pub(super) fn lay_out<'a>(
    circuit: &'a Circuit,
    legend: &Legend,
    board: &RulesBoard,
    graph: &Graph,
) -> Result<Named<'a>> {
    refuse_misfit(circuit, legend, graph)?;
    let vertices: FxHashMap<&String, usize> = graph.names().iter().zip(0..).collect();
    let mut wires = circuit.wires().iter().map(|wire| wire.name.as_str()).collect_vec();
    let mut wire_vertices = wires.iter().map(|&wire| vertices[&legend.wires[wire]]).collect_vec();
    let (mut gates, mut names) = (Vec::new(), Vec::new());
    let (mut gate_at, mut track_at) = (vec![None; graph.names().len()], FxHashMap::default());
    for &number in circuit.order() {
        let mut gate = bare_gate(circuit, number);
        for input in &mut gate.inputs {
            let track = legend.tracks.get(wires[*input]).and_then(|track| track.split_last());
            let Some((end, along)) = track else { continue };
            let along = along.iter().filter(|&name| name != end);
            track_at.extend(along.map(|name| (vertices[name], gates.len())));
            let (inputs, outputs) = (vec![*input], vec![wires.len()]);
            gates.push(Gate { role: Role::Logic, allows: passes_on, inputs, outputs });
            names.push((TRACK, wires[*input]));
            wires.push(wires[*input]);
            wire_vertices.push(vertices[end]);
            *input = wires.len() - 1;
        }
        let it = &circuit.gates()[number];
        legend.gates[&it.name].iter().for_each(|name| gate_at[vertices[name]] = Some(gates.len()));
        gates.push(gate);
        names.push((it.kind.name(), &it.name));
    }
    let wires_at = wire_vertices.into_iter().zip(0..).into_group_map();
    // A move on an edge is at both its ends.
    let vertices_of = |spot: &Option<Spot>| match *spot {
        Some(Spot::Vertex(vertex)) => vec![vertex],
        Some(Spot::Edge(edge)) => <[usize; 2]>::from(graph.edges()[edge]).to_vec(),
        None => Vec::new(),
    };
    let (mut gate_of, mut wires_of) = (Vec::new(), Vec::new());
    for at in board.spots.iter().map(vertices_of) {
        let gate = |vertex: &usize| track_at.get(vertex).copied().or(gate_at[*vertex]);
        gate_of.push(at.iter().filter_map(gate).max());
        let turned_on = at.iter().dedup().filter_map(|vertex| wires_at.get(vertex));
        wires_of.push(turned_on.flatten().copied().collect());
    }
    let layout = Layout { gates, wires: wires.len(), gate_of, wires_of };
    Ok(Named { layout, gates: names, wires })
}

fn refuse_misfit(circuit: &Circuit, legend: &Legend, graph: &Graph) -> Result<()> {
    legend.check_vertices(graph.names())?;
    refuse_other_names("gate", legend.gates.keys(), circuit.gates().iter().map(|it| &it.name))?;
    refuse_other_names("wire", legend.wires.keys(), circuit.wires().iter().map(|it| &it.name))?;
    match legend.tracks.keys().find(|&wire| !legend.wires.contains_key(wire)) {
        Some(name) => {
            Err(Error::new(format!("the legend has a track `{}`, which is no wire", excerpt(name))))
        }
        None => Ok(()),
    }
}

fn passes_on(inputs: u32, outputs: u32) -> bool {
    outputs <= inputs
}

fn refuse_other_names<'a>(
    part: &str,
    in_legend: impl Iterator<Item = &'a String>,
    in_circuit: impl Iterator<Item = &'a String>,
) -> Result<()> {
    let merged = in_legend.merge_join_by(in_circuit.sorted(), Ord::cmp);
    let (stray, missing): (Vec<_>, Vec<_>) =
        merged.filter(|name| !name.is_both()).partition(|name| name.is_left());
    let name = |name: &EitherOrBoth<&String>| excerpt(name.into_left());
    match (stray.first().map(name), missing.first().map(name)) {
        (Some(name), _) => {
            Err(Error::new(format!("the legend has a {part} `{name}`, which the circuit has not")))
        }
        (_, Some(name)) => {
            Err(Error::new(format!("the legend lacks the circuit's {part} `{name}`")))
        }
        (None, None) => Ok(()),
    }
}

fn bare_gate(circuit: &Circuit, gate: usize) -> Gate {
    let kind = circuit.gates()[gate].kind;
    let role = match kind {
        GateKind::Variable => Role::Variable,
        GateKind::Goal => Role::Goal,
        _ => Role::Logic,
    };
    let allows: fn(u32, u32) -> bool = match kind {
        GateKind::True | GateKind::End | GateKind::Goal => |_, _| true,
        GateKind::Variable | GateKind::Or | GateKind::Choice => passes_on,
        GateKind::And => |inputs, outputs| outputs == 0 || inputs == 2,
        GateKind::Split => |inputs, outputs| outputs == 0 || inputs == 1,
    };
    let (inputs, outputs) = (circuit.inputs(gate).to_vec(), circuit.outputs(gate).to_vec());
    Gate { role, allows, inputs, outputs }
}
