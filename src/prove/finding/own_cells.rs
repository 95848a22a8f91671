//! Every patch of a window, in a game of one's own whose model is a patch too. The host must fit both,
//! so the ports lie as the model's do. Such rules may tell left from right, so no symmetry is used.

use itertools::Itertools;

use super::finder::{BATCH, GadgetSearch};
use super::window::Window;
use crate::diagram::lattice::Cell;
use crate::gadget::Gadget;
use crate::gadget::cells::Sign;
use crate::prove::budget::Stop;
use crate::prove::judge::first_found;
use crate::{Error, Result};

pub(super) fn model_of_cells(like: &Gadget) -> Option<&Gadget> {
    like.model.as_deref().filter(|model| model.is_played_on_cells())
}

pub(super) fn refuse_misfit(model: &Gadget, window: &Window) -> Result<()> {
    match &model.patch {
        Some(patch) if patch.lattice != window.lattice => {
            Err(Error::new(format!("the model lies on the {} lattice", patch.lattice)))
        }
        _ if placings(model, window).is_empty() => {
            Err(Error::new(format!("the model's ports do not fit in {window}")))
        }
        _ => Ok(()),
    }
}

/// Keeps `size` at the number of cells being searched.
pub(super) fn smallest(
    finder: &GadgetSearch,
    model: &Gadget,
    window: &Window,
    size: &mut usize,
) -> Result<Option<Gadget>, Stop> {
    let GadgetSearch { judge, blank, bounds, .. } = *finder;
    for inner in 0..=bounds.max_vertices.min(window.cells.len() - blank.ports.len()) {
        *size = blank.ports.len() + inner;
        for ports in placings(model, window) {
            let try_one = |inner: &Vec<Cell>| {
                let beside = |&port: &Cell| {
                    inner.iter().chain(&ports).filter(|&&it| window.lattice.joins(port, it)).count()
                };
                if ports.iter().any(|port| beside(port) > bounds.port_edges) {
                    return Ok(None);
                }
                let signs =
                    ports.iter().enumerate().map(|(place, &cell)| (cell, Sign::Port(place)));
                let cells =
                    signs.chain(inner.iter().map(|&cell| (cell, Sign::Plain))).collect_vec();
                finder.judged(blank.on_cells(window.lattice, &cells))
            };
            let others = window.cells.iter().copied().filter(|cell| !ports.contains(cell));
            for batch in &others.combinations(inner).chunks(BATCH) {
                if let Some(found) = first_found(judge, &batch.collect_vec(), try_one)? {
                    return Ok(Some(found));
                }
            }
        }
    }
    Ok(None)
}

/// The cells of the ports, for each way to move them into the window.
fn placings(model: &Gadget, window: &Window) -> Vec<Vec<Cell>> {
    let ports = model.ports.iter().map(|&port| model.cell(port)).collect_vec();
    let moved = |&[x, y]: &Cell| {
        ports
            .iter()
            .map(|port| [x + port[0] - ports[0][0], y + port[1] - ports[0][1]])
            .collect_vec()
    };
    let fits = |cells: &Vec<Cell>| cells.iter().all(|cell| window.cells.contains(cell));
    window.cells.iter().map(moved).filter(fits).collect()
}
