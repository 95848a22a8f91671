//! Lengths for an orthogonal drawing.
//!
//! Nodes that are joined in a straight row or column share a *line*, which has one coordinate. Every
//! face is cut into rectangles, and nothing crosses once each of their sides has a positive length.

use std::collections::VecDeque;

use super::flow::{Network, UNBOUNDED};
use super::shape::{Drawing, turned};
use crate::diagram::lattice::Cell;

/// A straight stretch of a face's boundary, with the face on its left.
#[derive(Clone, Copy)]
struct Side {
    direction: usize,
    line: usize,
}

/// Which lines must have a lower coordinate than which.
#[derive(Default)]
struct Order {
    higher: Vec<Vec<usize>>,
    /// The edges that get shorter, less those that get longer, as a line's coordinate grows.
    pull: Vec<i64>,
}

/// Each node's grid point. No x is below `left`, and no y below 0.
pub(in crate::gadget) fn grid_points(drawing: &Drawing, left: i64) -> Vec<Cell> {
    let mut order = Order::default();
    let lines = order.lines_of(drawing);
    let mut is_walked = vec![[false; 4]; lines.len()];
    if let Some(edge) = drawing.way_out {
        // The walk ends with this edge's side, so that is the one which is drawn on to the frame.
        let (sides, _) = face(drawing, &lines, edge, &mut is_walked);
        let sides = order.framed(sides);
        order.cut_into_rectangles(sides);
    }
    for (node, beside) in drawing.beside.iter().enumerate() {
        for direction in 0..4 {
            let Some(next) = beside[direction] else { continue };
            if direction < 2 {
                let (low, high) = (lines[node][direction], lines[next][direction]);
                order.separate(low, high, direction);
                order.pull[low] += 1;
                order.pull[high] -= 1;
            }
            if !is_walked[node][direction] {
                let (sides, turns) = face(drawing, &lines, (node, direction), &mut is_walked);
                let sides = if turns < 0 { order.framed(sides) } else { sides };
                order.cut_into_rectangles(sides);
            }
        }
    }
    let coordinates = order.coordinates();
    let points: Vec<Cell> = lines.iter().map(|own| own.map(|line| coordinates[line])).collect();
    let [x, y] = [0, 1].map(|axis| points.iter().map(|point| point[axis]).min().unwrap_or(0));
    points.iter().map(|point| [point[0] - x + left, point[1] - y]).collect()
}

/// The sides of the face on the left of an edge, and its turns to the left: 4, or −4 for the outer one.
/// At a dead end there is a side of no length, so that every corner is a quarter turn.
fn face(
    drawing: &Drawing,
    lines: &[[usize; 2]],
    (mut node, mut direction): (usize, usize),
    is_walked: &mut [[bool; 4]],
) -> (VecDeque<Side>, isize) {
    let (mut sides, mut turns) = (VecDeque::new(), 0);
    while !std::mem::replace(&mut is_walked[node][direction], true) {
        node = drawing.beside[node][direction].expect("the walk is on an edge");
        let is_open = |turn: &isize| drawing.beside[node][turned(direction, *turn)].is_some();
        let turn = [1, 0, -1].into_iter().find(is_open).unwrap_or(-2);
        for quarter in 1..=turn.abs() {
            let direction = turned(direction, quarter * turn.signum());
            sides.push_back(Side { direction, line: lines[node][1 - direction % 2] });
        }
        (direction, turns) = (turned(direction, turn), turns + turn);
    }
    (sides, turns)
}

fn turns_left(from: Side, to: Side) -> bool {
    to.direction == (from.direction + 1) % 4
}

impl Order {
    fn new_line(&mut self) -> usize {
        self.higher.push(Vec::new());
        self.pull.push(0);
        self.higher.len() - 1
    }

    /// For each node, the line that gives its x, and the one that gives its y.
    fn lines_of(&mut self, drawing: &Drawing) -> Vec<[usize; 2]> {
        let mut lines = vec![[0; 2]; drawing.beside.len()];
        for (first, beside) in drawing.beside.iter().enumerate() {
            for direction in (0..2).filter(|direction| beside[direction + 2].is_none()) {
                let line = self.new_line();
                let row =
                    std::iter::successors(Some(first), |&node| drawing.beside[node][direction]);
                row.for_each(|node| lines[node][1 - direction] = line);
            }
        }
        lines
    }

    /// Going in this direction, one meets the line `from` before the line `to`.
    fn separate(&mut self, from: usize, to: usize, direction: usize) {
        let (low, high) = if direction < 2 { (from, to) } else { (to, from) };
        self.higher[low].push(high);
    }

    /// The outer face as an inner one: a side is drawn on past its corner, to a frame round everything.
    fn framed(&mut self, mut sides: VecDeque<Side>) -> VecDeque<Side> {
        while turns_left(sides[sides.len() - 1], sides[0]) {
            sides.rotate_left(1);
        }
        let Side { direction, line } = sides[sides.len() - 1];
        let frame = [(); 4].map(|()| self.new_line());
        let lines = frame.into_iter().chain([frame[0], line]);
        sides.extend(
            (1..).zip(lines).map(|(turns, line)| Side { direction: (direction + turns) % 4, line }),
        );
        sides
    }

    /// Where a turn to the right is followed by two to the left, the side before them is drawn on to
    /// the side after them. That cuts off a rectangle.
    fn cut_into_rectangles(&mut self, mut sides: VecDeque<Side>) {
        loop {
            let last = sides.len() - 4;
            let [a, b, c, d] = [0, 1, 2, 3].map(|offset| sides[last + offset]);
            if sides.len() > 4 && (turns_left(a, b) || !turns_left(b, c) || !turns_left(c, d)) {
                sides.rotate_left(1);
                continue;
            }
            self.separate(a.line, c.line, b.direction);
            self.separate(b.line, d.line, c.direction);
            if sides.len() == 4 {
                return;
            }
            sides.drain(last + 1..last + 3);
        }
    }

    /// Each line as low as it can be.
    fn lowest_coordinates(&self) -> Vec<i64> {
        let mut lower_counts = vec![0; self.higher.len()];
        self.higher.iter().flatten().for_each(|&line| lower_counts[line] += 1);
        let mut ready: Vec<usize> =
            (0..self.higher.len()).filter(|&line| lower_counts[line] == 0).collect();
        let mut coordinates = vec![0; self.higher.len()];
        while let Some(line) = ready.pop() {
            for &high in &self.higher[line] {
                coordinates[high] = coordinates[high].max(coordinates[line] + 1);
                lower_counts[high] -= 1;
                ready.extend((lower_counts[high] == 0).then_some(high));
            }
        }
        coordinates
    }

    /// The coordinates that make the edges shortest in all. That is the dual of a flow of least cost,
    /// whose prices are the coordinates, negated.
    fn coordinates(&self) -> Vec<i64> {
        let mut network = Network::new(self.higher.len());
        for (low, higher) in self.higher.iter().enumerate() {
            higher.iter().for_each(|&high| _ = network.add_arc(low, high, -1, UNBOUNDED));
        }
        network.surplus.clone_from(&self.pull);
        network.prices = self.lowest_coordinates().iter().map(|coordinate| -coordinate).collect();
        network.settle();
        network.prices.iter().map(|price| -price).collect()
    }
}
