//! The fields of a board file, as JSON gives them. Names and words are still slices of the text.

use std::marker::PhantomData;

use serde::de::{Error as _, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::Value;
use serde_json::value::RawValue;

use crate::diagram::file::resolver::name;
use crate::diagram::graph::Point;
use crate::diagram::legend::Legend;
use crate::games::rules_board::{MAX_COUNT, too_large};
use crate::{Error, Result};

pub(super) type Name<'a> = &'a RawValue;

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a board: a JSON object with `game`, `start` and `edges`")]
pub(super) struct Fields<'a> {
    pub(super) format: Option<u32>,
    #[serde(borrow)]
    pub(super) game: Option<Name<'a>>,
    pub(super) vertices: Option<Vec<Name<'a>>>,
    pub(super) edges: Option<Vec<Pair<'a>>>,
    pub(super) sets: Option<Vec<Vec<Name<'a>>>>,
    pub(super) gates: Option<Bounded<GateFields<'a>>>,
    pub(super) lattice: Option<Name<'a>>,
    pub(super) cells: Option<Vec<Name<'a>>>,
    pub(super) start: Option<Name<'a>>,
    pub(super) goals: Option<Sides<'a>>,
    #[serde(alias = "colors")]
    pub(super) colours: Option<Sides<'a>>,
    pub(super) tokens: Option<Pair<'a>>,
    pub(super) weights: Option<&'a RawValue>,
    pub(super) stones: Option<Vec<Name<'a>>>,
    pub(super) target: Option<Name<'a>>,
    #[serde(alias = "misère")]
    pub(super) misere: Option<bool>,
    pub(super) first: Option<Name<'a>>,
    pub(super) facts: Option<Bounded<Name<'a>>>,
    pub(super) moves: Option<Bounded<MoveFields<'a>>>,
    pub(super) endings: Option<Bounded<EndingFields<'a>>>,
    pub(super) stuck: Option<Name<'a>>,
    pub(super) endless: Option<Name<'a>>,
    pub(super) directed: Option<bool>,
    pub(super) marks: Option<Vec<MarkFields<'a>>>,
    pub(super) players: Option<[String; 2]>,
    pub(super) positions: Option<Entries<'a, Point>>,
    #[serde(default)]
    pub(super) bends: Vec<BendFields<'a>>,
    #[serde(default)]
    pub(super) groups: Vec<GroupFields<'a>>,
    pub(super) copies: Option<Vec<CopyFields<'a>>>,
    pub(super) uncross: Option<UncrossFields<'a>>,
    pub(super) legend: Option<Legend>,
    pub(super) position: Option<&'a RawValue>,
    pub(super) meta: Option<Value>,
    /// No key, but the limit of the options, which goes wherever the fields go.
    #[serde(skip)]
    pub(super) max_size: Option<usize>,
}

impl Fields<'_> {
    /// Refuses the first of the keys that only some games have, unless `game_has` it.
    pub(super) fn refuse_foreign_keys(
        &self,
        text: &str,
        game: &str,
        game_has: impl Fn(&str) -> bool,
    ) -> Result<()> {
        let keys = [
            ("vertices", self.vertices.is_some()),
            ("edges", self.edges.is_some()),
            ("sets", self.sets.is_some()),
            ("gates", self.gates.is_some()),
            ("lattice", self.lattice.is_some()),
            ("cells", self.cells.is_some()),
            ("start", self.start.is_some()),
            ("goals", self.goals.is_some()),
            ("colours", self.colours.is_some()),
            ("tokens", self.tokens.is_some()),
            ("weights", self.weights.is_some()),
            ("stones", self.stones.is_some()),
            ("target", self.target.is_some()),
            ("misere", self.misere == Some(true)),
            ("first", self.first.is_some()),
            ("copies", self.copies.is_some()),
            ("uncross", self.uncross.is_some()),
            ("facts", self.facts.is_some()),
            ("moves", self.moves.is_some()),
            ("endings", self.endings.is_some()),
            ("stuck", self.stuck.is_some()),
            ("endless", self.endless.is_some()),
            ("directed", self.directed.is_some()),
            ("marks", self.marks.is_some()),
            ("players", self.players.is_some()),
            ("position", self.position.is_some()),
        ];
        let Some((key, _)) = keys.into_iter().find(|&(key, is_given)| is_given && !game_has(key))
        else {
            return Ok(());
        };
        let error = match key {
            "position" => Error::new("`position` is only for the game `external`"),
            _ => Error::new(format!("a board of `{game}` has no `{key}`")),
        };
        let Entries(written) = serde_json::from_str::<Entries<IgnoredAny>>(text)?;
        let place = written.iter().find(|entry| entry.0.get().trim_matches('"') == key);
        Err(place.into_iter().fold(error, |error, entry| error.at_slice(text, entry.0.get())))
    }
}

/// A word such as a winner or a game, with an error that points at it.
pub(super) fn word<T>(text: &str, raw: Name, read: impl FnOnce(&str) -> Result<T>) -> Result<T> {
    read(&name(text, raw)?).map_err(|error| error.at_slice(text, raw.get()))
}

#[derive(Clone, Copy)]
pub(super) struct Pair<'a>(pub(super) [Name<'a>; 2]);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Sides<'a> {
    #[serde(default, borrow)]
    pub(super) blue: Vec<Name<'a>>,
    #[serde(default)]
    pub(super) red: Vec<Name<'a>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct BendFields<'a> {
    #[serde(borrow)]
    pub(super) edge: Pair<'a>,
    pub(super) through: Vec<Point>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct GroupFields<'a> {
    pub(super) name: String,
    #[serde(default)]
    pub(super) role: String,
    #[serde(borrow)]
    pub(super) vertices: Vec<Name<'a>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a copy: an object with a `role` and a `name`")]
pub(super) struct CopyFields<'a> {
    #[serde(borrow)]
    pub(super) role: Name<'a>,
    pub(super) name: Name<'a>,
    pub(super) ports: Option<Entries<'a, Name<'a>>>,
    pub(super) at: Option<Point>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object with a `role` and `edges`")]
pub(super) struct UncrossFields<'a> {
    #[serde(borrow)]
    pub(super) role: Name<'a>,
    pub(super) edges: Vec<Pair<'a>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a move: an object with a `name`")]
pub(super) struct MoveFields<'a> {
    #[serde(borrow)]
    pub(super) name: Name<'a>,
    pub(super) by: Option<Name<'a>>,
    #[serde(default)]
    pub(super) needs: Vec<Name<'a>>,
    #[serde(default)]
    pub(super) forbids: Vec<Name<'a>>,
    #[serde(default)]
    pub(super) removes: Vec<Name<'a>>,
    #[serde(default)]
    pub(super) adds: Vec<Name<'a>>,
    #[serde(default)]
    pub(super) again: bool,
    #[serde(default)]
    pub(super) path: Vec<Name<'a>>,
    pub(super) vertex: Option<Name<'a>>,
    pub(super) edge: Option<&'a RawValue>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "an ending: an object with a `winner`")]
pub(super) struct EndingFields<'a> {
    #[serde(default, borrow)]
    pub(super) needs: Vec<Name<'a>>,
    #[serde(default)]
    pub(super) forbids: Vec<Name<'a>>,
    pub(super) winner: Name<'a>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a mark: an object with `show`")]
pub(super) struct MarkFields<'a> {
    #[serde(borrow)]
    pub(super) show: Name<'a>,
    pub(super) label: Option<Name<'a>>,
    pub(super) when: Option<Name<'a>>,
    pub(super) unless: Option<Name<'a>>,
    pub(super) vertex: Option<Name<'a>>,
    pub(super) edge: Option<&'a RawValue>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a gate: an object with a `name` and a `kind`")]
pub(super) struct GateFields<'a> {
    #[serde(borrow)]
    pub(super) name: Name<'a>,
    pub(super) kind: Name<'a>,
    #[serde(default)]
    pub(super) inputs: Vec<Name<'a>>,
    #[serde(default)]
    pub(super) outputs: Vec<Name<'a>>,
}

/// The part of a board file that says which vertices are which gate and wire, with their places.
#[derive(Deserialize)]
pub(super) struct WithLegend<'a> {
    #[serde(borrow)]
    pub(super) legend: LegendFields<'a>,
}

#[derive(Deserialize)]
pub(super) struct LegendFields<'a> {
    #[serde(borrow)]
    pub(super) gates: Option<Entries<'a, Vec<Name<'a>>>>,
    pub(super) wires: Option<Entries<'a, Name<'a>>>,
    pub(super) tracks: Option<Entries<'a, Vec<Name<'a>>>>,
}

/// An object's entries, in order.
pub(super) struct Entries<'a, T>(pub(super) Vec<(Name<'a>, T)>);

/// A list that is refused as soon as it is longer than rules may be.
pub(super) struct Bounded<T>(pub(super) Vec<T>);

impl<'de: 'a, 'a> Deserialize<'de> for Pair<'a> {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let names = Vec::<Name>::deserialize(input)?;
        let misfit = |_| {
            D::Error::invalid_length(names.len(), &"two vertices, as an edge with two ends has")
        };
        names[..].try_into().map(Self).map_err(misfit)
    }
}

impl<'de: 'a, 'a, T: Deserialize<'de>> Deserialize<'de> for Entries<'a, T> {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        struct Reader<T>(PhantomData<T>);
        impl<'de, T: Deserialize<'de>> Visitor<'de> for Reader<T> {
            type Value = Vec<(Name<'de>, T)>;

            fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.write_str("an object from vertices to [x, y], or from ports to vertices")
            }

            fn visit_map<M: MapAccess<'de>>(self, mut map: M) -> Result<Self::Value, M::Error> {
                std::iter::from_fn(|| map.next_entry().transpose()).collect()
            }
        }
        input.deserialize_map(Reader(PhantomData)).map(Self)
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Bounded<T> {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        struct Reader<T>(PhantomData<T>);
        impl<'de, T: Deserialize<'de>> Visitor<'de> for Reader<T> {
            type Value = Vec<T>;

            fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.write_str("a list")
            }

            fn visit_seq<S: SeqAccess<'de>>(self, mut list: S) -> Result<Vec<T>, S::Error> {
                let items = std::iter::from_fn(|| list.next_element().transpose());
                let items: Vec<T> = items.take(MAX_COUNT + 1).collect::<Result<_, _>>()?;
                if items.len() > MAX_COUNT {
                    return Err(S::Error::custom(too_large()));
                }
                Ok(items)
            }
        }
        input.deserialize_seq(Reader(PhantomData)).map(Self)
    }
}
