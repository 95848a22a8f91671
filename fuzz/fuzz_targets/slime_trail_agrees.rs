//! `slime-trail` keeps every property that it claims.
#![no_main]

use reductio::qbf::Formula;
use reductio::reduce::Recipe;

libfuzzer_sys::fuzz_target!(|formula: Formula| {
    reductio_fuzz::findings(Recipe::SLIME_TRAIL, &formula).assert_no_violation();
});
