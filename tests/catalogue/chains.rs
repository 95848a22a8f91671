use reductio::check::{Request, Stage};
use reductio::gadget::Gadgets;
use reductio::games::Ruleset;
use reductio::reduce::{AnyInstance, Recipe};

use crate::run;
use crate::wrong_versions::{WITHOUT_P_AND_Q, crossover, edited, shipped_board};

fn chain(first: Stage, then: Stage) -> Request {
    let mut request = Request::default();
    match first {
        Stage::Shipped(recipe) => request.reductions = vec![recipe],
        own => request.own = Some(own),
    }
    (request.then, request.cases, request.source.max_vars) = (vec![then], Some(300), Some(4));
    request
}

fn stage_at_fault(request: &Request) -> Option<usize> {
    let results = run(request);
    let found = results.counterexamples.iter().find(|found| found.property == "winner");
    found.unwrap_or_else(|| panic!("{results}")).stage
}

#[test]
fn planar_geography_then_misere_agrees() {
    let request =
        chain(Stage::Shipped(Recipe::PLANAR_GEOGRAPHY), Stage::Shipped(Recipe::MISERE_DIRECTED));
    run(&request).assert_agreed();
}

#[test]
fn a_slip_in_the_first_stage_is_laid_at_its_door() {
    let slip =
        Recipe::PLANAR_GEOGRAPHY.reduction(&Gadgets::default().with(crossover(WITHOUT_P_AND_Q)));
    assert_eq!(
        stage_at_fault(&chain(Stage::Custom(slip), Stage::Shipped(Recipe::MISERE_DIRECTED))),
        Some(1)
    );
}

#[test]
fn a_slip_in_the_second_stage_is_laid_at_its_door() {
    let game = Ruleset::DIRECTED_VERTEX_GEOGRAPHY;
    let slip = Recipe::from_game("slip", game, game, |source, _| {
        let board = shipped_board(Recipe::MISERE_DIRECTED, AnyInstance::Board(source.clone()))?;
        Ok(edited(&board, |name| name == "end-3", &[]))
    });
    let slip = Stage::Custom(slip.to_misere().reduction(&Gadgets::default()));
    assert_eq!(stage_at_fault(&chain(Stage::Shipped(Recipe::PLANAR_GEOGRAPHY), slip)), Some(2));
}

#[test]
fn every_other_pair_that_fits_agrees() {
    for (first, then, cases) in [
        (Recipe::PLANAR_GEOGRAPHY, Recipe::MISERE_UNDIRECTED, 40),
        (Recipe::MAKER_BREAKER, Recipe::MAKER_MAKER, 40),
        (Recipe::NODE_KAYLES, Recipe::POSET, 3),
        (Recipe::PLANAR_CIRCUIT, Recipe::COL_CIRCUIT, 90),
    ] {
        let mut request = chain(Stage::Shipped(first), Stage::Shipped(then));
        request.cases = Some(cases);
        run(&request).assert_agreed();
    }
}
