//! The depth-first search that the memo and learning solvers share.
//!
//! It answers one question, "can the hero force a win?". Asked for each player, that also finds ties.

use super::cycle::CycleGuard;
use super::knowledge::{Effort, Knowledge, Lemma, Reason};
use super::ordering::{OrderStart, Ordering};
use super::widening::Widener;
use crate::Result;
use crate::certificate::{Certificate, Step};
use crate::game::{Game, Move, Outcome, Player};
use crate::limits::{Meter, nodes_for};

/// A position on the line of play, whose moves are `moves[first..end]`.
struct Frame {
    first: usize,
    current: usize,
    end: usize,
    mark: usize,
    child_mark: usize,
    /// The clock of the knowledge when the search of the position began, and that of its latest child.
    clock: u64,
    child_clock: u64,
    nodes_before: u64,
    unsaved_before: u64,
    order_start: OrderStart,
}

pub(super) struct Searcher<K> {
    knowledge: K,
    ordering: Ordering,
    frames: Vec<Frame>,
    moves: Vec<Move>,
    lemma_counts: [usize; 2],
    saw_tie: bool,
    walk: Option<Vec<Step>>,
    max_steps: usize,
}

/// The player whom an answer suits.
fn favoured(hero: Player, hero_wins: bool) -> Player {
    if hero_wins { hero } else { hero.opponent() }
}

impl<K> Searcher<K> {
    pub(super) fn boxed(knowledge: K) -> Box<Self> {
        Box::new(Self {
            knowledge,
            ordering: Ordering::default(),
            frames: Vec::new(),
            moves: Vec::new(),
            lemma_counts: [0; 2],
            saw_tie: false,
            walk: None,
            max_steps: 0,
        })
    }

    pub(super) fn outcome<G: Game>(
        &mut self,
        game: &mut G,
        meter: &mut Meter,
    ) -> Result<Option<Outcome>>
    where
        K: Knowledge<G>,
    {
        Ok(self.decide(game, meter)?.map(|(outcome, _)| outcome))
    }

    pub(super) fn certificate<G: Game>(
        &mut self,
        game: &mut G,
        meter: &mut Meter,
        memory: usize,
    ) -> Result<Option<Certificate>>
    where
        K: Knowledge<G>,
    {
        self.walk = Some(Vec::new());
        // Two walks at most, each in a vector that may be half empty.
        self.max_steps = memory / size_of::<Step>() / 4;
        Ok(self.decide(game, meter)?.map(|(claim, walks)| Certificate {
            claim,
            sharing: K::sharing(game),
            walks,
        }))
    }

    fn decide<G: Game>(
        &mut self,
        game: &mut G,
        meter: &mut Meter,
    ) -> Result<Option<(Outcome, Vec<Vec<Step>>)>>
    where
        K: Knowledge<G>,
    {
        let mut walks = Vec::new();
        for hero in [Player::First, Player::Second] {
            let hero_wins = self.search(game, hero, meter);
            self.abandon(game);
            let Some(hero_wins) = hero_wins? else { return Ok(None) };
            let walk = self.walk.as_mut().map(std::mem::take);
            // Where no line ended in a tie, the proof that one cannot win is the other's win.
            if hero_wins || !self.saw_tie {
                let winner = favoured(hero, hero_wins);
                return Ok(Some((Outcome::win_for(winner), walk.into_iter().collect())));
            }
            walks.extend(walk);
        }
        Ok(Some((Outcome::Tie, walks)))
    }

    /// Returns to where the search began.
    fn abandon<G: Game>(&mut self, game: &mut G)
    where
        K: Knowledge<G>,
    {
        while let Some(frame) = self.frames.pop() {
            game.undo(self.moves[frame.current]);
        }
        self.moves.clear();
        self.knowledge.discard(0..self.knowledge.mark());
    }

    #[inline]
    fn record<G: Game>(&mut self, game: &mut G, step: Step)
    where
        K: Knowledge<G>,
    {
        if let Some(walk) = &mut self.walk {
            K::record(game, step, walk);
        }
    }

    fn search<G: Game>(
        &mut self,
        game: &mut G,
        hero: Player,
        meter: &mut Meter,
    ) -> Result<Option<bool>>
    where
        K: Knowledge<G>,
    {
        let mut guard = CycleGuard::default();
        let mut unsaved = 0;
        loop {
            let line_bytes = size_of_val(&self.frames[..])
                + size_of_val(&self.moves[..])
                + self.knowledge.working_bytes(game)
                + self.ordering.bytes()
                + guard.bytes();
            if !meter.spend(nodes_for(K::work(game)))
                || line_bytes > meter.line_memory()
                || self.walk.as_ref().is_some_and(|walk| walk.len() > self.max_steps)
            {
                return Ok(None);
            }
            guard.enter(game, self.frames.iter().map(|frame| self.moves[frame.current]))?;
            unsaved += 1;
            let mut answer = self.open(game, hero, meter, &mut unsaved);
            while let Some(hero_wins) = answer {
                guard.leave();
                if self.frames.is_empty() {
                    return Ok(Some(hero_wins));
                }
                answer = self.return_to_parent(game, hero, hero_wins, meter, &mut unsaved);
            }
            if let Some(frame) = self.frames.last_mut() {
                frame.child_mark = self.knowledge.mark();
                frame.child_clock = self.knowledge.clock();
                let mv = self.moves[frame.current];
                game.play(mv);
                self.record(game, Step::Play(mv));
            }
        }
    }

    /// Answers a new position at once, or else gives it a frame.
    #[inline]
    fn open<G: Game>(
        &mut self,
        game: &mut G,
        hero: Player,
        meter: &mut Meter,
        unsaved: &mut u64,
    ) -> Option<bool>
    where
        K: Knowledge<G>,
    {
        let first = self.moves.len();
        if !K::RECALLS_ONLY_CHOICES
            && let Some(hero_wins) = self.recall(game, hero, meter, unsaved)
        {
            return Some(hero_wins);
        }
        game.moves(&mut self.moves);
        let end = self.moves.len();
        *unsaved += nodes_for(end - first) - 1;
        meter.spend(nodes_for(end - first) - 1);
        if first == end {
            let outcome = game.outcome();
            self.saw_tie |= outcome == Outcome::Tie;
            let hero_wins = outcome == Outcome::win_for(hero);
            self.knowledge.explain(game, favoured(hero, hero_wins), Reason::NoMoves);
            self.record(game, Step::Close);
            return Some(hero_wins);
        }
        if K::RECALLS_ONLY_CHOICES
            && end - first > 1
            && let Some(hero_wins) = self.recall(game, hero, meter, unsaved)
        {
            self.moves.truncate(first);
            return Some(hero_wins);
        }
        let order_start =
            self.ordering.sort(game, K::place(game), hero, &mut self.moves[first..], meter);
        let mark = self.knowledge.mark();
        self.frames.push(Frame {
            first,
            current: first,
            end,
            mark,
            child_mark: mark,
            clock: self.knowledge.clock(),
            child_clock: 0,
            nodes_before: meter.nodes(),
            unsaved_before: *unsaved,
            order_start,
        });
        None
    }

    #[inline]
    fn recall<G: Game>(
        &mut self,
        game: &mut G,
        hero: Player,
        meter: &mut Meter,
        unsaved: &mut u64,
    ) -> Option<bool>
    where
        K: Knowledge<G>,
    {
        let mut work = 0;
        let lemma = self.knowledge.recall(game, hero, &mut work);
        *unsaved += work;
        meter.spend(work);
        let lemma = lemma?;
        self.record(game, Step::Cite(lemma.number));
        Some(lemma.hero_wins)
    }

    /// Takes a child's answer to its parent, and gives the parent's answer if that settles it.
    #[inline]
    fn return_to_parent<G: Game>(
        &mut self,
        game: &mut G,
        hero: Player,
        hero_wins: bool,
        meter: &mut Meter,
        unsaved: &mut u64,
    ) -> Option<bool>
    where
        K: Knowledge<G>,
    {
        let frame = self.frames.last_mut()?;
        let mv = self.moves[frame.current];
        game.undo(mv);
        let mover = game.mover();
        self.knowledge.explain(game, favoured(hero, hero_wins), Reason::Child(mv));
        if hero_wins == (mover == hero) {
            self.knowledge.discard(frame.mark..frame.child_mark);
            self.knowledge.explain(game, mover, Reason::Move(mv));
            self.ordering.promote(frame.order_start, frame.current - frame.first);
        } else if frame.current + 1 < frame.end {
            frame.current += 1;
            return None;
        } else {
            let has_new_reason =
                frame.clock < frame.child_clock && frame.child_clock < self.knowledge.clock();
            let Self { knowledge, ordering, moves, walk, .. } = self;
            let (winner, since) = (mover.opponent(), frame.child_clock);
            let mut widener =
                Widener { game, knowledge, ordering, moves, walk, hero, winner, since, nodes: 0 };
            if has_new_reason && widener.refutes_again(frame.first..frame.current) {
                widener.knowledge.discard(frame.mark..frame.child_mark);
            }
            widener.refute_illegal_moves();
            meter.spend(widener.nodes);
            let reason = Reason::AllMoves { one: self.moves[frame.first] };
            self.knowledge.explain(game, winner, reason);
        }
        let frame = self.frames.pop()?;
        self.moves.truncate(frame.first);
        self.record(game, Step::Close);
        let lemma = Lemma { hero_wins, number: self.lemma_counts[hero as usize] };
        let effort = Effort {
            total: meter.nodes() - frame.nodes_before,
            unsaved: *unsaved - frame.unsaved_before,
            since: frame.clock,
        };
        if frame.end - frame.first > 1
            && self.knowledge.offer(game, hero, lemma, frame.mark, effort)
        {
            self.lemma_counts[hero as usize] += 1;
            *unsaved = frame.unsaved_before;
            self.record(game, Step::Keep);
        }
        self.knowledge.compact(game, frame.mark);
        Some(hero_wins)
    }
}
