//! `pseudoarc` keeps the winner of any directed board.
#![no_main]

use reductio::check::{Options, Setups, examine};
use reductio::game::{Board, Rules};
use reductio::reduce::Recipe;

libfuzzer_sys::fuzz_target!(|any: Board| {
    // Two dozen parallel arcs would take minutes.
    let arcs = any.edges.into_iter().take(10).collect();
    let board = Board::new(Rules::DirectedEdgeGeography, any.vertex_count, arcs);
    let findings = examine(
        &Setups::new(board.rules.into()),
        &*Recipe::PSEUDOARC.reduction(&Default::default()),
        &board.into(),
        &Options::default(),
    );
    findings.unwrap().assert_no_violation();
});
