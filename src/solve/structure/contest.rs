//! A sharper count, for boards on which most moves are *quiet*: they touch none of the other player's.
//!
//! In the *contest* the hero makes only moves that are not quiet, and the opponent makes such moves or
//! passes for free. When none is left, each player adds their longest run. A lead that the hero can force
//! there holds in the real game. The hero plays the same moves, and takes a quiet move of the opponent
//! for a pass. Such a move changes nothing for the hero. Kills among the opponent's moves are mutual, so
//! it is still live when the contest ends, and all of them together are one run.

use super::conflicts::Matrix;
use super::longest_run::LongestRun;
use crate::game::Player;
use crate::limits::Meter;
use crate::solve::bits::Bits;
use crate::solve::recursion::{level_bytes, spend_steps};
use crate::solve::table::{Table, Threshold};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Turn<const W: usize> {
    pub(super) live: Bits<W>,
    pub(super) mover: Player,
    pub(super) hero: Player,
}

pub(super) struct Contest<const W: usize> {
    pub(super) runs: LongestRun<W>,
    /// The head starts with which the hero keeps up.
    thresholds: Table<Turn<W>, Threshold>,
}

/// The player's live moves that are not quiet.
pub(super) fn contested<const W: usize>(
    matrix: &Matrix<W>,
    live: Bits<W>,
    player: Player,
) -> Bits<W> {
    let other = live & matrix.owned[player.opponent() as usize];
    (live & matrix.owned[player as usize])
        .iter()
        .filter(|&mv| matrix.touches[mv].meets(&other))
        .collect()
}

impl<const W: usize> Contest<W> {
    pub(super) fn new(memory: usize) -> Self {
        Self { runs: LongestRun::new(memory / 2), thresholds: Table::new(memory / 2) }
    }

    /// Whether the hero, given so many more moves, makes at least as many as the opponent.
    pub(super) fn keeps_up(
        &mut self,
        matrix: &Matrix<W>,
        turn: Turn<W>,
        head_start: i64,
        meter: &mut Meter,
    ) -> Option<bool> {
        let mut threshold = self.thresholds.get(&turn).unwrap_or_default();
        if let Some(keeps_up) = threshold.is_won_with(head_start) {
            return meter.charge(1).map(|()| keeps_up);
        }
        spend_steps::<W>(meter, turn.live.len())?;
        let keeps_up = meter.deeper(level_bytes::<W>(turn.live.len()), |meter| {
            self.search(matrix, turn, head_start, meter)
        })?;
        threshold.note(head_start, keeps_up);
        self.thresholds.insert(turn, 0, threshold);
        Some(keeps_up)
    }

    fn search(
        &mut self,
        matrix: &Matrix<W>,
        turn: Turn<W>,
        head_start: i64,
        meter: &mut Meter,
    ) -> Option<bool> {
        let Turn { live, mover, hero } = turn;
        let moves = contested(matrix, live, mover);
        if moves.is_empty() {
            let own = self.runs.of(matrix, live & matrix.owned[hero as usize], meter)?;
            let other = self.runs.of(matrix, live - matrix.owned[hero as usize], meter)?;
            return Some(head_start + own as i64 >= other as i64);
        }
        let (hero_moves, next) = (mover == hero, Turn { mover: mover.opponent(), ..turn });
        let gain = if hero_moves { 1 } else { -1 };
        for mv in moves.iter() {
            let after = Turn { live: live - matrix.kills[mv], ..next };
            if self.keeps_up(matrix, after, head_start + gain, meter)? == hero_moves {
                return Some(hero_moves);
            }
        }
        Some(!hero_moves && self.keeps_up(matrix, next, head_start, meter)?)
    }
}
