//! What is left of a position, and its *parts*.
//!
//! Suppose that a fact, once it can have a value, could have it whenever that suits. The moves that are
//! then ever legal are *live*, and no real play makes any other. A fact is live if it can then have both
//! values, and a live move asks for one. Moves that share no live fact can neither help nor hinder each
//! other, so the position is the sum of the parts that the live facts hold together.

use fixedbitset::FixedBitSet;

use super::potential::can_be_legal;
use crate::game::{Fact, FactGame, Move, Player, Rulebook};
use crate::solve::shape::{Role, Shape};

/// Some moves, and after them those of the facts that they ask about which are true.
pub(super) type Items = FixedBitSet;

/// A fact with a value.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Literal(u32);

impl Literal {
    fn new((fact, value): (Fact, bool)) -> Self {
        Self(fact.0 * 2 + u32::from(value))
    }

    #[inline]
    pub(super) fn index(self) -> usize {
        self.0 as usize
    }

    #[inline]
    pub(super) fn fact(self) -> usize {
        self.index() / 2
    }

    #[inline]
    fn value(self) -> bool {
        self.0 % 2 == 1
    }

    #[inline]
    pub(super) fn negated(self) -> Self {
        Self(self.0 ^ 1)
    }
}

pub(super) struct Rule {
    pub(super) is_for: [bool; 2],
    pub(super) demands: Vec<Literal>,
    pub(super) effects: Vec<Literal>,
}

pub(super) struct Part {
    pub(super) items: Items,
    pub(super) move_count: usize,
    pub(super) fact_count: usize,
    /// Whether each player has a live move in it.
    pub(super) is_for: [bool; 2],
}

/// What is known of a fact while a position is split.
#[derive(Clone, Copy, Default)]
struct Mark {
    /// The number of the split that this is about.
    split: u64,
    can_flip: bool,
    is_asked: bool,
    /// Leads towards the fact that stands for its part.
    parent: u32,
    /// For that fact, the part's number counted from 1.
    part: u32,
}

pub(super) struct Splitter {
    pub(super) rules: Vec<Rule>,
    /// For each literal, the moves that demand it, and those that set it.
    pub(super) demanders: Vec<Vec<Move>>,
    pub(super) setters: Vec<Vec<Move>>,
    marks: Vec<Mark>,
    split: u64,
    /// For each move, how many of its demands cannot be met yet.
    unmet: Vec<u32>,
    live: Vec<Move>,
    facts: Vec<usize>,
}

impl Splitter {
    pub(super) fn new(book: &Rulebook) -> Self {
        let rules = book.moves.iter().filter(|rule| can_be_legal(rule)).map(|rule| Rule {
            is_for: Player::BOTH.map(|player| rule.is_for(player)),
            demands: rule.condition.demands().map(Literal::new).collect(),
            effects: rule.effects().map(Literal::new).collect(),
        });
        let rules: Vec<Rule> = rules.collect();
        let mut demanders = vec![Vec::new(); 2 * book.fact_count()];
        let mut setters = demanders.clone();
        for (mv, rule) in rules.iter().enumerate() {
            rule.demands.iter().for_each(|demand| demanders[demand.index()].push(mv));
            rule.effects.iter().for_each(|effect| setters[effect.index()].push(mv));
        }
        Self {
            unmet: vec![0; rules.len()],
            rules,
            demanders,
            setters,
            marks: vec![Mark::default(); book.fact_count()],
            split: 0,
            live: Vec::new(),
            facts: Vec::new(),
        }
    }

    pub(super) fn nothing(&self) -> Items {
        Items::with_capacity(self.rules.len() + self.marks.len())
    }

    /// What a set of items owns on the heap.
    pub(super) fn item_bytes(&self) -> usize {
        (self.rules.len() + self.marks.len()) / 8 + 48
    }

    pub(super) fn position(&self, game: &FactGame) -> Items {
        let mut items = self.nothing();
        items.insert_range(..self.rules.len());
        for fact in 0..self.marks.len() {
            items.set(self.rules.len() + fact, game.holds(Fact(fact as u32)));
        }
        items
    }

    #[inline]
    pub(super) fn moves<'a>(&self, items: &'a Items) -> impl Iterator<Item = Move> + use<'a> {
        let move_count = self.rules.len();
        items.ones().take_while(move |&item| item < move_count)
    }

    #[inline]
    pub(super) fn holds(&self, items: &Items, literal: Literal) -> bool {
        items.contains(self.rules.len() + literal.fact()) == literal.value()
    }

    #[inline]
    pub(super) fn is_legal(&self, items: &Items, mv: Move) -> bool {
        self.rules[mv].demands.iter().all(|&demand| self.holds(items, demand))
    }

    /// The result is only good for `split`, as it may have facts that none of its moves asks about.
    pub(super) fn after(&self, items: &Items, mv: Move) -> Items {
        let mut after = items.clone();
        for effect in &self.rules[mv].effects {
            after.set(self.rules.len() + effect.fact(), effect.value());
        }
        after
    }

    /// Finds the live moves and facts. The values of facts that no move of `items` asks about are not
    /// known, but what is made of them is never used.
    fn find_live(&mut self, items: &Items) -> usize {
        self.split += 1;
        self.live.clear();
        self.facts.clear();
        let mut steps = 0;
        for mv in self.moves(items) {
            let demands = self.rules[mv].demands.iter();
            steps += demands.len();
            self.unmet[mv] = demands.filter(|&&demand| !self.holds(items, demand)).count() as u32;
            if self.unmet[mv] == 0 {
                self.live.push(mv);
            }
        }
        let mut next = 0;
        while let Some(&mv) = self.live.get(next) {
            next += 1;
            steps += 4 * self.rules[mv].effects.len();
            for &effect in &self.rules[mv].effects {
                if self.marks[effect.fact()].split == self.split || self.holds(items, effect) {
                    continue;
                }
                let parent = effect.fact() as u32;
                self.marks[effect.fact()] =
                    Mark { split: self.split, can_flip: true, is_asked: false, parent, part: 0 };
                self.facts.push(effect.fact());
                for &waiting in &self.demanders[effect.index()] {
                    if items.contains(waiting) {
                        self.unmet[waiting] -= 1;
                        if self.unmet[waiting] == 0 {
                            self.live.push(waiting);
                        }
                    }
                }
            }
        }
        for demand in self.live.iter().flat_map(|&mv| &self.rules[mv].demands) {
            self.marks[demand.fact()].is_asked = true;
        }
        steps
    }

    #[inline]
    fn is_live(&self, fact: usize) -> bool {
        let mark = &self.marks[fact];
        mark.split == self.split && mark.can_flip && mark.is_asked
    }

    #[inline]
    fn root(marks: &mut [Mark], mut fact: usize) -> usize {
        while marks[fact].parent as usize != fact {
            marks[fact].parent = marks[marks[fact].parent as usize].parent;
            fact = marks[fact].parent as usize;
        }
        fact
    }

    /// Every move flips a fact that it asks about, or play could not be shown to end.
    #[inline]
    fn first_root(&mut self, mv: Move) -> usize {
        let live = self.rules[mv].demands.iter().find(|demand| self.is_live(demand.fact()));
        Self::root(&mut self.marks, live.expect("a live move flips a live fact").fact())
    }

    /// The parts of a position, and what it cost to find them, in nodes.
    pub(super) fn split(&mut self, items: &Items) -> (Vec<Part>, u64) {
        let steps = self.find_live(items);
        for at in 0..self.live.len() {
            let mv = self.live[at];
            let root = self.first_root(mv);
            for literal in self.rules[mv].demands.iter().chain(&self.rules[mv].effects) {
                if self.is_live(literal.fact()) {
                    let other = Self::root(&mut self.marks, literal.fact());
                    self.marks[other].parent = root as u32;
                }
            }
        }
        let mut parts: Vec<Part> = Vec::new();
        for at in 0..self.live.len() {
            let mv = self.live[at];
            let root = self.first_root(mv);
            if self.marks[root].part == 0 {
                parts.push(Part {
                    items: self.nothing(),
                    move_count: 0,
                    fact_count: 0,
                    is_for: [false; 2],
                });
                self.marks[root].part = parts.len() as u32;
            }
            let (part, rule) = (&mut parts[self.marks[root].part as usize - 1], &self.rules[mv]);
            part.items.insert(mv);
            part.move_count += 1;
            part.is_for = [0, 1].map(|player| part.is_for[player] || rule.is_for[player]);
            for item in rule.demands.iter().map(|demand| self.rules.len() + demand.fact()) {
                if items.contains(item) {
                    part.items.insert(item);
                }
            }
        }
        for at in 0..self.facts.len() {
            if self.is_live(self.facts[at]) {
                let root = Self::root(&mut self.marks, self.facts[at]);
                parts[self.marks[root].part as usize - 1].fact_count += 1;
            }
        }
        let nodes = 1 + (steps + (1 + parts.len()) * items.len() / 64) / 48;
        (parts, nodes as u64)
    }

    /// Adds the moves of some parts to a shape, if need be with the players' roles swapped. A fact's
    /// values are given as "the present one" and "the other".
    pub(super) fn describe(&mut self, items: &Items, is_swapped: bool, shape: &mut Shape) {
        self.find_live(items);
        let mut uses: Vec<(usize, Role)> = Vec::new();
        for rule in self.moves(items).map(|mv| &self.rules[mv]) {
            let role = |literal: Literal| 1 + Role::from(self.holds(items, literal));
            let is_live = |literal: &&Literal| self.is_live(literal.fact());
            uses.extend(rule.demands.iter().filter(is_live).map(|&it| (it.fact(), role(it))));
            for &effect in rule.effects.iter().filter(is_live) {
                match uses.iter_mut().find(|(fact, _)| *fact == effect.fact()) {
                    Some((_, both)) => *both += 4 * role(effect),
                    None => uses.push((effect.fact(), 4 * role(effect))),
                }
            }
            let [first, second] = rule.is_for;
            shape.add_move(
                if is_swapped { [second, first] } else { [first, second] },
                uses.drain(..),
            );
        }
    }
}
