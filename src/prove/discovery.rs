//! What a search for a gadget found.

use super::budget::Stop;
use super::harness::HarnessJudge;
use super::judge::Judge;
use super::report::{FORMAT, Verdict};
use crate::check;
use crate::gadget::Gadget;

/// The result of [`repair`](super::repair) or [`find`](super::find). Where a reduction is the judge,
/// its verdict is a [`check::Verdict`].
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
#[non_exhaustive]
pub struct Discovery<V = Verdict> {
    format: u32,
    /// `Proved` or `Agreed` with a gadget, `Refuted` if there is none within the bounds, and otherwise
    /// a limit was hit.
    pub verdict: V,
    /// The gadget, with such routes and harmless moves as could be proved.
    #[serde(serialize_with = "as_file")]
    pub gadget: Option<Gadget>,
    /// The edits that a repair made.
    pub edits: Vec<String>,
    /// What was searched and what came of it, in a sentence or two.
    pub summary: String,
    /// What the proof needs from the host.
    pub assumptions: Vec<String>,
    /// Where a reduction is the judge, the cases on which it agreed with the gadget.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cases: Option<u64>,
}

/// How a search ended, whoever the judge was.
pub(super) struct SearchResult {
    pub(super) found: Result<Option<Gadget>, Stop>,
    pub(super) edits: Vec<String>,
    pub(super) summary: String,
}

impl SearchResult {
    pub(super) fn new(found: Result<Option<Gadget>, Stop>, summary: String) -> Self {
        Self { found, edits: Vec::new(), summary }
    }

    pub(super) fn by_proof(self, judge: &dyn Judge, like: &Gadget) -> crate::Result<Discovery> {
        judge.failure()?;
        let verdict = match self.found {
            Ok(Some(_)) => Verdict::Proved,
            Ok(None) => Verdict::Refuted,
            Err(_) => Verdict::Unknown,
        };
        let subject =
            self.found.as_ref().ok().and_then(Option::as_ref).filter(|it| it.is_by_example());
        let assumptions = judge.assumptions(subject.unwrap_or(like));
        Ok(Discovery { assumptions, ..self.with_verdict(verdict) })
    }

    pub(super) fn by_harness(mut self, judge: &HarnessJudge) -> Discovery<check::Verdict> {
        let (agreed, undecided) = {
            let history = judge.history();
            (history.agreed_cases, history.undecided)
        };
        let verdict = match self.found {
            Ok(Some(_)) => check::Verdict::Agreed,
            Ok(None) if undecided == 0 => check::Verdict::Refuted,
            _ => check::Verdict::Inconclusive,
        };
        let cases = (verdict == check::Verdict::Agreed).then_some(agreed);
        self.summary.extend(cases.map(|cases| format!(" It agreed on {cases} cases.")));
        self.summary.extend(
            (undecided > 0).then(|| format!(" Gadgets that `check` left undecided: {undecided}.")),
        );
        Discovery { cases, ..self.with_verdict(verdict) }
    }

    fn with_verdict<V>(self, verdict: V) -> Discovery<V> {
        let Self { found, edits, summary } = self;
        let (gadget, assumptions) = (found.ok().flatten(), Vec::new());
        Discovery { format: FORMAT, verdict, gadget, edits, summary, assumptions, cases: None }
    }
}

impl<V: serde::Serialize> Discovery<V> {
    /// The result as a JSON file, with the gadget's file as a string.
    pub fn to_json(&self) -> String {
        crate::json::pretty(self)
    }
}

/// The gadget's file under a comment, or else why there is none.
impl<V> std::fmt::Display for Discovery<V> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Some(gadget) = &self.gadget else {
            writeln!(f, "{}", self.summary)?;
            self.assumptions.first().map_or(Ok(()), |_| writeln!(f, "The proof assumes:"))?;
            return self.assumptions.iter().try_for_each(|line| writeln!(f, "  - {line}"));
        };
        writeln!(f, "# {}", self.summary.replace(char::is_control, " "))?;
        self.edits.iter().try_for_each(|edit| writeln!(f, "# - {edit}"))?;
        f.write_str(&gadget.to_toml())
    }
}

fn as_file<S: serde::Serializer>(gadget: &Option<Gadget>, output: S) -> Result<S::Ok, S::Error> {
    serde::Serialize::serialize(&gadget.as_ref().map(Gadget::to_toml), output)
}
