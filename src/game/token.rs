//! Play on a [`Board`]: geography in its four forms, and Slime Trail in its two.

mod graph;
mod reach;

use std::cell::{RefCell, RefMut};

pub(crate) use self::graph::{Exit, TokenGraph};
pub(crate) use self::reach::Flood;
use super::{Board, Game, Item, Items, Move, Outcome, Player, Rules};
use crate::{Error, Result};

pub(crate) const NO_GOAL_IN_REACH: &str = "no goal can be reached from the start";

/// A game in progress on a [`Board`].
#[derive(Clone, Debug)]
pub struct TokenGame {
    graph: TokenGraph,
    present: Vec<bool>,
    token: usize,
    mover: Player,
    trail: Vec<u32>,
    flood: RefCell<Flood>,
}

impl TokenGame {
    /// The game at the board's start. An invalid board is an error.
    pub fn new(board: &Board) -> Result<Self> {
        validate(board)?;
        let (graph, start) = (TokenGraph::new(board), board.start);
        let mut present = vec![true; graph.item_count()];
        if let Some(item) = graph.item_under(start) {
            present[item] = false;
        }
        let flood = RefCell::new(Flood::new(board.vertex_count));
        let game =
            Self { graph, present, token: start, mover: Player::First, trail: Vec::new(), flood };
        if board.rules.keeps_a_goal_in_reach()
            && !game.reaches_goal(&mut game.flood(), start as u32, |_| {})
        {
            return Err(Error::new(NO_GOAL_IN_REACH));
        }
        Ok(game)
    }

    /// The rules, for a search that keeps positions of its own.
    pub(crate) fn graph(&self) -> &TokenGraph {
        &self.graph
    }

    /// The vertex on which the token stands.
    pub(crate) fn token(&self) -> usize {
        self.token
    }

    /// Whether both players always have the same moves, and who cannot move loses.
    pub(crate) fn is_impartial(&self) -> bool {
        !self.graph.rules.has_goals() && !self.graph.misere
    }

    /// The vertex to which a move leads.
    pub fn target(&self, mv: Move) -> usize {
        self.graph.exits[mv].to as usize
    }

    /// The index, among the board's edges, of the edge that a move crosses.
    pub fn edge(&self, mv: Move) -> usize {
        self.graph.edge_of_exit[mv] as usize
    }

    #[inline]
    pub(crate) fn rules(&self) -> Rules {
        self.graph.rules
    }

    #[inline]
    pub(crate) fn is_misere(&self) -> bool {
        self.graph.misere
    }

    #[inline]
    pub(crate) fn vertex_count(&self) -> usize {
        self.graph.goals.len()
    }

    pub(crate) fn move_count(&self) -> usize {
        self.graph.exits.len()
    }

    /// The owner of a vertex, if it is a goal.
    #[inline]
    pub(crate) fn goal(&self, vertex: u32) -> Option<Player> {
        self.graph.goals[vertex as usize]
    }

    #[inline]
    pub(crate) fn exit(&self, mv: Move) -> Exit {
        self.graph.exits[mv]
    }

    #[inline]
    pub(crate) fn is_open(&self, exit: Exit) -> bool {
        self.present[exit.item as usize]
    }

    /// The vertex that a move leaves.
    pub(crate) fn source(&self, mv: Move) -> u32 {
        self.graph.first_exit.partition_point(|&first| first as Move <= mv) as u32 - 1
    }

    #[inline]
    pub(crate) fn moves_from(&self, vertex: usize) -> std::ops::Range<Move> {
        self.graph.moves_from(vertex)
    }

    #[inline]
    pub(crate) fn exits_from(&self, vertex: usize) -> &[Exit] {
        self.graph.exits_from(vertex)
    }

    #[inline]
    fn flood(&self) -> RefMut<'_, Flood> {
        let mut flood = self.flood.borrow_mut();
        flood.reset();
        flood
    }

    /// If it does not, `wall` has been shown the deleted vertices that enclose the region.
    #[inline]
    fn reaches_goal(&self, flood: &mut Flood, from: u32, mut wall: impl FnMut(Item)) -> bool {
        let (is_there, is_goal) =
            (|item| self.present[item as usize], |at| self.goal(at).is_some());
        flood.reaches(self, from, is_there, is_goal, |exit, is_open| {
            if !is_open {
                wall(exit.item as Item);
            }
        })
    }

    /// Whether an open exit might lead away from every goal. A goal is in reach, so a lone one cannot.
    #[inline]
    fn may_strand(&self) -> bool {
        self.graph.rules.keeps_a_goal_in_reach()
            && self
                .exits_from(self.token)
                .iter()
                .filter(|exit| self.present[exit.item as usize])
                .count()
                > 1
    }
}

fn validate(board: &Board) -> Result<()> {
    let &Board { rules, vertex_count, start, misere, .. } = board;
    if misere && rules.has_goals() {
        return Err(Error::new(format!("{rules} has no misère form")));
    }
    let ends = board.edges.iter().flat_map(|&(from, to)| [from, to]);
    let goals = board.goals.iter().map(|goal| goal.0);
    if ends.chain(goals).chain([start]).any(|vertex| vertex >= vertex_count) {
        return Err(Error::new("the board uses a vertex that it does not have"));
    }
    if !rules.has_goals() && !board.goals.is_empty() {
        return Err(Error::new(format!("{rules} has no goals")));
    }
    let mut owners = vec![None; vertex_count];
    for &(goal, owner) in &board.goals {
        if owners[goal].replace(owner) == Some(owner.opponent()) {
            return Err(Error::new("a goal is both blue and red"));
        }
    }
    match owners[start] {
        Some(_) => Err(Error::new("the start is a goal")),
        None => Ok(()),
    }
}

impl Game for TokenGame {
    #[inline]
    fn mover(&self) -> Player {
        self.mover
    }

    #[inline]
    fn moves(&self, moves: &mut Vec<Move>) {
        let mut flood = self.may_strand().then(|| self.flood());
        for mv in self.moves_from(self.token) {
            let reaches_goal = |to: usize| {
                flood.as_mut().is_none_or(|flood| self.reaches_goal(flood, to as u32, |_| {}))
            };
            if self.graph.allows(self.exit(mv), |item| self.present[item], reaches_goal) {
                moves.push(mv);
            }
        }
    }

    #[inline]
    fn play(&mut self, mv: Move) {
        let exit = self.graph.exits[mv];
        self.present[exit.item as usize] = false;
        self.trail.push(self.token as u32);
        self.token = exit.to as usize;
        self.mover = self.mover.opponent();
    }

    #[inline]
    fn undo(&mut self, mv: Move) {
        self.present[self.graph.exits[mv].item as usize] = true;
        self.token = self.trail.pop().expect("a move to undo") as usize;
        self.mover = self.mover.opponent();
    }

    #[inline]
    fn outcome(&self) -> Outcome {
        if self.graph.rules.has_goals() {
            self.graph.result_at(self.token).unwrap_or(Outcome::Tie)
        } else {
            self.graph.stuck(self.mover)
        }
    }

    /// The token's vertex, and the items that it can still reach.
    fn key(&self) -> Vec<u64> {
        let mut key = vec![0; 1 + self.present.len().div_ceil(64)];
        key[0] = self.token as u64;
        let is_there = |item| self.present[item as usize];
        self.flood().reaches(
            self,
            self.token as u32,
            is_there,
            |_| false,
            |exit, is_open| {
                key[1 + exit.item as usize / 64] |= u64::from(is_open) << (exit.item % 64);
            },
        );
        key
    }

    #[inline]
    fn can_repeat(&self) -> bool {
        false
    }

    #[inline]
    fn items(&self) -> Option<&dyn Items> {
        Some(self)
    }

    #[inline]
    fn as_token_game(&self) -> Option<&TokenGame> {
        Some(self)
    }
}

impl Items for TokenGame {
    fn item_count(&self) -> usize {
        self.present.len()
    }

    fn is_present(&self, item: Item) -> bool {
        self.present[item]
    }

    #[inline]
    fn place(&self) -> usize {
        self.token
    }

    #[inline]
    fn needs(&self, mv: Move, items: &mut Vec<Item>) {
        items.push(self.graph.exits[mv].item as usize);
    }

    #[inline]
    fn uses(&self, mv: Move, items: &mut Vec<Item>) {
        items.push(self.graph.exits[mv].item as usize);
    }

    #[inline]
    fn blockers(&self, items: &mut Vec<Item>) {
        let mut flood = self.may_strand().then(|| self.flood());
        for exit in self.exits_from(self.token) {
            let known = items.len();
            if !self.present[exit.item as usize] {
                items.push(exit.item as usize);
            } else if let Some(flood) = &mut flood
                && self.reaches_goal(flood, exit.to, |wall| items.push(wall))
            {
                items.truncate(known);
            }
        }
    }
}
