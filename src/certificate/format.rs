//! The certificate format, which the solvers write and the checker reads.
//!
//! A proof is a walk over the game tree, written as words: `7` plays move 7, `.` closes the position
//! with what its explored moves show and takes the last move back, `@3` closes it by lemma 3, and `!`
//! makes the position just closed the next lemma, counted from 0. In a game of facts and moves, `f5`
//! puts fact 5 into the zone of the position, so that the checker need not choose another blocker.
//! Where play may be endless, `?` makes the open position the next lemma at once, with the result of
//! endless play, which `.` must then show.

use std::fmt::Write;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::error::excerpt;
use crate::game::{Fact, Move, Outcome};
use crate::{Error, Result};

const FORMAT: u32 = 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Step {
    Play(Move),
    Close,
    Cite(usize),
    Keep,
    Assume,
    Pin(Fact),
}

/// Which positions a lemma answers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Sharing {
    /// Those that fit its zone of items.
    Zones,
    /// Those with its key.
    Keys,
    /// Those that fit its zone of facts, and agree with its position on all of these facts.
    Facts(Vec<Fact>),
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum SharingName {
    Zones,
    Keys,
    Facts,
}

/// A claimed result with its proof. Read one with [`str::parse`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Certificate {
    pub(crate) claim: Outcome,
    pub(crate) sharing: Sharing,
    /// For a win, one walk that shows it. For a tie, one for each player that shows no forced win.
    pub(crate) walks: Vec<Vec<Step>>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct CertificateFile {
    format: u32,
    winner: Outcome,
    sharing: SharingName,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    place: Vec<u32>,
    walks: Vec<String>,
}

#[derive(Deserialize)]
#[serde(expecting = "a JSON object with a `format`")]
struct Version {
    format: u32,
}

impl Certificate {
    /// The result that the certificate claims.
    pub fn claim(&self) -> Outcome {
        self.claim
    }

    /// The certificate as a JSON file.
    pub fn to_json(&self) -> String {
        let walks = self.walks.iter().map(|walk| write_walk(walk)).collect();
        let (sharing, place) = match &self.sharing {
            Sharing::Zones => (SharingName::Zones, Vec::new()),
            Sharing::Keys => (SharingName::Keys, Vec::new()),
            Sharing::Facts(place) => {
                (SharingName::Facts, place.iter().map(|fact| fact.0).collect())
            }
        };
        let file = CertificateFile { format: FORMAT, winner: self.claim, sharing, place, walks };
        let Ok(Value::Object(fields)) = serde_json::to_value(file) else {
            unreachable!("a struct is an object")
        };
        let lines: Vec<_> =
            fields.iter().map(|(key, value)| format!("  \"{key}\": {value}")).collect();
        format!("{{\n{}\n}}\n", lines.join(",\n"))
    }
}

impl std::str::FromStr for Certificate {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        // The version goes first, so that a newer file is not blamed for its new keys.
        Error::unless_format(serde_json::from_str::<Version>(text)?.format, FORMAT)?;
        let file: CertificateFile = serde_json::from_str(text)?;
        let read = |(index, walk): (usize, &String)| {
            read_walk(walk).map_err(|cause| Error::new(format!("walk {}, {cause}", index + 1)))
        };
        let walks = file.walks.iter().enumerate().map(read).collect::<Result<_>>()?;
        let sharing = match file.sharing {
            SharingName::Facts => Sharing::Facts(file.place.into_iter().map(Fact).collect()),
            _ if !file.place.is_empty() => {
                return Err(Error::new("`place` goes only with `\"sharing\": \"facts\"`"));
            }
            SharingName::Zones => Sharing::Zones,
            SharingName::Keys => Sharing::Keys,
        };
        Ok(Self { claim: file.winner, sharing, walks })
    }
}

fn write_walk(walk: &[Step]) -> String {
    let mut text = String::new();
    for step in walk {
        let _ = match step {
            Step::Play(mv) => write!(text, "{mv} "),
            Step::Close => text.write_str(". "),
            Step::Cite(lemma) => write!(text, "@{lemma} "),
            Step::Keep => text.write_str("! "),
            Step::Assume => text.write_str("? "),
            Step::Pin(fact) => write!(text, "f{} ", fact.0),
        };
    }
    text.pop();
    text
}

fn read_walk(text: &str) -> Result<Vec<Step>, String> {
    let read = |(index, word): (usize, &str)| {
        let step = match word.split_at_checked(1) {
            Some((".", "")) => Ok(Step::Close),
            Some(("!", "")) => Ok(Step::Keep),
            Some(("?", "")) => Ok(Step::Assume),
            Some(("@", lemma)) => lemma.parse().map(Step::Cite),
            Some(("f", fact)) => fact.parse().map(|fact| Step::Pin(Fact(fact))),
            _ => word.parse().map(Step::Play),
        };
        step.map_err(|_| {
            format!(
                "step {}: `{}` is not a move, `.`, `!`, `?`, `@lemma` or `f` with a fact",
                index + 1,
                excerpt(word)
            )
        })
    };
    text.split_ascii_whitespace().enumerate().map(read).collect()
}
