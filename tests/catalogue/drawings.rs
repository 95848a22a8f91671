//! The positions that the reductions give.

use itertools::Itertools;
use reductio::Random;
use reductio::check::{Formulas, PositiveCnfs, Source};
use reductio::diagram::{Graph, Point};
use reductio::reduce::{AnyInstance, Recipe};

use crate::wrong_versions::shipped_board;

fn samples<S: Source>(source: S) -> impl Iterator<Item = S::Instance> {
    (0..12).filter_map(move |case| source.generate(&mut Random::new(1, case), 0.15))
}

fn formulas() -> impl Iterator<Item = AnyInstance> {
    samples(Formulas::default()).map(AnyInstance::Formula)
}

fn planar_boards() -> impl Iterator<Item = AnyInstance> {
    let small = formulas().map(|formula| shipped_board(Recipe::PLANAR_GEOGRAPHY, formula).unwrap());
    small.filter(|board| board.graph().names().len() < 150).map(AnyInstance::Board)
}

#[track_caller]
fn assert_spread_out(recipe: Recipe, instances: impl Iterator<Item = AnyInstance>) {
    let mut count = 0;
    for instance in instances {
        let board = shipped_board(recipe, instance).unwrap();
        let (graph, names) = (board.graph(), board.graph().names());
        let placed: Vec<_> =
            graph.vertices().map(|vertex| (vertex, graph.position(vertex).unwrap())).collect();
        for [(one, [x, y]), (other, [u, v])] in placed.into_iter().array_combinations() {
            assert!((x - u).hypot(y - v) > 0.9, "{recipe}: {} is on {}", names[one], names[other]);
        }
        count += 1;
    }
    assert!(count > 3);
}

#[test]
fn no_two_vertices_overlap() {
    for recipe in [Recipe::TRON, Recipe::PLANAR_GEOGRAPHY] {
        assert_spread_out(recipe, formulas());
    }
    assert_spread_out(Recipe::COL, samples(PositiveCnfs::default()).map(AnyInstance::PositiveCnf));
    for recipe in [Recipe::MISERE_DIRECTED, Recipe::MISERE_UNDIRECTED] {
        assert_spread_out(recipe, planar_boards());
    }
}

fn crossings(graph: &Graph) -> usize {
    let stretches = graph.edges().iter().flat_map(|&(from, to)| {
        let corners = graph.bends(from, to).iter().copied();
        graph.position(from).into_iter().chain(corners).chain(graph.position(to)).tuple_windows()
    });
    let side = |(a, b): (Point, Point), c: Point| {
        (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])
    };
    let parts = |line, (c, d)| side(line, c) * side(line, d) < -1e-9;
    stretches
        .array_combinations()
        .filter(|&[one, other]| parts(one, other) && parts(other, one))
        .count()
}

#[test]
fn planar_boards_are_drawn_without_a_crossing() {
    let crossings = |recipe, instance| crossings(shipped_board(recipe, instance).unwrap().graph());
    assert!(formulas().all(|formula| crossings(Recipe::PLANAR_GEOGRAPHY, formula) == 0));
    assert!(planar_boards().all(|board| crossings(Recipe::MISERE_DIRECTED, board) == 0));
    assert!(planar_boards().take(3).all(|board| crossings(Recipe::MISERE_UNDIRECTED, board) == 0));
    assert!(formulas().any(|formula| crossings(Recipe::TRON, formula) > 0));
}
