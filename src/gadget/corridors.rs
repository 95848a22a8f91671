//! A corridor is a path of cells that stands for one edge of an embedded board.
//!
//! Once in a corridor, the token can only go on. So if it is of odd length, it hands the token to the
//! same player as the edge did. The one thing new is that where play deletes vertices, a corridor can
//! be entered though its far end is gone. Slime Trail forbids that move, and in geography under normal
//! play it loses, as having no move does. But under misère play it wins, and where a stuck token is a
//! tie it ties. In every other game the cells themselves give new moves.

use std::borrow::Cow;
use std::ops::Range;

use super::definition::game_name;
use super::placement::Placement;
use crate::diagram::graph::{Graph, Notes};
use crate::games::Setup;
use crate::{Error, Result};

/// A note on an embedded graph: the vertices that are cells of corridors.
#[derive(Clone)]
struct Cells(Range<usize>);

pub(super) fn refuse_if_they_change_the_winner(board: &Setup) -> Result<()> {
    let keep_it = board
        .ruleset
        .token_rules()
        .is_some_and(|rules| rules.deletes_edges() || !board.is_misere && !rules.can_tie());
    if keep_it {
        return Ok(());
    }
    Err(Error::new(format!(
        "in {}, corridors can change the winner. They keep it only in edge geography, in \
         vertex geography under normal play, and in slime-trail",
        game_name(board.ruleset, board.is_misere)
    )))
}

/// The notes of `old`, for a graph that has these new `cells`. `first_edges` has the first edge of
/// each old edge's corridor, and then the number of edges.
pub(super) fn notes(old: &Graph, cells: Range<usize>, first_edges: &[usize]) -> Notes {
    let mut notes = renumbered(old, first_edges);
    old.notes.of_type::<Cells>().cloned().chain([Cells(cells)]).for_each(|cells| notes.add(cells));
    notes
}

fn renumbered(old: &Graph, new_edges: &[usize]) -> Notes {
    let mut notes = Notes::default();
    for placed in Placement::all_on(old) {
        let edges = new_edges[placed.edges.start]..new_edges[placed.edges.end];
        notes.add(Placement { edges, ..placed.clone() });
    }
    notes
}

/// The board with each corridor cut down to one edge, or to two if its length is even. A cell that
/// has since been given a piece or another edge is kept.
pub(super) fn shortened(board: &Setup) -> Cow<'_, Setup> {
    let graph = &board.graph;
    let mut ranges = graph.notes.of_type::<Cells>().peekable();
    if ranges.peek().is_none() || refuse_if_they_change_the_winner(board).is_err() {
        return Cow::Borrowed(board);
    }
    let mut degrees = vec![0; graph.names.len()];
    graph.edges.iter().flat_map(|&(from, to)| [from, to]).for_each(|end| degrees[end] += 1);
    let mut is_plain = vec![false; graph.names.len()];
    ranges.flat_map(|cells| cells.0.clone()).for_each(|cell| is_plain[cell] = degrees[cell] == 2);
    let pieces = board.owned.iter().map(|piece| piece.0).chain(board.start());
    let ports = Placement::all_on(graph).into_iter().flat_map(Placement::port_vertices);
    pieces.chain(ports).for_each(|vertex| is_plain[vertex] = false);

    let (mut edges, mut new_edges) = (Vec::new(), Vec::new());
    for corridor in graph.edges.chunk_by(|one, next| one.1 == next.0 && is_plain[one.1]) {
        new_edges.extend(std::iter::repeat_n(edges.len(), corridor.len()));
        let ((from, second), (_, to)) = (corridor[0], corridor[corridor.len() - 1]);
        if corridor.len().is_multiple_of(2) {
            edges.extend([(from, second), (second, to)]);
        } else {
            edges.push((from, to));
        }
    }
    new_edges.push(edges.len());
    let mut short = board.clone();
    (short.graph.edges, short.graph.notes) = (edges, renumbered(graph, &new_edges));
    Cow::Owned(short)
}
