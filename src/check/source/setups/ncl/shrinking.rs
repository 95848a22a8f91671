//! The single steps by which an and/or graph shrinks to another.

use itertools::{Itertools, chain};

use super::{Arc, vertex_count};

/// In each, the target is the first arc. Some are illegal from the start.
pub(super) fn steps(mut arcs: Vec<Arc>, target: usize) -> impl Iterator<Item = Vec<Arc>> {
    arcs.swap(0, target);
    let vertices = 0..vertex_count(&arcs);
    let joined = linked(&arcs, arcs[0].tail, |_| true);
    let apart = vertices.clone().filter(|&vertex| !joined[vertex]).collect_vec();
    let neighbours =
        arcs.iter().map(|arc| arc.ends().into_iter().sorted().collect_vec()).collect_vec();
    let cuts = chain!((!apart.is_empty()).then_some(apart), neighbours, vertices.combinations(2));
    let light = arcs.iter().filter(|arc| arc.weight == 1);
    let without_a_light_cycle = light.map(|light| {
        let cycle = linked(&arcs, light.tail, |arc| arc.weight == 1);
        arcs.iter()
            .map(|&arc| if cycle[arc.tail] { Arc { weight: 2, ..arc } } else { arc })
            .collect_vec()
    });
    let without_a_light_cycle = without_a_light_cycle.unique().collect_vec();
    chain(cuts.unique().flat_map(move |gone| without(&arcs, &gone)), without_a_light_cycle)
}

/// For each vertex, whether arcs that count lead to it from `start`, in either direction.
fn linked(arcs: &[Arc], start: usize, counts: impl Fn(&Arc) -> bool) -> Vec<bool> {
    let mut is_linked = vec![false; vertex_count(arcs)];
    is_linked[start] = true;
    while let Some(arc) =
        arcs.iter().find(|arc| counts(arc) && is_linked[arc.tail] != is_linked[arc.head])
    {
        (is_linked[arc.tail], is_linked[arc.head]) = (true, true);
    }
    is_linked
}

/// The graphs without some vertices, with the arcs that led to those joined in pairs. `gone` is sorted.
fn without(arcs: &[Arc], gone: &[usize]) -> Vec<Vec<Arc>> {
    let stays = |vertex: usize| gone.binary_search(&vertex).is_err();
    if !arcs[0].ends().into_iter().any(stays) {
        return Vec::new();
    }
    let whole = arcs.iter().copied().filter(|arc| stays(arc.tail) && stays(arc.head)).collect_vec();
    // Each with the end that stays as its tail.
    let loose = arcs.iter().filter(|arc| stays(arc.tail) != stays(arc.head));
    let loose = loose.map(|&arc| if stays(arc.tail) { arc } else { arc.turned() }).collect_vec();
    let is_target_whole = whole.first() == Some(&arcs[0]);
    let close_up =
        |arc: &Arc| arc.renumbered(|vertex| vertex - gone.partition_point(|&it| it < vertex));
    let graph = |new: Vec<Arc>| {
        let [first, second] = if is_target_whole { [&whole, &new] } else { [&new, &whole] };
        chain(first, second).map(close_up).collect()
    };
    pairings(&loose).into_iter().map(graph).collect()
}

/// The ways to join loose ends of equal weight, in either direction. The first end is in the first arc.
fn pairings(loose: &[Arc]) -> Vec<Vec<Arc>> {
    let Some((first, rest)) = loose.split_first() else { return vec![Vec::new()] };
    let mut found = Vec::new();
    for partner in
        rest.iter().positions(|other| other.weight == first.weight && other.tail != first.tail)
    {
        let arc = Arc { head: rest[partner].tail, ..*first };
        for others in pairings(&[&rest[..partner], &rest[partner + 1..]].concat()) {
            found.extend([arc, arc.turned()].map(|arc| [&[arc], &others[..]].concat()));
        }
    }
    found
}
