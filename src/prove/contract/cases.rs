//! The case analysis of a proved gadget: its intended lines, and each move off them with its answer.
//!
//! The table is for the outside in which every link is open. The proof covers the others too.

use super::arena::{ArenaMove, ArenaPosition};
use super::line::QuickestWin;
use super::outside::Outside;
use super::plan::{IntendedPlay, IntendedRoute};
use super::simulation::Prover;
use crate::gadget::Gadget;
use crate::gadget::contract::Entry;
use crate::prove::budget::Stop;
use crate::prove::report::{Case, Effect};
use crate::prove::set::Set;

/// The rows, and what they say of the untouched gadget's play.
#[derive(Default)]
pub(super) struct Analysis {
    pub(super) cases: Vec<Case>,
    /// The vertices of each route that the contract names.
    pub(super) routes: Vec<(String, Vec<usize>)>,
    /// The moves off those routes that do not lose.
    pub(super) survivable: Vec<(usize, usize)>,
    /// The states to analyse, each with what is left of the gadget when it is first reached.
    pub(super) reached: Vec<(usize, Set)>,
}

pub(super) fn analyse(prover: &mut Prover, gadget: &Gadget) -> Result<Analysis, Stop> {
    let arena = prover.arena;
    let mut analysis = Analysis { reached: vec![(0, arena.untouched)], ..Analysis::default() };
    let mut done = 0;
    while let Some(&(state, left)) = analysis.reached.get(done) {
        let state = &arena.contract.states[state];
        for entry in &state.entries {
            let outside = Outside::open(arena.contract, state, entry, left);
            let token = entry.port;
            let stuck = arena.shared_door(token).map(|_| ArenaPosition::Inside {
                token,
                mover: entry.by,
                left,
            });
            let Some(start) = arena.enter(entry, left, &outside).or(stuck) else { continue };
            let rows = EntryRows { gadget, state: &state.name, entry, outside: &outside };
            if entry.outcome.is_some() {
                analysis.cases.extend(rows.ending_rows(prover, start)?);
                continue;
            }
            let plan = match IntendedPlay::stated(gadget, arena, entry) {
                Some(plan) => plan,
                None => IntendedPlay::found(prover, entry, start, &outside)?,
            };
            for route in &plan.routes {
                rows.follow(prover, &plan, route, start, &mut analysis)?;
            }
        }
        done += 1;
    }
    Ok(analysis)
}

/// The rows of one entry.
struct EntryRows<'a> {
    gadget: &'a Gadget,
    state: &'a str,
    entry: &'a Entry,
    outside: &'a Outside,
}

impl EntryRows<'_> {
    fn row(&self, played: &[ArenaMove], effect: Effect) -> Case {
        let port = ArenaMove::Vertex(self.entry.port);
        Case {
            state: self.state.to_owned(),
            entry: self.entry.in_words(self.gadget),
            line: [port].iter().chain(played).map(|step| step.name(self.gadget)).collect(),
            player: None,
            deviation: None,
            reply: None,
            effect,
            moves: None,
        }
    }

    /// For an entry that ends inside: each of the loser's tries, or the winner's first move.
    fn ending_rows(&self, prover: &mut Prover, start: ArenaPosition) -> Result<Vec<Case>, Stop> {
        let ArenaPosition::Inside { mover, .. } = start else { return Ok(Vec::new()) };
        let Some(winner) = self.entry.outcome.and_then(|outcome| outcome.winner()) else {
            return Ok(vec![self.row(&[], Effect::Tie)]);
        };
        let moves = prover.arena.moves(start, self.outside);
        if mover != winner && (!moves.is_empty() || self.entry.by == mover) {
            return moves
                .into_iter()
                .map(|tried| self.deviation_row(prover, &[], start, tried))
                .collect();
        }
        let mut quickest = QuickestWin::new(prover, winner, self.outside);
        Ok(vec![Case {
            player: Some(self.gadget.side(winner.opponent()).to_owned()),
            reply: quickest.best_move(prover, start)?.map(|best| best.step.name(self.gadget)),
            moves: quickest.length(prover, start)?,
            ..self.row(&[], Effect::Loses)
        }])
    }

    fn deviation_row(
        &self,
        prover: &mut Prover,
        played: &[ArenaMove],
        position: ArenaPosition,
        (deviation, next): (ArenaMove, ArenaPosition),
    ) -> Result<Case, Stop> {
        let mut row = Case {
            deviation: Some(deviation.name(self.gadget)),
            ..self.row(played, Effect::GainsNothing)
        };
        let ArenaPosition::Inside { mover, .. } = position else { return Ok(row) };
        row.player = Some(self.gadget.side(mover).to_owned());
        let mut quickest = QuickestWin::new(prover, mover.opponent(), self.outside);
        if let Some(length) = quickest.length(prover, next)? {
            (row.effect, row.moves) = (Effect::Loses, Some(length));
            row.reply = quickest.best_move(prover, next)?.map(|best| best.step.name(self.gadget));
            if let ArenaMove::Link(_) = deviation {
                (row.reply, row.moves) = (Some("the guard there".to_owned()), Some(1));
            }
        }
        Ok(row)
    }

    fn follow(
        &self,
        prover: &mut Prover,
        plan: &IntendedPlay,
        route: &IntendedRoute,
        mut position: ArenaPosition,
        analysis: &mut Analysis,
    ) -> Result<(), Stop> {
        analysis.cases.push(self.row(&route.steps, Effect::Intended));
        let mut vertices = vec![self.entry.port];
        for (index, &step) in route.steps.iter().enumerate() {
            let (played, token) = (&route.steps[..index], vertices[vertices.len() - 1]);
            let moves = prover.arena.moves(position, self.outside);
            for (deviation, next) in plan.deviations(played, &moves) {
                let mut row = self.deviation_row(prover, played, position, (deviation, next))?;
                if row.effect != Effect::Loses {
                    let exits = plan.exits_after(&route.steps[..=index]);
                    if prover.unmet_obligation(next, self.entry, &exits, self.outside)?.is_none() {
                        row.effect = Effect::Harmless;
                    }
                    if let (ArenaMove::Vertex(to), Some(_)) = (deviation, &route.exit.route) {
                        analysis.survivable.push((token, to));
                    }
                }
                if !analysis.cases.contains(&row) {
                    analysis.cases.push(row);
                }
            }
            let Some(&(_, next)) = moves.iter().find(|(legal, _)| *legal == step) else { break };
            position = next;
            if let ArenaMove::Vertex(vertex) = step {
                vertices.push(vertex);
            }
        }
        analysis.routes.extend(route.exit.route.clone().map(|name| (name, vertices)));
        if let ArenaPosition::Out { left, .. } = position
            && analysis.reached.iter().all(|&(state, _)| state != route.exit.then)
        {
            analysis.reached.push((route.exit.then, left));
        }
        Ok(())
    }
}
