//! A shard: the part of a campaign's cases that one machine runs.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{Error, Result};

/// Part K of N, counted from 1: every N-th case. Read one, as `K/N`, with [`str::parse`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Shard {
    pub(super) number: u64,
    pub(super) count: u64,
}

impl Shard {
    /// How many of so many cases fall to this shard.
    pub(crate) fn share_of(self, cases: u64) -> u64 {
        cases.saturating_sub(self.number - 1).div_ceil(self.count)
    }
}

impl Default for Shard {
    fn default() -> Self {
        Self { number: 1, count: 1 }
    }
}

impl std::str::FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let shard = text.split_once('/').and_then(|(number, count)| {
            Some(Self { number: number.parse().ok()?, count: count.parse().ok()? })
        });
        shard
            .filter(|shard| (1..=shard.count).contains(&shard.number))
            .ok_or_else(|| Error::new("a shard is K/N, with K from 1 to N"))
    }
}

impl TryFrom<String> for Shard {
    type Error = Error;

    fn try_from(text: String) -> Result<Self> {
        text.parse()
    }
}

impl From<Shard> for String {
    fn from(shard: Shard) -> Self {
        shard.to_string()
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.count)
    }
}
