//! The cells of a lattice in the plane. Cells that share a side stand 1 apart.

use std::f64::consts::{FRAC_PI_3, FRAC_PI_6};

use crate::diagram::{Lattice, Point};
use crate::view::scene::geometry::at_angle;

pub(super) fn centre(lattice: Lattice, [x, y]: Point) -> Point {
    match lattice {
        Lattice::Hex => [x - y / 2.0, y * FRAC_PI_3.sin()],
        Lattice::Square | Lattice::King => [x, y],
    }
}

/// The corners of the cell around the origin.
pub(super) fn corners(lattice: Lattice) -> Vec<Point> {
    let corner = |index: u8| {
        at_angle([0.0; 2], FRAC_PI_6 + f64::from(index) * FRAC_PI_3, 0.5 / FRAC_PI_6.cos())
    };
    match lattice {
        Lattice::Hex => (0..6).map(corner).collect(),
        Lattice::Square | Lattice::King => vec![[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]],
    }
}
