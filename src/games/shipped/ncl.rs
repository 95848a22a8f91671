//! Nondeterministic Constraint Logic.

use itertools::Itertools;

use super::edge_names::EdgeNames;
use crate::Result;
use crate::game::{Fact, MoveRule, Player};
use crate::games::rules_board::refuse_if_too_large;
use crate::games::{Links, Mark, Pieces, Puzzle, RulesBoard, Ruleset, Setup, Spot};

pub(super) const NCL: Ruleset = Ruleset::new("ncl", rules)
    .with_summary("Turn an arc round, so that each vertex keeps an inflow of 2. Turn the target.")
    .with_links(Links::Arcs)
    .with_pieces(Pieces::Weights)
    .as_puzzle();

/// An arc's end at a vertex.
#[derive(Clone, Copy)]
struct End {
    arc: usize,
    is_heavy: bool,
    turned: Fact,
    /// Whether the arc points to this end at the start.
    is_head: bool,
}

impl End {
    fn pointing(self, is_inward: bool, rule: MoveRule) -> MoveRule {
        if is_inward == self.is_head {
            rule.forbids([self.turned])
        } else {
            rule.needs([self.turned])
        }
    }
}

fn rules(setup: &Setup) -> Result<RulesBoard> {
    let (graph, mut puzzle) = (setup.graph(), Puzzle::new());
    // An arc has a move for each other arc that could take over from it.
    let degrees = graph.edges().iter().flat_map(|&(tail, head)| [tail, head]).counts();
    refuse_if_too_large(
        0,
        degrees.values().map(|degree| degree * degree.saturating_sub(2) / 2).sum(),
        0,
    )?;
    let (mut names, mut spelt) = (Vec::new(), EdgeNames::default());
    let mut ends = vec![Vec::new(); graph.names().len()];
    for (arc, &(tail, head)) in graph.edges().iter().enumerate() {
        names.push(spelt.next(graph, tail, head));
        let turned = puzzle.fact(format!("turned {}", names[arc]));
        puzzle.show_when(turned, Spot::Edge(arc), Mark::Reversed);
        for (vertex, is_head) in [(tail, false), (head, true)] {
            ends[vertex].push(End { arc, is_heavy: setup.weights()[arc] == 2, turned, is_head });
        }
        if setup.target() == Some(arc) {
            puzzle.add_goal([turned], [])?;
            puzzle.show(Spot::Edge(arc), Mark::Goal(Player::First));
        }
    }
    for ends in &mut ends {
        ends.sort_by_key(|end| !end.is_heavy);
        for &end in ends.iter() {
            let turn = end.pointing(true, MoveRule::default());
            let turn =
                if end.is_head { turn.adds([end.turned]) } else { turn.removes([end.turned]) };
            let others = ends
                .iter()
                .copied()
                .filter(|other| (other.arc, other.is_head) != (end.arc, end.is_head));
            let (tail, head) = graph.edges()[end.arc];
            let mut add = |rule| -> Result<()> {
                let mv = puzzle.add_move(&names[end.arc], rule)?;
                puzzle.set_spot(mv, Spot::Edge(end.arc));
                Ok(())
            };
            if tail == head {
                // A loop feeds its vertex whichever way it points.
                add(turn)?;
            } else {
                ways_to_be_fed(&others.collect_vec(), &turn).try_for_each(add)?;
            }
        }
    }
    Ok(puzzle.into())
}

/// The move, once for each way in which these ends, heavy ones first, can give an inflow of 2: by the
/// first that points in if it is heavy, or else by the first two. So no two are legal at once.
fn ways_to_be_fed(ends: &[End], turn: &MoveRule) -> impl Iterator<Item = MoveRule> {
    let heavy = ends.partition_point(|end| end.is_heavy);
    let by_one = (0..heavy).map(|only| [only; 2]);
    by_one.chain((heavy..ends.len()).array_combinations()).map(|inward: [usize; 2]| {
        let so_far = ends[..=inward[1]].iter().enumerate();
        so_far.fold(turn.clone(), |rule, (place, end)| end.pointing(inward.contains(&place), rule))
    })
}
