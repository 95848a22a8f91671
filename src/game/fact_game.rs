//! Play by a [`Rulebook`].
//!
//! Each move and each ending is filed under one fact that it needs, its *trigger*, and is looked at only
//! while that is true. So a move costs only what it changes, however many rules read those facts.

use std::cell::Cell;
use std::sync::Arc;

use fixedbitset::FixedBitSet;
use rustc_hash::FxHashMap;

use super::rulebook::{Condition, Fact, Rulebook};
use super::{Game, Move, Outcome, Player, termination};
use crate::Error;

/// A game of facts and moves in progress. A move is its index in the board's list.
#[derive(Clone, Debug)]
pub struct FactGame {
    fixed: Arc<Fixed>,
    true_facts: FixedBitSet,
    mover: Player,
    /// The triggers that are true, in any order, and for each fact where it stands among them.
    true_triggers: Vec<Fact>,
    trigger_places: Vec<u32>,
    /// The facts that the moves played have changed, and where each move's begin.
    changed: Vec<Fact>,
    first_changed: Vec<usize>,
    /// Two moves of one name that were found legal at once.
    clash: Cell<Option<[Move; 2]>>,
}

/// What play does not change.
#[derive(Debug)]
struct Fixed {
    book: Arc<Rulebook>,
    moves: Filing,
    endings: Filing,
    may_repeat: bool,
    is_puzzle: bool,
    /// For each move that shares its name, the first move of that name. Empty if none does.
    namesakes: Vec<Option<u32>>,
}

/// Numbered conditions, by their triggers.
#[derive(Debug)]
struct Filing {
    by_trigger: Vec<Vec<u32>>,
    /// Those that need no fact.
    always: Vec<u32>,
}

impl Filing {
    /// A trigger should seldom be true. Among facts that are false at first, one that few rules need is
    /// likely so. Among the others, one that many need is likely to be a token, which soon moves on.
    fn new<'a>(conditions: impl Iterator<Item = &'a Condition> + Clone, start: &[bool]) -> Self {
        let mut readers = vec![0_i64; start.len()];
        conditions.clone().flat_map(|it| &it.needs).for_each(|fact| readers[fact.index()] += 1);
        let rank = |fact: &&Fact| {
            let (is_true, readers) = (start[fact.index()], readers[fact.index()]);
            (is_true, if is_true { -readers } else { readers })
        };
        let mut filing = Self { by_trigger: vec![Vec::new(); start.len()], always: Vec::new() };
        for (number, condition) in (0..).zip(conditions) {
            match condition.needs.iter().min_by_key(rank) {
                Some(trigger) => filing.by_trigger[trigger.index()].push(number),
                None => filing.always.push(number),
            }
        }
        filing
    }

    fn under<'a>(&'a self, triggers: &'a [Fact]) -> impl Iterator<Item = usize> {
        let triggered = triggers.iter().flat_map(|fact| &self.by_trigger[fact.index()]);
        triggered.chain(&self.always).map(|&number| number as usize)
    }
}

impl FactGame {
    /// The game at its start. The game only checks that `namesakes` are never legal at once.
    pub(crate) fn new(book: Arc<Rulebook>, namesakes: Vec<Option<u32>>) -> Self {
        let moves = Filing::new(book.moves.iter().map(|rule| &rule.condition), &book.start);
        let endings = Filing::new(book.endings.iter().map(|it| &it.condition), &book.start);
        let may_repeat = termination::may_repeat(&book);
        let is_puzzle = book.is_puzzle();
        let facts = (0..book.fact_count() as u32).map(Fact);
        let mut game = Self {
            true_facts: FixedBitSet::with_capacity(book.fact_count()),
            mover: Player::First,
            true_triggers: Vec::new(),
            trigger_places: vec![0; book.fact_count()],
            changed: facts.filter(|fact| book.start[fact.index()]).collect(),
            first_changed: Vec::new(),
            clash: Cell::new(None),
            fixed: Arc::new(Fixed { book, moves, endings, may_repeat, is_puzzle, namesakes }),
        };
        game.flip_from(0);
        game.changed = Vec::new();
        game
    }

    /// Whether a fact is true now.
    #[inline]
    pub(crate) fn holds(&self, fact: Fact) -> bool {
        self.true_facts[fact.index()]
    }

    #[inline]
    pub(crate) fn book(&self) -> &Arc<Rulebook> {
        &self.fixed.book
    }

    /// The index of the ending that has ended the game, if one has.
    #[inline]
    pub(crate) fn ending(&self) -> Option<usize> {
        let Fixed { book, endings, .. } = &*self.fixed;
        if book.endings.is_empty() {
            return None;
        }
        endings
            .under(&self.true_triggers)
            .filter(|&at| self.meets(&book.endings[at].condition))
            .min()
    }

    #[inline]
    fn meets(&self, condition: &Condition) -> bool {
        condition.needs.iter().all(|&fact| self.holds(fact))
            && !condition.forbids.iter().any(|&fact| self.holds(fact))
    }

    /// How many rules a look at this position goes through.
    pub(crate) fn rules_in_view(&self) -> usize {
        let Fixed { moves, endings, .. } = &*self.fixed;
        moves.under(&self.true_triggers).count() + endings.under(&self.true_triggers).count()
    }

    /// If other moves have this move's name, the first of them all.
    pub(crate) fn namesake(&self, mv: Move) -> Option<u32> {
        self.fixed.namesakes.get(mv).copied().flatten()
    }

    /// False if the rules show that no two moves of one name are ever legal at once.
    pub(crate) fn may_clash(&self) -> bool {
        let mut movers = FxHashMap::default();
        let rules = self.book().moves.iter().zip(&self.fixed.namesakes);
        rules.filter_map(|(rule, name)| Some((rule, (*name)?))).any(|(rule, name)| {
            let mut players = Player::BOTH.into_iter().filter(|&player| rule.is_for(player));
            players.any(|player| movers.insert((name, player), ()).is_some())
        })
    }

    fn note_clash(&self, legal: &[Move]) {
        let shared = legal.iter().filter_map(|&mv| Some((self.fixed.namesakes[mv]?, mv)));
        let mut seen = FxHashMap::default();
        for (name, mv) in shared {
            if let Some(other) = seen.insert(name, mv) {
                return self.clash.set(Some([other, mv]));
            }
        }
    }

    /// Flips the facts from `first` on in `changed`.
    fn flip_from(&mut self, first: usize) {
        let Fixed { moves, endings, .. } = &*self.fixed;
        for &fact in &self.changed[first..] {
            self.true_facts.toggle(fact.index());
            if moves.by_trigger[fact.index()].is_empty()
                && endings.by_trigger[fact.index()].is_empty()
            {
                continue;
            }
            if self.true_facts[fact.index()] {
                self.trigger_places[fact.index()] = self.true_triggers.len() as u32;
                self.true_triggers.push(fact);
            } else {
                let place = self.trigger_places[fact.index()];
                self.true_triggers.swap_remove(place as usize);
                if let Some(moved) = self.true_triggers.get(place as usize) {
                    self.trigger_places[moved.index()] = place;
                }
            }
        }
    }

    fn pass_turn_after(&mut self, mv: Move) {
        if !self.book().moves[mv].again {
            self.mover = self.mover.opponent();
        }
    }
}

impl Game for FactGame {
    #[inline]
    fn mover(&self) -> Player {
        self.mover
    }

    fn moves(&self, moves: &mut Vec<Move>) {
        if self.ending().is_some() {
            return;
        }
        let (book, first) = (self.book(), moves.len());
        moves.extend(self.fixed.moves.under(&self.true_triggers).filter(|&mv| {
            book.moves[mv].is_for(self.mover) && self.meets(&book.moves[mv].condition)
        }));
        moves[first..].sort_unstable();
        if !self.fixed.namesakes.is_empty() && moves.len() - first > 1 {
            self.note_clash(&moves[first..]);
        }
    }

    fn play(&mut self, mv: Move) {
        let first = self.changed.len();
        let effects = self.fixed.book.moves[mv].effects();
        let changes = effects.filter(|&(fact, value)| self.true_facts[fact.index()] != value);
        self.changed.extend(changes.map(|(fact, _)| fact));
        self.first_changed.push(first);
        self.flip_from(first);
        self.pass_turn_after(mv);
    }

    fn undo(&mut self, mv: Move) {
        let first = self.first_changed.pop().expect("a move to undo");
        self.flip_from(first);
        self.changed.truncate(first);
        self.pass_turn_after(mv);
    }

    /// Where moves remain, this is the result that being stuck would have.
    fn outcome(&self) -> Outcome {
        let book = self.book();
        let winner = self.ending().map_or(book.stuck, |ending| book.endings[ending].winner);
        winner.outcome(self.mover)
    }

    fn key(&self) -> Vec<u64> {
        self.true_facts.as_slice().iter().map(|&block| block as u64).collect()
    }

    #[inline]
    fn can_repeat(&self) -> bool {
        self.fixed.may_repeat
    }

    fn endless(&self) -> Option<Outcome> {
        self.book().endless
    }

    fn is_puzzle(&self) -> bool {
        self.fixed.is_puzzle
    }

    fn jump_to(&mut self, mover: Player, key: &[u64]) -> bool {
        let blocks = key.iter().map(|&block| block as usize);
        let mut differences = FixedBitSet::with_capacity_and_blocks(self.true_facts.len(), blocks);
        differences ^= &self.true_facts;
        let first = self.changed.len();
        self.changed.extend(differences.ones().map(|fact| Fact(fact as u32)));
        self.flip_from(first);
        self.changed.truncate(first);
        self.mover = mover;
        true
    }

    #[inline]
    fn facts(&self) -> Option<&FactGame> {
        Some(self)
    }

    fn fault(&self) -> Option<Error> {
        self.clash.get().map(Error::same_name)
    }
}
