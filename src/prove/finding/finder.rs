//! What the searches among graphs, families of sets and patches share.

use std::sync::atomic::Ordering;

use itertools::Itertools;

use super::bounds::Bounds;
use super::guards::with_fewest_guards;
use crate::gadget::Gadget;
use crate::prove::budget::Stop;
use crate::prove::editing::edit;
use crate::prove::judge::Judge;
use crate::prove::options::Options;

/// Small batches keep the cores on the graphs with the fewest edges.
pub(super) const BATCH: usize = 256;

#[derive(Clone, Copy)]
pub(super) struct GadgetSearch<'a> {
    pub(super) judge: &'a dyn Judge,
    /// The role's ports, and nothing else.
    pub(super) blank: &'a Gadget,
    pub(super) bounds: &'a Bounds,
    pub(super) options: &'a Options,
}

impl GadgetSearch<'_> {
    pub(super) fn with_vertices(&self, count: usize) -> Gadget {
        let mut gadget = self.blank.clone();
        while gadget.names().len() < count {
            edit::add_fresh_vertex(&mut gadget);
        }
        gadget
    }

    /// Whether a vertex that hangs together with no port is idle, as a token never reaches it.
    pub(super) fn needs_attached_vertices(&self) -> bool {
        self.blank.game().pieces().has_start()
    }

    /// The gadget, with any guards that it needs, if it will do.
    pub(super) fn judged(&self, gadget: Gadget) -> Result<Option<Gadget>, Stop> {
        self.options.progress.fetch_add(1, Ordering::Relaxed);
        self.judge.budget().check_clock()?;
        if gadget.has_goals() {
            return with_fewest_guards(gadget, self.bounds, self.judge);
        }
        if self.bounds.admits(&gadget) { self.with_any_pieces(gadget) } else { Ok(None) }
    }

    /// The gadget with the first placing of named pieces on its inner vertices that will do.
    pub(super) fn with_any_pieces(&self, mut gadget: Gadget) -> Result<Option<Gadget>, Stop> {
        let inner = gadget.inner_vertices().collect_vec();
        let choices = inner.iter().map(|_| self.blank.piece_choices());
        for pieces in choices.multi_cartesian_product() {
            inner.iter().zip(pieces).for_each(|(&vertex, piece)| gadget.set_piece(vertex, piece));
            if self.judge.accepts(&gadget)? {
                return Ok(Some(gadget));
            }
        }
        Ok(None)
    }
}
