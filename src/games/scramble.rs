//! Scrambling: the same game with nothing left of its names or its order, for tests of solvers.

use super::rules_board::RulesBoard;
use crate::Random;
use crate::game::{Board, Condition, Ending, Fact, MoveRule};

impl RulesBoard {
    /// The same game with its facts and moves shuffled and named by numbers, and with no graph.
    /// Endings keep their order, as that is part of the rules.
    #[must_use]
    #[doc(hidden)]
    pub fn scrambled(&self, random: &mut Random) -> Self {
        let mut shuffled = |count: usize| {
            let mut order: Vec<usize> = (0..count).collect();
            random.shuffle(&mut order);
            order
        };
        let (book, mut board) = (&self.book, Self::new());
        let mut image = vec![Fact(0); book.fact_count()];
        for (number, old) in shuffled(book.fact_count()).into_iter().enumerate() {
            let name = number.to_string();
            image[old] = if book.start[old] { board.true_fact(name) } else { board.fact(name) };
        }
        let renamed = |facts: &[Fact]| facts.iter().map(|fact| image[fact.index()]).collect();
        let condition = |old: &Condition| Condition {
            needs: renamed(&old.needs),
            forbids: renamed(&old.forbids),
        };
        for (number, old) in shuffled(book.moves.len()).into_iter().enumerate() {
            let old = &book.moves[old];
            let rule = MoveRule {
                condition: condition(&old.condition),
                removes: renamed(&old.removes),
                adds: renamed(&old.adds),
                ..*old
            };
            board.add_move(number.to_string(), rule).expect("the copy is no larger");
        }
        for old in &book.endings {
            let ending = Ending { condition: condition(&old.condition), winner: old.winner };
            board.add_ending(ending).expect("the copy is no larger");
        }
        board.set_stuck(book.stuck);
        if let Some(result) = book.endless {
            board.set_endless(result);
        }
        board
    }
}

impl Board {
    /// The same game with its vertices renumbered and its edges shuffled.
    #[must_use]
    #[doc(hidden)]
    pub fn scrambled(&self, random: &mut Random) -> Self {
        let mut image: Vec<usize> = (0..self.vertex_count).collect();
        random.shuffle(&mut image);
        let mut board = Self {
            edges: self.edges.iter().map(|&(from, to)| (image[from], image[to])).collect(),
            start: image.get(self.start).copied().unwrap_or(self.start),
            goals: self.goals.iter().map(|&(goal, owner)| (image[goal], owner)).collect(),
            ..*self
        };
        random.shuffle(&mut board.edges);
        for (from, to) in &mut board.edges {
            if !self.rules.is_directed() && random.one_in(2) {
                std::mem::swap(from, to);
            }
        }
        board
    }
}
