use reductio::check::{Request, Results};
use reductio::gadget::Gadgets;
use reductio::games::Ruleset;
use reductio::reduce::{AnyInstance, Claim, Recipe, SourceKind};

use crate::run;

/// `tests/agreement.rs` has the three of a bare `check`.
fn recipes() -> impl Iterator<Item = Recipe> {
    let is_wanted = |recipe: &Recipe| recipe.should_agree() && !Recipe::DEFAULT.contains(recipe);
    Recipe::ALL.iter().copied().filter(is_wanted)
}

#[test]
fn each_agrees_on_small_instances_of_both_kinds() {
    for recipe in recipes() {
        let mut request = Request::default();
        // A board on a grid has many cells for each vertex.
        let is_on_a_grid =
            recipe.target() == Ruleset::SLIME_TRAIL && recipe.source() == SourceKind::Qbf;
        let is_slow = is_on_a_grid || [Recipe::ARC_KAYLES, Recipe::COL_CIRCUIT].contains(&recipe);
        let (cases, size) = if is_slow { (100, 2) } else { (300, 4) };
        (request.reductions, request.cases) = (vec![recipe], Some(cases));
        request.source.max_vars = Some(size);
        let results = run(&request);
        results.assert_agreed();
        assert!(results.cases.true_cases.min(results.cases.false_cases) >= cases / 5, "{results}");
    }
}

#[test]
fn the_new_gadgets_stand_as_their_contracts_assume() {
    let mut request = Request::default();
    request.reductions = vec![Recipe::PLANAR_GEOGRAPHY, Recipe::MISERE_UNDIRECTED];
    (request.cases, request.source.max_vars) = (Some(260), Some(4));
    request.options.require = vec![Claim::Assumptions];
    request.run(|_, _| {}).unwrap().results.iter().for_each(Results::assert_agreed);
}

const FORMULAS: &[&str] = &[
    "#QCIR-G14\nforall(1)\nexists(x1)\noutput(g)\ng = or(1, x1)",
    "p cnf 0 0",
    "p cnf 0 1\n0",
    "∀x ∃y (x ∨ y)()",
    "∀x ∀y (x ∨ ¬x ∨ y)",
    "∃x ∃y (x ∨ x)(¬y)(¬y)",
    "∃tail ∀top (tail ∨ top)(¬tail ∨ ¬top)",
    "∀a ∃b ∀c ∃d (a ∨ b ∨ c ∨ d)(¬b)(¬d ∨ c)",
    "∀a ∃b ∀c ∃d (a ∨ b ∨ c ∨ d)(¬b)(¬d ∨ ¬c)",
];

const POSITIVE_CNFS: &[&str] = &[
    "p cnf 0 0",
    "p cnf 0 1\n0",
    "p cnf 2 2\n1 2 0\n0",
    "p cnf 3 3\n1 1 0\n2 0\n2 0",
    "p cnf 2 2\n1 0\n1 0",
];

/// Loops, repeats, lone vertices, and the names that the reductions give to new vertices.
const EDGES: &[&str] = &[
    "[]",
    r#"[["a", "a"]]"#,
    r#"[["a", "end-1"], ["a", "end-1"], ["end-1", "a"]]"#,
    r#"[["a", "top-1"], ["top-1", "top-1"], ["top-1", "arc-1.1"], ["arc-1.1", "a"], ["pad-a1", "a"]]"#,
];

const SETS: &[&str] = &[
    "[]",
    "[[]]",
    r#"[["a", "a"]]"#,
    r#"[["a"], ["d-1"]]"#,
    r#"[["a", "d-1"], ["a", "end-1"], ["a", "end-1"]]"#,
];

/// Gates out of order, parts that feed no goal, twin wires, and the names that `col-circuit` gives.
const CIRCUITS: &[&str] = &[
    "goal 1 >, true > 1",
    "end 1 >, variable > 1, goal 2 >, variable > 2",
    "goal 3 >, and 1 2 > 3, choice 0 > 2 1, true > 0",
    "variable > 1, split 1 > 2 3, and 3 2 > 4, goal 4 >, true > 5, end 5 >",
];

fn circuit(gates: &str) -> String {
    let names = ["spare-1", "spare-guard", "a", "a.q1", "a.red", "a.a"];
    let gate = |(gate, name): (&str, &str)| {
        let (left, outputs) = gate.split_once('>').unwrap();
        let [left, outputs] = [left, outputs].map(|it| it.split_whitespace().collect::<Vec<_>>());
        serde_json::json!({"name": name, "kind": left[0], "inputs": left[1..], "outputs": outputs})
    };
    let gates: Vec<_> = gates.split(',').zip(names).map(gate).collect();
    serde_json::json!({"game": "circuit", "gates": gates}).to_string()
}

fn untidy_instances(source: SourceKind) -> Vec<String> {
    let vertices = r#""vertices": ["a", "d-1", "end-1", "top-1", "arc-1.1", "pad-a1"]"#;
    match source {
        SourceKind::Qbf => FORMULAS.iter().map(|&text| text.into()).collect(),
        SourceKind::PositiveCnf => POSITIVE_CNFS.iter().map(|&text| text.into()).collect(),
        SourceKind::Game(game) if game == Ruleset::CIRCUIT => {
            CIRCUITS.iter().copied().map(circuit).collect()
        }
        SourceKind::Game(game) if game == Ruleset::NCL => {
            let board = |(weights, target)| {
                let edges = r#"[["a", "a.e0"], ["a.e0", "a"], ["a.e0", "a"]]"#;
                format!(
                    r#"{{"game": "ncl", "edges": {edges}, "weights": {weights}, "target": {target}}}"#
                )
            };
            itertools::iproduct!(["[2, 1, 1]", "[2, 2, 2]"], 0..2).map(board).collect()
        }
        SourceKind::Game(game) if game == Ruleset::MAKER_BREAKER => {
            let board = |(sets, first)| {
                format!(r#"{{"game": "{game}", {vertices}, "sets": {sets}, "first": "{first}"}}"#)
            };
            itertools::iproduct!(SETS, ["maker", "breaker"]).map(board).collect()
        }
        SourceKind::Game(game) if game == Ruleset::SLIME_TRAIL => {
            let board = |(edges, goals)| {
                format!(r#"{{"game": "{game}", "start": "a", "edges": {edges}, "goals": {goals}}}"#)
            };
            let edges = [
                r#"[["a", "a"], ["a", "x"], ["x", "a"], ["x", "y"], ["goal-blue", "z"]]"#,
                r#"[["a", "goal-blue"], ["goal-blue", "x"], ["goal-blue", "y"], ["y", "z"]]"#,
            ];
            let goals = [r#"{"blue": ["x", "y"]}"#, r#"{"blue": ["z"], "red": ["x", "y"]}"#];
            itertools::iproduct!(edges, goals).map(board).collect()
        }
        SourceKind::Game(game) => {
            let start = if game.pieces().has_start() { r#", "start": "a""# } else { "" };
            let board =
                |edges| format!(r#"{{"game": "{game}", {vertices}, "edges": {edges}{start}}}"#);
            EDGES.iter().map(board).collect()
        }
        other => panic!("no untidy instances of {other}"),
    }
}

#[test]
fn each_agrees_on_untidy_instances() {
    for recipe in recipes() {
        let instances = untidy_instances(recipe.source());
        let mut request = Request::default();
        request.reductions = vec![recipe];
        request.options.instances =
            instances.iter().map(|text| (text.clone(), text.clone())).collect();
        let results = run(&request);
        results.assert_agreed();
        assert_eq!(results.cases.decided(), instances.len() as u64, "{results}");
    }
}

#[test]
fn each_board_is_of_the_target_and_can_be_read_back() {
    for recipe in Recipe::ALL {
        for text in untidy_instances(recipe.source()) {
            let instance: AnyInstance = reductio::reduce::Instance::parse(&text).unwrap();
            let board = recipe.board(&instance, &Gadgets::default()).unwrap();
            let read: reductio::games::Setup = board
                .to_json()
                .parse()
                .unwrap_or_else(|error| panic!("{recipe} of {text}: {error}"));
            assert_eq!((read.ruleset(), read.is_misere()), (recipe.target(), recipe.is_misere()));
        }
    }
}

#[test]
fn a_board_too_large_is_refused_before_it_is_built() {
    let variables: String = (1..=500).map(|variable| format!("{variable} ")).collect();
    let long = format!("p cnf 500 0\ne {variables}0\n");
    let many = format!("p cnf 1 7000\n{}", "1 0\n".repeat(7000));
    for (recipe, text) in [(Recipe::NODE_KAYLES, long), (Recipe::COL, many)] {
        let formula = AnyInstance::Formula(text.parse().unwrap());
        let error = recipe.board(&formula, &Gadgets::default()).unwrap_err();
        assert!(error.to_string().contains("edges; the limit is"), "{error}");
    }
}
