//! Boards with pools of spare moves, long solo phases and many parts, as published proofs build them.

use itertools::Itertools;
use reductio::Random;
use reductio::game::{Board, Outcome, Rules};
use reductio::games::Setup;

use crate::boards::{clobber, dominoes};
use crate::proofs::{STORED, arc_kayles, col_circuit, stored_path};
use crate::support::{Bench, Fallible, print_header, print_row, ratio, seconds};

pub fn proofs(bench: &Bench) -> Fallible<()> {
    print_header("The boards of proofs", &["Board", "Winner", "Time"]);
    let formulas: [&[&[usize]]; 2] = [&[&[0, 1], &[1, 2, 3], &[0, 2]], &[&[0], &[1, 2], &[1, 3]]];
    let mut boards = Vec::new();
    for clauses in formulas {
        boards.push(("Arc Kayles, 4 variables and 3 clauses".to_owned(), arc_kayles(4, clauses)));
    }
    for winner in [Outcome::First, Outcome::Second] {
        let mut circuits = (0..).map(|seed| col_circuit(6, 24, &mut Random::new(seed, 0)));
        let board = circuits.find(|(_, found)| *found == winner).ok_or("no such circuit")?;
        boards.push(("Col, 6 variables and 24 gates".to_owned(), board));
    }
    for (name, winner) in &STORED[..2] {
        let setup: Setup = reductio::files::read(stored_path(name), str::parse)?;
        boards.push((name.to_string(), (setup.rules()?, *winner)));
    }
    for (name, (board, winner)) in boards {
        print_row(&[name, format!("{winner:?}"), seconds(bench.confirm_rules(&board, winner)?)]);
    }
    Ok(())
}

/// Cram's nimbers are those of Beling's impartial-games, whose command is `igsolve`.
pub fn cram(bench: &Bench, igsolve: Option<&str>) -> Fallible<()> {
    print_header("Cram", &["Board", "Nimber", "Time", "Over igsolve"]);
    for (rows, columns, nimber) in [(4, 9, 1), (5, 6, 2), (5, 7, 1)] {
        let own = bench.confirm_rules(&dominoes(rows, columns, true), nimber)?;
        let mut over = String::new();
        if let Some((own, igsolve)) = own.zip(igsolve) {
            let size = ["-r", &rows.to_string(), "-c", &columns.to_string()];
            over = ratio(own / bench.time(&[&[igsolve, "cram"], &size[..]].concat())?.seconds);
        }
        print_row(&[format!("{rows}×{columns}"), nimber.to_string(), seconds(own), over]);
    }
    Ok(())
}

/// The worst of each family, in the default's time less 50 ms over that of `--search memo`.
pub fn against_memo(bench: &Bench) -> Fallible<()> {
    print_header("The default against memo", &["Boards", "That memo solves", "Worst ratio"]);
    let row = |name: &str, boards: &mut dyn Iterator<Item = Fallible<String>>| -> Fallible<()> {
        let (mut count, mut worst) = (0, 0.0_f64);
        for board in boards {
            let board = board?;
            let Some((memo, winner)) = bench.solve(&board, "memo")? else { continue };
            let own = bench.confirm(&board, winner)?.unwrap_or(f64::INFINITY);
            (count, worst) = (count + 1, worst.max((own - 0.05) / memo));
        }
        print_row(&[name.to_owned(), count.to_string(), ratio(worst)]);
        Ok(())
    };
    for (name, _) in &STORED[2..] {
        row(name, &mut [Ok(stored_path(name))].into_iter())?;
    }
    for (rules, vertices, edges) in [
        (Rules::UndirectedEdgeGeography, 36, 85),
        (Rules::DirectedEdgeGeography, 30, 130),
        (Rules::UndirectedVertexGeography, 50, 110),
        (Rules::DirectedVertexGeography, 90, 330),
    ] {
        let board = |seed: u64| {
            let mut board = Board::new(rules, vertices, random_edges(vertices, edges, seed));
            board.misere = seed % 2 == 1;
            bench.scrambled("random.json", &board)
        };
        row(rules.name(), &mut (0..10).map(board))?;
    }
    for (game, vertices, edges) in
        [("node-kayles", 34, 90), ("col", 17, 30), ("snort", 20, 36), ("undirected-tron", 50, 110)]
    {
        let board = |seed: u64| {
            let edges = random_edges(vertices, edges, seed);
            let edges =
                edges.iter().map(|(one, other)| [one.to_string(), other.to_string()]).collect_vec();
            let mut board = serde_json::json!({"game": game, "edges": edges});
            if game.ends_with("tron") {
                board["tokens"] = serde_json::json!(edges[0]);
            }
            bench.write("random.json", &board.to_string())
        };
        row(game, &mut (0..10).map(board))?;
    }
    row(
        "Clobber",
        &mut [(3, 5), (4, 4), (2, 9)]
            .into_iter()
            .map(|(rows, columns)| bench.scrambled_rules(&clobber(rows, columns))),
    )
}

fn random_edges(vertices: usize, count: usize, seed: u64) -> Vec<(usize, usize)> {
    let mut pairs = (0..vertices)
        .cartesian_product(0..vertices)
        .filter(|(one, other)| one != other)
        .collect_vec();
    Random::new(seed, 0).shuffle(&mut pairs);
    pairs.truncate(count);
    pairs
}
