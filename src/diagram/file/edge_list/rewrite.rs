//! Writing an edited graph as the list that it came from.

use itertools::Itertools;

use super::row::{Row, is_comment, rows};
use crate::Result;
use crate::diagram::file::Hints;
use crate::diagram::file::heading::Heading;
use crate::diagram::file::rewrite::{Edit, Patches, range_of};
use crate::diagram::graph::Graph;

/// Rows stay as they are, with their weights. A new one is made like the last, with the weight 1.
pub(in crate::diagram::file) fn edges(text: &str, edit: &Edit) -> Result<String> {
    let rows: Vec<Row> = rows(text).collect::<Result<_>>()?;
    let (heading, body) = rows.split_at(rows.len() - edit.old.edges.len());
    let heading = heading.first().and_then(|row| Heading::known(&row.fields));
    let columns = heading.map_or([0, 1], |heading| heading.ends);
    let field = |row: &Row, column: usize| {
        let range = range_of(text, row.fields[column]);
        let quote = usize::from(text[..range.start].ends_with('"'));
        range.start - quote..range.end + quote
    };
    let mut patches = Patches::default();
    for ((row, &(from, to)), kept) in body.iter().zip(&edit.old.edges).zip(&edit.kept) {
        if kept.is_none() {
            let line = range_of(text, row.line);
            patches.put(line.start..text.len().min(line.end + 1), "");
            continue;
        }
        for (column, vertex) in columns.into_iter().zip([from, to]) {
            if let Some(name) = edit.renamed(vertex) {
                patches.put(field(row, column), spelt(name));
            }
        }
    }
    let mut written = patches.apply(text, 0..text.len());
    if !written.is_empty() && !written.ends_with('\n') {
        written.push('\n');
    }
    let last = rows.last().expect("a list that was read has a row");
    for &(from, to) in &edit.added {
        let mut patches = Patches::default();
        for column in 0..last.fields.len() {
            let end = columns.iter().position(|&end| end == column).map(|end| [from, to][end]);
            let name = end.map_or("1".to_owned(), |end| spelt(&edit.new.names[end]));
            patches.put(field(last, column), name);
        }
        written +=
            &patches.apply(text, field(last, 0).start..field(last, last.fields.len() - 1).end);
        written += if last.has_attributes { " {}\n" } else { "\n" };
    }
    Ok(written)
}

pub(in crate::diagram::file) fn adjacency(text: &str, graph: &Graph) -> String {
    let mut rows = graph.vertices().map(|vertex| vec![vertex]).collect_vec();
    graph.edges.iter().for_each(|&(from, to)| rows[from].push(to));
    under_heading(text, false, graph, &rows)
}

pub(in crate::diagram::file) fn sets(text: &str, hints: Hints, graph: &Graph) -> String {
    under_heading(text, hints.heading == Some(true), graph, &graph.sets)
}

/// These rows, under the comments and any heading that the text begins with.
fn under_heading(text: &str, has_heading: bool, graph: &Graph, rows: &[Vec<usize>]) -> String {
    let comments = text.lines().take_while(|line| line.trim().is_empty() || is_comment(line));
    let top = text.lines().take(comments.count() + usize::from(has_heading)).map(str::to_owned);
    let row = |row: &Vec<usize>| row.iter().map(|&vertex| spelt(&graph.names[vertex])).join(" ");
    top.chain(rows.iter().map(row)).map(|line| line + "\n").collect()
}

/// A name, in quotation marks if it needs them.
fn spelt(name: &str) -> String {
    let is_bare = rows(name).next().is_some_and(|row| row.is_ok_and(|row| row.fields == [name]));
    if is_bare { name.to_owned() } else { format!("\"{name}\"") }
}
