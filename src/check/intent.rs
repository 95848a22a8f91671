//! The properties of intended play, which the legend describes.
//!
//! - `strategy`: after the moves for a prefix of the variables, the winner is the truth of what is left.
//! - `deviation`: on the way, an undeclared move loses, and a harmless one leaves the winner as it is.

use std::time::Instant;

use super::structure::is_about_play;
use super::{Findings, Violation};
use crate::diagram::Variable;
use crate::game::{AnyGame, Game, Move, Outcome, legal_moves};
use crate::games::{Notation, Setup};
use crate::qbf::{Formula, evaluate};
use crate::reduce::{Claim, OutcomeMap};
use crate::solve::Solver;
use crate::{Error, Limits, Random, Result};

/// Up to so many variables, every prefix is tried.
const SMALL: usize = 4;

/// Adds to the findings, and says whether it came to an end within the limits. If so, the solver is
/// back at the start.
pub(super) fn test(
    solver: &mut Solver<AnyGame>,
    notation: &Notation,
    formula: Option<&Formula>,
    meaning: &OutcomeMap,
    claims: &[Claim],
    limits: &Limits,
    findings: &mut Findings,
) -> Result<bool> {
    let claimed = claims.iter().filter(|claim| is_about_play(claim));
    let Some((formula, legend)) = formula.zip(notation.legend()) else {
        for claim in claimed {
            formula.ok_or_else(|| {
                Error::new(format!("the claim `{claim}` needs quantified formulas as the source"))
            })?;
            findings.record(
                claim.property(),
                Some(Violation::new(claim.property(), "the board has no legend".to_owned())),
            );
        }
        return Ok(true);
    };
    let (listed, needed) = (legend.variables.len(), formula.prefix().len());
    if listed != needed {
        findings.record(
            "strategy",
            Some(Violation::new(
                "strategy",
                format!("the legend has {listed} variables, but the formula has {needed}"),
            )),
        );
        return Ok(true);
    }
    let tests_deviation = claims.contains(&Claim::Deviation);
    let mut walk = Walk {
        solver,
        notation,
        formula,
        variables: &legend.variables,
        meaning,
        limits,
        started: Instant::now(),
        tests_deviation,
        findings,
        values: Vec::new(),
    };
    match walk.all() {
        Err(Stop::Fault(error)) => return Err(error),
        Err(Stop::Limit) => return Ok(false),
        Ok(()) => {}
    }
    findings.record("strategy", None);
    if tests_deviation {
        findings.record("deviation", None);
    }
    Ok(true)
}

enum Stop {
    Limit,
    Fault(Error),
}

fn decided(outcome: Result<Option<Outcome>>) -> Result<Outcome, Stop> {
    outcome.map_err(Stop::Fault)?.ok_or(Stop::Limit)
}

/// Whether a game that is over may have been won before the legend's moves ran out, as by a whole set.
fn may_end_early(game: &AnyGame, notation: &Notation) -> bool {
    match game.facts() {
        Some(game) => game.ending().is_some(),
        // A user's code does not say why its game is over.
        None => notation.board().is_none_or(Setup::states_its_rules),
    }
}

struct Walk<'a> {
    solver: &'a mut Solver<AnyGame>,
    notation: &'a Notation,
    formula: &'a Formula,
    variables: &'a [Variable],
    meaning: &'a OutcomeMap,
    limits: &'a Limits,
    started: Instant,
    tests_deviation: bool,
    findings: &'a mut Findings,
    values: Vec<bool>,
}

impl Walk<'_> {
    fn all(&mut self) -> Result<(), Stop> {
        if self.variables.len() <= SMALL {
            return self.every_extension();
        }
        // The sample depends on the formula alone, so that a failure can be shrunk and replayed.
        let seed = self.formula.clauses().iter().flatten().fold(0_u64, |seed, literal| {
            seed.wrapping_mul(31).wrapping_add(literal.index() as u64)
        });
        let mut random = Random::new(seed, 0);
        let sample: Vec<bool> = self.variables.iter().map(|_| random.one_in(2)).collect();
        for flip in [false, true] {
            for &value in &sample {
                if !self.set_next(value != flip)? {
                    break;
                }
            }
            self.back_to(0, 0);
        }
        Ok(())
    }

    fn every_extension(&mut self) -> Result<(), Stop> {
        let (set, played) = (self.values.len(), self.solver.line().len());
        for value in [true, false].into_iter().filter({
            let more = set < self.variables.len();
            move |_| more
        }) {
            if self.set_next(value)? {
                self.every_extension()?;
            }
            self.back_to(set, played);
        }
        Ok(())
    }

    fn back_to(&mut self, set: usize, played: usize) {
        self.values.truncate(set);
        while self.solver.line().len() > played {
            self.solver.undo();
        }
    }

    /// Plays the next variable's moves, and says whether they were all legal.
    fn set_next(&mut self, value: bool) -> Result<bool, Stop> {
        let variable = &self.variables[self.values.len()];
        let played = self
            .variables
            .iter()
            .zip(&self.values)
            .rev()
            .find_map(|(variable, &value)| variable.moves(value).last());
        let mut previous = played.map_or(self.notation.start_name(), String::as_str);
        self.values.push(value);
        let (route, other_route) = (variable.moves(value), variable.moves(!value));
        let shared = route.iter().zip(other_route).take_while(|(one, other)| one == other).count();
        for (step, name) in route.iter().enumerate() {
            let moves = legal_moves(self.solver.game());
            let Some(&intended) =
                moves.iter().find(|&&mv| self.notation.name(self.solver.game(), mv) == **name)
            else {
                self.solver.game().fault().map_or(Ok(()), |fault| Err(Stop::Fault(fault)))?;
                if moves.is_empty() && may_end_early(self.solver.game(), self.notation) {
                    self.compare_with_the_rest()?;
                } else {
                    let fault = format!("the legend's move {name} is illegal");
                    self.report("strategy", None, None, fault);
                }
                return Ok(false);
            };
            for mv in moves.into_iter().filter(|&mv| mv != intended) {
                if !self.tests_deviation || self.findings.violation("deviation").is_some() {
                    break;
                }
                let stray = self.notation.name(self.solver.game(), mv);
                if stray != **name
                    && (step != shared
                        || other_route.get(step).is_none_or(|other| stray != **other))
                {
                    self.test_deviation(
                        mv,
                        &stray,
                        intended,
                        variable.harmless_after(previous).any(|harmless| harmless == stray),
                    )?;
                }
            }
            self.solver.play(intended);
            previous = name;
        }
        self.compare_with_the_rest()?;
        Ok(true)
    }

    /// Compares the position with what is left of the formula.
    fn compare_with_the_rest(&mut self) -> Result<(), Stop> {
        if self.findings.violation("strategy").is_none() {
            let truth =
                evaluate(&self.formula.assign(&self.values), &self.limits.since(self.started))
                    .ok_or(Stop::Limit)?
                    .truth;
            let outcome = decided(self.solver.outcome())?;
            if !self.meaning.allows(Outcome::of_truth(truth), outcome) {
                self.report(
                    "strategy",
                    None,
                    Some((self.meaning.expected(Outcome::of_truth(truth)), outcome)),
                    format!("the formula is {truth}, but {}", self.in_words(outcome)),
                );
            }
        }
        Ok(())
    }

    fn test_deviation(
        &mut self,
        stray: Move,
        name: &str,
        intended: Move,
        is_harmless: bool,
    ) -> Result<(), Stop> {
        let mover = self.solver.game().mover();
        let outcome = decided(self.solver.outcome_after(stray))?;
        let expected = if is_harmless {
            decided(self.solver.outcome_after(intended))?
        } else {
            Outcome::win_for(mover.opponent())
        };
        if outcome != expected {
            let outcomes = Some((expected, outcome));
            let [outcome, expected] = [outcome, expected].map(|result| self.in_words(result));
            let whose = if self.solver.game().is_puzzle() {
                "the".to_owned()
            } else {
                format!("{mover}'s")
            };
            let message = if is_harmless {
                format!(
                    "{whose} move {name} is declared harmless, but after it {outcome}, while on the route {expected}"
                )
            } else {
                format!("{whose} undeclared move {name} should lose, but after it {outcome}")
            };
            self.report("deviation", Some(stray), outcomes, message);
        }
        Ok(())
    }

    fn in_words(&self, outcome: Outcome) -> String {
        outcome.in_words(self.solver.game().is_puzzle())
    }

    fn report(
        &mut self,
        property: &'static str,
        last_move: Option<Move>,
        outcomes: Option<(Outcome, Outcome)>,
        fault: String,
    ) {
        let assignment: Vec<String> = self
            .values
            .iter()
            .enumerate()
            .map(|(variable, value)| format!("{} = {value}", self.formula.name(variable)))
            .collect();
        let line = self.solver.line().iter().copied().chain(last_move).collect();
        let message = format!("with {}, {fault}", assignment.join(", "));
        let violation = Violation { line, outcomes, ..Violation::new(property, message) };
        self.findings.record(property, Some(violation));
    }
}
