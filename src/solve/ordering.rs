//! Move order. The first time that a place offers some set of moves, lookahead sorts them. That order
//! is kept, and a move that wins goes to its front.

use super::lookahead::Lookahead;
use crate::game::{Game, Move, Player};
use crate::limits::Meter;

/// On a dense board a place offers ever new sets of moves, and keeping them all would not pay.
const ORDERS_PER_PLACE: usize = 8;

/// Where a kept order starts in `ranks`.
pub(super) type OrderStart = Option<u32>;

struct KeptOrder {
    signature: u32,
    length: u32,
    start: u32,
    /// The previous order kept for the same place, counted from 1.
    previous: u32,
}

#[derive(Default)]
pub(super) struct Ordering {
    latest_at_place: Vec<u32>,
    orders: Vec<KeptOrder>,
    /// Orders are permutations, not moves, so a clash of signatures cannot make a move illegal.
    ranks: Vec<u32>,
    unsorted: Vec<Move>,
    lookahead: Lookahead,
    unkept_lookahead: u64,
    unkept_sorts: u64,
}

#[inline]
fn signature(mover: Player, hero: Player, moves: &[Move]) -> u32 {
    let start = mover as u32 * 2 + hero as u32;
    moves
        .iter()
        .fold(start, |hash, &mv| (hash.rotate_left(5) ^ mv as u32).wrapping_mul(0x9e37_79b9))
}

impl Ordering {
    #[inline]
    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.orders[..]) + size_of_val(&self.ranks[..])
    }

    #[inline]
    pub(super) fn sort<G: Game>(
        &mut self,
        game: &mut G,
        place: Option<usize>,
        hero: Player,
        moves: &mut [Move],
        meter: &mut Meter,
    ) -> OrderStart {
        if moves.len() < 2 {
            return None;
        }
        let Some(place) = place else {
            return self.sort_unkept(game, hero, moves, meter);
        };
        match self.reuse(place, signature(game.mover(), hero, moves), moves) {
            Ok(start) => Some(start),
            Err(ORDERS_PER_PLACE) => self.sort_unkept(game, hero, moves, meter),
            Err(_) if self.bytes() > meter.line_memory() / 4 => {
                self.sort_unkept(game, hero, moves, meter)
            }
            Err(_) => {
                let signature = signature(game.mover(), hero, moves);
                self.unsorted.clear();
                self.unsorted.extend_from_slice(moves);
                self.lookahead.sort(game, hero, moves, meter);
                Some(self.keep(place, signature, moves))
            }
        }
    }

    /// Sorts the moves if an order is kept for them.
    pub(super) fn sort_as_before(
        &mut self,
        place: usize,
        mover: Player,
        hero: Player,
        moves: &mut [Move],
    ) {
        _ = self.reuse(place, signature(mover, hero, moves), moves);
    }

    /// Applies the kept order and gives its start, or else gives the number of orders at the place.
    #[inline]
    fn reuse(&mut self, place: usize, signature: u32, moves: &mut [Move]) -> Result<u32, usize> {
        let (mut link, mut count) = (self.latest_at_place.get(place).copied().unwrap_or(0), 0);
        while let Some(order) = link.checked_sub(1).map(|index| &self.orders[index as usize]) {
            if order.signature == signature && order.length as usize == moves.len() {
                let ranks = &self.ranks[order.start as usize..][..moves.len()];
                if let [one, other] = *moves {
                    moves[ranks[0] as usize] = one;
                    moves[ranks[1] as usize] = other;
                } else {
                    self.unsorted.clear();
                    self.unsorted.extend_from_slice(moves);
                    for (mv, &rank) in moves.iter_mut().zip(ranks) {
                        *mv = self.unsorted[rank as usize];
                    }
                }
                return Ok(order.start);
            }
            (link, count) = (order.previous, count + 1);
        }
        Err(count)
    }

    fn keep(&mut self, place: usize, signature: u32, sorted: &[Move]) -> u32 {
        self.latest_at_place.resize(self.latest_at_place.len().max(place + 1), 0);
        let start = self.ranks.len() as u32;
        let mut by_move: Vec<u32> = (0..sorted.len() as u32).collect();
        by_move.sort_unstable_by_key(|&rank| self.unsorted[rank as usize]);
        let rank_of = |mv: &Move| {
            by_move[by_move.partition_point(|&rank| self.unsorted[rank as usize] < *mv)]
        };
        self.ranks.extend(sorted.iter().map(rank_of));
        self.orders.push(KeptOrder {
            signature,
            length: sorted.len() as u32,
            start,
            previous: self.latest_at_place[place],
        });
        self.latest_at_place[place] = self.orders.len() as u32;
        start
    }

    /// Lookahead whose order is not kept gets a fixed allowance, so that dense boards do not drown in it.
    fn sort_unkept<G: Game>(
        &mut self,
        game: &mut G,
        hero: Player,
        moves: &mut [Move],
        meter: &mut Meter,
    ) -> OrderStart {
        const ADVANCE: u64 = 2000;
        self.unkept_sorts += 1;
        if self.unkept_lookahead < ADVANCE + self.unkept_sorts {
            let before = meter.nodes();
            self.lookahead.sort(game, hero, moves, meter);
            self.unkept_lookahead += meter.nodes() - before;
        }
        None
    }

    /// The move at `rank` in the order has won.
    #[inline]
    pub(super) fn promote(&mut self, order_start: OrderStart, rank: usize) {
        if let Some(start) = order_start.filter(|_| rank > 0) {
            self.ranks[start as usize..][..=rank].rotate_right(1);
        }
    }
}
