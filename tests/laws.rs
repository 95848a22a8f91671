//! Laws, by quickcheck: changes that must keep a formula's truth or a board's winner, or reverse it.

mod support;

use quickcheck::{Gen, QuickCheck, Testable};
use reductio::check::{Formulas, Parity, Prefix, Source};
use reductio::game::{Board, Outcome, Rules};
use reductio::games::Setup;
use reductio::qbf::{Formula, Literal, Quantifier, evaluate};
use reductio::solve::Search;
use reductio::{Limits, Random};
use support::outcome;

fn holds(law: impl Testable) {
    QuickCheck::new().rng(Gen::from_size_and_seed(100, 1)).tests(1000).quickcheck(law);
}

fn truth(formula: &Formula) -> bool {
    evaluate(formula, &Limits::default()).unwrap().truth
}

fn mapped(formula: &Formula, image: impl Fn(Literal) -> Literal) -> Formula {
    Formula::new(
        formula.prefix().to_vec(),
        formula
            .clauses()
            .iter()
            .map(|clause| clause.iter().copied().map(&image).collect())
            .collect(),
    )
    .unwrap()
}

#[test]
fn renaming_within_blocks_keeps_truth() {
    fn law(formula: Formula, seed: u64) -> bool {
        let mut image: Vec<usize> = (0..formula.prefix().len()).collect();
        image
            .chunk_by_mut(|&one, &next| formula.prefix()[one] == formula.prefix()[next])
            .for_each(|block| Random::new(seed, 0).shuffle(block));
        truth(&formula)
            == truth(&mapped(&formula, |literal| {
                Literal::new(image[literal.variable()], literal.is_positive())
            }))
    }
    holds(law as fn(_, _) -> _);
}

#[test]
fn clause_order_keeps_truth() {
    fn law(formula: Formula, seed: u64) -> bool {
        let mut clauses = formula.clauses().to_vec();
        Random::new(seed, 0).shuffle(&mut clauses);
        truth(&formula) == truth(&Formula::new(formula.prefix().to_vec(), clauses).unwrap())
    }
    holds(law as fn(_, _) -> _);
}

#[test]
fn negating_variables_keeps_truth() {
    fn law(formula: Formula, which: u16) -> bool {
        truth(&formula)
            == truth(&mapped(&formula, |literal| {
                if which >> literal.variable() & 1 == 1 { !literal } else { literal }
            }))
    }
    holds(law as fn(_, _) -> _);
}

#[test]
fn negating_the_formula_reverses_truth() {
    // The dual prefix, and an inner variable for each clause that says "this one is false".
    fn law(formula: Formula) -> bool {
        let selector = |index: usize| Literal::new(formula.prefix().len() + index, true);
        let prefix = formula
            .prefix()
            .iter()
            .map(|quantifier| quantifier.dual())
            .chain(formula.clauses().iter().map(|_| Quantifier::Exists));
        let falsified = formula.clauses().iter().enumerate().flat_map(|(index, clause)| {
            clause.iter().map(move |&literal| vec![!selector(index), !literal])
        });
        let clauses =
            falsified.chain([(0..formula.clauses().len()).map(selector).collect()]).collect();
        truth(&formula) != truth(&Formula::new(prefix.collect(), clauses).unwrap())
    }
    holds(law as fn(_) -> _);
}

#[test]
fn tidying_keeps_truth() {
    fn law(formula: Formula, from_forall: bool, even: bool) -> bool {
        let mut shape = Formulas::tidy();
        let first = if from_forall { Quantifier::Forall } else { Quantifier::Exists };
        (shape.prefix, shape.parity) =
            (Prefix::Alternating(first), Some(if even { Parity::Even } else { Parity::Odd }));
        let tidy = shape.admit(formula.clone()).unwrap();
        truth(&formula) == truth(&tidy)
            && tidy.prefix()[0] == first
            && tidy.prefix().len().is_multiple_of(2) == even
    }
    holds(law as fn(_, _, _) -> _);
}

#[test]
fn formulas_round_trip() {
    fn law(formula: Formula) -> bool {
        [formula.to_qdimacs(), format!("{formula}"), format!("{formula:#}")]
            .iter()
            .all(|text| text.parse().as_ref() == Ok(&formula))
    }
    holds(law as fn(_) -> _);
}

#[test]
fn boards_round_trip() {
    fn law(board: Board) -> bool {
        let file = Setup::from(board.clone()).to_json();
        let read: Setup = file.parse().unwrap();
        read.to_json() == file
            && outcome(Search::Plain, &read.token_board().unwrap())
                == outcome(Search::Plain, &board)
    }
    holds(law as fn(_) -> _);
}

#[test]
fn scrambling_keeps_the_winner() {
    fn law(board: Board, seed: u64) -> bool {
        outcome(Search::Learning, &board)
            == outcome(Search::Learning, &board.scrambled(&mut Random::new(seed, 0)))
    }
    holds(law as fn(_, _) -> _);
}

#[test]
fn a_forced_first_move_swaps_the_players() {
    fn law(board: Board) -> bool {
        let mut longer = board.clone();
        longer.edges.push((board.vertex_count, board.start));
        (longer.start, longer.vertex_count) = (board.vertex_count, board.vertex_count + 1);
        longer.goals.iter_mut().for_each(|goal| goal.1 = goal.1.opponent());
        let swapped = outcome(Search::Learning, &board)
            .winner()
            .map_or(Outcome::Tie, |winner| Outcome::win_for(winner.opponent()));
        assert!(swapped != Outcome::Tie || board.rules == Rules::SlimeTrailTaylor);
        outcome(Search::Learning, &longer) == swapped
    }
    holds(law as fn(_) -> _);
}
