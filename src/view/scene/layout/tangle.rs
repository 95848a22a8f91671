//! Whether a drawing has a crossing, or an edge that runs through a vertex.

use crate::diagram::Point;
use crate::view::scene::geometry::{Bounds, cross, distance_to_segment};

/// Each segment comes with the vertices at the ends of its edge.
pub(super) fn is_tangled(
    segments: &[([Point; 2], [usize; 2])],
    vertices: &[Point],
    clearance: f64,
) -> bool {
    segments.iter().enumerate().any(|(index, &(segment, ends))| {
        let near = Bounds::of(segment).padded(clearance);
        let grazes = |(vertex, &at): (usize, &Point)| {
            near.meets(Bounds::of([at]))
                && !ends.contains(&vertex)
                && distance_to_segment(at, segment) < clearance
        };
        segments[..index].iter().any(|other| cross(segment, other.0))
            || vertices.iter().enumerate().any(grazes)
    })
}
