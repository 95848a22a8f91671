//! Twins: facts that can be swapped without changing the rules, such as parallel edges or spare passes.
//!
//! While two twins are both true, a move that uses one is as good as the same move with the other. So a
//! move may be made to wait until the twin before its own is gone: the first twin that is left is always
//! on offer. The twins are then counted, and not told apart.

use std::hash::BuildHasher;

use itertools::Itertools;
use rustc_hash::FxBuildHasher;

use crate::game::{Fact, FactGame, MoveRule};

/// For each fact, the twin before it.
pub(super) fn earlier_twins(game: &FactGame) -> Vec<Option<Fact>> {
    let book = game.book();
    let facts = || (0..book.fact_count() as u32).map(Fact);
    // Only facts that are used up: true now, and named by nothing but moves that need and remove them.
    let mut may_be_twin: Vec<bool> = facts().map(|fact| game.holds(fact)).collect();
    let mut is_read = vec![false; book.fact_count()];
    for (fact, _) in book.endings.iter().flat_map(|ending| ending.condition.demands()) {
        (may_be_twin[fact.index()], is_read[fact.index()]) = (false, true);
    }
    for (mv, rule) in book.moves.iter().enumerate() {
        let (needs, removes) = (&rule.condition.needs, &rule.removes);
        // Two legal moves of one name are an error, which waiting would hide.
        let is_used_up = |fact| {
            game.namesake(mv).is_none()
                && needs.binary_search(fact).is_ok()
                && removes.binary_search(fact).is_ok()
        };
        let others = needs.iter().chain(removes).filter(|fact| !is_used_up(fact));
        for fact in others.chain(&rule.adds).chain(&rule.condition.forbids) {
            may_be_twin[fact.index()] = false;
        }
        rule.condition.demands().for_each(|(fact, _)| is_read[fact.index()] = true);
    }

    // Twins have the same sum of the hashes of their moves, each with the fact itself left out.
    let mut users = vec![Vec::new(); book.fact_count()];
    let mut sums = vec![0_u64; book.fact_count()];
    for rule in &book.moves {
        let hash = parts(rule, &is_read)
            .map(hash_of)
            .fold(hash_of((rule.by, rule.again)), u64::wrapping_add);
        for &fact in rule.condition.needs.iter().filter(|fact| may_be_twin[fact.index()]) {
            let own = hash_of((Part::Demand(true), fact))
                .wrapping_add(hash_of((Part::Effect(false), fact)));
            sums[fact.index()] = sums[fact.index()].wrapping_add(hash_of(hash.wrapping_sub(own)));
            users[fact.index()].push(rule);
        }
    }
    let moves_without = |fact: Fact| {
        let without = |rule: &&MoveRule| {
            (rule.by, rule.again, parts(rule, &is_read).filter(|part| part.1 != fact).collect_vec())
        };
        users[fact.index()].iter().map(without).sorted().collect_vec()
    };
    let mut earlier = vec![None; book.fact_count()];
    let used = facts().filter(|fact| !users[fact.index()].is_empty());
    for (one, other) in used.sorted_by_key(|fact| sums[fact.index()]).tuple_windows() {
        if sums[one.index()] == sums[other.index()] && moves_without(one) == moves_without(other) {
            earlier[other.index()] = Some(one);
        }
    }
    earlier
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Part {
    Demand(bool),
    Effect(bool),
}

/// What a move demands, and what it does to the facts that anything reads.
fn parts(rule: &MoveRule, is_read: &[bool]) -> impl Iterator<Item = (Part, Fact)> {
    let demands = rule.condition.demands().map(|(fact, value)| (Part::Demand(value), fact));
    let effects = rule.effects().filter(|(fact, _)| is_read[fact.index()]);
    demands.chain(effects.map(|(fact, value)| (Part::Effect(value), fact)))
}

/// Mixed once more, as sums of plain multiplicative hashes clash.
fn hash_of(value: impl std::hash::Hash) -> u64 {
    let hash = FxBuildHasher.hash_one(value);
    (hash ^ hash >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9).rotate_left(31)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Rulebook;
    use crate::solve::samples::{game, rules};
    use crate::solve::{Search, Solver};
    use crate::{Limits, Random};

    /// Gives a fact a twin, with a copy of each move that needs it.
    fn add_twin(book: &mut Rulebook, fact: Fact) {
        let twin = Fact(book.start.len() as u32);
        book.start.push(true);
        let users = book.moves.iter().filter(|rule| rule.condition.needs.contains(&fact));
        let mut copies = users.cloned().collect_vec();
        for rule in &mut copies {
            let named = rule.condition.needs.iter_mut().chain(&mut rule.removes);
            named.filter(|named| **named == fact).for_each(|named| *named = twin);
        }
        book.moves.extend(copies);
    }

    #[test]
    fn twins_and_near_twins_leave_the_result_alone() {
        let mut with_twins = 0;
        for seed in 0..600 {
            let mut random = Random::new(seed, 0);
            let mut book = rules(4, &mut random);
            let fuel = book.fact_count() - 4;
            (0..2).for_each(|_| add_twin(&mut book, Fact((fuel + random.below(4)) as u32)));
            let last = book.moves.last_mut().unwrap();
            match random.below(6) {
                0 => last.again ^= true,
                1 => last.adds.push(Fact(fuel as u32 - 1)),
                2 => last.condition.forbids.push(Fact(fuel as u32 - 2)),
                _ => {}
            }
            let game = game(book);
            with_twins += usize::from(earlier_twins(&game).iter().any(Option::is_some));
            let [learned, plain] = [Search::Learning, Search::Plain]
                .map(|search| Solver::new(game.clone(), search, &Limits::default()).outcome());
            assert_eq!(learned, plain, "seed {seed}");
        }
        assert!(with_twins > 100, "{with_twins}");
    }

    #[test]
    fn parallel_edges_are_counted() {
        let mut book = Rulebook { start: vec![true, false, false], ..Rulebook::default() };
        for (one, other) in [(0, 1), (1, 2), (2, 0)].into_iter().flat_map(|edge| [edge; 12]) {
            let edge = Fact(book.start.len() as u32);
            book.start.push(true);
            for (from, to) in [(one, other), (other, one)] {
                let used = [Fact(from), edge];
                book.moves.push(MoveRule::by_either().needs(used).removes(used).adds([Fact(to)]));
            }
        }
        let outcome = Solver::new(game(book), Search::Learning, &Limits::nodes(120_000)).outcome();
        assert_eq!(outcome, Ok(Some(crate::game::Outcome::Second)));
    }
}
