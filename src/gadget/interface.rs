//! What a host sees of a gadget.
