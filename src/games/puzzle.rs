//! A puzzle: facts and moves for one player, who must reach a goal.

use std::ops::{Deref, DerefMut};

use super::{RulesBoard, Setup};
use crate::Result;
use crate::game::{Ending, Fact, Outcome, Player};

/// A [`RulesBoard`] on which the first player makes every move, and wins only by reaching a goal.
/// Moves may undo each other.
///
/// ```
/// use reductio::game::{MoveRule, Outcome};
/// use reductio::games::{Puzzle, Setup};
///
/// let mut puzzle = Puzzle::new();
/// let (a, b, c) = (puzzle.true_fact("at a"), puzzle.fact("at b"), puzzle.fact("at c"));
/// puzzle.add_move("a-b", MoveRule::default().needs([a]).removes([a]).adds([b]))?;
/// puzzle.add_move("b-a", MoveRule::default().needs([b]).removes([b]).adds([a]))?;
/// puzzle.add_goal([c], [])?;
/// let unsolvable = Some(Outcome::Second);
/// assert_eq!(reductio::solve::solve(Setup::from(puzzle).game()?, &Default::default())?, unsolvable);
/// # Ok::<(), reductio::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Puzzle(RulesBoard);

impl Puzzle {
    /// No facts, moves or goals.
    pub fn new() -> Self {
        let mut rules = RulesBoard::new();
        rules.set_stuck(Player::Second);
        rules.set_endless(Outcome::Second);
        rules.takes_steps = true;
        Self(rules)
    }

    /// The puzzle is solved once the facts of `needs` are true, and those of `forbids` false.
    pub fn add_goal(
        &mut self,
        needs: impl IntoIterator<Item = Fact>,
        forbids: impl IntoIterator<Item = Fact>,
    ) -> Result<()> {
        self.0.add_ending(Ending::won_by(Player::First).needs(needs).forbids(forbids))
    }
}

impl Default for Puzzle {
    fn default() -> Self {
        Self::new()
    }
}

impl Deref for Puzzle {
    type Target = RulesBoard;

    fn deref(&self) -> &RulesBoard {
        &self.0
    }
}

impl DerefMut for Puzzle {
    fn deref_mut(&mut self) -> &mut RulesBoard {
        &mut self.0
    }
}

impl From<Puzzle> for RulesBoard {
    fn from(Puzzle(mut rules): Puzzle) -> Self {
        rules.takes_steps = false;
        rules
    }
}

impl From<Puzzle> for Setup {
    fn from(puzzle: Puzzle) -> Self {
        RulesBoard::from(puzzle).into()
    }
}
