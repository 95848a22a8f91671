//! Editing a DOT file in place.

use std::ops::Range;

use itertools::Itertools;

use super::outline::{Outline, Statement};
use super::tokens::Tokens;
use crate::Result;
use crate::diagram::file::rewrite::{Edit, Patches};
use crate::diagram::graph::Point;

/// The attributes in which a layout says where an edge or a label is drawn.
const LAID_OUT: [&str; 5] = ["pos", "lp", "xlp", "head_lp", "tail_lp"];

struct Writer<'a> {
    text: &'a str,
    edit: &'a Edit<'a>,
    patches: Patches,
    /// What follows a position. `neato` writes points with no `!`, and reads inches with one.
    pin: &'static str,
    /// For each new vertex, whether the text now has its position.
    is_placed: Vec<bool>,
}

pub(in crate::diagram::file) fn rewrite(text: &str, edit: &Edit) -> Result<String> {
    let outline = super::outline(text)?;
    let (new, pin) = (edit.new, pin(text, &outline));
    let is_placed = new.vertices().map(|vertex| edit.moved(vertex).is_none()).collect_vec();
    let mut patches = Patches::default();
    if is_placed.contains(&false) {
        outline.bounding_boxes.into_iter().for_each(|range| patches.put(range, "\"\""));
    }
    if outline.is_directed != new.is_directed {
        patches.put(outline.keyword, if new.is_directed { "digraph" } else { "graph" });
    }
    let mut writer = Writer { text, edit, patches, pin, is_placed };
    for statement in &outline.statements {
        let is_whole = statement.nodes.iter().all(|node| edit.present[node.vertex].is_some())
            && statement.edges.iter().all(|&edge| edit.kept[edge].is_some())
            && (!statement.is_of_edges || outline.is_directed == new.is_directed);
        if is_whole { writer.amend(statement) } else { writer.replace(statement) }
    }
    let is_unsaid = |&vertex: &usize| edit.former[vertex].is_none() || !writer.is_placed[vertex];
    let nodes = new.vertices().filter(is_unsaid).map(|vertex| match edit.moved(vertex) {
        Some(point) => format!("{} [pos={}]", id(&new.names[vertex]), writer.position(point)),
        None => id(&new.names[vertex]),
    });
    let edges = edit.added.iter().map(|&edge| writer.edge(edge));
    let added = nodes.chain(edges).map(|statement| format!("\t{statement};\n")).join("");
    let needs_break = !added.is_empty() && !text[..outline.end].ends_with('\n');
    writer
        .patches
        .put(outline.end..outline.end, if needs_break { "\n" } else { "" }.to_owned() + &added);
    Ok(writer.patches.apply(text, 0..text.len()))
}

fn pin(text: &str, outline: &Outline) -> &'static str {
    let of_nodes = outline.statements.iter().filter(|statement| !statement.is_of_edges);
    let mut attributes = of_nodes.flat_map(|statement| &statement.attributes);
    match attributes.find(|attribute| attribute.name == "pos") {
        Some(position) if !text[position.value.clone()].contains('!') => "",
        _ => "!",
    }
}

impl Writer<'_> {
    /// Brings the names and the layout of a statement up to date.
    fn amend(&mut self, statement: &Statement) {
        for node in &statement.nodes {
            if let Some(name) = self.edit.renamed(node.vertex) {
                self.patches.put(node.name.clone(), id(name));
            }
        }
        let moved = |old: usize| self.edit.present[old].and_then(|new| self.edit.moved(new));
        if statement.nodes.iter().all(|node| moved(node.vertex).is_none()) {
            return;
        }
        for attribute in &statement.attributes {
            match (&*attribute.name, &statement.nodes[..], statement.is_of_edges) {
                ("pos", [node], false) => {
                    let point = moved(node.vertex).expect("its one node has moved");
                    self.patches.put(attribute.value.clone(), self.position(point));
                    self.is_placed[self.edit.present[node.vertex].expect("it is whole")] = true;
                }
                // The other nodes keep this one, and the moved one gets its own at the end.
                ("pos", _, false) => {}
                (name, ..) if LAID_OUT.contains(&name) => {
                    self.patches.put(attribute.span.clone(), "")
                }
                _ => {}
            }
        }
    }

    /// Writes what is left of a statement as several. Its subgraphs stay, and are edited themselves.
    fn replace(&mut self, statement: &Statement) {
        let (edit, text) = (self.edit, self.text);
        let nodes = statement.nodes.iter().filter_map(|node| edit.present[node.vertex]).unique();
        let edges = statement.edges.iter().filter_map(|&edge| edit.kept[edge]).collect_vec();
        let is_current = |name: &str| !statement.is_of_edges || !LAID_OUT.contains(&name);
        let attributes = statement.attributes.iter().filter(|it| is_current(&it.name));
        let attributes = attributes.map(|it| &text[it.span.start..it.value.end]).join(", ");
        let attributes =
            if attributes.is_empty() { attributes } else { format!(" [{attributes}]") };
        let of_nodes = if statement.is_of_edges { "" } else { &attributes };
        let is_lone = |&node: &usize| edges.iter().all(|&(from, to)| from != node && to != node);
        let nodes = nodes.filter(is_lone).map(|node| id(&edit.new.names[node]) + of_nodes);
        let parts = nodes.chain(edges.iter().map(|&edge| self.edge(edge) + &attributes));
        let parts = parts.map(|part| part + ";").join(" ");
        let Range { mut start, end } = statement.span;
        let mut joint = "";
        for subgraph in &statement.subgraphs {
            self.patches.put(start..subgraph.start, joint);
            (start, joint) = (subgraph.end, "; ");
        }
        self.patches.put(start..end, joint.to_owned() + &parts);
    }

    fn edge(&self, (from, to): (usize, usize)) -> String {
        let graph = self.edit.new;
        let sign = if graph.is_directed { "->" } else { "--" };
        format!("{} {sign} {}", id(&graph.names[from]), id(&graph.names[to]))
    }

    fn position(&self, [x, y]: Point) -> String {
        format!("\"{x},{y}{}\"", self.pin)
    }
}

/// A name, in quotation marks if it needs them.
fn id(name: &str) -> String {
    let is_bare = Tokens::new(name).and_then(|mut tokens| tokens.id()).is_ok_and(|id| id == name);
    if is_bare { name.to_owned() } else { format!("\"{}\"", name.replace('"', "\\\"")) }
}
