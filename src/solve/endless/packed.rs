//! Facts and moves as masks on the bits of a key, which is played on with no game at all.
//!
//! Bit 0 is the mover. A fact that no move can change from its first value gets no bit.
//!
//! In a puzzle, two moves *commute* if neither sets a bit that the other reads or sets. Moves are always
//! tried in one order, so a breadth-first search reaches each position by the first of its shortest ways.
//! On that way no move is followed by an earlier one that commutes with it, or swapping them would give
//! an earlier way. So such a move is never tried, and nor is the way back.

use itertools::Itertools;

use crate::game::{Condition, Fact, FactGame, Game, Move, Outcome, Player, Rulebook, Winner};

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
#[derive(Default)]
struct Rule {
    /// The first of its demands stands apart, as it settles most tests.
    first: Bits,
    others: Box<[Bits]>,
    effects: Box<[Bits]>,
    /// The bits that it sets, and those that it reads or sets, with all words laid over each other.
    sets: u64,
    touches: u64,
    /// For an ending, its place in the rulebook and its winner.
    ending: Option<(usize, Winner)>,
}

impl Rule {
    fn new(demands: &[Bits], effects: Box<[Bits]>) -> Self {
        let overlaid = |list: &[Bits]| list.iter().fold(0, |all, bits| all | bits.mask);
        let (sets, reads) = (overlaid(&effects), overlaid(demands));
        let first = demands.first().copied().unwrap_or_default();
        let others = demands.iter().skip(1).copied().collect();
        Self { first, others, effects, sets, touches: sets | reads, ending: None }
    }

    #[inline]
    fn commutes_with(&self, other: &Self) -> bool {
        self.sets & other.touches | other.sets & self.touches == 0
    }

    #[inline]
    fn applies(&self, key: &[u64]) -> bool {
        self.first.hold_in(key) && self.others.iter().all(|bits| bits.hold_in(key))
    }
}

/// Rules in the order of their *triggers*: each is looked at only while one bit that it needs is set.
struct Filing {
    rules: Vec<Rule>,
    /// Where each bit's rules start. Those with no trigger are under one more bit, past the key.
    starts: Vec<usize>,
    triggers: Vec<u64>,
}

impl Filing {
    fn new(rules: impl Iterator<Item = Rule>, start: &[u64]) -> Self {
        let bit_count = 64 * start.len();
        let mut lists = (0..=bit_count).map(|_| Vec::new()).collect_vec();
        let mut triggers = vec![0; start.len()];
        for rule in rules {
            let demands = [&rule.first].into_iter().chain(&rule.others);
            let needed = demands.flat_map(|bits| ones(bits.word, bits.values));
            let is_set = |bit: usize| bit == 0 || start[bit / 64] >> (bit % 64) & 1 == 1;
            let trigger = needed.min_by_key(|&bit| (is_set(bit), bit == 0, lists[bit].len()));
            if let Some(bit) = trigger {
                triggers[bit / 64] |= 1 << (bit % 64);
            }
            lists[trigger.unwrap_or(bit_count)].push(rule);
        }
        let mut filing = Self { rules: Vec::new(), starts: vec![0], triggers };
        for list in lists {
            filing.rules.extend(list);
            filing.starts.push(filing.rules.len());
        }
        filing
    }

    /// Visits the rules that may apply, in order, and gives their number.
    #[inline(always)]
    fn each_in_view(&self, key: &[u64], mut visit: impl FnMut(usize, &Rule)) -> usize {
        let mut count = 0;
        for word in 0..=key.len() {
            for bit in ones(word, key.get(word).map_or(1, |bits| bits & self.triggers[word])) {
                let (start, end) = (self.starts[bit], self.starts[bit + 1]);
                count += end - start;
                for (place, rule) in (start..).zip(&self.rules[start..end]) {
                    visit(place, rule);
                }
            }
        }
        count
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
    stuck: Winner,
    /// False for a puzzle.
    has_turns: bool,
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
        // In any other game each move sets the mover's bit, so that no two commute.
        let has_turns = !book.is_puzzle();
        let movers = &Player::BOTH[..1 + usize::from(has_turns)];
        let moves = book.moves.iter().cartesian_product(movers).filter_map(|(rule, &mover)| {
            let is_second = mover == Player::Second;
            let [turn, next_turn] =
                [is_second, is_second == rule.again].map(|value| has_turns.then_some((0, value)));
            let demands = demands(&rule.condition, turn)?;
            let effects = Bits::gather(rule.effects().filter_map(bit).chain(next_turn))?;
            rule.is_for(mover).then(|| Rule::new(&demands, effects))
        });
        let endings = book.endings.iter().enumerate().filter_map(|(place, ending)| {
            let rule = Rule::new(&demands(&ending.condition, None)?, Box::default());
            Some(Rule { ending: Some((place, ending.winner)), ..rule })
        });
        let start = pack(&facts, Player::First, |fact| book.start[fact.index()]);
        let (moves, endings) = (Filing::new(moves, &start), Filing::new(endings, &start));
        Self { facts, moves, endings, stuck: book.stuck, has_turns }
    }

    pub(super) fn key(&self, game: &FactGame) -> Vec<u64> {
        pack(&self.facts, game.mover(), |fact| game.holds(fact))
    }

    /// Appends each move that is worth trying, and the key that it leads to. With none, gives the result.
    /// The root is its own `parent`, by the `arrival` 0. Adds its steps to `work`.
    #[inline]
    pub(super) fn expand(
        &self,
        key: &[u64],
        (parent, arrival): (&[u64], Move),
        (moves, next): (&mut Vec<Move>, &mut Vec<u64>),
        work: &mut usize,
    ) -> Option<Outcome> {
        let (mut ending, before) = (None, moves.len());
        *work += self.endings.each_in_view(key, |_, rule| {
            if rule.applies(key) {
                ending = ending.into_iter().chain(rule.ending).min_by_key(|ending| ending.0);
            }
        });
        if let Some((_, winner)) = ending {
            return Some(winner.outcome(mover(key)));
        }
        let last = self.moves.rules.get(arrival);
        *work += self.moves.each_in_view(key, |place, rule| {
            let is_redundant = last.is_some_and(|last| place < arrival && rule.commutes_with(last));
            if !is_redundant && rule.applies(key) {
                let start = next.len();
                next.extend(key.iter().copied());
                for bits in &rule.effects {
                    let word = &mut next[start + bits.word];
                    *word = *word & !bits.mask | bits.values;
                }
                if !self.has_turns && next[start..].iter().eq(parent) {
                    next.truncate(start);
                } else {
                    moves.push(place);
                }
            }
        });
        (moves.len() == before).then(|| self.stuck.outcome(mover(key)))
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
