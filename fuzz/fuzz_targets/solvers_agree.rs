//! On a rules board and on a token board, the three solvers give one answer, and its certificate verifies.
//! So they do on like branches in normal play, where the default takes its shortcuts.
#![no_main]

use reductio::Limits;
use reductio::certificate::verify;
use reductio::game::{Board, Game, MoveRule, Player, TokenGame};
use reductio::games::RulesBoard;
use reductio::solve::{Search, Solver};

libfuzzer_sys::fuzz_target!(|boards: (Branches, RulesBoard, Board)| {
    compare(like_branches(boards.0).game().unwrap());
    compare(boards.1.game().unwrap());
    compare(TokenGame::new(&boards.2).unwrap());
});

/// A byte for the style, and four for each move.
type Branches = (u8, [[u8; 4]; 4]);

/// Two copies of some moves on four cells, which may share a cell, swap the players, or differ by a
/// slip. A move takes stones, and if they may jump, puts one down again.
fn like_branches((style, moves): Branches) -> RulesBoard {
    let [shares, swaps, slips, jumps, is_impartial] = [1, 2, 4, 8, 16].map(|bit| style & bit != 0);
    let mut board = RulesBoard::new();
    for copy in 0..2 {
        for (number, [by, one, other, third]) in moves.into_iter().enumerate() {
            let [one, other, third] = [one, other, third].map(|cell| {
                let owner = if shares && cell % 4 == 0 { 0 } else { copy };
                board.true_fact(format!("{owner} {}", cell % 4))
            });
            let mut rule = match Player::BOTH.get(usize::from(by % 3)).filter(|_| !is_impartial) {
                Some(player) if swaps && copy == 1 => MoveRule::by(player.opponent()),
                Some(&player) => MoveRule::by(player),
                None => MoveRule::by_either(),
            };
            rule = rule.needs([one, other]).removes([one, other]);
            if slips && (copy, number) == (1, 0) {
                rule = rule.removes([third]);
            } else if jumps && one != other {
                rule = rule.adds([third]);
            }
            board.add_move(format!("{copy} {number}"), rule).unwrap();
        }
    }
    board
}

fn compare(mut game: impl Game + Clone) {
    let reference = Solver::new(game.clone(), Search::Plain, &Limits::default()).outcome().unwrap();
    for search in [Search::Memo, Search::Learning] {
        let mut solver = Solver::new(game.clone(), search, &Limits::default());
        assert_eq!(solver.outcome().unwrap(), reference, "{search:?}");
        let second_opinion = solver.second_opinion().unwrap();
        assert_eq!(second_opinion.map(|(outcome, _)| outcome), reference, "{search:?}");
        let certificate = solver.certificate().unwrap().unwrap();
        assert_eq!(verify(&mut game, &certificate).ok(), reference, "{search:?}");
    }
}
