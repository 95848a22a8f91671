//! Schaefer's game on a positive CNF to planar circuits, after Hearn.
//!
//! The variables' wires run side by side, each from its first clause to its last. A clause's wire sweeps
//! across them from the left. It takes in each of its variables by a split and an `or`, and passes each
//! wire that runs on by a crossover. At the right, an `and` joins it to the clauses before it.

use crate::Result;
use crate::gadget::Gadgets;
use crate::games::GateKind::{And, Choice, Or, Split, True, Variable};
use crate::games::{Ruleset, Setup, Wiring};
use crate::qbf::PositiveCnf;
use crate::reduce::{Recipe, refuse_if_too_large};

pub(super) const RECIPE: Recipe =
    Recipe::from_positive_cnf("planar-circuit", Ruleset::CIRCUIT, build)
        .with_summary("positive CNF to planar circuits")
        .reconstructed("after Hearn (Games, Puzzles, and Computation, 2006)")
        .with_claims(&["planar", "size<=35n*m + 5l + 5n + 10m + 5"])
        .with_max_size(6);

const CROSSOVER_GATES: usize = 14;

fn build(cnf: &PositiveCnf, _: &Gadgets) -> Result<Setup> {
    let (count, clauses) = (cnf.formula().prefix().len(), cnf.formula().clauses());
    refuse_if_too_large(CROSSOVER_GATES * count * clauses.len(), "gates")?;
    let mut uses = vec![None; count];
    for (number, clause) in clauses.iter().enumerate() {
        for literal in clause {
            uses[literal.variable()].get_or_insert([number; 2])[1] = number;
        }
    }

    let mut wiring = Wiring::default();
    let mut row: Vec<usize> = (0..count).flat_map(|_| wiring.add::<1>(Variable, [])).collect();
    let mut all_so_far = None;
    for (number, clause) in clauses.iter().enumerate() {
        let mut sweep = None;
        for (variable, wire) in row.iter_mut().enumerate() {
            let Some([first, last]) = uses[variable] else { continue };
            let runs_on = (first..last).contains(&number);
            let has_begun = sweep.is_some();
            if clause.iter().any(|literal| literal.variable() == variable) {
                let mut tap = *wire;
                if runs_on {
                    [tap, *wire] = wiring.add(Split, [tap]);
                }
                sweep = Some(sweep.map_or(tap, |sweep| wiring.add::<1>(Or, [sweep, tap])[0]));
            }
            if let Some(sweep) = sweep.as_mut().filter(|_| has_begun && runs_on) {
                [*sweep, *wire] = cross(&mut wiring, *sweep, *wire);
            }
        }
        let holds = sweep.unwrap_or_else(|| never_on(&mut wiring));
        all_so_far = Some(all_so_far.map_or(holds, |all| wiring.add::<1>(And, [holds, all])[0]));
    }
    let to_goal = all_so_far.unwrap_or_else(|| wiring.add::<1>(True, [])[0]);
    Ok(wiring.finish(to_goal)?.into())
}

/// Gives the wires that carry `a` and `b` on, once they have crossed.
///
/// The middle is on if both are, or if one is and its `choice` vouches for it. That `choice` then
/// cannot let the other one out.
fn cross(wiring: &mut Wiring, a: usize, b: usize) -> [usize; 2] {
    let [[only_a, b_may_leave], [only_b, a_may_leave]] = [(); 2].map(|()| either(wiring));
    let [[a1, a2], [b1, b2]] = [a, b].map(|wire| wiring.add(Split, [wire]));
    let [[left], [both], [right]] =
        [[only_a, a1], [a2, b1], [b2, only_b]].map(|pair| wiring.add(And, pair));
    let [left_or_both] = wiring.add(Or, [left, both]);
    let [middle] = wiring.add(Or, [left_or_both, right]);
    let [to_b, to_a] = wiring.add(Split, [middle]);
    [[to_a, a_may_leave], [b_may_leave, to_b]].map(|pair| wiring.add::<1>(And, pair)[0])
}

/// Two wires, of which one can be on.
fn either(wiring: &mut Wiring) -> [usize; 2] {
    let [always] = wiring.add(True, []);
    wiring.add(Choice, [always])
}

fn never_on(wiring: &mut Wiring) -> usize {
    let both = either(wiring);
    wiring.add::<1>(And, both)[0]
}
