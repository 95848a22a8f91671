//! Checks a proof that a gadget keeps its contract.
