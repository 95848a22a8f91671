//! A judge says which gadgets will do for a role. Repair and the search for gadgets ask no more.

use rayon::prelude::*;

use super::budget::{Budget, Stop};
use crate::gadget::Gadget;

pub(super) trait Judge: Sync {
    fn budget(&self) -> &Budget;

    fn accepts(&self, gadget: &Gadget) -> Result<bool, Stop>;

    /// The error of the user's game, if one has made it stop.
    fn failure(&self) -> crate::Result<()> {
        Ok(())
    }

    /// What is true of a gadget that it accepts, to end "there is none that …".
    fn acceptance(&self) -> &'static str;

    /// What a gadget that it accepts needs from its host.
    fn assumptions(&self, _like: &Gadget) -> Vec<String> {
        Vec::new()
    }

    /// An accepted gadget that states no play, with as much of it as can be found and proved.
    fn with_play(&self, gadget: Gadget) -> Gadget {
        gadget
    }

    /// Whether it accepts only gadgets that meet their own contract.
    fn holds_to_the_contract(&self) -> bool {
        false
    }

    /// Whether it learns from each gadget, and so must get them in order.
    fn learns(&self) -> bool {
        false
    }
}

/// What `try_one` finds in the first candidate in which it finds anything, on all cores if the judge allows.
pub(super) fn first_found<C: Sync, T: Send>(
    judge: &dyn Judge,
    candidates: &[C],
    try_one: impl Fn(&C) -> Result<Option<T>, Stop> + Sync,
) -> Result<Option<T>, Stop> {
    let found = |candidate: &C| try_one(candidate).transpose();
    if judge.learns() {
        candidates.iter().find_map(found).transpose()
    } else {
        candidates.par_iter().find_map_first(found).transpose()
    }
}
