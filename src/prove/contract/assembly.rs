//! An assembly is what a contract is about: the gadget of one file, or several put together.

use std::borrow::Cow;
use std::sync::Arc;

use itertools::Itertools;

use crate::Random;
use crate::certificate::contract::{self as checked, Statement};
use crate::gadget::Gadget;
use crate::gadget::contract::{Contract, Entry, Exit, State};
use crate::game::Player;
use crate::games::Setup;
use crate::prove::host::Host;

/// The ports that get an arc in, at most, in a random host.
const MAX_INLETS: usize = 7;

pub(in crate::prove) struct Assembly<'a> {
    /// Which size this is; empty if one file holds all of it.
    pub(in crate::prove) label: String,
    pub(in crate::prove) gadget: Cow<'a, Gadget>,
    pub(in crate::prove) contract: Arc<Contract>,
    /// Where the vertices of the file's gadget are in the assembly, if its role has routes.
    pub(in crate::prove) part: Vec<usize>,
}

impl<'a> Assembly<'a> {
    pub(super) fn of_one(gadget: &'a Gadget, contract: &Arc<Contract>) -> Self {
        Self {
            label: String::new(),
            gadget: Cow::Borrowed(gadget),
            contract: Arc::clone(contract),
            part: (0..gadget.names().len()).collect(),
        }
    }

    /// The gadget and its contract without their names, as the checker takes them.
    pub(super) fn statement(&self) -> Statement {
        let Self { gadget, contract, .. } = self;
        let exit = |exit: &Exit| checked::Exit {
            port: exit.port,
            by: exit.by,
            then: exit.then,
            route: exit.route.as_ref().and_then(|name| gadget.routes.get(name)).cloned(),
            route_by: exit.route_by,
        };
        let entry = |entry: &Entry| checked::Entry {
            port: entry.port,
            by: entry.by,
            outcome: entry.outcome,
            chooser: entry.chooser,
            exits: entry.exits.iter().map(exit).collect(),
        };
        let state = |state: &State| checked::State {
            goals: state.goals.clone(),
            open: state.open.clone(),
            guarded: state.guarded.clone(),
            entries: state.entries.iter().map(entry).collect(),
        };
        Statement {
            rules: contract.rules,
            misere: contract.misere,
            vertex_count: gadget.names().len(),
            edges: gadget.edges().to_vec(),
            guards: gadget.guards.iter().map(|guard| (guard.vertex, guard.owner)).collect(),
            doors: contract.doors.clone(),
            states: contract.states.iter().map(state).collect(),
            harmless: gadget.harmless.clone(),
        }
    }

    /// A random host that is joined to the gadget as the contract's first state expects.
    pub(super) fn random_host(&self, vertices: usize, random: &mut Random) -> Host {
        let Self { gadget, contract, .. } = self;
        let (rules, mut host) = (contract.rules, Host::random(gadget, vertices, random));
        for &port in &contract.doors {
            let (end, guard) = (random.below(vertices), contract.states[0].guard_beyond(port));
            let is_joined = rules.deletes_edges() || guard.is_some() || !random.one_in(8);
            host.doors.push(is_joined.then_some(end));
            if let Some(owner) = guard
                && !host.guards.contains(&(end, owner))
            {
                host.guards.push((end, owner));
            }
        }
        for &port in gadget.ports.iter().filter(|_| rules.is_directed()).take(MAX_INLETS) {
            if !(rules.deletes_edges() && contract.doors.contains(&port)) && random.one_in(2) {
                host.inlets.push((random.below(vertices), port));
            }
        }
        host
    }

    /// The least that the contract's first state allows: each door leads to a vertex of its own.
    pub(super) fn bare_host(&self) -> Host {
        let contract = &self.contract;
        let mut host = Host { vertices: contract.doors.len(), ..Host::default() };
        for (end, &port) in contract.doors.iter().enumerate() {
            host.doors.push(Some(end));
            if contract.rules.has_goals() {
                host.guards
                    .push((end, contract.states[0].guard_beyond(port).unwrap_or(Player::First)));
            }
        }
        host
    }

    /// The host with a new start, from which any play that does not lose at once makes this entry.
    pub(super) fn entered(&self, mut host: Host, entry: &Entry) -> Host {
        let contract = &self.contract;
        host.start = host.vertices;
        let mut last = host.start;
        if entry.by == Player::Second {
            last += 1;
            host.edges.push((host.start, last));
        }
        host.vertices = last + 1;
        if contract.rules.has_goals() {
            host.guards.push((last, entry.by.opponent()));
        }
        match contract.doors_at(entry.port).next().filter(|_| contract.doors_lead_in()) {
            Some(door) => host.doors[door] = Some(last),
            None => host.inlets.push((last, entry.port)),
        }
        host
    }

    /// The board of a host with the real gadget in it.
    pub(super) fn board(&self, host: &Host) -> Setup {
        let Self { gadget, contract, .. } = self;
        let doors = contract.doors.iter().zip(&host.doors);
        let doors = doors.filter_map(|(&port, &end)| Some((port, end?))).collect_vec();
        let (shared, links) =
            if contract.rules.deletes_edges() { (doors, Vec::new()) } else { (Vec::new(), doors) };
        let shared = shared.iter().map(|&(port, end)| (&*gadget.names()[port], end)).collect_vec();
        let mut board = host.to_setup(gadget, &[]);
        let inside = gadget.stamp(&mut board, "gadget", &shared, |point| point).vertices;
        board.graph.edges.extend(links.iter().map(|&(port, end)| (inside[port], end)));
        board.graph.edges.extend(host.inlets.iter().map(|&(from, port)| (from, inside[port])));
        board.graph.positions.fill(None);
        board.graph.groups.clear();
        board
    }
}
