//! Files that a release wrote. They are never regenerated: every later release must open them whole.
#![cfg(unix)]

mod support;

use std::fmt::Debug;
use std::path::PathBuf;
use std::str::FromStr;

use reductio::certificate::Certificate;
use reductio::check::{Entry, Report};
use reductio::gadget::Gadget;
use reductio::games::Setup;
use serde_json::Value;
use support::{Desk, project};

/// Later releases may add keys, but lose none.
fn holds(new: &Value, old: &Value) -> bool {
    match (new, old) {
        (Value::Object(_), Value::Object(old)) => {
            old.iter().all(|(key, old)| new.get(key).is_some_and(|new| holds(new, old)))
        }
        (Value::Array(new), Value::Array(old)) => {
            new.len() == old.len() && new.iter().zip(old).all(|(new, old)| holds(new, old))
        }
        _ => new == old,
    }
}

/// The files in a folder and below it.
#[track_caller]
fn stored(folder: &str, count: usize) -> Vec<PathBuf> {
    let (mut files, mut waiting) = (Vec::new(), vec![project("tests/released").join(folder)]);
    while let Some(path) = waiting.pop() {
        match std::fs::read_dir(&path) {
            Ok(entries) => waiting.extend(entries.map(|entry| entry.unwrap().path())),
            Err(_) => files.push(path),
        }
    }
    assert_eq!(files.len(), count, "{folder}");
    files
}

fn desk_of(release: &str) -> Desk {
    let desk = Desk::new();
    desk.run(&format!("cp -r \"$PROJECT\"/tests/released/{release}/* .")).exits(0);
    desk
}

#[track_caller]
fn assert_kept<T: FromStr<Err: Debug>>(folder: &str, count: usize, write: impl Fn(&T) -> String) {
    for path in stored(folder, count) {
        let old = std::fs::read_to_string(&path).unwrap();
        let new = write(&old.parse().unwrap());
        let value = |text: &str| serde_json::from_str::<Value>(text).unwrap();
        assert!(holds(&value(&new), &value(&old)), "{} became:\n{new}", path.display());
    }
}

#[test]
fn nothing_in_a_stored_file_is_lost_by_reading_it() {
    let entry = |entry: &Entry| serde_json::to_string(entry).unwrap();
    assert_kept("format-1/boards", 2, Setup::to_json);
    assert_kept("format-1/certificates", 3, Certificate::to_json);
    assert_kept("format-1/reports", 2, Report::to_json);
    assert_kept("format-1/corpus", 5, entry);
    assert_kept("efcb884/boards", 32, Setup::to_json);
    assert_kept("efcb884/certificates", 37, Certificate::to_json);
    assert_kept("efcb884/reports", 9, Report::to_json);
    assert_kept("efcb884/corpus", 14, entry);
    assert_kept("efcb884/found", 8, entry);
}

#[test]
fn stored_files_mean_what_they_meant() {
    let desk = desk_of("format-1");
    for (board, kind) in [("geography", "zones"), ("geography", "memo"), ("slime-trail", "zones")] {
        desk.run(&format!("reductio verify boards/{board}.json certificates/{board}-{kind}.json"))
            .exits(0)
            .says("the first player wins");
    }
    desk.run("reductio merge reports/*").exits(1).says("∃x1 (x1)(x1)");
    desk.run("reductio check --corpus corpus --replay")
        .exits(0)
        .says("4 entries replayed, 4 failing as expected")
        .says("pseudoarc: agreed");
    desk.run("reductio gadget prove gadgets/exists.toml").exits(0);
    desk.run("reductio check slime-trail --gadget gadgets/exists.toml --cases 50")
        .exits(0)
        .says("strategy 50");
    desk.run("reductio gadget prove gadgets/shared-tap.toml").exits(1);
}

#[test]
fn files_and_programs_of_e312393_mean_what_they_meant() {
    let desk = desk_of("e312393");
    let verify =
        |name: &str| format!("reductio verify boards/{name}.json certificates/{name}.json");
    desk.run(&verify("undirected")).exits(0).says("the first player wins");
    desk.run(&verify("taylor")).exits(0).says("a tie");
    desk.run("reductio merge reports/boards.json").exits(1).says("not planar");
    desk.run("reductio merge reports/unknown.json").exits(3).says("hit a limit");
    if desk.run("python3 --version").code != 0 {
        return;
    }
    let rules = "--game-exec 'python3 node_kayles.py game'";
    desk.run(&format!("{} {rules}", verify("external"))).exits(0).says("the first player wins");
    desk.run(&format!(
        "reductio check --batch --exec 'python3 node_kayles.py reduce' {rules} --cases 30 --certify"
    ))
    .exits(0);
    desk.run(
        "reductio check --source slime-trail --batch --exec 'python3 merge_goals.py' \
         --name merge-goals --require planar --corpus corpus --replay",
    )
    .exits(1)
    .says("not planar");
}

/// `boards` has each board of `typed` as efcb884 wrote it back. A certificate is named after its board.
#[test]
fn boards_and_certificates_of_efcb884_mean_what_they_meant() {
    let desk = desk_of("efcb884");
    let value = |text: &str| serde_json::from_str::<Value>(text).unwrap();
    for path in stored("efcb884/typed", 27) {
        let name = path.file_name().unwrap().to_str().unwrap();
        let board: Setup = desk.read(&format!("typed/{name}")).parse().unwrap();
        let written = desk.read(&format!("boards/{name}"));
        assert!(holds(&value(&board.to_json()), &value(&written)), "{name}: {}", board.to_json());
    }
    for path in stored("efcb884/certificates", 37) {
        let name = path.file_name().unwrap().to_str().unwrap();
        let board = format!("{}.json", name.split('.').next().unwrap());
        let is_external = board == "external.json";
        if is_external && desk.run("python3 --version").code != 0 {
            continue;
        }
        let rules =
            if is_external { "--game-exec 'python3 examples/node_kayles.py game'" } else { "" };
        let winner = value(&desk.read(&format!("certificates/{name}")))["winner"].clone();
        for board in ["boards", "typed"].map(|folder| format!("{folder}/{board}")) {
            if board.starts_with("boards") || desk.path(&board).exists() {
                desk.run(&format!("reductio verify {board} certificates/{name} {rules}")).exits(0);
                let solved = desk.run(&format!("reductio solve {board} --json {rules}")).json();
                assert_eq!(solved["winner"], winner, "{board}");
            }
        }
    }
}

#[test]
fn gadgets_of_efcb884_open_whole() {
    for path in stored("efcb884/gadgets", 28) {
        let text = std::fs::read_to_string(&path).unwrap();
        let written = text.parse::<Gadget>().unwrap().to_toml();
        let [old, new] = [&text, &written].map(|text| toml::from_str::<Value>(text).unwrap());
        assert_eq!(edges(&new), edges(&old), "{}", path.display());
        for key in ["role", "ports", "routes", "lattice", "cells"] {
            assert!(old[key].is_null() || holds(&new[key], &old[key]), "{}: {key}", path.display());
        }
        for key in ["contract", "harmless", "positions", "blue-guards", "red-guards"] {
            assert!(old[key].is_null() || !new[key].is_null(), "{}: {key}", path.display());
        }
    }
}

/// The edges on the paths of a gadget file, which may be cut into paths in any way.
fn edges(gadget: &Value) -> Vec<[&str; 2]> {
    let mut edges = Vec::new();
    for path in gadget["edges"].as_array().into_iter().flatten().filter_map(Value::as_str) {
        let names: Vec<&str> = path.split([' ', '>']).filter(|name| !name.is_empty()).collect();
        for &[from, to] in names.array_windows() {
            edges.push(if path.contains('>') || from < to { [from, to] } else { [to, from] });
        }
    }
    edges.sort_unstable();
    edges
}

#[test]
fn reports_and_corpus_entries_of_efcb884_mean_what_they_meant() {
    let desk = desk_of("efcb884");
    for (reports, code, words) in [
        ("agreed.json", 0, "13 true, 17 false"),
        ("shard-*.json", 0, "13 true, 17 false"),
        ("refuted.json", 1, "merge-goals: refuted"),
        ("chain-refuted.json", 1, "directed-geography then pseudoarc: refuted"),
        ("chain.json", 3, "node-kayles then poset: inconclusive"),
        ("partial.json", 3, "inconclusive"),
        ("unknown.json", 3, "6 unknown"),
    ] {
        desk.run(&format!("reductio merge reports/{reports}")).exits(code).says(words);
    }
    desk.run("reductio merge reports/error.json").complains("the program `false` failed");
    desk.run("reductio draw reports/chain-refuted.json -o fault.svg").exits(0);

    desk.run("reductio check --corpus corpus --replay").exits(0).says("5 failing as expected");
    for (entry, claim) in [
        ("col-max", "max-degree=1"),
        ("directed-geography-max", "max-degree=2"),
        ("directed-geography-then", "max-degree=2"),
        ("maker-maker", "max-set-size=1"),
        ("misere-directed", "max-degree=0"),
        ("poset", "max-degree=0"),
        ("pseudoarc", "bipartite"),
    ] {
        desk.run(&format!("mkdir {entry}; cp found/{entry}* {entry}")).exits(0);
        desk.run(&format!("reductio check --corpus {entry} --replay --require {claim}"))
            .exits(0)
            .says("1 failing as expected");
    }
}
