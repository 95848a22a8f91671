//! A host with the ideal gadget in it, solved by plain minimax. This is what a contract means.
//!
//! All that the contract leaves open goes against the player in question. So where one player still
//! wins, the host meets the contract's assumptions. Nothing here looks at the real gadget's graph.

use itertools::Itertools;

use super::assembly::Assembly;
use crate::gadget::contract::{Contract, Entry, Exit};
use crate::game::token::{self, TokenGraph};
use crate::game::{Board, Outcome, Player};
use crate::prove::budget::{Budget, Stop};
use crate::prove::host::Host;
use crate::prove::objective::Objective;
use crate::prove::set::{Set, members, must_fit, only, set_of, small_graph};

/// The positions that one host is worth, for each objective.
const MAX_NODES: u64 = 20_000;
const TOO_HARD: Stop = Stop::TooLarge("its contract could be played out in no host that was tried");
const MAX_VISITS: usize = 64;

/// The result, if the host meets the contract's assumptions.
pub(super) fn outcome(
    host: &Host,
    assembly: &Assembly,
    budget: &mut Budget,
) -> Result<Option<Outcome>, Stop> {
    let Assembly { gadget, contract, .. } = assembly;
    must_fit(gadget.names().len())?;
    must_fit(host.edges.len() + host.inlets.len())?;
    let board = Board::new(contract.rules, host.vertices, host.edges.clone());
    let graph = &small_graph(&Board { misere: contract.misere, ..board })?;
    let inlets = if contract.rules.deletes_edges() { host.inlets.len() } else { 0 };
    let start = IdealPosition {
        token: host.start,
        mover: Player::First,
        left: set_of(0..graph.item_count() + inlets) & !set_of(graph.item_under(host.start)),
        state: 0,
        used: 0,
        just_left: None,
        // A contract may let the token go round for ever, but a real gadget runs out.
        visits: (gadget.edges().len() + gadget.names().len()).min(MAX_VISITS),
    };
    let mut met = Vec::new();
    for objective in Objective::all(contract.rules.can_tie()) {
        let last_node = budget.nodes() + MAX_NODES;
        if (Ideal { host, graph, contract, objective, budget, last_node }).achieves(start)? {
            met.push(objective);
        }
    }
    let meets_all = |&outcome: &Outcome| met.iter().all(|objective| objective.is_met_by(outcome));
    let outcomes = [Outcome::First, Outcome::Second, Outcome::Tie];
    Ok(outcomes.into_iter().filter(meets_all).exactly_one().ok())
}

#[derive(Clone, Copy)]
struct IdealPosition {
    token: usize,
    mover: Player,
    /// The host's vertices that are left, or its edges and then its inlets.
    left: Set,
    state: usize,
    /// The ports that the token has deleted by entering or leaving there.
    used: Set,
    /// The port at which the token has left the gadget with the last move.
    just_left: Option<usize>,
    visits: usize,
}

struct Ideal<'a> {
    host: &'a Host,
    graph: &'a TokenGraph,
    contract: &'a Contract,
    objective: Objective,
    budget: &'a mut Budget,
    last_node: u64,
}

impl Ideal<'_> {
    fn achieves(&mut self, at: IdealPosition) -> Result<bool, Stop> {
        self.budget.spend(1)?;
        if self.budget.nodes() >= self.last_node {
            return Err(TOO_HARD);
        }
        let guards = self.host.guards.iter().filter(|&&(vertex, _)| vertex == at.token);
        let mut results = guards.map(|&(_, owner)| owner == self.objective.player).collect_vec();
        for &exit in self.graph.exits_from(at.token) {
            results.extend(self.after_move(exit, IdealPosition { just_left: None, ..at })?);
        }
        for (port, arc) in self.ways_in(at.token) {
            if at.used & only(port) != 0 || at.left & arc != arc {
                continue;
            }
            results.push(match self.contract.states[at.state].entry_at(port, at.mover) {
                Some(entry) if at.visits > 0 && self.meets_assumptions(at, port) => {
                    let inside =
                        IdealPosition { left: at.left & !arc, visits: at.visits - 1, ..at };
                    self.visit(entry, inside)?
                }
                // No host can stop a player from turning back, so the gadget must.
                None if at.just_left == Some(port) => continue,
                _ => false,
            });
        }
        if results.is_empty() {
            return Ok(self.objective.is_met_by(self.graph.stuck(at.mover)));
        }
        Ok(self.picks(Some(at.mover), &results))
    }

    /// What comes of the mover's taking an exit onto a vertex of the host, if that is legal.
    fn after_move(&mut self, exit: token::Exit, at: IdealPosition) -> Result<Option<bool>, Stop> {
        let (mover, left) = (at.mover.opponent(), at.left & !only(exit.item as usize));
        let promised = set_of(self.contract.states[at.state].goals.iter().copied());
        let ports = if mover == self.objective.player { Set::MAX } else { promised };
        let reaches_goal = |to| self.reaches_goal(to, left, ports & !at.used);
        if !self.graph.allows(exit, |item| at.left & only(item) != 0, reaches_goal) {
            return Ok(None);
        }
        self.achieves(IdealPosition { token: exit.to as usize, mover, left, ..at }).map(Some)
    }

    /// The result of a choice. Who has nothing to choose from loses.
    fn picks(&self, chooser: Option<Player>, results: &[bool]) -> bool {
        if chooser == Some(self.objective.player) {
            results.contains(&true)
        } else {
            !results.contains(&false)
        }
    }

    fn visit(&mut self, entry: &Entry, at: IdealPosition) -> Result<bool, Stop> {
        if let Some(outcome) = entry.outcome {
            return Ok(self.objective.is_met_by(outcome));
        }
        let mut results = Vec::new();
        for exit in &entry.exits {
            let by_leaver: Vec<bool> =
                exit.leavers().map(|by| self.leave(entry, exit, by, at)).try_collect()?;
            results.push(self.picks(None, &by_leaver));
        }
        Ok(self.picks(entry.chooser, &results))
    }

    fn leave(
        &mut self,
        entry: &Entry,
        exit: &Exit,
        by: Player,
        at: IdealPosition,
    ) -> Result<bool, Stop> {
        let at = IdealPosition { mover: by, state: exit.then, ..at };
        let mut results = Vec::new();
        for end in self.contract.doors_at(exit.port).filter_map(|door| self.host.doors[door]) {
            if let Some(item) = self.graph.item_under(end) {
                let link = token::Exit { to: end as u32, item: item as u32 };
                let used = at.used | only(entry.port) | only(exit.port);
                results.extend(self.after_move(link, IdealPosition { used, ..at })?);
            } else {
                let (mover, just_left) = (by.opponent(), Some(exit.port));
                results.push(self.achieves(IdealPosition {
                    token: end,
                    mover,
                    just_left,
                    ..at
                })?);
            }
        }
        Ok(self.picks(Some(by), &results))
    }

    /// The ports that can be entered from a vertex, each with the arc that this deletes, if any.
    fn ways_in(&self, vertex: usize) -> Vec<(usize, Set)> {
        let mut ways = Vec::new();
        for (&port, &end) in self.contract.doors.iter().zip(&self.host.doors) {
            if end == Some(vertex) && self.contract.doors_lead_in() {
                ways.push((port, 0));
            }
        }
        for (&(from, port), arc) in self.host.inlets.iter().zip(self.host.edges.len()..) {
            if from == vertex {
                ways.push((port, if self.contract.rules.deletes_edges() { only(arc) } else { 0 }));
            }
        }
        ways
    }

    /// Whether a vertex leads to a guard of the host, or to one of `ports`.
    fn reaches_goal(&self, from: usize, left: Set, ports: Set) -> bool {
        let (mut region, mut fresh) = (0, only(from));
        while fresh != 0 {
            region |= fresh;
            let exits = members(fresh).flat_map(|vertex| self.graph.exits_from(vertex));
            fresh = set_of(exits.map(|exit| exit.to as usize)) & left & !region;
        }
        let mut ways_in = members(region).flat_map(|vertex| self.ways_in(vertex));
        self.host.guards.iter().any(|&(vertex, _)| region & only(vertex) != 0)
            || ways_in.any(|(port, _)| ports & only(port) != 0)
    }

    fn meets_assumptions(&self, at: IdealPosition, entered: usize) -> bool {
        let (rules, state) = (self.contract.rules, &self.contract.states[at.state]);
        let is_open = |end| !rules.keeps_a_goal_in_reach() || self.reaches_goal(end, at.left, 0);
        let doors = || self.contract.doors.iter().copied().zip(self.host.doors.iter().copied());
        let came_by =
            doors().position(|door| door == (entered, Some(at.token)) && !rules.is_directed());
        doors().enumerate().filter(|&(door, _)| Some(door) != came_by).all(|(_, (port, end))| {
            let end = end.filter(|&end| at.left & only(end) != 0);
            state
                .guard_beyond(port)
                .is_none_or(|owner| end.is_some_and(|end| self.host.guards.contains(&(end, owner))))
                && (!state.open.contains(&port) || end.is_some_and(is_open))
        })
    }
}
