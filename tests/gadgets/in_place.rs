//! The claim `assumptions`, for copies of any role that states its job.

use reductio::check::{Formulas, Options, examine};
use reductio::diagram::Lattice;
use reductio::gadget::{BoardOptions, Gadgets, Length, embed};
use reductio::game::AnyGame;
use reductio::games::Setup;
use reductio::qbf::Formula;
use reductio::reduce::{Claim, Reduced, Reduction};
use reductio::solve::Search;
use reductio::{Random, Result};
use serde_json::{Value, json};

use super::files::DELAY;
use crate::support::outcome_by;

/// Gives one board, whatever the formula.
struct Constant(Setup);

impl Reduction for Constant {
    type Instance = Formula;
    type Game = AnyGame;

    fn name(&self) -> &str {
        "constant"
    }

    fn reduce(&self, _: &Formula) -> Result<Reduced> {
        Reduced::from_board(self.0.clone())
    }

    fn claims(&self) -> Vec<Claim> {
        vec![Claim::Assumptions]
    }
}

/// A board with one copy, named `g`, and these paths of its own.
fn host(gadget: &str, paths: &str, more: Value) -> Setup {
    let gadget: reductio::gadget::Gadget = gadget.parse().unwrap();
    let paths: Vec<Vec<&str>> = paths.split(", ").map(|path| path.split(' ').collect()).collect();
    let edges: Vec<&[&str]> = paths.iter().flat_map(|path| path.windows(2)).collect();
    let copies = json!([{"role": gadget.role(), "name": "g"}]);
    let mut board = json!({"game": gadget.game().name(), "edges": edges, "copies": copies});
    if gadget.game().pieces().has_start() {
        board["start"] = json!(paths[0][0]);
    }
    board.as_object_mut().unwrap().extend(more.as_object().cloned().unwrap_or_default());
    BoardOptions::of_gadgets(Gadgets::default().with(gadget)).read(&board.to_string()).unwrap()
}

/// How the board breaks an assumption.
fn fault(board: Setup) -> String {
    let reduction = Constant(board);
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
        let found = fault(host(gadget, paths, more.clone()));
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
            // Only one of the two lines that meet at j has been through the copy.
            ("s g.in_a, g.out_a j, s a b c j k l m g.in_b", Value::Null, "not entered again"),
            ("s a b c j k l m g.in_b, s u v g.in_a, g.out_a j", Value::Null, "not entered again"),
            // Only the line that has not been through the copy has deleted the way back, by a.
            ("s g.in_a, g.out_a j, s a j k l m n o p a, p q r, a g.in_b", Value::Null, "enters g"),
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

#[test]
fn the_winner_must_not_depend_on_what_a_contract_leaves_open() {
    let either = "role = 'x'\ngame = 'directed-edge-geography'\nports = ['in', 'out']\n\
        edges = ['in > out']\n[[contract.states]]\nname = 'fresh'\n\
        entries = [{ at = 'in', exits = [{ at = 'out', by = 'either' }] }]";
    assert_faults(
        either,
        &[
            ("s g.in", Value::Null, "the winner depends on who moves out of g"),
            // The first player wins by the other move.
            ("s g.in, s t", Value::Null, ""),
        ],
    );
    let no_promise = "role = 'x'\ngame = 'slime-trail'\nports = ['in', 'out', 'p']\n\
        edges = ['in out', 'p']\nblue-guards = ['p', 'in']\n[[contract.states]]\nname = 'fresh'\n\
        entries = [{ at = 'in', exits = [{ at = 'out', by = 'blue', then = 'spent' }] }]\n\
        [[contract.states]]\nname = 'spent'\nentries = [{ at = 'p', winner = 'blue' }]";
    assert_faults(
        no_promise,
        &[
            ("s g.in, g.out t g.p", Value::Null, "a gadget that does not promise it"),
            ("s g.in, g.out t g.p, t b", json!({"goals": {"blue": ["b"]}}), ""),
        ],
    );
    assert_faults(
        &format!("{no_promise}\ngoals = 'p'"),
        &[("s g.in, g.out t g.p", Value::Null, "")],
    );
}

#[test]
fn where_the_assumptions_hold_any_proved_gadget_gives_the_same_winner() {
    let mut random = Random::new(1, 0);
    let ports = [("wire", &["start", "out"][..]), ("crossover", &["in_a", "in_b", "a4", "b2"])];
    for (role, ports) in ports {
        let files = [super::text(role), super::text(&format!("alternatives/{role}-small"))];
        let (mut held, mut differed) = (0, 0);
        for _ in 0..400 {
            let mut paths =
                vec![format!("0 {}", random.below(5)), format!("{} goal", random.below(5))];
            paths.extend((0..3).map(|_| format!("{} {}", random.below(5), random.below(5))));
            paths.extend(ports.iter().map(|port| format!("g.{port} {}", random.below(5))));
            let goals = json!({"goals": {["blue", "red"][random.below(2)]: ["goal"]}});
            let boards = files.each_ref().map(|file| host(file, &paths.join(", "), goals.clone()));
            let [Ok(one), Ok(other)] = boards.each_ref().map(Setup::game) else { continue };
            let is_same = outcome_by(Search::Memo, one) == outcome_by(Search::Memo, other);
            let holds = boards.into_iter().any(|board| fault(board).is_empty());
            assert!(is_same || !holds, "{role}: {paths:?}");
            held += usize::from(holds);
            differed += usize::from(!is_same);
        }
        assert!(held > 20 && (differed > 0 || role == "wire"), "{role}: {held}, {differed}");
    }
}

#[test]
fn an_embedded_board_is_tested_as_it_stands() {
    let board = host(
        &super::text("grid-crossover"),
        "s g.in_a, g.out_a t",
        json!({"goals": {"blue": ["t"]}}),
    );
    let vertex = |name: &str| board.graph().names().iter().position(|known| known == name).unwrap();
    let laid = |even: Option<(usize, usize)>| {
        let is_even = |edge: usize| Some(board.graph().edges()[edge]) == even;
        embed(&board, Lattice::Hex, |edge| if is_even(edge) { Length::Even } else { Length::Odd })
            .unwrap()
    };
    assert_eq!(fault(laid(None)), "");
    assert!(fault(laid(Some((vertex("s"), vertex("g.in_a"))))).contains("Red enters g"));
    assert!(fault(laid(Some((vertex("g.c1"), vertex("g.c2"))))).contains("corridor of odd length"));

    let mut touched = laid(None);
    let first_cell = board.graph().names().len();
    touched.graph_mut().add_edge(vertex("s"), first_cell);
    assert!(fault(touched).contains("corridor of odd length"));
}

#[cfg(feature = "cli")]
#[test]
fn boards_with_too_many_lines_to_list_are_tested_to_the_end() {
    let prefix: String = (1..=24).map(|variable| format!("∃x{variable} ")).collect();
    let desk = crate::support::Desk::new();
    desk.write("f.txt", &format!("{prefix}(x1 ∨ ¬x9 ∨ x24)(¬x1 ∨ x9 ∨ x24)(x1 ∨ x9 ∨ ¬x24)"));
    for reduction in [
        "planar-geography",
        "undirected-geography",
        "slime-trail",
        "slime-trail-hex",
        "slime-trail-king",
        "slime-trail-square",
    ] {
        let check = format!("reductio check {reduction} --formula f.txt --require assumptions");
        desk.run(&format!("{check} --json > report.json")).exits(0);
        let report: Value = serde_json::from_str(&desk.read("report.json")).unwrap();
        let lines = report["results"][0]["coverage"]["assumptions"].as_object().unwrap();
        assert!(lines.keys().any(|line| line.contains("it is entered only when")), "{reduction}");
        assert!(lines.values().all(|counts| *counts == json!([1, 0])), "{reduction}: {lines:?}");
    }
}
