//! Files that a release wrote. They are never regenerated: every later release must open them whole.
#![cfg(unix)]

mod support;

use std::fmt::Debug;
use std::str::FromStr;

use reductio::certificate::Certificate;
use reductio::check::{Entry, Report};
use reductio::games::Setup;
use serde_json::Value;
use support::{Desk, project};

const FOLDER: &str = "tests/released/format-1";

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

#[track_caller]
fn assert_kept<T: FromStr<Err: Debug>>(kind: &str, count: usize, write: impl Fn(&T) -> String) {
    let files: Vec<_> = std::fs::read_dir(project(FOLDER).join(kind)).unwrap().collect();
    assert_eq!(files.len(), count);
    for path in files.into_iter().map(|file| file.unwrap().path()) {
        let old = std::fs::read_to_string(&path).unwrap();
        let new = write(&old.parse().unwrap());
        let value = |text: &str| serde_json::from_str::<Value>(text).unwrap();
        assert!(holds(&value(&new), &value(&old)), "{} became:\n{new}", path.display());
    }
}

#[test]
fn nothing_in_a_stored_file_is_lost_by_reading_it() {
    assert_kept("boards", 2, Setup::to_json);
    assert_kept("certificates", 3, Certificate::to_json);
    assert_kept("reports", 2, Report::to_json);
    assert_kept("corpus", 5, |entry: &Entry| serde_json::to_string(entry).unwrap());
}

#[test]
fn stored_files_mean_what_they_meant() {
    let desk = Desk::new();
    desk.run(&format!("cp -r \"$PROJECT\"/{FOLDER}/* .")).exits(0);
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
    let desk = Desk::new();
    desk.run("cp -r \"$PROJECT\"/tests/released/e312393/* .").exits(0);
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
