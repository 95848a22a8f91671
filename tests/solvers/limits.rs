//! Limits hold on wide and on large boards. Work is counted and memory is capped; nothing is timed.

use std::cell::Cell;

use reductio::Limits;
use reductio::certificate::verify;
use reductio::game::{Board, Game, Items, Move, MoveRule, Outcome, Player, Rules, TokenGame};
use reductio::games::RulesBoard;
use reductio::solve::{Limit, Search, Solver};
use serde_json::json;

use crate::SEARCHES;
use crate::support::Desk;

/// A game that counts the times it is asked for its moves, and the moves that it lists.
struct Counted<G> {
    game: G,
    looks: Cell<usize>,
    listed: Cell<usize>,
}

fn counted<G>(game: G) -> Counted<G> {
    Counted { game, looks: Cell::new(0), listed: Cell::new(0) }
}

impl<G: Game> Game for Counted<G> {
    fn mover(&self) -> Player {
        self.game.mover()
    }
    fn moves(&self, moves: &mut Vec<Move>) {
        let before = moves.len();
        self.game.moves(moves);
        self.looks.set(self.looks.get() + 1);
        self.listed.set(self.listed.get() + moves.len() - before);
    }
    fn play(&mut self, mv: Move) {
        self.game.play(mv);
    }
    fn undo(&mut self, mv: Move) {
        self.game.undo(mv);
    }
    fn outcome(&self) -> Outcome {
        self.game.outcome()
    }
    fn key(&self) -> Vec<u64> {
        self.game.key()
    }
    fn can_repeat(&self) -> bool {
        false
    }
    fn items(&self) -> Option<&dyn Items> {
        self.game.items()
    }
}

fn game(board: &Board) -> TokenGame {
    TokenGame::new(board).unwrap()
}

fn parallel_edges(count: usize) -> Board {
    Board::new(Rules::UndirectedEdgeGeography, 2, vec![(0, 1); count])
}

fn slime_grid(side: usize) -> Board {
    let cells = side * side;
    let across = (0..cells).filter(|cell| cell % side > 0).map(|cell| (cell - 1, cell));
    let edges = across.chain((side..cells).map(|cell| (cell - side, cell))).collect();
    let mut board = Board::new(Rules::SlimeTrail, cells, edges);
    board.start = cells / 2 + side / 2;
    board.goals = vec![(0, Player::First), (cells - 1, Player::Second)];
    board
}

#[test]
fn no_search_or_lookahead_goes_on_past_the_limit_on_nodes() {
    for board in [parallel_edges(5000), slime_grid(500)] {
        for search in SEARCHES {
            let mut solver = Solver::new(counted(game(&board)), search, &Limits::nodes(1));
            assert_eq!((solver.outcome(), solver.best_move()), (Ok(None), Ok(None)));
            assert!(solver.game().looks.get() <= 4, "{search:?}: {:?}", solver.game().looks);
        }
    }
    // The board's own arena counts what its floods cost: here, a few of them.
    let mut solver = Solver::new(game(&slime_grid(500)), Search::Learning, &Limits::nodes(1));
    assert_eq!(solver.outcome(), Ok(None));
    assert!(solver.nodes() < 500_000, "{}", solver.nodes());
}

#[test]
fn a_wide_position_counts_as_many_nodes() {
    for search in SEARCHES {
        let mut solver =
            Solver::new(counted(game(&parallel_edges(5000))), search, &Limits::nodes(10_000));
        assert_eq!(solver.outcome(), Ok(None));
        assert!(solver.game().listed.get() < 20 * 10_000, "{search:?}: {:?}", solver.game().listed);
    }
}

#[test]
fn parallel_edges_cost_the_learning_solver_a_node_each() {
    let mut solver =
        Solver::new(game(&parallel_edges(5000)), Search::Learning, &Limits::nodes(6000));
    assert_eq!(solver.outcome(), Ok(Some(Outcome::Second)));
}

#[cfg(target_os = "linux")]
#[test]
fn every_search_stays_within_its_memory() {
    let desk = Desk::new();
    desk.write("edges.txt", &"a b\n".repeat(30_000));
    let solve = "ulimit -d 48000; reductio solve edges.txt --game undirected-edge-geography --start a --memory 16M";
    for flags in ["--search plain", "--search memo", "--certificate proof.json"] {
        desk.run(&format!("{solve} {flags}")).exits(3);
    }
    desk.run(&solve.replace("16M", "32M")).exits(0).says("second");
}

/// Each of these fills its tables many times over. A board takes up to 6 MB beside the limit.
#[cfg(target_os = "linux")]
#[test]
fn full_tables_forget_and_the_search_goes_on() {
    let desk = Desk::new();
    let across = (0..196).filter(|cell| cell % 14 > 0).map(|cell| [cell - 1, cell]);
    let edges = across.chain((14..196).map(|cell| [cell - 14, cell]));
    let edges: Vec<_> = edges.map(|edge| edge.map(|cell| cell.to_string())).collect();
    for (mut board, nodes) in [
        (json!({"game": "undirected-tron", "tokens": ["0", "195"]}), 2_000_000),
        (json!({"game": "undirected-edge-geography", "start": "14"}), 500_000),
        (json!({"game": "node-kayles"}), 500_000),
        (json!({"game": "snort"}), 500_000),
    ] {
        board["edges"] = json!(edges);
        desk.write("board.json", &board.to_string());
        let solve = format!("reductio solve board.json --memory 2M --max-nodes {nodes}");
        desk.run(&format!("ulimit -d 12000; {solve}")).exits(3).says("unknown");
    }
}

#[test]
fn an_unknown_answer_names_its_limit() {
    let mut cases = [Limit::Nodes, Limit::Time, Limit::Memory, Limit::Cancelled]
        .map(|limit| (limit, Limits::default()));
    cases[0].1.max_nodes = Some(10);
    cases[1].1.timeout = Some(std::time::Duration::ZERO);
    cases[2].1.memory = 1;
    cases[3].1.cancel = Some(std::sync::Arc::new(true.into()));
    for (limit, limits) in cases {
        for search in SEARCHES {
            let mut solver = Solver::new(game(&parallel_edges(100_000)), search, &limits);
            assert_eq!(solver.limit(), None);
            assert_eq!((solver.outcome(), solver.limit()), (Ok(None), Some(limit)), "{search:?}");
        }
    }
}

/// The first player loses by every spoke, so a proof must go down each.
#[test]
fn a_vertex_of_high_degree_costs_the_checker_no_more_than_its_edges() {
    const DEGREE: usize = 100_000;
    let spokes = (1..=DEGREE).flat_map(|middle| [(0, middle), (middle, DEGREE + middle)]);
    let star = game(&Board::new(Rules::DirectedEdgeGeography, 2 * DEGREE + 1, spokes.collect()));
    let limits = Limits::nodes(20 * DEGREE as u64);
    let proof =
        Solver::new(star.clone(), Search::Learning, &limits).certificate().unwrap().unwrap();
    assert_eq!(verify(&mut star.clone(), &proof), Ok(Outcome::Second));
    let mut own = counted(star);
    assert_eq!(verify(&mut own, &proof), Ok(Outcome::Second));
    assert!(own.listed.get() < 10 * DEGREE, "{:?}", own.listed);
}

#[test]
fn nor_does_it_cost_more_as_facts_and_moves() {
    const DEGREE: usize = 30_000;
    let mut board = RulesBoard::new();
    let hub = [board.true_fact("hub")];
    for spoke in 0..DEGREE {
        let middle = [board.fact(spoke.to_string())];
        board
            .add_move(
                format!("to {spoke}"),
                MoveRule::by_either().needs(hub).removes(hub).adds(middle),
            )
            .unwrap();
        board
            .add_move(format!("on {spoke}"), MoveRule::by_either().needs(middle).removes(middle))
            .unwrap();
    }
    let mut game = board.game().unwrap();
    let mut solver =
        Solver::new(game.clone(), Search::Learning, &Limits::nodes(20 * DEGREE as u64));
    assert_eq!(solver.outcome(), Ok(Some(Outcome::Second)));
    assert_eq!(verify(&mut game, &solver.certificate().unwrap().unwrap()), Ok(Outcome::Second));
}

/// Every spoke of a wheel leads into one region with no goal.
#[test]
fn the_exits_of_a_vertex_share_one_flood() {
    const DEGREE: usize = 20_000;
    let rim = (3..DEGREE).flat_map(|vertex| [(0, vertex), (vertex - 1, vertex)]);
    let edges = rim.chain([(0, 1), (1, DEGREE), (DEGREE, DEGREE + 1), (DEGREE + 1, DEGREE + 2)]);
    let mut board = Board::new(Rules::SlimeTrail, DEGREE + 3, edges.collect());
    board.goals = vec![(DEGREE + 2, Player::Second)];
    let mut solver = Solver::new(game(&board), Search::Learning, &Limits::nodes(2 * DEGREE as u64));
    assert_eq!(solver.outcome(), Ok(Some(Outcome::Second)));
    assert!(solver.nodes() < 2 * DEGREE as u64);
}
