//! The shipped reductions: they agree, their wrong versions do not, and they draw well.

mod agreement;
mod chains;
mod commands;
mod drawings;
mod one_goal;
mod picture;
mod public_interface;
#[path = "../support/mod.rs"]
mod support;
mod wrong_versions;

// For `public_interface`, whose files say `crate::`.
use reductio::{Error, Result, diagram, gadget, game, games, qbf, reduce};

use reductio::check::{Request, Results};

/// The results of a request for one reduction or chain.
fn run(request: &Request) -> Results {
    let results = request.run(|_, _| {}).unwrap().results.remove(0);
    assert!(results.error.is_none(), "{results}");
    results
}
