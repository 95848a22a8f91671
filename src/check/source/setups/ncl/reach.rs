//! A short look at the positions that can be reached. It only guides the choice of instances, and
//! decides none.

use rustc_hash::FxHashSet;

use super::{Arc, inflows};
use crate::games::puzzle_pieces::MIN_INFLOW;

/// The arcs that are turned round.
type Position = u128;

/// Arcs past these stay as they are.
const MOST_ARCS: usize = Position::BITS as usize;
const MOST_POSITIONS: usize = 400;

pub(super) struct Reach {
    /// For each arc, the fewest moves that turn it, if any were found.
    pub(super) moves_to_turn: Vec<Option<usize>>,
    /// A position that is as far from the start as any that was found.
    pub(super) farthest: Vec<Arc>,
}

/// Searches breadth first. A `lax` vertex puts up with one arc less, as a faulty gadget would.
pub(super) fn explore(arcs: &[Arc], lax: Option<usize>) -> Reach {
    let mut least = vec![MIN_INFLOW; inflows(arcs).len()];
    if let Some(vertex) = lax {
        let is_and = arcs.iter().any(|arc| arc.weight == 1 && arc.ends().contains(&vertex));
        least[vertex] = usize::from(is_and);
    }
    let arcs_at = |position: Position| {
        let is_turned = |arc: usize| arc < MOST_ARCS && position >> arc & 1 == 1;
        (0..arcs.len())
            .map(|arc| if is_turned(arc) { arcs[arc].turned() } else { arcs[arc] })
            .collect::<Vec<_>>()
    };
    let mut moves_to_turn = vec![None; arcs.len()];
    let (mut queue, mut seen) = (vec![(0, 0)], FxHashSet::from_iter([0]));
    for next in 0..MOST_POSITIONS {
        let Some(&(position, moves)) = queue.get(next) else { break };
        let now = arcs_at(position);
        let inflows = inflows(&now);
        for (number, arc) in now.iter().enumerate().take(MOST_ARCS) {
            let after = position ^ 1 << number;
            if inflows[arc.head] >= least[arc.head] + usize::from(arc.weight) && seen.insert(after)
            {
                moves_to_turn[number].get_or_insert(moves + 1);
                queue.push((after, moves + 1));
            }
        }
    }
    Reach { moves_to_turn, farthest: arcs_at(queue[queue.len() - 1].0) }
}
