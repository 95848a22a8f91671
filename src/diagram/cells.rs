//! A graph's vertices as the cells of a lattice, and such cells as text.

use rustc_hash::{FxHashMap, FxHashSet};

use super::graph::Graph;
use super::lattice::{Cell, Lattice};
use crate::error::excerpt;
use crate::{Error, Result};

impl Graph {
    /// The lattice that the graph is said to lie on.
    #[doc(hidden)]
    pub fn lattice(&self) -> Option<Lattice> {
        self.lattice
    }

    /// Says that the graph lies on a lattice, so that it is drawn as cells and that claim is checked.
    pub(crate) fn set_lattice(&mut self, lattice: Lattice) {
        self.lattice = Some(lattice);
    }

    /// A vertex's position, if that is a cell.
    #[doc(hidden)]
    pub fn cell(&self, vertex: usize) -> Option<Cell> {
        let is_whole = |coordinate: &f64| coordinate.fract() == 0.0 && coordinate.abs() < 1e15;
        let position = self.position(vertex).filter(|position| position.iter().all(is_whole))?;
        Some(position.map(|coordinate| coordinate as i64))
    }

    pub(crate) fn add_cell(&mut self, name: impl Into<String>, cell: Cell) -> usize {
        let vertex = self.add_vertex(name);
        self.set_position(vertex, cell.map(|coordinate| coordinate as f64));
        vertex
    }

    /// Joins every two vertices whose cells are neighbours; in a directed graph, both ways.
    pub(crate) fn join_neighbours(&mut self, lattice: Lattice) -> Result<()> {
        let pairs = self.neighbouring_pairs(lattice).map_err(Error::new)?;
        let back = pairs.iter().map(|&(one, other)| (other, one)).filter(|_| self.is_directed);
        self.edges = pairs.iter().copied().chain(back).collect();
        Ok(())
    }

    /// Why the graph does not lie on the lattice, if it does not.
    #[doc(hidden)]
    pub fn lattice_fault(&self, lattice: Lattice) -> Option<String> {
        let name = |vertex: usize| excerpt(&self.names[vertex]);
        let cause = match self.neighbouring_pairs(lattice) {
            Err(cause) => cause,
            Ok(_) if !self.sets.is_empty() => "it has sets, not edges".to_owned(),
            Ok(pairs) => {
                let sorted = |&(from, to): &(usize, usize)| (from.min(to), from.max(to));
                let joined: FxHashSet<_> = self.edges.iter().map(sorted).collect();
                let neighbouring: FxHashSet<_> = pairs.iter().map(sorted).collect();
                let stray = self.edges.iter().find(|edge| !neighbouring.contains(&sorted(edge)));
                let missing = pairs.iter().find(|pair| !joined.contains(&sorted(pair)));
                match (stray, missing) {
                    (Some(&(one, other)), _) => {
                        format!(
                            "{} and {} are joined, but are no neighbours",
                            name(one),
                            name(other)
                        )
                    }
                    (_, Some(&(one, other))) => {
                        format!(
                            "{} and {} are neighbours, but are not joined",
                            name(one),
                            name(other)
                        )
                    }
                    (None, None) => return None,
                }
            }
        };
        Some(format!("the board is not on the {lattice} lattice: {cause}"))
    }

    /// The number of cells in the smallest upright rectangle that holds the graph's.
    #[doc(hidden)]
    pub fn area(&self) -> Option<u64> {
        let cells: Vec<Cell> =
            self.vertices().map(|vertex| self.cell(vertex)).collect::<Option<_>>()?;
        let extent = |axis: usize| {
            let along = || cells.iter().map(|cell| cell[axis]);
            along().max().zip(along().min()).map_or(0, |(high, low)| high.abs_diff(low) + 1)
        };
        Some(extent(0).saturating_mul(extent(1)))
    }

    fn neighbouring_pairs(&self, lattice: Lattice) -> Result<Vec<(usize, usize)>, String> {
        let name = |vertex: usize| excerpt(&self.names[vertex]);
        let (mut vertex_at, mut pairs) = (FxHashMap::default(), Vec::new());
        for vertex in self.vertices() {
            let no_cell = || format!("{} has no position in whole numbers", name(vertex));
            let cell = self.cell(vertex).ok_or_else(no_cell)?;
            if let Some(other) = vertex_at.insert(cell, vertex) {
                return Err(format!("{} and {} are on one cell", name(other), name(vertex)));
            }
            let earlier = lattice.around(cell).filter_map(|cell| vertex_at.get(&cell));
            pairs.extend(earlier.map(|&other| (other, vertex)));
        }
        Ok(pairs)
    }
}

/// The cells in play in rows of text, each with its character. `#` and a blank are out of play.
pub(crate) fn cells_in<'a>(
    rows: impl IntoIterator<Item = &'a str>,
) -> impl Iterator<Item = (Cell, char)> {
    let row =
        |(y, row): (i64, &'a str)| (0..).zip(row.chars()).map(move |(x, sign)| ([x, y], sign));
    (0..).zip(rows).flat_map(row).filter(|(_, sign)| !matches!(sign, '#' | ' '))
}

/// The name of a cell that has no other: `3,4`.
pub(crate) fn cell_name([x, y]: Cell) -> String {
    format!("{x},{y}")
}
