//! The shipped reductions agree with their sources, and stop agreeing when a gadget is broken.

mod support;

use proptest::prelude::*;
use proptest::test_runner::{TestError, TestRunner};
use reductio::check::{Entry, Formulas, Options, Origin, Setups, Source, Verdict, check, examine};
use reductio::gadget::Gadgets;
use reductio::game::Rules;
use reductio::games::Setup;
use reductio::generators::{boards, formulas};
use reductio::qbf::Formula;
use reductio::reduce::{Instance, Recipe};
use support::{check_shipped, labelled, project, seeded, truth_table};

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn the_formula_reductions_keep_every_property(formula in formulas(7, 8)) {
        let mut options = Options::default();
        options.certify = true;
        for shipped in Recipe::DEFAULT {
            let findings = examine(&Formulas::default(), &*shipped.reduction(&Default::default()), &formula, &options).unwrap();
            prop_assert_eq!((findings.violations, findings.truth), (vec![], Some(truth_table(&formula))), "{:?}", shipped);
        }
    }

    #[test]
    fn the_pseudoarc_keeps_the_winner(board in boards(Rules::DirectedEdgeGeography, 6, 12)) {
        let findings = examine(&Setups::new(board.rules.into()), &*Recipe::PSEUDOARC.reduction(&Gadgets::default()), &board.into(), &Options::default()).unwrap();
        prop_assert!(findings.truth.is_some());
        findings.assert_no_violation();
    }
}

#[test]
fn real_formulas_agree_through_all_three() {
    let mut formulas = labelled(&project("benches/formulas"));
    formulas.retain(|(_, formula, _)| formula.prefix().len() <= 32);
    formulas.extend(labelled(&project("../shared/formulas/public")));
    let mut options = Options::default();
    options.instances = formulas
        .iter()
        .map(|(path, formula, _)| (path.display().to_string(), formula.to_qdimacs()))
        .collect();
    options.certify = true;
    for shipped in Recipe::DEFAULT {
        let results =
            check(&Formulas::default(), &*shipped.reduction(&Default::default()), &options)
                .unwrap();
        results.assert_agreed();
        assert_eq!(
            results.cases.true_cases as usize,
            formulas.iter().filter(|formula| formula.2).count()
        );
    }
}

#[test]
fn the_corpus_replays_with_its_known_counterexamples() {
    let mut options = Options::with_cases(0);
    options.corpus = Some(project("corpus"));
    let (mut replayed, mut expected_failures) = (0, 0);
    for shipped in
        Recipe::DEFAULT.iter().chain(&[Recipe::PSEUDOARC, Recipe::SLIME_TRAIL_AS_DESCRIBED])
    {
        let results = check_shipped(*shipped, &Gadgets::default(), &options);
        results.assert_agreed();
        replayed += results.corpus.decided() as usize;
        expected_failures += results.expected_failures;
    }
    // One entry is a board. Each of the others is a case for all four reductions from formulas.
    let formulas = Entry::read_all(&project("corpus")).unwrap().len() - 1;
    assert_eq!((replayed, expected_failures), (4 * formulas + 1, 5));
}

#[test]
fn the_search_finds_the_three_faults_of_our_first_reading() {
    let results = check(
        &Formulas::default(),
        &*Recipe::SLIME_TRAIL_AS_DESCRIBED.reduction(&Default::default()),
        &Options::with_cases(100),
    )
    .unwrap();
    let found = |property: &str| {
        results.counterexamples.iter().find(|found| found.property == property).unwrap()
    };
    for (property, formula) in
        [("winner", "∃x1 (x1)(x1)"), ("strategy", "∃x1 (x1)"), ("deviation", "∃x1 ()")]
    {
        assert_eq!(
            (&*found(property).shown, found(property).origin, found(property).verified),
            (formula, Origin::Exhaustive, true)
        );
    }
    assert_eq!(found("winner").line.last().unwrap(), "clause-2.c:red");
}

const ARC: [&str; 8] = ["tail a", "a b", "a c", "c d", "b d", "b e", "d e", "e head"];

fn arc_without(missing: &str) -> Gadgets {
    let edges: Vec<_> =
        ARC.into_iter().filter(|&edge| edge != missing).chain(["tail", "head"]).collect();
    Gadgets::default().with(format!("role = 'arc'\nedges = {edges:?}").parse().unwrap())
}

#[test]
fn each_edge_of_the_pseudoarc_is_needed_on_two_arcs_at_most() {
    for missing in ARC.into_iter().chain(["none"]) {
        let results =
            check_shipped(Recipe::PSEUDOARC, &arc_without(missing), &Options::with_cases(300));
        assert_eq!(
            results.verdict,
            if missing == "none" { Verdict::Agreed } else { Verdict::Refuted }
        );
        for found in results.counterexamples {
            assert!(
                Setup::parse(&found.instance.to_text()).unwrap().graph().edges().len() <= 2,
                "without {missing}: {}",
                found.shown
            );
        }
    }
}

#[test]
fn the_property_test_goes_red_on_a_broken_gadget() {
    let broken = Recipe::UNDIRECTED_GEOGRAPHY.reduction(&arc_without("b d"));
    let failure = TestRunner::new(seeded(400)).run(&formulas(7, 8), |formula| {
        prop_assert!(
            examine(&Formulas::default(), &*broken, &formula, &Options::default())
                .unwrap()
                .violations
                .is_empty()
        );
        Ok(())
    });
    assert!(
        matches!(failure, Err(TestError::Fail(_, ref formula)) if formula.clauses().len() <= 2),
        "{failure:?}"
    );
}

#[test]
fn the_generator_reaches_large_formulas_of_both_kinds() {
    struct Spy(std::sync::Mutex<std::collections::HashMap<String, bool>>);
    impl reductio::reduce::Reduction for Spy {
        type Instance = Formula;
        type Game = reductio::game::AnyGame;
        fn name(&self) -> &str {
            "spy"
        }
        fn reduce(
            &self,
            formula: &Formula,
        ) -> reductio::Result<reductio::reduce::Reduced<Self::Game>> {
            let occurring: std::collections::HashSet<_> =
                formula.clauses().iter().flatten().map(|literal| literal.variable()).collect();
            let is_existential = |literal: &reductio::qbf::Literal| {
                formula.prefix()[literal.variable()] == reductio::qbf::Quantifier::Exists
            };
            if occurring.len() >= 8
                && formula.clauses().iter().all(|clause| clause.iter().any(is_existential))
            {
                self.0.lock().unwrap().insert(
                    formula.to_qdimacs(),
                    Formulas::default().decide(formula, &Default::default())?.unwrap(),
                );
            }
            Recipe::DIRECTED_GEOGRAPHY.reduction(&Gadgets::default()).reduce(formula)
        }
    }
    for source in [Formulas::default(), Formulas::tidy()] {
        let spy = Spy(Default::default());
        let results = check(&source, &spy, &Options::default()).unwrap();
        let large = spy.0.into_inner().unwrap();
        let true_count = large.values().filter(|&&truth| truth).count();
        assert!(results.cases.decided() >= 2000 && large.len() >= 800, "{}", large.len());
        assert!(
            (40..=60).contains(&(true_count * 100 / large.len())),
            "{true_count} of {}",
            large.len()
        );
        assert_eq!(results.warnings, Vec::<String>::new());
    }
}
