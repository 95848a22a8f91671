//! A row: the fields on one line of an edge list.

use crate::{Error, Result};

const ARROWS: [(&str, bool); 3] = [("->", true), ("→", true), ("--", false)];

pub(super) struct Row<'a> {
    pub(super) line: &'a str,
    pub(super) fields: Vec<&'a str>,
    pub(super) is_directed: Option<bool>,
    /// Whether networkx's `{…}` ends the line.
    pub(super) has_attributes: bool,
}

/// The rows of a text, without its blank lines and comments.
pub(super) fn rows(text: &str) -> impl Iterator<Item = Result<Row<'_>>> {
    let has_spaced_names = [',', ';', '\t'].into_iter().any(|sign| parts_every_line(text, sign));
    text.lines().filter_map(move |line| match Row::split(line, has_spaced_names) {
        Ok(row) => (!row.fields.is_empty()).then_some(Ok(row)),
        Err(cause) => Some(Err(Error::new(cause).at_slice(text, line))),
    })
}

/// The lines that are neither blank nor comments.
pub(in crate::diagram::file) fn statements(text: &str) -> impl Iterator<Item = &str> {
    text.lines().map(str::trim).filter(|line| !line.is_empty() && !is_comment(line))
}

/// Whether a comma or a semicolon parts the first row, or else all those under a title.
pub(in crate::diagram::file) fn is_comma_separated(text: &str) -> bool {
    let is_parted = |line: &str| {
        let after = split_field(line, true).map_or(line, |(_, after)| after.trim_start());
        after.strip_prefix([',', ';']).is_some_and(|rest| statements(rest).next().is_some())
    };
    let has_title = statements(text).nth(2).is_some() && statements(text).skip(1).all(is_parted);
    has_title || statements(text).next().is_some_and(is_parted)
}

/// Whether every line has this delimiter with no blank beside it, as a program writes it.
fn parts_every_line(text: &str, delimiter: char) -> bool {
    statements(text).all(|line| {
        let first = split_field(line, true);
        let after = first.ok().and_then(|(_, after)| after.strip_prefix(delimiter));
        after.is_some_and(|after| {
            after.starts_with(|next: char| !next.is_whitespace() && !"#%/{".contains(next))
        })
    })
}

impl<'a> Row<'a> {
    /// Whether nothing shows that this is an edge.
    pub(super) fn is_bare(&self) -> bool {
        self.is_directed.is_none() && !self.has_attributes
    }

    fn split(line: &'a str, has_spaced_names: bool) -> Result<Self, &'static str> {
        let mut row = Self { line, fields: Vec::new(), is_directed: None, has_attributes: false };
        let (mut rest, mut gaps) = (line.trim(), [None; 2]);
        while !rest.trim_start_matches([',', ';', ' ', '\t']).is_empty() && !is_comment(rest) {
            // networkx ends a line with the edge's attributes.
            if row.fields.len() >= 2 && rest.trim_start_matches('"').starts_with('{') {
                let is_closed = rest.trim_end_matches(['"', ',', ';']).ends_with('}');
                row.has_attributes = true;
                return if is_closed { Ok(row) } else { Err("a `{` is not closed") };
            }
            if row.fields.is_empty() && rest.starts_with('{') {
                return Err("a board in JSON can have no comment or other text before its `{`");
            }
            // Else `New York,Boston` would be an edge from New to York.
            if row.fields.len() == 2 && gaps[0] != gaps[1] {
                return Err("the separators on this line differ; quote a name with spaces");
            }
            let (field, after) = split_field(rest, has_spaced_names)?;
            row.fields.push(field);
            rest = after.trim_start();
            let arrow = ARROWS.iter().find(|(arrow, _)| rest.starts_with(arrow));
            rest = match arrow {
                Some(_) if rest.starts_with("---") => return Err("an edge is `--` or `->`"),
                Some(&(arrow, is_directed)) if row.fields.len() == 1 => {
                    row.is_directed = Some(is_directed);
                    &rest[arrow.len()..]
                }
                Some(_) => return Err("an edge list has one edge on each line"),
                None => rest.strip_prefix([',', ';']).unwrap_or(rest),
            }
            .trim_start();
            let gap = &after[..after.len() - rest.len()];
            gaps = [gaps[1], [',', ';', '\t'].into_iter().find(|&sign| gap.contains(sign))];
        }
        Ok(row)
    }
}

pub(in crate::diagram::file) fn is_comment(text: &str) -> bool {
    text.starts_with(['#', '%']) || text.starts_with("//")
}

/// The first name in a text, and what follows it. A quoted name or a tuple may hold separators.
fn split_field(text: &str, has_spaced_names: bool) -> Result<(&str, &str), &'static str> {
    if let Some(quoted) = text.strip_prefix('"') {
        return quoted.split_once('"').ok_or("a quotation mark is not closed");
    }
    let (mut depth, mut is_index) = (0_usize, false);
    for (place, sign) in text.char_indices() {
        let is_arrow = || ARROWS.iter().any(|(arrow, _)| text[place..].starts_with(arrow));
        let goes_on = || {
            text[place + 1..]
                .starts_with(|next: char| next.is_alphanumeric() || "('".contains(next))
        };
        match sign {
            '(' => depth += 1,
            // `x[1]` is a name, where `b[color=red]` is DOT.
            '[' if depth == 0 && place > 0 => (depth, is_index) = (1, true),
            '=' if is_index => return Err("an edge list has no attributes in `[…]`"),
            '[' if is_index => depth += 1,
            ']' if is_index && depth > 0 => (depth, is_index) = (depth - 1, depth > 1),
            ')' if depth > 0 => depth -= 1,
            _ if depth > 0 => {}
            ' ' if has_spaced_names && goes_on() => {}
            ')' | '[' | ']' | '{' | '}' | '<' | '>' | '#' | '\u{feff}' => {
                return Err(
                    "read as an edge list, this has a stray sign; quote a name that holds one",
                );
            }
            ':' if text[place + 1..].starts_with(char::is_whitespace) => {
                return Err("this looks like an adjacency list: write one edge on each line");
            }
            _ if sign.is_whitespace() || matches!(sign, ',' | ';') || is_arrow() => {
                return if place > 0 { Ok(text.split_at(place)) } else { Err("a name is missing") };
            }
            _ => {}
        }
    }
    if depth == 0 { Ok((text, "")) } else { Err("a bracket is not closed") }
}
