//! Refusing a board that would be too large, before it is built.

use std::cell::Cell;

use crate::{Error, Result};

/// The most vertices, or edges, that a shipped reduction builds.
const MAX_PARTS: usize = 20_000_000;

thread_local! {
    /// The parts that the build under way may have, or `None` once it has asked for more. It is kept
    /// here so that it reaches any reduction, which is a plain function of its instance.
    static BUDGET: Cell<Option<usize>> = const { Cell::new(Some(MAX_PARTS)) };
}

/// Runs a build under a lower limit. `None` if that refused it.
pub(crate) fn within_parts<T>(most: usize, build: impl FnOnce() -> Result<T>) -> Result<Option<T>> {
    struct Restore(Option<usize>);
    impl Drop for Restore {
        fn drop(&mut self) {
            BUDGET.set(self.0);
        }
    }
    let _restore = Restore(BUDGET.replace(Some(most)));
    let built = build();
    if BUDGET.get().is_some() { built.map(Some) } else { Ok(None) }
}

/// Refuses a board before it is built, given about how many `parts` it would have, such as `"edges"`.
pub fn refuse_if_too_large(count: usize, parts: &str) -> Result<()> {
    let limit = BUDGET.get().map_or(0, |budget| budget.min(MAX_PARTS));
    if count > limit {
        if limit < MAX_PARTS {
            BUDGET.set(None);
        }
        let cause = format!("the board would have about {count} {parts}; the limit is {limit}");
        return Err(Error::of_kind(crate::ErrorKind::TooLarge, cause));
    }
    Ok(())
}
