//! Proof by example: a gadget acts as its model. The two are stated as open games, whatever their
//! game, and the rest is a proof on rules.

pub(super) mod judge;
mod ncl;
mod overlap;
mod pairing;
#[cfg(test)]
mod soundness;
mod walk;
mod witness;
