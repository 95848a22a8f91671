//! Any placement game, keyed on its *remainder*: the live moves, the endings that can still hold, and
//! the facts that those wait for. Nothing else can affect the rest of the game.
//!
//! Once all that can still happen favours one side, the game is decided. And some moves that kill just
//! each other, touch nothing else and hand over the turn are a *pass*. Two passes that are open to the
//! same players can be swapped without changing the game, so they are only counted.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::PlacementSolver;
use super::placement::{Placement, are_unspent};
use crate::game::{Fact, FactGame, Game, Outcome, Player, Winner};
use crate::limits::Meter;
use crate::solve::bits::{Bits, MAX_BITS, with_width};
use crate::solve::recursion::{level_bytes, spend_steps, with_stack};
use crate::solve::table::Table;

/// A solver for the game, unless it is too large.
pub(super) fn engine(placement: &Placement, memory: usize) -> Option<Box<dyn PlacementSolver>> {
    let awaited: Vec<Fact> =
        placement.endings.iter().flat_map(|end| &end.spent).copied().unique().collect();
    let count = placement.moves.len() + placement.endings.len() + awaited.len();
    if count > MAX_BITS {
        return None;
    }
    Some(with_width!(count, W => Box::new(RemainderSearch::<W>::new(placement, &awaited, memory))))
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Remainder<const W: usize> {
    /// Moves, then endings, then facts, in one numbering.
    items: Bits<W>,
    /// The passes of the first player, of the second, and of either.
    passes: [u16; 3],
    mover: Player,
    /// The player of whom it is asked whether they win.
    hero: Player,
}

const EITHER: usize = 2;

struct RemainderSearch<const W: usize> {
    /// For each item, the facts whose spending removes it.
    guards: Vec<Vec<Fact>>,
    /// For each move, the items that it removes.
    clears: Vec<Bits<W>>,
    /// Each player's moves, and those after which the turn stays.
    owned: [Bits<W>; 2],
    again: Bits<W>,
    /// For each ending, the facts that it waits for, and its winner.
    endings: Vec<(Bits<W>, Winner)>,
    ending_items: Bits<W>,
    stuck: Winner,
    hero_wins: Table<Remainder<W>, bool>,
}

impl<const W: usize> PlacementSolver for RemainderSearch<W> {
    fn outcome(&mut self, game: &FactGame, meter: &mut Meter) -> Option<Outcome> {
        let items = (0..self.guards.len()).filter(|&item| are_unspent(&self.guards[item], game));
        let (items, mover) = (items.collect(), game.mover());
        with_stack::<W, _>(self.clears.len(), || {
            for hero in Player::BOTH {
                if self.is_won(Remainder { items, passes: [0; 3], mover, hero }, meter)? {
                    return Some(Outcome::win_for(hero));
                }
            }
            Some(Outcome::Tie)
        })
    }
}

impl<const W: usize> RemainderSearch<W> {
    fn new(placement: &Placement, awaited: &[Fact], memory: usize) -> Self {
        let Placement { moves, endings, stuck, .. } = placement;
        let guards = moves.iter().map(|placing| placing.guards.clone());
        let guards = guards.chain(endings.iter().map(|ending| ending.unspent.clone()));
        let guards: Vec<_> = guards.chain(awaited.iter().map(|&fact| vec![fact])).collect();
        let mut guarded: FxHashMap<Fact, Vec<usize>> = FxHashMap::default();
        for (item, facts) in guards.iter().enumerate() {
            facts.iter().for_each(|&fact| guarded.entry(fact).or_default().push(item));
        }
        let cleared =
            |facts: &[Fact]| facts.iter().flat_map(|fact| &guarded[fact]).copied().collect();
        // A fact's own item is the last that it guards.
        let own_items = |facts: &[Fact]| {
            facts.iter().filter_map(|fact| guarded[fact].last()).copied().collect()
        };
        Self {
            clears: moves.iter().map(|placing| cleared(&placing.spends)).collect(),
            owned: Player::BOTH
                .map(|player| moves.iter().positions(|it| it.is_for(player)).collect()),
            again: moves.iter().positions(|placing| placing.again).collect(),
            endings: endings.iter().map(|end| (own_items(&end.spent), end.winner)).collect(),
            ending_items: (moves.len()..moves.len() + endings.len()).collect(),
            stuck: *stuck,
            hero_wins: Table::new(memory),
            guards,
        }
    }

    fn is_won(&mut self, mut left: Remainder<W>, meter: &mut Meter) -> Option<bool> {
        spend_steps::<W>(meter, 2 * left.items.len())?;
        if let Some(is_won) = self.reduce(&mut left).or_else(|| self.hero_wins.get(&left)) {
            return Some(is_won);
        }
        let is_won = meter
            .deeper(level_bytes::<W>(left.items.len()), |meter| self.try_moves(left, meter))?;
        self.hero_wins.insert(left, 0, is_won);
        Some(is_won)
    }

    fn try_moves(&mut self, left: Remainder<W>, meter: &mut Meter) -> Option<bool> {
        // The moves that remove most are the cheapest to settle.
        let moves = (left.items & self.owned[left.mover as usize]).iter();
        let moves = moves
            .map(|mv| ((left.items - self.clears[mv]).len() as u16, mv as u16))
            .sorted_unstable();
        let passes =
            [EITHER, left.mover as usize].into_iter().filter(|&kind| left.passes[kind] > 0);

        let wanted = left.mover == left.hero;
        let mut is_found = false;
        for mv in moves.map(|(_, mv)| usize::from(mv)) {
            let mover = if self.again.contains(mv) { left.mover } else { left.mover.opponent() };
            let next = Remainder { items: left.items - self.clears[mv], mover, ..left };
            is_found = is_found || self.is_won(next, meter)? == wanted;
        }
        for kind in passes {
            let mut next = Remainder { mover: left.mover.opponent(), ..left };
            next.passes[kind] -= 1;
            is_found = is_found || self.is_won(next, meter)? == wanted;
        }
        Some(is_found == wanted)
    }

    /// Drops what no longer matters, and counts the passes. Says whether the hero wins, if that is decided.
    fn reduce(&self, left: &mut Remainder<W>) -> Option<bool> {
        let Remainder { items, mover, hero, .. } = *left;
        let favours = |winner: Winner, mover| winner.outcome(mover) == Outcome::win_for(hero);
        let moves = items & (self.owned[0] | self.owned[1]);
        let clearable = moves.iter().fold(Bits::EMPTY, |all, mv| all | self.clears[mv]);
        let stuck = favours(self.stuck, mover);
        let mut is_decided = stuck == favours(self.stuck, mover.opponent());

        left.items = moves;
        for item in (items & self.ending_items).iter() {
            let (awaited, winner) = self.endings[item - self.clears.len()];
            let awaited = awaited & items;
            if awaited.is_empty() {
                return Some(favours(winner, mover));
            }
            if awaited.is_subset(&clearable) {
                left.items |= awaited | Bits::only(item);
                is_decided &= Player::BOTH.into_iter().all(|mover| favours(winner, mover) == stuck);
            }
        }
        let has_pass = left.passes[mover as usize] + left.passes[EITHER] > 0;
        if is_decided || !has_pass && !moves.meets(&self.owned[mover as usize]) {
            return Some(stuck);
        }
        self.count_passes(moves, left);
        None
    }

    fn count_passes(&self, moves: Bits<W>, left: &mut Remainder<W>) {
        let cleared = |mv: usize| self.clears[mv] & left.items;
        let mut idle = moves - self.again;
        for mv in moves.iter() {
            let group = cleared(mv);
            if !group.is_subset(&idle) || group.iter().any(|other| cleared(other) != group) {
                idle -= group;
            }
        }
        let mut passes = idle;
        while let Some(mv) = passes.first() {
            let group = cleared(mv);
            passes -= group;
            if group.is_subset(&idle) {
                let kind = self.owned.iter().positions(|owned| owned.meets(&group)).exactly_one();
                left.passes[kind.unwrap_or(EITHER)] += 1;
            } else {
                idle -= group;
            }
        }
        left.items -= idle;
    }
}
