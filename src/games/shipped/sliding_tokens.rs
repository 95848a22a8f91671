//! Sliding tokens: the reconfiguration of an independent set.

use rustc_hash::FxHashSet;

use super::edge_names::EdgeNames;
use crate::Result;
use crate::game::{MoveRule, Player};
use crate::games::{Mark, Pieces, Puzzle, RulesBoard, Ruleset, Setup, Spot};

pub(super) const SLIDING_TOKENS: Ruleset = Ruleset::new("sliding-tokens", rules)
    .with_summary("Slide a stone along an edge, and not beside another. Bring one to the target.")
    .with_pieces(Pieces::Stones)
    .as_puzzle();

fn rules(setup: &Setup) -> Result<RulesBoard> {
    let (graph, mut puzzle) = (setup.graph(), Puzzle::new());
    let mut stone = Vec::new();
    for (vertex, name) in graph.names().iter().enumerate() {
        stone.push(puzzle.fact(format!("stone {name}")));
        puzzle.show_when(stone[vertex], Spot::Vertex(vertex), Mark::Black);
        if setup.target() == Some(vertex) {
            puzzle.add_goal([stone[vertex]], [])?;
            puzzle.show(Spot::Vertex(vertex), Mark::Goal(Player::First));
        }
    }
    for vertex in setup.stones() {
        puzzle.true_fact(format!("stone {}", graph.names()[vertex]));
    }
    let (neighbours, mut names, mut seen) =
        (graph.neighbours(), EdgeNames::default(), FxHashSet::default());
    for (edge, &(one, other)) in graph.edges().iter().enumerate() {
        for (from, to) in [(one, other), (other, one)] {
            // A loop is no move, and parallel edges are one.
            if from == to || !seen.insert((from, to)) {
                continue;
            }
            let beside = neighbours[to].iter().filter(|&&vertex| vertex != from);
            let slide = MoveRule::default()
                .needs([stone[from]])
                .forbids(beside.map(|&vertex| stone[vertex]))
                .removes([stone[from]])
                .adds([stone[to]]);
            let slide = puzzle.add_move(names.next(graph, from, to), slide)?;
            puzzle.set_spot(slide, Spot::Edge(edge));
        }
    }
    Ok(puzzle.into())
}
