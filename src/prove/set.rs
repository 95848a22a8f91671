//! Small sets of vertices or of edges, as bits.

use super::budget::Stop;
use crate::game::Board;
use crate::game::token::TokenGraph;

pub(super) type Set = u128;

/// Fails unless things numbered below `count` fit in a set.
pub(super) fn must_fit(count: usize) -> Result<(), Stop> {
    if count <= Set::BITS as usize { Ok(()) } else { Err(Stop::TOO_MANY_ITEMS) }
}

/// The moves of a board whose vertices, and whose items, fit in a set.
pub(super) fn small_graph(board: &Board) -> Result<TokenGraph, Stop> {
    let graph = TokenGraph::new(board);
    must_fit(graph.item_count().max(board.vertex_count))?;
    Ok(graph)
}

pub(super) fn only(member: usize) -> Set {
    1 << member
}

pub(super) fn set_of(members: impl IntoIterator<Item = usize>) -> Set {
    members.into_iter().fold(0, |set, member| set | only(member))
}

pub(super) fn members(mut set: Set) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let member = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        member
    })
}
