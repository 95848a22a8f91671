//! Edge lists: two names on each line, as networkx and people write them.
//!
//! Any text could pass for one, so a line that may mean something else is an error.

mod row;
mod weights;

pub(super) use self::row::is_comment;
use self::row::{Row, rows};
use self::weights::Weights;
use super::draft::Draft;
use super::heading::{Heading, doubt};
use crate::{Error, Result};

pub(super) fn parse(text: &str) -> Result<Draft> {
    // networkx's `write_adjlist` puts the time in its second line.
    if text.lines().nth(1).is_some_and(|line| line.starts_with("# GMT ")) {
        return parse_lists(text, |draft, list| {
            list[1..].iter().try_for_each(|&neighbour| draft.edge(list[0], neighbour))
        });
    }
    let first = first_row(text)?;
    let heading = Heading::of(&first.fields).filter(|_| first.is_directed.is_none());
    let (mut draft, mut weights) = (Draft::new(None), Weights::default());
    for row in rows(text).skip(usize::from(heading.is_some())) {
        let row = row?;
        let ends = match &heading {
            Some(heading) => heading.ends(&row.fields),
            None => weights.ends(&row),
        };
        ends.and_then(|ends| add_edge(&mut draft, ends, row.is_directed))
            .map_err(|error| error.at_slice(text, row.line))?;
    }
    let first_may_be = match heading {
        Some(heading) => heading.may_be_edge(&draft).then_some("a heading"),
        None if !first.is_bare() => None,
        None if counts_the_rest(&first, &draft) => Some("the numbers of vertices and edges"),
        None => stands_apart(&draft).then_some("a heading"),
    };
    match first_may_be {
        Some(what) => Err(doubt(text, first.line, what)),
        None => weights.refuse_if_vertices(text).and(Ok(draft)),
    }
}

/// Reads each line as a set.
pub(super) fn parse_sets(text: &str) -> Result<Draft> {
    let first = first_row(text)?;
    if Heading::of(&first.fields).is_some() || first.is_directed.is_some() {
        return parse(text);
    }
    parse_lists(text, |draft, members| {
        let last = members.last().map_or("", |&last| &draft.graph.names[last]);
        if members.len() == 3 && last.contains('.') && last.parse::<f64>().is_ok() {
            return Err(Error::new(format!(
                "`{last}` may be a weight, but in this game each line is a set: put the heading \
                 `source target weight` above a list of edges"
            )));
        }
        draft.set(members)
    })
}

/// Gives the vertices of each line to `add`.
fn parse_lists(text: &str, add: impl Fn(&mut Draft, Vec<usize>) -> Result<()>) -> Result<Draft> {
    let mut draft = Draft::new(None);
    for row in rows(text) {
        let row = row?;
        let list: Result<_> = row.fields.iter().map(|&name| draft.vertex(name)).collect();
        list.and_then(|list| add(&mut draft, list))
            .map_err(|error| error.at_slice(text, row.line))?;
    }
    Ok(draft)
}

fn first_row(text: &str) -> Result<Row<'_>> {
    rows(text).next().ok_or_else(|| Error::new("no board: the file holds only comments"))?
}

fn add_edge(draft: &mut Draft, ends: [&str; 2], is_arc: Option<bool>) -> Result<()> {
    if is_arc.is_some_and(|is_arc| *draft.is_directed.get_or_insert(is_arc) != is_arc) {
        return Err(Error::new("the edge list mixes `->` and `--`"));
    }
    let [from, to] = ends.map(|name| draft.vertex(name));
    draft.edge(from?, to?)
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

/// Whether the first edge joins two words, such as `u v`, and all the others join numbers.
fn stands_apart(draft: &Draft) -> bool {
    let is_number = |vertex: usize| draft.graph.names[vertex].parse::<i64>().is_ok();
    let [(from, to), rest @ ..] = &draft.graph.edges[..] else { return false };
    !(is_number(*from) || is_number(*to) || rest.is_empty())
        && rest.iter().all(|&(from, to)| is_number(from) && is_number(to))
}
