//! The claim `assumptions`: what the contracts need of a board's structure.

use reductio::Result;
use reductio::check::{Formulas, Options, examine};
use reductio::gadget::Gadgets;
use reductio::game::AnyGame;
use reductio::games::Setup;
use reductio::qbf::Formula;
use reductio::reduce::{Claim, Recipe, Reduced, Reduction};
use serde_json::{Value, json};

/// A shipped reduction, with a change to the list of its board's edges.
struct Rewired<'a>(Recipe, &'a (dyn Fn(&mut Vec<Value>) + Sync));

impl Reduction for Rewired<'_> {
    type Instance = Formula;
    type Game = AnyGame;

    fn name(&self) -> &str {
        "rewired"
    }

    fn reduce(&self, formula: &Formula) -> Result<Reduced> {
        let mut board = crate::support::board_of(self.0, formula).to_value();
        board.as_object_mut().unwrap().retain(|key, _| {
            ["game", "start", "vertices", "edges", "goals", "groups"].contains(&key.as_str())
        });
        self.1(board["edges"].as_array_mut().unwrap());
        Reduced::from_board(board.to_string().parse::<Setup>()?)
    }

    fn claims(&self) -> Vec<Claim> {
        vec!["assumptions".parse().unwrap()]
    }
}

fn fault(reduction: &Rewired, formula: &str) -> String {
    let findings =
        examine(&Formulas::default(), reduction, &formula.parse().unwrap(), &Options::default());
    let mut violations = findings.unwrap().violations.into_iter();
    violations
        .find(|found| found.property == "assumptions")
        .map(|found| found.message)
        .unwrap_or_default()
}

#[test]
fn a_shared_tap_and_a_dead_end_break_the_assumptions() {
    let (twice, unused) = ("p cnf 1 3\ne 1 0\n1 0\n1 0\n-1 0\n", "p cnf 1 1\ne 1 0\n1 0\n");
    let described = Rewired(Recipe::SLIME_TRAIL_AS_DESCRIBED, &|_| ());
    assert!(fault(&described, twice).contains("exactly one link"));
    assert!(fault(&described, unused).ends_with("linked to nothing"));
    for formula in [twice, unused] {
        assert_eq!(fault(&Rewired(Recipe::SLIME_TRAIL, &|_| ()), formula), "");
    }
}

#[test]
fn a_stray_link_and_a_link_that_crosses_itself_break_them() {
    let crossing = "p cnf 1 2\ne 1 0\n1 -1 0\n1 -1 0\n";
    let with = |change: &(dyn Fn(&mut Vec<Value>) + Sync)| {
        fault(&Rewired(Recipe::SLIME_TRAIL, change), crossing)
    };
    assert!(
        with(&|edges| edges.push(json!(["wire-1.a3", "clause-1.c"])))
            .contains("wire-1.a3 has no link")
    );
    assert!(
        with(&|edges| edges.push(json!(["wire-1.out", "clause-1.c"]))).contains("at most one link")
    );

    // Sends the link through a second crossover and back into the first.
    let crossings = "p cnf 1 3\ne 1 0\n1 -1 0\n1 -1 0\n1 -1 0\n";
    let reroute = |edges: &mut Vec<Value>| {
        let is_link = |edge: &Value| {
            let [from, to] =
                [0, 1].map(|end| edge[end].as_str().unwrap().split_once('.').unwrap().0);
            from != to && [from, to].iter().any(|group| group.starts_with("crossover"))
        };
        let taps: Vec<Value> = edges
            .iter()
            .filter(|edge| is_link(edge) && !edge[1].as_str().unwrap().starts_with("crossover"))
            .map(|edge| edge[1].clone())
            .collect();
        edges.retain(|edge| !is_link(edge));
        edges.extend(taps.into_iter().map(|tap| json!(["clause-1.c", tap])));
        edges.push(json!(["clause-2.c", "crossover-1.in_a"]));
        edges.push(json!(["crossover-1.a4", "crossover-2.in_a"]));
        edges.push(json!(["crossover-2.a4", "crossover-1.in_b"]));
    };
    assert!(
        fault(&Rewired(Recipe::SLIME_TRAIL, &reroute), crossings).contains("is not entered again")
    );
}

/// What `check` finds on one formula, when a gadget of the recipe lacks the line with this text.
fn faults_without(recipe: Recipe, role: &str, dropped: &str, formula: &str) -> Vec<String> {
    let text = super::text(role);
    let kept: Vec<&str> = text.lines().filter(|line| !line.contains(dropped)).collect();
    assert_eq!(kept.len() + 1, text.lines().count(), "{role}: {dropped}");
    let gadgets = Gadgets::default().with(kept.join("\n").parse().unwrap());
    let mut options = Options::default();
    options.instances = vec![("given".to_owned(), formula.to_owned())];
    let found = crate::support::check_shipped(recipe, &gadgets, &options).counterexamples;
    found.iter().map(|found| format!("{}: {}", found.property, found.message)).collect()
}

/// The boards are unchanged, so only `assumptions` can notice that a contract says too little.
#[test]
fn on_each_grid_the_argument_needs_the_way_back_and_the_goal_of_a_spent_tap() {
    for (recipe, tap) in [
        (Recipe::SLIME_TRAIL_HEX, "grid-tap"),
        (Recipe::SLIME_TRAIL_KING, "grid-tap"),
        (Recipe::SLIME_TRAIL_SQUARE, "square-tap"),
    ] {
        for (dropped, formula, fault) in [
            (r#"{ at = "out", by = "blue""#, "∃x (x)", "allows no such entry"),
            (r#"goals = "link""#, "∃x (x)(¬x)", "whether a goal is in reach"),
        ] {
            let found = faults_without(recipe, tap, dropped, formula);
            let is_expected = |it: &String| it.starts_with("assumptions") && it.contains(fault);
            assert!(found.len() == 1 && is_expected(&found[0]), "{recipe}: {found:?}");
        }
    }
}
