//! The proof: each player can get from the real gadget whatever the ideal one offers them.
//!
//! Fix a player P. At an entry, each way that P could play the ideal gadget leaves a set of exits that
//! may follow: an *obligation*. The real gadget, with some of it deleted, *serves* P in a state of the
//! contract if it has the goals that the state promises, and for each of the state's entries, each
//! [`Outside`] and each obligation, P can force a win or one of the obligation's exits, with what is
//! then left serving P in that exit's state. Every visit deletes something, so this recursion ends.
//!
//! **Why that is sound.** Take any host, and a strategy with which P wins it with the ideal gadget in
//! place, even though all that the contract leaves open goes against P: an entry that it does not list,
//! or whose assumptions fail, loses; `either` is the opponent's pick; and in Slime Trail only promised
//! goals make P's moves legal, while any port may make the opponent's so. P plays the real board by
//! keeping an ideal one beside it, with the same host, and a gadget that serves P in the ideal one's
//! state. Outside, P's ideal moves are legal on the real board, as promised goals are there, and the
//! opponent's real moves are legal on the ideal one. At an entry, which must be a listed one, P's
//! strategy picks an obligation and the host is one of the outsides; so P wins inside, or the token
//! leaves at an exit from which P wins the ideal board. Hence P wins the real board.
//!
//! In edge geography the token leaves onto a port, and no host can stop the player there from turning
//! straight back. If the contract does not list that entry, the ideal gadget does not offer it, and the
//! real one must make it useless: P wins inside, or brings the token back to that port.
//!
//! Where there are ties, the same is shown for "wins or ties".

use super::arena::{ArenaPosition, GadgetArena};
use super::obligation::{Obligation, Target, obligations};
use super::outside::Outside;
use crate::gadget::contract::{Entry, Exit};
use crate::game::Player;
use crate::prove::budget::{BoundedMap, Budget, MemoryPool, Stop};
use crate::prove::objective::Objective;
use crate::prove::set::{Set, only};

/// Why the gadget does not serve a player in some state.
pub(in crate::prove) enum Shortfall<'a> {
    NoGoal {
        port: usize,
    },
    /// The obligation cannot be met from the position at this entry, or the entry cannot be made.
    Visit {
        entry: &'a Entry,
        obligation: Obligation,
        start: Option<ArenaPosition>,
    },
}

pub(in crate::prove) struct Prover<'a> {
    pub(super) arena: &'a GadgetArena<'a>,
    budget: &'a mut Budget,
    pub(super) pool: MemoryPool,
    serves: BoundedMap<(Objective, Set, usize), bool>,
    /// For each objective, remainder and target: whether turning back there is useless.
    holds_off: BoundedMap<(Objective, Set, usize, usize, Player), bool>,
}

impl<'a> Prover<'a> {
    pub(in crate::prove) fn new(arena: &'a GadgetArena<'a>, budget: &'a mut Budget) -> Self {
        let pool = budget.pool();
        Self { arena, budget, serves: pool.table(), holds_off: pool.table(), pool }
    }

    pub(super) fn spend(&mut self, nodes: usize) -> Result<(), Stop> {
        self.budget.spend(nodes)
    }

    /// The first failure of the untouched gadget, for any objective.
    pub(in crate::prove) fn first_failure(&mut self) -> Result<Option<Shortfall<'a>>, Stop> {
        let mut failures = Objective::all(self.arena.rules.can_tie())
            .map(|objective| self.failure(objective, self.arena.untouched, 0));
        failures.find_map(Result::transpose).transpose()
    }

    pub(super) fn failure(
        &mut self,
        objective: Objective,
        left: Set,
        state: usize,
    ) -> Result<Option<Shortfall<'a>>, Stop> {
        if let Some(port) = self.missing_goal(left, state) {
            return Ok(Some(Shortfall::NoGoal { port }));
        }
        let arena = self.arena;
        let state = &arena.contract.states[state];
        for entry in state
            .entries
            .iter()
            .filter(|entry| entry.outcome.is_none_or(|end| objective.is_met_by(end)))
        {
            for outside in
                Outside::open(arena.contract, state, entry, left).variants(arena.contract)
            {
                self.spend(1)?;
                let start = arena.enter(entry, left, &outside);
                for mut obligation in self.obligations(objective, entry, &entry.exits, &outside)? {
                    let is_met = match start {
                        Some(start) => self.can_meet(&mut obligation, start)?,
                        // An opponent who cannot enter must move elsewhere, or else is stuck.
                        None => {
                            entry.by != objective.player
                                && objective.is_met_by(arena.stuck(entry.by))
                        }
                    };
                    if !is_met {
                        return Ok(Some(Shortfall::Visit { entry, obligation, start }));
                    }
                }
            }
        }
        Ok(None)
    }

    /// Why the gadget does not serve a player once the token has left at this target.
    pub(super) fn failure_after(
        &mut self,
        objective: Objective,
        left: Set,
        target: Target,
    ) -> Result<Option<Shortfall<'a>>, Stop> {
        match self.failure(objective, left, target.then)? {
            Some(failure) => Ok(Some(failure)),
            None => self.failure_on_turning_back(objective, left, target),
        }
    }

    fn failure_on_turning_back(
        &mut self,
        objective: Objective,
        left: Set,
        target: Target,
    ) -> Result<Option<Shortfall<'a>>, Stop> {
        let contract = self.arena.contract;
        let state = &contract.states[target.then];
        let Some(entry) = state.return_at(contract.doors[target.door], target.by.opponent()) else {
            return Ok(None);
        };
        let outside = Outside::open(contract, state, entry, left);
        let Some(start) = self.arena.enter(entry, left, &outside) else { return Ok(None) };
        let mut obligation = Obligation::new(objective, &outside, vec![target], &self.pool);
        // One more move on offer hurts its player only where being stuck would have won.
        let is_met = if entry.by == objective.player {
            !objective.is_met_by(self.arena.stuck(entry.by))
                || self.can_meet(&mut obligation, start)?
        } else {
            self.can_meet(&mut obligation, start)?
        };
        Ok((!is_met).then_some(Shortfall::Visit { entry, obligation, start: Some(start) }))
    }

    fn missing_goal(&self, left: Set, state: usize) -> Option<usize> {
        let mut promised = self.arena.contract.states[state].goals.iter().copied();
        promised.find(|&port| !self.arena.reaches_goal(only(port) & left, left, None))
    }

    fn serves_after(
        &mut self,
        objective: Objective,
        left: Set,
        target: Target,
    ) -> Result<bool, Stop> {
        let key = (objective, left, target.then);
        let serves = match self.serves.get(&key) {
            Some(known) => known,
            None => self.failure(objective, left, target.then)?.is_none(),
        };
        self.serves.remember(key, serves);
        if !serves || self.arena.contract.states[target.then].returns.is_empty() {
            return Ok(serves);
        }
        let key = (objective, left, target.then, target.door, target.by);
        let holds_off = match self.holds_off.get(&key) {
            Some(known) => known,
            None => self.failure_on_turning_back(objective, left, target)?.is_none(),
        };
        self.holds_off.remember(key, holds_off);
        Ok(holds_off)
    }

    fn obligations(
        &mut self,
        objective: Objective,
        entry: &Entry,
        exits: &[Exit],
        outside: &Outside,
    ) -> Result<impl Iterator<Item = Obligation> + use<>, Stop> {
        let ways = obligations(self.arena.contract, objective, entry, exits, outside, &self.pool)?;
        self.spend(ways.len())?;
        let (outside, pool) = (outside.clone(), self.pool.clone());
        Ok(ways
            .into_iter()
            .map(move |targets| Obligation::new(objective, &outside, targets, &pool)))
    }

    pub(super) fn can_meet(
        &mut self,
        obligation: &mut Obligation,
        position: ArenaPosition,
    ) -> Result<bool, Stop> {
        self.spend(1)?;
        let mover = match position {
            ArenaPosition::Inside { mover, .. } => mover,
            ArenaPosition::Over(outcome) => return Ok(obligation.objective.is_met_by(outcome)),
            ArenaPosition::Out { door, by, left } => {
                for target in obligation
                    .targets
                    .iter()
                    .filter(|target| (target.door, target.by) == (door, by))
                {
                    let goals_stand = || self.missing_goal(left, target.then).is_none();
                    if obligation.is_trusting && goals_stand()
                        || self.serves_after(obligation.objective, left, *target)?
                    {
                        return Ok(true);
                    }
                }
                return Ok(false);
            }
        };
        if let Some(known) = obligation.known.get(&position) {
            return Ok(known);
        }
        let moves = self.arena.moves(position, &obligation.outside);
        if moves.is_empty() {
            return Ok(obligation.objective.is_met_by(self.arena.stuck(mover)));
        }
        // The player needs one move that does it, and the opponent one that does not.
        let wanted = mover == obligation.objective.player;
        let mut answer = !wanted;
        for &(_, next) in &moves {
            if self.can_meet(obligation, next)? == wanted {
                answer = wanted;
                break;
            }
        }
        if moves.len() > 1 {
            obligation.known.remember(position, answer);
        }
        Ok(answer)
    }

    /// An obligation that cannot be met from `position`, when `exits` are still to be had. If there is
    /// none, the position is worth to both players just what those exits are.
    pub(super) fn unmet_obligation(
        &mut self,
        position: ArenaPosition,
        entry: &Entry,
        exits: &[Exit],
        outside: &Outside,
    ) -> Result<Option<Obligation>, Stop> {
        for objective in Objective::all(self.arena.rules.can_tie()) {
            for mut obligation in self.obligations(objective, entry, exits, outside)? {
                if !self.can_meet(&mut obligation, position)? {
                    return Ok(Some(obligation));
                }
            }
        }
        Ok(None)
    }
}
