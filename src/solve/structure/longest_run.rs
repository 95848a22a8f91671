//! The *longest run* of a player who is left alone in a placement game.
//!
//! Where any two of that player's moves either kill each other or do not touch, order does not matter,
//! and the longest run is a maximum independent set. That adds up over components. A move that kills
//! all that one of its victims kills can be swapped for that victim, so it is dropped. Otherwise some
//! move is either made or not.

use super::conflicts::Matrix;
use crate::limits::Meter;
use crate::solve::bits::Bits;
use crate::solve::recursion::{level_bytes, spend_steps};
use crate::solve::table::Table;

pub(super) struct LongestRun<const W: usize> {
    of_component: Table<Bits<W>, u16>,
}

impl<const W: usize> LongestRun<W> {
    pub(super) fn new(memory: usize) -> Self {
        Self { of_component: Table::new(memory) }
    }

    /// The most of these moves that can be made. Kills among them must be mutual.
    pub(super) fn of(
        &mut self,
        matrix: &Matrix<W>,
        mut moves: Bits<W>,
        meter: &mut Meter,
    ) -> Option<usize> {
        let (mut total, mut steps) = (0, 0);
        while let Some(component) = matrix.take_component(&mut moves, &mut steps) {
            total += if component.is_single() {
                1
            } else if let Some(length) = self.of_component.get(&component) {
                length.into()
            } else {
                let length = meter
                    .deeper(level_bytes::<W>(0), |meter| self.search(matrix, component, meter))?;
                self.of_component.insert(component, 0, length as u16);
                length
            };
        }
        spend_steps::<W>(meter, steps)?;
        Some(total)
    }

    fn search(
        &mut self,
        matrix: &Matrix<W>,
        component: Bits<W>,
        meter: &mut Meter,
    ) -> Option<usize> {
        let (mut left, mut steps) = (component, 0);
        for mv in component.iter() {
            if left.contains(mv) {
                let victims = matrix.kills[mv] & left;
                steps += victims.len();
                let killers_of_all =
                    victims.iter().fold(left, |all, victim| all & matrix.killers[victim]);
                left -= killers_of_all - Bits::only(mv);
            }
        }
        spend_steps::<W>(meter, steps)?;
        if left != component {
            return self.of(matrix, left, meter);
        }
        let busiest =
            left.iter().max_by_key(|&mv| (matrix.kills[mv] & left).len()).expect("a move");
        let without = self.of(matrix, left - Bits::only(busiest), meter)?;
        let after = left - matrix.kills[busiest];
        if matrix.clique_cover(after) < without {
            return Some(without);
        }
        Some(without.max(1 + self.of(matrix, after, meter)?))
    }
}
