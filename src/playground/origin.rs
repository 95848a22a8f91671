//! The file that a board was opened from, in whose form it is saved again.

use std::collections::BTreeMap;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use serde_json::{Map, Value, json};

use super::rows::Rows;
use super::{boards, drafts};
use crate::Result;
use crate::diagram::cells::cell_name;
use crate::diagram::file::rewrite::rewrite;
use crate::diagram::file::{BoardFormat, Hints};
use crate::diagram::{Cell, Graph};
use crate::gadget::BoardOptions;

/// The keys of a board file under which vertices are named, apart from `positions` and the legend.
const NAMING_KEYS: [&str; 11] = [
    "vertices", "edges", "sets", "start", "goals", "colours", "tokens", "stones", "target",
    "bends", "groups",
];

#[derive(Serialize, Deserialize)]
pub(super) struct Origin {
    /// As Save calls it. A board file's is `json`.
    pub(super) format: String,
    text: String,
    /// Whether its edges are arcs, if it says.
    directed: Option<bool>,
    heading: Option<bool>,
    has_sets: bool,
}

/// What a draft knows of its past.
#[derive(Default, Deserialize)]
#[serde(default)]
struct History {
    /// The vertices that are new or renamed, each with any name that it had in the file.
    former: Vec<(String, Option<String>)>,
    /// Whether the user has moved a vertex. The editor gives positions to any graph.
    moved: bool,
}

impl Origin {
    /// With it comes the graph of a file that holds no more than that.
    pub(super) fn of(text: &str, options: &BoardOptions) -> Result<(Self, Option<Graph>)> {
        let file = options.read_graph(text)?;
        let format = match file.as_ref().map(|file| file.format) {
            None => "json",
            Some(BoardFormat::Json) => "node-link",
            Some(BoardFormat::Dot) => "dot-graph",
            Some(other) => other.name(),
        };
        let origin = Self {
            format: format.to_owned(),
            text: text.to_owned(),
            directed: file.as_ref().and_then(|file| file.is_directed),
            heading: options.heading,
            has_sets: file.as_ref().is_some_and(|file| !file.graph.sets.is_empty()),
        };
        Ok((origin, file.map(|file| file.graph)))
    }

    /// The graph file with the board's graph in it, and notes on what it lacks.
    pub(super) fn graph_file(&self, board: &str, draft: &str) -> Result<(String, Vec<String>)> {
        let (mut graph, history) =
            (drafts::read(board)?.0, serde_json::from_str::<History>(draft)?);
        let format = match &*self.format {
            "node-link" => BoardFormat::Json,
            "dot-graph" => BoardFormat::Dot,
            other => other.parse()?,
        };
        let hints = Hints {
            format: Some(format),
            heading: self.heading,
            has_sets: self.has_sets,
            is_undirected: !graph.is_directed,
            max_size: None,
        };
        let options = BoardOptions { format: Some(format), ..BoardOptions::default() };
        let has_room = matches!(format, BoardFormat::Json | BoardFormat::Dot);
        let had_positions = has_room
            && options
                .read_graph(&self.text)?
                .is_some_and(|file| file.graph.positions.iter().any(Option::is_some));
        if !(had_positions || has_room && history.moved) {
            graph.positions.fill(None);
        }
        let (names, former) = (graph.names.clone(), FxHashMap::from_iter(history.former));
        let former =
            names.iter().map(|name| former.get(name).map_or(Some(&**name), Option::as_deref));
        let text = rewrite(&self.text, hints, graph, &former.collect_vec())?;

        let fields: Map<String, Value> = serde_json::from_str(board)?;
        let is_held = |key: &str| match key {
            "positions" => has_room || !history.moved,
            _ => ["format", "vertices", "edges", "sets", "directed"].contains(&key),
        };
        let lost = fields.keys().filter(|key| !is_held(key));
        let mut lost = lost.map(|key| format!("`{key}`")).collect_vec();
        let is_numbered =
            names.iter().enumerate().all(|(number, name)| *name == number.to_string());
        if format == BoardFormat::Nauty && !is_numbered {
            lost.push("the names, as it numbers the vertices from 0".to_owned());
        }
        let note = format!(
            "The file holds only the graph, and lacks {}. A board file holds all.",
            lost.join(", ")
        );
        Ok((text, if lost.is_empty() { Vec::new() } else { vec![note] }))
    }

    /// A board file as we write it, respelt as the one that was opened.
    pub(super) fn board_file(&self, written: String) -> Result<(String, Vec<String>)> {
        let is_same = |one: &str, other: &str| {
            boards::read(one).is_ok_and(|one| {
                boards::read(other).is_ok_and(|other| one.to_json() == other.to_json())
            })
        };
        if is_same(&self.text, &written) {
            return Ok((self.text.clone(), Vec::new()));
        }
        let Ok(source) = serde_json::from_str::<Map<String, Value>>(&self.text) else {
            return Ok((written, Vec::new()));
        };
        let source: Map<_, _> =
            source.into_iter().map(|(key, value)| (key.to_lowercase(), value)).collect();
        let (mut fields, graph) =
            (serde_json::from_str::<Map<_, _>>(&written)?, drafts::read(&written)?.0);
        let mut notes = Vec::new();
        if source.contains_key("cells") {
            notes.extend(spell_cells(&mut fields, &graph, &source));
        } else if !source.contains_key("edges") && has_lattice_edges(&graph) {
            fields.shift_remove("edges");
        }
        if source.contains_key("copies") || source.contains_key("uncross") {
            notes.push("The copies of gadgets are written out as vertices and edges.".to_owned());
        }
        spell_numbers(&mut fields, &source);
        // As a value, `meta` would lose the digits of a long number.
        let raw: BTreeMap<String, &RawValue> = serde_json::from_str(&written)?;
        let mut lines = fields.iter().map(|(key, value)| match &**key {
            "meta" => format!("\"meta\": {}", raw[key]),
            _ => format!("{}: {value}", json!(key)),
        });
        Ok((format!("{{ {} }}\n", lines.join(",\n  ")), notes))
    }
}

/// Whether the edges are just those that the lattice would give.
fn has_lattice_edges(graph: &Graph) -> bool {
    let sorted = |graph: &Graph| {
        let ends = |&(from, to): &(usize, usize)| {
            if graph.is_directed || from < to { (from, to) } else { (to, from) }
        };
        graph.edges.iter().map(ends).sorted().collect_vec()
    };
    let mut joined = graph.clone();
    graph.lattice.is_some_and(|lattice| joined.join_neighbours(lattice).is_ok())
        && sorted(graph) == sorted(&joined)
}

/// Visits each name or number under a key.
fn each_name(value: &mut Value, visit: &mut impl FnMut(&mut Value)) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(|item| each_name(item, visit)),
        Value::Object(entries) => {
            let named =
                entries.iter_mut().filter(|(key, _)| !["name", "role"].contains(&key.as_str()));
            named.for_each(|(_, item)| each_name(item, visit));
        }
        name => visit(name),
    }
}

/// Writes names as integers, if the source does.
fn spell_numbers(fields: &mut Map<String, Value>, source: &Map<String, Value>) {
    let (mut has_numbers, mut strings) = (false, FxHashSet::default());
    for mut names in
        ["vertices", "edges", "sets"].iter().filter_map(|&key| source.get(key).cloned())
    {
        each_name(&mut names, &mut |name| match name.take() {
            Value::String(name) => _ = strings.insert(name),
            _ => has_numbers = true,
        });
    }
    for (_, names) in
        fields.iter_mut().filter(|(key, _)| has_numbers && NAMING_KEYS.contains(&key.as_str()))
    {
        each_name(names, &mut |name| {
            if let Some(text) = name.as_str().filter(|text| !strings.contains(*text))
                && let Some(number) =
                    text.parse::<i64>().ok().filter(|number| number.to_string() == text)
            {
                *name = number.into();
            }
        });
    }
}

/// Puts `cells` in place of the graph and the pieces, and gives any note on that.
fn spell_cells(
    fields: &mut Map<String, Value>,
    graph: &Graph,
    source: &Map<String, Value>,
) -> Option<String> {
    let cell_of =
        |vertex: usize| graph.cell(vertex).filter(|&cell| cell_name(cell) == graph.names[vertex]);
    let cells: Option<Vec<Cell>> = graph.vertices().map(cell_of).collect();
    let rows = cells.as_deref().filter(|_| has_lattice_edges(graph)).and_then(Rows::around);
    let Some((mut rows, cells)) = rows.zip(cells) else {
        return Some("It is written with `edges`: `cells` holds no other names or edges than a lattice's own.".to_owned());
    };
    let cell_named: FxHashMap<_, _> =
        graph.names.iter().map(String::as_str).zip(cells.iter().copied()).collect();
    let cell_named = |name: &Value| cell_named.get(name.as_str()?).copied();
    let mut letters = FxHashMap::default();
    for key in
        ["start", "goals", "colours", "tokens"].into_iter().filter(|&key| !source.contains_key(key))
    {
        let pieces = match (key, fields.get(key)) {
            (_, None) => continue,
            ("start", Some(start)) => vec![(start, 'S')],
            ("tokens", Some(tokens)) => vec![(&tokens[0], 'B'), (&tokens[1], 'R')],
            (_, Some(sides)) => {
                let side = |colour: &str, letter| {
                    sides[colour].as_array().into_iter().flatten().map(move |name| (name, letter))
                };
                side("blue", 'B').chain(side("red", 'R')).collect()
            }
        };
        let pieces = pieces
            .into_iter()
            .filter_map(|(name, letter)| Some((cell_named(name)?, letter)))
            .collect_vec();
        // A cell has room for one letter.
        if pieces.iter().map(|(cell, _)| cell).chain(letters.keys()).all_unique() {
            letters.extend(pieces);
            fields.shift_remove(key);
        }
    }
    cells.iter().for_each(|cell| rows.put(*cell, letters.get(cell).copied().unwrap_or('.')));
    for (_, names) in
        fields.iter_mut().filter(|(key, _)| *key == "legend" || NAMING_KEYS.contains(&key.as_str()))
    {
        each_name(names, &mut |name| {
            if let Some(cell) = cell_named(name) {
                *name = cell_name(rows.shifted(cell)).into();
            }
        });
    }
    fields.retain(|key, _| !["vertices", "edges", "positions", "bends"].contains(&key.as_str()));
    let place = fields.keys().position(|key| key == "lattice").map_or(0, |place| place + 1);
    let old =
        source["cells"].as_array().into_iter().flatten().filter_map(Value::as_str).collect_vec();
    fields.shift_insert(place, "cells".to_owned(), rows.spelt_like(&old).into());
    rows.note()
}
