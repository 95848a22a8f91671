//! The marks on a board as play goes on. A move costs what it changes, not the size of the board.

use std::collections::BTreeMap;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::sheet::Sheet;
use super::step::Marked;
use crate::game::{Fact, Game, Move, Rules};
use crate::games::token::changes_of_marks;
use crate::games::{Mark, RulesBoard, Ruleset, Spot};

/// A mark gains a reason to show, or loses one.
pub(super) type Change = (Marked, isize);

#[derive(Clone, Debug, Default)]
pub(super) struct Marking {
    token_rules: Option<Rules>,
    /// The marks that show while a fact has a value.
    of_facts: FxHashMap<(Fact, bool), Vec<Marked>>,
    /// For each spot, how many reasons each mark has to show there.
    reasons: FxHashMap<Spot, BTreeMap<Mark, isize>>,
}

impl Marking {
    /// The marks at the start of a game, which has `rules` if it is one of facts.
    pub(super) fn new(sheet: &Sheet, rules: Option<&RulesBoard>) -> Self {
        let token_rules = sheet.ruleset.and_then(Ruleset::token_rules);
        let mut marking = Self { token_rules, ..Self::default() };
        let Some(rules) = rules else {
            marking.apply(&sheet.marks.iter().map(|&marked| (marked, 1)).collect_vec());
            return marking;
        };
        let as_tokens = (0..rules.fact_names.len())
            .filter(|_| sheet.shows_facts)
            .map(|fact| ((Fact(fact as u32), true), Marked::on_vertex(fact, Mark::SharedToken)));
        let stated = rules.marks.iter().filter(|_| !sheet.shows_facts).map(|shown| {
            ((shown.fact, shown.value), Marked { spot: shown.spot, mark: shown.mark })
        });
        for ((fact, value), marked) in stated.chain(as_tokens) {
            marking.of_facts.entry((fact, value)).or_default().push(marked);
            if rules.book.start[fact.index()] == value {
                marking.count((marked, 1));
            }
        }
        marking
    }

    /// What a legal move will change.
    pub(super) fn changes(&self, game: &impl Game, mv: Move) -> Vec<Change> {
        if let Some((rules, game)) = self.token_rules.zip(game.as_token_game()) {
            let changes = changes_of_marks(rules, game, mv).into_iter();
            return changes.map(|(spot, mark, change)| (Marked { spot, mark }, change)).collect();
        }
        let Some(game) = game.facts() else { return Vec::new() };
        let effects = game.book().moves[mv].effects();
        let mut changes = Vec::new();
        for (fact, value) in effects.filter(|&(fact, value)| game.holds(fact) != value) {
            for (shown_at, change) in [(value, 1), (!value, -1)] {
                let marks = self.of_facts.get(&(fact, shown_at)).into_iter().flatten();
                changes.extend(marks.map(|&marked| (marked, change)));
            }
        }
        changes
    }

    /// Makes the changes, and gives the marks that appear and those that go.
    pub(super) fn apply(&mut self, changes: &[Change]) -> [Vec<Marked>; 2] {
        let spots = changes.iter().map(|change| change.0.spot).sorted().dedup().collect_vec();
        let shown = |marking: &Self| spots.iter().flat_map(|&spot| marking.on(spot)).collect_vec();
        let before = shown(self);
        changes.iter().for_each(|&change| self.count(change));
        let after = shown(self);
        [(&after, &before), (&before, &after)].map(|(one, other)| {
            one.iter().copied().filter(|marked| other.binary_search(marked).is_err()).collect()
        })
    }

    pub(super) fn take_back(&mut self, changes: &[Change]) {
        changes.iter().for_each(|&(marked, change)| self.count((marked, -change)));
    }

    /// What shows on a spot, in order. Under a token, it is not shown deleted.
    pub(super) fn on(&self, spot: Spot) -> Vec<Marked> {
        let counts = self.reasons.get(&spot).into_iter().flatten();
        let mut marks = counts
            .filter(|(_, count)| **count > 0)
            .map(|(&mark, _)| Marked { spot, mark })
            .collect_vec();
        if marks.iter().any(|marked| marked.is_token()) {
            marks.retain(|marked| marked.mark != Mark::Deleted);
        }
        marks
    }

    pub(super) fn shows(&self, vertex: usize, mark: Mark) -> bool {
        self.on(Spot::Vertex(vertex)).iter().any(|marked| marked.mark == mark)
    }

    fn count(&mut self, (Marked { spot, mark }, change): Change) {
        *self.reasons.entry(spot).or_default().entry(mark).or_default() += change;
    }
}
