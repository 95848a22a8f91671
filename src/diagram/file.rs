//! The graph files of other tools, told apart by content.

mod dot;
pub(crate) mod draft;
mod edge_list;
pub(crate) mod graph6;
mod heading;
pub(crate) mod node_link;
mod python;
pub(crate) mod resolver;
mod table;

use self::draft::Draft;
use super::graph::Graph;
use crate::{Error, Result};

/// How the formats that are not read begin. Some would else pass for an edge list.
const FOREIGN: [(&str, &str); 8] = [
    ("<?xml", "XML, such as GraphML"),
    ("<graphml", "GraphML"),
    ("<gexf", "GEXF"),
    ("graph [", "GML"),
    ("*vertices", "Pajek's format"),
    ("%%matrixmarket", "Matrix Market's format"),
    ("p edge ", "a DIMACS graph"),
    ("p cnf ", "a formula"),
];

/// The one graph in DOT, a table, an edge list or one of nauty's formats; `None` if the text is JSON.
///
/// With `has_sets`, each line of an edge list is a set of any size.
pub(crate) fn read_unless_json(text: &str, has_sets: bool) -> Result<Option<Draft>> {
    Ok(read_text(text, has_sets)?.map(|(draft, _)| draft))
}

/// A file that holds only a graph: the graph, whether it is directed if the file says, and the name
/// of the format. `None` for a board file.
#[cfg_attr(not(feature = "playground"), expect(dead_code, reason = "only the page asks"))]
pub(crate) fn import_graph(text: &str) -> Result<Option<(Graph, Option<bool>, &'static str)>> {
    let text = &*crate::files::plain_lines(text);
    let read = match read_text(text, false)? {
        None => node_link::parse_if_meant(text)?.map(|draft| (draft, "node-link")),
        other => other,
    };
    Ok(read.map(|(Draft { graph, is_directed, .. }, format)| {
        (Graph { is_directed: is_directed == Some(true), ..graph }, is_directed, format)
    }))
}

fn read_text(text: &str, has_sets: bool) -> Result<Option<(Draft, &'static str)>> {
    let mut lines = (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty());
    let Some((number, first)) = lines.next() else {
        return Err(Error::new("no board: the file is empty"));
    };
    let is_graph6 = graph6::starts_stream(first);
    if !is_graph6 {
        if first.trim_start().starts_with(['{', '[']) {
            return Ok(None);
        }
        refuse_foreign(text)?;
        if let Some(draft) = table::parse_if_meant(text)? {
            return Ok(Some((draft, "edges")));
        } else if dot::is_meant(text) {
            return Ok(Some((dot::parse(text)?, "dot")));
        } else if has_sets && !first.starts_with(">>") {
            return Ok(Some((edge_list::parse_sets(text)?, "edges")));
        } else if !graph6::is_meant(first) {
            return Ok(Some((edge_list::parse(text)?, "edges")));
        }
    }
    let draft = graph6::parse(first).map_err(|error| error.at_line(number))?;
    if let Some((number, _)) = lines.next() {
        return Err(Error::new("a second graph, where one is expected").at_line(number));
    }
    Ok(Some((draft, "graph6")))
}

fn refuse_foreign(text: &str) -> Result<()> {
    let is_statement = |line: &&str| !(line.is_empty() || *line == "c" || line.starts_with("c "));
    let first = text.lines().map(str::trim).find(is_statement).unwrap_or_default();
    let begins =
        |start: &str| first.get(..start.len()).is_some_and(|it| it.eq_ignore_ascii_case(start));
    let cause = match FOREIGN.iter().find(|(start, _)| begins(start)) {
        Some((_, format)) => format!(
            "this is {format}, which is no format for boards: write node-link JSON (networkx's \
             `node_link_data`), DOT or an edge list"
        ),
        None if begins("```") => "a Markdown fence: remove it".to_owned(),
        None => return Ok(()),
    };
    Err(Error::new(cause).at_slice(text, first))
}
