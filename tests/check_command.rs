//! `reductio check` and `merge`, as scripts see them.
#![cfg(unix)]

mod support;

use support::Desk;

const BUGGY: &str = "reductio check slime-trail-as-described --cases 30";

#[test]
fn a_bare_check_runs_the_three_reductions() {
    let report = Desk::new().run("reductio check --cases 250 --json").exits(0).json();
    let results = report["results"].as_array().unwrap();
    assert_eq!(
        results.iter().map(|results| results["reduction"].as_str().unwrap()).collect::<Vec<_>>(),
        ["directed-geography", "undirected-geography", "slime-trail"]
    );
    for results in results {
        assert_eq!(
            (&results["verdict"], &results["cases"]["unknown"]),
            (&"agreed".into(), &0.into())
        );
        assert_eq!(
            [
                &results["coverage"]["properties"]["strategy"],
                &results["coverage"]["properties"]["deviation"]
            ],
            [250, 250]
        );
    }
}

#[test]
fn jobs_and_shards_change_nothing_but_the_seed_does() {
    let desk = Desk::new();
    let campaign = "reductio check directed-geography slime-trail-as-described --require planar --cases 330 --json --seed";
    let whole = desk.run(&format!("{campaign} 7 --jobs 1")).exits(1).timeless();
    assert_eq!(whole, desk.run(&format!("{campaign} 7 --jobs 5")).timeless());
    assert_ne!(whole["results"], desk.run(&format!("{campaign} 8")).timeless()["results"]);
    desk.run(&format!("for k in 1 2 3; do {campaign} 7 --shard $k/3 > $k.json; done; {campaign} 8 --shard 3/3 > seed.json; {campaign} 7 --shard 3/3 --max-vars 4 > size.json"));
    assert_eq!(whole, desk.run("reductio merge 3.json 1.json 2.json --json").exits(1).timeless());
    desk.run("reductio merge 1.json 3.json").complains("missing, from: 2/3");
    desk.run("reductio merge 1.json 2.json 3.json 2.json").complains("shard 2/3 is repeated");
    desk.run("reductio merge 1.json 2.json seed.json")
        .complains("seed.json: this shard is from another campaign");
    desk.run("reductio merge 1.json 2.json size.json").complains("another campaign");
}

#[test]
fn a_limit_is_unknown_and_yields_only_to_a_refutation() {
    let desk = Desk::new();
    desk.run("reductio check slime-trail --cases 20 --max-nodes 1")
        .exits(3)
        .says("no case was decided; in 20 cases the node limit (--max-nodes) was hit");
    desk.run("reductio check slime-trail --cases 20 --timeout 0")
        .exits(3)
        .says("the time limit (--timeout) was hit")
        .says("only 0 of the 201");
    let report = desk
        .run("reductio check slime-trail-as-described --cases 300 --max-nodes 2000 --json")
        .exits(1)
        .json();
    assert_ne!(report["results"][0]["cases"]["unknown"], 0);
    desk.run("reductio check --cases 0").exits(3);
}

#[test]
fn the_first_unknown_cases_are_listed_so_that_each_can_be_run_again() {
    let desk = Desk::new();
    let campaign = "reductio check slime-trail --cases 320 --max-nodes 300 --json";
    let whole = desk.run(&format!("{campaign} --jobs 3")).exits(3).timeless();
    let listed = whole["results"][0]["unknown_cases"].as_array().unwrap();
    assert!(whole["results"][0]["cases"]["unknown"].as_u64().unwrap() > 100);
    assert_eq!(listed.len(), 100);
    desk.run(&format!("for k in 1 2; do {campaign} --shard $k/2 > $k.json; done"));
    assert_eq!(whole, desk.run("reductio merge 2.json 1.json --json").timeless());
    desk.run("reductio merge 1.json 2.json").says(&format!(
        "case {}: {}",
        listed[0]["case"],
        listed[0]["shown"].as_str().unwrap()
    ));

    desk.write("f", listed[99]["formula"].as_str().unwrap());
    desk.run("reductio check slime-trail --formula f --max-nodes 300")
        .exits(3)
        .says("unknown     f\n");
    assert!(
        !desk
            .run("reductio check slime-trail --formula f --json")
            .exits(0)
            .stdout
            .contains("unknown_cases")
    );
}

#[test]
fn growth_tells_linear_from_quadratic() {
    let report =
        Desk::new().run("reductio check directed-geography slime-trail --cases 900 --json").json();
    let exponent =
        |index: usize| report["results"][index]["coverage"]["growth_exponent"].as_f64().unwrap();
    assert!(
        (0.6..1.3).contains(&exponent(0)) && (1.4..2.3).contains(&exponent(1)),
        "{} {}",
        exponent(0),
        exponent(1)
    );
}

#[test]
fn a_given_formula_agrees_for_itself_alone() {
    let desk = Desk::new();
    desk.write("f", "p cnf 1 1\n1 0\n")
        .run("reductio check slime-trail --formula f")
        .exits(0)
        .says("slime-trail: agreed on 1 case\n");
    desk.run("reductio check slime-trail --cases 1").exits(3).says("inconclusive: every case was");
    desk.run("reductio check slime-trail --max-vars 1 --cases 9")
        .exits(0)
        .says("agreed up to 1 variable")
        .says("gadgets never used: crossover");
}

#[test]
fn a_counterexample_reproduces_and_carries_its_caveat() {
    let desk = Desk::new();
    desk.run(BUGGY).exits(1).says("∃x1 (x1)(x1)").says("rebuilt from the paper's prose");
    let found = &desk.run(&format!("{BUGGY} --json --junit out.xml")).json()["results"][0]["counterexamples"]
        [0];
    assert_eq!(found["formula"], "p cnf 1 2\ne 1 0\n1 0\n1 0\n");
    desk.run(found["reproduce"].as_str().unwrap()).exits(1).says("counterexample to `winner`");
    assert!(
        desk.read("out.xml")
            .contains(r#"<failure message="the instance is true, but the second player wins">"#)
    );
}

#[test]
fn the_corpus_keeps_counterexamples_and_replays_them_first() {
    let desk = Desk::new();
    for _ in 0..2 {
        desk.run(&format!("{BUGGY} --corpus c")).exits(1).says("saved as");
        desk.run("ls c | grep -c -e -winner-").says("1");
    }
    let report = desk.run("reductio check --corpus c --replay --json").exits(1).json();
    assert_eq!(report["results"][0]["counterexamples"][0]["origin"], "corpus");
    desk.run("reductio check --corpus c --replay --expect-failure").exits(1);
    desk.run("reductio check --corpus c --replay").exits(0).says("failing as expected");
    desk.run("mkdir fixed; sed s/-as-described// c/*-winner-* > fixed/entry.json; reductio check --corpus fixed --replay").exits(1).says("is expected to fail `winner`, but it does not");
    desk.run("mkdir loud; for f in c/*; do sed s/slime-trail-as/Slime-Trail-as/ $f > loud/${f#c/}; done; reductio check --corpus loud --replay").exits(0);
    desk.run("reductio check --corpus nowhere --replay")
        .complains("nowhere: there is no such corpus");
    desk.write("c/bad.json", "{\"format\": 1,\n \"expected_to_fial\": true}")
        .run(&format!("{BUGGY} --corpus c"))
        .complains("bad.json: line 2");
}

#[test]
fn an_entry_whose_property_is_not_tested_is_no_agreement() {
    let desk = Desk::new();
    desk.run("reductio check directed-geography --cases 200 --require bipartite --corpus c")
        .exits(1);
    desk.run("reductio check --corpus c --replay").exits(3).says("was not tested, so --require it");
    desk.run("reductio check --corpus c --replay --require bipartite").exits(1);
}

#[test]
fn a_timed_run_is_whole_and_an_interrupted_one_is_partial() {
    let desk = Desk::new();
    let report = desk
        .run("reductio check directed-geography --time 0.5 --max-vars 4 --json")
        .exits(0)
        .json();
    assert_eq!(
        (&report["partial"], &report["campaign"]["cases"]),
        (&false.into(), &serde_json::Value::Null)
    );
    for signal in ["INT", "TERM"] {
        // The program signals the run that it is part of, so the signal cannot come too early.
        desk.write(
            "stop.sh",
            &format!("kill -{signal} $1; exec reductio reduce directed-geography -"),
        );
        let report = desk
            .run("exec reductio check --exec \"sh stop.sh $$\" --jobs 1 --json")
            .exits(3)
            .json();
        assert_eq!(
            (&report["partial"], &report["results"][0]["verdict"]),
            (&true.into(), &"inconclusive".into())
        );
    }
}

#[test]
fn bad_input_and_idle_flags_exit_2_with_the_place() {
    let desk = Desk::new();
    desk.write("f", "p cnf 1 1\n1 x 0\n")
        .run("reductio check --formula f")
        .complains("f: line 2")
        .complains("`x`");
    desk.run("reductio check nonsense").complains("unknown reduction `nonsense`");
    desk.run("reductio check --shard 0/2").complains("K from 1 to N");
    desk.run("reductio check --require flat").complains("unknown claim `flat`");
    desk.run("reductio check --true-means second").complains("is for --exec");
    desk.run("reductio check --source pos-cnf").complains("is for --exec");
    desk.run("reductio check directed-geography --clauses tidy --width 5 --max-vars 3")
        .complains("no instance of the source's shape");
    desk.run(
        "reductio gadget show wire > w.toml; reductio check directed-geography --gadget w.toml",
    )
    .complains("w.toml: line 3: no selected reduction uses the role `wire`");
    desk.run("reductio check directed-geography slime-trail --gadget w.toml --cases 40").exits(0);
}

#[test]
fn each_help_has_examples_and_names_pages_that_exist() {
    let commands =
        "check, merge, eval, reduce, solve, verify, draw, play, gadget prove, gadget find";
    for command in commands.split(", ") {
        let help = Desk::new().run(&format!("reductio {command} --help")).exits(0).says("Example");
        let pages = help.stdout.split_whitespace().filter(|word| word.starts_with("docs/"));
        let pages: Vec<&str> = pages.map(|page| page.trim_end_matches(',')).collect();
        let is_there = |page: &&str| support::project(page).exists();
        assert!(!pages.is_empty() && pages.iter().all(is_there), "{command}: {pages:?}");
    }
}
