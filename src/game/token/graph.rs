//! How a token moves: which edges it can cross, what a move deletes, when it is legal, and who wins.
//!
//! Nothing here changes in play. The solvers and the provers each keep positions in their own form, and
//! ask this graph about them.
//!
//! A move's item is the edge crossed, or else the vertex *entered*, so the token's own vertex counts
//! as gone. That makes a move depend on its own item alone, which [`Items`](crate::game::Items) relies on.

use std::ops::Range;

use crate::game::{Board, Item, Move, Outcome, Player, Rules};

/// One way out of a vertex.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Exit {
    pub(crate) to: u32,
    /// What the move deletes.
    pub(crate) item: u32,
}

/// The moves of a [`Board`], wherever the token starts.
#[derive(Clone, Debug)]
pub(crate) struct TokenGraph {
    pub(super) rules: Rules,
    pub(super) misere: bool,
    /// The exits of vertex v are `exits[first_exit[v]..first_exit[v + 1]]`. A move is an index into it.
    pub(super) first_exit: Vec<u32>,
    pub(super) exits: Vec<Exit>,
    pub(super) edge_of_exit: Vec<u32>,
    pub(super) goals: Vec<Option<Player>>,
    item_count: usize,
}

impl TokenGraph {
    /// The board must have every vertex that its edges and goals use.
    pub(crate) fn new(board: &Board) -> Self {
        let &Board { rules, vertex_count, misere, .. } = board;
        let mut goals = vec![None; vertex_count];
        for &(goal, owner) in &board.goals {
            goals[goal] = Some(owner);
        }
        let directions = board.edges.iter().enumerate().flat_map(|(edge, &(from, to))| {
            let back = (!rules.is_directed() && from != to).then_some((edge, to, from));
            // The game ends at a goal, so a goal has no exits.
            [(edge, from, to)].into_iter().chain(back).filter(|&(_, from, _)| goals[from].is_none())
        });
        let mut first_exit = vec![0_u32; vertex_count + 1];
        directions.clone().for_each(|(_, from, _)| first_exit[from + 1] += 1);
        (0..vertex_count).for_each(|vertex| first_exit[vertex + 1] += first_exit[vertex]);
        let mut next = first_exit.clone();
        let mut exits = vec![Exit::default(); first_exit[vertex_count] as usize];
        let mut edge_of_exit = vec![0; exits.len()];
        directions.for_each(|(edge, from, to)| {
            let item = if rules.deletes_edges() { edge } else { to };
            exits[next[from] as usize] = Exit { to: to as u32, item: item as u32 };
            edge_of_exit[next[from] as usize] = edge as u32;
            next[from] += 1;
        });
        let item_count = if rules.deletes_edges() { board.edges.len() } else { vertex_count };
        Self { rules, misere, first_exit, exits, edge_of_exit, goals, item_count }
    }

    /// The items are the edges, or else the vertices, by their numbers.
    pub(crate) fn item_count(&self) -> usize {
        self.item_count
    }

    /// What is deleted by putting the token on a vertex without crossing an edge, as at the start.
    #[inline]
    pub(crate) fn item_under(&self, vertex: usize) -> Option<Item> {
        (!self.rules.deletes_edges()).then_some(vertex)
    }

    #[inline]
    pub(super) fn moves_from(&self, vertex: usize) -> Range<Move> {
        self.first_exit[vertex] as usize..self.first_exit[vertex + 1] as usize
    }

    #[inline]
    pub(crate) fn exits_from(&self, vertex: usize) -> &[Exit] {
        &self.exits[self.moves_from(vertex)]
    }

    /// Whether the token may take an exit. `reaches_goal` says whether a goal is in reach from a
    /// vertex, and is asked only where the rules care.
    #[inline]
    pub(crate) fn allows(
        &self,
        exit: Exit,
        is_there: impl FnOnce(Item) -> bool,
        reaches_goal: impl FnOnce(usize) -> bool,
    ) -> bool {
        is_there(exit.item as Item)
            && (!self.rules.keeps_a_goal_in_reach() || reaches_goal(exit.to as usize))
    }

    /// The result, if the token stands on a goal.
    #[inline]
    pub(crate) fn result_at(&self, vertex: usize) -> Option<Outcome> {
        self.goals[vertex].map(Outcome::win_for)
    }

    /// The result when `mover` has no move, and the token is on no goal. Where a goal must stay in
    /// reach that happens only in a part of a board, such as a gadget.
    #[inline]
    pub(crate) fn stuck(&self, mover: Player) -> Outcome {
        if self.rules.can_tie() {
            Outcome::Tie
        } else if self.misere {
            Outcome::win_for(mover)
        } else {
            Outcome::win_for(mover.opponent())
        }
    }
}
