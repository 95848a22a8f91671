//! Boards on lattices, and embedding a planar board into one.

use std::collections::BTreeSet;

use reductio::Random;
use reductio::check::{Setups, Source};
use reductio::diagram::{Graph, Lattice};
use reductio::gadget::{Gadgets, Length, embed};
use reductio::game::Outcome;
use reductio::games::{Ruleset, Setup};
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

#[test]
fn odd_corridors_keep_the_winner_of_slime_trail() {
    for board in planar_boards(Ruleset::SLIME_TRAIL, &["simple"], 60) {
        // A corridor back to a deleted vertex is a dead end, which the rules forbid as they did the edge.
        let laid = embed(&board, Lattice::Hex, |_| Length::Odd).unwrap();
        let winner = |board: &Setup| outcome_by(Search::Learning, board.game().unwrap());
        assert_eq!(winner(&laid), winner(&board), "{}", board.to_json());
    }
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
        let board = format!(r#"{{"game": "snort", "edges": {edges}}}"#).parse().unwrap();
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
