//! A write that fails, or is cut short, loses nothing and leaves nothing broken.
#![cfg(target_os = "linux")]

mod support;

use reductio::check::Entry;
use support::Desk;

const REFUTE: &str = "reductio check slime-trail-as-described --cases 40";
const CERTIFY: &str = "reductio solve board --certificate";

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("formula", "forall x exists y (x | y)(!x | !y)");
    desk.run("reductio reduce undirected-geography formula > board").exits(0);
    desk
}

fn entries(desk: &Desk) -> Vec<Entry> {
    Entry::read_all(&desk.path("corpus")).unwrap().into_iter().map(|(_, entry)| entry).collect()
}

#[test]
fn a_closed_pipe_keeps_the_verdict_and_the_corpus() {
    let desk = desk();
    let refute = format!("{REFUTE} --corpus corpus");
    for (line, code) in [
        ("reductio eval formula", 10),
        ("reductio reduce slime-trail formula", 0),
        ("reductio solve board", 0),
        ("reductio solve board --certificate /dev/stdout", 0),
        (&refute, 1),
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = desk.command(line).stdout(writer).output().unwrap();
        assert_eq!((output.status.code(), &*output.stderr), (Some(code), &[][..]), "{line}");
    }
    assert!(!entries(&desk).is_empty());
}

#[test]
fn a_full_disk_is_an_error() {
    let desk = desk();
    for command in ["eval formula", "reduce slime-trail formula", "solve board", "check --cases 5"]
    {
        desk.run(&format!("reductio {command} > /dev/full")).complains("No space left");
    }
    desk.run(&format!("{CERTIFY} /dev/full")).says("first").complains("/dev/full: cannot write");
}

#[test]
fn a_counterexample_that_cannot_be_saved_is_still_printed() {
    let desk = desk();
    // With its signal ignored, a cap on file size fails a write as a full disk does. Even root can
    // make no file in /proc/sys/fs.
    for (setting, corpus) in [("trap '' XFSZ; ulimit -f 1;", "corpus"), ("", "/proc/sys/fs")] {
        let ran = desk.run(&format!("{setting} {REFUTE} --corpus {corpus}"));
        ran.says("∃x1").complains("cannot write");
    }
    // A case is first stored without its board, which fits under the cap. Nothing else is left.
    let files = desk.run("ls -A corpus").exits(0).stdout;
    assert_eq!(files.lines().count(), entries(&desk).len());
    assert!(entries(&desk).iter().all(|entry| entry.reduced.is_none()));
}

/// At a cap on file size, the kernel kills the process in the middle of a write.
#[test]
fn a_kill_in_mid_write_leaves_the_old_file_and_no_broken_entry() {
    let desk = desk();
    let killed = |line: &str| {
        desk.run(&format!("ulimit -c 0; ulimit -f 1; {line}; kill -l $?")).says("XFSZ")
    };
    desk.write("report", "<testsuites/>");
    killed(&format!("{REFUTE} --junit report"));
    // The note that replaces an older result is the last file that was written whole.
    let report = desk.read("report");
    assert!(report.contains("the run has not finished") && report.ends_with("</testsuites>\n"));
    killed(&format!("{REFUTE} --corpus corpus"));
    assert!(entries(&desk).iter().all(|entry| entry.reduced.is_none()));
    desk.run(&format!("{REFUTE} --corpus corpus")).exits(1);
    assert!(!entries(&desk).is_empty());
}

#[test]
fn runs_that_share_a_corpus_store_each_counterexample_once() {
    let (alone, shared) = (desk(), desk());
    alone.run(&format!("{REFUTE} --corpus corpus")).exits(1);
    let runs = format!("({REFUTE} --corpus corpus > /dev/null; echo $?) & ").repeat(6);
    assert_eq!(shared.run(&format!("{runs} wait")).stdout, "1\n".repeat(6));
    assert_eq!(shared.run("ls -A corpus").stdout, alone.run("ls -A corpus").stdout);
    assert_eq!(entries(&shared).len(), entries(&alone).len());
}

#[test]
fn a_pipe_in_a_corpus_is_refused_and_not_waited_for() {
    let line =
        "mkdir corpus; mkfifo corpus/pipe.json; timeout 60 reductio check --corpus corpus --replay";
    Desk::new().run(line).complains("pipe.json: a corpus entry must be a file");
}

#[test]
fn a_written_file_is_an_ordinary_one() {
    let desk = desk();
    desk.run(&format!("umask 027; {CERTIFY} new; stat -c %a new")).says("\n640\n");
    desk.run(&format!("chmod 664 new; umask 077; {CERTIFY} new; stat -c %a new")).says("\n664\n");
    let proof = desk.read("new");

    desk.run(&format!("mkdir in; ln -s ../target in/link; {CERTIFY} in/link; test -L in/link"))
        .exits(0);
    assert_eq!(desk.read("target"), proof);
    desk.run(&format!(
        "mkfifo pipe; timeout 60 cat pipe > got & {CERTIFY} pipe; wait; test -p pipe"
    ))
    .exits(0);
    assert_eq!(desk.read("got"), proof);
    desk.run(&format!("({CERTIFY} /dev/stdout; echo end) > both")).exits(0);
    assert!(desk.read("both").ends_with(&format!("wins\n{proof}end\n")));
    desk.run(&format!("echo old > log; {CERTIFY} /dev/stderr 2>> log")).exits(0);
    assert_eq!(desk.read("log"), format!("old\n{proof}"));
    desk.run(&format!(": > target; {CERTIFY} in/link; test -L in/link")).exits(0);
    assert_eq!(desk.read("target"), proof);
    desk.run(&format!("{CERTIFY} no/such/folder")).exits(0);
    assert_eq!(desk.read("no/such/folder"), proof);
    desk.run(&format!("{CERTIFY} new/below")).complains("new/below: cannot write");
    desk.run(&format!("ln -s loop loop; {CERTIFY} loop")).complains("loop: cannot write");
    desk.run(&format!("{CERTIFY} in")).complains("in: cannot write");
}

#[test]
fn no_output_replaces_an_input_by_any_name() {
    let desk = desk();
    for shard in 1..=2 {
        let flags = format!("--cases 10 --shard {shard}/2 --report shards/{shard}.json");
        desk.run(&format!("reductio check directed-geography {flags}"));
    }
    desk.run("ln -s board soft; ln board hard; ln shards/1.json linked").exits(0);
    let before = [desk.read("board"), desk.read("shards/1.json")];
    for line in [
        "solve board --certificate board",
        "solve board --certificate ./shards/../board",
        "solve board --certificate missing/../board",
        "solve board --certificate soft",
        "solve soft --certificate hard",
        "solve - --certificate board < board",
        "merge shards/1.json shards/2.json --report shards/1.json",
        "merge shards --report linked",
        "merge shards --junit shards/1.json",
    ] {
        let ran = desk.run(&format!("reductio {line}")).complains("this file is an input");
        assert_eq!(ran.stdout, "", "{line}");
        assert_eq!([desk.read("board"), desk.read("shards/1.json")], before, "{line}");
    }
    desk.run("reductio merge --junit shards/1.json shards/2.json").complains("holds a report");
    assert_eq!(desk.read("shards/1.json"), before[1]);
}

#[test]
fn an_output_replaces_only_its_own_kind_or_an_empty_file() {
    let desk = desk();
    let check = "reductio check directed-geography --cases 10";
    let writers = [
        ("proof", CERTIFY.to_owned()),
        ("junit", format!("{check} --junit")),
        ("report", format!("{check} --report")),
    ];
    desk.run("printf 'a\\0b' > binary; echo '{\"a\": 1}' > json").exits(0);
    for (own, writer) in &writers {
        desk.write(own, "");
        for _ in 0..2 {
            let ran = desk.run(&format!("{writer} {own}"));
            assert!(ran.code != 2 && !desk.read(own).is_empty(), "{}", ran.stderr);
        }
    }
    for (own, writer) in &writers {
        for other in ["proof", "junit", "report", "formula", "binary", "json"] {
            if other != *own {
                let before = desk.read(other);
                let ran = desk.run(&format!("{writer} {other}")).complains("may not replace it");
                assert_eq!((ran.stdout.as_str(), desk.read(other)), ("", before));
            }
        }
    }
    desk.run(&format!("{check} --junit one --report ./one; s=$?; test ! -e one && exit $s"))
        .complains("also to hold a JUnit file");
    for flags in ["--report formula/below", "--pictures formula"] {
        let ran = desk.run(&format!("{check} {flags}")).complains("cannot");
        assert_eq!(ran.stdout, "", "no run starts whose output would be lost");
    }
}

#[test]
fn every_picture_is_known_again_and_a_paper_or_a_graph_is_none() {
    use reductio::files::{Kind, Output};
    let desk = desk();
    for extension in ["svg", "tex", "dot", "html"] {
        let name = format!("picture.{extension}");
        desk.run(&format!("reductio draw board --caption words -o {name}")).exits(0);
        Output::new(desk.path(&name), Kind::Picture, &[]).unwrap();
    }
    Output::new(desk.path("board"), Kind::Board, &[]).unwrap();
    let paper = format!("\\begin{{document}}\n{}\\end{{document}}\n", desk.read("picture.tex"));
    for text in [&paper, "graph { a -- b }", "<!doctype html><html><svg/></html>"] {
        desk.write("theirs", text);
        let error = Output::new(desk.path("theirs"), Kind::Picture, &[]).unwrap_err();
        assert_eq!(error.kind(), &reductio::ErrorKind::WouldReplace);
    }
}

#[test]
fn a_report_may_replace_the_one_that_is_resumed() {
    let desk = desk();
    let check = "reductio check directed-geography --cases 60";
    desk.run(&format!("{check} --time 0 --report part.json")).exits(3);
    let stopped = desk.read("part.json");
    let resume = "--resume part.json --report part.json";
    desk.run(&format!("{check} --seed 1 {resume}")).complains("another run");
    assert_eq!(desk.read("part.json"), stopped);
    desk.run(&format!("{check} {resume}")).exits(0).says("agreed");
    desk.run(&format!("cp part.json lost; {check} --resume lost --json > lost"))
        .complains("the shell emptied it");
    let whole = desk.run(&format!("{check} --report -")).exits(0);
    assert_eq!(desk.run("cat part.json").timeless(), whole.timeless());
}
