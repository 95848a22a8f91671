//! Random and/or graphs.
//!
//! Most random instances are solved in a move or two, which tests no gadget. So each is the best of a
//! few: either its target is the arc that takes longest to turn, or it cannot be turned, but could be if
//! one vertex were less strict.

use itertools::Itertools;

use super::reach::explore;
use super::{Arc, inflows, vertex_count};
use crate::Random;
use crate::games::puzzle_pieces::MIN_INFLOW;

const CANDIDATES: usize = 6;

/// Whether a graph has the shape that was asked for.
type Filter<'a> = &'a dyn Fn(&[Arc]) -> bool;

struct Candidate {
    arcs: Vec<Arc>,
    target: usize,
    /// The length of its solution, with one lax vertex if it has none otherwise.
    moves: usize,
}

/// The arcs, and the target.
pub(super) fn instance(
    random: &mut Random,
    vertices: usize,
    is_simple: bool,
    is_allowed: Filter,
) -> Option<(Vec<Arc>, usize)> {
    let should_be_solvable = random.one_in(2);
    let graph = cubic_graph(random, vertices, is_simple, is_allowed)?;
    // Some are the only candidate, so that short solutions come up too.
    let count = if random.one_in(8) { 1 } else { CANDIDATES };
    let candidates = (0..count).filter_map(|_| {
        let mut arcs = graph.clone();
        add_light_cycles(random, &mut arcs);
        orient(random, &mut arcs)?;
        if should_be_solvable { with_long_solution(arcs) } else { barely_unsolvable(random, arcs) }
    });
    let best = candidates.max_by_key(|candidate| candidate.moves)?;
    Some((best.arcs, best.target))
}

fn with_long_solution(mut arcs: Vec<Arc>) -> Option<Candidate> {
    arcs = explore(&arcs, None).farthest;
    let (moves, target) = explore(&arcs, None).moves_to_turn.into_iter().zip(0..).max()?;
    Some(Candidate { arcs, target, moves: moves? })
}

fn barely_unsolvable(random: &mut Random, arcs: Vec<Arc>) -> Option<Candidate> {
    let strict = explore(&arcs, None).moves_to_turn;
    let frozen = strict.iter().positions(Option::is_none).collect_vec();
    let lax = arcs[*frozen.get(random.below(frozen.len()))?].head;
    let moves_if_lax = explore(&arcs, Some(lax)).moves_to_turn;
    let target = frozen.into_iter().max_by_key(|&arc| moves_if_lax[arc])?;
    Some(Candidate { arcs, target, moves: moves_if_lax[target].unwrap_or(0) })
}

/// Grows from three parallel arcs, by joining the middles of two arcs. Exchanging the heads of two then
/// brings the graphs that have a bridge, or fall apart.
fn cubic_graph(
    random: &mut Random,
    vertices: usize,
    is_simple: bool,
    is_allowed: Filter,
) -> Option<Vec<Arc>> {
    let heavy = |tail, head| Arc { tail, head, weight: 2 };
    let mut arcs = vec![heavy(0, 1); 3];
    for new in (2..vertices).step_by(2) {
        let mut grown = (0..20).map(|attempt| {
            let one = if is_simple && new == 2 { 0 } else { random.below(arcs.len()) };
            // Two arcs that meet share a face, so joining them keeps a graph planar.
            let is_near =
                |other: &usize| attempt < 3 || arcs[*other].ends().contains(&arcs[one].head);
            let others = (0..arcs.len())
                .filter(is_near)
                .filter(|&other| !is_simple || other != one)
                .collect_vec();
            let mut grown = arcs.clone();
            for (arc, middle) in [(one, new), (others[random.below(others.len())], new + 1)] {
                let head = std::mem::replace(&mut grown[arc].head, middle);
                grown.push(heavy(middle, head));
            }
            grown.push(heavy(new, new + 1));
            grown
        });
        arcs = grown.find(|grown| is_allowed(grown))?;
    }
    for _ in 0..random.below(3) {
        let [one, other] = [(); 2].map(|()| random.below(arcs.len()));
        let mut changed = arcs.clone();
        (changed[one].head, changed[other].head) = (arcs[other].head, arcs[one].head);
        if changed.iter().all(|arc| arc.tail != arc.head) && is_allowed(&changed) {
            arcs = changed;
        }
    }
    let mut image = (0..vertices).collect_vec();
    random.shuffle(&mut image);
    random.shuffle(&mut arcs);
    Some(arcs.into_iter().map(|arc| arc.renumbered(|vertex| image[vertex])).collect())
}

/// For each vertex, its three arcs.
fn incident(arcs: &[Arc]) -> Vec<Vec<usize>> {
    let mut incident = vec![Vec::new(); vertex_count(arcs)];
    for (number, arc) in arcs.iter().enumerate() {
        arc.ends().into_iter().for_each(|end| incident[end].push(number));
    }
    incident
}

/// An `and` vertex has two light arcs, so those form cycles. Each is where a random walk meets itself.
fn add_light_cycles(random: &mut Random, arcs: &mut [Arc]) {
    let incident = incident(arcs);
    let mut is_and = vec![false; incident.len()];
    for _ in 0..random.between(1, incident.len()) {
        let (mut vertices, mut walked) = (vec![random.below(incident.len())], Vec::new());
        while let Some(&here) = vertices.last().filter(|&&here| !is_and[here]) {
            let onward =
                incident[here].iter().filter(|&arc| walked.last() != Some(arc)).collect_vec();
            let arc = *onward[random.below(onward.len())];
            let next = arcs[arc].tail + arcs[arc].head - here;
            walked.push(arc);
            if let Some(first) = vertices.iter().position(|&vertex| vertex == next) {
                walked[first..].iter().for_each(|&arc| arcs[arc].weight = 1);
                vertices[first..].iter().for_each(|&vertex| is_and[vertex] = true);
            }
            vertices.push(next);
        }
    }
}

/// From random directions, turns arcs towards the vertices that lack inflow. `None` if some still do.
fn orient(random: &mut Random, arcs: &mut [Arc]) -> Option<()> {
    for arc in arcs.iter_mut().filter(|_| random.one_in(2)) {
        *arc = arc.turned();
    }
    let (incident, mut inflows) = (incident(arcs), inflows(arcs));
    let mut suspects = (0..incident.len()).collect_vec();
    for _ in 0..50 * incident.len() {
        let Some(vertex) = suspects.pop() else { return Some(()) };
        if inflows[vertex] < MIN_INFLOW {
            let outward =
                incident[vertex].iter().filter(|&&arc| arcs[arc].tail == vertex).collect_vec();
            let arc = &mut arcs[*outward[random.below(outward.len())]];
            inflows[arc.head] -= usize::from(arc.weight);
            inflows[vertex] += usize::from(arc.weight);
            suspects.extend([vertex, arc.head]);
            *arc = arc.turned();
        }
    }
    None
}
