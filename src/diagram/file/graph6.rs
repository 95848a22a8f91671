//! nauty's graph6, sparse6 and digraph6: one graph on a line, six bits in each printable byte.
//!
//! Vertices are named by their numbers, from 0.

#[cfg(feature = "playground")]
pub(super) mod write;

use super::draft::Draft;
use crate::error::excerpt;
use crate::files::{MAX_LINE_BYTES, refuse_if_too_long};
use crate::{Error, Result};

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Graph,
    Sparse,
    Digraph,
}

struct Encoded<'a> {
    kind: Kind,
    order: usize,
    bytes: &'a [u8],
}

/// A line without its optional header.
pub(crate) fn bare(line: &str) -> &str {
    let line = line.trim();
    let headers = [">>graph6<<", ">>sparse6<<", ">>digraph6<<"];
    headers.iter().find_map(|header| line.strip_prefix(header)).unwrap_or(line)
}

/// Whether a line is a whole graph. Its length keeps it apart from a `{` or a `graph` on its own.
fn is_graph(line: &str) -> bool {
    split(line).is_ok()
}

/// Whether a first line is a graph, or is so long that it must be the start of one.
pub(crate) fn starts_stream(line: &str) -> bool {
    if line.len() > MAX_LINE_BYTES / 2 {
        return is_meant(&line[..line.floor_char_boundary(1000)]);
    }
    is_graph(line)
}

/// Whether a line is a graph, even a damaged one.
pub(crate) fn is_meant(line: &str) -> bool {
    line.trim().starts_with(">>") || line.trim().trim_start_matches([':', '&']).bytes().all(is_data)
}

fn is_data(byte: u8) -> bool {
    (63..=126).contains(&byte)
}

fn split(line: &str) -> Result<Encoded<'_>> {
    let (kind, name, data) = match bare(line).as_bytes() {
        [b':', data @ ..] => (Kind::Sparse, "sparse6", data),
        [b'&', data @ ..] => (Kind::Digraph, "digraph6", data),
        [b';', ..] => return Err(Error::new("incremental sparse6 is not supported")),
        data => (Kind::Graph, "graph6", data),
    };
    let invalid = |cause: &str| Error::new(format!("`{}` is not {name}: {cause}", excerpt(line)));
    if !data.iter().copied().all(is_data) {
        return Err(invalid("only the characters from `?` to `~` may occur"));
    }
    let parts = match data {
        [126, 126, rest @ ..] => rest.split_at_checked(6),
        [126, rest @ ..] => rest.split_at_checked(3),
        _ => data.split_at_checked(1),
    };
    let (digits, bytes) = parts.ok_or_else(|| invalid("it is cut off"))?;
    let order = digits.iter().fold(0, |order, digit| order << 6 | u128::from(digit - 63));
    let bit_count = match kind {
        Kind::Graph => order * order.saturating_sub(1) / 2,
        Kind::Digraph => order * order,
        Kind::Sparse => bytes.len() as u128 * 6,
    };
    let (needed, found) = (bit_count.div_ceil(6), bytes.len() as u128);
    if needed != found {
        let cause = format!("{order} vertices need {needed} more characters, but it has {found}");
        return Err(invalid(&cause));
    }
    if bytes
        .last()
        .is_some_and(|last| u128::from((last - 63).trailing_zeros()) < found * 6 - bit_count)
    {
        return Err(invalid("its last character has bits past the matrix"));
    }
    Ok(Encoded { kind, order: usize::try_from(order).unwrap_or(usize::MAX), bytes })
}

/// The one graph in a text.
pub(super) fn parse_one(text: &str, max_size: Option<usize>) -> Result<Draft> {
    let mut lines = (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty());
    let (number, first) = lines.next().unwrap_or((1, text));
    let draft = parse(first, max_size).map_err(|error| error.at_line(number))?;
    match lines.next() {
        Some((number, _)) => {
            Err(Error::new("a second graph, where one is expected").at_line(number))
        }
        None => Ok(draft),
    }
}

pub(crate) fn parse(line: &str, max_size: Option<usize>) -> Result<Draft> {
    refuse_if_too_long(line.as_bytes())?;
    let Encoded { kind, order, bytes } = split(line)?;
    let bits =
        bytes.iter().flat_map(|byte| (0..6).rev().map(move |bit| (byte - 63) >> bit & 1 == 1));
    let matrix_edges =
        if kind == Kind::Sparse { 0 } else { bits.clone().filter(|&bit| bit).count() };
    let mut draft = Draft::new(Some(kind == Kind::Digraph), max_size);
    draft.admit(order, matrix_edges)?;
    for vertex in 0..order {
        draft.graph.add_vertex(vertex.to_string());
    }
    if kind == Kind::Sparse {
        return read_sparse(&mut draft, order, bits).and(Ok(draft));
    }
    // A digraph lists its matrix by rows, and a graph its upper triangle by columns.
    let is_digraph = kind == Kind::Digraph;
    let pairs = (0..order).flat_map(|outer| {
        let pair = move |inner| if is_digraph { (outer, inner) } else { (inner, outer) };
        (0..if is_digraph { order } else { outer }).map(pair)
    });
    draft.graph.edges.extend(pairs.zip(bits).filter_map(|(pair, bit)| bit.then_some(pair)));
    Ok(draft)
}

/// Each step may advance the current vertex, and then names a later one to go to, or a neighbour.
fn read_sparse(
    draft: &mut Draft,
    order: usize,
    mut bits: impl Iterator<Item = bool>,
) -> Result<()> {
    let width = usize::BITS - order.saturating_sub(1).leading_zeros();
    let mut current = 0;
    while let Some(advance) = bits.next()
        && let Some(other) =
            (0..width).try_fold(0, |sum, _| Some(sum * 2 + usize::from(bits.next()?)))
    {
        current += usize::from(advance);
        if current.max(other) >= order {
            // Only the padding, which is less than one character, may point past the last vertex.
            if bits.count() + (width as usize) < 5 {
                break;
            }
            return Err(Error::new("the sparse6 line names a vertex that the graph does not have"));
        } else if other > current {
            current = other;
        } else {
            draft.edge(other, current)?;
        }
    }
    Ok(())
}
