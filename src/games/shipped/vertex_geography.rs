//! Vertex geography, one of the token games. `game::TokenGame` plays it.

use crate::game::Rules;
use crate::games::ruleset::Play;
use crate::games::{Links, Pieces, Ruleset};

pub(super) const DIRECTED_VERTEX_GEOGRAPHY: Ruleset =
    Ruleset::played_by("directed-vertex-geography", Play::Token(Rules::DirectedVertexGeography))
        .with_summary("Move the token along an arc, and delete the vertex that it left.")
        .with_links(Links::Arcs)
        .with_pieces(Pieces::Start);

pub(super) const UNDIRECTED_VERTEX_GEOGRAPHY: Ruleset = Ruleset::played_by(
    "undirected-vertex-geography",
    Play::Token(Rules::UndirectedVertexGeography),
)
.with_summary("Move the token along an edge, and delete the vertex that it left.")
.with_pieces(Pieces::Start);
