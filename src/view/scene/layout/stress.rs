//! Stress layout: distances in the plane imitate distances in the graph.
//!
//! Springs are relaxed one at a time, with a falling step. In a large graph each vertex has springs
//! only to its nearest vertices and to a few landmarks.

use super::skeleton::{EDGE_LENGTH, Skeleton};
use crate::Random;
use crate::diagram::Point;
use crate::view::scene::geometry::{angle, at_angle, between, centre, distance, quantile, towards};

const SPRING_BUDGET: usize = 400_000;
const ROUNDS: i32 = 40;

pub(super) struct Spring {
    pub(super) other: usize,
    pub(super) length: f64,
    pub(super) weight: f64,
}

/// For each vertex, the springs that pull on it.
pub(super) struct Springs(pub(super) Vec<Vec<Spring>>);

impl Springs {
    /// With `is_local`, springs span at most two edges.
    pub(super) fn of(graph: &Skeleton, is_local: bool) -> Self {
        let count = graph.neighbours.len();
        let spring = |other: usize, hops: usize, strength: f64| Spring {
            other,
            length: hops as f64 * EDGE_LENGTH,
            weight: strength / (hops as f64).powi(2),
        };
        let nearest = (SPRING_BUDGET / count).max(12);
        let mut seen = vec![false; count];
        let springs_of = |vertex: usize| {
            let limit = nearest.max(graph.neighbours[vertex].len() + 1);
            let near = graph.walk(&[vertex], limit, &mut seen);
            near.iter().for_each(|&(other, _)| seen[other] = false);
            let kept = near[1..].iter().filter(|&&(_, hops)| !is_local || hops <= 2);
            kept.map(|&(other, hops)| spring(other, hops, 1.0)).collect::<Vec<_>>()
        };
        let mut springs: Vec<_> = (0..count).map(springs_of).collect();
        if !is_local && nearest < count {
            let chosen = landmarks(graph, nearest.min(60));
            // A landmark stands for the vertices around it, but only seen from afar.
            let share = count as f64 / chosen.len() as f64;
            for (landmark, hops) in chosen {
                for vertex in (0..count).filter(|&vertex| vertex != landmark) {
                    let strength = share.min(hops[vertex] as f64);
                    springs[vertex].push(spring(landmark, hops[vertex], strength));
                }
            }
        }
        Self(springs)
    }
}

/// Vertices that lie far from each other, each with its distance to every vertex.
fn landmarks(graph: &Skeleton, wanted: usize) -> Vec<(usize, Vec<usize>)> {
    let count = graph.neighbours.len();
    let mut gaps = vec![usize::MAX; count];
    let next_landmark = |_| {
        let landmark = (0..count).rev().max_by_key(|&vertex| gaps[vertex]).unwrap_or(0);
        let mut distances = vec![0; count];
        for (vertex, hops) in graph.walk(&[landmark], usize::MAX, &mut vec![false; count]) {
            (distances[vertex], gaps[vertex]) = (hops, gaps[vertex].min(hops));
        }
        (landmark, distances)
    };
    (0..wanted).map(next_landmark).collect()
}

/// Places the vertices that have no `given` position.
pub(super) fn place(graph: &Skeleton, given: &[Option<Point>]) -> Vec<Point> {
    let mut random = Random::new(0, 0);
    let has_given = given.iter().any(Option::is_some);
    let mut positions = match has_given {
        true => grown_from(given, graph, &mut random),
        false => sketch(graph, &mut random),
    };
    let Springs(mut springs) = Springs::of(graph, has_given);
    springs.iter_mut().for_each(|own| random.shuffle(own));
    let mut free: Vec<_> = (0..given.len()).filter(|&vertex| given[vertex].is_none()).collect();
    let weakest = springs.iter().flatten().map(|spring| spring.weight).fold(1.0, f64::min);
    for round in 0..ROUNDS {
        let step = (0.02 * weakest).powf(f64::from(round) / f64::from(ROUNDS - 1)) / weakest;
        random.shuffle(&mut free);
        for &vertex in &free {
            for &Spring { other, length, weight } in &springs[vertex] {
                let rest = towards(positions[other], positions[vertex], length);
                positions[vertex] =
                    between(positions[vertex], rest, (step * weight).min(1.0) / 2.0);
            }
        }
    }
    if !has_given {
        spread(&mut positions, &springs);
        turn_level(graph, &mut positions);
    }
    positions
}

fn nudged(point: Point, length: f64, random: &mut Random) -> Point {
    at_angle(point, (random.below(3600) as f64 / 10.0).to_radians(), length)
}

/// A rough first layout, from the distances to four landmarks.
fn sketch(graph: &Skeleton, random: &mut Random) -> Vec<Point> {
    let marks = landmarks(graph, 4);
    let place = |vertex: usize| {
        let hops = |mark: usize| marks[mark].1[vertex] as f64;
        nudged([hops(0) - hops(1), hops(2) - hops(3)], 0.5, random)
    };
    (0..graph.neighbours.len()).map(place).collect()
}

/// Puts each vertex that has no position beside its neighbours that have one.
fn grown_from(given: &[Option<Point>], graph: &Skeleton, random: &mut Random) -> Vec<Point> {
    let roots: Vec<_> = (0..given.len()).filter(|&vertex| given[vertex].is_some()).collect();
    let mut positions = given.to_vec();
    for &(vertex, _) in
        &graph.walk(&roots, usize::MAX, &mut vec![false; given.len()])[roots.len()..]
    {
        let placed = graph.neighbours[vertex].iter().filter_map(|&other| positions[other]);
        positions[vertex] = Some(nudged(centre(&placed.collect::<Vec<_>>()), 0.5, random));
    }
    positions.into_iter().map(Option::unwrap_or_default).collect()
}

/// Enlarges a dense layout until most vertices have room for a label.
fn spread(positions: &mut [Point], springs: &[Vec<Spring>]) {
    let room = |(own, &at): (&Vec<Spring>, &Point)| {
        own.iter().map(|spring| distance(at, positions[spring.other])).fold(1.0, f64::min)
    };
    let tight = quantile(springs.iter().zip(&*positions).map(room).collect(), 0.2).unwrap_or(1.0);
    positions.iter_mut().for_each(|point| *point = point.map(|x| x / tight.max(0.2)));
}

/// Turns a layout so that it is wider than high, with its first vertex on the left. If most edges
/// meet at right angles, they are made level and upright.
pub(super) fn turn_level(graph: &Skeleton, positions: &mut [Point]) {
    let [cx, cy] = centre(positions);
    positions.iter_mut().for_each(|[x, y]| (*x, *y) = (*x - cx, *y - cy));
    let moment = |term: fn(&Point) -> f64| positions.iter().map(term).sum::<f64>();
    let mut tilt = moment(|[x, y]| 2.0 * x * y).atan2(moment(|[x, y]| x * x - y * y)) / 2.0;
    let fourfold = |&(from, to): &(usize, usize)| {
        at_angle([0.0; 2], 4.0 * (angle(positions[from], positions[to]) - tilt), 1.0)
    };
    let grain = centre(&graph.edges.iter().map(fourfold).collect::<Vec<_>>());
    if distance(grain, [0.0; 2]) > 0.3 {
        tilt += angle([0.0; 2], grain) / 4.0;
    }
    let (sin, cos) = tilt.sin_cos();
    let flip = -(positions[0][0] * cos + positions[0][1] * sin).signum();
    for [x, y] in positions {
        (*x, *y) = (flip * (*x * cos + *y * sin), *y * cos - *x * sin);
    }
}
