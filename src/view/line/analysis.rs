//! Perfect play that keeps to the legend's route wherever that costs the mover nothing. A line that
//! leaves the route then shows something about the reduction.

use super::Line;
use crate::game::{AnyGame, Game, Move, Outcome};
use crate::solve::{Limit, Search, Solver};
use crate::{Limits, Result};

/// A line of play and a solver, always at the same position. Each answer is `None` at a limit.
pub(crate) struct Analysis {
    pub(crate) line: Line,
    solver: Solver<AnyGame>,
}

impl Analysis {
    /// `game` is a second copy of the line's, at its start.
    pub(crate) fn new(line: Line, game: AnyGame, limits: &Limits) -> Self {
        let mut solver = Solver::new(game, Search::default(), limits);
        line.moves().iter().for_each(|&mv| solver.play(mv));
        Self { line, solver }
    }

    pub(super) fn play(&mut self, mv: Move) -> Result<()> {
        self.line.play(mv)?;
        self.solver.play(mv);
        Ok(())
    }

    /// Takes moves back until so many are left.
    pub(super) fn back_to(&mut self, length: usize) {
        while self.line.moves().len() > length {
            self.line.undo();
            self.solver.undo();
        }
    }

    /// The limit that made an answer `None`, if one has.
    pub(crate) fn limit(&self) -> Option<Limit> {
        self.solver.limit()
    }

    pub(crate) fn outcome(&mut self) -> Result<Option<Outcome>> {
        self.solver.outcome().map_err(|error| self.line.notation.explain(error))
    }

    pub(crate) fn outcome_after(&mut self, mv: Move) -> Result<Option<Outcome>> {
        self.solver.outcome_after(mv).map_err(|error| self.line.notation.explain(error))
    }

    /// `None` also when the game is over.
    pub(crate) fn best_move(&mut self) -> Result<Option<Move>> {
        let moves = self.line.legal_moves();
        let choices = if moves.len() > 1 { &moves[..] } else { &[] };
        let way = choices.first().and_then(|_| self.line.way_to_a_clause());
        for &mv in choices {
            // A move back keeps a win too, but only one for endless play is then won.
            let is_endless = self.line.game.endless().is_some()
                && self.line.closes_a_loop(mv)
                && self.outcome()? == self.line.game.endless();
            if is_endless || self.line.intends(mv) || way.is_some() && self.line.spot(mv) == way {
                let Some(outcome) = self.outcome()? else { return Ok(None) };
                if self.outcome_after(mv)? == Some(outcome)
                    && (is_endless || !self.must_progress(outcome))
                {
                    return Ok(Some(mv));
                }
            }
        }
        self.solver.best_move().map_err(|error| self.line.notation.explain(error))
    }

    /// Whether the mover could go round in circles by moves that all keep this outcome, and so miss it.
    fn must_progress(&self, outcome: Outcome) -> bool {
        self.line.game.endless().is_some_and(|endless| endless != outcome)
    }

    /// Plays on to the end of the game, or round a loop that perfect play keeps to for ever, and gives
    /// the result. At a limit, no move is made.
    pub(crate) fn play_out(&mut self) -> Result<Option<Outcome>> {
        let length = self.line.moves().len();
        let Some(outcome) = self.outcome()? else { return Ok(None) };
        while self.line.result() != Some(outcome) {
            let Some(mv) = self.best_move()? else {
                self.back_to(length);
                return Ok(None);
            };
            self.play(mv)?;
        }
        Ok(Some(outcome))
    }
}
