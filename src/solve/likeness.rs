//! Finds an earlier position of the same [`Shape`], where that is likely to pay.
//!
//! The two are the same game, so a search may go on in the earlier one, whose answers it has kept. A
//! shape costs as much as many nodes. So for each size of position, that cost is set against how often
//! shapes have helped, and what a search of that size takes.

use super::IS_EAGER;
use super::shape::Shape;
use super::table::Table;
use crate::limits::Meter;

/// A position, with those of its moves that are not repeats. `P` is a set that holds live moves.
#[derive(Clone)]
pub(super) struct Like<P> {
    pub(super) position: P,
    pub(super) distinct: P,
}

/// What positions of one size have cost, in nodes.
#[derive(Clone, Copy, Default)]
struct Account {
    shapes: u64,
    shape_nodes: u64,
    /// The shapes that had been met before, or had many repeats.
    helpful: u64,
    searches: u64,
    search_nodes: u64,
}

impl Account {
    /// Whether shapes pay if this share of them helps. One that does saves about a quarter of a search.
    fn pays(&self, chance: f64) -> bool {
        let saving = chance * self.search_nodes as f64 / self.searches.max(1) as f64 / 4.0;
        saving * self.shapes as f64 >= self.shape_nodes as f64
    }

    fn has_paid(&self) -> bool {
        self.helpful > 0 && self.pays(self.helpful as f64 / self.shapes as f64)
    }

    fn is_worth_a_try(&self) -> bool {
        self.shapes < 4
            || self.shape_nodes < self.search_nodes / 64
            || self.pays(self.helpful as f64 / self.shapes as f64 + 1.0 / 16.0)
    }
}

/// Shapes that are only tried may take one in so many of the nodes, after an advance.
const NODES_PER_TRIAL_NODE: i64 = 16;
const ADVANCE: i64 = 20_000 * NODES_PER_TRIAL_NODE;

pub(super) struct Likeness<P> {
    shape: Shape,
    first_of_shape: Table<Box<[u16]>, Like<P>>,
    /// What a position owns on the heap.
    position_bytes: usize,
    by_size: Vec<Account>,
    /// The nodes searched, less the price of shapes that were tried in vain, and the meter when last seen.
    credit: i64,
    last_nodes: u64,
}

impl<P: Clone + PartialEq> Likeness<P> {
    pub(super) fn new(memory: usize, position_bytes: usize) -> Self {
        let first_of_shape = Table::new(memory);
        Self {
            shape: Shape::default(),
            first_of_shape,
            position_bytes,
            by_size: Vec::new(),
            credit: ADVANCE,
            last_nodes: 0,
        }
    }

    fn account(&mut self, size: usize) -> &mut Account {
        if self.by_size.len() <= size {
            self.by_size.resize(size + 1, Account::default());
        }
        &mut self.by_size[size]
    }

    /// Notes what it took to search a position of so many moves.
    pub(super) fn searched(&mut self, size: usize, nodes: u64) {
        let account = self.account(size);
        account.searches += 1;
        account.search_nodes += nodes;
    }

    /// The position to search in place of this one, which has `size` moves. `describe` adds those to a
    /// shape, and `distinct` picks the ones that are not repeats in it.
    pub(super) fn find(
        &mut self,
        position: &P,
        size: usize,
        describe: impl FnOnce(&mut Shape),
        distinct: impl FnOnce(&Shape) -> P,
        meter: &mut Meter,
    ) -> Option<Like<P>> {
        let mut like = Like { position: position.clone(), distinct: position.clone() };
        self.credit += meter.nodes().saturating_sub(self.last_nodes) as i64;
        self.last_nodes = meter.nodes();
        let account = *self.account(size);
        let has_paid = account.has_paid();
        if !(has_paid || self.credit > 0 && account.is_worth_a_try() || IS_EAGER) {
            return Some(like);
        }
        self.shape.clear();
        describe(&mut self.shape);
        if let Some(key) = self.shape.key() {
            if let Some(earlier) = self.first_of_shape.get(key) {
                like = earlier;
            } else {
                let key: Box<[u16]> = key.into();
                like.distinct = distinct(&self.shape);
                let bytes = size_of_val(&*key) + 24 + 2 * self.position_bytes;
                self.first_of_shape.insert(key, bytes, like.clone());
            }
        }
        let nodes = self.shape.nodes();
        let is_helpful = like.position != *position || 4 * self.shape.repeat_count() >= size;
        if !has_paid && !is_helpful {
            self.credit -= nodes as i64 * NODES_PER_TRIAL_NODE;
        }
        let account = self.account(size);
        account.shapes += 1;
        account.shape_nodes += nodes;
        account.helpful += u64::from(is_helpful);
        meter.charge(nodes)?;
        Some(like)
    }
}
