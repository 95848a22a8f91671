//! The course of each edge: loops and parallel edges are drawn so that they can be told apart.

use std::f64::consts::{FRAC_PI_2, TAU};

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::geometry::{angle, at_angle, between, distance, distance_to_segment};
use super::layout::Layout;
use crate::diagram::{Graph, Point};

/// Past so many pairs of a vertex and an edge, no edge makes way for a vertex.
const MAX_GRAZING_TESTS: usize = 20_000_000;

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Edge {
    pub(crate) from: usize,
    pub(crate) to: usize,
    /// The points between its ends: its corners, or samples of its curve.
    pub(crate) via: Vec<Point>,
    /// The Bézier control points of a loop, or of an edge that makes way for something.
    pub(crate) curve: Option<[Point; 2]>,
    /// Whether something else stands for it: cells that share a side, a clique or a join.
    pub(crate) hidden: bool,
    /// 1 or 2 in constraint logic, and otherwise 0.
    pub(crate) weight: u8,
    #[serde(skip)]
    pub(crate) marked: bool,
}

impl Edge {
    /// Has it pass beside whatever lies between its ends, which are at these points.
    fn bow(&mut self, [from, to]: [Point; 2]) {
        let controls = beside([from, to], 0.4 + distance(from, to) / 12.0);
        (self.via, self.curve) = (samples([from, controls[0], controls[1], to]), Some(controls));
    }

    /// The same course, the other way.
    pub(crate) fn reversed(&self) -> Self {
        let via = self.via.iter().rev().copied().collect();
        let curve = self.curve.map(|[one, other]| [other, one]);
        Self { from: self.to, to: self.from, via, curve, ..*self }
    }
}

pub(super) fn of(graph: &Graph, layout: &Layout) -> Vec<Edge> {
    let at = &layout.positions;
    // In an order, an edge that skips a level often has a vertex right in its way.
    let grazes = |from: usize, to: usize| {
        let is_near = |vertex| distance_to_segment(at[vertex], [at[from], at[to]]) < 0.15;
        layout.is_order
            && at.len() * graph.edges.len() <= MAX_GRAZING_TESTS
            && graph.vertices().any(|vertex| vertex != from && vertex != to && is_near(vertex))
    };
    let edge = |&(from, to): &(usize, usize)| Edge {
        from,
        to,
        via: Vec::new(),
        curve: None,
        hidden: false,
        weight: 0,
        marked: false,
    };
    let mut edges: Vec<_> = graph.edges.iter().map(edge).collect();
    let mut bundles = FxHashMap::<_, Vec<usize>>::default();
    let mut bent = rustc_hash::FxHashSet::default();
    let mut directions = vec![Vec::new(); at.len()];
    for (index, Edge { from, to, via, .. }) in edges.iter_mut().enumerate() {
        let (ends, pair) = ((*from, *to), (*from.min(to), *to.max(from)));
        let corners = layout.corners(graph, ends);
        if let Some(route) = layout.routes.get(&index).filter(|route| !route.is_empty()) {
            via.clone_from(route);
        } else if !corners.is_empty() && bent.insert(if graph.is_directed { ends } else { pair }) {
            *via = corners;
        } else {
            bundles.entry(pair).or_default().push(index);
        }
        if from != to {
            directions[*from].push(angle(at[*from], *via.first().unwrap_or(&at[*to])));
            directions[*to].push(angle(at[*to], *via.last().unwrap_or(&at[*from])));
        }
    }
    for ((low, high), bundle) in bundles {
        for (place, &index) in bundle.iter().enumerate() {
            let mut controls = if low == high {
                let (outwards, size) = (widest_gap(&mut directions[low]), place as f64);
                [-1.0, 1.0].map(|side| {
                    at_angle(
                        at[low],
                        outwards + side * (0.6 + size / (size + 3.0) * 0.5),
                        1.0 + 0.5 * size,
                    )
                })
            } else if 2 * place + 1 != bundle.len() {
                let spacing = (distance(at[low], at[high]) / 3.0).min(0.45);
                let offset = (place as f64 - (bundle.len() - 1) as f64 / 2.0) * spacing;
                beside([at[low], at[high]], offset)
            } else if grazes(low, high) {
                edges[index].bow([graph.edges[index].0, graph.edges[index].1].map(|end| at[end]));
                continue;
            } else {
                continue;
            };
            let edge = &mut edges[index];
            if edge.from != low {
                controls.reverse();
            }
            edge.via = samples([at[edge.from], controls[0], controls[1], at[edge.to]]);
            edge.curve = Some(controls);
        }
    }
    edges
}

/// The control points of a curve that runs so far to the side of a segment.
fn beside([from, to]: [Point; 2], offset: f64) -> [Point; 2] {
    let sideways = angle(from, to) + FRAC_PI_2;
    [0.3, 0.7].map(|share| at_angle(between(from, to, share), sideways, offset))
}

/// The direction farthest from all of these; upwards if there are none.
fn widest_gap(directions: &mut [f64]) -> f64 {
    directions.sort_by(f64::total_cmp);
    let following =
        directions.iter().skip(1).copied().chain(directions.first().map(|first| first + TAU));
    let gaps = directions.iter().zip(following).map(|(from, to)| (to - from, from.midpoint(to)));
    gaps.max_by(|one, other| one.0.total_cmp(&other.0)).map_or(-FRAC_PI_2, |gap| gap.1)
}

/// Points on a Bézier curve, clear of the vertices at its ends.
fn samples([a, b, c, d]: [Point; 4]) -> Vec<Point> {
    let sample = |share: f64| {
        let mix = |from, to| between(from, to, share);
        mix(mix(mix(a, b), mix(b, c)), mix(mix(b, c), mix(c, d)))
    };
    [0.2, 0.32, 0.44, 0.56, 0.68, 0.8].map(sample).into()
}
