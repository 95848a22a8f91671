//! Guessing which vertex of a gadget stands for which vertex of its model. No proof rests on the guess.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use itertools::{Itertools, iproduct};
use rustc_hash::FxHashMap;

use crate::gadget::Gadget;
use crate::game::Player;

/// Pairing by shape takes time with the cube of the vertices. Larger gadgets are paired by name alone.
const MAX_VERTICES_BY_SHAPE: usize = 256;

/// The members of a set, or the ends of an edge. They are in order, unless it is an arc.
pub(super) type LinkMembers = Vec<usize>;

/// For each vertex of the gadget, its vertex in the model, if it has one.
pub(super) type Pairing = Vec<Option<usize>>;

/// The owners of a vertex's colour or guards.
pub(super) fn pieces_on(gadget: &Gadget, vertex: usize) -> [bool; 2] {
    Player::BOTH.map(|owner| {
        gadget.colours().contains(&(vertex, owner))
            || gadget.guards.iter().any(|guard| (guard.vertex, guard.owner) == (vertex, owner))
    })
}

fn by_port(gadget: &Gadget, model: &Gadget) -> Pairing {
    let mut pairing = vec![None; gadget.names().len()];
    for (&ours, &theirs) in gadget.ports.iter().zip(&model.ports) {
        pairing[ours] = Some(theirs);
    }
    pairing
}

pub(super) fn by_name(gadget: &Gadget, model: &Gadget) -> Pairing {
    let in_model: FxHashMap<&String, usize> = model.names().iter().zip(0..).collect();
    let mut pairing = by_port(gadget, model);
    for (vertex, name) in gadget.names().iter().enumerate() {
        let fits = |&other: &usize| {
            !model.ports.contains(&other) && pieces_on(gadget, vertex) == pieces_on(model, other)
        };
        pairing[vertex] = pairing[vertex].or(in_model.get(name).copied().filter(fits));
    }
    pairing
}

/// Grows the pairing from the ports. Each time it takes the two vertices with the most paired
/// neighbours in common, and of those the two whose surroundings look alike for the longest way.
pub(super) fn by_shape(gadget: &Gadget, model: &Gadget) -> Pairing {
    let mut pairing = by_port(gadget, model);
    let [ours, theirs] = [gadget, model].map(|gadget| gadget.names().len());
    if ours.max(theirs) > MAX_VERTICES_BY_SHAPE {
        return pairing;
    }
    let colours = [gadget, model].map(|gadget| refined_colours(gadget, ours.min(theirs)));
    let likeness = |&(one, other): &(usize, usize)| {
        colours[0][one].iter().zip(&colours[1][other]).take_while(|(a, b)| a == b).count()
    };
    let inner = |gadget: &Gadget| {
        (0..gadget.names().len()).filter(|vertex| !gadget.ports.contains(vertex)).collect_vec()
    };
    let mut candidates = iproduct!(inner(gadget), inner(model))
        .map(|pair| (pair, likeness(&pair)))
        .filter(|&((one, other), _)| pieces_on(gadget, one) == pieces_on(model, other))
        .collect_vec();
    let neighbours = [gadget, model].map(neighbours);
    let mut in_common = vec![vec![0; theirs]; ours];
    let mut fresh = gadget.ports.iter().copied().zip(model.ports.iter().copied()).collect_vec();
    loop {
        for (one, other) in fresh {
            pairing[one] = Some(other);
            candidates.retain(|&(pair, _)| pair.0 != one && pair.1 != other);
            for (&one, &other) in iproduct!(&neighbours[0][one], &neighbours[1][other]) {
                in_common[one][other] += 1;
            }
        }
        let rank = |&&((one, other), likeness): &&((usize, usize), usize)| {
            (in_common[one][other], likeness)
        };
        let Some(&(best, _)) = candidates.iter().max_by_key(rank) else { return pairing };
        fresh = vec![best];
    }
}

fn neighbours(gadget: &Gadget) -> Vec<Vec<usize>> {
    let mut neighbours = vec![Vec::new(); gadget.names().len()];
    for link in gadget.links() {
        link.iter().for_each(|&vertex| neighbours[vertex].extend(&link));
    }
    neighbours.into_iter().map(|list| list.into_iter().unique().collect()).collect()
}

/// For each vertex, its colour after each round of Weisfeiler and Leman's colour refinement.
fn refined_colours(gadget: &Gadget, rounds: usize) -> Vec<Vec<u64>> {
    let (hasher, links) = (BuildHasherDefault::<DefaultHasher>::new(), gadget.links());
    let first = |vertex: usize| {
        let port = gadget.ports.iter().position(|&port| port == vertex);
        vec![hasher.hash_one((port, pieces_on(gadget, vertex)))]
    };
    let mut colours = (0..gadget.names().len()).map(first).collect_vec();
    let end = |place: usize| if gadget.is_directed() { place } else { 0 };
    for round in 0..rounds {
        let mut next = colours.iter().map(|own| hasher.hash_one(own[round])).collect_vec();
        for link in &links {
            let ends = link.iter().enumerate();
            let each =
                ends.clone().map(|(place, &at)| hasher.hash_one((end(place), colours[at][round])));
            let all = each.fold(0, u64::wrapping_add);
            for (place, &at) in ends {
                next[at] = next[at].wrapping_add(hasher.hash_one((end(place), all)));
            }
        }
        colours.iter_mut().zip(next).for_each(|(own, colour)| own.push(colour));
    }
    colours
}
