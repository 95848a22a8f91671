//! A gadget in the editor: a draft with its ports and routes, which is written back into its file.

use std::collections::BTreeMap;

use itertools::Itertools;
use serde::Deserialize;
use serde_json::{Value, json};

use super::drafts;
use super::rows::Rows;
use crate::diagram::Graph;
use crate::gadget::Gadget;
use crate::prove::{Options, prove};
use crate::{Error, Limits, Result};

/// What a gadget's draft holds besides its graph.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Extras {
    ports: Vec<String>,
    /// Off a lattice, each is a guard, which hangs on one vertex.
    goals: BTreeMap<String, Vec<String>>,
    colours: BTreeMap<String, Vec<String>>,
    stones: Vec<String>,
    /// In a game of one's own, the vertices of each kind of piece.
    pieces: BTreeMap<String, Vec<String>>,
    routes: BTreeMap<String, Vec<String>>,
    harmless: Option<Vec<Vec<String>>>,
}

pub(super) fn draft(gadget: &Gadget) -> String {
    let names = |vertices: &[usize]| {
        vertices.iter().map(|&vertex| gadget.names()[vertex].clone()).collect_vec()
    };
    let mut draft = gadget.to_setup().to_value();
    draft["directed"] = gadget.game().links().is_directed().into();
    draft["ports"] = json!(gadget.ports().collect_vec());
    if gadget.names_its_pieces() {
        let of_kind = |kind: &String| {
            let pieces = gadget.pieces.iter().filter(|(_, piece)| *piece == kind);
            (kind.clone(), json!(names(&pieces.map(|(&vertex, _)| vertex).collect_vec())))
        };
        draft["pieces"] =
            gadget.piece_kinds.iter().chain(gadget.pieces.values()).map(of_kind).collect();
    }
    draft["routes"] =
        gadget.routes.iter().map(|(name, route)| (name.clone(), json!(names(route)))).collect();
    if let Some(harmless) = &gadget.harmless {
        draft["harmless"] = harmless.iter().map(|&(from, to)| json!(names(&[from, to]))).collect();
    }
    draft.to_string()
}

/// A gadget file that is being written.
struct File(toml::Table);

impl File {
    /// `null` takes the key out.
    fn put(&mut self, key: &str, value: Value) {
        match toml::Value::try_from(value) {
            Ok(value) => _ = self.0.insert(key.to_owned(), value),
            Err(_) => _ = self.0.remove(key),
        }
    }

    /// Writes the graph as lists, and gives the name that each vertex has there.
    fn put_lists(&mut self, graph: &Graph, extras: &Extras) -> Result<Vec<String>> {
        let mut names = graph.names.clone();
        let mut is_guard = vec![false; names.len()];
        for colour in ["blue", "red"] {
            let mut guarded = Vec::new();
            for goal in extras.goals.get(colour).into_iter().flatten() {
                let (goal, vertex) = guard(graph, goal)?;
                (names[goal], is_guard[goal]) = (format!("{}:{colour}", graph.names[vertex]), true);
                guarded.push(&graph.names[vertex]);
            }
            self.put(
                &format!("{colour}-guards"),
                json!(Some(guarded).filter(|guarded| !guarded.is_empty())),
            );
            self.put(
                colour,
                json!(extras.colours.get(colour).filter(|coloured| !coloured.is_empty())),
            );
        }
        if let Some(name) = names
            .iter()
            .find(|name| name.contains(|sign: char| sign.is_whitespace() || sign == '>'))
        {
            return Err(Error::new(format!(
                "in a gadget, a name such as `{name}` cannot hold a space or `>`"
            )));
        }
        let joiner = if graph.is_directed { " > " } else { " " };
        let vertices = graph
            .vertices()
            .filter(|&vertex| !is_guard[vertex])
            .map(|vertex| names[vertex].clone());
        let edges = graph.edges.iter().filter(|&&(from, to)| !is_guard[from] && !is_guard[to]);
        self.put("vertices", vertices.collect());
        if self.0.contains_key("sets") {
            let spelt = |set: &Vec<usize>| set.iter().map(|&member| &names[member]).join(" ");
            self.put("sets", graph.sets.iter().map(spelt).collect());
        } else {
            self.put(
                "edges",
                edges.map(|&(from, to)| [&*names[from], &names[to]].join(joiner)).collect(),
            );
        }
        let placed = graph
            .vertices()
            .filter_map(|vertex| Some((names[vertex].clone(), json!(graph.position(vertex)?))));
        self.put("positions", placed.collect());
        Ok(names)
    }

    /// Writes the graph as `cells`, and gives the name that each vertex has there.
    fn put_cells(&mut self, graph: &Graph, extras: &Extras) -> Result<Vec<String>> {
        let cells: Vec<_> = graph.vertices().filter_map(|vertex| graph.cell(vertex)).collect();
        let rows = Rows::around(&cells).filter(|_| cells.len() == graph.names.len());
        let mut rows = rows.ok_or_else(|| Error::new("the cells lie too far apart"))?;
        let mut names = Vec::new();
        for (name, &cell) in graph.names.iter().zip(&cells) {
            let has = |colour: &str| {
                [&extras.goals, &extras.colours]
                    .iter()
                    .any(|sides| sides.get(colour).is_some_and(|side| side.contains(name)))
            };
            let piece = [("blue", 'B'), ("red", 'R')].into_iter().find(|(colour, _)| has(colour));
            let port = extras.ports.iter().position(|port| port == name);
            let letter = match (port, piece) {
                (Some(_), Some(_)) => {
                    return Err(Error::new(format!(
                        "the port `{name}` can have no goal or colour"
                    )));
                }
                (Some(place), None) => char::from(b'1' + place.min(8) as u8),
                (None, piece) => piece.map_or('.', |(_, letter)| letter),
            };
            rows.put(cell, letter);
            let [x, y] = rows.shifted(cell);
            names.push(if port.is_some() { name.clone() } else { format!("{x}_{y}") });
        }
        self.put("cells", rows.spelt_like(&[]).into());
        Ok(names)
    }
}

/// The gadget of the file `original` as it was edited into `draft`, and what could not be kept.
pub(super) fn edited(original: &str, draft: &str) -> Result<(Gadget, Vec<String>)> {
    let (graph, mut extras) = (drafts::read(draft)?.0, serde_json::from_str::<Extras>(draft)?);
    let original: Gadget = original.parse()?;
    let mut file = File(original.to_toml().parse().expect("we wrote it"));
    let names = if file.0.contains_key("cells") {
        file.put_cells(&graph, &extras)?
    } else {
        file.put_lists(&graph, &extras)?
    };
    let lists = extras.routes.values_mut().chain(extras.pieces.values_mut());
    for name in
        lists.chain(extras.harmless.iter_mut().flatten()).flatten().chain(&mut extras.stones)
    {
        if let Some(vertex) = graph.names.iter().position(|known| known == name) {
            name.clone_from(&names[vertex]);
        }
    }

    let pieces = extras.pieces.iter().map(|(kind, vertices)| (kind.clone(), vertices.join(" ")));
    file.put("pieces", if extras.pieces.is_empty() { Value::Null } else { pieces.collect() });
    file.put("stones", json!(Some(&extras.stones).filter(|stones| !stones.is_empty())));

    let gaps = gaps(&original);
    let is_walk = |walk: &Vec<String>| {
        let is_edge = |(from, to): (&String, &String)| {
            let mut ends = graph.edges.iter().map(|&(one, other)| (&names[one], &names[other]));
            ends.any(|ends| ends == (from, to) || !graph.is_directed && ends == (to, from))
        };
        let is_gap = |(from, to): (&String, &String)| gaps.contains(&[from, to]);
        walk.len() > 1 && walk.iter().tuple_windows().all(|step| is_edge(step) || is_gap(step))
    };
    let (kept, broken): (Vec<_>, Vec<_>) =
        extras.routes.iter().partition(|(_, route)| is_walk(route));
    let kept: serde_json::Map<_, _> =
        kept.into_iter().map(|(name, route)| (name.clone(), json!(route.join(" ")))).collect();
    file.put("routes", json!(Some(kept).filter(|kept| !kept.is_empty())));
    let harmless = extras.harmless.as_ref().filter(|_| broken.is_empty());
    file.put(
        "harmless",
        json!(harmless.map(|moves| {
            moves.iter().filter(|mv| is_walk(mv)).map(|mv| mv.join(" ")).collect_vec()
        })),
    );
    let notes = broken.iter().map(|(name, _)| {
        format!("The route `{name}` no longer runs along edges, so it is left out, as is the list of harmless moves.")
    });
    Ok((file.0.to_string().parse().map_err(drafts::unplaced)?, notes.collect()))
}

/// The steps of its routes that are no edges, as a reduction puts its own vertices there.
fn gaps(gadget: &Gadget) -> Vec<[&String; 2]> {
    let neighbours = gadget.setup.graph.neighbours();
    let steps = gadget.routes.values().flat_map(|route| route.iter().copied().tuple_windows());
    let gaps = steps.filter(|&(from, to)| !neighbours[from].contains(&to));
    gaps.map(|(from, to)| [from, to].map(|end| &gadget.names()[end])).collect()
}

/// A goal, and the one vertex that it hangs on.
fn guard(graph: &Graph, goal: &str) -> Result<(usize, usize)> {
    let index = graph.names.iter().position(|name| name == goal);
    let other_end = |&(from, to): &(usize, usize)| {
        [(from, to), (to, from)].into_iter().find(|ends| Some(ends.0) == index)
    };
    graph.edges.iter().filter_map(other_end).exactly_one().map_err(|_| {
        Error::new(format!(
            "in a gadget, a goal such as `{goal}` must be joined to exactly one vertex"
        ))
    })
}

/// The edited gadget's file, under the comments that the original begins with.
pub(super) fn file(original: &str, draft: &str) -> Result<(String, Vec<String>)> {
    let (gadget, mut notes) = edited(original, draft)?;
    if gadget == edited(original, &self::draft(&original.parse()?))?.0 {
        return Ok((original.to_owned(), notes));
    }
    let heading: String =
        original.split_inclusive('\n').take_while(|line| line.starts_with('#')).collect();
    if original[heading.len()..].contains('#') {
        notes.push("Of the file's comments, only those at its top are kept.".to_owned());
    }
    Ok((heading + &gadget.to_toml(), notes))
}

pub(super) fn verdict(original: &str, draft: &str, limits: &Limits) -> Result<Value> {
    let (gadget, mut details) = edited(original, draft)?;
    let mut options = Options::default();
    options.limits =
        Limits { max_nodes: limits.max_nodes.or(options.limits.max_nodes), ..limits.clone() };
    let proof = prove(&gadget, &options).map_err(drafts::unplaced)?;
    if let Some(breach) = &proof.breach {
        details.push(format!("{}: {}", breach.property, breach.message));
        details.extend(
            breach.visits.iter().map(|visit| format!("{}: {}", visit.entry, visit.moves.join(" "))),
        );
    }
    details.extend(proof.limit.into_iter().chain(proof.caveat));
    Ok(json!({ "verdict": proof.verdict, "details": details }))
}
