//! Reports: what `check --json` prints and `merge` reads.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Options, Shard};
use crate::game::Outcome;
use crate::reduce::{Instance, Stored};
use crate::{Error, Result, json};

const FORMAT: u32 = 1;

/// The results of one run, or of merged shards. Read one with [`str::parse`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Report {
    format: u32,
    /// The seed of the random cases.
    pub seed: u64,
    /// What all shards of a campaign have in common.
    pub campaign: Campaign,
    /// The part of the campaign that was run.
    pub shard: Shard,
    /// Whether the run was stopped before its end.
    pub partial: bool,
    /// One for each reduction.
    pub results: Vec<Results>,
}

/// What makes two runs parts of one campaign, besides the seed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Campaign {
    /// The release of reductio.
    pub version: String,
    /// The cases planned for each reduction; `None` if the run was for a set time.
    pub cases: Option<u64>,
    /// A checksum of the other settings, and of the files given.
    pub settings: String,
}

/// A check's verdict. Of several, the greatest counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    /// Every planned case was decided, and none broke a property.
    Agreed,
    /// Nothing was refuted, but a case hit a limit, the run was stopped, or no case was decided.
    Inconclusive,
    /// There is a counterexample.
    Refuted,
}

/// The results for one reduction. `to_string` gives them as `reductio check` prints them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Results {
    /// The reduction's name.
    pub reduction: String,
    /// The verdict.
    pub verdict: Verdict,
    /// The cases run, apart from the corpus.
    pub cases: Counts,
    /// The corpus entries replayed.
    pub corpus: Counts,
    /// Those of them that failed, as they were expected to.
    pub expected_failures: u64,
    /// Whether the run was stopped before its end.
    pub partial: bool,
    /// One for each violated property.
    pub counterexamples: Vec<Counterexample>,
    /// The first 100 cases that hit a limit.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub unknown_cases: Vec<UnknownCase>,
    /// What the cases reached.
    pub coverage: Coverage,
    /// Ways in which the run says less than it seems to.
    pub warnings: Vec<String>,
    /// Time on the clock, summed over shards.
    pub seconds: f64,
}

/// Cases by the truth of their instance.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Counts {
    /// Decided, and true.
    #[serde(rename = "true")]
    pub true_cases: u64,
    /// Decided, and false.
    #[serde(rename = "false")]
    pub false_cases: u64,
    /// Some part of the case hit a limit.
    pub unknown: u64,
}

/// What the cases of a run reached.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Coverage {
    /// The size up to which there is a case for every instance.
    pub exhaustive_size: String,
    /// The number of those cases.
    pub exhaustive_total: u64,
    /// How many of them were decided. The size is covered only if that is all of them.
    pub exhaustive_decided: u64,
    /// The largest decided instance in each measure.
    pub largest: BTreeMap<String, u64>,
    /// For each property, the cases on which it was tested.
    pub properties: BTreeMap<String, u64>,
    /// For each role, the copies of its gadget in decided cases.
    pub gadgets: BTreeMap<String, u64>,
    /// Corpus entries whose property this run does not test.
    pub untested_entries: u64,
    /// The boards built, by the size of their instance.
    pub growth: Vec<Growth>,
    /// The slope of their mean size against the instance's, on logarithmic axes.
    pub growth_exponent: Option<f64>,
}

/// The boards built from instances of one size. A board's size is its vertices plus its edges.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "[u64; 4]", into = "[u64; 4]")]
#[non_exhaustive]
pub struct Growth {
    /// The sum of the instance's measures. In JSON, the four fields are a list in this order.
    pub size: u64,
    /// The number of boards.
    pub boards: u64,
    /// The sum of their sizes.
    pub total: u64,
    /// The size of the largest.
    pub largest: u64,
}

impl From<[u64; 4]> for Growth {
    fn from([size, boards, total, largest]: [u64; 4]) -> Self {
        Self { size, boards, total, largest }
    }
}

impl From<Growth> for [u64; 4] {
    fn from(row: Growth) -> Self {
        [row.size, row.boards, row.total, row.largest]
    }
}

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
}

/// A case that hit a limit, to be run again on its own with a higher one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct UnknownCase {
    /// Where it came from.
    pub origin: Origin,
    /// Its number, from 0.
    pub case: u64,
    /// Its file, or if it has none, the instance for people.
    pub shown: String,
    /// The instance, if it has no file.
    #[serde(flatten)]
    pub instance: Option<Stored>,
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
    /// A line of play from the start, by the names of its moves.
    pub line: Vec<String>,
    /// How many of those lead to the fault. The rest are perfect play.
    pub prescribed_moves: usize,
    /// For `planar`, the edges of a subdivided K5 or K3,3.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub kuratowski: Vec<[String; 2]>,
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
    pub(super) const UNEXPECTED_PASS: &str = "expected-failure";

    pub(super) fn new(property: &str, instance: &impl Instance, message: String) -> Self {
        Self {
            property: property.to_owned(),
            origin: Origin::Corpus,
            case: 0,
            file: None,
            instance: instance.store(),
            shown: instance.show(),
            message,
            minimal: false,
            expected: None,
            actual: None,
            verified: false,
            line: Vec::new(),
            prescribed_moves: 0,
            kuratowski: Vec::new(),
            caveat: None,
            reproduce: None,
            saved_as: None,
            not_saved: None,
            reduced: None,
        }
    }
}

impl Campaign {
    pub(super) fn digest<'a>(parts: impl IntoIterator<Item = &'a str>) -> String {
        let mut checksum = flate2::Crc::new();
        for part in parts {
            checksum.update(part.as_bytes());
            checksum.update(&[0]);
        }
        format!("{:08x}", checksum.sum())
    }
}

impl Report {
    /// The report of a run. `settings` is whatever else shards must share, such as the source and the gadgets.
    pub fn new(options: &Options, settings: &str, results: Vec<Results>) -> Self {
        let Options { limits, require, certify, search, instances, .. } = options;
        let own_settings = format!(
            "{:?}",
            (limits.max_nodes, limits.timeout, limits.memory, require, certify, search)
        );
        let settings = Campaign::digest(
            [settings, &own_settings]
                .into_iter()
                .chain(instances.iter().map(|instance| instance.1.as_str())),
        );
        let cases = if instances.is_empty() {
            Some(options.cases).filter(|&cases| cases < u64::MAX)
        } else {
            Some(instances.len() as u64)
        };
        let campaign = Campaign { version: env!("CARGO_PKG_VERSION").to_owned(), cases, settings };
        Self {
            format: FORMAT,
            seed: options.seed,
            campaign,
            shard: options.shard,
            partial: results.iter().any(|results| results.partial),
            results,
        }
    }

    /// The worst of the verdicts.
    pub fn verdict(&self) -> Verdict {
        self.results.iter().map(|results| results.verdict).max().unwrap_or(Verdict::Inconclusive)
    }

    /// The report as a JSON file.
    pub fn to_json(&self) -> String {
        json::pretty(self)
    }
}

impl std::str::FromStr for Report {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        json::versioned(text, FORMAT)
    }
}
