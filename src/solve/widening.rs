//! Widening: short proofs that widen the zone of a loss. Each is a proof like any other, so its evidence
//! can take the place of what it makes needless.
//!
//! - If the reason why the last move fails does not depend on that move, it refutes the earlier ones too,
//!   and their own zones can go.
//! - An illegal move that would lose anyway needs no blocker. It is played as if it were legal: a zone
//!   holds wherever it fits, whether or not play can reach the position that it came from. The checker
//!   has no rule for this one, so certificates do without it.

use std::ops::Range;

use super::knowledge::{Knowledge, Reason};
use super::ordering::Ordering;
use crate::certificate::Step;
use crate::game::{Game, Move, Outcome, Player};
use crate::limits::nodes_for;

/// The nodes that it may take to refute a position's earlier moves again, and to refute an illegal move.
const EARLIER_NODES: u64 = 16;
const ILLEGAL_NODES: u64 = 6;

/// The parts of a search that widening uses.
pub(super) struct Widener<'a, K, G> {
    pub(super) game: &'a mut G,
    pub(super) knowledge: &'a mut K,
    pub(super) ordering: &'a mut Ordering,
    pub(super) moves: &'a mut Vec<Move>,
    pub(super) walk: &'a mut Option<Vec<Step>>,
    pub(super) hero: Player,
    /// The opponent of the mover who has lost.
    pub(super) winner: Player,
    /// Only lemmas used after the clock of the knowledge read this are cited.
    pub(super) since: u64,
    /// The nodes visited so far.
    pub(super) nodes: u64,
}

impl<K: Knowledge<G>, G: Game> Widener<'_, K, G> {
    /// Whether it refutes all of `moves[earlier]` afresh.
    pub(super) fn refutes_again(&mut self, earlier: Range<usize>) -> bool {
        self.refutes(earlier, EARLIER_NODES)
    }

    /// Tells the game which illegal moves need no blocker.
    pub(super) fn refute_illegal_moves(&mut self) {
        let first = self.moves.len();
        if self.walk.is_none() {
            K::list_illegal_moves(self.game, self.moves);
        }
        if self.moves.len() > first {
            let (mut refuted_end, mark) = (first, self.knowledge.mark());
            for at in first..self.moves.len() {
                if self.refutes(at..at + 1, ILLEGAL_NODES) {
                    self.moves.swap(refuted_end, at);
                    refuted_end += 1;
                    self.knowledge.compact(self.game, mark);
                }
            }
            K::waive_blockers(self.game, &self.moves[first..refuted_end]);
            self.moves.truncate(first);
        }
    }

    /// Leaves evidence and steps only if it succeeds.
    fn refutes(&mut self, mut moves: Range<usize>, budget: u64) -> bool {
        let (mark, steps) = (self.knowledge.mark(), self.walk.as_ref().map_or(0, Vec::len));
        let last_node = self.nodes + budget;
        let is_proved = moves.all(|at| self.after(self.moves[at], last_node));
        if !is_proved {
            self.knowledge.discard(mark..self.knowledge.mark());
            self.walk.iter_mut().for_each(|walk| walk.truncate(steps));
        }
        is_proved
    }

    /// Whether it shows that the winner wins after this move.
    fn after(&mut self, mv: Move, last_node: u64) -> bool {
        if self.nodes >= last_node {
            return false;
        }
        self.nodes += 1;
        let first = self.moves.len();
        self.game.play(mv);
        self.record(Step::Play(mv));
        let is_proved =
            if let Some(lemma) = self.knowledge.recall_recent(self.game, self.hero, self.since) {
                self.record(Step::Cite(lemma.number));
                lemma.hero_wins == (self.winner == self.hero)
            } else if let Some(reason) = self.reason(last_node) {
                self.knowledge.explain(self.game, self.winner, reason);
                self.record(Step::Close);
                true
            } else {
                false
            };
        self.moves.truncate(first);
        self.game.undo(mv);
        self.knowledge.explain(self.game, self.winner, Reason::Child(mv));
        is_proved
    }

    /// The winner tries only the move that won here last.
    fn reason(&mut self, last_node: u64) -> Option<Reason> {
        let first = self.moves.len();
        self.game.moves(self.moves);
        let mut moves = first..self.moves.len();
        self.nodes += nodes_for(moves.len()) - 1;
        if moves.is_empty() {
            return (self.game.outcome() == Outcome::win_for(self.winner))
                .then_some(Reason::NoMoves);
        }
        if self.game.mover() == self.winner {
            let place = K::place(self.game)?;
            self.ordering.sort_as_before(place, self.winner, self.hero, &mut self.moves[moves]);
            let mv = self.moves[first];
            return self.after(mv, last_node).then_some(Reason::Move(mv));
        }
        let one = self.moves[first];
        moves.all(|at| self.after(self.moves[at], last_node)).then_some(Reason::AllMoves { one })
    }

    fn record(&mut self, step: Step) {
        if let Some(walk) = self.walk {
            K::record(self.game, step, walk);
        }
    }
}
