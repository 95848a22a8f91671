//! A dense graph as cliques and complete joins, each of which is one shape in place of its edges.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::Scene;
use super::geometry::{Bounds, between, centre, distance, hull, nearest_on_segment, towards};
use super::shape::{Look, Shape};
use crate::diagram::{Graph, Point};

const CLIQUE_WIDTH: f64 = 0.44;
const CLIQUE: Look =
    Look::area("clique", "#d5dfee").with_rim("#d5dfee", CLIQUE_WIDTH).meaning("clique");
const JOIN: Look = Look::line("join line", "#3e5575", 0.05);
const TAP: Look = Look::area("join end", "#3e5575").meaning("joined to the whole clique");
const TURN: Look = Look::line("edge turn", "#1f2933", 0.16);
const TAP_CORNERS: [Point; 4] = [[-0.2, -0.07], [0.2, -0.07], [0.2, 0.07], [-0.2, 0.07]];
/// In a larger graph, cliques are not searched for: only groups can be such.
const MAX_SEARCHED_VERTICES: usize = 400;
/// A graph with no clique of this size is drawn edge by edge.
const LARGE_CLIQUE: usize = 4;

/// What is joined to every member of some cliques.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Joiner {
    Vertex(usize),
    Clique(usize),
}

pub(super) struct Cliques {
    /// Each vertex is in just one.
    pub(super) members: Vec<Vec<usize>>,
    pub(super) joins: Vec<(Joiner, Vec<usize>)>,
    /// The pairs of neighbours, the lower first, that no clique and no join stands for.
    rest: FxHashSet<(usize, usize)>,
}

fn pair(one: usize, other: usize) -> (usize, usize) {
    (one.min(other), one.max(other))
}

impl Cliques {
    /// `None` unless the graph has too many edges to be planar, and these stand for most of them.
    pub(super) fn of(graph: &Graph) -> Option<Self> {
        if graph.is_directed
            || graph.lattice.is_some()
            || graph.edges.len() + 6 <= 3 * graph.names.len().max(6)
        {
            return None;
        }
        let all: FxHashSet<_> = graph.edges.iter().map(|&(from, to)| pair(from, to)).collect();
        let (mut rest, mut joins) = (all.clone(), Vec::new());
        let members = partition(graph, &all);
        if all.len() < graph.edges.len() || members.iter().all(|clique| clique.len() < LARGE_CLIQUE)
        {
            return None;
        }
        let (neighbours, mut clique_of) = (graph.neighbours(), vec![0; graph.names.len()]);
        for (index, clique) in members.iter().enumerate() {
            clique.iter().for_each(|&member| clique_of[member] = index);
        }
        for [&one, &other] in members.iter().flat_map(|clique| clique.iter().array_combinations()) {
            rest.remove(&pair(one, other));
        }
        let mut join = |joiner: Joiner, own: &[usize]| {
            let is_joined = |&index: &usize| {
                let clique = &members[index];
                let pairs =
                    || own.iter().cartesian_product(clique).map(|(&one, &other)| pair(one, other));
                let is_worth = clique.len() > 1
                    && pairs().all(|pair| pair.0 != pair.1 && all.contains(&pair))
                    && pairs().filter(|pair| rest.contains(pair)).count() > 1;
                pairs().filter(|_| is_worth).for_each(|pair| _ = rest.remove(&pair));
                is_worth
            };
            let near = neighbours[own[0]].iter().map(|&other| clique_of[other]).sorted().dedup();
            let cliques = near.filter(is_joined).collect_vec();
            joins.extend((!cliques.is_empty()).then_some((joiner, cliques)));
        };
        for (index, clique) in members.iter().enumerate().filter(|(_, clique)| clique.len() > 1) {
            join(Joiner::Clique(index), clique);
        }
        members.iter().flatten().for_each(|&vertex| join(Joiner::Vertex(vertex), &[vertex]));
        (3 * rest.len() <= all.len()).then_some(Self { members, joins, rest })
    }

    /// Whether the edge between two vertices is drawn by itself.
    pub(super) fn leaves(&self, from: usize, to: usize) -> bool {
        self.rest.contains(&pair(from, to))
    }
}

/// The groups that are cliques, and then cliques of the other vertices, each grown from the vertex with
/// the fewest neighbours left.
fn partition(graph: &Graph, edges: &FxHashSet<(usize, usize)>) -> Vec<Vec<usize>> {
    let are_joined = |one: usize, other: usize| one != other && edges.contains(&pair(one, other));
    let (mut cliques, mut is_free) = (Vec::new(), vec![true; graph.names.len()]);
    for members in graph.groups().iter().map(|group| &group.vertices) {
        let is_clique =
            members.iter().array_combinations().all(|[&one, &other]| are_joined(one, other));
        if is_clique && !members.is_empty() && members.iter().all(|&member| is_free[member]) {
            members.iter().for_each(|&member| is_free[member] = false);
            cliques.push(members.clone());
        }
    }
    let mut neighbours = graph.neighbours();
    if graph.names.len() > MAX_SEARCHED_VERTICES {
        cliques
            .extend(graph.vertices().filter(|&vertex| is_free[vertex]).map(|vertex| vec![vertex]));
        return cliques;
    }
    loop {
        neighbours.iter_mut().for_each(|own| own.retain(|&other| is_free[other]));
        let free = graph.vertices().filter(|&vertex| is_free[vertex]);
        let Some(seed) = free.min_by_key(|&vertex| neighbours[vertex].len()) else {
            return cliques;
        };
        let near = &neighbours[seed];
        let friends =
            |vertex: usize| near.iter().filter(|&&other| are_joined(vertex, other)).count();
        let mut clique = vec![seed];
        for &next in near.iter().sorted_by_cached_key(|&&vertex| std::cmp::Reverse(friends(vertex)))
        {
            if clique.iter().all(|&member| are_joined(member, next)) {
                clique.push(next);
            }
        }
        clique.iter().for_each(|&member| is_free[member] = false);
        clique.sort_unstable();
        cliques.push(clique);
    }
}

impl Scene {
    /// A clique is a shaded area. A join to cliques that stand in columns is one level line across
    /// them, if nothing else is in its row, and any other is a line to each clique.
    pub(super) fn draw_cliques(&mut self, cliques: &Cliques, spare_row: f64) {
        for edge in &mut self.edges {
            edge.hidden = !cliques.leaves(edge.from, edge.to);
        }
        let at = |vertex: usize| self.vertices[vertex].at;
        let corners_of = |clique: &Vec<usize>| match clique[..] {
            [only] => vec![at(only)],
            _ => hull(clique, at).into_iter().map(at).collect_vec(),
        };
        let mut areas = cliques.members.iter().map(corners_of).collect_vec();
        let is_column = |area: &[Point]| Bounds::of(area.iter().copied()).size()[0] < 1e-6;
        let mut joins = Vec::new();
        for (joiner, joined) in &cliques.joins {
            let (vertex, own, from) = match *joiner {
                Joiner::Vertex(vertex) => (Some(vertex), None, at(vertex)),
                Joiner::Clique(own) => {
                    let Bounds { high, .. } =
                        Bounds::of(cliques.members[own].iter().copied().map(at));
                    (None, Some(own), [high[0], high[1] + spare_row])
                }
            };
            let in_row = self.vertices.iter().filter(|other| (other.at[1] - from[1]).abs() < 0.2);
            let ends = joined.iter().copied().chain(own).collect_vec();
            let mut shapes = Vec::new();
            if in_row.count() == usize::from(vertex.is_some())
                && ends.iter().all(|&end| is_column(&areas[end]))
            {
                let taps = ends.iter().map(|&end| [areas[end][0][0], from[1]]).collect_vec();
                shapes.push(JOIN.through(Bounds::of(taps.iter().copied().chain([from])).corners()));
                for (&end, tap) in ends.iter().zip(taps) {
                    areas[end] =
                        Bounds::of(areas[end].iter().copied().chain([tap])).corners().into();
                    shapes.push(TAP.around(tap, TAP_CORNERS));
                }
            } else {
                for &end in joined {
                    let to = rim(&areas[end], own.map_or(from, |own| centre(&areas[own])));
                    let from = own.map_or(from, |own| rim(&areas[own], to));
                    shapes.push(JOIN.through([from, to]));
                    shapes.push(tap_across(from, to));
                    shapes.extend(own.map(|_| tap_across(to, from)));
                }
            }
            joins.extend(shapes.into_iter().map(|shape| Shape { vertex, ..shape }));
        }
        // In rows, a dot tells an edge that turns into a lane from one that crosses it.
        for edge in self.edges.iter().filter(|edge| self.has_rows && edge.curve.is_none()) {
            let upper = edge.via.iter().min_by(|one, other| one[1].total_cmp(&other[1]));
            let vertex = Some(if at(edge.from)[1] < at(edge.to)[1] { edge.from } else { edge.to });
            joins.extend(
                upper.map(|&[x, y]| Shape { vertex, ..TURN.through([[x - 0.03, y + 0.03]; 2]) }),
            );
        }
        let shaded = areas.into_iter().filter(|area| area.len() > 1);
        self.shapes.extend(shaded.map(|area| CLIQUE.through(area)).chain(joins));
    }
}

/// The point on the rim of a clique's shading that faces `from`.
fn rim(corners: &[Point], from: Point) -> Point {
    let sides = corners.iter().copied().circular_tuple_windows();
    let points = sides.map(|(one, other)| {
        nearest_on_segment(from, [between(one, other, 0.3), between(one, other, 0.7)])
    });
    let nearest =
        points.min_by(|&one, &other| distance(one, from).total_cmp(&distance(other, from)));
    towards(nearest.unwrap_or(from), from, CLIQUE_WIDTH / 2.0)
}

/// A bar across the end of a line.
fn tap_across(from: Point, end: Point) -> Shape {
    let [x, y] = towards([0.0; 2], [end[0] - from[0], end[1] - from[1]], 1.0);
    TAP.around(
        end,
        TAP_CORNERS.map(|[across, along]| [along * x - across * y, along * y + across * x]),
    )
}
