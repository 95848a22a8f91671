//! Node Kayles.

use crate::Result;
use crate::game::MoveRule;
use crate::games::{RulesBoard, Ruleset, Setup};

pub(super) const NODE_KAYLES: Ruleset = Ruleset::new("node-kayles", rules)
    .with_summary("Take a vertex, and delete it with its neighbours.");

fn rules(setup: &Setup) -> Result<RulesBoard> {
    let (graph, mut rules) = (setup.graph(), RulesBoard::new());
    let present = rules.deletable_vertices(graph);
    for (vertex, neighbours) in graph.neighbours().iter().enumerate() {
        let deleted = neighbours.iter().chain([&vertex]).map(|&other| present[other]);
        let take = MoveRule::by_either().needs([present[vertex]]).removes(deleted);
        rules.add_move_at(graph, vertex, take)?;
    }
    Ok(rules)
}
