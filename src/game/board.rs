//! A board: a graph of bare indices, a start, goals, and the rules that it is played by.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::Player;
use crate::{Error, Result};

/// A game in which the players move one token about a graph.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "&str", try_from = "String")]
#[non_exhaustive]
pub enum Rules {
    /// A move follows an arc and deletes it. Who cannot move loses.
    DirectedEdgeGeography,
    /// A move crosses an edge and deletes it. Who cannot move loses.
    UndirectedEdgeGeography,
    /// A move follows an arc and deletes the vertex left. Who cannot move loses.
    DirectedVertexGeography,
    /// A move crosses an edge and deletes the vertex left. Who cannot move loses.
    UndirectedVertexGeography,
    /// A move deletes the vertex left and must keep a goal in reach. The owner of the goal reached wins.
    SlimeTrail,
    /// Slime Trail in which any move is legal, and a stuck token is a tie.
    SlimeTrailTaylor,
}

impl Rules {
    /// Every set of rules.
    #[doc(hidden)]
    pub const ALL: &[Self] = &[
        Self::DirectedEdgeGeography,
        Self::UndirectedEdgeGeography,
        Self::DirectedVertexGeography,
        Self::UndirectedVertexGeography,
        Self::SlimeTrail,
        Self::SlimeTrailTaylor,
    ];

    /// The name used in board files.
    #[doc(hidden)]
    pub fn name(self) -> &'static str {
        match self {
            Self::DirectedEdgeGeography => "directed-edge-geography",
            Self::UndirectedEdgeGeography => "undirected-edge-geography",
            Self::DirectedVertexGeography => "directed-vertex-geography",
            Self::UndirectedVertexGeography => "undirected-vertex-geography",
            Self::SlimeTrail => "slime-trail",
            Self::SlimeTrailTaylor => "slime-trail-taylor",
        }
    }

    /// Whether edges are arcs.
    #[doc(hidden)]
    pub fn is_directed(self) -> bool {
        matches!(self, Self::DirectedEdgeGeography | Self::DirectedVertexGeography)
    }

    /// Whether play deletes edges, not vertices.
    #[doc(hidden)]
    pub fn deletes_edges(self) -> bool {
        matches!(self, Self::DirectedEdgeGeography | Self::UndirectedEdgeGeography)
    }

    /// Whether the game is won by reaching a goal.
    #[doc(hidden)]
    pub fn has_goals(self) -> bool {
        matches!(self, Self::SlimeTrail | Self::SlimeTrailTaylor)
    }

    /// Whether a move is legal only if some goal can still be reached after it.
    pub(crate) fn keeps_a_goal_in_reach(self) -> bool {
        self == Self::SlimeTrail
    }

    /// Whether the game is a tie when the token is stuck.
    pub(crate) fn can_tie(self) -> bool {
        self == Self::SlimeTrailTaylor
    }
}

impl std::str::FromStr for Rules {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let found = Self::ALL.iter().copied().find(|rules| rules.name().eq_ignore_ascii_case(name));
        found
            .ok_or_else(|| Error::unknown("game", name, Self::ALL.iter().map(|rules| rules.name())))
    }
}

impl TryFrom<String> for Rules {
    type Error = Error;

    fn try_from(name: String) -> Result<Self> {
        name.parse()
    }
}

impl From<Rules> for &str {
    fn from(rules: Rules) -> Self {
        rules.name()
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// A starting position. [`TokenGame::new`](super::TokenGame::new) checks that it is a valid one.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Board {
    /// The game played.
    pub rules: Rules,
    /// Vertices are numbered below this.
    pub vertex_count: usize,
    /// Edges, or arcs from the first vertex to the second. Loops and parallel edges are allowed.
    pub edges: Vec<(usize, usize)>,
    /// Where the token starts.
    pub start: usize,
    /// The goals, each with its owner.
    pub goals: Vec<(usize, Player)>,
    /// In geography, who cannot move wins.
    pub misere: bool,
}

impl Board {
    /// A board with no goals that starts at vertex 0.
    #[doc(hidden)]
    pub fn new(rules: Rules, vertex_count: usize, edges: Vec<(usize, usize)>) -> Self {
        Self { rules, vertex_count, edges, start: 0, goals: Vec::new(), misere: false }
    }

    /// The number of vertices plus the number of edges.
    #[doc(hidden)]
    pub fn size(&self) -> usize {
        self.vertex_count + self.edges.len()
    }
}
