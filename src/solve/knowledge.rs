//! Knowledge: what a search remembers, so that it need not solve a position twice.

use crate::certificate::{Sharing, Step};
use crate::game::{Move, Player};

/// A remembered answer, and its number among those remembered for the same hero.
#[derive(Clone, Copy)]
pub(super) struct Lemma {
    pub(super) hero_wins: bool,
    pub(super) number: usize,
}

/// What an answer cost, in nodes.
#[derive(Clone, Copy)]
pub(super) struct Effort {
    /// All that was spent below the position.
    pub(super) total: u64,
    /// The part that no remembered answer would save next time.
    pub(super) unsaved: u64,
    /// The clock of the knowledge when the search of the position began.
    pub(super) since: u64,
}

/// Why a position has its answer.
#[derive(Clone, Copy)]
pub(super) enum Reason {
    /// This move was tried, and led to such an answer. One of the other reasons will follow.
    Child(Move),
    /// The game is over.
    NoMoves,
    /// This move suits the mover.
    Move(Move),
    /// No move does, and this is one of them.
    AllMoves { one: Move },
}

/// What a search of `G` remembers. The *evidence* for answers is a stack, as high as `mark` says.
pub(super) trait Knowledge<G> {
    /// Whether a position with fewer than two moves is not worth looking up.
    const RECALLS_ONLY_CHOICES: bool = false;

    /// What the order of moves is kept under.
    fn place(game: &G) -> Option<usize>;

    /// What the position has cost, in rules or exits gone through, if the game can tell.
    fn work(_game: &G) -> usize {
        0
    }

    fn sharing(game: &G) -> Sharing;

    /// Adds a step to a certificate's walk.
    fn record(_game: &mut G, step: Step, walk: &mut Vec<Step>) {
        walk.push(step);
    }

    /// See [`Arena::list_illegal_moves`](super::arena::Arena::list_illegal_moves).
    fn list_illegal_moves(_game: &mut G, _moves: &mut Vec<Move>) {}

    /// See [`Arena::waive_blockers`](super::arena::Arena::waive_blockers).
    fn waive_blockers(_game: &mut G, _moves: &[Move]) {}

    /// Looks the position up, and adds what that cost to `work`.
    fn recall(&mut self, game: &G, hero: Player, work: &mut u64) -> Option<Lemma>;

    /// Offers the position's answer, which took `effort`. Says whether it was remembered.
    fn offer(&mut self, game: &G, hero: Player, lemma: Lemma, mark: usize, effort: Effort) -> bool;

    /// May merge the evidence from `mark` on, which all bears on this position's answer.
    fn compact(&mut self, _game: &G, _mark: usize) {}

    /// Counts the answers remembered and recalled, if `recall_recent` can use that.
    fn clock(&self) -> u64 {
        0
    }

    /// Looks the position up among the answers used after the clock read `since`.
    fn recall_recent(&mut self, _game: &G, _hero: Player, _since: u64) -> Option<Lemma> {
        None
    }

    fn mark(&self) -> usize {
        0
    }

    /// Drops the evidence between two marks.
    fn discard(&mut self, _marks: std::ops::Range<usize>) {}

    /// Adds the position's own evidence for an answer that suits `winner`.
    fn explain(&mut self, _game: &mut G, _winner: Player, _reason: Reason) {}

    /// The memory in use that cannot be freed by forgetting.
    fn working_bytes(&self, _game: &G) -> usize {
        0
    }
}
