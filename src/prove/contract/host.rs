//! A host is the rest of a board, around one gadget. These are small ones, to try a contract in.

use super::assembly::Assembly;
use crate::Random;
use crate::gadget::contract::Entry;
use crate::game::Player;
use crate::games::Setup;

/// The ports that get an arc in, at most, in a random host.
const MAX_INLETS: usize = 7;

#[derive(Clone, Debug, Default)]
pub(super) struct Host {
    pub(super) vertices: usize,
    pub(super) start: usize,
    pub(super) edges: Vec<(usize, usize)>,
    pub(super) guards: Vec<(usize, Player)>,
    /// For each door, the vertex that its link ends at, or that its port is.
    pub(super) doors: Vec<Option<usize>>,
    /// Arcs from a vertex to a port.
    pub(super) inlets: Vec<(usize, usize)>,
}

impl Host {
    pub(super) fn random(assembly: &Assembly, vertices: usize, random: &mut Random) -> Self {
        let Assembly { gadget, contract, .. } = assembly;
        let rules = contract.rules;
        let mut host = Self { vertices, ..Self::default() };
        for _ in 0..random.between(vertices / 2, vertices + 1) {
            host.edges.push((random.below(vertices), random.below(vertices)));
        }
        for owner in Player::BOTH.into_iter().filter(|_| rules.has_goals()) {
            host.guards
                .extend((0..vertices).filter(|_| random.one_in(5)).map(|vertex| (vertex, owner)));
        }
        for &port in &contract.doors {
            let (end, guard) = (random.below(vertices), contract.states[0].guard_beyond(port));
            host.doors.push(
                (rules.deletes_edges() || guard.is_some() || !random.one_in(8)).then_some(end),
            );
            host.guards.extend(
                guard.map(|owner| (end, owner)).filter(|guard| !host.guards.contains(guard)),
            );
        }
        for &port in gadget.ports.iter().filter(|_| rules.is_directed()).take(MAX_INLETS) {
            if !(rules.deletes_edges() && contract.doors.contains(&port)) && random.one_in(2) {
                host.inlets.push((random.below(vertices), port));
            }
        }
        host
    }

    /// The least that the contract's first state allows: each door leads to a vertex of its own.
    pub(super) fn bare(assembly: &Assembly) -> Self {
        let contract = &assembly.contract;
        let ends = 0..contract.doors.len();
        let guard = |end: usize| {
            let owner = contract.states[0].guard_beyond(contract.doors[end]);
            (end, owner.unwrap_or(Player::First))
        };
        Self {
            vertices: ends.len(),
            guards: ends.clone().filter(|_| contract.rules.has_goals()).map(guard).collect(),
            doors: ends.map(Some).collect(),
            ..Self::default()
        }
    }

    /// The host with a new start, from which any play that does not lose at once makes this entry.
    pub(super) fn entered_by(mut self, assembly: &Assembly, entry: &Entry) -> Self {
        let contract = &assembly.contract;
        self.start = self.vertices;
        let threshold = self.start + usize::from(entry.by == Player::Second);
        self.vertices = threshold + 1;
        self.edges.extend((threshold > self.start).then_some((self.start, threshold)));
        self.guards.extend(contract.rules.has_goals().then_some((threshold, entry.by.opponent())));
        match contract.doors_at(entry.port).next().filter(|_| contract.doors_lead_in()) {
            Some(door) => self.doors[door] = Some(threshold),
            None => self.inlets.push((threshold, entry.port)),
        }
        self
    }

    /// The board with the real gadget in it.
    pub(super) fn around(&self, assembly: &Assembly) -> Setup {
        let Assembly { gadget, contract, .. } = assembly;
        let mut board = Setup::new(contract.rules.into());
        for vertex in 0..self.vertices {
            board.graph_mut().add_vertex(format!("host-{vertex}"));
        }
        self.edges.iter().for_each(|&(from, to)| board.graph_mut().add_edge(from, to));
        for &(vertex, owner) in &self.guards {
            let goal = board
                .graph_mut()
                .add_vertex(format!("host-{vertex}:{}", gadget.side(owner).to_ascii_lowercase()));
            board.graph_mut().add_edge(vertex, goal);
            board.add_piece(goal, owner);
        }
        let doors = || {
            contract.doors.iter().zip(&self.doors).filter_map(|(&port, &end)| Some((port, end?)))
        };
        let shares_ports = contract.rules.deletes_edges();
        let glued: Vec<_> = doors()
            .filter(|_| shares_ports)
            .map(|(port, end)| (gadget.names[port].as_str(), end))
            .collect();
        let inside = gadget.stamp(&mut board, "gadget", &glued, |point| point).vertices;
        doors()
            .filter(|_| !shares_ports)
            .for_each(|(port, end)| board.graph_mut().add_edge(inside[port], end));
        self.inlets.iter().for_each(|&(from, port)| board.graph_mut().add_edge(from, inside[port]));
        board.set_start(self.start);
        board.is_misere = contract.misere;
        board.graph_mut().positions.fill(None);
        board.graph_mut().groups.clear();
        board
    }

    /// The hosts with one edge, guard or inlet less.
    pub(super) fn simpler(&self) -> impl Iterator<Item = Self> {
        fn without_one<T: Clone>(items: &[T]) -> impl Iterator<Item = Vec<T>> {
            (0..items.len()).map(|index| [&items[..index], &items[index + 1..]].concat())
        }
        let edges = without_one(&self.edges).map(|edges| Self { edges, ..self.clone() });
        let guards = without_one(&self.guards).map(|guards| Self { guards, ..self.clone() });
        edges
            .chain(guards)
            .chain(without_one(&self.inlets).map(|inlets| Self { inlets, ..self.clone() }))
    }
}
