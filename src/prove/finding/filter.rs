//! A filter rules out placings of guards quickly, and only ones that a proof would refute.
//!
//! If both players can force an exit or else win, then play by both strategies gets there. So some
//! path does, with the right player moving out, on which no one stands beside their own goal.

use crate::gadget::contract::{Entry, Exit};
use crate::game::Player;
use crate::prove::budget::{Budget, Stop};
use crate::prove::contract::arena::GadgetArena;
use crate::prove::contract::simulation::Prover;
use crate::prove::set::{Set, members, only};

pub(super) struct GuardFilter<'a> {
    arena: GadgetArena<'a>,
    /// For each such exit and each path to it: where Blue is to move, and where Red is.
    passages: Vec<Vec<[Set; 2]>>,
}

impl<'a> GuardFilter<'a> {
    pub(super) fn new(arena: GadgetArena<'a>) -> Self {
        let contract = arena.contract;
        let is_forced = |entry: &&Entry| {
            let is_open = |exit: &Exit| {
                contract.doors_at(exit.port).count() > usize::from(exit.port == entry.port)
            };
            (entry.exits.len() == 1 || entry.chooser.is_some()) && entry.exits.iter().all(is_open)
        };
        let mut passages = Vec::new();
        for entry in contract.states[0].entries.iter().filter(is_forced) {
            for exit in &entry.exits {
                let mut paths = Vec::new();
                collect_paths(&arena, exit, entry.port, entry.by.opponent(), [0; 2], &mut paths);
                passages.push(paths);
            }
        }
        Self { arena, passages }
    }

    pub(super) fn has_passages(&self, [blue, red]: [Set; 2]) -> bool {
        self.passages
            .iter()
            .all(|paths| paths.iter().any(|path| path[0] & blue == 0 && path[1] & red == 0))
    }

    pub(super) fn passes(&mut self, guards: [Set; 2], budget: &Budget) -> Result<bool, Stop> {
        self.arena.guards = guards;
        Ok(self.has_passages(guards)
            && Prover::new(&self.arena, &mut budget.clone()).first_failure()?.is_none())
    }
}

fn collect_paths(
    arena: &GadgetArena,
    exit: &Exit,
    token: usize,
    mover: Player,
    mut turns: [Set; 2],
    paths: &mut Vec<[Set; 2]>,
) {
    turns[mover as usize] |= only(token);
    if token == exit.port {
        if exit.by.is_none_or(|by| by == mover) {
            paths.push(turns);
        }
        return;
    }
    for next in members(arena.neighbours[token] & !(turns[0] | turns[1])) {
        collect_paths(arena, exit, next, mover.opponent(), turns, paths);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::gadget::Gadgets;
    use crate::prove::editing::{choices, edit};
    use crate::prove::options::Options;
    use crate::prove::proving::prover_for_search;

    #[test]
    fn the_filter_lets_every_proved_gadget_through() {
        for role in ["wire", "crossover"] {
            let gadget = edit::bare(Gadgets::default().get(role));
            let judge = prover_for_search(&gadget, &Options::default()).unwrap();
            let mutants = choices::mutations(&gadget).into_iter().map(|edit| edit.apply(&gadget));
            let proved: Vec<_> = mutants.filter(|mutant| judge.accepts(mutant).unwrap()).collect();
            assert!(!proved.is_empty());
            for mutant in proved {
                let arena = GadgetArena::new(&mutant, mutant.contract.as_ref().unwrap()).unwrap();
                let (guards, filter) = (arena.guards, GuardFilter::new(arena));
                assert!(filter.has_passages(guards), "{}", mutant.to_toml());
                assert!(!filter.has_passages([u128::MAX, 0]));
            }
        }
    }
}
