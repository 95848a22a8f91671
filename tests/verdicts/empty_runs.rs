//! Wrong reductions that a careless run would pass, and sound ones that must still pass.

use reductio::Result;
use reductio::check::{Origin, Request, Stage, Verdict};
use reductio::game::Winner;
use reductio::games::{RulesBoard, Setup};
use reductio::qbf::{Formula, Literal, evaluate};
use reductio::reduce::{AnyInstance, Instance, Recipe, Reduced};
use reductio::solve::{Limit, solve};

use crate::in_process::{build, cut, geography, is_inconclusive_as, request, results, step};

fn formula(instance: &AnyInstance) -> &Formula {
    instance.as_formula().unwrap()
}

/// Geography, but with boards that cannot be solved where `is_hit`.
fn hard_when(is_hit: fn(&Formula) -> bool) -> Stage {
    step(move |instance| {
        let cost = if is_hit(formula(instance)) { 1 << 40 } else { 1 };
        Ok(geography(instance)?.with_node_cost(cost))
    })
}

#[test]
fn a_hard_case_is_unknown_and_names_its_limit() {
    let rarely = hard_when(|formula| formula.prefix().len() >= 4 && formula.clauses().len() == 11);
    let results = results(&request(rarely, [], Some(600)));
    assert!(is_inconclusive_as(&results, "the node limit (--max-nodes) was hit"), "{results}");
    assert_eq!(results.cases.total(), 600);
    assert_eq!(results.unknown_cases[0].limit, Some(Limit::Nodes));
    assert_eq!(results.unknown_cases[0].origin, Origin::Random);
}

#[test]
fn a_reduction_cannot_lower_its_own_sizes_by_being_hard() {
    for hard in [hard_when(|f| f.prefix().len() > 5), hard_when(|f| f.prefix().len() > 12)] {
        let results = results(&request(hard, [], Some(500)));
        assert!(is_inconclusive_as(&results, "the node limit"), "{results}");
        assert!(results.to_string().contains("unknown     probe"), "{results}");
    }
}

/// A game that is over before it starts, on a board of some size.
fn settled(is_true: bool, size: usize) -> Result<Reduced> {
    let mut rules = RulesBoard::new();
    (0..size).for_each(|number| _ = rules.fact(number.to_string()));
    rules.set_stuck(if is_true { Winner::First } else { Winner::Second });
    Reduced::from_board(rules)
}

#[test]
fn one_outcome_alone_is_inconclusive() {
    let always_first = step(|instance| settled(true, formula(instance).literal_count()));
    let mut request = request(always_first, [], Some(100));
    (request.source.prefix, request.source.width) = ("existential".parse().ok(), Some(5..=5));
    let results = results(&request);
    assert!(is_inconclusive_as(&results, "every case was true"), "{results}");
}

#[test]
fn a_reduction_that_decides_its_instance_is_inconclusive() {
    fn truth(instance: &AnyInstance) -> bool {
        evaluate(formula(instance), &Default::default()).unwrap().truth
    }
    let deciders = [
        step(|instance| settled(truth(instance), 0)),
        step(|instance| settled(truth(instance), if truth(instance) { 3 } else { 200 })),
        // A game that is code has no size.
        step(|instance| Ok(Reduced::new(settled(truth(instance), 0)?.into_parts().0))),
    ];
    for decider in deciders {
        let results = results(&request(decider, [], Some(500)));
        assert!(is_inconclusive_as(&results, "do not grow"), "{results}");
    }
    let later = step(|board| {
        let AnyInstance::Board(board) = board else { panic!() };
        let outcome = solve(board.game()?, &Default::default())?;
        settled(outcome == Some(reductio::game::Outcome::First), 0)
    });
    let results = results(&request(step(geography), [later], Some(300)));
    assert!(is_inconclusive_as(&results, "the boards of mine do not grow"), "{results}");
}

#[test]
fn a_large_fixed_part_hides_no_growth() {
    let padded = step(|instance| {
        let mut board = Recipe::DIRECTED_GEOGRAPHY.board(instance, &Default::default())?;
        (0..2000).for_each(|number| _ = board.graph_mut().add_vertex(format!("idle {number}")));
        Reduced::from_board(board)
    });
    let mut request = request(padded, [], Some(250));
    request.source.max_vars = Some(4);
    results(&request).assert_agreed();
}

#[test]
fn a_fast_game_gets_up_to_32_variables_unless_a_size_is_asked_for() {
    let wrapping = step(|instance| {
        let wrap = |literal: &Literal| Literal::new(literal.variable() % 12, literal.is_positive());
        let clauses = formula(instance).clauses().iter().map(|c| c.iter().map(wrap).collect());
        let wrapped = Formula::new(formula(instance).prefix().to_vec(), clauses.collect())?;
        geography(&AnyInstance::Formula(wrapped))
    });
    let mut request = request(wrapping, [], Some(700));
    let found = results(&request).counterexamples.remove(0);
    assert!(found.shown.contains("x13"), "{found}");

    request.source.max_vars = Some(12);
    let bounded = results(&request);
    assert!(bounded.to_string().starts_with("mine: agreed up to 12 variables\n"), "{bounded}");
    assert_eq!(bounded.warnings, Vec::<String>::new());

    let sound = results(&crate::in_process::request(step(geography), [], Some(1500)));
    assert_eq!((sound.verdict, sound.coverage.largest["variables"]), (Verdict::Agreed, 32));
}

/// A reduction from a game to itself that edits the board's file.
fn editing(game: &str, edit: fn(&mut serde_json::Value), cases: u64) -> Request {
    let own = step(move |instance| {
        let mut file = serde_json::from_str(&instance.store().to_text())?;
        edit(&mut file);
        Reduced::from_board(file.to_string().parse::<Setup>()?)
    });
    let mut request = request(own, [], Some(cases));
    request.source.kind = game.parse().ok();
    request
}

#[test]
fn a_source_gives_what_its_boards_can_hold_unless_a_claim_rules_it_out() {
    type Edit = fn(&mut serde_json::Value);
    let forgets_colours: Edit = |file| _ = file.as_object_mut().unwrap().remove("colours");
    let forgets_who_starts: Edit = |file| _ = file.as_object_mut().unwrap().remove("first");
    let drops_empty_sets: Edit = |file| {
        if let Some(sets) = file["sets"].as_array_mut() {
            sets.retain(|set| !set.as_array().unwrap().is_empty());
        }
    };
    let trips_on_loops: Edit = |file| {
        let has_loop = file["edges"].as_array().into_iter().flatten().any(|e| e[0] == e[1]);
        file["misere"] = has_loop.into();
    };
    for (game, edit, claim) in [
        ("snort", forgets_colours, "uncoloured"),
        ("col", forgets_who_starts, "first=blue"),
        ("maker-breaker", forgets_who_starts, "first=maker"),
        ("maker-breaker", drops_empty_sets, "simple"),
        ("node-kayles", trips_on_loops, "simple"),
    ] {
        let mut request = editing(game, edit, 330);
        request.source.max_vars = Some(5);
        assert_eq!(results(&request).verdict, Verdict::Refuted, "{game}");
        request.source.require = vec![claim.parse().unwrap()];
        results(&request).assert_agreed();
    }
}

#[test]
fn a_fast_game_gets_boards_of_more_than_10_vertices() {
    let results = results(&editing("undirected-vertex-geography", |_| {}, 800));
    results.assert_agreed();
    assert!(results.coverage.largest["vertices"] > 16, "{results}");
}

#[test]
fn a_corpus_entry_is_a_case_for_any_reduction_with_its_source() {
    let corpus = tempfile::tempdir().unwrap();
    let in_corpus = |own: Stage, name: &str| {
        let mut request = request(own, [], Some(20));
        (request.name, request.options.corpus) = (Some(name.into()), Some(corpus.path().into()));
        request
    };
    let slipped = || step(|instance| geography(&cut(instance, 9)));
    let mut before = in_corpus(slipped(), "before");
    before.options.instances = vec![("f".into(), format!("∃x {}(¬x)", "(x)".repeat(9)))];
    assert_eq!(results(&before).verdict, Verdict::Refuted);

    let renamed = results(&in_corpus(slipped(), "after"));
    assert_eq!(renamed.counterexamples[0].origin, Origin::Corpus);
    // Each of the two saved it for `winner` and for `strategy`.
    let fixed = results(&in_corpus(step(geography), "fixed"));
    assert_eq!((fixed.verdict, fixed.corpus.false_cases), (Verdict::Agreed, 4));

    let mut of_boards = in_corpus(step(|board| build(Recipe::PSEUDOARC, board)), "other");
    of_boards.source.kind = "directed-edge-geography".parse().ok();
    let unfit = results(&of_boards);
    assert_eq!((unfit.verdict, unfit.coverage.unfit_entries), (Verdict::Agreed, 4), "{unfit}");
}
