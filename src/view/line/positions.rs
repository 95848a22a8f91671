//! Which positions of a line are equal, in a game that need not end.

use rustc_hash::FxHashMap;

use super::step::Step;
use crate::game::{AnyGame, Game, Player};

#[derive(Default)]
pub(super) struct Positions {
    /// A number for each position that was ever reached.
    numbers: FxHashMap<(Vec<u64>, Player), usize>,
    /// For each of those on the present line, the first step that has it.
    first_steps: FxHashMap<usize, usize>,
}

impl Positions {
    /// Notes that the line's step of this `number` has the game's position.
    pub(super) fn enter(&mut self, game: &AnyGame, number: usize, step: &mut Step) {
        let next = self.numbers.len();
        let position = *self.numbers.entry((game.key(), game.mover())).or_insert(next);
        let first = *self.first_steps.entry(position).or_insert(number);
        (step.position, step.repeats) = (Some(position), (first < number).then_some(first));
    }

    /// Takes the last step off the line.
    pub(super) fn leave(&mut self, step: &Step) {
        if let (Some(position), None) = (step.position, step.repeats) {
            self.first_steps.remove(&position);
        }
    }

    /// Whether the line has had the game's position.
    pub(super) fn has_had(&self, game: &AnyGame) -> bool {
        let position = self.numbers.get(&(game.key(), game.mover()));
        position.is_some_and(|position| self.first_steps.contains_key(position))
    }
}
