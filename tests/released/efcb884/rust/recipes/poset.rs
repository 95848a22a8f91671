//! Node Kayles to poset games, after Grier. The same player wins.
//!
//! The poset has three levels: a *bottom* for each edge, the vertices, and a *top* for each edge. An
//! edge's top is above its two ends, and its bottom is below all other vertices. Once both ends of an
//! edge are taken, the opponent takes its bottom and leaves an even number of bottoms and nothing else.
//! So the players must take vertices as in Node Kayles, and then the bottoms, of which there are an odd
//! number, decide nothing.

use itertools::Itertools;

use reductio::Result;
use reductio::diagram::Graph;
use reductio::gadget::Gadgets;
use reductio::games::{Ruleset, Setup};
use reductio::reduce::{Recipe, refuse_if_too_large, unused_prefix};

pub(super) const RECIPE: Recipe =
    Recipe::from_game("poset", Ruleset::NODE_KAYLES, Ruleset::POSET, build)
        .with_summary("Node Kayles to a poset game of three levels")
        .reconstructed("after Grier (ICALP 2013)")
        .with_claims(&["simple", "bipartite", "connected", "size<=(v + 8)(e + 8)"]);

fn build(source: &Setup, _: &Gadgets) -> Result<Setup> {
    let source = source.graph();
    let mut poset = Graph::directed();
    source.names().iter().for_each(|name| _ = poset.add_vertex(name));
    let mut edges = Vec::new();
    for (one, neighbours) in source.neighbours().into_iter().enumerate() {
        edges.extend(neighbours.into_iter().filter(|&other| one < other).map(|other| (one, other)));
    }

    // Two cliques are two moves, so they change no winner. They make the number of edges odd, and
    // leave each vertex an edge that it is not on.
    let pad = unused_prefix(source, "pad");
    let sizes = if edges.len().is_multiple_of(2) { [2, 4] } else { [2, 2] };
    for (letter, size) in ["a", "b"].into_iter().zip(sizes) {
        let clique: Vec<usize> =
            (1..=size).map(|number| poset.add_vertex(format!("{pad}{letter}{number}"))).collect();
        edges.extend(clique.into_iter().array_combinations().map(|[one, other]| (one, other)));
    }

    let vertices = poset.vertices();
    refuse_if_too_large(vertices.len().saturating_mul(edges.len()), "edges")?;
    let [top_prefix, bottom_prefix] = ["top", "bottom"].map(|word| unused_prefix(source, word));
    for (index, &(one, other)) in edges.iter().enumerate() {
        let top = poset.add_vertex(format!("{top_prefix}{}", index + 1));
        let bottom = poset.add_vertex(format!("{bottom_prefix}{}", index + 1));
        for vertex in vertices.clone() {
            if vertex == one || vertex == other {
                poset.add_edge(vertex, top);
            } else {
                poset.add_edge(bottom, vertex);
            }
        }
    }
    Ok(Setup::on(Ruleset::POSET, poset))
}
