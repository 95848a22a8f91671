//! Cliques as columns, in a staircase. Each vertex has a row to itself, along which its joins run.

use rustc_hash::FxHashMap;

use super::Layout;
use crate::diagram::Graph;
use crate::view::scene::cliques::{Cliques, Joiner};

pub(in crate::view::scene) const ROW_HEIGHT: f64 = 0.42;
const COLUMN_WIDTH: f64 = 1.5;
const LANE_WIDTH: f64 = 0.3;

/// Any other edge runs along its upper end's row, and down a lane that belongs to its lower end.
pub(super) fn place(graph: &Graph, cliques: &Cliques) -> Layout {
    let mut rank = vec![0; graph.names.len()];
    cliques.members.iter().flatten().enumerate().for_each(|(index, &vertex)| rank[vertex] = index);
    let in_order =
        |(from, to): (usize, usize)| if rank[from] < rank[to] { (from, to) } else { (to, from) };
    let single = || {
        let edges = graph.edges.iter().copied().enumerate();
        edges.filter(|&(_, (from, to))| from != to && cliques.leaves(from, to))
    };
    let mut lanes: FxHashMap<usize, f64> =
        single().map(|(_, ends)| (in_order(ends).1, 0.0)).collect();
    let (mut positions, [mut x, mut y]) = (vec![[0.0; 2]; rank.len()], [0.0; 2]);
    for (index, clique) in cliques.members.iter().enumerate() {
        // The lowest vertex has the first lane, so that lanes do not cross as they turn in.
        for vertex in clique.iter().rev() {
            if let Some(lane) = lanes.get_mut(vertex) {
                (*lane, x) = (x - COLUMN_WIDTH / 2.0, x + LANE_WIDTH);
            }
        }
        for &vertex in clique {
            (positions[vertex], y) = ([x, y], y + ROW_HEIGHT);
        }
        if cliques.joins.iter().any(|(joiner, _)| *joiner == Joiner::Clique(index)) {
            y += ROW_HEIGHT;
        }
        x += COLUMN_WIDTH;
    }
    let route = |(edge, (from, to))| {
        let lane = lanes[&in_order((from, to)).1];
        (edge, vec![[lane, positions[from][1]], [lane, positions[to][1]]])
    };
    Layout { routes: single().map(route).collect(), positions, has_rows: true, ..Layout::default() }
}
