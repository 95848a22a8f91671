//! Synthesis: every graph by size, until a judge accepts one.

use super::bounds::Bounds;
use super::finder::GadgetSearch;
use super::{families, graphs, own_cells, patches};
use crate::gadget::Gadget;
use crate::prove::discovery::{Discovery, SearchResult};
use crate::prove::harness::{Harness, HarnessJudge};
use crate::prove::options::Options;
use crate::prove::proving::prover_for_search;
use crate::{Error, Result, check};

/// The gadget with the fewest inner vertices, or in a window the fewest cells, that is proved to do
/// `like`'s job.
///
/// Nothing of `like`'s graph is used. The search runs on all cores, and its result does not depend on them.
pub fn find(like: &Gadget, bounds: &Bounds, options: &Options) -> Result<Discovery> {
    // An error in the contract should point into the file that states it.
    let judge_of_like = prover_for_search(like, options)?;
    let blank = &blank(like)?;
    let judge =
        &*if like.is_by_example() { judge_of_like } else { prover_for_search(blank, options)? };
    if like.is_played_on_cells() && like.model.is_some() && bounds.window.is_none() {
        return Err(Error::new(
            "the model is made of cells, so give a lattice and a window to search in",
        ));
    }
    search(&GadgetSearch { judge, blank, bounds, options })?.by_proof(judge, blank)
}

/// As [`find`], for a gadget with which a reduction agrees. That proves nothing.
pub fn find_against(
    like: &Gadget,
    bounds: &Bounds,
    harness: &Harness,
    options: &Options,
) -> Result<Discovery<check::Verdict>> {
    let blank = &blank(like)?;
    let (judge, _) = HarnessJudge::starting_from(blank, harness, options)?;
    Ok(search(&GadgetSearch { judge: &judge, blank, bounds, options })?.by_harness(&judge))
}

/// The role's ports and nothing else. Reading it as a file fits the contract to the new numbering.
fn blank(like: &Gadget) -> Result<Gadget> {
    let blank = like.blank();
    Ok(Gadget { contract: blank.read_back()?.contract, ..blank })
}

fn search(finder: &GadgetSearch) -> Result<SearchResult> {
    let GadgetSearch { judge, blank, bounds, .. } = *finder;
    bounds.refuse_foreign_claims()?;
    let (mut size, mut remark) = (0, "");
    let (found, [unit, title], most) = if let Some(window) = &bounds.window {
        blank.refuse_unless_fit_for_cells()?;
        let found = match own_cells::model_of_cells(blank) {
            Some(model) => {
                own_cells::refuse_misfit(model, window)?;
                own_cells::smallest(finder, model, window, &mut size)
            }
            None => patches::smallest(finder, window, &mut size, &mut remark),
        };
        (found, ["cells", "Cells"], window.cells.len())
    } else {
        let smallest = if blank.has_sets() { families::smallest } else { graphs::smallest };
        (smallest(finder, &mut size), ["inner vertices", "Inner vertices"], bounds.max_vertices)
    };
    let (role, among, acceptance) = (blank.role(), bounds.in_words(blank), judge.acceptance());
    let none =
        |size: usize| format!("No `{role}` with at most {size} {unit} {acceptance}, {among}.");
    let summary = match (&found, size) {
        (Ok(Some(_)), _) => {
            format!("The smallest `{role}` that {acceptance}, {among}. {title}: {size}.{remark}")
        }
        (Ok(None), _) => none(most),
        (Err(stop), 0) => format!("Stopped before any size was done: {stop}."),
        (Err(stop), _) => format!("Stopped: {stop}. {}", none(size - 1)),
    };
    Ok(SearchResult::new(found.map(|found| found.map(|gadget| judge.with_play(gadget))), summary))
}
