//! What a search remembers, under exact keys and within a bound on memory.

use std::borrow::Borrow;
use std::hash::Hash;

use rustc_hash::FxHashMap;

/// Two generations. When the young one fills its share of the memory, the old one is forgotten.
pub(super) struct Table<K, V> {
    young: FxHashMap<K, V>,
    old: FxHashMap<K, V>,
    /// What the young keys own on the heap.
    key_bytes: usize,
    memory: usize,
}

impl<K: Hash + Eq, V: Clone> Table<K, V> {
    pub(super) fn new(memory: usize) -> Self {
        Self { young: FxHashMap::default(), old: FxHashMap::default(), key_bytes: 0, memory }
    }

    #[inline]
    pub(super) fn get<Q: Hash + Eq + ?Sized>(&self, key: &Q) -> Option<V>
    where
        K: Borrow<Q>,
    {
        self.young.get(key).or_else(|| self.old.get(key)).cloned()
    }

    /// Remembers a value, under a key that owns `key_bytes` on the heap.
    pub(super) fn insert(&mut self, key: K, key_bytes: usize, value: V) {
        let slot_bytes = (size_of::<(K, V)>() + 1) * self.young.capacity() * 8 / 7;
        // A full map is copied to one of twice its size.
        let copies = if self.young.len() == self.young.capacity() { 3 } else { 1 };
        if copies * slot_bytes + self.key_bytes > self.memory / 2 {
            // The old map is used again, as the allocator would keep what a new one outgrew.
            std::mem::swap(&mut self.old, &mut self.young);
            self.young.clear();
            self.key_bytes = 0;
        }
        self.key_bytes += key_bytes;
        self.young.insert(key, value);
    }
}

/// What is known of a position in which a greater number is never worse.
#[derive(Clone, Copy)]
pub(super) struct Threshold {
    lost_up_to: i64,
    won_from: i64,
}

impl Default for Threshold {
    fn default() -> Self {
        Self { lost_up_to: i64::MIN, won_from: i64::MAX }
    }
}

impl Threshold {
    #[inline]
    pub(super) fn is_won_with(self, number: i64) -> Option<bool> {
        (number >= self.won_from || number <= self.lost_up_to).then_some(number >= self.won_from)
    }

    #[inline]
    pub(super) fn note(&mut self, number: i64, is_won: bool) {
        if is_won {
            self.won_from = self.won_from.min(number);
        } else {
            self.lost_up_to = self.lost_up_to.max(number);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_forgets_the_oldest_to_stay_within_its_memory() {
        let mut table = Table::new(1 << 16);
        let mut bytes = 0;
        for key in 0..100_000_u64 {
            table.insert(key, 0, key);
            let now = 16 * (table.young.capacity() + table.old.capacity());
            assert!((bytes..=1 << 16).contains(&now), "no map is given up, or grows too large");
            bytes = now;
        }
        assert_eq!((table.get(&0), table.get(&99_500)), (None, Some(99_500)));
    }
}
