//! The assumptions that depend on play, tested by going through the lines of the ideal board.
//!
//! The lines double with each variable of a formula. So a first pass merges all that reach a
//! [bottleneck](super::bottlenecks) into one, which can do whatever any of them could. If that pass
//! meets no bad entry, and nothing that the contracts leave open, no line does. Otherwise a second
//! pass takes the lines one by one, and works out the best and the worst result that the first
//! player can be sure of. The two must be the same.

use itertools::Itertools;

use super::bottlenecks::bottlenecks;
use super::play::{
    BadEntry, Cause, History, IdealBoard, IdealCopy, IdealMove, Legality, Place, Turn,
};
use crate::Limits;
use crate::gadget::definition::side;
use crate::game::{Game, Outcome, Player};
use crate::games::Setup;
use crate::limits::Meter;

/// The work allowed for any board, and for each of its vertices and edges.
const BASE_WORK: u64 = 1_000_000;
const WORK_PER_PART: u64 = 20;
/// How soon the moves of an open choice must lead to one position, for the first pass to accept it.
const MAX_FORCED_MOVES: usize = 32;

pub(super) enum Finding {
    Holds,
    Broken(String),
    /// A limit was hit.
    Unknown,
}

pub(super) fn test_play(setup: &Setup, copies: &[IdealCopy], limits: &Limits) -> Finding {
    if copies.iter().all(|copy| copy.contract.allows_any_play(copy.ports.len())) {
        return Finding::Holds;
    }
    let game = setup.game().ok();
    let Some(game) = game.as_ref().and_then(Game::as_token_game) else { return Finding::Unknown };
    let allowed = BASE_WORK + WORK_PER_PART * setup.graph.size() as u64;
    let max_nodes = Some(limits.max_nodes.map_or(allowed, |nodes| nodes.min(allowed)));
    let meter = Meter::start(&Limits { max_nodes, ..limits.clone() });
    let mut lines =
        Lines { setup, board: IdealBoard::new(game, setup.graph.edges.len(), copies), meter };
    match lines.hold_when_merged() {
        Some(true) => Finding::Holds,
        Some(false) => lines.one_by_one(),
        None => Finding::Unknown,
    }
}

struct Lines<'a> {
    setup: &'a Setup,
    board: IdealBoard<'a>,
    meter: Meter,
}

/// A move in the tree of all lines. A node comes after its parent.
struct Node<'a> {
    mv: IdealMove<'a>,
    parent: usize,
    chooser: Option<Player>,
    /// The first player's score, if all that is left open goes against them, and if it goes for them.
    worst: i8,
    best: i8,
}

impl<'a> Lines<'a> {
    fn spend(&mut self) -> bool {
        self.meter.spend(1 + self.board.work.take() / 4)
    }

    /// `None` at a limit.
    fn hold_when_merged(&mut self) -> Option<bool> {
        let successors = self.setup.graph.vertices().map(|vertex| self.board.successors(vertex));
        let stops = bottlenecks(&successors.collect_vec(), self.setup.start);
        let (start, mut history) = self.board.start();
        self.board.play(start, &mut history);
        let mut waiting = vec![(start.to, (start.to, history))];
        for stop in stops.into_iter().map(Some).chain([None]) {
            let mut pending = std::mem::take(&mut waiting);
            while let Some((previous, (place, history))) = pending.pop() {
                if !self.spend() {
                    return None;
                }
                if matches!(place, Place::Vertex { vertex, .. } if Some(vertex) == stop) {
                    // Lines that come by different ways stay apart: each has closed its own way back.
                    match waiting.iter_mut().find(|(from, to)| (*from, to.0) == (previous, place)) {
                        Some((_, (_, merged))) => merged.merge(&history),
                        None => waiting.push((previous, (place, history))),
                    }
                    continue;
                }
                let (chooser, moves) = match self.board.turn(place, &history) {
                    Ok(Turn::Choice { chooser, moves }) => (chooser, moves),
                    Ok(Turn::Over(_)) => continue,
                    Err(_) => return Some(false),
                };
                let is_open = chooser.is_none() && moves.len() > 1 && !self.meet(&moves, &history);
                if is_open || moves.iter().any(|mv| mv.legality == Legality::Unpromised) {
                    return Some(false);
                }
                pending.extend(self.after_each(&moves, history).map(|next| (place, next)));
            }
        }
        Some(true)
    }

    fn after_each(
        &self,
        moves: &[IdealMove<'a>],
        history: History,
    ) -> impl Iterator<Item = (Place<'a>, History)> {
        moves.iter().zip(std::iter::repeat_n(history, moves.len())).map(|(&mv, mut history)| {
            self.board.play(mv, &mut history);
            (mv.to, history)
        })
    }

    /// Whether forced moves lead from all of these to one position.
    fn meet(&self, moves: &[IdealMove<'a>], history: &History) -> bool {
        let forced =
            |(place, history): &(Place<'a>, History)| match self.board.turn(*place, history) {
                Ok(Turn::Choice { moves, .. })
                    if moves.len() == 1 && moves[0].legality == Legality::Legal =>
                {
                    self.after_each(&moves, history.clone()).next()
                }
                _ => None,
            };
        let line = |first| std::iter::successors(Some(first), forced).take(MAX_FORCED_MOVES);
        let mut lines = self.after_each(moves, history.clone()).map(line);
        let first = lines.next().into_iter().flatten().collect_vec();
        lines.all(|mut other| other.any(|position| first.contains(&position)))
    }

    fn one_by_one(&mut self) -> Finding {
        let (start, mut history) = self.board.start();
        self.board.play(start, &mut history);
        let mut tree = vec![Node::new(start, 0)];
        let mut pending = vec![(0, (start.to, history))];
        while let Some((node, (place, history))) = pending.pop() {
            if !self.spend() {
                return Finding::Unknown;
            }
            match self.board.turn(place, &history) {
                Err(entry) => return Finding::Broken(self.in_words(&tree, node, &entry)),
                Ok(Turn::Over(outcome)) => tree[node].set_result(outcome),
                Ok(Turn::Choice { chooser, moves }) => {
                    tree[node].set_chooser(chooser);
                    pending.extend((tree.len()..).zip(self.after_each(&moves, history)));
                    tree.extend(moves.iter().map(|&mv| Node::new(mv, node)));
                }
            }
        }
        for child in (1..tree.len()).rev() {
            let (earlier, later) = tree.split_at_mut(child);
            earlier[later[0].parent].take_in(&later[0]);
        }
        if !tree[0].is_open() {
            return Finding::Holds;
        }
        let descend = |node, child: usize| {
            if tree[child].parent == node && tree[child].is_open() { child } else { node }
        };
        let cause = (1..tree.len()).fold(0, descend);
        let what = match tree[cause].mv.to {
            Place::Vertex { .. } => {
                "whether a goal is in reach by way of a gadget that does not promise it".to_owned()
            }
            Place::Entered { copy, .. } => {
                format!("the exit from {}, which nobody chooses", self.name(copy))
            }
            Place::Leaving { copy, .. } => {
                format!("who moves out of {}, which may be either player", self.name(copy))
            }
        };
        Finding::Broken(format!(
            "after the line {}, the winner depends on {what}",
            self.line(&tree, cause)
        ))
    }

    fn name(&self, copy: usize) -> String {
        let group = &self.setup.graph.groups[self.board.copies[copy].group];
        format!("{} (`{}`)", group.name, group.role)
    }

    fn line(&self, tree: &[Node], last: usize) -> String {
        let back = std::iter::successors(Some(last), |&node| (node > 0).then(|| tree[node].parent));
        let words = back.filter_map(|node| match tree[node].mv.to {
            Place::Vertex { vertex, .. } => Some(self.setup.graph.names[vertex].as_str()),
            Place::Entered { .. } => Some("…"),
            Place::Leaving { .. } => None,
        });
        words.collect_vec().into_iter().rev().join(" ")
    }

    fn in_words(&self, tree: &[Node], node: usize, entry: &BadEntry) -> String {
        let side = |player| side(self.setup.ruleset, player);
        let need = match entry.cause {
            Cause::Unlisted(state) if state.entries.is_empty() => {
                "assumes that it is not entered again".to_owned()
            }
            Cause::Unlisted(state) => format!("allows no such entry in the state {}", state.name),
            Cause::Links { vertex, wanted, guard } => {
                let how = guard.map_or("open".to_owned(), |owner| {
                    format!("to an unvisited vertex with a {} guard", side(owner))
                });
                let port = &self.setup.graph.names[vertex];
                format!("assumes at an entry that {port} has {wanted} link(s) {how}")
            }
        };
        let (line, name) = (self.line(tree, node), self.name(entry.copy));
        format!("after the line {line}, {} enters {name}, whose proof {need}", side(entry.by))
    }
}

impl<'a> Node<'a> {
    /// The scores are those that any move replaces.
    fn new(mv: IdealMove<'a>, parent: usize) -> Self {
        Self { mv, parent, chooser: None, worst: i8::MAX, best: i8::MIN }
    }

    fn set_result(&mut self, outcome: Outcome) {
        let score = match outcome.winner() {
            Some(Player::First) => 1,
            Some(Player::Second) => -1,
            None => 0,
        };
        (self.worst, self.best) = (score, score);
    }

    /// A chooser loses, unless some move does better.
    fn set_chooser(&mut self, chooser: Option<Player>) {
        self.chooser = chooser;
        if let Some(chooser) = chooser {
            self.set_result(Outcome::win_for(chooser.opponent()));
        }
    }

    fn take_in(&mut self, child: &Self) {
        let is_legal = child.mv.legality == Legality::Legal;
        match self.chooser {
            Some(Player::First) if is_legal => self.worst = self.worst.max(child.worst),
            Some(Player::First) => {}
            _ => self.worst = self.worst.min(child.worst),
        }
        match self.chooser {
            Some(Player::Second) if is_legal => self.best = self.best.min(child.best),
            Some(Player::Second) => {}
            _ => self.best = self.best.max(child.best),
        }
    }

    fn is_open(&self) -> bool {
        self.worst < self.best
    }
}
