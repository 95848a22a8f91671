//! Finding the smallest gadget of a role.

pub(super) mod bounds;
mod families;
mod filter;
pub(super) mod find;
mod finder;
mod graphs;
mod guards;
mod patches;
mod skeleton;
pub(super) mod window;
