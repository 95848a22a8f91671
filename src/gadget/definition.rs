//! A gadget is a piece of a board. It meets the rest, its host, at a few named vertices, its ports.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use itertools::Itertools;

use super::contract::Contract;
use super::interface::ExampleCache;
use super::ncl_vertex::NclVertex;
use super::own_game::OwnGame;
use super::role::Role;
use crate::Error;
use crate::diagram::graph::Point;
use crate::diagram::lattice::{Cell, Lattice};
use crate::game::{Outcome, Player, Rules};
use crate::games::{Links, Pieces, Ruleset, Setup};

/// Stands for a game that only the user's code knows. Such a gadget is a graph with named pieces.
pub(crate) const UNNAMED_GAME: Ruleset = Ruleset::new("rules", |_| {
    Err(Error::new("a gadget for the game `rules` is only a graph, and cannot be played alone"))
});

/// The one kind of piece in a shipped game with stones.
pub(super) const STONE: &str = "stone";

/// A pendant goal.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Guard {
    pub(crate) vertex: usize,
    pub(crate) owner: Player,
    pub(crate) position: Option<Point>,
}

/// What follows the name of a guarded vertex, or of a cell, in a goal's name.
pub(super) fn goal_suffix(owner: Player) -> &'static str {
    if owner == Player::First { ":blue" } else { ":red" }
}

/// What a gadget on a lattice has beside its graph.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Patch {
    pub(crate) lattice: Lattice,
    pub(crate) goals: Vec<(Cell, Player)>,
    /// The edges that end at a goal. The goals are numbered after the gadget's vertices.
    pub(crate) goal_edges: Vec<(usize, usize)>,
}

/// A piece of a board, with named ports. Read one from a gadget file with [`str::parse`].
#[derive(Clone, Debug, PartialEq)]
pub struct Gadget {
    pub(crate) role: String,
    /// The line of the file that names the role.
    pub(crate) role_line: usize,
    /// Its game, graph and colours. It has no start, and no tokens.
    pub(crate) setup: Setup,
    pub(crate) ports: Vec<usize>,
    /// Its goals are no vertices of `setup`, so that adding or dropping one renumbers nothing.
    pub(crate) guards: Vec<Guard>,
    /// Present if the gadget is a patch of a lattice. Its positions are then its cells.
    pub(crate) patch: Option<Patch>,
    /// The intended paths, by the names that the role gives them. Legends are made of these.
    pub(crate) routes: BTreeMap<String, Vec<usize>>,
    /// The moves off a route that do not lose. With `None`, nothing is claimed about deviations.
    pub(crate) harmless: Option<Vec<(usize, usize)>>,
    /// A part, such as a tap, has none of its own, and a new role need not state one.
    pub(crate) contract: Option<Arc<Contract>>,
    /// The gadget that this one acts as. It has the same ports, in the same order.
    pub(crate) model: Option<Arc<Self>>,
    /// The vertex of constraint logic that it acts as, in place of a model.
    pub(crate) ncl_vertex: Option<NclVertex>,
    /// What stands on a vertex, in a game of one's own or one with stones.
    pub(crate) pieces: BTreeMap<usize, String>,
    /// The pieces that it and its hosts may have.
    pub(crate) piece_kinds: BTreeSet<String>,
    /// The rules, if they were given as a function.
    pub(crate) own_game: Option<OwnGame>,
    pub(crate) example_cache: ExampleCache,
}

impl Gadget {
    /// The name of the role that the gadget fills.
    #[doc(hidden)]
    pub fn role(&self) -> &str {
        &self.role
    }

    /// The game. It is named `rules` if the file leaves the rules to the reduction.
    #[doc(hidden)]
    pub fn game(&self) -> Ruleset {
        self.setup.ruleset
    }

    /// The names of the vertices at which it meets the rest of a board.
    #[doc(hidden)]
    pub fn ports(&self) -> impl Iterator<Item = &str> {
        self.ports.iter().map(|&port| self.setup.graph.names[port].as_str())
    }

    /// The vertices that a copy adds, at most.
    #[doc(hidden)]
    pub fn vertex_count(&self) -> usize {
        self.setup.graph.names.len()
            + self.patch.as_ref().map_or(self.guards.len(), |patch| patch.goals.len())
    }

    /// Whether its file has `acts-as`.
    #[doc(hidden)]
    pub fn is_by_example(&self) -> bool {
        self.model.is_some() || self.ncl_vertex.is_some()
    }

    /// Whether it states all of its role's routes, and which moves off them are harmless.
    pub(crate) fn declares_its_play(&self) -> bool {
        let wanted: Vec<&str> = match (Role::named(&self.role), &self.contract) {
            (Ok(role), _) => role.routes.iter().map(|route| route[0]).collect(),
            (_, Some(contract)) => {
                contract.exits().filter_map(|exit| exit.route.as_deref()).collect()
            }
            _ => Vec::new(),
        };
        wanted.is_empty()
            || self.harmless.is_some() && wanted.iter().all(|&name| self.routes.contains_key(name))
    }

    pub(crate) fn names(&self) -> &[String] {
        &self.setup.graph.names
    }

    pub(crate) fn edges(&self) -> &[(usize, usize)] {
        &self.setup.graph.edges
    }

    pub(crate) fn edges_mut(&mut self) -> &mut Vec<(usize, usize)> {
        &mut self.setup.graph.edges
    }

    pub(crate) fn sets(&self) -> &[Vec<usize>] {
        &self.setup.graph.sets
    }

    pub(crate) fn sets_mut(&mut self) -> &mut Vec<Vec<usize>> {
        &mut self.setup.graph.sets
    }

    /// The ends of each edge, and the members of each set.
    pub(crate) fn links(&self) -> Vec<Vec<usize>> {
        let edges = self.edges().iter().map(|&(from, to)| vec![from, to]);
        edges.chain(self.sets().iter().cloned()).collect()
    }

    /// The inner vertices that are coloured at the start.
    pub(crate) fn colours(&self) -> &[(usize, Player)] {
        &self.setup.owned
    }

    pub(crate) fn colours_mut(&mut self) -> &mut Vec<(usize, Player)> {
        &mut self.setup.owned
    }

    pub(crate) fn positions(&self) -> &[Option<Point>] {
        &self.setup.graph.positions
    }

    pub(crate) fn positions_mut(&mut self) -> &mut [Option<Point>] {
        &mut self.setup.graph.positions
    }

    pub(crate) fn is_misere(&self) -> bool {
        self.setup.is_misere
    }

    pub(crate) fn set_misere(&mut self, is_misere: bool) {
        self.setup.is_misere = is_misere;
    }

    /// Takes out an inner vertex with no guard, and numbers the later ones down.
    pub(crate) fn remove_vertex(&mut self, vertex: usize) {
        let Setup { graph, owned: colours, .. } = &mut self.setup;
        graph.edges.retain(|&(from, to)| from != vertex && to != vertex);
        colours.retain(|colour| colour.0 != vertex);
        graph.sets.iter_mut().for_each(|set| set.retain(|&member| member != vertex));
        graph.sets.retain(|set| !set.is_empty());
        let uses = graph.edges.iter_mut().flat_map(|(from, to)| [from, to]);
        let uses = uses.chain(graph.sets.iter_mut().flatten()).chain(&mut self.ports);
        let guarded = self.guards.iter_mut().map(|guard| &mut guard.vertex);
        let coloured = colours.iter_mut().map(|colour| &mut colour.0);
        uses.chain(guarded).chain(coloured).for_each(|used| *used -= usize::from(*used > vertex));
        graph.names.remove(vertex);
        graph.positions.remove(vertex);
        self.pieces.remove(&vertex);
        let renumbered = |(at, piece)| (at - usize::from(at > vertex), piece);
        self.pieces = std::mem::take(&mut self.pieces).into_iter().map(renumbered).collect();
    }

    pub(crate) fn is_directed(&self) -> bool {
        self.setup.ruleset.links().is_directed()
    }

    pub(crate) fn has_sets(&self) -> bool {
        self.setup.ruleset.links() == Links::Sets
    }

    pub(crate) fn has_goals(&self) -> bool {
        self.setup.ruleset.pieces() == Pieces::StartAndGoals
    }

    pub(crate) fn has_colours(&self) -> bool {
        self.setup.ruleset.pieces() == Pieces::Colours
    }

    pub(crate) fn has_stones(&self) -> bool {
        self.setup.ruleset.pieces() == Pieces::Stones
    }

    /// Whether the game is a shipped one in which tokens walk: one that both move, or one for each.
    pub(crate) fn is_walked(&self) -> bool {
        let game = self.game();
        game.token_rules().is_some()
            || [Ruleset::DIRECTED_TRON, Ruleset::UNDIRECTED_TRON].contains(&game)
    }

    /// Whether a loop, or a second edge between two vertices, is a move of its own.
    pub(crate) fn counts_every_edge(&self) -> bool {
        self.setup.ruleset.token_rules().is_some_and(Rules::deletes_edges)
    }

    /// A player, as this game calls them.
    pub(crate) fn side(&self, player: Player) -> &'static str {
        side(self.setup.ruleset, player)
    }

    pub(crate) fn result(&self, outcome: Outcome) -> String {
        outcome.winner().map_or(outcome.to_string(), |winner| format!("{} wins", self.side(winner)))
    }

    pub(crate) fn joined(&self, vertices: &[usize], separator: &str) -> String {
        vertices.iter().map(|&vertex| &self.setup.graph.names[vertex]).join(separator)
    }

    pub(crate) fn listed(&self, vertices: &[usize]) -> String {
        self.joined(vertices, ", ")
    }

    /// A gadget with no vertices.
    pub(crate) fn empty(role: &str, game: Ruleset) -> Self {
        Self {
            role: role.to_owned(),
            role_line: 1,
            setup: Setup::new(game),
            ports: Vec::new(),
            guards: Vec::new(),
            patch: None,
            routes: BTreeMap::new(),
            harmless: None,
            contract: None,
            model: None,
            ncl_vertex: None,
            pieces: BTreeMap::new(),
            piece_kinds: (game.pieces() == Pieces::Stones)
                .then(|| STONE.to_owned())
                .into_iter()
                .collect(),
            own_game: None,
            example_cache: ExampleCache::default(),
        }
    }

    pub(crate) fn add_vertex(&mut self, name: impl Into<String>) -> usize {
        self.setup.graph.add_vertex(name)
    }

    pub(crate) fn vertex(&self, name: &str) -> Option<usize> {
        self.setup.graph.names.iter().position(|known| known == name)
    }
}

pub(super) fn game_name(game: Ruleset, is_misere: bool) -> String {
    format!("{}{game}", if is_misere { "misère " } else { "" })
}

pub(crate) fn side(game: Ruleset, player: Player) -> &'static str {
    game.roles().unwrap_or(["the first player", "the second player"])[player as usize]
}
