//! Refusing a board that would be too large, before it is built.

use crate::{Error, Result};

/// The most vertices, or edges, that a shipped reduction builds.
const MAX_PARTS: usize = 20_000_000;

/// Refuses a board before it is built, given about how many `parts` it would have, such as `"edges"`.
pub fn refuse_if_too_large(count: usize, parts: &str) -> Result<()> {
    if count > MAX_PARTS {
        let cause = format!("the board would have about {count} {parts}; the limit is {MAX_PARTS}");
        return Err(Error::of_kind(crate::ErrorKind::TooLarge, cause));
    }
    Ok(())
}
