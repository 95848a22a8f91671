//! The shape of an orthogonal drawing: its angles and bends, with no lengths.
//!
//! A node has four right angles to give to the faces around it, and the angles of a face must close it.
//! A bend passes one from a face to the face beside it. So few bends are a flow of least cost.

use rustc_hash::FxHashMap;

use super::flow::{Network, UNBOUNDED};
use crate::diagram::embedding::rotations_from;
use crate::diagram::lattice::Cell;
use crate::{Error, Random, Result};

/// A quarter turn to the left leads from each to the next.
pub(super) const DIRECTIONS: [Cell; 4] = [[1, 0], [0, 1], [-1, 0], [0, -1]];

// Many shapes have the fewest bends, and most ways to pick one wind the edges into long spirals. So a
// turn at a node is not free, and ties are broken by a little noise, which is the same on every run.
const TURN_COST: i64 = 320;
const BEND_COST: i64 = 480;
const NOISE: usize = 16;

/// A drawing whose bends are nodes too.
pub(super) struct Drawing {
    /// Each node's neighbour in each direction.
    pub(super) beside: Vec<[Option<usize>; 4]>,
    /// The direction in which the edge between two of the first nodes leaves the first.
    departures: FxHashMap<(usize, usize), usize>,
}

impl Drawing {
    /// Every grid point on the way through these nodes.
    pub(super) fn route(&self, nodes: &[usize], points: &[Cell]) -> Vec<Cell> {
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
}

/// The graph must be connected and simple, with no degree above 3.
pub(super) fn orthogonal(neighbours: &[Vec<usize>]) -> Result<Drawing> {
    let not_planar = || Error::new("the board is not planar, so it fits no lattice");
    let mut darts = darts_of(&rotations_from(neighbours).ok_or_else(not_planar)?);
    if !darts.is_empty() {
        set_angles_and_bends(&mut darts, neighbours.len());
    }
    Ok(draw(&darts, neighbours.len()))
}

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
            darts.push(Dart { from, back, beside, face: usize::MAX, angle: 1, bends: 0 });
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

/// Each dart has one right angle to begin with. The nodes send the rest to the faces.
fn set_angles_and_bends(darts: &mut [Dart], node_count: usize) {
    let counts = find_faces(darts, node_count);
    let mut network = Network::new(counts.len());
    network.surplus = counts.iter().map(|&count| 4 - count as i64).collect();
    let outer = (node_count..counts.len()).max_by_key(|&face| counts[face]);
    network.surplus[outer.expect("an edge has a face")] -= 8;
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

/// One dart's direction fixes all the others'.
fn draw(darts: &[Dart], node_count: usize) -> Drawing {
    let mut drawing =
        Drawing { beside: vec![[None; 4]; node_count], departures: FxHashMap::default() };
    let mut is_done = vec![false; darts.len()];
    let mut waiting = Vec::from_iter((!darts.is_empty()).then_some((0, 0)));
    while let Some((number, departure)) = waiting.pop() {
        if std::mem::replace(&mut is_done[number], true) {
            continue;
        }
        let dart = &darts[number];
        let turned = |bends: isize| (departure as isize + bends).rem_euclid(4) as usize;
        waiting.push((dart.beside, (departure + dart.angle) % 4));
        waiting.push((dart.back, turned(dart.bends + 2)));
        let to = darts[dart.back].from;
        drawing.departures.insert((dart.from, to), departure);
        if is_done[dart.back] {
            continue;
        }
        let mut here = dart.from;
        for piece in 0..=dart.bends.abs() {
            let next = if piece == dart.bends.abs() { to } else { drawing.beside.len() };
            drawing.beside.resize(drawing.beside.len().max(next + 1), [None; 4]);
            let direction = turned(piece * dart.bends.signum());
            drawing.beside[here][direction] = Some(next);
            drawing.beside[next][(direction + 2) % 4] = Some(here);
            here = next;
        }
    }
    drawing
}
