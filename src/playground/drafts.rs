//! A draft: a board file while it is being edited. It may lack its game, or be no valid board of it.

use std::collections::BTreeMap;

use itertools::Itertools;
use rustc_hash::FxHashSet;
use serde::Deserialize;
use serde_json::value::RawValue;
use serde_json::{Map, Value, json};

use super::boards::{MAX_BOARD_SIZE, refuse_large_graph};
use crate::diagram::cells::{cell_name, cells_in};
use crate::diagram::{Graph, Legend};
use crate::games::{Pieces, RulesBoard, Ruleset, Setup};
use crate::view::line::words::Players;
use crate::view::scene::Scene;
use crate::{Error, ErrorKind, Result};

const GRAPH_KEYS: [&str; 7] =
    ["vertices", "edges", "sets", "positions", "bends", "groups", "lattice"];

/// The keys that a board of any game may have.
const COMMON_KEYS: [&str; 7] = ["format", "game", "positions", "bends", "groups", "legend", "meta"];
/// The keys that only some games take, and that the editor can change.
const EDITED_KEYS: [&str; 12] = [
    "edges", "sets", "lattice", "start", "goals", "tokens", "colours", "misere", "first",
    "weights", "stones", "target",
];

/// What the editor needs to know of a game: the keys of its boards, and what its players are called.
pub(super) fn describe(game: Ruleset) -> Value {
    let has_goals = game.pieces() == Pieces::StartAndGoals;
    // Geography reads `goals` only to refuse them.
    let fields =
        EDITED_KEYS.into_iter().filter(|&key| game.has_key(key) && (key != "goals" || has_goals));
    json!({
        "name": game.name(),
        "summary": game.summary(),
        "directed": game.links().is_directed(),
        "puzzle": game.is_puzzle(),
        "has_goals": has_goals,
        "players": Players::new(game.roles()),
        "fields": fields.collect_vec(),
    })
}

/// A draft's graph, and its game if it names one.
pub(super) fn read(draft: &str) -> Result<(Graph, Option<Ruleset>)> {
    let mut fields: Map<String, Value> = serde_json::from_str(draft)?;
    let game = fields.get("game").and_then(|name| name.as_str()?.parse::<Ruleset>().ok());
    let is_directed = game
        .map_or(fields.get("directed") == Some(&json!(true)), |game| game.links().is_directed());
    // A rules board with no moves takes any graph.
    fields.retain(|key, _| GRAPH_KEYS.contains(&key.as_str()));
    let mut board = json!({ "game": "rules", "facts": [], "moves": [], "directed": is_directed });
    fields.into_iter().for_each(|(key, value)| board[key] = value);
    let rules: RulesBoard = board.to_string().parse().map_err(unplaced)?;
    let graph = rules.graph().ok_or_else(|| Error::new("the board has no graph"))?;
    refuse_large_graph(graph).map(|()| (graph.clone(), game))
}

/// The scene of a draft's graph. With a `scale`, vertices stay where they were in an earlier one.
pub(super) fn sketch(draft: &str, scale: Option<f64>) -> Result<Scene> {
    let (graph, game) = read(draft)?;
    Scene::of_graph(&graph, game, scale.filter(|scale| scale.is_normal() && *scale > 0.0))
}

/// The error without its place in a text that the user has never seen, or a flag that would mend it.
pub(super) fn unplaced(error: Error) -> Error {
    let text = error.to_string();
    let cause = match text.split_once(": ") {
        Some((_, cause)) if error.line().is_some() => cause,
        Some((lack, _)) if *error.kind() == ErrorKind::Incomplete => lack,
        _ => &text,
    };
    Error::of_kind(error.kind().clone(), cause)
}

/// A graph as a board file spells it.
pub(super) fn fields_of(graph: Graph) -> Map<String, Value> {
    let mut rules = RulesBoard::new();
    rules.set_graph(graph);
    let mut fields: Map<String, Value> =
        serde_json::from_str(&rules.to_json()).expect("we wrote it");
    fields.retain(|key, _| key == "directed" || GRAPH_KEYS.contains(&key.as_str()));
    fields
}

/// What a draft says beside its graph. A name is a string or an integer.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Unfinished {
    format: Option<u32>,
    start: Value,
    goals: BTreeMap<String, Vec<Value>>,
    colours: BTreeMap<String, Vec<Value>>,
    /// A token that is not yet placed is `null`.
    tokens: Option<[Value; 2]>,
    stones: Vec<Value>,
    target: Value,
    weights: Option<Vec<u8>>,
    #[serde(rename = "misere")]
    _misere: bool,
    first: String,
    #[serde(rename = "legend")]
    _legend: Option<Legend>,
}

/// A board file that cannot be played, as a draft, if the editor can mend all that is wrong with it.
pub(super) fn unfinished(text: &str) -> Option<String> {
    let mut fields: Map<String, Value> = serde_json::from_str(text).ok()?;
    let game = fields.get("game").map(|name| name.as_str()?.parse::<Ruleset>().ok());
    let takes = |key: &str| match game {
        Some(game) => {
            game.is_some_and(|game| game.has_key(key) && key != "copies" && key != "uncross")
        }
        None => EDITED_KEYS.contains(&key) || ["vertices", "cells", "directed"].contains(&key),
    };
    let is_common = |key: &str| COMMON_KEYS.contains(&key);
    if !takes("vertices") || !fields.keys().all(|key| is_common(key) || takes(key)) {
        return None;
    }
    if let Some(rows) = fields.shift_remove("cells") {
        let sides = ["tokens", "colours"].into_iter().find(|key| game.is_some() && takes(key));
        read_cells(&mut fields, serde_json::from_value(rows).ok()?, sides.unwrap_or("goals"))?;
    }
    let graph = read(&json!(fields).to_string()).ok()?.0;
    fields.retain(|key, _| !GRAPH_KEYS.contains(&key.as_str()));
    let said = Unfinished::deserialize(&fields).ok()?;
    let known: FxHashSet<&String> = graph.names.iter().collect();
    let is_vertex = |name: &Value| match name {
        Value::Null => true,
        Value::String(name) => known.contains(name),
        number => known.contains(&number.to_string()),
    };
    let is_arc = |arc: &Value| arc.as_u64().is_none_or(|arc| arc < graph.edges.len() as u64);
    let sides = said.goals.iter().chain(&said.colours);
    let mut names = sides
        .clone()
        .flat_map(|(_, names)| names)
        .chain(said.tokens.iter().flatten())
        .chain(&said.stones);
    let has_good_target = match &said.weights {
        Some(weights) => {
            weights.len() == graph.edges.len()
                && weights.iter().all(|weight| [1, 2].contains(weight))
                && is_arc(&said.target)
        }
        None => is_vertex(&said.target),
    };
    let is_sound = said.format.is_none_or(|format| format == 1)
        && sides.clone().all(|(side, _)| side == "blue" || side == "red")
        && names.all(is_vertex)
        && is_vertex(&said.start)
        && has_good_target
        && (said.first.is_empty()
            || game.flatten().is_none_or(|game| Setup::new(game).set_first(&said.first).is_ok()));
    if !is_sound {
        return None;
    }
    fields.extend(fields_of(graph));
    // As a value, `meta` would lose the digits of a long number.
    let written: BTreeMap<String, &RawValue> = serde_json::from_str(text).ok()?;
    let field = |(key, value): (&String, &Value)| match &**key {
        "meta" => format!("\"meta\":{}", written[key]),
        _ => format!("{}:{value}", json!(key)),
    };
    Some(format!("{{{}}}", fields.iter().map(field).join(",")))
}

/// Adds the vertices, positions and pieces that `cells` stand for. `sides` is the key of `B` and `R`.
fn read_cells(fields: &mut Map<String, Value>, rows: Vec<String>, sides: &str) -> Option<()> {
    let (mut positions, mut blue, mut red) = (Map::new(), Vec::new(), Vec::new());
    for (cell, letter) in cells_in(rows.iter().map(String::as_str)).take(MAX_BOARD_SIZE + 1) {
        let name = cell_name(cell);
        positions.insert(name.clone(), json!(cell));
        match letter.to_ascii_uppercase() {
            '.' => {}
            'S' if !fields.contains_key("start") => _ = fields.insert("start".into(), name.into()),
            'B' => blue.push(name),
            'R' => red.push(name),
            _ => return None,
        }
    }
    if ["vertices", "edges", "positions"].iter().any(|&key| fields.contains_key(key))
        || !fields.contains_key("lattice")
    {
        return None;
    }
    fields.insert("positions".into(), positions.into());
    let pieces = match sides {
        _ if blue.is_empty() && red.is_empty() => return Some(()),
        "tokens" if blue.len().max(red.len()) > 1 => return None,
        "tokens" => json!([blue.first(), red.first()]),
        _ => json!({ "blue": blue, "red": red }),
    };
    fields.insert(sides.into(), pieces).is_none().then_some(())
}
