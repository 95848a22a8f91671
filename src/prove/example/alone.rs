//! Winning alone: a player forces their objective inside one gadget, whatever the host.
//!
//! The player makes only moves that every host allows. The opponent may make any, and the host may
//! end the game or leave them stuck at the worst moment.

use super::open_game::{Exhausted, LocalPosition, OpenGame, SharedMove};
use crate::prove::budget::{BoundedMap, Budget, MemoryPool, Stop};
use crate::prove::objective::Objective;

/// One of the two boards, and the player who is out to get something on it.
pub(super) struct Defender<'a> {
    pub(super) game: &'a dyn OpenGame,
    pub(super) objective: Objective,
    known: BoundedMap<(LocalPosition, Exhausted), bool>,
}

impl<'a> Defender<'a> {
    pub(super) fn new(game: &'a dyn OpenGame, objective: Objective, pool: &MemoryPool) -> Self {
        Self { game, objective, known: pool.table() }
    }

    /// With `Exhausted::One`, it is the objective's player who has no move elsewhere.
    pub(super) fn wins_alone(
        &mut self,
        position: LocalPosition,
        exhausted: Exhausted,
        budget: &mut Budget,
    ) -> Result<bool, Stop> {
        budget.spend(1)?;
        if let Some(result) = self.game.result(position) {
            return Ok(self.objective.is_met_by(result));
        } else if let Some(known) = self.known.get(&(position, exhausted)) {
            return Ok(known);
        }
        let wins = self.search(position, exhausted, budget)?;
        self.known.remember((position, exhausted), wins);
        Ok(wins)
    }

    fn search(
        &mut self,
        position: LocalPosition,
        exhausted: Exhausted,
        budget: &mut Budget,
    ) -> Result<bool, Stop> {
        let (game, objective, mover) = (self.game, self.objective, position.mover);
        let mut moves = game.moves(position);
        if exhausted == Exhausted::Both || exhausted == Exhausted::One && mover == objective.player
        {
            moves.retain(|mv| mv.label != Some(SharedMove::ELSEWHERE));
        }
        let is_good_if_stuck = objective.is_met_by(game.stuck(mover));
        let host_may_spoil =
            game.laws().endings[mover as usize].is_some_and(|end| !objective.is_met_by(end));
        if mover == objective.player {
            for mv in moves.iter().filter(|mv| game.is_sure(mv)) {
                if !(host_may_spoil && mv.label.is_some())
                    && self.wins_alone(mv.next, exhausted, budget)?
                {
                    return Ok(true);
                }
            }
            return Ok(moves.is_empty() && is_good_if_stuck);
        }
        // Shared moves come last in the list, and are the likeliest to spoil it.
        for mv in moves.iter().rev() {
            if host_may_spoil && mv.label.is_some()
                || !self.wins_alone(mv.next, exhausted, budget)?
            {
                return Ok(false);
            }
        }
        Ok(is_good_if_stuck || !game.may_be_stuck(&moves))
    }
}
