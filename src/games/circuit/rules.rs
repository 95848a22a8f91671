//! A circuit as facts and moves.
//!
//! Once the variables are taken, the first player keeps the turn, and goes through the gates in the
//! order of the signals. A wire that is on never hurts them, so only a `choice` leaves them one.

use super::{Circuit, GateKind};
use crate::Result;
use crate::game::{Ending, Fact, MoveRule, Player};
use crate::games::{Links, Mark, RulesBoard, Ruleset, Setup, Spot};

pub(in crate::games) const CIRCUIT: Ruleset = Ruleset::new("circuit", rules)
    .with_summary("Take the variables in turn. The first player must then turn the goal on.")
    .with_links(Links::Wires);

fn rules(setup: &Setup) -> Result<RulesBoard> {
    let circuit = setup.require_circuit()?;
    let mut rules = RulesBoard::new();
    let mut on = Vec::new();
    for (number, wire) in circuit.wires().iter().enumerate() {
        let name = format!("on {}", wire.name);
        let is_true = circuit.gates()[wire.from].kind == GateKind::True;
        on.push(if is_true { rules.true_fact(name) } else { rules.fact(name) });
        rules.show_when(on[number], Spot::Edge(number), Mark::Colour(Player::First));
    }

    // One fact at a time says how far play has got, which solvers follow as they do a token.
    let mut reached = rules.true_fact("taking");
    let mut free = add_variables(circuit, &on, reached, &mut rules)?;
    for &gate in circuit.order() {
        let (name, kind) = (&circuit.gates()[gate].name, circuit.gates()[gate].kind);
        if kind.arity().contains(&0) {
            continue;
        }
        let next = rules.fact(format!("past {name}"));
        let step =
            MoveRule::by(Player::First).again().needs([reached]).removes([reached]).adds([next]);
        add_gate(circuit, gate, &on, &step.forbids(free.drain(..)), &mut rules)?;
        reached = next;
    }

    rules
        .add_ending(Ending::won_by(Player::First).needs([on[circuit.inputs(circuit.goal())[0]]]))?;
    rules.set_stuck(Player::Second);
    Ok(rules)
}

/// Gives the facts that say that each is still free.
fn add_variables(
    circuit: &Circuit,
    on: &[Fact],
    taking: Fact,
    rules: &mut RulesBoard,
) -> Result<Vec<Fact>> {
    let mut all_free = Vec::new();
    for gate in circuit.variables() {
        let name = &circuit.gates()[gate].name;
        let free = rules.true_fact(format!("free {name}"));
        let taken = [on[circuit.outputs(gate)[0]], rules.fact(format!("spoilt {name}"))];
        for (player, taken) in Player::BOTH.into_iter().zip(taken) {
            let take = MoveRule::by(player).needs([taking, free]).removes([free]).adds([taken]);
            let take = rules.add_move(name, take)?;
            rules.set_spot(take, Spot::Vertex(gate));
            rules.show_when(taken, Spot::Vertex(gate), Mark::Colour(player));
        }
        all_free.push(free);
    }
    if all_free.len() % 2 == 1 {
        let passed = rules.fact("passed");
        let pass = MoveRule::by(Player::Second).forbids(all_free.clone()).forbids([passed]);
        rules.add_move("pass", pass.needs([taking]).adds([passed]))?;
    }
    Ok(all_free)
}

/// A move is named after its gate, or in a `choice` after the wire that it turns on.
fn add_gate(
    circuit: &Circuit,
    gate: usize,
    on: &[Fact],
    step: &MoveRule,
    rules: &mut RulesBoard,
) -> Result<()> {
    let facts = |wires: &[usize]| wires.iter().map(|&wire| on[wire]).collect::<Vec<_>>();
    let (inputs, outputs) = (facts(circuit.inputs(gate)), facts(circuit.outputs(gate)));
    let (name, kind) = (&circuit.gates()[gate].name, circuit.gates()[gate].kind);
    // One move for each value of the inputs, so that exactly one is legal.
    for row in 0..1_usize << inputs.len() {
        let mut rule = step.clone();
        for (input, &fact) in inputs.iter().enumerate() {
            rule = if row >> input & 1 == 1 { rule.needs([fact]) } else { rule.forbids([fact]) };
        }
        let is_fed = if kind == GateKind::And { row == 0b11 } else { row != 0 };
        if is_fed && kind == GateKind::Choice {
            for &wire in circuit.outputs(gate) {
                let pick =
                    rules.add_move(&circuit.wires()[wire].name, rule.clone().adds([on[wire]]))?;
                rules.set_spot(pick, Spot::Edge(wire));
            }
        } else {
            let mv =
                rules.add_move(name, if is_fed { rule.adds(outputs.clone()) } else { rule })?;
            rules.set_spot(mv, Spot::Vertex(gate));
        }
    }
    Ok(())
}
