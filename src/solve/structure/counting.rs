//! Bounds by counting moves, in a placement game in normal play. A player who is sure of more moves
//! than the opponent could make, even if left alone, wins.
//!
//! **Sure moves.** The hero reserves moves of which none kills another. One weighs 1/(k + 1) if no move
//! of the opponent that kills it kills more than k of them. The hero always makes the lightest. With the
//! reply, that costs at most 1/(k + 1) + k/(k + 1), so the hero makes as many as they weigh, rounded up.
//!
//! **The opponent's moves.** Of moves that all kill each other, only one is made. And a fact that a
//! move both needs and spends is *consumed*, which can happen only once. So the opponent makes at most
//! as many moves as there are facts for, less the facts that the hero's sure moves consume.

use super::conflicts::Matrix;
use crate::game::Player;
use crate::solve::bits::Bits;

/// Weights are in sixths of a move.
const WHOLE: usize = 6;
const HALF: usize = 3;
const THIRD: usize = 2;

/// How many more of these live moves the hero is sure to make than the opponent.
#[inline]
pub(super) fn lead<const W: usize>(
    matrix: &Matrix<W>,
    live: Bits<W>,
    hero: Player,
    mover: Player,
) -> i64 {
    let [own, other] = matrix.sides(live, hero);
    let reserve = Reserve::new(matrix, own, other);
    let loss = if hero == mover { 0 } else { reserve.worst_loss };
    let made = reserve.exposed_weight.saturating_sub(loss).div_ceil(WHOLE);
    let appetite = matrix.fewest_consumed[hero.opponent() as usize];
    let most = matrix.clique_cover(other).min(reserve.fed_by_facts(matrix, other, appetite, made));
    (reserve.safe + made) as i64 - most as i64
}

/// A guess at how well the player stands: the moves that are theirs for certain, and at most.
#[inline]
pub(super) fn mobility<const W: usize>(matrix: &Matrix<W>, live: Bits<W>, player: Player) -> i32 {
    let [own, other] = matrix.sides(live, player);
    (safe_moves(matrix, own, other).0 + matrix.clique_cover(own)) as i32
}

/// Reserves moves that the opponent cannot kill. Gives their number, and the moves that touch none.
#[inline]
fn safe_moves<const W: usize>(
    matrix: &Matrix<W>,
    own: Bits<W>,
    other: Bits<W>,
) -> (usize, Bits<W>) {
    let unthreatened = other.iter().fold(own, |left, mv| left - matrix.kills[mv]);
    let (mut count, mut free) = (0, own);
    while let Some(mv) = (unthreatened & free).first() {
        free -= matrix.touches[mv];
        count += 1;
    }
    (count, free)
}

/// Moves that the hero has reserved.
struct Reserve<const W: usize> {
    /// How many of them the opponent cannot kill.
    safe: usize,
    /// The others, and what they weigh.
    exposed: Bits<W>,
    exposed_weight: usize,
    /// The most weight that one move of the opponent kills.
    worst_loss: usize,
}

impl<const W: usize> Reserve<W> {
    /// Chooses greedily among the hero's moves, the heaviest first.
    #[inline]
    fn new(matrix: &Matrix<W>, own: Bits<W>, other: Bits<W>) -> Self {
        let (safe, mut free) = safe_moves(matrix, own, other);
        // The opponent's moves that kill a reserved one, and those that kill two.
        let (mut once, mut twice, mut exposed) = (Bits::EMPTY, Bits::EMPTY, Bits::EMPTY);
        for may_share in [false, true] {
            for mv in free.iter() {
                let killers = matrix.killers[mv] & other;
                if free.contains(mv) && !killers.meets(if may_share { &twice } else { &once }) {
                    free -= matrix.touches[mv];
                    exposed.insert(mv);
                    twice |= once & killers;
                    once |= killers;
                }
            }
        }
        let weight = |mv: usize| if matrix.killers[mv].meets(&twice) { THIRD } else { HALF };
        let worst_loss = if twice.is_empty() { HALF } else { 2 * THIRD };
        Self { safe, exposed, exposed_weight: exposed.iter().map(weight).sum(), worst_loss }
    }

    /// The most moves that the facts allow the opponent, if the hero makes so many exposed ones.
    #[inline]
    fn fed_by_facts(
        &self,
        matrix: &Matrix<W>,
        other: Bits<W>,
        appetite: usize,
        made: usize,
    ) -> usize {
        let facts = other.iter().fold(Bits::EMPTY, |facts, mv| facts | matrix.consumes[mv]);
        // At worst the hero makes those that consume the fewest. Only two facts of each are counted.
        let (mut none, mut one) = (0, 0);
        for consumed in self.exposed.iter().map(|mv| matrix.consumes[mv] & facts) {
            none += usize::from(consumed.is_empty());
            one += usize::from(consumed.is_single());
        }
        let taken = made.saturating_sub(none) + made.saturating_sub(none + one);
        (facts.len() - taken).checked_div(appetite).unwrap_or(usize::MAX)
    }
}
