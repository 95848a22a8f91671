//! What a simulation is about: two open games, and the hosts that may be put around them.
//!
//! An *open game* is a rulebook, some of whose moves are *shared*. A shared move is legal if both the
//! rulebook and the host allow it, and the host sees its name. Any other move is *inner*: the host can
//! neither forbid it nor see it.

use fixedbitset::FixedBitSet;
use serde::{Deserialize, Serialize};

use crate::game::{Outcome, Player, Rulebook, Winner};

/// The gadget's side, and the model's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "u8", try_from = "u8")]
pub(crate) enum Side {
    Gadget,
    Model,
}

impl Side {
    pub(crate) const BOTH: [Self; 2] = [Self::Gadget, Self::Model];

    pub(crate) fn other(self) -> Self {
        if self == Self::Gadget { Self::Model } else { Self::Gadget }
    }

    /// The gadget's and the model's, given this side's and the other's.
    pub(crate) fn in_order<T>(self, own: T, other: T) -> [T; 2] {
        if self == Self::Gadget { [own, other] } else { [other, own] }
    }
}

impl From<Side> for u8 {
    fn from(side: Side) -> Self {
        side as u8
    }
}

impl TryFrom<u8> for Side {
    type Error = &'static str;

    fn try_from(number: u8) -> Result<Self, Self::Error> {
        Self::BOTH.get(usize::from(number)).copied().ok_or("a side is 0 or 1")
    }
}

/// What the host sees of a shared move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Label {
    /// A move of the host's own, which changes no fact of the open game.
    HostsOwn,
    /// An index into [`Statement::shared`].
    Named(u32),
}

/// A rulebook with its names.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct NamedRules {
    pub(crate) book: Rulebook,
    pub(crate) fact_names: Vec<String>,
    pub(crate) move_names: Vec<String>,
}

/// A position of an open game.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct State {
    pub(crate) mover: Player,
    pub(crate) facts: FixedBitSet,
}

impl State {
    /// The position in which just these facts are true.
    pub(crate) fn new(mover: Player, facts: &[bool]) -> Self {
        let mut set = FixedBitSet::with_capacity(facts.len());
        set.extend((0..facts.len()).filter(|&fact| facts[fact]));
        Self { mover, facts: set }
    }
}

/// What the host's own moves do with the turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum OwnMove {
    /// They hand it over.
    Pass,
    /// They keep it.
    Again,
    /// It has none but shared ones, as where one token walks.
    None,
}

/// The results with which the host may end the game after a shared move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Ends {
    Never,
    First,
    Second,
    Any,
}

impl Ends {
    pub(crate) fn outcomes(self) -> &'static [Outcome] {
        match self {
            Self::Never => &[],
            Self::First => &[Outcome::First],
            Self::Second => &[Outcome::Second],
            Self::Any => &[Outcome::First, Outcome::Second, Outcome::Tie],
        }
    }
}

/// Who has no move of the host's own, for the rest of the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Exhausted {
    Nobody,
    /// The player who was found to have none.
    Mover,
    Both,
}

/// What holds of every host that is covered.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct HostLaws {
    pub(crate) own_move: OwnMove,
    /// Whether it may forbid a named move.
    pub(crate) forbids: bool,
    /// After a move of each player. An ending of the open game comes first.
    pub(crate) ends: [Ends; 2],
    /// What follows once a player is stuck.
    pub(crate) once_stuck: Exhausted,
    /// Whether a player who gets a result with the opponent to move also gets it with the move.
    pub(crate) a_move_never_hurts: bool,
}

impl HostLaws {
    /// Any rules at all.
    pub(crate) const ANY: Self = Self {
        own_move: OwnMove::Pass,
        forbids: true,
        ends: [Ends::Any; 2],
        once_stuck: Exhausted::Nobody,
        a_move_never_hurts: false,
    };

    /// Any puzzle.
    pub(crate) const PUZZLE: Self =
        Self { own_move: OwnMove::Again, ends: [Ends::First; 2], ..Self::ANY };
}

/// "In every such host, the gadget gives the same result as the model."
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Statement {
    /// The gadget and the model. They have the same `stuck` and `endless`.
    pub(crate) sides: [NamedRules; 2],
    /// The names of the shared moves.
    pub(crate) shared: Vec<String>,
    pub(crate) host: HostLaws,
    /// The positions in which a host may start play.
    pub(crate) starts: Vec<[State; 2]>,
}

impl Statement {
    /// With the rulebooks' own starts alone.
    pub(crate) fn new(sides: [NamedRules; 2], shared: Vec<String>, host: HostLaws) -> Self {
        let start = sides.each_ref().map(|side| State::new(Player::First, &side.book.start));
        Self { sides, shared, host, starts: vec![start] }
    }

    pub(crate) fn book(&self, side: Side) -> &Rulebook {
        &self.sides[side as usize].book
    }

    /// For each move of a side, its label if it is shared.
    pub(crate) fn labels(&self, side: Side) -> Vec<Option<Label>> {
        let numbers: rustc_hash::FxHashMap<&String, u32> = self.shared.iter().zip(0..).collect();
        let names = &self.sides[side as usize].move_names;
        names.iter().map(|name| numbers.get(name).copied().map(Label::Named)).collect()
    }

    /// Whether the gadget or the model speaks of a tie. If not, winning and not losing are alike.
    pub(crate) fn can_tie(&self) -> bool {
        self.sides.iter().any(|NamedRules { book, .. }| {
            book.stuck == Winner::Tie
                || book.endless == Some(Outcome::Tie)
                || book.endings.iter().any(|ending| ending.winner == Winner::Tie)
        })
    }
}
