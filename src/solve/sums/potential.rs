//! A proof that play ends: weights for the facts, such that every move makes the true ones weigh less.
//!
//! They are found as a perceptron would. Only the last pass matters to the proof, as it tests every
//! move against the final weights.

use crate::game::{MoveRule, Rulebook};

const MAX_PASSES: usize = 5000;
/// Among all passes, the effects that may be looked at.
const MAX_STEPS: usize = 2_000_000;

/// A bound on the length of play from any position, if one is found.
pub(super) fn longest_play(book: &Rulebook) -> Option<usize> {
    let steps_per_pass: usize = book.moves.iter().map(|rule| 1 + rule.effects().count()).sum();
    let mut weights = vec![0_i64; book.fact_count()];
    for _ in 0..MAX_PASSES.min(MAX_STEPS / steps_per_pass.max(1)) {
        let mut holds = true;
        for rule in book.moves.iter().filter(|rule| can_be_legal(rule)) {
            let changes: Vec<_> = worst_changes(rule, &weights).collect();
            if changes.iter().map(|&(fact, sign)| weights[fact] * sign).sum::<i64>() >= 0 {
                holds = false;
                changes.iter().for_each(|&(fact, sign)| weights[fact] -= sign);
            }
        }
        if holds {
            return Some(weights.iter().map(|weight| weight.unsigned_abs() as usize).sum());
        }
    }
    None
}

pub(super) fn can_be_legal(rule: &MoveRule) -> bool {
    rule.condition.needs.iter().all(|fact| rule.condition.forbids.binary_search(fact).is_err())
}

/// The facts that a move flips when that goes worst for the weight, with 1 for true and -1 for false.
fn worst_changes(rule: &MoveRule, weights: &[i64]) -> impl Iterator<Item = (usize, i64)> {
    rule.effects().filter_map(|(fact, value)| {
        let sign = if value { 1 } else { -1 };
        let is_demanded = |value| {
            let facts = if value { &rule.condition.needs } else { &rule.condition.forbids };
            facts.binary_search(&fact).is_ok()
        };
        let may_do_harm = !is_demanded(value) && weights[fact.index()] * sign > 0;
        (is_demanded(!value) || may_do_harm).then_some((fact.index(), sign))
    })
}
