//! What the token can still reach. Slime Trail's rule that a goal must stay in reach rests on it.

use super::{Exit, TokenGame};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum FloodMark {
    Unseen,
    /// In a region with no target, or in the one being searched.
    Seen,
    Reaches,
}

/// Breadth-first searches of one position. They share what they find, so that all the exits of a vertex
/// together cost no more than the part of the board that they visit.
#[derive(Clone, Debug)]
pub(crate) struct Flood {
    marks: Vec<FloodMark>,
    queue: Vec<u32>,
}

impl Flood {
    pub(crate) fn new(vertex_count: usize) -> Self {
        Self { marks: vec![FloodMark::Unseen; vertex_count], queue: Vec::new() }
    }

    /// Forgets the searches so far, as it must before those of another position.
    #[inline]
    pub(crate) fn reset(&mut self) {
        while let Some(vertex) = self.queue.pop() {
            self.marks[vertex as usize] = FloodMark::Unseen;
        }
    }

    /// Whether a target is in reach. If none is, `see` has been shown every exit of the region, open or
    /// not, unless an earlier search showed them.
    #[inline]
    pub(crate) fn reaches(
        &mut self,
        board: &TokenGame,
        from: u32,
        is_there: impl Fn(u32) -> bool,
        is_target: impl Fn(u32) -> bool,
        mut see: impl FnMut(Exit, bool),
    ) -> bool {
        let Self { marks, queue } = self;
        if is_target(from) || marks[from as usize] != FloodMark::Unseen {
            return marks[from as usize] != FloodMark::Seen;
        }
        let first = queue.len();
        marks[from as usize] = FloodMark::Seen;
        queue.push(from);
        let mut next = first;
        while let Some(&vertex) = queue.get(next) {
            next += 1;
            for &exit in board.exits_from(vertex as usize) {
                let is_open = is_there(exit.item);
                see(exit, is_open);
                if is_open && (marks[exit.to as usize] == FloodMark::Reaches || is_target(exit.to))
                {
                    queue[first..].iter().for_each(|&met| marks[met as usize] = FloodMark::Reaches);
                    return true;
                }
                if is_open && marks[exit.to as usize] == FloodMark::Unseen {
                    marks[exit.to as usize] = FloodMark::Seen;
                    queue.push(exit.to);
                }
            }
        }
        false
    }
}
