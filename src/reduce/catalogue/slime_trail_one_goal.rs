//! Slime Trail to Slime Trail with exactly one goal for each player, on a connected graph. The winner
//! is kept, but planarity is not.
//!
//! The goals of each colour are merged into one. Play ends at the first goal that the token enters, so
//! no goal is ever deleted or passed, and a goal is in reach exactly where one was before. So both
//! boards have the same lines of play, with the same results.
//!
//! What the token can never get to is left out. A player who then has no goal gets one that hangs from
//! the other's, where the token cannot get to either.

use itertools::Itertools;

use crate::Result;
use crate::gadget::Gadgets;
use crate::game::Player;
use crate::games::{Ruleset, Setup};
use crate::reduce::{Recipe, unused_prefix};

const GAME: Ruleset = Ruleset::SLIME_TRAIL;

pub(super) const RECIPE: Recipe = Recipe::from_game("slime-trail-one-goal", GAME, GAME, build)
    .with_summary("Slime Trail to Slime Trail with one goal for each player; not planar")
    .with_citation("our own, not refereed; for a question of Ferland and Burke (arXiv 1712.04496)")
    .with_claims(&["simple", "connected", "size<=v + e + 2"]);

fn build(source: &Setup, _: &Gadgets) -> Result<Setup> {
    let (old, start) = (source.graph(), source.start().unwrap_or(0));
    let mut board = Setup::new(GAME);
    let mut new_vertex = vec![None; old.names().len()];
    let prefix = unused_prefix(old, "goal");
    let [blue, red] = [(Player::First, "blue"), (Player::Second, "red")].map(|(owner, colour)| {
        let goal = board.graph_mut().add_vertex(format!("{prefix}{colour}"));
        board.add_piece(goal, owner);
        source.pieces_of(owner).for_each(|old_goal| new_vertex[old_goal] = Some(goal));
        goal
    });

    let graph = board.graph_mut();
    let is_passable = passable(source, start);
    for vertex in old.vertices().filter(|&vertex| is_passable[vertex]) {
        new_vertex[vertex] = Some(graph.add_vertex(&old.names()[vertex]));
    }
    let played = old.edges().iter().filter(|&&(from, to)| is_passable[from] || is_passable[to]);
    let merged = played.filter_map(|&(from, to)| new_vertex[from].zip(new_vertex[to]));
    // A loop is no move, and parallel edges are the same move.
    let merged = merged.filter(|(from, to)| from != to);
    for (from, to) in merged.unique_by(|&(from, to)| (from.min(to), from.max(to))) {
        graph.add_edge(from, to);
    }
    let has_edge = |goal| graph.edges().iter().any(|&(from, to)| from == goal || to == goal);
    if !has_edge(blue) || !has_edge(red) {
        graph.add_edge(blue, red);
    }
    board.set_start(new_vertex[start].expect("the start is passable"));
    Ok(board)
}

/// For each vertex, whether it is no goal, and a path from the start gets there past no goal.
fn passable(board: &Setup, start: usize) -> Vec<bool> {
    let neighbours = board.graph().neighbours();
    let mut is_goal = vec![false; neighbours.len()];
    for goal in Player::BOTH.into_iter().flat_map(|owner| board.pieces_of(owner)) {
        is_goal[goal] = true;
    }
    let mut is_passable = vec![false; neighbours.len()];
    is_passable[start] = true;
    let mut pending = vec![start];
    while let Some(vertex) = pending.pop() {
        for &next in &neighbours[vertex] {
            if !is_goal[next] && !is_passable[next] {
                is_passable[next] = true;
                pending.push(next);
            }
        }
    }
    is_passable
}
