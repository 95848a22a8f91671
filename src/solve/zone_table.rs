//! Stored zones, in a bucket for each place, and the search for one that fits.
//!
//! A zone that does not fit *watches* the earliest bit that is wrong, which is the one that changes least
//! often. It costs nothing until that bit is right: one test passes over all the zones that watch it.
//! Each time that a zone must then look for another bit, it spends some of the work that it has saved.
//! One that has spent it all is forgotten.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::arena::{Bits, Slot, Word};
use super::knowledge::{Effort, Lemma};

#[derive(Clone)]
pub(super) struct Zone {
    pub(super) words: Arc<[Word]>,
    pub(super) lemma: Lemma,
}

impl Zone {
    /// Its words with their header, and a slot in a list or map that may be growing.
    fn footprint(&self) -> usize {
        size_of_val(&*self.words) + 32 + 3 * size_of::<Entry>()
    }

    /// The first bit that is not as the zone demands.
    #[inline]
    fn mismatch(&self, bits: &[u64]) -> Option<Slot> {
        self.words.iter().find_map(|word| {
            let wrong = bits[word.index as usize] & word.mask ^ word.values;
            (wrong != 0).then(|| Slot(word.index * 64 + wrong.trailing_zeros()))
        })
    }
}

struct Entry {
    zone: Zone,
    /// How often it may yet fail to fit, and what a use of it adds to that.
    credit: u32,
    worth: u32,
}

/// The zones that cannot fit while a bit has this value.
struct Watch {
    slot: Slot,
    value: bool,
    entries: Vec<Entry>,
}

#[derive(Clone, Copy, Default)]
struct Use {
    stores: u64,
    hits: u64,
}

#[derive(Default)]
struct Bucket {
    /// The zones that watch nothing. The one last stored or used is last.
    loose: Vec<Entry>,
    /// In the order of their bits.
    watches: Vec<Watch>,
    /// Of the zones in which the hero does not win, and of those in which the hero does.
    uses: [Use; 2],
    /// The clock when a zone was last stored or found here.
    last_use: u64,
}

#[derive(Default)]
pub(super) struct ZoneTable {
    /// Counted from 1, with 0 for none.
    bucket_of_address: Vec<u32>,
    buckets: Vec<Bucket>,
    /// Small zones, under their bucket and a hash of the position that they were learned in: on dense
    /// boards a bucket cannot hold them all. The zone is still tested, so a clash of hashes is harmless.
    exact: FxHashMap<(u32, u64), Zone>,
    /// Short lists that were emptied, for new watches.
    spare: Vec<Vec<Entry>>,
    bytes: usize,
    /// Counts the zones stored and found.
    clock: u64,
}

/// A watch in a list that may be half empty, and the least that its own list takes.
const WATCH_BYTES: usize = 2 * size_of::<Watch>() + 4 * size_of::<Entry>();
/// A bucket, and the least that its two lists take.
const BUCKET_BYTES: usize = size_of::<Bucket>() + 4 * (size_of::<Watch>() + size_of::<Entry>());
const MAX_SPARE_LISTS: usize = 256;
const SHORT_BUCKET: u64 = 8;
const SMALL_ZONE: usize = 4;
const WATCHES_PER_NODE: usize = 64;
const MISMATCHES_PER_NODE: usize = 4;
/// A zone may fail to fit this often, and once more for so many nodes that it saves, up to a bound.
const FREE_CREDIT: u32 = 8;
const NODES_PER_CREDIT: u64 = 16;
const MAX_WORTH: u64 = 1000;

impl Bucket {
    #[inline]
    fn is_busy(&self) -> bool {
        self.uses[0].stores + self.uses[1].stores > SHORT_BUCKET
    }
}

impl ZoneTable {
    #[inline]
    fn bucket_number(&self, address: usize) -> Option<u32> {
        self.bucket_of_address.get(address)?.checked_sub(1)
    }

    /// Weighs the nodes that a zone would save against its price, by how often this bucket's zones
    /// have been used. That gathers the zones where lines of play meet, wherever those places are.
    #[inline]
    pub(super) fn is_worth_storing(
        &self,
        address: usize,
        hero_wins: bool,
        effort: Effort,
        price: u64,
    ) -> bool {
        if effort.total <= 2 {
            return false;
        }
        let bucket = self.bucket_number(address).map(|number| &self.buckets[number as usize]);
        let Use { hits, stores } =
            bucket.map_or(Use::default(), |it| it.uses[usize::from(hero_wins)]);
        let is_in_demand = hits * 2 >= stores && effort.total >= price;
        is_in_demand
            || effort.unsaved > 2
                && effort.unsaved as f64 * (hits * 64 + 1) as f64
                    >= price as f64 * (stores * 4 + 1) as f64
    }

    /// Finds a zone that fits, and adds the cost of looking to `work`.
    #[inline]
    pub(super) fn find(&mut self, address: usize, bits: &Bits, work: &mut u64) -> Option<Zone> {
        let number = self.bucket_number(address)?;
        let zone = self.search_bucket(number, bits, work)?;
        self.clock += 1;
        let bucket = &mut self.buckets[number as usize];
        bucket.uses[usize::from(zone.lemma.hero_wins)].hits += 1;
        bucket.last_use = self.clock;
        Some(zone)
    }

    #[inline]
    pub(super) fn clock(&self) -> u64 {
        self.clock
    }

    /// The zone last used at this address, if that was after the clock read `since`.
    #[inline]
    pub(super) fn recent(&self, address: usize, since: u64) -> Option<&Zone> {
        let bucket = &self.buckets[self.bucket_number(address)? as usize];
        bucket.loose.last().filter(|_| bucket.last_use > since).map(|entry| &entry.zone)
    }

    /// A zone further up now stands for this one, which is forgotten as soon as it does not fit.
    pub(super) fn supersede(&mut self, address: usize, words: &Arc<[Word]>) {
        let bucket = self.bucket_number(address).map(|number| &mut self.buckets[number as usize]);
        if let Some(entry) = bucket.and_then(|bucket| bucket.loose.last_mut())
            && Arc::ptr_eq(&entry.zone.words, words)
        {
            entry.credit = 0;
        }
    }

    fn search_bucket(&mut self, number: u32, bits: &Bits, work: &mut u64) -> Option<Zone> {
        let bucket = &mut self.buckets[number as usize];
        if bucket.is_busy()
            && !self.exact.is_empty()
            && let Some(zone) = self.exact.get(&(number, bits.hash()))
            && bits.fit(&zone.words)
        {
            return Some(zone.clone());
        }
        // The watches from here on have been found asleep.
        let mut asleep_from = bucket.watches.len();
        let mut mismatches = 0;
        let found = loop {
            let Some(entry) = bucket.loose.last_mut() else {
                let is_awake = |watch: &Watch| bits.get(watch.slot) != watch.value;
                let Some(at) = bucket.watches[..asleep_from].iter().rposition(is_awake) else {
                    break None;
                };
                let emptied =
                    std::mem::replace(&mut bucket.loose, bucket.watches.remove(at).entries);
                if emptied.capacity() <= 4 && self.spare.len() < MAX_SPARE_LISTS {
                    self.spare.push(emptied);
                }
                self.bytes -= WATCH_BYTES;
                asleep_from = at;
                continue;
            };
            let Some(slot) = entry.zone.mismatch(bits.words()) else {
                entry.credit = entry.credit.saturating_add(entry.worth);
                break Some(entry.zone.clone());
            };
            let mut entry = bucket.loose.pop()?;
            mismatches += 1;
            if entry.credit == 0 {
                self.bytes -= entry.zone.footprint();
                continue;
            }
            entry.credit -= 1;
            let value = bits.get(slot);
            let at = bucket.watches.binary_search_by_key(&(slot, value), |it| (it.slot, it.value));
            let at = at.unwrap_or_else(|at| {
                let entries = self.spare.pop().unwrap_or_default();
                bucket.watches.insert(at, Watch { slot, value, entries });
                self.bytes += WATCH_BYTES;
                asleep_from += usize::from(at < asleep_from);
                at
            });
            bucket.watches[at].entries.push(entry);
        };
        *work +=
            (bucket.watches.len() / WATCHES_PER_NODE + mismatches / MISMATCHES_PER_NODE) as u64;
        found
    }

    pub(super) fn store(&mut self, address: usize, hash: u64, zone: Zone, effort: u64) {
        let number = self.bucket_number(address).unwrap_or_else(|| {
            self.buckets.push(Bucket::default());
            self.bytes += BUCKET_BYTES;
            self.bucket_of_address.resize(self.bucket_of_address.len().max(address + 1), 0);
            self.bucket_of_address[address] = self.buckets.len() as u32;
            self.buckets.len() as u32 - 1
        });
        let bucket = &mut self.buckets[number as usize];
        self.clock += 1;
        bucket.last_use = self.clock;
        bucket.uses[usize::from(zone.lemma.hero_wins)].stores += 1;
        if bucket.is_busy() && zone.words.len() <= SMALL_ZONE {
            self.bytes += zone.footprint();
            self.exact.insert((number, hash), zone.clone());
        }
        self.bytes += zone.footprint();
        let worth = (effort / NODES_PER_CREDIT).min(MAX_WORTH) as u32;
        bucket.loose.push(Entry { zone, credit: worth + FREE_CREDIT, worth });
    }

    /// Forgets zones if the table takes more than this.
    #[inline]
    pub(super) fn shrink_to(&mut self, memory: usize) {
        if self.bytes <= memory {
            return;
        }
        if self.buckets.len() * BUCKET_BYTES > memory / 4 {
            // The buckets themselves would soon leave no room for zones.
            *self = Self { clock: self.clock, ..Self::default() };
        } else {
            self.forget_older_half();
        }
    }

    #[cold]
    fn forget_older_half(&mut self) {
        let mut ages: Vec<usize> = self.zones().map(|zone| zone.lemma.number).collect();
        let middle = ages.len() / 2;
        let middle = *ages.select_nth_unstable(middle).1;
        let thin = |entries: &mut Vec<Entry>| {
            entries.retain(|entry| entry.zone.lemma.number > middle);
            entries.shrink_to_fit();
            !entries.is_empty()
        };
        for bucket in &mut self.buckets {
            thin(&mut bucket.loose);
            bucket.watches.retain_mut(|watch| thin(&mut watch.entries));
            bucket.watches.shrink_to_fit();
        }
        self.exact.retain(|_, zone| zone.lemma.number > middle);
        self.spare = Vec::new();
        let watches: usize = self.buckets.iter().map(|bucket| bucket.watches.len()).sum();
        self.bytes = self.zones().map(Zone::footprint).sum::<usize>()
            + watches * WATCH_BYTES
            + self.buckets.len() * BUCKET_BYTES;
    }

    fn zones(&self) -> impl Iterator<Item = &Zone> {
        let in_buckets = self.buckets.iter().flat_map(|bucket| {
            bucket.watches.iter().flat_map(|watch| &watch.entries).chain(&bucket.loose)
        });
        in_buckets.map(|entry| &entry.zone).chain(self.exact.values())
    }
}
