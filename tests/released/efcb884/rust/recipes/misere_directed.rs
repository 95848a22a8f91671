//! Directed vertex geography to its misère form, after Renault and Schmidt. The same player wins.
//!
//! Each vertex gets an arc to a new dead end. Who takes it leaves the opponent stuck, and so loses. A
//! player who had no move before now has only that one.

use std::f64::consts::TAU;

use itertools::Itertools;

use reductio::Result;
use reductio::diagram::{Graph, Point};
use reductio::gadget::Gadgets;
use reductio::games::{Ruleset, Setup};
use reductio::reduce::{Recipe, unused_prefix};

const GEOGRAPHY: Ruleset = Ruleset::DIRECTED_VERTEX_GEOGRAPHY;

pub(super) const RECIPE: Recipe = Recipe::from_game("misere-directed", GEOGRAPHY, GEOGRAPHY, build)
    .to_misere()
    .with_summary("directed vertex geography to its misère form")
    .reconstructed("after Renault and Schmidt (TCS 595, 2015)")
    .with_claims(&["size<=3v + e"]);

fn build(source: &Setup, _: &Gadgets) -> Result<Setup> {
    let mut board = source.clone();
    board.graph_mut().scale(2.5);
    add_dead_ends(board.graph_mut(), source.graph().names().len());
    Ok(board)
}

/// Gives each of the first `count` vertices an edge to a new vertex.
pub(super) fn add_dead_ends(graph: &mut Graph, count: usize) {
    let (prefix, bearings) = (unused_prefix(graph, "end"), bearings(graph));
    for (vertex, bearings) in bearings.into_iter().enumerate().take(count) {
        let end = graph.add_vertex(format!("{prefix}{}", vertex + 1));
        graph.add_edge(vertex, end);
        if let Some([x, y]) = graph.position(vertex) {
            let bearing = middle_of_widest_gap(bearings);
            graph.set_position(end, [x + bearing.cos(), y + bearing.sin()]);
        }
    }
}

/// For each vertex, the angles at which its edges are drawn.
fn bearings(graph: &Graph) -> Vec<Vec<f64>> {
    let mut bearings = vec![Vec::new(); graph.names().len()];
    let angle = |from: Point, to: &Point| (to[1] - from[1]).atan2(to[0] - from[0]);
    for &(tail, head) in graph.edges() {
        if let Some((from, to)) = graph.position(tail).zip(graph.position(head)) {
            let corners = graph.bends(tail, head);
            bearings[tail].push(angle(from, corners.first().unwrap_or(&to)));
            bearings[head].push(angle(to, corners.last().unwrap_or(&from)));
        }
    }
    bearings
}

fn middle_of_widest_gap(mut angles: Vec<f64>) -> f64 {
    angles.sort_by(f64::total_cmp);
    angles.push(angles.first().map_or(0.0, |first| first + TAU));
    let gaps = angles.into_iter().tuple_windows().map(|(from, to)| (to - from, from.midpoint(to)));
    gaps.max_by(|one, other| one.0.total_cmp(&other.0)).map_or(0.0, |(_, middle)| middle)
}
