//! The arena of a game with [`Items`]. An item's bit is set once the item is gone.

use super::arena::{Arena, Bits, Evidence, Slot};
use crate::game::{Game, Item, Items, Move, Outcome, Player};

/// What is kept beside the game, from one search to the next.
pub(super) struct GoneItems {
    bits: Bits,
    /// The items removed along the line of play, with `None` before each move's.
    removed: Vec<Option<Slot>>,
    asked: Vec<Item>,
}

impl GoneItems {
    pub(super) fn new(items: &dyn Items) -> Self {
        Self { bits: Bits::of_items(items), removed: Vec::new(), asked: Vec::new() }
    }

    pub(super) fn arena<'a, G>(&'a mut self, game: &'a mut G) -> ItemArena<'a, G> {
        ItemArena { game, gone: self }
    }

    /// Notes a move that is about to be played.
    #[inline]
    pub(super) fn follow(&mut self, game: &impl Game, mv: Move) {
        items_of(game).uses(mv, &mut self.asked);
        self.removed.push(None);
        while let Some(slot) = self.next_asked() {
            if !self.bits.get(slot) {
                self.bits.flip(slot);
                self.removed.push(Some(slot));
            }
        }
    }

    #[inline]
    pub(super) fn go_back(&mut self) {
        while let Some(slot) = self.removed.pop().flatten() {
            self.bits.flip(slot);
        }
    }

    #[inline]
    fn next_asked(&mut self) -> Option<Slot> {
        self.asked.pop().map(|item| self.bits.slot(item))
    }
}

pub(super) struct ItemArena<'a, G> {
    game: &'a mut G,
    gone: &'a mut GoneItems,
}

#[inline]
fn items_of<G: Game>(game: &G) -> &dyn Items {
    game.items().expect("a game keeps its items")
}

impl<G: Game> Game for ItemArena<'_, G> {
    #[inline]
    fn mover(&self) -> Player {
        self.game.mover()
    }

    #[inline]
    fn moves(&self, moves: &mut Vec<Move>) {
        self.game.moves(moves);
    }

    #[inline]
    fn play(&mut self, mv: Move) {
        self.gone.follow(self.game, mv);
        self.game.play(mv);
    }

    #[inline]
    fn undo(&mut self, mv: Move) {
        self.gone.go_back();
        self.game.undo(mv);
    }

    #[inline]
    fn outcome(&self) -> Outcome {
        self.game.outcome()
    }

    fn key(&self) -> Vec<u64> {
        self.game.key()
    }

    #[inline]
    fn can_repeat(&self) -> bool {
        self.game.can_repeat()
    }
}

impl<G: Game> Arena for ItemArena<'_, G> {
    #[inline]
    fn place(&self) -> usize {
        items_of(self.game).place()
    }

    #[inline]
    fn bits(&self) -> &Bits {
        &self.gone.bits
    }

    #[inline]
    fn needs(&mut self, mv: Move, evidence: &mut Evidence) {
        items_of(self.game).needs(mv, &mut self.gone.asked);
        while let Some(slot) = self.gone.next_asked() {
            evidence.bit(slot, false);
        }
    }

    #[inline]
    fn blockers(&mut self, evidence: &mut Evidence) {
        items_of(self.game).blockers(&mut self.gone.asked);
        while let Some(slot) = self.gone.next_asked() {
            evidence.bit(slot, true);
        }
    }
}
