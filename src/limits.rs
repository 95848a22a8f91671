//! Limits on a search. A search that hits one answers "unknown".

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

/// The limit that stopped a search. It prints as a phrase, such as "the time limit (--timeout) was hit".
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Limit {
    /// [`Limits::max_nodes`].
    Nodes,
    /// [`Limits::timeout`].
    Time,
    /// [`Limits::memory`], outgrown by what cannot be forgotten: the line of play, or a certificate.
    Memory,
    /// [`Limits::cancel`].
    Cancelled,
    /// The 1,000,000 states of one gate that the claim `gates` explores.
    States,
}

pub(crate) const MAX_STATES: usize = 1_000_000;

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Nodes => "the node limit (--max-nodes) was hit",
            Self::Time => "the time limit (--timeout) was hit",
            Self::Memory => "the memory limit (--memory) was hit",
            Self::Cancelled => "the search was cancelled",
            Self::States => "a gate has more than 1,000,000 states",
        })
    }
}

/// What one search may spend. The default bounds memory alone.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Limits {
    /// Positions or assignments visited; one with many moves counts as several. Unlike the clock, this is the same on every machine.
    pub max_nodes: Option<u64>,
    /// Time on the clock.
    pub timeout: Option<Duration>,
    /// Bytes for what a solver remembers. Past this it forgets, and goes on.
    pub memory: usize,
    /// Stops the search once another thread sets it.
    pub cancel: Option<Arc<AtomicBool>>,
}

impl Default for Limits {
    fn default() -> Self {
        Self { max_nodes: None, timeout: None, memory: 1 << 30, cancel: None }
    }
}

impl Limits {
    /// The default limits, with a bound on the nodes visited.
    pub fn nodes(max_nodes: u64) -> Self {
        Self { max_nodes: Some(max_nodes), ..Self::default() }
    }

    /// The same limits, less the time that has passed.
    pub(crate) fn since(&self, started: Instant) -> Self {
        let timeout = self.timeout.map(|timeout| timeout.saturating_sub(started.elapsed()));
        Self { timeout, ..self.clone() }
    }

    pub(crate) fn is_cancelled(&self) -> bool {
        self.cancel.as_ref().is_some_and(|flag| flag.load(Ordering::Relaxed))
    }
}

/// What a look at a position with this many moves counts as, so that nodes keep in step with time.
#[inline]
pub(crate) fn nodes_for(moves: usize) -> u64 {
    1 + moves as u64 / 16
}

/// Counts the nodes of a running search against its limits.
#[derive(Clone, Debug)]
pub(crate) struct Meter {
    limits: Limits,
    deadline: Option<Instant>,
    nodes: u64,
    next_look: u64,
    last_look: Instant,
    stride: u64,
    /// What the open calls of a recursive search hold.
    line_bytes: usize,
}

impl Meter {
    pub(crate) fn start(limits: &Limits) -> Self {
        let now = Instant::now();
        let deadline = limits.timeout.and_then(|timeout| now.checked_add(timeout));
        Self {
            limits: limits.clone(),
            deadline,
            nodes: 0,
            next_look: 0,
            last_look: now,
            stride: 1,
            line_bytes: 0,
        }
    }

    /// A meter for one of several searches that take turns, which has counted `nodes` so far. It has the
    /// time and the nodes that are left here.
    pub(crate) fn for_one_search(&self, nodes: u64, memory: usize) -> Self {
        let left = self.limits.max_nodes.map(|max_nodes| max_nodes.saturating_sub(self.nodes));
        let max_nodes = left.map(|left| nodes.saturating_add(left));
        let limits = Limits { max_nodes, memory, ..self.limits.clone() };
        Self { limits, nodes, next_look: 0, ..*self }
    }

    /// Lowers the limit on nodes to this.
    pub(crate) fn stop_after(&mut self, nodes: u64) {
        self.limits.max_nodes = Some(self.limits.max_nodes.map_or(nodes, |max| max.min(nodes)));
        self.next_look = 0;
    }

    pub(crate) fn nodes(&self) -> u64 {
        self.nodes
    }

    /// Why a search that has just given up did so. Memory is the one limit that the meter cannot see.
    pub(crate) fn limit(&self) -> Limit {
        self.reached(Instant::now()).unwrap_or(Limit::Memory)
    }

    fn reached(&self, now: Instant) -> Option<Limit> {
        if self.limits.is_cancelled() {
            Some(Limit::Cancelled)
        } else if self.limits.max_nodes.is_some_and(|max_nodes| self.nodes > max_nodes) {
            Some(Limit::Nodes)
        } else if self.deadline.is_some_and(|deadline| now >= deadline) {
            Some(Limit::Time)
        } else {
            None
        }
    }

    /// The bytes that a line of play may take. It cannot be forgotten, so a longer one ends the search.
    /// The tables have the rest of the memory.
    #[inline]
    pub(crate) fn line_memory(&self) -> usize {
        (self.limits.memory / 4).max(1 << 20)
    }

    /// Runs one more level of a recursive search, which holds so many bytes, if the line has room.
    #[inline]
    pub(crate) fn deeper<T>(
        &mut self,
        bytes: usize,
        search: impl FnOnce(&mut Self) -> Option<T>,
    ) -> Option<T> {
        if self.line_bytes + bytes > self.line_memory() {
            return None;
        }
        self.line_bytes += bytes;
        let answer = search(self);
        self.line_bytes -= bytes;
        answer
    }

    /// Counts `nodes` more, and says whether the search may go on.
    #[inline]
    pub(crate) fn spend(&mut self, nodes: u64) -> bool {
        self.nodes += nodes;
        self.nodes < self.next_look || self.look()
    }

    /// As `spend`, for a search that gives up by `?`.
    #[inline]
    pub(crate) fn charge(&mut self, nodes: u64) -> Option<()> {
        if self.spend(nodes) { Some(()) } else { None }
    }

    /// A node costs anything from nanoseconds to a call to another program, so the stride between
    /// looks at the clock adapts.
    #[cold]
    fn look(&mut self) -> bool {
        let now = Instant::now();
        if self.reached(now).is_some() {
            return false;
        }
        let max_nodes = self.limits.max_nodes.unwrap_or(u64::MAX);
        let quick = now - self.last_look < Duration::from_millis(1);
        self.stride = if quick { (self.stride * 2).min(64) } else { 1 };
        self.last_look = now;
        self.next_look = (self.nodes + self.stride).min(max_nodes.saturating_add(1));
        true
    }
}
