//! Directed to undirected edge geography (Fraenkel, Scheinerman and Ullman): a gadget for each arc.

use reductio::Result;
use reductio::gadget::Gadgets;
use reductio::games::{Ruleset, Setup};
use reductio::reduce::{Recipe, replace_arcs};

pub(super) const RECIPE: Recipe = Recipe::from_game(
    "pseudoarc",
    Ruleset::DIRECTED_EDGE_GEOGRAPHY,
    Ruleset::UNDIRECTED_EDGE_GEOGRAPHY,
    build,
)
.with_summary("directed to undirected edge geography (FSU93)")
.with_citation("after Fraenkel, Scheinerman and Ullman (1993)")
.with_roles(&["arc"])
.with_claims(&["simple", "size<=v + 13e"]);

pub(super) fn build(source: &Setup, gadgets: &Gadgets) -> Result<Setup> {
    replace_arcs(source, gadgets.get("arc"), ["tail", "head"], 5.0)
}
