//! Circuits to Col, after Hearn's Bounded Two-Player Constraint Logic. True means that Blue wins.
//!
//! A coloured neighbour keeps Red out of the gates, which are cliques that give Blue one move each. A wire
//! is an edge p–q, and is on once Blue colours q. To keep q free Blue must have spent the move of p's
//! clique elsewhere, which the gate allows only if its output is on. Red has as many spare moves as Blue
//! has cliques outside the variables and the goal, so the goal's one move decides.

use std::collections::BTreeMap;

use itertools::Itertools;

use crate::Result;
use crate::diagram::Legend;
use crate::gadget::Gadgets;
use crate::game::Player;
use crate::games::{Gate, GateKind, Ruleset, Setup};
use crate::reduce::Recipe;

pub(super) const RECIPE: Recipe =
    Recipe::from_game("col-circuit", Ruleset::CIRCUIT, Ruleset::COL, build)
        .with_summary("circuits to Col, gate by gate")
        .reconstructed("after Hearn (2006), and Burke and Hearn (2019)")
        .with_claims(&["simple", "size<=40gates", "gates"]);

/// A gate in Col. Input i ends at `qi`, and output i starts at `pi`.
struct Pattern {
    cliques: &'static [&'static [&'static str]],
    edges: &'static [[&'static str; 2]],
}

fn pattern(kind: GateKind) -> Pattern {
    const FORK: &[&[&str]] = &[&["q1", "a"], &["b", "p1"], &["c", "p2"]];
    let (cliques, edges): (&[&[&str]], &[[&str; 2]]) = match kind {
        // Either player may colour x, and r is Red's alone.
        GateKind::Variable => (&[&["x", "p1"], &["r"]], &[["x", "r"]]),
        GateKind::True => (&[&["a", "p1"]], &[]),
        GateKind::Or => (&[&["q1", "q2", "p1"]], &[]),
        GateKind::And => (&[&["q1", "a"], &["q2", "b"], &["c", "p1"]], &[["a", "c"], ["b", "c"]]),
        GateKind::Split => (FORK, &[["a", "b"], ["a", "c"]]),
        GateKind::Choice => (FORK, &[["a", "b"], ["a", "c"], ["b", "c"]]),
        GateKind::End => (&[&["q1", "a"]], &[]),
        GateKind::Goal => (&[&["q1"]], &[]),
    };
    Pattern { cliques, edges }
}

fn build(source: &Setup, _: &Gadgets) -> Result<Setup> {
    let circuit = source.require_circuit()?;
    let mut board = Setup::new(Ruleset::COL);
    let mut legend = Legend::default();
    let (mut starts, mut ends) = (vec![0; circuit.wires().len()], vec![0; circuit.wires().len()]);
    let mut spare_moves = 0;
    for (number, gate) in circuit.gates().iter().enumerate() {
        let first = board.graph().names().len();
        let vertices = add_gate(&mut board, gate);
        for (&wire, port) in circuit.inputs(number).iter().zip(["q1", "q2"]) {
            ends[wire] = vertices[port];
        }
        for (&wire, port) in circuit.outputs(number).iter().zip(["p1", "p2"]) {
            starts[wire] = vertices[port];
        }
        legend.gates.insert(gate.name.clone(), board.graph().names()[first..].to_vec());
        let all = (first..board.graph().names().len()).collect();
        board.graph_mut().add_group(&gate.name, gate.kind.name(), all);
        if !matches!(gate.kind, GateKind::Variable | GateKind::Goal) {
            spare_moves += pattern(gate.kind).cliques.len();
        }
    }
    for (wire, (start, end)) in circuit.wires().iter().zip(starts.into_iter().zip(ends)) {
        board.graph_mut().add_edge(start, end);
        legend.wires.insert(wire.name.clone(), board.graph().names()[end].clone());
    }
    let spares =
        (1..=spare_moves).map(|spare| board.graph_mut().add_vertex(format!("spare-{spare}")));
    let spares = spares.collect_vec();
    if !spares.is_empty() {
        add_guard(&mut board, "spare-guard".to_owned(), Player::First, spares);
    }
    board.graph_mut().set_legend(legend);
    Ok(board)
}

/// Gives the vertices under their names in the pattern.
fn add_gate(board: &mut Setup, gate: &Gate) -> BTreeMap<&'static str, usize> {
    let Pattern { cliques, edges } = pattern(gate.kind);
    let (graph, mut vertices) = (board.graph_mut(), BTreeMap::new());
    for &name in cliques.iter().copied().flatten() {
        vertices.insert(name, graph.add_vertex(format!("{}.{name}", gate.name)));
    }
    let in_cliques = cliques.iter().flat_map(|clique| clique.iter().copied().array_combinations());
    for [one, other] in in_cliques.chain(edges.iter().copied()) {
        graph.add_edge(vertices[one], vertices[other]);
    }
    let blues = vertices.iter().filter(|(name, _)| !["x", "r"].contains(name));
    add_guard(
        board,
        format!("{}.red", gate.name),
        Player::Second,
        blues.map(|(_, &vertex)| vertex),
    );
    if let Some(&reds) = vertices.get("r") {
        add_guard(board, format!("{}.blue", gate.name), Player::First, [reds]);
    }
    vertices
}

/// A coloured vertex, which keeps its owner from colouring its neighbours.
fn add_guard(
    board: &mut Setup,
    name: String,
    owner: Player,
    guarded: impl IntoIterator<Item = usize>,
) {
    let guard = board.graph_mut().add_vertex(name);
    board.add_piece(guard, owner);
    for vertex in guarded {
        board.graph_mut().add_edge(guard, vertex);
    }
}
