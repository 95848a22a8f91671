//! The evaluator: expands the outer quantifiers, and hands the innermost block to varisat.
//!
//! Each result comes with its *reason*: those of the loser's choices that the winner's play relies
//! on. If a choice is not among them, the same play answers its other value, which is skipped.

mod innermost;
mod trail;

use std::collections::BTreeSet;

use self::innermost::{Answer, Innermost};
use self::trail::{Cause, Trail};
use super::{Formula, Literal, Quantifier};
use crate::Limits;
use crate::limits::{Limit, Meter};

/// A formula's truth.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Evaluation {
    /// Whether the formula is true.
    pub truth: bool,
    /// Winning values for the outermost block, if its owner wins. Otherwise empty.
    pub witness: Vec<Literal>,
}

/// Decides a formula, or gives `None` at a limit.
///
/// ```
/// let formula = "p cnf 2 2\na 1 0\ne 2 0\n1 2 0\n-1 -2 0".parse()?;
/// assert!(reductio::qbf::evaluate(&formula, &Default::default()).unwrap().truth);
/// # Ok::<(), reductio::Error>(())
/// ```
pub fn evaluate(formula: &Formula, limits: &Limits) -> Option<Evaluation> {
    try_evaluate(formula, limits).ok()
}

/// Decides a formula, or says which limit was hit.
pub fn try_evaluate(formula: &Formula, limits: &Limits) -> Result<Evaluation, Limit> {
    let prefix = formula.prefix();
    let after_last = |end: usize, quantifier| {
        prefix[..end].iter().rposition(|&found| found == quantifier).map_or(0, |place| place + 1)
    };
    let innermost_start =
        after_last(after_last(prefix.len(), Quantifier::Exists), Quantifier::Forall);
    let mut meter = Meter::start(limits);
    let mut innermost = Innermost::new(&meter);
    let mut trail = Trail::new(formula);
    let mut expansions: Vec<Expansion> = Vec::new();
    loop {
        if !meter.spend(1) {
            return Err(meter.limit());
        }
        let mut leaf = match trail.simplify() {
            Some(conflict) => Leaf::falsified(&trail, conflict),
            None if trail.all_satisfied() => Leaf::satisfied(&trail, Vec::new()),
            None => {
                let from = expansions.last().map_or(0, |last| last.choice.variable());
                if let Some(variable) =
                    (from..innermost_start).find(|&variable| trail.value(variable).is_none())
                {
                    let choice = trail.promising_literal(variable);
                    expansions.push(Expansion {
                        choice,
                        trail_length: trail.literals().len(),
                        first_reason: None,
                    });
                    trail.assign(choice, Cause::Choice);
                    continue;
                }
                // The SAT solver counts nodes of its own, which this meter does not see.
                let limit = || match meter.limit() {
                    Limit::Memory => Limit::Nodes,
                    limit => limit,
                };
                match innermost.solve(&trail).ok_or_else(limit)? {
                    Answer::Model(model) => Leaf::satisfied(&trail, model),
                    Answer::Core(core) => Leaf {
                        truth: false,
                        reason: trail.existential_choices_behind(core),
                        extra: Vec::new(),
                    },
                }
            }
        };
        let winner = if leaf.truth { Quantifier::Exists } else { Quantifier::Forall };
        let Some(open) = unwind(&mut expansions, &mut leaf.reason) else {
            let block = prefix.iter().take_while(|&&quantifier| quantifier == winner).count();
            let values = trail.completed_by(&leaf.extra);
            let witness =
                (0..block).map(|variable| Literal::new(variable, values[variable])).collect();
            return Ok(Evaluation { truth: leaf.truth, witness });
        };
        open.first_reason = Some(leaf.reason);
        trail.undo_to(open.trail_length);
        trail.assign(!open.choice, Cause::Choice);
    }
}

/// One quantifier being expanded. The recursion keeps its own stack, as prefixes can be long.
struct Expansion {
    choice: Literal,
    trail_length: usize,
    first_reason: Option<BTreeSet<usize>>,
}

/// Carries a result up to the deepest expansion whose other value must still be tried.
fn unwind<'a>(
    expansions: &'a mut Vec<Expansion>,
    reason: &mut BTreeSet<usize>,
) -> Option<&'a mut Expansion> {
    loop {
        let expansion = expansions.last_mut()?;
        if reason.remove(&expansion.choice.variable()) {
            let Some(mut first) = expansion.first_reason.take() else {
                return expansions.last_mut();
            };
            if first.len() > reason.len() {
                std::mem::swap(&mut first, reason);
            }
            reason.extend(first);
        }
        expansions.pop();
    }
}

struct Leaf {
    truth: bool,
    reason: BTreeSet<usize>,
    /// Values that the winner needs for variables that are not on the trail.
    extra: Vec<Literal>,
}

impl Leaf {
    fn satisfied(trail: &Trail, model: Vec<Literal>) -> Self {
        Self { truth: true, reason: trail.universal_choices_needed(&model), extra: model }
    }

    fn falsified(trail: &Trail, conflict: usize) -> Self {
        let extra: Vec<Literal> =
            trail.clauses()[conflict].iter().map(|&literal| !literal).collect();
        Self { truth: false, reason: trail.existential_choices_behind(extra.clone()), extra }
    }
}
