//! An outside is all that play inside a gadget can tell about the host during one visit.
//! `certificate/contract/visit.rs` says why there are finitely many, and fixes their order.

use std::rc::Rc;

use crate::gadget::Gadget;
use crate::gadget::contract::{Contract, Entry, State};
use crate::game::Player;
use crate::prove::report::Visit;
use crate::prove::set::{Set, members, only, set_of};

/// What lies behind one door.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Beyond {
    /// Whether the door can be taken, whatever is left of the gadget.
    pub(super) is_open: bool,
    /// If not: the ports that the host joins it to.
    pub(super) ports: Set,
    pub(super) guard: Option<Player>,
}

#[derive(Clone, Debug)]
pub(super) struct Outside {
    pub(super) beyond: Rc<[Beyond]>,
    /// The doors that the contract's assumptions leave undecided.
    free: Rc<[usize]>,
}

impl Outside {
    /// The outside at an entry in which every door is open, but for the link that the token came by.
    pub(super) fn open(contract: &Contract, state: &State, entry: &Entry, left: Set) -> Self {
        let (doors, rules) = (&contract.doors, contract.rules);
        let used = contract.doors_at(entry.port).next().filter(|_| contract.entry_uses_a_link());
        let (mut beyond, mut free) = (Vec::with_capacity(doors.len()), Vec::new());
        for (door, &port) in doors.iter().enumerate() {
            let is_open = Some(door) != used;
            let guard = state.guard_beyond(port).filter(|_| is_open);
            beyond.push(Beyond { is_open, ports: 0, guard });
            // Play cannot use a deleted port's link, but an exit of the contract might.
            let matters = left & only(port) != 0 || !entry.exits.is_empty();
            if is_open
                && matters
                && guard.is_none()
                && !state.open.contains(&port)
                && !rules.deletes_edges()
            {
                free.push(door);
            }
        }
        Self { beyond: beyond.into(), free: free.into() }
    }

    /// This outside, and every other that decides its free doors in another way.
    pub(super) fn variants<'a>(self, contract: &'a Contract) -> impl Iterator<Item = Self> + 'a {
        let has_regions = contract.rules.keeps_a_goal_in_reach();
        // Each free door's region. Region 0 has a goal; the rest are numbered by their first door.
        let next = move |regions: &Vec<usize>| {
            let most = |place: usize| {
                if has_regions {
                    regions[..place].iter().max().map_or(1, |most| most + 1)
                } else {
                    1
                }
            };
            let place = (0..regions.len()).rev().find(|&place| regions[place] < most(place))?;
            let mut regions = regions.clone();
            regions[place] += 1;
            regions[place + 1..].fill(0);
            Some(regions)
        };
        std::iter::successors(Some(vec![0; self.free.len()]), next).map(move |regions| {
            let mut variant = self.clone();
            let beyond = Rc::make_mut(&mut variant.beyond);
            let doors = || self.free.iter().copied().zip(regions.iter().copied());
            for (door, region) in doors().filter(|&(_, region)| region > 0) {
                let joined = doors().filter(|&(other, its_region)| {
                    has_regions && its_region == region && other != door
                });
                let ports = set_of(joined.map(|(other, _)| contract.doors[other]));
                beyond[door] = Beyond { is_open: false, ports, guard: None };
            }
            variant
        })
    }

    /// A visit that has got as far as its entry.
    pub(super) fn visit(&self, entry: &Entry, contract: &Contract, gadget: &Gadget) -> Visit {
        Visit {
            entry: entry.in_words(gadget) + &self.in_words(contract, gadget),
            moves: vec![gadget.names()[entry.port].clone()],
        }
    }

    /// The doors that are not open, as a phrase that can end a sentence.
    pub(super) fn in_words(&self, contract: &Contract, gadget: &Gadget) -> String {
        let closed = self.free.iter().filter(|&&door| !self.beyond[door].is_open);
        let phrase = |&door: &usize| {
            let port = &gadget.names()[contract.doors[door]];
            match members(self.beyond[door].ports).collect::<Vec<_>>()[..] {
                [] => format!(", with a link of {port} closed"),
                ref ports => {
                    format!(", with a link of {port} leading only back to {}", gadget.listed(ports))
                }
            }
        };
        closed.map(phrase).collect()
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::gadget::Gadgets;

    /// Random hosts too seldom join two links without a goal to show that such outsides are tried.
    #[test]
    fn the_outsides_of_three_free_links_are_all_partitions_of_them_and_a_goal() {
        let gadget = Gadgets::default().get("crossover").clone();
        let contract = gadget.contract.as_ref().unwrap();
        let fresh = &contract.states[0];
        let open = Outside::open(contract, fresh, &fresh.entries[0], Set::MAX);
        let outsides: BTreeSet<String> =
            open.variants(contract).map(|outside| outside.in_words(contract, &gadget)).collect();
        assert_eq!(outsides.len(), 15, "the fourth Bell number");
    }
}
