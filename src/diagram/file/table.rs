//! A table: CSV with a heading, as spreadsheets and pandas write it. Each row is an edge.

#[cfg(feature = "playground")]
mod rewrite;

use csv::{Reader, ReaderBuilder, StringRecord};

use super::Hints;
use super::draft::Draft;
use super::edge_list::{is_comment, statements};
use super::heading::{Heading, doubt};
use super::spelling::List;
use crate::{Error, Result};

const DELIMITERS: [u8; 4] = *b",;\t|";

/// A text that has a heading, with at most titles and comments above it.
pub(super) struct Table<'a> {
    text: &'a str,
    delimiter: u8,
    /// The heading, as it is written.
    line: &'a str,
    heading: Heading,
}

pub(super) fn parse_if_headed(text: &str, hints: Hints) -> Result<Option<Draft>> {
    let Some(table) = Table::find(text, hints) else { return Ok(None) };
    let draft = table.read(hints.max_size, |_, _| ())?;
    if hints.heading.is_none() && table.heading.may_be_edge(&draft) {
        return Err(doubt(text, table.line, "a heading"));
    }
    Ok(Some(draft))
}

impl<'a> Table<'a> {
    pub(super) fn find(text: &'a str, hints: Hints) -> Option<Self> {
        let find = |read| DELIMITERS.into_iter().find_map(|sign| find_heading(text, sign, read));
        match hints.heading {
            Some(false) => None,
            Some(true) if !hints.has_sets => find(Heading::known).or_else(|| find(Heading::any)),
            _ => find(Heading::known),
        }
    }

    /// `on_edge` gets each row that is an edge, as it is written and as cells.
    fn read(
        &self,
        max_size: Option<usize>,
        mut on_edge: impl FnMut(&'a str, &StringRecord),
    ) -> Result<Draft> {
        let Self { text, line, .. } = *self;
        let body = &text[line.as_ptr() as usize - text.as_ptr() as usize + line.len()..];
        let (mut rows, mut row) = (reader(body, self.delimiter), StringRecord::new());
        let (mut list, mut start) = (List::new(max_size), 0);
        while rows.read_record(&mut row).map_err(Error::new)? {
            let (end, edges) = (rows.position().byte() as usize, list.draft.graph.edges.len());
            let written = body[start..end].trim_start_matches('\n');
            add_row(&mut list, &self.heading, written, &cells(&row))
                .map_err(|error| error.at_slice(text, written))?;
            if list.draft.graph.edges.len() > edges {
                on_edge(written, &row);
            }
            start = end;
        }
        Ok(list.draft)
    }
}

fn find_heading(
    text: &str,
    delimiter: u8,
    read: fn(&[&str]) -> Option<Heading>,
) -> Option<Table<'_>> {
    let lines = text.lines().filter(|line| statements(line).next().is_some());
    // A `{` or an arrow is in no title.
    let is_plain = |line: &&str| !["{", "->", "--"].iter().any(|sign| line.contains(sign));
    for line in lines.take(10).take_while(is_plain) {
        let row = reader(line, delimiter).into_records().next()?.ok()?;
        let cells = cells(&row);
        if let Some(heading) = read(&cells) {
            return Some(Table { text, delimiter, line, heading });
        } else if matches!(cells[..], [from, to, ..] if !from.is_empty() && !to.is_empty()) {
            // An edge, under which nothing is a heading.
            break;
        }
    }
    None
}

fn reader(text: &str, delimiter: u8) -> Reader<&[u8]> {
    let mut builder = ReaderBuilder::new();
    builder.delimiter(delimiter).has_headers(false).flexible(true).from_reader(text.as_bytes())
}

/// People put a blank after a comma, which hides a quotation mark from CSV.
fn cells(row: &StringRecord) -> Vec<&str> {
    fn unquoted(cell: &str) -> Option<&str> {
        cell.strip_prefix([' ', '\t'])?.trim().strip_prefix('"')?.strip_suffix('"')
    }
    row.iter().map(|cell| unquoted(cell).unwrap_or(cell.trim())).collect()
}

fn add_row(list: &mut List, heading: &Heading, written: &str, cells: &[&str]) -> Result<()> {
    // Left open, a quotation mark would swallow the rows after it.
    let is_commented = is_comment(written.trim_start());
    let has_break = cells.iter().any(|cell| cell.contains('\n'));
    let is_open = (has_break || written.starts_with('"')) && written.matches('"').count() % 2 == 1;
    if is_open || has_break && is_commented {
        return Err(Error::new("a quotation mark is not closed"));
    }
    if is_commented {
        let is_spaced = written.trim_start().trim_start_matches(['#', '%', '/']).starts_with(' ');
        if is_spaced || cells.len() != heading.width() {
            return Ok(());
        }
        return Err(Error::new(
            "this may be an edge or a comment: quote the name, or put a blank after the sign",
        ));
    }
    if cells.iter().all(|cell| cell.is_empty()) {
        return Ok(());
    }
    let names = heading.ends(cells)?;
    if !written.contains('"') && names.iter().any(|name| name.contains(" # ")) {
        return Err(Error::new("` # ` may start a comment here: remove it, or quote the name"));
    }
    list.edge(names)
}
