//! Play inside one gadget, by the rules of its game, with the host reduced to an [`Outside`].

use super::outside::Outside;
use crate::certificate::contract::{Choice, Move};
use crate::gadget::Gadget;
use crate::gadget::contract::{Contract, Entry};
use crate::game::token::{Exit, TokenGraph};
use crate::game::{Board, Outcome, Player, Rules};
use crate::prove::budget::Stop;
use crate::prove::set::{Set, members, only, set_of, small_graph};

/// `left` is what play has not deleted: edges, or else vertices, of which the token's counts as gone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::prove) enum ArenaPosition {
    Inside { token: usize, mover: Player, left: Set },
    Out { door: usize, by: Player, left: Set },
    Over(Outcome),
}

/// Where a move goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum ArenaMove {
    Vertex(usize),
    /// Onto this player's guard of that vertex.
    Goal(usize, Player),
    /// Along a link of this port.
    Link(usize),
}

impl ArenaMove {
    pub(super) fn name(self, gadget: &Gadget) -> String {
        match self {
            Self::Vertex(vertex) => gadget.names()[vertex].clone(),
            Self::Goal(vertex, owner) => {
                format!("{}:{}", gadget.names()[vertex], gadget.side(owner).to_ascii_lowercase())
            }
            Self::Link(port) => format!("{}:link", gadget.names()[port]),
        }
    }
}

#[derive(Clone)]
pub(in crate::prove) struct GadgetArena<'a> {
    pub(super) rules: Rules,
    pub(in crate::prove) contract: &'a Contract,
    /// The moves along the gadget's edges. Guards are kept apart, as a search tries many on one graph.
    graph: TokenGraph,
    pub(in crate::prove) neighbours: Vec<Set>,
    /// The vertices with a Blue guard, and those with a Red one.
    pub(in crate::prove) guards: [Set; 2],
    /// All that play can delete.
    pub(super) untouched: Set,
}

impl<'a> GadgetArena<'a> {
    pub(in crate::prove) fn new(gadget: &Gadget, contract: &'a Contract) -> Result<Self, Stop> {
        let (rules, vertices) = (contract.rules, gadget.names().len());
        let board = Board::new(rules, vertices, gadget.edges().to_vec());
        let graph = small_graph(&Board { misere: contract.misere, ..board })?;
        let beside = |vertex| set_of(graph.exits_from(vertex).iter().map(|exit| exit.to as usize));
        let (neighbours, untouched) =
            ((0..vertices).map(beside).collect(), set_of(0..graph.item_count()));
        let mut guards = [0; 2];
        gadget.guards.iter().for_each(|guard| guards[guard.owner as usize] |= only(guard.vertex));
        Ok(Self { rules, contract, graph, neighbours, guards, untouched })
    }

    pub(super) fn stuck(&self, mover: Player) -> Outcome {
        self.graph.stuck(mover)
    }

    /// Whether the mover can step onto a goal of their own, and so needs no other move.
    pub(super) fn wins_at_once(&self, token: usize, mover: Player) -> bool {
        self.guards[mover as usize] & only(token) != 0
    }

    /// The door, if the vertex is the host's too, so that reaching it is leaving the gadget.
    pub(super) fn shared_door(&self, vertex: usize) -> Option<usize> {
        self.rules.deletes_edges().then(|| self.contract.doors_at(vertex).next())?
    }

    /// The position at an entry, unless the rules forbid it. At a shared port the entrant is still
    /// to move, and must take one of the gadget's edges.
    pub(super) fn enter(
        &self,
        entry: &Entry,
        left: Set,
        outside: &Outside,
    ) -> Option<ArenaPosition> {
        let (token, mover) = (entry.port, entry.by.opponent());
        if self.shared_door(token).is_some() {
            // With no such edge the entrant is not stuck, but must move in the host.
            let mut exits = self.graph.exits_from(token).iter();
            let has_edge = exits.any(|&exit| self.allows(exit, left, outside));
            return has_edge.then_some(ArenaPosition::Inside { token, mover: entry.by, left });
        }
        let Some(item) = self.graph.item_under(token) else {
            return Some(ArenaPosition::Inside { token, mover, left });
        };
        let is_legal = self.allows(Exit { to: token as u32, item: item as u32 }, left, outside);
        is_legal.then_some(ArenaPosition::Inside { token, mover, left: left & !only(item) })
    }

    /// The legal moves, each with the position after it.
    pub(super) fn moves(
        &self,
        position: ArenaPosition,
        outside: &Outside,
    ) -> Vec<(ArenaMove, ArenaPosition)> {
        let ArenaPosition::Inside { token, mover, left } = position else { return Vec::new() };
        let exits = self.graph.exits_from(token);
        let mut moves = Vec::with_capacity(exits.len() + 2);
        for owner in [mover, mover.opponent()] {
            if self.guards[owner as usize] & only(token) != 0 {
                moves.push((
                    ArenaMove::Goal(token, owner),
                    ArenaPosition::Over(Outcome::win_for(owner)),
                ));
            }
        }
        // Parallel edges are one move where they delete the same vertex.
        let mut listed = 0;
        for &exit in exits {
            let (to, item) = (exit.to as usize, only(exit.item as usize));
            if listed & item == 0 && self.allows(exit, left, outside) {
                listed |= item;
                let left = left & !item;
                let next = match self.shared_door(to) {
                    Some(door) => ArenaPosition::Out { door, by: mover, left },
                    None => ArenaPosition::Inside { token: to, mover: mover.opponent(), left },
                };
                moves.push((ArenaMove::Vertex(to), next));
            }
        }
        for door in self.contract.doors_at(token).filter(|_| !self.rules.deletes_edges()) {
            let beyond = outside.beyond[door];
            if beyond.guard == Some(mover.opponent()) {
                moves.push((
                    ArenaMove::Link(token),
                    ArenaPosition::Over(Outcome::win_for(mover.opponent())),
                ));
            } else if beyond.is_open || self.reaches_goal(beyond.ports & left, left, Some(outside))
            {
                moves.push((ArenaMove::Link(token), ArenaPosition::Out { door, by: mover, left }));
            }
        }
        moves
    }

    /// A move of `moves` that does not end the game, as a certificate names it.
    pub(super) fn choice(
        &self,
        position: ArenaPosition,
        (mv, next): (ArenaMove, ArenaPosition),
    ) -> Option<Choice> {
        use ArenaPosition::{Inside, Out};
        let Inside { token, left, .. } = position else { return None };
        let play = match (mv, next) {
            (ArenaMove::Link(_), Out { door, .. }) => Move::Door(door),
            (ArenaMove::Vertex(to), Inside { left: after, .. } | Out { left: after, .. }) => {
                Move::Edge { to: to as u32, item: (left & !after).trailing_zeros() }
            }
            _ => return None,
        };
        Some(Choice { token, left, play })
    }

    fn allows(&self, exit: Exit, left: Set, outside: &Outside) -> bool {
        let reaches_goal = |to| self.reaches_goal(only(to), left, Some(outside));
        self.graph.allows(exit, |item| left & only(item) != 0, reaches_goal)
    }

    /// With no `outside`, only the gadget's own goals and edges count.
    pub(super) fn reaches_goal(&self, from: Set, left: Set, outside: Option<&Outside>) -> bool {
        let (mut seen, mut fresh) = (from, from);
        while fresh != 0 {
            if fresh & (self.guards[0] | self.guards[1]) != 0 {
                return true;
            }
            let mut next = members(fresh).fold(0, |next, vertex| next | self.neighbours[vertex]);
            for (&port, beyond) in self
                .contract
                .doors
                .iter()
                .zip(outside.map_or(&[][..], |outside| &outside.beyond[..]))
            {
                if fresh & only(port) != 0 {
                    if beyond.is_open {
                        return true;
                    }
                    next |= beyond.ports;
                }
            }
            fresh = next & left & !seen;
            seen |= fresh;
        }
        false
    }
}
