//! The longest run of a part in which only one player can move. The part is worth that many moves.
//!
//! Runs add up over parts. Within one, it is enough to begin with the legal moves of a *stubborn set*
//! (Valmari). That has a legal move; with each legal move, all that interfere with it; and with each
//! illegal one, all that could meet one chosen demand of it. Moves outside the set cannot make one
//! inside legal or illegal, so a run that cannot be extended has a move of the set. The first such was
//! legal from the start, and commutes with all before it.

use fixedbitset::FixedBitSet;

use super::parts::{Items, Splitter};
use crate::game::Move;

/// The sets that are tried, in search of one with few legal moves.
const MAX_SEEDS: usize = 8;

/// The moves with which some longest run of the part begins, and what it cost to find them, in nodes.
pub(super) fn first_moves(splitter: &Splitter, part: &Items) -> (Vec<Move>, u64) {
    let legal: Vec<Move> = splitter.moves(part).filter(|&mv| splitter.is_legal(part, mv)).collect();
    let (mut best, mut steps) = (legal.clone(), 0);
    for &seed in legal.iter().take(MAX_SEEDS) {
        if best.len() > 1 {
            let stubborn = stubborn_set(splitter, part, seed);
            steps += stubborn.count_ones(..);
            let moves: Vec<Move> =
                legal.iter().copied().filter(|&mv| stubborn.contains(mv)).collect();
            if moves.len() < best.len() {
                best = moves;
            }
        }
    }
    (best, 1 + steps as u64 / 4)
}

fn stubborn_set(splitter: &Splitter, part: &Items, seed: Move) -> FixedBitSet {
    let Splitter { rules, demanders, setters, .. } = splitter;
    let mut set = FixedBitSet::with_capacity(rules.len());
    set.insert(seed);
    let mut unvisited = vec![seed];
    while let Some(mv) = unvisited.pop() {
        let rule = &rules[mv];
        let mut lists = Vec::new();
        if let Some(unmet) = rule.demands.iter().find(|&&demand| !splitter.holds(part, demand)) {
            lists.push(&setters[unmet.index()]);
        } else {
            // Those that would break a demand of it, whose demand it would break, or that undo its work.
            lists.extend(rule.demands.iter().map(|demand| &setters[demand.negated().index()]));
            for opposite in rule.effects.iter().map(|effect| effect.negated().index()) {
                lists.extend([&demanders[opposite], &setters[opposite]]);
            }
        }
        for &other in lists.into_iter().flatten() {
            if part.contains(other) && !set.put(other) {
                unvisited.push(other);
            }
        }
    }
    set
}
