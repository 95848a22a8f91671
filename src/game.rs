//! The rules of games, on bare indices: the [`Game`] trait, facts and moves, and the token games.

mod any_game;
mod board;
mod fact_game;
mod rulebook;
mod termination;
pub(crate) mod token;

use std::fmt;

use serde::{Deserialize, Serialize};

pub use any_game::AnyGame;
pub use board::{Board, Rules};
pub(crate) use rulebook::{Condition, Rulebook};
pub use rulebook::{Ending, Fact, MoveRule, Winner};
pub(crate) use token::Flood;

#[doc(hidden)]
pub use self::{fact_game::FactGame, token::TokenGame};

use crate::Error;

/// One of the two players.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Player {
    /// The player who starts: Blue, in Slime Trail.
    First,
    /// The other player: Red, in Slime Trail.
    Second,
}

impl Player {
    /// Both players, in the order in which they move.
    pub const BOTH: [Self; 2] = [Self::First, Self::Second];

    /// The other player.
    #[must_use]
    pub fn opponent(self) -> Self {
        match self {
            Self::First => Self::Second,
            Self::Second => Self::First,
        }
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if *self == Self::First { "the first player" } else { "the second player" })
    }
}

/// How a game ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    /// The first player wins.
    First,
    /// The second player wins.
    Second,
    /// Neither wins.
    Tie,
}

impl Outcome {
    /// A win for `player`.
    #[doc(hidden)]
    pub fn win_for(player: Player) -> Self {
        if player == Player::First { Self::First } else { Self::Second }
    }

    /// A formula as a game: the first player wins if it is true.
    pub(crate) fn of_truth(truth: bool) -> Self {
        if truth { Self::First } else { Self::Second }
    }

    /// As it prints, except that a puzzle has no players.
    #[doc(hidden)]
    pub fn in_words(self, is_puzzle: bool) -> String {
        match self {
            Self::First if is_puzzle => "the puzzle is solvable".to_owned(),
            Self::Second if is_puzzle => "the puzzle is unsolvable".to_owned(),
            _ => self.to_string(),
        }
    }

    /// The winner, unless this is a tie.
    #[doc(hidden)]
    pub fn winner(self) -> Option<Player> {
        [Player::First, Player::Second].into_iter().find(|&player| self == Self::win_for(player))
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.winner() {
            Some(player) => write!(f, "{player} wins"),
            None => f.write_str("the game is a tie"),
        }
    }
}

impl std::str::FromStr for Outcome {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let results = [("first", Self::First), ("second", Self::Second), ("tie", Self::Tie)];
        Ok(Error::choose("result", name, results, |result| result.0)?.1)
    }
}

/// A move: any number by which the game can tell it from the position's other moves.
pub type Move = usize;

/// Something that play uses up, such as an edge or a vertex, numbered from 0.
pub type Item = usize;

/// A game for two players with perfect information, at some position.
pub trait Game {
    /// The player to move. Turns need not alternate.
    fn mover(&self) -> Player;

    /// Appends the legal moves, always in the same order. With none, the game is over.
    fn moves(&self, moves: &mut Vec<Move>);

    /// Plays a legal move.
    fn play(&mut self, mv: Move);

    /// Takes back `mv`, the last move played.
    fn undo(&mut self, mv: Move);

    /// The result, once there are no moves. By default, who cannot move loses.
    fn outcome(&self) -> Outcome {
        Outcome::win_for(self.mover().opponent())
    }

    /// An exact key, not a hash: positions with the same key and mover have the same future.
    fn key(&self) -> Vec<u64>;

    /// Whether play might return to a position. Answering `false` saves the solvers a key for every move.
    fn can_repeat(&self) -> bool {
        true
    }

    /// The result of play that goes on for ever. Without one, a position that repeats is an error.
    fn endless(&self) -> Option<Outcome> {
        None
    }

    /// Whether this is a puzzle: the first player makes every move, and loses unless they reach a goal.
    fn is_puzzle(&self) -> bool {
        false
    }

    /// Replaces the position by one that play has reached before, if the game can. The solver of
    /// endless games then need not replay the moves to it. It jumps back before it takes a move back.
    fn jump_to(&mut self, _mover: Player, _key: &[u64]) -> bool {
        false
    }

    /// The bytes that the game itself keeps for the positions that it has seen.
    #[doc(hidden)]
    fn kept_bytes(&self) -> usize {
        0
    }

    /// `Some(self)` for a game that implements [`Items`], which earns it the learning solver.
    fn items(&self) -> Option<&dyn Items> {
        None
    }

    /// The game as facts and moves, if it is played as such. The solvers then work from its rules.
    fn facts(&self) -> Option<&FactGame> {
        None
    }

    /// The game as a token game, if it is one.
    fn as_token_game(&self) -> Option<&TokenGame> {
        None
    }

    /// Why the game can no longer answer, as when a program behind it has died. Such a game offers
    /// no moves, and every result about it is replaced by this error.
    fn fault(&self) -> Option<Error> {
        None
    }
}

/// A game whose position is a mover, a *place*, and a set of items that only ever shrinks.
///
/// The mover and the place must fix which moves can exist, what each needs and uses up, the mover
/// and place that it leads to, and [`Game::outcome`], which is also asked where moves remain.
/// Items decide only which of those moves are legal.
pub trait Items {
    /// Items are numbered below this.
    fn item_count(&self) -> usize;

    /// Whether an item is still there.
    fn is_present(&self, item: Item) -> bool;

    /// The rest of the position, such as the token's vertex. Tables are indexed by it, so keep it small.
    fn place(&self) -> usize;

    /// Appends items whose presence is enough to make `mv` legal at this place.
    ///
    /// Where [`Game::outcome`] is a tie until the end, as in Slime Trail, less will do: a line of play
    /// to the end must be legal when each of its moves finds what it needs.
    fn needs(&self, mv: Move, items: &mut Vec<Item>);

    /// Appends the items that `mv` removes, if they are still there.
    fn uses(&self, mv: Move, items: &mut Vec<Item>);

    /// Appends items, now gone, whose absence is enough to keep this place's illegal moves illegal.
    fn blockers(&self, items: &mut Vec<Item>);
}

/// The legal moves of a position, in a new vector.
pub fn legal_moves(game: &(impl Game + ?Sized)) -> Vec<Move> {
    let mut moves = Vec::new();
    game.moves(&mut moves);
    moves
}
