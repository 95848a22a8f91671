//! The proof: whatever a player can force in a host with the model, they can force with the gadget.
//!
//! Put the gadget and the model into two copies of one host. Fix an objective of a player P, such as
//! "wins". P defends the board with the gadget. The opponent defends the one with the model, and is out
//! for any other result. A pair of positions *holds* if, for every host that has seen the same shared
//! moves on both boards, at least one defender can force their objective. It holds by any of these
//! rules:
//!
//! 1. A defender wins alone, as `alone.rs` defines it.
//! 2. A defender is to move, and has an inner move after which the pair holds. So a player may answer
//!    a move inside at once, or match it on the other board. Where a move never hurts, they may pass.
//! 3. An attacker is to move, and the pair holds after each of their moves. A shared move must be on
//!    offer to the same player on the other board, and is made on both. If the host may leave the
//!    attacker stuck, with a result that the defender does not want, then they are stuck on the other
//!    board too, or win it alone now that the host has no move for them.
//!
//! **Why that is sound.** Fix a host, and use induction on the length of play that is left on the two
//! boards together. Rules 1 and 2 are immediate. In rule 3, suppose that the defender cannot force the
//! objective. Then the attacker is stuck, which the rule covers, or has a move that keeps it so. After
//! that move the pair holds, so the other board's defender succeeds there. If the move was inner, that
//! board has not changed. If it was shared, that defender is the same player, and can make it, as the
//! two hosts are alike; and if it ends the game in the host, it ends both with one result.
//!
//! A shared move shortens the host, though the pair may come back to what it was. So a pair may rely on
//! itself: every such circle has a shared move in it. If each starting pair holds for each objective,
//! then where the model gives P an objective the opponent cannot stop it there, so P has it with the
//! gadget. That is shown for both players, and so the two boards have the same result.

use super::alone::Defender;
use super::open_game::{Exhausted, LocalPosition, OpenGame, Transition};
use crate::prove::budget::{BoundedMap, Budget, Stop};
use crate::prove::objective::Objective;

/// Keeps the search within a thread's stack.
const MAX_DEPTH: usize = 1000;

/// A position of the gadget, and one of the model.
type PositionPair = [LocalPosition; 2];

#[derive(Clone, Copy, PartialEq)]
enum PairStatus {
    /// It is being worked out, and is taken to hold meanwhile.
    Open {
        is_relied_on: bool,
    },
    Holds,
    Fails,
}

/// Whether the gadget is shown to act as the model.
pub(super) fn simulates(
    games: [&dyn OpenGame; 2],
    can_tie: bool,
    budget: &mut Budget,
) -> Result<bool, Stop> {
    for objective in Objective::all(can_tie) {
        // The list of pairs that hold can take twice as much as the table of them.
        let pool = Budget { memory: budget.memory / 3, ..budget.clone() }.pool();
        let sides = [
            Defender::new(games[0], objective, &pool),
            Defender::new(games[1], objective.opposite(), &pool),
        ];
        let mut simulation =
            Simulation { sides, budget, known: pool.table(), held: Vec::new(), depth: 0 };
        for starts in games[0].starts().into_iter().zip(games[1].starts()) {
            if !simulation.holds(starts.into())? {
                return Ok(false);
            }
            simulation.held.clear();
        }
    }
    Ok(true)
}

struct Simulation<'a> {
    sides: [Defender<'a>; 2],
    budget: &'a mut Budget,
    known: BoundedMap<PositionPair, PairStatus>,
    /// The pairs found to hold, in order. They are forgotten if one that they may rely on fails.
    held: Vec<PositionPair>,
    depth: usize,
}

impl Simulation<'_> {
    fn holds(&mut self, pair: PositionPair) -> Result<bool, Stop> {
        for (side, position) in self.sides.iter_mut().zip(pair) {
            if side.wins_alone(position, Exhausted::Neither, self.budget)? {
                return Ok(true);
            }
        }
        if self.sides.iter().zip(pair).any(|(side, position)| side.game.result(position).is_some())
        {
            return Ok(false);
        }
        match self.known.get(&pair) {
            Some(PairStatus::Open { .. }) => {
                self.known.replace(pair, PairStatus::Open { is_relied_on: true });
                return Ok(true);
            }
            Some(status) => return Ok(status == PairStatus::Holds),
            None if self.depth == MAX_DEPTH => {
                return Err(Stop::TooLarge("a line of play may have 1,000 moves"));
            }
            None => self.known.insert(pair, PairStatus::Open { is_relied_on: false })?,
        }
        let held_before = self.held.len();
        self.depth += 1;
        let holds = self.holds_by_a_move(pair)?;
        self.depth -= 1;
        if holds {
            self.held.push(pair);
        } else if self.known.get(&pair) == Some(PairStatus::Open { is_relied_on: true }) {
            self.held.drain(held_before..).for_each(|pair| self.known.remove(&pair));
        }
        self.known.replace(pair, if holds { PairStatus::Holds } else { PairStatus::Fails });
        Ok(holds)
    }

    fn holds_by_a_move(&mut self, pair: PositionPair) -> Result<bool, Stop> {
        let moves = [0, 1].map(|side| self.sides[side].game.moves(pair[side]));
        let is_defenders_turn =
            [0, 1].map(|side| pair[side].mover == self.sides[side].objective.player);
        for side in (0..2).filter(|&side| !is_defenders_turn[side]) {
            if self.withstands(pair, side, &moves[side], &moves[1 - side])? {
                return Ok(true);
            }
        }
        for side in (0..2).filter(|&side| is_defenders_turn[side]) {
            let inner = moves[side].iter().filter(|mv| mv.label.is_none()).map(|mv| mv.next);
            let pass = LocalPosition { mover: pair[side].mover.opponent(), ..pair[side] };
            for next in inner.chain(self.sides[side].game.laws().a_move_never_hurts.then_some(pass))
            {
                if self.holds(changed(pair, side, next))? {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    /// Rule 3, for the attacker on one side. `others` are the moves on the other board.
    fn withstands(
        &mut self,
        pair: PositionPair,
        side: usize,
        moves: &[Transition],
        others: &[Transition],
    ) -> Result<bool, Stop> {
        let (other, mover) = (1 - side, pair[side].mover);
        let mut pairs = Vec::with_capacity(moves.len());
        for mv in moves {
            let after = changed(pair, side, mv.next);
            if mv.label.is_none() {
                pairs.push(after);
                continue;
            }
            match others.iter().find(|same| same.label == mv.label && pair[other].mover == mover) {
                Some(same) => pairs.push(changed(after, other, same.next)),
                None => return Ok(false),
            }
        }
        let game = self.sides[side].game;
        if game.may_be_stuck(moves) && !self.sides[side].objective.is_met_by(game.stuck(mover)) {
            // With no shared move on offer, being stuck says nothing of the host.
            if moves.is_empty() {
                return Ok(false);
            }
            let is_stuck_too =
                others.iter().all(|same| moves.iter().any(|mv| mv.label == same.label));
            let exhausted = game.laws().once_stuck;
            if !is_stuck_too
                && !self.sides[other].wins_alone(pair[other], exhausted, self.budget)?
            {
                return Ok(false);
            }
        }
        for pair in pairs {
            if !self.holds(pair)? {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

fn changed(mut pair: PositionPair, side: usize, position: LocalPosition) -> PositionPair {
    pair[side] = position;
    pair
}
