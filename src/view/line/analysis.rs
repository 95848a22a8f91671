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

    /// `None` also when the game is over, and in an unsolvable puzzle.
    pub(crate) fn best_move(&mut self) -> Result<Option<Move>> {
        let moves = self.line.legal_moves();
        let has_choice = moves.len() > 1 && !self.line.players.is_puzzle();
        let way = has_choice.then(|| self.line.way_to_a_clause()).flatten();
        let endless = self.line.game.endless();
        for mv in moves.into_iter().filter(|_| has_choice) {
            let is_wanted = self.line.intends(mv)
                || way.is_some() && self.line.spot(mv) == way
                || endless.is_some() && self.line.closes_a_loop(mv);
            if !is_wanted {
                continue;
            }
            let Some(outcome) = self.outcome()? else { return Ok(None) };
            // Where the game must be brought to an end, only the solver knows which moves make progress.
            if endless.is_some_and(|endless| endless != outcome) {
                break;
            }
            if self.outcome_after(mv)? == Some(outcome) {
                return Ok(Some(mv));
            }
        }
        self.solver.best_move().map_err(|error| self.line.notation.explain(error))
    }

    /// Plays on to the end of the game, or round a loop that perfect play keeps to for ever, and gives
    /// the result. At a limit, and in an unsolvable puzzle, no move is made.
    pub(crate) fn play_out(&mut self) -> Result<Option<Outcome>> {
        let length = self.line.moves().len();
        let Some(outcome) = self.outcome()? else { return Ok(None) };
        if self.line.players.is_puzzle() && outcome != Outcome::First {
            return Ok(Some(outcome));
        }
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
