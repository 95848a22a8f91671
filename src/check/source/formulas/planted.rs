//! Planted formulas: built so that one small thing decides their truth.
//!
//! In a uniform formula a wide clause is true in many ways, a late clause is seldom needed, and the
//! order of play seldom matters. A reduction that loses one of these still agrees on it. Nothing here
//! has to be right for a verdict to be: each formula is evaluated like any other.

mod copying;
mod deciding;

use std::ops::RangeInclusive;

pub(super) use self::copying::copying;
pub(super) use self::deciding::decided_by_one;
use crate::Random;
use crate::qbf::{Literal, Quantifier};

type Clause = Vec<Literal>;
type Width = RangeInclusive<usize>;

/// The same formula, with its last clause put after repeats of the others. This needs no negation.
pub(super) fn last_among_repeats(
    random: &mut Random,
    mut clauses: Vec<Clause>,
    variables: usize,
) -> Vec<Clause> {
    let is_long = random.one_in(2);
    let total = clause_count(random, variables, is_long);
    while (2..total).contains(&clauses.len()) {
        let others = clauses.len() - 1;
        clauses.insert(random.below(others), clauses[random.below(others)].clone());
    }
    clauses
}

/// Slips are at the ends of ranges: this is `most` over a third of the time.
fn often_most(random: &mut Random, least: usize, most: usize) -> usize {
    if random.below(5) < 2 { most } else { random.between(least, most) }
}

fn clause_count(random: &mut Random, variables: usize, is_long: bool) -> usize {
    // That is 32 for 12 variables, and 72 for 32.
    let most = (3 * variables).min(2 * variables.max(12) + 8);
    if is_long { often_most(random, most / 3, most) } else { random.between(1, most / 3) }
}

/// `value`, with a few of the `others`.
fn short_clause(random: &mut Random, value: Literal, others: &[Literal], width: &Width) -> Clause {
    let wanted = [1, 2, 2, 3][random.below(4)].min(*width.end()).max(*width.start());
    let mut clause: Clause =
        others.iter().copied().filter(|other| other.variable() != value.variable()).collect();
    random.shuffle(&mut clause);
    clause.truncate(wanted.saturating_sub(1));
    clause.insert(random.between(0, clause.len()), value);
    clause.shrink_to_fit();
    clause
}

/// Clauses of the least width allowed that together say the same, unless that takes too many.
fn widened(clause: Clause, prefix: &[Quantifier], width: &Width) -> Option<Vec<Clause>> {
    let missing = width.start().saturating_sub(clause.len());
    let spare: Vec<usize> = (0..prefix.len())
        .filter(|&variable| clause.iter().all(|literal| literal.variable() != variable))
        .take(missing)
        .collect();
    if missing > spare.len().min(2) {
        return None;
    }
    let split = |clauses: Vec<Clause>, variable| {
        let halves = |clause: Clause| {
            [true, false].map(|sign| [&clause[..], &[Literal::new(variable, sign)]].concat())
        };
        clauses.into_iter().flat_map(halves).collect()
    };
    Some(spare.into_iter().fold(vec![clause], split))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::qbf::{Formula, evaluate};

    pub(super) fn alternating(length: usize) -> Vec<Quantifier> {
        (0..length).map(|place| Quantifier::Exists.alternated(place)).collect()
    }

    pub(super) fn is_true(prefix: &[Quantifier], clauses: &[Clause]) -> bool {
        let formula = Formula::closed(prefix.to_vec(), clauses.to_vec());
        evaluate(&formula, &Default::default()).unwrap().truth
    }
}
