//! Points, segments and boxes in the plane.

use crate::diagram::Point;

/// The point `share` of the way from one point to another.
pub(crate) fn between(from: Point, to: Point, share: f64) -> Point {
    [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * share)
}

pub(crate) fn distance(one: Point, other: Point) -> f64 {
    let [x, y] = [one[0] - other[0], one[1] - other[1]];
    (x * x + y * y).sqrt()
}

/// The point `length` away from `from`, on the way to `to`.
pub(crate) fn towards(from: Point, to: Point, length: f64) -> Point {
    between(from, to, length / distance(from, to).max(1e-9))
}

pub(crate) fn at_angle(from: Point, angle: f64, length: f64) -> Point {
    [from[0] + length * angle.cos(), from[1] + length * angle.sin()]
}

pub(crate) fn angle(from: Point, to: Point) -> f64 {
    (to[1] - from[1]).atan2(to[0] - from[0])
}

pub(crate) fn centre(points: &[Point]) -> Point {
    [0, 1].map(|axis| points.iter().map(|point| point[axis]).sum::<f64>() / points.len() as f64)
}

/// Twice the signed area of a triangle.
fn turn(first: Point, second: Point, third: Point) -> f64 {
    (second[0] - first[0]) * (third[1] - first[1]) - (second[1] - first[1]) * (third[0] - first[0])
}

/// Whether two segments pass through each other. Sharing an end is no crossing.
pub(crate) fn cross([a, b]: [Point; 2], [c, d]: [Point; 2]) -> bool {
    turn(a, b, c) * turn(a, b, d) < 0.0 && turn(c, d, a) * turn(c, d, b) < 0.0
}

pub(crate) fn distance_to_segment(point: Point, segment: [Point; 2]) -> f64 {
    distance(point, nearest_on_segment(point, segment))
}

pub(crate) fn nearest_on_segment(point: Point, [from, to]: [Point; 2]) -> Point {
    let along = |to: Point, axis: usize| to[axis] - from[axis];
    let dot = |other: Point| along(other, 0) * along(to, 0) + along(other, 1) * along(to, 1);
    between(from, to, (dot(point) / dot(to).max(1e-18)).clamp(0.0, 1.0))
}

/// The middle of a path's longest segment, and that segment's direction.
pub(crate) fn middle(path: &[Point]) -> (Point, f64) {
    let length = |segment: &&[Point]| distance(segment[0], segment[1]);
    let longest = path.windows(2).max_by(|one, other| length(one).total_cmp(&length(other)));
    longest.map_or_else(Default::default, |ends| {
        (between(ends[0], ends[1], 0.5), angle(ends[0], ends[1]))
    })
}

/// The members that are corners of their convex hull, in order around it.
pub(crate) fn hull(members: &[usize], at: impl Fn(usize) -> Point) -> Vec<usize> {
    let mut sorted = members.to_vec();
    sorted.sort_by(|&one, &other| at(one).partial_cmp(&at(other)).expect("positions are finite"));
    let mut corners = Vec::new();
    for _ in 0..2 {
        let floor = corners.len();
        for &member in &sorted {
            while let [.., before, last] = corners[floor..]
                && turn(at(before), at(last), at(member)) <= 0.0
            {
                corners.pop();
            }
            corners.push(member);
        }
        corners.pop();
        sorted.reverse();
    }
    corners
}

/// Whether a point lies inside a polygon whose corners are in the order that [`hull`] gives.
pub(crate) fn encloses(corners: &[Point], point: Point) -> bool {
    let following = corners.iter().cycle().skip(1);
    corners.iter().zip(following).all(|(&from, &to)| turn(from, to, point) > 0.0)
}

/// An upright rectangle.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bounds {
    pub(crate) low: Point,
    pub(crate) high: Point,
}

impl Bounds {
    pub(crate) fn of(points: impl IntoIterator<Item = Point>) -> Self {
        let mut points = points.into_iter();
        let first = points.next().unwrap_or_default();
        points.fold(Self { low: first, high: first }, |Self { low, high }, point| Self {
            low: [0, 1].map(|axis| low[axis].min(point[axis])),
            high: [0, 1].map(|axis| high[axis].max(point[axis])),
        })
    }

    pub(crate) fn padded(self, margin: f64) -> Self {
        Self { low: self.low.map(|low| low - margin), high: self.high.map(|high| high + margin) }
    }

    pub(crate) fn corners(self) -> [Point; 2] {
        [self.low, self.high]
    }

    pub(crate) fn size(self) -> Point {
        [0, 1].map(|axis| self.high[axis] - self.low[axis])
    }

    pub(crate) fn meets(self, other: Self) -> bool {
        (0..2).all(|axis| self.low[axis] <= other.high[axis] && other.low[axis] <= self.high[axis])
    }
}

/// A number for a file: at most so many decimals, and no `-0`.
pub(crate) fn rounded(number: f64, decimals: i32) -> f64 {
    (number * 10_f64.powi(decimals)).round() / 10_f64.powi(decimals) + 0.0
}

/// The value that has this share of the others below it.
pub(crate) fn quantile(mut values: Vec<f64>, share: f64) -> Option<f64> {
    values.sort_by(f64::total_cmp);
    values.get((values.len() as f64 * share) as usize).copied()
}
