//! The legend: a proof's claim that these moves set this variable to this value.

use serde::{Deserialize, Deserializer, Serialize};

/// The intended moves for each variable, in prefix order.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Legend {
    /// One entry for each variable of the formula.
    pub variables: Vec<Variable>,
}

impl Legend {
    /// A legend with these entries.
    pub fn new(variables: Vec<Variable>) -> Self {
        Self { variables }
    }
}

/// The moves of both players, by name, from one variable's turn up to the next one's.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Variable {
    /// The variable's name, for messages.
    #[serde(default, deserialize_with = "name")]
    pub name: String,
    /// The moves that set it true.
    #[serde(rename = "true", deserialize_with = "names")]
    pub when_true: Vec<String>,
    /// The moves that set it false.
    #[serde(rename = "false", deserialize_with = "names")]
    pub when_false: Vec<String>,
    /// Other moves on this stretch that neither lose nor gain anything.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub harmless: Vec<Alternative>,
}

impl Variable {
    /// An entry with no harmless alternatives.
    pub fn new(name: impl Into<String>, when_true: Vec<String>, when_false: Vec<String>) -> Self {
        Self { name: name.into(), when_true, when_false, harmless: Vec::new() }
    }

    /// The moves that give the variable this value.
    #[doc(hidden)]
    pub fn moves(&self, value: bool) -> &[String] {
        if value { &self.when_true } else { &self.when_false }
    }

    /// The moves that are declared harmless right after the move `previous`.
    pub(crate) fn harmless_after(&self, previous: &str) -> impl Iterator<Item = &str> {
        self.harmless.iter().filter_map(move |alternative| match alternative {
            Alternative::Anywhere(allowed) => Some(allowed.as_str()),
            Alternative::After(after, allowed) => (after == previous).then_some(allowed.as_str()),
        })
    }
}

/// A harmless move: `"name"` or `["previous", "name"]` in a file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(
    untagged,
    expecting = "expected a move's name, or a pair of the previous move's name and the move's"
)]
#[non_exhaustive]
pub enum Alternative {
    /// The move of this name, wherever it is legal.
    Anywhere(#[serde(deserialize_with = "name")] String),
    /// The second move, right after the first. On a board, that is the edge between the two.
    After(#[serde(deserialize_with = "name")] String, #[serde(deserialize_with = "name")] String),
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a name: a string or an integer")]
enum Name {
    Text(String),
    Number(i64),
}

impl From<Name> for String {
    fn from(name: Name) -> Self {
        match name {
            Name::Text(text) => text,
            Name::Number(number) => number.to_string(),
        }
    }
}

fn name<'de, D: Deserializer<'de>>(input: D) -> Result<String, D::Error> {
    Name::deserialize(input).map(String::from)
}

fn names<'de, D: Deserializer<'de>>(input: D) -> Result<Vec<String>, D::Error> {
    Ok(Vec::<Name>::deserialize(input)?.into_iter().map(String::from).collect())
}
