//! How sets of vertices show. Under vertices that stand in one row, each set has a row of its own,
//! with a dot for each member. Elsewhere it is a line through its members, or a hub with spokes.

use itertools::Itertools;
use serde::Serialize;

use super::geometry::{Bounds, at_angle, centre, distance, distance_to_segment, towards};
use super::label::Label;
use crate::diagram::{Graph, Point};

const ROW_HEIGHT: f64 = 0.42;
/// Between the vertices and the first row there is room for the numbers of moves.
const FIRST_ROW: f64 = 1.0;
/// Past so many pairs of a set and a vertex, nothing is done to keep them apart.
const MAX_TESTS: usize = 5_000_000;

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Set {
    pub(crate) members: Vec<usize>,
    pub(crate) paths: Vec<Vec<Point>>,
    pub(crate) hub: Option<Point>,
    pub(crate) label: Label,
    /// What the label stands beside.
    #[serde(skip)]
    pub(crate) anchor: Point,
    /// Where each member is drawn again, in the set's row.
    #[serde(skip)]
    pub(crate) repeats: Vec<(usize, Point)>,
}

/// The sets, and the columns of their table.
pub(super) fn of(graph: &Graph, at: &[Point]) -> (Vec<Set>, Vec<[Point; 2]>) {
    let blank = |(number, members): (usize, &Vec<usize>)| Set {
        members: members.iter().copied().unique().collect(),
        paths: Vec::new(),
        hub: None,
        label: Label::new(&format!("S{number}")),
        anchor: [0.0; 2],
        repeats: Vec::new(),
    };
    let mut sets = (1..).zip(&graph.sets).map(blank).collect_vec();
    let extent = Bounds::of(at.iter().copied());
    if sets.is_empty() {
        return (sets, Vec::new());
    }
    if extent.size()[1] > 1e-6 {
        let mut taken = if sets.len() * (at.len() + sets.len()) <= MAX_TESTS {
            at.to_vec()
        } else {
            Vec::new()
        };
        sets.iter_mut().for_each(|set| set.draw_among(at, &mut taken, extent));
        return (sets, Vec::new());
    }
    let height = |row: usize| extent.low[1] + FIRST_ROW + row as f64 * ROW_HEIGHT;
    for (row, set) in sets.iter_mut().enumerate() {
        set.repeats =
            set.members.iter().map(|&member| (member, [at[member][0], height(row)])).collect();
        set.anchor = [extent.low[0] - 0.2, height(row)];
        let Bounds { low, high } = Bounds::of(set.repeats.iter().map(|repeat| repeat.1));
        set.paths =
            vec![if set.repeats.is_empty() { vec![set.anchor; 2] } else { vec![low, high] }];
    }
    let bottom = height(sets.len() - 1) + 0.2;
    (sets, at.iter().map(|&[x, y]| [[x, y], [x, bottom]]).collect())
}

impl Set {
    /// `taken` holds the vertices, and the hubs and labels so far.
    fn draw_among(&mut self, at: &[Point], taken: &mut Vec<Point>, extent: Bounds) {
        let points = self.members.iter().map(|&member| at[member]).collect_vec();
        let farthest = |from: Point| {
            let by_distance = |one: &&Point, other: &&Point| {
                distance(from, **one).total_cmp(&distance(from, **other))
            };
            points.iter().max_by(by_distance).copied().unwrap_or(from)
        };
        let middle = if points.is_empty() { extent.high } else { centre(&points) };
        let ends = [farthest(farthest(middle)), farthest(middle)];
        let is_on_line = |point: &&Point| distance_to_segment(**point, ends) < 0.05;
        if points.len() > 1
            && points.iter().all(|point| is_on_line(&point))
            && taken.iter().filter(is_on_line).count() == points.len()
        {
            let line = [towards(ends[0], ends[1], -0.35), towards(ends[1], ends[0], -0.35)];
            (self.anchor, self.paths) = (line[0], vec![line.into()]);
            // A later set on the same line could not be told from this one.
            taken.extend([towards(ends[0], ends[1], 0.1), towards(ends[1], ends[0], 0.1)]);
            return;
        }
        let spiral = (0..200)
            .map(|turn| at_angle(middle, 2.4 * f64::from(turn), 0.2 * f64::from(turn).sqrt()));
        let is_free = |spot: &Point| taken.iter().all(|&other| distance(other, *spot) > 0.45);
        let hub = { spiral }.find(is_free).unwrap_or(middle);
        taken.extend((!taken.is_empty()).then_some(hub));
        (self.hub, self.anchor) = (Some(hub), hub);
        self.paths = points.into_iter().map(|member| vec![hub, member]).collect();
    }
}
