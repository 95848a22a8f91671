//! Circuits: their files, their winner, and their source.

use std::collections::BTreeSet;

use itertools::Itertools;
use reductio::check::{Setups, Source};
use reductio::game::Outcome;
use reductio::games::{Circuit, GateKind, Ruleset, Setup, Wiring};
use reductio::reduce::{AnyInstance, Claim, Recipe};
use reductio::solve::solve;
use reductio::{Limits, Random};

use crate::support::Desk;

/// Tries every way to set the choices.
fn naive_value(circuit: &Circuit, taken: &BTreeSet<usize>) -> bool {
    let choices = circuit.gates().iter().positions(|gate| gate.kind == GateKind::Choice);
    choices.powerset().any(|go_left| {
        let mut on = vec![false; circuit.wires().len()];
        for &gate in circuit.order() {
            let fed = circuit.inputs(gate).iter().filter(|&&wire| on[wire]).count();
            for (side, &wire) in circuit.outputs(gate).iter().enumerate() {
                on[wire] = match circuit.gates()[gate].kind {
                    GateKind::Variable => taken.contains(&gate),
                    GateKind::True => true,
                    GateKind::And => fed == 2,
                    GateKind::Choice => fed == 1 && go_left.contains(&gate) == (side == 0),
                    _ => fed > 0,
                };
            }
        }
        on[circuit.inputs(circuit.goal())[0]]
    })
}

fn naive_winner(circuit: &Circuit, free: &BTreeSet<usize>, taken: &BTreeSet<usize>) -> bool {
    if free.is_empty() {
        return naive_value(circuit, taken);
    }
    free.iter().any(|&own| {
        let (free, taken) = (free - &[own].into(), taken | &[own].into());
        let wins_without = |&other| naive_winner(circuit, &(&free - &[other].into()), &taken);
        if free.is_empty() { naive_value(circuit, &taken) } else { free.iter().all(wins_without) }
    })
}

fn wins(circuit: &Circuit) -> bool {
    circuit.first_player_wins(&Limits::default()).unwrap()
}

fn generated(source: &Setups, count: u64) -> Vec<Setup> {
    (0..count).filter_map(|case| source.generate(&mut Random::new(1, case), 1.0)).collect()
}

#[test]
fn the_evaluator_and_the_game_agree_with_brute_force() {
    let mut source = Setups::new(Ruleset::CIRCUIT);
    source.max_vertices = 5;
    for board in [source.enumerate().instances, generated(&source, 200)].concat() {
        let circuit = board.circuit().unwrap();
        let truth = naive_winner(circuit, &circuit.variables().collect(), &BTreeSet::new());
        assert_eq!(wins(circuit), truth, "{circuit}");
        let odd = circuit.variables().step_by(2).collect::<BTreeSet<_>>();
        let value = circuit.turns_goal_on(|gate| odd.contains(&gate), &Limits::default());
        assert_eq!(value, Some(naive_value(circuit, &odd)), "{circuit}");
        let read: Setup = board.to_json().parse().unwrap();
        assert_eq!(read, board);
        let outcome = solve(read.game().unwrap(), &Limits::default()).unwrap();
        assert_eq!(outcome.map(|outcome| outcome == Outcome::First), Some(truth), "{circuit}");
    }
}

#[test]
fn circuits_of_several_modules_have_the_winner_of_their_game() {
    let mut source = Setups::new(Ruleset::CIRCUIT);
    (source.min_vertices, source.max_vertices) = (7, 9);
    for board in generated(&source, 40) {
        let outcome = solve(board.game().unwrap(), &Limits::default()).unwrap();
        assert_eq!(outcome == Some(Outcome::First), wins(board.circuit().unwrap()));
    }
}

#[test]
fn small_circuits_are_enumerated_once_each() {
    let all = Setups::new(Ruleset::CIRCUIT).enumerate().instances;
    let by_size = all.iter().counts_by(|board| board.circuit().unwrap().gates().len());
    // A source and the goal; then 6 joins, 4 forks to an end, 8 forks to a join, and 4 pairs of wires.
    assert_eq!([by_size[&2], by_size[&4], by_size[&6]], [2, 22, 426]);
}

#[test]
fn in_most_random_circuits_a_single_gate_decides() {
    use GateKind::{And, Choice, Or, Split};
    let boards = generated(&Setups::new(Ruleset::CIRCUIT), 200);
    for (kind, other) in [(And, Or), (Or, And), (Split, Choice), (Choice, Split)] {
        let is_decided_by_one = |circuit: &&Circuit| {
            circuit.gates().iter().positions(|gate| gate.kind == kind).any(|gate| {
                let mut gates = circuit.gates().to_vec();
                gates[gate].kind = other;
                wins(&Circuit::new(gates).unwrap()) != wins(circuit)
            })
        };
        let count = boards.iter().filter_map(Setup::circuit).filter(is_decided_by_one).count();
        assert!(count >= 10, "{kind} decides {count}");
    }
    let true_count = boards.iter().filter(|board| wins(board.circuit().unwrap())).count();
    assert!((70..=130).contains(&true_count), "{true_count}");
    assert!(boards.iter().any(|board| !board.circuit().unwrap().is_planar()));
}

#[test]
fn large_circuits_are_planar_on_request_and_quick_to_decide() {
    let mut source = Setups::new(Ruleset::CIRCUIT);
    source.require = vec![Claim::Planar];
    let truths = (0..12).map(|case| {
        let board = source.generate_large(&mut Random::new(1, case), 1.0).unwrap();
        let circuit = board.circuit().unwrap();
        assert!(circuit.is_planar() && circuit.gates().len() >= 300);
        assert_eq!(circuit.variables().count(), 40);
        assert!(circuit.wires().iter().all(|wire| wire.from < wire.to));
        source.decide(&board, &Limits::nodes(50_000)).unwrap().unwrap()
    });
    assert!((3..=9).contains(&truths.filter(|&truth| truth).count()));
}

#[test]
fn a_large_circuit_shrinks_to_the_gate_that_matters() {
    let source = Setups::new(Ruleset::CIRCUIT);
    let has_choice = |board: &Setup| board.circuit().unwrap().to_string().contains("choice");
    let mut board = source.generate_large(&mut Random::new(1, 0), 1.0).unwrap();
    while let Some(simpler) = { source.shrink(&board.clone()).find(has_choice) } {
        board = simpler;
    }
    assert_eq!(board.circuit().unwrap().gates().len(), 4);
}

#[test]
fn a_module_past_the_limit_is_unknown() {
    let mut wiring = Wiring::default();
    let [mut one, mut other] = [(); 2].map(|()| wiring.add::<1>(GateKind::True, [])[0]);
    for _ in 0..200 {
        let [variable] = wiring.add(GateKind::Variable, []);
        let [left, right] = wiring.add(GateKind::Split, [variable]);
        [one] = wiring.add(GateKind::And, [one, left]);
        [other] = wiring.add(GateKind::And, [other, right]);
    }
    let [either] = wiring.add(GateKind::Or, [one, other]);
    let circuit = wiring.finish(either).unwrap();
    assert_eq!(circuit.first_player_wins(&Limits::nodes(1000)), None);
    assert_eq!(circuit.turns_goal_on(|_| true, &Limits::default()), Some(true));
}

#[test]
fn planar_circuit_keeps_the_value_of_every_assignment() {
    let clauses = [vec![0, 1, 3], vec![0, 2], vec![1, 2, 3], vec![0, 3]];
    let text = clauses.iter().map(|it| it.iter().map(|v| v + 1).chain([0]).join(" ")).join("\n");
    let formula = AnyInstance::Formula(format!("p cnf 4 4\n{text}").parse().unwrap());
    let board = Recipe::PLANAR_CIRCUIT.board(&formula, &Default::default()).unwrap();
    let circuit = board.circuit().unwrap();
    assert!(circuit.is_planar());
    for taken in (0..4).powerset() {
        let holds = clauses.iter().all(|clause| clause.iter().any(|v| taken.contains(v)));
        let value = circuit.turns_goal_on(|gate| taken.contains(&gate), &Limits::default());
        assert_eq!(value, Some(holds), "{taken:?}");
    }
}

#[test]
fn a_bad_circuit_is_refused_at_the_gate_to_blame() {
    let gate = |name: &str, kind: &str, inputs: &str, outputs: &str| {
        format!(
            r#"{{"name": "{name}", "kind": "{kind}", "inputs": [{inputs}], "outputs": [{outputs}]}}"#
        )
    };
    let (x, goal) = (gate("x", "variable", "", "1"), gate("g", "goal", "1", ""));
    let cases = [
        (
            vec![gate("y", "true", "", "1")],
            "line 4, column 10: gate `y` gives wire `1` a second start",
        ),
        (
            vec![gate("y", "true", "", "2")],
            "line 4, column 10: gate `y` starts wire `2`, which has no end",
        ),
        (
            vec![gate("e", "end", "1", "")],
            "line 4, column 10: gate `e` gives wire `1` a second end",
        ),
        (
            vec![gate("e", "end", "2", "")],
            "line 4, column 10: gate `e` takes wire `2`, which has no start",
        ),
        (
            vec![gate("a", "and", "2", "3")],
            "line 4, column 10: gate `a` has 1 input, but every `and` has 2",
        ),
        (vec![gate("x", "true", "", "2")], "line 4, column 10: gate `x` is declared twice"),
        (vec![gate("n", "not", "2", "3")], "line 4, column 23: unknown kind of gate `not`"),
        (
            vec![gate("y", "true", "", "2"), gate("h", "goal", "2", "")],
            "line 5, column 10: gate `h` is a second goal",
        ),
        (
            vec![gate("s", "split", "2", "3, 4"), gate("o", "or", "3, 4", "2")],
            "lies on a cycle, along `",
        ),
    ];
    let desk = Desk::new();
    let refuses = |gates: &[String], message: &str| {
        desk.write(
            "c.json",
            &format!("{{\"game\": \"circuit\", \"gates\": [\n{}]}}", gates.join(",\n")),
        );
        desk.run("reductio solve c.json").exits(2).complains("c.json: ").complains(message);
    };
    for (more, message) in cases {
        refuses(&[vec![x.clone(), goal.clone()], more].concat(), message);
    }
    refuses(&[x, gate("e", "end", "1", "")], "the circuit has no `goal`");
    desk.run("echo a b | reductio solve - --game circuit").exits(2).complains("with `gates`");
}

#[test]
fn a_legend_must_name_the_boards_vertices() {
    let read = |key: &str, legend: &str| {
        format!("{{\"{key}\": \"col\", \"edges\": [[1, \"b\"]],\n\"legend\": {legend}}}")
            .parse::<Setup>()
    };
    for (legend, message) in [
        (r#"{"gates": {"x": ["c"]}}"#, "line 2, column 28: vertex \"c\" is not among"),
        (r#"{"wires": {"w": "c"}}"#, "line 2, column 27: vertex \"c\" is not among"),
        (r#"{"tracks": {"w": [1, "c"]}}"#, "line 2, column 32: vertex \"c\" is not among"),
        (r#"{"gates": {"x": [1], "y": [1]}}"#, "belongs to gate \"x\" already"),
        (r#"{"gates": {"x": [1], "x": ["b"]}}"#, "the legend has gate \"x\" twice"),
    ] {
        let error = read("game", legend).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
    // Keys are read in any letter case, and names keep theirs.
    let mut board =
        read("GAME", r#"{"Gates": {"X": [1, "b"]}, "Wires": {"W": 1}, "Tracks": {"W": [1]}}"#)
            .unwrap();
    let written = serde_json::json!({"gates": {"X": ["1", "b"]}, "wires": {"W": "1"}, "tracks": {"W": ["1"]}});
    assert_eq!(board.to_value()["legend"], written);

    let mut legend = board.legend().unwrap().clone();
    legend.wires.insert("W".into(), "c".into());
    board.graph_mut().set_legend(legend);
    let error = board.game().err().unwrap().to_string();
    assert!(error.contains("gives wire `W` the vertex `c`"), "{error}");
}
