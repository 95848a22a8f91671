//! The text of each kind of file that the page saves, with notes on what that kind cannot hold.

use itertools::Itertools;
use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::Playground;
use super::{boards, drafts, gadgets};
use crate::diagram::Graph;
use crate::game::Move;
use crate::view::subject::annotation::Annotation;
use crate::view::subject::file::rewritten;
use crate::view::write::dot::text::id;
use crate::view::{Format, Subject};
use crate::{Error, Limits, Result};

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Question {
    pub(super) format: String,
    board: String,
    formula: Option<String>,
    line: Vec<Move>,
    caption: Vec<String>,
    /// It is saved with its own line, whatever the page shows.
    counterexample: Option<Annotation>,
    pub(super) gadget: Option<String>,
    pub(super) draft: Option<String>,
    /// For a sketch.
    pub(super) scale: Option<f64>,
}

impl Question {
    pub(super) fn draft(&self) -> &str {
        self.draft.as_deref().unwrap_or(&self.board)
    }

    pub(super) fn save(&self, playground: &Playground, limits: &Limits) -> Result<Value> {
        let (text, notes) = match (self.format.as_str(), &self.gadget) {
            ("gadget", Some(original)) => gadgets::file(original, self.draft())?,
            ("json", _) => self.board_file()?,
            ("dot-graph", _) => self.graph_file("A DOT graph", dot)?,
            ("node-link", _) => self.graph_file("Node-link JSON", node_link)?,
            _ => (self.picture(playground, limits)?, Vec::new()),
        };
        Ok(json!({ "text": text, "notes": notes }))
    }

    fn board_file(&self) -> Result<(String, Vec<String>)> {
        if !self.board.trim_start().starts_with('{') {
            return Err(Error::new("this game has no board file; a picture of it can be saved"));
        }
        let gadget_note =
            self.gadget.iter().map(|_| "A board file has no role, ports or routes.".to_owned());
        Ok(match boards::read(&self.board) {
            Ok(board) => (
                rewritten(&board, &self.board, self.counterexample.as_ref()),
                gadget_note.collect(),
            ),
            // Unfinished work is saved as it stands.
            Err(error) if self.draft.is_some() => (
                format!("{}\n", self.board),
                vec![format!("It is not yet a board: {}.", drafts::cause(&error))],
            ),
            Err(error) => return Err(error),
        })
    }

    fn graph_file(&self, kind: &str, write: fn(&Graph) -> String) -> Result<(String, Vec<String>)> {
        let fields: Map<String, Value> = serde_json::from_str(&self.board)?;
        let is_kept = |key: &&String| {
            ["format", "vertices", "edges", "positions", "directed"].contains(&key.as_str())
        };
        let is_empty = |key: &&String| fields[*key].as_array().is_some_and(Vec::is_empty);
        let lost = fields
            .keys()
            .filter(|key| !is_kept(key) && !is_empty(key))
            .map(|key| format!("`{key}`, "))
            .join("");
        let note = format!(
            "{kind} holds the vertices, edges and positions. It lacks {lost}any other attributes that the file had. A board file holds the game."
        );
        Ok((write(&drafts::read(&self.board)?.0), vec![note.replace("`, any", "`, and any")]))
    }

    fn picture(&self, playground: &Playground, limits: &Limits) -> Result<String> {
        let format: Format = self.format.parse()?;
        let mut subject = match (&self.gadget, playground.subject(&self.board)) {
            (Some(original), _) if self.line.is_empty() => {
                Subject::of_gadget(&gadgets::edited(original, self.draft())?.0)
            }
            (_, Err(_)) if self.draft.is_some() => {
                return format.write(&drafts::sketch(&self.board, None)?);
            }
            (_, subject) => subject?,
        };
        if let Some(annotation) = &self.counterexample {
            subject.annotation = annotation.clone();
        } else if !self.line.is_empty() {
            let names = subject.line_after(&self.line)?.names();
            subject = subject.with_line(names);
        }
        subject.annotation.formula = self.formula.clone().or(subject.annotation.formula);
        self.caption.iter().fold(subject, Subject::with_caption).render(format, limits)
    }
}

/// In both formats, y grows upwards.
fn upright(graph: &Graph, vertex: usize) -> Option<[f64; 2]> {
    graph.position(vertex).map(|[x, y]| [x, 0.0 - y])
}

fn dot(graph: &Graph) -> String {
    let (kind, joint) = if graph.is_directed { ("digraph", "->") } else { ("graph", "--") };
    let vertices = graph.vertices().map(|vertex| {
        let position = upright(graph, vertex).map(|[x, y]| format!(" [pos=\"{x},{y}!\"]"));
        format!("  {}{}\n", id(&graph.names[vertex]), position.unwrap_or_default())
    });
    let edges = graph.edges.iter().map(|&(from, to)| {
        format!("  {} {joint} {}\n", id(&graph.names[from]), id(&graph.names[to]))
    });
    format!("{kind} {{\n{}}}\n", vertices.chain(edges).join(""))
}

fn node_link(graph: &Graph) -> String {
    let node = |vertex: usize| match upright(graph, vertex) {
        Some(position) => json!({ "id": graph.names[vertex], "pos": position }),
        None => json!({ "id": graph.names[vertex] }),
    };
    let edge = |&(from, to): &(usize, usize)| json!({ "source": graph.names[from], "target": graph.names[to] });
    let ends = |&(from, to): &(usize, usize)| {
        if graph.is_directed { (from, to) } else { (from.min(to), from.max(to)) }
    };
    let file = json!({
        "directed": graph.is_directed,
        "multigraph": !graph.edges.iter().map(ends).all_unique(),
        "graph": {},
        "nodes": graph.vertices().map(node).collect_vec(),
        "edges": graph.edges.iter().map(edge).collect_vec(),
    });
    format!("{file}\n")
}
