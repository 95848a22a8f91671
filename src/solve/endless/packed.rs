//! Facts and moves as masks on the bits of a key, which is played on with no game at all.
//!
//! Bit 0 is the mover. A fact that no move can change from its first value gets no bit.

use itertools::Itertools;

use crate::game::{Condition, Fact, FactGame, Game, Outcome, Player, Rulebook, Winner};

pub(super) fn mover(key: &[u64]) -> Player {
    Player::BOTH[(key[0] & 1) as usize]
}

/// Some bits of one word, with the values that they must have, or are given.
#[derive(Clone, Copy, Default)]
struct Bits {
    word: usize,
    mask: u64,
    values: u64,
}

impl Bits {
    /// `None` if a bit has both values.
    fn gather(bits: impl Iterator<Item = (usize, bool)>) -> Option<Box<[Self]>> {
        let mut words: Vec<Self> = Vec::new();
        for (bit, value) in bits.sorted().dedup() {
            if words.last().is_none_or(|last| last.word != bit / 64) {
                words.push(Self { word: bit / 64, ..Self::default() });
            }
            let (last, mask) = (words.last_mut()?, 1 << (bit % 64));
            if last.mask & mask != 0 {
                return None;
            }
            last.mask |= mask;
            last.values |= if value { mask } else { 0 };
        }
        Some(words.into())
    }

    #[inline]
    fn hold_in(&self, key: &[u64]) -> bool {
        key[self.word] & self.mask == self.values
    }
}

/// A move for one player, or an ending.
struct Rule {
    demands: Box<[Bits]>,
    effects: Box<[Bits]>,
}

/// Rules, each under one bit that it needs, so that most are never looked at.
struct Filing {
    rules: Vec<Rule>,
    /// For each bit, its rules' numbers and first demands. The last list is of those that need no bit.
    lists: Vec<Vec<(Bits, usize)>>,
    /// The bits that have rules.
    triggers: Vec<u64>,
}

impl Filing {
    fn new(rules: Vec<Rule>, start: &[u64]) -> Self {
        let always = 64 * start.len();
        let (mut lists, mut triggers) = (vec![Vec::new(); always + 1], vec![0; start.len()]);
        for (number, rule) in rules.iter().enumerate() {
            let needed = rule.demands.iter().flat_map(|bits| ones(bits.word, bits.values));
            let is_set = |bit: usize| bit == 0 || start[bit / 64] >> (bit % 64) & 1 == 1;
            let trigger = needed.min_by_key(|&bit| (is_set(bit), bit == 0, lists[bit].len()));
            if let Some(bit) = trigger {
                triggers[bit / 64] |= 1 << (bit % 64);
            }
            let first = rule.demands.first().copied().unwrap_or_default();
            lists[trigger.unwrap_or(always)].push((first, number));
        }
        Self { rules, lists, triggers }
    }

    /// Calls `found` with each rule that applies, and gives the number that were looked at.
    #[inline]
    fn each_that_holds(&self, key: &[u64], mut found: impl FnMut(usize, &Rule)) -> usize {
        let mut looked_at = 0;
        let mut go_through = |list: &[(Bits, usize)]| {
            looked_at += list.len();
            for &(first, number) in list {
                if first.hold_in(key) {
                    let rule = &self.rules[number];
                    if rule.demands.iter().skip(1).all(|bits| bits.hold_in(key)) {
                        found(number, rule);
                    }
                }
            }
        };
        for (word, (bits, triggers)) in key.iter().zip(&self.triggers).enumerate() {
            ones(word, bits & triggers).for_each(|bit| go_through(&self.lists[bit]));
        }
        go_through(&self.lists[self.lists.len() - 1]);
        looked_at
    }
}

#[inline]
fn ones(word: usize, mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| 64 * word + bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}

pub(super) struct PackedRules {
    /// The facts that have a bit, from bit 1 on.
    facts: Vec<Fact>,
    moves: Filing,
    endings: Filing,
    winners: Vec<Winner>,
    stuck: Winner,
}

impl PackedRules {
    pub(super) fn new(book: &Rulebook) -> Self {
        let effects = book.moves.iter().flat_map(|rule| rule.effects());
        let changes = effects.filter(|&(fact, value)| book.start[fact.index()] != value);
        let facts = changes.map(|(fact, _)| fact).unique().sorted().collect_vec();
        let bit = |(fact, value): (Fact, bool)| Some((facts.binary_search(&fact).ok()? + 1, value));
        let demands = |condition: &Condition, turn: Option<(usize, bool)>| {
            let is_possible = |demand: (Fact, bool)| {
                bit(demand).is_some() || book.start[demand.0.index()] == demand.1
            };
            let bits = Bits::gather(condition.demands().filter_map(bit).chain(turn));
            bits.filter(|_| condition.demands().all(is_possible))
        };
        let movers = if book.is_puzzle() { &Player::BOTH[..1] } else { &Player::BOTH };
        let moves = book.moves.iter().cartesian_product(movers).filter_map(|(rule, &mover)| {
            let is_second = mover == Player::Second;
            let demands = demands(&rule.condition, Some((0, is_second)))?;
            let next_turn = (0, is_second == rule.again);
            let effects = Bits::gather(rule.effects().filter_map(bit).chain([next_turn]))?;
            rule.is_for(mover).then_some(Rule { demands, effects })
        });
        let endings = book.endings.iter().filter_map(|ending| {
            let demands = demands(&ending.condition, None)?;
            Some((Rule { demands, effects: Box::default() }, ending.winner))
        });
        let (endings, winners) = endings.unzip();
        let start = pack(&facts, Player::First, |fact| book.start[fact.index()]);
        let (moves, endings) = (Filing::new(moves.collect(), &start), Filing::new(endings, &start));
        Self { facts, moves, endings, winners, stuck: book.stuck }
    }

    pub(super) fn key(&self, game: &FactGame) -> Vec<u64> {
        pack(&self.facts, game.mover(), |fact| game.holds(fact))
    }

    /// Appends the key after each move, or gives the result if there is none. Adds its steps to `work`.
    #[inline]
    pub(super) fn expand(
        &self,
        key: &[u64],
        next: &mut Vec<u64>,
        work: &mut usize,
    ) -> Option<Outcome> {
        let (mut ending, before) = (usize::MAX, next.len());
        *work += self.endings.each_that_holds(key, |number, _| ending = ending.min(number));
        if let Some(winner) = self.winners.get(ending) {
            return Some(winner.outcome(mover(key)));
        }
        *work += self.moves.each_that_holds(key, |_, rule| {
            let start = next.len();
            next.extend(key.iter().copied());
            for bits in &rule.effects {
                let word = &mut next[start + bits.word];
                *word = *word & !bits.mask | bits.values;
            }
        });
        (next.len() == before).then(|| self.stuck.outcome(mover(key)))
    }
}

fn pack(facts: &[Fact], mover: Player, holds: impl Fn(Fact) -> bool) -> Vec<u64> {
    let mut key = vec![0; facts.len() / 64 + 1];
    key[0] = mover as u64;
    for (bit, &fact) in (1..).zip(facts) {
        key[bit / 64] |= u64::from(holds(fact)) << (bit % 64);
    }
    key
}
