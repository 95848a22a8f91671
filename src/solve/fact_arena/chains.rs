//! Chains: the forced moves that follow a move, played with it as one.
//!
//! A chain is a piece of proof that is kept. Making it plays the moves one by one, and notes what a
//! proof for each player relies on at each: the move's demands, and a blocker of every other move and of
//! each ending. Those bits, less the ones that the chain has set by then, are its *premises*. Wherever
//! they hold at the same place, the same moves are forced for the same reasons, so the search may go to
//! the end and cite them. A chain whose premise fails is cut short there for good.

use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::FactArena;
use crate::game::{Game, Move, Player};
use crate::solve::arena::{Arena, Dependency, Evidence, Slot, Word};
use crate::solve::places::PlaceId;

/// A longer run is several chains, so that many ways into it do not each copy all of it.
const MAX_LENGTH: usize = 64;
/// A shorter chain saves less than it costs. The unit tests' games are too small to care.
const MIN_LENGTH: usize = if cfg!(test) { 1 } else { 3 };

#[derive(Clone, Copy)]
pub(super) struct ChainId(u32);

/// What is known to follow an exit. Many are taken only once, so the first time makes no chain.
#[derive(Clone, Copy)]
enum Continuation {
    Untaken,
    TakenOnce,
    Nothing,
    Chain(ChainId),
}

struct Premise {
    slot: Slot,
    value: bool,
    moves_before: usize,
}

struct Chain {
    /// In the order of the moves, and again as words.
    premises: Vec<Premise>,
    premise_words: Vec<Word>,
    /// The premises on which a proof for each player relies.
    needs: [Arc<[Word]>; 2],
    effects: Vec<(Slot, bool)>,
    end: PlaceId,
}

pub(super) struct Chains {
    is_on: bool,
    continuations: Vec<Continuation>,
    /// One that was cut short stays, as the line of play may still hold it.
    all: Vec<Chain>,
    bytes: usize,
}

impl Chains {
    pub(super) fn new(is_on: bool) -> Self {
        Self { is_on, continuations: Vec::new(), all: Vec::new(), bytes: 0 }
    }

    #[inline]
    pub(super) fn bytes(&self) -> usize {
        self.bytes
    }

    #[inline]
    pub(super) fn needs(&self, chain: ChainId, winner: Player) -> &Arc<[Word]> {
        &self.all[chain.0 as usize].needs[winner as usize]
    }

    fn add(&mut self, chain: Chain) -> ChainId {
        self.bytes += 2 * size_of::<Chain>()
            + size_of_val(&chain.premises[..])
            + 3 * size_of_val(&chain.premise_words[..])
            + size_of_val(&chain.effects[..]);
        self.all.push(chain);
        ChainId(self.all.len() as u32 - 1)
    }
}

impl FactArena {
    /// Plays the forced moves after the exit that was just taken.
    #[inline]
    pub(super) fn play_chain_after(&mut self, exit: usize) {
        if !self.chains.is_on {
            return;
        }
        if self.chains.continuations.len() <= exit {
            self.chains.continuations.resize(exit + 1, Continuation::Untaken);
        }
        let continuation = match self.chains.continuations[exit] {
            Continuation::Nothing => return,
            Continuation::Untaken => Continuation::TakenOnce,
            Continuation::TakenOnce => self.make_chain(MAX_LENGTH),
            Continuation::Chain(id) => match self.first_failure(id) {
                None => Continuation::Chain(id),
                Some(moves_before) => self.make_chain(moves_before),
            },
        };
        self.chains.continuations[exit] = continuation;
        if let Continuation::Chain(id) = continuation {
            let chain = &self.chains.all[id.0 as usize];
            for &(slot, value) in &chain.effects {
                self.trail.set(&mut self.bits, slot, value);
            }
            *self.work.get_mut() += chain.effects.len() / 4;
            self.trail.go_along(id);
            self.place = chain.end;
        }
    }

    /// If a premise fails, the number of moves before the first that does.
    #[inline]
    fn first_failure(&self, id: ChainId) -> Option<usize> {
        let chain = &self.chains.all[id.0 as usize];
        if self.bits.fit(&chain.premise_words) {
            return None;
        }
        let fails = |premise: &&Premise| self.bits.get(premise.slot) != premise.value;
        chain.premises.iter().find(fails).map(|premise| premise.moves_before)
    }

    #[cold]
    fn make_chain(&mut self, max_length: usize) -> Continuation {
        // Chains are only a saving, so they must not crowd the places out.
        if self.chains.bytes > self.places.bytes() {
            return Continuation::Nothing;
        }
        let (mut premises, mut needs) = (Vec::new(), [Vec::new(), Vec::new()]);
        let (mut effects, mut moves) = (FxHashMap::default(), Vec::new());
        while moves.len() < max_length
            && let Some(mv) = self.only_move()
        {
            for winner in Player::BOTH {
                let reasons = self.reasons(mv, winner);
                for (slot, value) in reasons.filter(|(slot, _)| !effects.contains_key(slot)) {
                    premises.push(Premise { slot, value, moves_before: moves.len() });
                    needs[winner as usize].push((slot, value));
                }
            }
            effects.extend(self.literals[self.effects(mv)].iter().map(|it| (it.slot, it.value)));
            self.follow(mv);
            moves.push(mv);
        }
        let end = self.place;
        moves.iter().rev().for_each(|&mv| self.undo(mv));
        if moves.len() < MIN_LENGTH {
            return Continuation::Nothing;
        }
        Continuation::Chain(self.chains.add(Chain {
            premise_words: Word::demanding(premises.iter().map(|it| (it.slot, it.value))),
            premises,
            needs: needs.map(|demands| Word::demanding(demands).into()),
            effects: effects.into_iter().collect(),
            end,
        }))
    }

    fn only_move(&self) -> Option<Move> {
        let moves = self.places.moves(self.place);
        self.work.set(self.work.get() + moves.len());
        let legal = moves.filter(|&mv| self.holds(self.move_spans[mv]));
        legal.exactly_one().ok().filter(|_| self.ending().is_none())
    }

    /// The bits on which a proof for `winner` relies here, where `mv` is the only move.
    fn reasons(&mut self, mv: Move, winner: Player) -> impl Iterator<Item = (Slot, bool)> + use<> {
        let mut evidence = Evidence::default();
        if self.mover() != winner {
            self.blockers(&mut evidence);
        }
        if self.mover() == winner || self.needs_a_move(winner) {
            self.needs(mv, &mut evidence);
        }
        self.endings(winner, &mut evidence);
        evidence.0.into_iter().map(|dependency| match dependency {
            Dependency::Bit(slot, value) => (slot, value),
            _ => {
                unreachable!("one move relies on single bits")
            }
        })
    }
}
