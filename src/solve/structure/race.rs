//! Positional games in which both players may have sets, and two results are told apart.
//!
//! The *defender* succeeds if the board fills up, and the *attacker* must prevent that. Either both
//! players succeed by holding a set of their own, or both fail by it. [`Family`] says why twins and
//! dominated cells can be dropped.
//!
//! Where sets are wanted, a cell in no set is never worth a move, and a defender without sets is
//! Breaker. Where they are avoided, such cells are passes: twins of each other, and the best of moves.
//! So only their parity counts. There, an attacker without sets is Enforcer.

use super::avoider_enforcer::{AvoiderEnforcer, Turn};
use super::family::{Family, Survey};
use super::maker_breaker::MakerBreaker;
use super::pairing;
use crate::limits::Meter;
use crate::solve::bits::Bits;
use crate::solve::table::Table;

/// What is left of a game, as the mover sees it.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct RaceState<const W: usize> {
    pub(super) own: Family<W>,
    pub(super) other: Family<W>,
    pub(super) mover_attacks: bool,
}

impl<const W: usize> RaceState<W> {
    fn after(&self, cell: usize) -> Self {
        let (own, other) = (self.other.without(Bits::only(cell)), self.own.after_claim(cell));
        Self { own, other, mover_attacks: !self.mover_attacks }
    }

    fn without(&self, cells: Bits<W>) -> Self {
        Self { own: self.own.without(cells), other: self.other.without(cells), ..*self }
    }

    fn pairing(&self, meter: &mut Meter) -> Option<Bits<W>> {
        pairing::find(&[self.own.sets(), self.other.sets()].concat(), meter)
    }

    fn after_pass(self) -> Self {
        Self { own: self.other, other: self.own, mover_attacks: !self.mover_attacks }
    }

    /// The attacker's sets and the defender's.
    fn sides(&self) -> (&Family<W>, &Family<W>) {
        if self.mover_attacks { (&self.own, &self.other) } else { (&self.other, &self.own) }
    }
}

pub(super) struct Race<const W: usize> {
    /// Whether the mover succeeds, by the position and whether sets are avoided.
    successes: Table<(RaceState<W>, bool), bool>,
    survey: Survey<W>,
    maker_breaker: MakerBreaker<W>,
    avoider_enforcer: AvoiderEnforcer<W>,
}

impl<const W: usize> Race<W> {
    pub(super) fn new(cell_count: usize, memory: usize) -> Self {
        Self {
            successes: Table::new(memory / 3),
            survey: Survey::new(cell_count),
            maker_breaker: MakerBreaker::new(cell_count, memory / 3),
            avoider_enforcer: AvoiderEnforcer::new(cell_count, memory / 3),
        }
    }

    /// Whether the mover succeeds, if both players want to hold a set.
    pub(super) fn achieves(
        &mut self,
        mut position: RaceState<W>,
        meter: &mut Meter,
    ) -> Option<bool> {
        if !position.own.last_cells().is_empty() {
            return Some(true);
        }
        self.survey.drop_twins(&mut [&mut position.own, &mut position.other], meter)?;
        let (attack, defence) = position.sides();
        if attack.is_empty() {
            return Some(!position.mover_attacks);
        }
        if defence.is_empty() && position.mover_attacks {
            return Some(self.maker_breaker.maker_to_move(position.own, meter)?.maker_wins);
        }
        if defence.is_empty() {
            return Some(!self.maker_breaker.breaker_to_move(position.other, meter)?.maker_wins);
        }
        if let Some(threat) = position.other.last_cells().first() {
            return Some(!self.achieves(position.after(threat), meter)?);
        }
        self.remember(position, false, |race, position| {
            let paired = position.pairing(meter)?;
            if !paired.is_empty() {
                return race.achieves(position.without(paired), meter);
            }
            for cell in race.survey.by_weight(race.survey.strongest()).into_iter().rev() {
                if !race.achieves(position.after(cell), meter)? {
                    return Some(true);
                }
            }
            Some(false)
        })
    }

    /// Whether the mover succeeds with `free` cells left, if both players want to hold no set.
    pub(super) fn avoids(
        &mut self,
        mut position: RaceState<W>,
        free: usize,
        meter: &mut Meter,
    ) -> Option<bool> {
        self.survey.drop_twins(&mut [&mut position.own, &mut position.other], meter)?;
        let (attack, defence) = position.sides();
        if defence.is_empty() {
            return Some(!position.mover_attacks);
        }
        if attack.is_empty() {
            let enforcer_moves = position.mover_attacks;
            let turn = Turn { enforcer_moves, enforcer_ends: enforcer_moves == (free % 2 == 1) };
            let proof = self.avoider_enforcer.solve(defence.clone(), turn, meter)?;
            return Some(proof.is_some() == enforcer_moves);
        }
        let cells = self.survey.cells.len();
        if (free - cells) % 2 == 1 {
            return Some(!self.avoids(position.after_pass(), cells, meter)?);
        }
        self.remember(position, true, |race, position| {
            let paired = position.pairing(meter)?;
            if !paired.is_empty() {
                return race.avoids(position.without(paired), cells, meter);
            }
            for cell in race.survey.by_weight(race.survey.weakest() - position.own.last_cells()) {
                if !race.avoids(position.after(cell), cells - 1, meter)? {
                    return Some(true);
                }
            }
            Some(false)
        })
    }

    fn remember(
        &mut self,
        position: RaceState<W>,
        is_avoidance: bool,
        search: impl FnOnce(&mut Self, &RaceState<W>) -> Option<bool>,
    ) -> Option<bool> {
        let bytes = position.own.bytes() + position.other.bytes();
        let key = (position, is_avoidance);
        if let Some(succeeds) = self.successes.get(&key) {
            return Some(succeeds);
        }
        let succeeds = search(self, &key.0)?;
        self.successes.insert(key, bytes, succeeds);
        Some(succeeds)
    }
}
