//! Games that can go on for ever, and puzzles. No shortcut of the other engines holds here.
//!
//! The positions are found breadth first, and then solved backwards from the ends of play. That is tried
//! from time to time before all are found, so a quick win is seen in a graph of any size.

mod graph;
mod packed;
mod positions;
mod race;
mod walk;

use rustc_hash::{FxHashMap, FxHashSet};

use self::graph::Graph;
use self::packed::PackedRules;
use self::race::Race;
use crate::certificate::Certificate;
use crate::game::{Game, Move, Outcome, Player, legal_moves};
use crate::limits::Meter;

/// A position's number, in the order in which it was found.
type Node = u32;
const ROOT: Node = 0;

/// Whether the game allows endless play, and its rules do not rule that out.
pub(super) fn may_loop(game: &impl Game) -> bool {
    game.endless().is_some() && game.can_repeat()
}

/// If a line of legal moves ends in a position that it has been in, the number of moves before that.
pub fn repeats_from(game: &mut impl Game, line: &[Move]) -> Option<usize> {
    if !may_loop(game) {
        return None;
    }
    let mut earlier = FxHashMap::default();
    for (played, &mv) in line.iter().enumerate() {
        earlier.insert((game.mover(), game.key()), played);
        game.play(mv);
    }
    let last = (game.mover(), game.key());
    line.iter().rev().for_each(|&mv| game.undo(mv));
    earlier.get(&last).copied()
}

/// The solver, which keeps its latest graph. Each answer is `None` at a limit.
pub(super) struct Endless {
    /// Whether facts and moves are played as bit masks, and not by the game's own code.
    may_pack: bool,
    memory: usize,
    solved: Option<Solved>,
}

impl Endless {
    pub(super) fn new(may_pack: bool, memory: usize) -> Self {
        Self { may_pack, memory, solved: None }
    }

    pub(super) fn forget(&mut self) {
        self.solved = None;
    }

    /// Whether the position is solved already.
    pub(super) fn knows(&self, game: &impl Game) -> bool {
        self.solved.as_ref().is_some_and(|solved| solved.look_up(game).is_some())
    }

    pub(super) fn outcome(&mut self, game: &mut impl Game, meter: &mut Meter) -> Option<Outcome> {
        Some(self.solve(game, meter)?.look_up(game)?.1)
    }

    /// The inner `None` is for a game that is over, or a puzzle with no solution.
    pub(super) fn best_move(
        &mut self,
        game: &mut impl Game,
        meter: &mut Meter,
    ) -> Option<Option<Move>> {
        Some(self.solve(game, meter)?.best_move(game))
    }

    /// The best moves from a position that is solved already, until the game ends or a position repeats.
    pub(super) fn best_line(&self, game: &mut impl Game) -> Vec<Move> {
        let (mut line, mut seen) = (Vec::new(), FxHashSet::default());
        while let Some(solved) = &self.solved
            && seen.insert(solved.graph.find(game))
            && let Some(mv) = solved.best_move(game)
        {
            game.play(mv);
            line.push(mv);
        }
        line.iter().rev().for_each(|&mv| game.undo(mv));
        line
    }

    pub(super) fn certificate(
        &mut self,
        game: &mut impl Game,
        meter: &mut Meter,
    ) -> Option<Certificate> {
        let memory = self.memory;
        let solved = self.solve(game, meter)?;
        walk::certificate(solved, game, memory.saturating_sub(solved.graph.bytes()), meter)
    }

    fn solve(&mut self, game: &mut impl Game, meter: &mut Meter) -> Option<&Solved> {
        if !self.knows(game) {
            let packed = self.solved.take().and_then(|old| old.graph.into_rules()).or_else(|| {
                // Only the game's own code notices two legal moves of one name.
                let facts = game.facts().filter(|facts| self.may_pack && !facts.may_clash());
                facts.map(|facts| PackedRules::new(facts.book()))
            });
            self.solved = Solved::new(Graph::new(game, packed), game, self.memory, meter);
        }
        self.solved.as_ref()
    }
}

/// Enough of the graph to solve its root.
struct Solved {
    graph: Graph,
    /// Whether the first player wins, and if play can be tied, whether the second does.
    races: Vec<Race>,
}

impl Solved {
    fn new(graph: Graph, game: &mut impl Game, memory: usize, meter: &mut Meter) -> Option<Self> {
        let endless = game.endless().unwrap_or(Outcome::Second);
        let mut solved = Self { graph, races: Vec::new() };
        // A puzzle's search stops by itself at the first goal.
        let mut pause_at = if solved.graph.is_puzzle { usize::MAX } else { 64 };
        loop {
            let has_room = solved.graph.explore(game, pause_at, memory, meter)?;
            let graph = &solved.graph;
            solved.races = if graph.is_puzzle {
                vec![Race::of_puzzle(graph)]
            } else {
                let has_ties = endless == Outcome::Tie || graph.ends.contains(&Some(Outcome::Tie));
                Race::all(graph, &Player::BOTH[..1 + usize::from(has_ties)], endless)
            };
            if solved.outcome(ROOT).is_some() {
                return Some(solved);
            }
            if !has_room {
                return None;
            }
            solved.races.clear();
            pause_at = pause_at.saturating_mul(4);
        }
    }

    /// The race that says whether this player wins.
    fn race(&self, hero: Player) -> &Race {
        self.races.get(hero as usize).unwrap_or(&self.races[0])
    }

    fn wins(&self, hero: Player, node: Node) -> Option<bool> {
        self.race(hero).winner(node).map(|winner| winner == hero)
    }

    fn outcome(&self, node: Node) -> Option<Outcome> {
        match Player::BOTH.map(|hero| self.wins(hero, node)) {
            [Some(true), _] => Some(Outcome::First),
            [_, Some(true)] => Some(Outcome::Second),
            [Some(false), Some(false)] => Some(Outcome::Tie),
            _ => None,
        }
    }

    fn look_up(&self, game: &impl Game) -> Option<(Node, Outcome)> {
        let node = self.graph.find(game)?;
        Some((node, self.outcome(node)?))
    }

    /// The legal moves, each with the position that it leads to if that is in the graph.
    fn options(&self, game: &mut impl Game) -> Vec<(Move, Option<Node>)> {
        let mut options = Vec::new();
        for mv in legal_moves(game) {
            game.play(mv);
            options.push((mv, self.graph.find(game)));
            game.undo(mv);
        }
        options
    }

    fn best_move(&self, game: &mut impl Game) -> Option<Move> {
        let (_, outcome) = self.look_up(game)?;
        if game.is_puzzle() && outcome != Outcome::First {
            return None;
        }
        let options = self.options(game).into_iter().filter_map(|(mv, node)| Some((mv, node?)));
        let options = options.filter(|&(_, node)| self.outcome(node) == Some(outcome));
        if game.endless() == Some(outcome) {
            // Nobody is in a hurry. Going back towards the root closes the line soon.
            let best = options.min_by_key(|&(_, node)| (self.graph.end(node).is_none(), node));
            return Some(best?.0);
        }
        let race = self.race(outcome.winner().or(game.endless()?.winner())?);
        let sign = if game.mover() == race.hurried { 1 } else { -1 };
        Some(options.min_by_key(|&(_, node)| sign * i64::from(race.moves_left(node)))?.0)
    }
}
