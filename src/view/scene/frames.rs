//! Which positions of a line a picture shows: its last, its first, or each on a small board.

use super::geometry::Bounds;
use super::{Scene, lettering};
use crate::diagram::Point;
use crate::{Error, ErrorKind, Result};

/// A row of small boards is no wider than this, unless one board is.
const ROW_WIDTH: f64 = 28.0;
const GAP: f64 = 0.4;
/// The most small boards, and the most vertices and edges on all of them.
const MAX_FRAMES: usize = 200;
const MAX_SIZE: usize = 200_000;

/// The position on which a line of play is drawn. Read one with [`str::parse`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Show {
    /// `last`: the position after the line.
    #[default]
    Last,
    /// `first`: the position before it.
    First,
    /// `each`: a small board for each move, with the position before it, and one for the last position.
    Each,
}

impl std::str::FromStr for Show {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let named = [("last", Self::Last), ("first", Self::First), ("each", Self::Each)];
        Ok(Error::choose("position to show", name, named, |named| named.0)?.1)
    }
}

/// The boards of one picture.
pub(crate) struct Frames {
    /// Each with how far it is moved from the first.
    pub(crate) boards: Vec<(Scene, Point)>,
    pub(crate) bounds: Bounds,
}

impl Frames {
    pub(crate) fn of(scene: &Scene, show: Show) -> Result<Self> {
        let count = scene.steps.len();
        let frame = |moment, drawn_moves| {
            let mut frame = Scene { moment, drawn_moves, ..scene.clone() };
            lettering::place(&mut frame);
            frame
        };
        let boards = match show {
            Show::First if count > 1 => vec![frame(0, 1..count)],
            Show::Each if count > 1 => {
                if count > MAX_FRAMES
                    || count * (scene.vertices.len() + scene.edges.len()) > MAX_SIZE
                {
                    let cause = format!(
                        "{count} small boards are too many for one picture: show the first position or the last"
                    );
                    return Err(Error::of_kind(ErrorKind::TooLarge, cause));
                }
                (0..count).map(|moment| frame(moment, moment + 1..count.min(moment + 2))).collect()
            }
            _ => vec![scene.clone()],
        };
        Ok(Self::in_rows(boards))
    }

    fn in_rows(boards: Vec<Scene>) -> Self {
        let each = Bounds::of(boards.iter().flat_map(|board| board.bounds().corners()));
        let pitch = each.size().map(|side| side + GAP);
        let most = ((ROW_WIDTH / pitch[0]) as usize).max(1);
        // Rows of nearly equal lengths.
        let in_a_row = boards.len().div_ceil(boards.len().div_ceil(most));
        let shift = |index: usize| {
            [(index % in_a_row) as f64 * pitch[0], (index / in_a_row) as f64 * pitch[1]]
        };
        let boards: Vec<_> = boards.into_iter().zip((0..).map(shift)).collect();
        let far = boards.iter().map(|(_, [x, y])| [each.high[0] + x, each.high[1] + y]);
        Self { bounds: Bounds::of(far.chain([each.low])), boards }
    }

    /// The board that has the caption.
    pub(crate) fn first(&self) -> &Scene {
        &self.boards[0].0
    }
}
