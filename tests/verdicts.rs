//! No false "agreed", and no lost campaign.

#[path = "verdicts/changed_reductions.rs"]
mod changed_reductions;
#[path = "verdicts/empty_runs.rs"]
mod empty_runs;
#[path = "../benches/slips/family.rs"]
#[allow(dead_code, reason = "the benchmark names the kinds")]
mod family;
#[path = "verdicts/in_process.rs"]
mod in_process;
mod support;

#[cfg(unix)]
#[path = "verdicts/campaigns.rs"]
mod campaigns;
#[cfg(unix)]
#[path = "verdicts/chains.rs"]
mod chains;
#[cfg(unix)]
#[path = "verdicts/reports.rs"]
mod reports;

#[test]
fn a_default_run_catches_every_planted_slip() {
    let formulas = family::default_run(77);
    let mut missed = family::all();
    missed.retain(|slip| slip.first_caught_by(&formulas).is_none());
    assert!(missed.is_empty(), "{missed:?}");
    // The exhaustive cases alone do not.
    assert_eq!(family::Slip::CutAtWidth(7).first_caught_by(&formulas[..200]), None);
}
