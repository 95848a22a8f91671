//! The legend: a proof's claim that these moves set this variable to this value, or that these vertices
//! are this gate.

use std::collections::BTreeMap;
use std::iter::repeat;

use rustc_hash::FxHashMap;
use serde::ser::SerializeMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::Error;
use crate::error::excerpt;

/// The intended moves for each variable of a formula, or the vertices of each gate and wire of a circuit.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Legend {
    /// One entry for each variable of the formula, in prefix order.
    #[serde(default)]
    pub variables: Vec<Variable>,
    /// The vertices of each gate, all by name. A move belongs to the gate of its vertex.
    #[serde(default, deserialize_with = "gates")]
    pub gates: BTreeMap<String, Vec<String>>,
    /// The vertex of each wire. A wire is on once the first player has made a move there.
    #[serde(default, deserialize_with = "wires")]
    pub wires: BTreeMap<String, String>,
    /// For a long wire, the vertices that it runs along. The last is where the next gate takes it up.
    #[serde(default, deserialize_with = "gates")]
    pub tracks: BTreeMap<String, Vec<String>>,
}

impl Legend {
    /// A legend with these entries.
    pub fn new(variables: Vec<Variable>) -> Self {
        Self { variables, ..Self::default() }
    }

    /// The legend of a board that is built from a circuit.
    pub fn of_gates(gates: BTreeMap<String, Vec<String>>, wires: BTreeMap<String, String>) -> Self {
        Self { gates, wires, ..Self::default() }
    }

    /// Whether it has gates or wires.
    #[doc(hidden)]
    pub fn is_of_circuit(&self) -> bool {
        !self.gates.is_empty() || !self.wires.is_empty() || !self.tracks.is_empty()
    }

    /// Refuses a gate or a wire at a vertex that is not among these, and a vertex in two gates.
    pub(crate) fn check_vertices(&self, names: &[String]) -> crate::Result<()> {
        if !self.is_of_circuit() {
            return Ok(());
        }
        let fault = |part: &str, name: &str, vertex: &str, cause: &str| {
            let (name, vertex) = (excerpt(name), excerpt(vertex));
            Error::new(format!(
                "the legend gives {part} `{name}` the vertex `{vertex}`, which {cause}"
            ))
        };
        let absent = "is not among the board's vertices";
        let mut owners: FxHashMap<_, _> = names.iter().map(|name| (name, None)).collect();
        for (gate, vertices) in &self.gates {
            for vertex in vertices {
                let owner =
                    owners.get_mut(vertex).ok_or_else(|| fault("gate", gate, vertex, absent))?;
                if let Some(other) = owner.replace(gate).filter(|&other| other != gate) {
                    let cause = format!("belongs to gate `{}` already", excerpt(other));
                    return Err(fault("gate", gate, vertex, &cause));
                }
            }
        }
        let tracks = self.tracks.iter().flat_map(|(wire, track)| repeat(wire).zip(track));
        match self.wires.iter().chain(tracks).find(|(_, vertex)| !owners.contains_key(vertex)) {
            Some((wire, vertex)) => Err(fault("wire", wire, vertex, absent)),
            None => Ok(()),
        }
    }
}

impl Serialize for Legend {
    fn serialize<S: Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
        let mut map = output.serialize_map(None)?;
        if !self.variables.is_empty() || !self.is_of_circuit() {
            map.serialize_entry("variables", &self.variables)?;
        }
        if self.is_of_circuit() {
            map.serialize_entry("gates", &self.gates)?;
            map.serialize_entry("wires", &self.wires)?;
        }
        if !self.tracks.is_empty() {
            map.serialize_entry("tracks", &self.tracks)?;
        }
        map.end()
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

fn gates<'de, D: Deserializer<'de>>(input: D) -> Result<BTreeMap<String, Vec<String>>, D::Error> {
    let gates = BTreeMap::<String, Vec<Name>>::deserialize(input)?.into_iter();
    Ok(gates
        .map(|(gate, vertices)| (gate, vertices.into_iter().map(String::from).collect()))
        .collect())
}

fn wires<'de, D: Deserializer<'de>>(input: D) -> Result<BTreeMap<String, String>, D::Error> {
    let wires = BTreeMap::<String, Name>::deserialize(input)?.into_iter();
    Ok(wires.map(|(wire, vertex)| (wire, vertex.into())).collect())
}
