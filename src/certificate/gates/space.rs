//! The states of some facts, and the rules that are legal in each.
//!
//! A gate may be a run of 100,000 moves over as many facts, so nothing here costs all the facts or all the
//! rules. A state is a binary tree whose equal subtrees are stored once, which is known as tree compression.
//! The legal rules are kept for one state, and brought up to date by what differs in the next.

use std::collections::BTreeSet;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::model::{Literal, Rule};
use crate::game::{Fact, Move};

/// Two states of one space are equal exactly if all their facts are.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct State(u64);

/// A fact's place in a space, and a value.
type Bit = (usize, bool);

pub(super) struct Space {
    facts: Vec<Fact>,
    places: FxHashMap<Fact, usize>,
    tree: Tree,
    moves: Vec<Move>,
    /// For each rule, in order of place.
    effects: Vec<Vec<Bit>>,
    /// For each place, the rules that demand it false, and true.
    readers: Vec<[Vec<usize>; 2]>,
    /// The state that `unmet` and `legal` are about.
    current: State,
    unmet: Vec<usize>,
    legal: BTreeSet<usize>,
}

impl Space {
    /// Rules are numbered as they come. What they say of any other fact is dropped.
    pub(super) fn new<'r>(facts: Vec<Fact>, rules: impl IntoIterator<Item = &'r Rule>) -> Self {
        let mut space = Self {
            places: facts.iter().copied().zip(0..).collect(),
            tree: Tree::new(facts.len()),
            readers: vec![Default::default(); facts.len()],
            facts,
            moves: Vec::new(),
            effects: Vec::new(),
            current: State(0),
            unmet: Vec::new(),
            legal: BTreeSet::new(),
        };
        for (number, rule) in rules.into_iter().enumerate() {
            let demands = space.bits(&rule.demands);
            for &(place, value) in &demands {
                space.readers[place][usize::from(value)].push(number);
            }
            space.unmet.push(demands.iter().filter(|&&(_, value)| value).count());
            space.effects.push(space.bits(&rule.effects));
            space.moves.push(rule.mv);
        }
        space.legal = space.unmet.iter().positions(|&unmet| unmet == 0).collect();
        space
    }

    fn bits(&self, literals: &[Literal]) -> Vec<Bit> {
        let bit = |literal: &Literal| Some((*self.places.get(&literal.fact)?, literal.value));
        literals.iter().filter_map(bit).sorted_unstable().collect()
    }

    pub(super) fn state(&mut self, value: impl Fn(Fact) -> bool) -> State {
        let bits = self.facts.iter().map(|&fact| value(fact)).enumerate().collect_vec();
        State(self.tree.with(0, self.tree.depth, &bits))
    }

    pub(super) fn mv(&self, rule: usize) -> Move {
        self.moves[rule]
    }

    /// `None` for a fact of another space.
    pub(super) fn value(&self, state: State, fact: Fact) -> Option<bool> {
        self.places.get(&fact).map(|&place| self.tree.bit(state.0, place))
    }

    pub(super) fn holds(&self, state: State, fact: Fact) -> bool {
        self.value(state, fact).expect("the fact is of this space")
    }

    pub(super) fn after(&mut self, state: State, rule: usize) -> State {
        State(self.tree.with(state.0, self.tree.depth, &self.effects[rule]))
    }

    /// The literals of `to` that are not those of `from`.
    pub(super) fn changes(&self, from: State, to: State) -> Vec<Literal> {
        let literal = |(place, value): Bit| Literal::new(self.facts[place], value);
        self.differences(from, to).into_iter().map(literal).collect()
    }

    fn differences(&self, from: State, to: State) -> Vec<Bit> {
        let mut bits = Vec::new();
        self.tree.differences([from.0, to.0], self.tree.depth, 0, &mut bits);
        bits
    }

    /// In order.
    pub(super) fn legal(&mut self, state: State) -> Vec<usize> {
        for (place, value) in self.differences(self.current, state) {
            for &rule in &self.readers[place][usize::from(!value)] {
                self.unmet[rule] += 1;
                if self.unmet[rule] == 1 {
                    self.legal.remove(&rule);
                }
            }
            for &rule in &self.readers[place][usize::from(value)] {
                self.unmet[rule] -= 1;
                if self.unmet[rule] == 0 {
                    self.legal.insert(rule);
                }
            }
        }
        self.current = state;
        self.legal.iter().copied().collect()
    }

    /// The rules from `first` on that are legal in this state, and are not among those that were `before`.
    pub(super) fn newly_legal(
        &mut self,
        state: State,
        before: &[usize],
        first: usize,
    ) -> Vec<usize> {
        let mut legal = self.legal(state);
        legal.retain(|rule| *rule >= first && before.binary_search(rule).is_err());
        legal
    }

    /// What its states take.
    pub(super) fn bytes(&self) -> usize {
        self.tree.nodes.len() * 32
    }
}

/// A node of depth 0 is 64 facts. Any other is the numbers of its two children, and 0 has no true fact.
struct Tree {
    depth: usize,
    nodes: Vec<u64>,
    numbers: FxHashMap<u64, u32>,
}

impl Tree {
    fn new(facts: usize) -> Self {
        let depth = facts.div_ceil(64).next_power_of_two().ilog2() as usize;
        Self { depth, nodes: vec![0], numbers: FxHashMap::from_iter([(0, 0)]) }
    }

    fn children(&self, node: u64) -> [u64; 2] {
        [node as u32, (node >> 32) as u32].map(|number| self.nodes[number as usize])
    }

    fn number(&mut self, node: u64) -> u64 {
        u64::from(*self.numbers.entry(node).or_insert_with(|| {
            self.nodes.push(node);
            u32::try_from(self.nodes.len() - 1).expect("the budget ends a search long before")
        }))
    }

    /// The child in which a place lies.
    fn side(place: usize, depth: usize) -> usize {
        place >> (5 + depth) & 1
    }

    fn bit(&self, root: u64, place: usize) -> bool {
        let descend = |node, depth| self.children(node)[Self::side(place, depth)];
        (1..=self.depth).rev().fold(root, descend) >> (place % 64) & 1 == 1
    }

    /// The node with these bits set. They are in order, and all lie in it.
    fn with(&mut self, node: u64, depth: usize, bits: &[Bit]) -> u64 {
        if depth == 0 || bits.is_empty() {
            let set = |word: u64, &(place, value): &Bit| {
                word & !(1 << (place % 64)) | u64::from(value) << (place % 64)
            };
            return bits.iter().fold(node, set);
        }
        let halves = bits.split_at(bits.partition_point(|bit| Self::side(bit.0, depth) == 0));
        let [low, high] = self.children(node);
        let [low, high] =
            [self.with(low, depth - 1, halves.0), self.with(high, depth - 1, halves.1)];
        self.number(low) | self.number(high) << 32
    }

    /// Adds the bits of the second node that differ. Both start at the place `first`.
    fn differences(&self, [from, to]: [u64; 2], depth: usize, first: usize, bits: &mut Vec<Bit>) {
        if depth == 0 {
            let mut left = from ^ to;
            while left != 0 {
                let place = left.trailing_zeros() as usize;
                bits.push((first + place, to >> place & 1 == 1));
                left &= left - 1;
            }
        } else if from != to {
            let ([from_low, from_high], [to_low, to_high]) =
                (self.children(from), self.children(to));
            self.differences([from_low, to_low], depth - 1, first, bits);
            self.differences([from_high, to_high], depth - 1, first + (32 << depth), bits);
        }
    }
}
