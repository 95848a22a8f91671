//! A promise that no host can call on is met by every gadget. So a contract is refused unless play
//! can reach each of its states, and for each entry and exit a host is found that meets it.

use std::sync::Arc;

use super::assembly::Assembly;
use super::ideal;
use crate::gadget::contract::{Contract, Entry, Exit, State};
use crate::prove::budget::{Budget, Stop};
use crate::{Error, Random, Result};

/// A contract that can be met at all is met by a good share of the hosts.
const HOSTS: usize = 200;

/// An error if the contract is empty. If a limit leaves that open, it gives the limit.
pub(super) fn refuse_if_empty(assembly: &Assembly, budget: &Budget) -> Result<Option<Stop>> {
    let Assembly { gadget, contract, .. } = assembly;
    if !contract.is_from_a_file() {
        return Ok(None);
    }
    let refuse = |state: &State, cause: String| Err(Error::new(cause).at_line(state.line));
    let first = &contract.states[0];
    if possible_entries(contract, first).next().is_none() {
        let cause = "no host can meet this contract: `links` leaves no link to enter by";
        return refuse(first, cause.to_owned());
    }
    for (index, (state, is_reached)) in contract.states.iter().zip(reached(contract)).enumerate() {
        if !is_reached && index + 1 < contract.states.len() {
            return refuse(state, format!("no exit leads to the state `{}`", state.name));
        }
        if let Some(&port) = state.open.iter().find(|&&port| contract.doors_at(port).count() == 0) {
            let port = &gadget.names()[port];
            let cause =
                format!("no host can meet this contract: `{port}` is open, but has no link");
            return refuse(state, cause);
        }
        for entry in possible_entries(contract, state) {
            let alone = |exit: &Exit| Entry { exits: vec![exit.clone()], ..entry.clone() };
            for form in entry.exits.iter().map(alone).chain([entry.clone()]) {
                match can_be_met(assembly, index, &form, &mut budget.clone()) {
                    Ok(true) => continue,
                    Ok(false) => {}
                    Err(stop) => return Ok(Some(stop)),
                }
                let (entering, ending) = (form.in_words(gadget), contract.ending(&form, gadget));
                let cause = format!(
                    "no host can meet this contract: in the state `{}`, if {entering}, {ending}; \
                     and that settles the winner in no host that was tried. Say who moves out and \
                     who chooses, and give the exit a link",
                    state.name
                );
                return refuse(state, cause);
            }
        }
    }
    Ok(None)
}

pub(super) fn possible_entries<'a>(
    contract: &'a Contract,
    state: &'a State,
) -> impl Iterator<Item = &'a Entry> + Clone {
    let has_link = |entry: &&Entry| contract.doors_at(entry.port).count() > 0;
    state.entries.iter().filter(move |entry| !contract.entry_uses_a_link() || has_link(entry))
}

/// For each state, whether exits that can be taken lead to it.
fn reached(contract: &Contract) -> Vec<bool> {
    let mut is_reached = vec![false; contract.states.len()];
    let mut pending = vec![0];
    while let Some(index) = pending.pop() {
        if std::mem::replace(&mut is_reached[index], true) {
            continue;
        }
        let state = &contract.states[index];
        for entry in possible_entries(contract, state) {
            let can_be_taken = |exit: &&Exit| {
                let used = usize::from(contract.entry_uses_a_link() && exit.port == entry.port);
                let guard = state.guard_beyond(exit.port);
                contract.doors_at(exit.port).count() > used
                    && exit.leavers().any(|leaver| guard != Some(leaver.opponent()))
            };
            pending.extend(entry.exits.iter().filter(can_be_taken).map(|exit| exit.then));
        }
    }
    is_reached
}

/// Whether the ideal gadget settles the winner of some host whose play begins with this entry.
fn can_be_met(
    assembly: &Assembly,
    state: usize,
    entry: &Entry,
    budget: &mut Budget,
) -> Result<bool, Stop> {
    // The state is put first, with this entry alone. The rest keep their order, one place on.
    let mut contract = Contract::clone(&assembly.contract);
    let first = State { entries: vec![entry.clone()], ..contract.states[state].clone() };
    contract.states.insert(0, first);
    let entries = contract.states.iter_mut().flat_map(|state| &mut state.entries);
    entries.flat_map(|entry| &mut entry.exits).for_each(|exit| exit.then += 1);
    let contract = Arc::new(contract);
    let assembly = Assembly::of_one(&assembly.gadget, &contract);
    let mut random = Random::new(0, 0);
    let random_hosts = (0..HOSTS).map(|index| assembly.random_host(1 + index % 4, &mut random));
    let (mut too_large, mut has_played_one) = (None, false);
    for host in std::iter::once(assembly.bare_host()).chain(random_hosts) {
        match ideal::outcome(&assembly.entered(host, entry), &assembly, budget) {
            Ok(Some(_)) => return Ok(true),
            Ok(None) => has_played_one = true,
            Err(stop @ Stop::TooLarge(_)) => too_large = Some(stop),
            Err(stop) => return Err(stop),
        }
    }
    too_large.filter(|_| !has_played_one).map_or(Ok(false), Err)
}
