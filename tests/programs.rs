//! Users' programs as reductions and as games. These are shell scripts, so that the tests need no Python.
#![cfg(unix)]

mod support;

use support::Desk;

const CORRECT: &str = "reductio reduce directed-geography -";

#[test]
fn a_correct_program_agrees_and_gets_only_tidy_formulas() {
    let desk = Desk::new();
    desk.run(&format!(
        "reductio check --exec '{CORRECT}' --name mine --cases 200 --require deviation"
    ))
    .exits(0)
    .says("mine: agreed");
    desk.write("f", "p cnf 3 3\na 3 0\n1 -1 0\n3 2 2 0\n0\n");
    desk.run(&format!("reductio check --exec 'tee seen | {CORRECT}' --formula f")).exits(0);
    assert_eq!(
        desk.read("seen"),
        "p cnf 5 3\ne 1 0\na 2 0\ne 3 0\na 4 0\ne 5 0\n3 4 0\n5 0\n-5 0\n"
    );
}

#[test]
fn true_means_decides_which_result_agrees() {
    let desk = Desk::new();
    let one_move_earlier = r#"sed 's/"start": "start"/"start": "before"/; s/"vertices": \[/&"before",/; s/"edges": \[/&["before","start"],/; s/"legend":/"meta":/'"#;
    desk.write("flip.sh", &format!("{CORRECT} | {one_move_earlier}"));
    let found = &desk.run("reductio check --exec 'sh flip.sh' --cases 10 --json").exits(1).json()["results"]
        [0]["counterexamples"][0];
    desk.run(found["reproduce"].as_str().unwrap()).exits(1);
    desk.run("reductio check --exec 'sh flip.sh' --cases 10 --true-means second").exits(0);
    desk.run(
        "reductio check --exec 'sh flip.sh' --cases 10 --true-means second --require strategy",
    )
    .exits(1)
    .says("no legend");
    desk.write("tie.json", r#"{"game": "slime-trail-taylor", "start": 1, "edges": []}"#)
        .write("f", "p cnf 1 1\n1 0\n");
    desk.run("reductio check --exec 'cat tie.json' --formula f").exits(1).says("tie");
    desk.run("reductio check --exec 'cat tie.json' --formula f --true-means first-or-tie").exits(0);
}

#[test]
fn boards_and_positive_cnfs_are_sources() {
    let desk = Desk::new();
    for game in ["directed-vertex-geography", "undirected-edge-geography", "slime-trail"] {
        let unwrap_board = r#"while read -r line; do line=${line#*:}; echo "${line%?}"; done"#;
        desk.write("same.sh", unwrap_board).run(&format!("reductio check --exec 'sh same.sh' --batch --source {game} --cases 500 --source-require bipartite --require bipartite")).exits(0);
        desk.run(&format!("reductio check --exec 'sh same.sh' --batch --source {game} --cases 500 --require bipartite --json")).exits(1).says("\"board\": {");
    }
    // As a formula, (x)(y) is true; in Schaefer's game the second player takes one of the two.
    desk.run(&format!("reductio check --exec '{CORRECT}' --source pos-cnf --cases 30"))
        .exits(1)
        .says("2 variables: (x")
        .says("the instance is false");
}

#[test]
fn a_batch_program_starts_once_for_each_worker() {
    let desk = Desk::new();
    desk.write("batch.sh", &format!(r#"echo >> starts; while read -r line; do printf "$(printf %s "$line" | cut -d '"' -f 4)" | {CORRECT} | tr -d '\n'; echo; done"#));
    desk.run("reductio check --exec 'sh batch.sh' --batch --jobs 2 --cases 30").exits(0);
    assert!(desk.read("starts").len() <= 2);
    desk.run("reductio check --exec 'read line; exit 4' --batch").complains("exit status: 4");
}

#[test]
fn a_failing_program_exits_2_with_its_errors_and_the_formula() {
    let desk = Desk::new();
    desk.run("reductio check --exec 'echo oh dear >&2; exit 7'")
        .complains("exit status: 7")
        .complains("oh dear")
        .complains("p cnf 1 1\ne 1 0\n1 0");
    desk.run("reductio check --exec 'echo hello'").complains("Its output began: hello");
    desk.run(&format!("reductio check --exec '{CORRECT}; exit 1'")).complains("failed");
    desk.run("reductio check --exec no-such-program").complains("not found");
}

/// A program that reduces every formula to a lost board, but fails where `dies` holds.
fn wrong_until(dies: &str) -> Desk {
    let desk = Desk::new();
    let lost = r#"{"game": "directed-edge-geography", "start": 1, "edges": []}"#;
    desk.write("p.sh", &format!("if {dies}; then exit 7; fi; echo '{lost}'"));
    desk
}

#[test]
fn a_counterexample_outlives_a_program_that_fails_on_a_later_case() {
    let desk = wrong_until("grep -q '^a'");
    desk.run("reductio check --exec 'sh p.sh' --corpus c")
        .complains("exit status: 7")
        .complains("counterexample to `winner`, minimal")
        .complains("certificate verified");
    desk.run("reductio check --exec 'sh p.sh' --corpus c --replay").exits(1);
    desk.write("c/z.json", r#"{"format": 1, "reduction": "exec", "property": "winner", "formula": "p cnf 2 1\ne 1 0\na 2 0\n2 0\n"}"#)
        .run("reductio check --exec 'sh p.sh' --corpus c --replay")
        .complains("z.json")
        .complains("counterexample to `winner`");
}

#[test]
fn a_counterexample_outlives_a_program_that_fails_while_it_is_shrunk() {
    wrong_until("grep -q 'cnf 1 1'")
        .write("f", "p cnf 1 2\n1 0\n1 0\n")
        .run("reductio check --exec 'sh p.sh' --formula f")
        .complains("exit status: 7")
        .complains("counterexample to `winner`, from f")
        .complains("∃x1 (x1)(x1)")
        .complains("not certified");
}

#[test]
fn a_certified_case_runs_the_program_once() {
    let desk = Desk::new();
    desk.run(&format!("reductio check --exec 'echo >> starts; {CORRECT}' --certify --cases 20"))
        .exits(0)
        .says("certificate 20");
    assert_eq!(desk.read("starts").len(), 20);
}

#[test]
fn a_hang_or_a_flood_is_stopped_with_its_children() {
    let desk = Desk::new();
    desk.run("reductio check --exec yes --jobs 1").complains("printed more than");
    desk.run("mkfifo held");
    // `cat` ends only when the program's child, which holds the pipe, is gone.
    let hang = "cat held & reductio check --exec 'sleep 1000 > held & yes >&2' --timeout 1 --jobs 1; code=$?; wait; exit $code";
    desk.run(hang).complains("did not finish its answer within 2 s");
}

/// A heap from which a move takes one or two. Positions have 25 digits, more than a float holds.
const HEAP: &str = r#"while read -r line; do
  heap=$(echo "$line" | sed 's/.*:10*\([0-9]\)[12][,}].*/\1/'); turn=$(echo "$line" | sed 's/.*\([12]\)[,}].*/\1/'); moves=
  for take in 1 2; do
    [ $heap -ge $take ] && moves="$moves${moves:+,}{\"name\":\"take$take\",\"position\":10000000000000000000000$((heap - take))$((3 - turn))}"
  done
  [ $turn = 1 ] && mover=first || mover=second
  echo "{\"mover\":\"$mover\",\"moves\":[$moves]}"
done"#;

fn heap_of(size: u32) -> String {
    format!(r#"{{"game": "external", "position": 10000000000000000000000{size}1}}"#)
}

#[test]
fn a_program_game_is_solved_certified_and_played() {
    let desk = Desk::new();
    desk.write("heap.sh", HEAP).write("6.json", &heap_of(6)).write("7.json", &heap_of(7));
    desk.run("reductio solve 6.json --game-exec 'sh heap.sh' --certificate proof.json")
        .exits(0)
        .says("the second player wins");
    desk.run("reductio solve 7.json --game-exec 'sh heap.sh' --line")
        .says("the first player wins\ntake1 ");
    desk.run("reductio verify 6.json proof.json --game-exec 'sh heap.sh'").exits(0);
    desk.run("reductio verify 7.json proof.json --game-exec 'sh heap.sh'").exits(1);
    desk.run("reductio solve 6.json").complains("needs --game-exec");
    let game = desk.run(r"printf 'take2\nundo\nhint\ntake3\ntake1\ntake2\n' | reductio play 6.json --game-exec 'sh heap.sh'").exits(0);
    game.says("take2: the second player wins")
        .says("`take3` is not one of your moves")
        .says("Game over: the second player wins");
    desk.run("reductio check --exec 'cat 7.json' --game-exec 'sh heap.sh' --certify --cases 9")
        .exits(1)
        .says("certificate verified")
        .says("take1");
}

#[test]
fn a_program_game_that_cycles_or_dies_is_an_error() {
    let desk = Desk::new();
    desk.write("board.json", r#"{"game": "external", "position": 0}"#);
    let answer = |position: u32| {
        format!(
            r#"echo '{{"mover": "first", "moves": [{{"name": "pass", "position": {position}}}]}}'"#
        )
    };
    desk.write("cycle.sh", &format!("while read -r line; do {}; done", answer(1)));
    desk.run("reductio solve board.json --game-exec 'sh cycle.sh'")
        .complains("from 1, the move pass\n  and back to 1");
    desk.write(
        "dies.sh",
        &format!("read -r line; {0}; read -r line; {0}; read -r line; echo broken >&2", answer(1)),
    );
    desk.run("reductio check --exec 'cat board.json' --game-exec 'sh dies.sh' --jobs 1")
        .complains("broken")
        .complains("The instance was");
}

#[test]
fn a_program_or_its_board_gives_the_result_of_endless_play() {
    let desk = Desk::new();
    // A token on a ring of three, from which the second player may leave for a win of the first.
    let rules = |more: &str| {
        let script = r#"while read -r line; do case $line in
            *'"é0"'*) echo '{"mover": "first", "moves": [{"name": "a", "position": "a long é1"}] MORE}';;
            *'é1"'*) echo '{"mover": "second", "moves": [{"name": "b", "position": "é2"}, {"name": "c", "position": 3}]}';;
            *'"é2"'*) echo '{"mover": "first", "moves": [{"name": "d", "position": "é0"}]}';;
            *) echo '{"outcome": "first"}';;
        esac; done"#;
        desk.write("ring.sh", &script.replace("MORE", more));
    };
    desk.write("bare.json", r#"{"game": "external", "position": "é0"}"#);
    desk.write("tie.json", r#"{"game": "external", "position": "é0", "endless": "tie"}"#);
    let run = |words: &str| desk.run(&format!("reductio {words} --game-exec 'sh ring.sh'"));
    rules("");
    run("solve bare.json").complains("give its result as `endless`");
    run("solve tie.json --line --certificate proof.json").exits(0).says("for ever: a b d");
    run("verify tie.json proof.json").exits(0).says("valid: the game is a tie");
    run("verify bare.json proof.json").exits(1).says("no `endless`");
    rules(r#", "endless": "second""#);
    run("solve bare.json").exits(0).says("the second player wins");
    run("solve tie.json").complains("different results");
}
