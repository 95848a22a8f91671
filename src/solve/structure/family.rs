//! A *family*: what is left of one player's sets. Each lists the free cells that it still lacks.
//!
//! A set that contains another is left out, as it cannot be completed first.
//!
//! A cell *dominates* another if it is in every set that the other is in. Whoever wants sets completed
//! or blocked loses nothing by taking it instead: they go on with the two cells' roles swapped. Whoever
//! wants to avoid that loses nothing by taking the other.
//!
//! Cells in the same sets are *twins*. The winner of the game without both, and without their sets,
//! wins the game with them by answering one with the other.

use crate::limits::Meter;
use crate::solve::bits::Bits;
use crate::solve::recursion::spend_steps;

/// Sets of which none contains another, sorted.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Family<const W: usize>(Vec<Bits<W>>);

impl<const W: usize> Family<W> {
    /// The least of these sets, which must not be empty. `go_on` is told of the work, and can stop it.
    pub(super) fn new(
        mut sets: Vec<Bits<W>>,
        mut go_on: impl FnMut(usize) -> Option<()>,
    ) -> Option<Self> {
        sets.sort_by_cached_key(Bits::len);
        let mut least: Vec<Bits<W>> = Vec::new();
        for set in sets {
            go_on(least.len())?;
            if !least.iter().any(|smaller| smaller.is_subset(&set)) {
                least.push(set);
            }
        }
        least.sort_unstable();
        Some(Self(least))
    }

    pub(super) fn sets(&self) -> &[Bits<W>] {
        &self.0
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// What it owns on the heap, with the allocator's share.
    pub(super) fn bytes(&self) -> usize {
        self.0.capacity() * size_of::<Bits<W>>() + 24
    }

    pub(super) fn cells(&self) -> Bits<W> {
        self.0.iter().fold(Bits::EMPTY, |cells, &set| cells | set)
    }

    pub(super) fn weight(&self) -> u64 {
        self.0.iter().map(|set| weight(set.len())).sum()
    }

    /// The cells that complete a set.
    pub(super) fn last_cells(&self) -> Bits<W> {
        self.0.iter().filter(|set| set.is_single()).fold(Bits::EMPTY, |cells, &set| cells | set)
    }

    /// The family once its owner has a cell that completes no set.
    pub(super) fn after_claim(&self, cell: usize) -> Self {
        let claimed = Bits::only(cell);
        let mut sets = Vec::with_capacity(self.0.len());
        sets.extend(self.0.iter().filter(|set| set.contains(cell)).map(|&set| set - claimed));
        let shrunk = sets.len();
        for set in self.0.iter().filter(|set| !set.contains(cell)) {
            if !sets[..shrunk].iter().any(|smaller| smaller.is_subset(set)) {
                sets.push(*set);
            }
        }
        sets.sort_unstable();
        Self(sets)
    }

    /// The family once the opponent has these cells.
    pub(super) fn without(&self, cells: Bits<W>) -> Self {
        let mut sets = Vec::with_capacity(self.0.len());
        sets.extend(self.0.iter().filter(|set| !set.meets(&cells)));
        Self(sets)
    }

    pub(super) fn retain(&mut self, keeps: impl FnMut(&Bits<W>) -> bool) {
        self.0.retain(keeps);
    }

    /// Takes out one *component*: sets that share no cell with the others.
    pub(super) fn take_component(&mut self) -> Option<Self> {
        let (mut cells, mut before) = (*self.0.first()?, Bits::EMPTY);
        while cells != before {
            before = cells;
            for &set in &self.0 {
                if set.meets(&cells) {
                    cells |= set;
                }
            }
        }
        if cells == self.cells() {
            return Some(std::mem::take(self));
        }
        Some(Self(self.0.extract_if(.., |set| set.meets(&cells)).collect()))
    }
}

/// What a set of this size weighs: half as much for each cell, but never nothing.
pub(super) fn weight(size: usize) -> u64 {
    FULL_WEIGHT >> size.min(FULL_WEIGHT.ilog2() as usize)
}

const FULL_WEIGHT: u64 = 1 << 32;

/// How the cells lie in some sets. It is filled anew for each position.
pub(super) struct Survey<const W: usize> {
    /// The cells that are in a set. The lists below hold only for these.
    pub(super) cells: Bits<W>,
    /// For each cell, those that dominate it, itself among them.
    pub(super) above: Vec<Bits<W>>,
    /// For each cell, the weight of its sets.
    pub(super) weights: Vec<u64>,
}

impl<const W: usize> Survey<W> {
    pub(super) fn new(cell_count: usize) -> Self {
        Self {
            cells: Bits::EMPTY,
            above: vec![Bits::EMPTY; cell_count],
            weights: vec![0; cell_count],
        }
    }

    /// Drops the sets of twins until there are none, and surveys the rest. Returns the twins.
    pub(super) fn drop_twins(
        &mut self,
        families: &mut [&mut Family<W>],
        meter: &mut Meter,
    ) -> Option<Bits<W>> {
        let mut dropped = Bits::EMPTY;
        loop {
            self.fill(families.iter().flat_map(|family| family.sets()), meter)?;
            let twins = self.twins();
            if twins.is_empty() {
                return Some(dropped);
            }
            families.iter_mut().for_each(|family| family.retain(|set| !set.meets(&twins)));
            dropped |= twins;
        }
    }

    pub(super) fn fill<'a>(
        &mut self,
        sets: impl Iterator<Item = &'a Bits<W>> + Clone,
        meter: &mut Meter,
    ) -> Option<()> {
        self.cells = sets.clone().fold(Bits::EMPTY, |cells, &set| cells | set);
        let mut steps = 0;
        for cell in self.cells.iter() {
            (self.above[cell], self.weights[cell]) = (self.cells, 0);
        }
        for &set in sets {
            steps += 3;
            let weight = weight(set.len());
            for cell in set.iter() {
                self.above[cell] &= set;
                self.weights[cell] += weight;
            }
        }
        spend_steps::<W>(meter, steps)
    }

    /// The other cells that dominate this one.
    pub(super) fn dominators(&self, cell: usize) -> Bits<W> {
        self.above[cell] - Bits::only(cell)
    }

    /// The cells of some pairs of twins, no two of which share a cell.
    fn twins(&self) -> Bits<W> {
        let mut paired = Bits::EMPTY;
        for cell in self.cells.iter() {
            let mut others = (self.dominators(cell) - paired).iter();
            if !paired.contains(cell)
                && let Some(twin) = others.find(|&other| self.above[other].contains(cell))
            {
                paired |= Bits::only(cell) | Bits::only(twin);
            }
        }
        paired
    }

    /// The cells that no other dominates, given that there are no twins.
    pub(super) fn strongest(&self) -> Bits<W> {
        self.cells.iter().filter(|&cell| self.above[cell].is_single()).collect()
    }

    /// The cells that dominate no other, given that there are no twins.
    pub(super) fn weakest(&self) -> Bits<W> {
        self.cells.iter().fold(self.cells, |weakest, cell| weakest - self.dominators(cell))
    }

    /// These cells, the lightest first.
    pub(super) fn by_weight(&self, cells: Bits<W>) -> Vec<usize> {
        let mut sorted = Vec::with_capacity(cells.len());
        sorted.extend(cells.iter());
        sorted.sort_unstable_by_key(|&cell| self.weights[cell]);
        sorted
    }
}
