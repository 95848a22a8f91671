//! Perfect play that keeps to the legend's route wherever that costs the mover nothing. A line that
//! leaves the route then shows something about the reduction.

use crate::draw::Story;
use crate::game::{AnyGame, Move, Outcome, legal_moves};
use crate::solve::{Limit, Search, Solver};
use crate::{Limits, Result};

/// A story and a solver, always at the same position. Each answer is `None` at a limit.
pub(crate) struct Table {
    pub(crate) story: Story,
    solver: Solver<AnyGame>,
}

impl Table {
    /// `game` is a second copy of the story's, at its start.
    pub(super) fn new(story: Story, game: AnyGame, limits: &Limits) -> Self {
        let mut solver = Solver::new(game, Search::default(), limits);
        story.line().iter().for_each(|&mv| solver.play(mv));
        Self { story, solver }
    }

    pub(super) fn play(&mut self, mv: Move) -> Result<()> {
        self.story.play(mv)?;
        self.solver.play(mv);
        Ok(())
    }

    /// Takes moves back until so many are left.
    pub(super) fn back_to(&mut self, length: usize) {
        while self.story.line().len() > length {
            self.story.undo();
            self.solver.undo();
        }
    }

    /// Why the last answer was `None`.
    pub(crate) fn limit(&self) -> Option<Limit> {
        self.solver.limit()
    }

    pub(crate) fn outcome(&mut self) -> Result<Option<Outcome>> {
        self.solver.outcome().map_err(|error| self.story.notation().explain(error))
    }

    pub(crate) fn outcome_after(&mut self, mv: Move) -> Result<Option<Outcome>> {
        self.solver.outcome_after(mv).map_err(|error| self.story.notation().explain(error))
    }

    /// `None` also when the game is over.
    pub(crate) fn best_move(&mut self) -> Result<Option<Move>> {
        let moves = legal_moves(self.solver.game());
        for &mv in &moves {
            if moves.len() > 1 && self.story.intends(mv) {
                let Some(outcome) = self.outcome()? else { return Ok(None) };
                if self.outcome_after(mv)? == Some(outcome) {
                    return Ok(Some(mv));
                }
            }
        }
        self.solver.best_move().map_err(|error| self.story.notation().explain(error))
    }

    /// Plays on to the end of the game, and gives the result. At a limit, no move is made.
    pub(crate) fn play_out(&mut self) -> Result<Option<Outcome>> {
        let length = self.story.line().len();
        if self.outcome()?.is_none() {
            return Ok(None);
        }
        while let Some(mv) = self.best_move()? {
            self.play(mv)?;
        }
        let result = self.story.last().result;
        if result.is_none() {
            self.back_to(length);
        }
        Ok(result)
    }
}
