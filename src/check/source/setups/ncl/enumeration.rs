//! Every small and/or graph, with every legal position and every target, up to renaming.

use itertools::{Itertools, iproduct};

use super::{Arc, is_legal, misfit};

/// The target is the first arc.
pub(super) fn of_size(vertices: usize) -> impl Iterator<Item = Vec<Arc>> {
    let ends = (0..vertices).array_combinations();
    let kinds = iproduct!(ends, [1, 2]).map(|([tail, head], weight)| Arc { tail, head, weight });
    let graphs = kinds.combinations_with_replacement(vertices * 3 / 2);
    let graphs = graphs.filter(move |arcs| misfit(vertices, arcs).is_none());
    let graphs = graphs.unique_by(move |arcs| {
        let undirected = |arcs: Vec<Arc>| {
            arcs.into_iter().map(|arc| arc.min(arc.turned())).sorted().collect_vec()
        };
        renamings(vertices, arcs).map(undirected).min()
    });
    let positions = graphs
        .flat_map(|arcs| arcs.into_iter().map(|arc| [arc, arc.turned()]).multi_cartesian_product());
    let instances = positions.filter(|arcs| is_legal(arcs)).flat_map(move |arcs| {
        (0..arcs.len()).filter_map(move |target| {
            let spelt = |mut arcs: Vec<Arc>| {
                arcs.swap(0, target);
                arcs[1..].sort_unstable();
                arcs
            };
            renamings(vertices, &arcs).map(spelt).min()
        })
    });
    instances.unique()
}

fn renamings(vertices: usize, arcs: &[Arc]) -> impl Iterator<Item = Vec<Arc>> {
    let images = (0..vertices).permutations(vertices);
    images.map(|image| arcs.iter().map(|arc| arc.renumbered(|vertex| image[vertex])).collect())
}
