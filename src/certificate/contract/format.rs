//! The certificate of a proof by contract, which the prover writes and the checker reads.
//!
//! Cases have no names. They come in the order in which the checker meets them, so that order is part
//! of the format.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::Statement;
use crate::certificate::objective::Objective;
use crate::game::Player;

/// A set of vertices or of edges, as bits. A file has it as a string of hexadecimal digits.
pub(crate) type Set = u128;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Certificate {
    pub(crate) statement: Statement,
    pub(crate) lemmas: Vec<Lemma>,
    /// The number of the strategy for each case of the routes.
    pub(crate) route_cases: Vec<u32>,
    /// Each is sorted. It may leave out a position with one move, or with a move onto one's own goal.
    pub(crate) strategies: Vec<Vec<Choice>>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Lemma {
    pub(crate) situation: Situation,
    /// The number of the strategy for each case.
    pub(crate) cases: Vec<u32>,
}

/// Between visits: a state of the contract, and what play has not deleted of the gadget.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Situation {
    pub(crate) objective: Objective,
    pub(crate) state: usize,
    #[serde(serialize_with = "write_set", deserialize_with = "read_set")]
    pub(crate) left: Set,
    /// If the claim is only about turning straight back: how the token has just left.
    pub(crate) leaving: Option<Leaving>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Leaving {
    pub(crate) door: usize,
    pub(crate) by: Player,
}

/// What the player in question does in one position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Choice {
    pub(crate) token: usize,
    #[serde(serialize_with = "write_set", deserialize_with = "read_set")]
    pub(crate) left: Set,
    pub(crate) play: Move,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "lowercase")]
pub(crate) enum Move {
    /// Onto this player's guard of the token's vertex.
    Goal(Player),
    /// Along an edge of the gadget, which deletes the item.
    Edge { to: u32, item: u32 },
    /// Along a link, into the host.
    Door(usize),
}

fn write_set<S: Serializer>(set: &Set, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(&format_args!("{set:x}"))
}

fn read_set<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Set, D::Error> {
    Set::from_str_radix(&String::deserialize(deserializer)?, 16)
        .map_err(|_| D::Error::custom("expected a set, as 1 to 32 hexadecimal digits"))
}
