//! A window: a rectangle of a lattice, in which a gadget is sought.

use std::fmt;

use itertools::{Itertools, iproduct};

use crate::diagram::lattice::{Cell, Lattice};
use crate::error::excerpt;
use crate::prove::set::{Set, members, only, set_of};
use crate::{Error, Result};

/// A search of a larger window would not get past the smallest sizes.
const MAX_CELLS: usize = 64;

/// A rectangle of cells on a lattice.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Window {
    pub(super) lattice: Lattice,
    size: [i64; 2],
    /// In the order of reading. A set of cells has their places in this list.
    pub(super) cells: Vec<Cell>,
    pub(super) neighbours: Vec<Set>,
}

impl Window {
    /// `size` is the width and the height, as in `5x5`. A window has at most 64 cells.
    pub fn new(lattice: Lattice, size: &str) -> Result<Self> {
        let sides = size.split(['x', 'X', '×']).map(|side| side.trim().parse::<u8>().ok());
        let size = match sides.collect_array() {
            Some([Some(width), Some(height)])
                if (1..=MAX_CELLS).contains(&(usize::from(width) * usize::from(height))) =>
            {
                [width, height].map(i64::from)
            }
            _ => {
                return Err(Error::new(format!(
                    "`{}` is no window: give a width and a height, such as 5x5, for 1 to {MAX_CELLS} cells",
                    excerpt(size)
                )));
            }
        };
        let cells = iproduct!(0..size[1], 0..size[0]).map(|(y, x)| [x, y]).collect_vec();
        let around = |&cell: &Cell| set_of(cells.iter().positions(|&to| lattice.joins(cell, to)));
        Ok(Self { lattice, size, neighbours: cells.iter().map(around).collect(), cells })
    }

    pub(super) fn all(&self) -> Set {
        set_of(0..self.cells.len())
    }

    /// The cells that touch any of these, and are not among them.
    pub(super) fn beside(&self, cells: Set) -> Set {
        members(cells).fold(0, |beside, cell| beside | self.neighbours[cell]) & !cells
    }

    /// Each way to put so many ports on the border, up to symmetry; `None` for one that is left out.
    pub(super) fn placings(&self, ports: usize) -> impl Iterator<Item = Option<Vec<usize>>> {
        let is_on_border =
            |cell: &Cell| (0..2).any(|axis| cell[axis] == 0 || cell[axis] == self.size[axis] - 1);
        let symmetries = self.symmetries();
        self.cells.iter().positions(is_on_border).permutations(ports).map(move |placing| {
            let is_not_after = |image: &Vec<usize>| {
                placing.iter().copied().le(placing.iter().map(|&cell| image[cell]))
            };
            symmetries.iter().all(is_not_after).then_some(placing)
        })
    }

    /// Where each cell goes, under each reflection or turn that keeps both window and lattice.
    fn symmetries(&self) -> Vec<Vec<usize>> {
        let symmetry = |(is_swapped, signs): (bool, [i64; 2])| {
            let turned = |[x, y]: Cell| {
                if is_swapped { [y * signs[0], x * signs[1]] } else { [x * signs[0], y * signs[1]] }
            };
            let shift = [0, 1].map(|axis| if signs[axis] < 0 { self.size[axis] - 1 } else { 0 });
            let image = |&cell: &Cell| {
                let [x, y] = turned(cell);
                self.cells.iter().position(|&other| other == [x + shift[0], y + shift[1]])
            };
            let steps = self.lattice.steps();
            if !steps.iter().all(|&step| steps.contains(&turned(step))) {
                return None;
            }
            self.cells.iter().map(image).collect()
        };
        iproduct!([false, true], [[1, 1], [1, -1], [-1, 1], [-1, -1]])
            .filter_map(symmetry)
            .collect()
    }

    /// Whether each port has a cell outside the window that touches it and none of the `used` cells
    /// besides, with those cells apart. A host can then join it.
    pub(super) fn has_room_for_links(&self, ports: &[usize], used: Set) -> bool {
        let lattice = self.lattice;
        let free_cells = |&port: &usize| {
            let others = move || members(used & !only(port)).map(|other| self.cells[other]);
            lattice.around(self.cells[port]).filter(move |&cell| {
                !self.cells.contains(&cell) && !others().any(|other| lattice.joins(cell, other))
            })
        };
        let are_apart = |[&one, &other]: [&Cell; 2]| !lattice.joins(one, other);
        let mut choices = ports.iter().map(free_cells).multi_cartesian_product();
        choices.any(|links| links.iter().array_combinations().all(are_apart))
    }

    /// Tries each way to add `count` cells to `shape`, until something is found. Each comes from
    /// `offered`, or touches one that was added; none is `barred`. This is Redelmeier's enumeration.
    pub(super) fn grow<T>(
        &self,
        shape: Set,
        [offered, mut barred]: [Set; 2],
        count: usize,
        try_one: &mut impl FnMut(Set) -> Option<T>,
    ) -> Option<T> {
        if count == 0 {
            return try_one(shape);
        }
        members(offered & !barred).find_map(|cell| {
            barred |= only(cell);
            let offered = offered | self.neighbours[cell];
            self.grow(shape | only(cell), [offered, barred], count - 1, try_one)
        })
    }
}

impl fmt::Display for Window {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a {}×{} window of the {} lattice", self.size[0], self.size[1], self.lattice)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A fixed polyomino of n cells can be put on a given cell in n ways. The counts are OEIS A001168,
    /// A001207 and A006770.
    #[test]
    fn the_shapes_through_a_cell_are_as_many_as_the_known_counts_of_polyforms() {
        for (lattice, count) in [(Lattice::Square, 19), (Lattice::Hex, 44), (Lattice::King, 110)] {
            let (window, middle) = (Window::new(lattice, "7x7").unwrap(), only(24));
            let mut shapes = Vec::new();
            window.grow(middle, [window.beside(middle), middle], 3, &mut |shape| {
                shapes.push(shape);
                None::<()>
            });
            assert_eq!((shapes.len(), shapes.iter().all_unique()), (4 * count, true), "{lattice}");
        }
    }

    #[test]
    fn only_symmetries_of_both_window_and_lattice_count() {
        let count = |lattice, size| Window::new(lattice, size).unwrap().symmetries().len();
        assert_eq!([count(Lattice::King, "3x3"), count(Lattice::King, "3x4")], [8, 4]);
        assert_eq!([count(Lattice::Hex, "3x3"), count(Lattice::Hex, "3x4")], [4, 2]);
        // A corner, and the middle of a side.
        let window = Window::new(Lattice::Square, "3x3").unwrap();
        assert_eq!(window.placings(1).flatten().collect_vec(), [[0], [1]]);
    }
}
