//! Sums against the searches that take rules at face value.

use super::{Shortcuts, Sums};
use crate::game::{Ending, Fact, MoveRule, Outcome, Player, Rulebook, Winner, legal_moves};
use crate::limits::Meter;
use crate::solve::samples::{game, stones, with_copies};
use crate::solve::{Search, Solver};
use crate::{Limits, Random};

/// Compares along a random line of play, from its end back to the start, so tables carry over.
fn assert_agrees(book: Rulebook, random: &mut Random) {
    let game = game(book);
    let shortcuts = Shortcuts { small: [0, 2, 4, 12][random.below(4)], shapes: !random.one_in(4) };
    let memory = if random.one_in(4) { 4000 } else { 1 << 22 };
    let mut sums = Sums::recognise(&game, shortcuts, memory).expect("each move takes a stone");
    let search = if game.book().moves.len() <= 8 { Search::Plain } else { Search::Memo };
    let mut reference = Solver::new(game, search, &Limits::default());
    while let moves @ [_, ..] = &legal_moves(reference.game())[..] {
        reference.play(moves[random.below(moves.len())]);
    }
    loop {
        // A search that was stopped must leave nothing false behind.
        sums.outcome(reference.game(), &mut Meter::start(&Limits::nodes(random.below(60) as u64)));
        let found = sums.outcome(reference.game(), &mut Meter::start(&Limits::default()));
        let (book, line) = (reference.game().book().clone(), reference.line().to_vec());
        assert_eq!(found, reference.outcome().unwrap(), "after {line:?} in {book:?}");
        if reference.undo().is_none() {
            return;
        }
    }
}

fn add_spare_moves(book: &mut Rulebook, player: Player, count: usize) {
    for _ in 0..count {
        let spare = [Fact(book.start.len() as u32)];
        book.start.push(true);
        book.moves.push(MoveRule::by(player).needs(spare).removes(spare));
    }
}

#[test]
fn copies_negatives_and_near_misses_add_up() {
    for seed in 0..1500 {
        let random = &mut Random::new(seed, 0);
        let mut book = with_copies(stones(random.between(3, 4), random), random);
        add_spare_moves(&mut book, Player::BOTH[random.below(2)], random.below(3));
        assert_agrees(book, random);
    }
}

/// The spare moves make the winner depend on the exact length of a run.
#[test]
fn a_player_who_is_nearly_alone_gets_their_longest_run() {
    for seed in 0..1000 {
        let random = &mut Random::new(seed, 1);
        let mut book = stones(random.between(5, 9), random);
        let alone = Player::BOTH[random.below(2)];
        book.moves.iter_mut().skip(random.below(3) / 2).for_each(|rule| rule.by = Some(alone));
        add_spare_moves(&mut book, alone.opponent(), random.between(2, 5));
        assert_agrees(book, random);
    }
}

#[test]
fn a_game_that_is_no_sum_or_may_not_end_is_declined() {
    let spoilers: [fn(&mut Rulebook); 5] = [
        |book| book.moves[0].again = true,
        |book| book.stuck = Winner::Mover,
        |book| book.endings.push(Ending::won_by(Winner::Opponent).forbids([Fact(0)])),
        |book| book.moves.push(MoveRule::by_either().needs([Fact(0)]).removes([Fact(1)])),
        |book| {
            book.moves.push(MoveRule::by_either().needs([Fact(0)]).removes([Fact(0)]));
            book.moves.push(MoveRule::by_either().forbids([Fact(0)]).adds([Fact(0)]));
        },
    ];
    for (seed, spoil) in (0..50).zip(spoilers.iter().cycle()) {
        let mut book = stones(5, &mut Random::new(seed, 2));
        spoil(&mut book);
        assert!(Sums::recognise(&game(book), Shortcuts::ALL, 1 << 20).is_none(), "seed {seed}");
    }
}

#[test]
fn a_large_part_and_its_negative_cancel() {
    let mut book = stones(30, &mut Random::new(1, 3));
    let original = book.clone();
    book.start.extend(&original.start);
    for rule in &original.moves {
        let shift = |facts: &[Fact]| facts.iter().map(|fact| Fact(fact.0 + 30)).collect::<Vec<_>>();
        let copy = MoveRule { by: rule.by.map(Player::opponent), ..MoveRule::default() };
        let copy = copy.needs(shift(&rule.condition.needs)).forbids(shift(&rule.condition.forbids));
        book.moves.push(copy.removes(shift(&rule.removes)).adds(shift(&rule.adds)));
    }
    let game = game(book);
    let solve = |shortcuts| {
        let mut sums = Sums::recognise(&game, shortcuts, 1 << 22).unwrap();
        sums.outcome(&game, &mut Meter::start(&Limits::nodes(3000)))
    };
    assert_eq!([Shortcuts::ALL, Shortcuts::FEWEST].map(solve), [Some(Outcome::Second), None]);
}
