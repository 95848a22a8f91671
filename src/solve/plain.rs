//! The reference solver: minimax that remembers nothing. Its time is exponential in the depth.

use super::cycle::CycleGuard;
use crate::Result;
use crate::game::{Game, Move, Outcome, legal_moves};
use crate::limits::{Meter, nodes_for};

/// A position on the line of play. The stack is explicit, as play can be a million moves deep.
struct Frame {
    untried: Vec<Move>,
    best: Outcome,
}

impl Frame {
    fn bytes(&self) -> usize {
        size_of::<Self>() + self.untried.capacity() * size_of::<Move>()
    }
}

pub(super) fn minimax<G: Game>(game: &mut G, meter: &mut Meter) -> Result<Option<Outcome>> {
    let mut line = Vec::new();
    let outcome = explore(game, meter, &mut line);
    line.into_iter().rev().for_each(|mv| game.undo(mv));
    outcome
}

fn explore<G: Game>(
    game: &mut G,
    meter: &mut Meter,
    line: &mut Vec<Move>,
) -> Result<Option<Outcome>> {
    let mut guard = CycleGuard::default();
    let mut ancestors: Vec<Frame> = Vec::new();
    let mut ancestor_bytes = 0;
    while ancestor_bytes + guard.bytes() <= meter.line_memory() {
        guard.enter(game, line.iter().copied())?;
        let untried = legal_moves(game);
        if !meter.spend(nodes_for(untried.len())) {
            break;
        }
        let best = if untried.is_empty() {
            game.outcome()
        } else {
            Outcome::win_for(game.mover().opponent())
        };
        let mut frame = Frame { untried, best };
        let next = loop {
            if frame.best != Outcome::win_for(game.mover())
                && let Some(next) = frame.untried.pop()
            {
                break next;
            }
            let result = frame.best;
            let Some((parent, mv)) = ancestors.pop().zip(line.pop()) else {
                return Ok(Some(result));
            };
            guard.leave();
            game.undo(mv);
            ancestor_bytes -= parent.bytes();
            frame = parent;
            if result != Outcome::win_for(game.mover().opponent()) {
                frame.best = result;
            }
        };
        ancestor_bytes += frame.bytes();
        ancestors.push(frame);
        line.push(next);
        game.play(next);
    }
    Ok(None)
}
