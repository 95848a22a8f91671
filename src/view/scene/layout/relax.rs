//! Improves a drawing by moving one vertex at a time, to where its springs are slack and edges are far.

use super::skeleton::{EDGE_LENGTH, Skeleton};
use super::stress::Springs;
use crate::Random;
use crate::diagram::Point;
use crate::view::scene::geometry::{
    Bounds, at_angle, between, cross, distance, distance_to_segment, quantile, towards,
};

/// A vertex nearer than this to an edge is pushed away.
const CLEARANCE: f64 = 0.6;
/// Pairs of a vertex and an edge that may be looked at in all. It counts work, not time, so that
/// the picture is the same on every run.
const BUDGET: usize = 150_000_000;

/// A plane drawing stays plane.
pub(super) fn without_crossings(graph: &Skeleton, positions: &mut [Point]) {
    let rounds = affordable_rounds(graph).clamp(20, 1200);
    relax(graph, positions, rounds, true);
    enlarge(graph, positions);
}

/// Moves vertices off the edges that pass them, in a drawing that has crossings anyway.
pub(super) fn off_edges(graph: &Skeleton, positions: &mut [Point]) {
    let degree = 1 + 2 * graph.edges.len() / positions.len();
    relax(graph, positions, (affordable_rounds(graph) / (10 * degree)).min(80), false);
}

fn affordable_rounds(graph: &Skeleton) -> usize {
    BUDGET / (graph.neighbours.len() * graph.edges.len())
}

fn relax(graph: &Skeleton, positions: &mut [Point], rounds: usize, is_plane: bool) {
    let (springs, mut random) = (Springs::of(graph, false), Random::new(0, 1));
    for round in 0..rounds {
        // Springs start long and shrink, so that parts can pass each other before they close up.
        let left = (1.0 - 1.4 * round as f64 / rounds as f64).max(0.0);
        let stretch = if is_plane { (positions.len() as f64).sqrt().powf(left) } else { 1.5 };
        for vertex in 0..positions.len() {
            let here = positions[vertex];
            let (mut rest, mut total) = (here, 0.0);
            for spring in &springs.0[vertex] {
                total += spring.weight;
                let wanted = towards(positions[spring.other], here, spring.length * stretch);
                rest = between(rest, wanted, spring.weight / total);
            }
            let neighbours = &graph.neighbours[vertex];
            let neighbour = positions[neighbours[random.below(neighbours.len())]];
            let reach = distance(here, neighbour) / f64::from(2 << random.below(5));
            let mut around =
                |centre, length| at_angle(centre, random.below(628) as f64 / 100.0, length);
            let tries = [
                between(here, rest, 1.8),
                between(here, rest, 0.4),
                around(here, reach),
                around(neighbour, EDGE_LENGTH * stretch),
                around(neighbour, reach),
            ];
            let scenery = Scenery::near(graph, positions, vertex, &tries, CLEARANCE * stretch);
            let cost = |at: Point| {
                total * distance(at, rest).powi(2) / stretch.powi(2) + scenery.crowding(at)
            };
            let mut best = cost(here);
            for at in tries.into_iter().filter(|&at| !is_plane || !scenery.is_crossed_from(at)) {
                let cost = cost(at);
                if cost < best {
                    (best, positions[vertex]) = (cost, at);
                }
            }
        }
    }
}

/// Enlarges a drawing until nearly every vertex is clear of other edges.
fn enlarge(graph: &Skeleton, positions: &mut [Point]) {
    let room = |vertex: usize| {
        let others = graph.edges.iter().filter(|&&(from, to)| from != vertex && to != vertex);
        let gap = |&(from, to): &(usize, usize)| {
            distance_to_segment(positions[vertex], [positions[from], positions[to]])
        };
        others.map(gap).fold(CLEARANCE, f64::min)
    };
    let tight = quantile((0..positions.len()).map(room).collect(), 0.02).unwrap_or(CLEARANCE);
    let scale = (0.3 / tight).clamp(1.0, 20.0);
    positions.iter_mut().for_each(|point| *point = point.map(|x| x * scale));
}

/// What one vertex and its edges might run into.
struct Scenery {
    neighbours: Vec<Point>,
    vertices: Vec<Point>,
    segments: Vec<[Point; 2]>,
    clearance: f64,
}

impl Scenery {
    fn near(
        graph: &Skeleton,
        at: &[Point],
        vertex: usize,
        tries: &[Point],
        clearance: f64,
    ) -> Self {
        let neighbours: Vec<_> = graph.neighbours[vertex].iter().map(|&other| at[other]).collect();
        let area = Bounds::of(neighbours.iter().chain(tries).chain([&at[vertex]]).copied())
            .padded(clearance);
        let others = graph.edges.iter().filter(|&&(from, to)| from != vertex && to != vertex);
        let segments = others.map(|&(from, to)| [at[from], at[to]]);
        let vertices = (0..at.len()).filter(|&other| other != vertex).map(|other| at[other]);
        Self {
            neighbours,
            vertices: vertices.filter(|&point| area.meets(Bounds::of([point]))).collect(),
            segments: segments.filter(|&ends| area.meets(Bounds::of(ends))).collect(),
            clearance,
        }
    }

    fn is_crossed_from(&self, at: Point) -> bool {
        let crosses = |&end: &Point| self.segments.iter().any(|&other| cross([at, end], other));
        self.neighbours.iter().any(crosses)
    }

    /// Grows without bound as a vertex nears an edge, so that the two never touch.
    fn crowding(&self, at: Point) -> f64 {
        let penalty = |point: Point, segment: [Point; 2]| {
            (self.clearance / distance_to_segment(point, segment) - 1.0).max(0.0).powi(2)
        };
        let own_edge = |&end: &Point| {
            let others = self.vertices.iter().filter(|&&other| other != end);
            others.map(|&other| penalty(other, [at, end])).sum::<f64>()
        };
        self.segments.iter().map(|&segment| penalty(at, segment)).sum::<f64>()
            + self.neighbours.iter().map(own_edge).sum::<f64>()
    }
}
