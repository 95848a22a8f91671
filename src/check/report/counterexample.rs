//! The single cases that a report names: those that refute, hit a limit, or ended the run.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::game::Outcome;
use crate::reduce::{Instance, Stored};
use crate::solve::Limit;
use crate::{Error, ErrorKind};

/// Where a case came from, in the order in which they run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Origin {
    /// A corpus entry.
    Corpus,
    /// A file that the user gave.
    Formula,
    /// The enumeration of small instances.
    Exhaustive,
    /// The generator.
    Random,
    /// The generator, while the sizes of the other cases were being chosen.
    Probe,
}

/// A case that hit a limit, to be run again on its own with a higher one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct UnknownCase {
    /// Where it came from.
    pub origin: Origin,
    /// Its number, from 0.
    pub case: u64,
    /// The limit that it hit.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub limit: Option<Limit>,
    /// Its file, or if it has none, the instance for people.
    pub shown: String,
    /// The instance, if it has no file.
    #[serde(flatten)]
    pub instance: Option<Stored>,
}

/// The error that ended a run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Breakdown {
    /// The error in words.
    pub message: String,
    /// Its kind, which a stored report does not keep.
    #[serde(skip)]
    pub(crate) kind: Option<ErrorKind>,
    /// The instance on which the reduction or its game failed, shrunk.
    #[serde(flatten)]
    pub instance: Option<Stored>,
}

impl Breakdown {
    pub(in crate::check) fn new(error: &Error, instance: Option<Stored>) -> Self {
        Self { message: error.to_string(), kind: Some(error.kind().clone()), instance }
    }
}

/// What a later stage of a chain was given, shrunk.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct StageInput {
    /// The board.
    #[serde(flatten)]
    pub instance: Stored,
    /// The board, for people.
    pub shown: String,
}

/// A shrunk instance that breaks a property.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Counterexample {
    /// The property, or `expected-failure` for a corpus entry that no longer fails.
    pub property: String,
    /// Where the case came from, before it was shrunk.
    pub origin: Origin,
    /// That case's number, from 0.
    pub case: u64,
    /// That case's file.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    /// The instance.
    #[serde(flatten)]
    pub instance: Stored,
    /// The instance, for people.
    pub shown: String,
    /// In a chain, the first reduction that broke the property, counted from 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub stage: Option<usize>,
    /// That reduction's name.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub stage_name: Option<String>,
    /// Its own input, unless it is the first. The fields below are then about this and its board.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub stage_input: Option<StageInput>,
    /// What is wrong.
    pub message: String,
    /// Whether no single further step keeps the failure.
    pub minimal: bool,
    /// The result that there should be after the prescribed moves.
    pub expected: Option<Outcome>,
    /// The result that there is.
    pub actual: Option<Outcome>,
    /// Whether a verified certificate backs `actual`.
    pub verified: bool,
    /// Without a certificate, the second method that also found `actual`, if one did.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub confirmed_by: Option<String>,
    /// A line of play from the start, by the names of its moves.
    pub line: Vec<String>,
    /// How many of those lead to the fault. The rest are perfect play.
    pub prescribed_moves: usize,
    /// If the line goes on for ever, how many of its moves come before those that repeat.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub repeats_from: Option<usize>,
    /// Whether the board is a puzzle, so that a win of the first player means solvable.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_puzzle: bool,
    /// For `planar`, the edges of a subdivided K5 or K3,3.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub kuratowski: Vec<[String; 2]>,
    /// What looks like a slip in the rules that the board states.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<String>,
    /// What a reader must know before drawing conclusions from it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub caveat: Option<String>,
    /// A shell command that shows the failure again.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reproduce: Option<String>,
    /// Its file in the corpus.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub saved_as: Option<String>,
    /// Why it could not be added to the corpus.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub not_saved: Option<String>,
    /// The board file that the reduction builds from the instance.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reduced: Option<Value>,
}

impl Counterexample {
    pub(in crate::check) const UNEXPECTED_PASS: &str = "expected-failure";

    pub(in crate::check) fn new(property: &str, instance: &impl Instance, message: String) -> Self {
        Self::unexplained(property, instance.store(), instance.show(), message)
    }

    /// The same case, as it fails for another reduction. Nothing of the old board is kept.
    pub(crate) fn found_again(&self, property: &str, message: String) -> Self {
        Self {
            origin: self.origin,
            case: self.case,
            file: self.file.clone(),
            caveat: self.caveat.clone(),
            ..Self::unexplained(property, self.instance.clone(), self.shown.clone(), message)
        }
    }

    fn unexplained(property: &str, instance: Stored, shown: String, message: String) -> Self {
        Self {
            property: property.to_owned(),
            origin: Origin::Corpus,
            case: 0,
            file: None,
            instance,
            shown,
            stage: None,
            stage_name: None,
            stage_input: None,
            message,
            minimal: false,
            expected: None,
            actual: None,
            verified: false,
            confirmed_by: None,
            line: Vec::new(),
            prescribed_moves: 0,
            repeats_from: None,
            is_puzzle: false,
            kuratowski: Vec::new(),
            warnings: Vec::new(),
            caveat: None,
            reproduce: None,
            saved_as: None,
            not_saved: None,
            reduced: None,
        }
    }
}
