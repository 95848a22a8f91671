//! A *cold* game equals a number plus a nimber, as every position of Col does. Such values add up
//! exactly, so a cold component of a sum need not be searched again.
//!
//! Take a game whose options are all cold. By Conway's simplicity theorem, it equals the simplest
//! number z for which no option of the first player is at least z, and none of the second is at most z.
//! If there is none, but both players' best options have the same number x and the same least absent
//! nimber m, it is x + ∗m: lesser options are dominated, and greater nimbers reverse out.

use std::ops::Add;

/// The number 1. A game of at most 32 moves has a whole number of these units.
const ONE: i64 = 1 << 32;

/// A number plus a nimber. A positive number favours the first player.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Cold {
    pub(super) number: i64,
    pub(super) nimber: u8,
}

impl Add for Cold {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { number: self.number + other.number, nimber: self.nimber ^ other.nimber }
    }
}

impl Cold {
    /// The value with the players' roles swapped.
    pub(super) fn negated(self) -> Self {
        Self { number: -self.number, ..self }
    }

    /// Whether the first player wins this game, moving first.
    pub(super) fn is_won(self) -> bool {
        self.number > 0 || self.number == 0 && self.nimber != 0
    }

    /// The greatest integer that is at most this value.
    pub(super) fn floor(self) -> i64 {
        (self.number - i64::from(self.nimber != 0)).div_euclid(ONE)
    }

    /// This value plus some moves that only the first player has, or if negative the second.
    pub(super) fn with_spare_moves(self, moves: i64) -> Self {
        Self { number: self.number + moves * ONE, ..self }
    }

    /// The first player's options.
    pub(super) fn options(self) -> impl Iterator<Item = Self> {
        let step = 1 << (self.number | ONE).trailing_zeros();
        let in_number = Self { number: self.number - step, ..self };
        let in_nimber = (0..self.nimber).map(move |nimber| Self { nimber, ..self });
        in_nimber.chain((self.number > 0 || step < ONE).then_some(in_number))
    }

    /// The game with these options, if it is cold. The second player's come negated.
    pub(super) fn between(first: BestOptions, second: BestOptions) -> Option<Self> {
        let number = |number| Some(Self { number, nimber: 0 });
        if first.admits(0) && second.admits(0) {
            return number(0);
        }
        // The simplest number lies on the side of the player whose options rule out 0.
        let (sign, near, far) =
            if first.admits(0) { (-1, second, first) } else { (1, first, second) };
        for step in (0..=ONE.ilog2()).rev().map(|exponent| 1 << exponent) {
            let below = near.number / step * step;
            let least = if near.admits(below) { below } else { below + step };
            if far.admits(-least) {
                return number(sign * least);
            }
        }
        let nimber = first.nimbers.trailing_ones();
        let is_even = first.number == -second.number && nimber == second.nimbers.trailing_ones();
        is_even.then_some(Self { number: first.number, nimber: nimber as u8 })
    }
}

/// Those options of one player that have the greatest number.
#[derive(Clone, Copy)]
pub(super) struct BestOptions {
    number: i64,
    /// A bit for each of their nimbers.
    nimbers: u64,
}

impl BestOptions {
    pub(super) const NONE: Self = Self { number: -i64::MAX, nimbers: 0 };

    pub(super) fn offer(&mut self, option: Cold) {
        if option.number > self.number {
            *self = Self { number: option.number, nimbers: 0 };
        }
        if option.number == self.number {
            self.nimbers |= 1 << option.nimber;
        }
    }

    /// Whether no option is at least this number.
    fn admits(self, number: i64) -> bool {
        number > self.number || number == self.number && self.nimbers & 1 == 0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Values as (quarters, nimber).
    fn between(first: &[(i64, u8)], second: &[(i64, u8)]) -> Option<(i64, u8)> {
        let best = |options: &[(i64, u8)], sign: i64| {
            let mut best = BestOptions::NONE;
            for &(quarters, nimber) in options {
                best.offer(Cold { number: sign * quarters * ONE / 4, nimber });
            }
            best
        };
        let value = Cold::between(best(first, 1), best(second, -1))?;
        Some((value.number * 4 / ONE, value.nimber))
    }

    #[test]
    fn it_knows_the_simplest_games() {
        assert_eq!(between(&[], &[]), Some((0, 0)));
        assert_eq!(between(&[(6, 0)], &[]), Some((8, 0)));
        assert_eq!(between(&[(0, 0)], &[(4, 0)]), Some((2, 0)));
        assert_eq!(between(&[(-2, 0)], &[(0, 0)]), Some((-1, 0)));
        assert_eq!(between(&[(4, 1)], &[(4, 1)]), Some((4, 0)));
        assert_eq!(between(&[(4, 0), (4, 1)], &[(4, 0), (4, 1), (4, 3)]), Some((4, 2)));
    }

    #[test]
    fn a_move_in_a_number_costs_its_last_binary_digit() {
        let options = |quarters: i64| {
            let value = Cold { number: quarters * ONE / 4, nimber: 0 };
            value.options().map(|option| option.number * 4 / ONE).collect::<Vec<_>>()
        };
        assert_eq!([8, 3, 0, -2, -4].map(options), [&[4][..], &[2], &[], &[-4], &[]]);
    }

    #[test]
    fn switches_and_ups_are_not_cold() {
        assert_eq!(between(&[(4, 0)], &[(-4, 0)]), None);
        assert_eq!(between(&[(0, 0)], &[(0, 1)]), None);
        assert_eq!(between(&[(0, 0), (0, 1)], &[(0, 0)]), None);
    }
}
