//! Growth: how the size of a board depends on that of its instance.

use serde::{Deserialize, Serialize};

/// The boards built from instances of one size. A board's size is its vertices plus its edges.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "[u64; 4]", into = "[u64; 4]")]
#[non_exhaustive]
pub struct Growth {
    /// The sum of the instance's measures. In JSON, the four fields are a list in this order.
    pub size: u64,
    /// The number of boards.
    pub boards: u64,
    /// The sum of their sizes.
    pub total: u64,
    /// The size of the largest.
    pub largest: u64,
}

impl From<[u64; 4]> for Growth {
    fn from([size, boards, total, largest]: [u64; 4]) -> Self {
        Self { size, boards, total, largest }
    }
}

impl From<Growth> for [u64; 4] {
    fn from(row: Growth) -> Self {
        [row.size, row.boards, row.total, row.largest]
    }
}

/// Adds rows to a table that is sorted by size.
pub(super) fn join(table: &mut Vec<Growth>, rows: Vec<Growth>) {
    for more in rows {
        match table.binary_search_by_key(&more.size, |row| row.size) {
            Ok(index) => {
                let row = &mut table[index];
                row.boards = row.boards.saturating_add(more.boards);
                row.total = row.total.saturating_add(more.total);
                row.largest = row.largest.max(more.largest);
            }
            Err(index) => table.insert(index, more),
        }
    }
}

/// Whether the largest instances get boards of much the same size as the smallest. This compares
/// differences and not ratios, so that a large fixed part hides no growth.
pub(super) fn is_flat(table: &[Growth]) -> bool {
    let tenth = table.iter().map(|row| row.boards).fold(0, u64::saturating_add) / 10;
    let (Some(small), Some(large)) = (end(table.iter(), tenth), end(table.iter().rev(), tenth))
    else {
        return false;
    };
    let gap = large.size.saturating_sub(small.size);
    // Padding can give tiny instances boards of one size. It never makes those smaller than they are.
    let is_telling = gap >= 16 || gap >= 2 && large.largest < large.size;
    is_telling && large.largest.abs_diff(small.largest) <= gap / 10
}

/// The first rows as one, with the size of the last: so many boards, and enough for both outcomes.
fn end<'a>(rows: impl Iterator<Item = &'a Growth>, boards: u64) -> Option<Growth> {
    let mut end = Growth::from([0; 4]);
    for row in rows {
        end.size = row.size;
        end.boards = end.boards.saturating_add(row.boards);
        end.largest = end.largest.max(row.largest);
        if end.boards >= boards.max(8) {
            return Some(end);
        }
    }
    None
}

/// Each row weighs as much as it has boards, or the few instances of odd shape would set the slope.
pub(super) fn fitted_exponent(table: &[Growth]) -> Option<f64> {
    // The smallest boards are mostly constant overhead.
    let rows = &table[table.len() / 16..];
    let mean = |part: &dyn Fn(f64, f64) -> f64| {
        let term = |row: &Growth| {
            row.boards as f64
                * part((row.size as f64).ln(), (row.total as f64 / row.boards as f64).ln())
        };
        rows.iter().map(term).sum::<f64>() / rows.iter().map(|row| row.boards as f64).sum::<f64>()
    };
    let (mean_x, mean_y) = (mean(&|x, _| x), mean(&|_, y| y));
    let slope = mean(&|x, y| (x - mean_x) * (y - mean_y)) / mean(&|x, _| (x - mean_x).powi(2));
    (rows.len() >= 4 && slope.is_finite()).then(|| (slope * 10.0).round() / 10.0)
}
