//! Reads a *positional game* off a placement game: the players claim cells in turn, until one of them
//! holds a whole set of their own, or the board is full.
//!
//! A cell is a part of the board with one move for each player, of which each kills the other. An
//! ending is understood by the states that it allows each cell, whichever facts it says that with.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::placement::{Finish, Placement, Placing, are_unspent};
use crate::game::{Fact, FactGame, Outcome, Player, Winner};

/// The states of a cell, as bits.
const FREE: u8 = 1;
const CLAIMED: u8 = held_by(Player::First) | held_by(Player::Second);

const fn held_by(player: Player) -> u8 {
    2 << player as u8
}

pub(super) struct Claims {
    /// For each cell, the facts that are unspent while it is free.
    guards: Vec<Vec<Fact>>,
    /// Each player's sets.
    pub(super) sets: [Vec<Set>; 2],
    /// For each player who has sets, the result of holding one.
    pub(super) on_holding: [Option<Outcome>; 2],
    /// The result of a full board on which nobody holds a set.
    pub(super) on_full_board: Outcome,
}

pub(super) struct Set {
    pub(super) cells: Vec<usize>,
    /// The facts that its ending needs spent, each with the cell whose claiming can do that.
    spent: Vec<(Fact, usize)>,
    unspent: Vec<Fact>,
}

/// For each fact, the cells whose claiming spends it, each with the states in which it has.
type Spenders = Vec<Vec<(usize, u8)>>;

impl Claims {
    pub(super) fn of(placement: &Placement) -> Option<Self> {
        let cells: Vec<_> = placement.parts().into_iter().map(as_cell).collect::<Option<_>>()?;
        if !placement.alternates() {
            return None;
        }
        let spenders = spenders(&cells, placement.fact_count);
        let mover_at_end = Player::BOTH[cells.len() % 2];
        let mut claims = Self {
            guards: cells.iter().map(|[first, _]| first.guards.clone()).collect(),
            sets: [Vec::new(), Vec::new()],
            on_holding: [None; 2],
            on_full_board: placement.stuck.outcome(mover_at_end),
        };

        let (mut early, mut has_late_set, mut has_full_board) = (Vec::new(), false, false);
        for ending in &placement.endings {
            let Some(allowed) = allowed_states(ending, &spenders) else {
                early.push(ending);
                continue;
            };
            let is_late =
                allowed.len() == cells.len() && allowed.values().all(|&it| it & FREE == 0);
            let demands = allowed.iter().filter(|&(_, &states)| !is_late || states != CLAIMED);
            let (set, states): (Vec<usize>, Vec<u8>) = demands.sorted().unzip();
            let is_holder = |&player: &Player| states.iter().all(|&it| it == held_by(player));
            if is_late && has_full_board || states.contains(&0) {
                // It can never be the first to hold.
            } else if is_late && set.is_empty() {
                claims.on_full_board = ending.winner.outcome(mover_at_end);
                has_full_board = true;
            } else if let Some(holder) = Player::BOTH.into_iter().find(is_holder) {
                // A full board would come before a set that the last move completes.
                if has_full_board || set.is_empty() {
                    return None;
                }
                let result =
                    ending.winner.outcome(if is_late { mover_at_end } else { holder.opponent() });
                if *claims.on_holding[holder as usize].get_or_insert(result) != result {
                    return None;
                }
                has_late_set |= is_late;
                let spent = ending.spent.iter().map(|&fact| (fact, spenders[fact.index()][0].0));
                let (spent, unspent) = (spent.collect(), ending.unspent.clone());
                claims.sets[holder as usize].push(Set { cells: set, spent, unspent });
            } else {
                early.push(ending);
            }
        }
        // To wait for a full board changes nothing only if the opponent cannot finish meanwhile.
        let is_race = claims.sets.iter().all(|sets| !sets.is_empty());
        let is_harmless = |ending: &&Finish| claims.is_foregone(ending, &spenders);
        (!(has_late_set && is_race) && early.iter().all(is_harmless)).then_some(claims)
    }

    pub(super) fn cell_count(&self) -> usize {
        self.guards.len()
    }

    pub(super) fn is_free(&self, cell: usize, game: &FactGame) -> bool {
        are_unspent(&self.guards[cell], game)
    }

    /// Whether the set's owner has all its cells that are not free.
    pub(super) fn is_open(&self, set: &Set, game: &FactGame) -> bool {
        let is_lost =
            |&(fact, cell): &(Fact, usize)| are_unspent(&[fact], game) && !self.is_free(cell, game);
        are_unspent(&set.unspent, game) && !set.spent.iter().any(is_lost)
    }

    /// Whether an ending only anticipates the full board: it has that result, and it holds only once
    /// the opponent has a cell of each set.
    fn is_foregone(&self, ending: &Finish, spenders: &Spenders) -> bool {
        let events = ending.spent.iter().map(|fact| &spenders[fact.index()]);
        let events_at = events.into_group_map_by(|event| event[0].0);
        let is_blocked = |set: &Set, blocker: Player| {
            let blocks = |&(cell, states): &(usize, u8)| {
                states == held_by(blocker) && set.cells.binary_search(&cell).is_ok()
            };
            let mut events = set.cells.iter().filter_map(|cell| events_at.get(cell)).flatten();
            events.any(|event| event.iter().all(blocks))
        };
        let agrees = |winner: Winner, mover| winner.outcome(mover) == self.on_full_board;
        Player::BOTH.into_iter().all(|player| {
            agrees(ending.winner, player)
                && self.sets[player as usize].iter().all(|set| is_blocked(set, player.opponent()))
        })
    }
}

/// Each player's move in a part, if it is a cell.
fn as_cell(part: Vec<&Placing>) -> Option<[&Placing; 2]> {
    let [first, second] = Player::BOTH.map(|player| {
        part.iter().copied().filter(|placing| placing.is_for(player)).exactly_one().ok()
    });
    let (first, second) = (first?, second?);
    (first.kills(second) && second.kills(first)).then_some([first, second])
}

fn spenders(cells: &[[&Placing; 2]], fact_count: usize) -> Spenders {
    let mut spenders: Spenders = vec![Vec::new(); fact_count];
    for (cell, moves) in cells.iter().enumerate() {
        for (player, placing) in Player::BOTH.into_iter().zip(moves) {
            for fact in &placing.spends {
                match spenders[fact.index()].last_mut() {
                    Some((last, states)) if *last == cell => *states |= held_by(player),
                    _ => spenders[fact.index()].push((cell, held_by(player))),
                }
            }
        }
    }
    spenders
}

/// The states that an ending allows the cells that it speaks of; `None` if it gives a choice of cells.
fn allowed_states(ending: &Finish, spenders: &Spenders) -> Option<FxHashMap<usize, u8>> {
    let mut allowed = FxHashMap::default();
    for fact in &ending.spent {
        let &[(cell, states)] = &spenders[fact.index()][..] else { return None };
        *allowed.entry(cell).or_insert(FREE | CLAIMED) &= states;
    }
    for &(cell, states) in ending.unspent.iter().flat_map(|fact| &spenders[fact.index()]) {
        *allowed.entry(cell).or_insert(FREE | CLAIMED) &= !states;
    }
    Some(allowed)
}
