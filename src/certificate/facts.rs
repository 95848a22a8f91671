//! Zones of facts, derived from the rulebook.
//!
//! The certificate names some facts as the *place*, and an address says which of them are true. Any
//! choice is sound, so nothing about it is taken on trust: two positions that agree on those facts still
//! do after the same move, and a condition that fails on one of them fails in both.

use std::sync::Arc;

use roaring::RoaringBitmap;
use rustc_hash::FxHashMap;

use super::zone::{Address, Basis, Zone};
use crate::game::{Condition, Fact, Game, Move, Outcome, Rulebook};

/// Moves or endings, each under one place fact that it needs, or else under `None`.
type Index = FxHashMap<Option<u32>, Vec<usize>>;

pub(super) struct ByFacts {
    book: Arc<Rulebook>,
    place: RoaringBitmap,
    true_in_place: RoaringBitmap,
    false_facts: RoaringBitmap,
    /// For each move played, the facts that it changed.
    changed: Vec<Vec<Fact>>,
    moves: Index,
    endings: Index,
}

fn index<'a>(conditions: impl Iterator<Item = &'a Condition>, place: &RoaringBitmap) -> Index {
    let mut index = Index::default();
    for (number, condition) in conditions.enumerate() {
        let needs = condition.needs.iter().map(|fact| fact.0).filter(|&fact| place.contains(fact));
        let key = needs.min_by_key(|&fact| index.get(&Some(fact)).map_or(0, Vec::len));
        index.entry(key).or_default().push(number);
    }
    index
}

impl ByFacts {
    pub(super) fn new(game: &dyn Game, place: &[Fact]) -> Result<Self, String> {
        let game = game.facts().ok_or("the proof uses facts, but this game has none")?;
        let book = Arc::clone(game.book());
        if let Some(fact) = place.iter().find(|fact| fact.index() >= book.fact_count()) {
            return Err(format!("the place has fact {}, but there is no such fact", fact.0));
        }
        let place: RoaringBitmap = place.iter().map(|fact| fact.0).collect();
        let false_facts: RoaringBitmap =
            (0..book.fact_count() as u32).filter(|&fact| !game.holds(Fact(fact))).collect();
        Ok(Self {
            moves: index(book.moves.iter().map(|rule| &rule.condition), &place),
            endings: index(book.endings.iter().map(|ending| &ending.condition), &place),
            true_in_place: &place - &false_facts,
            changed: Vec::new(),
            book,
            place,
            false_facts,
        })
    }

    fn holds(&self, fact: Fact) -> bool {
        !self.false_facts.contains(fact.0)
    }

    fn flip(&mut self, fact: Fact) {
        if self.false_facts.insert(fact.0) {
            self.true_in_place.remove(fact.0);
        } else {
            self.false_facts.remove(fact.0);
            self.true_in_place.extend(self.place.contains(fact.0).then_some(fact.0));
        }
    }

    /// In order, all but some of those that need a place fact which is false.
    fn candidates(&self, index: &Index) -> Vec<usize> {
        let keys = self.true_in_place.iter().map(Some).chain([None]);
        let mut found: Vec<_> = keys.filter_map(|key| index.get(&key)).flatten().copied().collect();
        found.sort_unstable();
        found
    }

    fn failing(&self, condition: &Condition) -> impl Iterator<Item = Fact> {
        condition.demands().filter(|&(fact, value)| self.holds(fact) != value).map(|(fact, _)| fact)
    }

    /// Keeps a fact as it is. The address does that for those of the place.
    fn keep(&self, fact: Fact, zone: &mut Zone) {
        if !self.place.contains(fact.0) {
            let side = if self.holds(fact) { &mut zone.present } else { &mut zone.absent };
            side.insert(fact.0);
        }
    }

    /// If the condition fails, keeps it failing.
    fn block(&self, condition: &Condition, zone: &mut Zone) {
        let kept = [&self.place, &zone.present, &zone.absent];
        if !self.failing(condition).any(|fact| kept.iter().any(|facts| facts.contains(fact.0)))
            && let Some(fact) = self.failing(condition).next()
        {
            self.keep(fact, zone);
        }
    }
}

impl Basis for ByFacts {
    fn address(&self, game: &dyn Game) -> Address {
        (game.mover(), self.true_in_place.iter().map(u64::from).collect())
    }

    fn fits(&self, zone: &Zone) -> bool {
        zone.fits(&self.false_facts)
    }

    fn play(&mut self, game: &mut dyn Game, mv: Move) {
        let changes = self.book.moves[mv].effects().filter(|&(fact, to)| self.holds(fact) != to);
        let changed: Vec<Fact> = changes.map(|(fact, _)| fact).collect();
        changed.iter().for_each(|&fact| self.flip(fact));
        self.changed.push(changed);
        game.play(mv);
    }

    fn undo(&mut self, game: &mut dyn Game, mv: Move, zone: &mut Zone) {
        game.undo(mv);
        self.changed.pop().into_iter().flatten().for_each(|fact| self.flip(fact));
        for (fact, _) in self.book.moves[mv].effects() {
            zone.present.remove(fact.0);
            zone.absent.remove(fact.0);
        }
    }

    fn pin(&self, _game: &dyn Game, fact: Fact, zone: &mut Zone) -> Result<(), String> {
        if fact.index() >= self.book.fact_count() {
            return Err("there is no such fact".to_owned());
        }
        self.keep(fact, zone);
        Ok(())
    }

    fn keep_legal(&self, _game: &dyn Game, mv: Move, zone: &mut Zone) {
        self.book.moves[mv].condition.demands().for_each(|(fact, _)| self.keep(fact, zone));
    }

    fn keep_illegal(&self, game: &dyn Game, zone: &mut Zone) {
        // Once the game has ended, `keep_endings` does it.
        if game.facts().is_some_and(|game| game.ending().is_some()) {
            return;
        }
        let rules = self.candidates(&self.moves).into_iter().map(|mv| &self.book.moves[mv]);
        for rule in rules.filter(|rule| rule.is_for(game.mover())) {
            self.block(&rule.condition, zone);
        }
    }

    fn keep_endings(&self, game: &dyn Game, agrees: &dyn Fn(Outcome) -> bool, zone: &mut Zone) {
        for ending in self.candidates(&self.endings).into_iter().map(|at| &self.book.endings[at]) {
            if self.failing(&ending.condition).next().is_none() {
                return ending.condition.demands().for_each(|(fact, _)| self.keep(fact, zone));
            }
            if !agrees(ending.winner.outcome(game.mover())) {
                self.block(&ending.condition, zone);
            }
        }
    }
}
