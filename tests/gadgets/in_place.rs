//! The claim `assumptions`, for copies of any role that states its job.

use reductio::Result;
use reductio::check::{Formulas, Options, examine};
use reductio::gadget::Gadgets;
use reductio::game::AnyGame;
use reductio::games::BoardOptions;
use reductio::qbf::Formula;
use reductio::reduce::{Claim, Reduced, Reduction};
use serde_json::{Value, json};

use super::files::DELAY;

/// Gives one board, whatever the formula.
struct Constant(Value, Gadgets);

impl Reduction for Constant {
    type Instance = Formula;
    type Game = AnyGame;

    fn name(&self) -> &str {
        "constant"
    }

    fn reduce(&self, _: &Formula) -> Result<Reduced<AnyGame>> {
        Reduced::from_board(BoardOptions::of_gadgets(self.1.clone()).read(&self.0.to_string())?)
    }

    fn claims(&self) -> Vec<Claim> {
        vec![Claim::Assumptions]
    }
}

/// How the board breaks an assumption. It has one copy, named `g`, and these paths of its own.
fn fault(gadget: &str, paths: &str, more: Value) -> String {
    let gadget: reductio::gadget::Gadget = gadget.parse().unwrap();
    let paths: Vec<Vec<&str>> = paths.split(", ").map(|path| path.split(' ').collect()).collect();
    let edges: Vec<&[&str]> = paths.iter().flat_map(|path| path.windows(2)).collect();
    let copies = json!([{"role": gadget.role(), "name": "g"}]);
    let mut board = json!({"game": gadget.game().name(), "edges": edges, "copies": copies});
    if gadget.game().pieces().has_start() {
        board["start"] = json!(paths[0][0]);
    }
    board.as_object_mut().unwrap().extend(more.as_object().cloned().unwrap_or_default());
    let reduction = Constant(board, Gadgets::default().with(gadget));
    let findings =
        examine(&Formulas::default(), &reduction, &"∃x (x)".parse().unwrap(), &Options::default());
    let mut violations = findings.unwrap().violations.into_iter();
    violations
        .find(|found| found.property == "assumptions")
        .map(|found| found.message)
        .unwrap_or_default()
}

#[track_caller]
fn assert_faults(gadget: &str, rows: &[(&str, Value, &str)]) {
    for (paths, more, expected) in rows {
        let found = fault(gadget, paths, more.clone());
        assert!(
            found.contains(expected) && found.is_empty() == expected.is_empty(),
            "{paths}: {found}"
        );
    }
}

#[test]
fn what_shows_in_the_graph_is_tested_for_any_role() {
    let same_ports = json!({"copies": [{"role": "x", "name": "g", "ports": {"p": "u", "q": "u"}}]});
    assert_faults(
        "role = 'x'\ngame = 'snort'\nports = ['p', 'q']\nedges = ['p a q']\nacts-as = ['p z q']",
        &[
            ("g.p u g.q g.p", Value::Null, ""),
            ("g.a u", Value::Null, "g.a has an edge of the host"),
            ("g.p u", json!({"colours": {"red": ["g.a"]}}), "g.a has a goal, colour"),
            ("g.p u", json!({"colours": {"red": ["g.p"]}}), "no port is a goal, or is coloured"),
            ("g.p u", json!({"misere": true}), "it is misère snort"),
            ("u v", same_ports, "two of them are u"),
        ],
    );
    assert_faults(
        &super::text("arc-crossover"),
        &[
            ("s g.in_a, s g.in_b, g.out_a t, g.out_b t", Value::Null, ""),
            ("s g.in_a t", Value::Null, "g.in_a has at most 0 arcs out, but it has 1"),
            ("s g.in_a, g.out_a g.in_b", Value::Null, "one leads from g.out_a to g.in_b"),
        ],
    );
}

#[test]
fn what_depends_on_play_is_broken_by_a_line_that_is_shown() {
    assert_faults(
        &super::text("arc-crossover"),
        &[
            (
                "s g.in_a, g.out_a t g.in_b",
                Value::Null,
                "after the line s g.in_a … g.out_a t g.in_b,",
            ),
            // The way back is through a vertex that every line has visited.
            ("s t g.in_a, g.out_a t g.in_b", Value::Null, ""),
            ("s g.out_b", Value::Null, "allows no such entry in the state"),
        ],
    );
    assert_faults(
        DELAY,
        &[
            ("s g.In, g.out t, s g.out", Value::Null, ""),
            ("s g.In, g.out t g.In", Value::Null, "assumes that it is not entered again"),
        ],
    );
    let goal = json!({"goals": {"blue": ["t"]}});
    assert_faults(
        &super::text("crossover"),
        &[
            ("s g.in_a, g.a4 t", goal.clone(), ""),
            ("s u g.in_a, g.a4 t", goal.clone(), "Red enters g"),
            // Red takes the goal beside u, and so never enters.
            ("s u g.in_a, g.a4 t, u r", json!({"goals": {"blue": ["t"], "red": ["r"]}}), ""),
        ],
    );
    let one_link = super::text("faults/shared-tap").replace("a2 = 2", "a2 = 1");
    let guarded = json!({"goals": {"blue": ["t"], "red": ["r1", "r2"]}});
    assert_faults(
        &one_link,
        &[
            ("s u g.start, g.out t, g.a2 c r1, g.b2 d r2", guarded.clone(), ""),
            (
                "s u g.start, g.out t, g.a2 c r1, g.b2 d, s x r2",
                guarded.clone(),
                "g.b2 has 1 link(s) to an unvisited",
            ),
            (
                "s u g.start, g.out e, g.a2 c r1, g.b2 d r2, s x t",
                guarded,
                "g.out has 1 link(s) open",
            ),
        ],
    );
}
