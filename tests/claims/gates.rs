//! The claim `gates`: what it proves, each way in which it fails, and what a run makes of it.

use reductio::check::{
    Counterexample, GatesResult, Options, Report, Results, Setups, Verdict, check, examine,
};
use reductio::game::{AnyGame, Ending, Game, MoveRule, Player, Winner};
use reductio::games::{Circuit, GateKind, RulesBoard, Ruleset, Setup, Wiring};
use reductio::reduce::{Claim, Recipe, Reduced, Reduction};
use reductio::solve::Limit;
use serde_json::{Value, json};

use crate::sketch::{self, Action, Sketch};
use crate::support::Desk;

/// `col-circuit`, with a change to each board's file.
struct Changed(fn(&mut Value));

impl Reduction for Changed {
    type Instance = Setup;
    type Game = AnyGame;

    fn name(&self) -> &str {
        "changed"
    }

    fn reduce(&self, circuit: &Setup) -> reductio::Result<Reduced> {
        let board = Recipe::COL_CIRCUIT.board(&circuit.clone().into(), &Default::default())?;
        let mut file: Value = serde_json::from_str(&board.to_json()).unwrap();
        self.0(&mut file);
        Reduced::from_board(file.to_string().parse::<Setup>()?)
    }

    fn claims(&self) -> Vec<Claim> {
        vec![Claim::Gates]
    }
}

fn list<'a>(file: &'a mut Value, key: &str) -> &'a mut Vec<Value> {
    file.pointer_mut(key).and_then(Value::as_array_mut).unwrap()
}

fn run(change: fn(&mut Value), cases: u64) -> reductio::Result<Results> {
    check(&Setups::new(Ruleset::CIRCUIT), &Changed(change), &Options::with_cases(cases))
}

/// Its line of play is legal.
fn refutation(change: fn(&mut Value)) -> Counterexample {
    let results = run(change, 12).unwrap();
    let found = results.counterexamples.into_iter().find(|it| it.property == "gates").unwrap();
    let board: Setup = found.reduced.as_ref().unwrap().to_string().parse().unwrap();
    let (mut game, notation) = Reduced::from_board(board).unwrap().into_parts();
    for name in &found.line {
        game.play(notation.find_move(&game, name).unwrap());
    }
    assert!(found.minimal);
    found
}

/// Every kind of gate. It is true.
fn circuit() -> Circuit {
    let mut wiring = Wiring::default();
    let [[x], [y]] = [(); 2].map(|()| wiring.add(GateKind::Variable, []));
    let [always] = wiring.add(GateKind::True, []);
    let [either] = wiring.add(GateKind::Or, [x, y]);
    let [chosen, _] = wiring.add(GateKind::Choice, [either]);
    let [copy, _] = wiring.add(GateKind::Split, [always]);
    let [both] = wiring.add(GateKind::And, [chosen, copy]);
    wiring.finish(both).unwrap()
}

fn gate(name: &str) -> usize {
    circuit().gates().iter().position(|gate| gate.name == name).unwrap()
}

fn fault(mut sketch: Sketch, damage: impl FnOnce(&mut Sketch)) -> String {
    damage(&mut sketch);
    match sketch.test() {
        Ok(GatesResult::Fails(violation)) => violation.message,
        other => panic!("{other:?}"),
    }
}

#[track_caller]
fn assert_has(message: &str, parts: &[&str]) {
    assert!(parts.iter().all(|part| message.contains(part)), "{message}");
}

#[test]
fn a_run_gets_circuits_too_large_to_solve_and_counts_them_apart() {
    let results = run(|_| {}, 20).unwrap();
    results.assert_agreed();
    let (cases, coverage) = (results.cases, &results.coverage);
    assert_eq!((cases.proved, cases.true_cases + cases.false_cases), (1, 19));
    assert!(coverage.largest["gates"] >= 300 && results.extent == "up to 40 variables");
    assert_eq!((coverage.properties["gates"], coverage.properties["winner"]), (20, 19));
    assert_eq!(coverage.exhaustive_decided, 19);
    let rows = &coverage.gate_tables.0["and"].rows;
    let counts = |name: &str| {
        let row = rows.iter().find(|row| row.row == name).unwrap();
        (row.honest, row.most, row.cost, row.sure)
    };
    assert_eq!(counts("11 → 1"), (true, Some([3; 2]), None, Some([3; 2])));
    assert_eq!(counts("10 → 1"), (false, Some([2; 2]), Some([1; 2]), None));
}

#[test]
fn a_choice_that_allows_both_outputs_is_named_with_its_row_and_line() {
    let found = refutation(|file| {
        let is_at = |edge: &Value, end: usize, name| edge[end].as_str().unwrap().ends_with(name);
        list(file, "/edges").retain(|edge| !(is_at(edge, 0, "choice1.b") && is_at(edge, 1, ".c")));
    });
    assert_has(&found.message, &["the choice gate `choice1`", "row 1 → 11", "at no cost"]);
    assert_eq!(found.shown.split(';').count(), 4, "{}", found.shown);
    assert_has(&found.line.join(" "), &["choice1.q1", "choice1.b", "choice1.c"]);
}

#[test]
fn one_spare_move_too_many_or_too_few_gives_the_number_that_would_do() {
    let found = refutation(|file| {
        list(file, "/vertices").extend([json!("more"), json!("guard")]);
        list(file, "/edges").push(json!(["more", "guard"]));
        list(file, "/colours/blue").push(json!("guard"));
    });
    assert_has(&found.message, &["has 2 spare moves, too many", "exactly 1 would do"]);
    let found = refutation(|file| {
        if list(file, "/vertices").contains(&json!("spare-1")) {
            list(file, "/colours/red").push(json!("spare-1"));
        }
    });
    assert_has(&found.message, &["has 0 spare moves, too few", "exactly 1 would do"]);
}

#[test]
fn a_long_goal_leaves_a_range_of_spare_moves_and_replies_stop_cheating() {
    let stones = || Sketch { prize: 30, ..Sketch::stones(&circuit()) };
    let message = fault(stones(), |sketch| sketch.spare = 0);
    let (_, range) = message.split_once("from ").unwrap();
    let range: Vec<i64> = range.split(' ').filter_map(|word| word.parse().ok()).collect();
    for (spare, holds) in
        [(range[0] - 1, false), (range[0], true), (range[1], true), (range[1] + 1, false)]
    {
        let result = Sketch { spare, ..stones() }.test().unwrap();
        assert_eq!(matches!(result, GatesResult::Holds(_)), holds, "{spare}: {result:?}");
    }
    let message = fault(stones(), |sketch| sketch.actions.retain(|it| it.name != "and1.capture"));
    assert_has(&message, &["the and gate `and1` allows the dishonest row 10 → 1"]);
    let message = fault(stones(), |sketch| sketch.action("and1.go").adds.push("won".to_owned()));
    assert_has(&message, &["the goal gate `goal` gives 30 moves in the row 0 →"]);
    let message = fault(stones(), |sketch| sketch.prize = 0);
    assert_has(&message, &["no number of spare moves would do", "the goal is worth"]);
}

#[test]
fn a_gate_that_the_first_player_cannot_count_on_is_named_with_the_cause() {
    let stones = || Sketch::stones(&circuit());
    let message = fault(stones(), |sketch| sketch.actions.retain(|it| it.name != "or1.right"));
    assert_has(&message, &["no sure way to the row 01 → 1", "the or gate `or1`"]);
    let message = fault(stones(), |sketch| {
        sketch.add(gate("or1"), Player::Second, "steal", &["stone 0 in or1"], &[]);
    });
    assert_has(&message, &["row 10 → 1", "`or1.in0` would let the second player play `or1.steal`"]);
    let message = fault(stones(), |sketch| {
        sketch.add(gate("split1"), Player::Second, "block", &["unused in split1"], &[]);
    });
    assert_has(&message, &["the split gate", "`split1.block` can disturb `split1.go`"]);
    let message = fault(Sketch::col(&circuit()), |sketch| {
        sketch.action("and1.c").forbids.push("blue and1.q0".to_owned());
        sketch.action("and1.q0").forbids.push("blue and1.c".to_owned());
    });
    assert_has(&message, &["row 11 → 1", "the and gate `and1`", "sure of 1 move less"]);
}

#[test]
fn variables_must_be_open_to_both_and_apart_and_spare_moves_apart_from_gates() {
    let stones = || Sketch::stones(&circuit());
    let message = fault(stones(), |sketch| sketch.actions.retain(|it| it.name != "x2.spoil"));
    assert_has(&message, &["the second player has no move in the variable gate `x2`"]);
    let message = fault(stones(), |sketch| {
        sketch
            .action("true1.go")
            .removes
            .extend(["unused in x1", "unused in x2"].map(String::from));
    });
    assert_has(
        &message,
        &["`true1.go` bears on both the variable gate `x1` and the variable gate `x2`"],
    );
    let message = fault(stones(), |sketch| sketch.action("or1.left").gate = None);
    assert_has(&message, &["`or1.left` is in no gate", "touches a fact of the"]);
}

#[test]
fn an_and_whose_input_waits_for_one_that_never_comes_is_no_fault() {
    let mut wiring = Wiring::default();
    let [x] = wiring.add(GateKind::Variable, []);
    let outputs: [usize; 2] = wiring.add(GateKind::Choice, [x]);
    let [never] = wiring.add(GateKind::And, outputs);
    let mut sketch = Sketch::stones(&wiring.finish(never).unwrap());
    sketch.action("and1.in0").needs.push("stone 1 in and1".to_owned());
    assert!(matches!(sketch.test(), Ok(GatesResult::Holds(_))), "{:?}", sketch.test());
}

#[test]
fn rules_that_the_argument_does_not_cover_are_refused_with_the_cause() {
    let refusal = |change: fn(&mut RulesBoard)| {
        let mut rules = Sketch::col(&circuit()).rules();
        change(&mut rules);
        sketch::test(&circuit(), rules).unwrap_err().to_string()
    };
    assert_has(&refusal(|rules| rules.set_stuck(Winner::Mover)), &["misère"]);
    assert_has(
        &refusal(|rules| rules.add_ending(Ending::won_by(Winner::Tie)).unwrap()),
        &["endings"],
    );
    let again = |rules: &mut RulesBoard| {
        rules.add_move("twice", MoveRule::by_either().again()).unwrap();
    };
    assert_has(&refusal(again), &["`twice` gives another turn"]);
    let passes = |rules: &mut RulesBoard| {
        rules.add_move("pass", MoveRule::by(Player::Second)).unwrap();
    };
    assert_has(&refusal(passes), &["`pass` may be repeated for ever"]);
    let mut sketch = Sketch::stones(&circuit());
    sketch.add(gate("or1"), Player::First, "back", &["stone 0 in or1"], &["w1"]);
    assert_has(&sketch.test().unwrap_err().to_string(), &["in the or gate `or1`", "for ever"]);
}

#[test]
fn a_legend_of_another_circuit_is_an_error_and_none_at_all_a_failure() {
    let error = |change| run(change, 1).unwrap_err().to_string();
    let lacking = error(|file| file["legend"]["wires"] = json!({}));
    assert_has(&lacking, &["the legend lacks the circuit's wire `w1`"]);
    let other = error(|file| file["legend"]["gates"]["odd"] = json!([]));
    assert_has(&other, &["the legend has a gate `odd`"]);
    let found = refutation(|file| drop(file.as_object_mut().unwrap().remove("legend")));
    assert_has(&found.message, &["no legend"]);
}

/// Any circuit to one board.
struct Fixed(RulesBoard);

impl Reduction for Fixed {
    type Instance = Setup;
    type Game = AnyGame;

    fn name(&self) -> &str {
        "fixed"
    }

    fn reduce(&self, _: &Setup) -> reductio::Result<Reduced> {
        Reduced::from_board(self.0.clone())
    }
}

#[test]
fn a_gate_past_a_limit_leaves_its_case_unknown() {
    let mut sketch = Sketch::col(&circuit());
    for name in (0..30).map(|number| format!("idle-{number}")) {
        let (once, gate) = (vec![name.clone()], Some(gate("or1")));
        let by = Some(Player::First);
        sketch.actions.push(Action {
            name,
            gate,
            by,
            forbids: once.clone(),
            adds: once,
            ..Action::default()
        });
    }
    let mut options = Options::default();
    (options.require, options.limits.memory) = (vec![Claim::Gates], 1 << 20);
    let (source, board) = (Setups::new(Ruleset::CIRCUIT), Fixed(sketch.rules()));
    let findings = examine(&source, &board, &circuit().into(), &options).unwrap();
    assert_eq!((findings.truth, findings.is_proved), (None, false));
    assert_eq!(findings.limit, Some(Limit::Memory));
    assert!(findings.violations.iter().all(|violation| violation.property != "gates"));
}

#[test]
fn shards_give_the_tables_of_the_whole_run_and_latex_replaces_only_its_own() {
    let desk = Desk::new();
    let run = "reductio check col-circuit --require gates --cases 14 --max-vars 2";
    desk.run(&format!("{run} --report whole.json --latex whole.tex"))
        .exits(0)
        .says("covered")
        .says("11→1");
    for shard in 1..=2 {
        desk.run(&format!("{run} --shard {shard}/2 --report {shard}.json"));
    }
    desk.run("reductio merge 1.json 2.json --latex merged.tex").exits(0);
    let tables = desk.read("whole.tex");
    assert_eq!(desk.read("merged.tex"), tables);
    assert_eq!(tables.matches("\\textbf{choice}").count(), 1);
    assert_has(&tables, &["1 $\\to$ 11 & no & 2 & 1 &  \\\\"]);
    let report: Report = desk.read("whole.json").parse().unwrap();
    assert_eq!((report.verdict(), report.to_latex()), (Verdict::Agreed, tables));
    desk.run("reductio merge 1.json 2.json --latex whole.tex").exits(0);
    desk.write("paper.tex", "\\section{Gates}")
        .run("reductio merge 1.json 2.json --latex paper.tex")
        .exits(2);
    assert_eq!(desk.read("paper.tex"), "\\section{Gates}");
    desk.run("reductio check pseudoarc --require gates --cases 3")
        .exits(2)
        .complains("built from circuits");
}

#[test]
fn a_track_is_proved_as_a_part_of_its_own() {
    let mut sketch = Sketch { prize: 200, spare: 120, ..Sketch::stones(&circuit()) };
    for (wire, input) in [("w1", "or1.in0"), ("w2", "or1.in1")] {
        let place = |step: usize| format!("{wire} step {step}");
        for step in 0..40 {
            let from = if step == 0 { wire.to_owned() } else { place(step) };
            sketch.add(gate("or1"), Player::First, &place(step), &[&from], &[&place(step + 1)]);
        }
        let action = sketch.action(input);
        (action.needs, action.removes) = (vec![place(40)], vec![place(40)]);
        let track = (0..40).map(|step| format!("or1.{}", place(step))).chain([input.to_owned()]);
        sketch.tracks.insert(wire.to_owned(), track.collect());
    }
    sketch.wires[..2].clone_from_slice(&["or1.w1 step 0", "or1.w2 step 0"].map(String::from));
    let Ok(GatesResult::Holds(tables)) = sketch.test() else { panic!("{:?}", sketch.test()) };
    let passing = tables.0["track"].rows.last().unwrap();
    assert_eq!((passing.most, passing.sure), (Some([40; 2]), Some([40; 2])));
    assert!(tables.0["or"].rows.iter().all(|row| row.most <= Some([3; 2])));
    sketch.start.push("w2 step 7".to_owned());
    assert_has(&fault(sketch.clone(), |_| {}), &["`or1.in1` in the or gate", "a second signal"]);
    let message = fault(sketch, |sketch| sketch.action("x2.take").adds.clear());
    assert_has(&message, &["the track of wire `w2` allows the dishonest row 0 → 1"]);
}
