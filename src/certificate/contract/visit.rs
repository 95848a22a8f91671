//! One visit to a gadget, by the game's own [`TokenGraph`].
//!
//! The host does not change while the token is inside. Its remains fall into regions, and each link
//! ends in one, or at a deleted vertex. Regions with a goal are all alike; one without matters only
//! where a goal must stay in reach, for the ports that it joins. So all that play inside can tell of
//! the host is what lies [`Beyond`] each door. That is an *outside*, and there are finitely many.

use super::{Entry, Leaving, Move, Rejection, Set, State, Statement, reject};
use crate::game::token::{Exit, TokenGraph};
use crate::game::{Board, Outcome, Player};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Beyond {
    /// The door can be taken, whatever is left of the gadget.
    Open,
    /// So it can, and it leads to a vertex with this player's guard.
    Guarded(Player),
    Closed,
    /// A region with no goal, where one must stay in reach. Alone in its region, a door is closed.
    Region(usize),
}

impl Beyond {
    pub(super) fn is_open(self) -> bool {
        matches!(self, Self::Open | Self::Guarded(_))
    }
}

/// `left` has the edges that remain, or else the vertices, of which the token's counts as gone.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Position {
    Inside { token: usize, mover: Player, left: Set },
    Out { leaving: Leaving, left: Set },
    Over(Outcome),
}

fn has(set: Set, member: usize) -> bool {
    set >> member & 1 == 1
}

/// The gadget alone.
pub(super) struct Arena<'a> {
    pub(super) statement: &'a Statement,
    pub(super) untouched: Set,
    graph: TokenGraph,
    /// The vertices with a guard of the first player, and of the second.
    guarded: [Set; 2],
}

impl<'a> Arena<'a> {
    pub(super) fn new(statement: &'a Statement) -> Result<Self, Rejection> {
        let board = Board::new(statement.rules, statement.vertex_count, statement.edges.clone());
        let graph = TokenGraph::new(&Board { misere: statement.misere, ..board });
        if graph.item_count().max(statement.vertex_count) > Set::BITS as usize {
            return reject("the gadget is too large for a proof by contract");
        }
        let untouched = (0..graph.item_count()).map(|item| 1 << item).sum();
        let mut guarded = [0; 2];
        statement.guards.iter().for_each(|&(vertex, owner)| guarded[owner as usize] |= 1 << vertex);
        Ok(Self { statement, untouched, graph, guarded })
    }

    pub(super) fn stuck(&self, mover: Player) -> Outcome {
        self.graph.stuck(mover)
    }

    pub(super) fn is_guarded(&self, vertex: usize, owner: Player) -> bool {
        has(self.guarded[owner as usize], vertex)
    }

    pub(super) fn doors_at(&self, port: usize) -> impl Iterator<Item = usize> {
        let doors = &self.statement.doors;
        (0..doors.len()).filter(move |&door| doors[door] == port)
    }

    /// The door, if the vertex is the host's too, so that reaching it is leaving the gadget.
    pub(super) fn shared_door(&self, vertex: usize) -> Option<usize> {
        if self.statement.rules.deletes_edges() { self.doors_at(vertex).next() } else { None }
    }

    pub(super) fn has_goal_inside(&self, port: usize, left: Set) -> bool {
        let outside = &vec![Beyond::Closed; self.statement.doors.len()];
        has(left, port) && Visit { arena: self, outside }.reaches_goal(port, left)
    }

    /// Checks an entry in each outside that the state's assumptions allow.
    pub(super) fn each_outside(
        &self,
        state: &State,
        entry: &Entry,
        left: Set,
        check: &mut dyn FnMut(Visit) -> Result<(), Rejection>,
    ) -> Result<(), Rejection> {
        let Statement { rules, doors, .. } = self.statement;
        // The doors of one port are alike, so the token may as well have come by the first.
        let uses_a_link = !rules.deletes_edges() && !rules.is_directed();
        let came_by = self.doors_at(entry.port).next().filter(|_| uses_a_link);
        let (mut outside, mut free) = (vec![Beyond::Open; doors.len()], Vec::new());
        for (door, &port) in doors.iter().enumerate() {
            // Play cannot use a deleted port's link, but an exit of the contract might.
            let matters = has(left, port) || !entry.exits.is_empty();
            if came_by == Some(door) {
                outside[door] = Beyond::Closed;
            } else if let Some(&(_, owner)) = state.guarded.iter().find(|(at, _)| *at == port) {
                outside[door] = Beyond::Guarded(owner);
            } else if matters && !rules.deletes_edges() && !state.open.contains(&port) {
                free.push(door);
            }
        }
        self.decide(&free, 0, &mut outside, check)
    }

    /// Each free door in turn is open, or leads to one of the regions so far, or to a new one.
    fn decide(
        &self,
        free: &[usize],
        regions: usize,
        outside: &mut [Beyond],
        check: &mut dyn FnMut(Visit) -> Result<(), Rejection>,
    ) -> Result<(), Rejection> {
        let [door, rest @ ..] = free else { return check(Visit { arena: self, outside }) };
        outside[*door] = Beyond::Open;
        self.decide(rest, regions, outside, check)?;
        if !self.statement.rules.keeps_a_goal_in_reach() {
            outside[*door] = Beyond::Closed;
            return self.decide(rest, regions, outside, check);
        }
        (0..=regions).try_for_each(|region| {
            outside[*door] = Beyond::Region(region);
            self.decide(rest, regions.max(region + 1), outside, check)
        })
    }
}

/// The gadget in one outside.
#[derive(Clone, Copy)]
pub(super) struct Visit<'a> {
    pub(super) arena: &'a Arena<'a>,
    pub(super) outside: &'a [Beyond],
}

impl Visit<'_> {
    /// The position at an entry, unless the rules forbid it. At a shared port the entrant is still to
    /// move, and must take one of the gadget's edges.
    pub(super) fn enter(self, token: usize, by: Player, left: Set) -> Option<Position> {
        let (graph, mover) = (&self.arena.graph, by.opponent());
        if self.arena.shared_door(token).is_some() {
            let has_edge = graph.exits_from(token).iter().any(|&exit| self.allows(exit, left));
            return has_edge.then_some(Position::Inside { token, mover: by, left });
        }
        let Some(item) = graph.item_under(token) else {
            return Some(Position::Inside { token, mover, left });
        };
        let is_legal = self.allows(Exit { to: token as u32, item: item as u32 }, left);
        is_legal.then_some(Position::Inside { token, mover, left: left & !(1 << item) })
    }

    /// The legal moves, each with the position after it.
    pub(super) fn moves(self, token: usize, mover: Player, left: Set) -> Vec<(Move, Position)> {
        let (arena, opponent) = (self.arena, mover.opponent());
        let out = |door, left| Position::Out { leaving: Leaving { door, by: mover }, left };
        let mut moves = Vec::new();
        for owner in [mover, opponent].into_iter().filter(|&owner| arena.is_guarded(token, owner)) {
            moves.push((Move::Goal(owner), Position::Over(Outcome::win_for(owner))));
        }
        for &exit in arena.graph.exits_from(token) {
            // Parallel edges are one move where they delete the same vertex.
            let mv = Move::Edge { to: exit.to, item: exit.item };
            if moves.iter().all(|(listed, _)| *listed != mv) && self.allows(exit, left) {
                let (token, left) = (exit.to as usize, left & !(1 << exit.item));
                let inside = Position::Inside { token, mover: opponent, left };
                moves.push((mv, arena.shared_door(token).map_or(inside, |door| out(door, left))));
            }
        }
        for door in arena.doors_at(token).filter(|_| !arena.statement.rules.deletes_edges()) {
            let leads_on = |port| has(left, port) && self.reaches_goal(port, left);
            if self.outside[door] == Beyond::Guarded(opponent) {
                moves.push((Move::Door(door), Position::Over(Outcome::win_for(opponent))));
            } else if self.outside[door].is_open() || self.joined(door).any(leads_on) {
                moves.push((Move::Door(door), out(door, left)));
            }
        }
        moves
    }

    /// The ports of the other doors into this door's region, if that has no goal.
    pub(super) fn joined(self, door: usize) -> impl Iterator<Item = usize> {
        let (beyond, doors) = (self.outside[door], &self.arena.statement.doors);
        let candidates = if matches!(beyond, Beyond::Region(_)) { 0..doors.len() } else { 0..0 };
        let others =
            candidates.filter(move |&other| other != door && self.outside[other] == beyond);
        others.map(|other| doors[other])
    }

    fn allows(self, exit: Exit, left: Set) -> bool {
        self.arena.graph.allows(exit, |item| has(left, item), |to| self.reaches_goal(to, left))
    }

    fn reaches_goal(self, from: usize, left: Set) -> bool {
        let arena = self.arena;
        let (mut done, mut found): (Set, Set) = (0, 1 << from);
        while found != done {
            if found & (arena.guarded[0] | arena.guarded[1]) != 0 {
                return true;
            }
            let vertex = (found & !done).trailing_zeros() as usize;
            done |= 1 << vertex;
            arena.graph.exits_from(vertex).iter().for_each(|exit| found |= left & 1 << exit.to);
            for door in arena.doors_at(vertex) {
                if self.outside[door].is_open() {
                    return true;
                }
                self.joined(door).for_each(|port| found |= left & 1 << port);
            }
        }
        false
    }
}
