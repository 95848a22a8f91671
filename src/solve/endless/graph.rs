//! The positions that play can reach from one of them, found breadth first.

use super::packed::{PackedRules, mover};
use super::positions::{Keys, Positions};
use super::{Node, ROOT};
use crate::game::{Game, Move, Outcome, Player, legal_moves};
use crate::limits::Meter;

/// Positions are looked up in batches of about so many words.
const BATCH: usize = 512;

/// A position is *expanded* once its moves are known, which happens in the order of their numbers.
pub(super) struct Graph {
    /// Without these, the game's own code finds the moves.
    rules: Option<PackedRules>,
    positions: Positions,
    /// The position from which each was first reached.
    pub(super) parents: Vec<Node>,
    /// The move by which it was, as the packed rules or else the game numbers them.
    arrivals: Vec<Move>,
    /// For each expanded position, the result if the game is over there.
    pub(super) ends: Vec<Option<Outcome>>,
    /// Whether the rules show that. A puzzle is solved by `parents` alone, so it keeps no moves.
    pub(super) is_puzzle: bool,
    /// Where all moves lead, and for each expanded position, where in this list its own stop.
    targets: Vec<Node>,
    last_targets: Vec<usize>,
}

/// The moves of some positions, before it is known where they lead.
struct Batch {
    keys: Keys,
    sources: Vec<Node>,
    moves: Vec<Move>,
    ends: Vec<Option<Outcome>>,
}

fn own_key(game: &impl Game) -> Vec<u64> {
    [game.mover() as u64].into_iter().chain(game.key()).collect()
}

fn key(rules: Option<&PackedRules>, game: &impl Game) -> Vec<u64> {
    rules.zip(game.facts()).map_or_else(|| own_key(game), |(rules, facts)| rules.key(facts))
}

impl Graph {
    /// The game's present position, alone.
    pub(super) fn new(game: &impl Game, rules: Option<PackedRules>) -> Self {
        let root = key(rules.as_ref(), game);
        let width = rules.as_ref().map(|_| root.len());
        let (mut positions, mut first) = (Positions::new(width), Keys::new(width));
        first.push(&root);
        positions.number(&first, |_, _, _| {});
        Self {
            rules,
            positions,
            parents: vec![ROOT],
            arrivals: vec![0],
            ends: Vec::new(),
            is_puzzle: game.facts().is_some_and(Game::is_puzzle),
            targets: Vec::new(),
            last_targets: Vec::new(),
        }
    }

    pub(super) fn into_rules(self) -> Option<PackedRules> {
        self.rules
    }

    pub(super) fn len(&self) -> usize {
        self.parents.len()
    }

    pub(super) fn find(&self, game: &impl Game) -> Option<Node> {
        self.positions.find(&key(self.rules.as_ref(), game))
    }

    pub(super) fn mover(&self, node: Node) -> Player {
        mover(self.positions.keys.get(node as usize))
    }

    pub(super) fn end(&self, node: Node) -> Option<Outcome> {
        self.ends.get(node as usize).copied().flatten()
    }

    /// Where the moves of an expanded position lead.
    pub(super) fn targets(&self, node: Node) -> &[Node] {
        let start = node.checked_sub(1).map_or(0, |before| self.last_targets[before as usize]);
        &self.targets[start..self.last_targets[node as usize]]
    }

    pub(super) fn bytes(&self) -> usize {
        self.bytes_with(&Keys::default())
    }

    /// With more moves, and with the room that solving the graph will take.
    fn bytes_with(&self, more: &Keys) -> usize {
        let per_position = if self.is_puzzle { 18 } else { 56 };
        let own = (self.len() + more.len()) * per_position + 2 * size_of_val(&self.targets[..]);
        self.positions.bytes_with(more).map_or(usize::MAX, |table| table + own)
    }

    /// Expands positions until `pause_at` of them are, or all, or a puzzle's goal. Says whether there is
    /// room for more, and gives `None` at any other limit. The game is at the root, before and after.
    pub(super) fn explore(
        &mut self,
        game: &mut impl Game,
        pause_at: usize,
        memory: usize,
        meter: &mut Meter,
    ) -> Option<bool> {
        let root = self.positions.keys.get(ROOT as usize);
        let keys = Keys::new(self.rules.as_ref().map(|_| root.len()));
        let mut batch = Batch { keys, sources: Vec::new(), moves: Vec::new(), ends: Vec::new() };
        while self.ends.len() < self.len().min(pause_at) {
            self.fill(&mut batch, game, meter)?;
            if self.bytes_with(&batch.keys).saturating_add(game.kept_bytes()) > memory {
                return Some(false);
            }
            self.absorb(&batch);
            if self.is_puzzle && batch.ends.contains(&Some(Outcome::First)) {
                break;
            }
        }
        Some(true)
    }

    fn fill(&self, batch: &mut Batch, game: &mut impl Game, meter: &mut Meter) -> Option<()> {
        batch.keys.clear();
        batch.sources.clear();
        batch.moves.clear();
        batch.ends.clear();
        for node in self.ends.len()..self.len() {
            let (words, mut work) = (batch.keys.words.len(), 0);
            let end = match &self.rules {
                Some(rules) => {
                    let found = (&mut batch.moves, &mut batch.keys.words);
                    let [key, parent] =
                        [node, self.parents[node] as usize].map(|it| self.positions.keys.get(it));
                    rules.expand(key, (parent, self.arrivals[node]), found, &mut work)
                }
                None => self.expand_by_play(node as Node, batch, game, &mut work)?,
            };
            batch.ends.push(end);
            batch.sources.resize(batch.moves.len(), node as Node);
            // A node of the other searches takes as long as some 32 steps.
            meter.charge(1 + (work + 2 * (batch.keys.words.len() - words)) as u64 / 32)?;
            if batch.keys.words.len() >= BATCH {
                break;
            }
        }
        Some(())
    }

    /// The outer `None` is the game's fault.
    fn expand_by_play(
        &self,
        node: Node,
        batch: &mut Batch,
        game: &mut impl Game,
        work: &mut usize,
    ) -> Option<Option<Outcome>> {
        let [key, root] = [node, ROOT].map(|node| self.positions.keys.get(node as usize));
        let has_jumped = game.jump_to(mover(key), &key[1..]);
        let mut way_back = Vec::new();
        if !has_jumped {
            let ancestors =
                std::iter::successors(Some(node), |&it| Some(self.parents[it as usize]));
            let steps = ancestors.take_while(|&it| it != ROOT);
            way_back.extend(steps.map(|it| self.arrivals[it as usize]));
            way_back.iter().rev().for_each(|&mv| game.play(mv));
        }
        let moves = legal_moves(game);
        let end = moves.is_empty().then(|| game.outcome());
        for &mv in &moves {
            if game.fault().is_some() {
                break;
            }
            game.play(mv);
            batch.keys.push(&own_key(game));
            game.undo(mv);
        }
        *work += 32 * moves.len() + 8 * way_back.len();
        if has_jumped {
            game.jump_to(mover(root), &root[1..]);
        } else {
            way_back.into_iter().for_each(|mv| game.undo(mv));
        }
        batch.moves.extend(moves);
        game.fault().is_none().then_some(end)
    }

    fn absorb(&mut self, batch: &Batch) {
        let (first, before) = (self.ends.len(), self.targets.len());
        self.ends.extend(&batch.ends);
        self.positions.number(&batch.keys, |index, target, is_new| {
            if is_new {
                self.parents.push(batch.sources[index]);
                self.arrivals.push(batch.moves[index]);
            }
            if !self.is_puzzle {
                self.targets.push(target);
            }
        });
        if !self.is_puzzle {
            let stop = |node| before + batch.sources.partition_point(|&it| it as usize <= node);
            self.last_targets.extend((first..self.ends.len()).map(stop));
        }
    }
}
