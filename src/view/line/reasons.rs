//! Why the loser of a line had no better move: by the solver's word, and by the formula's.

use super::Line;
use super::analysis::Analysis;
use super::words::listed;
use crate::game::{Move, Outcome};
use crate::qbf::{Literal, evaluate};
use crate::{Limits, Result};

/// So many of the other moves are given with their answer.
const MAX_ANSWERED: usize = 3;
/// A remark on the formula is left out if it takes more assignments than this.
const FORMULA_NODES: u64 = 100_000;

impl Analysis {
    /// Plays the line again, and gives a reason for each move of a player who is lost.
    /// Past a limit, no reason is given.
    pub(crate) fn give_reasons(&mut self) -> Result<()> {
        let moves = self.line.moves().to_vec();
        self.back_to(0);
        if self.line.players.is_puzzle() {
            self.say_if_solvable()?;
            return moves
                .into_iter()
                .try_for_each(|mv| self.play(mv).and_then(|()| self.say_if_solvable()));
        }
        for (number, mv) in (1..).zip(moves) {
            let (mover, before) = (self.line.last().mover, self.outcome()?);
            let is_lost =
                mover.is_some_and(|mover| before == Some(Outcome::win_for(mover.opponent())));
            let others = if is_lost { Some(self.others(mv)?) } else { None };
            self.play(mv)?;
            let reason = match (others, before.zip(self.outcome()?)) {
                (Some(others), _) => others + &by_formula(&self.line).unwrap_or_default(),
                (None, Some((before, after))) if before != after => {
                    let [before, after] =
                        [before, after].map(|outcome| self.line.players.result(outcome));
                    format!(
                        "That is a mistake. With perfect play, {before} before it, and {after} after it."
                    )
                }
                _ => continue,
            };
            self.line.steps[number].reason = reason;
        }
        Ok(())
    }

    /// Gives the last step of a puzzle's line its reason.
    fn say_if_solvable(&mut self) -> Result<()> {
        if let (Some(outcome), Some(_)) = (self.outcome()?, self.line.last().mover) {
            let number = self.line.moves().len();
            self.line.steps[number].reason =
                format!("From here, {}.", self.line.players.result(outcome));
        }
        Ok(())
    }

    /// What becomes of the other moves, in a position that is lost.
    fn others(&mut self, played: Move) -> Result<String> {
        let (length, mover) = (self.line.moves().len(), self.line.last().mover);
        let mut described = Vec::new();
        for mv in self.line.legal_moves().into_iter().filter(|&mv| mv != played) {
            let (name, mut answer) = (self.line.name(mv), None);
            if described.len() < MAX_ANSWERED {
                self.play(mv)?;
                if self.line.last().mover != mover {
                    answer = self.best_move()?.map(|answer| self.line.name(answer));
                }
                self.back_to(length);
            }
            described.push(answer.map_or(name.clone(), |answer| format!("{name} (to {answer})")));
        }
        Ok(match described.len() {
            0 => "It is the only legal move.".to_owned(),
            1 => format!("The other move loses too: {}.", described[0]),
            _ => format!("Every other move loses too: {}.", listed(&described)),
        })
    }
}

/// What the formula says of the choice that the last move made.
fn by_formula(line: &Line) -> Option<String> {
    let (formula, [.., before, step]) = (line.formula.as_ref()?, line.steps()) else { return None };
    if let Some((variable, value)) = step.sets.filter(|set| set.0 < formula.prefix().len()) {
        let earlier = (0..variable).map(|earlier| line.value(earlier));
        let values: Vec<bool> = earlier.chain([Some(!value)]).collect::<Option<_>>()?;
        let truth = evaluate(&formula.assign(&values), &Limits::nodes(FORMULA_NODES))?.truth;
        return Some(format!(
            " With {} = {}, the formula would be {truth}.",
            formula.name(variable),
            !value
        ));
    }
    let is = |truth: bool, literal: &Literal| {
        line.value(literal.variable()) == Some(literal.is_positive() == truth)
    };
    let clause = step.clause?;
    if before.clause.is_none() {
        let all_hold =
            formula.clauses().iter().all(|clause| clause.iter().any(|literal| is(true, literal)));
        return all_hold.then(|| " Every clause has a true literal.".to_owned());
    }
    let is_false = formula.clauses().get(clause)?.iter().all(|literal| is(false, literal));
    (is_false && before.literal.is_none())
        .then(|| format!(" Clause {} has no true literal.", clause + 1))
}
