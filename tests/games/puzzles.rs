//! The shipped puzzles: their rules against a second statement, their files, and `ncl` as a source.

use std::collections::{BTreeSet, VecDeque};

use itertools::Itertools;
use reductio::check::{Setups, Source};
use reductio::game::{Outcome, legal_moves};
use reductio::games::{Ruleset, Setup};
use reductio::reduce::{Claim, Reduced};
use reductio::solve::{Search, Solver};
use reductio::{Limits, Random};

use crate::support::Desk;

/// The arcs that are turned round, or the vertices with a stone.
type Position = BTreeSet<usize>;

fn is_legal(board: &Setup, position: &Position) -> bool {
    let edges = board.graph().edges();
    if board.ruleset() == Ruleset::SLIDING_TOKENS {
        return !edges.iter().any(|(a, b)| a != b && position.contains(a) && position.contains(b));
    }
    let head = |arc: usize| if position.contains(&arc) { edges[arc].0 } else { edges[arc].1 };
    board.graph().vertices().all(|vertex| {
        let inward = (0..edges.len()).filter(|&arc| head(arc) == vertex);
        inward.map(|arc| board.weights()[arc]).sum::<u8>() >= 2
    })
}

fn successors(board: &Setup, position: &Position) -> BTreeSet<Position> {
    let change = |(arc, &(a, b)): (usize, &(usize, usize))| match board.weights() {
        [] => (position.contains(&a) != position.contains(&b)).then(|| [a, b].into()),
        _ => Some([arc].into()),
    };
    let changes = board.graph().edges().iter().enumerate().filter_map(change);
    changes.map(|change| position ^ &change).filter(|next| is_legal(board, next)).collect()
}

fn fewest_moves(board: &Setup) -> Option<usize> {
    let start: Position = board.stones().collect();
    let (mut seen, mut queue) = (BTreeSet::from([start.clone()]), VecDeque::from([(start, 0)]));
    while let Some((position, moves)) = queue.pop_front() {
        if position.contains(&board.target().unwrap()) {
            return Some(moves);
        }
        let new = successors(board, &position).into_iter().filter(|next| seen.insert(next.clone()));
        queue.extend(new.map(|next| (next, moves + 1)));
    }
    None
}

fn generated(source: &Setups, count: u64) -> Vec<Setup> {
    (0..count).filter_map(|case| source.generate(&mut Random::new(1, case), 1.0)).collect()
}

/// Of any degree, with loops and parallel arcs.
fn untidy_ncl(random: &mut Random) -> Setup {
    let mut board = Setup::new(Ruleset::NCL);
    let vertices = random.between(1, 4);
    (0..vertices).for_each(|vertex| _ = board.graph_mut().add_vertex(vertex.to_string()));
    while !is_legal(&board, &Position::new()) {
        let weight = 1 + u8::from(random.one_in(3));
        board.add_weighted_arc(random.below(vertices), random.below(vertices), weight);
    }
    board.set_target(random.below(board.weights().len()));
    board
}

#[test]
fn each_puzzle_plays_as_its_naive_statement_does() {
    let mut random = Random::new(1, 0);
    let mut boards = (0..150).map(|_| untidy_ncl(&mut random)).collect_vec();
    for game in [Ruleset::NCL, Ruleset::SLIDING_TOKENS] {
        boards.extend(generated(&Setups::new(game), 80));
    }
    for board in boards {
        let read: Setup = board.to_json().parse().unwrap();
        assert_eq!(read, board);
        let as_rules: Setup = read.rules().unwrap().to_json().parse().unwrap();
        for stated in [read, as_rules] {
            let (game, _) = Reduced::from_board(stated).unwrap().into_parts();
            let start: Position = board.stones().collect();
            if !start.contains(&board.target().unwrap()) {
                assert_eq!(legal_moves(&game).len(), successors(&board, &start).len());
            }
            let mut solver = Solver::new(game, Search::Learning, &Limits::default());
            let is_solvable = solver.outcome().unwrap() == Some(Outcome::First);
            let moves = is_solvable.then(|| solver.best_line().unwrap().unwrap().len());
            assert_eq!(moves, fewest_moves(&board), "{}", board.to_json());
        }
    }
}

#[test]
fn small_and_or_graphs_are_enumerated_once_each() {
    let all = Setups::new(Ruleset::NCL).enumerate().instances;
    let by_size = all.iter().counts_by(|board| board.graph().names().len());
    assert_eq!([by_size[&2], by_size[&4]], [4, 62]);
}

#[test]
fn random_and_or_graphs_are_balanced_and_take_many_moves() {
    let mut source = Setups::new(Ruleset::NCL);
    (source.min_vertices, source.max_vertices) = (10, 10);
    let lengths = generated(&source, 100).iter().map(fewest_moves).collect_vec();
    let solutions = lengths.iter().flatten().sorted().collect_vec();
    assert!(lengths.len() > 80 && (30..=65).contains(&solutions.len()), "{lengths:?}");
    assert!(*solutions[solutions.len() / 2] >= 5, "{solutions:?}");
}

#[test]
fn and_or_graphs_are_planar_and_simple_on_request_and_stay_so_as_they_shrink() {
    let is_planar = |board: &Setup| {
        let mut planar = Setups::new(Ruleset::NCL);
        planar.require = vec![Claim::Planar];
        planar.admit(board.clone()).is_ok()
    };
    let mut source = Setups::new(Ruleset::NCL);
    (source.min_vertices, source.max_vertices) = (30, 30);
    assert!(!generated(&source, 5).iter().all(is_planar));
    source.require = vec![Claim::Planar, Claim::Simple];
    let mut board = generated(&source, 10).swap_remove(2);
    assert_eq!(board.graph().names().len(), 30);
    while let Some(simpler) = { source.shrink(&board.clone()).next() } {
        assert!(is_planar(&simpler));
        board = simpler;
    }
    assert!(board.graph().names().len() <= 8, "{}", board.to_json());
}

#[test]
fn a_bad_puzzle_is_refused_at_its_place() {
    let ncl = |rest: &str| {
        format!("{{\"game\": \"ncl\", \"edges\": [[\"a\", \"b\"], [\"b\", \"a\"]],\n{rest}}}")
    };
    let sliding = |rest: &str| ncl(rest).replace("ncl", "sliding-tokens");
    let desk = Desk::new();
    for (text, message) in [
        (
            ncl(r#""weights": [2, 1], "target": 0"#),
            "line 1, column 28: vertex `a` starts with an inflow of 1",
        ),
        (ncl(r#""weights": [2, 3], "target": 0"#), "line 2, column 16: a weight is 1 or 2, not 3"),
        (ncl(r#""weights": [2, 1.5], "target": 0"#), "a weight is 1 or 2, not 1.5"),
        (ncl(r#""weights": [2], "target": 0"#), "line 2, column 12: `weights` has 1 entries"),
        (ncl(r#""weights": 2, "target": 0"#), "line 2, column 12: `weights` is a list"),
        (ncl(r#""weights": [2, 2], "target": 2"#), "line 2, column 30: `target` is an arc's place"),
        (
            ncl(r#""weights": [2, 2], "target": "a""#),
            "line 2, column 30: `target` is an arc's place",
        ),
        (ncl(r#""weights": [2, 2]"#), "names no `target`"),
        (ncl(r#""target": 0"#), "missing field `weights`"),
        (ncl(r#""weights": [2, 2], "target": 0, "misere": true"#), "has no `misere`"),
        (
            sliding(r#""stones": ["a", "b"], "target": "a""#),
            "line 2, column 17: the stones on `a` and `b` are neighbours",
        ),
        (
            sliding(r#""stones": ["a", "a"], "target": "b""#),
            "line 2, column 12: vertex `a` has two stones",
        ),
        (
            sliding(r#""stones": ["a"], "target": "c", "vertices": ["a", "b"]"#),
            "line 2, column 28: vertex \"c\" is not among",
        ),
        (
            sliding(r#""weights": [2, 2]"#),
            "line 2, column 1: a board of `sliding-tokens` has no `weights`",
        ),
    ] {
        desk.write("p.json", &text);
        for command in ["solve", "draw -o p.svg"] {
            desk.run(&format!("reductio {command} p.json"))
                .exits(2)
                .complains("p.json: ")
                .complains(message);
        }
    }
}

#[test]
fn flags_make_a_puzzle_of_a_graph_file() {
    let desk = Desk::new();
    desk.write("path.txt", "a b\nb c\nc d\n");
    let solve =
        |flags: &str| desk.run(&format!("reductio solve path.txt --game sliding-tokens {flags}"));
    solve("--stone a --target c --line").exits(0).says("a-b");
    solve("--stone a --stone c --target b").exits(0).says("solvable");
    solve("--stone a --stone b --target d").exits(2).complains("are neighbours");
    solve("--stone a").exits(2).complains("give it with --target");
    desk.run("reductio solve path.txt --game ncl --target 0").exits(2).complains("`weights`");
    desk.run("reductio solve path.txt --game col --stone a").exits(2).complains("no --stone");
}
