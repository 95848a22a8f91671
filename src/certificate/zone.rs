//! Zones, and what the checker asks of the rules in order to derive them.

use roaring::RoaringBitmap;

use crate::game::{Fact, Game, Move, Outcome, Player};

/// The mover, with the place or else the key.
pub(super) type Address = (Player, Vec<u64>);

/// Items or facts that must be present, and those that must be absent.
#[derive(Clone, Default)]
pub(super) struct Zone {
    pub(super) present: RoaringBitmap,
    pub(super) absent: RoaringBitmap,
}

impl Zone {
    pub(super) fn absorb(&mut self, other: Self) {
        self.present |= other.present;
        self.absent |= other.absent;
    }

    /// Whether it holds where exactly these are absent.
    pub(super) fn fits(&self, absent: &RoaringBitmap) -> bool {
        self.present.is_disjoint(absent) && self.absent.is_subset(absent)
    }
}

/// What lemmas are shared by. Each `keep` adds to the zone what keeps something as it is now. The
/// defaults are those of exact keys, with which every zone is empty.
pub(super) trait Basis {
    fn address(&self, game: &dyn Game) -> Address {
        (game.mover(), game.key())
    }

    /// Whether a lemma answers only its own position.
    fn is_exact(&self) -> bool {
        false
    }

    fn fits(&self, _zone: &Zone) -> bool {
        true
    }

    fn play(&mut self, game: &mut dyn Game, mv: Move) {
        game.play(mv);
    }

    /// Takes the move back, and drops from the zone whatever the move sets.
    fn undo(&mut self, game: &mut dyn Game, mv: Move, _zone: &mut Zone) {
        game.undo(mv);
    }

    fn pin(&self, _game: &dyn Game, _fact: Fact, _zone: &mut Zone) -> Result<(), String> {
        Err("the proof does not use facts".to_owned())
    }

    fn keep_legal(&self, _game: &dyn Game, _mv: Move, _zone: &mut Zone) {}

    /// Keeps every illegal move illegal.
    fn keep_illegal(&self, _game: &dyn Game, _zone: &mut Zone) {}

    /// Keeps the game from ending here in an outcome that does not agree with the answer.
    fn keep_endings(&self, _game: &dyn Game, _agrees: &dyn Fn(Outcome) -> bool, _zone: &mut Zone) {}

    /// Whether the mover, who has moves, would lose without them.
    fn is_stuck_a_loss(&self, game: &dyn Game) -> bool {
        game.outcome() == Outcome::win_for(game.mover().opponent())
    }
}

pub(super) struct ByKeys;

impl Basis for ByKeys {
    fn is_exact(&self) -> bool {
        true
    }

    /// Such a game cannot be asked for its outcome while moves remain.
    fn is_stuck_a_loss(&self, _game: &dyn Game) -> bool {
        false
    }
}
