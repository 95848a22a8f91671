//! `reductio draw`, and `check --pictures`.

use crate::support::Desk;

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write(
        "fork.json",
        r#"{ "game": "directed-edge-geography", "start": "s", "edges": [["s", "a"], ["a", "end"], ["s", "b"]] }"#,
    );
    desk
}

#[test]
fn the_extension_picks_the_format() {
    let desk = desk();
    for (file, mark) in [
        ("a.svg", "<svg"),
        ("a.tex", "{tikzpicture}"),
        ("a.dot", "digraph"),
        ("a.HTML", "<!doctype"),
    ] {
        desk.run(&format!("reductio draw - -o {file} < fork.json")).exits(0);
        assert!(desk.read(file).contains(mark), "{file}");
    }
    desk.run("reductio draw \"$PROJECT/gadgets/arc.toml\" -o - --to dot")
        .exits(0)
        .says("\"tail\" -- \"a\"");
    desk.run("echo 'a b' | reductio draw - --game directed-edge-geography --start a -o - --to dot")
        .exits(0)
        .says("\"a\" -> \"b\"");
}

#[test]
fn a_page_shows_perfect_play_unless_it_is_given_a_line() {
    let desk = desk();
    let page = |flags: &str| desk.run(&format!("reductio draw fork.json -o - --to html {flags}"));
    page("").exits(0).says("moves to b. The second player cannot move");
    assert!(!page("--line a").exits(0).says("moves to a.").stdout.contains("moves to end"));
    page("--line a --perfect").exits(0).says("moves to end. The first player cannot move");
    page("--perfect --max-nodes 0").exits(3).says("starts on s");
}

#[test]
fn unknown_names_its_limit() {
    let desk = desk();
    let drawn = desk.run("reductio draw fork.json -o a.svg --perfect --max-nodes 0").exits(3);
    assert!(drawn.stderr.contains("(--max-nodes) was hit"), "{}", drawn.stderr);
    let play = "reductio play fork.json --terminal --max-nodes 0";
    desk.run(&format!("echo hint | {play}")).says("a: unknown: the ").says("(--max-nodes)");
    desk.run(&format!("echo quit | {play} --second")).says("(a guess: the ").says("(--max-nodes)");
}

#[test]
fn a_picture_replaces_no_input_and_no_file_of_another_kind() {
    let desk = desk();
    let graph = "digraph { a -> b }";
    desk.write("g.dot", graph);
    let game = "--game directed-edge-geography --start a";
    desk.run(&format!("reductio draw g.dot {game} -o g.dot")).complains("is an input");
    desk.run("reductio draw fork.json -o g.dot").complains("may not replace it");
    assert_eq!(desk.read("g.dot"), graph);
    desk.run(&format!("reductio draw g.dot {game} -o drawn.dot")).exits(0);
    desk.run(&format!("reductio draw drawn.dot {game} -o ./drawn.dot")).complains("is an input");
    desk.run("reductio draw fork.json -o drawn.dot").exits(0);

    let page = "slime-trail-as-described-winner.html";
    desk.write(page, "<p>My notes</p>");
    desk.run("reductio check slime-trail-as-described --cases 20 --pictures .").complains(page);
    assert_eq!(desk.read(page), "<p>My notes</p>");
}

#[test]
fn bad_input_is_named_and_writes_nothing() {
    let desk = desk();
    desk.write("bad.toml", "role = \"arc\"\nedges = 3\n");
    desk.run("reductio draw fork.json -o a.png").complains("a.png: unknown picture format `png`");
    desk.run("reductio draw bad.toml -o a.svg").complains("bad.toml: line 2");
    desk.run("reductio draw fork.json --line a b -o a.svg")
        .complains("fork.json: move 2 of the line: unknown move `b`; expected one of: end");
    desk.run("reductio draw fork.json -o fork.json/a.svg")
        .complains("fork.json/a.svg: cannot write");
    assert_eq!(desk.run("ls").stdout, "bad.toml\nfork.json\n");
}

/// `.ci/pictures` compiles such a picture.
#[test]
fn a_large_tikz_picture_has_dots_for_nodes_and_a_larger_one_is_refused() {
    let desk = Desk::new();
    let draw = |side: usize, file: &str| {
        let cells = vec![".".repeat(side); side];
        // Play uses the edges up, so they are drawn.
        let game = "undirected-edge-geography";
        let board = serde_json::json!({ "game": game, "start": "0,0", "lattice": "square", "cells": cells });
        desk.write("grid.json", &board.to_string());
        desk.run(&format!("reductio draw grid.json -o {file}"))
    };
    draw(30, "small.tex").exits(0);
    assert_eq!(desk.read("small.tex").matches("\\node[vertex]").count(), 900);
    draw(70, "large.tex").exits(0);
    let large = desk.read("large.tex");
    assert!(!large.contains("\\node[vertex]") && large.contains("\\draw[vertex dot]"));
    assert_eq!(large.matches("cycle").count(), 4900);
    draw(120, "huge.tex").complains("more than pdflatex can hold: draw it as SVG");
    assert!(!desk.path("huge.tex").exists());
    draw(120, "huge.svg").exits(0);
}

#[test]
fn an_external_game_is_drawn_as_its_program_says() {
    let desk = desk();
    desk.write("heap.json", r#"{ "game": "external", "position": 1 }"#).write(
        "rules.sh",
        r#"while read -r request; do case $request in
             *1*) echo '{"mover":"first","moves":[{"name":"take","position":0}],"graph":{"edges":[["p","q"]]}}' ;;
             *) echo '{"mover":"second","moves":[],"graph":{"vertices":["p"],"edges":[]}}' ;;
           esac; done"#,
    );
    let draw = |flags: &str| desk.run(&format!("reductio draw heap.json -o - --to dot {flags}"));
    draw("--game-exec 'sh rules.sh' --perfect")
        .exits(0)
        .says("\"p\" -- \"q\"")
        .says("Perfect play: take.");
    assert!(
        !draw("--game-exec 'sh rules.sh' --line take").says("After take.").stdout.contains("--")
    );
    draw("").complains("needs --game-exec");
}

#[test]
fn check_draws_each_counterexample_with_its_caveat() {
    let desk = Desk::new();
    let report = desk
        .run("reductio check slime-trail-as-described --cases 100 --json --pictures out")
        .exits(1)
        .json();
    let found = report["results"][0]["counterexamples"].as_array().unwrap();
    assert_eq!(std::fs::read_dir(desk.path("out")).unwrap().count(), 2 * found.len());
    for found in found {
        let page = desk.read(&format!(
            "out/slime-trail-as-described-{}.html",
            found["property"].as_str().unwrap()
        ));
        assert!(page.contains("without its figures"));
        assert_eq!(page.matches("data-move=\"").count(), found["line"].as_array().unwrap().len());
    }
}

#[test]
fn a_report_and_a_corpus_entry_are_drawn_and_played_with_their_line_and_fault() {
    let desk = Desk::new();
    let report = "\"$PROJECT/tests/released/format-1/reports/shard-1.json\"";
    desk.run(&format!("reductio draw {report} -o - --to tex --counterexample winner"))
        .exits(0)
        .says("property winner")
        .says("[off route move]")
        .says("[fault]");
    desk.run(&format!("reductio draw {report} -o - --to tex --counterexample 9"))
        .complains("unknown counterexample `9`");
    for property in ["assumptions", "deviation", "strategy", "winner"] {
        let entry = format!("\"$PROJECT\"/tests/released/format-1/corpus/*described-{property}-*");
        let drawn = desk.run(&format!("reductio draw {entry} -o - --to tex"));
        let drawn = drawn.exits(0).says("[fault]").says("without its figures");
        assert!(!drawn.stdout.contains("second player") && !drawn.stdout.contains("first player"));
    }
    desk.run("echo quit | reductio play --terminal \"$PROJECT\"/tests/released/format-1/corpus/*-strategy-*")
        .exits(0)
        .says("property strategy")
        .says("The game has begun: x1.");
}

#[test]
fn a_row_of_a_case_table_is_drawn_on_its_gadget() {
    let desk = Desk::new();
    let draw = |row: &str| {
        desk.run(&format!("reductio draw \"$PROJECT/gadgets/arc.toml\" -o - --to tex --line {row}"))
    };
    draw("tail a b d")
        .exits(0)
        .says("[port] (head)")
        .says("[second move] (a) -- (b)")
        .says("[token] at (d)");
    draw("tail e").complains("no entry that the contract allows");
}

#[test]
fn a_damaged_board_in_a_report_is_not_passed_over() {
    let desk = Desk::new();
    let mut report = desk.run("reductio check slime-trail-as-described --cases 20 --json").json();
    report["results"][0]["counterexamples"][0]["reduced"]["start"] = "nowhere".into();
    desk.write("report.json", &report.to_string());
    desk.run("reductio draw report.json -o fault.svg").exits(2).complains("nowhere");
}
