//! The solvers that work from the structure of a game's rules, through the public interface.

#[path = "structure/boards.rs"]
mod boards;
#[path = "structure/limits.rs"]
mod limits;
#[path = "structure/nimbers.rs"]
mod nimbers;
#[path = "structure/proofs.rs"]
mod proofs;
#[path = "structure/reach.rs"]
mod reach;
mod support;
#[path = "structure/tables.rs"]
mod tables;
