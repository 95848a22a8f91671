//! The single steps by which a board shrinks.

use std::ops::Range;

use itertools::{Itertools, chain};

use super::links::{has_sets, links_of, renumbered, with_links};
use crate::check::source::runs;
use crate::games::{Pieces, Setup};

enum Cut {
    Links(Range<usize>),
    Vertex(usize),
    /// An edge, which a token crosses first.
    CrossedEdge(usize),
    /// A link, whose first two vertices become one.
    Contraction(usize),
    Member {
        set: usize,
        place: usize,
    },
    Pieces(Range<usize>),
    /// That the other role starts.
    Swap,
}

/// Boldest step first. Some may be invalid.
pub(super) fn simpler_boards(setup: &Setup) -> impl Iterator<Item = Setup> {
    let graph = setup.graph();
    let links = graph.edges().len() + graph.sets().len();
    let members =
        graph.sets().iter().enumerate().flat_map(|(set, members)| {
            (0..members.len()).map(move |place| Cut::Member { set, place })
        });
    let cuts = chain!(
        runs(links).map(Cut::Links),
        graph.vertices().rev().map(Cut::Vertex),
        (0..graph.edges().len()).map(Cut::CrossedEdge),
        (0..links).map(Cut::Contraction),
        members,
        runs(setup.owned.len()).map(Cut::Pieces),
        setup.is_swapped.then_some(Cut::Swap),
    );
    // Names, positions and a legend would not survive a cut, so they go first.
    let plain = renumbered(setup, &graph.vertices().map(Some).collect_vec());
    cuts.filter_map(move |cut| after(plain.as_ref()?, cut))
}

fn after(setup: &Setup, cut: Cut) -> Option<Setup> {
    let mut simpler = setup.clone();
    match cut {
        Cut::Links(run) => {
            let mut links = links_of(setup);
            links.drain(run);
            return Some(with_links(setup, &links));
        }
        Cut::Vertex(vertex) => return without(setup, vertex, None),
        Cut::CrossedEdge(edge) => return with_a_token_across(simpler, edge),
        Cut::Contraction(link) => return contracted(setup, link),
        Cut::Member { set, place } => {
            let member = *setup.graph.sets[set].get(place)?;
            simpler.graph.sets[set].retain(|&other| other != member);
        }
        Cut::Pieces(run) => {
            simpler.owned.get(run.clone())?;
            simpler.owned.drain(run);
        }
        Cut::Swap => simpler.is_swapped = false,
    }
    Some(simpler)
}

/// Without one vertex, whose links and pieces go to its heir if it has one.
fn without(setup: &Setup, gone: usize, heir: Option<usize>) -> Option<Setup> {
    let close_up = |vertex: usize| vertex - usize::from(vertex > gone);
    let image = |vertex| if vertex == gone { heir } else { Some(vertex) }.map(close_up);
    renumbered(setup, &setup.graph().vertices().map(image).collect_vec())
}

/// Without an edge, and with a token that stood at one of its ends at the other.
fn with_a_token_across(mut setup: Setup, edge: usize) -> Option<Setup> {
    let (from, to) = setup.graph.edges.remove(edge);
    let tokens = match setup.ruleset().pieces() {
        Pieces::Tokens | Pieces::Stones => {
            setup.owned.iter_mut().map(|(vertex, _)| vertex).collect()
        }
        pieces if pieces.has_start() => vec![&mut setup.start],
        _ => Vec::new(),
    };
    let token = tokens.into_iter().find(|token| [from, to].contains(token))?;
    *token = if *token == from { to } else { from };
    Some(setup)
}

fn contracted(setup: &Setup, link: usize) -> Option<Setup> {
    let links = links_of(setup);
    let (&from, &to) = links[link].iter().next_tuple().filter(|(from, to)| from != to)?;
    let mut contracted = without(setup, to, Some(from))?;
    if !has_sets(setup) {
        contracted.graph.edges.remove(link);
    }
    Some(contracted)
}
