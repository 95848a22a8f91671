//! An embedding with each face cut into triangles, which is what the drawing methods need.

use std::ops::Range;

use rustc_hash::FxHashMap;

/// The edges around a face, each from the vertex at which the last one ended.
pub(super) type Face = Vec<(usize, usize)>;

pub(super) struct Triangulation {
    /// The graph's own vertices come first.
    pub(super) vertex_count: usize,
    /// For each side of each edge, the third corner of the triangle there.
    pub(super) third: FxHashMap<(usize, usize), usize>,
    /// The ring in the outer face. Its hub is the next vertex, and the last.
    pub(super) outer_ring: Range<usize>,
}

impl Triangulation {
    /// Fills each face with a ring and a hub, which adds no double edge even at a cut vertex.
    /// The last face is the outer one. The graph must be connected, with at least three vertices.
    pub(super) fn of(vertex_count: usize, faces: &[Face]) -> Self {
        let mut all = Self { vertex_count, third: FxHashMap::default(), outer_ring: 0..0 };
        for face in faces {
            let (ring, hub) = (all.vertex_count, all.vertex_count + face.len());
            for (index, &(from, to)) in face.iter().enumerate() {
                let (own, following) = (ring + index, ring + (index + 1) % face.len());
                for [a, b, c] in [[from, to, own], [own, to, following], [own, following, hub]] {
                    all.third.extend([((a, b), c), ((b, c), a), ((c, a), b)]);
                }
            }
            (all.vertex_count, all.outer_ring) = (hub + 1, ring..hub);
        }
        all
    }
}
