//! Known results, on scrambled boards. The benchmark `games` has the larger entries.

use reductio::game::{Outcome, legal_moves};
use reductio::games::{RulesBoard, Ruleset};
use reductio::reduce::Reduced;
use reductio::solve::{Search, Solver, solve};
use reductio::{Limits, Random};

use crate::boards::{self, Cell};

fn nimbers(boards: impl Iterator<Item = RulesBoard>) -> Vec<usize> {
    let nimber = |board: RulesBoard| {
        let game = board.scrambled(&mut Random::new(1, 0)).game().unwrap();
        Solver::new(game, Search::Learning, &Limits::default()).nimber().unwrap().unwrap()
    };
    boards.map(nimber).collect()
}

fn first_wins(board: RulesBoard) -> bool {
    let game = board.scrambled(&mut Random::new(1, 0)).game().unwrap();
    solve(game, &Limits::default()).unwrap().unwrap() == Outcome::First
}

#[track_caller]
fn assert_winning_moves(board: RulesBoard, expected: &[Cell]) {
    let (game, notation) = Reduced::from_board(board).unwrap().into_parts();
    let mut solver = Solver::new(game, Search::Learning, &Limits::default());
    let mut moves = legal_moves(solver.game());
    moves.retain(|&mv| solver.outcome_after(mv).unwrap() == Some(Outcome::First));
    let names: Vec<_> = moves.iter().map(|&mv| notation.name(solver.game(), mv)).collect();
    assert_eq!(names, expected.iter().map(|&cell| boards::name(cell)).collect::<Vec<_>>());
}

/// OEIS A002187.
#[test]
fn node_kayles_on_paths() {
    let known = [
        0, 1, 1, 2, 0, 3, 1, 1, 0, 3, 3, 2, 2, 4, 0, 5, 2, 2, 3, 3, 0, 1, 1, 3, 0, 2, 1, 1, 0, 4,
        5, 2, 7, 4, 0, 1, 1, 2, 0, 3, 1, 1, 0, 3, 3, 2, 2,
    ];
    assert_eq!(nimbers((0..47).map(|size| boards::grid(Ruleset::NODE_KAYLES, 1, size))), known);
}

/// OEIS A316632.
#[test]
fn node_kayles_on_grids_of_three_rows() {
    let grids = (1..=13).map(|columns| boards::grid(Ruleset::NODE_KAYLES, 3, columns));
    assert_eq!(nimbers(grids), [2, 1, 1, 0, 3, 3, 2, 2, 2, 3, 3, 5, 2]);
}

/// OEIS A344227.
#[test]
fn node_kayles_with_queens() {
    assert_eq!(nimbers((0..=8).map(boards::queens)), [0, 1, 1, 2, 1, 3, 1, 2, 3]);
}

#[test]
fn snort_and_col_on_grids() {
    for (rows, widest) in [(2, 7), (3, 5), (4, 4)] {
        for columns in 1..=widest {
            assert!(!first_wins(boards::grid(Ruleset::COL, rows, columns)), "{rows}×{columns}");
            let snort = first_wins(boards::grid(Ruleset::SNORT, rows, columns));
            assert!(rows == 3 || snort == (columns % 2 == 1), "{rows}×{columns}");
        }
    }
}

#[test]
fn the_winning_bites_of_chomp() {
    assert_winning_moves(boards::chomp(4, 5), &[(3, 3)]);
    assert_winning_moves(boards::chomp(4, 7), &[(3, 4)]);
    assert_winning_moves(boards::chomp(6, 7), &[(5, 5)]);
    assert_winning_moves(boards::chomp(8, 10), &[(4, 9), (5, 6)]);
}

#[test]
fn the_winning_openings_of_hex() {
    assert_winning_moves(boards::hex(3), &[(1, 3), (2, 1), (2, 2), (2, 3), (3, 1)]);
    assert_winning_moves(boards::hex(4), &[(1, 4), (2, 3), (3, 2), (4, 1)]);
}

#[test]
fn dominoes_agree_with_the_memo_search() {
    for (rows, columns) in boards::cells(4, 4) {
        for is_cram in [false, true] {
            let board = boards::dominoes(rows, columns, is_cram);
            let expected = crate::support::outcome_by(Search::Memo, board.game().unwrap());
            assert_eq!(first_wins(board), expected == Outcome::First, "{rows}×{columns}");
        }
    }
}

/// The tests of Bullock's Obsequi.
#[test]
fn domineering_on_six_by_six() {
    assert!(first_wins(boards::dominoes(6, 6, false)));
}

/// Beling's impartial-games.
#[test]
fn cram_nimbers() {
    let sizes = [(4, 4), (4, 5), (4, 6), (4, 7), (5, 5)].into_iter();
    assert_eq!(
        nimbers(sizes.map(|(rows, columns)| boards::dominoes(rows, columns, true))),
        [0, 2, 0, 3, 0]
    );
}

/// The results page of MCGS.
#[test]
fn clobber_on_two_rows() {
    for columns in 1..=10 {
        assert_eq!(first_wins(boards::clobber(2, columns)), columns % 3 != 0, "{columns}");
    }
}
