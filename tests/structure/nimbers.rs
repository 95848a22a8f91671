//! `Solver::nimber` and `solve --nimber`.

use std::collections::BTreeSet;

use reductio::game::{Board, Ending, Game, MoveRule, Rules, TokenGame, Winner, legal_moves};
use reductio::games::RulesBoard;
use reductio::solve::{Search, Solver};
use reductio::{Limits, Random};
use serde_json::json;

use crate::boards;
use crate::support::Desk;

fn by_definition(game: &mut impl Game) -> usize {
    let mut options = BTreeSet::new();
    for mv in legal_moves(game) {
        game.play(mv);
        options.insert(by_definition(game));
        game.undo(mv);
    }
    (0..).find(|nimber| !options.contains(nimber)).unwrap()
}

/// At the start, and after each move of one line.
fn assert_every_search_agrees(game: impl Game + Clone) {
    for search in [Search::Learning, Search::Memo, Search::Plain] {
        let mut solver = Solver::new(game.clone(), search, &Limits::default());
        loop {
            let expected = by_definition(&mut solver.game().clone());
            assert_eq!(solver.nimber().unwrap(), Some(expected), "{search:?}");
            let Some(mv) = legal_moves(solver.game()).pop() else { break };
            solver.play(mv);
        }
    }
}

/// Each heap is a token, so this is no placement game.
fn nim(heaps: &[usize]) -> RulesBoard {
    let mut rules = RulesBoard::new();
    for (heap, &size) in heaps.iter().enumerate() {
        let has: Vec<_> =
            (0..=size).map(|count| rules.fact(format!("{heap} has {count}"))).collect();
        rules.true_fact(format!("{heap} has {size}"));
        for (from, to) in (0..=size).flat_map(|from| (0..from).map(move |to| (from, to))) {
            let rule =
                MoveRule::by_either().needs([has[from]]).removes([has[from]]).adds([has[to]]);
            rules.add_move(format!("{heap} from {from} to {to}"), rule).unwrap();
        }
    }
    rules
}

#[test]
fn geography_has_the_nimbers_of_the_definition() {
    let mut random = Random::new(1, 0);
    for rules in [
        Rules::DirectedEdgeGeography,
        Rules::UndirectedEdgeGeography,
        Rules::DirectedVertexGeography,
        Rules::UndirectedVertexGeography,
    ] {
        for _ in 0..40 {
            let edges = (0..random.below(10)).map(|_| (random.below(5), random.below(5))).collect();
            assert_every_search_agrees(TokenGame::new(&Board::new(rules, 5, edges)).unwrap());
        }
    }
}

#[test]
fn rules_have_the_nimbers_of_the_definition() {
    assert_every_search_agrees(boards::dominoes(3, 3, true).game().unwrap());
    assert_every_search_agrees(boards::queens(4).game().unwrap());
    let mut rules = nim(&[2, 3, 1]);
    assert_every_search_agrees(rules.game().unwrap());
    // An ending ties the heaps together.
    let emptied = rules.fact("1 has 0");
    rules.add_ending(Ending::won_by(Winner::Opponent).needs([emptied])).unwrap();
    assert_every_search_agrees(rules.game().unwrap());
}

#[test]
fn heaps_are_solved_one_by_one() {
    let heaps = [17, 12, 9, 20, 14, 11, 18];
    let game = nim(&heaps).game().unwrap();
    let nimber = Solver::new(game, Search::Learning, &Limits::nodes(1_000_000)).nimber();
    assert_eq!(nimber.unwrap(), heaps.into_iter().reduce(|sum, heap| sum ^ heap));
}

#[test]
fn the_command_prints_a_nimber_or_unknown() {
    let desk = Desk::new();
    desk.write("path.txt", "a b\nb c\nc d\nd e\n");
    let solve = "reductio solve path.txt --game node-kayles --nimber";
    desk.run(solve).exits(0).says("the nimber is 3");
    assert_eq!(desk.run(&format!("{solve} --json")).json(), json!({ "nimber": 3 }));
    let stopped = desk.run(&format!("{solve} --json --max-nodes 1")).exits(3);
    assert_eq!(stopped.json(), json!({ "nimber": "unknown", "limit": "nodes" }));
    let stream = desk.run("printf 'A_\\nBg\\n' | reductio solve - --game node-kayles --nimber");
    assert_eq!(stream.stdout, "A_\tthe nimber is 1\nBg\tthe nimber is 2\n");
}

#[test]
fn the_command_says_why_there_is_no_nimber() {
    let desk = Desk::new();
    let take = json!({ "name": "take", "needs": ["a"], "removes": ["a"] });
    let again = json!({ "name": "take", "needs": ["a"], "removes": ["a"], "again": true });
    let ending = json!({ "forbids": ["a"], "winner": "first" });
    let edge = |game| json!({ "game": game, "vertices": ["a", "b"], "edges": [["a", "b"]] });
    let mut misere = edge("directed-edge-geography");
    (misere["start"], misere["misere"]) = (json!("a"), json!(true));
    let rules = |moves| json!({ "game": "rules", "facts": ["a"], "moves": [moves] });
    let (mut stuck, mut ends) = (rules(&take), rules(&take));
    (stuck["stuck"], ends["endings"]) = (json!("mover"), json!([ending]));
    for (board, reason) in [
        (edge("snort"), "the players have different moves"),
        (misere, "misère"),
        (rules(&again), "a move keeps the turn"),
        (stuck, "does not always lose"),
        (ends, "an ending is not won by `opponent`"),
        (rules(&json!({ "name": "wait" })), "the moves [wait, wait] return"),
    ] {
        desk.write("board.json", &board.to_string());
        desk.run("reductio solve board.json --nimber").complains("board.json").complains(reason);
    }
}
