//! Planted slips: ways in which a reduction can misread its formula.

use std::sync::Mutex;

use reductio::Result;
use reductio::check::{Formulas, Options, check};
use reductio::game::{Board, Rules, TokenGame};
use reductio::qbf::{Formula, Literal, evaluate};
use reductio::reduce::{Reduced, Reduction};

const VARIABLES: usize = 12;
const CLAUSES: usize = 32;

/// Variables, clauses and places in a clause are counted from 0.
#[derive(Clone, Copy, Debug)]
pub enum Slip {
    CutAtWidth(usize),
    LiteralDropped(usize),
    CutAtClause(usize),
    ClauseDropped(usize),
    /// The variable always gets this sign.
    MisSigned(usize, bool),
    /// The two change places in the prefix, each with its quantifier.
    Swapped(usize, usize),
}

pub fn all() -> Vec<Slip> {
    let mut slips: Vec<Slip> = (1..VARIABLES).map(Slip::CutAtWidth).collect();
    slips.extend((0..VARIABLES).map(Slip::LiteralDropped));
    slips.extend((1..CLAUSES).map(Slip::CutAtClause));
    slips.extend((0..CLAUSES).map(Slip::ClauseDropped));
    // The last variable is universal, so its sign never matters in a tidy clause.
    for variable in 0..VARIABLES - 1 {
        slips.extend([true, false].map(|sign| Slip::MisSigned(variable, sign)));
        slips.extend((variable + 1..VARIABLES).map(|later| Slip::Swapped(variable, later)));
    }
    slips
}

impl Slip {
    pub fn kind(self) -> &'static str {
        match self {
            Self::CutAtWidth(_) => "clauses cut at a width",
            Self::LiteralDropped(_) => "each clause loses its k-th literal",
            Self::CutAtClause(_) => "only the first k clauses kept",
            Self::ClauseDropped(_) => "the k-th clause dropped",
            Self::MisSigned(..) => "a variable always positive, or always negated",
            Self::Swapped(..) => "two variables swapped in the order of play",
        }
    }

    fn apply(self, formula: &Formula) -> Formula {
        let (mut prefix, mut clauses) = (formula.prefix().to_vec(), formula.clauses().to_vec());
        match self {
            Self::CutAtWidth(width) => clauses.iter_mut().for_each(|clause| clause.truncate(width)),
            Self::LiteralDropped(place) => {
                for clause in clauses.iter_mut().filter(|clause| place < clause.len()) {
                    clause.remove(place);
                }
            }
            Self::CutAtClause(count) => clauses.truncate(count),
            Self::ClauseDropped(index) if index < clauses.len() => drop(clauses.remove(index)),
            Self::MisSigned(variable, sign) => {
                let literals = clauses.iter_mut().flatten();
                literals
                    .filter(|literal| literal.variable() == variable)
                    .for_each(|literal| *literal = Literal::new(variable, sign));
            }
            Self::Swapped(one, other) if other < prefix.len() => {
                let mut places: Vec<usize> = (0..prefix.len()).collect();
                places.swap(one, other);
                prefix.swap(one, other);
                for literal in clauses.iter_mut().flatten() {
                    *literal = Literal::new(places[literal.variable()], literal.is_positive());
                }
            }
            Self::ClauseDropped(_) | Self::Swapped(..) => {}
        }
        Formula::new(prefix, clauses).unwrap()
    }

    /// The number of the first case whose truth the slip changes.
    pub fn first_caught_by(self, formulas: &[(Formula, bool)]) -> Option<usize> {
        formulas.iter().position(|(formula, truth)| {
            let slipped = self.apply(formula);
            slipped != *formula && is_true(&slipped) != *truth
        })
    }
}

fn is_true(formula: &Formula) -> bool {
    evaluate(formula, &Default::default()).unwrap().truth
}

/// Notes each formula, and answers with a board of one move or none.
struct Recorder(Mutex<Vec<(Formula, bool)>>);

impl Reduction for Recorder {
    type Instance = Formula;
    type Game = TokenGame;

    fn name(&self) -> &str {
        "recorder"
    }

    fn reduce(&self, formula: &Formula) -> Result<Reduced<TokenGame>> {
        let truth = is_true(formula);
        self.0.lock().unwrap().push((formula.clone(), truth));
        let board = Board::new(Rules::DirectedEdgeGeography, 2, vec![(0, 1); truth.into()]);
        Ok(Reduced::new(TokenGame::new(&board)?))
    }
}

/// The formulas of up to 12 variables that `check --exec` hands to a program, in order, with their truth.
pub fn default_run(seed: u64) -> Vec<(Formula, bool)> {
    let mut options = Options::default();
    (options.seed, options.jobs) = (seed, 1);
    let recorder = Recorder(Mutex::default());
    let results = check(&Formulas::tidy(), &recorder, &options).unwrap();
    assert!(results.counterexamples.is_empty() && results.cases.decided() == options.cases);
    recorder.0.into_inner().unwrap()
}
