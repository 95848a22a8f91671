//! `slime-trail-as-described` is known to fail, but has the right winner while no literal is in two clauses.
#![no_main]

use reductio::qbf::Formula;
use reductio::reduce::Recipe;

libfuzzer_sys::fuzz_target!(|formula: Formula| {
    let clauses_with =
        |literal| formula.clauses().iter().filter(|clause| clause.contains(literal)).count();
    if formula.clauses().iter().flatten().all(|literal| clauses_with(literal) == 1) {
        let findings = reductio_fuzz::findings(Recipe::SLIME_TRAIL_AS_DESCRIBED, &formula);
        assert!(findings.violations.iter().all(|found| found.property != "winner"), "{formula}");
    }
});
