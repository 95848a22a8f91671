//! A *pairing*: pairs of cells, no two of which share a cell, such that each set with one of those
//! cells holds a whole pair. Twins are the simplest case.
//!
//! Either player can keep all those sets from being completed, by answering a cell with its partner.
//! That costs no turn. Nor does it fail a player who must begin on the pairs, as the opponent then
//! moves last in them. So the game has the same winner without the pairs and their sets.

use itertools::Itertools;

use super::family::weight;
use crate::limits::Meter;
use crate::solve::bits::Bits;
use crate::solve::recursion::spend_steps;

/// The cells of a pairing that is found greedily. It may be empty.
pub(super) fn find<const W: usize>(sets: &[Bits<W>], meter: &mut Meter) -> Option<Bits<W>> {
    // A cell is spoilt by a set that gets no pair.
    let (mut paired, mut spoilt) = (Bits::EMPTY, Bits::EMPTY);
    let (mut open, mut pairs) = (sets.to_vec(), Vec::new());
    while let Some(tightest) = open.iter().map(|&set| set - paired - spoilt).min_by_key(Bits::len) {
        spend_steps::<W>(meter, open.len())?;
        if tightest.len() < 2 {
            let taken = paired | spoilt;
            open.extract_if(.., |set| (*set - taken).len() < 2).for_each(|set| spoilt |= set);
        } else {
            let pair = best_pair(tightest, &open, paired | spoilt, meter)?;
            open.retain(|set| !pair.is_subset(set));
            paired |= pair;
            pairs.push(pair);
        }
    }
    while pairs.extract_if(.., |pair| pair.meets(&spoilt)).count() > 0 {
        spend_steps::<W>(meter, sets.len() * pairs.len() / 4)?;
        let bare = sets.iter().filter(|set| !pairs.iter().any(|pair| pair.is_subset(set)));
        spoilt = bare.fold(spoilt, |cells, &set| cells | set);
    }
    Some(pairs.into_iter().fold(Bits::EMPTY, |cells, pair| cells | pair))
}

/// The two of these cells that take least from the sets that they do not serve.
fn best_pair<const W: usize>(
    cells: Bits<W>,
    open: &[Bits<W>],
    taken: Bits<W>,
    meter: &mut Meter,
) -> Option<Bits<W>> {
    /// More would cost more than the pairing is likely to save.
    const CANDIDATES: usize = 8;
    let cells = cells.iter().take(CANDIDATES).map(Bits::only).collect_vec();
    spend_steps::<W>(meter, cells.len() * cells.len() * open.len() / 8)?;
    let harm = |pair: &Bits<W>| -> u64 {
        let harmed = open.iter().filter(|set| pair.meets(set) && !pair.is_subset(set));
        harmed.map(|&set| weight((set - taken).len())).sum()
    };
    let pairs = cells.into_iter().array_combinations().map(|[one, other]| one | other);
    Some(pairs.min_by_key(harm).expect("there are two cells"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solve::structure::samples;
    use crate::{Limits, Random};

    /// Whether the cells can be split into pairs, so that each of the sets holds one.
    fn can_pair(cells: Bits<1>, sets: &[Bits<1>]) -> bool {
        let Some(first) = cells.first() else { return sets.is_empty() };
        cells.iter().skip(1).map(|partner| Bits::only(first) | Bits::only(partner)).any(|pair| {
            let rest = sets.iter().copied().filter(|set| !pair.is_subset(set));
            can_pair(cells - pair, &rest.collect_vec())
        })
    }

    #[test]
    fn each_set_that_it_touches_holds_a_pair() {
        let mut partial = 0;
        for seed in 0..3000 {
            let mut sets = samples::sets(&mut Random::new(seed, 0), 12);
            let paired = find(&sets, &mut Meter::start(&Limits::default())).unwrap();
            let untouched = sets.extract_if(.., |set| !set.meets(&paired)).count();
            assert!(can_pair(paired, &sets), "seed {seed}");
            partial += usize::from(untouched > 0 && !paired.is_empty());
        }
        assert!(partial > 10, "{partial}");
    }
}
