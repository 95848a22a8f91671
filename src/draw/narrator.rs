//! A line of play on a token board, in words. `exhibit` tells that of any game.

use super::sheet::Sheet;
use super::step::Step;
use super::teller::Teller;
use crate::Result;
use crate::game::{Move, TokenGame, legal_moves};
use crate::games::{Setup, Spot};

/// Plays moves on a diagram, and tells each as a [`Step`].
#[derive(Clone, Debug)]
pub struct Narrator<'a> {
    diagram: &'a Setup,
    game: TokenGame,
    teller: Teller,
}

impl<'a> Narrator<'a> {
    /// A narrator at the start of a board. An invalid board is an error.
    pub fn new(diagram: &'a Setup) -> Result<Self> {
        let game = TokenGame::new(
            &diagram.token_board().ok_or_else(|| crate::Error::new("no token game"))?,
        )?;
        let teller = Teller::new(Sheet::of_setup(diagram), None, &game);
        Ok(Self { diagram, game, teller })
    }

    /// The game, after the moves so far.
    pub fn game(&self) -> &TokenGame {
        &self.game
    }

    /// The start, and then a step for each move so far.
    pub fn steps(&self) -> &[Step] {
        &self.teller.steps
    }

    /// The legal move to the vertex of this name.
    pub fn find_move(&self, name: &str) -> Result<Move> {
        let named = legal_moves(&self.game).into_iter().map(|mv| (mv, self.name(mv)));
        self.teller.find_move(name, &named.collect::<Vec<_>>())
    }

    /// Whether a legal move is the next on the legend's route, for either value of its variable.
    pub fn intends(&self, mv: Move) -> bool {
        self.teller.intends(&self.name(mv))
    }

    /// Plays a move. An illegal one is an error.
    pub fn play(&mut self, mv: Move) -> Result<()> {
        self.teller.require_legal(&self.game, mv)?;
        let (name, spot) = (self.name(mv), Spot::Vertex(self.game.target(mv)));
        self.teller.play(&mut self.game, mv, name, Some(spot));
        Ok(())
    }

    fn name(&self, mv: Move) -> String {
        self.diagram.graph().names()[self.game.target(mv)].clone()
    }
}
