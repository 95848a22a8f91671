//! Sizes, chains and independent answers, with reductions that are closures.

use std::sync::Arc;

use reductio::Result;
use reductio::check::{Report, Request, Results, Stage, Verdict};
use reductio::game::AnyGame;
use reductio::games::{Ruleset, Setup};
use reductio::qbf::Formula;
use reductio::reduce::{AnyInstance, Instance, Recipe, Reduced, Reduction, SourceKind};

struct Closure<F>(F);

impl<F: Fn(&AnyInstance) -> Result<Reduced> + Sync> Reduction for Closure<F> {
    type Instance = AnyInstance;
    type Game = AnyGame;
    fn name(&self) -> &str {
        "mine"
    }
    fn reduce(&self, instance: &AnyInstance) -> Result<Reduced> {
        self.0(instance)
    }
}

pub fn step(reduce: impl Fn(&AnyInstance) -> Result<Reduced> + Send + Sync + 'static) -> Stage {
    Stage::Custom(Arc::new(Closure(reduce)))
}

pub fn build(recipe: Recipe, instance: &AnyInstance) -> Result<Reduced> {
    Reduced::from_board(recipe.board(instance, &Default::default())?)
}

pub fn geography(instance: &AnyInstance) -> Result<Reduced> {
    build(Recipe::DIRECTED_GEOGRAPHY, instance)
}

/// The formula, with only its first few clauses.
pub fn cut(instance: &AnyInstance, clauses: usize) -> AnyInstance {
    let formula = instance.as_formula().unwrap();
    let kept = formula.clauses().iter().take(clauses).cloned().collect();
    AnyInstance::Formula(Formula::new(formula.prefix().to_vec(), kept).unwrap())
}

pub fn request(own: Stage, then: impl IntoIterator<Item = Stage>, cases: Option<u64>) -> Request {
    let mut request = Request::default();
    (request.own, request.then, request.cases) = (Some(own), then.into_iter().collect(), cases);
    request
}

pub fn results(request: &Request) -> Results {
    request.run(|_, _| {}).unwrap().results.remove(0)
}

fn warns(results: &Results, text: &str) -> bool {
    results.warnings.iter().any(|warning| warning.contains(text))
}

pub fn is_inconclusive_as(results: &Results, reason: &str) -> bool {
    let text = results.to_string();
    results.verdict == Verdict::Inconclusive && text.lines().next().unwrap().contains(reason)
}

/// Geography, as if each variable made its nodes four times dearer.
fn dear_geography() -> Stage {
    step(
        |instance| Ok(geography(instance)?.with_node_cost(4_u64.pow(instance.sizes()[0].1 as u32))),
    )
}

#[test]
fn a_dear_game_gets_smaller_instances_and_says_so_unless_a_size_is_asked_for() {
    let mut request = request(dear_geography(), [], Some(700));
    let lowered = results(&request);
    let reached = lowered.coverage.largest["variables"];
    assert!(lowered.verdict == Verdict::Agreed && (4..9).contains(&reached), "{lowered}");
    assert_eq!(lowered.extent, format!("up to {reached} variables"));
    assert!(lowered.to_string().contains("chosen by node counts"));

    request.source.max_vars = Some(11);
    let asked = results(&request);
    assert_eq!((asked.coverage.largest["variables"], asked.coverage.is_lowered), (11, false));
}

#[test]
fn chosen_sizes_are_the_same_for_any_jobs_and_shards() {
    let mut request = request(dear_geography(), [], Some(500));
    request.options.jobs = 1;
    let mut whole = results(&request);
    request.options.jobs = 3;
    let shard = |shard: &str| {
        request.options.shard = shard.parse().unwrap();
        (shard.to_owned(), request.run(|_, _| {}).unwrap())
    };
    let merged = Report::merge(["1/2", "2/2"].map(shard).into()).unwrap().results.remove(0);
    whole.seconds = merged.seconds;
    assert_eq!(whole, merged);
}

#[test]
fn a_game_out_of_reach_at_any_size_ends_soon_and_is_no_agreement() {
    let hopeless = step(|instance| Ok(geography(instance)?.with_node_cost(1 << 40)));
    let results = results(&request(hopeless, [], None));
    assert!(results.verdict == Verdict::Inconclusive && results.cases.total() < 20, "{results}");
    assert!(results.to_string().contains("fewer cases, as even the smallest take many nodes"));
}

#[test]
fn generated_instances_are_no_smaller_than_asked() {
    for (kind, least) in [("qbf", 14), ("pos-cnf", 5), ("snort", 4)] {
        let kind: SourceKind = kind.parse().unwrap();
        let any_board = step(|_| geography(&AnyInstance::parse("p cnf 0 0")?));
        let mut request = request(any_board, [], Some(60));
        (request.source.kind, request.source.min_vars) = (Some(kind), Some(least));
        let results = results(&request);
        assert_eq!(results.coverage.by_size.keys().next(), Some(&(least as u64)), "{results}");
    }
}

#[test]
fn a_run_says_what_it_did_not_reach() {
    let mut request = request(step(geography), [], Some(220));
    request.source.width = Some(1..=9);
    let short = results(&request);
    assert!(["up to 3 variables", "up to 4 variables"].contains(&&*short.extent), "{short}");
    assert!(warns(&short, "width reached only") && short.coverage.largest["width"] <= 4);

    // Clauses that share no variable can all be satisfied.
    request.source.prefix = Some("existential".parse().unwrap());
    (request.source.width, request.source.max_occurrences) = (Some(1..=1), Some(1));
    assert!(is_inconclusive_as(&results(&request), "every case was true"));
}

/// The pseudoarc reduction, but it loses every arc after the third.
fn slipped_pseudoarc(instance: &AnyInstance) -> Result<Reduced> {
    let mut file: serde_json::Value = serde_json::from_str(&instance.store().to_text())?;
    file["edges"].as_array_mut().unwrap().truncate(3);
    let board: Setup = serde_json::json!({
        "game": file["game"], "vertices": file["vertices"], "edges": file["edges"], "start": file["start"],
    })
    .to_string()
    .parse()?;
    build(Recipe::PSEUDOARC, &AnyInstance::Board(board))
}

#[test]
fn a_counterexample_names_the_stage_that_broke() {
    let pseudoarc = || Stage::Shipped(Recipe::PSEUDOARC);
    let sound = results(&request(step(geography), [pseudoarc()], Some(60)));
    assert!(sound.verdict == Verdict::Agreed && sound.coverage.stages[1].decided == 60, "{sound}");

    let slipped = step(|instance| geography(&cut(instance, 1)));
    let found = results(&request(slipped, [pseudoarc()], Some(60))).counterexamples.remove(0);
    assert_eq!((found.stage, found.stage_input, &*found.shown), (Some(1), None, "∃x1 (x1)(¬x1)"));

    let found = results(&request(step(geography), [step(slipped_pseudoarc)], Some(60)))
        .counterexamples
        .remove(0);
    assert_eq!((found.stage, found.verified), (Some(2), true), "{found}");
    let input: Setup = found.stage_input.unwrap().instance.to_text().parse().unwrap();
    assert_eq!(
        (input.ruleset(), input.graph().edges().len()),
        (Ruleset::DIRECTED_EDGE_GEOGRAPHY, 4)
    );
}

#[test]
fn two_stages_that_are_both_wrong_do_not_cancel() {
    let flip = || {
        step(|instance| {
            let AnyInstance::Board(mut board) = instance.clone() else { panic!() };
            let (start, before) = (board.start().unwrap(), board.graph().names().len());
            board.graph_mut().add_vertex(format!("before {before}"));
            board.graph_mut().add_edge(before, start);
            board.set_start(before);
            Reduced::from_board(board)
        })
    };
    let results = results(&request(step(geography), [flip(), flip()], Some(10)));
    assert_eq!(results.counterexamples[0].stage, Some(2), "{results}");
}

#[test]
fn a_stage_out_of_reach_is_unknown_and_hides_nothing() {
    let hopeless = || step(|board| Ok(build(Recipe::PSEUDOARC, board)?.with_node_cost(1 << 40)));
    let sound = results(&request(step(geography), [hopeless()], Some(900)));
    assert_eq!(
        (sound.verdict, sound.coverage.stages[0].largest),
        (Verdict::Inconclusive, 32),
        "{sound}"
    );

    let slipped = step(|instance| geography(&cut(instance, 20)));
    let found = results(&request(slipped, [hopeless()], Some(900))).counterexamples.remove(0);
    assert_eq!((found.stage, &*found.property), (Some(1), "winner"));
}

/// A heap game whose key leaves out the heap, so that any solver that remembers gets it wrong.
mod forgetful {
    use reductio::check::{Enumeration, Options, Source, Verdict, check};
    use reductio::game::{AnyGame, Game, Move, Player};
    use reductio::reduce::{Instance, Reduced, Reduction, Stored};
    use reductio::{Limits, Random, Result};

    #[derive(Clone)]
    struct Heap(usize, Player);

    impl Game for Heap {
        fn mover(&self) -> Player {
            self.1
        }
        fn moves(&self, moves: &mut Vec<Move>) {
            moves.extend(1..=self.0.min(2));
        }
        fn play(&mut self, taken: Move) {
            *self = Self(self.0 - taken, self.1.opponent());
        }
        fn undo(&mut self, taken: Move) {
            *self = Self(self.0 + taken, self.1.opponent());
        }
        fn key(&self) -> Vec<u64> {
            vec![self.0.min(3) as u64]
        }
        fn can_repeat(&self) -> bool {
            false
        }
    }

    impl Instance for Heap {
        fn store(&self) -> Stored {
            Stored::Instance(self.0.into())
        }
        fn parse(text: &str) -> Result<Self> {
            Ok(Self(serde_json::from_str(text)?, Player::First))
        }
    }

    struct Heaps;

    impl Source for Heaps {
        type Instance = Heap;
        fn enumerate(&self) -> Enumeration<Heap> {
            Enumeration::new((0..14).map(|size| Heap(size, Player::First)).collect(), "13")
        }
        fn generate(&self, _: &mut Random, _: f64) -> Option<Heap> {
            None
        }
        fn shrink<'a>(&'a self, _: &'a Heap) -> Box<dyn Iterator<Item = Heap> + 'a> {
            Box::new(std::iter::empty())
        }
        fn decide(&self, _: &Heap, _: &Limits) -> Result<Option<bool>> {
            Ok(None)
        }
        fn game(&self, heap: &Heap) -> Result<Option<AnyGame>> {
            Ok(Some(AnyGame::new(heap.clone())))
        }
    }

    impl Reduction for Heaps {
        type Instance = Heap;
        type Game = Heap;
        fn name(&self) -> &str {
            "identity"
        }
        fn reduce(&self, heap: &Heap) -> Result<Reduced<Heap>> {
            Ok(Reduced::new(heap.clone()))
        }
    }

    #[test]
    fn a_wrong_solver_does_not_agree_with_itself_on_a_board_source() {
        let verdict =
            check(&Heaps, &Heaps, &Options::with_cases(14)).map(|results| results.verdict);
        assert_ne!(verdict, Ok(Verdict::Agreed));
        // Heaps this small have keys of their own.
        check(&Heaps, &Heaps, &Options::with_cases(4)).unwrap().assert_agreed();
    }
}
