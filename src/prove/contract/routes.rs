//! Intended play: testing the routes and harmless moves that a gadget states.
//!
//! A legend is made of these, so they are part of what is proved. A route is right if it is legal in
//! every outside, and each position on it is worth just what the exits still ahead are worth. A
//! harmless move keeps that worth too. Any other move off a route must lose inside the gadget.

use super::arena::{ArenaMove, ArenaPosition};
use super::line::play_out;
use super::obligation::Obligation;
use super::outside::Outside;
use super::plan::{IntendedPlay, IntendedRoute};
use super::simulation::Prover;
use crate::gadget::Gadget;
use crate::gadget::contract::Exit;
use crate::prove::budget::Stop;
use crate::prove::objective::Objective;
use crate::prove::report::Breach;

/// The first fault in the routes and harmless moves that the gadget states.
pub(super) fn breach(prover: &mut Prover, gadget: &Gadget) -> Result<Option<Breach>, Stop> {
    let arena = prover.arena;
    let fresh = &arena.contract.states[0];
    for plan in fresh.entries.iter().filter_map(|entry| IntendedPlay::stated(gadget, arena, entry))
    {
        for outside in Outside::open(arena.contract, fresh, plan.entry, arena.untouched)
            .variants(arena.contract)
        {
            for route in &plan.routes {
                let test = RouteTest { gadget, plan: &plan, route, outside: &outside };
                if let Some(breach) = test.breach(prover)? {
                    return Ok(Some(breach));
                }
            }
        }
    }
    Ok(None)
}

struct RouteTest<'a> {
    gadget: &'a Gadget,
    plan: &'a IntendedPlay<'a>,
    route: &'a IntendedRoute<'a>,
    outside: &'a Outside,
}

impl RouteTest<'_> {
    fn breach(&self, prover: &mut Prover) -> Result<Option<Breach>, Stop> {
        let Self { gadget, plan, route, outside } = *self;
        let Some(mut position) = prover.arena.enter(plan.entry, prover.arena.untouched, outside)
        else {
            return Ok(None);
        };
        let name = route.exit.route.as_deref().unwrap_or_default();
        for (index, &step) in route.steps.iter().enumerate() {
            let (played, with_step) = (&route.steps[..index], &route.steps[..=index]);
            let moves = prover.arena.moves(position, outside);
            let Some(&(_, next)) = moves.iter().find(|(legal, _)| *legal == step) else {
                let is_shut_in = step == ArenaMove::Link(route.exit.port)
                    && matches!(position, ArenaPosition::Inside { token, .. } if token == route.exit.port);
                let fault = format!(
                    "the route `{name}` goes on to {}, which is not legal",
                    step.name(gadget)
                );
                return Ok((!is_shut_in).then(|| self.report(prover, "route", played, fault)));
            };
            if self.is_doubled(position, step) {
                let fault = format!(
                    "the route `{name}` does not say which arc to {} it takes",
                    step.name(gadget)
                );
                return Ok(Some(self.report(prover, "route", played, fault)));
            }
            let exits = plan.exits_after(with_step);
            if let Some(obligation) = prover.unmet_obligation(next, plan.entry, &exits, outside)? {
                let claim = format!(
                    "the route `{name}` should still lead to its exit after {}",
                    step.name(gadget)
                );
                return self.play_out(
                    prover,
                    self.report(prover, "route", with_step, claim),
                    obligation,
                    next,
                );
            }
            for deviation in
                plan.deviations(played, &moves).into_iter().filter(|_| gadget.harmless.is_some())
            {
                if let Some(breach) =
                    self.deviation_breach(prover, played, position, deviation, &exits)?
                {
                    return Ok(Some(breach));
                }
            }
            position = next;
        }
        let arrives = matches!(position, ArenaPosition::Out { by, .. } if route.exit.route_by.is_none_or(|leaver| leaver == by));
        let leaver = route.exit.route_by.map_or("a player", |player| gadget.side(player));
        let fault = format!(
            "the route `{name}` must end with {leaver} moving out at {}",
            gadget.names()[route.exit.port]
        );
        Ok((!arrives).then(|| self.report(prover, "route", &route.steps, fault)))
    }

    /// Parallel arcs share a name, but become different moves once each is replaced by a gadget.
    fn is_doubled(&self, position: ArenaPosition, step: ArenaMove) -> bool {
        let (ArenaPosition::Inside { token, .. }, ArenaMove::Vertex(to)) = (position, step) else {
            return false;
        };
        self.gadget.counts_every_edge()
            && self.gadget.is_directed()
            && self.gadget.edges().iter().filter(|&&arc| arc == (token, to)).count() > 1
    }

    fn deviation_breach(
        &self,
        prover: &mut Prover,
        played: &[ArenaMove],
        position: ArenaPosition,
        (deviation, next): (ArenaMove, ArenaPosition),
        exits: &[Exit],
    ) -> Result<Option<Breach>, Stop> {
        let ArenaPosition::Inside { token, mover, .. } = position else { return Ok(None) };
        let is_harmless = matches!(deviation, ArenaMove::Vertex(to) if self.gadget.harmless.iter().flatten().any(|&pair| pair == (token, to)));
        let subject = format!(
            "{}'s move from {} to {}",
            self.gadget.side(mover),
            self.gadget.names()[token],
            deviation.name(self.gadget)
        );
        let line = [played, &[deviation]].concat();
        // From a shared port, the move is also on offer when the host's route takes another gadget.
        if is_harmless
            && (prover.arena.shared_door(token).is_some() || self.is_doubled(position, deviation))
        {
            let fault = format!(
                "{subject} cannot be declared harmless: it leaves a shared port, or has a parallel arc"
            );
            return Ok(Some(self.report(prover, "deviation", &line, fault)));
        }
        let (unmet, claim) = if is_harmless {
            (
                prover.unmet_obligation(next, self.plan.entry, exits, self.outside)?,
                "is declared harmless, so it should lead to the route's exit",
            )
        } else {
            let mut obligation = Obligation::new(
                Objective::win(mover.opponent()),
                self.outside,
                Vec::new(),
                &prover.pool,
            );
            (
                (!prover.settle(&mut obligation, next)?).then_some(obligation),
                "is not declared harmless, so it should lose",
            )
        };
        let Some(obligation) = unmet else { return Ok(None) };
        self.play_out(
            prover,
            self.report(prover, "deviation", &line, format!("{subject} {claim}")),
            obligation,
            next,
        )
    }

    fn report(
        &self,
        prover: &Prover,
        property: &'static str,
        played: &[ArenaMove],
        message: String,
    ) -> Breach {
        let mut visit = self.outside.visit(self.plan.entry, prover.arena.contract, self.gadget);
        visit.moves.extend(played.iter().map(|step| step.name(self.gadget)));
        Breach { visits: vec![visit], ..Breach::new(property, message) }
    }

    fn play_out(
        &self,
        prover: &mut Prover,
        mut breach: Breach,
        obligation: Obligation,
        from: ArenaPosition,
    ) -> Result<Option<Breach>, Stop> {
        play_out(prover, self.gadget, obligation, from, &mut breach)?;
        Ok(Some(breach))
    }
}
