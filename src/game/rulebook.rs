//! A rulebook: a game as facts and moves, on bare indices.
//!
//! A position is the set of true facts, and a mover. The first player starts.

use serde::{Deserialize, Serialize};

use super::{Outcome, Player};

/// Something that is true or false in each position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Fact(pub(crate) u32);

impl Fact {
    /// Facts are numbered from 0, in the order in which they were made.
    #[inline]
    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }
}

/// Who wins when a game ends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "&str", try_from = "String")]
pub enum Winner {
    /// The player who started.
    First,
    /// The other player.
    Second,
    /// Neither.
    Tie,
    /// The player whose turn it is.
    Mover,
    /// The player whose turn it is not.
    #[default]
    Opponent,
}

impl Winner {
    pub(crate) const ALL: [Self; 5] =
        [Self::First, Self::Second, Self::Tie, Self::Mover, Self::Opponent];

    /// The result, if it is `mover`'s turn.
    #[inline]
    #[doc(hidden)]
    pub fn outcome(self, mover: Player) -> Outcome {
        match self {
            Self::First => Outcome::First,
            Self::Second => Outcome::Second,
            Self::Tie => Outcome::Tie,
            Self::Mover => Outcome::win_for(mover),
            Self::Opponent => Outcome::win_for(mover.opponent()),
        }
    }
}

impl From<Player> for Winner {
    fn from(player: Player) -> Self {
        match player {
            Player::First => Self::First,
            Player::Second => Self::Second,
        }
    }
}

impl From<Winner> for &str {
    fn from(winner: Winner) -> Self {
        match winner {
            Winner::First => "first",
            Winner::Second => "second",
            Winner::Tie => "tie",
            Winner::Mover => "mover",
            Winner::Opponent => "opponent",
        }
    }
}

impl std::str::FromStr for Winner {
    type Err = crate::Error;

    fn from_str(name: &str) -> crate::Result<Self> {
        crate::Error::choose("winner", name, Self::ALL, |&winner| winner.into())
    }
}

impl TryFrom<String> for Winner {
    type Error = crate::Error;

    fn try_from(name: String) -> crate::Result<Self> {
        name.parse()
    }
}

/// Facts that must be true, and facts that must be false.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Condition {
    pub(crate) needs: Vec<Fact>,
    pub(crate) forbids: Vec<Fact>,
}

impl Condition {
    /// Each fact, with the value that it must have.
    pub(crate) fn demands(&self) -> impl Iterator<Item = (Fact, bool)> + Clone {
        let needs = self.needs.iter().map(|&fact| (fact, true));
        needs.chain(self.forbids.iter().map(|&fact| (fact, false)))
    }

    fn tidy(&mut self) {
        tidy(&mut self.needs);
        tidy(&mut self.forbids);
    }
}

fn tidy(facts: &mut Vec<Fact>) {
    facts.sort_unstable();
    facts.dedup();
}

/// When a move is legal, and what it changes. The default is legal for either player at any time.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[must_use]
pub struct MoveRule {
    /// `None` for either player.
    pub(crate) by: Option<Player>,
    pub(crate) condition: Condition,
    pub(crate) removes: Vec<Fact>,
    pub(crate) adds: Vec<Fact>,
    pub(crate) again: bool,
}

impl MoveRule {
    /// A move that either player may make.
    pub fn by_either() -> Self {
        Self::default()
    }

    /// A move that only this player may make.
    pub fn by(player: Player) -> Self {
        Self { by: Some(player), ..Self::default() }
    }

    /// These facts must be true.
    pub fn needs(mut self, facts: impl IntoIterator<Item = Fact>) -> Self {
        self.condition.needs.extend(facts);
        self
    }

    /// These facts must be false.
    pub fn forbids(mut self, facts: impl IntoIterator<Item = Fact>) -> Self {
        self.condition.forbids.extend(facts);
        self
    }

    /// These facts become false, unless the move also adds them.
    pub fn removes(mut self, facts: impl IntoIterator<Item = Fact>) -> Self {
        self.removes.extend(facts);
        self
    }

    /// These facts become true.
    pub fn adds(mut self, facts: impl IntoIterator<Item = Fact>) -> Self {
        self.adds.extend(facts);
        self
    }

    /// The same player moves next.
    pub fn again(mut self) -> Self {
        self.again = true;
        self
    }

    #[inline]
    pub(crate) fn is_for(&self, player: Player) -> bool {
        self.by.is_none_or(|by| by == player)
    }

    /// Each fact that the move sets, with its new value.
    pub(crate) fn effects(&self) -> impl Iterator<Item = (Fact, bool)> + Clone {
        let removes = self.removes.iter().map(|&fact| (fact, false));
        removes.chain(self.adds.iter().map(|&fact| (fact, true)))
    }

    pub(crate) fn tidy(&mut self) {
        self.condition.tidy();
        tidy(&mut self.removes);
        tidy(&mut self.adds);
        self.removes.retain(|fact| self.adds.binary_search(fact).is_err());
    }
}

/// A condition that ends the game, and who then wins.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct Ending {
    pub(crate) condition: Condition,
    pub(crate) winner: Winner,
}

impl Ending {
    /// An ending that holds in every position, until `needs` or `forbids` narrows it.
    pub fn won_by(winner: impl Into<Winner>) -> Self {
        Self { condition: Condition::default(), winner: winner.into() }
    }

    /// These facts must be true.
    pub fn needs(mut self, facts: impl IntoIterator<Item = Fact>) -> Self {
        self.condition.needs.extend(facts);
        self
    }

    /// These facts must be false.
    pub fn forbids(mut self, facts: impl IntoIterator<Item = Fact>) -> Self {
        self.condition.forbids.extend(facts);
        self
    }

    pub(crate) fn tidy(&mut self) {
        self.condition.tidy();
    }
}

/// All the rules of one board. Every list of facts in it is sorted and has no repeats, and no move
/// both removes and adds a fact. A move may need a fact that it also forbids, and is then never legal.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Rulebook {
    /// Each fact's value at the start.
    pub(crate) start: Vec<bool>,
    /// A [`Move`](super::Move) is an index into these.
    pub(crate) moves: Vec<MoveRule>,
    /// Tested in order at every position, before its moves. The first that holds ends the game.
    pub(crate) endings: Vec<Ending>,
    /// Who wins if no ending holds and the mover has no move.
    pub(crate) stuck: Winner,
    /// The result of play that goes on for ever. Without one, such play is an error.
    pub(crate) endless: Option<Outcome>,
}

impl Rulebook {
    pub(crate) fn fact_count(&self) -> usize {
        self.start.len()
    }

    /// Whether the first player keeps the turn, and wins by an ending and in no other way.
    pub(crate) fn is_puzzle(&self) -> bool {
        let is_won = |winner: Winner| winner.outcome(Player::First) == Outcome::First;
        self.endless == Some(Outcome::Second)
            && self.stuck.outcome(Player::First) == Outcome::Second
            && self.moves.iter().all(|rule| rule.again && rule.is_for(Player::First))
            && self.endings.iter().all(|ending| is_won(ending.winner))
    }
}
