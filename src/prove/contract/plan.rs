//! The intended play of one entry: a route to each of its exits.

use std::collections::VecDeque;

use super::arena::{ArenaMove, ArenaPosition, GadgetArena};
use super::outside::Outside;
use super::simulation::Prover;
use crate::gadget::Gadget;
use crate::gadget::contract::{Entry, Exit};
use crate::prove::budget::Stop;

/// The moves from an entry to one of its exits.
pub(super) struct IntendedRoute<'a> {
    pub(super) exit: &'a Exit,
    pub(super) steps: Vec<ArenaMove>,
}

/// The routes of one entry, on one visit.
pub(super) struct IntendedPlay<'a> {
    pub(super) entry: &'a Entry,
    pub(super) routes: Vec<IntendedRoute<'a>>,
}

impl<'a> IntendedPlay<'a> {
    /// The gadget's own routes for the entry, if it states them all.
    pub(super) fn stated(gadget: &Gadget, arena: &GadgetArena, entry: &'a Entry) -> Option<Self> {
        let route = |exit: &'a Exit| {
            let vertices = gadget.routes.get(exit.route.as_ref()?)?;
            // A route that starts elsewhere keeps its first vertex, and shows up as illegal.
            let inside = vertices.strip_prefix(&[entry.port]).unwrap_or(vertices);
            let link = (!arena.rules.deletes_edges()).then_some(ArenaMove::Link(exit.port));
            Some(IntendedRoute {
                exit,
                steps: inside.iter().copied().map(ArenaMove::Vertex).chain(link).collect(),
            })
        };
        let routes: Vec<IntendedRoute> = entry.exits.iter().map(route).collect::<Option<_>>()?;
        (!routes.is_empty()).then_some(Self { entry, routes })
    }

    /// For each exit, a shortest line from `start` on which neither player gives anything away.
    pub(super) fn found(
        prover: &mut Prover,
        entry: &'a Entry,
        start: ArenaPosition,
        outside: &Outside,
    ) -> Result<Self, Stop> {
        let mut routes = Vec::new();
        for exit in &entry.exits {
            let mut queue = VecDeque::from([(start, Vec::new())]);
            let mut seen = prover.pool.table();
            while let Some((position, steps)) = queue.pop_front() {
                let is_settled = prover
                    .unmet_obligation(position, entry, std::slice::from_ref(exit), outside)?
                    .is_none();
                if let ArenaPosition::Out { by, .. } = position
                    && is_settled
                    && exit.route_by.is_none_or(|leaver| leaver == by)
                {
                    routes.push(IntendedRoute { exit, steps });
                    break;
                }
                if is_settled
                    || prover.unmet_obligation(position, entry, &entry.exits, outside)?.is_none()
                {
                    let bytes_each =
                        size_of::<ArenaPosition>() + (steps.len() + 2) * size_of::<ArenaMove>();
                    prover.pool.holds(2 * queue.len() * bytes_each)?;
                    for (step, next) in prover.arena.moves(position, outside) {
                        if seen.get(&next).is_none() {
                            seen.insert(next, ())?;
                            queue.push_back((next, [&steps[..], &[step]].concat()));
                        }
                    }
                }
            }
        }
        Ok(Self { entry, routes })
    }

    /// The exits of the routes that begin with these steps.
    pub(super) fn exits_after(&self, steps: &[ArenaMove]) -> Vec<Exit> {
        self.routes
            .iter()
            .filter(|route| route.steps.starts_with(steps))
            .map(|route| route.exit.clone())
            .collect()
    }

    /// The moves after `played` that follow no route.
    pub(super) fn deviations(
        &self,
        played: &[ArenaMove],
        moves: &[(ArenaMove, ArenaPosition)],
    ) -> Vec<(ArenaMove, ArenaPosition)> {
        let deviates = |(step, _): &(ArenaMove, ArenaPosition)| {
            self.exits_after(&[played, &[*step]].concat()).is_empty()
        };
        moves.iter().copied().filter(deviates).collect()
    }
}
