//! The arena of a game of facts and moves. The place is the true facts among the tokens', and each
//! other fact has a bit, which is set while the fact differs from what it was at first.
//!
//! A move sets the same facts wherever it is legal, so the place that it leads to follows from the
//! place that it leaves. A move or an ending that the place alone rules out needs no blocker.

mod chains;
mod trail;

use std::cell::Cell;
use std::ops::Range;

use rustc_hash::FxHashMap;

use self::chains::Chains;
use self::trail::Trail;
use super::arena::{Arena, Bits, Evidence, Slot};
use super::places::{PlaceId, Places};
use super::twins::earlier_twins;
use crate::Error;
use crate::certificate::{Sharing, Step};
use crate::game::{Fact, FactGame, Game, Move, Outcome, Player};

/// A fact, with the value of its bit that a rule demands or gives it.
#[derive(Clone, Copy)]
struct Literal {
    fact: Fact,
    slot: Slot,
    value: bool,
}

/// Where the literals of a move or an ending lie: its demands, and then its effects.
#[derive(Clone, Copy)]
struct Span {
    demands: u32,
    effects: u32,
    end: u32,
}

pub(super) struct FactArena {
    /// The game as it was at first.
    origin: FactGame,
    places: Places,
    place: PlaceId,
    bits: Bits,
    literals: Vec<Literal>,
    earlier_twins: Vec<Option<Fact>>,
    /// For each move and each ending, once the search has met it.
    move_spans: Vec<Option<Span>>,
    ending_spans: Vec<Option<Span>>,
    trail: Trail,
    chains: Chains,
    /// For a certificate: the blockers chosen at this position that its checker would not choose.
    pins: Option<Vec<Fact>>,
    clash: Cell<Option<[Move; 2]>>,
    /// For each move, how many more times it may be tried while illegal, and not be refuted.
    tries_left: Vec<u8>,
    is_hypothetical: bool,
    waived: Vec<Move>,
    /// The rules gone through since `work` was last asked for, as in lookahead.
    work: Cell<usize>,
}

impl FactArena {
    /// The game at its present position, with a place that is made of these facts.
    pub(super) fn new(game: &FactGame, place_facts: Vec<Fact>, is_certifying: bool) -> Self {
        let book = game.book();
        let mut places = Places::new(book, place_facts);
        let mut arena = Self {
            place: places.of_position(game),
            places,
            bits: Bits::new(book.fact_count()),
            literals: Vec::new(),
            move_spans: vec![None; book.moves.len()],
            ending_spans: vec![None; book.endings.len()],
            trail: Trail::new(book.fact_count()),
            // A certificate, and the error for a position that repeats, list every move.
            chains: Chains::new(!is_certifying && !game.can_repeat()),
            pins: is_certifying.then(Vec::new),
            earlier_twins: if is_certifying { Vec::new() } else { earlier_twins(game) },
            clash: Cell::new(None),
            tries_left: vec![2; book.moves.len()],
            is_hypothetical: false,
            waived: Vec::new(),
            work: Cell::new(0),
            origin: game.clone(),
        };
        arena.meet_rules();
        arena
    }

    pub(super) fn origin(&self) -> &FactGame {
        &self.origin
    }

    pub(super) fn is_certifying(&self) -> bool {
        self.pins.is_some()
    }

    /// Plays one move, and no chain after it. Gives the number of the exit that it took.
    #[inline]
    pub(super) fn follow(&mut self, mv: Move) -> usize {
        self.trail.leave(self.place);
        for effect in &self.literals[self.effects(mv)] {
            self.trail.set(&mut self.bits, effect.slot, effect.value);
        }
        let (known, exit) = (self.places.count(), self.places.exit(self.place, mv));
        self.place = self.places.after(self.place, exit, &self.origin);
        if self.places.count() > known {
            self.meet_rules();
        }
        exit
    }

    /// Gives bits to the facts of the rules at a new place.
    #[cold]
    fn meet_rules(&mut self) {
        let Self { origin, places, bits, literals, earlier_twins, .. } = self;
        let mut append = |list: &mut dyn Iterator<Item = (Fact, bool)>| {
            for (fact, value) in list.filter(|&(fact, _)| !places.is_place_fact(fact)) {
                let value = value != origin.holds(fact);
                literals.push(Literal { fact, slot: bits.slot(fact.index()), value });
            }
            literals.len() as u32
        };
        for mv in places.moves(self.place) {
            let rule = &origin.book().moves[mv];
            let twins =
                rule.condition.needs.iter().filter_map(|fact| *earlier_twins.get(fact.index())?);
            self.move_spans[mv].get_or_insert_with(|| Span {
                demands: append(&mut std::iter::empty()),
                effects: append(
                    &mut rule.condition.demands().chain(twins.map(|twin| (twin, false))),
                ),
                end: append(&mut rule.effects()),
            });
        }
        for ending in places.endings(self.place) {
            self.ending_spans[ending].get_or_insert_with(|| {
                let demands = append(&mut std::iter::empty());
                let end = append(&mut origin.book().endings[ending].condition.demands());
                Span { demands, effects: end, end }
            });
        }
    }

    #[inline]
    fn demands(&self, span: Option<Span>) -> &[Literal] {
        span.map_or(&[], |span| &self.literals[span.demands as usize..span.effects as usize])
    }

    #[inline]
    fn effects(&self, mv: Move) -> Range<usize> {
        self.move_spans[mv].map_or(0..0, |span| span.effects as usize..span.end as usize)
    }

    #[inline]
    fn holds(&self, span: Option<Span>) -> bool {
        self.demands(span).iter().all(|demand| self.bits.get(demand.slot) == demand.value)
    }

    #[inline]
    fn ending(&self) -> Option<usize> {
        self.places.endings(self.place).find(|&ending| self.holds(self.ending_spans[ending]))
    }

    /// Relies on one demand that fails, if any does. The one that failed last is the first to drop out
    /// of the zone. Gives its fact, unless it is the first that fails, as a checker would assume.
    #[inline]
    fn block(&self, span: Option<Span>, evidence: &mut Evidence) -> Option<Fact> {
        let mut failing =
            self.demands(span).iter().filter(|demand| self.bits.get(demand.slot) != demand.value);
        let first = failing.next()?;
        let age = |demand: &Literal| self.trail.flipped_at(demand.slot);
        let chosen =
            failing.fold(first, |best, other| if age(other) > age(best) { other } else { best });
        evidence.bit(chosen.slot, !chosen.value);
        (chosen.fact != first.fact).then_some(chosen.fact)
    }

    #[cold]
    fn note_clash(&self, legal: &[Move]) {
        let mut seen = FxHashMap::default();
        let mut shared = legal.iter().filter_map(|&mv| Some((self.origin.namesake(mv)?, mv)));
        if let Some(clash) = shared.find_map(|(name, mv)| Some([seen.insert(name, mv)?, mv])) {
            self.clash.set(Some(clash));
        }
    }
}

impl Game for FactArena {
    #[inline]
    fn mover(&self) -> Player {
        self.places.mover(self.place)
    }

    #[inline]
    fn moves(&self, moves: &mut Vec<Move>) {
        self.work.set(
            self.work.get()
                + self.places.moves(self.place).len()
                + self.places.endings(self.place).len(),
        );
        if self.ending().is_none() {
            let first = moves.len();
            moves.extend(
                self.places.moves(self.place).filter(|&mv| self.holds(self.move_spans[mv])),
            );
            if self.places.has_namesakes(self.place) && !self.is_hypothetical {
                self.note_clash(&moves[first..]);
            }
        }
    }

    #[inline]
    fn play(&mut self, mv: Move) {
        let exit = self.follow(mv);
        self.play_chain_after(exit);
    }

    #[inline]
    fn undo(&mut self, _mv: Move) {
        self.place = self.trail.go_back(&mut self.bits);
    }

    #[inline]
    fn outcome(&self) -> Outcome {
        let book = self.origin.book();
        self.ending().map_or(book.stuck, |ending| book.endings[ending].winner).outcome(self.mover())
    }

    fn key(&self) -> Vec<u64> {
        [&[self.place() as u64], self.bits.words()].concat()
    }

    #[inline]
    fn can_repeat(&self) -> bool {
        self.origin.can_repeat()
    }

    fn fault(&self) -> Option<Error> {
        self.clash.get().map(Error::same_name)
    }
}

impl Arena for FactArena {
    #[inline]
    fn place(&self) -> usize {
        self.place.index()
    }

    #[inline]
    fn bits(&self) -> &Bits {
        &self.bits
    }

    #[inline]
    fn needs(&mut self, mv: Move, evidence: &mut Evidence) {
        self.demands(self.move_spans[mv])
            .iter()
            .for_each(|demand| evidence.bit(demand.slot, demand.value));
    }

    #[inline]
    fn passage(&self, _mv: Move, winner: Player, evidence: &mut Evidence) {
        if let Some(chain) = self.trail.chain_taken_back() {
            evidence.words(self.chains.needs(chain, winner));
        }
    }

    #[inline]
    fn blockers(&mut self, evidence: &mut Evidence) {
        if self.ending().is_some() {
            return;
        }
        let mut waived = self.waived.iter().peekable();
        for mv in self.places.moves(self.place).filter(|mv| waived.next_if_eq(&mv).is_none()) {
            if let (Some(fact), Some(pins)) =
                (self.block(self.move_spans[mv], evidence), &mut self.pins)
            {
                pins.push(fact);
            }
        }
        self.waived.clear();
    }

    #[inline]
    fn list_illegal_moves(&mut self, moves: &mut Vec<Move>) {
        // A blocker that the last few moves made soon drops out of the zone, and one that no move made
        // is likely to stay. Neither does much harm.
        let harmful_ages = 1..self.trail.len().saturating_sub(4) as u32;
        for mv in self.places.moves(self.place) {
            let demands = self.demands(self.move_spans[mv]).iter();
            let failing = demands.filter(|demand| self.bits.get(demand.slot) != demand.value);
            let age = failing.map(|demand| self.trail.flipped_at(demand.slot)).max();
            if self.tries_left[mv] > 0 && age.is_some_and(|age| harmful_ages.contains(&age)) {
                self.tries_left[mv] -= 1;
                self.is_hypothetical = true;
                moves.push(mv);
            }
        }
    }

    fn waive_blockers(&mut self, moves: &[Move]) {
        moves.iter().for_each(|&mv| self.tries_left[mv] = self.tries_left[mv].saturating_add(3));
        self.waived.extend(moves);
        self.is_hypothetical = false;
    }

    #[inline]
    fn endings(&mut self, winner: Player, evidence: &mut Evidence) {
        for ending in self.places.endings(self.place) {
            let span = self.ending_spans[ending];
            if self.holds(span) {
                return self
                    .demands(span)
                    .iter()
                    .for_each(|demand| evidence.bit(demand.slot, demand.value));
            }
            let outcome = self.origin.book().endings[ending].winner.outcome(self.mover());
            if outcome != Outcome::win_for(winner)
                && let (Some(fact), Some(pins)) = (self.block(span, evidence), &mut self.pins)
            {
                pins.push(fact);
            }
        }
    }

    #[inline]
    fn work(&self) -> usize {
        self.work.take()
    }

    #[inline]
    fn bytes(&self) -> usize {
        self.places.bytes() + self.trail.bytes() + self.chains.bytes()
    }

    fn sharing(&self) -> Sharing {
        Sharing::Facts(self.places.facts().to_vec())
    }

    fn record(&mut self, step: Step, walk: &mut Vec<Step>) {
        if let Some(pins) = &mut self.pins {
            pins.sort_unstable();
            pins.dedup();
            walk.extend(pins.drain(..).map(Step::Pin));
        }
        walk.push(step);
    }
}
