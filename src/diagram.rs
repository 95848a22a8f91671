//! A [`Graph`] is what people see of a board: names, positions, gadget groups and a legend.

pub(crate) mod cells;
pub(crate) mod embedding;
pub(crate) mod file;
pub(crate) mod graph;
pub(crate) mod lattice;
pub(crate) mod legend;
mod order;
pub(crate) mod structure;
pub(crate) mod translate;

pub use graph::{Graph, Point};
pub use legend::{Legend, Variable};

#[doc(hidden)]
pub use self::{
    graph::Group,
    lattice::{Cell, Lattice},
    legend::Alternative,
};
pub(crate) use structure::Adjacency;
