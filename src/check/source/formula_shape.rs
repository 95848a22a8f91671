//! The shape of formula that a reduction takes.

use crate::check::structure::require_of_graph;
use crate::diagram::Graph;
use crate::qbf::{Formula, Literal, Quantifier};
use crate::reduce::{Claim, Instance};
use crate::{Error, Result};

/// The prefixes allowed. Read this, as `--prefix` takes it, with [`str::parse`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Prefix {
    /// Any quantifiers in any order.
    Any,
    /// Strictly alternating from this quantifier, with at least one variable.
    Alternating(Quantifier),
    /// ∃ alone, which makes the problem SAT.
    Existential,
}

/// Whether a number is even or odd.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Parity {
    /// 0, 2, 4, …
    Even,
    /// 1, 3, 5, …
    Odd,
}

impl std::str::FromStr for Prefix {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let choices = [
            ("any", Self::Any),
            ("alternating", Self::Alternating(Quantifier::Exists)),
            ("alternating-from-forall", Self::Alternating(Quantifier::Forall)),
            ("existential", Self::Existential),
        ];
        Ok(Error::choose("prefix", name, choices, |choice| choice.0)?.1)
    }
}

impl std::str::FromStr for Parity {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let choices = [("even", Self::Even), ("odd", Self::Odd)];
        Ok(Error::choose("parity", name, choices, |choice| choice.0)?.1)
    }
}

/// Formulas as a [`Source`](super::Source). The default is any prenex CNF; fields narrow it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Formulas {
    /// The fewest variables in a generated formula. Shrinking may go below it.
    pub min_vars: usize,
    /// The most variables in a generated formula.
    pub max_vars: usize,
    /// The prefixes allowed.
    pub prefix: Prefix,
    /// The parity of the number of variables.
    pub parity: Option<Parity>,
    /// At least one clause, no empty clause, and no variable twice in a clause.
    pub tidy_clauses: bool,
    /// The number of literals in each clause.
    pub width: std::ops::RangeInclusive<usize>,
    /// How often a variable may occur, in either sign.
    pub max_occurrences: usize,
    /// Claims that the graph joining each clause to its variables must meet.
    pub require: Vec<Claim>,
}

impl Default for Formulas {
    fn default() -> Self {
        Self {
            min_vars: 0,
            max_vars: 12,
            prefix: Prefix::Any,
            parity: None,
            tidy_clauses: false,
            width: 0..=usize::MAX,
            max_occurrences: usize::MAX,
            require: Vec::new(),
        }
    }
}

impl Formulas {
    /// The formulas that most proofs assume: tidy clauses, and a prefix that alternates from ∃.
    pub fn tidy() -> Self {
        Self {
            prefix: Prefix::Alternating(Quantifier::Exists),
            tidy_clauses: true,
            ..Self::default()
        }
    }

    /// The only prefix of this length that is allowed, if there is only one.
    pub(super) fn fixed_prefix(&self, length: usize) -> Option<Vec<Quantifier>> {
        match self.prefix {
            Prefix::Any => None,
            Prefix::Alternating(first) => {
                Some((0..length).map(|place| first.alternated(place)).collect())
            }
            Prefix::Existential => Some(vec![Quantifier::Exists; length]),
        }
    }

    pub(super) fn allows_length(&self, length: usize) -> bool {
        let has_parity =
            self.parity.is_none_or(|parity| length.is_multiple_of(2) == (parity == Parity::Even));
        has_parity && (length > 0 || self.prefix == Prefix::Any)
    }

    pub(super) fn holds(&self, formula: &Formula) -> bool {
        self.misfit(formula).is_none()
    }

    fn misfit(&self, formula: &Formula) -> Option<String> {
        let (prefix, clauses) = (formula.prefix(), formula.clauses());
        if !self.allows_length(prefix.len())
            || self.fixed_prefix(prefix.len()).is_some_and(|fixed| fixed != prefix)
        {
            return Some("its prefix is of another kind".to_owned());
        }
        if self.tidy_clauses && formula.with_tidy_clauses() != *formula {
            return Some("its clauses are not tidy".to_owned());
        }
        if let Some(clause) = clauses.iter().find(|clause| !self.width.contains(&clause.len())) {
            return Some(format!("a clause has {} literals", clause.len()));
        }
        self.overload(formula)
    }

    /// Which of the conditions that more clauses can only make worse is broken, if any.
    pub(super) fn overload(&self, formula: &Formula) -> Option<String> {
        let mut occurrences = vec![0; formula.prefix().len()];
        formula.clauses().iter().flatten().for_each(|literal| occurrences[literal.variable()] += 1);
        if let Some(count) = occurrences.into_iter().find(|&count| count > self.max_occurrences) {
            return Some(format!("a variable occurs {count} times"));
        }
        if self.require.is_empty() {
            return None;
        }
        require_of_graph(&self.require, &incidence_graph(formula), &formula.sizes())
            .err()
            .map(|error| error.to_string())
    }

    /// Pads and tidies a formula into the shape. Widths and occurrences are not rewritten.
    pub(super) fn reshape(&self, formula: Formula) -> Result<Formula> {
        if self.holds(&formula) {
            return Ok(formula);
        }
        let mut formula = if self.tidy_clauses { formula.with_tidy_clauses() } else { formula };
        if let Prefix::Alternating(first) = self.prefix {
            formula = formula.alternating_from(first);
        }
        if !self.allows_length(formula.prefix().len()) {
            let last =
                self.fixed_prefix(formula.prefix().len() + 1).and_then(|mut fixed| fixed.pop());
            formula = Formula::closed(
                [formula.prefix(), &[last.unwrap_or(Quantifier::Exists)]].concat(),
                formula.clauses().to_vec(),
            );
        }
        self.misfit(&formula).map_or(Ok(formula), |misfit| {
            Err(Error::new(format!("the formula is outside the source's shape: {misfit}")))
        })
    }
}

/// Variables first, then clauses.
fn incidence_graph(formula: &Formula) -> Graph {
    let variables = formula.prefix().len();
    let links = |(index, clause): (usize, &Vec<Literal>)| {
        clause.iter().map(|literal| (literal.variable(), variables + index)).collect::<Vec<_>>()
    };
    let mut graph = Graph::undirected();
    graph.fill_to((variables + formula.clauses().len()).max(1));
    graph.edges = formula.clauses().iter().enumerate().flat_map(links).collect();
    graph
}
