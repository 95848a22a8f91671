//! A formula: variables `0..n` in prefix order, and clauses over them.

use crate::{Error, Result};

/// How a variable is bound.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Quantifier {
    /// ∃
    Exists,
    /// ∀
    Forall,
}

impl Quantifier {
    /// The other quantifier.
    #[must_use]
    #[doc(hidden)]
    pub fn dual(self) -> Self {
        match self {
            Self::Exists => Self::Forall,
            Self::Forall => Self::Exists,
        }
    }

    /// The quantifier at `position` of a prefix that alternates strictly from this one.
    pub(crate) fn alternated(self, position: usize) -> Self {
        if position.is_multiple_of(2) { self } else { self.dual() }
    }
}

/// A variable or its negation. `!literal` negates it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Literal(u32);

impl Literal {
    /// The literal that is true when `variable`, counted from 0, has the value `positive`.
    pub fn new(variable: usize, positive: bool) -> Self {
        Self(variable as u32 * 2 + u32::from(!positive))
    }

    /// The variable's place in the prefix, counted from 0.
    pub fn variable(self) -> usize {
        (self.0 / 2) as usize
    }

    /// Whether the variable stands without negation.
    pub fn is_positive(self) -> bool {
        self.0.is_multiple_of(2)
    }

    /// An index into a table with two entries for each variable.
    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }
}

impl std::ops::Not for Literal {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}

/// A closed formula in prenex CNF. Clauses may be empty, repeated or tautological.
///
/// Read one with [`str::parse`]. Formulas are equal when they differ at most in their names.
#[derive(Clone, Debug)]
pub struct Formula {
    prefix: Vec<Quantifier>,
    clauses: Vec<Vec<Literal>>,
    names: Option<Vec<String>>,
    /// What the file called the variables, if that cannot be shown.
    labels: Vec<String>,
    /// How many variables, at the end of the prefix, the conversion to CNF has added.
    helpers: usize,
}

impl PartialEq for Formula {
    fn eq(&self, other: &Self) -> bool {
        self.prefix == other.prefix && self.clauses == other.clauses
    }
}

impl Eq for Formula {}

impl Formula {
    /// The formula whose variable i is bound by `prefix[i]`. A literal outside the prefix is an error.
    pub fn new(prefix: Vec<Quantifier>, clauses: Vec<Vec<Literal>>) -> Result<Self> {
        match clauses.iter().flatten().find(|literal| literal.variable() >= prefix.len()) {
            Some(free) => {
                Err(Error::new(format!("variable {} is not in the prefix", free.variable())))
            }
            None => Ok(Self::closed(prefix, clauses)),
        }
    }

    /// As `new`, for callers that bind every variable by construction.
    pub(crate) fn closed(prefix: Vec<Quantifier>, clauses: Vec<Vec<Literal>>) -> Self {
        debug_assert!(clauses.iter().flatten().all(|literal| literal.variable() < prefix.len()));
        Self { prefix, clauses, names: None, labels: Vec::new(), helpers: 0 }
    }

    /// Keeps the names, or numbers, that the variables had in their file.
    #[must_use]
    pub(crate) fn named(mut self, names: Vec<String>) -> Self {
        debug_assert_eq!(names.len(), self.prefix.len());
        self.names = Some(names);
        self
    }

    #[must_use]
    pub(super) fn labelled(self, labels: Vec<String>) -> Self {
        Self { labels, ..self }
    }

    #[must_use]
    pub(super) fn with_helpers(self, helpers: usize) -> Self {
        Self { helpers, ..self }
    }

    /// Whether the variable is not the file's own, but was added to bring the matrix into CNF.
    #[doc(hidden)]
    pub fn is_helper(&self, variable: usize) -> bool {
        variable + self.helpers >= self.prefix.len()
    }

    /// The quantifier of each variable, outermost first.
    pub fn prefix(&self) -> &[Quantifier] {
        &self.prefix
    }

    /// The clauses.
    pub fn clauses(&self) -> &[Vec<Literal>] {
        &self.clauses
    }

    /// The name or number that a variable had in its file; otherwise its place, counted from 1.
    #[doc(hidden)]
    pub fn label(&self, variable: usize) -> String {
        self.labels.get(variable).cloned().unwrap_or_else(|| self.name_or_number(variable))
    }

    fn name_or_number(&self, variable: usize) -> String {
        self.names
            .as_ref()
            .map_or_else(|| (variable + 1).to_string(), |names| names[variable].clone())
    }

    /// The name under which a variable is shown: its label, after an `x` if that is a number,
    /// and before a `_` if it would read as a keyword or as another variable.
    pub fn name(&self, variable: usize) -> String {
        let label = self.name_or_number(variable);
        if label.starts_with(|first: char| first.is_ascii_digit()) {
            format!("x{label}")
        } else {
            label
        }
    }

    /// The number of literals in all clauses.
    #[doc(hidden)]
    pub fn literal_count(&self) -> usize {
        self.clauses.iter().map(Vec::len).sum()
    }

    /// What is left once the first `values.len()` variables have these values.
    #[must_use]
    #[doc(hidden)]
    pub fn assign(&self, values: &[bool]) -> Self {
        let mut rest = self.substitute(|literal| match values.get(literal.variable()) {
            Some(&value) => Err(value == literal.is_positive()),
            None => Ok(Literal::new(literal.variable() - values.len(), literal.is_positive())),
        });
        rest.prefix.drain(..values.len().min(self.prefix.len()));
        rest
    }

    /// Replaces each literal by another (`Ok`) or by a constant (`Err`), under the same prefix.
    pub(crate) fn substitute(&self, image: impl Fn(Literal) -> Result<Literal, bool>) -> Self {
        let open = self
            .clauses
            .iter()
            .filter(|clause| clause.iter().all(|&literal| image(literal) != Err(true)));
        let clauses =
            open.map(|clause| clause.iter().filter_map(|&literal| image(literal).ok()).collect());
        Self::closed(self.prefix.clone(), clauses.collect())
    }
}

/// A clause's literals in prefix order, each once.
pub(crate) fn distinct_literals(clause: &[Literal]) -> Vec<Literal> {
    let mut literals = clause.to_vec();
    literals.sort_unstable();
    literals.dedup();
    literals
}

/// As [`distinct_literals`], but `None` for a tautology.
pub(crate) fn normal_clause(clause: &[Literal]) -> Option<Vec<Literal>> {
    Some(distinct_literals(clause))
        .filter(|literals| literals.windows(2).all(|pair| pair[0] != !pair[1]))
}
