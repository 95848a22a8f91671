//! Synthesis: every graph by size, until a judge accepts one.

use std::sync::Mutex;
use std::sync::atomic::Ordering;

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::bounds::Bounds;
use super::families::families;
use super::guards::with_fewest_guards;
use super::patches::Patches;
use super::skeleton::{Skeleton, Space};
use super::window::Window;
use crate::gadget::Gadget;
use crate::prove::budget::Limit;
use crate::prove::discovery::{Discovery, Searched};
use crate::prove::editing::edit;
use crate::prove::harness::{Harness, HarnessJudge};
use crate::prove::judge::{Judge, first_found};
use crate::prove::options::Options;
use crate::prove::proving::prover_for_search;
use crate::{Result, check};

/// Small batches keep the cores on the graphs with the fewest edges.
pub(super) const BATCH: usize = 256;
/// Families of sets are compared under every order of their inner vertices.
const MAX_VERTICES_IN_SETS: usize = 8;

/// The gadget with the fewest inner vertices, or in a window the fewest cells, that is proved to do
/// `like`'s job.
///
/// Nothing of `like`'s graph is used. The search runs on all cores, and its result does not depend on them.
pub fn find(like: &Gadget, bounds: &Bounds, options: &Options) -> Result<Discovery> {
    // An error in the contract should point into the file that states it.
    prover_for_search(like, options)?;
    let blank = &blank(like)?;
    let judge = &*prover_for_search(blank, options)?;
    Ok(Search { judge, blank, bounds, options }.summed_up()?.by_proof(judge, blank))
}

/// As [`find`], for a gadget with which a reduction agrees. That proves nothing.
pub fn find_against(
    like: &Gadget,
    bounds: &Bounds,
    harness: &Harness,
    options: &Options,
) -> Result<Discovery<check::Verdict>> {
    let blank = &blank(like)?;
    let (judge, _) = HarnessJudge::new(blank, harness, options)?;
    Ok(Search { judge: &judge, blank, bounds, options }.summed_up()?.by_harness(&judge))
}

/// The role's ports and nothing else. Reading it as a file fits the contract to the new numbering.
fn blank(like: &Gadget) -> Result<Gadget> {
    let (contract, model, misere) = (like.contract.clone(), like.model.clone(), like.misere);
    let mut blank = Gadget { contract, model, misere, ..Gadget::empty(like.role(), like.game) };
    blank.ports = like.ports().map(|name| blank.add_vertex(name)).collect();
    let contract = Gadget::parse_for(&blank.to_toml(), like.game)?.contract;
    Ok(Gadget { role_line: like.role_line, contract, ..blank })
}

pub(super) struct Search<'a> {
    pub(super) judge: &'a dyn Judge,
    pub(super) blank: &'a Gadget,
    pub(super) bounds: &'a Bounds,
    pub(super) options: &'a Options,
}

impl Search<'_> {
    fn summed_up(&self) -> Result<Searched> {
        self.bounds.refuse_foreign_claims()?;
        let (mut size, mut remark) = (0, "");
        let (found, [unit, title], most) = match &self.bounds.window {
            Some(window) => {
                self.blank.refuse_unless_fit_for_cells()?;
                let found = self.among_patches(window, &mut size, &mut remark);
                (found, ["cells", "Cells"], window.cells.len())
            }
            None => {
                let among =
                    if self.blank.has_sets() { Self::among_families } else { Self::among_graphs };
                let found = among(self, &mut size);
                (found, ["inner vertices", "Inner vertices"], self.bounds.max_vertices)
            }
        };
        let (role, among) = (self.blank.role(), self.bounds.in_words(self.blank));
        let acceptance = self.judge.acceptance();
        let none =
            |size: usize| format!("No `{role}` with at most {size} {unit} {acceptance}, {among}.");
        let summary = match (&found, size) {
            (Ok(Some(_)), _) => {
                format!(
                    "The smallest `{role}` that {acceptance}, {among}. {title}: {size}.{remark}"
                )
            }
            (Ok(None), _) => none(most),
            (Err(limit), 0) => format!("Stopped before any size was done: {limit}."),
            (Err(limit), _) => format!("Stopped: {limit}. {}", none(size - 1)),
        };
        Ok(Searched::new(
            found.map(|found| found.map(|gadget| self.judge.with_play(gadget))),
            summary,
        ))
    }

    fn with_vertices(&self, count: usize) -> Gadget {
        let mut gadget = self.blank.clone();
        while gadget.names.len() < count {
            edit::add_fresh_vertex(&mut gadget);
        }
        gadget
    }

    /// Keeps `inner` at the size being searched.
    fn among_graphs(&self, inner: &mut usize) -> Result<Option<Gadget>, Limit> {
        let space = Space::new(self.blank, self.blank.ports.len(), self.bounds);
        let gadget = |skeleton: &Skeleton| Gadget {
            edges: space.edges(skeleton),
            ..self.with_vertices(skeleton.size)
        };
        // A token never reaches a vertex that hangs together with no port.
        let has_token = self.blank.game.token_rules().is_some();
        let try_one = |skeleton: &Skeleton| {
            if has_token && !space.is_attached(skeleton) {
                Ok(None)
            } else {
                self.judged(gadget(skeleton))
            }
        };
        let mut level = vec![Skeleton::EMPTY];
        for size in 1..=space.ports.saturating_add(self.bounds.max_vertices) {
            *inner = size.saturating_sub(space.ports);
            level = self.grown(&space, &level)?;
            if size < space.ports {
                continue;
            } else if !self.bounds.require.is_empty() {
                level.retain(|skeleton| {
                    self.judge.budget().keeps_time().is_ok()
                        && self.bounds.may_grow(&gadget(skeleton))
                });
                self.judge.budget().keeps_time()?;
            }
            for batch in level.chunks(BATCH) {
                if let Some(found) = first_found(self.judge, batch, try_one)? {
                    return Ok(Some(found));
                }
            }
        }
        Ok(None)
    }

    /// Of the smallest patches, one that a host can join is better. If none is found, `remark` says so.
    fn among_patches(
        &self,
        window: &Window,
        cells: &mut usize,
        remark: &mut &str,
    ) -> Result<Option<Gadget>, Limit> {
        let patches = |needs_room| Patches { search: self, window, needs_room };
        for size in 1..=window.cells.len() {
            *cells = size;
            if let Some(found) = patches(false).first_of_size(size)? {
                let roomy = patches(true).first_of_size(size).ok().flatten();
                if roomy.is_none() {
                    *remark = " A cell outside that touches a port may touch more than that port.";
                }
                return Ok(roomy.or(Some(found)));
            }
        }
        Ok(None)
    }

    fn among_families(&self, inner: &mut usize) -> Result<Option<Gadget>, Limit> {
        let ports = self.blank.ports.len();
        for size in 0..=self.bounds.max_vertices {
            *inner = size;
            if size > MAX_VERTICES_IN_SETS || ports > MAX_VERTICES_IN_SETS {
                return Err(Limit::Size);
            }
            let most = self.bounds.max_sets.min(1 << (ports + size));
            for family in (0..=most).flat_map(|sets| families(ports, ports + size, sets)) {
                self.judge.budget().keeps_time()?;
                let Some(sets) = family else { continue };
                if let Some(found) =
                    self.judged(Gadget { sets, ..self.with_vertices(ports + size) })?
                {
                    return Ok(Some(found));
                }
            }
        }
        Ok(None)
    }

    /// The gadget, with any guards that it needs, if it will do.
    fn judged(&self, gadget: Gadget) -> Result<Option<Gadget>, Limit> {
        self.options.progress.fetch_add(1, Ordering::Relaxed);
        if gadget.has_goals() {
            return with_fewest_guards(gadget, self.bounds, self.judge);
        }
        Ok((self.bounds.admits(&gadget) && self.judge.accepts(&gadget)?).then_some(gadget))
    }

    /// The skeletons with one more vertex, those with the fewest edges first.
    fn grown(&self, space: &Space, level: &[Skeleton]) -> Result<Vec<Skeleton>, Limit> {
        let grown = Mutex::new(FxHashSet::default());
        level.par_iter().try_for_each(|skeleton| {
            space.extensions(skeleton).try_for_each(|extension| {
                self.judge.budget().keeps_time()?;
                let mut grown = grown.lock().expect("no worker panics");
                grown.extend(extension);
                let bytes = (level.len() + grown.len()) * (128 + (skeleton.size + 1).pow(2));
                if bytes > self.options.limits.memory / 2 { Err(Limit::Memory) } else { Ok(()) }
            })
        })?;
        let mut grown: Vec<Skeleton> =
            grown.into_inner().expect("no worker panics").into_iter().collect();
        grown.par_sort_unstable_by(|one, other| {
            one.weight().cmp(&other.weight()).then(one.cmp(other))
        });
        Ok(grown)
    }
}
