//! Changing a gadget: single edits, mutation and repair.

pub(super) mod choices;
pub(super) mod edit;
pub(super) mod mutate;
pub(super) mod mutation;
pub(super) mod repair;
