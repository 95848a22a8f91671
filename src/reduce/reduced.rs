//! What a reduction returns: a game, and the names in which people speak of it.

use std::marker::PhantomData;

use crate::Result;
use crate::diagram::Legend;
use crate::game::{AnyGame, Game, Move};
use crate::games::{Notation, Setup};

/// A game at its start, with names for its moves, and perhaps a legend and a graph.
pub struct Reduced<G = AnyGame> {
    pub(crate) game: AnyGame,
    pub(crate) notation: Notation,
    made_from: PhantomData<G>,
}

impl<G: Game + 'static> Reduced<G> {
    /// A game whose moves are named by their numbers.
    pub fn new(game: G) -> Self {
        Self { game: AnyGame::new(game), notation: Notation::default(), made_from: PhantomData }
    }

    /// Names each move, given the position in which it is played.
    #[must_use]
    pub fn with_move_names(mut self, name: impl Fn(&G, Move) -> String + 'static) -> Self {
        let namer = move |game: &AnyGame, mv| name(game.downcast_ref().expect("it is a G"), mv);
        self.notation.namer = Some(Box::new(namer));
        self
    }

    /// Attaches a legend, which has the `strategy` property checked.
    #[must_use]
    pub fn with_legend(mut self, legend: Legend) -> Self {
        self.notation.legend = Some(legend);
        self
    }

    /// Says that a position takes so many times longer to look at than one of a shipped game, about
    /// 0.1 µs. A default check then keeps to smaller instances.
    #[must_use]
    #[doc(hidden)]
    pub fn with_node_cost(mut self, times: u64) -> Self {
        self.notation.node_cost = times.max(1);
        self
    }

    /// The names, the legend and the graph.
    #[doc(hidden)]
    pub fn notation(&self) -> &Notation {
        &self.notation
    }

    /// The game, for a solver, and the notation, for people.
    #[doc(hidden)]
    pub fn into_parts(self) -> (AnyGame, Notation) {
        (self.game, self.notation)
    }

    /// The same, under the one type that every game can have.
    #[doc(hidden)]
    pub fn into_any(self) -> Reduced {
        Reduced { game: self.game, notation: self.notation, made_from: PhantomData }
    }
}

impl Reduced {
    /// The game on a [`Setup`] or a [`RulesBoard`](crate::games::RulesBoard). An invalid board is an error.
    pub fn from_board(board: impl Into<Setup>) -> Result<Self> {
        let board = board.into();
        let (game, stated_rules) = board.compile()?;
        let notation = Notation { board: Some(board), stated_rules, ..Notation::default() };
        Ok(Self { game, notation, made_from: PhantomData })
    }
}
