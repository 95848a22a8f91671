//! Where a counterexample's fault shows: at a move of its line, or in a part of its graph.

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;

use super::annotation::Annotation;
use crate::diagram::{Adjacency, Graph};
use crate::games::Spot;
use crate::view::line::Line;
use crate::view::line::words::listed;

#[derive(Serialize)]
pub(crate) struct Fault {
    /// The step of the line at which it shows.
    pub(super) step: Option<usize>,
    pub(super) spots: Vec<Spot>,
    pub(super) sentence: String,
}

impl Fault {
    /// `line` is the annotation's. A fault of the whole board, such as its size, has no place.
    pub(crate) fn of(annotation: &Annotation, line: &Line) -> Option<Self> {
        match annotation.property.as_str() {
            "" | "size" | "area" | "expected-failure" => None,
            "winner" | "strategy" | "deviation" => Self::in_line(annotation, line),
            _ => Self::in_graph(annotation, line),
        }
    }

    fn in_line(annotation: &Annotation, line: &Line) -> Option<Self> {
        let steps = line.steps();
        let departure = steps.iter().position(|step| step.leaves_route);
        let illegal = annotation
            .message
            .split_once("the legend's move ")
            .and_then(|(_, rest)| rest.strip_suffix(" is illegal"));
        if let Some(name) = illegal {
            let vertex = line.graph().names.iter().position(|known| known == name);
            let step = annotation.prescribed.min(steps.len() - 1);
            let sentence = format!(
                "The fault is the move {name}, which the legend would have as move {}.",
                step + 1
            );
            return Some(Self {
                step: Some(step),
                spots: Vec::from_iter(vertex.map(Spot::Vertex)),
                sentence,
            });
        }
        // With no side that should have won, the line is not the counterexample's own, or ends in a tie.
        let (number, why) = match (annotation.property.as_str(), departure) {
            ("deviation", _) if annotation.side.is_some() => {
                let why = if annotation.message.contains("is declared harmless") {
                    "which the legend declares harmless, although it changes the result"
                } else {
                    "which the legend does not allow for"
                };
                (annotation.prescribed, why)
            }
            (_, Some(departure)) => (departure, "which leaves the intended route"),
            ("strategy", _) if annotation.side.is_some() => {
                (annotation.prescribed, "after which the formula and the game disagree")
            }
            // No one move of a puzzle's solution is to blame.
            _ if line.players.is_puzzle() => return None,
            _ if line.last().mover.is_none() => (steps.len() - 1, "which ends the game"),
            _ => return None,
        };
        let step = steps.get(number)?;
        let spots = step.spot.into_iter().chain(step.edge.map(Spot::Edge)).dedup().collect();
        let sentence = match number {
            0 => "The fault shows before any move.".to_owned(),
            _ => format!("The fault shows at move {number} ({}), {why}.", step.name),
        };
        Some(Self { step: Some(number), spots, sentence })
    }

    fn in_graph(annotation: &Annotation, line: &Line) -> Option<Self> {
        let graph = line.notation.graph()?.incidence();
        let adjacency = Adjacency::of(&graph);
        let (vertices, pairs) = match annotation.property.as_str() {
            "planar" => (Vec::new(), kuratowski_edges(annotation, &graph, &adjacency)?),
            "bipartite" => {
                let cycle = adjacency.odd_cycle()?;
                (cycle.clone(), cycle.into_iter().circular_tuple_windows().collect())
            }
            "simple" => {
                let (from, to) = adjacency.loop_or_repeat(graph.is_directed)?;
                (vec![from, to], vec![(from, to)])
            }
            "connected" => {
                (vec![adjacency.vertex_cut_off_from(line.start().unwrap_or(0))?], Vec::new())
            }
            "max-degree" => {
                let bound = annotation.message.rsplit(' ').find_map(|word| word.parse().ok())?;
                let vertex = adjacency.vertex_of_degree_above(bound)?;
                (
                    vec![vertex],
                    adjacency.ends_at(vertex).iter().map(|end| (vertex, end.0)).collect(),
                )
            }
            _ => (named_in(&annotation.message, &graph), Vec::new()),
        };
        let vertices = vertices.into_iter().unique().collect_vec();
        let sentence = match annotation.property.as_str() {
            "planar" => "The thick orange edges form a subdivided K5 or K3,3.".to_owned(),
            _ => format!(
                "The fault is at {}.",
                listed(&vertices.iter().map(|&vertex| &graph.names[vertex]).collect_vec())
            ),
        };
        let spots = spots_on(line.graph(), &vertices, &pairs);
        (!spots.is_empty()).then_some(Self { step: None, spots, sentence })
    }
}

fn numbers(graph: &Graph) -> FxHashMap<&str, usize> {
    graph.names.iter().map(String::as_str).zip(0..).collect()
}

fn kuratowski_edges(
    annotation: &Annotation,
    graph: &Graph,
    adjacency: &Adjacency,
) -> Option<Vec<(usize, usize)>> {
    if annotation.kuratowski.is_empty() {
        return adjacency.kuratowski_subgraph();
    }
    let numbers = numbers(graph);
    let ends = |[from, to]: &[String; 2]| Some((*numbers.get(&**from)?, *numbers.get(&**to)?));
    annotation.kuratowski.iter().map(ends).collect()
}

/// The vertices that a message names. If some of its words look like names, the others are English.
fn named_in(message: &str, graph: &Graph) -> Vec<usize> {
    let numbers = numbers(graph);
    let words = message.split(' ').filter_map(|word| {
        numbers
            .get_key_value(word)
            .or_else(|| numbers.get_key_value(word.trim_matches([',', '.', '`'])))
    });
    let (plain, odd): (Vec<_>, Vec<_>) =
        words.partition(|(word, _)| word.chars().all(char::is_alphabetic));
    if odd.is_empty() { plain } else { odd }.into_iter().map(|(_, &vertex)| vertex).collect()
}

/// These vertices, and the edges between these pairs. A set counts as a vertex past the graph's own,
/// and shows by its members.
fn spots_on(graph: &Graph, vertices: &[usize], pairs: &[(usize, usize)]) -> Vec<Spot> {
    let is_own = |vertex: &usize| graph.vertices().contains(vertex);
    let in_sets = pairs.iter().filter(|(from, to)| !is_own(from) || !is_own(to));
    let vertices = vertices.iter().copied().chain(in_sets.flat_map(|&(from, to)| [from, to]));
    let joined: FxHashSet<_> =
        pairs.iter().flat_map(|&(from, to)| [(from, to), (to, from)]).collect();
    let edges = graph.edges.iter().positions(|edge| joined.contains(edge));
    vertices.filter(is_own).unique().map(Spot::Vertex).chain(edges.map(Spot::Edge)).collect()
}
