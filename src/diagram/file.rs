//! The graph files of other tools.

mod dot;
pub(crate) mod draft;
mod edge_list;
mod format;
pub(crate) mod graph6;
mod heading;
pub(crate) mod node_link;
mod python;
pub(crate) mod resolver;
#[cfg(feature = "playground")]
pub(crate) mod rewrite;
mod spelling;
mod table;

pub use self::format::BoardFormat;

use self::draft::Draft;
use crate::{Error, Result};

/// How the formats that are not read begin. Some would else pass for an edge list.
const FOREIGN: [(&str, &str); 10] = [
    ("<?xml", "XML, such as GraphML"),
    ("<graphml", "GraphML"),
    ("<gexf", "GEXF"),
    ("graph [", "GML"),
    ("*vertices", "Pajek's format"),
    ("%%matrixmarket", "Matrix Market's format"),
    ("p edge ", "a DIMACS graph"),
    ("p cnf ", "a formula"),
    ("∃", "a formula"),
    ("∀", "a formula"),
];

/// What is known of a file besides its text.
#[derive(Clone, Copy)]
pub(crate) struct Hints {
    /// The format, if the user or the file's name has said it.
    pub(crate) format: Option<BoardFormat>,
    /// Whether a list's first row is a heading, if the user has said.
    pub(crate) heading: Option<bool>,
    /// Whether each line of a list is a set of any size.
    pub(crate) has_sets: bool,
    /// Whether the game is known, and its edges have no direction.
    pub(crate) is_undirected: bool,
    /// A lower limit on the vertices and edges together.
    pub(crate) max_size: Option<usize>,
}

impl Hints {
    pub(crate) fn format_of(self, text: &str) -> BoardFormat {
        self.format.unwrap_or_else(|| BoardFormat::of_text(text, self.has_sets))
    }

    /// Adds to an error that the text plainly begins as another format than it was read as.
    pub(crate) fn blame_format(self, text: &str, error: Error) -> Error {
        let likely = BoardFormat::of_text(text, self.has_sets);
        let is_plain = matches!(likely, BoardFormat::Json | BoardFormat::Dot);
        if !is_plain || likely == self.format_of(text) {
            return error;
        }
        let [taken, likely] = [self.format_of(text), likely].map(BoardFormat::name);
        error.followed_by(format!("It was read as {taken}: try `--format {likely}`."))
    }
}

/// The one graph in a text; `None` if it is JSON, which may hold more than a graph.
pub(crate) fn read_unless_json(text: &str, hints: Hints) -> Result<Option<Draft>> {
    if text.trim_start().is_empty() {
        return Err(Error::new("no board: the file is empty"));
    }
    refuse_foreign(text)?;
    let draft = match hints.format_of(text) {
        BoardFormat::Json => return Ok(None),
        BoardFormat::Dot => dot::parse(text, hints.max_size)?,
        BoardFormat::Nauty => graph6::parse_one(text, hints.max_size)?,
        BoardFormat::Adjacency => edge_list::parse_adjacency(text, hints)?,
        BoardFormat::Csv | BoardFormat::Edges => match table::parse_if_headed(text, hints)? {
            Some(draft) => draft,
            None => edge_list::parse(text, hints)?,
        },
    };
    Ok(Some(draft))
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
        None if begins("```") && !graph6::starts_stream(first) => {
            "a Markdown fence: remove it".to_owned()
        }
        None => return Ok(()),
    };
    Err(Error::new(cause).at_slice(text, first))
}
