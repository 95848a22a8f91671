//! Positions, numbered by their exact keys. This table is most of a puzzle's time and memory.

use std::hint::black_box;

use super::Node;

/// Keys, one after another.
#[derive(Default)]
pub(super) struct Keys {
    pub(super) words: Vec<u64>,
    /// The words in each, if that is always the same. Otherwise `ends` says where each stops.
    width: Option<usize>,
    ends: Vec<usize>,
}

impl Keys {
    pub(super) fn new(width: Option<usize>) -> Self {
        Self { width, ..Self::default() }
    }

    #[inline]
    pub(super) fn len(&self) -> usize {
        match self.width {
            Some(1) => self.words.len(),
            Some(width) => self.words.len() / width,
            None => self.ends.len(),
        }
    }

    #[inline]
    pub(super) fn get(&self, index: usize) -> &[u64] {
        match self.width {
            Some(width) => &self.words[index * width..][..width],
            None => {
                let start = index.checked_sub(1).map_or(0, |before| self.ends[before]);
                &self.words[start..self.ends[index]]
            }
        }
    }

    #[inline]
    pub(super) fn push(&mut self, key: &[u64]) {
        self.words.extend(key.iter().copied());
        if self.width.is_none() {
            self.ends.push(self.words.len());
        }
    }

    pub(super) fn clear(&mut self) {
        self.words.clear();
        self.ends.clear();
    }

    fn bytes(&self) -> usize {
        size_of_val(&self.words[..]) + size_of_val(&self.ends[..])
    }
}

/// A key's hash, and its number plus one. All zeros is a free slot.
#[derive(Clone, Copy, Default)]
struct Slot {
    hash: u32,
    ordinal: u32,
}

/// An open hash table of its own, since no library's can look up many keys at once.
pub(super) struct Positions {
    pub(super) keys: Keys,
    slots: Vec<Slot>,
    hashes: Vec<u32>,
}

#[inline]
fn hash(key: &[u64]) -> u32 {
    const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
    let mix = |hash: u64, &word: &u64| {
        let product = (hash ^ word).wrapping_mul(ODD);
        product ^ (product >> 32)
    };
    (key.iter().fold(0, mix).wrapping_mul(ODD) >> 32) as u32
}

impl Positions {
    pub(super) fn new(width: Option<usize>) -> Self {
        Self { keys: Keys::new(width), slots: vec![Slot::default(); 16], hashes: Vec::new() }
    }

    pub(super) fn find(&self, key: &[u64]) -> Option<Node> {
        self.probe(key, hash(key)).ok()
    }

    /// The most bytes that the table takes while it gets these keys, if it can number that many.
    pub(super) fn bytes_with(&self, more: &Keys) -> Option<usize> {
        let wanted = self.slots_for(more);
        // The old slots are held while the new are filled.
        let slots = wanted + if wanted > self.slots.len() { self.slots.len() } else { 0 };
        u32::try_from(wanted).ok()?;
        Some(slots * size_of::<Slot>() + self.keys.bytes() + more.bytes())
    }

    /// Gives each key's place in `batch`, its number, and whether it is new.
    #[inline]
    pub(super) fn number(&mut self, batch: &Keys, mut found: impl FnMut(usize, Node, bool)) {
        self.grow_to(self.slots_for(batch));
        let mut hashes = std::mem::take(&mut self.hashes);
        hashes.clear();
        hashes.extend((0..batch.len()).map(|index| hash(batch.get(index))));
        // Reads that wait for nothing overlap, and leave the slots, and then most keys, in the cache.
        let at_home = |&hash: &u32| self.slots[self.home(hash)];
        black_box(hashes.iter().map(at_home).fold(0, |sum, slot| sum ^ slot.ordinal));
        let first_word = |&hash: &u32| {
            let slot = at_home(&hash);
            let node = if slot.hash == hash { slot.ordinal.saturating_sub(1) } else { 0 };
            self.keys.words.get(node as usize * self.keys.width.unwrap_or(0)).copied().unwrap_or(0)
        };
        black_box(hashes.iter().map(first_word).fold(0, |sum, word| sum ^ word));
        for (index, &hash) in hashes.iter().enumerate() {
            match self.probe(batch.get(index), hash) {
                Ok(node) => found(index, node, false),
                Err(free) => {
                    let node = self.keys.len() as Node;
                    self.keys.push(batch.get(index));
                    self.slots[free] = Slot { hash, ordinal: node + 1 };
                    found(index, node, true);
                }
            }
        }
        self.hashes = hashes;
    }

    /// At most two thirds are ever taken.
    fn slots_for(&self, more: &Keys) -> usize {
        ((self.keys.len() + more.len()) * 3 / 2 + 1).next_power_of_two().max(self.slots.len())
    }

    /// Homes rise with the hash, so growing goes through both tables in order.
    #[inline]
    fn home(&self, hash: u32) -> usize {
        ((u64::from(hash) * self.slots.len() as u64) >> 32) as usize
    }

    /// The key's number, or the free slot where it belongs.
    #[inline]
    fn probe(&self, key: &[u64], hash: u32) -> Result<Node, usize> {
        let mut at = self.home(hash);
        loop {
            let slot = self.slots[at];
            let Some(node) = slot.ordinal.checked_sub(1) else { return Err(at) };
            if slot.hash == hash && self.keys.get(node as usize).iter().eq(key) {
                return Ok(node);
            }
            at = (at + 1) & (self.slots.len() - 1);
        }
    }

    fn grow_to(&mut self, count: usize) {
        if count == self.slots.len() {
            return;
        }
        let old = std::mem::replace(&mut self.slots, vec![Slot::default(); count]);
        for slot in old.into_iter().filter(|slot| slot.ordinal != 0) {
            let mut at = self.home(slot.hash);
            while self.slots[at].ordinal != 0 {
                at = (at + 1) & (count - 1);
            }
            self.slots[at] = slot;
        }
    }
}
