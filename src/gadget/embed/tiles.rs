//! Tiles: the cells of the block around one grid point.
//!
//! A block is 5×5, and a row or column of empty cells parts it from the next, but for one *door* where
//! an edge passes. So cells of different blocks never touch, and each tile can be found on its own.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::diagram::lattice::{Cell, Lattice};

/// The cells from one grid point to the next.
pub(super) const PITCH: i64 = 6;
const REACH: i64 = PITCH / 2 - 1;
/// The fewest steps that a chain takes for each grid step, as corners are cut.
pub(super) const FEWEST_STEPS: usize = 2;
const LONGEST_ARM: usize = 7;

/// A centre, and paths from it that touch nothing but their own next and previous cells.
#[derive(Clone)]
pub(super) struct Tile {
    centre: Cell,
    /// Without the centre: one to each door, which it includes, and then one for each leaf.
    pub(super) arms: Vec<Vec<Cell>>,
}

impl Tile {
    /// The centre and the arms, in the block of a grid point.
    pub(super) fn at(&self, point: Cell) -> (Cell, Vec<Vec<Cell>>) {
        let moved = |&[x, y]: &Cell| [x + point[0] * PITCH, y + point[1] * PITCH];
        (moved(&self.centre), self.arms.iter().map(|arm| arm.iter().map(moved).collect()).collect())
    }

    fn cells(&self) -> impl Iterator<Item = Cell> {
        self.arms.iter().flatten().copied().chain([self.centre])
    }

    /// Fewer cells are better, and then cells near the axes, which keeps corridors straight.
    fn cost(&self) -> (usize, i64, i64) {
        let astray = self.cells().map(|[x, y]| x.abs().min(y.abs())).sum();
        (self.cells().count(), astray, self.centre[0].abs() + self.centre[1].abs())
    }
}

/// The best tile for each choice of its arms' parities, best first. `exits` are directions.
pub(super) fn for_junction(lattice: Lattice, exits: &[Cell], leaves: usize) -> Arc<[Tile]> {
    type Key = (Lattice, Vec<Cell>, usize);
    static FOUND: LazyLock<Mutex<FxHashMap<Key, Arc<[Tile]>>>> = LazyLock::new(Mutex::default);
    let mut found = FOUND.lock().unwrap_or_else(PoisonError::into_inner);
    let search = || {
        let doors = exits.iter().map(|exit| Some(exit.map(|step| step * PITCH / 2)));
        let ends = doors.chain(std::iter::repeat_n(None, leaves)).collect();
        let mut search = TileSearch { lattice, ends, best: BTreeMap::new() };
        for (x, y) in (-REACH..=REACH).cartesian_product(-REACH..=REACH) {
            search.next_arm(&mut Tile { centre: [x, y], arms: Vec::new() });
        }
        search.best.into_values().sorted_by_key(Tile::cost).collect()
    };
    Arc::clone(found.entry((lattice, exits.to_vec(), leaves)).or_insert_with(search))
}

/// The cells through the inner grid points of a route: after its first door, up to its last.
pub(super) fn passage(lattice: Lattice, route: &[Cell]) -> Vec<Cell> {
    let mut tiles = FxHashMap::default();
    let mut cells = Vec::new();
    for &[previous, point, next] in route.array_windows() {
        let exits = [previous, next].map(|other| [other[0] - point[0], other[1] - point[1]]);
        let tile = &tiles.entry(exits).or_insert_with(|| for_junction(lattice, &exits, 0))[0];
        let (centre, arms) = tile.at(point);
        cells.extend(arms[0].iter().rev().skip(1).chain([&centre]).chain(&arms[1]));
    }
    cells
}

struct TileSearch {
    lattice: Lattice,
    /// Each arm's door, or `None` for a leaf, whose arm has one cell or two.
    ends: Vec<Option<Cell>>,
    best: BTreeMap<Vec<usize>, Tile>,
}

impl TileSearch {
    fn next_arm(&mut self, tile: &mut Tile) {
        if tile.arms.len() < self.ends.len() {
            tile.arms.push(Vec::new());
            self.lengthen(tile, tile.centre);
            tile.arms.pop();
            return;
        }
        let parities = tile.arms.iter().map(|arm| arm.len() % 2).collect();
        let best = self.best.entry(parities).or_insert_with(|| tile.clone());
        if tile.cost() < best.cost() {
            best.clone_from(tile);
        }
    }

    fn lengthen(&mut self, tile: &mut Tile, tip: Cell) {
        let arm = tile.arms.len() - 1;
        let door = self.ends[arm];
        let spare = if door.is_some() { LONGEST_ARM } else { 2 } - tile.arms[arm].len();
        for cell in self.lattice.around(tip).filter(|_| spare > 0) {
            let is_inside = cell.iter().all(|coordinate| coordinate.abs() <= REACH);
            let is_in_the_way =
                |other: Cell| other == cell || other != tip && self.lattice.joins(other, cell);
            let is_too_far =
                |door: Cell| (0..2).any(|axis| door[axis].abs_diff(cell[axis]) >= spare as u64);
            if !(is_inside || door == Some(cell))
                || door.is_some_and(is_too_far)
                || tile.cells().any(is_in_the_way)
            {
                continue;
            }
            tile.arms[arm].push(cell);
            if door.is_none_or(|door| door == cell) {
                self.next_arm(tile);
            }
            if is_inside {
                self.lengthen(tile, cell);
            }
            tile.arms[arm].pop();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::shape::DIRECTIONS;
    use super::*;

    #[test]
    fn off_the_square_lattice_every_junction_has_every_parity() {
        for lattice in [Lattice::Hex, Lattice::King] {
            for exits in DIRECTIONS.into_iter().powerset().filter(|exits| exits.len() <= 3) {
                for leaves in 0..=3 - exits.len() {
                    let count = for_junction(lattice, &exits, leaves).len();
                    assert_eq!(count, 1 << (exits.len() + leaves), "{lattice} {exits:?} {leaves}");
                }
            }
        }
    }

    #[test]
    fn on_the_square_lattice_every_junction_can_stand_on_either_colour() {
        for exits in DIRECTIONS.into_iter().powerset().filter(|exits| exits.len() <= 3) {
            for leaves in 0..=3 - exits.len() {
                let tiles = for_junction(Lattice::Square, &exits, leaves);
                let has_short_leaves =
                    |tile: &&Tile| tile.arms[exits.len()..].iter().all(|arm| arm.len() == 1);
                let colour = |tile: &Tile| (tile.centre[0] + tile.centre[1]).rem_euclid(2);
                let colours = tiles.iter().filter(has_short_leaves).map(colour).unique().count();
                assert_eq!(colours, if exits.is_empty() { 1 } else { 2 }, "{exits:?} {leaves}");
            }
        }
    }
}
