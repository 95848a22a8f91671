//! Uses each name that the front page shows outside its program.

use reductio::check::{
    Enumeration, Formulas, Options, PositiveCnfs, Setups, Source, check, examine,
};
use reductio::game::{AnyGame, Board, Game, Items, Move, MoveRule, Outcome, Player, Rules};
use reductio::games::{RulesBoard, Ruleset, Setup};
use reductio::qbf::{Formula, PositiveCnf, Quantifier};
use reductio::reduce::{Claim, Instance, OutcomeMap, Reduced, Reduction, Stored};
use reductio::{Error, Limits, Random, Result, generators};

/// A move takes any one counter. Who cannot move loses.
struct Counters(Vec<bool>);

impl Game for Counters {
    fn mover(&self) -> Player {
        let taken = self.0.iter().filter(|&&is_there| !is_there).count();
        if taken % 2 == 0 { Player::First } else { Player::Second }
    }
    fn moves(&self, moves: &mut Vec<Move>) {
        moves.extend((0..self.0.len()).filter(|&counter| self.0[counter]));
    }
    fn play(&mut self, counter: Move) {
        self.0[counter] = false;
    }
    fn undo(&mut self, counter: Move) {
        self.0[counter] = true;
    }
    fn key(&self) -> Vec<u64> {
        self.0.iter().map(|&is_there| u64::from(is_there)).collect()
    }
    fn items(&self) -> Option<&dyn Items> {
        Some(self)
    }
}

impl Items for Counters {
    fn item_count(&self) -> usize {
        self.0.len()
    }
    fn is_present(&self, counter: usize) -> bool {
        self.0[counter]
    }
    fn place(&self) -> usize {
        0
    }
    fn needs(&self, counter: Move, items: &mut Vec<usize>) {
        items.push(counter);
    }
    fn uses(&self, counter: Move, items: &mut Vec<usize>) {
        items.push(counter);
    }
    fn blockers(&self, items: &mut Vec<usize>) {
        items.extend((0..self.0.len()).filter(|&counter| !self.0[counter]));
    }
}

/// True if it is odd.
#[derive(Clone)]
struct Number(usize);

impl Instance for Number {
    fn store(&self) -> Stored {
        Stored::Instance(self.0.into())
    }
    fn parse(text: &str) -> Result<Self> {
        text.trim().parse().map(Self).map_err(Error::new)
    }
}

struct Numbers;

impl Source for Numbers {
    type Instance = Number;

    fn enumerate(&self) -> Enumeration<Number> {
        Enumeration::new((0..4).map(Number).collect(), "numbers below 4")
    }
    fn generate(&self, random: &mut Random, _growth: f64) -> Option<Number> {
        Some(Number(random.below(9)))
    }
    fn shrink<'a>(&'a self, number: &'a Number) -> Box<dyn Iterator<Item = Number> + 'a> {
        Box::new((0..number.0).map(Number))
    }
    fn decide(&self, number: &Number, _limits: &Limits) -> Result<Option<bool>> {
        Ok(Some(number.0 % 2 == 1))
    }
}

struct Heap {
    extra: usize,
}

impl Reduction for Heap {
    type Instance = Number;
    type Game = Counters;

    fn name(&self) -> &str {
        "heap"
    }
    fn reduce(&self, number: &Number) -> Result<Reduced<Counters>> {
        Ok(Reduced::new(Counters(vec![true; number.0 + self.extra])))
    }
}

#[test]
fn a_source_and_a_game_of_ones_own() {
    let mut options = Options::with_cases(40);
    (options.seed, options.jobs, options.certify) = (7, 1, true);
    check(&Numbers, &Heap { extra: 2 }, &options).unwrap().assert_agreed();
    let results = check(&Numbers, &Heap { extra: 1 }, &options).unwrap();
    assert_eq!(results.counterexamples[0].shown, "0");
}

/// Adds vertices that are joined to nothing. A move on one is a pass, so two change nothing.
struct Padded {
    vertices: usize,
}

impl Reduction for Padded {
    type Instance = Setup;
    type Game = AnyGame;

    fn name(&self) -> &str {
        "padded"
    }
    fn reduce(&self, source: &Setup) -> Result<Reduced<AnyGame>> {
        let mut board = source.clone();
        for number in 0..self.vertices {
            board.graph_mut().add_vertex(format!("pad-{number}"));
        }
        Reduced::from_board(board)
    }
    fn claims(&self) -> Vec<Claim> {
        vec![Claim::MaxDegree(3)]
    }
}

#[test]
fn boards_as_a_source_with_claims() {
    let mut source = Setups::new(Ruleset::NODE_KAYLES);
    (source.min_vertices, source.max_vertices, source.misere) = (1, 7, false);
    let options = Options::with_cases(150);
    let results = check(&source, &Padded { vertices: 2 }, &options).unwrap();
    assert_eq!(results.counterexamples[0].property, "max-degree");
    source.require = vec![Claim::MaxDegree(3)];
    check(&source, &Padded { vertices: 2 }, &options).unwrap().assert_agreed();
    let results = check(&source, &Padded { vertices: 1 }, &options).unwrap();
    assert_eq!(results.counterexamples[0].property, "winner");
}

/// The variables are set in turn. Then the second player may pick a false clause, and have the last move.
struct AsRules;

impl Reduction for AsRules {
    type Instance = Formula;
    type Game = AnyGame;

    fn name(&self) -> &str {
        "as-rules"
    }
    fn reduce(&self, formula: &Formula) -> Result<Reduced<AnyGame>> {
        let mut rules = RulesBoard::new();
        let mut turn = rules.true_fact("turn 0");
        let mut is_first = true;
        for (variable, &quantifier) in formula.prefix().iter().enumerate() {
            if is_first != (quantifier == Quantifier::Exists) {
                let next = rules.fact(format!("passed {variable}"));
                let pass = MoveRule::by_either().needs([turn]).removes([turn]).adds([next]);
                rules.add_move(format!("pass {variable}"), pass)?;
                turn = next;
            }
            let next = rules.fact(format!("turn {}", variable + 1));
            for value in [false, true] {
                let name = format!("{variable} is {value}");
                let set = MoveRule::by_either().needs([turn]).removes([turn]);
                let set = set.adds([next, rules.fact(&name)]);
                rules.add_move(name, set)?;
            }
            (turn, is_first) = (next, quantifier == Quantifier::Forall);
        }
        if is_first {
            let next = rules.fact("passed");
            rules.add_move(
                "pass",
                MoveRule::by_either().needs([turn]).removes([turn]).adds([next]),
            )?;
            turn = next;
        }
        for (number, clause) in formula.clauses().iter().enumerate() {
            let mut needs = vec![turn];
            for literal in clause {
                needs.push(rules.fact(format!(
                    "{} is {}",
                    literal.variable(),
                    !literal.is_positive()
                )));
            }
            let pick = MoveRule::by_either().needs(needs).removes([turn]);
            rules.add_move(format!("clause {number}"), pick)?;
        }
        Reduced::from_board(rules)
    }
}

#[test]
fn formulas_as_a_source_and_rules_as_a_target() {
    for mut source in [Formulas::default(), Formulas::tidy()] {
        (source.min_vars, source.max_vars) = (1, 5);
        check(&source, &AsRules, &Options::with_cases(100)).unwrap().assert_agreed();
    }
}

/// Maker, who starts, plays False: a clause is a set to be claimed whole.
struct AsSets;

impl Reduction for AsSets {
    type Instance = PositiveCnf;
    type Game = AnyGame;

    fn name(&self) -> &str {
        "as-sets"
    }
    fn reduce(&self, source: &PositiveCnf) -> Result<Reduced<AnyGame>> {
        let mut board = Setup::new(Ruleset::MAKER_BREAKER);
        for variable in 0..source.formula().prefix().len() {
            board.graph_mut().add_vertex(format!("x{variable}"));
        }
        for clause in source.formula().clauses() {
            let members: Vec<usize> = clause.iter().map(|literal| literal.variable()).collect();
            board.graph_mut().add_set(members);
        }
        Reduced::from_board(board)
    }
    fn outcomes(&self) -> OutcomeMap {
        OutcomeMap::default()
            .with(Outcome::First, Outcome::Second)
            .with(Outcome::Second, Outcome::First)
    }
}

#[test]
fn positive_formulas_as_a_source_with_outcomes() {
    // True starts in the source, but Maker on the board, and the first move can matter.
    let results = check(&PositiveCnfs::default(), &AsSets, &Options::with_cases(100)).unwrap();
    assert_eq!(results.counterexamples[0].property, "winner");
}

fn is_sound(board: &Board) -> bool {
    board.start < board.vertex_count
}

proptest::proptest! {
    #![proptest_config(proptest::test_runner::Config::with_cases(20))]

    #[test]
    fn the_strategies_of_proptest(
        formula in generators::formulas(4, 5),
        board in generators::boards(Rules::DirectedEdgeGeography, 5, 8),
        any in generators::any_board(5, 8),
    ) {
        let findings = examine(&Formulas::default(), &AsRules, &formula, &Options::default());
        findings.unwrap().assert_no_violation();
        assert!(is_sound(&board) && is_sound(&any));
    }
}

#[test]
fn the_instances_of_quickcheck_and_arbitrary() {
    let mut random = quickcheck::Gen::from_size_and_seed(10, 1);
    let bytes: Vec<u8> = (0..=255).collect();
    let mut bytes = arbitrary::Unstructured::new(&bytes);
    let formulas: [Formula; 2] =
        [quickcheck::Arbitrary::arbitrary(&mut random), bytes.arbitrary().unwrap()];
    for formula in formulas {
        let findings = examine(&Formulas::default(), &AsRules, &formula, &Options::default());
        findings.unwrap().assert_no_violation();
    }
    assert!(is_sound(&quickcheck::Arbitrary::arbitrary(&mut random)));
    assert!(is_sound(&bytes.arbitrary().unwrap()));
    Reduced::from_board(bytes.arbitrary::<RulesBoard>().unwrap()).unwrap();
}
