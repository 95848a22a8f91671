//! Testing what a gadget's proof assumes of its host, on a board where copies of it stand.
//!
//! What shows in the graph is tested first. What depends on play is tested by a search of the board
//! with each copy playing as its contract says.

mod bottlenecks;
mod graph;
pub(super) mod play;
mod search;

use itertools::Itertools;

use self::play::IdealCopy;
use self::search::Finding;
use super::contract::Contract;
use super::corridors;
use super::interface::{TestedCopies, test_copies};
use super::placement::Placement;
use super::slime_trail::assumptions::Wiring;
use crate::Limits;
use crate::games::Setup;

/// What one board showed.
pub(crate) struct Assumptions {
    /// The first that is broken, and how.
    pub(crate) broken: Option<String>,
    /// Each assumption, and whether it was tested to the end.
    pub(crate) lines: Vec<(String, bool)>,
}

/// `None` if no gadget on the board assumes anything.
pub(crate) fn test_assumptions(setup: &Setup, limits: &Limits) -> Option<Assumptions> {
    let setup = &*corridors::shortened(setup);
    let placements = Placement::all_on(&setup.graph);
    let wiring = Wiring::of(setup, &placements);
    if placements.is_empty() && wiring.is_none() || setup.states_its_rules() {
        let tested = setup.graph.notes.of_type::<TestedCopies>().next()?.clone();
        return Some(Assumptions { broken: tested.broken, lines: tested.lines });
    }
    let mut copies = placements.iter().filter_map(|placed| IdealCopy::of(placed)).collect_vec();
    let in_the_graph =
        wiring.as_ref().and_then(Wiring::broken).or_else(|| graph::broken(setup, &placements));
    let (broken, was_searched) = match in_the_graph {
        Some(fault) => (Some(fault), false),
        None => {
            copies.extend(wiring.iter().flat_map(|wiring| wiring.copies(&placements)));
            match search::test_play(setup, &copies, limits) {
                Finding::Holds => (None, true),
                Finding::Broken(fault) => (Some(fault), true),
                Finding::Unknown => (None, false),
            }
        }
    };

    let role = |group: usize| &setup.graph.groups[group].role;
    let mut lines = Vec::new();
    if wiring.is_some() {
        let line = "the gadgets of Slime Trail are linked as their contracts assume";
        lines.push((line.to_owned(), true));
    }
    for placed in placements.iter().unique_by(|placed| role(placed.group)) {
        let role = role(placed.group);
        lines.push((format!("{role}: the host touches it only at its ports"), true));
        if placed.contract.is_some() {
            let line = "its ports have only the links that its contract allows";
            lines.push((format!("{role}: {line}"), true));
        }
    }
    for copy in copies.iter().unique_by(|copy| role(copy.group)) {
        let of_role = |line| (format!("{}: {line}", role(copy.group)), was_searched);
        lines.extend(about_play(&copy.contract).into_iter().map(of_role));
    }
    if broken.is_some() {
        return Some(Assumptions { broken, lines });
    }
    let splits = test_copies(setup, &placements);
    lines.extend(splits.lines);
    Some(Assumptions { broken: splits.broken, lines })
}

fn about_play(contract: &Contract) -> Vec<&'static str> {
    let mut lines = vec!["it is entered only when, where and by whom its contract allows"];
    if contract.assumes_links() {
        lines.push("at each entry its links are open and guarded as assumed");
    }
    if contract.leaves_play_open() {
        lines.push("the winner does not depend on what its contract leaves open");
    }
    lines
}
