//! One type for a game of any kind, so that what reads a board need not know which it is.

use std::any::Any;

use super::{FactGame, Game, Items, Move, Outcome, Player, TokenGame};
use crate::Error;

/// A token game, a game of facts and moves, or any other [`Game`]. The first two keep their speed.
pub struct AnyGame(Kind);

enum Kind {
    Token(Box<TokenGame>),
    Facts(Box<FactGame>),
    Other(Box<dyn OtherGame>),
}

trait OtherGame: Game + Any {}

impl<G: Game + Any> OtherGame for G {}

impl AnyGame {
    /// Wraps any game.
    #[doc(hidden)]
    pub fn new<G: Game + 'static>(game: G) -> Self {
        let game: Box<dyn Any> = Box::new(game);
        let kind = game.downcast::<Self>().map(|any| any.0);
        let kind = kind.or_else(|game| game.downcast().map(Kind::Token));
        let kind = kind.or_else(|game| game.downcast().map(Kind::Facts));
        Self(kind.unwrap_or_else(|game| {
            Kind::Other(game.downcast::<G>().expect("it is the game that was given"))
        }))
    }

    /// The game that was wrapped, if it is a `G`.
    pub(crate) fn downcast_ref<G: Game + 'static>(&self) -> Option<&G> {
        let game: &dyn Any = match &self.0 {
            Kind::Token(game) => &**game,
            Kind::Facts(game) => &**game,
            Kind::Other(game) => &**game,
        };
        game.downcast_ref().or_else(|| (self as &dyn Any).downcast_ref())
    }
}

impl From<TokenGame> for AnyGame {
    fn from(game: TokenGame) -> Self {
        Self(Kind::Token(game.into()))
    }
}

impl From<FactGame> for AnyGame {
    fn from(game: FactGame) -> Self {
        Self(Kind::Facts(game.into()))
    }
}

macro_rules! forward {
    ($kind:expr, $method:ident($($argument:expr),*)) => {
        match $kind {
            Kind::Token(game) => game.$method($($argument),*),
            Kind::Facts(game) => game.$method($($argument),*),
            Kind::Other(game) => game.$method($($argument),*),
        }
    };
}

impl Game for AnyGame {
    #[inline]
    fn mover(&self) -> Player {
        forward!(&self.0, mover())
    }

    #[inline]
    fn moves(&self, moves: &mut Vec<Move>) {
        forward!(&self.0, moves(moves));
    }

    #[inline]
    fn play(&mut self, mv: Move) {
        forward!(&mut self.0, play(mv));
    }

    #[inline]
    fn undo(&mut self, mv: Move) {
        forward!(&mut self.0, undo(mv));
    }

    #[inline]
    fn outcome(&self) -> Outcome {
        forward!(&self.0, outcome())
    }

    fn key(&self) -> Vec<u64> {
        forward!(&self.0, key())
    }

    #[inline]
    fn can_repeat(&self) -> bool {
        forward!(&self.0, can_repeat())
    }

    fn endless(&self) -> Option<Outcome> {
        forward!(&self.0, endless())
    }

    fn is_puzzle(&self) -> bool {
        forward!(&self.0, is_puzzle())
    }

    fn jump_to(&mut self, mover: Player, key: &[u64]) -> bool {
        forward!(&mut self.0, jump_to(mover, key))
    }

    fn kept_bytes(&self) -> usize {
        forward!(&self.0, kept_bytes())
    }

    #[inline]
    fn items(&self) -> Option<&dyn Items> {
        forward!(&self.0, items())
    }

    #[inline]
    fn facts(&self) -> Option<&FactGame> {
        forward!(&self.0, facts())
    }

    #[inline]
    fn as_token_game(&self) -> Option<&TokenGame> {
        forward!(&self.0, as_token_game())
    }

    fn fault(&self) -> Option<Error> {
        forward!(&self.0, fault())
    }
}
