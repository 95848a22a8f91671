//! Writing the `cells` of a board or a gadget.

use itertools::Itertools;

use crate::diagram::Cell;

/// The most characters, in play or not.
const MAX_AREA: i64 = 4_000_000;

pub(super) struct Rows {
    /// The cell that is written first. Text has none above or to the left of `[0, 0]`.
    corner: Cell,
    letters: Vec<Vec<char>>,
}

impl Rows {
    /// Empty rows with room for these cells, unless they lie too far apart.
    pub(super) fn around(cells: &[Cell]) -> Option<Self> {
        let along = |axis: usize| cells.iter().map(move |cell| cell[axis]).chain([0]);
        let corner = [0, 1].map(|axis| along(axis).min().unwrap_or(0));
        let [width, height] = [0, 1].map(|axis| along(axis).max().unwrap_or(0) - corner[axis] + 1);
        let fits = width.saturating_mul(height) <= MAX_AREA;
        fits.then(|| Self { corner, letters: vec![vec!['#'; width as usize]; height as usize] })
    }

    /// Where a cell is in the text.
    pub(super) fn shifted(&self, [x, y]: Cell) -> Cell {
        [x - self.corner[0], y - self.corner[1]]
    }

    pub(super) fn put(&mut self, cell: Cell, letter: char) {
        let [x, y] = self.shifted(cell);
        self.letters[y as usize][x as usize] = letter;
    }

    /// The rows, whose cells out of play are written as those of the `old` rows are.
    pub(super) fn spelt_like(&self, old: &[&str]) -> Vec<String> {
        let has = |sign: char| old.iter().any(|row| row.contains(sign));
        let gap = if has(' ') && !has('#') { " " } else { "#" };
        let is_padded = old.iter().map(|row| row.chars().count()).all_equal();
        let spelt = |letters: &Vec<char>| {
            let row = String::from_iter(letters);
            if is_padded { &row } else { row.trim_end_matches('#') }.replace('#', gap)
        };
        self.letters.iter().map(spelt).collect()
    }

    pub(super) fn note(&self) -> Option<String> {
        let note = "The cells are renamed, as they are counted from the top left corner.";
        (self.corner != [0, 0]).then(|| note.to_owned())
    }
}
