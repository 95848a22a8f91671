//! The marks on a board as play goes on. A move costs what it changes, not the size of the board.

use std::collections::BTreeMap;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::step::Marked;
use crate::games::marks::showing;
use crate::games::{Mark, Spot};

/// A mark gains a reason to show, or loses one.
pub(super) type Change = (Marked, isize);

#[derive(Default)]
pub(super) struct Marks {
    /// For each spot, how many reasons each mark has to show there.
    reasons: FxHashMap<Spot, BTreeMap<Mark, isize>>,
}

impl Marks {
    pub(super) fn new(reasons: impl Iterator<Item = Marked>) -> Self {
        let mut marks = Self::default();
        reasons.for_each(|marked| marks.count((marked, 1)));
        marks
    }

    /// Makes the changes, and gives the marks that appear and those that go.
    pub(super) fn apply(&mut self, changes: &[Change]) -> [Vec<Marked>; 2] {
        let spots = changes.iter().map(|change| change.0.spot).sorted().dedup().collect_vec();
        let shown = |marks: &Self| spots.iter().flat_map(|&spot| marks.on(spot)).collect_vec();
        let before = shown(self);
        changes.iter().for_each(|&change| self.count(change));
        let after = shown(self);
        [(&after, &before), (&before, &after)].map(|(one, other)| {
            one.iter().copied().filter(|marked| other.binary_search(marked).is_err()).collect()
        })
    }

    pub(super) fn take_back(&mut self, changes: &[Change]) {
        changes.iter().for_each(|&(marked, change)| self.count((marked, -change)));
    }

    /// What shows on a spot, in order.
    pub(super) fn on(&self, spot: Spot) -> Vec<Marked> {
        let counts = self.reasons.get(&spot).into_iter().flatten();
        let reasoned = counts.filter(|(_, count)| **count > 0).map(|(&mark, _)| (spot, mark));
        showing(reasoned.collect()).into_iter().map(Marked::from).collect()
    }

    pub(super) fn shows(&self, vertex: usize, mark: Mark) -> bool {
        self.on(Spot::Vertex(vertex)).iter().any(|marked| marked.mark == mark)
    }

    fn count(&mut self, (Marked { spot, mark }, change): Change) {
        *self.reasons.entry(spot).or_default().entry(mark).or_default() += change;
    }
}
