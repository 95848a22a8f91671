//! Symmetries of an impartial board: renumberings of its moves that keep which kills which. A position
//! and its image are the same game, so one of them stands for all. That costs far less than a shape.

use super::conflicts::Matrix;
use crate::solve::IS_EAGER;
use crate::solve::bits::Bits;

/// A square has eight symmetries. A board with more has pools, which shapes suit better.
const MOST: usize = 8;
/// Wider sets make an image cost more than it saves.
const MAX_WORDS: usize = 2;
/// A smaller board is solved sooner than its symmetries are found.
const FEWEST_MOVES: usize = 36;
const MAX_STEPS: usize = 2000;

/// For each symmetry but the identity, and each byte of a set, the image of each value of that byte.
pub(super) struct Symmetries<const W: usize>(Vec<Vec<[Bits<W>; 256]>>);

impl<const W: usize> Symmetries<W> {
    pub(super) fn of(matrix: &Matrix<W>) -> Self {
        let (count, mut found) = (matrix.kills.len(), Vec::new());
        if W <= MAX_WORDS && (count >= FEWEST_MOVES || IS_EAGER) {
            let kind = |mv: usize| (matrix.kills[mv].len(), matrix.killers[mv].len());
            let kinds: Vec<_> = (0..count).map(kind).collect();
            let alike = |&own| (0..count).filter(|&other| kinds[other] == own).collect();
            let images: Vec<Bits<W>> = kinds.iter().map(alike).collect();
            extend(matrix, &images, (0..count).collect(), &mut found, &mut { MAX_STEPS });
        }
        found.retain(|images| images.iter().enumerate().any(|(mv, image)| !image.contains(mv)));
        if found.len() >= MOST {
            found.clear();
        }
        let of_byte = |images: &[Bits<W>]| {
            let mut table = [Bits::EMPTY; 256];
            for byte in 1..1_usize << images.len() {
                table[byte] = table[byte & (byte - 1)] | images[byte.trailing_zeros() as usize];
            }
            table
        };
        Self(found.iter().map(|images| images.chunks(8).map(of_byte).collect()).collect())
    }

    /// The least of a position's images.
    #[inline]
    pub(super) fn least(&self, live: Bits<W>) -> Bits<W> {
        let image = |tables: &Vec<[Bits<W>; 256]>| {
            let parts = tables.iter().enumerate().map(|(at, table)| table[live.byte(at)]);
            parts.fold(Bits::EMPTY, |image, part| image | part)
        };
        self.0.iter().map(image).fold(live, Ord::min)
    }
}

/// Finds the ways to give each `open` move one of its `images`. The others have just one by now.
fn extend<const W: usize>(
    matrix: &Matrix<W>,
    images: &[Bits<W>],
    open: Bits<W>,
    found: &mut Vec<Vec<Bits<W>>>,
    steps: &mut usize,
) {
    let Some(mv) = open.iter().min_by_key(|&mv| images[mv].len()) else {
        return found.push(images.to_vec());
    };
    let open = open - Bits::only(mv);
    for image in images[mv].iter() {
        if *steps == 0 || found.len() > MOST {
            return;
        }
        *steps -= 1;
        let mut narrowed = images.to_vec();
        narrowed[mv] = Bits::only(image);
        for other in open.iter() {
            narrowed[other] -= Bits::only(image);
            for related in [&matrix.kills, &matrix.killers] {
                if related[mv].contains(other) {
                    narrowed[other] &= related[image];
                } else {
                    narrowed[other] -= related[image];
                }
            }
        }
        extend(matrix, &narrowed, open, found, steps);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Fact, MoveRule, Rulebook};
    use crate::solve::structure::conflicts::Conflicts;
    use crate::solve::structure::placement::Placement;

    /// Each move deletes its vertex, and the heads of its arcs.
    fn symmetries(size: u32, arcs: &[(u32, u32)]) -> usize {
        let take = |vertex| {
            let heads = arcs.iter().filter(|arc| arc.0 == vertex).map(|arc| Fact(arc.1));
            let mut rule =
                MoveRule::by_either().needs([Fact(vertex)]).removes(heads).removes([Fact(vertex)]);
            rule.tidy();
            rule
        };
        let (start, moves) = (vec![true; size as usize], (0..size).map(take).collect());
        let placement = Placement::of(&Rulebook { start, moves, ..Rulebook::default() }).unwrap();
        let conflicts = Conflicts::among(placement.moves.iter().collect()).unwrap();
        Symmetries::<1>::of(&Matrix::new(&conflicts)).0.len() + 1
    }

    #[test]
    fn a_ring_turns_and_is_mirrored_only_if_its_kills_are_mutual() {
        let one_way = [(0, 1), (1, 2), (2, 3), (3, 0)];
        let both_ways = [one_way, one_way.map(|(from, to)| (to, from))].concat();
        assert_eq!(
            [&both_ways[..], &one_way, &both_ways[1..]].map(|it| symmetries(4, it)),
            [8, 4, 1]
        );
    }
}
