//! Well-known boards, whose answers others have published.

use reductio::game::Outcome;
use reductio::games::Ruleset;
use serde_json::json;

use crate::boards::{chomp, clobber, dominoes, grid, hex, queens};
use crate::support::{Bench, Fallible, print_header, ratio, seconds};

pub fn known(bench: &Bench) -> Fallible<()> {
    print_header("Well-known boards", &["Board", "Answer", "Time"]);
    let mut boards = Vec::new();
    // OEIS A316632 and A344227.
    for (columns, nimber) in [(14, 4), (15, 1), (16, 3)] {
        let board = grid(Ruleset::NODE_KAYLES, 3, columns);
        boards.push((format!("Node Kayles, 3×{columns} grid"), board, json!(nimber)));
    }
    for (size, nimber) in [(9, 1), (10, 0), (11, 1), (12, 0), (13, 1)] {
        boards.push((format!("Node Kayles, {size}×{size} queens"), queens(size), json!(nimber)));
    }
    // Won by stealing the strategy.
    boards.push(("Chomp, 8×10".to_owned(), chomp(8, 10), json!(Outcome::First)));
    boards.push(("Hex as Maker–Breaker, 6×6".to_owned(), hex(6), json!(Outcome::First)));
    // The results of MCGS for two rows; on four, this project's memo search.
    for (rows, columns, winner) in [(4, 5, Outcome::First), (2, 12, Outcome::Second)] {
        boards.push((format!("Clobber, {rows}×{columns}"), clobber(rows, columns), json!(winner)));
    }
    // Domineering's winners are well known. In Cram on an even square, the second player mirrors each
    // move through the centre.
    for (size, winner) in
        [(5, Outcome::Second), (6, Outcome::First), (7, Outcome::First), (8, Outcome::First)]
    {
        boards.push((
            format!("Domineering, {size}×{size}"),
            dominoes(size, size, false),
            json!(winner),
        ));
    }
    boards.push(("Cram, 6×6".to_owned(), dominoes(6, 6, true), json!(Outcome::Second)));
    for (name, board, answer) in boards {
        let time = seconds(bench.confirm_rules(&board, &answer)?);
        println!("| {name} | {} | {time} |", answer.to_string().trim_matches('"'));
    }
    Ok(())
}

/// Prints the CPU seconds that the value of a game on the 4×4 grid takes, and whether it is at most 0.
const PEER: &str = r#"
import sys, time, cgt_py
edges = [(v, v + 1) for v in range(16) if v % 4 < 3] + [(v, v + 4) for v in range(12)]
game = getattr(cgt_py, sys.argv[1])(cgt_py.Graph(16, edges))
started = time.process_time()
value = game.canonical_form
print(time.process_time() - started, value <= cgt_py.CanonicalForm(0))"#;

/// cgt-py computes a game's whole value, which is more than who wins. Its start-up is not counted.
pub fn peer(bench: &Bench, python: &str) -> Fallible<()> {
    print_header("On the 4×4 grid", &["Game", "cgt-py, the value", "The winner", "Faster by"]);
    for (name, ruleset) in [("Snort", Ruleset::SNORT), ("Col", Ruleset::COL)] {
        let run = bench.time(&[python, "-c", PEER, name])?;
        let (theirs, is_lost) = run.output.trim().split_once(' ').ok_or("cgt-py gave no answer")?;
        let winner = if is_lost == "True" { Outcome::Second } else { Outcome::First };
        let theirs: f64 = theirs.parse()?;
        let own = bench.confirm_rules(&grid(ruleset, 4, 4), winner)?.ok_or("past the limit")?;
        let times = [theirs, own].map(|time| seconds(Some(time))).join(" | ");
        println!("| {name} | {times} | {} |", ratio(theirs / own));
    }
    Ok(())
}
