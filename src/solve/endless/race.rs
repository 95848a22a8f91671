//! Retrograde analysis of one question, "does the hero win?".
//!
//! Endless play answers it too, so one player is *hurried*: they get their way only if play ends, with a
//! result that suits them. They can force that from such an end, from a position of theirs with one move
//! to where they can, and from one of the other player's with no other moves. From anywhere else, the
//! other player can keep out of those positions for ever.
//!
//! A position that is not yet expanded might be either. So an answer counts only if it holds both ways.

use std::collections::VecDeque;

use fixedbitset::FixedBitSet;

use super::graph::Graph;
use super::{Node, ROOT};
use crate::game::{Outcome, Player};

const NEVER: u32 = u32::MAX;

pub(super) struct Race {
    pub(super) hurried: Player,
    /// In how many moves they can force their way, or `NEVER`.
    moves_left: Vec<u32>,
    /// Where they surely cannot.
    hopeless: FixedBitSet,
}

impl Race {
    /// The question for each hero.
    pub(super) fn all(graph: &Graph, heroes: &[Player], endless: Outcome) -> Vec<Self> {
        let sources = Sources::of(graph);
        let race = |&hero: &Player| {
            let win = Outcome::win_for(hero);
            let hurried = if endless == win { hero.opponent() } else { hero };
            let suits = |node| graph.end(node).is_some_and(|end| (end == win) == (hurried == hero));
            let is_open = |node| node as usize >= graph.ends.len();
            let at_best = sources.attract(graph, hurried, |node| suits(node) || is_open(node));
            let mut hopeless = FixedBitSet::with_capacity(graph.len());
            hopeless.extend((0..graph.len()).filter(|&node| at_best[node] == NEVER));
            drop(at_best);
            Self { hurried, moves_left: sources.attract(graph, hurried, suits), hopeless }
        };
        heroes.iter().map(race).collect()
    }

    /// The first goal was found by a shortest way. With none, a whole graph is hopeless.
    pub(super) fn of_puzzle(graph: &Graph) -> Self {
        let mut hopeless = FixedBitSet::with_capacity(graph.len());
        let mut moves_left = Vec::new();
        if let Some(goal) = graph.ends.iter().position(|&end| end == Some(Outcome::First)) {
            moves_left.resize(goal + 1, NEVER);
            let parent = |&node: &Node| (node != ROOT).then(|| graph.parents[node as usize]);
            for (count, node) in (0..).zip(std::iter::successors(Some(goal as Node), parent)) {
                moves_left[node as usize] = count;
            }
        } else if graph.ends.len() == graph.len() {
            hopeless.insert_range(..);
        }
        Self { hurried: Player::First, moves_left, hopeless }
    }

    pub(super) fn moves_left(&self, node: Node) -> u32 {
        self.moves_left.get(node as usize).copied().unwrap_or(NEVER)
    }

    /// Who gets their way, if that is known.
    pub(super) fn winner(&self, node: Node) -> Option<Player> {
        if self.moves_left(node) != NEVER {
            return Some(self.hurried);
        }
        self.hopeless[node as usize].then(|| self.hurried.opponent())
    }
}

/// For each position, where the moves to it come from.
struct Sources {
    all: Vec<Node>,
    starts: Vec<usize>,
}

impl Sources {
    fn of(graph: &Graph) -> Self {
        let moves = || {
            let expanded = 0..graph.ends.len() as Node;
            expanded.flat_map(|from| graph.targets(from).iter().map(move |&to| (from, to as usize)))
        };
        let mut starts = vec![0; graph.len() + 1];
        moves().for_each(|(_, to)| starts[to] += 1);
        for node in 1..starts.len() {
            starts[node] += starts[node - 1];
        }
        let mut all = vec![0; starts[graph.len()]];
        for (from, to) in moves() {
            starts[to] -= 1;
            all[starts[to]] = from;
        }
        Self { all, starts }
    }

    /// The fewest moves in which a player can force play to a goal.
    fn attract(&self, graph: &Graph, player: Player, is_goal: impl Fn(Node) -> bool) -> Vec<u32> {
        let needed =
            |node| if graph.mover(node) == player { 1 } else { graph.targets(node).len() as u32 };
        let mut moves_needed: Vec<u32> = (0..graph.ends.len() as Node).map(needed).collect();
        let mut queue: VecDeque<Node> =
            (0..graph.len() as Node).filter(|&it| is_goal(it)).collect();
        let mut moves_left = vec![NEVER; graph.len()];
        queue.iter().for_each(|&goal| moves_left[goal as usize] = 0);
        while let Some(node) = queue.pop_front() {
            let node = node as usize;
            for &source in &self.all[self.starts[node]..self.starts[node + 1]] {
                if moves_left[source as usize] != NEVER {
                    continue;
                }
                moves_needed[source as usize] -= 1;
                if moves_needed[source as usize] == 0 {
                    moves_left[source as usize] = moves_left[node] + 1;
                    queue.push_back(source);
                }
            }
        }
        moves_left
    }
}
