//! Small rules boards that use every field.

use crate::Random;
use crate::game::{Ending, Fact, MoveRule, Outcome, Player, Winner};
use crate::games::RulesBoard;

/// Random rules, small enough for the plain solver. Facts come and go, some boards have tokens, and
/// there are endings, ties and repeated turns.
pub fn random_rules(random: &mut Random) -> RulesBoard {
    rules_by(|bound| random.below(bound))
}

/// Such rules with loops and a result for `endless`, or a puzzle. `below(n)` chooses a number under n.
pub fn endless_rules(mut below: impl FnMut(usize) -> usize) -> RulesBoard {
    let endless = [Outcome::First, Outcome::Second, Outcome::Tie].get(below(4)).copied();
    let mut rules = make(below, endless.map_or(Kind::Puzzle, |_| Kind::Loops));
    rules.set_endless(endless.unwrap_or(Outcome::Second));
    rules
}

pub(super) fn rules_by(below: impl FnMut(usize) -> usize) -> RulesBoard {
    make(below, Kind::Ends)
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Ends,
    Loops,
    Puzzle,
}

fn make(below: impl FnMut(usize) -> usize, kind: Kind) -> RulesBoard {
    let mut maker = Maker { below, board: RulesBoard::new() };
    // Play ends if each move uses one of these up.
    let fuel = maker.facts("fuel", 2, 6, 6);
    let flags = maker.facts("flag", 1, 6, 3);
    let tokens: Vec<Vec<Fact>> = (0..maker.below(3)).map(|token| maker.token(token)).collect();
    let readable = [fuel.clone(), flags.clone(), tokens.concat()].concat();
    for number in 0..2 + maker.below(14) {
        let spent = maker.one_of(&fuel);
        let mut rule = match maker.below(4) {
            _ if kind == Kind::Puzzle => MoveRule::by(Player::First).again(),
            0 => MoveRule::by(Player::First),
            1 => MoveRule::by(Player::Second),
            _ => MoveRule::by_either(),
        };
        if kind == Kind::Ends || maker.below(3) == 0 {
            rule = rule.needs([spent]).removes([spent]).removes(maker.few(&fuel, 8));
        }
        rule = rule.needs(maker.few(&readable, 4)).forbids(maker.few(&readable, 4));
        rule = rule.removes(maker.few(&flags, 2)).adds(maker.few(&flags, 2));
        for places in &tokens {
            let (from, to) = (maker.one_of(places), maker.one_of(places));
            rule = match maker.below(40) {
                0..24 => rule.needs([from]).removes([from]).adds([to]),
                // These break the token, which a solver must notice.
                24 => rule.adds([to]),
                25 => rule.removes([from]),
                _ => rule,
            };
        }
        rule = if maker.below(6) == 0 { rule.again() } else { rule };
        maker.board.add_move(format!("move {number}"), rule).expect("the board is small");
    }
    for _ in 0..maker.below(4) {
        let winner = maker.one_of(&Winner::ALL);
        let ending = Ending::won_by(if kind == Kind::Puzzle { Winner::First } else { winner })
            .forbids([maker.one_of(&fuel)].into_iter().filter(|_| maker.below(4) > 0))
            .needs([maker.one_of(&readable)])
            .forbids(maker.few(&readable, 3));
        maker.board.add_ending(ending).expect("the board is small");
    }
    let stuck = if maker.below(2) == 0 { Winner::Opponent } else { maker.one_of(&Winner::ALL) };
    maker.board.set_stuck(if kind == Kind::Puzzle { Winner::Second } else { stuck });
    maker.board
}

struct Maker<F> {
    below: F,
    board: RulesBoard,
}

impl<F: FnMut(usize) -> usize> Maker<F> {
    fn below(&mut self, bound: usize) -> usize {
        (self.below)(bound)
    }

    fn one_of<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }

    /// None, but for one time in `rarity`.
    fn few(&mut self, facts: &[Fact], rarity: usize) -> Vec<Fact> {
        let count = if self.below(rarity) == 0 { 1 + self.below(2) } else { 0 };
        (0..count).map(|_| self.one_of(facts)).collect()
    }

    /// Each is true at the start with a chance of so many sixths.
    fn facts(&mut self, stem: &str, fewest: usize, spread: usize, sixths: usize) -> Vec<Fact> {
        let count = fewest + self.below(spread);
        let fact = |number| {
            let name = format!("{stem} {number}");
            if self.below(6) < sixths { self.board.true_fact(name) } else { self.board.fact(name) }
        };
        (0..count).map(fact).collect()
    }

    fn token(&mut self, token: usize) -> Vec<Fact> {
        let stem = format!("token {token} at");
        self.board.true_fact(format!("{stem} 0"));
        self.facts(&stem, 2, 2, 0)
    }
}
