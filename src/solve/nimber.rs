//! The *nimber* of an impartial game in normal play: the size of the one Nim heap beside which the
//! mover loses it.
//!
//! Placement games have an engine for that. Any other game is solved beside ever larger heaps. Where its
//! rules fall into parts that share no fact, their nimbers are found one by one, and added.

use std::cell::Cell;

use itertools::Itertools;
use rustc_hash::FxHashSet;
use rustworkx_core::petgraph::unionfind::UnionFind;

use super::endless::may_loop;
use super::engine::table_share;
use super::structure::NimSum;
use super::{Search, Solver};
use crate::game::{Game, Item, Items, Move, Outcome, Player, Rulebook, Winner};
use crate::{Error, ErrorKind, Limits, Result};

impl<G: Game> Solver<G> {
    /// The nimber, or Grundy value, of the present position; `None` at a limit.
    ///
    /// It is an error unless the game is impartial and in normal play: a geography, or facts and moves
    /// that are the same for both players, where turns alternate and who cannot move loses.
    ///
    /// ```
    /// use reductio::game::{Board, Rules, TokenGame};
    /// use reductio::solve::{Search, Solver};
    ///
    /// let board = Board::new(Rules::DirectedEdgeGeography, 3, vec![(0, 1), (1, 2), (0, 2)]);
    /// let mut solver = Solver::new(TokenGame::new(&board)?, Search::Learning, &Default::default());
    /// assert_eq!(solver.nimber()?, Some(2));
    /// # Ok::<(), reductio::Error>(())
    /// ```
    pub fn nimber(&mut self) -> Result<Option<usize>> {
        self.refuse_loops()?;
        self.forget();
        let nimber = self.find_nimber();
        self.conclude(nimber)
    }

    /// As [`nimber`](Self::nimber), for any game whose caller knows that both players have the same moves
    /// in every position. It is an error if the search meets a move that keeps the turn, or a player who
    /// cannot move and does not lose.
    pub fn nimber_if_impartial(&mut self) -> Result<Option<usize>> {
        if self.game.facts().is_some() || self.game.as_token_game().is_some() {
            return self.nimber();
        }
        self.refuse_loops()?;
        self.forget();
        let nimber = self.nimber_of(&|_| true, true);
        self.conclude(nimber)
    }

    fn refuse_loops(&self) -> Result<()> {
        if may_loop(&self.game) { Err(no_nimber("play may go on for ever")) } else { Ok(()) }
    }

    fn find_nimber(&mut self) -> Result<Option<usize>> {
        let mut parts = Vec::new();
        if let Some(game) = self.game.facts() {
            let takes_shortcuts = self.search == Search::Learning && !game.may_clash();
            match NimSum::recognise(game, table_share(self.memory)) {
                Some(mut sum) if takes_shortcuts => return Ok(sum.nimber(game, &mut self.meter)),
                Some(_) => {}
                None => require_impartial(game.book())?,
            }
            if takes_shortcuts && game.book().endings.is_empty() {
                parts = part_of_each_move(game.book());
            }
        } else if let Some(game) = self.game.as_token_game() {
            if !game.is_impartial() {
                return Err(no_nimber("this game has goals, or is misère"));
            }
        } else {
            return Err(no_nimber("only a game of facts and moves, or a geography, can show that"));
        }

        if parts.is_empty() {
            return self.nimber_of(&|_| true, false);
        }
        let mut sum = 0;
        for part in parts.iter().unique() {
            let Some(nimber) = self.nimber_of(&|mv| parts[mv] == *part, false)? else {
                return Ok(None);
            };
            sum ^= nimber;
        }
        Ok(Some(sum))
    }

    /// The nimber of the game with only some of its moves.
    fn nimber_of(
        &mut self,
        allows: &dyn Fn(Move) -> bool,
        checks_play: bool,
    ) -> Result<Option<usize>> {
        let limits = Limits { memory: self.memory, ..Limits::default() };
        // One solver tries all the heaps below a size, which then doubles.
        for size in (0..usize::BITS).map(|exponent| 1 << exponent) {
            let game = &mut self.game;
            let beside = BesideHeap {
                game,
                allows,
                size,
                heaps: vec![size],
                mover: Player::Second,
                checks_play,
                flaw: Cell::new(None),
            };
            let mut solver = Solver::new(beside, self.search, &limits);
            solver.meter = self.meter.clone();
            for heap in size / 2..size {
                let outcome = solver.outcome_after(heap);
                self.meter = solver.meter.clone();
                match outcome.map_err(|error| without_heap(error, size))? {
                    Some(Outcome::Second) => return Ok(Some(heap)),
                    Some(_) => {}
                    None => return Ok(None),
                }
            }
        }
        unreachable!("no nimber exceeds the number of moves")
    }
}

fn no_nimber(reason: &str) -> Error {
    Error::new(format!("a nimber needs an impartial game in normal play, and {reason}"))
}

fn require_impartial(book: &Rulebook) -> Result<()> {
    let [first, second] = Player::BOTH.map(|player| {
        let own = book.moves.iter().filter(|rule| rule.is_for(player));
        own.map(|rule| (&rule.condition, &rule.removes, &rule.adds)).collect::<FxHashSet<_>>()
    });
    let reason = if first != second {
        "here the players have different moves"
    } else if book.moves.iter().any(|rule| rule.again) {
        "here a move keeps the turn"
    } else if book.stuck != Winner::Opponent {
        "here a player who cannot move does not always lose"
    } else if book.endings.iter().any(|ending| ending.winner != Winner::Opponent) {
        "here an ending is not won by `opponent`"
    } else {
        return Ok(());
    };
    Err(no_nimber(reason))
}

/// For each move, a number that it shares with every move that mentions one of its facts.
fn part_of_each_move(book: &Rulebook) -> Vec<usize> {
    let mut linked = UnionFind::<usize>::new(book.moves.len() + book.fact_count());
    for (mv, rule) in book.moves.iter().enumerate() {
        for (fact, _) in rule.condition.demands().chain(rule.effects()) {
            linked.union(mv, book.moves.len() + fact.index());
        }
    }
    (0..book.moves.len()).map(|mv| linked.find_mut(mv)).collect()
}

/// An error of a [`BesideHeap`], in the game's own moves.
fn without_heap(error: Error, size: usize) -> Error {
    let ErrorKind::Endless { approach, cycle } = error.kind() else { return error };
    let own = |moves: &[Move]| moves.iter().filter_map(|mv| mv.checked_sub(size)).collect_vec();
    let (approach, cycle) = (own(approach), own(cycle));
    let numbers = approach.iter().chain(&cycle).map(Move::to_string).collect_vec();
    Error::endless(approach, cycle, &numbers)
}

/// The sum of a game and a Nim heap. A move below `size` leaves a heap of that many, and the game's
/// own moves follow. The game's own mover is ignored, as it makes no difference.
struct BesideHeap<'a, G> {
    game: &'a mut G,
    allows: &'a dyn Fn(Move) -> bool,
    size: usize,
    /// What the heap has been, and is now.
    heaps: Vec<usize>,
    mover: Player,
    /// Whether it must be seen in play that turns alternate and that who is stuck loses, and what if not.
    checks_play: bool,
    flaw: Cell<Option<&'static str>>,
}

impl<G: Game> BesideHeap<'_, G> {
    fn heap(&self) -> usize {
        self.heaps[self.heaps.len() - 1]
    }

    fn own_items(&self) -> &dyn Items {
        self.game.items().expect("a game keeps its items")
    }
}

impl<G: Game> Game for BesideHeap<'_, G> {
    fn mover(&self) -> Player {
        self.mover
    }

    fn moves(&self, moves: &mut Vec<Move>) {
        let first = moves.len();
        self.game.moves(moves);
        let is_lost = || self.game.outcome() == Outcome::win_for(self.game.mover().opponent());
        if self.checks_play && moves.len() == first && !is_lost() {
            self.flaw.set(Some("here a player who cannot move does not always lose"));
        }
        moves.extract_if(first.., |mv| !(self.allows)(*mv)).for_each(drop);
        moves[first..].iter_mut().for_each(|mv| *mv += self.size);
        moves.extend(0..self.heap());
    }

    fn play(&mut self, mv: Move) {
        match mv.checked_sub(self.size) {
            Some(own) => {
                let mover = self.game.mover();
                self.game.play(own);
                if self.checks_play && self.game.mover() == mover {
                    self.flaw.set(Some("here a move keeps the turn"));
                }
            }
            None => self.heaps.push(mv),
        }
        self.mover = self.mover.opponent();
    }

    fn undo(&mut self, mv: Move) {
        match mv.checked_sub(self.size) {
            Some(own) => self.game.undo(own),
            None => drop(self.heaps.pop()),
        }
        self.mover = self.mover.opponent();
    }

    fn key(&self) -> Vec<u64> {
        let mut key = self.game.key();
        key.push(self.heap() as u64);
        key
    }

    fn can_repeat(&self) -> bool {
        self.game.can_repeat()
    }

    fn items(&self) -> Option<&dyn Items> {
        self.game.items().map(|_| self as &dyn Items)
    }

    fn fault(&self) -> Option<Error> {
        self.game.fault().or_else(|| self.flaw.get().map(no_nimber))
    }
}

impl<G: Game> Items for BesideHeap<'_, G> {
    fn item_count(&self) -> usize {
        self.own_items().item_count()
    }

    fn is_present(&self, item: Item) -> bool {
        self.own_items().is_present(item)
    }

    fn place(&self) -> usize {
        self.own_items().place() * (self.size + 1) + self.heap()
    }

    fn needs(&self, mv: Move, items: &mut Vec<Item>) {
        if let Some(own) = mv.checked_sub(self.size) {
            self.own_items().needs(own, items);
        }
    }

    fn uses(&self, mv: Move, items: &mut Vec<Item>) {
        if let Some(own) = mv.checked_sub(self.size) {
            self.own_items().uses(own, items);
        }
    }

    fn blockers(&self, items: &mut Vec<Item>) {
        self.own_items().blockers(items);
    }
}
