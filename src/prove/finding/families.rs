//! Families of sets, for the games that have sets in place of edges.
//!
//! A set that holds another changes no such game, so no family has one. A family is listed only if no
//! renumbering of the inner vertices gives a smaller one.

use itertools::Itertools;

use super::finder::GadgetSearch;
use crate::gadget::Gadget;
use crate::prove::budget::Stop;
use crate::prove::set::{Set, members, only, set_of};

/// Families are compared under every order of their inner vertices.
const MAX_VERTICES: usize = 8;

/// Keeps `inner` at the size being searched.
pub(super) fn smallest(finder: &GadgetSearch, inner: &mut usize) -> Result<Option<Gadget>, Stop> {
    let ports = finder.blank.ports.len();
    for size in 0..=finder.bounds.max_vertices {
        *inner = size;
        if size.max(ports) > MAX_VERTICES {
            return Err(Stop::TooLarge(
                "sets are searched with up to 8 ports and 8 inner vertices",
            ));
        }
        let most = finder.bounds.max_sets.min(1 << (ports + size));
        for family in (0..=most).flat_map(|sets| families(ports, ports + size, sets)) {
            finder.judge.budget().check_clock()?;
            let Some(sets) = family else { continue };
            let mut gadget = finder.with_vertices(ports + size);
            *gadget.sets_mut() = sets;
            if let Some(found) = finder.judged(gadget)? {
                return Ok(Some(found));
            }
        }
    }
    Ok(None)
}

/// Each family of so many sets; `None` for a try that is left out. The ports are the first vertices.
fn families(
    ports: usize,
    vertices: usize,
    sets: usize,
) -> impl Iterator<Item = Option<Vec<Vec<usize>>>> {
    (1..only(vertices)).combinations(sets).map(move |family| {
        let is_nested = family.iter().array_combinations().any(|[one, other]| one & other == *one);
        let is_first = || {
            (ports..vertices)
                .permutations(vertices - ports)
                .all(|order| family <= renumbered(&family, ports, &order))
        };
        (!is_nested && is_first())
            .then(|| family.iter().map(|&set| members(set).collect()).collect())
    })
}

fn renumbered(family: &[Set], ports: usize, order: &[usize]) -> Vec<Set> {
    let image = |vertex: usize| vertex.checked_sub(ports).map_or(vertex, |inner| order[inner]);
    family.iter().map(|&set| set_of(members(set).map(image))).sorted().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// OEIS A003182 and A000372, less the family that holds the empty set.
    #[test]
    fn the_families_are_as_many_as_the_known_counts_of_antichains() {
        let count = |ports, vertices| {
            (0..=6).flat_map(|sets| families(ports, vertices, sets)).flatten().count()
        };
        assert_eq!([count(0, 3), count(0, 4), count(3, 3)], [9, 29, 19]);
    }
}
