//! A gadget in the editor: a draft with its ports and routes, which is written back into its file.

use std::collections::BTreeMap;

use itertools::Itertools;
use serde::Deserialize;
use serde_json::{Value, json};

use super::drafts;
use crate::diagram::Graph;
use crate::gadget::Gadget;
use crate::prove::{Options, prove};
use crate::{Error, Limits, Result};

/// What a gadget's draft holds besides its graph.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Extras {
    /// Each guard is a goal that hangs on one vertex.
    goals: BTreeMap<String, Vec<String>>,
    colours: BTreeMap<String, Vec<String>>,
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
    draft["routes"] =
        gadget.routes.iter().map(|(name, route)| (name.clone(), json!(names(route)))).collect();
    if let Some(harmless) = &gadget.harmless {
        draft["harmless"] = harmless.iter().map(|&(from, to)| json!(names(&[from, to]))).collect();
    }
    draft.to_string()
}

/// The gadget of the file `original` as it was edited into `draft`, and what could not be kept.
pub(super) fn edited(original: &str, draft: &str) -> Result<(Gadget, Vec<String>)> {
    let (graph, extras) = (drafts::read(draft)?.0, serde_json::from_str::<Extras>(draft)?);
    let mut file: toml::Table = original.parse::<Gadget>()?.to_toml().parse().expect("we wrote it");
    let has_sets = file.contains_key("sets");
    let mut put = |key: &str, value: Value| match toml::Value::try_from(value) {
        Ok(value) => _ = file.insert(key.to_owned(), value),
        Err(_) => _ = file.remove(key),
    };
    let mut names = graph.names.clone();
    let mut is_guard = vec![false; names.len()];
    for colour in ["blue", "red"] {
        let mut guarded = Vec::new();
        for goal in extras.goals.get(colour).into_iter().flatten() {
            let (goal, vertex) = guard(&graph, goal)?;
            (names[goal], is_guard[goal]) = (format!("{}:{colour}", graph.names[vertex]), true);
            guarded.push(&graph.names[vertex]);
        }
        put(
            &format!("{colour}-guards"),
            json!(Some(guarded).filter(|guarded| !guarded.is_empty())),
        );
        put(colour, json!(extras.colours.get(colour).filter(|coloured| !coloured.is_empty())));
    }
    if let Some(name) =
        names.iter().find(|name| name.contains(|sign: char| sign.is_whitespace() || sign == '>'))
    {
        return Err(Error::new(format!(
            "in a gadget, a name such as `{name}` cannot hold a space or `>`"
        )));
    }
    let joiner = if graph.is_directed { " > " } else { " " };
    let vertices =
        graph.vertices().filter(|&vertex| !is_guard[vertex]).map(|vertex| names[vertex].clone());
    let edges = graph.edges.iter().filter(|&&(from, to)| !is_guard[from] && !is_guard[to]);
    put("vertices", vertices.collect());
    if has_sets {
        put(
            "sets",
            graph
                .sets
                .iter()
                .map(|set| set.iter().map(|&member| &names[member]).join(" "))
                .collect(),
        );
    } else {
        put("edges", edges.map(|&(from, to)| [&*names[from], &names[to]].join(joiner)).collect());
    }
    let placed = graph
        .vertices()
        .filter_map(|vertex| Some((names[vertex].clone(), json!(graph.position(vertex)?))));
    put("positions", placed.collect());

    let is_walk = |walk: &Vec<String>| {
        let is_edge = |(from, to): (&String, &String)| {
            let mut ends = graph.edges.iter().map(|&(one, other)| (&names[one], &names[other]));
            ends.any(|ends| ends == (from, to) || !graph.is_directed && ends == (to, from))
        };
        walk.len() > 1 && walk.iter().tuple_windows().all(is_edge)
    };
    let (kept, broken): (Vec<_>, Vec<_>) =
        extras.routes.iter().partition(|(_, route)| is_walk(route));
    let kept: serde_json::Map<_, _> =
        kept.into_iter().map(|(name, route)| (name.clone(), json!(route.join(" ")))).collect();
    put("routes", json!(Some(kept).filter(|kept| !kept.is_empty())));
    let harmless = extras.harmless.as_ref().filter(|_| broken.is_empty());
    put(
        "harmless",
        json!(harmless.map(|moves| {
            moves.iter().filter(|mv| is_walk(mv)).map(|mv| mv.join(" ")).collect_vec()
        })),
    );
    let notes = broken.iter().map(|(name, _)| {
        format!("The route `{name}` no longer runs along edges, so it is left out, as is the list of harmless moves.")
    });
    // A place in that text would mean nothing to the user.
    let gadget =
        file.to_string().parse().map_err(|error: Error| Error::new(drafts::cause(&error)))?;
    Ok((gadget, notes.collect()))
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
    let proof = prove(&gadget, &options)?;
    if let Some(breach) = &proof.breach {
        details.push(format!("{}: {}", breach.property, breach.message));
        details.extend(
            breach.visits.iter().map(|visit| format!("{}: {}", visit.entry, visit.moves.join(" "))),
        );
    }
    details.extend(proof.limit.into_iter().chain(proof.caveat));
    Ok(json!({ "verdict": proof.verdict, "details": details }))
}
