//! Who wins. The solvers see a game's rules and nothing else: no names, formulas or gadgets.

mod arena;
mod bits;
mod cycle;
mod endless;
mod engine;
mod fact_arena;
mod item_arena;
mod knowledge;
mod likeness;
mod lookahead;
mod memo;
mod nimber;
mod ordering;
mod places;
mod plain;
mod portfolio;
mod recount;
mod recursion;
#[cfg(test)]
mod samples;
mod search;
mod shape;
mod structure;
mod sums;
mod table;
#[cfg(test)]
mod tests;
mod token_arena;
mod tokens;
mod twins;
mod widening;
mod zone_table;
mod zones;

use serde::{Deserialize, Serialize};

#[doc(hidden)]
pub use self::endless::repeats_from;
use self::endless::{Endless, may_loop};
#[doc(hidden)]
pub use self::engine::Method;
use self::portfolio::Portfolio;
use crate::certificate::Certificate;
use crate::game::{Game, Move, Outcome, legal_moves};
#[doc(hidden)]
pub use crate::limits::Limit;
use crate::limits::Meter;
use crate::{Error, Limits, Result};

/// The games of the unit tests and the fuzzer are too small to pay for shortcuts, so there they are all
/// taken, whatever they cost.
const IS_EAGER: bool = cfg!(any(test, fuzzing));

/// The most nodes that a second opinion spends on counting.
const RECOUNT_NODES: u64 = 20_000_000;

/// A way to search.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Search {
    /// Whatever suits the rules, with `Memo` beside it. A game with neither facts nor [`Items`](crate::game::Items) gets `Memo` alone.
    #[default]
    Learning,
    /// Remembers exact positions.
    Memo,
    /// Plain minimax, the reference.
    Plain,
}

impl std::str::FromStr for Search {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        match name {
            "learning" => Ok(Self::Learning),
            "memo" => Ok(Self::Memo),
            "plain" => Ok(Self::Plain),
            _ => Err(Error::unknown("search", name, ["learning", "memo", "plain"])),
        }
    }
}

/// Solves the positions of one game, and keeps what it learns from one to the next.
///
/// Every answer is `None` once a limit is hit, and [`Solver::limit`] says which. All answers share one set of limits.
///
/// ```
/// use reductio::game::{Board, Outcome, Rules, TokenGame};
/// use reductio::solve::{Search, Solver};
///
/// let triangle = Board::new(Rules::UndirectedEdgeGeography, 3, vec![(0, 1), (1, 2), (2, 0)]);
/// let mut solver = Solver::new(TokenGame::new(&triangle)?, Search::Learning, &Default::default());
/// assert_eq!(solver.outcome()?, Some(Outcome::First));
/// # Ok::<(), reductio::Error>(())
/// ```
#[doc(hidden)]
pub struct Solver<G> {
    game: G,
    line: Vec<Move>,
    search: Search,
    engines: Portfolio,
    /// Takes the engines' place where play may loop, and finds the shortest solution of any puzzle.
    endless: Endless,
    memory: usize,
    meter: Meter,
    limit: Option<Limit>,
    method: Option<Method>,
    has_searched: bool,
}

impl<G: Game> Solver<G> {
    /// A solver for the game, at its present position.
    pub fn new(game: G, search: Search, limits: &Limits) -> Self {
        Self {
            engines: Portfolio::new(&game, search, limits.memory),
            endless: Endless::new(search == Search::Learning, limits.memory),
            game,
            line: Vec::new(),
            search,
            memory: limits.memory,
            meter: Meter::start(limits),
            limit: None,
            method: None,
            has_searched: false,
        }
    }

    /// The game, at the present position.
    pub fn game(&self) -> &G {
        &self.game
    }

    /// Gives the game back, at the present position.
    pub fn into_game(self) -> G {
        self.game
    }

    /// The moves played and not taken back.
    pub fn line(&self) -> &[Move] {
        &self.line
    }

    /// The positions visited since the limits were set.
    pub fn nodes(&self) -> u64 {
        self.meter.nodes()
    }

    /// The limit that last made an answer `None`, if one has since the limits were set.
    pub fn limit(&self) -> Option<Limit> {
        self.limit
    }

    /// Starts the clock and the count of nodes afresh, under new limits. The memory bound stays.
    pub fn restart_limits(&mut self, limits: &Limits) {
        self.meter = Meter::start(limits);
        self.limit = None;
    }

    /// Plays a legal move.
    pub fn play(&mut self, mv: Move) {
        self.engines.play(&mut self.game, mv);
        self.line.push(mv);
    }

    /// Takes back the last move, if there is one.
    pub fn undo(&mut self) -> Option<Move> {
        let mv = self.line.pop()?;
        self.engines.undo(&mut self.game, mv);
        Some(mv)
    }

    /// The result under perfect play. A game's fault is an error, as is a position that repeats in a
    /// game with no [`Game::endless`].
    pub fn outcome(&mut self) -> Result<Option<Outcome>> {
        self.has_searched = true;
        if may_loop(&self.game) {
            let outcome = self.endless.outcome(&mut self.game, &mut self.meter);
            self.method = outcome.map(|_| Method::Retrograde);
            return self.conclude(Ok(outcome));
        }
        let outcome = self.engines.outcome(&mut self.game, &self.line, &mut self.meter);
        self.method = self.engines.method.take();
        self.conclude(outcome)
    }

    /// How the latest [`outcome`](Self::outcome) was found.
    pub fn method(&self) -> Option<Method> {
        self.method
    }

    /// Solves the position again, by another method than the latest [`outcome`](Self::outcome)'s.
    ///
    /// This is for boards on which no [`certificate`](Self::certificate) is in reach. An answer of
    /// [`Method::Sums`] may be confirmed by that method again, but then without shapes, and with values
    /// only for the tiniest parts. A game in code that may loop has no other method, and gives `None`.
    pub fn second_opinion(&mut self) -> Result<Option<(Outcome, Method)>> {
        if self.method.is_none() && self.outcome()?.is_none() {
            return Ok(None);
        }
        self.forget();
        let first = self.method.expect("an outcome was found");
        if may_loop(&self.game) {
            // Only facts and moves can be played by other code than the first search's.
            if self.game.facts().is_none_or(|facts| facts.may_clash()) {
                return Ok(None);
            }
            let mut other = Endless::new(self.search != Search::Learning, self.memory);
            let outcome = other.outcome(&mut self.game, &mut self.meter);
            return Ok(self.conclude(Ok(outcome))?.map(|outcome| (outcome, first)));
        }
        if let Some(game) = self.game.facts().filter(|game| !game.may_clash()) {
            // Counting decides a board quickly or not at all.
            let mut own = self.meter.for_one_search(0, self.memory);
            own.stop_after(RECOUNT_NODES);
            let outcome = recount::outcome(game, engine::table_share(self.memory), &mut own);
            self.meter.spend(own.nodes());
            if let Some(outcome) = outcome {
                return Ok(Some((outcome, Method::Counting)));
            }
        }
        let mut others = Portfolio::other_than(first, &self.game, self.memory);
        let outcome = others.outcome(&mut self.game, &[], &mut self.meter);
        Ok(self.conclude(outcome)?.zip(others.method))
    }

    /// The result under perfect play after a legal move.
    pub fn outcome_after(&mut self, mv: Move) -> Result<Option<Outcome>> {
        self.play(mv);
        let outcome = self.outcome();
        self.undo();
        outcome
    }

    /// A move that keeps the mover's best result; `None` also when the game is over, and in a puzzle
    /// that cannot be solved.
    ///
    /// The winner takes a quick win where one is in sight, and the loser avoids a quick loss.
    pub fn best_move(&mut self) -> Result<Option<Move>> {
        if may_loop(&self.game) || self.game.is_puzzle() {
            return Ok(self.best_move_in_graph()?.flatten());
        }
        let mut moves = legal_moves(&self.game);
        if moves.len() < 2 {
            return self.game.fault().map_or(Ok(moves.pop()), Err);
        }
        let Some(outcome) = self.outcome()? else { return Ok(None) };
        let mover = self.game.mover();
        lookahead::Lookahead::default().sort(&mut self.game, mover, &mut moves, &mut self.meter);
        for mv in moves {
            match self.outcome_after(mv)? {
                Some(after) if after == outcome => return Ok(Some(mv)),
                Some(_) => {}
                None => break,
            }
        }
        Ok(None)
    }

    /// The outer `None` is a limit.
    fn best_move_in_graph(&mut self) -> Result<Option<Option<Move>>> {
        if !may_loop(&self.game) && !self.endless.knows(&self.game) {
            // The engines rule a solution out far sooner than a search of all positions.
            match self.outcome()? {
                Some(Outcome::First) => self.forget(),
                other => return Ok(other.map(|_| None)),
            }
        }
        let best = self.endless.best_move(&mut self.game, &mut self.meter);
        self.conclude(Ok(best))
    }

    /// A line of perfect play from here to the end of the game, or until it [`repeats_from`] some move.
    /// That of a puzzle is a shortest solution, and is empty if there is none.
    pub fn best_line(&mut self) -> Result<Option<Vec<Move>>> {
        if may_loop(&self.game) || self.game.is_puzzle() {
            return Ok(self.best_move_in_graph()?.map(|first| match first {
                Some(_) => self.endless.best_line(&mut self.game),
                None => Vec::new(),
            }));
        }
        if self.outcome()?.is_none() {
            return Ok(None);
        }
        let start = self.line.len();
        let mut step = self.best_move();
        while let Ok(Some(mv)) = step {
            self.play(mv);
            step = self.best_move();
        }
        let line = legal_moves(&self.game).is_empty().then(|| self.line[start..].to_vec());
        while self.line.len() > start {
            self.undo();
        }
        step.and(Ok(line))
    }

    /// Solves the position afresh, and records the proof. That counts against the memory limit.
    ///
    /// Plain minimax keeps no record, so its certificate comes from the memo search. So does that of a
    /// game with [`Items`](crate::game::Items) of its own, which the checker does not trust.
    pub fn certificate(&mut self) -> Result<Option<Certificate>> {
        if may_loop(&self.game) {
            let certificate = self.endless.certificate(&mut self.game, &mut self.meter);
            return self.conclude(Ok(certificate));
        }
        self.forget();
        let certificate =
            engine::certificate(&mut self.game, self.search, self.memory, &mut self.meter);
        self.conclude(certificate)
    }

    /// Empties the tables, to make room for a search that has its own.
    fn forget(&mut self) {
        if !std::mem::take(&mut self.has_searched) {
            return;
        }
        self.endless.forget();
        self.line.iter().rev().for_each(|&mv| self.game.undo(mv));
        self.engines = Portfolio::new(&self.game, self.search, self.memory);
        self.line.iter().for_each(|&mv| self.engines.play(&mut self.game, mv));
    }

    /// A game's fault replaces any answer, and the lack of an answer is put down to a limit.
    fn conclude<T>(&mut self, answer: Result<Option<T>>) -> Result<Option<T>> {
        if let Some(fault) = self.game.fault() {
            return Err(fault);
        }
        if let Ok(None) = answer {
            self.limit = Some(self.meter.limit());
        }
        answer
    }
}

/// The result of a game under perfect play, by the default search; `None` at a limit.
pub fn solve(game: impl Game, limits: &Limits) -> Result<Option<Outcome>> {
    Solver::new(game, Search::default(), limits).outcome()
}
