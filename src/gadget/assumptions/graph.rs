//! The assumptions that show in a board's graph. Testing them takes linear time.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::gadget::contract::Contract;
use crate::gadget::placement::Placement;
use crate::ruleset::{Pieces, Setup};

/// The first that is broken, in words.
pub(super) fn broken(setup: &Setup, copies: &[&Placement]) -> Option<String> {
    let (copy, need, fault) = intrusion(setup, copies).or_else(|| {
        let counts = EdgeCounts::of(setup, copies);
        copies.iter().find_map(|&copy| {
            let (need, fault) = misfit(setup, copy)
                .or_else(|| stray_cell(setup, copy))
                .or_else(|| counts.excess(setup, copy))?;
            Some((copy, need, fault))
        })
    })?;
    let group = &setup.graph.groups[copy.group];
    Some(format!("the proof of {} (`{}`) assumes that {need}, but {fault}", group.name, group.role))
}

/// An edge, a set or a piece of the host that reaches inside a copy.
fn intrusion<'a>(
    setup: &Setup,
    copies: &[&'a Placement],
) -> Option<(&'a Placement, String, String)> {
    let graph = &setup.graph;
    let (mut inside, mut at_port) = (vec![None; graph.names.len()], vec![None; graph.names.len()]);
    for &copy in copies {
        copy.vertices
            .clone()
            .filter(|&vertex| copy.is_inner(vertex))
            .for_each(|vertex| inside[vertex] = Some(copy));
        copy.ports.iter().for_each(|port| at_port[port.1] = Some(copy));
    }
    let touching = |vertex: usize, is_own: &dyn Fn(&Placement) -> bool, what: &str| {
        let copy = inside[vertex].filter(|copy| !is_own(copy))?;
        let need = "the host touches it only at its ports".to_owned();
        Some((copy, need, format!("{} has {what}", graph.names[vertex])))
    };
    let mut edges = graph.edges.iter().enumerate();
    let mut sets = graph.sets.iter().enumerate();
    let mut pieces = setup.owned.iter();
    let by_edge = edges.find_map(|(edge, &(from, to))| {
        let is_own = |copy: &Placement| copy.edges.contains(&edge);
        [from, to].into_iter().find_map(|end| touching(end, &is_own, "an edge of the host"))
    });
    by_edge
        .or_else(|| {
            sets.find_map(|(set, members)| {
                let is_own = |copy: &Placement| copy.sets.contains(&set);
                members.iter().find_map(|&member| touching(member, &is_own, "a set of the host"))
            })
        })
        .or_else(|| touching(setup.start()?, &|_| false, "the start"))
        .or_else(|| {
            pieces.find_map(|&(vertex, owner)| {
                let is_own = |copy: &Placement| copy.pieces.contains(&(vertex, owner));
                touching(vertex, &is_own, "a goal, colour or token of the host").or_else(|| {
                    let copy =
                        at_port[vertex].filter(|_| setup.ruleset.pieces() != Pieces::Tokens)?;
                    let need = "no port is a goal, or is coloured".to_owned();
                    Some((copy, need, format!("{} is", graph.names[vertex])))
                })
            })
        })
}

/// A board of another game, or two ports at one vertex. In edge geography a contract allows that.
fn misfit(setup: &Setup, copy: &Placement) -> Option<(String, String)> {
    let game = |is_misere: bool, game| format!("{}{game}", if is_misere { "misère " } else { "" });
    if (copy.game, copy.misere) != (setup.ruleset, setup.is_misere) {
        let need = format!("the game is {}", game(copy.misere, copy.game));
        return Some((need, format!("it is {}", game(setup.is_misere, setup.ruleset))));
    }
    let may_share = |port| copy.contract.as_ref().is_some_and(|contract| contract.shares(port));
    let pairs = copy.ports.iter().array_combinations::<2>();
    let mut shared = pairs.filter(|[one, other]| one.1 == other.1);
    let [(_, vertex), _] = shared.find(|pair| !pair.iter().all(|port| may_share(port.0)))?;
    let need = "its ports are different vertices".to_owned();
    Some((need, format!("two of them are {}", setup.graph.names[*vertex])))
}

/// A cell inside an embedded copy, of a corridor that does not play as the gadget's edge does.
fn stray_cell(setup: &Setup, copy: &Placement) -> Option<(String, String)> {
    let is_own =
        |end: &usize| copy.vertices.contains(end) || copy.ports.iter().any(|port| port.1 == *end);
    let mut ends = setup.graph.edges[copy.edges.clone()].iter().flat_map(|&(from, to)| [from, to]);
    let cell = &setup.graph.names[ends.find(|end| !is_own(end))?];
    let need = "each of its edges is a plain corridor of odd length".to_owned();
    Some((need, format!("the one through {cell} is not")))
}

/// How many edges leave each port, and how many lead from each port to each other.
struct EdgeCounts {
    leaving: FxHashMap<usize, usize>,
    between: FxHashMap<(usize, usize), usize>,
}

impl EdgeCounts {
    fn of(setup: &Setup, copies: &[&Placement]) -> Self {
        let ports = copies.iter().flat_map(|copy| &copy.ports);
        Self::among(setup, &setup.graph.edges, ports.map(|port| port.1))
    }

    fn among(setup: &Setup, edges: &[(usize, usize)], ports: impl Iterator<Item = usize>) -> Self {
        let leaving = ports.map(|port| (port, 0)).collect();
        let mut counts = Self { leaving, between: FxHashMap::default() };
        let counts_loops = setup.ruleset.token_rules().is_some_and(|rules| rules.deletes_edges());
        for &(from, to) in edges.iter().filter(|(from, to)| counts_loops || from != to) {
            let back = (!setup.graph.is_directed).then_some((to, from));
            for (from, to) in back.into_iter().chain([(from, to)]) {
                let Some(count) = counts.leaving.get_mut(&from) else { continue };
                *count += 1;
                if counts.leaving.contains_key(&to) {
                    *counts.between.entry((from, to)).or_default() += 1;
                }
            }
        }
        counts
    }

    /// A link that the copy's contract does not allow.
    fn excess(&self, setup: &Setup, copy: &Placement) -> Option<(String, String)> {
        let contract: &Contract = copy.contract.as_ref()?;
        let (names, rules) = (&setup.graph.names, contract.rules);
        let ports = || copy.ports.iter().map(|port| port.1);
        let own = Self::among(setup, &setup.graph.edges[copy.edges.clone()], ports());
        for &(port, vertex) in &copy.ports {
            let allowed = contract.doors_at(port).count();
            let is_start = contract.entry_uses_a_link() && setup.start == vertex;
            let links = self.leaving[&vertex] - own.leaving[&vertex] + usize::from(is_start);
            if links > allowed && (allowed == 0 || !rules.deletes_edges()) {
                let kind = if rules.is_directed() { "arcs out" } else { "links" };
                let start = if is_start { ", the start counted as one" } else { "" };
                let need = format!("{} has at most {allowed} {kind}", names[vertex]);
                return Some((need, format!("it has {links}{start}")));
            }
        }
        let mut pairs = ports().cartesian_product(ports()).filter(|_| !rules.deletes_edges());
        let (from, to) = pairs.find(|pair| self.between.get(pair) > own.between.get(pair))?;
        let need = "its links end outside it".to_owned();
        Some((need, format!("one leads from {} to {}", names[from], names[to])))
    }
}
