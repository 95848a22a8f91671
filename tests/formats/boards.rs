//! Boards from other tools hold the graphs that those tools say they do.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use reductio::gadget::BoardOptions;
use reductio::game::Rules::{self, DirectedEdgeGeography, UndirectedEdgeGeography};
use reductio::games::{Ruleset, Setup};

use crate::support::project;

#[derive(Debug, PartialEq, serde::Deserialize)]
struct Graph {
    directed: bool,
    vertices: Vec<String>,
    edges: Vec<[String; 2]>,
}

impl Graph {
    fn of(board: Setup) -> Self {
        let graph = board.graph();
        let name = |vertex: usize| graph.names()[vertex].clone();
        let edges = graph.edges().iter().map(|&(from, to)| [name(from), name(to)]).collect();
        Self { directed: graph.is_directed(), vertices: graph.names().to_vec(), edges }.sorted()
    }

    fn sorted(mut self) -> Self {
        self.edges.iter_mut().filter(|_| !self.directed).for_each(|ends| ends.sort());
        self.edges.sort();
        self.vertices.sort();
        self
    }
}

fn options(game: Rules, start: &str) -> BoardOptions {
    let mut options = BoardOptions::of_game(game.into());
    options.start = Some(start.to_owned());
    options
}

fn import(text: &str, game: Rules, start: &str) -> reductio::Result<Graph> {
    options(game, start).read(text).map(Graph::of)
}

/// `tests/data/graphs.py` wrote the files, and asked their tools for `expected.json`.
#[test]
fn files_of_networkx_graphviz_and_nauty_are_read_edge_for_edge() {
    let folder = project("tests/data/graphs");
    let listing = std::fs::read_to_string(folder.join("expected.json")).unwrap();
    let files: BTreeMap<String, Vec<Graph>> = serde_json::from_str(&listing).unwrap();
    assert_eq!(files.len(), 46);
    for (file, graphs) in files {
        let game = if graphs[0].directed { DirectedEdgeGeography } else { UndirectedEdgeGeography };
        let (start, mut found) = (graphs[0].vertices[0].as_str(), Vec::new());
        options(game, start)
            .read_each(&folder.join(&file), |board, _| {
                found.push(Graph::of(board));
                Ok(ControlFlow::Continue(()))
            })
            .unwrap();
        assert_eq!(found, graphs.into_iter().map(Graph::sorted).collect::<Vec<_>>(), "{file}");
    }
}

#[test]
fn every_spelling_gives_the_same_board() {
    let read = |text| import(text, DirectedEdgeGeography, "a").unwrap();
    for text in [
        "\u{feff}\r\n# arcs\r\na\tb\r\n\r\nb   c # last",
        "Source;Target;Weight\n\"a\";\"b\";3\nb;c;4\n;;\n",
        "a->b\rb → c;",
        ",weight,target,source\n0,,b,a\n1,2,c,b\n",
        "sep=;\nMy graph;;\n\nLabel;From;To\n\"one;\ntwo\";a;b\n# a note\n\"5\"\"\";b;c;;",
        "id\tsrc\tdst\tnote\n1\ta\tb\t\n2\tb\tc\tsome words",
        "source, target\na, \"b\"\n b , c ",
        "Ends,,Values\nfrom,to,cost\na,b,1\nb,c,2",
        "weight to from\n1 b a\n2 c b",
        "a b 1\nb c 2",
        "a b inf 7\nb c\n",
        "#-\n# GMT Thu Jan  1 00:00:00 1970\n# \na b\nb c\nc\n",
        r#"{"directed": true, "nodes": [{"id": "a"}, {"id": "b"}, {"id": "c"}],
            "links": [{"source": 0, "target": 1, "Source": NaN}, {"source": 1, "target": 2}]}"#,
        "DIGRAPH\n{\n\ta->b->c\n}",
        r#"{"Game": "Directed-Edge-Geography", "EDGES": [["a", "b"], ["b", "c"]]}"#,
        r#"{"Directed": True, "Nodes": [{"id": "a"}, {"id": "b", "Id2": 1}, {"ID": "c"}],
            "Links": [{"source": "a", "target": "b"}, {"Source": "b", "Target": "c"}]}"#,
    ] {
        assert_eq!(read(text).edges, [["a", "b"], ["b", "c"]], "{text}");
    }
}

#[test]
fn keys_may_be_in_any_case_but_names_keep_theirs() {
    let text = r#"{"game": "slime-trail", "start": "A", "edges": [["A", "a"], ["a", "q\":"]],
        "goals": {"blue": ["a"]}, "positions": {"A": [1, 2]}, "meta": {"Kept": true}}"#;
    let keys = ["game", "start", "edges", "goals", "blue", "positions", "meta", "true"];
    let shouted =
        keys.iter().fold(text.to_owned(), |text, key| text.replace(key, &key.to_uppercase()));
    assert_eq!(shouted.parse::<Setup>().unwrap(), text.parse().unwrap());
}

#[test]
fn an_external_position_keeps_every_digit() {
    let text = r#"{"Game": "external", "Position": {"Cells": 1267650600228229401496703205377}}"#;
    let board: Setup = text.parse().unwrap();
    assert!(board.to_json().contains(r#"{"Cells": 1267650600228229401496703205377}"#));
}

#[test]
fn doubtful_boards_are_refused_with_place_and_cause() {
    for (text, message) in [
        ("", "the file is empty"),
        ("0 1\n0 2 x\n", "line 2, column 1: read as an edge list, `0 2 x` should be two names"),
        ("0 1\n1 2 3\n", "line 2, column 1: `1 2 3` may be an edge with a weight, or a row of an"),
        ("0 1 2\n1 3 4\n2 5 6", "an adjacency list"),
        ("10 20 30\n20 40 50", "an adjacency list"),
        ("0 1 0\n1 0 1\n0 1 0", "a row of a matrix"),
        ("e 0 1\ne 1 2", "DIMACS"),
        ("c a graph\np edge 2 1\ne 0 1", "line 2, column 1: this is a DIMACS graph"),
        ("%%MatrixMarket matrix\n3 3 2\n0 1 1\n0 2 1", "Matrix Market"),
        ("<?xml version='1.0'?>\n<graphml>", "GraphML"),
        ("graph [\n  node [", "GML"),
        ("0 room 1 {}", "should be two names"),
        ("0 -> 1[color=red]", "no attributes"),
        ("node1,node2\n0,1\n1,2", "may be an edge or a heading"),
        ("V1 V2\n0 a\na b", "may be an edge or a heading"),
        ("source,target\n0,1.0\n1,2.0", "line 3, column 1: `1.0` and `1` may be one vertex"),
        ("0 1\nnp.int64(1) 2", "`1` and `np.int64(1)` may be one vertex"),
        ("0 np.float64(1.0)\nnp.int64(1) 2", "may be one vertex"),
        ("0 np.str_('a')\na b", "may be one vertex"),
        ("0 (np.int64(1), 2.0)\n(1, 2) b", "may be one vertex"),
        ("0 1e+05\n100000 b", "may be one vertex"),
        ("#\n# GMT 0\n0 1.00\n1.0 2", "may be one vertex"),
        ("from,to\nto,0\n", "may be an edge or a heading"),
        ("from,to\n0,1\nfrom,to\n1,2", "line 3, column 1: the heading stands here again"),
        (
            "from,to,weight\n0,1,1\n\n1,,2\n",
            "line 4, column 1: a name is missing in the column `to`",
        ),
        ("from,to\n0,1,2\n", "more cells than the heading"),
        ("from,to\n0,\"1\n1,2\n", "line 2, column 1: a quotation mark is not closed"),
        ("from,to\n0,1\n#1,2\n", "an edge or a comment"),
        ("from,to\n0,1 # note\n", "may start a comment"),
        ("from,to\n0,caf\u{fffd}\n", "not valid UTF-8"),
        ("```json\n{}\n```", "Markdown fence"),
        ("// a board\n{}", "line 2, column 1: a board in JSON can have no comment"),
        (r#"{"edges": [[0, 1]], "positions": {"0": [NaN, 1]}}"#, "NaN"),
        ("0 1\nNew York,0\n", "separators on this line differ"),
        ("0: 1\n1: 2\n", "adjacency list"),
        ("0 1#note\n", "stray sign"),
        ("0---1\n", "an edge is"),
        ("0 1\n2\n", "should be two names"),
        ("0 1\n0,,2\n", "a name is missing"),
        ("3 2\n0 1\n1 2\n", "may be an edge or the numbers of vertices and edges"),
        ("from to\nto 0\n", "may be an edge or a heading"),
        ("0 -> 1\n1 -- 2\n", "mixes"),
        ("0 <- 1\n", "stray sign"),
        ("1 2\n", "--start `0` is not among the board's vertices; they are `1`, `2`"),
        ("graph { 0 -- 1 }", "the graph is undirected"),
        ("digraph { 0 -- 1 }", "line 1, column 13: expected `->`"),
        ("digraph { 0 -> 1 [dir=back] }", "drawn otherwise"),
        ("digraph { edge [style=invis] 0 -> 1 }", "drawn otherwise"),
        ("digraph { 0 -> 1a }", "needs quotation marks"),
        ("digraph { 0 → 1 }", "typographic"),
        ("digraph { 0 -> 1", "the DOT file ends"),
        ("digraph { 0 } digraph { 0 }", "after one graph"),
        ("&B?\n", "3 vertices need 2 more characters, but it has 1"),
        ("&AP\n", "bits past the matrix"),
        ("&AO\n\n&AO\n", "line 3: a second graph"),
        (
            r#"{"nodes": [{"id": 0}], "links": [{"source": 0, "target": 1}]}"#,
            "vertex 1 is not among",
        ),
        (r#"{"nodes": [{"id": 0}, {"id": 0}], "links": []}"#, "declared twice"),
        (r#"{"nodes": [{"id": 0}], "links": [], "edges": []}"#, "duplicate field"),
        (r#"{"edges": [[0, 1]], "Edges": []}"#, "duplicate field `edges`"),
        (r#"{"edges": [[0, 1]], "goal": {}}"#, "unknown field `goal`"),
        (r#"{"format": 2, "arcs": []}"#, "format 2 is not supported"),
        (r#"{"game": "external", "position": 1}"#, "no other game"),
    ] {
        let error = import(text, DirectedEdgeGeography, "0").expect_err(text).to_string();
        assert!(error.contains(message), "{text}: {error}");
    }
}

#[test]
fn whole_numbers_are_weights_where_they_can_be_no_vertices() {
    let mut stated = options(DirectedEdgeGeography, "0");
    assert!(stated.read("0 1 7\n1 2 30").unwrap_err().to_string().contains("--format edges"));
    stated.format = Some("edges".parse().unwrap());
    assert_eq!(Graph::of(stated.read("0 1 7\n1 2 30").unwrap()).edges, [["0", "1"], ["1", "2"]]);
    for text in ["0 1 1\n1 2 1", "0 1 2\n1 2 1e-05", "0 1 -2\n1 2 3"] {
        let read = import(text, DirectedEdgeGeography, "0").unwrap();
        assert_eq!(read.edges, [["0", "1"], ["1", "2"]], "{text}");
    }
    let read = import("0 1 2\n0 2 1\n1 2 3", DirectedEdgeGeography, "0").unwrap();
    assert_eq!(read.edges, [["0", "1"], ["0", "2"], ["1", "2"]]);
}

#[test]
fn names_come_back_as_they_went_in() {
    for (text, names) in [
        ("from,to\n\"a, \"\"b\"\"\",\\bar{x} #1", ["\\bar{x} #1", "a, \"b\""]),
        ("1.1 1.10", ["1.1", "1.10"]),
        ("01 1", ["01", "1"]),
        ("1.0 2.0", ["1.0", "2.0"]),
        ("New York\tSan José\t{}", ["New York", "San José"]),
        ("x[1][2] (0, 'a]') {'weight': inf}", ["(0, 'a]')", "x[1][2]"]),
        (
            r#"{"nodes": [{"id": 1}, {"id": "1"}], "links": [{"source": 1, "target": "1"}]}"#,
            ["'1'", "1"],
        ),
        (
            r#"{"nodes": [{"id": 1}, {"id": 2.0}], "links": [{"source": 1.0, "target": 2}]}"#,
            ["1", "2.0"],
        ),
        (r#"{"nodes": [{"id": 0.50}, {"id": true}], "links": []}"#, ["0.50", "True"]),
    ] {
        assert_eq!(import(text, DirectedEdgeGeography, names[0]).unwrap().vertices, names);
    }
}

#[test]
fn positions_are_kept_with_y_turned_downwards() {
    for text in [
        r#"graph { a [pos="1,2!"]; b [pos="3, -4"]; c [pos=x]; a -- c [pos="5,5"] }"#,
        r#"{"nodes": [{"id": "a", "pos": [1, 2]}, {"id": "b", "x": 3, "y": -4.0},
            {"id": "c", "pos": [NaN, Infinity]}], "links": []}"#,
    ] {
        let board = options(UndirectedEdgeGeography, "a").read(text).unwrap();
        let positions = [0, 1, 2].map(|vertex| board.graph().position(vertex));
        assert_eq!(positions, [Some([1.0, -2.0]), Some([3.0, 4.0]), None], "{text}");
    }
}

#[test]
fn in_a_game_with_sets_each_line_is_a_set() {
    let options = BoardOptions::of_game("maker-breaker".parse::<Ruleset>().unwrap());
    let sets = |text| options.read(text).map(|board| board.graph().sets().to_vec());
    assert_eq!(sets("a\na b c # a note\n1, b").unwrap(), [vec![0], vec![0, 1, 2], vec![3, 1]]);
    for text in ["a b\nb c", "a -- b\nb -- c", "from to cost\na b 1\nb c 2", "a b {}\nb c {}"] {
        assert_eq!(sets(text).unwrap(), [[0, 1], [1, 2]], "{text}");
    }
    assert!(sets("a b 0.5").unwrap_err().to_string().contains("may be a weight"));
}

#[test]
fn a_fact_that_is_not_utf8_is_refused() {
    let bytes = b"{\"game\": \"rules\", \"facts\": [\"\xe9\"], \"moves\": [{\"name\": 1, \"needs\": [\"\xe8\"]}]}";
    let text = reductio::files::decode(bytes.to_vec()).unwrap();
    assert!(text.parse::<Setup>().unwrap_err().to_string().contains("not valid UTF-8"));
}

#[test]
fn a_lower_limit_stops_the_reading_of_every_format() {
    let mut options = BoardOptions::default();
    options.max_size = Some(4);
    // Each has a slip further on, which must not be reached.
    for text in [
        "a b\nb c\nd",
        "from,to\na,b\nb,c\nd,",
        "graph { {a b} -- {c d}; -- }",
        ":~~??~~~~\n?",
        r#"{"nodes": [{"id": 1}, {"id": 2}, {"id": 3}, {"id": 4}, {"id": 5}]}"#,
        r#"{"game": "col", "lattice": "square", "cells": [".....x"]}"#,
        r#"{"game": "maker-maker", "sets": [[1], [1], [1], [1], [null]]}"#,
    ] {
        let error = options.read(text).unwrap_err();
        assert_eq!(error.kind(), &reductio::ErrorKind::TooLarge, "{text}: {error}");
    }
    options.game = Some(Ruleset::COL);
    options.read("a b\na b").unwrap();
}
