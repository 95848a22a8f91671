//! Directed vertex geography to misère undirected vertex geography, after Renault and Schmidt. The same
//! player wins. Under normal play the undirected game is easy.
//!
//! Each arc becomes a gadget that the token can pass in one direction only, and only if the head is
//! still there. Each vertex gets a dead end, as in `misere-directed`, for who has no other move to lose by.

use super::misere_directed::add_dead_ends;
use reductio::Result;
use reductio::gadget::Gadgets;
use reductio::games::{Ruleset, Setup};
use reductio::reduce::{Recipe, replace_arcs};

pub(super) const RECIPE: Recipe = Recipe::from_game(
    "misere-undirected",
    Ruleset::DIRECTED_VERTEX_GEOGRAPHY,
    Ruleset::UNDIRECTED_VERTEX_GEOGRAPHY,
    build,
)
.to_misere()
.with_summary("directed vertex geography to misère undirected vertex geography")
.reconstructed("after Renault and Schmidt (TCS 595, 2015)")
.with_roles(&["misere-arc"])
.with_claims(&["simple", "size<=3v + 21e"]);

fn build(source: &Setup, gadgets: &Gadgets) -> Result<Setup> {
    let mut board = replace_arcs(source, gadgets.get("misere-arc"), ["1", "7"], 9.0)?;
    add_dead_ends(board.graph_mut(), source.graph().names().len());
    Ok(board)
}
