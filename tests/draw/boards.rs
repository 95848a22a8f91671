//! Board games, circuits, constraint logic and dense graphs, each drawn as a paper draws it.

use std::collections::BTreeSet;

use reductio::gadget::Gadget;
use reductio::games::Setup;
use reductio::reduce::Recipe;
use reductio::view::{Format, Show, Subject};
use serde_json::{Value, json};

use crate::games::{played, render, subject};
use crate::geometry::Drawing;
use crate::pictures::{narrated, reduced};

/// Black, on 0,0, can jump over White's stone, and then White can jump over that.
fn konane() -> Value {
    let jump = |by: &str, [from, over, to]: [&str; 3]| {
        json!({ "name": format!("{from}>{to}"), "by": by, "needs": [from, over], "forbids": [to],
                "removes": [from, over], "adds": [to], "path": [from, to] })
    };
    let stone = |show: &str, cell: &str| json!({ "show": show, "when": cell, "vertex": cell });
    json!({
        "game": "rules", "players": ["Black", "White"], "lattice": "square", "cells": ["....", "...."],
        "facts": ["0,0", "1,0", "3,0"],
        "moves": [jump("first", ["0,0", "1,0", "2,0"]), jump("second", ["3,0", "2,0", "1,0"])],
        "marks": [stone("black", "0,0"), stone("white", "1,0"), stone("black", "2,0"), stone("white", "3,0"),
                  { "show": "text", "label": "<7%", "vertex": "0,1" }],
    })
}

fn counts<const N: usize>(text: &str, parts: [&str; N]) -> [usize; N] {
    parts.map(|part| text.matches(part).count())
}

#[test]
fn cells_stand_for_themselves_with_stones_and_text() {
    let [svg, tex, dot] =
        [Format::Svg, Format::Tikz, Format::Dot].map(|format| render(&subject(konane()), format));
    let parts = ["\"cell\"", "\"edge\"", "\"plain\"", "stone black", "stone white", ">&lt;7%<"];
    assert_eq!(counts(&svg, parts), [8, 0, 0, 1, 2, 1]);
    let parts = [
        "[cell]",
        "[link]",
        "[vertex]",
        "[black stone, on cell]",
        "[white stone, on cell]",
        "[clue]",
    ];
    assert_eq!(counts(&tex, parts), [8, 0, 0, 1, 2, 1]);
    assert_eq!(counts(&dot, ["style=invis", "fillcolor=black", "label=\"<7%\""]), [10, 1, 1]);
}

#[test]
fn tikz_holds_a_large_board_as_blocks_of_cells() {
    let mut cells = vec![".".repeat(130); 130];
    cells[0].replace_range(..1, "#");
    let tex = render(
        &subject(json!({ "game": "col", "lattice": "square", "cells": cells })),
        Format::Tikz,
    );
    let blocks = [
        "[cell] (0.5, 0.5) rectangle (129.5, -0.5)",
        "[cell] (-0.5, -0.5) rectangle (129.5, -129.5)",
    ];
    assert_eq!((counts(&tex, blocks), tex.matches(") -- (").count()), ([1, 1], 128 + 129 + 128));
}

#[test]
fn edges_are_drawn_on_cells_where_they_say_more_than_the_cells() {
    let cells = json!({ "a": [0, 0], "b": [1, 0], "c": [2, 0] });
    let edges = |game: &str, edges: Value| {
        let board = json!({ "game": game, "lattice": "square", "vertices": ["a", "b", "c"], "positions": cells, "edges": edges });
        Drawing::read(&render(&subject(board), Format::Svg)).size().1
    };
    assert_eq!(edges("col", json!([["a", "b"], ["b", "c"]])), 0);
    assert_eq!(edges("arc-kayles", json!([["a", "b"], ["b", "c"]])), 2);
    assert_eq!(edges("col", json!([["a", "b"]])), 1);
}

#[test]
fn a_jump_is_an_arrow_and_its_capture_is_crossed_out() {
    let show = |show| {
        let line = subject(konane()).with_line(vec!["0,0>2,0".to_owned()]);
        render(&line.showing(show), Format::Tikz)
    };
    let parts = [
        "[first tip]",
        "[first arrow]",
        "[white stone, faded",
        "[white stone, on",
        "[black stone, on cell] at (2-0)",
    ];
    assert_eq!(counts(&show(Show::Last), parts), [1, 3, 1, 1, 1]);
    assert_eq!(counts(&show(Show::First), parts), [1, 3, 0, 2, 0]);
    assert_eq!(counts(&show(Show::Each), parts), [1, 3, 0, 3, 1]);
    assert_eq!(show(Show::Each).matches("[cell]").count(), 16);

    let steps = narrated(&konane().to_string().parse().unwrap(), "0,0>2,0 3,0>1,0");
    assert_eq!(steps[1]["sentence"], "Black plays 0,0>2,0. That captures 1,0.");
    assert_eq!((&steps[2]["path"], &steps[2]["captured"]), (&json!([3, 1]), &json!([2])));
}

#[test]
fn the_arrow_of_a_move_that_carries_one_stone_need_not_be_stated() {
    let mut board = konane();
    board["moves"][0].as_object_mut().unwrap().remove("path");
    let step = &narrated(&board.to_string().parse().unwrap(), "0,0>2,0")[1];
    assert_eq!((&step["path"], &step["captured"]), (&json!([0, 2]), &json!([1])));
}

#[test]
fn marks_and_paths_survive_a_board_file_and_bad_ones_are_named() {
    let board: Setup = konane().to_string().parse().unwrap();
    let again: Setup = board.to_json().parse().unwrap();
    let picture =
        |board| render(&Subject::of_board(board).with_line(vec!["0,0>2,0".into()]), Format::Svg);
    assert!(board.to_json().contains(r#""path":["0,0","2,0"]"#));
    assert_eq!(picture(board), picture(again));
    for (list, key, value, cause) in [
        ("marks", "show", json!("text"), "`text` needs a `label`"),
        ("marks", "label", json!("3"), "only the mark `text` has a `label`"),
        ("marks", "show", json!("reversed"), "is for an `edge`"),
        ("marks", "unless", json!("1,0"), "not both"),
        ("moves", "path", json!(["0,0"]), "at least two vertices"),
        ("moves", "path", json!(["0,0", "9,9"]), "9,9"),
    ] {
        let mut bad = konane();
        bad[list][0][key] = value;
        let error = bad.to_string().parse::<Setup>().unwrap_err().to_string();
        assert!(error.contains(cause) && error.contains("line 1"), "{error}");
    }
}

#[test]
fn a_gate_on_cells_has_a_border_and_shows_its_ports() {
    let mut board = konane();
    board["legend"] = json!({ "gates": { "left": ["0,0", "1,0"], "right": ["2,0", "3,0", "3,1"] }, "wires": { "w": "2,0" } });
    let tex = render(&subject(board), Format::Tikz);
    assert_eq!(
        counts(&tex, ["[gate border]", "[port cell]", "{left}", "[gadget]"]),
        [6 + 8, 1, 1, 0]
    );
}

#[test]
fn a_gadget_in_a_game_of_ones_own_shows_its_pieces() {
    let file = "role = 'mine'\ngame = 'rules'\nports = ['a']\nedges = ['a b c d']\npieces = { W = 'b', B = 'c', Q = 'd' }";
    let tex = render(&Subject::of_gadget(&file.parse().unwrap()), Format::Tikz);
    assert_eq!(counts(&tex, ["[white stone] at (b)", "[black stone] at (c)", "{Q}"]), [1, 1, 1]);
}

/// The numbers in the data of each SVG path of a class.
fn paths(svg: &str, class: &str) -> Vec<Vec<f64>> {
    let numbers = |line: &str| {
        let data = line.split(" d=\"").nth(1).unwrap();
        data.split(['M', 'L', 'Z', 'Q', ' ', '"'])
            .filter_map(|number| number.parse().ok())
            .collect()
    };
    svg.lines()
        .filter(|line| line.starts_with(&format!("<path class=\"{class}\"")))
        .map(numbers)
        .collect()
}

/// Reads the graph back from the picture alone, by its key.
#[test]
fn the_cliques_and_joins_of_node_kayles_stand_for_exactly_its_edges() {
    let formula =
        "∃a ∀b ∃c ∀d ∃e ∀f ∃g ∀h (a ∨ b ∨ ¬h)(¬a ∨ c ∨ g)(¬b ∨ e ∨ ¬d)(f ∨ ¬g)".parse().unwrap();
    let grouped = reduced(Recipe::NODE_KAYLES, &formula);
    let mut file = grouped.to_value();
    file.as_object_mut().unwrap().remove("groups");
    for board in [grouped, file.to_string().parse().unwrap()] {
        let svg = render(&Subject::of_board(board.clone()), Format::Svg);
        let (drawing, vertices) = (Drawing::read(&svg), board.graph().vertices());
        let on = |axis: usize, place: f64| {
            vertices
                .clone()
                .filter(|&vertex| (drawing.vertex(vertex)[axis] - place).abs() < 1.0)
                .collect::<Vec<_>>()
        };
        let mut shown = BTreeSet::new();
        let mut join =
            |these: &[usize], those: &[usize]| {
                shown.extend(these.iter().flat_map(|&one| {
                    those.iter().map(move |&other| (one.min(other), one.max(other)))
                }));
            };
        paths(&svg, "shape clique").iter().for_each(|area| join(&on(0, area[0]), &on(0, area[0])));
        let bars = paths(&svg, "shape join-end");
        let middle = |bar: &Vec<f64>, axis: usize| bar[axis].midpoint(bar[4 + axis]);
        for bar in &bars {
            let mut joiner = on(1, middle(bar, 1));
            if joiner.is_empty() {
                // The join of a whole clique runs just under its last member.
                let above = on(1, middle(bar, 1) - 16.8)[0];
                joiner = on(0, drawing.vertex(above)[0]);
            }
            join(&joiner, &on(0, middle(bar, 0)));
        }
        paths(&svg, "edge")
            .iter()
            .for_each(|edge| join(&on(1, edge[1]), &on(1, edge[edge.len() - 1])));
        shown.retain(|(one, other)| one != other);
        let edges = board.graph().edges();
        assert_eq!(
            shown,
            edges.iter().map(|&(one, other)| (one.min(other), one.max(other))).collect()
        );
        assert!(edges.len() > 1000 && drawing.size().1 < 100, "{:?}", drawing.size());
    }
}

fn circuit() -> Value {
    let gate = |name, kind, inputs: &[&str], outputs: &[&str]| json!({ "name": name, "kind": kind, "inputs": inputs, "outputs": outputs });
    json!({ "game": "circuit", "gates": [
        gate("x", "variable", &[], &["x"]), gate("y", "variable", &[], &["y"]), gate("z", "variable", &[], &["z"]),
        gate("s", "split", &["x"], &["x1", "x2"]), gate("p", "or", &["x1", "y"], &["p"]),
        gate("q", "or", &["z", "x2"], &["q"]), gate("r", "and", &["q", "p"], &["r"]), gate("g", "goal", &["r"], &[]),
    ] })
}

#[test]
fn a_circuit_and_its_board_run_from_left_to_right() {
    let svg = render(&subject(circuit()), Format::Svg);
    let wires = paths(&svg, "edge");
    assert!(
        wires.len() == 8 && wires.iter().all(|wire| wire.iter().step_by(2).is_sorted()),
        "{wires:?}"
    );
    assert_eq!(
        counts(&svg, ["\"shape gate\"", "\"shape junction\"", "\"plain\""]),
        [3 + 3 + 2, 1, 0]
    );

    let source: Setup = circuit().to_string().parse().unwrap();
    let board = Recipe::COL_CIRCUIT.board(&source.into(), &Default::default()).unwrap();
    let svg = render(&Subject::of_board(board.clone()), Format::Svg);
    let (drawing, names) = (Drawing::read(&svg), board.graph().names());
    let x = |name: &str| drawing.vertex(names.iter().position(|known| known == name).unwrap())[0];
    assert!(["x.p1", "s.q1", "s.p1", "p.q1", "p.p1", "r.q2", "r.p1", "g.q1"].map(x).is_sorted());
    assert_eq!((drawing.vertex_near_an_edge(8.0), drawing.overlap()), (None, None));
    assert_eq!(counts(&svg, ["class=\"port\"", "class=\"gadget\"", ">split s<"]), [8 + 1, 8, 1]);
}

#[test]
fn arcs_of_constraint_logic_show_their_weights_and_turn_round() {
    let edges = json!([["a", "b"], ["b", "a"], ["b", "a"], ["a", "b"]]);
    let board = json!({ "game": "ncl", "edges": edges, "weights": [2, 2, 2, 1], "target": 1 });
    let parts = ["[heavy link] (a)", "[heavy link] (b)", "[light link] (a)", "[target]", "goal]"];
    let mut subject = subject(board);
    assert_eq!(counts(&render(&subject, Format::Tikz), parts), [1, 2, 1, 1, 0]);
    subject.play_on(&Default::default()).unwrap();
    assert_eq!(counts(&render(&subject, Format::Tikz), parts), [2, 1, 1, 1, 0]);
    assert_eq!(
        counts(&render(&subject, Format::Dot), ["\"a\" -> \"b\"", "\"b\" -> \"a\""]),
        [3, 1]
    );

    let slide = json!({ "game": "sliding-tokens", "edges": [["a", "b"], ["b", "c"]], "stones": ["a"], "target": "c" });
    let parts = ["[black stone] at (b)", "[first tip]", "[target] at (c)"];
    assert_eq!(counts(&played(slide, "a-b", Format::Tikz), parts), [1, 1, 1]);
}

#[test]
fn a_planar_gadget_has_its_ports_outside_in_the_order_of_its_contract() {
    let gadget: Gadget = include_str!("../../gadgets/square-crossover.toml").parse().unwrap();
    let drawing = Drawing::read(&render(&Subject::of_gadget(&gadget), Format::Svg));
    let board = gadget.to_setup();
    let mut outside = drawing
        .outer_face()
        .into_iter()
        .map(|vertex| &*board.graph().names()[vertex])
        .collect::<Vec<_>>();
    outside.retain(|name| gadget.ports().any(|port| port == *name));
    outside.dedup();
    let around = outside.repeat(2).join(" ");
    assert_eq!(drawing.crossing(), None);
    assert!(
        around.contains("in_a out_b out_a in_b") || around.contains("in_b out_a out_b in_a"),
        "{around}"
    );
}
