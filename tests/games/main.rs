//! Rules boards, the shipped games, and any game as a source.

mod circuits;
mod files;
mod lattices;
mod naive;
mod puzzles;
mod sources;
#[path = "../support/mod.rs"]
mod support;

#[cfg(unix)]
mod command_line;
