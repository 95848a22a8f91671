//! The solvers against each other, and against the rules as the literature states them.

#[path = "solvers/endless.rs"]
mod endless;
#[path = "solvers/limits.rs"]
mod limits;
#[path = "solvers/retrograde.rs"]
mod retrograde;
mod support;

use proptest::prelude::*;
use reductio::certificate::verify;
use reductio::game::{Board, Game, Move, Outcome, Player, Rules, TokenGame, legal_moves};
use reductio::generators::{any_board, random_rules};
use reductio::reduce::Recipe;
use reductio::solve::{Search, Solver};
use reductio::{Limits, Random};
use support::{labelled, outcome, outcome_by, project, seeded};

const SEARCHES: [Search; 3] = [Search::Plain, Search::Memo, Search::Learning];

/// The rules once more, with no items, no short cuts and no code from `TokenGame`.
fn by_definition(board: &Board, mover: Player) -> Outcome {
    if let Some(&(_, owner)) = board.goals.iter().find(|goal| goal.0 == board.start) {
        return Outcome::win_for(owner);
    }
    let mut results = Vec::new();
    for (index, &(from, to)) in board.edges.iter().enumerate() {
        let is_exit = from == board.start || to == board.start && !board.rules.is_directed();
        if !is_exit || from == to && !board.rules.deletes_edges() {
            continue;
        }
        let mut next = board.clone();
        next.start = from + to - board.start;
        if board.rules.deletes_edges() {
            next.edges.remove(index);
        } else {
            next.edges.retain(|edge| edge.0 != board.start && edge.1 != board.start);
        }
        let mut reached = vec![next.start];
        while let Some(&(one, other)) =
            next.edges.iter().find(|(one, other)| reached.contains(one) != reached.contains(other))
        {
            reached.extend([one, other]);
        }
        if board.rules != Rules::SlimeTrail
            || next.goals.iter().any(|goal| reached.contains(&goal.0))
        {
            results.push(by_definition(&next, mover.opponent()));
        }
    }
    let stuck_winner = if board.misere { mover } else { mover.opponent() };
    let stuck = if board.rules.has_goals() { Outcome::Tie } else { Outcome::win_for(stuck_winner) };
    [Outcome::win_for(mover), Outcome::Tie, Outcome::win_for(mover.opponent())]
        .into_iter()
        .find(|result| results.contains(result))
        .unwrap_or(stuck)
}

/// Normal play, or misère where the game has it.
fn board_of_either_play(vertices: usize, edges: usize) -> impl Strategy<Value = Board> {
    (any_board(vertices, edges), any::<bool>()).prop_map(|(mut board, misere)| {
        board.misere = misere && !board.rules.has_goals();
        board
    })
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn all_follow_the_definition(board in board_of_either_play(7, 8)) {
        for search in SEARCHES {
            prop_assert_eq!(outcome(search, &board), by_definition(&board, Player::First), "{:?}", search);
        }
    }

    #[test]
    fn all_agree_on_dense_boards(board in board_of_either_play(4, 11)) {
        let reference = outcome(Search::Plain, &board);
        prop_assert_eq!([outcome(Search::Memo, &board), outcome(Search::Learning, &board)], [reference; 2]);
    }

    #[test]
    fn learning_agrees_with_memo_on_larger_boards(board in board_of_either_play(24, 40).prop_filter("too dense", is_tractable)) {
        prop_assert_eq!(outcome(Search::Learning, &board), outcome(Search::Memo, &board));
    }

    /// What was learned in one position is used in the next, which is where an unsound zone shows.
    #[test]
    fn what_is_learned_holds_in_later_positions(board in board_of_either_play(16, 28).prop_filter("too dense", is_tractable), seed: u64) {
        let mut random = Random::new(seed, 0);
        let mut solver = Solver::new(TokenGame::new(&board).unwrap(), Search::Learning, &Limits::default());
        for _ in 0..12 {
            prop_assert_eq!(solver.outcome().unwrap(), Some(outcome_by(Search::Memo, solver.game().clone())));
            match legal_moves(solver.game())[..] {
                ref moves if !moves.is_empty() && !random.one_in(3) => solver.play(moves[random.below(moves.len())]),
                _ => drop(solver.undo()),
            }
        }
    }

    #[test]
    fn the_best_line_ends_in_the_outcome(board in board_of_either_play(8, 12)) {
        let mut solver = Solver::new(TokenGame::new(&board).unwrap(), Search::Learning, &Limits::default());
        for mv in solver.best_line().unwrap().unwrap() {
            prop_assert!(legal_moves(solver.game()).contains(&mv));
            solver.play(mv);
        }
        prop_assert!(legal_moves(solver.game()).is_empty());
        prop_assert_eq!(solver.game().outcome(), outcome(Search::Memo, &board));
    }
}

#[test]
fn all_agree_on_random_rules_and_every_certificate_verifies() {
    let mut outcomes = std::collections::HashMap::new();
    for seed in 0..4000 {
        let mut game = random_rules(&mut Random::new(seed, 0)).game().unwrap();
        let reference = outcome_by(Search::Plain, game.clone());
        *outcomes.entry(reference).or_insert(0) += 1;
        for search in [Search::Memo, Search::Learning] {
            let mut solver = Solver::new(game.clone(), search, &Limits::default());
            assert_eq!(solver.outcome(), Ok(Some(reference)), "{search:?}, seed {seed}");
            let written = solver.certificate().unwrap().unwrap().to_json();
            assert_eq!(verify(&mut game, &written.parse().unwrap()), Ok(reference), "seed {seed}");
        }
    }
    assert!(outcomes.len() == 3 && outcomes.values().all(|&count| count > 100), "{outcomes:?}");
}

fn is_tractable(board: &Board) -> bool {
    !board.rules.deletes_edges() || board.edges.len() < 10 + board.vertex_count
}

#[test]
fn scrambled_boards_of_the_ladder_are_solved_even_with_little_memory() {
    let mut cramped = Limits::default();
    cramped.memory = 256 << 10;
    let mut formulas = labelled(&project("benches/formulas"));
    formulas.retain(|(_, formula, _)| formula.prefix().len() <= 32);
    formulas.extend(labelled(&project("../shared/formulas/public")));
    for (path, formula, truth) in formulas {
        for shipped in Recipe::DEFAULT {
            let board = support::board_of(*shipped, &formula)
                .token_board()
                .unwrap()
                .scrambled(&mut Random::new(1, 0));
            let is_small = formula.prefix().len() <= 16;
            for limits in [&Limits::default()].into_iter().chain(is_small.then_some(&cramped)) {
                let outcome =
                    reductio::solve::solve(TokenGame::new(&board).unwrap(), limits).unwrap();
                assert_eq!(
                    outcome,
                    Some(if truth { Outcome::First } else { Outcome::Second }),
                    "{shipped:?} on {}",
                    path.display()
                );
            }
        }
    }
}

#[test]
fn forgetting_changes_no_answer() {
    let mut tiny = Limits::default();
    tiny.memory = 2000;
    let mut random = Random::new(1, 0);
    for _ in 0..300 {
        let board = Board::new(
            Rules::UndirectedEdgeGeography,
            9,
            (0..17).map(|_| (random.below(9), random.below(9))).collect(),
        );
        for search in [Search::Memo, Search::Learning] {
            let forgetful =
                Solver::new(TokenGame::new(&board).unwrap(), search, &tiny).outcome().unwrap();
            assert_eq!(forgetful, Some(outcome(Search::Memo, &board)), "{board:?}");
        }
    }
}

#[test]
fn a_limit_gives_unknown_and_leaves_the_position_alone() {
    let complete = Board::new(
        Rules::UndirectedEdgeGeography,
        6,
        (0..6).flat_map(|one| (0..one).map(move |other| (one, other))).collect(),
    );
    let game = TokenGame::new(&complete).unwrap();
    for search in SEARCHES {
        let mut solver = Solver::new(game.clone(), search, &Limits::nodes(50));
        assert_eq!(
            (solver.outcome(), solver.best_line(), solver.game().key()),
            (Ok(None), Ok(None), game.key())
        );
        solver.restart_limits(&Limits::default());
        assert_eq!(solver.outcome(), Ok(Some(outcome(Search::Memo, &complete))));
    }
}

/// A game given as a table: for each state its mover, its successors, and its outcome if it has none.
struct Table(Vec<(Player, Vec<usize>, Outcome)>, Vec<usize>);

impl Table {
    fn state(&self) -> usize {
        self.1.last().copied().unwrap_or(0)
    }
}

impl Game for Table {
    fn mover(&self) -> Player {
        self.0[self.state()].0
    }
    fn moves(&self, moves: &mut Vec<Move>) {
        moves.extend(&self.0[self.state()].1);
    }
    fn play(&mut self, mv: Move) {
        self.1.push(mv);
    }
    fn undo(&mut self, _: Move) {
        self.1.pop();
    }
    fn outcome(&self) -> Outcome {
        assert!(legal_moves(self).is_empty(), "asked for the outcome before the end");
        self.0[self.state()].2
    }
    fn key(&self) -> Vec<u64> {
        vec![self.state() as u64]
    }
}

#[test]
fn turns_need_not_alternate() {
    let mut random = Random::new(1, 0);
    for _ in 0..1000 {
        let (mut states, mut values) =
            (vec![(Player::First, Vec::new(), Outcome::Tie); 14], [Outcome::Tie; 14]);
        for state in (0..14).rev() {
            let mover = [Player::First, Player::Second][random.below(2)];
            let successors: Vec<usize> = (state + 1..14).filter(|_| random.one_in(3)).collect();
            let preferred =
                [Outcome::win_for(mover), Outcome::Tie, Outcome::win_for(mover.opponent())];
            let at_the_end = preferred[random.below(3)];
            values[state] = preferred
                .into_iter()
                .find(|&value| successors.iter().any(|&next| values[next] == value))
                .unwrap_or(at_the_end);
            states[state] = (mover, successors, at_the_end);
        }
        for search in SEARCHES {
            let mut solver =
                Solver::new(Table(states.clone(), Vec::new()), search, &Limits::default());
            assert_eq!(solver.outcome(), Ok(Some(values[0])));
            let certificate = solver.certificate().unwrap().unwrap();
            assert_eq!(verify(&mut solver.into_game(), &certificate), Ok(values[0]));
        }
    }
}

#[test]
fn a_repeated_position_is_an_error_that_shows_the_cycle() {
    for search in SEARCHES {
        let states = [1, 2, 3, 1].map(|next| (Player::First, vec![next], Outcome::Tie));
        let error = Solver::new(Table(states.to_vec(), Vec::new()), search, &Limits::default())
            .outcome()
            .unwrap_err();
        assert!(
            error.to_string().contains("after the moves [1], the moves [2, 3, 1] return"),
            "{error}"
        );
    }
}
