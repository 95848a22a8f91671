//! Chains: runs of forced moves, played as one.
//!
//! A move is forced if every other exit of its vertex is left out, or was used by the chain itself. So
//! while all of a chain's items are there, the position after its first move has the value of the one
//! at its end. A chain that is found blocked is cut short there for good.
//!
//! In Slime Trail a forced move must also be legal. It is if it was the only way on from a legal one,
//! or if the chain goes on to pass a goal. A chain ends only where all its moves are known to be legal.

use std::sync::Arc;

use super::terrain::{Hop, Spot, Terrain};
use crate::game::Player;
use crate::solve::arena::{Bits, Slot, Word, spread};

/// No chain passes a vertex with more exits, as each chain that came to it would go through them all.
const MAX_DEGREE: usize = 8;
/// Nor does it use an item that so many others do. That keeps all the chains linear in the board.
const MAX_SHARING: u8 = 8;

/// What follows a first move.
pub(super) struct Chain {
    /// The bits that it sets, but for the first move's own, and their hash.
    pub(super) uses: Box<[Word]>,
    pub(super) hash: u64,
    /// For each player, the bits that must be clear for that player's proof to pass along it.
    pub(super) needs: [Option<Arc<[Word]>>; 2],
    pub(super) end: Spot,
    /// Whether it passes no goal before its end.
    pub(super) is_bare: bool,
}

impl Chain {
    pub(super) fn bytes(&self) -> usize {
        size_of::<Self>() + 3 * size_of_val(&*self.uses)
    }
}

pub(super) struct ChainMaker {
    /// For each item, how many chains have used it, and whether the one being made does.
    sharing: Vec<u8>,
    is_used: Vec<bool>,
    hops: Vec<Hop>,
}

impl ChainMaker {
    pub(super) fn new(item_count: usize) -> Self {
        Self { sharing: vec![0; item_count], is_used: vec![false; item_count], hops: Vec::new() }
    }

    /// How many moves were looked at for the latest chain.
    pub(super) fn latest_length(&self) -> usize {
        self.hops.len()
    }

    /// The longest chain that is open now, and begins with this hop from `from`.
    pub(super) fn chain(
        &mut self,
        terrain: &mut Terrain,
        bits: &mut Bits,
        from: Spot,
        first: Hop,
    ) -> Chain {
        // Where moves use vertices, the token's own is gone.
        let own = (!terrain.origin.rules().deletes_edges()).then_some(from.vertex);
        own.iter().for_each(|&item| self.is_used[item as usize] = true);
        self.hops.clear();
        let (mut next, mut sure_length) = (Some((first, true)), 0);
        while let Some((hop, is_only_way)) = next {
            self.is_used[hop.item as usize] = true;
            self.is_used[hop.last_item as usize] = true;
            let follows_sure_one = is_only_way && sure_length == self.hops.len();
            self.hops.push(hop);
            if !terrain.needs_goal() || follows_sure_one || terrain.is_anchored(hop.to.vertex) {
                sure_length = self.hops.len();
            }
            next = self.forced(terrain, hop.to).filter(|(hop, _)| {
                !bits.is_set(hop.item as usize) && self.sharing[hop.item as usize] < MAX_SHARING
            });
        }
        let used = self.hops.iter().flat_map(|hop| [hop.item, hop.last_item]);
        used.chain(own).for_each(|item| self.is_used[item as usize] = false);
        self.hops[1..].iter().for_each(|hop| self.sharing[hop.item as usize] += 1);
        Chain::of(&self.hops[..sure_length], terrain, bits)
    }

    /// The forced move at a spot, if there is one, and whether no other was left out.
    fn forced(&self, terrain: &mut Terrain, spot: Spot) -> Option<(Hop, bool)> {
        let moves =
            terrain.winner(spot).is_none().then(|| terrain.origin.moves_from(spot.vertex as usize));
        let (mut forced, mut is_only_way) = (None::<Hop>, true);
        for mv in moves.filter(|moves| moves.len() <= MAX_DEGREE)? {
            let exit = terrain.origin.exit(mv);
            if self.is_used[exit.item as usize] || !terrain.origin.is_open(exit) {
                continue;
            }
            match terrain.hop(spot, mv) {
                None => is_only_way = false,
                Some(hop) if forced.is_some_and(|other| other.item != hop.item) => return None,
                hop => forced = hop,
            }
        }
        forced.map(|hop| (hop, is_only_way))
    }
}

impl Chain {
    pub(super) fn of(hops: &[Hop], terrain: &Terrain, bits: &mut Bits) -> Self {
        let (mut uses, mut needs) = (Vec::new(), [Vec::new(), Vec::new()]);
        for (index, hop) in hops.iter().enumerate() {
            if let Some(previous) = index.checked_sub(1) {
                let slot = bits.slot(hop.item as usize);
                uses.push(slot);
                for winner in Player::BOTH {
                    let is_needed = terrain.needs_a_move(hops[previous].to.mover, winner);
                    needs[winner as usize].extend(is_needed.then_some(slot));
                }
            }
            uses.extend((hop.last_item != hop.item).then(|| bits.slot(hop.last_item as usize)));
        }
        Self {
            hash: uses.iter().fold(0, |hash, slot| hash ^ spread(slot.0)),
            uses: all_clear(uses).into(),
            needs: needs.map(|slots| (!slots.is_empty()).then(|| all_clear(slots).into())),
            end: hops[hops.len() - 1].to,
            is_bare: terrain.needs_goal()
                && !hops[..hops.len() - 1].iter().any(|hop| terrain.is_anchored(hop.to.vertex)),
        }
    }
}

fn all_clear(slots: Vec<Slot>) -> Vec<Word> {
    Word::demanding(slots.into_iter().map(|slot| (slot, false)))
}
