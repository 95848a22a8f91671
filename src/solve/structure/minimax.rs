//! For the tests: games in which one player has sets, solved by trying every move.

use rustc_hash::FxHashMap;

use crate::solve::bits::Bits;

pub(super) struct Minimax {
    owner_wants_a_set: bool,
    known: FxHashMap<(Vec<Bits<1>>, Bits<1>), bool>,
}

impl Minimax {
    /// A solver for one position.
    pub(super) fn new(owner_wants_a_set: bool) -> Self {
        Self { owner_wants_a_set, known: FxHashMap::default() }
    }

    /// Whether the owner of the sets ends up with a whole one.
    pub(super) fn is_held(&mut self, sets: Vec<Bits<1>>, free: Bits<1>, owner_moves: bool) -> bool {
        if sets.is_empty() || sets.contains(&Bits::EMPTY) {
            return !sets.is_empty();
        }
        let (key, wanted) = ((sets, free), owner_moves == self.owner_wants_a_set);
        if let Some(&is_held) = self.known.get(&key) {
            return is_held;
        }
        let succeeds = free.iter().map(Bits::only).any(|cell| {
            let open = key.0.iter().filter(|set| owner_moves || !set.meets(&cell));
            self.is_held(open.map(|&set| set - cell).collect(), free - cell, !owner_moves) == wanted
        });
        self.known.insert(key, succeeds == wanted);
        succeeds == wanted
    }
}
