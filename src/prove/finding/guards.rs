//! Every placing of guards on one graph.

use super::bounds::Bounds;
use super::sieve::Sieve;
use crate::gadget::{Gadget, Guard};
use crate::game::Player;
use crate::prove::budget::Limit;
use crate::prove::contract::arena::Arena;
use crate::prove::contract::judge::is_planar;
use crate::prove::judge::Judge;
use crate::prove::set::{members, only};

/// The gadget with the fewest guards that the judge accepts, if there is one.
pub(super) fn with_fewest_guards(
    mut gadget: Gadget,
    bounds: &Bounds,
    judge: &dyn Judge,
) -> Result<Option<Gadget>, Limit> {
    if gadget.names.len() >= 32 {
        return Err(Limit::Size);
    }
    let contract = gadget.contract.clone().filter(|_| judge.holds_to_the_contract());
    let mut sieve = match &contract {
        Some(contract) if !is_planar(&gadget, contract) => return Ok(None),
        Some(contract) => Some(Sieve::new(Arena::new(&gadget, contract)?)),
        None => None,
    };
    let placings =
        (0..only(gadget.names.len())).filter(|set| set.count_ones() as usize <= bounds.max_goals);
    let mut best: Option<Gadget> = None;
    for blue in placings.clone() {
        judge.budget().keeps_time()?;
        if sieve.as_ref().is_some_and(|sieve| !sieve.has_passages([blue, 0])) {
            continue;
        }
        for red in placings.clone() {
            let count = (blue.count_ones() + red.count_ones()) as usize;
            if count > bounds.max_goals
                || best.as_ref().is_some_and(|best| best.guards.len() <= count)
                || !sieve
                    .as_mut()
                    .map_or(Ok(true), |sieve| sieve.passes([blue, red], judge.budget()))?
            {
                continue;
            }
            let guards = |(set, owner)| {
                members(set).map(move |vertex| Guard { vertex, owner, position: None })
            };
            gadget.guards = [blue, red].into_iter().zip(Player::BOTH).flat_map(guards).collect();
            if bounds.admits(&gadget) && judge.accepts(&gadget)? {
                best = Some(gadget.clone());
            }
        }
    }
    Ok(best)
}
