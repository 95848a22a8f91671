//! Impartial placement games in normal play, such as Node Kayles, by their nimbers.
//!
//! By Sprague and Grundy, the nimber of a sum is the exclusive or of its components' nimbers, and the
//! mover loses exactly at 0. A position has the least nimber that none of its options has. So one whose
//! nimber is at least n has nimber n unless an option has, and the first such option ends the search.
//! The largest component of a sum is only asked whether it cancels the others.

use std::ops::Range;
use std::panic::{RefUnwindSafe, UnwindSafe};

use super::PlacementSolver;
use super::conflicts::{Conflicts, Matrix};
use super::placement::Placement;
use super::symmetry::Symmetries;
use crate::game::{FactGame, Game, Outcome};
use crate::limits::Meter;
use crate::solve::bits::{Bits, with_width};
use crate::solve::likeness::{Like, Likeness};
use crate::solve::recursion::{level_bytes, spend_steps, with_stack};
use crate::solve::table::Table;

/// The sizes of component for which it pays to split every option, and look it up, before any is searched.
const LOOKAHEAD_SIZES: Range<usize> = 10..64;

/// A search for each part of the board, the largest last.
pub(crate) struct NimSum(Vec<Box<dyn Part>>);

trait Part: Send + Sync + UnwindSafe + RefUnwindSafe {
    fn nimber(&mut self, game: &FactGame, meter: &mut Meter) -> Option<usize>;

    fn has_nimber(&mut self, game: &FactGame, nimber: usize, meter: &mut Meter) -> Option<bool>;
}

impl NimSum {
    /// A solver for the game, if it is an impartial placement game in normal play.
    pub(crate) fn recognise(game: &FactGame, memory: usize) -> Option<Self> {
        Self::of(&Placement::of(game.book()).filter(Placement::is_normal_play)?, memory)
    }

    /// A solver for a game in normal play, if it is impartial and no part is too large.
    pub(super) fn of(placement: &Placement, memory: usize) -> Option<Self> {
        let impartial = |part| Conflicts::among(part).filter(Conflicts::is_impartial);
        let mut parts: Vec<_> =
            placement.parts().into_iter().map(impartial).collect::<Option<_>>()?;
        parts.sort_by_key(Conflicts::len);
        let need = |part: &Conflicts| part.len().pow(3) as f64;
        let total: f64 = parts.iter().map(need).sum();
        let search = |part: &Conflicts| -> Box<dyn Part> {
            let share = (memory as f64 * need(part) / total) as usize;
            with_width!(part.len(), W => Box::new(NimberSearch::<W>::new(part, share)))
        };
        Some(Self(parts.iter().map(search).collect()))
    }

    /// The nimber of the game's position; `None` at a limit.
    pub(crate) fn nimber(&mut self, game: &FactGame, meter: &mut Meter) -> Option<usize> {
        add_up(&mut self.0, game, meter)
    }
}

fn add_up(parts: &mut [Box<dyn Part>], game: &FactGame, meter: &mut Meter) -> Option<usize> {
    parts.iter_mut().try_fold(0, |sum, part| Some(sum ^ part.nimber(game, meter)?))
}

impl PlacementSolver for NimSum {
    fn outcome(&mut self, game: &FactGame, meter: &mut Meter) -> Option<Outcome> {
        let (largest, others) = self.0.split_last_mut().expect("a move is left");
        let rest = add_up(others, game, meter)?;
        let is_lost = largest.has_nimber(game, rest, meter)?;
        Some(Outcome::win_for(if is_lost { game.mover().opponent() } else { game.mover() }))
    }
}

/// What is known of a component's nimber. The greater of two says more.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Bound {
    at_least: u16,
    is_exact: bool,
}

struct NimberSearch<const W: usize> {
    matrix: Matrix<W>,
    bounds: Table<Bits<W>, Bound>,
    likeness: Likeness<Bits<W>>,
    symmetries: Symmetries<W>,
}

impl<const W: usize> Part for NimberSearch<W> {
    fn nimber(&mut self, game: &FactGame, meter: &mut Meter) -> Option<usize> {
        let live = self.matrix.live(game);
        with_stack::<W, _>(live.len(), || {
            let (largest, rest) = self.split(live, meter)?;
            Some(rest ^ self.nimber_of(largest, meter)?)
        })
    }

    fn has_nimber(&mut self, game: &FactGame, nimber: usize, meter: &mut Meter) -> Option<bool> {
        let live = self.matrix.live(game);
        with_stack::<W, _>(live.len(), || self.equals(live, nimber, meter))
    }
}

impl<const W: usize> NimberSearch<W> {
    fn new(conflicts: &Conflicts, memory: usize) -> Self {
        let matrix = Matrix::new(conflicts);
        Self {
            symmetries: Symmetries::of(&matrix),
            matrix,
            bounds: Table::new(memory / 2),
            likeness: Likeness::new(memory / 2, 0),
        }
    }

    /// Whether the position with these live moves has this nimber.
    fn equals(&mut self, live: Bits<W>, nimber: usize, meter: &mut Meter) -> Option<bool> {
        if nimber == 0 && self.can_be_swept(live) {
            return spend_steps::<W>(meter, 2).map(|()| false);
        }
        let (largest, rest) = self.split(live, meter)?;
        let wanted = nimber ^ rest;
        // No nimber exceeds the number of moves.
        Some(wanted <= largest.len() && self.nimber_up_to(largest, wanted, meter)? == wanted)
    }

    /// Whether one move kills all the others.
    fn can_be_swept(&self, live: Bits<W>) -> bool {
        let mut candidates = live;
        while let Some(mv) = candidates.first() {
            let Some(survivor) = (live - self.matrix.kills[mv]).first() else { return true };
            candidates &= self.matrix.killers[survivor];
        }
        false
    }

    /// The largest component, and the nimber of all the others.
    fn split(&mut self, mut live: Bits<W>, meter: &mut Meter) -> Option<(Bits<W>, usize)> {
        let (mut rest, mut steps) = (0, 0);
        let mut largest = self.matrix.take_component(&mut live, &mut steps).unwrap_or(Bits::EMPTY);
        while let Some(mut component) = self.matrix.take_component(&mut live, &mut steps) {
            if component.len() > largest.len() {
                std::mem::swap(&mut component, &mut largest);
            }
            rest ^= self.nimber_of(component, meter)?;
        }
        spend_steps::<W>(meter, steps)?;
        Some((largest, rest))
    }

    fn nimber_of(&mut self, component: Bits<W>, meter: &mut Meter) -> Option<usize> {
        self.nimber_up_to(component, usize::MAX, meter)
    }

    /// A component's nimber if that is at most `limit`, and otherwise some number above the limit.
    fn nimber_up_to(
        &mut self,
        component: Bits<W>,
        limit: usize,
        meter: &mut Meter,
    ) -> Option<usize> {
        let size = component.len();
        if size <= 1 {
            return Some(size);
        }
        let component = self.symmetries.least(component);
        let is_enough = |bound: Bound| bound.is_exact || usize::from(bound.at_least) > limit;
        let mut bound = self.bounds.get(&component).unwrap_or_default();
        if is_enough(bound) {
            return Some(bound.at_least.into());
        }
        let Like { position, distinct } = self.matrix.like(component, &mut self.likeness, meter)?;
        if position != component {
            let of_like = self.bounds.get(&position).unwrap_or_default();
            bound = bound.max(of_like);
        }
        if !is_enough(bound) {
            let before = meter.nodes();
            while !is_enough(bound) {
                bound.is_exact = !meter.deeper(level_bytes::<W>(size), |meter| {
                    self.has_option(position, distinct, bound.at_least.into(), meter)
                })?;
                bound.at_least += u16::from(!bound.is_exact);
            }
            self.likeness.searched(size, meter.nodes() - before);
            self.bounds.insert(position, 0, bound);
        }
        if position != component {
            self.bounds.insert(component, 0, bound);
        }
        Some(bound.at_least.into())
    }

    /// Whether one of the moves leads to this nimber. Small options are the cheapest to settle.
    fn has_option(
        &mut self,
        live: Bits<W>,
        moves: Bits<W>,
        nimber: usize,
        meter: &mut Meter,
    ) -> Option<bool> {
        spend_steps::<W>(meter, moves.len())?;
        let mut by_size = Vec::with_capacity(moves.len());
        // Wide sets make a split cost more than it saves.
        if W <= 2 && LOOKAHEAD_SIZES.contains(&live.len()) {
            let mut options = Vec::with_capacity(moves.len());
            for mv in moves.iter() {
                let (largest, rest) = self.split(live - self.matrix.kills[mv], meter)?;
                options.push((mv, self.symmetries.least(largest), nimber ^ rest, Bound::default()));
            }
            // In a loop of their own, the table's reads overlap.
            for (_, largest, _, bound) in &mut options {
                *bound = self.bounds.get(largest).unwrap_or_default();
            }
            for (mv, largest, wanted, bound) in options {
                let at_least = usize::from(bound.at_least);
                if bound.is_exact && at_least == wanted {
                    return Some(true);
                } else if !bound.is_exact && at_least <= wanted {
                    by_size.push((largest.len() as u16, mv as u16));
                }
            }
        } else {
            let size_after = |mv: usize| (live - self.matrix.kills[mv]).len() as u16;
            by_size.extend(moves.iter().map(|mv| (size_after(mv), mv as u16)));
        }
        by_size.sort_unstable();
        for (_, mv) in by_size {
            if self.equals(live - self.matrix.kills[usize::from(mv)], nimber, meter)? {
                return Some(true);
            }
        }
        Some(false)
    }
}
