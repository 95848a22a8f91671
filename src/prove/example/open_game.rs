//! An open game is a gadget in play, with the host reduced to the moves that it might have.
//!
//! An *inner* move is the gadget's alone: the host can neither forbid it nor see it. A *shared* move
//! is one at a port, or elsewhere in the host. It is legal if both the gadget and the host allow it,
//! and what the host allows depends only on the shared moves so far.

use crate::game::{Outcome, Player};
use crate::prove::set::Set;

/// In place of a port's index: anywhere in the host.
pub(super) const OUTSIDE: u8 = u8::MAX;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct LocalPosition {
    pub(super) mover: Player,
    /// The true facts, or the edges or vertices that are left.
    pub(super) bits: Set,
    pub(super) tokens: [u8; 2],
}

/// What the host sees of a shared move. It means the same in any two gadgets with the same ports.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct SharedMove {
    /// The port at which the move is made.
    pub(super) at: u8,
    /// The port that a token comes from, or which of the moves at that port it is.
    pub(super) how: u8,
}

impl SharedMove {
    /// A move in the host that touches no port.
    pub(super) const ELSEWHERE: Self = Self { at: OUTSIDE, how: OUTSIDE };
}

#[derive(Clone, Copy)]
pub(super) struct Transition {
    /// `None` for an inner move.
    pub(super) label: Option<SharedMove>,
    pub(super) next: LocalPosition,
}

/// Who is known to have no move elsewhere, for the rest of the game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) enum Exhausted {
    #[default]
    Neither,
    /// The player who was found to have none.
    One,
    Both,
}

/// What holds of every host, by the kind of game.
#[derive(Clone, Copy, Default)]
pub(super) struct HostLaws {
    /// Whether the host can never forbid a move at a port.
    pub(super) leaves_ports_free: bool,
    /// For each player, the result with which their shared move may end the game in the host.
    pub(super) endings: [Option<Outcome>; 2],
    /// What follows once a player has no move elsewhere.
    pub(super) once_stuck: Exhausted,
    /// Whether a player who gets a result with the opponent to move also gets it with the move.
    pub(super) a_move_never_hurts: bool,
}

pub(super) trait OpenGame {
    /// The positions in which a host may start play, in the same order for any gadget.
    fn starts(&self) -> Vec<LocalPosition>;

    /// The result, if the game has ended inside the gadget.
    fn result(&self, position: LocalPosition) -> Option<Outcome>;

    /// The inner moves, and then the shared ones that the gadget allows.
    fn moves(&self, position: LocalPosition) -> Vec<Transition>;

    /// The result if `mover` has no move on the whole board.
    fn stuck(&self, mover: Player) -> Outcome;

    fn laws(&self) -> HostLaws;

    /// Whether some host leaves the mover none of these moves.
    fn may_be_stuck(&self, moves: &[Transition]) -> bool {
        !moves.iter().any(|mv| self.is_sure(mv))
    }

    /// Whether a move is legal in every host.
    fn is_sure(&self, mv: &Transition) -> bool {
        mv.label.is_none_or(|label| label != SharedMove::ELSEWHERE && self.laws().leaves_ports_free)
    }
}
