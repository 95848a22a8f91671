//! Boards for circuits as plain lists of moves, in two games, so that a test can damage any part of them.

use std::collections::BTreeMap;

use reductio::check::{GatesResult, test_gates};
use reductio::diagram::{Graph, Legend};
use reductio::game::{MoveRule, Player};
use reductio::games::{Circuit, GateKind, RulesBoard};
use reductio::reduce::Reduced;
use reductio::{Limits, Result};

/// A move, at a vertex of its own name. Facts go by their names too.
#[derive(Clone, Debug, Default)]
pub struct Action {
    pub name: String,
    pub gate: Option<usize>,
    pub by: Option<Player>,
    pub needs: Vec<String>,
    pub forbids: Vec<String>,
    pub removes: Vec<String>,
    pub adds: Vec<String>,
}

#[derive(Clone, Debug)]
pub struct Sketch {
    pub circuit: Circuit,
    pub start: Vec<String>,
    pub actions: Vec<Action>,
    /// For each wire, the move at whose vertex it is.
    pub wires: Vec<String>,
    pub tracks: BTreeMap<String, Vec<String>>,
    /// The second player's spare moves; below 0, the first player's.
    pub spare: i64,
    /// The moves that follow once the fact `won` holds.
    pub prize: usize,
}

fn owned(names: &[&str]) -> Vec<String> {
    names.iter().map(|&name| name.to_owned()).collect()
}

impl Sketch {
    fn new(circuit: &Circuit) -> Self {
        let (circuit, wires) = (circuit.clone(), vec![String::new(); circuit.wires().len()]);
        let (start, actions, tracks) = Default::default();
        Self { circuit, start, actions, wires, tracks, spare: 0, prize: 0 }
    }

    /// A move that uses up some facts, and makes others.
    pub fn add(&mut self, gate: usize, by: Player, name: &str, from: &[&str], to: &[&str]) {
        let name = format!("{}.{name}", self.circuit.gates()[gate].name);
        let (needs, removes, adds) = (owned(from), owned(from), owned(to));
        let (gate, by, forbids) = (Some(gate), Some(by), Vec::new());
        self.actions.push(Action { name, gate, by, needs, forbids, removes, adds });
    }

    pub fn action(&mut self, name: &str) -> &mut Action {
        self.actions.iter_mut().find(|action| action.name == name).expect(name)
    }

    /// The gates of Col, in which cheating costs a move.
    pub fn col(circuit: &Circuit) -> Self {
        let mut sketch = Self::new(circuit);
        for (gate, it) in circuit.gates().iter().enumerate() {
            let (cliques, edges) = match it.kind {
                GateKind::Variable => ("x p0", ""),
                GateKind::True => ("a p0", ""),
                GateKind::Or => ("q0 q1 p0", ""),
                GateKind::And => ("q0 a, q1 b, c p0", "a c, b c"),
                GateKind::Split => ("q0 a, b p0, c p1", "a b, a c"),
                GateKind::Choice => ("q0 a, b p0, c p1", "a b, a c, b c"),
                GateKind::End => ("q0 a", ""),
                GateKind::Goal => ("q0", ""),
            };
            let full = |name: &str| format!("{}.{name}", it.name);
            for name in cliques.split([' ', ',']).filter(|name| !name.is_empty()) {
                let [empty, blue] = ["empty", "blue"].map(|is| format!("{is} {}", full(name)));
                sketch.add(gate, Player::First, name, &[&empty], &[&blue]);
                sketch.start.push(empty);
            }
            for clique in cliques.split(',').chain(edges.split(',')) {
                let names: Vec<String> = clique.split_whitespace().map(full).collect();
                for (place, one) in names.iter().enumerate() {
                    names[..place].iter().for_each(|other| sketch.join(one, other));
                }
            }
            match it.kind {
                GateKind::Variable => {
                    let (empty, red) = (format!("empty {}", full("x")), full("red"));
                    sketch.add(gate, Player::Second, "spoil", &[&empty, &red], &[]);
                    sketch.add(gate, Player::Second, "r", &[&red], &[]);
                    sketch.start.push(red);
                }
                GateKind::Goal => sketch.action(&full("q0")).adds.push("won".to_owned()),
                _ => sketch.spare += cliques.split(',').count() as i64,
            }
        }
        for (number, wire) in circuit.wires().iter().enumerate() {
            let end = |gate: usize, letter: char, wires: &[usize]| {
                let place = wires.iter().position(|&other| other == number).unwrap();
                format!("{}.{letter}{place}", circuit.gates()[gate].name)
            };
            let to = end(wire.to, 'q', circuit.inputs(wire.to));
            sketch.join(&end(wire.from, 'p', circuit.outputs(wire.from)), &to);
            sketch.wires[number] = to;
        }
        sketch
    }

    fn join(&mut self, one: &str, other: &str) {
        self.action(one).forbids.push(format!("blue {other}"));
        self.action(other).forbids.push(format!("blue {one}"));
    }

    /// Stones move along the wires. One that cheats at an `and` is captured, and the goal is a long run.
    pub fn stones(circuit: &Circuit) -> Self {
        let (mut sketch, first) = (Self::new(circuit), Player::First);
        for (gate, it) in circuit.gates().iter().enumerate() {
            let own = |name: &str| format!("{name} in {}", it.name);
            let (held, unused) = ([own("stone 0"), own("stone 1")], own("unused"));
            for (place, (wire, &number)) in it.inputs.iter().zip(circuit.inputs(gate)).enumerate() {
                sketch.add(gate, first, &format!("in{place}"), &[wire], &[&held[place]]);
                sketch.wires[number] = format!("{}.in{place}", it.name);
            }
            let out: Vec<&str> = it.outputs.iter().map(String::as_str).collect();
            sketch.start.push(unused.clone());
            match it.kind {
                GateKind::Variable => {
                    sketch.add(gate, first, "take", &[&unused], &out);
                    sketch.add(gate, Player::Second, "spoil", &[&unused], &[]);
                }
                GateKind::True => sketch.add(gate, first, "go", &[&unused], &out),
                GateKind::And => {
                    sketch.add(gate, first, "go", &[&held[0], &held[1], &unused], &out);
                    sketch.add(gate, first, "rush", &[&held[0], &unused], &[&own("exposed")]);
                    sketch.add(gate, first, "escape", &[&own("exposed")], &out);
                    sketch.add(gate, Player::Second, "capture", &[&own("exposed")], &[]);
                }
                GateKind::Or => {
                    sketch.add(gate, first, "left", &[&held[0], &unused], &out);
                    sketch.add(gate, first, "right", &[&held[1], &unused], &out);
                }
                GateKind::Split => sketch.add(gate, first, "go", &[&held[0], &unused], &out),
                GateKind::Choice => {
                    sketch.add(gate, first, "left", &[&held[0], &unused], &out[..1]);
                    sketch.add(gate, first, "right", &[&held[0], &unused], &out[1..]);
                }
                GateKind::End => {}
                GateKind::Goal => sketch.add(gate, first, "go", &[&held[0], &unused], &["won"]),
            }
        }
        sketch.spare = sketch.actions.len() as i64;
        sketch.prize = sketch.actions.len() + circuit.gates().len();
        sketch
    }

    /// So many moves of one player's, one after another, from a fact on.
    fn run(from: &str, gate: Option<usize>, by: Player, length: usize) -> Vec<Action> {
        let fact = |step| vec![if step == 0 { from.to_owned() } else { format!("{from} {step}") }];
        let step = |step: usize| Action {
            name: format!("{from}-{step}"),
            gate,
            by: Some(by),
            needs: fact(step),
            forbids: vec![format!("{from} past {step}")],
            removes: Vec::new(),
            adds: [fact(step + 1), vec![format!("{from} past {step}")]].concat(),
        };
        (0..length).map(step).collect()
    }

    pub fn rules(&self) -> RulesBoard {
        let (mut rules, mut graph) = (RulesBoard::new(), Graph::undirected());
        for fact in self.start.iter().map(String::as_str).chain(["spare"]) {
            rules.true_fact(fact);
        }
        let owner = if self.spare < 0 { Player::First } else { Player::Second };
        let spare = Self::run("spare", None, owner, self.spare.unsigned_abs() as usize);
        let prize = Self::run("won", Some(self.circuit.goal()), Player::First, self.prize);
        let gates = self.circuit.gates().iter().map(|gate| (gate.name.clone(), Vec::new()));
        let mut gates: BTreeMap<_, _> = gates.collect();
        for action in self.actions.iter().chain(&spare).chain(&prize) {
            let Action { name, gate, by, needs, forbids, removes, adds } = action;
            let [needs, forbids, removes, adds] = [needs, forbids, removes, adds]
                .map(|names| names.iter().map(|name| rules.fact(name)).collect::<Vec<_>>());
            let rule = by.map_or(MoveRule::by_either(), MoveRule::by);
            let rule = rule.needs(needs).forbids(forbids).removes(removes).adds(adds);
            let vertex = graph.add_vertex(name);
            rules.add_move_at(&graph, vertex, rule).unwrap();
            if let Some(gate) = gate {
                gates.get_mut(&self.circuit.gates()[*gate].name).unwrap().push(name.clone());
            }
        }
        let wires = self.circuit.wires().iter().map(|wire| wire.name.clone());
        let mut legend = Legend::of_gates(gates, wires.zip(self.wires.clone()).collect());
        legend.tracks.clone_from(&self.tracks);
        graph.set_legend(legend);
        rules.set_graph(graph);
        rules
    }

    pub fn test(&self) -> Result<GatesResult> {
        test(&self.circuit, self.rules())
    }
}

pub fn test(circuit: &Circuit, rules: RulesBoard) -> Result<GatesResult> {
    let board = Reduced::from_board(rules)?;
    Ok(test_gates(circuit, board.notation(), &Limits::default())?.0)
}
