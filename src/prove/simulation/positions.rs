//! The positions of an open game, numbered as a search meets them.

use std::rc::Rc;

use fixedbitset::FixedBitSet;
use rustc_hash::FxHashMap;

use crate::certificate::simulation::{Label, OwnMove, Side, State, StateId, Statement};
use crate::game::{Condition, Outcome, Player, Rulebook};

/// What a position takes beside its words: its entries in the list and in the index, with room to grow.
const BYTES_PER_POSITION: usize = 160;

#[derive(Clone, Copy)]
pub(in crate::prove) struct Transition {
    /// `None` for an inner move.
    pub(in crate::prove) label: Option<Label>,
    pub(in crate::prove) to: StateId,
}

struct Known {
    /// Bit 0 is the mover, and the facts follow.
    words: Rc<[u64]>,
    result: Option<Outcome>,
    moves: Option<Rc<[Transition]>>,
}

pub(in crate::prove) struct Positions<'a> {
    book: &'a Rulebook,
    labels: Vec<Option<Label>>,
    own_move: OwnMove,
    known: Vec<Known>,
    ids: FxHashMap<Rc<[u64]>, StateId>,
    bytes: usize,
}

impl<'a> Positions<'a> {
    pub(in crate::prove) fn new(statement: &'a Statement, side: Side) -> Self {
        Self {
            book: statement.book(side),
            labels: statement.labels(side),
            own_move: statement.host.own_move,
            known: Vec::new(),
            ids: FxHashMap::default(),
            bytes: 0,
        }
    }

    /// Roughly the memory that it takes.
    pub(in crate::prove) fn bytes(&self) -> usize {
        self.bytes
    }

    pub(in crate::prove) fn id_of(&mut self, state: &State) -> StateId {
        let mut words = vec![0; self.book.fact_count() / 64 + 1];
        words[0] = state.mover as u64;
        state.facts.ones().for_each(|fact| set(&mut words, fact, true));
        self.numbered(&words)
    }

    pub(super) fn state(&self, id: StateId) -> State {
        let (words, count) = (&self.known[id.0 as usize].words, self.book.fact_count());
        let mut facts = FixedBitSet::with_capacity(count);
        facts.extend((0..count).filter(|&fact| holds(words, fact)));
        State { mover: self.mover(id), facts }
    }

    pub(in crate::prove) fn mover(&self, id: StateId) -> Player {
        mover(&self.known[id.0 as usize].words)
    }

    /// The result, if the game has ended inside.
    pub(in crate::prove) fn result(&self, id: StateId) -> Option<Outcome> {
        self.known[id.0 as usize].result
    }

    /// The same facts, with the other player to move.
    pub(super) fn after_pass(&mut self, id: StateId) -> StateId {
        let mut words = self.known[id.0 as usize].words.to_vec();
        words[0] ^= 1;
        self.numbered(&words)
    }

    /// The inner moves, and then the shared ones, of a position that has no result.
    pub(in crate::prove) fn moves(&mut self, id: StateId) -> Rc<[Transition]> {
        let known = &self.known[id.0 as usize];
        if let Some(moves) = &known.moves {
            return Rc::clone(moves);
        }
        let (book, words) = (self.book, Rc::clone(&known.words));
        let (mut moves, mut next) = (Vec::new(), words.to_vec());
        for (number, rule) in book.moves.iter().enumerate() {
            if rule.is_for(mover(&words)) && passes(&words, &rule.condition) {
                next.copy_from_slice(&words);
                rule.removes.iter().for_each(|fact| set(&mut next, fact.index(), false));
                rule.adds.iter().for_each(|fact| set(&mut next, fact.index(), true));
                next[0] ^= u64::from(!rule.again);
                moves.push(Transition { label: self.labels[number], to: self.numbered(&next) });
            }
        }
        moves.sort_by_key(|mv| mv.label.is_some());
        let label = Some(Label::HostsOwn);
        match self.own_move {
            OwnMove::Pass => moves.push(Transition { label, to: self.after_pass(id) }),
            OwnMove::Again => moves.push(Transition { label, to: id }),
            OwnMove::None => {}
        }
        // The checker lists them again, at twice the size.
        self.bytes += 3 * size_of_val(&moves[..]);
        Rc::clone(self.known[id.0 as usize].moves.insert(moves.into()))
    }

    fn numbered(&mut self, words: &[u64]) -> StateId {
        if let Some(&id) = self.ids.get(words) {
            return id;
        }
        let ending = self.book.endings.iter().find(|ending| passes(words, &ending.condition));
        let result = ending.map(|ending| ending.winner.outcome(mover(words)));
        self.bytes += BYTES_PER_POSITION + 2 * size_of_val(words);
        let (id, words) = (StateId(self.known.len() as u32), Rc::from(words));
        self.ids.insert(Rc::clone(&words), id);
        self.known.push(Known { words, result, moves: None });
        id
    }
}

fn mover(words: &[u64]) -> Player {
    Player::BOTH[(words[0] & 1) as usize]
}

fn holds(words: &[u64], fact: usize) -> bool {
    words[(fact + 1) / 64] >> ((fact + 1) % 64) & 1 == 1
}

fn set(words: &mut [u64], fact: usize, value: bool) {
    let (word, bit) = (&mut words[(fact + 1) / 64], 1 << ((fact + 1) % 64));
    *word = if value { *word | bit } else { *word & !bit };
}

fn passes(words: &[u64], condition: &Condition) -> bool {
    condition.needs.iter().all(|fact| holds(words, fact.index()))
        && condition.forbids.iter().all(|fact| !holds(words, fact.index()))
}
