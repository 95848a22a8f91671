//! Chains on the command line.

use crate::support::Desk;

#[test]
fn stages_run_in_the_order_typed_and_must_fit() {
    let desk = Desk::new();
    let chain = "reductio check directed-geography --cases 6 --then-exec 'tee a' --then pseudoarc --then-exec 'tee b'";
    desk.run(&format!("{chain} --jobs 1")).exits(0).says("stage 4     exec: 6 cases");
    assert!(
        desk.read("a").contains("\"directed-edge") && desk.read("b").contains("\"undirected-edge")
    );
    desk.run("reductio check directed-geography --then poset").complains(
        "directed-geography builds directed-edge-geography, but poset starts from node-kayles",
    );
    desk.run("reductio check directed-geography --then-exec cat --then slime-trail")
        .complains("do not fit");
    desk.run("reductio check planar-geography --then misere-directed --then misere-directed")
        .complains("builds misère");
}

#[test]
fn a_slip_in_either_stage_is_named_saved_and_reproduced() {
    let desk = Desk::new();
    desk.run("reductio check planar-geography --then misere-directed --cases 40").exits(0);
    desk.write("first.sh", "sed 's/^-//' | reductio reduce planar-geography -");
    desk.write(
        "second.sh",
        "reductio reduce misere-directed - | sed 's/\"misere\": true/\"misere\": false/'",
    );
    for (chain, stage) in [
        ("--exec 'sh first.sh' --then misere-directed", 1),
        ("planar-geography --then-exec 'sh second.sh'", 2),
    ] {
        let report = desk
            .run(&format!("reductio check {chain} --cases 8 --corpus c --json"))
            .exits(1)
            .json();
        let found = &report["results"][0]["counterexamples"][0];
        assert_eq!((&found["property"], &found["stage"]), (&"winner".into(), &stage.into()));
        let named = format!("stage       {stage}, exec");
        desk.run(found["reproduce"].as_str().unwrap()).exits(1).says(&named);
        desk.run(&format!("reductio check {chain} --corpus c --replay")).exits(1).says(&named);
    }
}

#[test]
fn a_bare_replay_finds_shipped_chains_in_the_corpus() {
    let desk = Desk::new();
    desk.run("reductio check directed-geography --then pseudoarc --require bipartite --cases 9 --corpus c")
        .exits(1);
    let report =
        desk.run("reductio check --corpus c --replay --require bipartite --json").exits(1).json();
    assert_eq!(report["results"][0]["reduction"], "directed-geography then pseudoarc");
    let command = report["results"][0]["counterexamples"][0]["reproduce"].as_str().unwrap();
    desk.run(command).exits(1).says("stage       2, pseudoarc");
}

#[test]
fn all_is_every_reduction_that_should_agree() {
    let report = Desk::new().run("reductio check --all --cases 12 --json").exits(0).json();
    assert_eq!(
        report["results"].as_array().unwrap().len(),
        reductio::reduce::Recipe::ALL.len() - 1
    );
}
