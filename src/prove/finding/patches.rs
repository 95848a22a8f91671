//! Every patch of a window with so many cells: its ports, its other vertices, and then its goals.

use std::sync::atomic::Ordering;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::find::{BATCH, Search};
use super::sieve::Sieve;
use super::window::Window;
use crate::gadget::Gadget;
use crate::gadget::cells::Sign;
use crate::game::Player;
use crate::prove::budget::Limit;
use crate::prove::contract::arena::Arena;
use crate::prove::judge::first_found;
use crate::prove::set::{Set, members, only, set_of};

pub(super) struct Patches<'a> {
    pub(super) search: &'a Search<'a>,
    pub(super) window: &'a Window,
    /// Whether a host must be able to join each port from outside the window.
    pub(super) needs_room: bool,
}

/// The cells of a patch that are not goals.
struct Shape<'a> {
    ports: &'a [usize],
    inner: Set,
}

/// The goals that are being placed around one shape.
struct Goals<'a> {
    /// Each goal that might be added: its cell, its owner, and the vertices that it would guard.
    offered: Vec<(usize, Player, Set)>,
    placed: Vec<(usize, Player)>,
    sieve: Option<Sieve<'a>>,
    /// Many placings of goals give the same guards.
    sifted: FxHashMap<[Set; 2], bool>,
}

impl Patches<'_> {
    /// The first patch of so many cells that will do.
    pub(super) fn first_of_size(&self, size: usize) -> Result<Option<Gadget>, Limit> {
        let Search { judge, blank, bounds, .. } = self.search;
        let Some(spare) = size.checked_sub(blank.ports.len()) else { return Ok(None) };
        let most_goals = if blank.has_goals() { spare.min(bounds.max_goals) } else { 0 };
        // Shapes with few vertices are few, so they go first.
        for goals in (spare.saturating_sub(bounds.max_vertices)..=most_goals).rev() {
            for batch in &self.window.placings(blank.ports.len()).chunks(BATCH) {
                judge.budget().keeps_time()?;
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
    ) -> Result<Option<Gadget>, Limit> {
        let (window, port_cells) = (self.window, set_of(ports.iter().copied()));
        // A token never reaches a cell that hangs together with no port.
        let has_token = self.search.blank.game.token_rules().is_some();
        let offered = if has_token { window.beside(port_cells) } else { window.all() };
        let mut try_one = |inner| self.with_shape(&Shape { ports, inner }, goals).transpose();
        window.grow(0, [offered, port_cells], inner, &mut try_one).transpose()
    }

    fn with_shape(&self, shape: &Shape, goals: usize) -> Result<Option<Gadget>, Limit> {
        let Search { judge, blank, bounds, options } = self.search;
        judge.budget().keeps_time()?;
        let cells = shape.cells().collect_vec();
        let all = set_of(cells.iter().copied());
        let degree = |&port: &usize| (self.window.neighbours[port] & all).count_ones() as usize;
        if shape.ports.iter().map(degree).any(|degree| degree > bounds.port_edges) {
            return Ok(None);
        }
        options.progress.fetch_add(1, Ordering::Relaxed);
        let contract = blank.contract.as_ref().filter(|_| judge.holds_to_the_contract());
        let sieve = match contract.filter(|_| blank.has_goals()) {
            Some(contract) => Some(Sieve::new(Arena::new(&self.gadget(shape, &[]), contract)?)),
            None => None,
        };
        let offers = |cell: usize| {
            let touches = |&other: &usize| self.window.neighbours[cell] & only(other) != 0;
            let guarded = set_of(cells.iter().positions(touches));
            Player::BOTH.map(|owner| (cell, owner, guarded))
        };
        let offered = members(self.window.beside(all)).flat_map(offers).collect();
        let mut state = Goals { offered, placed: Vec::new(), sieve, sifted: FxHashMap::default() };
        self.with_goals(shape, &mut state, [0, 0], 0, goals)
    }

    /// Adds `count` more goals, from the offer at `first` on, to those that give these guards.
    fn with_goals(
        &self,
        shape: &Shape,
        goals: &mut Goals,
        guards: [Set; 2],
        first: usize,
        count: usize,
    ) -> Result<Option<Gadget>, Limit> {
        // More guards open no passage.
        if goals.sieve.as_ref().is_some_and(|sieve| !sieve.has_passages(guards)) {
            return Ok(None);
        } else if count == 0 {
            return self.judged(shape, goals, guards);
        }
        for place in first..goals.offered.len() {
            let (cell, owner, guarded) = goals.offered[place];
            let mut more = guards;
            more[owner as usize] |= guarded;
            // Without a goal that guards nothing new, a smaller patch would have done.
            if more == guards || goals.placed.last().is_some_and(|last| last.0 == cell) {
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
        shape: &Shape,
        goals: &mut Goals,
        guards: [Set; 2],
    ) -> Result<Option<Gadget>, Limit> {
        let Search { judge, bounds, .. } = self.search;
        let passes = match (&mut goals.sieve, goals.sifted.get(&guards)) {
            (_, Some(&known)) => known,
            (Some(sieve), None) => sieve.passes(guards, judge.budget())?,
            (None, None) => judge.budget().keeps_time().map(|()| true)?,
        };
        goals.sifted.insert(guards, passes);
        let used = || set_of(shape.cells().chain(goals.placed.iter().map(|goal| goal.0)));
        if !passes || self.needs_room && !self.window.has_room_for_links(shape.ports, used()) {
            return Ok(None);
        }
        let gadget = self.gadget(shape, &goals.placed);
        Ok((bounds.admits(&gadget) && judge.accepts(&gadget)?).then_some(gadget))
    }

    fn gadget(&self, shape: &Shape, goals: &[(usize, Player)]) -> Gadget {
        let ports = shape.ports.iter().enumerate().map(|(place, &cell)| (cell, Sign::Port(place)));
        let inner = members(shape.inner).map(|cell| (cell, Sign::Plain));
        let goals = goals.iter().map(|&(cell, owner)| (cell, Sign::Piece(owner)));
        let cells = ports.chain(inner).chain(goals);
        let cells = cells.map(|(cell, sign)| (self.window.cells[cell], sign)).collect_vec();
        self.search.blank.on_cells(self.window.lattice, &cells)
    }
}

impl Shape<'_> {
    /// In the order of the gadget's vertices.
    fn cells(&self) -> impl Iterator<Item = usize> {
        self.ports.iter().copied().chain(members(self.inner))
    }
}
