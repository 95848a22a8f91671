//! Checks the intended play that a gadget states: a route to each exit of an entry.
//!
//! A route must be legal in every outside, and each position on it must be worth to both players just
//! what the exits still ahead are worth. If harmless moves are stated, each must keep that worth too,
//! and any other move off the routes must lose inside the gadget.

use itertools::Itertools;

use super::visit::{Position, Visit};
use super::{Checker, Entry, Exit, Move, Objective, Obligation, Rejection, reject};
use crate::game::Player;

/// A move as a route names it: by where it goes.
#[derive(Clone, Copy, PartialEq)]
enum Destination {
    Vertex(usize),
    Link { port: usize },
    Goal,
}

struct Route<'a> {
    exit: &'a Exit,
    steps: Vec<Destination>,
}

impl Checker<'_> {
    pub(super) fn routes(&mut self) -> Result<(), Rejection> {
        let (arena, fresh) = (self.arena, &self.arena.statement.states[0]);
        for entry in &fresh.entries {
            let routes = entry.exits.iter().map(|exit| {
                let vertices = exit.route.as_ref()?;
                let inside = vertices.strip_prefix(&[entry.port]).unwrap_or(vertices);
                let mut steps = inside.iter().copied().map(Destination::Vertex).collect_vec();
                if !arena.statement.rules.deletes_edges() {
                    steps.push(Destination::Link { port: exit.port });
                }
                Some(Route { exit, steps })
            });
            let routes = routes.collect::<Option<Vec<_>>>().unwrap_or_default();
            if !routes.is_empty() {
                arena.each_outside(fresh, entry, arena.untouched, &mut |visit| {
                    routes.iter().try_for_each(|route| self.route(visit, entry, &routes, route))
                })?;
            }
        }
        Ok(())
    }

    fn route(
        &mut self,
        visit: Visit,
        entry: &Entry,
        routes: &[Route],
        route: &Route,
    ) -> Result<(), Rejection> {
        self.spend()?;
        let (arena, statement) = (self.arena, self.arena.statement);
        let Some(mut position) = visit.enter(entry.port, entry.by, arena.untouched) else {
            return Ok(());
        };
        for (index, &step) in route.steps.iter().enumerate() {
            let Position::Inside { token, mover, left } = position else {
                return reject("a route goes on after the visit is over");
            };
            let exits_after = |step| {
                let line = [&route.steps[..index], &[step]].concat();
                let ahead = routes.iter().filter(|route| route.steps.starts_with(&line));
                ahead.map(|route| route.exit).collect_vec()
            };
            let destination = |mv| match mv {
                Move::Edge { to, .. } => Destination::Vertex(to as usize),
                Move::Door(_) => Destination::Link { port: token },
                Move::Goal(_) => Destination::Goal,
            };
            // Parallel arcs share a name, but become different moves once each is replaced by a gadget.
            let is_doubled = |step| {
                let arcs = statement.edges.iter().filter(|(from, _)| *from == token);
                statement.rules.deletes_edges()
                    && statement.rules.is_directed()
                    && arcs.filter(|(_, to)| Destination::Vertex(*to) == step).count() > 1
            };
            let moves = visit.moves(token, mover, left);
            position = match moves.iter().find(|(mv, _)| destination(*mv) == step) {
                Some(&(_, next)) if !is_doubled(step) => next,
                // This outside has no way out there.
                None if step == (Destination::Link { port: token }) => return Ok(()),
                _ => return reject("a step of a route is not exactly one legal move"),
            };
            let exits = exits_after(step);
            self.keeps_its_worth(visit, entry, &exits, position)?;
            let Some(harmless) = &statement.harmless else { continue };
            for (mv, next) in moves {
                let step = destination(mv);
                if !exits_after(step).is_empty() {
                    continue;
                }
                if !matches!(step, Destination::Vertex(to) if harmless.contains(&(token, to))) {
                    self.loses_inside(visit, mover, next)?;
                } else if arena.shared_door(token).is_some() || is_doubled(step) {
                    return reject("a harmless move leaves a shared port, or has a parallel arc");
                } else {
                    self.keeps_its_worth(visit, entry, &exits, next)?;
                }
            }
        }
        match position {
            Position::Out { leaving, .. }
                if route.exit.route_by.is_none_or(|by| by == leaving.by) =>
            {
                Ok(())
            }
            _ => reject("a route does not end with the right player moving out"),
        }
    }

    fn keeps_its_worth(
        &mut self,
        visit: Visit,
        entry: &Entry,
        exits: &[&Exit],
        position: Position,
    ) -> Result<(), Rejection> {
        Objective::all(self.arena.statement.rules.can_tie())
            .try_for_each(|objective| self.entry(objective, visit, entry, exits, Some(position)))
    }

    fn loses_inside(&mut self, visit: Visit, loser: Player, at: Position) -> Result<(), Rejection> {
        self.case(&Obligation { objective: Objective::win(loser.opponent()), visit, ways: &[] }, at)
    }
}
