//! Board files: our own JSON, and the graph files of other tools with the options that complete them.

mod fields;
mod options;
mod read;
mod read_cells;
mod read_circuit;
pub(crate) mod read_copies;
mod read_graph;
mod read_puzzle;
mod read_rules;
mod read_setup;
mod write;

pub use options::ReadOptions;

const FORMAT: u32 = 1;
