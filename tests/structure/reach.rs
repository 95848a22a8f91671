//! How far the default search gets on the boards of proofs, in nodes, and that another method agrees.

use reductio::game::{Game, Move, Outcome, Player};
use reductio::games::{RulesBoard, Setup};
use reductio::solve::{Method, Search, Solver};
use reductio::{Limits, Random};

use crate::proofs::{STORED, arc_kayles, col_circuit, stored_path};

fn assert_confirmed((board, winner): (RulesBoard, Outcome), method: Method) -> Outcome {
    let game = board.scrambled(&mut Random::new(1, 0)).game().unwrap();
    let mut solver = Solver::new(game, Search::Learning, &Limits::nodes(10_000_000));
    assert_eq!(solver.outcome(), Ok(Some(winner)));
    assert_eq!(solver.second_opinion(), Ok(Some((winner, method))));
    winner
}

fn stored(name: &str) -> Setup {
    reductio::files::read(stored_path(name), str::parse).unwrap()
}

#[test]
fn arc_kayles_from_four_variables() {
    let formulas: [&[&[usize]]; 2] = [&[&[0, 1], &[1, 2, 3], &[0, 2]], &[&[0], &[1, 2], &[1, 3]]];
    let winners = formulas.map(|clauses| assert_confirmed(arc_kayles(4, clauses), Method::Sums));
    assert_eq!(winners, [Outcome::First, Outcome::Second]);
}

#[test]
fn col_from_circuits() {
    let boards = (0..8).map(|seed| col_circuit(6, 24, &mut Random::new(seed, 0)));
    let winners: Vec<_> = boards.map(|board| assert_confirmed(board, Method::Counting)).collect();
    assert!(winners.contains(&Outcome::First) && winners.contains(&Outcome::Second));
}

#[test]
fn konane_is_a_sum() {
    for (name, winner) in &STORED[..2] {
        assert_confirmed((stored(name).rules().unwrap(), *winner), Method::Sums);
    }
}

#[test]
fn the_default_solves_what_only_memo_is_good_at() {
    for (name, winner) in &STORED[2..] {
        let game = stored(name).game().unwrap();
        let mut solver = Solver::new(game, Search::Learning, &Limits::nodes(3_000_000));
        assert_eq!((solver.outcome(), solver.method()), (Ok(Some(*winner)), Some(Method::Memo)));
    }
}

/// A heap from which one, two or three are taken.
struct Subtraction {
    heap: usize,
    turns: usize,
    keeps_turn: bool,
    is_misere: bool,
}

impl Game for Subtraction {
    fn mover(&self) -> Player {
        Player::BOTH[if self.keeps_turn { 0 } else { self.turns % 2 }]
    }
    fn moves(&self, moves: &mut Vec<Move>) {
        moves.extend(1..=self.heap.min(3));
    }
    fn play(&mut self, mv: Move) {
        (self.heap, self.turns) = (self.heap - mv, self.turns + 1);
    }
    fn undo(&mut self, mv: Move) {
        (self.heap, self.turns) = (self.heap + mv, self.turns - 1);
    }
    fn outcome(&self) -> Outcome {
        Outcome::win_for(if self.is_misere { self.mover() } else { self.mover().opponent() })
    }
    fn key(&self) -> Vec<u64> {
        vec![self.heap as u64]
    }
}

#[test]
fn any_impartial_game_has_a_nimber() {
    let nimber = |heap, keeps_turn, is_misere| {
        let game = Subtraction { heap, turns: 0, keeps_turn, is_misere };
        Solver::new(game, Search::Learning, &Limits::default()).nimber_if_impartial()
    };
    for heap in 0..40 {
        assert_eq!(nimber(heap, false, false), Ok(Some(heap % 4)));
    }
    assert!(nimber(5, true, false).unwrap_err().to_string().contains("keeps the turn"));
    assert!(nimber(5, false, true).unwrap_err().to_string().contains("does not always lose"));
}
