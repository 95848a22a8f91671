//! Why there is no proof.

use std::ops::RangeInclusive;

use super::{Play, Row};
use crate::game::{Move, Player};
use crate::limits::Limit;

pub(crate) enum Stop {
    Limit(Limit),
    Uncovered(Uncovered),
    Fails(Box<Failure>),
}

/// Rules about which the argument says nothing.
pub(crate) enum Uncovered {
    Endings,
    /// Who cannot move does not lose.
    Stuck,
    Again(Move),
    /// This move lies on a cycle.
    Loop(Move),
}

pub(crate) struct Failure {
    pub(crate) fault: Fault,
    /// The moves that lead to it, in order, without those that only pass the time.
    pub(crate) line: Vec<Play>,
}

#[derive(Clone, Copy)]
pub(crate) struct Place {
    pub(crate) gate: usize,
    pub(crate) row: Row,
}

pub(crate) enum Fault {
    /// A move in no gate shares a fact with one.
    Stray { mv: Move, gate: usize },
    /// A player has no move in a variable at the start.
    NoOpening { variable: usize, player: Player },
    /// One move, or one group of them, bears on two variables.
    Entangled { mv: Option<Move>, variables: [usize; 2] },
    /// A dishonest row costs the first player no more than the goal is worth.
    Dishonest { place: Place, cost: u32, worth: u32 },
    /// The goal gives so many moves while it is off that no number of spare moves would do.
    EarlyGoal { place: Place, moves: u32 },
    /// A row that the first player needs has no script.
    NoScript { place: Place, hindrance: Option<Hindrance> },
    /// The second player has the wrong number of spare moves. Below 0, they are the first player's to have.
    Spare { has: i64, would_do: RangeInclusive<i64> },
    /// No number of spare moves would do.
    Gap {
        /// The fewest that the second player needs if the circuit is false, and the most if it is true.
        least: i64,
        most: i64,
        /// The script that falls furthest short of its gate's best row, and by how much.
        short: Option<(Place, u32)>,
        hindrance: Option<Hindrance>,
    },
}

/// What keeps a move out of a script.
#[derive(Clone, Copy)]
pub(crate) enum Hindrance {
    /// The opponent's move `by` shares a fact with it.
    Disturbed { mv: Move, by: Move },
    /// It makes the opponent's move `reply` legal.
    Provokes { mv: Move, reply: Move },
}

impl Fault {
    pub(super) fn after(self, line: Vec<Play>) -> Stop {
        Stop::Fails(Box::new(Failure { fault: self, line }))
    }
}

impl Failure {
    /// Of two attempts, the one that came nearer to a proof.
    pub(super) fn or_nearer(self: Box<Self>, other: Box<Self>) -> Box<Self> {
        let most_spare = |failure: &Self| match &failure.fault {
            Fault::Spare { would_do, .. } => Some(*would_do.end()),
            Fault::Gap { most, .. } => Some(*most),
            _ => None,
        };
        if most_spare(&other) > most_spare(&self) { other } else { self }
    }
}

impl From<Fault> for Stop {
    fn from(fault: Fault) -> Self {
        fault.after(Vec::new())
    }
}

impl From<Uncovered> for Stop {
    fn from(uncovered: Uncovered) -> Self {
        Self::Uncovered(uncovered)
    }
}
