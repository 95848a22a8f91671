//! The search for a small host that tells two sets of rules apart. The usual solver confirms it.
//!
//! A *trace* is a sequence of shared moves, as a host sees it. The first hosts to be tried each allow
//! one trace. Two puzzles differ in some host only if they do in one of those. Random hosts follow.

use std::collections::VecDeque;

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::automaton::Automaton;
use crate::Random;
use crate::certificate::simulation::{HostLaws, Label, Side, StateId, Statement};
use crate::game::{Outcome, Player};
use crate::games::Setup;
use crate::prove::budget::{Budget, Stop};
use crate::prove::host::{self, Outcomes};
use crate::prove::report::Breach;
use crate::prove::simulation::positions::Positions;

/// The traces that are looked at, and how many are tried of those in which the two look alike, and unlike.
const TRACES: usize = 50_000;
const TRACES_TRIED: usize = 150;
const RANDOM_HOSTS: usize = 600;
const MAX_STATES: usize = 6;

type Trace = Vec<(Player, Label)>;

pub(in crate::prove) fn refutation(
    statement: &Statement,
    budget: &mut Budget,
) -> Result<Option<Breach>, Stop> {
    let boards = |host: &Automaton| {
        let [ours, theirs] = Side::BOTH.map(|side| host.around(statement, side));
        Some([Setup::from(ours.ok()?), Setup::from(theirs.ok()?)])
    };
    let outcomes = |host: &Automaton, budget: &mut Budget| match boards(host) {
        Some(boards) => Outcomes::of(&boards, budget),
        None => Ok(None),
    };
    let is_puzzle = statement.host == HostLaws::PUZZLE;
    let ends = [None, Some(Outcome::First), Some(Outcome::Second)];
    let ends = &ends[..if is_puzzle { 2 } else { 3 }];
    let traces = traces(statement, budget)?;
    let scripts =
        traces.iter().cartesian_product(ends).map(|(it, &end)| Automaton::script(it, end));
    // The shortest scripts come first, so they need no shrinking.
    let mut found = host::first_among(scripts, |_| Vec::new(), budget, outcomes)?;
    if found.is_none() && !is_puzzle {
        let mut random = Random::new(0, 0);
        let states = (0..RANDOM_HOSTS).map(|number| 1 + number * MAX_STATES / RANDOM_HOSTS);
        let hosts = states.map(|states| Automaton::random(statement, states, &mut random));
        found = host::first_among(hosts, Automaton::simpler, budget, outcomes)?;
    }
    Ok(found.and_then(|(host, outcomes)| {
        Some(outcomes.breach(&boards(&host)?, host.in_words(statement), budget))
    }))
}

/// One trace for each pair of sets of positions that a trace can lead to, the shortest first. Those
/// after which the two differ in the results or the movers that are possible come before the others.
fn traces(statement: &Statement, budget: &mut Budget) -> Result<Vec<Trace>, Stop> {
    let mut sides = Side::BOTH.map(|side| Positions::new(statement, side));
    let mut start = [Vec::new(), Vec::new()];
    for (side, positions) in sides.iter_mut().enumerate() {
        let id = positions.id_of(&statement.starts[0][side]);
        start[side] = closure(positions, vec![id], budget)?;
    }
    let (mut alike, mut unlike, mut bytes) = (Vec::new(), Vec::new(), 0);
    let mut seen = FxHashSet::from_iter([start.clone()]);
    let mut queue = VecDeque::from([(Trace::new(), start)]);
    while let Some((trace, sets)) = queue.pop_front() {
        let looks = [0, 1].map(|side| -> FxHashSet<_> {
            sets[side].iter().map(|&id| (sides[side].mover(id), sides[side].result(id))).collect()
        });
        let list = if looks[0] == looks[1] { &mut alike } else { &mut unlike };
        if list.len() < TRACES_TRIED {
            list.push(trace.clone());
        }
        if unlike.len() == TRACES_TRIED || seen.len() > TRACES || bytes > budget.memory / 4 {
            continue;
        }
        let steps = [0, 1].map(|side| shared_steps(&mut sides[side], &sets[side]));
        for step in steps.iter().flatten().map(|&(step, _)| step).unique() {
            let mut next = [Vec::new(), Vec::new()];
            for (side, positions) in sides.iter_mut().enumerate() {
                let reached = steps[side].iter().filter(|it| it.0 == step).map(|it| it.1);
                next[side] = closure(positions, reached.collect(), budget)?;
            }
            if seen.insert(next.clone()) {
                bytes += 256 + 8 * (next[0].len() + next[1].len()) + size_of_val(&trace[..]);
                queue.push_back(([&trace[..], &[step]].concat(), next));
            }
        }
    }
    Ok([unlike, alike].concat())
}

/// The shared moves at any of these positions, and where each leads.
fn shared_steps(positions: &mut Positions, set: &[StateId]) -> Vec<((Player, Label), StateId)> {
    let mut steps = Vec::new();
    for &id in set {
        if positions.result(id).is_none() {
            let (mover, moves) = (positions.mover(id), positions.moves(id));
            steps.extend(moves.iter().filter_map(|mv| Some(((mover, mv.label?), mv.to))));
        }
    }
    steps
}

/// All that inner moves can lead to from these positions, in order.
fn closure(
    positions: &mut Positions,
    mut open: Vec<StateId>,
    budget: &mut Budget,
) -> Result<Vec<StateId>, Stop> {
    let mut reached = FxHashSet::default();
    while let Some(id) = open.pop() {
        budget.spend(1)?;
        if positions.bytes() > budget.memory / 3 {
            return Err(Stop::MEMORY);
        } else if reached.insert(id) && positions.result(id).is_none() {
            open.extend(positions.moves(id).iter().filter(|mv| mv.label.is_none()).map(|mv| mv.to));
        }
    }
    Ok(reached.into_iter().sorted_by_key(|id| id.0).collect())
}
