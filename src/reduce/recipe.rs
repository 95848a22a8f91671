//! A recipe: a reduction as one function, with all that is said about it.

mod run;

use std::fmt;

use super::{OutcomeMap, SourceKind};
use crate::Result;
use crate::gadget::Gadgets;
use crate::games::{Ruleset, Setup};
use crate::qbf::{Formula, PositiveCnf, Quantifier};

const FROM_MEMORY: &str = "This version of the reduction was written down without the paper at hand: a fault in it is ours, and no claim about the paper.";

type Builder<I> = fn(&I, &Gadgets) -> Result<Setup>;

#[derive(Clone, Copy)]
enum Build {
    Qbf(Builder<Formula>),
    PositiveCnf(Builder<PositiveCnf>),
    Game(Ruleset, Builder<Setup>),
}

/// A reduction to a [`Ruleset`], with its claims. Read a shipped one's name with [`str::parse`].
/// Two recipes are equal if their names are.
///
/// ```
/// use reductio::gadget::Gadgets;
/// use reductio::reduce::{AnyInstance, Recipe};
///
/// let formula = AnyInstance::Formula("∃x ∀y (x ∨ y)".parse()?);
/// let board = Recipe::NODE_KAYLES.board(&formula, &Gadgets::default())?;
/// let board = Recipe::POSET.board(&board.into(), &Gadgets::default())?;
/// assert_eq!(board.ruleset().name(), "poset");
/// # Ok::<(), reductio::Error>(())
/// ```
#[derive(Clone, Copy)]
#[must_use]
pub struct Recipe {
    name: &'static str,
    build: Build,
    target: Ruleset,
    is_misere: bool,
    summary: &'static str,
    citation: &'static str,
    caveat: Option<&'static str>,
    claims: &'static [&'static str],
    outcomes: &'static str,
    roles: &'static [&'static str],
    should_agree: bool,
    max_size: Option<usize>,
    usual_prefix: Option<Quantifier>,
}

impl Recipe {
    /// A reduction from quantified formulas. `build` gets any prenex CNF.
    pub const fn from_qbf(name: &'static str, target: Ruleset, build: Builder<Formula>) -> Self {
        Self::new(name, target, Build::Qbf(build))
    }

    /// A reduction from Schaefer's game on a CNF without negations.
    pub const fn from_positive_cnf(
        name: &'static str,
        target: Ruleset,
        build: Builder<PositiveCnf>,
    ) -> Self {
        Self::new(name, target, Build::PositiveCnf(build))
    }

    /// A reduction from a game. `build` gets any valid board of `source` that is not misère.
    pub const fn from_game(
        name: &'static str,
        source: Ruleset,
        target: Ruleset,
        build: Builder<Setup>,
    ) -> Self {
        Self::new(name, target, Build::Game(source, build))
    }

    const fn new(name: &'static str, target: Ruleset, build: Build) -> Self {
        Self {
            name,
            build,
            target,
            is_misere: false,
            summary: "",
            citation: "",
            caveat: None,
            claims: &[],
            outcomes: "true=first",
            roles: &[],
            should_agree: true,
            max_size: None,
            usual_prefix: None,
        }
    }

    /// Has its boards played as misère.
    #[doc(hidden)]
    pub const fn to_misere(self) -> Self {
        Self { is_misere: true, ..self }
    }

    /// Says what it reduces to what, in a line.
    #[doc(hidden)]
    pub const fn with_summary(self, summary: &'static str) -> Self {
        Self { summary, ..self }
    }

    /// Says where it comes from.
    #[doc(hidden)]
    pub const fn with_citation(self, citation: &'static str) -> Self {
        Self { citation, ..self }
    }

    /// Adds a remark to each counterexample.
    #[doc(hidden)]
    pub const fn with_caveat(self, caveat: &'static str) -> Self {
        Self { caveat: Some(caveat), ..self }
    }

    /// Cites a paper that it was never compared with, and says so on each counterexample.
    #[doc(hidden)]
    pub const fn reconstructed(self, citation: &'static str) -> Self {
        self.with_citation(citation).with_caveat(FROM_MEMORY)
    }

    /// States its [`Claim`](super::Claim)s, as `--require` takes them. A text that is none makes
    /// [`claims`](Self::claims) panic.
    pub const fn with_claims(self, claims: &'static [&'static str]) -> Self {
        Self { claims, ..self }
    }

    /// Says what changes the winner, as [`OutcomeMap::changed_by`] takes it, of a source in which the
    /// usual role starts. A text that is no such map makes [`outcomes`](Self::outcomes) panic.
    pub const fn with_outcomes(self, outcomes: &'static str) -> Self {
        Self { outcomes, ..self }
    }

    /// Names the roles of its gadgets.
    #[doc(hidden)]
    pub const fn with_roles(self, roles: &'static [&'static str]) -> Self {
        Self { roles, ..self }
    }

    /// Marks it as an example of a wrong reduction.
    pub(crate) const fn known_to_fail(self) -> Self {
        Self { should_agree: false, ..self }
    }

    /// Gives the most variables, or vertices, that a default run should try.
    #[doc(hidden)]
    pub const fn with_max_size(self, size: usize) -> Self {
        Self { max_size: Some(size), ..self }
    }

    /// Has a default run draw only formulas that alternate from `first`, with clauses of at most three.
    /// This is for a reduction whose padding would take the others out of the solver's reach.
    #[doc(hidden)]
    pub const fn with_usual_prefix(self, first: Quantifier) -> Self {
        Self { usual_prefix: Some(first), ..self }
    }

    /// The name on the command line.
    #[doc(hidden)]
    pub fn name(self) -> &'static str {
        self.name
    }

    /// What it starts from.
    #[doc(hidden)]
    pub fn source(self) -> SourceKind {
        match self.build {
            Build::Qbf(_) => SourceKind::Qbf,
            Build::PositiveCnf(_) => SourceKind::PositiveCnf,
            Build::Game(game, _) => SourceKind::Game(game),
        }
    }

    /// The game of its boards.
    #[doc(hidden)]
    pub fn target(self) -> Ruleset {
        self.target
    }

    /// Whether its boards are played as misère.
    #[doc(hidden)]
    pub fn is_misere(self) -> bool {
        self.is_misere
    }

    /// What it reduces to what, in a line.
    #[doc(hidden)]
    pub fn summary(self) -> &'static str {
        self.summary
    }

    /// Where it comes from.
    #[doc(hidden)]
    pub fn citation(self) -> &'static str {
        self.citation
    }

    /// The remark that goes with each counterexample.
    #[doc(hidden)]
    pub fn caveat(self) -> Option<&'static str> {
        self.caveat
    }

    /// Which results each result of the source may have.
    #[doc(hidden)]
    pub fn outcomes(self) -> OutcomeMap {
        OutcomeMap::default().changed_by(self.outcomes).expect("a recipe's outcomes are a map")
    }

    /// The roles of its gadgets.
    #[doc(hidden)]
    pub fn roles(self) -> &'static [&'static str] {
        self.roles
    }

    /// False for an example of a wrong reduction.
    #[doc(hidden)]
    pub fn should_agree(self) -> bool {
        self.should_agree
    }

    /// The most variables, or vertices, in a default run, if that is not the source's usual.
    #[doc(hidden)]
    pub fn max_size(self) -> Option<usize> {
        self.max_size
    }

    /// What [`with_usual_prefix`](Self::with_usual_prefix) was given.
    pub(crate) fn usual_prefix(self) -> Option<Quantifier> {
        self.usual_prefix
    }
}

impl PartialEq for Recipe {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Eq for Recipe {}

impl fmt::Display for Recipe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name)
    }
}

impl fmt::Debug for Recipe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name)
    }
}
