//! Shrinking: taking single steps that keep a failure, until none is left.

use super::DynSource;
use crate::Result;
use crate::reduce::AnyInstance;

/// The smallest failing instance found, and whether it is minimal: the search stops once it `is_over`.
pub(super) fn shrink(
    source: &DynSource,
    mut instance: AnyInstance,
    is_over: impl Fn() -> bool,
    mut fails: impl FnMut(&AnyInstance) -> Result<bool>,
) -> Result<(AnyInstance, bool)> {
    // Steps that came before the last success most likely still fail to help, so they are tried last.
    let mut resume = 0;
    loop {
        let mut smaller = None;
        let later = source.shrink(&instance).enumerate().skip(resume);
        for (step, candidate) in later.chain(source.shrink(&instance).enumerate().take(resume)) {
            if is_over() {
                break;
            }
            if fails(&candidate)? {
                smaller = Some((step, candidate));
                break;
            }
        }
        match smaller {
            Some(found) => (resume, instance) = found,
            None => return Ok((instance, !is_over())),
        }
    }
}
