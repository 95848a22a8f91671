//! Weights: numbers after an edge's two names, in a list with no heading.
//!
//! `0 1 2` may as well be a row of an adjacency list or of a matrix. So unless the format is given,
//! the numbers are skipped only where the file as a whole can be neither.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::row::{Row, rows};
use crate::error::excerpt;
use crate::{Error, Result};

fn is_number(field: &str) -> bool {
    field.parse::<f64>().is_ok() || field == "None"
}

/// The two names in a row, after which only numbers may stand.
pub(super) fn ends<'a>(row: &Row<'a>) -> Result<[&'a str; 2]> {
    match &row.fields[..] {
        &[from, to] => Ok([from, to]),
        [from, to, rest @ ..]
            if !row.has_attributes && rest.iter().all(|field| is_number(field)) =>
        {
            Ok([from, to])
        }
        _ => Err(Error::new(format!(
            "read as an edge list, `{}` should be two names; quote a name with spaces, put a \
             heading `source target weight` above further columns, or say `--format adjacency`",
            excerpt(row.line.trim())
        ))),
    }
}

/// `line` is the first with a weight.
pub(super) fn refuse_if_vertices(text: &str, line: &str) -> Result<()> {
    let rows = || rows(text).flatten().map(|row| row.fields);
    let order = rows().count();
    let is_among = |field: &str, values: &[f64]| field.parse().is_ok_and(|it| values.contains(&it));
    let may_be_matrix = rows().all(|row| row.len() == order)
        && (rows().flatten().all(|field| is_among(field, &[0.0, 1.0]))
            || rows().enumerate().all(|(place, row)| is_among(row[place], &[0.0])));
    // There each vertex has one row, and its neighbours differ and are named as the vertices are.
    let kind = |field: &str| (field.parse::<u64>().is_ok(), is_number(field));
    let kinds: FxHashSet<_> = rows().flat_map(|row| [kind(row[0]), kind(row[1])]).collect();
    let may_be_adjacency_list = rows().map(|row| row[0]).all_unique()
        && rows().all(|row| row[1..].iter().all_unique())
        && rows().flatten().all(|field| kinds.contains(&kind(field)));
    let other = if may_be_matrix {
        "a row of a matrix, which is not read"
    } else if may_be_adjacency_list {
        "a row of an adjacency list (`--format adjacency`)"
    } else if rows().all(|row| row[0] == "e") {
        "a line of a DIMACS graph, which is not read"
    } else {
        return Ok(());
    };
    Err(Error::new(format!(
        "`{}` may be an edge with a weight, or {other}. For weights, say `--format edges`, or put \
         the heading `source target weight` above them",
        excerpt(line.trim())
    ))
    .at_slice(text, line))
}
