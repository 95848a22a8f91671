//! Obligations: what the ideal gadget offers a player on one visit, and so the real one must.

use itertools::iproduct;

use super::arena::ArenaPosition;
use super::outside::Outside;
use crate::certificate::contract::Choice;
use crate::gadget::contract::{Contract, Entry, Exit};
use crate::game::Player;
use crate::prove::budget::{BoundedMap, MemoryPool, Stop};
use crate::prove::objective::Objective;
use crate::prove::set::set_of;

const MAX_OBLIGATIONS: usize = 1 << 20;

/// One way out that an obligation allows.
#[derive(Clone, Copy, Debug)]
pub(super) struct Target {
    pub(super) door: usize,
    pub(super) by: Player,
    pub(super) then: usize,
}

/// A player's task on one visit: to meet the objective inside, or to reach a target.
pub(in crate::prove) struct Obligation {
    pub(super) objective: Objective,
    pub(super) outside: Outside,
    pub(super) targets: Vec<Target>,
    /// Takes later visits on trust. That proves nothing, but shows how far a player can get.
    pub(super) is_trusting: bool,
    pub(super) known: BoundedMap<ArenaPosition, bool>,
    /// The first few good moves that the player was found to have, where there was a choice.
    pub(super) choices: Vec<Choice>,
}

impl Obligation {
    pub(super) fn new(
        objective: Objective,
        outside: &Outside,
        targets: Vec<Target>,
        pool: &MemoryPool,
    ) -> Self {
        Self {
            objective,
            outside: outside.clone(),
            targets,
            is_trusting: false,
            known: pool.table(),
            choices: Vec::new(),
        }
    }
}

/// The targets of each way to play an entry of the ideal gadget that does not lose there and then.
/// `exits` are the ones still to be had.
pub(super) fn obligations(
    contract: &Contract,
    objective: Objective,
    entry: &Entry,
    exits: &[Exit],
    outside: &Outside,
    pool: &MemoryPool,
) -> Result<Vec<Vec<Target>>, Stop> {
    if let Some(outcome) = entry.outcome {
        return Ok(vec![Vec::new(); usize::from(objective.is_met_by(outcome))]);
    }
    let through = exits.iter().map(|exit| ways_through(contract, objective.player, exit, outside));
    if entry.chooser == Some(objective.player) {
        return Ok(through.flatten().collect());
    }
    // The opponent picks the exit, so the player needs a way through each.
    let mut ways: Vec<Vec<Target>> = vec![Vec::new()];
    for own in through {
        let count = ways.len() * own.len();
        if count > MAX_OBLIGATIONS {
            return Err(Stop::TooLarge("an entry may be played in a million ways"));
        }
        let length = |ways: &[Vec<Target>]| ways.first().map_or(0, Vec::len);
        pool.holds(2 * count * (length(&ways) + length(&own) + 1) * size_of::<Target>())?;
        ways = iproduct!(&ways, &own).map(|(way, more)| [&way[..], more].concat()).collect();
    }
    Ok(ways)
}

/// The player picks a door that is sure to be legal. The opponent may take any.
fn ways_through(
    contract: &Contract,
    player: Player,
    exit: &Exit,
    outside: &Outside,
) -> Vec<Vec<Target>> {
    let targets = |by: Player| {
        contract.doors_at(exit.port).map(move |door| Target { door, by, then: exit.then })
    };
    let theirs: Vec<Target> = exit.leavers().filter(|&by| by != player).flat_map(targets).collect();
    if exit.by == Some(player.opponent()) {
        return vec![theirs];
    }
    let promised = set_of(contract.states[exit.then].goals.iter().copied());
    let is_sure = |target: &Target| {
        outside.beyond[target.door].is_open || outside.beyond[target.door].ports & promised != 0
    };
    targets(player).filter(is_sure).map(|own| [&theirs[..], &[own]].concat()).collect()
}
