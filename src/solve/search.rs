//! The depth-first search that the memo and learning solvers share.
//!
//! It answers one question, "can the hero force a win?". Asked for each player, that also finds ties.

use super::cycle::CycleGuard;
use super::engine::Progress;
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
    /// The player who is being asked about.
    hero: Player,
    guard: CycleGuard,
    /// The nodes spent, less those that a remembered answer would save next time.
    unsaved: u64,
    /// The walk being recorded, and those that are done.
    walk: Option<Vec<Step>>,
    walks: Vec<Vec<Step>>,
    max_steps: usize,
}

/// The player whom an answer suits.
fn favoured(hero: Player, hero_wins: bool) -> Player {
    if hero_wins { hero } else { hero.opponent() }
}

impl<K> Searcher<K> {
    pub(super) fn knowledge(&mut self) -> &mut K {
        &mut self.knowledge
    }

    pub(super) fn boxed(knowledge: K) -> Box<Self> {
        Box::new(Self {
            knowledge,
            ordering: Ordering::default(),
            frames: Vec::new(),
            moves: Vec::new(),
            lemma_counts: [0; 2],
            saw_tie: false,
            hero: Player::First,
            guard: CycleGuard::default(),
            unsaved: 0,
            walks: Vec::new(),
            walk: None,
            max_steps: 0,
        })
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
        let Progress::Solved(claim) = self.run(game, meter, u64::MAX)? else { return Ok(None) };
        Ok(Some(Certificate {
            claim,
            sharing: K::sharing(game),
            walks: std::mem::take(&mut self.walks),
        }))
    }

    /// Searches until the meter reads `pause_at`. Then the game is left on the line of play, for the
    /// next call to go on from. Otherwise it is left as it was.
    pub(super) fn run<G: Game>(
        &mut self,
        game: &mut G,
        meter: &mut Meter,
        pause_at: u64,
    ) -> Result<Progress>
    where
        K: Knowledge<G>,
    {
        loop {
            if self.frames.is_empty() {
                self.knowledge.discard(0..self.knowledge.mark());
            }
            let hero = self.hero;
            let progress = self.search(game, hero, meter, pause_at);
            if let Ok(Progress::Paused) = progress {
                return progress;
            }
            self.rewind(game);
            self.abandon();
            let Progress::Solved(outcome) = progress? else { return Ok(Progress::Stopped) };
            let walk = self.walk.as_mut().map(std::mem::take);
            // Where no line ended in a tie, the proof that one cannot win is the other's win.
            if outcome == Outcome::win_for(hero) || !self.saw_tie {
                self.walks = walk.into_iter().collect();
                return Ok(Progress::Solved(outcome));
            }
            self.walks.extend(walk);
            if hero == Player::Second {
                return Ok(Progress::Solved(Outcome::Tie));
            }
            self.hero = Player::Second;
        }
    }

    /// As `run`, but a pause too leaves the game as it was, for others to use meanwhile.
    pub(super) fn run_on_loan<G: Game>(
        &mut self,
        game: &mut G,
        meter: &mut Meter,
        pause_at: u64,
    ) -> Result<Progress>
    where
        K: Knowledge<G>,
    {
        self.frames.iter().for_each(|frame| game.play(self.moves[frame.current]));
        let progress = self.run(game, meter, pause_at);
        self.rewind(game);
        progress
    }

    /// Takes back the line of play.
    pub(super) fn rewind(&self, game: &mut impl Game) {
        self.frames.iter().rev().for_each(|frame| game.undo(self.moves[frame.current]));
    }

    /// Forgets a line of play that has been taken back.
    pub(super) fn abandon(&mut self) {
        self.frames.clear();
        self.moves.clear();
        (self.hero, self.guard, self.unsaved) = (Player::First, CycleGuard::default(), 0);
    }

    /// How many choices on the line of play have been open since the meter read `nodes`.
    pub(super) fn choices_open_since(&self, nodes: u64) -> usize {
        let old = self.frames.iter().take_while(|frame| frame.nodes_before <= nodes);
        old.filter(|frame| frame.end - frame.first > 1).count()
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

    /// A win for the opponent stands for any result but the hero's win.
    fn search<G: Game>(
        &mut self,
        game: &mut G,
        hero: Player,
        meter: &mut Meter,
        pause_at: u64,
    ) -> Result<Progress>
    where
        K: Knowledge<G>,
    {
        while meter.nodes() < pause_at {
            let line_bytes = size_of_val(&self.frames[..])
                + size_of_val(&self.moves[..])
                + self.knowledge.working_bytes(game)
                + self.ordering.bytes()
                + self.guard.bytes();
            if !meter.spend(nodes_for(K::work(game)))
                || line_bytes > meter.line_memory()
                || self.walk.as_ref().is_some_and(|walk| walk.len() > self.max_steps)
            {
                return Ok(Progress::Stopped);
            }
            self.guard.enter(game, self.frames.iter().map(|frame| self.moves[frame.current]))?;
            self.unsaved += 1;
            let mut answer = self.open(game, hero, meter);
            while let Some(hero_wins) = answer {
                self.guard.leave();
                if self.frames.is_empty() {
                    return Ok(Progress::Solved(Outcome::win_for(favoured(hero, hero_wins))));
                }
                answer = self.return_to_parent(game, hero, hero_wins, meter);
            }
            if let Some(frame) = self.frames.last_mut() {
                frame.child_mark = self.knowledge.mark();
                frame.child_clock = self.knowledge.clock();
                let mv = self.moves[frame.current];
                game.play(mv);
                self.record(game, Step::Play(mv));
            }
        }
        Ok(Progress::Paused)
    }

    /// Answers a new position at once, or else gives it a frame.
    #[inline]
    fn open<G: Game>(&mut self, game: &mut G, hero: Player, meter: &mut Meter) -> Option<bool>
    where
        K: Knowledge<G>,
    {
        let first = self.moves.len();
        if !K::RECALLS_ONLY_CHOICES
            && let Some(hero_wins) = self.recall(game, hero, meter)
        {
            return Some(hero_wins);
        }
        game.moves(&mut self.moves);
        let end = self.moves.len();
        self.unsaved += nodes_for(end - first) - 1;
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
            && let Some(hero_wins) = self.recall(game, hero, meter)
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
            unsaved_before: self.unsaved,
            order_start,
        });
        None
    }

    #[inline]
    fn recall<G: Game>(&mut self, game: &mut G, hero: Player, meter: &mut Meter) -> Option<bool>
    where
        K: Knowledge<G>,
    {
        let mut work = 0;
        let lemma = self.knowledge.recall(game, hero, &mut work);
        self.unsaved += work;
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
            unsaved: self.unsaved - frame.unsaved_before,
            since: frame.clock,
        };
        if frame.end - frame.first > 1
            && self.knowledge.offer(game, hero, lemma, frame.mark, effort)
        {
            self.lemma_counts[hero as usize] += 1;
            self.unsaved = frame.unsaved_before;
            self.record(game, Step::Keep);
        }
        self.knowledge.compact(game, frame.mark);
        Some(hero_wins)
    }
}
