//! An objective is a win for one player, or at least a tie. Two boards on which the same objectives
//! can be forced have the same result.

use serde::{Deserialize, Serialize};

use crate::game::{Outcome, Player};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) struct Objective {
    pub(crate) player: Player,
    pub(crate) or_tie: bool,
}

impl Objective {
    pub(crate) fn win(player: Player) -> Self {
        Self { player, or_tie: false }
    }

    pub(crate) fn all(can_tie: bool) -> impl Iterator<Item = Self> {
        let objectives =
            [false, true].map(|or_tie| Player::BOTH.map(|player| Self { player, or_tie }));
        objectives.into_iter().flatten().filter(move |objective| !objective.or_tie || can_tie)
    }

    /// The opponent's objective at any other result.
    pub(crate) fn opposite(self) -> Self {
        Self { player: self.player.opponent(), or_tie: !self.or_tie }
    }

    pub(crate) fn is_met_by(self, outcome: Outcome) -> bool {
        outcome.winner().map_or(self.or_tie, |winner| winner == self.player)
    }
}
