//! Any game of facts and moves in normal play, as the sum of its [`parts`]. Pieces may move.
//!
//! Turns alternate, who cannot move loses, and a [`potential`] shows that play ends. So Conway's theory
//! holds, and a part may be replaced by any game of equal value:
//!
//! - a part in which only one player can move, by an integer: see [`solitaire`];
//! - a small part, by its canonical form: see [`values`];
//! - two parts of which one is the other with the players' roles swapped, by nothing.
//!
//! The other parts are *open*, and are searched together with the sum of those values. A greater integer
//! is never worse, so one entry in the table answers for a range of them.

mod parts;
mod potential;
mod solitaire;
#[cfg(test)]
mod tests;
mod values;

use self::parts::{Items, Part, Splitter};
use self::values::{Options, Value, Values};
use super::likeness::{Like, Likeness};
use super::recursion::with_stack;
use super::shape::Shape;
use super::table::{Table, Threshold};
use crate::game::{FactGame, Game, Outcome, Player, Winner};
use crate::limits::Meter;

/// Longer games would need too large a stack.
const MAX_PLAY: usize = 20_000;

/// Which shortcuts are taken, beside parts and integers.
#[derive(Clone, Copy)]
pub(super) struct Shortcuts {
    /// The live facts up to which a part is valued.
    pub(super) small: usize,
    /// Whether shapes are compared, to cancel parts and to share answers.
    pub(super) shapes: bool,
}

impl Shortcuts {
    pub(super) const ALL: Self = Self { small: 12, shapes: true };
    pub(super) const FEWEST: Self = Self { small: 6, shapes: false };
}

/// A sum of open parts, a value that is no integer or else zero, and spare moves of the first player.
#[derive(Clone)]
struct Sum {
    open: Items,
    /// The live moves of the open parts.
    size: usize,
    value: Value,
    integer: i64,
}

impl Sum {
    fn key(&self, mover: Player) -> (Items, Value, Player) {
        (self.open.clone(), self.value, mover)
    }

    fn spare_moves(&self, player: Player) -> i64 {
        if player == Player::First { self.integer } else { -self.integer }
    }
}

pub(super) struct Sums {
    splitter: Splitter,
    shortcuts: Shortcuts,
    longest_play: usize,
    memory: usize,
    values: Values,
    value_of_part: Table<Items, Value>,
    run_of_part: Table<Items, i64>,
    /// The spare moves with which the mover wins.
    thresholds: Table<(Items, Value, Player), Threshold>,
    likeness: Likeness<Items>,
    shape: Shape,
}

impl Sums {
    /// A solver for the game at any position, if it is in normal play and can be shown to end.
    pub(super) fn recognise(game: &FactGame, shortcuts: Shortcuts, memory: usize) -> Option<Self> {
        let book = game.book();
        let alternates = book.moves.iter().all(|rule| !rule.again);
        if !alternates || !book.endings.is_empty() || book.stuck != Winner::Opponent {
            return None;
        }
        let longest_play = potential::longest_play(book).filter(|&length| length <= MAX_PLAY)?;
        let splitter = Splitter::new(book);
        Some(Self {
            shortcuts,
            longest_play,
            memory,
            values: Values::new(memory / 8),
            value_of_part: Table::new(memory / 16),
            run_of_part: Table::new(memory / 16),
            thresholds: Table::new(memory / 2),
            likeness: Likeness::new(memory / 4, splitter.item_bytes()),
            shape: Shape::default(),
            splitter,
        })
    }

    /// The result under perfect play; `None` at a limit.
    pub(super) fn outcome(&mut self, game: &FactGame, meter: &mut Meter) -> Option<Outcome> {
        let (position, mover) = (self.splitter.position(game), game.mover());
        loop {
            let wins = with_stack::<1, _>(self.longest_play, || {
                let sum = self.sum(&position, Value::ZERO, 0, meter)?;
                self.wins(&sum, mover, meter)
            });
            if wins.is_some() || !self.values.is_full() {
                return Some(Outcome::win_for(if wins? { mover } else { mover.opponent() }));
            }
            // The values have outgrown their memory, so it starts again with smaller ones.
            let shortcuts = Shortcuts { small: self.shortcuts.small / 2, ..self.shortcuts };
            *self = Self::recognise(game, shortcuts, self.memory)?;
        }
    }

    /// What a level of a search holds, if it keeps so many sets of items.
    fn level_bytes(&self, sets: usize) -> usize {
        1024 + sets * (size_of::<Sum>() + self.splitter.item_bytes())
    }

    fn split(&mut self, items: &Items, meter: &mut Meter) -> Option<Vec<Part>> {
        let (parts, nodes) = self.splitter.split(items);
        meter.charge(nodes)?;
        Some(parts)
    }

    /// The sum of a position, a value and an integer.
    fn sum(&mut self, items: &Items, value: Value, integer: i64, meter: &mut Meter) -> Option<Sum> {
        let mut sum = Sum { open: self.splitter.nothing(), size: 0, value, integer };
        let mut open: Vec<Part> = Vec::new();
        for part in self.split(items, meter)? {
            if part.is_for != [true; 2] {
                sum.integer += self.signed_run(&part, meter)?;
            } else if part.fact_count <= self.shortcuts.small {
                let value = self.value(&part, meter)?;
                match self.values.as_integer(value) {
                    Some(integer) => sum.integer += integer,
                    None => sum.value = self.values.add(sum.value, value, meter)?,
                }
            } else if let Some(negative) = self.negative_among(&open, &part, meter)? {
                open.swap_remove(negative);
            } else {
                open.push(part);
            }
        }
        for part in open {
            sum.open.union_with(&part.items);
            sum.size += part.move_count;
        }
        if let Some(integer) = self.values.as_integer(sum.value) {
            (sum.value, sum.integer) = (Value::ZERO, sum.integer + integer);
        }
        Some(sum)
    }

    fn negative_among(
        &mut self,
        others: &[Part],
        part: &Part,
        meter: &mut Meter,
    ) -> Option<Option<usize>> {
        for (at, other) in others.iter().enumerate().filter(|_| self.shortcuts.shapes) {
            if (other.move_count, other.fact_count) == (part.move_count, part.fact_count) {
                let [own, negated] = [(part, false), (other, true)].map(|(part, is_swapped)| {
                    self.shape.clear();
                    self.splitter.describe(&part.items, is_swapped, &mut self.shape);
                    self.shape.key().map(<[u16]>::to_vec)
                });
                meter.charge(2 * self.shape.nodes())?;
                if own.is_some() && own == negated {
                    return Some(Some(at));
                }
            }
        }
        Some(None)
    }

    /// The parts to search in place of these, which have `size` moves.
    fn like(&mut self, items: &Items, size: usize, meter: &mut Meter) -> Option<Like<Items>> {
        if !self.shortcuts.shapes {
            return Some(Like { position: items.clone(), distinct: items.clone() });
        }
        let moves = self.splitter.moves(items);
        let distinct = |shape: &Shape| {
            let mut distinct = items.clone();
            moves.enumerate().for_each(|(index, mv)| distinct.set(mv, !shape.is_repeat(index)));
            distinct
        };
        self.likeness.find(
            items,
            size,
            |shape| self.splitter.describe(items, false, shape),
            distinct,
            meter,
        )
    }

    /// The value of a part that has moves of one player only.
    fn signed_run(&mut self, part: &Part, meter: &mut Meter) -> Option<i64> {
        let sign = if part.is_for[Player::First as usize] { 1 } else { -1 };
        if let Some(run) = self.run_of_part.get(&part.items) {
            return Some(sign * run);
        }
        let (moves, nodes) = solitaire::first_moves(&self.splitter, &part.items);
        meter.charge(nodes)?;
        let mut longest = 0;
        for mv in moves {
            let (parts, mut run) = (self.split(&self.splitter.after(&part.items, mv), meter)?, 1);
            for next in &parts {
                run += sign
                    * meter.deeper(self.level_bytes(parts.len()), |meter| {
                        self.signed_run(next, meter)
                    })?;
            }
            longest = longest.max(run);
        }
        self.run_of_part.insert(part.items.clone(), self.splitter.item_bytes(), longest);
        Some(sign * longest)
    }

    fn value(&mut self, part: &Part, meter: &mut Meter) -> Option<Value> {
        if let Some(value) = self.value_of_part.get(&part.items) {
            return Some(value);
        }
        let like = self.like(&part.items, part.move_count, meter)?;
        let value = match self.value_of_part.get(&like.position) {
            Some(value) => value,
            None => {
                let before = meter.nodes();
                let value = meter
                    .deeper(self.level_bytes(4), |meter| self.value_by_options(&like, meter))?;
                self.likeness.searched(part.move_count, meter.nodes() - before);
                self.value_of_part.insert(like.position, self.splitter.item_bytes(), value);
                value
            }
        };
        self.value_of_part.insert(part.items.clone(), self.splitter.item_bytes(), value);
        Some(value)
    }

    fn value_by_options(&mut self, like: &Like<Items>, meter: &mut Meter) -> Option<Value> {
        let mut options = Options::default();
        for mv in self.splitter.moves(&like.distinct) {
            if !self.splitter.is_legal(&like.position, mv) {
                continue;
            }
            // A part's parts have no more live facts than it has, so none of them is open.
            let after =
                self.sum(&self.splitter.after(&like.position, mv), Value::ZERO, 0, meter)?;
            assert_eq!(after.size, 0);
            let integer = self.values.integer(after.integer)?;
            let option = self.values.add(after.value, integer, meter)?;
            for (options, is_for) in options.iter_mut().zip(self.splitter.rules[mv].is_for) {
                options.extend(is_for.then_some(option));
            }
        }
        self.values.of(options, meter)
    }

    fn known(&self, sum: &Sum, mover: Player) -> Option<bool> {
        if sum.size == 0 && sum.value == Value::ZERO {
            return Some(sum.spare_moves(mover) > 0);
        }
        self.thresholds.get(&sum.key(mover))?.is_won_with(sum.spare_moves(mover))
    }

    fn remember(&mut self, sum: &Sum, mover: Player, wins: bool) {
        let key = sum.key(mover);
        let mut threshold = self.thresholds.get(&key).unwrap_or_default();
        threshold.note(sum.spare_moves(mover), wins);
        self.thresholds.insert(key, self.splitter.item_bytes(), threshold);
    }

    fn wins(&mut self, sum: &Sum, mover: Player, meter: &mut Meter) -> Option<bool> {
        meter.charge(2)?;
        if let Some(wins) = self.known(sum, mover) {
            return Some(wins);
        }
        let Like { position, distinct } = self.like(&sum.open, sum.size, meter)?;
        let like = Sum { open: position, ..*sum };
        let wins = match self.known(&like, mover) {
            Some(wins) => wins,
            None => {
                let before = meter.nodes();
                let wins = self.has_winning_move(&like, &distinct, mover, meter)?;
                self.likeness.searched(sum.size, meter.nodes() - before);
                self.remember(&like, mover, wins);
                wins
            }
        };
        if like.open != sum.open {
            self.remember(sum, mover, wins);
        }
        Some(wins)
    }

    fn has_winning_move(
        &mut self,
        sum: &Sum,
        distinct: &Items,
        mover: Player,
        meter: &mut Meter,
    ) -> Option<bool> {
        let opponent = mover.opponent();
        let mut options = Vec::new();
        for mv in self.splitter.moves(distinct) {
            if self.splitter.rules[mv].is_for[mover as usize]
                && self.splitter.is_legal(&sum.open, mv)
            {
                let option =
                    self.sum(&self.splitter.after(&sum.open, mv), sum.value, sum.integer, meter)?;
                match self.known(&option, opponent) {
                    Some(false) => return Some(true),
                    Some(true) => {}
                    None => options.push(option),
                }
            }
        }
        for &value in self.values.options(sum.value, mover) {
            let integer = self.values.as_integer(value);
            let value = if integer.is_some() { Value::ZERO } else { value };
            options.push(Sum { value, integer: sum.integer + integer.unwrap_or(0), ..sum.clone() });
        }
        options.sort_by_cached_key(|option| self.cost(option, mover));
        if sum.spare_moves(mover) > 0 {
            options.push(Sum { integer: sum.integer - sum.integer.signum(), ..sum.clone() });
        }
        meter.deeper(self.level_bytes(options.len() + 2), |meter| {
            for option in &options {
                if !self.wins(option, opponent, meter)? {
                    return Some(true);
                }
            }
            Some(false)
        })
    }

    /// What an option is sorted by: first those that leave the opponent few moves, and the mover many.
    fn cost(&self, option: &Sum, mover: Player) -> i64 {
        let mut legal = [0; 2];
        for mv in
            self.splitter.moves(&option.open).filter(|&mv| self.splitter.is_legal(&option.open, mv))
        {
            for (count, is_for) in legal.iter_mut().zip(self.splitter.rules[mv].is_for) {
                *count += i64::from(is_for);
            }
        }
        let [own, other] = [mover, mover.opponent()].map(|player| legal[player as usize]);
        2 * other - own - 2 * option.spare_moves(mover)
    }
}
