//! The board: the starting position of any game, with its names.

use std::sync::Arc;

use serde_json::value::RawValue;

use super::marks::{Mark, Spot};
use super::rules_board::RulesBoard;
use super::ruleset::Play;
use super::{Circuit, Pieces, Ruleset};
use crate::diagram::graph::Graph;
use crate::diagram::legend::Legend;
use crate::game::{Board, Outcome, Player};
use crate::{Error, Result};

/// A board: a graph, what stands on it, and the [`Ruleset`] that it is played by. Read one from a
/// board file with [`str::parse`].
///
/// A board may bring rules of its own instead, as one that is made from a [`RulesBoard`] does.
///
/// A [`Player`] here is a role: `First` is the one that starts by default.
#[derive(Clone, Debug, PartialEq)]
pub struct Setup {
    pub(crate) ruleset: Ruleset,
    pub(crate) graph: Graph,
    /// 0 in a game that has no start.
    pub(crate) start: usize,
    /// The goals, tokens or coloured vertices. Stones are the first player's.
    pub(crate) owned: Vec<(usize, Player)>,
    pub(crate) weights: Vec<u8>,
    pub(crate) target: Option<usize>,
    pub(crate) is_misere: bool,
    pub(crate) is_swapped: bool,
    /// Without one, `graph` holds only the legend.
    pub(crate) has_graph: bool,
    pub(crate) own_rules: Option<Arc<RulesBoard>>,
    /// Its gates are the vertices of `graph`, and its wires the edges.
    pub(crate) circuit: Option<Arc<Circuit>>,
    /// Any JSON that the game's program understands, as written, so that no long number is rounded.
    pub(crate) position: Option<Arc<str>>,
    /// The result of endless play from that position.
    pub(crate) endless: Option<Outcome>,
}

impl Setup {
    /// An empty board. Its first vertex will be the start, unless another is set.
    pub fn new(ruleset: Ruleset) -> Self {
        Self::on(ruleset, Graph::default())
    }

    /// A board on this graph, whose edges are arcs if the game's are.
    pub fn on(ruleset: Ruleset, graph: Graph) -> Self {
        let graph = Graph { is_directed: ruleset.links().is_directed(), ..graph };
        Self {
            ruleset,
            graph,
            start: 0,
            owned: Vec::new(),
            weights: Vec::new(),
            target: None,
            is_misere: false,
            is_swapped: false,
            has_graph: true,
            own_rules: None,
            circuit: None,
            position: None,
            endless: None,
        }
    }

    /// A position of a game whose rules are a program's.
    pub(crate) fn external(position: &RawValue, legend: Option<Legend>) -> Self {
        let graph = Graph { legend, ..Graph::default() };
        let position = Some(position.get().into());
        Self { position, has_graph: false, ..Self::on(Ruleset::EXTERNAL, graph) }
    }

    /// Whether the board brings its own rules, as facts and moves or as a program's position.
    #[doc(hidden)]
    pub fn states_its_rules(&self) -> bool {
        matches!(self.ruleset.play, Play::Own)
    }

    /// Whether the board is a puzzle, and so has no players.
    #[doc(hidden)]
    pub fn is_puzzle(&self) -> bool {
        self.own_rules.as_ref().map_or(self.ruleset.is_puzzle(), |rules| rules.is_puzzle())
    }

    /// The board, unless it brings its own rules.
    #[doc(hidden)]
    pub fn of_named_game(self) -> Result<Self> {
        if self.position.is_some() {
            return Err(needs_program());
        }
        if self.states_its_rules() {
            return Err(Error::new("this takes a board of a named game, not its rules"));
        }
        Ok(self)
    }

    /// The position as JSON, if the rules are a program's.
    #[doc(hidden)]
    pub fn position(&self) -> Option<&str> {
        self.position.as_deref()
    }

    /// The position, which `--game-exec` needs.
    #[doc(hidden)]
    pub fn require_position(&self) -> Result<&str> {
        let cause = "with --game-exec, the board's game must be `external`";
        self.position().ok_or_else(|| Error::new(cause))
    }

    /// The circuit, if the board is one.
    pub fn circuit(&self) -> Option<&Circuit> {
        self.circuit.as_deref()
    }

    /// The circuit, which a reduction from circuits needs.
    pub fn require_circuit(&self) -> Result<&Circuit> {
        self.circuit().ok_or_else(|| Error::new("the board is no circuit: it has no `gates`"))
    }

    /// The legend, if there is one.
    #[doc(hidden)]
    pub fn legend(&self) -> Option<&Legend> {
        self.graph.legend()
    }

    /// The game.
    #[doc(hidden)]
    pub fn ruleset(&self) -> Ruleset {
        self.ruleset
    }

    /// The graph. It is empty if a board with its own rules has none.
    pub fn graph(&self) -> &Graph {
        &self.graph
    }

    /// The graph, to add to.
    pub fn graph_mut(&mut self) -> &mut Graph {
        &mut self.graph
    }

    /// The shared token's vertex, in a game that has one.
    pub fn start(&self) -> Option<usize> {
        self.ruleset.pieces().has_start().then_some(self.start)
    }

    /// Puts the shared token on a vertex.
    pub fn set_start(&mut self, vertex: usize) {
        self.start = vertex;
    }

    /// The vertices with a goal, a token or the colour of `owner`, whichever the game has.
    pub fn pieces_of(&self, owner: Player) -> impl Iterator<Item = usize> {
        self.owned.iter().filter(move |piece| piece.1 == owner).map(|piece| piece.0)
    }

    /// Puts a goal, a token or the colour of `owner` on a vertex, whichever the game has.
    pub fn add_piece(&mut self, vertex: usize, owner: Player) {
        self.owned.push((vertex, owner));
    }

    /// How the pieces show before any move. The board need not be playable.
    pub(crate) fn marks(&self) -> Vec<(Spot, Mark)> {
        let mark = match self.ruleset.pieces() {
            Pieces::Tokens => Mark::Token,
            Pieces::Colours => Mark::Colour,
            Pieces::Stones => |_| Mark::Black,
            _ => Mark::Goal,
        };
        let pieces = self.owned.iter().map(|&(at, owner)| (Spot::Vertex(at), mark(owner)));
        let start = self.start().filter(|start| self.graph.vertices().contains(start));
        let token = start.map(|start| (Spot::Vertex(start), Mark::SharedToken));
        pieces.chain(token).chain(self.target_mark()).collect()
    }

    /// Whether who cannot move wins.
    #[doc(hidden)]
    pub fn is_misere(&self) -> bool {
        self.is_misere
    }

    /// Says whether who cannot move wins.
    pub fn set_misere(&mut self, is_misere: bool) {
        self.is_misere = is_misere;
    }

    /// Has the role of this name start, such as `breaker`.
    #[doc(hidden)]
    pub fn set_first(&mut self, role: &str) -> Result<()> {
        let Some(roles) = self.ruleset.roles().filter(|_| self.ruleset.can_swap_roles()) else {
            return Err(Error::new(format!("in {} no other role can start", self.ruleset)));
        };
        self.is_swapped = Error::choose("role", role, [0, 1], |&index| roles[index])? == 1;
        Ok(())
    }

    /// The roles of the first and the second player, if they differ.
    #[doc(hidden)]
    pub fn players(&self) -> Option<[&'static str; 2]> {
        let [one, other] = self.ruleset.roles()?;
        Some(if self.is_swapped { [other, one] } else { [one, other] })
    }

    /// The board on bare indices, if it is of geography or Slime Trail.
    #[doc(hidden)]
    pub fn token_board(&self) -> Option<Board> {
        let rules = self.ruleset.token_rules()?;
        let board = Board::new(rules, self.graph.names.len(), self.graph.edges.clone());
        Some(Board {
            start: self.start,
            goals: self.owned.clone(),
            misere: self.is_misere,
            ..board
        })
    }
}

pub(super) fn needs_program() -> Error {
    Error::new("this board is of an external game, which needs --game-exec")
}

impl From<Board> for Setup {
    /// Names the vertices `v0`, `v1` and so on.
    fn from(board: Board) -> Self {
        let mut setup = Self::new(board.rules.into());
        setup.graph.fill_to(board.vertex_count);
        (setup.graph.edges, setup.start) = (board.edges, board.start);
        (setup.owned, setup.is_misere) = (board.goals, board.misere);
        setup
    }
}

impl From<Circuit> for Setup {
    fn from(circuit: Circuit) -> Self {
        let graph = circuit.graph();
        Self { circuit: Some(Arc::new(circuit)), ..Self::on(Ruleset::CIRCUIT, graph) }
    }
}

impl From<RulesBoard> for Setup {
    fn from(mut rules: RulesBoard) -> Self {
        let graph = std::mem::take(&mut rules.graph);
        let has_graph = std::mem::take(&mut rules.has_graph);
        Self { graph, has_graph, own_rules: Some(Arc::new(rules)), ..Self::new(Ruleset::RULES) }
    }
}
