//! An engine: the search that suits a game, with what it keeps from one position to the next.

use super::Search;
use super::arena::Arena;
use super::fact_arena::FactArena;
use super::item_arena::GoneItems;
use super::memo::Memo;
use super::search::Searcher;
use super::structure::Structure;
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
}

/// The tables' share of the memory. The rest is for the line of play.
pub(super) fn table_share(memory: usize) -> usize {
    memory / 4 * 3
}

impl Engine {
    pub(super) fn new(game: &impl Game, search: Search, memory: usize) -> Self {
        let tables = table_share(memory);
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

    pub(super) fn play(&mut self, game: &mut impl Game, mv: Move) {
        match self {
            Self::Items(_, gone) => return gone.arena(game).play(mv),
            Self::Token(_, arena) => arena.follow(mv),
            Self::Facts(learner) => _ = learner.arena.follow(mv),
            _ => {}
        }
        game.play(mv);
    }

    pub(super) fn undo(&mut self, game: &mut impl Game, mv: Move) {
        match self {
            Self::Items(_, gone) => return gone.arena(game).undo(mv),
            Self::Token(_, arena) => arena.go_back(),
            Self::Facts(learner) => learner.arena.undo(mv),
            _ => {}
        }
        game.undo(mv);
    }

    /// `line` is the moves played since the engine was made.
    pub(super) fn outcome(
        &mut self,
        game: &mut impl Game,
        line: &[Move],
        meter: &mut Meter,
    ) -> Result<Option<Outcome>> {
        match self {
            Self::Plain => super::plain::minimax(game, meter),
            Self::Memo(searcher) => searcher.outcome(game, meter),
            Self::Items(searcher, gone) => searcher.outcome(&mut gone.arena(game), meter),
            Self::Token(searcher, arena) => searcher.outcome(&mut **arena, meter),
            Self::Facts(learner) => learner.run(line, meter, Searcher::outcome),
            Self::Structure(structure) => {
                Ok(structure.outcome(game.facts().expect("a game keeps its facts"), meter))
            }
        }
    }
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
    fn new(game: &FactGame, memory: usize, is_certifying: bool) -> Self {
        let tokens = Tokens::find(game);
        let arena = FactArena::new(game, tokens.facts(), is_certifying);
        Self { searcher: Searcher::boxed(Zones::new(memory)), arena, tokens, memory }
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
