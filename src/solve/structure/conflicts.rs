//! Which moves kill which. With no endings, the set of live moves is all that is left of a position.
//!
//! Moves that kill the same moves, and that the same moves kill, are live together and lead to the
//! same positions. They are merged, so a pair of one for each player becomes one move for either.

use std::collections::{BTreeMap, VecDeque};

use fixedbitset::FixedBitSet;
use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::placement::{Placing, are_unspent};
use crate::game::{Fact, FactGame, Player};
use crate::limits::Meter;
use crate::solve::bits::{Bits, MAX_BITS};
use crate::solve::likeness::{Like, Likeness};
use crate::solve::shape::{Role, Shape};

/// Some moves of a placement game, merged.
pub(super) struct Conflicts(Vec<Merged>);

#[derive(Clone)]
struct Merged {
    /// For each player, whether the move is theirs.
    is_for: [bool; 2],
    guards: Vec<Fact>,
    spends: Vec<Fact>,
    kills: FixedBitSet,
}

impl Conflicts {
    /// The conflicts among these moves, unless they are too many for a matrix.
    pub(super) fn among(moves: Vec<&Placing>) -> Option<Self> {
        if moves.len() > MAX_BITS {
            return None;
        }
        let mut uses: FxHashMap<Fact, [Vec<usize>; 2]> = FxHashMap::default();
        for (index, placing) in moves.iter().enumerate() {
            for (role, facts) in [&placing.spends, &placing.guards].into_iter().enumerate() {
                facts.iter().for_each(|&fact| uses.entry(fact).or_default()[role].push(index));
            }
        }
        let none = FixedBitSet::with_capacity(moves.len());
        let (mut kills, mut killers) = (vec![none.clone(); moves.len()], vec![none; moves.len()]);
        for [spenders, guarded] in uses.values() {
            for (rows, from, to) in
                [(&mut kills, spenders, guarded), (&mut killers, guarded, spenders)]
            {
                let row: FixedBitSet = to.iter().copied().collect();
                from.iter().for_each(|&index| rows[index].union_with(&row));
            }
        }

        let mut classes = FxHashMap::default();
        let mut members: Vec<Vec<usize>> = Vec::new();
        let mut class_of = Vec::new();
        for index in 0..moves.len() {
            let class = *classes.entry((&kills[index], &killers[index])).or_insert(members.len());
            members.resize(classes.len(), Vec::new());
            members[class].push(index);
            class_of.push(class);
        }
        let merged = members.iter().map(|class| Merged {
            is_for: Player::BOTH.map(|player| class.iter().any(|&one| moves[one].is_for(player))),
            guards: moves[class[0]].guards.clone(),
            spends: moves[class[0]].spends.clone(),
            kills: kills[class[0]].ones().map(|victim| class_of[victim]).collect(),
        });
        Some(Self(merged.collect()))
    }

    /// The same moves, with those that a player has in a row next to each other. A greedy pass over them
    /// is then exact on rows, however the board was numbered.
    pub(super) fn in_rows(&self) -> Self {
        let rivals = |mv: usize| {
            self.0[mv].kills.ones().filter(move |&it| self.0[it].is_for == self.0[mv].is_for)
        };
        let mut starts: Vec<usize> = (0..self.len()).collect();
        starts.sort_by_cached_key(|&mv| (self.0[mv].is_for, rivals(mv).count()));
        let (mut order, mut place) = (Vec::new(), vec![None; self.len()]);
        for start in starts {
            let mut reached = VecDeque::from([start]);
            while let Some(mv) = reached.pop_front() {
                if place[mv].is_none() {
                    place[mv] = Some(order.len());
                    order.push(mv);
                    reached.extend(rivals(mv).filter(|&rival| place[rival].is_none()));
                }
            }
        }
        let moved = |mv: usize| Merged {
            kills: self.0[mv].kills.ones().filter_map(|victim| place[victim]).collect(),
            ..self.0[mv].clone()
        };
        Self(order.into_iter().map(moved).collect())
    }

    pub(super) fn len(&self) -> usize {
        self.0.len()
    }

    pub(super) fn is_impartial(&self) -> bool {
        self.0.iter().all(|merged| merged.is_for == [true; 2])
    }
}

/// [`Conflicts`] as sets of a fixed width.
pub(super) struct Matrix<const W: usize> {
    /// For each move, those that it kills, itself among them.
    pub(super) kills: Vec<Bits<W>>,
    /// For each move, those that kill it.
    pub(super) killers: Vec<Bits<W>>,
    /// For each move, those that it kills or is killed by.
    pub(super) touches: Vec<Bits<W>>,
    /// For each move, the facts that it both needs and spends. Facts past the width are left out.
    pub(super) consumes: Vec<Bits<W>>,
    /// For each player, the fewest of those that any of their moves has.
    pub(super) fewest_consumed: [usize; 2],
    /// Each player's moves.
    pub(super) owned: [Bits<W>; 2],
    guards: Vec<Vec<Fact>>,
    /// For each move, the facts by which it kills or is killed, as places in `links`.
    uses: Vec<Vec<(usize, Role)>>,
    links: Vec<Link<W>>,
}

/// The moves that a fact guards, and those that spend it.
#[derive(Clone, Copy)]
struct Link<const W: usize> {
    guarded: Bits<W>,
    spenders: Bits<W>,
}

const GUARDS: Role = 1;
const SPENDS: Role = 2;

/// The facts that moves use, numbered afresh. Of facts with the same users, one stands for all.
fn links<const W: usize>(moves: &[Merged]) -> Vec<Link<W>> {
    let mut links = BTreeMap::new();
    let unused = Link { guarded: Bits::EMPTY, spenders: Bits::EMPTY };
    for (mv, merged) in moves.iter().enumerate() {
        merged
            .guards
            .iter()
            .for_each(|&fact| links.entry(fact).or_insert(unused).guarded.insert(mv));
        merged
            .spends
            .iter()
            .for_each(|&fact| links.entry(fact).or_insert(unused).spenders.insert(mv));
    }
    links.into_values().unique_by(|link| (link.guarded, link.spenders)).collect()
}

impl<const W: usize> Matrix<W> {
    pub(super) fn new(Conflicts(moves): &Conflicts) -> Self {
        let mut killers = vec![Bits::EMPTY; moves.len()];
        for (index, merged) in moves.iter().enumerate() {
            merged.kills.ones().for_each(|victim| killers[victim].insert(index));
        }
        let owned_by =
            |player: usize| (0..moves.len()).filter(|&mv| moves[mv].is_for[player]).collect();
        let kills: Vec<Bits<W>> =
            moves.iter().map(|merged| merged.kills.ones().collect()).collect();
        let links = links::<W>(moves);
        let (mut uses, mut consumes) =
            (vec![Vec::new(); moves.len()], vec![Bits::EMPTY; moves.len()]);
        for (fact, link) in links.iter().enumerate() {
            for mv in (link.guarded | link.spenders).iter() {
                let role = GUARDS * Role::from(link.guarded.contains(mv))
                    + SPENDS * Role::from(link.spenders.contains(mv));
                uses[mv].push((fact, role));
                if role == GUARDS + SPENDS && fact < 64 * W {
                    consumes[mv].insert(fact);
                }
            }
        }
        let owned: [Bits<W>; 2] = [0, 1].map(owned_by);
        Self {
            fewest_consumed: owned
                .map(|own| own.iter().map(|mv| consumes[mv].len()).min().unwrap_or(0)),
            touches: kills.iter().zip(&killers).map(|(&kills, &killers)| kills | killers).collect(),
            kills,
            killers,
            consumes,
            uses,
            links,
            owned,
            guards: moves.iter().map(|merged| merged.guards.clone()).collect(),
        }
    }

    pub(super) fn live(&self, game: &FactGame) -> Bits<W> {
        (0..self.guards.len()).filter(|&mv| are_unspent(&self.guards[mv], game)).collect()
    }

    /// The live moves of a player, and those of the opponent.
    #[inline]
    pub(super) fn sides(&self, live: Bits<W>, player: Player) -> [Bits<W>; 2] {
        [live & self.owned[player as usize], live & self.owned[player.opponent() as usize]]
    }

    /// Whether any two moves of one player either kill each other or do not touch.
    pub(super) fn are_own_kills_mutual(&self) -> bool {
        let is_mutual = |owned: Bits<W>| {
            owned.iter().all(|mv| self.kills[mv] & owned == self.killers[mv] & owned)
        };
        self.owned.into_iter().all(is_mutual)
    }

    /// Into how many sets of moves that all kill each other a greedy pass splits these.
    #[inline]
    pub(super) fn clique_cover(&self, mut moves: Bits<W>) -> usize {
        let mut cliques = 0;
        while let Some(mv) = moves.first() {
            cliques += 1;
            // What is left after each member is what fits with all of them so far.
            let (mut clique, mut member) = (moves, Some(mv));
            let mut unseen = moves;
            while let Some(mv) = member {
                clique &= self.kills[mv] & self.killers[mv];
                unseen = unseen.without_first() & clique;
                member = unseen.first();
            }
            moves -= clique;
        }
        cliques
    }

    /// The live moves to search in place of these. Each kills itself, so a fact matters only if by it
    /// one of them kills another.
    pub(super) fn like(
        &self,
        live: Bits<W>,
        likeness: &mut Likeness<Bits<W>>,
        meter: &mut Meter,
    ) -> Option<Like<Bits<W>>> {
        let matters = |&(fact, _): &(usize, Role)| {
            let (guarded, spenders) =
                (self.links[fact].guarded & live, self.links[fact].spenders & live);
            !guarded.is_empty() && !spenders.is_empty() && !(guarded | spenders).is_single()
        };
        let describe = |shape: &mut Shape| {
            for mv in live.iter() {
                shape.add_move(
                    self.owned.each_ref().map(|owned| owned.contains(mv)),
                    self.uses[mv].iter().copied().filter(matters),
                );
            }
        };
        let distinct = |shape: &Shape| {
            live.iter()
                .enumerate()
                .filter(|&(index, _)| !shape.is_repeat(index))
                .map(|(_, mv)| mv)
                .collect()
        };
        likeness.find(&live, live.len(), describe, distinct, meter)
    }

    /// Takes one *component* out of `live`: moves that neither kill the others nor are killed by them.
    #[inline]
    pub(super) fn take_component(&self, live: &mut Bits<W>, steps: &mut usize) -> Option<Bits<W>> {
        let before = *live;
        let mut reached = Bits::only(live.first()?);
        while !reached.is_empty() {
            *live -= reached;
            let unreached = *live;
            for mv in reached.iter() {
                *steps += 1;
                *live -= self.touches[mv];
                if live.is_empty() {
                    return Some(before);
                }
            }
            reached = unreached - *live;
        }
        Some(before - *live)
    }
}
