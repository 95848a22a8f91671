//! Boards on lattices, and embedding a planar board into one.

use std::collections::BTreeSet;

use reductio::Random;
use reductio::check::{Setups, Source};
use reductio::diagram::{Graph, Lattice};
use reductio::gadget::{Gadgets, Length, embed};
use reductio::game::Outcome;
use reductio::games::{Links, Ruleset, Setup};
use reductio::reduce::{AnyInstance, Recipe};
use reductio::solve::Search;

use crate::support::{outcome_by, project};

/// The edges that the cells alone give, with the steps written out a second time.
fn edges_of_cells(graph: &Graph, lattice: Lattice) -> BTreeSet<(usize, usize)> {
    let cells = graph.vertices().map(|vertex| (graph.cell(vertex).unwrap(), vertex));
    let cells: std::collections::HashMap<_, _> = cells.collect();
    assert_eq!(cells.len(), graph.names().len());
    let count = [Lattice::Square, Lattice::Hex, Lattice::King].iter().position(|&l| l == lattice);
    let mut edges = BTreeSet::new();
    for (&[x, y], &one) in &cells {
        for [dx, dy] in [[1, 0], [0, 1], [1, 1], [1, -1]].into_iter().take(2 + count.unwrap()) {
            edges.extend(
                cells.get(&[x + dx, y + dy]).map(|&other| (one.min(other), one.max(other))),
            );
        }
    }
    edges
}

fn planar_boards(game: Ruleset, claims: &[&str], count: usize) -> Vec<Setup> {
    let mut source = Setups::new(game);
    source.max_vertices = 16;
    source.require =
        ["planar", "max-degree=3"].iter().chain(claims).map(|c| c.parse().unwrap()).collect();
    let mut random = Random::new(1, 0);
    std::iter::repeat_with(|| source.generate(&mut random, 1.0)).flatten().take(count).collect()
}

#[test]
fn an_embedded_board_is_induced_and_each_corridor_has_its_parity() {
    for lattice in Lattice::ALL {
        let boards = planar_boards(Ruleset::DIRECTED_EDGE_GEOGRAPHY, &[], 80);
        for (number, board) in boards.iter().enumerate() {
            let old = board.graph();
            // On the square lattice, a colouring of the vertices gives the parities.
            let is_even = |edge: usize| match (lattice, old.edges()[edge]) {
                (Lattice::Square, (from, to)) => (from * from / 3 + to * to / 3) % 2 == 0,
                _ => (edge * edge + number).is_multiple_of(3),
            };
            let length = |edge| if is_even(edge) { Length::Even } else { Length::Odd };
            let laid = embed(board, lattice, length).unwrap();
            let graph = laid.graph();
            let sorted = graph.edges().iter().map(|&(from, to)| (from.min(to), from.max(to)));
            assert_eq!(
                BTreeSet::from_iter(sorted),
                edges_of_cells(graph, lattice),
                "{}",
                board.to_json()
            );
            assert_eq!(graph.lattice_fault(lattice), None);
            assert!(graph.area().unwrap() <= 2000 * (old.size() as u64).pow(2));

            let is_old = |vertex: usize| old.vertices().contains(&vertex);
            let corridors: Vec<_> = graph.edges().split_inclusive(|arc| is_old(arc.1)).collect();
            assert_eq!(corridors.len(), old.edges().len());
            for (edge, arcs) in corridors.into_iter().enumerate() {
                assert_eq!((arcs[0].0, arcs[arcs.len() - 1].1), old.edges()[edge]);
                assert!(arcs.windows(2).all(|pair| pair[0].1 == pair[1].0));
                assert_eq!(arcs.len() % 2 == 0, is_even(edge));
            }
        }
    }
}

/// The board with each edge as a path of so many edges.
fn subdivided(board: &Setup, length: impl Fn(usize) -> usize) -> Setup {
    let mut file = board.to_value();
    let (mut vertices, mut edges) = (board.graph().names().to_vec(), Vec::new());
    for (edge, &(from, to)) in board.graph().edges().iter().enumerate() {
        let cells: Vec<String> =
            (1..length(edge)).map(|cell| format!("cell {edge} {cell}")).collect();
        let path = [&[vertices[from].clone()], &cells[..], &[vertices[to].clone()]].concat();
        edges.extend(path.windows(2).map(<[String]>::to_vec));
        vertices.extend(cells);
    }
    (file["vertices"], file["edges"]) = (vertices.into(), edges.into());
    file.to_string().parse().unwrap()
}

#[test]
fn a_board_is_embedded_just_in_the_games_whose_winner_corridors_keep() {
    let winner = |board: &Setup| outcome_by(Search::Learning, board.game().unwrap());
    let mut embedded = Vec::new();
    for &game in Ruleset::ALL.iter().filter(|game| game.links() != Links::Sets && !game.is_puzzle())
    {
        for is_misere in [false, true].into_iter().filter(|&misere| !misere || game.has_misere()) {
            let mut boards = planar_boards(game, &[], 600);
            boards.iter_mut().for_each(|board| board.set_misere(is_misere));
            if let Err(error) = embed(&boards[0], Lattice::Hex, |_| Length::Odd) {
                assert!(error.to_string().contains("corridors can change the winner"));
                let mut small = boards
                    .iter()
                    .filter(|board| board.graph().size() <= 14 || board.start().is_some());
                let changes = |board: &Setup| winner(board) != winner(&subdivided(board, |_| 3));
                assert!(small.any(changes), "{game}, misère: {is_misere}");
                continue;
            }
            embedded.push((game.name(), is_misere));
            for board in &boards[..30] {
                let laid = embed(board, Lattice::Hex, |_| Length::Odd).unwrap();
                assert_eq!(winner(&laid), winner(board), "{}", board.to_json());
                let length = |edge: usize| [Length::Odd, Length::Even][edge % 2];
                let laid = embed(board, Lattice::King, length).unwrap();
                let short = subdivided(board, |edge| 1 + edge % 2);
                assert_eq!(winner(&laid), winner(&short), "{}", board.to_json());
            }
        }
    }
    assert_eq!(embedded.len(), 7, "{embedded:?}");
    assert!(embedded.contains(&("slime-trail", false)));
}

#[test]
fn the_grid_reductions_give_boards_that_their_cells_alone_describe() {
    for (recipe, lattice) in [
        (Recipe::SLIME_TRAIL_HEX, Lattice::Hex),
        (Recipe::SLIME_TRAIL_KING, Lattice::King),
        (Recipe::SLIME_TRAIL_SQUARE, Lattice::Square),
    ] {
        for (text, winner) in [
            ("∃x ∀y ∃z (x ∨ y ∨ z)(¬x ∨ ¬y ∨ z)(x ∨ ¬y ∨ z)(¬x ∨ y ∨ ¬z)", Outcome::First),
            ("∀x ∃y ∀z (x ∨ y ∨ z)(¬x ∨ ¬y ∨ z)(x ∨ ¬y ∨ z)(¬x ∨ y ∨ ¬z)", Outcome::Second),
        ] {
            let formula = AnyInstance::Formula(text.parse().unwrap());
            let mut board = recipe.board(&formula, &Gadgets::default()).unwrap();
            let graph = board.graph();
            assert!(graph.groups().iter().any(|group| group.role.ends_with("-crossover")));
            let sorted = graph.edges().iter().map(|&(from, to)| (from.min(to), from.max(to)));
            assert_eq!(BTreeSet::from_iter(sorted), edges_of_cells(graph, lattice));
            assert_eq!(outcome_by(Search::Learning, board.game().unwrap()), winner);
            let [x, y] = graph.position(0).unwrap();
            board.graph_mut().set_position(0, [x + 3.0, y]);
            assert!(board.graph().lattice_fault(lattice).is_some());
        }
    }
}

#[test]
fn a_drawing_does_not_wind_into_spirals() {
    let formula = std::fs::read_to_string(project("benches/formulas/true/n012-1.qdimacs")).unwrap();
    let formula = AnyInstance::Formula(formula.parse().unwrap());
    let board = Recipe::SLIME_TRAIL_HEX.board(&formula, &Gadgets::default()).unwrap();
    // The shape with the fewest bends alone can take 500,000 cells.
    let cells = board.graph().names().len();
    assert!(cells < 80_000, "{cells}");
}

#[test]
fn a_board_that_fits_no_lattice_is_refused() {
    let refusal = |edges: &str| {
        let board =
            format!(r#"{{"game": "undirected-edge-geography", "start": 0, "edges": {edges}}}"#)
                .parse()
                .unwrap();
        embed(&board, Lattice::King, |_| Length::Odd).unwrap_err().to_string()
    };
    assert!(refusal("[[0,1],[0,2],[0,3],[0,4]]").contains("0 has a degree above 3"));
    assert!(
        refusal("[[0,3],[0,4],[0,5],[1,3],[1,4],[1,5],[2,3],[2,4],[2,5]]").contains("not planar")
    );
}

#[test]
fn cells_as_text_are_a_board_and_moving_one_breaks_it() {
    for (lattice, edge_count) in [(Lattice::Square, 5), (Lattice::Hex, 6), (Lattice::King, 8)] {
        let text = format!(
            r##"{{"game": "slime-trail", "lattice": "{lattice}", "cells": ["S.B", "R.#"]}}"##
        );
        let mut board: Setup = text.parse::<Setup>().unwrap().to_json().parse().unwrap();
        let graph = board.graph();
        assert_eq!((graph.edges().len(), graph.lattice()), (edge_count, Some(lattice)));
        assert_eq!(graph.names()[board.start().unwrap()], "0,0");
        assert_eq!(board.to_value()["goals"], serde_json::json!({"blue": ["2,0"], "red": ["0,1"]}));
        assert_eq!(graph.lattice_fault(lattice), None);
        for (position, fault) in
            [([3.0, 0.0], "no neighbours"), ([1.0, 0.0], "one cell"), ([2.5, 0.0], "whole numbers")]
        {
            board.graph_mut().set_position(2, position);
            assert!(board.graph().lattice_fault(lattice).unwrap().contains(fault));
        }
    }
    let refusal = |fields: &str| format!("{{{fields}}}").parse::<Setup>().unwrap_err().to_string();
    assert!(refusal(r#""game": "col", "cells": ["."]"#).contains("`lattice`"));
    assert!(
        refusal(r#""game": "col", "lattice": "hex", "cells": [".x"]"#).contains("cell 1,0, `x`")
    );
    assert!(refusal(r#""game": "col", "lattice": "hex", "cells": ["S"]"#).contains("no start"));
}

#[cfg(unix)]
#[test]
fn the_lattice_is_a_claim() {
    let desk = crate::support::Desk::new();
    let board = r#"{"game": "node-kayles", "lattice": "square", "edges": [], "vertices": [1, 2],
                    "positions": {"1": [0, 0], "2": [1, 1]}}"#;
    desk.write("good.json", board).write("bad.json", &board.replace("[1, 1]", "[1, 0]"));
    desk.run("reductio solve good.json").exits(0);
    desk.run("reductio solve bad.json").complains("1 and 2 are neighbours, but are not joined");
    let check =
        |rest: &str| desk.run(&format!("echo '∀x (x)' | reductio check --formula - {rest}"));
    check("--exec 'cat good.json' --require lattice=square --require 'area<=4'").exits(0);
    check("--exec 'cat good.json' --require lattice=hex").exits(1).says("not on the hex lattice");
    check("--exec 'cat good.json' --require 'area<=3'").exits(1).says("an area of 4");
    check("--exec 'cat bad.json'").exits(1).says("not on the square lattice");
}
