//! The games that a page lets its reader play offline: the reader's moves off the drawn line, each
//! played on perfectly to the end, or in a puzzle not at all. Those nearest to the line come first, for as long as there is room.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use super::analysis::Analysis;
use super::step::Step;
use crate::Result;
use crate::game::{Move, Player};

/// The room in a page: a step counts once, and once more for every four marks that it changes.
const ROOM: usize = 4000;

/// Steps are numbered along the drawn line, and then in the order in which they are found.
struct Tree {
    line_length: usize,
    branches: Vec<(usize, Step)>,
    /// For each step but the start, the one before it and the move between them.
    links: Vec<(usize, Move)>,
    /// The steps at which the reader has moves that are not played yet, with the one that is.
    open: VecDeque<(usize, Option<Move>)>,
    /// In a game that need not end, the positions whose moves have been added.
    expanded: FxHashSet<usize>,
    used: usize,
}

impl Analysis {
    /// The branches off the line, from its step `first` on. The line is left as it was.
    pub(crate) fn branches(&mut self, reader: Player, first: usize) -> Result<Vec<(usize, Step)>> {
        let line = self.line.moves().to_vec();
        let is_open = |&number: &usize| {
            let Step { mover, choices, .. } = self.line.steps()[number];
            mover == Some(reader) && choices > 1 || number == line.len() && mover.is_some()
        };
        let open =
            (first..=line.len()).filter(is_open).map(|number| (number, line.get(number).copied()));
        let mut tree = Tree {
            line_length: line.len() + 1,
            branches: Vec::new(),
            links: line.iter().copied().enumerate().collect(),
            open: open.collect(),
            expanded: FxHashSet::default(),
            used: 0,
        };
        while let Some((number, played)) = tree.open.pop_front() {
            self.go_to(&tree.line_to(number))?;
            if self.line.last().position.is_some_and(|position| !tree.expanded.insert(position)) {
                continue;
            }
            let mut moves = self.line.legal_moves();
            if self.line.last().mover != Some(reader) {
                moves = self.best_move()?.into_iter().collect();
            }
            for mv in moves.into_iter().filter(|&mv| Some(mv) != played) {
                if tree.used > ROOM || !tree.grow(self, number, mv, reader)? {
                    tree.open.clear();
                    break;
                }
            }
        }
        self.go_to(&line)?;
        Ok(tree.branches)
    }

    fn go_to(&mut self, line: &[Move]) -> Result<()> {
        let shared =
            self.line.moves().iter().zip(line).take_while(|(one, other)| one == other).count();
        self.back_to(shared);
        line[shared..].iter().try_for_each(|&mv| self.play(mv))
    }
}

impl Tree {
    fn line_to(&self, mut number: usize) -> Vec<Move> {
        let mut line = Vec::new();
        while number > 0 {
            line.push(self.links[number - 1].1);
            number = self.links[number - 1].0;
        }
        line.reverse();
        line
    }

    /// Adds the game that goes on from step `before` by `mv`; `false` at a limit.
    fn grow(
        &mut self,
        analysis: &mut Analysis,
        mut before: usize,
        mv: Move,
        reader: Player,
    ) -> Result<bool> {
        let length = analysis.line.moves().len();
        analysis.play(mv)?;
        let has_ended = analysis.line.players.is_puzzle() || analysis.play_out()?.is_some();
        let (line, steps) = (analysis.line.moves(), analysis.line.steps());
        for index in (length..line.len()).filter(|_| has_ended) {
            let (step, number) = (&steps[index + 1], self.line_length + self.branches.len());
            self.used += 1 + (step.added.len() + step.removed.len()) / 4;
            self.branches.push((before, step.clone()));
            self.links.push((before, line[index]));
            let next = line.get(index + 1).copied();
            if step.mover == Some(reader) && (step.choices > 1 || next.is_none()) {
                self.open.push_back((number, next));
            }
            before = number;
        }
        analysis.back_to(length);
        Ok(has_ended)
    }
}
