//! Gadgets in a user's own reduction, which is also their judge.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use reductio::Result;
use reductio::check::{self, Formulas, PositiveCnfs, Verdict};
use reductio::gadget::{Gadget, Gadgets};
use reductio::game::AnyGame;
use reductio::games::{Ruleset, Setup};
use reductio::prove::{
    Bounds, Fate, Harness, Options, find_against, mutate_against, repair_against,
};
use reductio::qbf::PositiveCnf;
use reductio::reduce::{Claim, Reduced, Reduction, TrueMeans};

/// POS CNF to Col, as in `examples/col.py`.
struct ToCol<'a>(Gadget, &'a AtomicUsize);

impl Reduction for ToCol<'_> {
    type Instance = PositiveCnf;
    type Game = AnyGame;

    fn name(&self) -> &str {
        "to-col"
    }

    fn outcomes(&self) -> reductio::reduce::OutcomeMap {
        TrueMeans::Second.into()
    }

    fn reduce(&self, cnf: &PositiveCnf) -> Result<Reduced> {
        self.1.fetch_add(1, Ordering::Relaxed);
        let (mut board, formula) = (Setup::new(Ruleset::COL), cnf.formula());
        let mut ports = Vec::new();
        for variable in 0..=formula.prefix().len() {
            ports.push(self.0.add_copy(&mut board, &format!("v{variable}"), &[])?.port("x"));
        }
        let graph = board.graph_mut();
        let first_clause = graph.names().len();
        for (number, literals) in formula.clauses().iter().enumerate() {
            let clause = graph.add_vertex(format!("clause{number}"));
            let variables = literals.iter().map(|literal| ports[literal.variable() + 1]);
            variables
                .chain([ports[0]])
                .chain(first_clause..clause)
                .for_each(|other| graph.add_edge(clause, other));
        }
        Reduced::from_board(board)
    }
}

fn variable(edges: &str) -> Gadget {
    format!("role = 'variable'\ngame = 'col'\nports = ['x']\nedges = {edges}").parse().unwrap()
}

/// Also gives the number of boards built.
fn with_harness<T>(claims: &[Claim], work: impl FnOnce(&Harness) -> Result<T>) -> (T, usize) {
    let mut shape = Formulas::tidy();
    shape.max_vars = 4;
    let (source, mut options, boards) =
        (PositiveCnfs::new(shape), check::Options::with_cases(200), AtomicUsize::new(0));
    options.require = claims.to_vec();
    let reduction = |gadgets: &Gadgets| Arc::new(ToCol(gadgets.get("variable").clone(), &boards));
    let done = work(&Harness::new(&source, reduction, &options)).unwrap();
    (done, boards.load(Ordering::Relaxed))
}

#[test]
fn a_gadget_that_has_lost_an_edge_is_repaired_until_the_reduction_agrees() {
    let (mended, _) = with_harness(&[], |harness| {
        repair_against(&variable("['x']"), 2, harness, &Options::default())
    });
    assert_eq!((mended.verdict, mended.cases, mended.edits.len()), (Verdict::Agreed, Some(200), 1));
    assert!(
        mended.summary.ends_with("agreed on 200 cases.") && !mended.to_json().contains("prove")
    );
}

#[test]
fn the_instances_that_killed_earlier_gadgets_are_tried_first() {
    let (found, boards) = with_harness(&[Claim::MaxDegree(0)], |harness| {
        let mut bounds = Bounds::new(4);
        bounds.port_edges = 0;
        find_against(&variable("['x']"), &bounds, harness, &Options::default())
    });
    // There are 19 such graphs, and the shortest check has 40 cases.
    assert_eq!(found.verdict, Verdict::Refuted);
    assert!(boards < 19 * 40 / 2, "{boards}");
}

#[test]
fn a_mutant_is_caught_or_agrees_and_is_never_called_proved() {
    let (mutation, _) = with_harness(&[], |harness| {
        mutate_against(&variable("['x y']"), harness, &Options::default())
    });
    assert_eq!(mutation.original, Verdict::Agreed);
    assert!(mutation.count(Fate::Caught) > 0 && mutation.count(Fate::Agreed) > 0, "{mutation}");
    let text = mutation.to_string();
    assert!(
        text.contains("agreed on 200 cases") && !(text + &mutation.to_json()).contains("prove")
    );
}

#[cfg(feature = "cli")]
mod programs {
    use crate::support::Desk;

    fn desk() -> Option<Desk> {
        Some(Desk::new()).filter(|desk| desk.run("python3 --version").code == 0)
    }

    #[test]
    fn a_program_with_no_geometry_stamps_the_proved_crossover() {
        let Some(desk) = desk() else { return };
        let file = "$PROJECT/gadgets/arc-crossover.toml";
        desk.run(&format!("reductio gadget prove {file}")).exits(0);
        let check = |program: &str, file: &str| {
            let claims = "--require planar --require assumptions --cases 330 --max-vars 4";
            let path = "PYTHONDONTWRITEBYTECODE=1 PYTHONPATH=$PROJECT/examples";
            desk.run(&format!(
                "{path} reductio check --batch --exec 'python3 {program}' --gadget {file} {claims}"
            ))
        };
        check("-m planar_geography", file).exits(0).says("arc-crossover: it is entered only when");

        // A literal that leads on to a second clause lets play pass a crossover twice.
        let twice = "import json, sys\nfrom planar_geography import arcs_of, board\n\
            for line in sys.stdin:\n fixed, links = arcs_of(json.loads(line)['formula'])\n \
            print(json.dumps(board(fixed, links + [(to, 'clause1') for _, to in links])), flush=True)\n";
        desk.write("twice.py", twice);
        check("twice.py", file).exits(1).says("assumes that it is not entered again");
    }

    /// Puts a gadget beside the board. Two equal paths change no winner.
    const ADDS_TWO_PATHS: &str = "import json, sys\nfor line in sys.stdin:\n \
        board = json.loads(line)['board']\n \
        print(json.dumps({**board, 'copies': [{'role': 'zero', 'name': 'z'}]}), flush=True)\n";

    #[test]
    fn repair_takes_a_program_and_check_swaps_its_gadget() {
        let Some(desk) = desk() else { return };
        let program = "--batch --exec \"python3 $PROJECT/examples/col.py\" --source pos-cnf --true-means second";
        let flags = format!("{program} --cases 100 --max-vars 4");
        desk.run("sed 's/\"x y\"/\"x\"/' $PROJECT/examples/col-variable.toml > broken.toml");
        desk.run(&format!("reductio check {flags} --gadget broken.toml")).exits(1);
        desk.run(&format!("reductio gadget repair broken.toml {flags} > mended.toml")).exits(0);
        assert!(
            desk.read("mended.toml").starts_with("# Repaired with 1 edit. It agreed on 100 cases.")
        );
        desk.run(&format!("reductio check {flags} --gadget mended.toml")).exits(0).says("variable");
        desk.run(&format!("reductio gadget find broken.toml --max-vertices 1 {flags}"))
            .exits(0)
            .says("agreed on");

        desk.run("sed 's/\"variable\"/\"other\"/' mended.toml > other.toml");
        desk.run(&format!("reductio gadget mutate other.toml {flags}"))
            .complains("no gadget has the role `variable`");
        desk.run(&format!("reductio gadget mutate other.toml --gadget mended.toml {flags}"))
            .complains("has a copy of `other`");
    }

    #[test]
    fn a_gadget_of_node_kayles_is_repaired_with_any_edge_removed() {
        let Some(desk) = desk() else { return };
        desk.write("add.py", ADDS_TWO_PATHS);
        let flags = "--batch --exec 'python3 add.py' --source node-kayles --cases 40 --max-vars 5";
        for paths in [
            "'p', 'a b', 'c d e'",
            "'p a', 'b', 'c d e'",
            "'p a b', 'c', 'd e'",
            "'p a b', 'c d', 'e'",
        ] {
            desk.write(
                "zero.toml",
                &format!("role = 'zero'\ngame = 'node-kayles'\nports = ['p']\nedges = [{paths}]"),
            );
            desk.run(&format!("reductio gadget repair zero.toml {flags}"))
                .exits(0)
                .says("with 1 edit. It agreed");
        }
    }
}

#[cfg(feature = "cli")]
#[test]
fn a_program_that_fails_is_an_error_and_catches_nothing() {
    let desk = crate::support::Desk::new();
    for command in ["mutate", "repair"] {
        desk.run(&format!("reductio gadget {command} $PROJECT/gadgets/wire.toml --exec 'exit 7'"))
            .complains("failed");
    }
}
