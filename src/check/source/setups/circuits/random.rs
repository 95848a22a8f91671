//! Random circuits, in which single gates decide.
//!
//! A *block* is a circuit of a few variables. Its gates are made weaker (`or` to `and`, `split` to
//! `choice`) or stronger, one at a time, until one more such change would alter its winner. A larger
//! circuit is a block whose variables are blocks in their turn, each won by who moves in it first. That
//! keeps the outer block's winner, and lets the evaluator decide a circuit of any size.

use itertools::Itertools;

use super::copying::{Fate, copy_into, wire_to_goal};
use crate::games::circuit::Signal;
use crate::games::{Circuit, GateKind, Wiring};
use crate::{Limits, Random};

const BLOCK_VARIABLES: usize = 6;

#[derive(Clone, Copy)]
pub(super) struct Shape {
    pub(super) must_be_planar: bool,
    pub(super) must_be_simple: bool,
}

impl Shape {
    /// `forks` counts the splits and the choices.
    pub(super) fn circuit(
        self,
        random: &mut Random,
        variables: usize,
        forks: usize,
    ) -> Option<Circuit> {
        let aim = match random.below(10) {
            0 => Signal::On,
            1..5 => Signal::Contested,
            _ => Signal::Off,
        };
        let mut wiring = Wiring::default();
        let root = self.add(&mut wiring, random, [variables, forks], aim)?;
        wiring.finish(root).ok()
    }

    /// Adds a block with those inside it, and gives its output.
    fn add(
        self,
        wiring: &mut Wiring,
        random: &mut Random,
        [mut variables, mut forks]: [usize; 2],
        aim: Signal,
    ) -> Option<usize> {
        if variables <= BLOCK_VARIABLES {
            let block = self.block(random, variables, forks, aim)?;
            return Some(copy_into(wiring, &block, wire_to_goal(&block), |_| Fate::Kept));
        }
        let count = random.between(3, BLOCK_VARIABLES);
        let own_forks = forks * count / (variables + count);
        let block = self.block(random, count, own_forks, aim)?;
        forks -= own_forks;
        let mut fates = vec![Fate::Kept; block.gates().len()];
        for (gate, left) in block.variables().zip((1..=count).rev()) {
            let size = [variables / left, forks / left];
            (variables, forks) = (variables - size[0], forks - size[1]);
            fates[gate] = Fate::Replaced(self.add(wiring, random, size, Signal::Contested)?);
        }
        Some(copy_into(wiring, &block, wire_to_goal(&block), |gate| fates[gate]))
    }

    /// It may miss its aim, as a block with few gates must.
    fn block(
        self,
        random: &mut Random,
        variables: usize,
        forks: usize,
        aim: Signal,
    ) -> Option<Circuit> {
        let fits = |block: &Circuit| {
            let has_twins = || !block.wires().iter().map(|wire| (wire.from, wire.to)).all_unique();
            !(self.must_be_simple && has_twins()) && (!self.must_be_planar || block.is_planar())
        };
        let blocks = (0..50).filter_map(|_| {
            let mut block = untuned_block(random, variables, forks).filter(fits)?;
            let is_hit = tune(random, &mut block, aim)?;
            Some((block, is_hit))
        });
        Some(blocks.take(3).find_or_last(|(_, is_hit)| *is_hit)?.0)
    }
}

/// The wires that have no end yet stand in a row. Half the blocks join only neighbours, and so are planar.
fn untuned_block(random: &mut Random, variables: usize, mut forks: usize) -> Option<Circuit> {
    let joins_neighbours = random.one_in(2);
    let constants = (0..forks.div_ceil(2).max(1)).filter(|_| random.one_in(4)).count();
    let mut sources = vec![GateKind::Variable; variables];
    sources.resize((variables + constants).max(1), GateKind::True);
    random.shuffle(&mut sources);

    let (mut wiring, mut row) = (Wiring::default(), Vec::new());
    // A wire is there with the first output of its gate, which it shares with its twin.
    let mut add = |row: &mut Vec<(usize, usize)>, place: usize, kind, inputs: &[usize]| {
        let outputs = wiring.add_any(kind, inputs.iter().copied());
        row.splice(place..place, outputs.clone().map(|wire| (wire, outputs.start)));
    };
    while !sources.is_empty() || forks > 0 || row.len() > 1 {
        // Sources come early and joins late, so that signals meet that have been apart.
        let (source_odds, fork_odds) = (4 * sources.len(), if row.is_empty() { 0 } else { forks });
        let join_odds =
            if forks > 0 { row.len().saturating_sub(2) } else { row.len().saturating_sub(1) };
        let draw = random.below(source_odds + fork_odds + join_odds);
        if draw < source_odds {
            let place = random.between(0, row.len());
            add(&mut row, place, sources.pop()?, &[]);
        } else if draw < source_odds + fork_odds {
            forks -= 1;
            let place = random.below(row.len());
            let (input, _) = row.remove(place);
            add(&mut row, place, [GateKind::Split, GateKind::Choice][random.below(2)], &[input]);
        } else if random.one_in(12) {
            row.remove(random.below(row.len()));
        } else {
            if !joins_neighbours {
                random.shuffle(&mut row);
            }
            let places = (0..3).map(|_| random.below(row.len() - 1));
            let place = places.find_or_last(|&place| row[place].1 != row[place + 1].1)?;
            let mut inputs = row.drain(place..place + 2).map(|(wire, _)| wire).collect_vec();
            random.shuffle(&mut inputs);
            add(&mut row, place, [GateKind::And, GateKind::Or][random.below(2)], &inputs);
        }
    }
    wiring.finish(row[0].0).ok()
}

/// Brings a block to its aim if it can, and then to the brink of changing its winner.
fn tune(random: &mut Random, block: &mut Circuit, aim: Signal) -> Option<bool> {
    let limits = Limits::nodes(100_000);
    let mut gates = block.order().to_vec();
    random.shuffle(&mut gates);
    let mut signal = block.signal(&limits)?;
    for &gate in gates.iter().chain(&gates) {
        let kind = block.gates()[gate].kind;
        let should_rise = if signal == aim { aim == Signal::Off } else { signal < aim };
        let changed = match (kind, should_rise) {
            (GateKind::And, true) => GateKind::Or,
            (GateKind::Choice, true) => GateKind::Split,
            (GateKind::Or, false) => GateKind::And,
            (GateKind::Split, false) => GateKind::Choice,
            _ => continue,
        };
        block.set_kind(gate, changed);
        let after = block.signal(&limits)?;
        if after == signal || after == aim || after == Signal::Contested && signal != aim {
            signal = after;
        } else {
            block.set_kind(gate, kind);
        }
    }
    Some(signal == aim)
}
