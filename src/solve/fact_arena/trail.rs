//! The trail: what the line of play has changed, so that it can be taken back.

use super::chains::ChainId;
use crate::solve::arena::{Bits, Slot};
use crate::solve::places::PlaceId;

struct Played {
    from: PlaceId,
    /// The length of `flipped` before the move.
    first_flipped: u32,
    chain: Option<ChainId>,
}

pub(super) struct Trail {
    line: Vec<Played>,
    /// The bits flipped along the line, each with its entry in `flipped_at` before that.
    flipped: Vec<(Slot, u32)>,
    flipped_at: Vec<u32>,
    chain_taken_back: Option<ChainId>,
}

impl Trail {
    pub(super) fn new(bit_count: usize) -> Self {
        let flipped_at = vec![0; bit_count];
        Self { line: Vec::new(), flipped: Vec::new(), flipped_at, chain_taken_back: None }
    }

    #[inline]
    pub(super) fn len(&self) -> usize {
        self.line.len()
    }

    #[inline]
    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.flipped[..])
    }

    /// The length of the line when a bit last flipped.
    #[inline]
    pub(super) fn flipped_at(&self, slot: Slot) -> u32 {
        self.flipped_at[slot.index()]
    }

    /// Begins a move.
    #[inline]
    pub(super) fn leave(&mut self, from: PlaceId) {
        self.line.push(Played { from, first_flipped: self.flipped.len() as u32, chain: None });
    }

    /// Notes that the latest move goes on along a chain.
    #[inline]
    pub(super) fn go_along(&mut self, chain: ChainId) {
        self.line.last_mut().expect("a move before the chain").chain = Some(chain);
    }

    /// Sets a bit, as part of the latest move.
    #[inline]
    pub(super) fn set(&mut self, bits: &mut Bits, slot: Slot, value: bool) {
        if bits.get(slot) != value {
            bits.flip(slot);
            let flipped_at = &mut self.flipped_at[slot.index()];
            self.flipped.push((slot, *flipped_at));
            *flipped_at = self.line.len() as u32;
        }
    }

    /// Takes back the latest move with its chain, and gives the place that it left.
    #[inline]
    pub(super) fn go_back(&mut self, bits: &mut Bits) -> PlaceId {
        let Played { from, first_flipped, chain } = self.line.pop().expect("a move to undo");
        for (slot, flipped_at) in self.flipped.drain(first_flipped as usize..).rev() {
            bits.flip(slot);
            self.flipped_at[slot.index()] = flipped_at;
        }
        self.chain_taken_back = chain;
        from
    }

    #[inline]
    pub(super) fn chain_taken_back(&self) -> Option<ChainId> {
        self.chain_taken_back
    }
}
