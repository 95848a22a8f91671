//! Placement games in normal play whose players have different moves, such as Snort and Col.
//!
//! A position is the sum of its components, so small ones that are [`Cold`] are replaced by their
//! value. That counts harmless moves without telling them apart. A greater number is never worse, so
//! one entry in the table answers for a range of them.
//!
//! A live move can only help its owner, who is free to ignore it. So a move is no better than one that
//! leaves the mover all that it leaves, and the opponent no more. That also covers twins.

use std::cmp::Reverse;

use super::bits::{Bits, with_width};
use super::cold::{BestOptions, Cold};
use super::conflicts::{Conflicts, Matrix};
use super::engine::{PlacementSolver, level_bytes, spend_steps, with_stack};
use super::table::Table;
use crate::game::{FactGame, Game, Outcome, Player};
use crate::limits::Meter;

/// The size up to which it pays to value a component.
pub(super) const SMALL: usize = 12;

/// A solver that values components of up to `small` moves, which must be at most 32.
pub(super) fn engine(
    conflicts: &Conflicts,
    small: usize,
    memory: usize,
) -> Box<dyn PlacementSolver> {
    with_width!(conflicts.len(), W => Box::new(PartizanSearch::<W> {
        matrix: Matrix::new(conflicts),
        small,
        values: Table::new(memory / 4),
        thresholds: Table::new(memory / 4 * 3),
    }))
}

/// The numbers with which the mover is known to lose, and to win.
#[derive(Clone, Copy)]
struct Threshold {
    lost_up_to: i64,
    won_from: i64,
}

struct PartizanSearch<const W: usize> {
    matrix: Matrix<W>,
    small: usize,
    /// Small components, with their value if they are cold.
    values: Table<Bits<W>, Option<Cold>>,
    /// By the moves that are not valued, the mover, and the nimber of the rest.
    thresholds: Table<(Bits<W>, Player, u8), Threshold>,
}

impl<const W: usize> PlacementSolver for PartizanSearch<W> {
    fn outcome(&mut self, game: &FactGame, meter: &mut Meter) -> Option<Outcome> {
        let (live, mover) = (self.matrix.live(game), game.mover());
        let wins =
            with_stack::<W, _>(live.len(), || self.wins(live, Cold::default(), mover, meter))?;
        Some(Outcome::win_for(if wins { mover } else { mover.opponent() }))
    }
}

/// A value for the first player as one for `player`, or the reverse.
fn seen_by(player: Player, value: Cold) -> Cold {
    if player == Player::First { value } else { value.negated() }
}

impl<const W: usize> PartizanSearch<W> {
    /// Whether the mover wins the sum of these moves and a game that is worth `rest` to the mover.
    fn wins(
        &mut self,
        live: Bits<W>,
        rest: Cold,
        mover: Player,
        meter: &mut Meter,
    ) -> Option<bool> {
        let (open, valued) = self.split(live, meter)?;
        let rest = rest + seen_by(mover, valued);
        let [own, other] =
            [mover, mover.opponent()].map(|player| open & self.matrix.owned[player as usize]);
        if rest.with_spare_moves(-(other.len() as i64)).is_won() {
            return Some(true);
        }
        if !rest.with_spare_moves(own.len() as i64).is_won() {
            return Some(false);
        }

        let key = (open, mover, rest.nimber);
        let unknown = Threshold { lost_up_to: i64::MIN, won_from: i64::MAX };
        let mut threshold = self.thresholds.get(&key).unwrap_or(unknown);
        if rest.number >= threshold.won_from || rest.number <= threshold.lost_up_to {
            return Some(rest.number >= threshold.won_from);
        }
        let wins = meter.deeper(level_bytes::<W>(own.len()), |meter| {
            self.has_winning_move(own, other, rest, mover, meter)
        })?;
        if wins {
            threshold.won_from = rest.number;
        } else {
            threshold.lost_up_to = rest.number;
        }
        self.thresholds.insert(key, 0, threshold);
        Some(wins)
    }

    fn has_winning_move(
        &mut self,
        own: Bits<W>,
        other: Bits<W>,
        rest: Cold,
        mover: Player,
        meter: &mut Meter,
    ) -> Option<bool> {
        let gain = |kills: Bits<W>| (other & kills).len() as i16 - (own & kills).len() as i16;
        let mut moves = Vec::with_capacity(own.len());
        moves.extend(own.iter().map(|mv| (Reverse(gain(self.matrix.kills[mv])), mv as u16)));
        moves.sort_unstable();
        spend_steps::<W>(meter, 2 * moves.len())?;

        let mut tried = Bits::EMPTY;
        for mv in moves.into_iter().map(|(_, mv)| usize::from(mv)) {
            let kills = self.matrix.kills[mv];
            let is_as_good = |rival: usize| {
                let rival = self.matrix.kills[rival];
                (own & rival).is_subset(&kills) && (other & kills).is_subset(&rival)
            };
            if (tried & kills).iter().any(is_as_good) {
                continue;
            }
            if !self.wins((own | other) - kills, rest.negated(), mover.opponent(), meter)? {
                return Some(true);
            }
            tried.insert(mv);
        }
        for option in rest.options() {
            if !self.wins(own | other, option.negated(), mover.opponent(), meter)? {
                return Some(true);
            }
        }
        Some(false)
    }

    /// The components that are large or not cold, and the value of the others.
    fn split(&mut self, mut live: Bits<W>, meter: &mut Meter) -> Option<(Bits<W>, Cold)> {
        let (mut open, mut sum, mut steps) = (Bits::EMPTY, Cold::default(), 0);
        while let Some(component) = self.matrix.take_component(&mut live, &mut steps) {
            let value =
                if component.len() <= self.small { self.value(component, meter)? } else { None };
            match value {
                Some(value) => sum = sum + value,
                None => open |= component,
            }
        }
        spend_steps::<W>(meter, steps)?;
        Some((open, sum))
    }

    /// A small component's value, if it and all that follows from it are cold.
    fn value(&mut self, component: Bits<W>, meter: &mut Meter) -> Option<Option<Cold>> {
        if let Some(value) = self.values.get(&component) {
            return Some(value);
        }
        let (mut best, mut is_cold) = ([BestOptions::NONE; 2], true);
        for mv in component.iter() {
            let (open, option) = self.split(component - self.matrix.kills[mv], meter)?;
            if !open.is_empty() {
                is_cold = false;
                break;
            }
            for player in Player::BOTH {
                if self.matrix.owned[player as usize].contains(mv) {
                    best[player as usize].offer(seen_by(player, option));
                }
            }
        }
        let value = if is_cold { Cold::between(best[0], best[1]) } else { None };
        self.values.insert(component, 0, value);
        Some(value)
    }
}
