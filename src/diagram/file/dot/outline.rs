//! Where the parts of a DOT file stand in its text, so that it can be edited in place.

#![cfg_attr(not(feature = "playground"), allow(dead_code, reason = "only the page edits files"))]

use std::ops::Range;

#[derive(Default)]
pub(super) struct Outline {
    pub(super) is_directed: bool,
    /// `graph` or `digraph`.
    pub(super) keyword: Range<usize>,
    /// Those of nodes and of edges.
    pub(super) statements: Vec<Statement>,
    /// The values of `bb`.
    pub(super) bounding_boxes: Vec<Range<usize>>,
    /// The place of the last `}`.
    pub(super) end: usize,
}

#[derive(Default)]
pub(super) struct Statement {
    /// With any `;` after it.
    pub(super) span: Range<usize>,
    pub(super) is_of_edges: bool,
    /// The nodes that it names outside its subgraphs.
    pub(super) nodes: Vec<Node>,
    pub(super) subgraphs: Vec<Range<usize>>,
    pub(super) edges: Vec<usize>,
    pub(super) attributes: Vec<Attribute>,
}

pub(super) struct Node {
    pub(super) vertex: usize,
    pub(super) name: Range<usize>,
}

pub(super) struct Attribute {
    pub(super) name: String,
    pub(super) value: Range<usize>,
    /// From its name to the end of any separator after it.
    pub(super) span: Range<usize>,
}
