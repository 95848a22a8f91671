//! Repair: breadth-first search for the fewest edits after which a judge accepts a gadget.

use std::collections::BTreeMap;
use std::sync::atomic::Ordering;

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::choices::{TOO_LARGE_TO_EDIT, can_edit, repairs};
use super::edit::{self, Edit};
use crate::diagram::lattice::Cell;
use crate::gadget::Gadget;
use crate::game::Player;
use crate::prove::budget::Stop;
use crate::prove::discovery::{Discovery, SearchResult};
use crate::prove::harness::{Harness, HarnessJudge, Ruling};
use crate::prove::judge::{Judge, first_found};
use crate::prove::options::Options;
use crate::prove::proving::prover_for_search;
use crate::{Result, check};

/// The fewest edits, up to `max_edits`, after which the gadget is proved.
///
/// An edit is a [mutation](crate::prove::mutate), or undoes one, or adds a leaf. Where no token walks, it
/// may also add or drop a vertex. A gadget that is proved comes back as it is.
pub fn repair(gadget: &Gadget, max_edits: usize, options: &Options) -> Result<Discovery> {
    let judge = &*prover_for_search(gadget, options)?;
    let result = if judge.accepts(gadget) == Ok(true) {
        as_it_is(gadget)
    } else {
        search(judge, gadget, max_edits, options)?
    };
    result.by_proof(judge, gadget)
}

/// As [`repair`], until a reduction agrees with the gadget in it. That proves nothing.
pub fn repair_against(
    gadget: &Gadget,
    max_edits: usize,
    harness: &Harness,
    options: &Options,
) -> Result<Discovery<check::Verdict>> {
    let (judge, ruling) = HarnessJudge::starting_from(gadget, harness, options)?;
    let result = match ruling {
        Ruling::Agreed(_) => as_it_is(gadget),
        _ => search(&judge, gadget, max_edits, options)?,
    };
    Ok(result.by_harness(&judge))
}

fn as_it_is(gadget: &Gadget) -> SearchResult {
    SearchResult::new(Ok(Some(gadget.clone())), "The gadget needs no repair.".to_owned())
}

fn search(
    judge: &dyn Judge,
    gadget: &Gadget,
    max_edits: usize,
    options: &Options,
) -> Result<SearchResult> {
    let mut search = RepairSearch { judge, start: edit::bare(gadget), options, depth: 0 };
    let path = match search.run(max_edits) {
        Ok(Some(path)) => path,
        Ok(None) => {
            let summary = format!("No gadget within {max_edits} edits {}.", judge.acceptance());
            return Ok(SearchResult::new(Ok(None), summary));
        }
        Err(limit) => {
            let summary = format!("Stopped among the repairs of {} edits: {limit}.", search.depth);
            return Ok(SearchResult::new(Err(limit), summary));
        }
    };
    let edits = (0..path.len()).map(|done| path[done].in_words(&search.after(&path[..done])));
    let summary = match path.len() {
        0 => "The graph needs no repair, but its routes or harmless moves did.".to_owned(),
        1 => "Repaired with 1 edit.".to_owned(),
        count => format!("Repaired with {count} edits; with fewer, none {}.", judge.acceptance()),
    };
    let repaired = judge.with_play(edit::tidied(search.after(&path), &path)?);
    Ok(SearchResult { found: Ok(Some(repaired)), edits: edits.collect(), summary })
}

struct RepairSearch<'a> {
    judge: &'a dyn Judge,
    start: Gadget,
    options: &'a Options,
    /// The number of edits being tried.
    depth: usize,
}

impl RepairSearch<'_> {
    fn after(&self, path: &[Edit]) -> Gadget {
        path.iter().fold(self.start.clone(), |gadget, edit| edit.apply(&gadget))
    }

    fn run(&mut self, max_edits: usize) -> Result<Option<Vec<Edit>>, Stop> {
        if self.judge.accepts(&self.start)? {
            return Ok(Some(Vec::new()));
        } else if !can_edit(&self.start) {
            return Err(TOO_LARGE_TO_EDIT);
        }
        let mut paths = vec![Vec::new()];
        let mut seen = FxHashSet::from_iter([UnnamedGadget::of(&self.start)]);
        while self.depth < max_edits {
            self.depth += 1;
            if self.depth > 1 {
                paths = self.extended(&paths, &mut seen)?;
            }
            if let Some(found) = first_found(self.judge, &paths, |path| self.last_edit(path))? {
                return Ok(Some(found));
            }
        }
        Ok(None)
    }

    /// The path with one more edit, if one makes it a repair.
    fn last_edit(&self, path: &[Edit]) -> Result<Option<Vec<Edit>>, Stop> {
        let gadget = self.after(path);
        for edit in repairs(&gadget) {
            self.options.progress.fetch_add(1, Ordering::Relaxed);
            if self.judge.accepts(&edit.apply(&gadget))? {
                return Ok(Some([path, &[edit]].concat()));
            }
        }
        Ok(None)
    }

    /// One path to each gadget that is one edit further, and was not seen before.
    fn extended(
        &self,
        paths: &[Vec<Edit>],
        seen: &mut FxHashSet<UnnamedGadget>,
    ) -> Result<Vec<Vec<Edit>>, Stop> {
        let bytes_each = UnnamedGadget::of(&self.start).bytes();
        let mut longer = Vec::new();
        for path in paths {
            let gadget = self.after(path);
            for edit in repairs(&gadget) {
                self.judge.budget().check_clock()?;
                if seen.len() * bytes_each > self.options.limits.memory / 2 {
                    return Err(Stop::MEMORY);
                } else if seen.insert(UnnamedGadget::of(&edit.apply(&gadget))) {
                    longer.push([&path[..], &[edit]].concat());
                }
            }
        }
        Ok(longer)
    }
}

/// A gadget without its names, and without the order of its lists.
#[derive(PartialEq, Eq, Hash)]
struct UnnamedGadget {
    vertices: usize,
    ports: Vec<usize>,
    edges: Vec<(usize, usize)>,
    sets: Vec<Vec<usize>>,
    /// The guards or the colours.
    pieces: Vec<(usize, Player)>,
    named_pieces: BTreeMap<usize, String>,
    /// Empty unless the game is played on cells.
    cells: Vec<Cell>,
}

impl UnnamedGadget {
    fn of(gadget: &Gadget) -> Self {
        let ordered = |&(from, to): &(usize, usize)| {
            if gadget.is_directed() || from < to { (from, to) } else { (to, from) }
        };
        let guards = gadget.guards.iter().map(|guard| (guard.vertex, guard.owner));
        let sets = gadget.sets().iter().map(|set| set.iter().copied().sorted().collect_vec());
        let cell_count = if gadget.is_played_on_cells() { gadget.names().len() } else { 0 };
        Self {
            vertices: gadget.names().len(),
            ports: gadget.ports.clone(),
            edges: gadget.edges().iter().map(ordered).sorted().collect(),
            sets: sets.sorted().collect(),
            pieces: guards.chain(gadget.colours().iter().copied()).sorted().collect(),
            named_pieces: gadget.pieces.clone(),
            cells: (0..cell_count).map(|vertex| gadget.cell(vertex)).collect(),
        }
    }

    /// Roughly what one takes in a table, with the path that leads to it.
    fn bytes(&self) -> usize {
        let members: usize = self.sets.iter().map(Vec::len).sum();
        512 + 32
            * (self.edges.len()
                + self.pieces.len()
                + members
                + 2 * self.named_pieces.len()
                + self.cells.len())
    }
}
