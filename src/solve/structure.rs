//! Solvers for *placement games*, in which play only ever uses moves up.
//!
//! Such a game is keyed on what is left of it, and not on how that came about. What its rules mean
//! decides which engine gets it; names, order and the way of stating them do not.

mod avoider_enforcer;
mod claims;
mod cold;
mod conflicts;
mod contest;
mod counting;
mod family;
mod impartial;
mod longest_run;
mod maker_breaker;
#[cfg(test)]
mod minimax;
#[cfg(test)]
mod near_miss;
mod pairing;
mod partizan;
mod placement;
mod positional;
mod race;
mod remainder;
#[cfg(test)]
mod samples;
mod symmetry;
#[cfg(test)]
mod tests;

use std::panic::{RefUnwindSafe, UnwindSafe};

use self::conflicts::Conflicts;
pub(super) use self::impartial::NimSum;
use self::placement::Placement;
use crate::game::{FactGame, Game, Outcome, legal_moves};
use crate::limits::Meter;

/// A solver for one kind of placement game.
trait PlacementSolver: Send + Sync + UnwindSafe + RefUnwindSafe {
    /// The result of a game that is not over yet; `None` at a limit.
    fn outcome(&mut self, game: &FactGame, meter: &mut Meter) -> Option<Outcome>;
}

/// A solver for one rulebook, at any position of it. It keeps its tables from one to the next.
pub(super) struct Structure(Box<dyn PlacementSolver>);

impl Structure {
    /// A solver for the game, if it is a placement game that one of the engines takes.
    pub(super) fn recognise(game: &FactGame, memory: usize) -> Option<Self> {
        let placement = Placement::of(game.book())?;
        let engine = if !placement.is_normal_play() {
            positional::engine(&placement, memory)
                .or_else(|| remainder::engine(&placement, memory))?
        } else if let Some(sum) = NimSum::of(&placement, memory) {
            Box::new(sum)
        } else {
            let conflicts = Conflicts::among(placement.moves.iter().collect())?;
            partizan::engine(&conflicts, partizan::SMALL, memory)
        };
        Some(Self(engine))
    }

    /// The result under perfect play; `None` at a limit.
    pub(super) fn outcome(&mut self, game: &FactGame, meter: &mut Meter) -> Option<Outcome> {
        meter.charge(1)?;
        if legal_moves(game).is_empty() {
            return Some(game.outcome());
        }
        self.0.outcome(game, meter)
    }
}
