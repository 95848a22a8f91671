//! Every graph, by its number of inner vertices.

use std::sync::Mutex;

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::bare_graph::{BareGraph, Space};
use super::finder::{BATCH, GadgetSearch};
use crate::gadget::Gadget;
use crate::prove::budget::Stop;
use crate::prove::judge::first_found;

/// Keeps `inner` at the size being searched.
pub(super) fn smallest(finder: &GadgetSearch, inner: &mut usize) -> Result<Option<Gadget>, Stop> {
    let GadgetSearch { judge, blank, bounds, .. } = *finder;
    let space = Space::new(blank, blank.ports.len(), bounds);
    let gadget = |graph: &BareGraph| {
        let mut gadget = finder.with_vertices(graph.size);
        *gadget.edges_mut() = space.edges(graph);
        gadget
    };
    let try_one = |graph: &BareGraph| {
        if finder.needs_attached_vertices() && !space.is_attached(graph) {
            return Ok(None);
        }
        finder.judged(gadget(graph))
    };
    let mut level = vec![BareGraph::EMPTY];
    for size in 1..=space.ports.saturating_add(bounds.max_vertices) {
        *inner = size.saturating_sub(space.ports);
        level = grown(finder, &space, &level)?;
        if size < space.ports {
            continue;
        } else if !bounds.require.is_empty() {
            level.retain(|graph| {
                judge.budget().check_clock().is_ok() && bounds.may_grow(&gadget(graph))
            });
            judge.budget().check_clock()?;
        }
        for batch in level.chunks(BATCH) {
            if let Some(found) = first_found(judge, batch, try_one)? {
                return Ok(Some(found));
            }
        }
    }
    Ok(None)
}

/// The graphs with one more vertex, those with the fewest edges first.
fn grown(
    finder: &GadgetSearch,
    space: &Space,
    level: &[BareGraph],
) -> Result<Vec<BareGraph>, Stop> {
    let grown = Mutex::new(FxHashSet::default());
    level.par_iter().try_for_each(|graph| {
        space.extensions(graph).try_for_each(|extension| {
            finder.judge.budget().check_clock()?;
            let mut grown = grown.lock().expect("no worker panics");
            grown.extend(extension);
            let bytes = (level.len() + grown.len()) * (128 + (graph.size + 1).pow(2));
            if bytes > finder.options.limits.memory / 2 { Err(Stop::MEMORY) } else { Ok(()) }
        })
    })?;
    let mut grown = Vec::from_iter(grown.into_inner().expect("no worker panics"));
    grown.par_sort_unstable_by(|one, other| one.weight().cmp(&other.weight()).then(one.cmp(other)));
    Ok(grown)
}
