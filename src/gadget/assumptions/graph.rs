//! The assumptions that show in a board's graph. Testing them takes linear time.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::diagram::graph::Graph;
use crate::gadget::definition::game_name;
use crate::gadget::placement::Placement;
use crate::games::{Pieces, Setup};

/// The first that is broken, in words.
pub(super) fn broken(setup: &Setup, copies: &[&Placement]) -> Option<String> {
    let counts = EdgeCounts::among(&setup.graph, &setup.graph.edges, copies);
    let test_each = |copy: &&Placement| {
        test_game(setup, copy)?;
        test_ports_differ(&setup.graph, copy)?;
        test_corridors(&setup.graph, copy)?;
        counts.test_links(setup, copy)
    };
    test_insides(setup, copies).and_then(|()| copies.iter().try_for_each(test_each)).err()
}

fn breach(graph: &Graph, copy: &Placement, need: &str, fault: &str) -> Result<(), String> {
    let group = &graph.groups[copy.group];
    Err(format!("the proof of {} (`{}`) assumes that {need}, but {fault}", group.name, group.role))
}

/// No edge, set or piece of the host may reach inside a copy.
fn test_insides(setup: &Setup, copies: &[&Placement]) -> Result<(), String> {
    let graph = &setup.graph;
    let (mut inside, mut at_port) = (vec![None; graph.names.len()], vec![None; graph.names.len()]);
    for &copy in copies {
        let inner = copy.vertices.clone().filter(|&vertex| !copy.has_port(vertex));
        inner.for_each(|vertex| inside[vertex] = Some(copy));
        copy.port_vertices().for_each(|vertex| at_port[vertex] = Some(copy));
    }
    let test = |vertex: usize, what: &str, is_own: &dyn Fn(&Placement) -> bool| {
        let Some(copy) = inside[vertex].filter(|copy| !is_own(copy)) else { return Ok(()) };
        let fault = format!("{} has {what}", graph.names[vertex]);
        breach(graph, copy, "the host touches it only at its ports", &fault)
    };
    for (edge, &(from, to)) in graph.edges.iter().enumerate() {
        for end in [from, to] {
            test(end, "an edge of the host", &|copy| copy.edges.contains(&edge))?;
        }
    }
    for (set, members) in graph.sets.iter().enumerate() {
        for &member in members {
            test(member, "a set of the host", &|copy| copy.sets.contains(&set))?;
        }
    }
    if let Some(start) = setup.start() {
        test(start, "the start", &|_| false)?;
    }
    for &piece @ (vertex, _) in &setup.owned {
        test(vertex, "a goal, colour or token of the host", &|copy| copy.pieces.contains(&piece))?;
        if let Some(copy) = at_port[vertex]
            && !matches!(setup.ruleset.pieces(), Pieces::Tokens | Pieces::Stones)
        {
            let fault = format!("{} is", graph.names[vertex]);
            return breach(graph, copy, "no port is a goal, or is coloured", &fault);
        }
    }
    Ok(())
}

fn test_game(setup: &Setup, copy: &Placement) -> Result<(), String> {
    if (copy.game, copy.misere) == (setup.ruleset, setup.is_misere) {
        return Ok(());
    }
    let need = format!("the game is {}", game_name(copy.game, copy.misere));
    breach(
        &setup.graph,
        copy,
        &need,
        &format!("it is {}", game_name(setup.ruleset, setup.is_misere)),
    )
}

/// Only ports that are vertices of the host too may be one vertex.
fn test_ports_differ(graph: &Graph, copy: &Placement) -> Result<(), String> {
    let is_shared = |port| copy.contract.as_ref().is_some_and(|contract| contract.shares(port));
    for [&(one, vertex), &(other, other_vertex)] in copy.ports.iter().array_combinations() {
        if vertex == other_vertex && !(is_shared(one) && is_shared(other)) {
            let fault = format!("two of them are {}", graph.names[vertex]);
            return breach(graph, copy, "its ports are different vertices", &fault);
        }
    }
    Ok(())
}

/// A corridor that plays as the gadget's edge does has been shortened to it, and left no cell.
fn test_corridors(graph: &Graph, copy: &Placement) -> Result<(), String> {
    let mut ends = graph.edges[copy.edges.clone()].iter().flat_map(|&(from, to)| [from, to]);
    let is_cell = |&end: &usize| !copy.vertices.contains(&end) && !copy.has_port(end);
    let Some(cell) = ends.find(is_cell) else { return Ok(()) };
    let fault = format!("the one through {} is not", graph.names[cell]);
    breach(graph, copy, "each of its edges is a plain corridor of odd length", &fault)
}

/// How many edges leave each port, and how many lead from each port to each other.
struct EdgeCounts {
    leaving: FxHashMap<usize, usize>,
    between: FxHashMap<(usize, usize), usize>,
}

impl EdgeCounts {
    fn among(graph: &Graph, edges: &[(usize, usize)], copies: &[&Placement]) -> Self {
        let ports = copies.iter().flat_map(|copy| copy.port_vertices());
        let mut counts =
            Self { leaving: ports.map(|port| (port, 0)).collect(), between: FxHashMap::default() };
        // A loop is a move only where play deletes edges.
        let mut contracts = copies.iter().filter_map(|copy| copy.contract.as_ref());
        let counts_loops = contracts.any(|contract| contract.rules.deletes_edges());
        for &(from, to) in edges.iter().filter(|(from, to)| counts_loops || from != to) {
            let back = (!graph.is_directed).then_some((to, from));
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

    /// A copy may have only the links that its contract allows.
    fn test_links(&self, setup: &Setup, copy: &Placement) -> Result<(), String> {
        let Some(contract) = &copy.contract else { return Ok(()) };
        let (graph, rules) = (&setup.graph, contract.rules);
        let own = Self::among(graph, &graph.edges[copy.edges.clone()], &[copy]);
        for &(port, vertex) in &copy.ports {
            let allowed = contract.doors_at(port).count();
            let is_start = contract.entry_uses_a_link() && setup.start == vertex;
            let links = self.leaving[&vertex] - own.leaving[&vertex] + usize::from(is_start);
            if links > allowed && !contract.shares(port) {
                let kind = if rules.is_directed() { "arcs out" } else { "links" };
                let start = if is_start { ", the start counted as one" } else { "" };
                let need = format!("{} has at most {allowed} {kind}", graph.names[vertex]);
                return breach(graph, copy, &need, &format!("it has {links}{start}"));
            }
        }
        for pair @ (from, to) in copy.port_vertices().cartesian_product(copy.port_vertices()) {
            if !rules.deletes_edges() && self.between.get(&pair) > own.between.get(&pair) {
                let fault = format!("one leads from {} to {}", graph.names[from], graph.names[to]);
                return breach(graph, copy, "its links end outside it", &fault);
            }
        }
        Ok(())
    }
}
