//! Lines and polygons with their looks. A writer draws them without knowing what they stand for.

use std::f64::consts::TAU;

use serde::Serialize;

use super::geometry::at_angle;
use crate::diagram::Point;

/// How a shape is painted. Colours are written `#rrggbb`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(crate) struct Look {
    /// The name of its style, in lower-case words.
    #[serde(skip)]
    pub(crate) name: &'static str,
    /// With one, the shape is a polygon, and otherwise a line with round ends.
    pub(crate) fill: Option<&'static str>,
    pub(crate) stroke: Option<&'static str>,
    pub(crate) width: f64,
    /// Whether it covers the edges.
    pub(crate) over: bool,
    /// What the key says of it, if anything.
    #[serde(skip)]
    pub(crate) meaning: Option<&'static str>,
}

impl Look {
    pub(super) const fn line(name: &'static str, colour: &'static str, width: f64) -> Self {
        Self { name, fill: None, stroke: Some(colour), width, over: false, meaning: None }
    }

    pub(super) const fn area(name: &'static str, colour: &'static str) -> Self {
        Self { name, fill: Some(colour), stroke: None, width: 0.0, over: false, meaning: None }
    }

    pub(super) const fn with_rim(self, colour: &'static str, width: f64) -> Self {
        Self { stroke: Some(colour), width, ..self }
    }

    pub(super) const fn over_the_edges(self) -> Self {
        Self { over: true, ..self }
    }

    pub(super) const fn meaning(self, meaning: &'static str) -> Self {
        Self { meaning: Some(meaning), ..self }
    }

    pub(crate) fn through(self, points: impl IntoIterator<Item = Point>) -> Shape {
        Shape { look: self, points: points.into_iter().collect(), vertex: None }
    }

    /// A shape whose points are given from `centre`.
    pub(crate) fn around(self, centre: Point, offsets: impl IntoIterator<Item = Point>) -> Shape {
        self.through(offsets.into_iter().map(|[x, y]| [centre[0] + x, centre[1] + y]))
    }

    pub(super) fn circle(self, centre: Point, radius: f64) -> Shape {
        self.through((0..24).map(|corner| at_angle(centre, TAU * f64::from(corner) / 24.0, radius)))
    }
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Shape {
    #[serde(flatten)]
    pub(crate) look: Look,
    pub(crate) points: Vec<Point>,
    /// It fades while this vertex is deleted.
    pub(crate) vertex: Option<usize>,
}
