//! Proofs on rules: any two sets of facts and moves, and a game that is given as a function.

mod own_game;
mod soundness;

use itertools::Itertools;
use reductio::Limits;
use reductio::gadget::{Gadget, NclVertex};
use reductio::game::{MoveRule, Outcome};
use reductio::games::{Puzzle, RulesBoard, Setup};
use reductio::prove::{GadgetCertificate, Options, Proof, Verdict, prove, prove_rules};
use reductio::solve::solve;
use serde_json::{Value, json};

const TURNS: [&str; 6] = ["a in", "a out", "b in", "b out", "c in", "c out"];

fn board(fields: &Value) -> RulesBoard {
    let mut fields = fields.clone();
    fields["game"] = json!("rules");
    fields.to_string().parse().unwrap()
}

fn proof(gadget: &RulesBoard, model: &RulesBoard, shared: &[&str]) -> Proof {
    prove_rules(gadget, model, shared, &Options::default()).unwrap()
}

fn result(board: &Value) -> Outcome {
    let board: Setup = board.to_string().parse().unwrap();
    solve(board.game().unwrap(), &Limits::default()).unwrap().unwrap()
}

#[track_caller]
fn assert_refuted(proof: &Proof) {
    assert_eq!(proof.verdict, Verdict::Refuted, "{proof}");
    assert_eq!(proof.certificate(), None);
    let witness = proof.breach.as_ref().unwrap().witness.as_ref().unwrap();
    let results = [witness.model_board.as_ref().unwrap(), &witness.board].map(result);
    assert_eq!(results, [witness.expected, witness.actual]);
    assert_ne!(witness.expected, witness.actual);
}

fn verifies(certificate: &Value) -> bool {
    let certificate: GadgetCertificate = certificate.to_string().parse().unwrap();
    certificate.verify_alone().unwrap().is_ok()
}

#[track_caller]
fn certificate(proof: &Proof) -> Value {
    assert_eq!(proof.verdict, Verdict::Proved, "{proof}");
    let certificate = proof.certificate().unwrap().parse().unwrap();
    assert!(verifies(&certificate));
    certificate
}

/// A token that enters by `in`, walks so many steps, and leaves by `out`.
fn corridor(steps: usize, is_puzzle: bool) -> RulesBoard {
    let mut rules = Puzzle::new();
    let mut game = RulesBoard::new();
    let rules: &mut RulesBoard = if is_puzzle { &mut rules } else { &mut game };
    let mut at = rules.true_fact("outside");
    let inner = (0..steps).map(|step| format!("step {step}"));
    for (number, name) in
        ["in".to_owned()].into_iter().chain(inner).chain(["out".into()]).enumerate()
    {
        let next = rules.fact(format!("at {number}"));
        rules.add_move(&name, MoveRule::default().needs([at]).removes([at]).adds([next])).unwrap();
        if is_puzzle && name.starts_with("step") {
            let back = MoveRule::default().needs([next]).removes([next]).adds([at]);
            rules.add_move(format!("undo {name}"), back).unwrap();
        }
        at = next;
    }
    rules.clone()
}

#[test]
fn a_puzzle_may_take_many_inner_moves_for_one_and_a_game_may_not() {
    let shared = ["in", "out"];
    certificate(&proof(&corridor(30, true), &corridor(0, true), &shared));
    assert_refuted(&proof(&corridor(1, false), &corridor(0, false), &shared));
}

#[test]
fn a_puzzle_that_can_only_go_round_in_circles_never_makes_the_move() {
    let mut circling = Puzzle::new();
    let (outside, here, there) =
        (circling.true_fact("outside"), circling.fact("here"), circling.fact("there"));
    for (name, from, to) in [("in", outside, here), ("on", here, there), ("back", there, here)] {
        circling
            .add_move(name, MoveRule::default().needs([from]).removes([from]).adds([to]))
            .unwrap();
    }
    let refuted = proof(&circling, &corridor(0, true), &["in", "out"]);
    assert_refuted(&refuted);
    assert!(refuted.to_string().contains("the puzzle is solvable: in out"), "{refuted}");
}

#[test]
fn a_fault_that_shows_only_after_many_shared_moves_is_refuted() {
    let counter = |length: usize| {
        let step = |at: usize| {
            json!({"name": "tick", "by": "first", "again": true,
                   "needs": [at.to_string()], "removes": [at.to_string()], "adds": [(at + 1).to_string()]})
        };
        let moves: Vec<Value> = (0..length).map(step).collect();
        board(&json!({"facts": ["0"], "moves": moves, "stuck": "second", "endless": "second"}))
    };
    assert_refuted(&proof(&counter(20), &counter(21), &["tick"]));
}

#[test]
fn the_two_vertices_of_constraint_logic_differ_and_each_is_itself() {
    let vertex = |kind: NclVertex, inward| kind.rules(["a", "b", "c"], inward).unwrap();
    let [and, or] = [NclVertex::And, NclVertex::Or].map(|kind| vertex(kind, [false, false, true]));
    certificate(&proof(&and, &and, &TURNS));
    assert_refuted(&proof(&and, &or, &TURNS));
    assert_refuted(&proof(&and, &vertex(NclVertex::And, [true; 3]), &TURNS));
    let error = NclVertex::And.rules(["a", "b", "c"], [true, false, false]).unwrap_err();
    assert!(error.to_string().contains("must point in"), "{error}");
}

#[test]
fn a_loop_is_a_way_out_only_for_a_player_who_likes_endless_play() {
    let idling = |endless: &str| {
        let idle = json!({"name": "idle", "by": "first", "again": true});
        board(&json!({"facts": [], "moves": [idle], "stuck": "second", "endless": endless}))
    };
    let nothing =
        |endless| board(&json!({"facts": [], "moves": [], "stuck": "second", "endless": endless}));
    assert_refuted(&proof(&idling("first"), &nothing("first"), &[]));
    assert_refuted(&proof(&idling("tie"), &nothing("tie"), &[]));
    certificate(&proof(&idling("second"), &nothing("second"), &[]));
}

#[test]
fn bad_input_is_an_error_that_names_its_cause() {
    let error = |gadget: Value, shared: &[&str]| {
        let model = board(&json!({"facts": [], "moves": []}));
        prove_rules(&board(&gadget), &model, shared, &Options::default()).unwrap_err().to_string()
    };
    for (gadget, shared, cause) in [
        (json!({"facts": [], "moves": []}), &["typo"][..], "`typo`"),
        (json!({"facts": [], "moves": [], "stuck": "mover"}), &[], "`stuck`"),
        (json!({"facts": [], "moves": [], "endless": "tie"}), &[], "`endless`"),
        (json!({"facts": [], "moves": [{"name": "idle"}]}), &[], "endless"),
    ] {
        let error = error(gadget, shared);
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_limit_gives_unknown() {
    let mut options = Options::default();
    options.limits = Limits::nodes(10);
    let proof =
        prove_rules(&corridor(30, true), &corridor(0, true), &["in", "out"], &options).unwrap();
    assert_eq!((proof.verdict, proof.certificate()), (Verdict::Unknown, None));
}

#[test]
fn a_damaged_certificate_is_rejected() {
    let good = certificate(&proof(&corridor(4, true), &corridor(0, true), &["in", "out"]));
    let damaged = |damage: &dyn Fn(&mut Value)| {
        let mut copy = good.clone();
        damage(&mut copy["simulation"]);
        copy
    };
    let list = |value: &Value| value.as_array().unwrap().clone();
    for (number, part) in list(&good["simulation"]["parts"]).iter().enumerate() {
        assert!(!verifies(&damaged(&|it| drop(
            it["parts"].as_array_mut().unwrap().remove(number)
        ))));
        for claim in list(&part["claims"]).iter().positions(|claim| claim[0] == "pair") {
            let drop_it = |it: &mut Value| {
                drop(it["parts"][number]["claims"].as_array_mut().unwrap().remove(claim))
            };
            assert!(!verifies(&damaged(&drop_it)), "claim {claim} of part {number}");
        }
    }
    let read: GadgetCertificate = good.to_string().parse().unwrap();
    let fits =
        |steps| read.verify_rules(&corridor(steps, true), &corridor(0, true)).unwrap().is_ok();
    assert_eq!([4, 5].map(fits), [true, false]);
    // The same claims, in an order that no longer shows that the token gets anywhere.
    assert!(!verifies(&damaged(&|it| it["parts"][0]["claims"].as_array_mut().unwrap().reverse())));
    assert!(!verifies(&damaged(&|it| it["starts"] = json!([]))));
    assert!(!verifies(&damaged(&|it| it["model"]["endless"] = json!("first"))));
    let out_of_range = damaged(&|it| it["parts"][0]["claims"][0] = json!(["pair", 99, 0]));
    let error = out_of_range.to_string().parse::<GadgetCertificate>().unwrap_err();
    assert!(error.to_string().contains("no position 99"), "{error}");
}

#[test]
fn the_gadgets_of_sliding_tokens_are_proved_and_a_mutant_of_each_refuted() {
    let options = Options::default();
    for name in ["sliding-and", "sliding-or"] {
        let gadget = super::gadget(name);
        assert_eq!(gadget.to_toml().parse::<Gadget>().unwrap().to_toml(), gadget.to_toml());
        let proved = prove(&gadget, &options).unwrap();
        let read: GadgetCertificate = certificate(&proved).to_string().parse().unwrap();
        assert_eq!(gadget.verify(&read, &options), Ok(Ok(())));
        let mutant = super::text(name).replace("a c b", "a c").replace("x y z x", "x y z");
        assert_refuted(&super::proof(&mutant));
        assert!(mutant.parse::<Gadget>().unwrap().verify(&read, &options).unwrap().is_err());
    }
}
