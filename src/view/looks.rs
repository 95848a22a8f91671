//! Pictures of a game that is written as code, and so states no marks as facts.

use std::marker::PhantomData;

use crate::game::{AnyGame, Game, Move};
use crate::games::{Mark, Setup, Spot, marks};
use crate::reduce::Reduced;

/// A game that says how its positions look on a graph.
#[doc(hidden)]
pub trait Looks: Game + 'static {
    /// The marks of the present position, or of the one `after` a legal move.
    fn marks(&self, after: Option<Move>) -> Vec<(Spot, Mark)>;

    /// The vertex at which a legal move is made, or the vertices of its arrow, or none.
    fn vertices(&self, mv: Move) -> Vec<usize>;
}

struct Erased<G>(PhantomData<G>);

impl<G: Looks> marks::Looks for Erased<G> {
    fn marks(&self, game: &AnyGame, after: Option<Move>) -> Vec<(Spot, Mark)> {
        game.downcast_ref::<G>().expect("it is a G").marks(after)
    }

    fn vertices(&self, game: &AnyGame, mv: Move) -> Vec<usize> {
        game.downcast_ref::<G>().expect("it is a G").vertices(mv)
    }
}

impl<G: Looks> Reduced<G> {
    /// Shows the game on this board's graph, on which structural claims are then tested too.
    #[doc(hidden)]
    #[must_use]
    pub fn shown_on(mut self, board: Setup) -> Self {
        self.notation.picture = Some(board);
        self.notation.looks = Some(Box::new(Erased::<G>(PhantomData)));
        self
    }
}
