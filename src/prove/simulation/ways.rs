//! The ways in which a claim can follow from others. They are numbered, the likeliest first.

use itertools::Itertools;

use super::positions::{Positions, Transition};
use crate::certificate::objective::Objective;
use crate::certificate::simulation::{Claim, Exhausted, Label, OwnMove, Side, StateId, Statement};
use crate::game::{Outcome, Player};

/// The first ways of a pair: one defender wins alone. The certificate need not list such a pair.
pub(super) const WAYS_ALONE: usize = 2;

/// A claim that a way rests on.
#[derive(Clone, Copy)]
pub(super) struct Premise {
    pub(super) claim: Claim,
    /// Whether a circle of premises may pass through this one.
    pub(super) may_recur: bool,
}

/// A way of a pair.
enum PairWay {
    Alone(Side),
    Attack(Side),
    /// The defender's move of this number. One past the last is a pass.
    Defence(Side, usize),
}

pub(super) struct Ways<'a, 'b> {
    statement: &'a Statement,
    sides: &'b mut [Positions<'a>; 2],
    /// Each defender's.
    objectives: [Objective; 2],
    /// Those of the way that is being worked out.
    premises: Vec<Premise>,
}

impl<'a, 'b> Ways<'a, 'b> {
    pub(super) fn new(
        statement: &'a Statement,
        sides: &'b mut [Positions<'a>; 2],
        objective: Objective,
    ) -> Self {
        let objectives = [objective, objective.opposite()];
        Self { statement, sides, objectives, premises: Vec::new() }
    }

    pub(super) fn bytes(&self) -> usize {
        self.sides.iter().map(Positions::bytes).sum()
    }

    pub(super) fn states_endless_play(&self) -> bool {
        self.statement.book(Side::Gadget).endless.is_some()
    }

    /// What the starts rest on, unless one of them fails outright.
    pub(super) fn of_starts(&mut self, starts: &[[StateId; 2]]) -> Option<&[Premise]> {
        self.premises.clear();
        let mut cases = starts.iter().cartesian_product(Player::BOTH);
        cases.all(|(&start, player)| self.meets(start, player)).then_some(&self.premises)
    }

    pub(super) fn count(&mut self, claim: Claim) -> usize {
        match claim {
            Claim::Alone(side, id, _) if self.defends(side, id) => self.move_count(side, id) + 1,
            Claim::Alone(..) => 1,
            Claim::Pair(ids) => {
                2 * WAYS_ALONE + self.defences(ids, Side::Gadget) + self.defences(ids, Side::Model)
            }
            Claim::Owed(ids, side, _) => 2 * self.move_count(side, ids[side as usize]),
        }
    }

    /// The premises of a claim's way of this number, unless that way is closed.
    pub(super) fn way(&mut self, claim: Claim, number: usize) -> Option<&[Premise]> {
        self.premises.clear();
        let is_open = match claim {
            Claim::Alone(side, id, exhausted) => self.alone(side, id, exhausted, number),
            Claim::Pair(ids) => match self.pair_way(ids, number) {
                PairWay::Alone(side) => {
                    self.wins(side, ids[side as usize], Exhausted::Nobody, true)
                }
                PairWay::Attack(side) => self.attack(ids, side),
                PairWay::Defence(side, number) => self.defence(ids, side, number),
            },
            Claim::Owed(ids, side, label) => self.owed(ids, side, label, number),
        };
        is_open.then_some(&self.premises)
    }

    fn pair_way(&mut self, ids: [StateId; 2], number: usize) -> PairWay {
        let Some(defence) = number.checked_sub(2 * WAYS_ALONE) else {
            let side = Side::BOTH[number % 2];
            return if number < WAYS_ALONE { PairWay::Alone(side) } else { PairWay::Attack(side) };
        };
        match defence.checked_sub(self.defences(ids, Side::Gadget)) {
            None => PairWay::Defence(Side::Gadget, defence),
            Some(defence) => PairWay::Defence(Side::Model, defence),
        }
    }

    fn defences(&mut self, ids: [StateId; 2], side: Side) -> usize {
        let id = ids[side as usize];
        if self.defends(side, id) { self.move_count(side, id) + 1 } else { 0 }
    }

    fn alone(&mut self, side: Side, id: StateId, exhausted: Exhausted, number: usize) -> bool {
        let (all, mover) = (self.sides[side as usize].moves(id), self.mover(side, id));
        let is_defender = self.defends(side, id);
        let lacks_own_move =
            exhausted == Exhausted::Both || exhausted == Exhausted::Mover && is_defender;
        let moves = match all.split_last() {
            Some((last, others)) if lacks_own_move && last.label == Some(Label::HostsOwn) => others,
            _ => &all[..],
        };
        let is_good_if_stuck = self.is_good_if_stuck(side, mover);
        if !is_defender {
            // Shared moves come last in the list, and are the likeliest to spoil it.
            return (is_good_if_stuck || moves.iter().any(|mv| self.is_sure(mv)))
                && moves.iter().rev().all(|mv| self.is_safe(side, mover, mv, exhausted));
        }
        match moves.get(number) {
            Some(mv) => self.is_sure(mv) && self.is_safe(side, mover, mv, exhausted),
            None => moves.is_empty() && is_good_if_stuck,
        }
    }

    fn is_safe(
        &mut self,
        side: Side,
        mover: Player,
        mv: &Transition,
        exhausted: Exhausted,
    ) -> bool {
        let is_shared = mv.label.is_some();
        if is_shared && self.result(side, mv.to).is_none() && self.host_may_spoil(side, mover) {
            return false;
        }
        let may_recur = self.likes_endless_play(side) || is_shared && !self.states_endless_play();
        self.wins(side, mv.to, exhausted, may_recur)
    }

    fn defence(&mut self, ids: [StateId; 2], side: Side, number: usize) -> bool {
        let (id, other) = (ids[side as usize], ids[side.other() as usize]);
        match self.sides[side as usize].moves(id).get(number) {
            Some(mv) if mv.label.is_none() => {
                self.holds(side.in_order(mv.to, other), self.likes_endless_play(side))
            }
            None if self.statement.host.a_move_never_hurts => {
                let passed = self.sides[side as usize].after_pass(id);
                self.holds(side.in_order(passed, other), false)
            }
            _ => false,
        }
    }

    fn attack(&mut self, ids: [StateId; 2], side: Side) -> bool {
        let (id, other) = (ids[side as usize], ids[side.other() as usize]);
        if self.defends(side, id) {
            return false;
        }
        let (moves, mover) = (self.sides[side as usize].moves(id), self.mover(side, id));
        let is_in_step = self.mover(side.other(), other) == mover;
        if !moves.iter().any(|mv| self.is_sure(mv)) && !self.is_good_if_stuck(side, mover) {
            // With no shared move on offer, being stuck says nothing of the host.
            if moves.is_empty() || !is_in_step {
                return false;
            }
            let others = self.sides[side.other() as usize].moves(other);
            let is_stuck_too = others.iter().all(|it| moves.iter().any(|mv| mv.label == it.label));
            let exhausted = self.statement.host.once_stuck;
            if !is_stuck_too && !self.wins(side.other(), other, exhausted, true) {
                return false;
            }
        }
        moves.iter().all(|mv| match mv.label {
            None => self.holds(side.in_order(mv.to, other), self.likes_endless_play(side)),
            Some(_) if self.result(side, mv.to).is_some_and(|end| self.is_good(side, end)) => true,
            Some(label) => {
                is_in_step && self.owes(side.in_order(mv.to, other), side.other(), label)
            }
        })
    }

    /// Where there is no choice of an answer, it needs no claim of its own.
    fn owes(&mut self, ids: [StateId; 2], side: Side, label: Label) -> bool {
        let id = ids[side as usize];
        let (moves, mover) = (self.sides[side as usize].moves(id), self.mover(side, id));
        let helps = |mv: &&Transition| match mv.label {
            Some(same) => same == label,
            None => self.mover(side, mv.to) == mover,
        };
        match moves.iter().filter(helps).at_most_one() {
            Ok(None) => false,
            Ok(Some(mv)) if mv.label.is_some() => self.answers(ids, side, mv),
            _ => self.rests_on(Claim::Owed(ids, side, label), true),
        }
    }

    /// The answers come first, and then the moves that prepare one.
    fn owed(&mut self, ids: [StateId; 2], side: Side, label: Label, number: usize) -> bool {
        let (id, other) = (ids[side as usize], ids[side.other() as usize]);
        let moves = self.sides[side as usize].moves(id);
        if let Some(mv) = moves.get(number) {
            return mv.label == Some(label) && self.answers(ids, side, mv);
        }
        let mv = moves[number - moves.len()];
        if mv.label.is_some() || self.mover(side, mv.to) != self.mover(side, id) {
            return false;
        }
        match self.result(side, mv.to) {
            Some(result) => self.is_good(side, result),
            None => {
                let owed = Claim::Owed(side.in_order(mv.to, other), side, label);
                self.rests_on(owed, self.likes_endless_play(side))
            }
        }
    }

    fn answers(&mut self, ids: [StateId; 2], side: Side, mv: &Transition) -> bool {
        let (id, other) = (ids[side as usize], ids[side.other() as usize]);
        self.mover(side, mv.to) == self.mover(side.other(), other)
            && self.meets(side.in_order(mv.to, other), self.mover(side, id))
    }

    /// For a pair just after a shared move of `player`, when the host may end the game.
    fn meets(&mut self, ids: [StateId; 2], player: Player) -> bool {
        let suits_a_defender = |&end: &Outcome| {
            let result = |side: Side| self.result(side, ids[side as usize]).unwrap_or(end);
            Side::BOTH.into_iter().any(|side| self.is_good(side, result(side)))
        };
        self.statement.host.ends[player as usize].outcomes().iter().all(suits_a_defender)
            && self.holds(ids, true)
    }

    fn holds(&mut self, ids: [StateId; 2], may_recur: bool) -> bool {
        for side in Side::BOTH {
            if let Some(result) = self.result(side, ids[side as usize]) {
                let other = ids[side.other() as usize];
                return self.is_good(side, result)
                    || self.wins(side.other(), other, Exhausted::Nobody, true);
            }
        }
        self.rests_on(Claim::Pair(ids), may_recur)
    }

    fn wins(&mut self, side: Side, id: StateId, exhausted: Exhausted, may_recur: bool) -> bool {
        if let Some(result) = self.result(side, id) {
            return self.is_good(side, result);
        }
        // The attacker ends the game in the host. Seeing that here saves a claim for most positions.
        let is_spoilt = !self.defends(side, id)
            && exhausted != Exhausted::Both
            && self.statement.host.own_move != OwnMove::None
            && self.host_may_spoil(side, self.mover(side, id));
        !is_spoilt && self.rests_on(Claim::Alone(side, id, exhausted), may_recur)
    }

    fn rests_on(&mut self, claim: Claim, may_recur: bool) -> bool {
        self.premises.push(Premise { claim, may_recur });
        true
    }

    fn host_may_spoil(&self, side: Side, mover: Player) -> bool {
        let ends = self.statement.host.ends[mover as usize].outcomes();
        ends.iter().any(|&end| !self.is_good(side, end))
    }

    fn likes_endless_play(&self, side: Side) -> bool {
        self.statement.book(side).endless.is_some_and(|result| self.is_good(side, result))
    }

    fn is_sure(&self, mv: &Transition) -> bool {
        match mv.label {
            None => true,
            Some(Label::HostsOwn) => false,
            Some(Label::Named(_)) => !self.statement.host.forbids,
        }
    }

    fn is_good(&self, side: Side, result: Outcome) -> bool {
        self.objectives[side as usize].is_met_by(result)
    }

    fn is_good_if_stuck(&self, side: Side, mover: Player) -> bool {
        self.is_good(side, self.statement.book(side).stuck.outcome(mover))
    }

    fn defends(&self, side: Side, id: StateId) -> bool {
        self.mover(side, id) == self.objectives[side as usize].player
    }

    fn mover(&self, side: Side, id: StateId) -> Player {
        self.sides[side as usize].mover(id)
    }

    fn result(&self, side: Side, id: StateId) -> Option<Outcome> {
        self.sides[side as usize].result(id)
    }

    fn move_count(&mut self, side: Side, id: StateId) -> usize {
        self.sides[side as usize].moves(id).len()
    }
}
