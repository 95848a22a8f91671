//! Poset games, such as Nim and Chomp.

use roaring::RoaringBitmap;

use crate::Result;
use crate::game::MoveRule;
use crate::games::rules_board::{RulesBoard, refuse_if_too_large};
use crate::games::{Links, Ruleset, Setup};

pub(super) const POSET: Ruleset = Ruleset::new("poset", rules)
    .with_summary("Take an element, and delete it with all above it.")
    .with_links(Links::Order);

fn rules(setup: &Setup) -> Result<RulesBoard> {
    let (graph, mut rules) = (setup.graph(), RulesBoard::new());
    let present = rules.deletable_vertices(graph);
    let just_above = graph.neighbours();
    let mut upwards = vec![RoaringBitmap::new(); present.len()];
    let mut pairs = 0;
    for element in graph.bottom_up().map_err(|cycle| cycle.to_error(graph))?.into_iter().rev() {
        let mut reached = RoaringBitmap::from([element as u32]);
        for &next in &just_above[element] {
            if !reached.contains(next as u32) {
                reached |= &upwards[next];
            }
        }
        // A long chain has a small file, and quadratically many pairs.
        pairs += reached.len() as usize;
        refuse_if_too_large(0, 0, pairs)?;
        upwards[element] = reached;
    }
    for (element, reached) in upwards.iter().enumerate() {
        let deleted = reached.iter().map(|other| present[other as usize]);
        let take = MoveRule::by_either().needs([present[element]]).removes(deleted);
        rules.add_move_at(graph, element, take)?;
    }
    Ok(rules)
}
