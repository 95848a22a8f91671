//! Checks that a gadget acts as its model in every host, from the rules of the two. There is no search.
//!
//! Put the gadget and the model into two copies of one host. Fix an objective of a player, such as
//! "wins". That player *defends* the board with the gadget. The opponent defends the one with the
//! model, and is out for any other result. On each board the other player is the *attacker*. A
//! certificate lists claims, and each must follow in one move from listed claims:
//!
//! - **Alone:** the defender of one board succeeds from this position, whatever the host.
//! - **Pair:** if the two hosts have seen the same shared moves, one of the defenders succeeds. Either a
//!   defender has an inner move that keeps it so, or an attacker is to move and each of their moves
//!   does. A shared move must then be made on the other board too, where the same player defends.
//! - **Owed:** the same, while that player still owes the shared move, and prepares it by inner moves
//!   that keep the turn.
//!
//! **Why that is sound.** Suppose that both attackers had winning strategies, and play them against
//! each other. The claims say on which board to move next, and keep the two hosts alike. If the play
//! stops, a board has ended well for its defender. If not, look at the steps that recur. Shared moves
//! make both boards endless, which one defender wants. So do inner moves on the board whose defender
//! wants endless play. Any other step must lead to an earlier claim, so those alone cannot recur.
//! Hence one defender succeeds: what a player can force with the model, they can force with the gadget.
//! That is shown for both players, and so the two boards have the same result.

mod format;
mod statement;

use rustc_hash::FxHashMap;

pub(crate) use self::statement::{
    Ends, Exhausted, HostLaws, Label, NamedRules, OwnMove, Side, State, Statement,
};
use super::Rejection;
use super::objective::Objective;
use crate::game::{Condition, Outcome, Player};

/// An index into a side's list of positions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub(crate) struct StateId(pub(crate) u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Claim {
    Alone(Side, StateId, Exhausted),
    Pair([StateId; 2]),
    /// The move is owed on this side.
    Owed([StateId; 2], Side, Label),
}

/// The claims for one objective of the gadget's defender.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Part {
    pub(crate) objective: Objective,
    pub(crate) claims: Vec<Claim>,
}

/// A statement with its proof.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Certificate {
    pub(crate) statement: Statement,
    /// Those of each side that are in a claim or a start.
    pub(crate) positions: [Vec<State>; 2],
    pub(crate) parts: Vec<Part>,
}

impl Certificate {
    /// Checks that the claims prove the statement.
    pub(crate) fn verify(&self) -> Result<(), Rejection> {
        self.first_fault().map_err(Rejection::new)
    }

    fn first_fault(&self) -> Result<(), String> {
        let statement = &self.statement;
        let [ours, theirs] = Side::BOTH.map(|side| statement.book(side));
        if (ours.stuck, ours.endless) != (theirs.stuck, theirs.endless) {
            return Err("the two boards differ in `stuck` or in `endless`".to_owned());
        }
        let own_start = [ours, theirs].map(|book| State::new(Player::First, &book.start));
        if !statement.starts.contains(&own_start) {
            return Err("the boards' own start is not among the `starts`".to_owned());
        }
        for objective in Objective::all(statement.can_tie()) {
            if self.parts.iter().all(|part| part.objective != objective) {
                return Err(format!("a part for {} is missing", objective.player));
            }
        }
        let boards = Side::BOTH.map(|side| Board::new(self, side));
        for (number, part) in (1..).zip(&self.parts) {
            let checker = PartChecker::new(statement, &boards, part);
            checker.check(part).map_err(|cause| format!("part {number}: {cause}"))?;
        }
        Ok(())
    }
}

/// What a rule needs to know of a position, which need not be listed.
#[derive(Clone, Copy)]
struct View {
    id: Option<StateId>,
    mover: Player,
    result: Option<Outcome>,
}

#[derive(Clone, Copy)]
struct Transition {
    /// `None` for an inner move.
    label: Option<Label>,
    to: View,
}

/// One side in play.
struct Board<'a> {
    statement: &'a Statement,
    side: Side,
    positions: &'a [State],
    ids: FxHashMap<&'a State, StateId>,
    /// The moves of each listed position.
    moves: Vec<Vec<Transition>>,
}

impl<'a> Board<'a> {
    fn new(certificate: &'a Certificate, side: Side) -> Self {
        let (statement, positions) =
            (&certificate.statement, &certificate.positions[side as usize]);
        let ids = positions.iter().zip((0..).map(StateId)).collect();
        let mut board = Self { statement, side, positions, ids, moves: Vec::new() };
        let labels = statement.labels(side);
        board.moves = positions.iter().map(|state| board.moves_of(state, &labels)).collect();
        board
    }

    fn view(&self, state: &State) -> View {
        let endings = &self.statement.book(self.side).endings;
        let ending = endings.iter().find(|ending| is_met(&ending.condition, state));
        let result = ending.map(|ending| ending.winner.outcome(state.mover));
        View { id: self.ids.get(state).copied(), mover: state.mover, result }
    }

    fn listed(&self, id: StateId) -> View {
        self.view(&self.positions[id.0 as usize])
    }

    fn after_pass(&self, state: &State) -> View {
        self.view(&State { mover: state.mover.opponent(), facts: state.facts.clone() })
    }

    fn moves_of(&self, state: &State, labels: &[Option<Label>]) -> Vec<Transition> {
        let mut moves = Vec::new();
        for (rule, &label) in self.statement.book(self.side).moves.iter().zip(labels) {
            if rule.is_for(state.mover) && is_met(&rule.condition, state) {
                let mut next = state.clone();
                rule.effects().for_each(|(fact, value)| next.facts.set(fact.index(), value));
                next.mover = if rule.again { state.mover } else { state.mover.opponent() };
                moves.push(Transition { label, to: self.view(&next) });
            }
        }
        let after_own_move = match self.statement.host.own_move {
            OwnMove::Pass => Some(self.after_pass(state)),
            OwnMove::Again => Some(self.view(state)),
            OwnMove::None => None,
        };
        moves.extend(after_own_move.map(|to| Transition { label: Some(Label::HostsOwn), to }));
        moves
    }
}

fn is_met(condition: &Condition, state: &State) -> bool {
    condition.needs.iter().all(|fact| state.facts[fact.index()])
        && !condition.forbids.iter().any(|fact| state.facts[fact.index()])
}

/// As a bound on a claim's place in the list: it may stand anywhere.
const ANYWHERE: usize = usize::MAX;

struct PartChecker<'a> {
    statement: &'a Statement,
    boards: &'a [Board<'a>; 2],
    /// Each defender's.
    objectives: [Objective; 2],
    /// Where each claim first stands.
    places: FxHashMap<Claim, usize>,
}

impl<'a> PartChecker<'a> {
    fn new(statement: &'a Statement, boards: &'a [Board<'a>; 2], part: &Part) -> Self {
        let places = part.claims.iter().enumerate().rev().map(|(place, &claim)| (claim, place));
        let objectives = [part.objective, part.objective.opposite()];
        Self { statement, boards, objectives, places: places.collect() }
    }

    fn check(&self, part: &Part) -> Result<(), String> {
        for start in &self.statement.starts {
            let pair = [0, 1].map(|side| self.boards[side].view(&start[side]));
            if !Player::BOTH.into_iter().all(|player| self.meets(pair, player)) {
                return Err("no claim covers a start".to_owned());
            }
        }
        for (place, &claim) in part.claims.iter().enumerate() {
            let follows = match claim {
                Claim::Alone(side, id, exhausted) => self.alone(side, id, exhausted, place),
                Claim::Pair(ids) => Side::BOTH.into_iter().any(|side| self.pair(ids, side, place)),
                Claim::Owed(ids, side, label) => self.owed(ids, side, label, place),
            };
            if !follows {
                return Err(format!("claim {} does not follow", place + 1));
            }
        }
        Ok(())
    }

    fn alone(&self, side: Side, id: StateId, exhausted: Exhausted, place: usize) -> bool {
        let here = self.boards[side as usize].listed(id);
        let is_defender = self.defends(side, here.mover);
        let lacks_own_move =
            exhausted == Exhausted::Both || exhausted == Exhausted::Mover && is_defender;
        let all = self.moves(side, id).iter();
        let mut moves = all.filter(|mv| !lacks_own_move || mv.label != Some(Label::HostsOwn));
        let host_cannot_spoil = self.ends(here.mover).all(|end| self.is_good(side, end));
        let is_safe = |mv: &Transition| {
            // A host in which play ends allows only so many shared moves.
            let is_counted = mv.label.is_some() && self.statement.book(side).endless.is_none();
            let before = if is_counted { ANYWHERE } else { self.bound(side, place) };
            (mv.to.result.is_some() || mv.label.is_none() || host_cannot_spoil)
                && self.wins(side, mv.to, exhausted, before)
        };
        let is_good_if_stuck = self.is_good_if_stuck(side, here.mover);
        if here.result.is_some() {
            false
        } else if is_defender {
            moves.clone().any(|mv| self.is_sure(mv) && is_safe(mv))
                || is_good_if_stuck && moves.next().is_none()
        } else {
            moves.clone().all(is_safe) && (is_good_if_stuck || moves.any(|mv| self.is_sure(mv)))
        }
    }

    /// Whether the pair follows from the moves on one side.
    fn pair(&self, ids: [StateId; 2], side: Side, place: usize) -> bool {
        let (id, other_id) = (ids[side as usize], ids[side.other() as usize]);
        let board = &self.boards[side as usize];
        let (here, other) = (board.listed(id), self.boards[side.other() as usize].listed(other_id));
        if here.result.is_some() || other.result.is_some() {
            return false;
        }
        let moves = self.moves(side, id);
        let holds_after = |to: View| self.holds(side.in_order(to, other), self.bound(side, place));
        if self.defends(side, here.mover) {
            let passed = || side.in_order(board.after_pass(&board.positions[id.0 as usize]), other);
            return moves.iter().any(|mv| mv.label.is_none() && holds_after(mv.to))
                || self.statement.host.a_move_never_hurts && self.holds(passed(), place);
        }
        let is_withstood = |mv: &Transition| {
            let Some(label) = mv.label else { return holds_after(mv.to) };
            let owed = |to| Claim::Owed(side.in_order(to, other_id), side.other(), label);
            mv.to.result.is_some_and(|result| self.is_good(side, result))
                || other.mover == here.mover
                    && (self.answers(side.other(), other_id, label, mv.to)
                        || mv.to.id.is_some_and(|to| self.is_listed(owed(to), ANYWHERE)))
        };
        if !moves.iter().all(is_withstood) {
            return false;
        }
        if moves.iter().any(|mv| self.is_sure(mv)) || self.is_good_if_stuck(side, here.mover) {
            return true;
        }
        // The host may leave the attacker stuck. It then forbids these moves on the other board too.
        let is_forbidden = |same: &Transition| moves.iter().any(|mv| mv.label == same.label);
        !moves.is_empty()
            && other.mover == here.mover
            && (self.moves(side.other(), other_id).iter().all(is_forbidden)
                || self.wins(side.other(), other, self.statement.host.once_stuck, ANYWHERE))
    }

    fn owed(&self, ids: [StateId; 2], side: Side, label: Label, place: usize) -> bool {
        let (id, other_id) = (ids[side as usize], ids[side.other() as usize]);
        let here = self.boards[side as usize].listed(id);
        let prepares = |mv: &Transition| {
            let owed = |to| Claim::Owed(side.in_order(to, other_id), side, label);
            let is_still_owed = |to| self.is_listed(owed(to), self.bound(side, place));
            mv.label.is_none()
                && mv.to.mover == here.mover
                && match mv.to.result {
                    Some(result) => self.is_good(side, result),
                    None => mv.to.id.is_some_and(is_still_owed),
                }
        };
        let other = self.boards[side.other() as usize].listed(other_id);
        here.result.is_none()
            && self.defends(side, here.mover)
            && (self.answers(side, id, label, other) || self.moves(side, id).iter().any(prepares))
    }

    /// Whether a move of this label, made now, does for the one that has led the other side to `other`.
    fn answers(&self, side: Side, id: StateId, label: Label, other: View) -> bool {
        let player = self.boards[side as usize].positions[id.0 as usize].mover;
        self.moves(side, id).iter().any(|mv| {
            mv.label == Some(label)
                && mv.to.mover == other.mover
                && self.meets(side.in_order(mv.to, other), player)
        })
    }

    /// Whether a pair holds just after a shared move of `player`, when the host may end the game.
    fn meets(&self, pair: [View; 2], player: Player) -> bool {
        let suits_a_defender = |end: Outcome| {
            let result = |side: Side| pair[side as usize].result.unwrap_or(end);
            Side::BOTH.into_iter().any(|side| self.is_good(side, result(side)))
        };
        self.ends(player).all(suits_a_defender) && self.holds(pair, ANYWHERE)
    }

    fn holds(&self, pair: [View; 2], before: usize) -> bool {
        let wins = |side: Side| self.wins(side, pair[side as usize], Exhausted::Nobody, ANYWHERE);
        let is_claimed = match pair.map(|view| view.id) {
            [Some(ours), Some(theirs)] => self.is_listed(Claim::Pair([ours, theirs]), before),
            _ => false,
        };
        is_claimed || Side::BOTH.into_iter().any(wins)
    }

    fn wins(&self, side: Side, view: View, exhausted: Exhausted, before: usize) -> bool {
        match view.result {
            Some(result) => self.is_good(side, result),
            None => {
                view.id.is_some_and(|id| self.is_listed(Claim::Alone(side, id, exhausted), before))
            }
        }
    }

    fn is_listed(&self, claim: Claim, before: usize) -> bool {
        self.places.get(&claim).is_some_and(|&place| place < before)
    }

    /// Before where a claim must stand, if the one at `place` leads to it by a move on this side.
    fn bound(&self, side: Side, place: usize) -> usize {
        let endless = self.statement.book(side).endless;
        if endless.is_some_and(|result| self.is_good(side, result)) { ANYWHERE } else { place }
    }

    fn moves(&self, side: Side, id: StateId) -> &[Transition] {
        &self.boards[side as usize].moves[id.0 as usize]
    }

    /// Whether a move is legal in every host.
    fn is_sure(&self, mv: &Transition) -> bool {
        mv.label.is_none_or(|label| label != Label::HostsOwn && !self.statement.host.forbids)
    }

    fn ends(&self, player: Player) -> impl Iterator<Item = Outcome> {
        self.statement.host.ends[player as usize].outcomes().iter().copied()
    }

    fn defends(&self, side: Side, player: Player) -> bool {
        self.objectives[side as usize].player == player
    }

    fn is_good(&self, side: Side, result: Outcome) -> bool {
        self.objectives[side as usize].is_met_by(result)
    }

    fn is_good_if_stuck(&self, side: Side, mover: Player) -> bool {
        self.is_good(side, self.statement.book(side).stuck.outcome(mover))
    }
}
