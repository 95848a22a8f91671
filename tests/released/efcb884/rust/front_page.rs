use reductio::Result;
use reductio::check::{Options, Setups, check};
use reductio::game::{AnyGame, MoveRule};
use reductio::games::{RulesBoard, Ruleset, Setup};
use reductio::reduce::{Reduced, Reduction};

const ARC_KAYLES: Ruleset = Ruleset::new("arc-kayles", |setup| {
    let mut rules = RulesBoard::new();
    let present = rules.deletable_vertices(setup.graph());
    for (number, &(a, b)) in setup.graph().edges().iter().enumerate() {
        let ends = [present[a], present[b]];
        rules.add_move(format!("e{number}"), MoveRule::by_either().needs(ends).removes(ends))?;
    }
    Ok(rules)
});

struct LineGraph;

impl Reduction for LineGraph {
    type Instance = Setup;
    type Game = AnyGame;

    fn name(&self) -> &str {
        "line-graph"
    }
    fn reduce(&self, source: &Setup) -> Result<Reduced<AnyGame>> {
        let edges = source.graph().edges();
        let mut board = Setup::new(Ruleset::NODE_KAYLES);
        for (number, &(a, b)) in edges.iter().enumerate() {
            board.graph_mut().add_vertex(format!("e{number}"));
            for (earlier, &(c, d)) in edges[..number].iter().enumerate() {
                if [c, d].contains(&a) || [c, d].contains(&b) {
                    board.graph_mut().add_edge(earlier, number);
                }
            }
        }
        Reduced::from_board(board)
    }
}

// In your crate, make this a #[test].
#[test]
fn main() {
    let source = Setups::new(ARC_KAYLES);
    check(&source, &LineGraph, &Options::with_cases(200)).unwrap().assert_agreed();
}
