//! Random placement games for the tests, each stated in one of the ways that a user might choose.

use itertools::Itertools;

use crate::Random;
use crate::game::{Ending, Fact, MoveRule, Player, Rulebook, Winner};
use crate::solve::bits::Bits;

pub(super) fn pick<T: Copy>(random: &mut Random, choices: &[T]) -> T {
    choices[random.below(choices.len())]
}

/// Rules in which every fact is true at the start.
struct Draft(Rulebook);

impl Draft {
    fn new(stuck: Winner) -> Self {
        Self(Rulebook { stuck, ..Rulebook::default() })
    }

    fn facts(&mut self, count: usize) -> Vec<Fact> {
        let first = self.0.start.len();
        self.0.start.resize(first + count, true);
        (first..first + count).map(|index| Fact(index as u32)).collect()
    }

    /// Says some facts the other way round, adds clutter, and shuffles the moves.
    fn disguised(mut self, random: &mut Random) -> Rulebook {
        let &[unread, constant] = &self.facts(2)[..] else { unreachable!() };
        let mut book = self.0;
        for rule in &mut book.moves {
            random.one_in(2).then(|| rule.adds.push(unread));
            random.one_in(2).then(|| rule.removes.push(unread));
            random.one_in(2).then(|| rule.condition.needs.push(constant));
        }
        book.moves.push(MoveRule::by_either().forbids([constant]).adds([Fact(0)]));
        book.endings.insert(0, Ending::won_by(Winner::Tie).forbids([constant]));
        book.start.iter_mut().for_each(|value| *value = random.one_in(2));
        let turn_round = |one: &mut Vec<Fact>, other: &mut Vec<Fact>| {
            let [from_one, from_other] = [&mut *one, &mut *other]
                .map(|facts| facts.extract_if(.., |fact| !book.start[fact.index()]).collect_vec());
            one.extend(from_other);
            other.extend(from_one);
        };
        for rule in &mut book.moves {
            turn_round(&mut rule.condition.needs, &mut rule.condition.forbids);
            turn_round(&mut rule.adds, &mut rule.removes);
            rule.tidy();
        }
        for ending in &mut book.endings {
            turn_round(&mut ending.condition.needs, &mut ending.condition.forbids);
            ending.tidy();
        }
        random.shuffle(&mut book.moves);
        book
    }
}

/// For each vertex, itself and its neighbours.
fn neighbourhoods(random: &mut Random, size: usize, is_directed: bool) -> Vec<Vec<usize>> {
    let mut near: Vec<_> = (0..size).map(|vertex| vec![vertex]).collect();
    for _ in 0..random.below(2 * size) {
        let (one, other) = (random.below(size), random.below(size));
        near[one].push(other);
        if !is_directed {
            near[other].push(one);
        }
    }
    near
}

fn of<'a>(facts: &'a [Fact], indices: &'a [usize]) -> impl Iterator<Item = Fact> + 'a {
    indices.iter().map(|&index| facts[index])
}

/// Node Kayles, perhaps directed.
pub(super) fn impartial(random: &mut Random, size: usize) -> Rulebook {
    let mut draft = Draft::new(Winner::Opponent);
    let (style, is_directed) = (random.below(4), random.one_in(2));
    let [free, other] = [draft.facts(size), draft.facts(size)];
    for (vertex, near) in neighbourhoods(random, size, is_directed).iter().enumerate() {
        let removing = |rule: MoveRule| rule.needs([free[vertex]]).removes(of(&free, near));
        let forbidding = |rule: MoveRule| rule.needs(of(&free, near)).removes([free[vertex]]);
        let colouring = |player: Player| {
            let colour = [&free, &other][player as usize][vertex];
            MoveRule::by(player).needs(of(&free, near).chain(of(&other, near))).removes([colour])
        };
        draft.0.moves.extend(match style {
            0 => vec![removing(MoveRule::by_either())],
            1 => vec![forbidding(MoveRule::by_either())],
            2 => Player::BOTH.map(|player| removing(MoveRule::by(player))).to_vec(),
            _ => Player::BOTH.map(colouring).to_vec(),
        });
    }
    if style < 3 && random.one_in(4) {
        draft.0.endings.push(Ending::won_by(Winner::Opponent).forbids(free));
    }
    draft.disguised(random)
}

/// Snort, Col or a mixture, in which some vertices are for one player or have one move for both.
pub(super) fn partizan(random: &mut Random, size: usize) -> Rulebook {
    let mut draft = Draft::new(Winner::Opponent);
    let (style, is_forbidding, is_directed) = (random.below(3), random.one_in(2), random.one_in(4));
    let open = [draft.facts(size), draft.facts(size)];
    for (vertex, near) in neighbourhoods(random, size, is_directed).iter().enumerate() {
        let here = [open[0][vertex], open[1][vertex]];
        if style == 2 && random.one_in(4) {
            draft.0.moves.push(MoveRule::by_either().needs(here).removes(of(&open[0], near)));
            continue;
        }
        for player in Player::BOTH.into_iter().filter(|_| !random.one_in(6)).collect_vec() {
            let (own, is_col) = (player as usize, style == 0 || style == 2 && random.one_in(2));
            let beside = of(&open[if is_col { own } else { 1 - own }], near);
            draft.0.moves.push(if is_forbidding {
                MoveRule::by(player).needs(here).needs(beside).removes([here[own]])
            } else {
                MoveRule::by(player).needs([here[own]]).removes(here).removes(beside)
            });
        }
    }
    draft.disguised(random)
}

/// Maker–Breaker or Avoider–Enforcer with either player first, or a game in which both have sets.
pub(super) fn positional(random: &mut Random, size: usize) -> Rulebook {
    let (mut draft, size) = (Draft::new(pick(random, &Winner::ALL)), size.max(3));
    let (free, lacks) = (draft.facts(size), [draft.facts(size), draft.facts(size)]);
    let has_free = random.one_in(2);
    for (cell, player) in (0..size).cartesian_product(Player::BOTH) {
        let guards = if has_free { vec![free[cell]] } else { vec![lacks[0][cell], lacks[1][cell]] };
        let spends = [free[cell], lacks[player as usize][cell]];
        draft.0.moves.push(MoveRule::by(player).needs(guards).removes(spends));
    }
    let owners = pick(random, &[&Player::BOTH[..1], &Player::BOTH[1..], &Player::BOTH]);
    let (is_avoidance, is_alone) = (random.one_in(3), owners.len() == 1);
    let mut hits = Vec::new();
    for &owner in owners {
        let (own, other) = (&lacks[owner as usize], &lacks[owner.opponent() as usize]);
        let [named, relative] = if is_avoidance {
            [owner.opponent().into(), Winner::Mover]
        } else {
            [owner.into(), Winner::Opponent]
        };
        for _ in 0..random.between(1, size) {
            // With only single cells, or all of them, a set could be read as another kind of ending.
            let least = if random.one_in(10) { 1 + usize::from(hits.is_empty()) } else { 3 };
            let mut set = (0..size).collect_vec();
            random.shuffle(&mut set);
            set.truncate(random.between(least, least + 1).min(size - 1));
            let hit = draft.facts(1)[0];
            for &cell in &set {
                draft.0.moves[2 * cell + owner.opponent() as usize].removes.push(hit);
            }
            hits.push(hit);
            draft.0.endings.push(match random.below(if is_alone { 4 } else { 3 }) {
                0 => Ending::won_by(named).forbids(of(own, &set)),
                1 => Ending::won_by(relative).forbids(of(&free, &set)).needs(of(other, &set)),
                2 => Ending::won_by(named).forbids(of(&free, &set)).needs([hit]),
                _ => Ending::won_by(named).forbids(free.clone()).forbids(of(own, &set)),
            });
        }
    }
    random.shuffle(&mut draft.0.endings);
    let mut on_full_board = pick(random, &Winner::ALL[..3]);
    if is_alone && !random.one_in(4) {
        on_full_board = if is_avoidance { owners[0] } else { owners[0].opponent() }.into();
    }
    match random.below(4) {
        0 => draft.0.endings.push(Ending::won_by(on_full_board).forbids(free)),
        1 => {
            draft.0.stuck = on_full_board;
            draft.0.endings.insert(0, Ending::won_by(on_full_board).forbids(hits));
        }
        2 => draft.0.stuck = on_full_board,
        _ => {}
    }
    draft.disguised(random)
}

/// Random sets of two to five cells.
pub(super) fn sets(random: &mut Random, cells: usize) -> Vec<Bits<1>> {
    let count = random.between(2, cells + 2);
    let set = |_| (0..random.between(3, 5)).map(|_| random.below(cells)).collect::<Bits<1>>();
    (0..count).map(set).filter(|set| set.len() > 1).collect()
}
