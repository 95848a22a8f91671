//! The shape of an orthogonal drawing: its angles and bends, with no lengths.
//!
//! A node has four right angles to give to the faces around it, and the angles of a face must close it.
//! A bend passes one from a face to the face beside it. So few bends are a flow of least cost.
//!
//! An edge can also be made to leave a node by another side, at the price of a bend. That is how a node
//! whose edges have fixed sides is fitted in.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::flow::{Network, UNBOUNDED};
use crate::diagram::embedding::rotations_from;
use crate::diagram::lattice::Cell;
use crate::{Error, Random, Result};

/// A quarter turn to the left leads from each to the next.
pub(in crate::gadget) const DIRECTIONS: [Cell; 4] = [[1, 0], [0, 1], [-1, 0], [0, -1]];

// Many shapes have the fewest bends, and most ways to pick one wind the edges into long spirals. So a
// turn at a node is not free, and ties are broken by a little noise, which is the same on every run.
const TURN_COST: i64 = 320;
const BEND_COST: i64 = 480;
const NOISE: usize = 16;

/// A drawing whose bends are nodes too.
pub(in crate::gadget) struct Drawing {
    /// Each node's neighbour in each direction.
    pub(super) beside: Vec<[Option<usize>; 4]>,
    /// The direction in which the edge between two of the first nodes leaves the first.
    departures: FxHashMap<(usize, usize), usize>,
    /// A node and a direction, in which an edge leads to a dead end that must have nothing ahead of it.
    pub(super) way_out: Option<(usize, usize)>,
}

/// The direction in which a node's edge to each of its neighbours leaves it, in their order.
pub(in crate::gadget) type Exits = Vec<usize>;

impl Drawing {
    /// Every grid point on the way through these nodes.
    pub(in crate::gadget) fn route(&self, nodes: &[usize], points: &[Cell]) -> Vec<Cell> {
        let mut route = vec![points[nodes[0]]];
        for pair in nodes.windows(2) {
            let (mut here, mut direction) = (pair[0], self.departures[&(pair[0], pair[1])]);
            while here != pair[1] {
                // A bend goes on in the one direction that is not back.
                let ways = [direction, (direction + 1) % 4, (direction + 3) % 4];
                let way_on = ways.into_iter().find_map(|way| Some((self.beside[here][way]?, way)));
                (here, direction) = way_on.expect("an edge goes on to its end");
                let [dx, dy] = DIRECTIONS[direction];
                while let Some(&[x, y]) = route.last().filter(|&&point| point != points[here]) {
                    route.push([x + dx, y + dy]);
                }
            }
        }
        route
    }
}

/// An edge in one direction, with the face on its left.
#[derive(Clone, Default)]
struct Dart {
    from: usize,
    back: usize,
    /// The next dart to the left around `from`. The face lies between the two.
    beside: usize,
    face: usize,
    /// The right angles between the two.
    angle: usize,
    /// Its bends to the left, less those to the right.
    bends: isize,
    /// The direction in which it leaves `from`.
    departure: usize,
}

/// The graph must be connected and simple, with no degree above 3.
pub(super) fn orthogonal(neighbours: &[Vec<usize>]) -> Result<Drawing> {
    let not_planar = || Error::new("the board is not planar, so it fits no lattice");
    let mut darts = darts_of(&rotations_from(neighbours).ok_or_else(not_planar)?);
    if !darts.is_empty() {
        let counts = find_faces(&mut darts, neighbours.len());
        let outer = largest_face(&counts, neighbours.len());
        set_angles_and_bends(&mut darts, &counts, outer, |_| false);
        set_departures(&mut darts, 0);
    }
    Ok(draw(&darts, neighbours.len()))
}

/// A drawing in which each node has one of its `choices` of exits, if it has any to choose from. Those
/// must include both orders around it. Nothing lies ahead of `outermost`, which has one neighbour.
///
/// The graph must be as for [`orthogonal`], and have an edge. Gives `None` if it is not planar.
pub(in crate::gadget) fn with_exits(
    neighbours: &[Vec<usize>],
    choices: &[&[Exits]],
    outermost: Option<usize>,
) -> Option<Drawing> {
    let mut darts = darts_of(&rotations_from(neighbours)?);
    let counts = find_faces(&mut darts, neighbours.len());
    let dead_end = darts.iter().position(|dart| Some(dart.from) == outermost);
    let outer = dead_end.map_or(largest_face(&counts, neighbours.len()), |dart| darts[dart].face);
    // A free drawing suggests each node's angles. Once those are fixed, the bends are found anew.
    for are_angles_fixed in [false, true] {
        let is_fixed = |node: usize| are_angles_fixed && !choices[node].is_empty();
        set_angles_and_bends(&mut darts, &counts, outer, is_fixed);
        let fitted = |first_departure| {
            let mut darts = darts.clone();
            set_departures(&mut darts, first_departure);
            fit_exits(&mut darts, neighbours, choices);
            darts
        };
        let bends = |darts: &Vec<Dart>| darts.iter().map(|dart| dart.bends.abs()).sum::<isize>();
        // Among equals, the first node is reached from the left.
        darts = [2, 3, 0, 1].into_iter().map(fitted).min_by_key(bends)?;
    }
    let mut drawing = draw(&darts, neighbours.len());
    drawing.way_out = dead_end.and_then(|dart| {
        let Dart { from, departure, .. } = darts[dart];
        Some((drawing.beside[from][departure]?, (departure + 2) % 4))
    });
    Some(drawing)
}

/// A node's darts stand together, in their order around it.
fn darts_of(rotations: &[Vec<usize>]) -> Vec<Dart> {
    let firsts =
        rotations.iter().scan(0, |sum, own| Some(std::mem::replace(sum, *sum + own.len())));
    let firsts: Vec<usize> = firsts.collect();
    let mut darts = Vec::new();
    for (from, own) in rotations.iter().enumerate() {
        for (place, &to) in own.iter().enumerate() {
            let way_back = rotations[to].iter().position(|&other| other == from);
            let back = firsts[to] + way_back.expect("the graph is undirected");
            let beside = firsts[from] + (place + 1) % own.len();
            darts.push(Dart { from, back, beside, face: usize::MAX, ..Dart::default() });
        }
    }
    darts
}

/// Numbers the faces after the nodes, and counts the darts at each node and around each face.
fn find_faces(darts: &mut [Dart], node_count: usize) -> Vec<usize> {
    let mut counts = vec![0; node_count];
    for first in 0..darts.len() {
        counts[darts[first].from] += 1;
        let (mut dart, mut count) = (first, 0);
        while darts[dart].face == usize::MAX {
            darts[dart].face = counts.len();
            count += 1;
            dart = darts[darts[dart].beside].back;
        }
        counts.extend((count > 0).then_some(count));
    }
    counts
}

fn largest_face(counts: &[usize], node_count: usize) -> usize {
    (node_count..counts.len()).max_by_key(|&face| counts[face]).expect("an edge has a face")
}

/// Each dart has one right angle to begin with. The nodes send the rest to the faces, and one that is
/// fixed sends them as it did before.
fn set_angles_and_bends(
    darts: &mut [Dart],
    counts: &[usize],
    outer: usize,
    is_fixed: impl Fn(usize) -> bool,
) {
    let mut network = Network::new(counts.len());
    network.surplus = counts.iter().map(|&count| 4 - count as i64).collect();
    network.surplus[outer] -= 8;
    for dart in darts.iter_mut() {
        if !is_fixed(dart.from) {
            dart.angle = 1;
        }
        network.surplus[dart.from] -= dart.angle as i64 - 1;
        network.surplus[dart.face] += dart.angle as i64 - 1;
    }
    let mut random = Random::new(0, 0);
    let add_arcs = |dart: &Dart| {
        let across = darts[dart.back].face;
        [
            network.add_arc(dart.from, dart.face, random.below(NOISE) as i64, 1),
            network.add_arc(dart.from, dart.face, TURN_COST, UNBOUNDED),
            network.add_arc(dart.face, across, BEND_COST, UNBOUNDED),
        ]
    };
    let arcs: Vec<[usize; 3]> = darts.iter().map(add_arcs).collect();
    network.settle();
    for (dart, &[straight, reflex, bend]) in darts.iter_mut().zip(&arcs) {
        dart.angle += (network.flow(straight) + network.flow(reflex)) as usize;
        dart.bends = (network.flow(bend) - network.flow(arcs[dart.back][2])) as isize;
    }
}

/// A direction after so many quarter turns to the left.
pub(super) fn turned(direction: usize, turns: isize) -> usize {
    (direction as isize + turns).rem_euclid(4) as usize
}

/// One dart's direction fixes all the others'.
fn set_departures(darts: &mut [Dart], first_departure: usize) {
    let mut is_done = vec![false; darts.len()];
    let mut waiting = vec![(0, first_departure)];
    while let Some((number, departure)) = waiting.pop() {
        if !std::mem::replace(&mut is_done[number], true) {
            let dart = &mut darts[number];
            dart.departure = departure;
            waiting.push((dart.beside, (departure + dart.angle) % 4));
            waiting.push((dart.back, turned(departure, dart.bends + 2)));
        }
    }
}

/// Gives each node in turn the choice of exits that leaves its edges with the fewest bends.
fn fit_exits(darts: &mut [Dart], neighbours: &[Vec<usize>], choices: &[&[Exits]]) {
    let mut first = 0;
    for (neighbours, choices) in neighbours.iter().zip(choices) {
        let own = first..first + neighbours.len();
        first = own.end;
        let place_of = |dart: &Dart| neighbours.iter().position(|&to| to == darts[dart.back].from);
        let places: Vec<usize> = darts[own.clone()].iter().filter_map(place_of).collect();
        let refits = choices.iter().cartesian_product([0, -4]).filter_map(|(exits, full_turn)| {
            let departures = places.iter().map(|&place| exits[place]).collect_vec();
            refitted(&darts[own.clone()], &departures, full_turn)
        });
        let bends = |own: &Vec<Dart>| own.iter().map(|dart| dart.bends.abs()).sum::<isize>();
        for (number, dart) in own.clone().zip(refits.min_by_key(bends).unwrap_or_default()) {
            darts[dart.back].bends = -dart.bends;
            darts[number] = dart;
        }
    }
}

/// A node's darts with these departures, or `None` if that would change their order around it. The
/// first swings to the left, or with a `full_turn` of −4 to the right.
fn refitted(darts: &[Dart], departures: &[usize], full_turn: isize) -> Option<Vec<Dart>> {
    let mut swing = ((departures[0] + 4 - darts[0].departure) % 4) as isize + full_turn;
    let mut refitted = Vec::new();
    for (dart, (&departure, &next)) in darts.iter().zip(departures.iter().circular_tuple_windows())
    {
        let angle = (next + 3 - departure) % 4 + 1;
        refitted.push(Dart { departure, angle, bends: dart.bends - swing, ..*dart });
        swing += angle as isize - dart.angle as isize;
    }
    (refitted.iter().map(|dart| dart.angle).sum::<usize>() == 4).then_some(refitted)
}

fn draw(darts: &[Dart], node_count: usize) -> Drawing {
    let beside = vec![[None; 4]; node_count];
    let mut drawing = Drawing { beside, departures: FxHashMap::default(), way_out: None };
    let mut is_done = vec![false; darts.len()];
    let mut waiting = Vec::from_iter((!darts.is_empty()).then_some(0));
    while let Some(number) = waiting.pop() {
        if std::mem::replace(&mut is_done[number], true) {
            continue;
        }
        let dart = &darts[number];
        waiting.extend([dart.beside, dart.back]);
        let to = darts[dart.back].from;
        drawing.departures.insert((dart.from, to), dart.departure);
        if is_done[dart.back] {
            continue;
        }
        let mut here = dart.from;
        for piece in 0..=dart.bends.abs() {
            let next = if piece == dart.bends.abs() { to } else { drawing.beside.len() };
            drawing.beside.resize(drawing.beside.len().max(next + 1), [None; 4]);
            let direction = turned(dart.departure, piece * dart.bends.signum());
            drawing.beside[here][direction] = Some(next);
            drawing.beside[next][(direction + 2) % 4] = Some(here);
            here = next;
        }
    }
    drawing
}
