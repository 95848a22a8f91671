//! What is proved, what is refuted, and what comes with each verdict.

use reductio::Limits;
use reductio::gadget::{Gadgets, Role};
use reductio::game::Game;
use reductio::games::Setup;
use reductio::prove::{Breach, Effect, Options, Verdict, prove};
use reductio::reduce::Reduced;
use reductio::solve::solve;

use super::{assert_passes_check, gadget, proof, text};

#[track_caller]
fn breach(text: &str) -> Breach {
    let proof = proof(text);
    assert_eq!(proof.verdict, Verdict::Refuted, "{proof}");
    proof.breach.unwrap()
}

#[test]
fn every_shipped_gadget_is_proved_with_its_assumptions_and_cases() {
    for role in Role::ALL {
        let proof = proof(role.shipped_file);
        assert_eq!(proof.verdict, Verdict::Proved, "{proof}");
        assert!(!proof.assumptions.is_empty());
        assert!(proof.cases.iter().any(|case| case.effect == Effect::Intended), "{proof}");
    }
}

#[test]
fn the_alternatives_are_proved_and_pass_check() {
    for name in ["arc-with-loop", "wire-small", "crossover-small"] {
        let name = format!("alternatives/{name}");
        assert_eq!(proof(&text(&name)).verdict, Verdict::Proved);
        assert_passes_check(&gadget(&name), 400);
    }
}

#[test]
fn red_escapes_through_a_shared_tap_and_that_changes_a_winner() {
    let file = text("faults/shared-tap");
    let breach = breach(&file);
    assert_eq!(breach.visits.last().unwrap().moves, ["a2", "a2:link"]);
    let witness = breach.witness.unwrap();
    let board: Setup = witness.board.to_string().parse().unwrap();
    assert_eq!(solve(board.game().unwrap(), &Limits::default()).unwrap(), Some(witness.actual));
    assert_ne!(witness.expected, witness.actual);
    assert_eq!(proof(&file.replace("a2 = 2", "a2 = 1")).verdict, Verdict::Proved);
    assert!(proof(&file).caveat.unwrap().contains("without its figures"));
}

#[test]
fn the_detour_loses_beside_a_dead_end() {
    let file = text("faults/dead-end");
    let line = breach(&file).visits[0].moves.join(" ");
    assert_eq!(line, "start a1 a2 a3 a4 a5 out b5 b4 b3 b3:blue");
    assert_eq!(proof(&file.replace("b2 = 0", "b2 = 1")).verdict, Verdict::Proved);
    assert_eq!(breach("role = 'stub'\nedges = ['tap']").property, "deviation");
}

#[test]
fn a_fault_that_needs_two_occurrences_or_no_clause_is_found() {
    assert!(breach("role = 'joint'\nedges = ['before u after']").within.contains("2 links"));
    let choice = "role = 'choice'\nedges = ['start c0']\nred-guards = ['start']";
    assert_eq!(breach(choice).within, "the choice with no clause");
}

#[test]
fn a_gadget_that_plays_well_but_is_not_planar_is_refuted() {
    let straight =
        "role = 'crossover'\nedges = ['in_a x y a4', 'in_b v w b2']\nred-guards = ['a4', 'b2']";
    assert_eq!(breach(straight).property, "planar");
}

#[test]
fn stale_routes_and_harmless_moves_are_refuted() {
    let edited = |name: &str, old: &str, new: &str| breach(&text(name).replace(old, new)).property;
    assert_eq!(edited("arc", "\"tail a c d e head\"", "\"tail a b e head\""), "route");
    assert_eq!(edited("arc", "\"tail a c d e head\"", "\"tail a e head\""), "route");
    assert_eq!(edited("arc", "harmless = []", "harmless = ['a b']"), "deviation");
    assert_eq!(edited("exists", "\"a3 a4\", \"b3 b4\"", "'a3 a4'"), "deviation");
    // The detour is sound, but hands the wire's route to the wrong player.
    let detour =
        text("exists").replace("start a1 a3 a5", "start a1 a3 a4 a5").replace("harmless", "#");
    assert!(breach(&detour).message.contains("must end with Red moving out"));
    assert_eq!(edited("diamond", "\"join > next\"", "'join > next', 'cur > T'"), "route");
}

#[test]
fn one_route_alone_makes_no_legend() {
    let half = text("exists").replace("true  =", "#").replace("start a1 a3 a5 out", "start out");
    assert_eq!(proof(&half).verdict, Verdict::Proved);
    assert_passes_check(&half.parse().unwrap(), 100);
}

#[test]
fn a_frame_may_use_the_name_of_a_tap() {
    let renamed = text("exists").replace("a5", "a2").replace("a4", "b2");
    assert_eq!(proof(&renamed).verdict, Verdict::Proved);
    assert_passes_check(&renamed.parse().unwrap(), 100);
}

#[test]
fn a_part_is_proved_together_with_the_given_other_parts() {
    let mut options = Options::default();
    options.others = Gadgets::default().with("role = 'stub'\nedges = ['tap']".parse().unwrap());
    assert_eq!(prove(&gadget("exists"), &options).unwrap().verdict, Verdict::Refuted);
}

#[test]
fn a_limit_gives_unknown() {
    let mut options = Options::default();
    options.limits = Limits::nodes(10);
    assert_eq!(prove(&gadget("wire"), &options).unwrap().verdict, Verdict::Unknown);
    let long: String = (0..200).map(|vertex| format!("v{vertex} ")).collect();
    assert_eq!(
        proof(&format!("role = 'arc'\nedges = ['tail {long} head']")).verdict,
        Verdict::Unknown
    );
}

#[test]
fn the_cases_give_each_deviation_its_reply_and_length() {
    let proof = proof(&text("wire"));
    let strays = proof
        .cases
        .iter()
        .filter(|case| case.entry.starts_with("Red") && case.effect == Effect::Loses);
    let rows: Vec<_> = strays
        .map(|case| {
            (case.deviation.as_deref().unwrap(), case.reply.as_deref(), case.moves.unwrap())
        })
        .collect();
    assert_eq!(
        rows,
        [
            ("b1", Some("b2"), 3),
            ("a2", Some("a2:blue"), 1),
            ("a4:blue", None, 0),
            ("b4", Some("b2"), 3)
        ]
    );
}

#[test]
fn the_table_gives_each_argument_once_with_names_in_math_mode() {
    let crossover = proof(&text("crossover"));
    let latex = crossover.to_latex();
    let merged =
        "\\dots{} $a_{2}$, \\dots{} $a_{3}$ & Red & $a_{2}$:blue, $a_{3}$:blue &  & loses at once";
    assert!(latex.starts_with("\\begin{tabular}") && latex.contains(merged), "{latex}");
    assert!(latex.contains("enters at $\\mathit{in}_{a}$"), "{latex}");
    let arc = proof(&text("arc"));
    assert!(arc.to_string().contains("fresh: either player enters at tail"), "{arc}");
    assert!(2 * arc.to_latex().matches(" & ").count() / 4 <= arc.cases.len() + 2);
}

#[test]
fn every_row_of_a_table_can_be_played_on_a_board_of_its_own() {
    for gadget in Gadgets::shipped() {
        for case in prove(gadget, &Options::default()).unwrap().cases {
            let moves = case.line.iter().chain(&case.deviation).chain(&case.reply);
            let row = moves.filter(|step| !step.contains(' ')).cloned();
            let row: Vec<String> = [format!("{}:", case.state)].into_iter().chain(row).collect();
            let (board, line) = gadget.board_for_line(&row).unwrap();
            let (mut game, notation) = Reduced::from_board(board).unwrap().into_parts();
            for name in &line {
                let mv = notation.find_move(&game, name);
                game.play(mv.unwrap_or_else(|| panic!("{row:?}: {name}")));
            }
        }
    }
    assert!(gadget("arc").board_for_line(&["tail".into(), "e".into()]).is_err());
}

/// The argument in `docs/grids.md` rests on these two, so they must be what the reduction repeats.
#[test]
fn the_repeated_parts_of_slime_trail_are_proved_and_are_on_its_boards() {
    let recipe: reductio::reduce::Recipe = "slime-trail".parse().unwrap();
    let formula = reductio::reduce::AnyInstance::Formula("∃x (x)(x)(x)(x)(x)".parse().unwrap());
    let board = recipe.board(&formula, &Default::default()).unwrap();
    let inside = |board: &reductio::games::Setup, vertices: &[usize]| {
        let names = board.graph().names();
        let edges = board
            .graph()
            .edges()
            .iter()
            .filter(|(from, to)| [from, to].into_iter().all(|end| vertices.contains(end)));
        let goals = vertices.iter().filter_map(|&vertex| names[vertex].split_once(':'));
        (vertices.len(), edges.count(), goals.map(|goal| goal.1.to_owned()).collect::<Vec<_>>())
    };
    let groups = board.graph().groups();
    let steps = groups.windows(2).filter_map(|pair| match (&*pair[0].role, &*pair[1].role) {
        ("tap", "joint") => Some(("row-step", [&pair[0].vertices[..], &pair[1].vertices].concat())),
        (_, "clause") => Some(("clause-step", pair[1].vertices.clone())),
        _ => None,
    });
    let steps: Vec<_> = steps.collect();
    assert_eq!(steps.len(), 4 + 5);
    for (role, vertices) in steps {
        let part = super::gadget(&format!("parts/{role}"));
        assert_eq!(proof(&part.to_toml()).verdict, Verdict::Proved);
        let part = part.to_setup();
        assert_eq!(
            inside(&board, &vertices),
            inside(&part, &Vec::from_iter(part.graph().vertices()))
        );
    }
}
