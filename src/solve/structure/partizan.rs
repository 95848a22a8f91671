//! Placement games in normal play whose players have different moves, such as Snort and Col.
//!
//! A position is the sum of its components, so small ones that are [`Cold`] are replaced by their
//! value. That counts harmless moves without telling them apart. A greater number is never worse, so
//! one entry in the table answers for a range of them.
//!
//! A live move can only help its owner, who is free to ignore it. So a move is no better than one that
//! leaves the mover all that it leaves, and the opponent no more. That also covers twins.
//!
//! A component of one player's moves is worth their [longest run](super::longest_run). Before a position
//! is searched, [`counting`](super::counting) and the [`contest`](super::contest) may decide it.

use super::PlacementSolver;
use super::cold::{BestOptions, Cold};
use super::conflicts::{Conflicts, Matrix};
use super::contest::{Contest, Turn, contested};
use super::counting::{lead, mobility};
use crate::game::{FactGame, Game, Outcome, Player};
use crate::limits::Meter;
use crate::solve::IS_EAGER;
use crate::solve::bits::{Bits, with_width};
use crate::solve::likeness::{Like, Likeness};
use crate::solve::recursion::{level_bytes, spend_steps, with_stack};
use crate::solve::table::{Table, Threshold};

/// The size up to which it pays to value a component.
pub(super) const SMALL: usize = 12;

/// The moves that are counted out before any is searched.
const BEST_FEW: usize = 3;

/// A solver that values components of up to `small` moves, which must be at most 32.
pub(super) fn engine(
    conflicts: &Conflicts,
    small: usize,
    memory: usize,
) -> Box<dyn PlacementSolver> {
    with_width!(conflicts.len(), W => Box::new(PartizanSearch::<W>::new(conflicts, small, memory)))
}

struct PartizanSearch<const W: usize> {
    matrix: Matrix<W>,
    small: usize,
    are_own_kills_mutual: bool,
    contest: Contest<W>,
    likeness: Likeness<Bits<W>>,
    /// Small components, with their value if they are cold.
    values: Table<Bits<W>, Option<Cold>>,
    /// By the moves that are not valued, the mover, and the nimber of the rest.
    thresholds: Table<(Bits<W>, Player, u8), Threshold>,
}

impl<const W: usize> PlacementSolver for PartizanSearch<W> {
    fn outcome(&mut self, game: &FactGame, meter: &mut Meter) -> Option<Outcome> {
        let (live, mover) = (self.matrix.live(game), game.mover());
        let wins = with_stack::<W, _>(live.len(), || {
            // Values can hide from the contest that a component is just so many moves.
            match self.by_contest(live, Cold::default(), mover, meter)? {
                Some(wins) => Some(wins),
                None => self.wins(live, Cold::default(), mover, meter),
            }
        })?;
        Some(Outcome::win_for(if wins { mover } else { mover.opponent() }))
    }
}

/// A value for the first player as one for `player`, or the reverse.
fn seen_by(player: Player, value: Cold) -> Cold {
    if player == Player::First { value } else { value.negated() }
}

impl<const W: usize> PartizanSearch<W> {
    fn new(conflicts: &Conflicts, small: usize, memory: usize) -> Self {
        let matrix = Matrix::new(&conflicts.in_rows());
        Self {
            are_own_kills_mutual: matrix.are_own_kills_mutual(),
            matrix,
            small,
            contest: Contest::new(memory / 8),
            likeness: Likeness::new(memory / 4, 0),
            values: Table::new(memory / 8),
            thresholds: Table::new(memory / 2),
        }
    }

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
        let [own, other] = self.matrix.sides(open, mover);
        if rest.with_spare_moves(-(other.len() as i64)).is_won() {
            return Some(true);
        }
        if !rest.with_spare_moves(own.len() as i64).is_won() {
            return Some(false);
        }

        if let Some(wins) = self.known(open, rest, mover) {
            return Some(wins);
        }
        let Like { position, distinct } = self.matrix.like(open, &mut self.likeness, meter)?;
        let wins = match self.known(position, rest, mover) {
            Some(wins) => wins,
            None => {
                let before = meter.nodes();
                let wins = match self.by_contest(position, rest, mover, meter)? {
                    Some(wins) => wins,
                    None => meter.deeper(level_bytes::<W>(2 * own.len()), |meter| {
                        self.has_winning_move(position, distinct, rest, mover, meter)
                    })?,
                };
                self.likeness.searched(open.len(), meter.nodes() - before);
                self.remember(position, rest, mover, wins);
                wins
            }
        };
        if position != open {
            self.remember(open, rest, mover, wins);
        }
        Some(wins)
    }

    fn known(&self, open: Bits<W>, rest: Cold, mover: Player) -> Option<bool> {
        self.thresholds.get(&(open, mover, rest.nimber))?.is_won_with(rest.number)
    }

    fn remember(&mut self, open: Bits<W>, rest: Cold, mover: Player, wins: bool) {
        let key = (open, mover, rest.nimber);
        let mut threshold = self.thresholds.get(&key).unwrap_or_default();
        threshold.note(rest.number, wins);
        self.thresholds.insert(key, 0, threshold);
    }

    /// Whether the mover wins, if most moves are quiet and the contest for the others shows it.
    fn by_contest(
        &mut self,
        live: Bits<W>,
        rest: Cold,
        mover: Player,
        meter: &mut Meter,
    ) -> Option<Option<bool>> {
        if !self.are_own_kills_mutual {
            return Some(None);
        }
        let [own, other] = Player::BOTH.map(|player| contested(&self.matrix, live, player));
        // A contest of all moves decides every position, so even an eager search holds it only at times.
        if 2 * (own | other).len() > live.len() && !(IS_EAGER && live.len().is_multiple_of(2)) {
            return Some(None);
        }
        for (hero, head_start) in
            [(mover, rest.floor() - 1), (mover.opponent(), rest.negated().floor())]
        {
            if self.contest.keeps_up(&self.matrix, Turn { live, mover, hero }, head_start, meter)? {
                return Some(Some(hero == mover));
            }
        }
        Some(None)
    }

    fn has_winning_move(
        &mut self,
        live: Bits<W>,
        distinct: Bits<W>,
        rest: Cold,
        mover: Player,
        meter: &mut Meter,
    ) -> Option<bool> {
        let [own, other] = self.matrix.sides(live, mover);
        let (matrix, opponent) = (&self.matrix, mover.opponent());
        let mut moves = Vec::with_capacity(own.len());
        for mv in (own & distinct).iter() {
            let kills = matrix.kills[mv];
            // Mobility guides well where a move covers several cells, and misleads among cliques.
            let loss = if matrix.fewest_consumed[mover as usize] > 1 {
                spend_steps::<W>(meter, live.len())?;
                mobility(matrix, live - kills, opponent) - mobility(matrix, live - kills, mover)
            } else {
                spend_steps::<W>(meter, 2)?;
                (own & kills).len() as i32 - (other & kills).len() as i32
            };
            moves.push((loss, mv as u16));
        }
        moves.sort_unstable();
        // A win by counting saves the search of the moves before it, and is likely among the best.
        let wins_by_counting = |matrix: &Matrix<W>, mv: usize| {
            lead(matrix, live - matrix.kills[mv], mover, opponent) + rest.floor() >= 0
        };
        spend_steps::<W>(meter, BEST_FEW * live.len())?;
        if moves.iter().take(BEST_FEW).any(|&(_, mv)| wins_by_counting(matrix, mv.into())) {
            return Some(true);
        }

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
            spend_steps::<W>(meter, live.len())?;
            let loses_by_counting =
                lead(&self.matrix, live - kills, opponent, opponent) + rest.negated().floor() > 0;
            if !loses_by_counting && !self.wins(live - kills, rest.negated(), opponent, meter)? {
                return Some(true);
            }
            tried.insert(mv);
        }
        for option in rest.options() {
            if !self.wins(live, option.negated(), opponent, meter)? {
                return Some(true);
            }
        }
        Some(false)
    }

    /// The components that are large or not cold, and the value of the others.
    fn split(&mut self, mut live: Bits<W>, meter: &mut Meter) -> Option<(Bits<W>, Cold)> {
        let (mut open, mut sum, mut steps) = (Bits::EMPTY, Cold::default(), 0);
        while let Some(component) = self.matrix.take_component(&mut live, &mut steps) {
            let value = if component.len() <= self.small {
                self.value(component, meter)?
            } else {
                self.value_if_alone(component, meter)?
            };
            match value {
                Some(value) => sum = sum + value,
                None => open |= component,
            }
        }
        spend_steps::<W>(meter, steps)?;
        Some((open, sum))
    }

    /// A component's value, if it is one player's and that is their longest run.
    fn value_if_alone(&mut self, component: Bits<W>, meter: &mut Meter) -> Option<Option<Cold>> {
        for player in Player::BOTH {
            if self.are_own_kills_mutual
                && !component.meets(&self.matrix.owned[player.opponent() as usize])
            {
                let run = self.contest.runs.of(&self.matrix, component, meter)?;
                return Some(Some(seen_by(player, Cold::default().with_spare_moves(run as i64))));
            }
        }
        Some(None)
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
