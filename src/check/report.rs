//! Reports: what `check --json` prints and `merge` reads.

mod counterexample;
mod coverage;
mod gate_tables;
mod growth;
mod merge;
mod reasons;
mod results;
mod text;

use serde::{Deserialize, Serialize};

pub use counterexample::{Breakdown, Counterexample, Origin, StageInput, UnknownCase};
pub use coverage::{Coverage, StageCoverage};
pub(super) use gate_tables::row_name;
pub use gate_tables::{GateRow, GateTable, GateTables};
pub use growth::Growth;
pub use results::{Counts, Remaining, Results, Verdict};
pub(super) use text::counted;

use super::Shard;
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
    pub(super) fn of(campaign: Campaign, seed: u64, shard: Shard, results: Vec<Results>) -> Self {
        let partial = results.iter().any(|results| results.partial);
        Self { format: FORMAT, seed, campaign, shard, partial, results }
    }

    /// The worst of the verdicts.
    pub fn verdict(&self) -> Verdict {
        self.results.iter().map(|results| results.verdict).max().unwrap_or(Verdict::Inconclusive)
    }

    /// The error that ended the run, if one did.
    pub fn error(&self) -> Option<&Breakdown> {
        self.results.iter().find_map(|results| results.error.as_ref())
    }

    /// The report as a JSON file.
    pub fn to_json(&self) -> String {
        json::pretty(self)
    }
}

impl std::str::FromStr for Report {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        if text.trim().is_empty() {
            return Err(Error::new(
                "the report is empty. If this is from `--resume FILE --json > FILE`, the shell emptied it before the run began: write it with --report FILE",
            ));
        }
        json::versioned(text, FORMAT)
    }
}
