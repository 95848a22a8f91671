//! An arena: a game as zone learning sees it. A position is a mover, a *place*, and some bits.
//!
//! The mover and the place fix which moves can exist, which bits each of them sets, and the mover and
//! place that it leads to. The bits decide only which moves are legal, and whether the game has ended.

use std::sync::Arc;

use crate::certificate::{Sharing, Step};
use crate::game::{Game, Items, Move, Outcome, Player};

/// The number of a bit. Bits are handed out as the search meets them, so that a zone has few words.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Slot(pub(super) u32);

impl Slot {
    #[inline]
    pub(super) fn index(self) -> usize {
        self.0 as usize
    }

    #[inline]
    pub(super) fn word(self) -> usize {
        self.index() / 64
    }

    #[inline]
    pub(super) fn mask(self) -> u64 {
        1 << (self.0 % 64)
    }
}

/// What a zone demands of 64 bits.
#[derive(Clone, Copy, Default)]
pub(super) struct Word {
    pub(super) index: u32,
    pub(super) mask: u64,
    pub(super) values: u64,
}

impl Word {
    /// The words that demand these values of these bits.
    pub(super) fn demanding(demands: impl IntoIterator<Item = (Slot, bool)>) -> Vec<Self> {
        let mut demands: Vec<_> = demands.into_iter().collect();
        demands.sort_unstable();
        let word = |demands: &[(Slot, bool)]| {
            let mut word = Self { index: demands[0].0.word() as u32, ..Self::default() };
            for &(slot, value) in demands {
                word.mask |= slot.mask();
                word.values |= if value { slot.mask() } else { 0 };
            }
            word
        };
        demands.chunk_by(|one, other| one.0.word() == other.0.word()).map(word).collect()
    }

    #[inline]
    pub(super) fn fits(&self, bits: &[u64]) -> bool {
        bits[self.index as usize] & self.mask == self.values
    }
}

/// A hash of a number.
#[inline]
pub(super) fn spread(number: u32) -> u64 {
    let spread = (u64::from(number) + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (spread ^ spread >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9)
}

/// The bits of a position, with a hash of them.
#[derive(Default)]
pub(super) struct Bits {
    words: Vec<u64>,
    hash: u64,
    /// For each item or fact, its bit counted from 1, or 0 until the search meets it.
    slots: Vec<u32>,
    slot_count: u32,
}

impl Bits {
    /// A clear bit for each of `count` items or facts.
    pub(super) fn new(count: usize) -> Self {
        Self { words: vec![0; count / 64 + 1], slots: vec![0; count], ..Self::default() }
    }

    /// A bit for each item, which is set if the item is gone.
    pub(super) fn of_items(items: &(impl Items + ?Sized)) -> Self {
        let mut bits = Self::new(items.item_count());
        for item in (0..items.item_count()).filter(|&item| !items.is_present(item)) {
            let slot = bits.slot(item);
            bits.flip(slot);
        }
        bits
    }

    #[inline]
    pub(super) fn slot(&mut self, item: usize) -> Slot {
        if self.slots[item] == 0 {
            self.slot_count += 1;
            self.slots[item] = self.slot_count;
        }
        Slot(self.slots[item] - 1)
    }

    #[inline]
    pub(super) fn get(&self, slot: Slot) -> bool {
        self.words[slot.word()] & slot.mask() != 0
    }

    /// The bit of an item, which the search need not have met.
    #[inline]
    pub(super) fn is_set(&self, item: usize) -> bool {
        self.slots[item].checked_sub(1).is_some_and(|slot| self.get(Slot(slot)))
    }

    #[inline]
    pub(super) fn fit(&self, words: &[Word]) -> bool {
        words.iter().all(|word| word.fits(&self.words))
    }

    #[inline]
    pub(super) fn flip(&mut self, slot: Slot) {
        self.words[slot.word()] ^= slot.mask();
        self.hash ^= spread(slot.0);
    }

    /// Flips the bits of the words' masks. `hash` is the XOR of their hashes.
    #[inline]
    pub(super) fn flip_words(&mut self, words: &[Word], hash: u64) {
        words.iter().for_each(|word| self.words[word.index as usize] ^= word.mask);
        self.hash ^= hash;
    }

    #[inline]
    pub(super) fn words(&self) -> &[u64] {
        &self.words
    }

    #[inline]
    pub(super) fn hash(&self) -> u64 {
        self.hash
    }
}

/// One thing that an answer relies on.
pub(super) enum Dependency {
    Bit(Slot, bool),
    /// A [`Word`], spelled out so that the tag fits into its padding.
    Word {
        index: u32,
        mask: u64,
        values: u64,
    },
    Words(Arc<[Word]>),
    /// The zone of a lemma.
    Zone(Arc<[Word]>),
}

/// What the answers on the line of play rely on. A union of zones is a run of this stack, so it costs
/// nothing until a zone is stored.
#[derive(Default)]
pub(super) struct Evidence(pub(super) Vec<Dependency>);

impl Evidence {
    #[inline]
    pub(super) fn bit(&mut self, slot: Slot, value: bool) {
        self.0.push(Dependency::Bit(slot, value));
    }

    #[inline]
    pub(super) fn words(&mut self, words: &Arc<[Word]>) {
        self.0.push(Dependency::Words(Arc::clone(words)));
    }
}

/// A game that can say which bits an answer relies on, by adding them to the evidence.
pub(super) trait Arena: Game {
    /// Places are numbered from 0, with few gaps.
    fn place(&self) -> usize;

    fn bits(&self) -> &Bits;

    /// The bits that make this move legal.
    fn needs(&mut self, mv: Move, evidence: &mut Evidence);

    /// The bits that make this move lead where it does, as far as a proof for `winner` cares. It is
    /// asked as soon as the move is taken back.
    fn passage(&self, _mv: Move, _winner: Player, _evidence: &mut Evidence) {}

    /// The bits that keep the illegal moves illegal.
    fn blockers(&mut self, evidence: &mut Evidence);

    /// Appends illegal moves that can be played all the same, and may well lose at once. If there are
    /// any, all play until `waive_blockers` is hypothetical.
    fn list_illegal_moves(&mut self, _moves: &mut Vec<Move>) {}

    /// Those of them that do lose, in order. The next call of `blockers` passes over them.
    fn waive_blockers(&mut self, _moves: &[Move]) {}

    /// The bits that keep the game from ending here, unless `winner` then wins. If it has ended, the
    /// bits that end it so.
    fn endings(&mut self, _winner: Player, _evidence: &mut Evidence) {}

    /// Whether a proof for `winner` needs the mover not to be stuck.
    fn needs_a_move(&self, winner: Player) -> bool {
        self.outcome() != Outcome::win_for(winner)
    }

    /// What it has cost to come to this position and look at it, in rules or exits gone through.
    fn work(&self) -> usize {
        0
    }

    /// The memory that the arena has taken since the search began.
    fn bytes(&self) -> usize {
        0
    }

    /// What tells a certificate's checker how to derive the zones.
    fn sharing(&self) -> Sharing {
        Sharing::Zones
    }

    /// Adds a step to a certificate's walk.
    fn record(&mut self, step: Step, walk: &mut Vec<Step>) {
        walk.push(step);
    }
}
