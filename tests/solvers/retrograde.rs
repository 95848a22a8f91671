//! The solver of endless games against an analysis that shares nothing with it. The fuzzer uses this too.

use std::collections::HashMap;

use reductio::Limits;
use reductio::certificate::verify;
use reductio::game::{FactGame, Game, Outcome, Player, legal_moves};
use reductio::solve::{Search, Solver, repeats_from};

type Position = (Player, Vec<u64>);

fn position(game: &impl Game) -> Position {
    (game.mover(), game.key())
}

/// Each position's result if play is cut off as endless after 1, 2, 3, … moves, until that changes
/// nothing; with the number of moves from which on it had that result.
pub fn results(start: &FactGame) -> HashMap<Position, (Outcome, usize)> {
    let (mut options, mut results) = (HashMap::new(), HashMap::new());
    let mut games = vec![start.clone()];
    while let Some(game) = games.pop() {
        if results.contains_key(&position(&game)) {
            continue;
        }
        let mut next = Vec::new();
        for mv in legal_moves(&game) {
            let mut after = game.clone();
            after.play(mv);
            next.push(position(&after));
            games.push(after);
        }
        let result = if next.is_empty() { game.outcome() } else { game.endless().unwrap() };
        results.insert(position(&game), (result, 0));
        options.insert(position(&game), next);
    }
    for moves in 1.. {
        let before = results.clone();
        for (at, next) in &options {
            let worth =
                |result: &Outcome| result.winner().map_or(1, |it| 2 * usize::from(it == at.0));
            let best = next.iter().map(|next| before[next].0).max_by_key(worth);
            if let Some(best) = best.filter(|&best| best != before[at].0) {
                results.insert(at.clone(), (best, moves));
            }
        }
        if results == before {
            break;
        }
    }
    results
}

/// Tests each search's result, certificate and line, and its results along another line. Gives the
/// result, and whether the line loops.
pub fn compare(start: &FactGame) -> (Outcome, bool) {
    let results = results(start);
    let (result, length) = results[&position(start)];
    let mut loops = false;
    for search in [Search::Plain, Search::Memo, Search::Learning] {
        let mut solver = Solver::new(start.clone(), search, &Limits::default());
        assert_eq!(solver.outcome().unwrap(), Some(result), "{search:?}");
        assert_eq!(solver.second_opinion().unwrap().unwrap().0, result, "{search:?}");
        let certificate = solver.certificate().unwrap().unwrap().to_json().parse().unwrap();
        let mut game = start.clone();
        assert_eq!(verify(&mut game, &certificate), Ok(result), "{search:?}");

        let line = solver.best_line().unwrap().unwrap();
        loops = repeats_from(&mut game, &line).is_some();
        for &mv in &line {
            assert!(legal_moves(&game).contains(&mv));
            game.play(mv);
            assert_eq!(results[&position(&game)].0, result, "{search:?} keeps the result");
        }
        if start.is_puzzle() {
            assert_eq!(line.len(), if result == Outcome::First { length } else { 0 });
        } else if loops {
            assert_eq!(start.endless(), Some(result), "{search:?} makes progress");
        } else {
            assert!(legal_moves(&game).is_empty());
        }

        for turn in 0..4 {
            let moves = legal_moves(solver.game());
            let Some(&mv) = moves.get(turn % moves.len().max(1)) else { break };
            solver.play(mv);
            assert_eq!(solver.outcome().unwrap(), Some(results[&position(solver.game())].0));
        }
        while solver.undo().is_some() {}
        assert_eq!(position(solver.game()), position(start));
    }
    (result, loops)
}
