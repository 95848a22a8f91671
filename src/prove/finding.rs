//! Finding the smallest gadget of a role.

pub(super) mod bounds;
mod families;
pub(super) mod find;
mod guards;
mod patches;
mod sieve;
mod skeleton;
pub(super) mod window;
