//! Wrong programs, and what their reports say.

use crate::support::Desk;

/// `None` where there is no Python.
fn slip(desk: &Desk, arguments: &str) -> Option<crate::support::Ran> {
    let (slip, flags) = arguments.split_once(' ').unwrap_or((arguments, ""));
    desk.write("slip.py", include_str!("slip.py"));
    (desk.run("python3 --version").code == 0).then(|| {
        desk.run(&format!("reductio check --batch --exec 'python3 slip.py {slip}' {flags}"))
    })
}

#[test]
fn slips_in_wide_clauses_and_late_ones_are_refuted_by_a_default_run() {
    for (name, seed, clause_count) in [("seven-literals", 5, 1..10), ("twenty-clauses", 6, 21..22)]
    {
        let Some(ran) = slip(&Desk::new(), &format!("{name} --json --seed {seed}")) else { return };
        let found = &ran.exits(1).json()["results"][0]["counterexamples"][0];
        let formula: reductio::qbf::Formula = found["formula"].as_str().unwrap().parse().unwrap();
        assert!(clause_count.contains(&formula.clauses().len()), "{formula}");
    }
}

#[test]
fn boards_that_do_not_grow_are_inconclusive() {
    let Some(ran) = slip(&Desk::new(), "decides --cases 400") else { return };
    ran.exits(3).says("the boards do not grow");
    assert!(
        !slip(&Desk::new(), "none --cases 400").unwrap().exits(0).stdout.contains("do not grow")
    );
}

#[test]
fn a_counterexample_that_does_not_replay_is_an_error_and_is_not_kept() {
    let desk = Desk::new();
    let Some(ran) = slip(&desk, "keeps-state --jobs 1 --cases 100 --corpus k") else { return };
    assert!(!ran.complains("is not deterministic").stderr.contains("verified"));
    assert_eq!(desk.run("ls k").stdout, "");
}

#[test]
fn a_crash_is_shrunk_and_replaces_an_older_result() {
    let desk = Desk::new();
    let green = "reductio check directed-geography --cases 5 --junit results/r.xml";
    desk.run(green).exits(0);
    let passed = desk.read("results/r.xml");
    let root = passed.lines().find(|line| line.starts_with("<testsuites")).unwrap();
    assert_eq!(root, r#"<testsuites name="reductio" tests="6" failures="0" errors="0">"#);
    for failing in ["--formula nowhere", "--require flat", "--exec false", "--true-means second"] {
        desk.run(&format!("{green}; {green} {failing}")).exits(2);
        assert!(desk.read("results/r.xml").contains("<error"), "{failing}");
    }
    let Some(ran) = slip(&desk, "crash --junit results/r.xml --json") else { return };
    let report = ran.complains("table too short").complains("p cnf 8 1").json();
    assert_eq!(
        (&report["partial"], &report["results"][0]["verdict"]),
        (&true.into(), &"inconclusive".into())
    );
    assert!(desk.read("results/r.xml").contains("table too short"));
}

#[test]
fn a_claim_that_tested_nothing_is_not_passed() {
    let desk = Desk::new();
    desk.write("lost", r#"{"game": "directed-edge-geography", "start": 1, "edges": []}"#);
    let check =
        "reductio check --exec 'cat lost' --require assumptions --inline 'p cnf 1 2\n1 0\n-1 0'";
    desk.run(check).exits(3).says("the claim `assumptions` says nothing about these boards");
    desk.run(&format!(
        "for k in 1 2; do {check} --shard $k/2 --json > $k.json; done; reductio merge ."
    ))
    .exits(3)
    .says("says nothing");
    desk.run("reductio check slime-trail-hex --inline 'p cnf 0 0'").exits(0);
    desk.run("reductio check --source-require assumptions").complains("cannot narrow");
    desk.run("reductio check slime-trail --cases 9")
        .exits(0)
        .says("assumptions 9")
        .says("  tested");
}

#[test]
fn a_claim_left_untested_on_one_board_is_inconclusive() {
    let desk = Desk::new();
    let mut report = desk.run("reductio check slime-trail --cases 9 --json").exits(0).json();
    report["results"][0]["coverage"]["untested"] = serde_json::json!({"assumptions": 1});
    desk.write("r.json", &report.to_string())
        .run("reductio merge r.json")
        .exits(3)
        .says("inconclusive: the claim `assumptions` was not tested to the end on 1 board");
}

#[test]
fn a_misspelt_property_in_the_corpus_is_named() {
    let entry = r#"{"format": 1, "reduction": "directed-geography", "property": "winer",
        "expected_to_fail": true, "formula": "exists x (x)"}"#;
    Desk::new()
        .write("entry.json", entry)
        .run("reductio check --corpus . --replay")
        .complains("entry.json: unknown property `winer`");
}

#[test]
fn a_size_out_of_reach_is_refused_or_unknown() {
    let desk = Desk::new();
    let check = |what: &str, size: u32| {
        let limits = "--cases 1 --timeout 1 --memory 64M";
        desk.run(&format!("reductio check {what} --min-vars {size} --max-vars {size} {limits}"))
    };
    for reduction in ["directed-geography", "pseudoarc", "maker-maker"] {
        check(reduction, 16000).complains("--min-vars 16000 is above 1000");
    }
    check("col", 200).complains("above 128");
    check("node-kayles", 1000).exits(3).says("in 1 case the memory limit (--memory) was hit");
}

#[test]
fn an_expected_failure_excuses_only_what_the_corpus_expects() {
    let desk = Desk::new();
    let entry = r#"{"format": 1, "reduction": "slime-trail-as-described", "property": "strategy",
        "expected_to_fail": true, "formula": "p cnf 1 2\ne 1 0\n1 0\n1 0\n"}"#;
    desk.write("entry.json", entry)
        .run("reductio check --corpus . --replay")
        .exits(1)
        .says("1 failing as expected")
        .says("counterexample to `winner`");
}

#[test]
fn a_tie_stands_for_a_tie_and_the_source_is_certified() {
    Desk::new()
        .run("reductio check --source slime-trail-taylor --exec cat --cases 40 --certify")
        .exits(0);
}

#[test]
fn a_legend_that_cannot_be_followed_is_not_called_missing() {
    let check =
        "reductio check --source pos-cnf --exec 'reductio reduce directed-geography -' --cases 1";
    let ran = Desk::new().run(check).says("this source has none");
    assert!(!ran.stdout.contains("had no legend"));
}

#[test]
fn a_counterexample_points_at_a_misspelt_fact() {
    let rules =
        r#"{"game": "rules", "facts": ["free"], "moves": [{"name": "a", "needs": ["fre"]}]}"#;
    Desk::new()
        .write("rules", rules)
        .run("reductio check --exec 'cat rules' --cases 1")
        .exits(1)
        .says("`fre`");
}

#[test]
fn users_text_stays_text() {
    let desk = Desk::new();
    let board = r#"{"game": "directed-edge-geography", "start": "a", "edges": [["a", "b\u001b[2J\u009b"]]}"#;
    let ran = desk
        .write("won", board)
        .run("reductio check --exec 'cat won' --cases 9 --name 'a\u{fffe}<\u{1}' --junit r.xml")
        .exits(1);
    for text in [ran.stdout, desk.read("r.xml")] {
        assert!(text.contains("a\\ufffe") && text.contains("b\\u001b[2J\\u009b"), "{text}");
        assert!(!text.contains(['\u{fffe}', '\u{1}', '\u{1b}', '\u{9b}']));
    }
    let ran = desk.run(r#"reductio check --exec 'printf "\033[2J" >&2; exit 1'"#).exits(2);
    assert!(!ran.stderr.contains('\u{1b}'));
}

#[test]
fn a_few_small_cases_say_nothing_against_growth() {
    let ran = Desk::new().run("reductio check directed-geography slime-trail tron --cases 20");
    assert!(!ran.exits(0).stdout.contains("do not grow"));
}

#[test]
fn a_fact_that_can_never_be_true_gets_a_warning_though_all_agree() {
    let desk = Desk::new();
    let rules = |fact| {
        let moves = format!(r#"[{{"name": "a", "needs": ["{fact}"], "removes": ["{fact}"]}}]"#);
        format!(r#"{{"game": "rules", "facts": ["free"], "moves": {moves}, "stuck": "first"}}"#)
    };
    desk.write("typo.json", &rules("fre")).write("right.json", &rules("free"));
    let check = |file| format!("reductio check --exec 'cat {file}' --inline 'exists x (x)'");
    let warning = "in 1 case; in one, the move `a` needs `fre`, which can never be true";
    desk.run(&check("typo.json")).exits(0).says(warning);
    desk.run(&format!("{} --json > r.json; reductio merge r.json", check("typo.json")))
        .says(warning);
    assert!(!desk.run(&check("right.json")).exits(0).stdout.contains("typo"));
    for (needed, is_typo) in [("b a", true), ("a c", false)] {
        let rules = rules(needed).replace(r#"["free"]"#, r#"["a b", "c"]"#);
        let ran = desk.write("pair.json", &rules).run(&check("pair.json")).exits(0);
        assert_eq!(ran.stdout.contains("typo"), is_typo, "{needed}");
    }
}

#[test]
fn flags_about_a_program_need_one() {
    for command in ["play", "gadget mutate mine.toml", "gadget find arc --max-vertices 1"] {
        for flag in ["--batch", "--true-means second", "--outcomes false=tie"] {
            Desk::new().run(&format!("reductio {command} {flag}")).exits(2).complains("--exec");
        }
    }
}
