//! A label: a short text, and the room that it takes.

use serde::Serialize;

use super::geometry::{Bounds, at_angle};
use crate::diagram::{Cell, Point};

/// The size of the type, where neighbours stand 1 apart.
pub(crate) const TYPE_SIZE: f64 = 0.28;
const MAX_LETTERS: usize = 24;

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Label {
    pub(crate) text: String,
    /// Its centre.
    pub(crate) at: Point,
    /// How many times larger than usual its type is.
    pub(crate) size: f64,
}

impl Label {
    pub(crate) fn new(name: &str) -> Self {
        let mut text = printable(&name.chars().take(MAX_LETTERS).collect::<String>());
        text.extend(name.chars().nth(MAX_LETTERS).map(|_| '…'));
        Self::whole(text, [0.0; 2])
    }

    /// A text that is not cut short.
    pub(crate) fn whole(text: String, at: Point) -> Self {
        Self { text, at, size: 1.0 }
    }

    pub(crate) fn width(&self) -> f64 {
        0.6 * TYPE_SIZE * self.size * self.text.chars().count() as f64
    }

    fn half_size(&self) -> Point {
        [self.width() / 2.0, 0.45 * TYPE_SIZE * self.size]
    }

    pub(crate) fn bounds(&self) -> Bounds {
        self.bounds_at(self.at)
    }

    pub(crate) fn bounds_at(&self, [x, y]: Point) -> Bounds {
        let [across, up] = self.half_size();
        Bounds { low: [x - across, y - up], high: [x + across, y + up] }
    }

    /// The centre that leaves a gap between the label and `anchor`, in a direction.
    pub(crate) fn beside(&self, anchor: Point, direction: f64, gap: f64) -> Point {
        let ([x, y], [across, up]) = (at_angle(anchor, direction, gap), self.half_size());
        let lean = |share: f64| (1.3 * share).clamp(-1.0, 1.0);
        [x + across * lean(direction.cos()), y + up * lean(direction.sin())]
    }
}

/// The cell that a name such as `3,4` or `(3, 4)` gives.
pub(crate) fn place_named(name: &str) -> Option<Cell> {
    let inner = name.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')).unwrap_or(name);
    let (x, y) = inner.split_once(',')?;
    Some([x.parse().ok()?, y.trim_start().parse().ok()?])
}

/// The text with a stand-in for each character that no file format can show.
pub(crate) fn printable(text: &str) -> String {
    text.replace(
        |letter: char| letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}'),
        "�",
    )
}
