//! A ruleset: a game on graphs. It says what a board holds, and turns one into facts and moves.

use std::fmt;

use super::{RulesBoard, Setup};
use crate::Result;
use crate::game::Rules;

/// What joins the vertices of a game's board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Links {
    /// Undirected `edges`.
    Edges,
    /// Directed `edges`.
    Arcs,
    /// Directed `edges` with no cycle, each from the lower vertex to the higher.
    Order,
    /// `sets` of vertices.
    Sets,
    /// The wires of a circuit, whose vertices are its `gates`.
    Wires,
}

impl Links {
    /// Whether a link has a direction.
    #[doc(hidden)]
    pub fn is_directed(self) -> bool {
        matches!(self, Self::Arcs | Self::Order | Self::Wires)
    }
}

/// What stands on a game's board at the start.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Pieces {
    /// Nothing.
    None,
    /// One token, at the `start`, which both players move.
    Start,
    /// That token, and each player's `goals`.
    StartAndGoals,
    /// Two `tokens`, one for each player.
    Tokens,
    /// Each player's `colours`, on any number of vertices.
    Colours,
    /// `weights` on the arcs, of which one is the `target`.
    Weights,
    /// `stones`, of which no two are neighbours, and a `target` vertex.
    Stones,
}

impl Pieces {
    /// Whether a board has a `start`.
    #[doc(hidden)]
    pub fn has_start(self) -> bool {
        matches!(self, Self::Start | Self::StartAndGoals)
    }

    /// Whether a board has a `target`.
    pub(crate) fn has_target(self) -> bool {
        matches!(self, Self::Weights | Self::Stones)
    }
}

#[derive(Clone, Copy)]
pub(super) enum Play {
    /// By the tuned code of a token game.
    Token(Rules),
    Facts(fn(&Setup) -> Result<RulesBoard>),
    /// By what each board says for itself.
    Own,
}

/// A game on graphs. Two are equal if their names are, unless only one of them is shipped.
///
/// ```
/// use reductio::game::{MoveRule, Outcome};
/// use reductio::games::{RulesBoard, Ruleset, Setup};
///
/// /// Take an edge, and delete both its ends.
/// fn arc_kayles(setup: &Setup) -> reductio::Result<RulesBoard> {
///     let mut rules = RulesBoard::new();
///     let present = rules.deletable_vertices(setup.graph());
///     for (number, &(a, b)) in setup.graph().edges().iter().enumerate() {
///         let ends = [present[a], present[b]];
///         rules.add_move(format!("edge {number}"), MoveRule::by_either().needs(ends).removes(ends))?;
///     }
///     Ok(rules)
/// }
///
/// let mut setup = Setup::new(Ruleset::new("arc-kayles", arc_kayles));
/// let [a, b] = ["a", "b"].map(|name| setup.graph_mut().add_vertex(name));
/// setup.graph_mut().add_edge(a, b);
/// assert_eq!(reductio::solve::solve(setup.game()?, &Default::default())?, Some(Outcome::First));
/// # Ok::<(), reductio::Error>(())
/// ```
#[derive(Clone, Copy)]
#[must_use]
pub struct Ruleset {
    name: &'static str,
    summary: &'static str,
    links: Links,
    pieces: Pieces,
    roles: Option<[&'static str; 2]>,
    is_planar: bool,
    is_puzzle: bool,
    is_shipped: bool,
    pub(super) play: Play,
}

impl Ruleset {
    /// The game of a board that states its own facts and moves.
    pub(crate) const RULES: Self = Self::played_by("rules", Play::Own);
    /// The game of a position whose rules are a program's.
    pub(crate) const EXTERNAL: Self = Self::played_by("external", Play::Own);

    /// A game on undirected graphs with no pieces. `rules` gets a valid board, and states its game
    /// as if the first role started, under normal play; [`Setup`] turns either round.
    pub const fn new(name: &'static str, rules: fn(&Setup) -> Result<RulesBoard>) -> Self {
        Self::played_by(name, Play::Facts(rules))
    }

    pub(super) const fn played_by(name: &'static str, play: Play) -> Self {
        let (links, pieces) = (Links::Edges, Pieces::None);
        Self {
            name,
            summary: "",
            links,
            pieces,
            roles: None,
            is_planar: false,
            is_puzzle: false,
            is_shipped: false,
            play,
        }
    }

    /// Gives the rules in a sentence or two.
    #[doc(hidden)]
    pub const fn with_summary(self, summary: &'static str) -> Self {
        Self { summary, ..self }
    }

    /// Says what joins the vertices.
    pub const fn with_links(self, links: Links) -> Self {
        Self { links, is_shipped: false, ..self }
    }

    /// Says what stands on the board.
    pub const fn with_pieces(self, pieces: Pieces) -> Self {
        Self { pieces, is_shipped: false, ..self }
    }

    /// Names the two roles, the one that starts by default first.
    pub const fn with_roles(self, roles: [&'static str; 2]) -> Self {
        Self { roles: Some(roles), is_shipped: false, ..self }
    }

    /// Says that each board is a [`Puzzle`](super::Puzzle), which has no misère form.
    pub const fn as_puzzle(self) -> Self {
        Self { is_puzzle: true, is_shipped: false, ..self }
    }

    /// Whether each board is a puzzle.
    #[doc(hidden)]
    pub fn is_puzzle(self) -> bool {
        self.is_puzzle
    }

    /// Says that the game is played in the plane, so that pictures avoid crossings at any cost.
    pub(crate) const fn in_the_plane(self) -> Self {
        Self { is_planar: true, ..self }
    }

    pub(super) const fn shipped(self) -> Self {
        Self { is_shipped: true, ..self }
    }

    /// Whether these are the very rules of a shipped game. The name alone does not show that.
    pub(crate) fn is_shipped(self) -> bool {
        self.is_shipped
    }

    pub(crate) fn is_planar(self) -> bool {
        self.is_planar
    }

    /// The name used in board files.
    #[doc(hidden)]
    pub fn name(self) -> &'static str {
        self.name
    }

    /// The rules, in a sentence or two.
    #[doc(hidden)]
    pub fn summary(self) -> &'static str {
        self.summary
    }

    /// What joins the vertices.
    #[doc(hidden)]
    pub fn links(self) -> Links {
        self.links
    }

    /// What stands on the board.
    #[doc(hidden)]
    pub fn pieces(self) -> Pieces {
        self.pieces
    }

    /// The two roles, if they differ.
    #[doc(hidden)]
    pub fn roles(self) -> Option<[&'static str; 2]> {
        self.roles
    }

    /// The rules, if this is one of the token games.
    #[doc(hidden)]
    pub fn token_rules(self) -> Option<Rules> {
        match self.play {
            Play::Token(rules) => Some(rules),
            Play::Facts(_) | Play::Own => None,
        }
    }

    /// Whether who cannot move loses, so that the game has a misère form.
    #[doc(hidden)]
    pub fn has_misere(self) -> bool {
        !matches!(self.links, Links::Sets | Links::Wires)
            && self.pieces != Pieces::StartAndGoals
            && !self.is_puzzle
    }

    /// Whether its board files take this key, of those that only some games have.
    #[doc(hidden)]
    pub fn has_key(self, key: &str) -> bool {
        match key {
            "gates" => self.links == Links::Wires,
            _ if self.links == Links::Wires => false,
            "vertices" => true,
            // A weight goes with an edge's place in the list.
            "copies" | "uncross" | "lattice" | "cells" if self.pieces == Pieces::Weights => false,
            "copies" => true,
            "edges" | "uncross" => self.links != Links::Sets,
            "lattice" | "cells" => matches!(self.links, Links::Edges | Links::Arcs),
            "sets" => self.links == Links::Sets,
            // Geography reads `goals`, and refuses any only when it is played.
            "start" | "goals" => self.pieces.has_start(),
            "colours" => self.pieces == Pieces::Colours,
            "tokens" => self.pieces == Pieces::Tokens,
            "weights" => self.pieces == Pieces::Weights,
            "stones" => self.pieces == Pieces::Stones,
            "target" => self.pieces.has_target(),
            "misere" => self.has_misere(),
            "first" => self.can_swap_roles(),
            _ => false,
        }
    }

    /// Whether a board can have the second role start.
    #[doc(hidden)]
    pub fn can_swap_roles(self) -> bool {
        self.roles.is_some() && self.token_rules().is_none()
    }
}

impl PartialEq for Ruleset {
    fn eq(&self, other: &Self) -> bool {
        (self.name, self.is_shipped) == (other.name, other.is_shipped)
    }
}

impl Eq for Ruleset {}

impl fmt::Display for Ruleset {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name)
    }
}

impl fmt::Debug for Ruleset {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name)
    }
}
