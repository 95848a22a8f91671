//! A drawing with no crossings, for a planar graph: choose an embedding, draw it, and relax that.

use std::f64::consts::TAU;

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::skeleton::Skeleton;
use super::tangle::is_tangled;
use super::triangulation::{Face, Triangulation};
use super::{grid, relax, stress};
use crate::Random;
use crate::diagram::{Point, embedding};
use crate::view::scene::geometry::{at_angle, between, centre};

/// Embeddings tried, times the edges of each.
const EMBEDDING_BUDGET: usize = 300_000;
const SMOOTHING_ROUNDS: usize = 1500;

/// `None` if the graph is not planar, or has under three vertices.
pub(super) fn place(graph: &Skeleton) -> Option<Vec<Point>> {
    let count = Some(graph.neighbours.len()).filter(|&count| count >= 3)?;
    Some(draw(graph, &shallow_embedding(graph, count, None)?))
}

/// The same, with these vertices on the outer face, in this order. `None` if that cannot be.
///
/// Each gets a lead, which keeps room free beside it. A wheel through the leads' ends leaves an
/// embedding no other order, and is not drawn.
pub(super) fn place_with_outside(graph: &Skeleton, outside: &[usize]) -> Option<Vec<Point>> {
    let count = Some(graph.neighbours.len()).filter(|_| outside.len() >= 2)?;
    let (ends, hub) = (count..count + outside.len(), count + outside.len());
    let leads = outside.iter().copied().zip(ends.clone());
    let with_leads = Skeleton::of(hub, &graph.edges.iter().copied().chain(leads).collect_vec());
    let wheel = ends.circular_tuple_windows().flat_map(|(end, next)| [(end, next), (end, hub)]);
    let whole = Skeleton::of(hub + 1, &with_leads.edges.iter().copied().chain(wheel).collect_vec());
    Some(draw(&with_leads, &shallow_embedding(&whole, hub, Some(count))?)[..count].to_vec())
}

/// The last face is the outer one.
fn draw(graph: &Skeleton, faces: &[Face]) -> Vec<Point> {
    let count = graph.neighbours.len();
    let triangulation = Triangulation::of(count, faces);
    let mut positions = barycentric(&triangulation)[..count].to_vec();
    // Deeply nested parts can shrink to nothing there. On the grid they cannot.
    let segment = |&(from, to): &(usize, usize)| ([positions[from], positions[to]], [from, to]);
    if is_tangled(&graph.edges.iter().map(segment).collect::<Vec<_>>(), &positions, 1e-3) {
        positions = grid::place(&triangulation)[..count].to_vec();
    }
    relax::without_crossings(graph, &mut positions);
    stress::turn_level(graph, &mut positions);
    positions
}

/// The faces of an embedding of the first `count` vertices, in which few of those lie far inside the last
/// face. That is the longest one, unless the vertices from `first_end` on are the ends of leads.
fn shallow_embedding(
    graph: &Skeleton,
    count: usize,
    first_end: Option<usize>,
) -> Option<Vec<Face>> {
    let (mut shuffled, mut random) = (graph.clone(), Random::new(0, 2));
    let (mut best, mut least) = (Vec::new(), usize::MAX);
    for _ in 0..(EMBEDDING_BUDGET / graph.edges.len()).clamp(1, 1000) {
        // Small changes, so that what is good in the best embedding is kept.
        let changed = [(); 3].map(|()| random.below(graph.neighbours.len()));
        let before = changed.map(|vertex| shuffled.neighbours[vertex].clone());
        changed.iter().for_each(|&vertex| random.shuffle(&mut shuffled.neighbours[vertex]));
        let mut rotations = embedding::rotations_from(&shuffled.neighbours)?;
        rotations.truncate(count);
        let inner = first_end.unwrap_or(count);
        rotations[inner..].iter_mut().for_each(|own| own.retain(|&other| other < inner));
        let mut faces = faces(&rotations);
        faces.sort_by_key(|face| (face.iter().any(|&(vertex, _)| vertex >= inner), face.len()));
        let depth = total_depth(&faces, count);
        if depth <= least {
            (best, least) = (faces, depth);
        } else {
            changed
                .into_iter()
                .zip(before)
                .for_each(|(vertex, own)| shuffled.neighbours[vertex] = own);
        }
    }
    Some(best)
}

fn faces(rotations: &[Vec<usize>]) -> Vec<Face> {
    let turn = |&(from, to): &(usize, usize)| {
        let place = rotations[to].iter().position(|&other| other == from)?;
        Some((to, rotations[to][(place + 1) % rotations[to].len()]))
    };
    let mut seen = FxHashSet::default();
    let sides =
        rotations.iter().enumerate().flat_map(|(from, own)| own.iter().map(move |&to| (from, to)));
    let face_from = |side| {
        std::iter::successors(Some(side), turn).take_while(|&side| seen.insert(side)).collect()
    };
    sides.map(face_from).filter(|face: &Face| !face.is_empty()).collect()
}

/// The sum, over all vertices, of the faces and vertices between it and the last face.
fn total_depth(faces: &[Face], vertex_count: usize) -> usize {
    let count = vertex_count + faces.len();
    let mut touching = Skeleton { edges: Vec::new(), neighbours: vec![Vec::new(); count] };
    for (index, face) in faces.iter().enumerate() {
        face.iter().for_each(|&(vertex, _)| touching.join((vertex, vertex_count + index)));
    }
    let found = touching.walk(&[count - 1], usize::MAX, &mut vec![false; count]);
    found.into_iter().filter(|&(vertex, _)| vertex < vertex_count).map(|(_, hops)| hops).sum()
}

/// Tutte's drawing: the outer ring lies on a circle, and every other vertex amid its neighbours.
fn barycentric(triangulation: &Triangulation) -> Vec<Point> {
    let (ring, count) = (triangulation.outer_ring.clone(), triangulation.vertex_count);
    let mut neighbours = vec![Vec::new(); count];
    triangulation.third.keys().for_each(|&(from, to)| neighbours[from].push(to));
    let mut points = vec![[0.0; 2]; count];
    for (index, vertex) in ring.clone().enumerate() {
        points[vertex] =
            at_angle([0.0; 2], TAU * index as f64 / ring.len() as f64, count as f64 / 2.0);
    }
    let mut around = Vec::new();
    for vertex in (0..SMOOTHING_ROUNDS).flat_map(|_| 0..ring.start) {
        around.clear();
        around.extend(neighbours[vertex].iter().map(|&other| points[other]));
        // Overshooting makes it converge much sooner.
        points[vertex] = between(points[vertex], centre(&around), 1.9);
    }
    points
}
