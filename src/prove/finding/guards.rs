//! Every placing of guards on one graph.

use super::bounds::Bounds;
use super::filter::GuardFilter;
use crate::gadget::{Gadget, Guard};
use crate::game::Player;
use crate::prove::budget::Stop;
use crate::prove::contract::arena::GadgetArena;
use crate::prove::contract::judge::is_planar;
use crate::prove::judge::Judge;
use crate::prove::set::{members, only};

/// The gadget with the fewest guards that the judge accepts, if there is one.
pub(super) fn with_fewest_guards(
    mut gadget: Gadget,
    bounds: &Bounds,
    judge: &dyn Judge,
) -> Result<Option<Gadget>, Stop> {
    if gadget.names().len() >= 32 {
        return Err(Stop::TooLarge("guards are placed on up to 31 vertices"));
    }
    let contract = gadget.contract.clone().filter(|_| judge.holds_to_the_contract());
    let mut filter = match &contract {
        Some(contract) if !is_planar(&gadget, contract) => return Ok(None),
        Some(contract) => Some(GuardFilter::new(GadgetArena::new(&gadget, contract)?)),
        None => None,
    };
    let placings = 0..only(gadget.names().len());
    let mut best: Option<Gadget> = None;
    for blue in placings.clone() {
        judge.budget().check_clock()?;
        if blue.count_ones() as usize > bounds.max_goals
            || filter.as_ref().is_some_and(|filter| !filter.has_passages([blue, 0]))
        {
            continue;
        }
        for red in placings.clone() {
            if red % 4096 == 4095 {
                judge.budget().check_clock()?;
            }
            let count = (blue.count_ones() + red.count_ones()) as usize;
            if count > bounds.max_goals
                || best.as_ref().is_some_and(|best| best.guards.len() <= count)
                || !filter
                    .as_mut()
                    .map_or(Ok(true), |filter| filter.passes([blue, red], judge.budget()))?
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
