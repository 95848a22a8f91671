//! A board's edges, arcs or sets under one name, so that one generator and one shrinker serve all.

use itertools::Itertools;

use crate::games::{Links, Setup};

/// The two ends of an edge or an arc, or the members of a set.
pub(super) type Link = Vec<usize>;

pub(super) fn has_sets(setup: &Setup) -> bool {
    setup.ruleset().links() == Links::Sets
}

pub(super) fn links_of(setup: &Setup) -> Vec<Link> {
    let edges = setup.graph().edges().iter().map(|&(from, to)| vec![from, to]);
    edges.chain(setup.graph().sets().iter().cloned()).collect()
}

/// The board with these links in place of its own.
pub(super) fn with_links(setup: &Setup, links: &[Link]) -> Setup {
    let mut setup = setup.clone();
    if has_sets(&setup) {
        setup.graph.sets = links.to_vec();
    } else {
        setup.graph.edges = links.iter().map(|ends| (ends[0], ends[1])).collect();
    }
    setup
}

/// A link as all its equals are written.
pub(super) fn normal_form(kind: Links, mut link: Link) -> Link {
    if !kind.is_directed() {
        link.sort_unstable();
    }
    if kind == Links::Sets {
        link.dedup();
    }
    link
}

/// Whether a link is neither a loop nor an empty set.
pub(super) fn is_proper(link: &Link) -> bool {
    !link.is_empty() && link.iter().all_unique()
}

/// Whether a board has no loop, no empty set, and no link twice.
pub(super) fn is_simple(setup: &Setup) -> bool {
    let (kind, links) = (setup.ruleset().links(), links_of(setup));
    links.iter().all(is_proper)
        && links.into_iter().map(|link| normal_form(kind, link)).all_unique()
}

/// The board with each vertex v renumbered as `image[v]`, and named after its number. Those with no
/// image go, and their edges too. `None` if that takes the start, the target, or every vertex.
pub(super) fn renumbered(setup: &Setup, image: &[Option<usize>]) -> Option<Setup> {
    let mut board = Setup::new(setup.ruleset());
    board.graph.fill_to(image.iter().flatten().max()? + 1);
    for &(from, to) in setup.graph().edges() {
        board.graph.edges.extend(image[from].zip(image[to]));
    }
    for set in setup.graph().sets() {
        board.graph.add_set(set.iter().filter_map(|&member| image[member]).sorted().dedup());
    }
    if let Some(start) = setup.start() {
        board.set_start(image[start]?);
    }
    if let Some(target) = setup.target() {
        board.set_target(image[target]?);
    }
    let pieces = setup.owned.iter().filter_map(|&(vertex, owner)| Some((image[vertex]?, owner)));
    board.owned = pieces.unique().collect();
    board.is_misere = setup.is_misere;
    board.is_swapped = setup.is_swapped;
    Some(board)
}
