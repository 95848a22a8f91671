//! Avoider–Enforcer: Avoider loses by holding a whole set, and wins otherwise.
//!
//! Cells in no set are passes. Two of them are twins, and one is the best of moves. So a game is its
//! sets, its mover and who moves last, and one more set never harms Enforcer.
//!
//! A win for Enforcer has a *zone*: it still wins with only the sets that lie within it. A proof that
//! refutes one move of Avoider also refutes those that dominate it among those sets alone.

use super::family::{Family, Survey};
use super::pairing;
use crate::limits::Meter;
use crate::solve::bits::Bits;
use crate::solve::table::Table;

/// The zone, if Enforcer wins.
type Proof<const W: usize> = Option<Bits<W>>;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Turn {
    pub(super) enforcer_moves: bool,
    pub(super) enforcer_ends: bool,
}

impl Turn {
    fn next(self) -> Self {
        Self { enforcer_moves: !self.enforcer_moves, ..self }
    }
}

pub(super) struct AvoiderEnforcer<const W: usize> {
    proofs: Table<(Family<W>, Turn), Proof<W>>,
    survey: Survey<W>,
}

impl<const W: usize> AvoiderEnforcer<W> {
    pub(super) fn new(cell_count: usize, memory: usize) -> Self {
        Self { proofs: Table::new(memory), survey: Survey::new(cell_count) }
    }

    pub(super) fn solve(
        &mut self,
        mut family: Family<W>,
        turn: Turn,
        meter: &mut Meter,
    ) -> Option<Proof<W>> {
        // Enforcer leaves Avoider's fatal cells to the last.
        let (fatal, enough) = (family.last_cells(), 1 + usize::from(turn.enforcer_ends));
        if fatal.len() >= enough {
            return Some(Some(fatal.iter().take(enough).collect()));
        }
        self.survey.drop_twins(&mut [&mut family], meter)?;
        if family.is_empty() {
            return Some(None);
        }
        let mover_ends = turn.enforcer_moves == turn.enforcer_ends;
        let has_pass = mover_ends != (self.survey.cells.len() % 2 == 1);
        let key = (family, if has_pass { turn.next() } else { turn });
        if let Some(proof) = self.proofs.get(&key) {
            return Some(proof);
        }
        let (family, turn) = (&key.0, key.1);
        let paired = pairing::find(family.sets(), meter)?;
        let proof = if !paired.is_empty() {
            self.solve(family.without(paired), turn, meter)?
        } else if turn.enforcer_moves {
            self.try_enforcer_moves(family, turn, meter)?
        } else {
            self.try_avoider_moves(family, turn, meter)?
        };
        let bytes = family.bytes();
        self.proofs.insert(key, bytes, proof);
        Some(proof)
    }

    fn try_enforcer_moves(
        &mut self,
        family: &Family<W>,
        turn: Turn,
        meter: &mut Meter,
    ) -> Option<Proof<W>> {
        for cell in self.survey.by_weight(self.survey.weakest()) {
            if let Some(zone) = self.solve(family.without(Bits::only(cell)), turn.next(), meter)? {
                return Some(Some(zone));
            }
        }
        Some(None)
    }

    fn try_avoider_moves(
        &mut self,
        family: &Family<W>,
        turn: Turn,
        meter: &mut Meter,
    ) -> Option<Proof<W>> {
        let mut zone = family.last_cells();
        let mut unrefuted = self.survey.weakest() - zone;
        for cell in self.survey.by_weight(unrefuted) {
            if unrefuted.contains(cell) {
                let Some(used) = self.solve(family.after_claim(cell), turn.next(), meter)? else {
                    return Some(None);
                };
                let (within, mut refuted) = (used | Bits::only(cell), unrefuted);
                for &set in
                    family.sets().iter().filter(|set| set.contains(cell) && set.is_subset(&within))
                {
                    refuted &= set;
                    zone |= set;
                }
                unrefuted -= refuted;
                zone |= used;
            }
        }
        Some(Some(zone))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solve::structure::minimax::Minimax;
    use crate::solve::structure::samples;
    use crate::{Limits, Random};

    #[test]
    fn enforcer_wins_within_the_zone_or_not_at_all() {
        let meter = &mut Meter::start(&Limits::default());
        for seed in 0..600 {
            let mut sets = samples::sets(&mut Random::new(seed, 0), 8);
            sets.extend((seed % 3 == 0).then(|| Bits::only(0)));
            let (enforcer_moves, cells) = (seed % 2 == 0, 8 + (seed as usize / 2) % 2);
            let turn = Turn { enforcer_moves, enforcer_ends: enforcer_moves == (cells == 9) };
            let family = Family::new(sets.clone(), |_| Some(())).unwrap();
            let proof = AvoiderEnforcer::new(cells, 1 << 20).solve(family, turn, meter).unwrap();
            sets.retain(|set| proof.is_none_or(|zone| set.is_subset(&zone)));
            let is_held = Minimax::new(false).is_held(sets, (0..cells).collect(), !enforcer_moves);
            assert_eq!(is_held, proof.is_some(), "seed {seed}");
        }
    }
}
