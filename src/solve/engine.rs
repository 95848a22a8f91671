//! An engine: the search that suits a game, with what it keeps from one position to the next.

use std::fmt;

use super::Search;
use super::arena::Arena;
use super::fact_arena::FactArena;
use super::item_arena::GoneItems;
use super::memo::Memo;
use super::search::Searcher;
use super::structure::Structure;
use super::sums::Sums;
use super::token_arena::TokenArena;
use super::tokens::Tokens;
use super::zones::Zones;
use crate::Result;
use crate::certificate::Certificate;
use crate::game::{FactGame, Game, Move, Outcome};
use crate::limits::Meter;

pub(super) enum Engine {
    Plain,
    Memo(Box<Searcher<Memo>>),
    Items(Box<Searcher<Zones>>, GoneItems),
    Token(Box<Searcher<Zones>>, Box<TokenArena>),
    Facts(Box<FactLearner>),
    Structure(Box<Structure>),
    Sums(Box<Sums>),
}

/// How an answer was found. It prints as a phrase, such as "zone learning".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Method {
    /// Minimax that remembers nothing.
    Plain,
    /// Minimax that remembers exact positions.
    Memo,
    /// Zone learning.
    Zones,
    /// One of the solvers for placement games.
    Placement,
    /// The search of a sum of independent parts.
    Sums,
    /// A count of each player's moves, which only a second opinion uses by itself.
    Counting,
    /// A search of all positions, where play may loop.
    Retrograde,
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Plain => "plain minimax",
            Self::Memo => "the memo search",
            Self::Zones => "zone learning",
            Self::Placement => "the solver for placement games",
            Self::Sums => "a search of the board as a sum of parts",
            Self::Counting => "a count of each player's moves",
            Self::Retrograde => "a search of all positions",
        })
    }
}

/// How a turn of an engine ends.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Progress {
    Solved(Outcome),
    /// It can go on in another turn.
    Paused,
    /// It has hit a limit.
    Stopped,
}

/// The tables' share of the memory. The rest is for the line of play.
pub(super) fn table_share(memory: usize) -> usize {
    memory / 4 * 3
}

impl Engine {
    pub(super) fn new(game: &impl Game, search: Search, tables: usize) -> Self {
        match (search, game.facts(), game.items()) {
            (Search::Plain, ..) => Self::Plain,
            (Search::Learning, Some(facts), _) => {
                // The other searches look for two legal moves of one name, which is an error.
                let structure = (!facts.may_clash()).then(|| Structure::recognise(facts, tables));
                match structure.flatten() {
                    Some(structure) => Self::Structure(Box::new(structure)),
                    None => Self::Facts(Box::new(FactLearner::new(facts, tables, false))),
                }
            }
            (Search::Learning, ..) if let Some(game) = game.as_token_game() => {
                Self::Token(Searcher::boxed(Zones::new(tables)), Box::new(TokenArena::new(game)))
            }
            (Search::Learning, _, Some(items)) => {
                Self::Items(Searcher::boxed(Zones::new(tables)), GoneItems::new(items))
            }
            _ => Self::Memo(Searcher::boxed(Memo::new(tables))),
        }
    }

    pub(super) fn method(&self) -> Method {
        match self {
            Self::Plain => Method::Plain,
            Self::Memo(_) => Method::Memo,
            Self::Items(..) | Self::Token(..) | Self::Facts(_) => Method::Zones,
            Self::Structure(_) => Method::Placement,
            Self::Sums(_) => Method::Sums,
        }
    }

    /// Notes a move that is about to be played.
    pub(super) fn follow(&mut self, game: &impl Game, mv: Move) {
        match self {
            Self::Items(_, gone) => gone.follow(game, mv),
            Self::Token(_, arena) => arena.follow(mv),
            Self::Facts(learner) => _ = learner.arena.follow(mv),
            _ => {}
        }
    }

    pub(super) fn go_back(&mut self, mv: Move) {
        match self {
            Self::Items(_, gone) => gone.go_back(),
            Self::Token(_, arena) => arena.go_back(),
            Self::Facts(learner) => learner.arena.undo(mv),
            _ => {}
        }
    }

    /// Whether it begins each turn again from the top, with nothing but its tables.
    pub(super) fn restarts(&self) -> bool {
        matches!(self, Self::Structure(_) | Self::Sums(_))
    }

    /// Searches until the meter reads `pause_at`, and leaves the game as it was. `line` is the moves
    /// that the engine has followed.
    pub(super) fn run(
        &mut self,
        game: &mut impl Game,
        line: &[Move],
        meter: &mut Meter,
        pause_at: u64,
    ) -> Result<Progress> {
        if self.restarts() {
            meter.stop_after(pause_at);
        }
        let outcome = match self {
            Self::Memo(searcher) => return searcher.run_on_loan(game, meter, pause_at),
            Self::Items(searcher, gone) => {
                return searcher.run_on_loan(&mut gone.arena(game), meter, pause_at);
            }
            Self::Token(searcher, arena) => return searcher.run(&mut **arena, meter, pause_at),
            Self::Facts(learner) => {
                let progress = learner.run(line, meter, |searcher, arena, meter| {
                    Ok(Some(searcher.run(arena, meter, pause_at)?)
                        .filter(|&it| it != Progress::Stopped))
                });
                return Ok(progress?.unwrap_or(Progress::Stopped));
            }
            Self::Plain => super::plain::minimax(game, meter)?,
            Self::Structure(structure) => structure.outcome(facts_of(game), meter),
            Self::Sums(sums) => sums.outcome(facts_of(game), meter),
        };
        Ok(match outcome {
            Some(outcome) => Progress::Solved(outcome),
            None if meter.nodes() > pause_at => Progress::Paused,
            None => Progress::Stopped,
        })
    }

    /// Gives up a search that has paused.
    pub(super) fn abandon(&mut self) {
        match self {
            Self::Memo(searcher) => searcher.abandon(),
            Self::Items(searcher, _) => searcher.abandon(),
            Self::Token(searcher, arena) => {
                searcher.rewind(&mut **arena);
                searcher.abandon();
            }
            Self::Facts(learner) => {
                learner.searcher.rewind(&mut learner.arena);
                learner.searcher.abandon();
            }
            _ => {}
        }
    }
}

fn facts_of(game: &impl Game) -> &FactGame {
    game.facts().expect("a game keeps its facts")
}

/// Solves the position afresh, by no shortcut that the checker has no rule for.
pub(super) fn certificate(
    game: &mut impl Game,
    search: Search,
    memory: usize,
    meter: &mut Meter,
) -> Result<Option<Certificate>> {
    let share = table_share(memory) / 2;
    match (search, game.facts(), game.items()) {
        (Search::Learning, Some(facts), _) => {
            FactLearner::new(facts, share, true)
                .run(&[], meter, |searcher, arena, meter| searcher.certificate(arena, meter, share))
        }
        (Search::Learning, _, Some(items)) if game.as_token_game().is_some() => {
            let mut gone = GoneItems::new(items);
            Searcher::boxed(Zones::new(share)).certificate(&mut gone.arena(game), meter, share)
        }
        _ => Searcher::boxed(Memo::new(share)).certificate(game, meter, share),
    }
}

/// Zone learning on facts and moves.
pub(super) struct FactLearner {
    searcher: Box<Searcher<Zones>>,
    arena: FactArena,
    tokens: Tokens,
    memory: usize,
}

impl FactLearner {
    pub(super) fn new(game: &FactGame, memory: usize, is_certifying: bool) -> Self {
        let tokens = Tokens::find(game);
        let arena = FactArena::new(game, tokens.facts(), is_certifying);
        Self { searcher: Searcher::boxed(Zones::new(memory)), arena, tokens, memory }
    }

    /// The number of tokens, or 0 if they do not lead the play, since many moves are open without them.
    pub(super) fn leading_token_count(&self, game: &FactGame) -> usize {
        const MANY: usize = 16;
        let tokens: rustc_hash::FxHashSet<_> = self.tokens.groups.iter().flatten().collect();
        let others = game.book().moves.iter().filter(|rule| {
            let is_open = rule.condition.demands().all(|(fact, value)| game.holds(fact) == value);
            is_open && !rule.condition.needs.iter().any(|fact| tokens.contains(fact))
        });
        if others.count() >= MANY { 0 } else { self.tokens.groups.len() }
    }

    pub(super) fn limit_memory(&mut self, memory: usize) {
        self.memory = memory;
        self.searcher.knowledge().limit_memory(memory);
    }

    /// Runs a search. If its places outgrow the memory, it starts again with one token fewer.
    fn run<T>(
        &mut self,
        line: &[Move],
        meter: &mut Meter,
        search: impl Fn(&mut Searcher<Zones>, &mut FactArena, &mut Meter) -> Result<Option<T>>,
    ) -> Result<Option<T>> {
        loop {
            let answer = search(&mut self.searcher, &mut self.arena, meter);
            let answer = self.arena.fault().map_or(answer, Err)?;
            let is_crowded = self.arena.bytes() > meter.line_memory() / 2;
            if answer.is_some()
                || !is_crowded
                || !meter.spend(0)
                || self.tokens.groups.pop().is_none()
            {
                return Ok(answer);
            }
            self.searcher = Searcher::boxed(Zones::new(self.memory));
            self.arena = FactArena::new(
                self.arena.origin(),
                self.tokens.facts(),
                self.arena.is_certifying(),
            );
            line.iter().for_each(|&mv| _ = self.arena.follow(mv));
        }
    }
}
