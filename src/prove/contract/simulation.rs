//! The search: can each player get from the real gadget whatever the ideal one offers them?
//!
//! The real gadget, with some of it deleted, *serves* a player in a state of the contract if it has
//! the goals that the state promises, and for each of the state's entries, each [`Outside`] and each
//! obligation, the player can force their objective or one of the obligation's exits, with what is then
//! left serving them in that exit's state. Every visit deletes something, so this recursion ends.
//!
//! Nothing here is trusted for a proof. `certificate/contract.rs` has the argument, and checks what is
//! recorded here. The cases must come in its order.

use super::arena::{ArenaPosition, GadgetArena};
use super::obligation::{Obligation, Target, obligations};
use super::outside::Outside;
use super::record::Record;
use crate::certificate::contract::{Choice, Leaving, Situation};
use crate::gadget::contract::{Entry, Exit};
use crate::game::Player;
use crate::prove::budget::{BoundedMap, Budget, MemoryPool, Stop};
use crate::prove::objective::Objective;
use crate::prove::set::{Set, only};

/// So many choices are kept as the search made them, needed or not. A longer strategy is traced.
const FEW_CHOICES: usize = 32;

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
    /// For a certificate. It is dropped if it outgrows its memory, as a refutation needs none.
    pub(super) record: Option<Record>,
}

impl<'a> Prover<'a> {
    pub(in crate::prove) fn new(arena: &'a GadgetArena<'a>, budget: &'a mut Budget) -> Self {
        let pool = budget.pool();
        Self { arena, budget, serves: pool.table(), holds_off: pool.table(), pool, record: None }
    }

    /// A prover that keeps what it finds, in a third of the memory.
    pub(super) fn recording(arena: &'a GadgetArena<'a>, budget: &'a mut Budget) -> Self {
        let for_record = budget.memory / 3;
        let pool = Budget { memory: budget.memory - for_record, ..budget.clone() }.pool();
        let record = Some(Record::new(for_record));
        Self { arena, budget, serves: pool.table(), holds_off: pool.table(), pool, record }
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
        let situation = Situation { objective, state, left, leaving: None };
        self.as_lemma(situation, |prover| prover.failure_at_an_entry(objective, left, state))
    }

    /// Records the situation with the cases that `search` settles, unless that finds a failure.
    fn as_lemma(
        &mut self,
        situation: Situation,
        search: impl FnOnce(&mut Self) -> Result<Option<Shortfall<'a>>, Stop>,
    ) -> Result<Option<Shortfall<'a>>, Stop> {
        let first_case = self.record.as_ref().map_or(0, Record::case_count);
        let failure = search(self)?;
        if let Some(record) = &mut self.record {
            record.end_lemma(situation, first_case, failure.is_none());
        }
        self.record.take_if(|record| !record.has_room(0));
        Ok(failure)
    }

    fn failure_at_an_entry(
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
                        Some(start) => self.settle(&mut obligation, start)?,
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
        let leaving = Some(Leaving { door: target.door, by: target.by });
        self.as_lemma(Situation { objective, state: target.then, left, leaving }, |prover| {
            // One more move on offer hurts its player only where being stuck would have won.
            if entry.by == objective.player && !objective.is_met_by(prover.arena.stuck(entry.by)) {
                return Ok(None);
            }
            let outside = Outside::open(contract, state, entry, left);
            let Some(start) = prover.arena.enter(entry, left, &outside) else { return Ok(None) };
            let mut obligation = Obligation::new(objective, &outside, vec![target], &prover.pool);
            let is_met = prover.settle(&mut obligation, start)?;
            Ok((!is_met).then_some(Shortfall::Visit { entry, obligation, start: Some(start) }))
        })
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

    /// As `can_meet`, for a whole case of the proof: its strategy is recorded.
    pub(super) fn settle(
        &mut self,
        obligation: &mut Obligation,
        start: ArenaPosition,
    ) -> Result<bool, Stop> {
        if !self.can_meet(obligation, start)? {
            return Ok(false);
        }
        let mut strategy = Vec::new();
        if obligation.choices.len() < FEW_CHOICES {
            strategy = std::mem::take(&mut obligation.choices);
        } else {
            self.trace(obligation, start, &mut self.pool.table(), &mut strategy)?;
        }
        if let Some(record) = &mut self.record {
            record.add_case(strategy);
        }
        self.record.take_if(|record| !record.has_room(0));
        Ok(true)
    }

    /// Adds the choices that the player needs from a position in which the obligation can be met.
    fn trace(
        &mut self,
        obligation: &mut Obligation,
        position: ArenaPosition,
        seen: &mut BoundedMap<ArenaPosition, ()>,
        strategy: &mut Vec<Choice>,
    ) -> Result<(), Stop> {
        self.spend(1)?;
        self.record.take_if(|record| !record.has_room(strategy.len()));
        let ArenaPosition::Inside { token, mover, .. } = position else { return Ok(()) };
        if self.record.is_none()
            || self.arena.wins_at_once(token, mover)
            || seen.get(&position).is_some()
        {
            return Ok(());
        }
        let moves = self.arena.moves(position, &obligation.outside);
        if moves.len() > 1 {
            seen.remember(position, ());
        }
        let is_a_choice = moves.len() > 1 && mover == obligation.objective.player;
        for (mv, next) in moves {
            if !is_a_choice {
                self.trace(obligation, next, seen, strategy)?;
            } else if self.can_meet(obligation, next)? {
                strategy.extend(self.arena.choice(position, (mv, next)));
                return self.trace(obligation, next, seen, strategy);
            }
        }
        Ok(())
    }

    pub(super) fn can_meet(
        &mut self,
        obligation: &mut Obligation,
        position: ArenaPosition,
    ) -> Result<bool, Stop> {
        self.spend(1)?;
        let mover = match position {
            ArenaPosition::Inside { token, mover, .. } if self.arena.wins_at_once(token, mover) => {
                return Ok(mover == obligation.objective.player);
            }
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
        for &(mv, next) in &moves {
            if self.can_meet(obligation, next)? == wanted {
                let is_kept = self.record.is_some() && obligation.choices.len() < FEW_CHOICES;
                if wanted && moves.len() > 1 && is_kept {
                    obligation.choices.extend(self.arena.choice(position, (mv, next)));
                }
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
                if !self.settle(&mut obligation, position)? {
                    return Ok(Some(obligation));
                }
            }
        }
        Ok(None)
    }
}
