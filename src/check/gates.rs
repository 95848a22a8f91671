//! The claim `gates`: from a circuit and a board's legend to the proof in `certificate::gates`, and back.

mod line;
mod words;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use self::words::Words;
use super::Violation;
use super::report::GateTables;
use crate::certificate::gates::{self, Layout, Role, Stop};
use crate::diagram::{Graph, Legend};
use crate::error::excerpt;
use crate::games::{Circuit, GateKind, Notation, RulesBoard, Spot};
use crate::reduce::Claim;
use crate::solve::Limit;
use crate::{Error, Limits, Result};

/// What the claim `gates` makes of one board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum GatesResult {
    /// The board has its circuit's winner, by these lemmas.
    Holds(GateTables),
    /// The argument does not hold of it.
    Fails(Violation),
    /// A limit was hit.
    Unknown(Limit),
}

/// Gives the steps that it explored, too. Rules that the argument does not cover are an error, and so is a
/// legend of another circuit.
pub fn test_gates(
    circuit: &Circuit,
    notation: &Notation,
    limits: &Limits,
) -> Result<(GatesResult, u64)> {
    let property = Claim::Gates.property();
    let board = notation.rules().ok_or_else(|| {
        Error::new("the claim `gates` is about facts and moves, and this game is not stated so")
    })?;
    let Some(legend) = notation.legend().filter(|legend| legend.is_of_circuit()) else {
        let message = "the board has no legend of gates and wires".to_owned();
        return Ok((GatesResult::Fails(Violation::new(property, message)), 0));
    };
    let graph = notation.graph().ok_or_else(|| {
        Error::new(
            "the claim `gates` finds a move's gate by its vertex, and this game has no graph",
        )
    })?;
    let layout = layout(circuit, legend, board, graph)?;
    let words = Words { circuit, layout: &layout, board };
    let (proof, steps) = gates::prove(&board.book, &layout, limits);
    let result = match proof {
        Ok(lemmas) => {
            let kinds = circuit.order().iter().map(|&gate| circuit.gates()[gate].kind);
            GatesResult::Holds(GateTables::of(kinds.zip(&layout.gates).zip(&lemmas)))
        }
        Err(Stop::Limit(limit)) => GatesResult::Unknown(limit),
        Err(Stop::Uncovered(rules)) => return Err(Error::new(words.uncovered(&rules))),
        Err(Stop::Fails(failure)) => GatesResult::Fails(Violation {
            line: line::playable(&board.book, &layout, &failure.line),
            ..Violation::new(property, words.fault(&failure.fault))
        }),
    };
    Ok((result, steps))
}

fn layout(circuit: &Circuit, legend: &Legend, board: &RulesBoard, graph: &Graph) -> Result<Layout> {
    legend.check_vertices(graph.names())?;
    refuse_other_names("gate", legend.gates.keys(), circuit.gates().iter().map(|it| &it.name))?;
    refuse_other_names("wire", legend.wires.keys(), circuit.wires().iter().map(|it| &it.name))?;
    let vertices: FxHashMap<&String, usize> = graph.names().iter().zip(0..).collect();
    let (mut gate_at, mut wires_at) = (vec![None; graph.names().len()], Vec::new());
    wires_at.resize(gate_at.len(), Vec::new());
    for (number, &gate) in circuit.order().iter().enumerate() {
        for name in &legend.gates[&circuit.gates()[gate].name] {
            gate_at[vertices[name]] = Some(number);
        }
    }
    for (number, wire) in circuit.wires().iter().enumerate() {
        wires_at[vertices[&legend.wires[&wire.name]]].push(number);
    }
    // A move on an edge is at both its ends.
    let vertices_of = |spot: &Option<Spot>| match *spot {
        Some(Spot::Vertex(vertex)) => vec![vertex],
        Some(Spot::Edge(edge)) => <[usize; 2]>::from(graph.edges()[edge]).to_vec(),
        None => Vec::new(),
    };
    let (mut gate_of, mut wires_of) = (Vec::new(), Vec::new());
    for at in board.spots.iter().map(vertices_of) {
        gate_of.push(at.iter().filter_map(|&vertex| gate_at[vertex]).max());
        wires_of.push(at.iter().dedup().flat_map(|&vertex| &wires_at[vertex]).copied().collect());
    }
    let gates = circuit.order().iter().map(|&gate| bare_gate(circuit, gate)).collect();
    Ok(Layout { gates, wires: circuit.wires().len(), gate_of, wires_of })
}

fn refuse_other_names<'a>(
    part: &str,
    in_legend: impl Iterator<Item = &'a String>,
    in_circuit: impl Iterator<Item = &'a String>,
) -> Result<()> {
    let merged = in_legend.merge_join_by(in_circuit.sorted(), Ord::cmp);
    let (stray, missing): (Vec<_>, Vec<_>) =
        merged.filter(|name| !name.is_both()).partition(|name| name.is_left());
    let name = |name: &itertools::EitherOrBoth<&String>| excerpt(name.clone().into_left());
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

fn bare_gate(circuit: &Circuit, gate: usize) -> gates::Gate {
    let kind = circuit.gates()[gate].kind;
    let role = match kind {
        GateKind::Variable => Role::Variable,
        GateKind::Goal => Role::Goal,
        _ => Role::Logic,
    };
    let allows: fn(u32, u32) -> bool = match kind {
        GateKind::True | GateKind::End | GateKind::Goal => |_, _| true,
        GateKind::Variable | GateKind::Or | GateKind::Choice => |inputs, outputs| outputs <= inputs,
        GateKind::And => |inputs, outputs| outputs == 0 || inputs == 2,
        GateKind::Split => |inputs, outputs| outputs == 0 || inputs == 1,
    };
    let (inputs, outputs) = (circuit.inputs(gate).to_vec(), circuit.outputs(gate).to_vec());
    gates::Gate { role, allows, inputs, outputs }
}
