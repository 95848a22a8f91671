//! On rules with loops, every search agrees with a separate analysis, and its certificate verifies.
#![no_main]

#[path = "../../tests/solvers/retrograde.rs"]
mod retrograde;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut bytes = bytes.iter().copied();
    let below = |bound| bytes.next().map_or(0, usize::from) % bound;
    retrograde::compare(&reductio::generators::endless_rules(below).game().unwrap());
});
