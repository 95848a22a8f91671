//! A Hasse diagram: each element stands one level above the highest of those below it.
//!
//! Level by level, each element moves towards its neighbours, as far as the others leave it room.

use itertools::Itertools;

use crate::diagram::{Graph, Point};
use crate::view::scene::label::Label;

const SWEEPS: usize = 12;

/// `None` if the edges have a cycle.
pub(super) fn place(graph: &Graph) -> Option<Vec<Point>> {
    let above = graph.neighbours();
    let (mut level, mut below) = (vec![0; above.len()], vec![Vec::new(); above.len()]);
    for vertex in graph.bottom_up().ok()? {
        for &next in &above[vertex] {
            level[next] = level[next].max(level[vertex] + 1);
            below[next].push(vertex);
        }
    }
    let mut rows = vec![Vec::new(); level.iter().max()? + 1];
    graph.vertices().for_each(|vertex| rows[level[vertex]].push(vertex));
    let widths = graph.names.iter().map(|name| (Label::new(name).width() + 0.5).max(1.2));
    let (widths, mut xs) = (widths.collect_vec(), vec![0.0; above.len()]);
    for sweep in 0..=SWEEPS {
        let is_upwards = sweep % 2 == 0;
        for index in 0..rows.len() {
            let row = if is_upwards { index } else { rows.len() - 1 - index };
            let wish = |&vertex: &usize| {
                let settled = if is_upwards { &below[vertex] } else { &above[vertex] };
                let sum: f64 = settled.iter().map(|&other| xs[other]).sum();
                (if settled.is_empty() { xs[vertex] } else { sum / settled.len() as f64 }, vertex)
            };
            let wishes =
                rows[row].iter().map(wish).sorted_by(|one, other| one.0.total_cmp(&other.0));
            line_up(&wishes.collect_vec(), &widths, &mut xs);
        }
    }
    // Edges that run nearly level could not be followed.
    let reach = graph.edges.iter().map(|&(from, to)| (xs[from] - xs[to]).abs()).fold(0.0, f64::max);
    let rise = (reach / 4.0).max(1.3);
    Some(graph.vertices().map(|vertex| [xs[vertex], -(level[vertex] as f64) * rise]).collect())
}

/// Puts vertices, in order, as near to their wishes as their widths allow. Those that crowd each
/// other join in a block, which stands at their mean wish.
pub(super) fn line_up(wishes: &[(f64, usize)], widths: &[f64], xs: &mut [f64]) {
    let mut blocks: Vec<(f64, usize)> = Vec::new();
    let (mut offsets, mut right) = (Vec::new(), 0.0);
    for &(wish, vertex) in wishes {
        let offset = right + widths[vertex] / 2.0;
        right += widths[vertex];
        offsets.push((vertex, offset));
        let (mut sum, mut count) = (wish - offset, 1);
        while let Some(last) = blocks.pop_if(|last| last.0 / last.1 as f64 > sum / count as f64) {
            (sum, count) = (sum + last.0, count + last.1);
        }
        blocks.push((sum, count));
    }
    let shifts =
        blocks.into_iter().flat_map(|(sum, count)| std::iter::repeat_n(sum / count as f64, count));
    offsets
        .into_iter()
        .zip(shifts)
        .for_each(|((vertex, offset), shift)| xs[vertex] = offset + shift);
}
