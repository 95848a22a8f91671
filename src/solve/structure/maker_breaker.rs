//! Maker–Breaker: Maker wins by holding a whole set, and Breaker wins otherwise.
//!
//! A cell never harms its owner. So each proof has a *zone*: its winner still wins if the loser is given
//! every cell outside it. A move outside the zone of a proof that refuted another move is then refuted
//! too, and is not tried.
//!
//! Moving first, Maker wins a union of components only by winning one of them: otherwise Breaker answers
//! in the component where Maker played. And by Erdős and Selfridge, Breaker wins if the sets together
//! weigh less than one that lacks a single cell.

use super::family::{Family, Survey, weight};
use super::pairing;
use crate::limits::Meter;
use crate::solve::bits::Bits;
use crate::solve::table::Table;

#[derive(Clone, Copy)]
pub(super) struct Proof<const W: usize> {
    pub(super) maker_wins: bool,
    zone: Bits<W>,
}

impl<const W: usize> Proof<W> {
    fn for_maker(zone: Bits<W>) -> Self {
        Self { maker_wins: true, zone }
    }

    fn for_breaker(zone: Bits<W>) -> Self {
        Self { maker_wins: false, zone }
    }

    fn also_using(self, cells: Bits<W>) -> Self {
        Self { zone: self.zone | cells, ..self }
    }

    /// Breaker pairs these cells. Maker wins without their sets, if at all.
    fn beside_pairs(self, paired: Bits<W>) -> Self {
        if self.maker_wins { self } else { self.also_using(paired) }
    }
}

pub(super) struct MakerBreaker<const W: usize> {
    /// Components, with Maker to move.
    proofs: Table<Family<W>, Proof<W>>,
    survey: Survey<W>,
}

impl<const W: usize> MakerBreaker<W> {
    pub(super) fn new(cell_count: usize, memory: usize) -> Self {
        Self { proofs: Table::new(memory), survey: Survey::new(cell_count) }
    }

    pub(super) fn maker_to_move(
        &mut self,
        mut family: Family<W>,
        meter: &mut Meter,
    ) -> Option<Proof<W>> {
        if let Some(cell) = family.last_cells().first() {
            return Some(Proof::for_maker(Bits::only(cell)));
        }
        let twins = self.survey.drop_twins(&mut [&mut family], meter)?;
        if let Some((cell, reply)) = self.free_threat(&family) {
            let family = family.without(reply).after_claim(cell);
            let proof = self.maker_to_move(family, meter)?;
            return Some(proof.also_using(Bits::only(cell) | reply).beside_pairs(twins));
        }
        let mut components: Vec<_> = std::iter::from_fn(|| family.take_component()).collect();
        components.sort_by_key(|component| component.sets().len());
        let mut zone = twins;
        for component in components {
            let proof = self.maker_in_component(component, meter)?;
            if proof.maker_wins {
                return Some(proof);
            }
            zone |= proof.zone;
        }
        Some(Proof::for_breaker(zone))
    }

    /// A set of two cells, of which the second is in no other set. Maker may as well take the first at
    /// once, and force Breaker to the second: Breaker could pair them, so Maker can never get more.
    fn free_threat(&self, family: &Family<W>) -> Option<(usize, Bits<W>)> {
        self.survey.cells.iter().find_map(|reply| {
            let (set, others) = (self.survey.above[reply], self.survey.dominators(reply));
            let is_threat = others.is_single() && family.sets().binary_search(&set).is_ok();
            is_threat.then_some((others.first()?, Bits::only(reply)))
        })
    }

    fn maker_in_component(&mut self, family: Family<W>, meter: &mut Meter) -> Option<Proof<W>> {
        if family.weight() < weight(1) {
            return Some(Proof::for_breaker(family.cells()));
        }
        if let Some(proof) = self.proofs.get(&family) {
            return Some(proof);
        }
        let paired = pairing::find(family.sets(), meter)?;
        let proof = if paired.is_empty() {
            self.try_maker_moves(&family, meter)?
        } else {
            self.maker_to_move(family.without(paired), meter)?.beside_pairs(paired)
        };
        let bytes = family.bytes();
        self.proofs.insert(family, bytes, proof);
        Some(proof)
    }

    fn try_maker_moves(&mut self, family: &Family<W>, meter: &mut Meter) -> Option<Proof<W>> {
        self.survey.fill(family.sets().iter(), meter)?;
        let strongest = self.survey.strongest();
        let (mut unrefuted, mut zone) = (self.survey.cells, Bits::EMPTY);
        for cell in self.survey.by_weight(strongest).into_iter().rev() {
            if unrefuted.contains(cell) {
                let proof = self.breaker_to_move(family.after_claim(cell), meter)?;
                if proof.maker_wins {
                    return Some(proof.also_using(Bits::only(cell)));
                }
                unrefuted &= proof.zone;
                zone |= proof.zone;
            }
        }
        // The moves that remain are dominated, which holds only while their betters are free.
        if !unrefuted.is_empty() {
            self.survey.fill(family.sets().iter(), meter)?;
            for cell in unrefuted.iter() {
                let betters = self.survey.dominators(cell) & strongest;
                if !betters.meets(&zone) {
                    zone.insert(betters.first().expect("a cell that was not tried is dominated"));
                }
            }
        }
        Some(Proof::for_breaker(zone))
    }

    pub(super) fn breaker_to_move(
        &mut self,
        mut family: Family<W>,
        meter: &mut Meter,
    ) -> Option<Proof<W>> {
        let threats = family.last_cells();
        if let Some(cell) = threats.first() {
            let block = Bits::only(cell);
            return Some(self.maker_to_move(family.without(block), meter)?.also_using(block));
        }
        let twins = self.survey.drop_twins(&mut [&mut family], meter)?;
        if family.is_empty() {
            return Some(Proof::for_breaker(twins));
        }
        // Only the strongest cells are needed: what refutes one refutes those that it dominates.
        let (mut unrefuted, mut zone) = (self.survey.cells, Bits::EMPTY);
        let mut by_weight_left = Vec::new();
        for cell in self.survey.strongest().iter() {
            let block = Bits::only(cell);
            let mut left = family.without(block);
            let dropped = self.survey.drop_twins(&mut [&mut left], meter)?;
            if let Some(proof) = self.proofs.get(&left).filter(|proof| !proof.maker_wins) {
                return Some(proof.also_using(block | twins | dropped));
            }
            by_weight_left.push((left.weight(), cell));
        }
        by_weight_left.sort_unstable();
        for (_, cell) in by_weight_left {
            if unrefuted.contains(cell) {
                let block = Bits::only(cell);
                let proof = self.maker_to_move(family.without(block), meter)?;
                if !proof.maker_wins {
                    return Some(proof.also_using(block | twins));
                }
                unrefuted &= proof.zone;
                zone |= proof.zone;
            }
        }
        Some(Proof::for_maker(zone))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solve::structure::minimax::Minimax;
    use crate::solve::structure::samples;
    use crate::{Limits, Random};

    #[test]
    fn the_winner_wins_within_the_zone() {
        let meter = &mut Meter::start(&Limits::default());
        for seed in 0..600 {
            let sets = samples::sets(&mut Random::new(seed, 0), 10);
            let family = Family::new(sets.clone(), |_| Some(())).unwrap();
            let mut search = MakerBreaker::new(10, 1 << 20);
            let first = search.maker_to_move(family.clone(), meter).unwrap();
            let second = search.breaker_to_move(family, meter).unwrap();
            for (proof, maker_moves) in [(first, true), (second, false)] {
                let open =
                    sets.iter().filter(|set| !proof.maker_wins || set.is_subset(&proof.zone));
                let within = open.map(|&set| set & proof.zone).collect();
                let is_held = Minimax::new(true).is_held(within, proof.zone, maker_moves);
                assert_eq!(is_held, proof.maker_wins, "seed {seed}");
            }
        }
    }
}
