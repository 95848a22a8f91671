//! The *shape* of a position: its live moves and the facts that link them, without their numbers.
//!
//! Colour refinement puts the facts and moves into an order, and the key is the whole position written
//! out in that order. So positions with equal keys are the same game. The colours are only hashes, and
//! the order need not be canonical: a poor one costs a match, never an answer.
//!
//! Without the facts whose colour is unique, a position falls into *branches*. Take two in which no
//! colour repeats, and which read the same when each fact is written as its colour. Swapping them, fact
//! for fact, leaves the position as it is. So the moves of the later one are *repeats*, and need not be
//! tried.

use std::ops::Range;

/// What a move asks of a fact and does to it, as a number below 16 that the caller chooses.
pub(super) type Role = u8;

/// A key's entries are a fact's rank with a role, or else this with a move's owners.
const MOVE: u16 = 0xfff0;
const MAX_FACTS: usize = MOVE as usize >> 4;
/// Bounds on the work that goes into a good order.
const MAX_ROUNDS: usize = 32;
const MAX_TIE_BREAKS: usize = 6;

#[derive(Clone, Copy)]
struct Use {
    fact: u32,
    role: Role,
}

struct MoveNode {
    owners: u8,
    uses: Range<usize>,
    colour: u64,
    branch: u32,
    is_repeat: bool,
}

#[derive(Clone, Copy, Default)]
struct FactNode {
    /// The caller's number for it.
    number: u32,
    colour: u64,
    next_colour: u64,
    /// Its place in the order, that of the first fact of its colour, and how many have that colour.
    rank: u16,
    class: u16,
    class_size: u16,
    /// Leads towards the fact that stands for its branch.
    branch: u32,
    /// For that fact, whether a colour repeats in the branch.
    has_tie: bool,
}

/// One position at a time. It is kept for the sake of its buffers.
#[derive(Default)]
pub(super) struct Shape {
    moves: Vec<MoveNode>,
    uses: Vec<Use>,
    facts: Vec<FactNode>,
    /// For each of the caller's facts, its place in `facts` counted from 1, or else 0.
    places: Vec<u32>,
    /// Facts or moves, each after the colour and the branch that it is sorted by.
    order: Vec<(u64, u32, u32)>,
    colours_seen: Vec<u64>,
    key: Vec<u16>,
    steps: usize,
}

#[inline]
fn mix(colour: u64) -> u64 {
    let colour = (colour ^ colour >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    colour ^ colour >> 29
}

#[inline]
fn in_role(colour: u64, role: Role) -> u64 {
    colour.rotate_left(u32::from(role) * 3)
}

impl Shape {
    /// Begins another position.
    pub(super) fn clear(&mut self) {
        for fact in self.facts.drain(..) {
            self.places[fact.number as usize] = 0;
        }
        self.moves.clear();
        self.uses.clear();
    }

    /// Adds a move, with each fact that matters to it. `is_for` says which players have it.
    #[inline]
    pub(super) fn add_move(
        &mut self,
        is_for: [bool; 2],
        uses: impl Iterator<Item = (usize, Role)>,
    ) {
        let first = self.uses.len();
        for (number, role) in uses {
            if self.places.len() <= number {
                self.places.resize(number + 1, 0);
            }
            if self.places[number] == 0 {
                self.facts.push(FactNode {
                    number: number as u32,
                    colour: 1,
                    ..FactNode::default()
                });
                self.places[number] = self.facts.len() as u32;
            }
            self.uses.push(Use { fact: self.places[number] - 1, role });
        }
        self.moves.push(MoveNode {
            owners: u8::from(is_for[0]) + 2 * u8::from(is_for[1]),
            uses: first..self.uses.len(),
            colour: 0,
            branch: 0,
            is_repeat: false,
        });
    }

    /// The key of the moves added, unless they have too many facts.
    pub(super) fn key(&mut self) -> Option<&[u16]> {
        self.steps = 8 * (self.moves.len() + self.uses.len());
        if self.facts.len() > MAX_FACTS {
            return None;
        }
        for tie_breaks in 0..=MAX_TIE_BREAKS {
            self.refine();
            match self.order_facts() {
                Some(tied) if tie_breaks < MAX_TIE_BREAKS => self.facts[tied].colour ^= 1,
                _ => break,
            }
        }
        if self.facts.iter().any(|fact| fact.class_size > 1) {
            self.mark_repeats();
        }
        self.sort_moves();
        self.key.clear();
        for at in 0..self.order.len() {
            self.write_move(self.order[at].2 as usize, |fact| fact.rank);
        }
        Some(&self.key)
    }

    /// After `key`: whether a move, counted in the order of `add_move`, is a repeat.
    pub(super) fn is_repeat(&self, index: usize) -> bool {
        self.moves[index].is_repeat
    }

    pub(super) fn repeat_count(&self) -> usize {
        self.moves.iter().filter(|mv| mv.is_repeat).count()
    }

    /// What the latest key cost, in nodes.
    pub(super) fn nodes(&self) -> u64 {
        1 + self.steps as u64 / 48
    }

    /// Recolours each fact by the colours around it, until that tells no more of them apart.
    fn refine(&mut self) {
        let mut colour_count = 0;
        for _ in 0..MAX_ROUNDS {
            self.steps += self.uses.len() + self.facts.len();
            for mv in &mut self.moves {
                let uses = &self.uses[mv.uses.clone()];
                let around =
                    uses.iter().map(|it| in_role(self.facts[it.fact as usize].colour, it.role));
                mv.colour = mix(around.fold(u64::from(mv.owners) << 60, u64::wrapping_add));
                for it in uses {
                    let next = &mut self.facts[it.fact as usize].next_colour;
                    *next = next.wrapping_add(in_role(mv.colour, it.role));
                }
            }
            for fact in &mut self.facts {
                fact.colour = mix(fact.colour.wrapping_add(std::mem::take(&mut fact.next_colour)));
            }
            // The moves' colours lag by a round, so one more follows even when all the facts differ.
            let count = if colour_count == self.facts.len() { 0 } else { self.count_colours() };
            if count <= colour_count {
                return;
            }
            colour_count = count;
        }
    }

    fn count_colours(&mut self) -> usize {
        let slots = (2 * self.facts.len()).next_power_of_two();
        self.colours_seen.clear();
        self.colours_seen.resize(slots, 0);
        let mut count = 0;
        for fact in &self.facts {
            let mut slot = fact.colour as usize & (slots - 1);
            while self.colours_seen[slot] != 0 && self.colours_seen[slot] != fact.colour {
                slot = (slot + 1) & (slots - 1);
            }
            count += usize::from(self.colours_seen[slot] == 0);
            self.colours_seen[slot] = fact.colour;
        }
        count
    }

    /// Ranks the facts by colour and then by branch. If a colour repeats in a branch, gives a fact of
    /// the rarest such colour.
    fn order_facts(&mut self) -> Option<usize> {
        self.order.clear();
        self.order.extend((0..).zip(&self.facts).map(|(index, fact)| (fact.colour, 0, index)));
        self.order.sort_unstable_by_key(|&(colour, ..)| colour);
        let (mut class, mut classes) = (0, 0);
        for members in self.order.chunk_by(|(one, ..), (other, ..)| one == other) {
            for &(.., index) in members {
                let fact = &mut self.facts[index as usize];
                (fact.rank, fact.class, fact.class_size) = (class, class, members.len() as u16);
                (fact.branch, fact.has_tie) = (index, false);
            }
            class += members.len() as u16;
            classes += 1;
        }
        if classes == self.facts.len() {
            self.moves.iter_mut().for_each(|mv| mv.branch = 0);
            return None;
        }
        self.steps += 4 * (self.uses.len() + self.facts.len());
        self.find_branches();
        for (_, branch, index) in &mut self.order {
            *branch = self.facts[*index as usize].branch;
        }
        self.order.sort_unstable();
        let (mut tied, mut previous) = (None::<usize>, None);
        for (rank, &(colour, branch, index)) in (0..).zip(&self.order) {
            let index = index as usize;
            self.facts[index].rank = rank;
            if previous.replace((colour, branch)) == Some((colour, branch)) {
                self.facts[branch as usize].has_tie = true;
                if tied.is_none_or(|it| self.facts[index].class_size < self.facts[it].class_size) {
                    tied = Some(index);
                }
            }
        }
        tied
    }

    /// A move that has only facts of unique colours is a branch by itself, numbered past the facts.
    fn find_branches(&mut self) {
        fn root(facts: &mut [FactNode], mut fact: u32) -> u32 {
            while facts[fact as usize].branch != fact {
                let grandparent = facts[facts[fact as usize].branch as usize].branch;
                facts[fact as usize].branch = grandparent;
                fact = grandparent;
            }
            fact
        }
        let Self { moves, uses, facts, .. } = self;
        for (own_branch, mv) in (facts.len() as u32..).zip(moves.iter_mut()) {
            mv.branch = own_branch;
            for it in &uses[mv.uses.clone()] {
                if facts[it.fact as usize].class_size > 1 {
                    let other = root(facts, it.fact);
                    if mv.branch == own_branch {
                        mv.branch = other;
                    }
                    facts[other as usize].branch = mv.branch;
                }
            }
        }
        for fact in 0..facts.len() {
            facts[fact].branch = root(facts, fact as u32);
        }
        for mv in moves {
            mv.branch = facts.get(mv.branch as usize).map_or(mv.branch, |fact| fact.branch);
        }
    }

    fn sort_moves(&mut self) {
        self.order.clear();
        self.order.extend((0..).zip(&self.moves).map(|(index, mv)| (mv.colour, mv.branch, index)));
        self.order.sort_unstable();
    }

    fn mark_repeats(&mut self) {
        self.steps += 8 * self.uses.len();
        let mut by_branch: Vec<usize> = (0..self.moves.len()).collect();
        by_branch.sort_unstable_by_key(|&mv| (self.moves[mv].branch, self.moves[mv].colour));
        let branches: Vec<&[usize]> = by_branch
            .chunk_by(|&one, &other| self.moves[one].branch == self.moves[other].branch)
            .collect();
        // Each branch is written out in `key`, which is not in use yet.
        self.key.clear();
        let mut written = Vec::with_capacity(branches.len());
        for moves in branches {
            if self.facts.get(self.moves[moves[0]].branch as usize).is_none_or(|it| !it.has_tie) {
                let start = self.key.len();
                moves.iter().for_each(|&mv| self.write_move(mv, |fact| fact.class));
                written.push((start..self.key.len(), moves));
            }
        }
        written.sort_by_key(|(text, _)| &self.key[text.clone()]);
        for [(earlier, _), (text, moves)] in written.array_windows() {
            if self.key[earlier.clone()] == self.key[text.clone()] {
                moves.iter().for_each(|&mv| self.moves[mv].is_repeat = true);
            }
        }
    }

    #[inline]
    fn write_move(&mut self, index: usize, name: impl Fn(&FactNode) -> u16) {
        let mv = &self.moves[index];
        self.key.push(MOVE | u16::from(mv.owners));
        let first = self.key.len();
        let entry = |it: &Use| name(&self.facts[it.fact as usize]) << 4 | u16::from(it.role);
        self.key.extend(self.uses[mv.uses.clone()].iter().map(entry));
        self.key[first..].sort_unstable();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Random;

    /// The key of a graph whose edges are moves, numbered at random, and its repeats.
    fn shape_of(edges: &[[usize; 2]], seed: u64) -> (Vec<u16>, usize) {
        let (mut random, mut shape) = (Random::new(seed, 0), Shape::default());
        let (mut names, mut edges) = ((0..100).collect::<Vec<_>>(), edges.to_vec());
        random.shuffle(&mut names);
        random.shuffle(&mut edges);
        for edge in edges {
            shape.add_move([true; 2], edge.into_iter().map(|end| (names[end], 3)));
        }
        (shape.key().unwrap().to_vec(), shape.repeat_count())
    }

    #[test]
    fn like_branches_are_repeats_however_they_are_numbered() {
        let branch = |at: usize| [[0, at], [1, at], [at, at + 1]];
        let mut edges: Vec<_> =
            (2..12).flat_map(|number| branch(2 * number)).chain([[0, 2]]).collect();
        assert!((1..20).all(|seed| shape_of(&edges, seed) == shape_of(&edges, 0)));
        assert_eq!(shape_of(&edges, 0).1, 27);
        edges.push([5, 50]);
        assert_eq!(shape_of(&edges, 0).1, 24);
    }

    #[test]
    fn graphs_that_refinement_cannot_tell_apart_have_different_keys() {
        let ring =
            |from: usize, size: usize| (0..size).map(move |at| [from + at, from + (at + 1) % size]);
        let hexagon: Vec<_> = ring(0, 6).collect();
        let triangles: Vec<_> = ring(0, 3).chain(ring(3, 3)).collect();
        for seed in 0..20 {
            assert_eq!(shape_of(&hexagon, seed).0, shape_of(&hexagon, 0).0);
            assert_ne!(shape_of(&hexagon, seed).0, shape_of(&triangles, seed).0);
        }
    }
}
