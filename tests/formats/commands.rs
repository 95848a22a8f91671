//! Files and streams, as the commands read them from a shell.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use crate::files::gzip;
use crate::support::{Desk, project};

fn savings(text: &str) -> Vec<Vec<u8>> {
    let mut savings = Vec::new();
    for (mark, newline) in [("", "\n"), ("\u{feff}", "\r\n"), ("", "\r"), ("", "\t\n\n")] {
        let text = format!("{mark}{}", text.trim_end().replace('\n', newline));
        let marked = format!("\u{feff}{}", text.trim_start_matches('\u{feff}'));
        for unit in [u16::to_le_bytes, u16::to_be_bytes] {
            savings.push(marked.encode_utf16().flat_map(unit).collect());
        }
        savings.push(text.into_bytes());
    }
    savings.extend([gzip(&savings[2]), gzip(&savings[3])]);
    savings
}

#[test]
fn each_kind_of_file_gives_one_result_in_every_encoding() {
    let desk = Desk::new();
    std::fs::create_dir(desk.path("corpus")).unwrap();
    desk.write("arc", "a b");
    let ours = |path| std::fs::read_to_string(project(path)).unwrap();
    let solve = "cp $F file; reductio solve file --line --game undirected-edge-geography --start 0";
    for (text, command, code) in [
        ("∀x ∃y\n(x ∨ y)(¬y)".to_owned(), "reductio eval $F --witness", 20),
        ("c 1\np cnf 2 1\ne 1 0\na 2 0\n1 2 0".to_owned(), "reductio eval - < $F", 10),
        ("#QCIR-G14\nexists(x)\noutput(-x)".to_owned(), "reductio eval $F --witness", 10),
        (ours("tests/data/graphs/multi-links.json").replace("\"a\"", "0"), solve, 0),
        (ours("tests/data/graphs/listg.dot"), solve, 0),
        (ours("tests/data/graphs/headed.g6"), solve, 0),
        ("0 é\né è".to_owned(), solve, 0),
        (ours("gadgets/arc.toml"), "reductio reduce pseudoarc arc --start a --gadget $F", 0),
        (
            ours("corpus/directed-untidy.json"),
            "reductio check --corpus corpus --replay | grep -c agreed",
            0,
        ),
    ] {
        let run = |bytes: &[u8]| {
            std::fs::write(desk.path("corpus/file.json"), bytes).unwrap();
            desk.run(&format!("F=corpus/file.json; {command}")).exits(code).stdout
        };
        let expected = run(text.as_bytes());
        for (number, bytes) in savings(&text).iter().enumerate() {
            assert_eq!(run(bytes), expected, "saving {number} of {text}");
        }
    }
}

#[test]
fn invalid_utf8_passes_in_comments_and_merges_no_names() {
    let desk = Desk::new();
    let solve = "reductio solve - --game directed-edge-geography --start a";
    desk.run(r"printf '# caf\351\n(x)' | reductio eval -").exits(10);
    desk.run(r"printf '(x\351)(!x\350)' | reductio eval -").complains("not valid UTF-8");
    desk.run(&format!(r"printf '# \351\na b' | {solve}")).exits(0);
    desk.run(&format!(r"printf 'a \351\n\350 b' | {solve}")).complains("not valid UTF-8");
}

#[test]
fn qdimacs_is_treated_as_its_folder_says() {
    let desk = Desk::new();
    for (folder, code, count) in [("true", 10, 11), ("false", 20, 7), ("error", 2, 7)] {
        let files = std::fs::read_dir(project("tests/data/forms").join(folder)).unwrap();
        let check = |file: std::io::Result<std::fs::DirEntry>| {
            let path = file.unwrap().path().display().to_string();
            let ran = desk.run(&format!("reductio eval '{path}'")).exits(code);
            assert_eq!(ran.stderr.contains(&format!("{path}: line ")), code == 2, "{}", ran.stderr);
        };
        assert_eq!(files.map(check).count(), count);
    }
}

#[test]
fn eval_prints_the_result_line_and_on_request_the_outermost_block() {
    let desk = Desk::new();
    desk.write("true", "p cnf 9 3\ne 9 4 0\na 2 0\n9 2 0\n-4 2 0\n9 -4 0\n");
    assert_eq!(desk.run("reductio eval true").exits(10).stdout, "c true\ns cnf 1 3 3\n");
    desk.run("reductio eval true --witness").says("s cnf 1 3 3\nV 9 0\nV -4 0\n");
    let refuted = desk.run("echo 'forall p exists q (!p | q)(!q)' | reductio eval - --witness");
    assert_eq!(refuted.exits(20).stdout, "c false\ns cnf 0 2 2\nV p 0\n");
    let ran = desk.run(r#"reductio eval "$PROJECT/tests/data/tools/witness.qcir" --witness"#);
    let values = ran.exits(10).stdout.replace('-', "");
    assert!(values.ends_with("\nV 1 0\nV 2 0\nV 3 0\n"), "{values}");
}

#[test]
fn flags_complete_a_graph_for_each_command() {
    let desk = Desk::new();
    desk.write("path", "s t\nt u\nu b\nt r\n").write("cycle", "digraph { a -> b -> c -> a }");
    desk.run("reductio solve path --start s").complains("path: the file names no `game`");
    desk.run("reductio solve path --game slime-trail").complains("--start");
    let slime = "--game slime-trail --start s";
    desk.run(&format!("reductio solve path {slime}")).complains("--blue and --red");
    desk.run(&format!("reductio solve path {slime} --blue b --red r")).exits(0).says("second");
    desk.run(&format!("reductio solve path {slime} --blue t --red b")).exits(0).says("first");
    let flags = format!("{slime} --blue b --blue r");
    desk.run(&format!("reductio solve path {flags} --certificate proof")).exits(0).says("first");
    desk.run(&format!("reductio verify path proof {flags}")).exits(0).says("valid");
    desk.run("reductio reduce pseudoarc cycle --start a > board && reductio solve board")
        .says("first");
    desk.write(
        "two",
        r#"{"game": "directed-edge-geography", "start": 0, "edges": [[0, 1], [1, 2]]}"#,
    );
    desk.run("reductio solve two").says("second");
    desk.run("reductio solve two --start 1").says("first");
    desk.run("echo x | reductio reduce slime-trail - --start a").complains("takes a formula");
}

#[test]
fn a_stream_is_answered_graph_by_graph_as_it_arrives() {
    let desk = Desk::new();
    let solve = "reductio solve - --game undirected-edge-geography --start 0";
    let mut command = desk.command(solve);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    let mut input = child.stdin.take().unwrap();
    for (graph, winner) in [("A_", "first"), ("A?", "second"), ("Bw", "first")] {
        input.write_all(format!("{graph}\r\n").as_bytes()).unwrap();
        let answer = answers.next().unwrap().unwrap();
        assert!(answer.starts_with(&format!("{graph}\t")) && answer.contains(winner), "{answer}");
    }
    input.write_all(b"\nC\n").unwrap();
    let ended = child.wait_with_output().unwrap();
    assert_eq!(ended.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&ended.stderr).contains("input: line 5: `C` is not graph6"));

    desk.run(&format!("yes Bw | gzip -1 | timeout 60 {solve} | head -n 1")).says("Bw\t");
    desk.run(&format!("yes Bw | {solve} --json | head -n 1")).says(r#""graph":"Bw""#);
    desk.run(&format!("printf 'F~~~w\\nA?' | {solve} --search plain --max-nodes 5"))
        .exits(3)
        .says("A?\t");
    desk.run(&format!("printf 'A_\\nA?' | {solve} --certificate proof"))
        .complains("a second graph");
}

#[test]
fn files_of_spreadsheets_and_networkx_have_their_winners() {
    for (file, start, winner) in [
        ("spaces.csv", "start", "second"),
        ("weighted.txt", "a", "second"),
        ("nan.json", "0", "second"),
        ("id-attribute.json", "s", "first"),
        ("tuple-names.json", "('x', True)", "first"),
        ("by-index.json", "1", "second"),
    ] {
        let flags = format!("--game directed-edge-geography --start \"{start}\" --json");
        let ran = Desk::new()
            .run(&format!("reductio solve \"$PROJECT/tests/data/tools/{file}\" {flags}"));
        assert_eq!(ran.exits(0).json()["winner"], winner, "{file}");
    }
}

#[test]
fn a_first_row_that_is_no_known_heading_must_be_settled() {
    let desk = Desk::new();
    for text in [
        "u,v\nAnna,Bob\n",
        "\"V1\",\"V2\"\n\"Anna\",\"Bob\"\n",
        "\"\",\"V1\",\"V2\"\n\"1\",\"Anna\",\"Bob\"\n",
        "0,1\nAnna,Bob\n",
        "0\t1\nAnna\tBob\n",
        "My graph\nu,v\nAnna,Bob\n",
        ",0,1\n0,0,1\n",
        "Node A;Node B;kind\nAnna;Bob;old friends\n",
    ] {
        desk.write("graph.csv", text);
        for file in ["graph.csv", "- < graph.csv", "graph.csv --format csv"] {
            let solve = format!("reductio solve --game node-kayles {file}");
            desk.run(&solve).complains("`--heading yes`");
            desk.run(&format!("{solve} --heading yes --nimber")).exits(0).says("the nimber is 1");
        }
    }
    for (file, text) in [("graph.csv", "u,v\nAnna,Bob\n"), ("graph.tsv", "u\tv\nAnna\tBob\n")] {
        let solve = format!("reductio solve {file} --game node-kayles");
        desk.write(file, text).run(&solve).complains("line 1, column 1");
        desk.run(&format!("{solve} --heading no")).exits(0).says("second");
        desk.run(&format!("{solve} --heading yes")).exits(0).says("first");
    }
}

#[test]
fn the_format_comes_from_the_flag_or_else_the_extension_or_else_the_first_token() {
    let desk = Desk::new();
    let solve = |words: &str| {
        desk.run(&format!("reductio solve {words} --game directed-edge-geography --start 0"))
    };
    // As an adjacency list, 0 has a move to the dead end 2.
    let text = "0 1 2\n1 3 4\n";
    desk.write("g.txt", text).write("g.edges", text).write("G.ADJLIST", text);
    std::fs::write(desk.path("g.adjlist.gz"), gzip(text.as_bytes())).unwrap();
    solve("g.txt").complains("--format adjacency").complains("--format edges");
    for words in ["g.edges", "G.ADJLIST --format edges", "- --format edges < g.txt"] {
        solve(words).exits(0).says("second");
    }
    for words in ["G.ADJLIST", "g.adjlist.gz", "g.edges --format adjacency"] {
        solve(words).exits(0).says("first");
        solve(&format!("{words} --certificate proof")).exits(0).says("first");
    }
    for lists in ["a b\nb", "a b\nb a"] {
        let solve = "reductio solve one.adjlist --game undirected-edge-geography --start a";
        desk.write("one.adjlist", lists).run(solve).exits(0).says("first");
    }
    desk.write("dot.json", "digraph { 0 -> 1 }").write("dot.txt", "digraph { 0 -> 1 }");
    solve("dot.json").complains("try `--format dot`");
    solve("dot.json --format dot").exits(0).says("first");
    desk.write("noted.json", "// a note\n{}");
    assert!(!solve("noted.json").complains("no comments").stderr.contains("--format"));
    solve("dot.txt").exits(0).says("first");
    desk.run("reductio reduce pseudoarc G.ADJLIST --start 0 | reductio solve -").says("first");
}

#[test]
fn an_unknown_answer_names_its_limit() {
    let desk = Desk::new();
    desk.write("petersen.g6", "IheA@GUAo");
    let solve = "reductio solve petersen.g6 --game node-kayles --search plain";
    for mode in ["", "--line", "--nimber", "--certificate proof"] {
        let stopped = format!("{solve} {mode} --max-nodes 2");
        desk.run(&stopped).exits(3).says("unknown: the node limit (--max-nodes) was hit");
        assert_eq!(desk.run(&format!("{stopped} --json")).json()["limit"], "nodes");
    }
    desk.run(r#"reductio eval "$PROJECT/benches/formulas/true/n032-1.qdimacs" --max-nodes 1"#)
        .exits(3)
        .says("c unknown: the node limit (--max-nodes) was hit\ns cnf -1 ");
    let long = "reductio reduce slime-trail \"$PROJECT/benches/formulas/true/n032-1.qdimacs\"";
    desk.run(&format!("{long} | reductio solve - --search plain --timeout 0.01"))
        .exits(3)
        .says("(--timeout)");
}
