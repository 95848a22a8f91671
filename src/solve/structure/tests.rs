//! Every engine against the searches that take rules at face value.

use super::conflicts::{Conflicts, Matrix};
use super::placement::Placement;
use super::{NimSum, Structure, counting, near_miss, partizan, positional, remainder, samples};
use crate::game::{Fact, FactGame, MoveRule, Player, Rulebook, Winner, legal_moves};
use crate::limits::Meter;
use crate::solve::samples::{colouring, game, with_copies};
use crate::solve::{Search, Solver};
use crate::{Limits, Random};

type Sample = fn(&mut Random, usize) -> Rulebook;

const MEMORY: usize = 1 << 20;

/// `STRUCTURE_ROUNDS=100` makes the tests try a hundred times as many games, and larger ones.
fn games(count: u64, sample: Sample, largest: usize) -> impl Iterator<Item = (Random, Rulebook)> {
    let rounds = std::env::var("STRUCTURE_ROUNDS").map_or(1, |text| text.parse().unwrap());
    (0..count * rounds).map(move |seed| {
        let mut random = Random::new(seed, 0);
        let size = random.between(2, if seed < count { largest } else { largest + 3 });
        let book = sample(&mut random, size);
        (random, book)
    })
}

/// Compares along a random line of play, from its end back to the start, so tables carry over.
fn assert_agrees(book: &Rulebook, mut structure: Structure, random: &mut Random) {
    let game = FactGame::new(book.clone().into(), Vec::new());
    let search = if book.moves.len() <= 8 { Search::Plain } else { Search::Memo };
    let mut reference = Solver::new(game, search, &Limits::default());
    while let moves @ [_, ..] = &legal_moves(reference.game())[..] {
        reference.play(samples::pick(random, moves));
    }
    loop {
        let found = structure.outcome(reference.game(), &mut Meter::start(&Limits::default()));
        assert_eq!(found, reference.outcome().unwrap(), "after {:?} in {book:?}", reference.line());
        if reference.undo().is_none() {
            return;
        }
    }
}

/// One time in four, with so little memory that it forgets all the time.
fn recognise(book: &Rulebook, random: &mut Random) -> Option<Structure> {
    let memory = if random.one_in(4) { 2000 } else { MEMORY };
    Structure::recognise(&FactGame::new(book.clone().into(), Vec::new()), memory)
}

#[test]
fn impartial_games_are_recognised_and_solved() {
    for (mut random, book) in games(300, samples::impartial, 11) {
        let placement = Placement::of(&book).unwrap();
        assert!(placement.is_normal_play() && NimSum::of(&placement, MEMORY).is_some(), "{book:?}");
        assert_agrees(&book, recognise(&book, &mut random).unwrap(), &mut random);
    }
}

#[test]
fn partizan_games_are_recognised_and_solved() {
    for (mut random, book) in games(300, samples::partizan, 9) {
        assert!(Placement::of(&book).unwrap().is_normal_play(), "{book:?}");
        assert_agrees(&book, recognise(&book, &mut random).unwrap(), &mut random);
    }
}

/// Boards of this size would otherwise be valued whole, and hardly searched.
#[test]
fn partizan_search_agrees_whichever_components_are_valued() {
    for (mut random, book) in games(1200, samples::partizan, 8) {
        let placement = Placement::of(&book).unwrap();
        let conflicts = Conflicts::among(placement.moves.iter().collect()).unwrap();
        let engine = partizan::engine(&conflicts, random.below(5), MEMORY);
        assert_agrees(&book, Structure(engine), &mut random);
    }
}

#[test]
fn like_branches_and_near_misses_leave_the_result_alone() {
    for sample in [samples::impartial, samples::partizan] {
        for (mut random, book) in games(500, sample, 4) {
            let book = with_copies(book, &mut random);
            if let Some(structure) = recognise(&book, &mut random) {
                assert_agrees(&book, structure, &mut random);
            }
        }
    }
}

/// Counting, the contest and longest runs, with too few values to decide the board before they can.
#[test]
fn boards_with_quiet_moves_are_counted_right() {
    let sample: Sample = |random, size| {
        let book = game(colouring(size, random.between(1, 6), random));
        Rulebook::clone(book.book())
    };
    for (mut random, book) in games(1500, sample, 10) {
        let placement = Placement::of(&book).unwrap();
        let conflicts = Conflicts::among(placement.moves.iter().collect()).unwrap();
        let engine = partizan::engine(&conflicts, random.below(4), MEMORY);
        assert_agrees(&book, Structure(engine), &mut random);
    }
}

/// Dominoes, and a few larger tiles, on a board with holes: the lead by counting is never too high.
#[test]
fn a_player_is_as_far_ahead_as_counting_says() {
    let mut tight = 0;
    for seed in 0..300 {
        let random = &mut Random::new(seed, 0);
        let start = (0..16).map(|_| !random.one_in(5)).collect();
        let mut book = Rulebook { start, ..Rulebook::default() };
        for (player, step) in Player::BOTH.into_iter().zip([1, 4]) {
            for cell in (0..16 - step).filter(|cell| step == 4 || cell % 4 < 3) {
                let extra = random.one_in(12).then(|| random.below(16) as u32);
                let tile: Vec<_> = [cell, cell + step].into_iter().chain(extra).map(Fact).collect();
                let rule = MoveRule::by(player).needs(tile.clone()).removes(tile);
                book.moves
                    .push(rule.removes(random.one_in(30).then(|| Fact(random.below(16) as u32))));
            }
        }
        book.moves.iter_mut().for_each(MoveRule::tidy);
        let placement = Placement::of(&book).unwrap();
        let matrix = Matrix::<1>::new(
            &Conflicts::among(placement.moves.iter().collect()).unwrap().in_rows(),
        );
        for hero in Player::BOTH {
            let lead =
                counting::lead(&matrix, matrix.owned[0] | matrix.owned[1], hero, Player::First);
            // The hero wins even if the opponent gets the lead as spare moves, but for one to start with.
            let wins_with = |spare: i64| {
                let mut book = book.clone();
                for _ in 0..spare.abs() {
                    let fact = [Fact(book.start.len() as u32)];
                    book.start.push(true);
                    let owner = if spare > 0 { hero } else { hero.opponent() };
                    book.moves.push(MoveRule::by(owner).needs(fact).removes(fact));
                }
                let outcome = Solver::new(game(book), Search::Memo, &Limits::default()).outcome();
                outcome.unwrap().unwrap().winner() == Some(hero)
            };
            let needed = i64::from(hero == Player::First) - lead;
            assert!(wins_with(needed), "seed {seed}");
            tight += usize::from(seed < 100 && !wins_with(needed - 1));
        }
    }
    assert!(tight > 10, "{tight}");
}

#[test]
fn positional_games_are_recognised_and_solved() {
    for (mut random, book) in games(500, samples::positional, 8) {
        assert!(positional::engine(&Placement::of(&book).unwrap(), MEMORY).is_some(), "{book:?}");
        assert_agrees(&book, recognise(&book, &mut random).unwrap(), &mut random);
    }
}

#[test]
fn near_misses_are_solved_or_declined() {
    let (mut solved, mut declined) = (0, 0);
    for sample in [samples::impartial, samples::partizan, samples::positional] {
        for (mut random, mut book) in games(1000, sample, 6) {
            (0..random.between(1, 3)).for_each(|_| near_miss::spoil(&mut book, &mut random));
            match recognise(&book, &mut random) {
                Some(structure) => {
                    assert_agrees(&book, structure, &mut random);
                    solved += 1;
                }
                None => declined += 1,
            }
        }
    }
    assert!(solved > 1000 && declined > 100, "{solved} solved, {declined} declined");
}

#[test]
fn a_cell_that_both_players_can_claim_is_no_cell() {
    let [open, unmarked] = [Fact(0), Fact(1)];
    let moves = vec![
        MoveRule::by(Player::First).needs([open]).removes([open]),
        MoveRule::by(Player::Second).needs([unmarked]).removes([open, unmarked]),
    ];
    let book =
        Rulebook { start: vec![true; 2], moves, stuck: Winner::Mover, ..Rulebook::default() };
    assert!(positional::engine(&Placement::of(&book).unwrap(), MEMORY).is_none());
}

#[test]
fn the_general_engine_solves_every_kind() {
    for sample in [samples::impartial, samples::partizan, samples::positional] {
        for (mut random, book) in games(100, sample, 7) {
            let engine = remainder::engine(&Placement::of(&book).unwrap(), MEMORY).unwrap();
            assert_agrees(&book, Structure(engine), &mut random);
        }
    }
}

#[test]
fn a_search_that_was_stopped_leaves_nothing_false_behind() {
    for sample in [samples::impartial, samples::partizan, samples::positional] {
        for (mut random, book) in games(60, sample, 8) {
            let game = FactGame::new(book.clone().into(), Vec::new());
            let mut structure = Structure::recognise(&game, MEMORY).unwrap();
            for nodes in 0..30 {
                let mut meter = Meter::start(&Limits::nodes(nodes));
                let outcome = structure.outcome(&game, &mut meter);
                assert_eq!(outcome.is_none(), meter.nodes() > nodes);
            }
            assert_agrees(&book, structure, &mut random);
        }
    }
}
