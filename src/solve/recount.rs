//! A second opinion on placement games that counting decides. It has the argument of
//! `structure::contest`, and none of its code: it reads the rules for itself.
//!
//! It applies in normal play where only the moves that are legal now can ever be, none can be made twice,
//! and two moves of one player either rule each other out or do not touch. The hero makes only moves that
//! touch the opponent's, the opponent may pass for free, and then each adds their longest run.

use fixedbitset::FixedBitSet;
use itertools::Itertools;

use super::IS_EAGER;
use super::recursion::with_stack;
use super::table::Table;
use crate::game::{FactGame, Game, MoveRule, Outcome, Player, Winner};
use crate::limits::Meter;

const MAX_MOVES: usize = 2048;

struct Recount {
    /// For each move, those that it rules out, and also those that rule it out.
    kills: Vec<FixedBitSet>,
    touches: Vec<FixedBitSet>,
    owned: [FixedBitSet; 2],
    leads: Table<(FixedBitSet, Player, Player), i64>,
    runs: Table<FixedBitSet, i64>,
}

/// The result, if this way of counting applies and decides it within the limits.
pub(super) fn outcome(game: &FactGame, memory: usize, meter: &mut Meter) -> Option<Outcome> {
    let mut recount = Recount::new(game, memory)?;
    let (all, mover) = (&recount.owned[0] | &recount.owned[1], game.mover());
    // Where most moves are contested, this would be a poor search of the whole game.
    let contested = all
        .ones()
        .filter(|&mv| recount.owned.iter().all(|own| !recount.touches[mv].is_disjoint(own)));
    if 2 * contested.count() > all.len() && !IS_EAGER {
        return None;
    }
    with_stack::<1, _>(3 * all.len(), || {
        if recount.lead(&all, mover, mover, meter)? > 0 {
            Some(Outcome::win_for(mover))
        } else if recount.lead(&all, mover, mover.opponent(), meter)? >= 0 {
            Some(Outcome::win_for(mover.opponent()))
        } else {
            None
        }
    })
}

impl Recount {
    fn new(game: &FactGame, memory: usize) -> Option<Self> {
        let book = game.book();
        let is_legal = |rule: &&MoveRule| {
            rule.condition.demands().all(|(fact, value)| game.holds(fact) == value)
        };
        let (legal, illegal): (Vec<&MoveRule>, Vec<_>) = book.moves.iter().partition(is_legal);
        let keeps_turn = legal.iter().any(|rule| rule.again);
        if keeps_turn
            || !book.endings.is_empty()
            || book.stuck != Winner::Opponent
            || legal.len() > MAX_MOVES
        {
            return None;
        }
        let mut can_be_set = vec![[false; 2]; book.fact_count()];
        for (fact, value) in legal.iter().flat_map(|rule| rule.effects()) {
            can_be_set[fact.index()][usize::from(value)] = true;
        }
        let stays_illegal = |rule: &&MoveRule| {
            let mut unmet =
                rule.condition.demands().filter(|&(fact, value)| game.holds(fact) != value);
            unmet.any(|(fact, value)| !can_be_set[fact.index()][usize::from(value)])
        };
        if can_be_set.contains(&[true; 2]) || !illegal.iter().all(stays_illegal) {
            return None;
        }

        let set_of = |has: &dyn Fn(usize) -> bool| {
            let mut set = FixedBitSet::with_capacity(legal.len());
            set.extend((0..legal.len()).filter(|&mv| has(mv)));
            set
        };
        let rules_out = |one: usize, other: usize| {
            legal[one].effects().any(|(fact, value)| {
                let condition = &legal[other].condition;
                if value { &condition.forbids } else { &condition.needs }
                    .binary_search(&fact)
                    .is_ok()
            })
        };
        let kills = (0..legal.len()).map(|mv| set_of(&|other| rules_out(mv, other))).collect_vec();
        let touches = (0..legal.len())
            .map(|mv| set_of(&|other| kills[mv][other] || kills[other][mv]))
            .collect_vec();
        let owned = Player::BOTH.map(|player| set_of(&|mv| legal[mv].is_for(player)));
        let is_mutual = |own: &FixedBitSet| {
            own.ones().all(|mv| kills[mv][mv] && &kills[mv] & own == &touches[mv] & own)
        };
        let (leads, runs) = (Table::new(memory / 2), Table::new(memory / 2));
        owned.iter().all(is_mutual).then_some(Self { kills, touches, owned, leads, runs })
    }

    fn set_bytes(&self) -> usize {
        self.kills.len() / 8 + 48
    }

    /// How many more moves than the opponent the hero can be sure of.
    fn lead(
        &mut self,
        live: &FixedBitSet,
        mover: Player,
        hero: Player,
        meter: &mut Meter,
    ) -> Option<i64> {
        let key = (live.clone(), mover, hero);
        if let Some(lead) = self.leads.get(&key) {
            return Some(lead);
        }
        meter.charge(1 + live.len() as u64 / 8)?;
        let [own, other] =
            [mover, mover.opponent()].map(|player| live & &self.owned[player as usize]);
        let contested =
            own.ones().filter(|&mv| !self.touches[mv].is_disjoint(&other)).collect_vec();
        // Until the end, all is counted from the mover's side.
        let sign = if mover == hero { 1 } else { -1 };
        let best = meter.deeper(512 + 6 * self.set_bytes() + 8 * contested.len(), |meter| {
            if contested.is_empty() {
                return Some(self.run(own, meter)? - self.run(other, meter)?);
            }
            let mut best = i64::MIN;
            if mover != hero {
                best = sign * self.lead(live, hero, hero, meter)?;
            }
            for mv in contested {
                let after = without(live, &self.kills[mv]);
                best = best.max(1 + sign * self.lead(&after, mover.opponent(), hero, meter)?);
            }
            Some(best)
        })?;
        self.leads.insert(key, self.set_bytes(), sign * best);
        Some(sign * best)
    }

    /// The most of one player's moves that can be made.
    fn run(&mut self, mut moves: FixedBitSet, meter: &mut Meter) -> Option<i64> {
        let mut total = 0;
        while let Some(first) = moves.minimum() {
            let (mut part, mut unvisited) = (moves.clone(), vec![first]);
            while let Some(mv) = unvisited.pop() {
                meter.charge(1)?;
                unvisited.extend(self.touches[mv].intersection(&moves));
                moves.difference_with(&self.touches[mv]);
            }
            part.difference_with(&moves);
            let mut longest = self.runs.get(&part).unwrap_or(0);
            if longest == 0 {
                longest = meter
                    .deeper(512 + 6 * self.set_bytes(), |meter| self.run_of_part(&part, meter))?;
                self.runs.insert(part, self.set_bytes(), longest);
            }
            total += longest;
        }
        Some(total)
    }

    /// A move whose victims all kill each other may as well be made. Any other is made, or is not.
    fn run_of_part(&mut self, part: &FixedBitSet, meter: &mut Meter) -> Option<i64> {
        meter.charge(part.count_ones(..) as u64)?;
        let victims = |mv: usize| &self.kills[mv] & part;
        let is_free = |&mv: &usize| {
            let victims = victims(mv);
            victims.ones().all(|victim| victims.is_subset(&self.kills[victim]))
        };
        if let Some(free) = part.ones().find(is_free) {
            return Some(1 + self.run(without(part, &self.kills[free]), meter)?);
        }
        let mv = part.ones().max_by_key(|&mv| victims(mv).count_ones(..))?;
        let mut others = part.clone();
        others.remove(mv);
        Some(self.run(others, meter)?.max(1 + self.run(without(part, &self.kills[mv]), meter)?))
    }
}

fn without(moves: &FixedBitSet, dead: &FixedBitSet) -> FixedBitSet {
    let mut left = moves.clone();
    left.difference_with(dead);
    left
}
