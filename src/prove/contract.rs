//! Proving a gadget against a contract. The argument opens `certificate/contract.rs`, the checker.

pub(super) mod arena;
pub(super) mod assembly;
mod cases;
mod figure;
mod ideal;
pub(super) mod judge;
mod line;
mod meaning;
mod obligation;
mod outside;
mod plan;
mod record;
mod routes;
pub(super) mod simulation;
mod slime_trail;
#[cfg(test)]
mod soundness;
#[cfg(test)]
mod tests;
pub(super) mod witness;
