//! What the recursive searches have in common. They return `None` once a limit is hit.

use std::panic::resume_unwind;
use std::thread;

use crate::limits::Meter;

/// Counts one node, and more for so many steps on sets of `W` words, to keep in line with CPU time.
#[inline]
pub(super) fn spend_steps<const W: usize>(meter: &mut Meter, steps: usize) -> Option<()> {
    meter.charge((1 + steps * (W + 2) / 32) as u64)
}

/// What one level of a search holds: its calls, with sets of `W` words, and a list of so many moves.
#[inline]
pub(super) fn level_bytes<const W: usize>(moves: usize) -> usize {
    512 + 192 * W + 4 * moves
}

/// Runs a search that recurses at most `depth` moves deep on sets of `W` words. Unless that is
/// shallow, it gets a stack of its own, of which only the part that it uses takes memory.
pub(super) fn with_stack<const W: usize, T: Send>(
    depth: usize,
    search: impl FnOnce() -> Option<T> + Send,
) -> Option<T> {
    const SPARE: usize = 512 << 10;
    // Several times what a move takes in an unoptimised build.
    let bytes = depth * (6 + W) * 1024;
    if bytes <= SPARE {
        return search();
    }
    thread::scope(|scope| {
        let thread = thread::Builder::new().stack_size(bytes + SPARE).spawn_scoped(scope, search);
        // A system that has no room for the stack is one more limit on memory.
        thread.ok()?.join().unwrap_or_else(|panic| resume_unwind(panic))
    })
}
