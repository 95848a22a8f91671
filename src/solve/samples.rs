//! Random rules for the solvers' tests, made so that lines of play meet and zones get used.

use std::sync::Arc;

use crate::Random;
use crate::game::{Ending, Fact, FactGame, MoveRule, Player, Rulebook, Winner};

pub(super) fn game(mut book: Rulebook) -> FactGame {
    book.moves.iter_mut().for_each(MoveRule::tidy);
    book.endings.iter_mut().for_each(Ending::tidy);
    FactGame::new(Arc::new(book), Vec::new())
}

fn facts(book: &mut Rulebook, count: usize, mut is_true: impl FnMut(usize) -> bool) -> Vec<Fact> {
    let mut fact = |at| {
        book.start.push(is_true(at));
        Fact(book.start.len() as u32 - 1)
    };
    (0..count).map(&mut fact).collect()
}

/// One of the facts, once in so many times.
fn some(facts: &[Fact], times: usize, random: &mut Random) -> Option<Fact> {
    random.one_in(times).then(|| facts[random.below(facts.len())])
}

/// Up to two tokens, switches that come and go, and `fuel` facts of which each move burns one. Now and
/// then a move breaks a token, by dropping it or by adding another.
pub(super) fn rules(fuel: usize, random: &mut Random) -> Rulebook {
    let mut book = Rulebook::default();
    let tokens: Vec<_> = (0..random.below(3)).map(|_| facts(&mut book, 4, |at| at == 0)).collect();
    let switches = facts(&mut book, 4, |_| random.one_in(2));
    let fuel = facts(&mut book, fuel, |_| true);
    let all: Vec<Fact> = (0..book.fact_count() as u32).map(Fact).collect();
    for _ in 0..fuel.len() * (3 + 4 * tokens.len()) / 2 {
        let burnt = some(&fuel, 1, random);
        let mut rule = MoveRule::by_either().needs(burnt).removes(burnt);
        if let Some(token) = tokens.get(random.below(tokens.len())) {
            let from = some(token, 1, random);
            rule = rule.needs(from).removes(from).adds(some(token, 1, random));
        }
        rule = rule.needs(some(&switches, 4, random)).forbids(some(&switches, 4, random));
        rule = rule.adds(some(&switches, 3, random)).removes(some(&switches, 3, random));
        rule = rule.forbids(some(&all, 12, random)).removes(some(&all, 12, random));
        rule = rule.adds(tokens.first().and_then(|token| some(token, 100, random)));
        rule.by = random.one_in(3).then(|| Player::BOTH[random.below(2)]);
        rule.again = random.one_in(6);
        book.moves.push(rule);
    }
    for _ in 0..random.below(4) {
        let ending = Ending::won_by(Winner::ALL[random.below(5)]).needs(some(&all, 1, random));
        let late = [some(&fuel, 1, random), some(&fuel, 1, random), some(&switches, 2, random)];
        book.endings.push(ending.forbids(late.into_iter().flatten()));
    }
    book.stuck = Winner::ALL[random.below(8).min(4)];
    book
}

/// The rules, beside one or two copies of them. The copies share a few facts with the original, and in
/// some the players' roles are swapped. One time in three, a slip then spoils the likeness.
pub(super) fn with_copies(mut book: Rulebook, random: &mut Random) -> Rulebook {
    let original = book.clone();
    let shares = random.one_in(2);
    let is_shared: Vec<bool> = original.start.iter().map(|_| shares && random.one_in(3)).collect();
    for _ in 0..random.between(1, 2) {
        let first = book.fact_count() as u32;
        book.start.extend(&original.start);
        let is_swapped = random.one_in(3);
        for mut rule in original.moves.iter().cloned() {
            let demanded = rule.condition.needs.iter_mut().chain(&mut rule.condition.forbids);
            for fact in demanded.chain(&mut rule.removes).chain(&mut rule.adds) {
                fact.0 += if is_shared[fact.index()] { 0 } else { first };
            }
            rule.by = rule.by.map(|by| if is_swapped { by.opponent() } else { by });
            book.moves.push(rule);
        }
    }
    let (mv, fact) = (random.below(book.moves.len()), Fact(random.below(book.fact_count()) as u32));
    if let Some(rule) = book.moves.get_mut(mv) {
        match random.below(15) {
            0 => rule.by = Some(Player::BOTH[random.below(2)]),
            1 => rule.removes.push(fact),
            2 => rule.condition.needs.push(fact),
            3 => rule.condition.forbids.push(fact),
            4 => book.start[fact.index()] ^= true,
            _ => {}
        }
    }
    book.moves.iter_mut().for_each(MoveRule::tidy);
    random.shuffle(&mut book.moves);
    book
}

/// A game in normal play on so many cells, in which stones jump, capture and vanish. At times most moves
/// are one player's.
pub(super) fn stones(cells: usize, random: &mut Random) -> Rulebook {
    let mut book = Rulebook::default();
    let cells = facts(&mut book, cells, |_| !random.one_in(4));
    let favourite = random.one_in(2).then(|| Player::BOTH[random.below(2)]);
    for _ in 0..random.between(cells.len(), 2 * cells.len()) {
        let mut cells = cells.clone();
        random.shuffle(&mut cells);
        let (taken, to) = (cells[..random.between(1, 2)].to_vec(), cells[2]);
        let mut rule = MoveRule::by_either().needs(taken.clone()).removes(taken.clone());
        if taken.len() == 2 {
            rule = rule.adds([to]).forbids(random.one_in(2).then_some(to));
        }
        rule = rule.needs(some(&cells, 5, random)).forbids(some(&cells, 6, random));
        rule = rule.removes(some(&cells, 6, random));
        let by = [None, Some(Player::First), Some(Player::Second)][random.below(3)];
        rule.by = if random.one_in(8) { by } else { favourite.or(by) };
        book.moves.push(rule);
    }
    book
}

/// Col or Snort on a random graph. A vertex is open to both players once in so many
/// times. Now and then a move kills another that does not kill it.
pub(super) fn colouring(size: usize, both_in: usize, random: &mut Random) -> Rulebook {
    let mut book = Rulebook::default();
    let open = Player::BOTH.map(|_| facts(&mut book, size, |_| true));
    let is_snort = random.one_in(3);
    let pairs = (0..size).flat_map(|one| (0..one).map(move |other| [one, other]));
    let edges: Vec<_> = pairs.filter(|_| random.below(size) < 3).collect();
    for vertex in 0..size {
        let only = (!random.one_in(both_in)).then(|| Player::BOTH[random.below(2)]);
        for player in Player::BOTH.into_iter().filter(|&player| only.is_none_or(|it| it == player))
        {
            let barred = &open[if is_snort { player.opponent() } else { player } as usize];
            let near = edges.iter().filter(|edge| edge.contains(&vertex)).flatten();
            let rule = MoveRule::by(player).needs([open[player as usize][vertex]]);
            let rule = rule.removes(open.iter().map(|side| side[vertex]));
            book.moves
                .push(rule.removes(near.map(|&it| barred[it])).removes(some(barred, 25, random)));
        }
    }
    book
}
