//! What one proof may spend: positions, time, and memory for its tables.

use std::cell::Cell;
use std::fmt;
use std::hash::Hash;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{RecvTimeoutError, Sender, channel};
use std::time::Duration;

use rustc_hash::FxHashMap;

use crate::Limits;
use crate::limits::{Limit, Meter};

/// Why a proof or a search stopped without an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stop {
    /// One of the user's limits.
    At(Limit),
    /// A bound of the method, in words.
    TooLarge(&'static str),
    /// The game's rules do not split into the gadget's and the host's, and why.
    NotLocal(&'static str),
    /// Play can loop inside a gadget whose rules state no `endless`.
    Endless,
    /// The user's game gave an error, which the judge keeps.
    Failed,
    /// The checker rejected a proof that the search found.
    Uncertified,
}

impl Stop {
    pub(super) const MEMORY: Self = Self::At(Limit::Memory);
    pub(super) const TOO_MANY_ITEMS: Self =
        Self::TooLarge("a proof by contract takes 128 vertices, and in edge geography 128 edges");
}

impl fmt::Display for Stop {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::At(limit) => limit.fmt(f),
            Self::TooLarge(bound) => write!(f, "it is too large ({bound})"),
            Self::NotLocal(cause) => {
                write!(f, "the rules do not split into the gadget's and the host's: {cause}")
            }
            Self::Endless => f.write_str(
                "play can go on for ever inside the gadget or its model; say by `endless` who then wins",
            ),
            Self::Failed => f.write_str("the game's rules could not be stated"),
            Self::Uncertified => f.write_str(
                "the checker rejected the proof that the search found, which is a bug in reductio",
            ),
        }
    }
}

/// Each proof starts from a copy: the clock is for all of them, and the rest is for each.
#[derive(Clone)]
pub(super) struct Budget {
    pub(super) meter: Meter,
    pub(super) memory: usize,
}

impl Budget {
    pub(super) fn start(limits: &Limits) -> Self {
        Self { meter: Meter::start(limits), memory: limits.memory }
    }

    pub(super) fn nodes(&self) -> u64 {
        self.meter.nodes()
    }

    pub(super) fn spend(&mut self, nodes: usize) -> Result<(), Stop> {
        if self.meter.spend(nodes as u64) { Ok(()) } else { Err(Stop::At(self.meter.limit())) }
    }

    /// Fails once the time is up, or the work is cancelled.
    pub(super) fn check_clock(&self) -> Result<(), Stop> {
        self.clone().spend(0)
    }

    pub(super) fn pool(&self) -> MemoryPool {
        MemoryPool(Rc::new(Cell::new(self.memory)))
    }
}

/// Turns a timeout into a cancel flag, for work whose own timeout is for each case and not for all.
pub(crate) struct Alarm {
    pub(crate) flag: Arc<AtomicBool>,
    /// Dropping it ends the thread that watches the clock.
    _watching: Sender<()>,
}

impl Alarm {
    /// The flag is set once the time is up, or the limits are cancelled.
    pub(crate) fn new(limits: &Limits) -> Self {
        const POLL: Duration = Duration::from_millis(20);
        let (budget, flag) = (Budget::start(limits), Arc::new(AtomicBool::new(false)));
        let ((_watching, dropped), to_set) = (channel(), Arc::clone(&flag));
        std::thread::spawn(move || {
            while dropped.recv_timeout(POLL) == Err(RecvTimeoutError::Timeout) {
                to_set.store(budget.check_clock().is_err(), Ordering::Relaxed);
            }
        });
        Self { flag, _watching }
    }
}

/// The bytes that the tables of one proof may still take.
#[derive(Clone)]
pub(super) struct MemoryPool(Rc<Cell<usize>>);

impl MemoryPool {
    pub(super) fn holds(&self, bytes: usize) -> Result<(), Stop> {
        if bytes <= self.0.get() { Ok(()) } else { Err(Stop::MEMORY) }
    }

    pub(super) fn table<K, V>(&self) -> BoundedMap<K, V> {
        BoundedMap { known: FxHashMap::default(), pool: self.clone(), bytes: 0, slots: 0 }
    }
}

/// A hash table that grows only while there is room, and gives it back when it is dropped.
pub(super) struct BoundedMap<K, V> {
    known: FxHashMap<K, V>,
    pool: MemoryPool,
    bytes: usize,
    /// The keys that those bytes hold.
    slots: usize,
}

impl<K: Eq + Hash, V: Copy> BoundedMap<K, V> {
    pub(super) fn get(&self, key: &K) -> Option<V> {
        self.known.get(key).copied()
    }

    /// For what must not be forgotten.
    pub(super) fn insert(&mut self, key: K, value: V) -> Result<(), Stop> {
        if self.known.len() == self.slots {
            // A table doubles, and holds the old slots and the new while it does.
            let doubled = (2 * self.bytes).max(4 * (size_of::<(K, V)>() + 1));
            self.pool.holds(doubled)?;
            self.pool.0.update(|free| free + self.bytes - doubled);
            self.bytes = doubled;
            self.known.reserve(1);
            self.slots = self.known.capacity();
        }
        self.known.insert(key, value);
        Ok(())
    }

    /// For what can be worked out again. A full table forgets all that it held.
    pub(super) fn remember(&mut self, key: K, value: V) {
        if self.insert(key, value).is_err() {
            self.known.clear();
        }
    }
}

impl<K, V> Drop for BoundedMap<K, V> {
    fn drop(&mut self) {
        self.pool.0.update(|free| free + self.bytes);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tables_share_their_pool_and_give_it_back() {
        let pool = MemoryPool(Rc::new(Cell::new(100_000)));
        let filled = |table: &mut BoundedMap<u64, u64>| {
            (0..).take_while(|&key| table.insert(key, key).is_ok()).count()
        };
        let (mut first, mut second) = (pool.table(), pool.table());
        let counts = [filled(&mut first), filled(&mut second)];
        assert!(counts[0] > 1000 && filled(&mut pool.table()) < counts[0], "{counts:?}");
        assert!(16 * (first.known.capacity() + second.known.capacity()) <= 100_000);
        drop((first, second));
        assert_eq!(filled(&mut pool.table()), counts[0]);
    }
}
