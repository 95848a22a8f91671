//! A record of where a picture has ink, so that a label can take the clearest spot.

use rustc_hash::{FxHashMap, FxHashSet};

use super::geometry::{Bounds, between, distance};
use super::label::Label;
use crate::diagram::Point;

/// Lines are recorded in square cells of this side.
const CELL: f64 = 0.08;
/// Past so many cells, lines are left out of the record.
const MAX_CELLS: usize = 3_000_000;
/// In a heap of vertices, no more are recorded in one unit square.
const MAX_SOLIDS_IN_SQUARE: usize = 40;

#[derive(Default)]
pub(super) struct Ink {
    lines: FxHashSet<[i32; 2]>,
    /// The vertices and labels that reach into each unit square. No label should touch one.
    solids: FxHashMap<[i32; 2], Vec<Bounds>>,
    /// The vertices and labels that lie on an earlier one.
    pub(super) overlaps: usize,
}

fn cells(Bounds { low, high }: Bounds, side: f64) -> impl Iterator<Item = [i32; 2]> {
    let range =
        move |axis: usize| (low[axis] / side).round() as i32..=(high[axis] / side).round() as i32;
    range(0).flat_map(move |x| range(1).map(move |y| [x, y]))
}

impl Ink {
    pub(super) fn blot(&mut self, area: Bounds) {
        if self.lines.len() < MAX_CELLS {
            self.lines.extend(cells(area, CELL));
        }
    }

    pub(super) fn trace(&mut self, path: &[Point], half_width: f64) {
        for ends in path.windows(2) {
            let count = (distance(ends[0], ends[1]) / CELL).ceil().max(1.0);
            // Labels stand near vertices, so the middle of a very long edge can be passed over.
            for index in 0..=(count as usize / 2 + 1).min(150) {
                for share in [index as f64 / count, 1.0 - index as f64 / count] {
                    self.blot(Bounds::of([between(ends[0], ends[1], share)]).padded(half_width));
                }
            }
        }
    }

    pub(super) fn add_solid(&mut self, area: Bounds) {
        self.overlaps += usize::from(self.solids_under(area) > 0);
        for square in cells(area, 1.0) {
            let solids = self.solids.entry(square).or_default();
            solids.extend((solids.len() < MAX_SOLIDS_IN_SQUARE).then_some(area));
        }
    }

    fn solids_under(&self, area: Bounds) -> usize {
        let near = cells(area, 1.0).filter_map(|square| self.solids.get(&square)).flatten();
        near.filter(|solid| solid.meets(area)).count()
    }

    /// Puts a label on the clearest of the `near` spots, or if each is on a solid, of the `far` ones too.
    /// Of equally clear spots, the first is taken.
    pub(super) fn settle(&mut self, label: &mut Label, near: &[Point], far: &[Point]) {
        let mut least = (usize::MAX, 0);
        for (index, &spot) in near.iter().chain(far).enumerate() {
            if least == (0, 0) || least.0 == 0 && index >= near.len() {
                break;
            }
            let area = label.bounds_at(spot);
            let lines = cells(area, CELL).filter(|cell| self.lines.contains(cell)).count();
            let ink = (self.solids_under(area.padded(CELL / 2.0)), lines);
            if ink < least {
                (least, label.at) = (ink, spot);
            }
        }
        self.add_solid(label.bounds());
    }
}
