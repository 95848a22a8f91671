//! Every patch of a window with so many cells: its ports, its other vertices, and then its goals.

use std::sync::atomic::Ordering;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::filter::GuardFilter;
use super::finder::{BATCH, GadgetSearch};
use super::window::Window;
use crate::gadget::Gadget;
use crate::gadget::cells::Sign;
use crate::game::Player;
use crate::prove::budget::Stop;
use crate::prove::contract::arena::GadgetArena;
use crate::prove::judge::first_found;
use crate::prove::set::{Set, members, only, set_of};

/// Keeps `cells` at the size being searched. Of the smallest patches, one that a host can join is
/// better. If none is found, `remark` says so.
pub(super) fn smallest(
    finder: &GadgetSearch,
    window: &Window,
    cells: &mut usize,
    remark: &mut &str,
) -> Result<Option<Gadget>, Stop> {
    let patches = |needs_room| Patches { finder, window, needs_room };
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

struct Patches<'a> {
    finder: &'a GadgetSearch<'a>,
    window: &'a Window,
    /// Whether a host must be able to join each port from outside the window.
    needs_room: bool,
}

/// The cells of a patch that are not goals.
struct Footprint<'a> {
    ports: &'a [usize],
    inner: Set,
}

/// A goal that might be added.
#[derive(Clone, Copy)]
struct Offer {
    cell: usize,
    owner: Player,
    /// The vertices that it would guard.
    guarded: Set,
}

/// The goals that are being placed around one shape.
struct Goals<'a> {
    offered: Vec<Offer>,
    placed: Vec<(usize, Player)>,
    filter: Option<GuardFilter<'a>>,
    /// Many placings of goals give the same guards.
    verdicts: FxHashMap<[Set; 2], bool>,
}

impl Patches<'_> {
    /// The first patch of so many cells that will do.
    fn first_of_size(&self, size: usize) -> Result<Option<Gadget>, Stop> {
        let GadgetSearch { judge, blank, bounds, .. } = self.finder;
        let Some(spare) = size.checked_sub(blank.ports.len()) else { return Ok(None) };
        let most_goals = if blank.has_goals() { spare.min(bounds.max_goals) } else { 0 };
        // Shapes with few vertices are few, so they go first.
        for goals in (spare.saturating_sub(bounds.max_vertices)..=most_goals).rev() {
            for batch in &self.window.placings(blank.ports.len()).chunks(BATCH) {
                judge.budget().check_clock()?;
                let try_one = |ports: &Vec<usize>| self.with_ports(ports, spare - goals, goals);
                if let Some(found) = first_found(*judge, &batch.flatten().collect_vec(), try_one)? {
                    return Ok(Some(found));
                }
            }
        }
        Ok(None)
    }

    fn with_ports(
        &self,
        ports: &[usize],
        inner: usize,
        goals: usize,
    ) -> Result<Option<Gadget>, Stop> {
        let (window, port_cells) = (self.window, set_of(ports.iter().copied()));
        let offered = if self.finder.needs_attached_vertices() {
            window.beside(port_cells)
        } else {
            window.all()
        };
        let mut try_one = |inner| self.with_shape(&Footprint { ports, inner }, goals).transpose();
        window.grow(0, [offered, port_cells], inner, &mut try_one).transpose()
    }

    fn with_shape(&self, shape: &Footprint, goals: usize) -> Result<Option<Gadget>, Stop> {
        let GadgetSearch { judge, blank, bounds, options } = self.finder;
        judge.budget().check_clock()?;
        let cells = shape.cells().collect_vec();
        let all = set_of(cells.iter().copied());
        let degree = |&port: &usize| (self.window.neighbours[port] & all).count_ones() as usize;
        if shape.ports.iter().map(degree).any(|degree| degree > bounds.port_edges) {
            return Ok(None);
        }
        options.progress.fetch_add(1, Ordering::Relaxed);
        let contract = blank.contract.as_ref().filter(|_| judge.holds_to_the_contract());
        let filter = match contract.filter(|_| blank.has_goals()) {
            Some(contract) => {
                Some(GuardFilter::new(GadgetArena::new(&self.gadget(shape, &[]), contract)?))
            }
            None => None,
        };
        let offers = |cell: usize| {
            let touches = |&other: &usize| self.window.neighbours[cell] & only(other) != 0;
            let guarded = set_of(cells.iter().positions(touches));
            Player::BOTH.map(|owner| Offer { cell, owner, guarded })
        };
        let offered = members(self.window.beside(all)).flat_map(offers).collect();
        let mut state =
            Goals { offered, placed: Vec::new(), filter, verdicts: FxHashMap::default() };
        self.with_goals(shape, &mut state, [0, 0], 0, goals)
    }

    /// Adds `count` more goals, from the offer at `first` on, to those that give these guards.
    fn with_goals(
        &self,
        shape: &Footprint,
        goals: &mut Goals,
        guards: [Set; 2],
        first: usize,
        count: usize,
    ) -> Result<Option<Gadget>, Stop> {
        // More guards open no passage.
        if goals.filter.as_ref().is_some_and(|filter| !filter.has_passages(guards)) {
            return Ok(None);
        } else if count == 0 {
            return self.judged(shape, goals, guards);
        } else if count > 1 {
            self.finder.judge.budget().check_clock()?;
        }
        for place in first..goals.offered.len() {
            let Offer { cell, owner, guarded } = goals.offered[place];
            let mut more = guards;
            more[owner as usize] |= guarded;
            // Without a goal that guards nothing new, a smaller patch would have done.
            if more == guards || goals.placed.last().is_some_and(|&(last, _)| last == cell) {
                continue;
            }
            goals.placed.push((cell, owner));
            let found = self.with_goals(shape, goals, more, place + 1, count - 1)?;
            goals.placed.pop();
            if found.is_some() {
                return Ok(found);
            }
        }
        Ok(None)
    }

    fn judged(
        &self,
        shape: &Footprint,
        goals: &mut Goals,
        guards: [Set; 2],
    ) -> Result<Option<Gadget>, Stop> {
        let GadgetSearch { judge, bounds, .. } = self.finder;
        let passes = match (&mut goals.filter, goals.verdicts.get(&guards)) {
            (_, Some(&known)) => known,
            (Some(filter), None) => filter.passes(guards, judge.budget())?,
            (None, None) => judge.budget().check_clock().map(|()| true)?,
        };
        goals.verdicts.insert(guards, passes);
        let used = || set_of(shape.cells().chain(goals.placed.iter().map(|&(cell, _)| cell)));
        if !passes || self.needs_room && !self.window.has_room_for_links(shape.ports, used()) {
            return Ok(None);
        }
        let gadget = self.gadget(shape, &goals.placed);
        if bounds.admits(&gadget) { self.finder.with_any_pieces(gadget) } else { Ok(None) }
    }

    fn gadget(&self, shape: &Footprint, goals: &[(usize, Player)]) -> Gadget {
        let ports = shape.ports.iter().enumerate().map(|(place, &cell)| (cell, Sign::Port(place)));
        let inner = members(shape.inner).map(|cell| (cell, Sign::Plain));
        let goals = goals.iter().map(|&(cell, owner)| (cell, Sign::Piece(owner)));
        let cells = ports.chain(inner).chain(goals);
        let cells = cells.map(|(cell, sign)| (self.window.cells[cell], sign)).collect_vec();
        self.finder.blank.on_cells(self.window.lattice, &cells)
    }
}

impl Footprint<'_> {
    /// In the order of the gadget's vertices.
    fn cells(&self) -> impl Iterator<Item = usize> {
        self.ports.iter().copied().chain(members(self.inner))
    }
}
