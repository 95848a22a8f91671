//! The shading of gadgets. A group named `x.a2` is a part of the group `x`, and shares its shading.

use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;

use super::geometry::{Bounds, encloses, hull};
use super::label::Label;
use super::layout::Layout;
use crate::diagram::{Graph, Group, Point};
use crate::reduce::commentary;

/// How far an outline stands off its vertices.
pub(crate) const MARGIN: f64 = 0.36;

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Outline {
    /// The vertices at its corners.
    pub(crate) hull: Vec<usize>,
    /// If the hull holds vertices of something else: its own vertices and edges, to shade instead.
    pub(crate) along: Vec<Vec<Point>>,
    /// The corners of the hull, which stay for the label's sake where nothing is shaded.
    #[serde(skip)]
    pub(crate) corners: Vec<usize>,
    #[serde(skip)]
    pub(crate) members: Vec<usize>,
    pub(crate) label: Label,
}

impl Outline {
    /// Whether it is its hull that is shaded.
    pub(crate) fn is_hull(&self) -> bool {
        self.along.is_empty() && !self.hull.is_empty()
    }
}

/// The outlines, and each vertex's name without the part that its outline's label already says.
pub(super) fn of<'a>(
    graph: &'a Graph,
    groups: &[Group],
    layout: &Layout,
) -> (Vec<Outline>, Vec<&'a str>) {
    let at = &layout.positions;
    let mut short_names: Vec<&str> = graph.names.iter().map(String::as_str).collect();
    let (mut heads, mut tails) = (vec![Vec::new(); at.len()], vec![None; at.len()]);
    for &(from, to) in &graph.edges {
        heads[from].push(to);
        tails[to] = tails[to].or(graph.is_directed.then_some(from));
    }
    let mut from_left: Vec<_> = graph.vertices().collect();
    from_left.sort_by(|&one, &other| at[one][0].total_cmp(&at[other][0]));
    let mut outlines = Vec::new();
    for (group, members) in
        groups.iter().zip(wholes(groups)).filter(|(_, members)| members.len() > 1)
    {
        let shaded = commentary::shaded(graph, group, &members, &tails);
        if shaded.is_empty() {
            continue;
        }
        let hull = hull(&shaded, |vertex| at[vertex]);
        let polygon: Vec<_> = hull.iter().map(|&corner| at[corner]).collect();
        let (own, extent) = (FxHashSet::from_iter(&shaded), Bounds::of(polygon.iter().copied()));
        let [first, last] = [extent.low[0], extent.high[0]]
            .map(|x| from_left.partition_point(|&vertex| at[vertex][0] < x));
        let is_stranger = |vertex: &usize| encloses(&polygon, at[*vertex]) && !own.contains(vertex);
        let mut along = Vec::new();
        if from_left[first..last].iter().any(is_stranger) {
            for &from in &shaded {
                along.push(vec![at[from]; 2]);
                let path = |&to: &usize| {
                    [vec![at[from]], layout.corners(graph, (from, to)), vec![at[to]]].concat()
                };
                along.extend(heads[from].iter().filter(|to| own.contains(to)).map(path));
            }
        }
        for &vertex in &members {
            let rest = graph.names[vertex].strip_prefix(&group.name);
            if let Some(rest) = rest.and_then(|rest| rest.strip_prefix('.')) {
                // A part's vertex is named after the part too.
                short_names[vertex] = rest.rsplit('.').next().unwrap_or(rest);
            }
        }
        outlines.push(Outline {
            corners: hull.clone(),
            hull,
            along,
            label: Label::new(&commentary::title(group)),
            members,
        });
    }
    (outlines, short_names)
}

/// For each group, its vertices and those of its parts. A part has none.
fn wholes(groups: &[Group]) -> Vec<Vec<usize>> {
    let by_name: FxHashMap<&str, usize> =
        groups.iter().enumerate().map(|(index, group)| (group.name.as_str(), index)).collect();
    let mut members = vec![Vec::new(); groups.len()];
    for (index, group) in groups.iter().enumerate() {
        let mut prefixes = group.name.match_indices('.').map(|(dot, _)| &group.name[..dot]);
        let whole = prefixes.find_map(|prefix| by_name.get(prefix).copied());
        members[whole.unwrap_or(index)].extend(&group.vertices);
    }
    members
}
