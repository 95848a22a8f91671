//! The whole gadgets of the shipped Slime Trail reduction, as a board's groups show them, and what
//! their contracts assume of the graph.
//!
//! A *link* is an edge between two whole gadgets. A variable's parts count as one whole, as do the
//! choice's. Nothing here looks inside a gadget: that is what its proof is for.

use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::{CHOICE_PARTS, VARIABLE_PARTS, contracts};
use crate::diagram::graph::{Graph, Group};
use crate::diagram::structure::Adjacency;
use crate::gadget::assumptions::play::IdealCopy;
use crate::gadget::contract::Contract;
use crate::gadget::library::Gadgets;
use crate::gadget::placement::Placement;
use crate::game::Player;
use crate::games::{Ruleset, Setup};

/// The shipped gadgets that are no parts of others.
const WHOLES: &[&str] = &["wire", "crossover"];

pub(in crate::gadget) struct Wiring<'a> {
    game: Ruleset,
    graph: &'a Graph,
    adjacency: Adjacency<'a>,
    group_of: Vec<Option<usize>>,
    /// The taps that have a stub.
    stubbed: FxHashSet<&'a str>,
    is_red_goal: Vec<bool>,
}

impl<'a> Wiring<'a> {
    /// `None` unless the board's groups are those of the shipped reduction. Groups that were read
    /// from a file have no placements, so a wire or a crossover among them counts too.
    pub(in crate::gadget) fn of(setup: &'a Setup, placements: &[&Placement]) -> Option<Self> {
        let graph = &setup.graph;
        let is_ours = |group: &Group| {
            let role = &group.role.as_str();
            VARIABLE_PARTS.contains(role)
                || CHOICE_PARTS.contains(role)
                || placements.is_empty() && WHOLES.contains(role)
        };
        if setup.ruleset.pieces() != Ruleset::SLIME_TRAIL.pieces()
            || !graph.groups.iter().any(is_ours)
        {
            return None;
        }
        let mut group_of = vec![None; graph.names.len()];
        for (index, group) in graph.groups.iter().enumerate() {
            group.vertices.iter().for_each(|&vertex| group_of[vertex] = Some(index));
        }
        let stubs = graph.groups.iter().filter(|group| group.role == "stub");
        let stubbed = stubs.filter_map(|group| group.name.strip_suffix("-stub")).collect();
        let mut is_red_goal = vec![false; graph.names.len()];
        setup.pieces_of(Player::Second).for_each(|goal| is_red_goal[goal] = true);
        let game = setup.ruleset;
        Some(Self { game, graph, adjacency: Adjacency::of(graph), group_of, stubbed, is_red_goal })
    }

    /// The first assumption that the groups break, in words. It takes linear time.
    pub(in crate::gadget) fn broken(&self) -> Option<String> {
        if self.game != Ruleset::SLIME_TRAIL {
            return Some(format!(
                "the gadgets' proofs assume slime-trail, but the game is {}",
                self.game
            ));
        }
        self.graph.vertices().find_map(|vertex| self.fault_at(vertex))
    }

    /// The whole gadgets that have no placement. A group that is part of none is played as the host is.
    pub(in crate::gadget) fn copies(&self, placements: &[&Placement]) -> Vec<IdealCopy> {
        let placed: FxHashSet<usize> = placements.iter().map(|placed| placed.group).collect();
        let unplaced = (0..self.graph.groups.len()).filter(|group| !placed.contains(group));
        let whole = |group: usize| match self.graph.groups[group].role.as_str() {
            "exists" => self.variable(group, Player::First, ["a3", "b3"]),
            "forall" => self.variable(group, Player::Second, ["a2", "b2"]),
            "choice" => self.choice(group),
            role if WHOLES.contains(&role) => self.shipped(group, role),
            _ => None,
        };
        unplaced.filter_map(whole).collect()
    }

    /// `row_ends` are the frame's ports after the taps of side a, and of side b.
    fn variable(&self, frame: usize, owner: Player, row_ends: [&str; 2]) -> Option<IdealCopy> {
        let ends = [self.port(frame, "start")?, self.port(frame, "out")?];
        let [a, b] = row_ends.map(|port| Some(self.parts_at(self.port(frame, port)?)));
        let rows = [a?, b?];
        let taps = rows.each_ref().map(|row| self.link_ends(row));
        let ports = ends.into_iter().chain(taps.concat()).map(|port| (port, port)).collect();
        let contract = Arc::new(contracts::variable(ends, owner, &taps));
        Some(self.copy(frame, &rows.concat(), contract, ports))
    }

    fn choice(&self, hub: usize) -> Option<IdealCopy> {
        let (start, parts) = (self.port(hub, "start")?, self.parts_at(self.port(hub, "c0")?));
        let is_clause = |vertex: &usize| self.place(*vertex) == ("clause", "c");
        let clauses = parts.iter().copied().filter(is_clause).collect_vec();
        let ports = [&start].into_iter().chain(&clauses).map(|&port| (port, port)).collect();
        let contract = contracts::choice(start, &clauses, &self.link_ends(&clauses));
        Some(self.copy(hub, &parts, Arc::new(contract), ports))
    }

    fn shipped(&self, group: usize, role: &str) -> Option<IdealCopy> {
        let gadget = Gadgets::shipped().find(|gadget| gadget.role == role)?;
        let on_board = |(&port, name)| Some((port, self.port(group, name)?));
        let ports = gadget.ports.iter().zip(gadget.ports()).map(on_board).collect::<Option<_>>()?;
        Some(self.copy(group, &[], gadget.contract.clone()?, ports))
    }

    fn copy(
        &self,
        group: usize,
        parts: &[usize],
        contract: Arc<Contract>,
        ports: Vec<(usize, usize)>,
    ) -> IdealCopy {
        let own: FxHashSet<usize> =
            self.graph.groups[group].vertices.iter().chain(parts).copied().collect();
        let ends = own.iter().flat_map(|&vertex| self.adjacency.ends_at(vertex));
        let edges = ends.filter(|end| own.contains(&end.0)).map(|end| end.1).collect();
        IdealCopy { group, contract, ports, edges }
    }

    fn port(&self, group: usize, name: &str) -> Option<usize> {
        self.graph.groups[group]
            .vertices
            .iter()
            .copied()
            .find(|&vertex| self.place(vertex).1 == name)
    }

    /// The vertices of the other parts that hang on this port of a frame or a hub.
    fn parts_at(&self, port: usize) -> Vec<usize> {
        let (mut found, mut pending) = (FxHashSet::default(), vec![port]);
        while let Some(vertex) = pending.pop() {
            for &(other, _) in self.adjacency.ends_at(vertex) {
                let is_part =
                    self.group_of[other] != self.group_of[port] && !self.is_link(vertex, other);
                if is_part && found.insert(other) {
                    pending.push(other);
                }
            }
        }
        found.into_iter().sorted().collect()
    }

    /// Each of these vertices, once for each of its links.
    fn link_ends(&self, vertices: &[usize]) -> Vec<usize> {
        vertices.iter().flat_map(|&vertex| self.links(vertex).map(move |_| vertex)).collect()
    }

    fn group(&self, vertex: usize) -> Option<&Group> {
        self.group_of[vertex].map(|index| &self.graph.groups[index])
    }

    /// The role of a vertex's gadget, and its name in there. A tap bears its group's own name.
    fn place(&self, vertex: usize) -> (&str, &str) {
        let Some(group) = self.group(vertex) else { return ("", "") };
        let name = &self.graph.names[vertex];
        let rest = name.strip_prefix(&group.name).unwrap_or(name);
        (&group.role, rest.strip_prefix('.').unwrap_or(rest))
    }

    fn is_link(&self, from: usize, to: usize) -> bool {
        let role = |vertex: usize| self.group(vertex).map_or("", |group| group.role.as_str());
        let has_both = |parts: &[&str]| parts.contains(&role(from)) && parts.contains(&role(to));
        self.group_of[from] != self.group_of[to]
            && !has_both(VARIABLE_PARTS)
            && !has_both(CHOICE_PARTS)
    }

    fn links(&self, vertex: usize) -> impl Iterator<Item = usize> {
        let ends = self.adjacency.ends_at(vertex).iter().map(|end| end.0);
        ends.filter(move |&other| self.is_link(vertex, other))
    }

    /// Whether Blue loses by stepping onto the vertex, by a guard or by its gadget's contract.
    fn traps_blue(&self, vertex: usize) -> bool {
        matches!(self.place(vertex), ("clause", "c") | ("crossover", "a4" | "b2"))
            || self.adjacency.ends_at(vertex).iter().any(|end| self.is_red_goal[end.0])
    }

    fn fault_at(&self, vertex: usize) -> Option<String> {
        let name = &self.graph.names[vertex];
        let (count, end) = (self.links(vertex).count(), self.links(vertex).next());
        let leads_to = |is_right: &dyn Fn(usize) -> bool| count == 1 && end.is_some_and(is_right);
        let (holds, need) = match self.place(vertex) {
            ("tap", "") if self.stubbed.contains(name.as_str()) => {
                (count == 0, "no link beside its stub")
            }
            ("tap", "") => (
                leads_to(&|end| self.traps_blue(end)),
                "exactly one link, to a vertex with a Red guard",
            ),
            ("exists" | "forall", "out") => (
                leads_to(&|end| self.place(end) == ("wire", "start")),
                "exactly one link, to the start of a wire",
            ),
            ("exists" | "forall" | "wire" | "choice", "start")
            | ("wire", "out")
            | ("crossover", "in_a" | "in_b" | "a4" | "b2") => (count <= 1, "at most one link"),
            ("clause", "c") => return None,
            (role, _)
                if [VARIABLE_PARTS, CHOICE_PARTS, WHOLES]
                    .iter()
                    .any(|roles| roles.contains(&role)) =>
            {
                (count == 0, "no link, as it is no port")
            }
            _ => return None,
        };
        (!holds).then(|| {
            let ends: Vec<&str> =
                self.links(vertex).map(|end| self.graph.names[end].as_str()).collect();
            let ends = if ends.is_empty() { "nothing".to_owned() } else { ends.join(" and ") };
            format!("its gadget's proof assumes that {name} has {need}, but it is linked to {ends}")
        })
    }
}
