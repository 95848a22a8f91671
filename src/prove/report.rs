//! What a proof found.

mod certificate;
mod table;
mod text;

use std::sync::Arc;

use serde::Serialize;
use serde_json::Value;

pub(super) use self::certificate::Evidence;
pub use self::certificate::GadgetCertificate;
use super::budget::Stop;
use crate::certificate::{Rejection, simulation};
use crate::gadget::Gadget;
use crate::game::Outcome;
use crate::json;

pub(super) const FORMAT: u32 = 1;

/// The verdict on a gadget.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    /// It acts as its contract says, or as its model, in every host that meets the assumptions.
    /// The proof's certificate has passed the checker.
    Proved,
    /// It breaks its contract, or its stated routes or harmless moves are wrong.
    Refuted,
    /// A limit was hit, or by example neither a proof nor a host against it was found.
    Unknown,
}

/// The result of [`prove`](super::prove). `to_string` gives it as `reductio gadget prove` prints it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Proof {
    pub(super) format: u32,
    /// The gadget's role.
    pub role: String,
    /// The verdict.
    pub verdict: Verdict,
    /// If the gadget is a part: the whole gadget whose contract and cases are shown.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub shown_for: String,
    /// What the contract needs from the host.
    pub assumptions: Vec<String>,
    /// What the contract promises.
    pub promises: Vec<String>,
    /// Why the gadget is refuted.
    pub breach: Option<Breach>,
    /// The case analysis of a proved gadget.
    pub cases: Vec<Case>,
    /// The limit that stopped the proof or, if the gadget is proved, its case analysis.
    pub limit: Option<String>,
    /// What a reader must know before drawing conclusions from a breach.
    pub caveat: Option<String>,
    #[serde(skip)]
    certificate: Option<GadgetCertificate>,
}

impl Proof {
    pub(super) fn unknown(gadget: &Gadget) -> Self {
        Self::named(&gadget.role)
    }

    /// A proof with no verdict yet.
    pub(super) fn named(role: &str) -> Self {
        Self {
            format: FORMAT,
            role: role.to_owned(),
            verdict: Verdict::Unknown,
            shown_for: String::new(),
            assumptions: Vec::new(),
            promises: Vec::new(),
            breach: None,
            cases: Vec::new(),
            limit: None,
            caveat: None,
            certificate: None,
        }
    }

    /// Takes what the checker said of the search's evidence. Nothing else makes a proof "proved".
    pub(super) fn certify(&mut self, evidence: Evidence, checked: Result<(), Rejection>) {
        match checked {
            Ok(()) => {
                self.verdict = Verdict::Proved;
                self.certificate = Some(GadgetCertificate(Arc::new(evidence)));
            }
            Err(cause) if cause.is_inconclusive() => {
                self.limit = Some(format!("No verdict: the checker stopped: {cause}."));
            }
            Err(cause) => {
                self.limit = Some(format!("No verdict: {} ({cause}).", Stop::Uncertified))
            }
        }
    }

    /// Takes the result of the search for a simulation. If it found none, `refute` looks for a host.
    pub(super) fn conclude(
        &mut self,
        found: Result<Option<simulation::Certificate>, Stop>,
        refute: impl FnOnce() -> Result<Option<Breach>, Stop>,
    ) {
        let stop = match found {
            Ok(Some(certificate)) => {
                let checked = certificate.verify();
                return self.certify(Evidence::Simulation(Box::new(certificate)), checked);
            }
            other => other.err(),
        };
        match (refute(), stop) {
            (Ok(Some(breach)), _) => (self.verdict, self.breach) = (Verdict::Refuted, Some(breach)),
            (_, Some(stop)) | (Err(stop), _) => self.limit = Some(format!("No verdict: {stop}.")),
            (Ok(None), None) => {
                let cause = "there is no simulation, and no small host tells it from its model";
                self.limit = Some(format!("No verdict: {cause}."));
            }
        }
    }

    /// The certificate of a proved gadget, as a JSON file for `reductio verify`.
    pub fn certificate(&self) -> Option<String> {
        self.certificate.as_ref().map(GadgetCertificate::to_json)
    }

    /// The proof as a JSON file.
    #[doc(hidden)]
    pub fn to_json(&self) -> String {
        json::pretty(self)
    }
}

/// A way in which a gadget fails.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Breach {
    /// `contract`, `planar`, `route`, `deviation` or `acts-as`.
    pub property: &'static str,
    /// If the gadget is a part: the whole gadget that fails.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub within: String,
    /// What is wrong.
    pub message: String,
    /// The witness's host, in words, where its board is long facts and moves.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub host: Vec<String>,
    /// The line of play that shows it. Against a model, best play with that, and then with the gadget.
    pub visits: Vec<Visit>,
    /// A whole board on which the winner changes, if the search found one.
    pub witness: Option<Witness>,
}

impl Breach {
    pub(super) const CONTRACT: &str = "contract";
    pub(super) const PLANAR: &str = "planar";
    pub(super) const MODEL: &str = "acts-as";

    pub(super) fn new(property: &'static str, message: String) -> Self {
        let (host, visits) = (Vec::new(), Vec::new());
        Self { property, within: String::new(), message, host, visits, witness: None }
    }
}

/// The play between one entry into the gadget and the next.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Visit {
    /// Who enters where, and which links are not open.
    pub entry: String,
    /// The port, and then where each move goes. `v:link` is the move from `v` into the host.
    pub moves: Vec<String>,
}

/// A board that meets a proof's assumptions, and whose winner the real gadget changes.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Witness {
    /// The board file.
    pub board: Value,
    /// In a proof by example, the same board with the model in the gadget's place.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub model_board: Option<Value>,
    /// The result with the ideal gadget, or with the model.
    pub expected: Outcome,
    /// The result with the real one.
    pub actual: Outcome,
}

/// A row of the case analysis.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Case {
    /// The contract's state.
    pub state: String,
    /// Who enters where.
    pub entry: String,
    /// The port, and the moves up to the deviation.
    pub line: Vec<String>,
    /// Who deviates, or who loses by the entry itself.
    pub player: Option<String>,
    /// The move that leaves the intended line.
    pub deviation: Option<String>,
    /// The winner's quickest answer, unless the game is over.
    pub reply: Option<String>,
    /// What comes of it.
    pub effect: Effect,
    /// The further moves of both players, the reply included, until `player` has lost.
    pub moves: Option<usize>,
}

/// What comes of a case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Effect {
    /// This is an intended line.
    Intended,
    /// The player loses without the token leaving the gadget.
    Loses,
    /// Both players can still force the same exit.
    Harmless,
    /// The opponent can still force all that the contract promises them.
    GainsNothing,
    /// The game ends inside, in a tie.
    Tie,
}
