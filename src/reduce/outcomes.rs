//! A reduction's main claim: which result of the source gives which result of the game.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::game::Outcome;
use crate::{Error, Result};

const NAMES: [(&str, Outcome); 3] =
    [("first", Outcome::First), ("second", Outcome::Second), ("tie", Outcome::Tie)];

/// The result that a true instance should have. A false one should be a win for the other player.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum TrueMeans {
    /// The first player wins.
    #[default]
    First,
    /// The second player wins.
    Second,
    /// The first player wins or ties.
    FirstOrTie,
}

impl TrueMeans {
    /// The result that an instance should have; a tie may be allowed besides.
    pub fn expected(self, truth: bool) -> Outcome {
        if truth == (self != Self::Second) { Outcome::First } else { Outcome::Second }
    }

    /// Whether a result agrees with an instance's truth.
    pub fn allows(self, truth: bool, outcome: Outcome) -> bool {
        outcome == self.expected(truth)
            || (self, truth, outcome) == (Self::FirstOrTie, true, Outcome::Tie)
    }
}

impl std::str::FromStr for TrueMeans {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        match name {
            "first" => Ok(Self::First),
            "second" => Ok(Self::Second),
            "first-or-tie" => Ok(Self::FirstOrTie),
            _ => Err(Error::unknown("meaning", name, ["first", "second", "first-or-tie"])),
        }
    }
}

/// For each result of the source, the results that the game may have. A true formula counts as a win
/// of the first player, and a false one as a win of the second.
///
/// ```
/// use reductio::game::Outcome::{First, Second, Tie};
/// use reductio::reduce::OutcomeMap;
///
/// let claim = OutcomeMap::default().changed_by("false=tie")?;
/// assert!(claim.allows(First, First) && claim.allows(Second, Tie) && !claim.allows(Second, Second));
/// # Ok::<(), reductio::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OutcomeMap([Vec<Outcome>; 3]);

impl OutcomeMap {
    /// The same claim, except that `source` gives `result` and no other.
    #[must_use]
    pub fn with(mut self, source: Outcome, result: Outcome) -> Self {
        self.0[source as usize] = vec![result];
        self
    }

    /// The same claim, except as a text such as `false=tie` or `first=first|tie,tie=second` says.
    #[doc(hidden)]
    pub fn changed_by(mut self, text: &str) -> Result<Self> {
        let truths = [("true", Outcome::First), ("false", Outcome::Second)];
        let outcome = |name, more: &[(&'static str, Outcome)]| {
            let choices = NAMES.iter().chain(more);
            Ok(Error::choose("result", name, choices, |named| named.0)?.1)
        };
        for part in text.split(',') {
            let (source, results) = part.split_once('=').ok_or_else(|| {
                Error::new(
                    "expected SOURCE=RESULT, as in `false=tie` or `true=first|tie,tie=second`",
                )
            })?;
            let results = results.split('|').map(|name| outcome(name, &[]));
            self.0[outcome(source, &truths)? as usize] = results.collect::<Result<_>>()?;
        }
        Ok(self)
    }

    /// The same claim about a source in which the other role starts.
    #[must_use]
    pub(crate) fn for_swapped_roles(mut self) -> Self {
        self.0.swap(Outcome::First as usize, Outcome::Second as usize);
        self
    }

    /// The result that the game should have; others may be allowed besides.
    #[doc(hidden)]
    pub fn expected(&self, source: Outcome) -> Outcome {
        self.0[source as usize][0]
    }

    /// Whether the game's result agrees with the source's.
    #[doc(hidden)]
    pub fn allows(&self, source: Outcome, result: Outcome) -> bool {
        self.0[source as usize].contains(&result)
    }
}

impl Default for OutcomeMap {
    fn default() -> Self {
        TrueMeans::default().into()
    }
}

impl From<TrueMeans> for OutcomeMap {
    /// A tie is not true. So it may stand for false, or for a tie unless that means true.
    fn from(meaning: TrueMeans) -> Self {
        use Outcome::{First, Second, Tie};
        Self(match meaning {
            TrueMeans::First => [vec![First], vec![Second], vec![Tie, Second]],
            TrueMeans::Second => [vec![Second], vec![First], vec![Tie, First]],
            TrueMeans::FirstOrTie => [vec![First, Tie], vec![Second], vec![Second]],
        })
    }
}

impl fmt::Display for OutcomeMap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let part = |&(source, outcome): &(&str, Outcome)| {
            let results = self.0[outcome as usize].iter().map(|&result| NAMES[result as usize].0);
            format!("{source}={}", results.collect::<Vec<_>>().join("|"))
        };
        f.write_str(&NAMES.iter().map(part).collect::<Vec<_>>().join(","))
    }
}
