//! Where a reader takes over a counterexample's line, to see its fault by playing.

use serde::Serialize;

use super::Subject;
use crate::Result;
use crate::game::Player;

#[derive(Serialize)]
pub(crate) struct Challenge {
    /// So many moves of the line are made first.
    pub(crate) moves: usize,
    /// The side that the reader takes, if the fault is about one.
    pub(crate) side: Option<Player>,
    /// What that side is told. It is empty if there is none.
    pub(crate) sentence: String,
}

impl Subject {
    pub(crate) fn challenge(&self) -> Result<Challenge> {
        let (given, expected) = (self.prescribed_moves(), self.annotation.side);
        let line = self.line()?;
        if let (Some(stray), Some(expected), Some("deviation")) =
            (given.last(), expected, self.property())
        {
            // The fault is the last of those moves, so it is left to the reader.
            let moves = given.len() - 1;
            let side = line.steps()[moves].mover;
            let claim = if side == Some(expected) { "win" } else { "lose" };
            let sentence =
                format!("By the legend, the move {stray} should {claim} here, but it does not.");
            return Ok(Challenge { moves, side, sentence });
        }
        let is_puzzle = line.players.is_puzzle();
        let sentence = match expected {
            None => "",
            Some(Player::First) if is_puzzle => {
                "The puzzle should be solvable from here, but it is not."
            }
            Some(Player::Second) if is_puzzle => {
                "The puzzle should be unsolvable from here, but it is not."
            }
            Some(_) => "By the reduction, this side should win from here, but it cannot.",
        };
        let side = expected.map(|side| if is_puzzle { Player::First } else { side });
        Ok(Challenge { moves: given.len(), side, sentence: sentence.to_owned() })
    }
}
