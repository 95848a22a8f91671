//! Edge geography, one of the token games. `game::TokenGame` plays it.

use crate::game::Rules;
use crate::games::ruleset::Play;
use crate::games::{Links, Pieces, Ruleset};

pub(super) const DIRECTED_EDGE_GEOGRAPHY: Ruleset =
    Ruleset::played_by("directed-edge-geography", Play::Token(Rules::DirectedEdgeGeography))
        .with_summary("Move the token along an arc, and delete the arc.")
        .with_links(Links::Arcs)
        .with_pieces(Pieces::Start);

pub(super) const UNDIRECTED_EDGE_GEOGRAPHY: Ruleset =
    Ruleset::played_by("undirected-edge-geography", Play::Token(Rules::UndirectedEdgeGeography))
        .with_summary("Move the token along an edge, and delete the edge.")
        .with_pieces(Pieces::Start);
