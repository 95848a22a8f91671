//! Writing nauty's formats.

use itertools::Itertools;

use super::{Kind, bare, split};
use crate::Result;
use crate::diagram::file::rewrite::{cannot_hold, ends};
use crate::diagram::graph::Graph;

/// A matrix for more vertices than so would be larger than the playground reads.
const MAX_MATRIX_ORDER: usize = 10_000;

/// A graph in the format of the one in `source`, with its vertices numbered in their order.
pub(in crate::diagram::file) fn write(source: &str, graph: &Graph) -> Result<String> {
    let (line, order) = (source.trim(), graph.names.len());
    let kind = split(line)?.kind;
    if graph.is_directed != (kind == Kind::Digraph) {
        return Err(cannot_hold(if graph.is_directed { "arcs" } else { "undirected edges" }));
    }
    let edges = graph.edges.iter().map(|&edge| ends(graph, edge)).collect_vec();
    let (sign, mut bits) = match kind {
        Kind::Sparse => (":", sparse(order, edges)),
        Kind::Graph => ("", matrix(graph, edges)?),
        Kind::Digraph => ("&", matrix(graph, edges)?),
    };
    bits.resize(bits.len().next_multiple_of(6), false);
    let size = match order {
        0..63 => binary(order, 6).collect_vec(),
        _ => binary(63, 6).chain(binary(order, 18)).collect(),
    };
    let character =
        |six: &[bool]| char::from(six.iter().fold(0, |sum, &bit| 2 * sum + u8::from(bit)) + 63);
    let data: String = size.chunks(6).chain(bits.chunks(6)).map(character).collect();
    Ok(format!("{}{sign}{data}\n", &line[..line.len() - bare(line).len()]))
}

fn binary(number: usize, width: u32) -> impl Iterator<Item = bool> {
    (0..width).rev().map(move |bit| number >> bit & 1 == 1)
}

fn matrix(graph: &Graph, edges: Vec<(usize, usize)>) -> Result<Vec<bool>> {
    let (order, is_directed) = (graph.names.len(), graph.is_directed);
    if order > MAX_MATRIX_ORDER {
        return Err(cannot_hold("so many vertices"));
    }
    let triangle = |side: usize| side * side.saturating_sub(1) / 2;
    let mut bits = vec![false; if is_directed { order * order } else { triangle(order) }];
    for (from, to) in edges {
        let place = if is_directed { from * order + to } else { triangle(to) + from };
        if from == to && !is_directed || std::mem::replace(&mut bits[place], true) {
            return Err(cannot_hold(if from == to { "a loop" } else { "parallel edges" }));
        }
    }
    Ok(bits)
}

fn sparse(order: usize, mut edges: Vec<(usize, usize)>) -> Vec<bool> {
    let width = usize::BITS - order.saturating_sub(1).leading_zeros();
    let (mut bits, mut current) = (Vec::new(), 0);
    edges.sort_by_key(|&(lower, higher)| (higher, lower));
    for (lower, higher) in edges {
        if higher > current + 1 {
            bits.extend(std::iter::once(true).chain(binary(higher, width)));
        }
        bits.extend(std::iter::once(higher == current + 1).chain(binary(lower, width)));
        current = higher;
    }
    // Here a padding of ones alone would read as a loop on the last vertex.
    let padding = bits.len().next_multiple_of(6) - bits.len();
    if order == 1 << width && current + 2 == order && padding > width as usize {
        bits.push(false);
    }
    bits.resize(bits.len().next_multiple_of(6), true);
    bits
}
