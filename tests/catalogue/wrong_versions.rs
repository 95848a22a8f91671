//! Each reduction with one needed part left out. A default run must refute it.

use reductio::check::{Counterexample, Request, Stage};
use reductio::diagram::{Graph, Group};
use reductio::gadget::{Gadget, Gadgets};
use reductio::game::{Outcome, Player};
use reductio::games::{Ruleset, Setup};
use reductio::qbf::Quantifier::{Exists, Forall};
use reductio::qbf::{Formula, Literal};
use reductio::reduce::{AnyInstance, Padded, Recipe};
use reductio::solve::solve;
use reductio::{Limits, Result};

use crate::run;

/// Case i is the same however many cases there are, so these are the first of a default run.
fn first_cases(recipe: Recipe, gadgets: &Gadgets, cases: u64) -> Request {
    let mut request = Request::default();
    request.own = Some(Stage::Custom(recipe.reduction(gadgets)));
    (request.source.kind, request.cases) = (Some(recipe.source()), Some(cases));
    // Far below the default, to keep certificates short. That can only hide a counterexample.
    request.options.limits.max_nodes = Some(20_000);
    request
}

#[track_caller]
fn wrong_winner(request: &Request) -> Counterexample {
    let results = run(request);
    let found = results.counterexamples.iter().find(|found| found.property == "winner");
    found.unwrap_or_else(|| panic!("{results}")).clone()
}

pub fn shipped_board(recipe: Recipe, instance: AnyInstance) -> Result<Setup> {
    recipe.board(&instance, &Gadgets::default())
}

/// The board without the vertices whose names are `doomed`, and with `arcs` between others.
pub fn edited(board: &Setup, doomed: impl Fn(&str) -> bool, arcs: &[[&str; 2]]) -> Setup {
    let (old, mut new) = (board.graph(), Graph::undirected());
    let kept: Vec<Option<usize>> =
        old.names().iter().map(|name| (!doomed(name)).then(|| new.add_vertex(name))).collect();
    let named = |name: &str| old.names().iter().position(|known| known == name).unwrap();
    let added = arcs.iter().map(|[from, to]| (named(from), named(to)));
    for (from, to) in old.edges().iter().copied().chain(added) {
        kept[from].zip(kept[to]).into_iter().for_each(|(from, to)| new.add_edge(from, to));
    }
    let mut setup = Setup::on(board.ruleset(), new);
    board.start().into_iter().for_each(|start| setup.set_start(kept[start].unwrap()));
    for owner in Player::BOTH {
        board.pieces_of(owner).for_each(|vertex| setup.add_piece(kept[vertex].unwrap(), owner));
    }
    setup
}

/// The shipped crossover, with other edges.
pub fn crossover(edges: &str) -> Gadget {
    let head = r#"role = "arc-crossover"
        game = "directed-vertex-geography"
        ports = ["in_a", "in_b", "out_a", "out_b"]"#;
    format!("{head}\nedges = [{edges}]").parse().unwrap()
}

pub const WITHOUT_P_AND_Q: &str =
    r#""in_a > a > c1 > c2 > c3 > out_a", "in_b > b > c1", "c3 > out_b""#;

#[test]
fn the_crossover_needs_its_ways_back_and_its_first_vertices() {
    let without_first_vertices =
        r#""in_a > c1 > c2 > c3 > out_a > q > in_b > c1", "c3 > out_b > p > in_a""#;
    for edges in [WITHOUT_P_AND_Q, without_first_vertices] {
        let gadgets = Gadgets::default().with(crossover(edges));
        wrong_winner(&first_cases(Recipe::PLANAR_GEOGRAPHY, &gadgets, 400));
    }
}

#[test]
fn the_poset_needs_its_two_cliques() {
    let recipe = Recipe::from_game("slip", Ruleset::NODE_KAYLES, Ruleset::POSET, |source, _| {
        let board = shipped_board(Recipe::POSET, AnyInstance::Board(source.clone()))?;
        let is_of_a_new_edge = |name: &str| {
            let number = name.strip_prefix("top-").or(name.strip_prefix("bottom-"));
            number.is_some_and(|number| {
                number.parse::<usize>().unwrap() > source.graph().edges().len()
            })
        };
        Ok(edited(&board, |name| name.starts_with("pad-") || is_of_a_new_edge(name), &[]))
    });
    wrong_winner(&first_cases(recipe, &Gadgets::default(), 30));
}

#[test]
fn tron_needs_its_whole_wait() {
    let recipe = Recipe::from_qbf("slip", Ruleset::DIRECTED_TRON, |formula, _| {
        let board = shipped_board(Recipe::TRON, AnyInstance::Formula(formula.clone()))?;
        Ok(edited(&board, |name| name == "wait-2", &[["wait-1", "wait-3"]]))
    });
    wrong_winner(&first_cases(recipe, &Gadgets::default(), 100));
}

#[test]
fn col_needs_an_empty_clause_twice() {
    let recipe = Recipe::from_positive_cnf("slip", Ruleset::COL, |cnf, _| {
        let board = shipped_board(Recipe::COL, AnyInstance::PositiveCnf(cnf.clone()))?;
        let repeat = format!("clause-{}", cnf.formula().clauses().len() + 1);
        Ok(edited(&board, |name| name == repeat, &[]))
    });
    let mut request =
        first_cases(recipe.with_outcomes("true=second,false=first"), &Gadgets::default(), 30);
    request.source.clauses = Some("any".parse().unwrap());
    assert!(wrong_winner(&request).shown.ends_with("()"));
}

#[test]
fn arc_kayles_needs_every_path_and_a_second_method_confirms_that() {
    let recipe = Recipe::from_positive_cnf("slip", Ruleset::ARC_KAYLES, |cnf, _| {
        let board = shipped_board(Recipe::ARC_KAYLES, AnyInstance::PositiveCnf(cnf.clone()))?;
        let is_large = cnf.formula().prefix().len() >= 2;
        Ok(edited(&board, |name| is_large && name.starts_with("path-1."), &[]))
    });
    let mut request = first_cases(recipe, &Gadgets::default(), 30);
    request.options.limits.max_nodes = Some(1_000_000);
    let found = wrong_winner(&request);
    assert!(!found.verified, "{found}");
    assert!(found.to_string().contains("no certificate in reach; confirmed by a "), "{found}");
}

/// Maker–Breaker before its repair. Unless it `is_linked`, the previous round counts only for `a`.
fn unrepaired(formula: &Formula, is_linked: bool) -> Result<Setup> {
    let formula = Padded::new(formula, Exists, Forall);
    let mut graph = Graph::undirected();
    // For each variable, its literals, and the vertex that goes with them in a clause.
    let mut variables: Vec<([usize; 2], usize)> = Vec::new();
    for round in 0..formula.names().len() / 2 {
        let [[a, a_reply], [b, b_reply], [c, c_reply], xs, ys] =
            ["a", "b", "c", "x", "y"].map(|letter| {
                ["", "'"].map(|prime| graph.add_vertex(format!("{letter}{round}{prime}")))
            });
        let openings =
            variables.last().map_or(vec![vec![]], |&(ys, c)| ys.map(|y| vec![c, y]).to_vec());
        for opening in &openings {
            graph.add_set([&[a, a_reply], &opening[..]].concat());
            graph.add_set(
                [xs[0], xs[1], a, b].iter().chain(opening.iter().filter(|_| is_linked)).copied(),
            );
        }
        for x in xs {
            let previous_c = openings[0].first().filter(|_| is_linked);
            graph.add_set([b_reply, a, b, x].iter().chain(previous_c).copied());
            graph.add_set([c_reply, c, b, x]);
        }
        graph.add_set([ys[0], ys[1], c]);
        variables.extend([(xs, b), (ys, c)]);
    }
    for clause in formula.clauses() {
        graph.add_set(clause.iter().flat_map(|literal: &Literal| {
            let (literals, companion) = variables[literal.variable()];
            [literals[usize::from(!literal.is_positive())], companion]
        }));
    }
    Ok(Setup::on(Ruleset::MAKER_BREAKER, graph))
}

const fn to_maker_breaker(build: fn(&Formula, &Gadgets) -> Result<Setup>) -> Recipe {
    Recipe::from_qbf("slip", Ruleset::MAKER_BREAKER, build).with_outcomes("true=second,false=first")
}

#[test]
fn maker_breaker_with_unlinked_rounds_fails_on_a_copy() {
    let recipe = to_maker_breaker(|formula, _| unrepaired(formula, false));
    wrong_winner(&first_cases(recipe, &Gadgets::default(), 200));
}

#[test]
fn maker_breaker_needed_its_repair_for_a_copy_of_a_copy() {
    let relay = "∃x1 ∀x2 ∃x3 ∀x4 ∃x5 (x3 ∨ ¬x2)(¬x3 ∨ x2)(x5 ∨ ¬x3)(¬x5 ∨ x3)";
    let relay: Formula = relay.parse().unwrap();
    assert!(crate::support::truth_table(&relay));
    let winner = |board: Result<Setup>| solve(board.unwrap().game().unwrap(), &Limits::default());
    assert_eq!(winner(unrepaired(&relay, true)).unwrap(), Some(Outcome::First));
    let repaired = shipped_board(Recipe::MAKER_BREAKER, AnyInstance::Formula(relay));
    assert_eq!(winner(repaired).unwrap(), Some(Outcome::Second));
}

/// The shipped board, without the edges and vertices that are `doomed`.
fn sliding_tokens_without(
    ncl: &Setup,
    doomed: impl Fn(&Group) -> (Option<[usize; 2]>, Option<usize>),
) -> Result<Setup> {
    let whole = shipped_board(Recipe::SLIDING_TOKENS, AnyInstance::Board(ncl.clone()))?;
    let (edges, vertices): (Vec<_>, Vec<_>) = whole.graph().groups().iter().map(doomed).unzip();
    let mut board = Setup::new(Ruleset::SLIDING_TOKENS);
    whole.graph().names().iter().for_each(|name| _ = board.graph_mut().add_vertex(name));
    for &(from, to) in whole.graph().edges() {
        let loses_an_end = vertices.contains(&Some(from)) || vertices.contains(&Some(to));
        if !loses_an_end && !edges.contains(&Some([from, to])) {
            board.graph_mut().add_edge(from, to);
        }
    }
    whole.stones().for_each(|stone| board.add_stone(stone));
    board.set_target(whole.target().unwrap());
    Ok(board)
}

#[test]
fn sliding_tokens_needs_both_joins_and_all_three_corners() {
    let slip = |build| Recipe::from_game("slip", Ruleset::NCL, Ruleset::SLIDING_TOKENS, build);
    // A group lists the light ends before the heavy one, and the ends before the corners.
    let one_join = slip(|ncl, _| {
        sliding_tokens_without(ncl, |Group { role, vertices, .. }| {
            ((role == "and").then(|| [vertices[2], vertices[1]]), None)
        })
    });
    let two_corners =
        slip(|ncl, _| sliding_tokens_without(ncl, |group| (None, group.vertices.get(5).copied())));
    for recipe in [one_join, two_corners] {
        // Large graphs alone, so that there is something to shrink.
        let mut request = first_cases(recipe, &Gadgets::default(), 30);
        (request.source.min_vars, request.source.max_vars) = (Some(10), Some(10));
        let found = wrong_winner(&request);
        assert!(found.minimal && found.verified, "{found}");
        assert!(found.shown.matches(['→', '⇒']).count() <= 6, "{found}");
    }
}
