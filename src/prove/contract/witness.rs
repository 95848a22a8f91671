//! A witness is a small host in which the real gadget and the ideal one give different winners.

use super::assembly::Assembly;
use super::ideal;
use super::meaning::possible_entries;
use crate::prove::budget::{Budget, Stop};
use crate::prove::host::{self, Host, Outcomes};
use crate::prove::report::Witness;

const RANDOM_HOSTS: usize = 10_000;

/// Tries the bare gadget, and then random hosts.
pub(in crate::prove) fn witness(
    assembly: &Assembly,
    budget: &mut Budget,
) -> Result<Option<Witness>, Stop> {
    let random = host::seeded(RANDOM_HOSTS, |size, random| assembly.random_host(size, random));
    let hosts = bare_hosts(assembly).chain(random);
    let found =
        host::first_difference(hosts, budget, |host, budget| outcomes(host, assembly, budget))?;
    Ok(found.map(|(host, Outcomes { expected, actual })| Witness {
        board: assembly.board(&host).to_value(),
        model_board: None,
        expected,
        actual,
    }))
}

/// The gadget with next to nothing around it, once for each way to enter it first.
pub(super) fn bare_hosts(assembly: &Assembly) -> impl Iterator<Item = Host> {
    let entries = possible_entries(&assembly.contract, &assembly.contract.states[0]);
    entries.map(|entry| assembly.entered(assembly.bare_host(), entry))
}

/// The results with the ideal gadget and with the real one, if the contract settles the first and
/// the board is valid.
pub(super) fn outcomes(
    host: &Host,
    assembly: &Assembly,
    budget: &mut Budget,
) -> Result<Option<Outcomes>, Stop> {
    let expected = match ideal::outcome(host, assembly, budget) {
        Ok(Some(outcome)) => outcome,
        Ok(None) | Err(Stop::TooLarge(_)) => return Ok(None),
        Err(stop) => return Err(stop),
    };
    Ok(host::solve(&assembly.board(host), budget)?.map(|actual| Outcomes { expected, actual }))
}
