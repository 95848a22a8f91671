//! What is opened is saved in the same form, and opens again.

use std::path::{Path, PathBuf};

use itertools::Itertools;
use serde_json::{Value, json};

use super::{Server, answer};
use crate::support::project;

/// A file as the page holds it while it is edited.
struct Opened<'a> {
    server: &'a Server,
    answer: Value,
    draft: Value,
}

impl<'a> Opened<'a> {
    fn new(server: &'a Server, name: &str, text: &str) -> Self {
        let answer = answer(server.post(&format!("open?{name}"), text));
        let draft = answer["draft"].as_str().or(answer["board"].as_str());
        let draft = draft.unwrap_or_else(|| panic!("{name}: {answer}\n{text}"));
        Self { server, draft: serde_json::from_str(draft).unwrap(), answer }
    }

    fn list(&mut self, key: &str) -> &mut Vec<Value> {
        self.draft[key].as_array_mut().unwrap()
    }

    fn note(&mut self, name: &str, former: Option<&str>) {
        let mut notes = self.draft["former"].as_array().cloned().unwrap_or_default();
        notes.push(json!([name, former]));
        self.draft["former"] = notes.into();
    }

    fn add(&mut self, name: &str, neighbour: &str) {
        self.list("vertices").push(name.into());
        self.list("edges").push(json!([neighbour, name]));
        self.note(name, None);
    }

    fn remove(&mut self, name: &str) {
        self.list("vertices").retain(|vertex| vertex != name);
        self.list("edges").retain(|edge| edge[0] != name && edge[1] != name);
        if let Some(positions) = self.draft.get_mut("positions") {
            positions.as_object_mut().unwrap().shift_remove(name);
        }
    }

    fn rename(&mut self, name: &str, new: &str) {
        let text =
            self.draft.to_string().replace(&json!(name).to_string(), &json!(new).to_string());
        self.draft = serde_json::from_str(&text).unwrap();
        self.note(new, Some(name));
    }

    fn ask(&self, question: &str) -> Value {
        let (origin, gadget) = (&self.answer["origin"], &self.answer["gadget"]);
        let mut board = self.draft.clone();
        board.as_object_mut().unwrap().retain(|key, _| {
            key != "former" && (key != "directed" || self.draft["game"].is_null())
        });
        let body = json!({
            "format": origin["format"].as_str().unwrap_or("gadget"), "origin": origin, "gadget": gadget,
            "board": board.to_string(), "draft": self.draft.to_string(),
        });
        answer(self.server.post(question, &body.to_string()))
    }

    /// The file's text, or else why there is none.
    fn save(&self) -> String {
        let saved = self.ask("save");
        saved["text"].as_str().or(saved["error"].as_str()).unwrap().to_owned()
    }

    fn edges(&self) -> Vec<Vec<String>> {
        let edges: Vec<Vec<String>> = serde_json::from_value(self.draft["edges"].clone()).unwrap();
        let is_directed = self.answer["origin"]["directed"] == true;
        let ends = |edge: Vec<String>| {
            if is_directed { edge } else { edge.into_iter().sorted().collect() }
        };
        edges.into_iter().map(ends).sorted().collect()
    }
}

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let paths = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files_in(&path) } else { vec![path] }).collect()
}

#[test]
fn each_graph_of_another_tool_comes_back_as_it_was_or_as_it_was_edited() {
    let server = Server::start("");
    let paths = files_in(&project("tests/data/graphs"));
    assert!(paths.len() > 40);
    for path in paths.iter().filter(|path| !path.ends_with("expected.json")) {
        let (name, text) =
            (path.file_name().unwrap().to_str().unwrap(), std::fs::read_to_string(path).unwrap());
        let is_nauty = name.ends_with('6');
        let text = if is_nauty { format!("{}\n", text.lines().last().unwrap()) } else { text };
        let mut file = Opened::new(&server, name, &text);
        assert_eq!(file.save(), text, "{name}");
        let [first, last] =
            [0, file.list("edges").len() - 1].map(|edge| file.list("edges")[edge].clone());
        file.list("edges").remove(0);
        for end in [0, 1] {
            let fresh = file.list("vertices").len().to_string();
            file.add(
                &if is_nauty { fresh } else { format!("new {end}") },
                first[end].as_str().unwrap(),
            );
        }
        if !is_nauty {
            file.rename(last[1].as_str().unwrap(), "edge");
        }
        assert_eq!(Opened::new(&server, name, &file.save()).edges(), file.edges(), "{name}");
    }
}

#[test]
fn an_edit_keeps_attributes_comments_and_the_types_of_names() {
    let server = Server::start("");
    for (name, text, expected) in [
        (
            "g.json",
            r#"{"graph": {"n": NaN}, "nodes": [{"id": 1, "c": "r"}, {"id": 2}, {"id": [0, 0]}], "links": [{"source": 1, "target": [0, 0], "w": 1e-05}, {"source": 1, "target": 2}]}"#,
            r#"{"graph": {"n": NaN}, "nodes": [{"id": 7, "c": "r"}, {"id": [0, 0]}, {"id": [0, 1]}], "links": [{"source": 7, "target": [0, 0], "w": 1e-05}, {"source": 7, "target": [0, 1]}]}"#,
        ),
        (
            "g.dot",
            "graph { // mine\n1 [color=red]; subgraph s { 2; 3 } -- 1 -- 4 [w=5]\n}",
            "graph { // mine\n7 [color=red]; subgraph s {  3 }; 3 -- 7 [w=5]; 7 -- 4 [w=5];\n\t\"(0, 1)\";\n\t7 -- \"(0, 1)\";\n}",
        ),
        ("g.csv", "w;to;from\n0.5;3;1\n9;1;2\n", "w;to;from\n0.5;3;7\n;(0, 1);7\n"),
        (
            "g.edges",
            "# mine\n1\t3\t0.5 # why\n2\t1\t9\n",
            "# mine\n7\t3\t0.5 # why\n7\t(0, 1)\t1\n",
        ),
        ("g.adjlist", "# mine\n1 2 3\n4\n", "# mine\n7 3 (0, 1)\n3\n4\n(0, 1)\n"),
    ] {
        let mut file = Opened::new(&server, name, text);
        file.remove("2");
        file.rename("1", "7");
        file.add("(0, 1)", "7");
        assert_eq!(file.save(), expected);
    }
}

#[test]
fn a_format_that_cannot_hold_the_graph_is_refused() {
    let server = Server::start("");
    let mut list = Opened::new(&server, "g.edges", "a b\nb c\n");
    list.list("edges").pop();
    assert!(list.save().contains("cannot hold the vertex `c`, as it has no edge"));
    let mut simple = Opened::new(&server, "g.g6", "A_\n");
    simple.list("edges").push(json!(["0", "0"]));
    assert!(simple.save().contains("cannot hold a loop"));
}

#[test]
fn a_board_file_keeps_its_cells_and_its_numbers() {
    let server = Server::start("");
    let text = r#"{"game": "slime-trail", "lattice": "square", "cells": ["S.B", "R##"]}"#;
    let mut board = Opened::new(&server, "b.json", text);
    assert_eq!(board.save(), text);
    board.add("-1,0", "0,0");
    board.draft["positions"]["-1,0"] = json!([-1, 0]);
    let saved: Value = serde_json::from_str(&board.save()).unwrap();
    let cells = [".S.B", "#R##"];
    assert_eq!(
        saved,
        json!({ "format": 1, "game": "slime-trail", "lattice": "square", "cells": cells })
    );
    board.rename("1,0", "mine");
    assert!(board.ask("save")["notes"][0].as_str().unwrap().contains("written with `edges`"));

    let mut board = Opened::new(&server, "b.json", r#"{"game": "snort", "edges": [[0, "1"]]}"#);
    board.add("2", "0");
    assert!(board.save().contains(r#""edges": [[0,"1"],[0,2]]"#));
}

#[test]
fn an_unfinished_board_opens_as_a_draft_and_a_mistyped_one_does_not() {
    let server = Server::start("");
    let open = |board: Value| answer(server.post("open?b.json", &board.to_string()));
    let edges = json!([["a", "b"], ["b", "a"]]);
    for board in [
        json!({ "game": "poset", "edges": edges }),
        json!({ "game": "directed-tron", "edges": edges, "tokens": [null, "a"] }),
        json!({ "game": "slime-trail", "edges": edges, "start": "a", "goals": { "red": ["a"] } }),
        json!({ "game": "ncl", "edges": edges, "weights": [1, 2], "target": 0 }),
        json!({ "game": "sliding-tokens", "edges": edges, "stones": ["a", "b"], "target": "a" }),
    ] {
        let file = Opened::new(&server, "b.json", &board.to_string());
        assert!(file.answer.get("board").is_none());
        let again = Opened::new(&server, "b.json", &file.save());
        assert!(
            board.as_object().unwrap().iter().all(|(key, value)| again.draft[key] == *value),
            "{board}"
        );
        let cause = file.ask("solve")["error"].to_string();
        assert!(cause.len() > 10 && !cause.contains("column") && !cause.contains("--"), "{cause}");
    }
    let cells = json!({ "game": "undirected-tron", "lattice": "hex", "cells": [".R"] });
    let file = Opened::new(&server, "b.json", &cells.to_string());
    assert_eq!(file.draft["tokens"], json!([null, "1,0"]));
    assert!(file.save().contains("\".R\""));
    for (key, value) in [
        ("edgse", json!([])),
        ("start", json!("a")),
        ("format", json!(2)),
        ("tokens", json!(["a", "z"])),
    ] {
        let mut board = json!({ "game": "directed-tron", "vertices": ["a", "b"], "edges": edges });
        board[key] = value;
        assert!(open(board)["error"].is_string(), "{key}");
    }
}

#[test]
fn every_shipped_gadget_opens_is_judged_and_is_saved_with_its_edit() {
    let server = Server::start("--max-nodes 2000");
    let paths = ["gadgets", "examples"].into_iter().flat_map(|folder| files_in(&project(folder)));
    let paths = paths.filter(|path| path.extension().is_some_and(|extension| extension == "toml"));
    for path in paths {
        let text = std::fs::read_to_string(&path).unwrap();
        let mut file = Opened::new(&server, "g.toml", &text);
        assert_eq!(file.save(), text, "{path:?}");
        let proof = file.ask("prove");
        let has_claim =
            proof["error"] != "the new role `variable` needs a `[contract]` to be proved against";
        assert!(proof["verdict"].is_string() || !has_claim, "{path:?}: {proof}");
        file.list("vertices").push("extra".into());
        file.draft["positions"]["extra"] = json!([-3, -3]);
        let mut again = Opened::new(&server, "g.toml", &file.save());
        for key in ["vertices", "edges", "sets"]
            .into_iter()
            .filter(|&key| file.draft.get(key).is_some())
            .collect_vec()
        {
            assert_eq!(again.list(key).len(), file.list(key).len(), "{path:?}");
        }
        let routes = |file: &Opened| file.draft["routes"].as_object().unwrap().len();
        assert_eq!(
            (routes(&again), &again.draft["lattice"]),
            (routes(&file), &file.draft["lattice"])
        );
    }
}

#[test]
fn a_gadget_keeps_its_pieces_and_its_stones() {
    let server = Server::start("");
    let head = "role = \"mine\"\nports = [\"p\"]\n";
    let cells = format!("{head}game = \"rules\"\nlattice = \"square\"\ncells = [\"1WB\"]\n");
    let mut file = Opened::new(&server, "g.toml", &cells);
    file.add("new", "p");
    file.draft["positions"]["new"] = json!([-1, 0]);
    assert!(file.save().contains("\".1WB\""), "{}", file.save());
    let stones =
        format!("{head}game = \"sliding-tokens\"\nedges = [\"p a b\"]\nstones = [\"b\"]\n");
    let mut file = Opened::new(&server, "g.toml", &stones);
    file.rename("b", "c");
    assert!(file.save().contains("stones = [\"c\"]"), "{}", file.save());
}
