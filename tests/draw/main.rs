//! Pictures, and the playground's server. `tests/browser` tests the pages.

mod boards;
#[cfg(unix)]
mod command;
mod games;
mod geometry;
mod lines;
mod pictures;
#[cfg(unix)]
mod playground;
#[cfg(unix)]
#[path = "../support/mod.rs"]
mod support;
