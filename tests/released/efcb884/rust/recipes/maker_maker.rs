//! Maker–Breaker to Maker–Maker, after Byskov. The first player wins if Maker does, and otherwise it is
//! a tie.
//!
//! A new vertex d1 joins every set. The first player takes it, after which the second can complete no
//! set, and is left to play Breaker. The new set {d1, d2} forces the reply d2, and so gives Maker the
//! next move. Where Breaker starts, that set is left out.

use reductio::Result;
use reductio::diagram::Graph;
use reductio::gadget::Gadgets;
use reductio::games::{Ruleset, Setup};
use reductio::reduce::{Recipe, unused_prefix};

pub(super) const RECIPE: Recipe =
    Recipe::from_game("maker-maker", Ruleset::MAKER_BREAKER, Ruleset::MAKER_MAKER, build)
        .with_summary("Maker–Breaker to Maker–Maker; a win of Breaker is a tie")
        .reconstructed("after Byskov (BRICS RS-04-14, 2004)")
        .with_outcomes("second=tie")
        .with_claims(&["size<=v + sets + members + 4"]);

fn build(source: &Setup, _: &Gadgets) -> Result<Setup> {
    let maker_starts = source.players() == source.ruleset().roles();
    let source = source.graph();
    let mut graph = Graph::undirected();
    source.names().iter().for_each(|name| _ = graph.add_vertex(name));
    for group in source.groups() {
        graph.add_group(&group.name, &group.role, group.vertices.clone());
    }

    let prefix = unused_prefix(source, "d");
    let d1 = graph.add_vertex(format!("{prefix}1"));
    for set in source.sets() {
        graph.add_set(set.iter().copied().chain([d1]));
    }
    if maker_starts {
        let d2 = graph.add_vertex(format!("{prefix}2"));
        graph.add_set([d1, d2]);
    }
    Ok(Setup::on(Ruleset::MAKER_MAKER, graph))
}
