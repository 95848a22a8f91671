//! Proof by example: a gadget acts as another, its model. The argument opens `example/simulation.rs`.

mod alone;
mod facts;
pub(super) mod judge;
mod locality;
mod open_game;
mod overlap;
mod pairing;
mod simulation;
#[cfg(test)]
mod soundness;
mod walk;
mod witness;
