//! Stamping: adding a copy of a gadget to a board.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::cells::{cell_name, point_of};
use super::definition::{Gadget, UNNAMED_GAME, goal_suffix};
use super::placement::Placement;
use crate::diagram::graph::{Graph, Point};
use crate::error::excerpt;
use crate::game::Player;
use crate::games::{Pieces, Ruleset, Setup};
use crate::{Error, Result};

/// What a gadget is stamped on: a [`Setup`], or the [`Graph`] of any other game.
pub trait Stampable {
    #[doc(hidden)]
    fn surface(&mut self) -> Surface<'_>;
}

/// The parts of a board that a stamp adds to.
pub struct Surface<'a> {
    pub(crate) graph: &'a mut Graph,
    pub(crate) game: Option<Ruleset>,
    /// The goals or colours, unless it is a bare graph.
    pub(crate) pieces: Option<&'a mut Vec<(usize, Player)>>,
}

impl Stampable for Graph {
    fn surface(&mut self) -> Surface<'_> {
        Surface { graph: self, game: None, pieces: None }
    }
}

impl Stampable for Setup {
    fn surface(&mut self) -> Surface<'_> {
        Surface { graph: &mut self.graph, game: Some(self.ruleset), pieces: Some(&mut self.owned) }
    }
}

impl Stampable for Surface<'_> {
    fn surface(&mut self) -> Surface<'_> {
        Surface { graph: self.graph, game: self.game, pieces: self.pieces.as_deref_mut() }
    }
}

/// One copy of a gadget on a board.
pub struct Stamp<'a> {
    gadget: &'a Gadget,
    /// The board's vertex for each of the gadget's.
    pub(crate) vertices: Vec<usize>,
}

impl Gadget {
    /// Adds a copy, as a group whose vertices are named `name.vertex`. Each of `ports` is made the
    /// same vertex as the one given; any other port is a new vertex.
    ///
    /// It is an error if the gadget is for another game, lacks such a port, or if `name` is in use.
    /// Testing the name reads all of the board's; [`stamp`](Self::stamp) tests nothing.
    ///
    /// ```
    /// use reductio::gadget::Gadget;
    /// use reductio::games::{Ruleset, Setup};
    ///
    /// let leaves: Gadget = r#"role = "leaves"
    ///     game  = "node-kayles"
    ///     ports = ["p"]
    ///     edges = ["a p b"]"#.parse()?;
    /// let mut board = Setup::new(Ruleset::NODE_KAYLES);
    /// let u = board.graph_mut().add_vertex("u");
    /// leaves.add_copy(&mut board, "pair", &[("p", u)])?;
    /// assert_eq!(board.graph().names(), ["u", "pair.a", "pair.b"]);
    /// # Ok::<(), reductio::Error>(())
    /// ```
    pub fn add_copy(
        &self,
        board: &mut impl Stampable,
        name: &str,
        ports: &[(&str, usize)],
    ) -> Result<Stamp<'_>> {
        let board = board.surface();
        self.refuse_misfit(&board)?;
        for &(port, vertex) in ports {
            if !self.ports().contains(&port) {
                return Err(Error::unknown("port", port, self.ports()));
            }
            if !board.graph.vertices().contains(&vertex) {
                return Err(Error::new(format!(
                    "the port `{port}` is given a vertex that the board lacks"
                )));
            }
        }
        let prefix = format!("{name}.");
        if let Some(taken) = board.graph.names.iter().find(|known| known.starts_with(&prefix)) {
            let (name, taken) = (excerpt(name), excerpt(taken));
            return Err(Error::new(format!("a copy cannot be named `{name}`: `{taken}` is taken")));
        }
        Ok(self.stamp_at(board, name, ports, |_| None))
    }

    /// As [`add_copy`](Self::add_copy), for a caller who knows that the gadget fits. The file's
    /// positions are drawn where `place` sends them. See also [`make_names_distinct`].
    #[doc(hidden)]
    pub fn stamp(
        &self,
        board: &mut impl Stampable,
        name: &str,
        ports: &[(&str, usize)],
        place: impl Fn(Point) -> Point,
    ) -> Stamp<'_> {
        self.stamp_at(board.surface(), name, ports, |point| Some(place(point)))
    }

    pub(crate) fn stamp_at(
        &self,
        Surface { graph, pieces, .. }: Surface,
        name: &str,
        glued: &[(&str, usize)],
        place: impl Fn(Point) -> Option<Point>,
    ) -> Stamp<'_> {
        let mut no_pieces = Vec::new();
        let pieces = pieces.unwrap_or(&mut no_pieces);
        let (first_vertex, first_edge) = (graph.names.len(), graph.edges.len());
        let (first_set, first_piece) = (graph.sets.len(), pieces.len());
        let dot = if name.is_empty() { "" } else { "." };
        let add = |graph: &mut Graph, own_name: &str, suffix: &str, position: Option<Point>| {
            let added = graph.add_vertex([name, dot, own_name, suffix].concat());
            graph.positions[added] = position.and_then(&place);
            added
        };
        let mut vertices = Vec::with_capacity(self.vertex_count());
        for (own_name, &position) in self.names().iter().zip(self.positions()) {
            vertices.push(match glued.iter().find(|(port, _)| port == own_name) {
                Some(&(_, existing)) => existing,
                None => add(graph, own_name, "", position),
            });
        }
        graph.edges.extend(self.edges().iter().map(|&(from, to)| (vertices[from], vertices[to])));
        self.sets()
            .iter()
            .for_each(|set| graph.add_set(set.iter().map(|&member| vertices[member])));
        pieces.extend(self.colours().iter().map(|&(vertex, owner)| (vertices[vertex], owner)));
        for &vertex in self.pieces.keys().filter(|_| self.has_stones()) {
            let stone = (vertices[vertex], Player::First);
            if stone.0 >= first_vertex || !pieces.contains(&stone) {
                pieces.push(stone);
            }
        }
        if let Some(patch) = &self.patch {
            let mut all = vertices.clone();
            for &(cell, owner) in &patch.goals {
                let goal = add(graph, &cell_name(cell), goal_suffix(owner), Some(point_of(cell)));
                pieces.push((goal, owner));
                all.push(goal);
            }
            graph.edges.extend(patch.goal_edges.iter().map(|&(from, to)| (all[from], all[to])));
        } else {
            for guard in &self.guards {
                let goal = add(
                    graph,
                    &self.names()[guard.vertex],
                    goal_suffix(guard.owner),
                    guard.position,
                );
                graph.add_edge(vertices[guard.vertex], goal);
                pieces.push((goal, guard.owner));
            }
        }
        if self.contract.is_some() || self.is_by_example() {
            let is_split = self.is_by_example() && !self.is_walked() && !name.is_empty();
            graph.notes.add(Placement {
                group: graph.groups.len(),
                game: self.game(),
                misere: self.is_misere(),
                contract: self.contract.clone(),
                example: is_split.then(|| (self.example(), vertices.clone())),
                ports: self.ports.iter().map(|&port| (port, vertices[port])).collect(),
                vertices: first_vertex..graph.names.len(),
                edges: first_edge..graph.edges.len(),
                sets: first_set..graph.sets.len(),
                pieces: pieces[first_piece..].to_vec(),
            });
        }
        graph.add_group(name, &self.role, (first_vertex..graph.names.len()).collect());
        Stamp { gadget: self, vertices }
    }

    pub(crate) fn refuse_misfit(&self, board: &Surface) -> Result<()> {
        let has_pieces = !(self.guards.is_empty() && self.colours().is_empty())
            || self.has_stones() && !self.pieces.is_empty();
        let is_directed =
            board.game.map_or(board.graph.is_directed, |game| game.links().is_directed());
        let fault = match board.game {
            Some(game) if self.game() != UNNAMED_GAME && self.game() != game => {
                format!("is for {}, and the board is of {game}", self.game())
            }
            None if has_pieces => "has goals or colours, which a bare graph cannot hold".to_owned(),
            _ if self.is_directed() != is_directed && !self.edges().is_empty() => {
                "and the board must both be directed, or neither".to_owned()
            }
            _ => return Ok(()),
        };
        Err(Error::new(format!("the gadget `{}` {fault}", excerpt(&self.role))))
    }

    /// The gadget on its own, with its guards as goals. Its first ports hold any tokens, or the target.
    #[doc(hidden)]
    pub fn to_setup(&self) -> Setup {
        let mut setup = Setup::new(self.game());
        let vertices = self.stamp(&mut setup, "", &[], |point| point).vertices;
        let mut stands = self.ports.iter().copied().chain(0..self.names().len()).unique();
        if self.game().pieces().has_start() {
            setup.start = stands.next().map_or(0, |port| vertices[port]);
        } else if self.game().pieces() == Pieces::Tokens {
            setup.owned.extend(stands.zip(Player::BOTH));
        }
        if self.has_stones() {
            setup.target = self.ports.iter().copied().find(|port| !self.pieces.contains_key(port));
            setup.target = setup.target.or(self.ports.first().copied());
        }
        setup.is_misere = self.is_misere();
        setup.graph.lattice = self.patch.as_ref().map(|patch| patch.lattice);
        setup.graph.groups.clear();
        setup.graph.notes = Default::default();
        setup
    }
}

impl Stamp<'_> {
    /// The board's vertex for the gadget's vertex of this name.
    pub fn vertex(&self, name: &str) -> Option<usize> {
        self.gadget.vertex(name).map(|vertex| self.vertices[vertex])
    }

    /// As [`vertex`](Self::vertex), for a port.
    ///
    /// # Panics
    /// If the gadget has no vertex of that name.
    #[doc(hidden)]
    pub fn port(&self, name: &str) -> usize {
        self.vertex(name).expect("a gadget has its role's ports")
    }

    /// The vertices of an intended route, both ends included, if the gadget states it.
    pub(crate) fn route(&self, name: &str) -> Option<Vec<usize>> {
        Some(self.gadget.routes.get(name)?.iter().map(|&vertex| self.vertices[vertex]).collect())
    }

    /// The moves off a route that the gadget declares harmless.
    #[doc(hidden)]
    pub fn harmless(&self) -> impl Iterator<Item = (usize, usize)> {
        let moves = self.gadget.harmless.iter().flatten();
        moves.map(|&(from, to)| (self.vertices[from], self.vertices[to]))
    }
}

/// Adds primes to each name that an earlier vertex has too. Two copies can give one name, as the
/// vertex `b.c` of a copy `a` and the vertex `c` of a copy `a.b` do.
pub fn make_names_distinct(graph: &mut Graph) {
    let mut seen = FxHashSet::with_capacity_and_hasher(graph.names.len(), Default::default());
    let repeats: Vec<usize> =
        graph.vertices().filter(|&vertex| !seen.insert(&graph.names[vertex])).collect();
    if repeats.is_empty() {
        return;
    }
    let mut taken: FxHashSet<String> = graph.names.iter().cloned().collect();
    for vertex in repeats {
        while !taken.insert(graph.names[vertex].clone()) {
            graph.names[vertex].push('\'');
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_repeated_name_gets_primes_until_it_is_new() {
        let mut graph = Graph::undirected();
        for name in ["a", "a", "a'", "a"] {
            graph.add_vertex(name);
        }
        make_names_distinct(&mut graph);
        assert_eq!(graph.names, ["a", "a''", "a'", "a'''"]);
    }
}
