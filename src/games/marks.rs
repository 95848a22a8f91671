//! Marks: how a position shows on its graph. They are all that pictures know of a game.

use rustc_hash::FxHashSet;
use serde::Serialize;

use crate::error::excerpt;
use crate::game::{AnyGame, Fact, Move, Player};
use crate::{Error, Result};

const MAX_LABEL: usize = 31;

/// A vertex, or an edge by its place in the graph's list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Spot {
    /// A vertex.
    Vertex(usize),
    /// An edge.
    Edge(usize),
}

/// What shows on a spot. `Player::First` is blue, and `Player::Second` red.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(into = "&str")]
#[non_exhaustive]
pub enum Mark {
    /// It is out of play.
    Deleted,
    /// It is coloured or claimed.
    Colour(Player),
    /// The token that both players move.
    SharedToken,
    /// One side's token.
    Token(Player),
    /// One side's goal.
    Goal(Player),
    /// A black stone.
    Black,
    /// A white stone.
    White,
    /// A short text, such as a clue.
    Text(Text),
    /// An arc points the other way.
    Reversed,
}

impl Mark {
    const NAMED: [(&str, Self); 12] = [
        ("deleted", Self::Deleted),
        ("blue", Self::Colour(Player::First)),
        ("red", Self::Colour(Player::Second)),
        ("token", Self::SharedToken),
        ("blue-token", Self::Token(Player::First)),
        ("red-token", Self::Token(Player::Second)),
        ("blue-goal", Self::Goal(Player::First)),
        ("red-goal", Self::Goal(Player::Second)),
        ("black", Self::Black),
        ("white", Self::White),
        ("text", Self::Text(Text::EMPTY)),
        ("reversed", Self::Reversed),
    ];

    /// The mark that shows this label, of at most 31 bytes.
    pub fn text(label: &str) -> Result<Self> {
        let mut text = Text::EMPTY;
        let Some(room) = text.bytes.get_mut(..label.len()) else {
            let label = excerpt(label);
            return Err(Error::new(format!("the label `{label}` has more than {MAX_LABEL} bytes")));
        };
        room.copy_from_slice(label.as_bytes());
        Ok(Self::Text(Text { length: label.len() as u8, ..text }))
    }

    /// The mark that a board file states by `show` and `label`.
    #[doc(hidden)]
    pub fn named(show: &str, label: Option<&str>) -> Result<Self> {
        match (Error::choose("mark", show, Self::NAMED, |named| named.0)?.1, label) {
            (Self::Text(_), Some(label)) => Self::text(label),
            (Self::Text(_), None) => Err(Error::new("the mark `text` needs a `label`")),
            (_, Some(_)) => Err(Error::new("only the mark `text` has a `label`")),
            (mark, None) => Ok(mark),
        }
    }

    pub(crate) fn is_token(self) -> bool {
        matches!(self, Self::SharedToken | Self::Token(_))
    }

    /// Whether it can move, and be captured.
    pub(crate) fn is_stone(self) -> bool {
        matches!(self, Self::Black | Self::White | Self::Colour(_))
    }

    /// The label of a text.
    pub fn label(&self) -> Option<&str> {
        let Self::Text(Text { bytes, length }) = self else { return None };
        std::str::from_utf8(&bytes[..usize::from(*length)]).ok()
    }
}

/// Of the marks that have a reason to show, those that do: a spot with a token is not shown deleted.
pub(crate) fn showing(mut marks: Vec<(Spot, Mark)>) -> Vec<(Spot, Mark)> {
    let tokens = marks.iter().filter(|(_, mark)| mark.is_token());
    let occupied: FxHashSet<Spot> = tokens.map(|&(spot, _)| spot).collect();
    marks.retain(|(spot, mark)| *mark != Mark::Deleted || !occupied.contains(spot));
    marks
}

impl From<Mark> for &str {
    fn from(mark: Mark) -> Self {
        let mark = if mark.label().is_some() { Mark::Text(Text::EMPTY) } else { mark };
        Mark::NAMED.iter().find(|named| named.1 == mark).expect("every mark has a name").0
    }
}

impl std::str::FromStr for Mark {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        Self::named(name, None)
    }
}

/// The label of a [`Mark::Text`]. It is held in place, so that a mark can be copied.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Text {
    bytes: [u8; MAX_LABEL],
    length: u8,
}

impl Text {
    const EMPTY: Self = Self { bytes: [0; MAX_LABEL], length: 0 };
}

/// How a game that states no marks as facts shows on its graph.
pub(crate) trait Looks {
    /// The marks of the present position, or of the one `after` a legal move.
    fn marks(&self, game: &AnyGame, after: Option<Move>) -> Vec<(Spot, Mark)>;

    /// The vertex at which a legal move is made, or the vertices of its arrow, or none.
    fn vertices(&self, game: &AnyGame, mv: Move) -> Vec<usize>;
}

/// A mark that shows while a fact has this value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct FactMark {
    pub(crate) fact: Fact,
    pub(crate) value: bool,
    pub(crate) spot: Spot,
    pub(crate) mark: Mark,
}
