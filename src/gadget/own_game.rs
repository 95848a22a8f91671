//! Gadgets in a game of the user's own.
