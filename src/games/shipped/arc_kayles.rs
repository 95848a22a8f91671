//! Arc Kayles.

use rustc_hash::FxHashSet;

use super::edge_names::EdgeNames;
use crate::Result;
use crate::game::MoveRule;
use crate::games::{RulesBoard, Ruleset, Setup, Spot};

pub(super) const ARC_KAYLES: Ruleset = Ruleset::new("arc-kayles", rules)
    .with_summary("Take an edge, named as in a-b, and delete both its ends.");

fn rules(setup: &Setup) -> Result<RulesBoard> {
    let (graph, mut rules) = (setup.graph(), RulesBoard::new());
    let present = rules.deletable_vertices(graph);
    let (mut pairs, mut names) = (FxHashSet::default(), EdgeNames::default());
    for (edge, &(one, other)) in graph.edges().iter().enumerate() {
        // Parallel edges are one move.
        if !pairs.insert((one.min(other), one.max(other))) {
            continue;
        }
        let name = names.next(graph, one, other);
        let ends = [present[one], present[other]];
        let take = rules.add_move(name, MoveRule::by_either().needs(ends).removes(ends))?;
        rules.set_spot(take, Spot::Edge(edge));
    }
    Ok(rules)
}
