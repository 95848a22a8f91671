//! Any game as a source: the identity agrees, the outcomes are balanced, and a fault is shrunk.

use reductio::check::{Entry, Options, Results, Setups, Source, Verdict, check};
use reductio::game::{AnyGame, MoveRule, Outcome};
use reductio::games::{RulesBoard, Ruleset, Setup};
use reductio::reduce::{Claim, OutcomeMap, Reduced, Reduction};
use reductio::{Error, Result};

struct Mapping<F>(F, OutcomeMap);

impl<F: Fn(&Setup) -> Setup + Sync> Reduction for Mapping<F> {
    type Instance = Setup;
    type Game = AnyGame;

    fn name(&self) -> &str {
        "mapping"
    }
    fn reduce(&self, setup: &Setup) -> Result<Reduced> {
        Reduced::from_board(self.0(setup))
    }
    fn outcomes(&self) -> OutcomeMap {
        self.1.clone()
    }
}

fn run(
    game: Ruleset,
    claim: &str,
    map: impl Fn(&Setup) -> Setup + Sync,
    options: &Options,
) -> Results {
    let mut source = Setups::new(game);
    source.max_vertices = 7;
    source.require.extend(game.roles().map(|roles| Claim::First(roles[0].to_owned())));
    let claim = OutcomeMap::default().changed_by(claim).unwrap();
    check(&source, &Mapping(map, claim), options).unwrap()
}

#[test]
fn the_identity_agrees_on_every_game_with_both_outcomes_well_represented() {
    for game in Ruleset::named() {
        let mut source = Setups::new(game);
        (source.min_vertices, source.max_vertices) = (6, 8);
        let mut options = Options::with_cases(100);
        options.certify = true;
        let claim = OutcomeMap::default().with(Outcome::Tie, Outcome::Tie);
        let results = check(&source, &Mapping(Setup::clone, claim), &options).unwrap();
        results.assert_agreed();
        assert!((35..=65).contains(&results.cases.true_cases), "{game}: {results}");
    }
}

#[test]
fn small_boards_are_enumerated_once_each() {
    // The graphs and the acyclic digraphs on 1 to 4 vertices: OEIS A000088 and A003087.
    for (game, count) in [(Ruleset::SNORT, 1 + 2 + 4 + 11), (Ruleset::POSET, 1 + 2 + 6 + 31)] {
        let mut source = Setups::new(game);
        source.max_vertices = 4;
        source.require = vec![Claim::Simple, Claim::Uncoloured];
        source.require.extend(game.roles().map(|roles| Claim::First(roles[0].to_owned())));
        assert_eq!(source.enumerate().instances.len(), count, "{game}");
    }
    // The multigraphs with loops on 1 and on 2 vertices, with up to 3 edges.
    let mut source = Setups::new(Ruleset::NODE_KAYLES);
    source.max_vertices = 2;
    assert_eq!(source.enumerate().instances.len(), 4 + (1 + 2 + 4 + 6));
}

#[test]
fn a_tie_stands_for_what_the_claim_says() {
    let to_maker_maker = |setup: &Setup| {
        let mut graph = reductio::diagram::Graph::undirected();
        setup.graph().names().iter().for_each(|name| _ = graph.add_vertex(name));
        let extra = ["d1", "d2"].map(|name| graph.add_vertex(name));
        for set in setup.graph().sets() {
            graph.add_set(set.iter().copied().chain([extra[0]]));
        }
        graph.add_set(extra);
        Setup::on(Ruleset::MAKER_MAKER, graph)
    };
    let options = Options::with_cases(60);
    run(Ruleset::MAKER_BREAKER, "false=tie", to_maker_maker, &options).assert_agreed();
    let strict = run(Ruleset::MAKER_BREAKER, "false=second", to_maker_maker, &options);
    assert_eq!(strict.counterexamples[0].actual, Some(Outcome::Tie));

    run(Ruleset::MAKER_MAKER, "true=first", Setup::clone, &options).assert_agreed();
    let as_false = run(Ruleset::MAKER_MAKER, "tie=second", Setup::clone, &options);
    assert_eq!(as_false.verdict, Verdict::Refuted);
    assert!(OutcomeMap::default().changed_by("false=draw").is_err());
}

/// Take an edge, and delete both its ends.
fn arc_kayles(setup: &Setup) -> Result<RulesBoard, Error> {
    let mut rules = RulesBoard::new();
    let present = rules.deletable_vertices(setup.graph());
    for (number, &(one, other)) in setup.graph().edges().iter().enumerate() {
        let ends = [present[one], present[other]];
        rules.add_move(number.to_string(), MoveRule::by_either().needs(ends).removes(ends))?;
    }
    Ok(rules)
}

#[test]
fn a_ruleset_of_ones_own_is_shrunk_stored_and_replayed() {
    let game = Ruleset::new("arc-kayles", arc_kayles);
    let misere_from_five_edges = |setup: &Setup| {
        let mut setup = setup.clone();
        setup.set_misere(setup.graph().edges().len() >= 5);
        setup
    };
    let corpus = tempfile::tempdir().unwrap();
    let mut options = Options::with_cases(400);
    options.corpus = Some(corpus.path().to_owned());
    let results = run(game, "true=first", misere_from_five_edges, &options);
    let found = &results.counterexamples[0];
    assert!(found.minimal && found.verified, "{results}");
    assert_eq!(found.shown.matches('–').count(), 5, "{results}");

    // The board is stored as its rules, so a program that lacks the ruleset can play it.
    let (_, entry) = Entry::read_all(corpus.path()).unwrap().remove(0);
    assert_eq!(
        entry.reduced.unwrap().to_string().parse::<Setup>().unwrap().ruleset().name(),
        "rules"
    );
    options.cases = 0;
    assert_eq!(run(game, "true=first", misere_from_five_edges, &options).verdict, Verdict::Refuted);
    run(game, "true=first", Setup::clone, &options).assert_agreed();
}
