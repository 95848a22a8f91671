//! What mutation found.

use std::fmt;

use serde::Serialize;

use crate::check::Counterexample;
use crate::gadget::Gadget;
use crate::gadget::slime_trail::caveat;
use crate::json;
use crate::prove::report::{Breach, FORMAT, Verdict};

/// What became of a mutant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Fate {
    /// `check` refutes a reduction with it, or for a new role a random host tells it apart.
    Caught,
    /// It is proved, so the change is harmless.
    Proved,
    /// It breaks the contract, but is not caught.
    Survived,
    /// A limit was hit, or there is no verdict.
    Unknown,
    /// With a reduction as the judge: `check` agrees with it, which proves nothing.
    Agreed,
}

/// A gadget with one change.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Mutant<V = Verdict> {
    /// The change, in words.
    pub change: String,
    /// What became of it.
    pub fate: Fate,
    /// The verdict of the prover, or of the reduction that is the judge.
    pub verdict: V,
    /// How it breaks the contract. For a new role, a witness in there is what catches it.
    pub breach: Option<Breach>,
    /// The shrunk counterexample from `check`.
    pub counterexample: Option<Counterexample>,
    /// Or the error with which `check` refuses it, as when its board is invalid.
    pub error: Option<String>,
    /// The mutant's gadget file. A proved one has its own routes, and one that was checked with the
    /// gadget's routes has those. It is empty if the time ran out before the mutant was tried.
    pub file: String,
    /// What left it without a verdict.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub limit: Option<String>,
    /// With a reduction as the judge, the cases on which it agreed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cases: Option<u64>,
}

/// The result of [`mutate`](crate::prove::mutate). `to_string` gives it as `reductio gadget mutate` prints it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Mutation<V = Verdict> {
    format: u32,
    /// The gadget's role.
    pub role: String,
    /// The verdict on the gadget itself.
    pub original: V,
    /// The shipped reductions in which its refuted mutants were checked.
    pub reductions: Vec<&'static str>,
    /// One for each single change.
    pub mutants: Vec<Mutant<V>>,
    /// What a reader must know before drawing conclusions from a breach.
    pub caveat: Option<String>,
    #[serde(skip)]
    pub(super) is_judged_by_a_reduction: bool,
}

impl<V> Mutant<V> {
    pub(super) fn new(change: String, verdict: V) -> Self {
        Self {
            change,
            fate: Fate::Unknown,
            verdict,
            breach: None,
            counterexample: None,
            error: None,
            file: String::new(),
            limit: None,
            cases: None,
        }
    }
}

impl<V> Mutation<V> {
    pub(super) fn new(gadget: &Gadget, original: V) -> Self {
        Self {
            format: FORMAT,
            role: gadget.role.clone(),
            original,
            reductions: Vec::new(),
            mutants: Vec::new(),
            caveat: caveat(gadget),
            is_judged_by_a_reduction: false,
        }
    }

    /// The number of mutants with this fate.
    pub fn count(&self, fate: Fate) -> usize {
        self.mutants.iter().filter(|mutant| mutant.fate == fate).count()
    }

    /// The result as a JSON file.
    pub fn to_json(&self) -> String
    where
        V: Serialize,
    {
        json::pretty(self)
    }
}

impl<V> fmt::Display for Mutant<V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let fate = match self.fate {
            Fate::Caught => "caught",
            Fate::Proved => "proved harmless",
            Fate::Survived => "survived",
            Fate::Unknown => "unknown",
            Fate::Agreed => &format!("agreed on {} cases", self.cases.unwrap_or(0)),
        };
        writeln!(f, "{}: {fate}", self.change)?;
        self.limit.iter().try_for_each(|limit| writeln!(f, "  {limit}"))?;
        match (&self.counterexample, &self.error, &self.breach) {
            (Some(found), ..) => {
                writeln!(f, "  {}: on {}, {}", found.property, found.shown, found.message)
            }
            (_, Some(error), _) => writeln!(f, "  {}", error.replace('\n', "\n  ")),
            (.., Some(breach)) => write!(f, "{breach}"),
            _ => Ok(()),
        }
    }
}

impl<V: fmt::Display> fmt::Display for Mutation<V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let tried = self.mutants.partition_point(|mutant| !mutant.file.is_empty());
        let (tried, untried) = self.mutants.split_at(tried);
        tried.iter().try_for_each(|mutant| write!(f, "{mutant}"))?;
        if let Some(limit) = untried.first().and_then(|mutant| mutant.limit.as_ref()) {
            writeln!(f, "{} more: unknown\n  {limit}", untried.len())?;
        }
        if !self.reductions.is_empty() {
            writeln!(f, "Checked in {}.", self.reductions.join(", "))?;
        }
        self.caveat.iter().try_for_each(|caveat| writeln!(f, "{caveat}"))?;
        let fates = [
            (Fate::Caught, "caught"),
            (Fate::Proved, "proved harmless"),
            (Fate::Survived, "survived"),
            (Fate::Agreed, "agreed"),
            (Fate::Unknown, "unknown"),
        ];
        let can_be = |fate: Fate| match fate {
            Fate::Proved | Fate::Survived => !self.is_judged_by_a_reduction,
            Fate::Agreed => self.is_judged_by_a_reduction,
            _ => true,
        };
        let fates = fates.into_iter().filter(|&(fate, _)| can_be(fate));
        let counts: Vec<String> =
            fates.map(|(fate, word)| format!("{} {word}", self.count(fate))).collect();
        let Self { role, original, mutants, .. } = self;
        writeln!(f, "{role} (itself {original}): {} mutants; {}", mutants.len(), counts.join(", "))
    }
}
