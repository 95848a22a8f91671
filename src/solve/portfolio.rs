//! The default search: several engines take turns on a position, and the first answer counts.
//!
//! Each engine is sound by itself, so only speed depends on the shares. The one that suits the rules has
//! most of the nodes. But any order of moves can be unlucky, and zones that seldom fit only cost. So the
//! very search that `Search::Memo` makes runs beside it, and gets a large share while it is getting on.
//! Turns are counted in nodes, so they are the same on every machine.

use super::endless::may_loop;
use super::engine::{Engine, FactLearner, Method, Progress, table_share};
use super::sums::{Shortcuts, Sums};
use super::{IS_EAGER, Search};
use crate::Result;
use crate::game::{Game, Items, Move, Outcome, legal_moves};
use crate::limits::Meter;

/// The nodes that the first engine has before the others are made. Most boards need no more.
const FIRST_TURN: u64 = if IS_EAGER { 500 } else { 200_000 };
const SHORTEST_TURN: u64 = if IS_EAGER { 20 } else { 20_000 };
/// Shares of the nodes.
const MAIN: u64 = 48;
const RIVAL: u64 = 40;
const RESERVE: u64 = 2;

struct Member {
    engine: Engine,
    share: u64,
    /// The share that it has while it is getting on.
    full_share: u64,
    /// What one of its nodes counts as.
    weight: u64,
    /// Its own bound on memory, for the line of play.
    memory: usize,
    effort: Effort,
}

/// What a member has done on the present position.
#[derive(Default)]
struct Effort {
    nodes: u64,
    /// Its nodes over its share. Whoever has the least is next.
    clock: u64,
    /// After each turn: its nodes, and the choices that it has been stuck below for half of them.
    stuck_depths: Vec<(u64, usize)>,
    /// Whether its line of play has outgrown the memory.
    is_out: bool,
}

impl Member {
    fn new(engine: Engine, share: u64, memory: usize) -> Self {
        Self { engine, share, full_share: share, weight: 1, memory, effort: Effort::default() }
    }

    /// Turns grow with the search, so that there are few.
    fn next_pause(&self) -> u64 {
        let nodes = self.effort.nodes;
        let growth = if self.engine.restarts() { 2 * nodes } else { nodes / 8 };
        nodes + growth.max(SHORTEST_TURN.div_ceil(self.weight))
    }

    fn end_turn(&mut self, nodes: u64) {
        let spent = (nodes - self.effort.nodes) * self.weight;
        self.effort.nodes = nodes;
        self.effort.clock +=
            spent * MAIN / if self.is_getting_on() { self.full_share } else { self.share };
    }

    /// Whether the memo search is near the top of its tree, or has lately been climbing fast enough to
    /// get there. On a board that a reduction built, it stays stuck far down.
    fn is_getting_on(&mut self) -> bool {
        let Engine::Memo(searcher) = &self.engine else { return true };
        let Effort { nodes, stuck_depths, .. } = &mut self.effort;
        let depth = searcher.choices_open_since(*nodes / 2);
        let earlier = stuck_depths.iter().rev().find(|(then, _)| *then <= *nodes / 2);
        let climbed = earlier.map_or(0, |(_, then)| then.saturating_sub(depth));
        stuck_depths.push((*nodes, depth));
        depth <= 20 + 16 * climbed || *nodes * self.weight < FIRST_TURN / 4
    }
}

/// What the memo search spends on a position: its key, and the rules that might apply there.
fn steps_to_look(game: &impl Game) -> usize {
    // A token game walks the board for its key, and a large board is not in the cache.
    if let Some(items) = game.as_token_game().map(Items::item_count) {
        return if items < 10_000 { items / 4 } else { 4 * items };
    }
    // Play brings rules into view, such as the sets that a player has begun, so one line is sampled.
    let mut in_view = Vec::new();
    if let Some(mut game) = game.facts().cloned() {
        while let moves @ [_, ..] = &legal_moves(&game)[..]
            && in_view.len() < 64
        {
            in_view.push(game.rules_in_view());
            game.play(moves[moves.len() / 2]);
        }
    }
    game.key().len() + in_view.into_iter().max().unwrap_or(0)
}

pub(super) struct Portfolio {
    members: Vec<Member>,
    /// Whether the default's other engines are still to be added.
    awaits_rivals: bool,
    memory: usize,
    /// What gave the latest answer.
    pub(super) method: Option<Method>,
}

impl Portfolio {
    pub(super) fn new(game: &impl Game, search: Search, memory: usize) -> Self {
        if may_loop(game) {
            // Every engine takes it that play ends.
            return Self { members: Vec::new(), awaits_rivals: false, memory, method: None };
        }
        let has_rivals =
            search == Search::Learning && (game.facts().is_some() || game.items().is_some());
        let tables = table_share(memory) / 4 * if has_rivals { 3 } else { 4 };
        let members = vec![Member::new(Engine::new(game, search, tables), MAIN, memory)];
        Self { members, awaits_rivals: has_rivals, memory, method: None }
    }

    /// Engines that share little with the one that used this method. None is for placement games alone.
    pub(super) fn other_than(method: Method, game: &impl Game, memory: usize) -> Self {
        let memory = memory / 3;
        let tables = table_share(memory);
        let mut members = Vec::new();
        if let Some(facts) = game.facts().filter(|facts| !facts.may_clash()) {
            let shortcuts = if method == Method::Sums { Shortcuts::FEWEST } else { Shortcuts::ALL };
            if let Some(sums) = Sums::recognise(facts, shortcuts, tables) {
                members.push(Member::new(Engine::Sums(Box::new(sums)), MAIN, memory));
            }
        }
        let zones = match game.facts() {
            Some(facts) => Engine::Facts(Box::new(FactLearner::new(facts, tables, false))),
            None => Engine::new(game, Search::Learning, tables),
        };
        let others = [zones, Engine::new(game, Search::Memo, tables)].into_iter();
        let others = others.filter(|engine| engine.method() != method);
        members.extend(others.map(|engine| Member::new(engine, MAIN / 4, memory)));
        if members.is_empty() {
            members.push(Member::new(Engine::Plain, MAIN, memory));
        }
        Self { members, awaits_rivals: false, memory, method: None }
    }

    /// These engines are good for any position, so they need not have followed the play so far.
    fn add_rivals(&mut self, game: &impl Game) {
        let mut memory = table_share(self.memory) / 4;
        let mut memo_share = RESERVE;
        if let Engine::Facts(learner) = &mut self.members[0].engine
            && let Some(facts) = game.facts().filter(|facts| !facts.may_clash())
            && let token_count = learner.leading_token_count(facts)
            // With one token, every move depends on every other.
            && token_count != 1
        {
            let has_tokens = token_count > 0;
            // Without tokens zones seldom do well, so most of their memory goes to the sums.
            let sums_memory = if has_tokens { memory / 2 } else { 2 * memory };
            if let Some(sums) = Sums::recognise(facts, Shortcuts::ALL, table_share(sums_memory)) {
                let sums = Engine::Sums(Box::new(sums));
                if has_tokens {
                    memory -= sums_memory;
                    self.members.push(Member::new(sums, RESERVE / 2, sums_memory));
                } else {
                    learner.limit_memory(memory);
                    (self.members[0].share, self.members[0].full_share) = (RESERVE, RESERVE);
                    self.members.push(Member::new(sums, MAIN, sums_memory));
                }
            }
        }
        if self.members[0].share == MAIN && self.members[0].engine.method() == Method::Zones {
            memo_share = RIVAL;
        }
        let memo = Engine::new(game, Search::Memo, table_share(memory));
        let weight = 1 + steps_to_look(game) as u64 / 24;
        self.members.push(Member {
            full_share: memo_share,
            weight,
            ..Member::new(memo, RESERVE, memory)
        });
    }

    pub(super) fn play(&mut self, game: &mut impl Game, mv: Move) {
        self.members.iter_mut().for_each(|member| member.engine.follow(game, mv));
        game.play(mv);
    }

    pub(super) fn undo(&mut self, game: &mut impl Game, mv: Move) {
        self.members.iter_mut().for_each(|member| member.engine.go_back(mv));
        game.undo(mv);
    }

    /// `line` is the moves played since the portfolio was made.
    pub(super) fn outcome(
        &mut self,
        game: &mut impl Game,
        line: &[Move],
        meter: &mut Meter,
    ) -> Result<Option<Outcome>> {
        let outcome = self.take_turns(game, line, meter);
        for member in &mut self.members {
            member.engine.abandon();
            member.effort = Effort::default();
        }
        outcome
    }

    fn take_turns(
        &mut self,
        game: &mut impl Game,
        line: &[Move],
        meter: &mut Meter,
    ) -> Result<Option<Outcome>> {
        let has_rivals = self.awaits_rivals || self.members.len() > 1;
        let mut is_first_turn = true;
        loop {
            let running = self.members.iter_mut().filter(|member| !member.effort.is_out);
            let Some(member) = running.min_by_key(|member| member.effort.clock) else {
                return Ok(None);
            };
            let nodes = member.effort.nodes;
            let pause_at = match (has_rivals, is_first_turn) {
                (false, _) => u64::MAX,
                (true, true) => FIRST_TURN,
                (true, false) => member.next_pause(),
            };
            let mut own = meter.for_one_search(nodes, member.memory);
            let progress = member.engine.run(game, line, &mut own, pause_at);
            let may_go_on = meter.spend((own.nodes() - nodes) * member.weight);
            member.end_turn(own.nodes());
            if std::mem::take(&mut is_first_turn) {
                // The others make up for only a part of it.
                member.effort.clock /= 4;
            }
            match progress? {
                Progress::Solved(outcome) => {
                    self.method = Some(member.engine.method());
                    return Ok(Some(outcome));
                }
                Progress::Paused => {}
                Progress::Stopped => member.effort.is_out = true,
            }
            if !may_go_on {
                return Ok(None);
            }
            if std::mem::take(&mut self.awaits_rivals) {
                self.add_rivals(game);
            }
        }
    }
}
