//! The searches against each other, on facts and moves.

use std::sync::Arc;

use super::samples::{colouring, game, rules, stones, with_copies};
use super::tokens::Tokens;
use super::{Method, Search, Solver};
use crate::certificate::{Sharing, Step, verify};
use crate::game::{
    Ending, Fact, FactGame, Game, MoveRule, Outcome, Player, Rulebook, Winner, legal_moves,
};
use crate::{ErrorKind, Limits, Random};

const SEARCHES: [Search; 3] = [Search::Plain, Search::Memo, Search::Learning];

fn solver(game: &FactGame, search: Search) -> Solver<FactGame> {
    Solver::new(game.clone(), search, &Limits::default())
}

fn outcome(game: &FactGame, search: Search) -> Outcome {
    solver(game, search).outcome().unwrap().unwrap()
}

#[test]
fn all_searches_agree_and_every_certificate_verifies() {
    let (mut ties, mut cites, mut pins, mut places) = (0, 0, 0, 0);
    for seed in 0..1500 {
        let mut game = game(rules(4 + seed as usize % 5, &mut Random::new(seed, 0)));
        let expected = outcome(&game, Search::Plain);
        ties += usize::from(expected == Outcome::Tie);
        places += usize::from(!Tokens::find(&game).groups.is_empty());
        for search in [Search::Memo, Search::Learning] {
            assert_eq!(outcome(&game, search), expected, "{search:?}, seed {seed}");
            let proof = solver(&game, search).certificate().unwrap().unwrap();
            assert_eq!(
                verify(&mut game, &proof.to_json().parse().unwrap()),
                Ok(expected),
                "{seed}"
            );
            for step in proof.walks.iter().flatten().filter(|_| search == Search::Learning) {
                cites += usize::from(matches!(step, Step::Cite(_)));
                pins += usize::from(matches!(step, Step::Pin(_)));
            }
        }
    }
    assert!(
        ties > 50 && cites > 1000 && pins > 1000 && places > 300,
        "{ties} {cites} {pins} {places}"
    );
}

#[test]
fn a_search_with_no_room_for_zones_or_evidence_gives_the_same_answers() {
    for seed in 0..600 {
        let mut game = game(rules(8, &mut Random::new(seed, 4)));
        let expected = outcome(&game, Search::Memo);
        let cramped = Limits { memory: 1 << (seed % 14), ..Limits::default() };
        let mut solver = Solver::new(game.clone(), Search::Learning, &cramped);
        assert_eq!(solver.outcome(), Ok(Some(expected)), "seed {seed}");
        if let Some(proof) = solver.certificate().unwrap() {
            assert_eq!(verify(&mut game, &proof), Ok(expected), "seed {seed}");
        }
    }
}

#[test]
fn what_is_learned_holds_in_later_positions() {
    for seed in 0..300 {
        let mut random = Random::new(seed, 1);
        let mut solver = solver(&game(rules(9, &mut random)), Search::Learning);
        for _ in 0..10 {
            let expected = outcome(solver.game(), Search::Memo);
            assert_eq!(solver.outcome(), Ok(Some(expected)), "seed {seed}");
            let moves = legal_moves(solver.game());
            if moves.is_empty() || random.one_in(3) {
                solver.undo();
            } else {
                solver.play(moves[random.below(moves.len())]);
            }
        }
        let (mut end, expected) = (solver.game().clone(), solver.outcome().unwrap());
        let proof = solver.certificate().unwrap().unwrap();
        assert_eq!(verify(&mut end, &proof).ok(), expected, "seed {seed}");
        solver.best_line().unwrap().unwrap().into_iter().for_each(|mv| end.play(mv));
        assert_eq!((legal_moves(&end), Some(end.outcome())), (Vec::new(), expected));
    }
}

/// Compares the default and its second opinion with the reference, and gives the two methods.
fn methods_that_agree(book: Rulebook) -> [Method; 2] {
    let game = game(book);
    let expected =
        outcome(&game, if game.book().moves.len() <= 9 { Search::Plain } else { Search::Memo });
    let mut solver = solver(&game, Search::Learning);
    assert_eq!(solver.outcome(), Ok(Some(expected)), "{:?}", game.book());
    let (second, method) = solver.second_opinion().unwrap().unwrap();
    assert_eq!(second, expected, "{method} on {:?}", game.book());
    assert!(solver.method() != Some(method) || method == Method::Sums);
    [solver.method().unwrap(), method]
}

#[test]
fn every_method_agrees_as_the_default_and_as_a_second_opinion() {
    let mut methods = Vec::new();
    for seed in 0..500 {
        let random = &mut Random::new(seed, 5);
        methods.push(methods_that_agree(colouring(random.between(3, 10), 4, random)));
        methods.push(methods_that_agree(with_copies(stones(4, random), random)));
        methods.push(methods_that_agree(rules(9, random)));
    }
    let count = |role: usize, method| methods.iter().filter(|it| it[role] == method).count();
    for method in [Method::Memo, Method::Zones, Method::Placement, Method::Sums] {
        assert!(count(0, method) > 3, "{method} first");
    }
    for method in [Method::Memo, Method::Zones, Method::Counting, Method::Sums] {
        assert!(count(1, method) > 3, "{method} second");
    }
}

#[test]
fn no_altered_proof_or_place_shows_a_wrong_winner() {
    let mut accepted = 0;
    for seed in 0..400 {
        let mut random = Random::new(seed, 2);
        let book = rules(7, &mut random);
        let proof = solver(&game(book.clone()), Search::Learning).certificate().unwrap().unwrap();
        for _ in 0..8 {
            let (mut book, mut proof) = (book.clone(), proof.clone());
            let (fact, mv) = (random.below(book.fact_count()), random.below(book.moves.len()));
            match random.below(4) {
                0 => book.start[fact] ^= true,
                1 => book.moves[mv].condition.forbids.clear(),
                2 => book.endings.reverse(),
                _ => book.moves[mv].condition.needs.push(Fact(fact as u32)),
            }
            if random.one_in(2) {
                let place = (0..book.fact_count() as u32).filter(|_| random.one_in(8));
                proof.sharing = Sharing::Facts(place.map(Fact).collect());
            }
            let mut altered = game(book);
            if let Ok(proved) = verify(&mut altered, &proof) {
                accepted += 1;
                assert_eq!(proved, outcome(&altered, Search::Memo), "seed {seed}");
            }
        }
    }
    assert!(accepted > 300, "{accepted}");
}

fn step(from: u32, to: u32) -> MoveRule {
    MoveRule::by_either().needs([Fact(from)]).removes([Fact(from)]).adds([Fact(to)])
}

#[test]
fn rules_that_loop_are_an_error() {
    let moves = vec![step(0, 1), step(1, 2), step(2, 1)];
    let game = game(Rulebook { start: vec![true, false, false], moves, ..Rulebook::default() });
    for search in SEARCHES {
        let error = solver(&game, search).outcome().unwrap_err();
        assert_eq!(*error.kind(), ErrorKind::Endless { approach: vec![0], cycle: vec![1, 2] });
    }
}

#[test]
fn two_legal_moves_of_one_name_are_an_error() {
    let moves = vec![step(0, 1), step(1, 2), step(1, 3)];
    let book = Rulebook { start: vec![true, false, false, false], moves, ..Rulebook::default() };
    let named = |namesakes| FactGame::new(Arc::new(book.clone()), namesakes);
    for search in SEARCHES {
        let error = solver(&named(vec![None, Some(1), Some(1)]), search).outcome().unwrap_err();
        assert_eq!(*error.kind(), ErrorKind::SameName([1, 2]));
        assert_eq!(outcome(&named(vec![Some(0), Some(0), None]), search), Outcome::Second);
    }
}

/// Tron on a ring with chords. Facts are each player's vertices, and then the free ones.
fn tron(size: u32) -> Rulebook {
    let mut book = Rulebook::default();
    let starts = [0, size / 2];
    book.start.extend(starts.iter().flat_map(|&start| (0..size).map(move |at| at == start)));
    book.start.extend((0..size).map(|at| !starts.contains(&at)));
    for (from, stride) in (0..size).flat_map(|from| [1, 3, size - 1].map(|stride| (from, stride))) {
        let to = (from + stride) % size;
        for (player, base) in Player::BOTH.into_iter().zip([0, size]) {
            let rule = step(base + from, base + to).needs([Fact(2 * size + to)]);
            book.moves.push(MoveRule { by: Some(player), ..rule.removes([Fact(2 * size + to)]) });
        }
    }
    book
}

#[test]
fn both_tokens_of_tron_are_found_and_nothing_else() {
    let mut groups = Tokens::find(&game(tron(12))).groups;
    groups.iter_mut().for_each(|group| group.sort());
    groups.sort();
    let vertices =
        |range: std::ops::Range<u32>, other| range.filter(|&at| at != other).map(Fact).collect();
    let expected: [Vec<Fact>; 2] = [vertices(0..12, 6), vertices(12..24, 12)];
    assert_eq!(groups, expected);
}

#[test]
fn places_that_outgrow_the_memory_cost_a_token_and_not_the_answer() {
    let game = game(tron(36));
    let cramped = Limits { memory: 1 << 20, ..Limits::default() };
    let answer = Solver::new(game.clone(), Search::Learning, &cramped).outcome();
    assert_eq!(answer, Ok(Some(outcome(&game, Search::Learning))));
}

/// The same game, with each move done in several: it sets out, and then forced moves finish it. Each
/// of those waits for a fact, or may be cut off by an ending, once in a while.
fn drawn_out(mut book: Rulebook, random: &mut Random) -> Rulebook {
    let old_facts = book.fact_count();
    let fresh = |book: &mut Rulebook, is_true| {
        book.start.push(is_true);
        Fact(book.start.len() as u32 - 1)
    };
    let idle = fresh(&mut book, true);
    for rule in std::mem::take(&mut book.moves) {
        let mut here = fresh(&mut book, false);
        book.moves.push(rule.needs([idle]).removes([idle]).adds([here]));
        for left in (0..random.between(1, 4)).rev() {
            let next = if left == 0 { idle } else { fresh(&mut book, false) };
            let mut old =
                |times| random.one_in(times).then(|| Fact(random.below(old_facts) as u32));
            book.moves.push(step(here.0, next.0).needs(old(6)).forbids(old(12)).removes(old(6)));
            book.moves.extend(old(6).map(|fact| step(here.0, idle.0).forbids([fact])));
            let winner = Winner::ALL[book.moves.len() % 5];
            book.endings
                .extend(old(12).map(|it| Ending::won_by(winner).needs([here]).forbids([it])));
            here = next;
        }
    }
    book
}

#[test]
fn forced_moves_are_played_as_chains_without_changing_an_answer() {
    for seed in 0..1500 {
        let mut random = Random::new(seed, 3);
        let game = game(drawn_out(rules(5 + seed as usize % 4, &mut random), &mut random));
        let mut solver = solver(&game, Search::Learning);
        for _ in 0..4 {
            let expected = outcome(solver.game(), Search::Memo);
            assert_eq!(solver.outcome(), Ok(Some(expected)), "seed {seed}");
            let moves = legal_moves(solver.game());
            moves.get(random.below(moves.len().max(1))).into_iter().for_each(|&mv| solver.play(mv));
        }
    }
}
