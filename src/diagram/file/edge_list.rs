//! Lists as networkx and people write them: on each line an edge, a set, or a vertex's neighbours.
//!
//! Any text could pass for one, so a line that may mean something else is an error.

#[cfg(feature = "playground")]
pub(super) mod rewrite;
mod row;
mod weights;

use self::row::{Row, rows};
pub(super) use self::row::{is_comma_separated, is_comment, statements};
use super::draft::{Draft, drop_mirrored};
use super::heading::{Heading, doubt};
use super::spelling::List;
use super::{BoardFormat, Hints};
use crate::{Error, Result};

pub(super) fn parse(text: &str, hints: Hints) -> Result<Draft> {
    let line = statements(text).next();
    let line = line.ok_or_else(|| Error::new("no board: the file holds only comments"))?;
    let first = rows(text).next().transpose();
    let shows_edge = matches!(&first, Ok(Some(row)) if !row.is_bare());
    let known = first.iter().flatten().find_map(|row| Heading::known(&row.fields));
    let known = known.filter(|_| !shows_edge && hints.heading != Some(false));
    let is_open = hints.heading.is_none() && !shows_edge;
    if is_open && known.is_none() && hints.format_of(text) == BoardFormat::Csv {
        return Err(doubt(text, line, "a heading"));
    }
    let first = first?.ok_or_else(|| Error::new("no board: the file holds no name"))?;
    if hints.has_sets && known.is_none() && first.is_directed.is_none() {
        return parse_sets(text, hints);
    }
    let heading = known.or(Heading::any(&first.fields).filter(|_| hints.heading == Some(true)));
    let mut first_weighted = None;
    let draft =
        each_row(text, Hints { heading: Some(heading.is_some()), ..hints }, |list, row| {
            if row.fields.len() > 2 {
                first_weighted.get_or_insert(row.line);
            }
            add_edge(list, row, heading.as_ref())
        })?;
    let first_may_be = match &heading {
        _ if !is_open => None,
        Some(heading) => heading.may_be_edge(&draft).then_some("a heading"),
        None if counts_the_rest(&first, &draft) => Some("the numbers of vertices and edges"),
        None => stands_apart(&first, &draft).then_some("a heading"),
    };
    if let Some(what) = first_may_be {
        return Err(doubt(text, line, what));
    }
    if let Some(line) = first_weighted
        && heading.is_none()
        && hints.format != Some(BoardFormat::Edges)
    {
        weights::refuse_if_vertices(text, line)?;
    }
    Ok(draft)
}

fn add_edge(list: &mut List, row: &Row, heading: Option<&Heading>) -> Result<()> {
    if let Some(is_arc) = row.is_directed
        && *list.draft.is_directed.get_or_insert(is_arc) != is_arc
    {
        return Err(Error::new("the edge list mixes `->` and `--`"));
    }
    match heading {
        Some(heading) => list.edge(heading.ends(&row.fields)?),
        None => list.edge(weights::ends(row)?),
    }
}

pub(super) fn parse_adjacency(text: &str, hints: Hints) -> Result<Draft> {
    let mut draft = each_row(text, hints, |list, row| {
        list.vertex(row.fields[0])?;
        row.fields[1..].iter().try_for_each(|neighbour| list.edge([row.fields[0], neighbour]))
    })?;
    if hints.is_undirected {
        drop_mirrored(&mut draft.graph.edges, |&edge| edge);
    }
    Ok(draft)
}

fn parse_sets(text: &str, hints: Hints) -> Result<Draft> {
    each_row(text, hints, |list, row| {
        if let [_, _, last] = row.fields[..]
            && last.contains('.')
            && last.parse::<f64>().is_ok()
        {
            return Err(Error::new(format!(
                "`{last}` may be a weight, but in this game each line is a set: put the heading \
                 `source target weight` above a list of edges"
            )));
        }
        let members = row.fields.iter().map(|name| list.vertex(name)).collect::<Result<_>>()?;
        list.draft.set(members)
    })
}

/// Has `add` build a graph, and gives its errors the place of their row.
fn each_row<'a>(
    text: &'a str,
    hints: Hints,
    mut add: impl FnMut(&mut List, &Row<'a>) -> Result<()>,
) -> Result<Draft> {
    let mut list = List::new(hints.max_size);
    for row in rows(text).skip(usize::from(hints.heading == Some(true))) {
        let row = row?;
        add(&mut list, &row).map_err(|error| error.at_slice(text, row.line))?;
    }
    Ok(list.draft)
}

/// Whether the first row, taken as `VERTICES EDGES`, describes the rest.
fn counts_the_rest(first: &Row, draft: &Draft) -> bool {
    let (names, edges) = (&draft.graph.names, &draft.graph.edges[1..]);
    let (Ok(order), Ok(size)) =
        (first.fields[0].parse::<usize>(), first.fields[1].parse::<usize>())
    else {
        return false;
    };
    let is_within = |range: std::ops::Range<usize>| {
        let mut ends = edges.iter().flat_map(|&(from, to)| [from, to]);
        ends.all(|end| names[end].parse().is_ok_and(|number| range.contains(&number)))
    };
    edges.len() == size && (is_within(0..order) || is_within(1..order.saturating_add(1)))
}

/// Whether the first edge joins two words, such as `u v`, and all the others join numbers; or
/// whether it looks like the top of a table, and no other edge meets it.
fn stands_apart(first: &Row, draft: &Draft) -> bool {
    let is_number = |vertex: usize| draft.graph.names[vertex].parse::<f64>().is_ok();
    let [(from, to), rest @ ..] = &draft.graph.edges[..] else { return false };
    let ends = || rest.iter().flat_map(|&(tail, head)| [tail, head]);
    let is_of_table = first.line.trim().contains('\t') || first.fields[..2] == ["V1", "V2"];
    let is_in_words = !is_number(*from) && !is_number(*to) && ends().all(is_number);
    let is_alone = is_of_table && ends().all(|end| end != *from && end != *to);
    !rest.is_empty() && (is_in_words || is_alone)
}
