//! Finding the smallest gadget of a role.

mod bare_graph;
pub(super) mod bounds;
mod families;
mod filter;
pub(super) mod find;
mod finder;
mod graphs;
mod guards;
mod own_cells;
mod patches;
pub(super) mod window;
