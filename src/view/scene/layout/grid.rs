//! A straight-line drawing of an embedding, by the shift method of de Fraysseix, Pach and Pollack.
//! It has no crossings, and is otherwise ugly.

use super::triangulation::Triangulation;
use crate::diagram::Point;

pub(super) fn place(triangulation: &Triangulation) -> Vec<Point> {
    let (count, [first, last, _]) = (triangulation.vertex_count, triangulation.outer_triangle());
    // x is kept as an offset from the predecessor, so that one addition shifts all that follows.
    let mut points = vec![[0.0; 2]; count];
    let (mut next, mut covered) = (vec![None; count], vec![None; count]);
    next[first] = Some(last);
    for (vertex, [left, right]) in triangulation.peel().into_iter().rev() {
        let onwards = std::iter::successors(next[left], |&other| next[other]);
        let below: Vec<usize> = onwards.take_while(|&other| other != right).collect();
        points[below.first().copied().unwrap_or(right)][0] += 1.0;
        points[right][0] += 1.0;
        let span: f64 = below.iter().chain([&right]).map(|&other| points[other][0]).sum();
        let x = (span + points[right][1] - points[left][1]) / 2.0;
        points[vertex] = [x, points[left][1] + x];
        points[right][0] = span - x;
        if let Some((&leftmost, &rightmost)) = below.first().zip(below.last()) {
            points[leftmost][0] -= x;
            (covered[vertex], next[rightmost]) = (Some(leftmost), None);
        }
        (next[left], next[vertex]) = (Some(vertex), Some(right));
    }
    let mut pending = vec![first];
    while let Some(vertex) = pending.pop() {
        for follower in [next[vertex], covered[vertex]].into_iter().flatten() {
            points[follower][0] += points[vertex][0];
            pending.push(follower);
        }
    }
    points
}

impl Triangulation {
    fn outer_triangle(&self) -> [usize; 3] {
        [self.outer_ring.start, self.outer_ring.start + 1, self.outer_ring.end]
    }

    /// The neighbours of `vertex` after `left` and before `right`.
    fn fan(&self, vertex: usize, [left, right]: [usize; 2]) -> Vec<usize> {
        let around = std::iter::successors(Some(left), |&other| Some(self.third[&(other, vertex)]));
        around.skip(1).take_while(|&other| other != right).collect()
    }

    /// Takes vertices off the upper rim, never the end of a chord, and gives each with its two
    /// neighbours on the rim. Backwards, that is a canonical order.
    fn peel(&self) -> Vec<(usize, [usize; 2])> {
        let [first, last, top] = self.outer_triangle();
        let mut beside = vec![[first, last]; self.vertex_count];
        let mut is_on_rim = vec![false; self.vertex_count];
        [first, last, top].iter().for_each(|&corner| is_on_rim[corner] = true);
        let mut chords = vec![0_isize; self.vertex_count];
        let (mut order, mut candidates) = (Vec::new(), std::collections::VecDeque::from([top]));
        while let Some(vertex) = candidates.pop_front() {
            if !is_on_rim[vertex] || chords[vertex] > 0 || vertex == first || vertex == last {
                continue;
            }
            is_on_rim[vertex] = false;
            let [left, right] = beside[vertex];
            order.push((vertex, [left, right]));
            let bared = self.fan(vertex, [left, right]);
            let rim = [&[left], &bared[..], &[right]].concat();
            for pair in rim.windows(2) {
                (beside[pair[0]][1], beside[pair[1]][0]) = (pair[1], pair[0]);
            }
            if bared.is_empty() {
                rim.iter().for_each(|&end| chords[end] -= 1);
            }
            for &new in &bared {
                is_on_rim[new] = true;
                for other in
                    self.fan(new, beside[new]).into_iter().filter(|&other| is_on_rim[other])
                {
                    chords[new] += 1;
                    chords[other] += 1;
                }
            }
            candidates.extend(rim);
        }
        order
    }
}
