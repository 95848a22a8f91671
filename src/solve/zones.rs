//! Zone learning: Ginsberg's partition search.
//!
//! An answer's *zone* is the bits that must have their present values for its proof to hold. The answer
//! is then true of every position at that place which fits the zone.
//!
//! - A win relies on the child's zone, and on what the move needs.
//! - A loss relies on all the children's zones, and on the blockers of every other move. Unless being
//!   stuck is a loss too, it also relies on one of the moves being there.
//! - Either relies on a blocker of each ending that would change it.
//!
//! A bit that has another value further down is set on the way there, whatever it is here, so it drops
//! out. The induction that makes this sound is spelled out in [`crate::certificate`], which checks it
//! independently.

use std::sync::Arc;

use super::arena::{Arena, Dependency, Evidence, Word};
use super::knowledge::{Effort, Knowledge, Lemma, Reason};
use super::zone_table::{Zone, ZoneTable};
use crate::certificate::{Sharing, Step};
use crate::game::{Move, Player};

pub(super) struct Zones {
    evidence: Evidence,
    table: ZoneTable,
    memory: usize,
    /// The bits of the zone being gathered, and the words of it that are in use.
    union: Vec<u64>,
    touched: Vec<u32>,
    /// The length of the zone last found or stored.
    latest_words: u64,
    /// The address of the zone last stored, and the clock then.
    latest_store: (usize, u64),
}

#[inline]
fn address(arena: &impl Arena, hero: Player) -> usize {
    arena.place() * 4 + hero as usize * 2 + arena.mover() as usize
}

impl Zones {
    pub(super) fn new(memory: usize) -> Self {
        Self {
            evidence: Evidence::default(),
            table: ZoneTable::default(),
            memory,
            union: Vec::new(),
            touched: Vec::new(),
            latest_words: 0,
            latest_store: (0, 0),
        }
    }

    pub(super) fn limit_memory(&mut self, memory: usize) {
        self.memory = memory;
    }

    /// Gathers the evidence from `mark` on into one zone for the position with these bits.
    fn gather(&mut self, mark: usize, bits: &[u64]) -> Arc<[Word]> {
        self.union.resize(bits.len(), 0);
        let mut add = |index: usize, mask: u64, values: u64| {
            let unchanged = mask & !(values ^ bits[index]);
            if self.union[index] == 0 && unchanged != 0 {
                self.touched.push(index as u32);
            }
            self.union[index] |= unchanged;
        };
        for evidence in self.evidence.0.drain(mark..) {
            match evidence {
                Dependency::Bit(slot, value) => {
                    add(slot.word(), slot.mask(), if value { slot.mask() } else { 0 });
                }
                Dependency::Word { index, mask, values } => add(index as usize, mask, values),
                Dependency::Words(words) | Dependency::Zone(words) => {
                    words.iter().for_each(|word| add(word.index as usize, word.mask, word.values));
                }
            }
        }
        // Early bits change least often, so a mismatch among them is the best one to watch.
        self.touched.sort_unstable();
        let words = self.touched.drain(..).map(|index| {
            let mask = std::mem::take(&mut self.union[index as usize]);
            Word { index, mask, values: mask & bits[index as usize] }
        });
        words.collect()
    }

    fn rely_on_zone(&mut self, words: Arc<[Word]>) {
        self.latest_words = words.len() as u64;
        self.evidence.0.push(Dependency::Zone(words));
    }
}

impl<A: Arena> Knowledge<A> for Zones {
    #[inline]
    fn place(arena: &A) -> Option<usize> {
        Some(arena.place())
    }

    #[inline]
    fn work(arena: &A) -> usize {
        arena.work()
    }

    fn sharing(arena: &A) -> Sharing {
        arena.sharing()
    }

    fn record(arena: &mut A, step: Step, walk: &mut Vec<Step>) {
        arena.record(step, walk);
    }

    #[inline]
    fn list_illegal_moves(arena: &mut A, moves: &mut Vec<Move>) {
        arena.list_illegal_moves(moves);
    }

    fn waive_blockers(arena: &mut A, moves: &[Move]) {
        arena.waive_blockers(moves);
    }

    #[inline]
    fn recall(&mut self, arena: &A, hero: Player, work: &mut u64) -> Option<Lemma> {
        let zone = self.table.find(address(arena, hero), arena.bits(), work);
        self.table.shrink_to(self.memory);
        let zone = zone?;
        self.rely_on_zone(zone.words);
        Some(zone.lemma)
    }

    #[inline]
    fn offer(
        &mut self,
        arena: &A,
        hero: Player,
        lemma: Lemma,
        mark: usize,
        effort: Effort,
    ) -> bool {
        // In nodes. The zone will be about as large as the one that it builds on.
        let price = if super::IS_EAGER { 0 } else { 8 + self.latest_words / 2 };
        if !self.table.is_worth_storing(address(arena, hero), lemma.hero_wins, effort, price) {
            return false;
        }
        let mut zones = self.evidence.0[mark..].iter().filter_map(|dependency| match dependency {
            Dependency::Zone(words) => Some(words),
            _ => None,
        });
        if self.latest_store.1 > effort.since
            && let Some(only) = zones.next()
            && zones.all(|other| Arc::ptr_eq(only, other))
        {
            self.table.supersede(self.latest_store.0, only);
        }
        let words = self.gather(mark, arena.bits().words());
        self.rely_on_zone(Arc::clone(&words));
        let zone = Zone { words, lemma };
        self.table.store(address(arena, hero), arena.bits().hash(), zone, effort.total);
        self.latest_store = (address(arena, hero), self.table.clock());
        self.table.shrink_to(self.memory);
        true
    }

    /// Evidence has many repeats, but merging them costs time, so that waits until it is large.
    #[inline]
    fn compact(&mut self, arena: &A, mark: usize) {
        let bits = arena.bits().words();
        let is_large = size_of_val(&self.evidence.0[..]) > self.memory / 32;
        if is_large && self.evidence.0.len() - mark > 2 * bits.len() {
            for &Word { index, mask, values } in self.gather(mark, bits).iter() {
                self.evidence.0.push(Dependency::Word { index, mask, values });
            }
        }
    }

    #[inline]
    fn clock(&self) -> u64 {
        self.table.clock()
    }

    fn recall_recent(&mut self, arena: &A, hero: Player, since: u64) -> Option<Lemma> {
        let zone = self.table.recent(address(arena, hero), since);
        let zone = zone.filter(|zone| arena.bits().fit(&zone.words))?.clone();
        self.rely_on_zone(zone.words);
        Some(zone.lemma)
    }

    #[inline]
    fn mark(&self) -> usize {
        self.evidence.0.len()
    }

    #[inline]
    fn discard(&mut self, marks: std::ops::Range<usize>) {
        if !marks.is_empty() {
            self.evidence.0.drain(marks);
        }
    }

    #[inline]
    fn explain(&mut self, arena: &mut A, winner: Player, reason: Reason) {
        let evidence = &mut self.evidence;
        match reason {
            Reason::Child(mv) => return arena.passage(mv, winner, evidence),
            Reason::Move(mv) => arena.needs(mv, evidence),
            Reason::NoMoves => arena.blockers(evidence),
            Reason::AllMoves { one } => {
                arena.blockers(evidence);
                if arena.needs_a_move(winner) {
                    arena.needs(one, evidence);
                }
            }
        }
        arena.endings(winner, evidence);
    }

    #[inline]
    fn working_bytes(&self, arena: &A) -> usize {
        size_of_val(&self.evidence.0[..]) + arena.bytes()
    }
}
