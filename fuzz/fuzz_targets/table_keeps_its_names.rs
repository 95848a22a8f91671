//! Any text under a CSV heading gives a valid board, and names that are quoted come back as they are.
#![no_main]

use reductio::gadget::BoardOptions;
use reductio::games::Ruleset;

libfuzzer_sys::fuzz_target!(|text: &str| {
    reductio_fuzz::graph_round_trips(&format!("note,target,source\n{text}"));

    // With `.` or `+`, a name may be another spelling of a number, which is refused.
    let is_name = |name: &&str| {
        !name.is_empty() && name.trim() == *name && !name.contains(['\r', '\u{fffd}', '.', '+'])
    };
    let names: Vec<&str> = text.split('|').filter(is_name).collect();
    let row = |name: &&str| format!("0;;\"{}\"\n", name.replace('"', "\"\""));
    let table = format!("from;note;to\n{}", names.iter().map(row).collect::<String>());
    let board = BoardOptions::of_game(Ruleset::NODE_KAYLES).read(&table).unwrap();
    let graph = board.graph();
    let heads: Vec<&str> = graph.edges().iter().map(|edge| &*graph.names()[edge.1]).collect();
    assert_eq!(heads, names);
});
