//! Which format a board's file has: its extension says, or else its first token.

use std::path::Path;

use super::{dot, edge_list, graph6};
use crate::{Error, Result};

/// A format of a board or a graph.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BoardFormat {
    /// A board file, or networkx's JSON.
    Json,
    /// Graphviz's DOT.
    Dot,
    /// graph6, sparse6 or digraph6.
    Nauty,
    /// A table of edges, whose first row may be a heading.
    Csv,
    /// Two names on each line, and perhaps weights.
    Edges,
    /// A vertex and its neighbours on each line.
    Adjacency,
}

impl BoardFormat {
    const ALL: [Self; 6] =
        [Self::Json, Self::Dot, Self::Nauty, Self::Csv, Self::Edges, Self::Adjacency];

    /// Its name for `--format`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Json => "json",
            Self::Dot => "dot",
            Self::Nauty => "nauty",
            Self::Csv => "csv",
            Self::Edges => "edges",
            Self::Adjacency => "adjacency",
        }
    }

    fn of_extension(extension: &str) -> Option<Self> {
        match extension {
            "json" => Some(Self::Json),
            "dot" | "gv" => Some(Self::Dot),
            "g6" | "s6" | "d6" | "graph6" | "sparse6" | "digraph6" => Some(Self::Nauty),
            "csv" | "tsv" => Some(Self::Csv),
            "edges" | "edgelist" => Some(Self::Edges),
            "adjlist" => Some(Self::Adjacency),
            _ => None,
        }
    }

    /// The format that a file's extension names, before any `.gz`.
    pub(crate) fn of_path(path: &Path) -> Option<Self> {
        let name = path.file_name()?.to_string_lossy().to_ascii_lowercase();
        Self::of_extension(name.trim_end_matches(".gz").rsplit_once('.')?.1)
    }

    /// The format that a text begins as. With `has_sets`, a word on its own is a set.
    pub(crate) fn of_text(text: &str, has_sets: bool) -> Self {
        let first = text.trim_start().lines().next().unwrap_or_default();
        if graph6::starts_stream(first) || first.starts_with(">>") {
            Self::Nauty
        } else if first.starts_with(['{', '[']) {
            Self::Json
        } else if dot::is_meant(text) {
            Self::Dot
        } else if graph6::is_meant(first) && !has_sets {
            Self::Nauty
        } else if text.lines().nth(1).is_some_and(|line| line.starts_with("# GMT ")) {
            // networkx's `write_adjlist` puts the time in its second line.
            Self::Adjacency
        } else if edge_list::is_comma_separated(text) {
            Self::Csv
        } else {
            Self::Edges
        }
    }
}

impl std::str::FromStr for BoardFormat {
    type Err = Error;

    /// Its name, or one of its extensions.
    fn from_str(name: &str) -> Result<Self> {
        match Self::of_extension(name) {
            Some(format) => Ok(format),
            None => Error::choose("format", name, Self::ALL, |format| format.name()),
        }
    }
}
