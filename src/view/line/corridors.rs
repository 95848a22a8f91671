//! Where the shared token is heading. On a grid, most of its moves only carry it along a corridor.

use std::collections::VecDeque;

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::Line;
use super::step::Step;
use crate::games::{Mark, Spot};
use crate::reduce::commentary;
use crate::view::scene::label::place_named;

/// A corridor is followed for so many cells.
const MAX_CORRIDOR: usize = 2000;

impl Line {
    fn neighbours(&self, vertex: usize) -> &[usize] {
        &self.neighbours.get_or_init(|| self.graph().neighbours())[vertex]
    }

    /// If the token moves to a cell with no name of its own, the first named one along that corridor.
    pub(super) fn end_of_corridor(&self, step: &Step) -> Option<&str> {
        let names = &self.graph().names;
        let (mut from, mut to) = (self.start().and(self.last().vertex())?, step.vertex()?);
        place_named(&names[to])?;
        for _ in 0..MAX_CORRIDOR {
            let onwards = self.neighbours(to).iter().filter(|&&next| next != from);
            (from, to) = (to, *onwards.exactly_one().ok()?);
            if place_named(&names[to]).is_none() {
                return Some(&names[to]);
            }
        }
        None
    }

    /// Once every variable is set, the token's next vertex on the shortest way to a clause.
    pub(super) fn way_to_a_clause(&self) -> Option<Spot> {
        let (last, names) = (self.last(), &self.graph().names);
        if !last.route.is_complete(self.variables()) || last.clause.is_some() {
            return None;
        }
        let here = self.start().and(last.vertex())?;
        let routes = self.variables().iter().flat_map(|own| [&own.when_false, &own.when_true]);
        let on_route: FxHashSet<&String> = routes.flatten().collect();
        let is_open = |vertex: usize| {
            !on_route.contains(&names[vertex]) && !self.marks.shows(vertex, Mark::Deleted)
        };
        let mut seen = FxHashSet::from_iter([here]);
        // Each vertex comes with the first one on the way to it.
        let mut open: VecDeque<_> = self.neighbours(here).iter().map(|&to| (to, to)).collect();
        while let Some((vertex, first)) = open.pop_front() {
            if !seen.insert(vertex) || !is_open(vertex) {
                continue;
            }
            if commentary::challenged_clause(&names[vertex]).is_some() {
                return Some(Spot::Vertex(first));
            }
            open.extend(self.neighbours(vertex).iter().map(|&next| (next, first)));
        }
        None
    }
}
