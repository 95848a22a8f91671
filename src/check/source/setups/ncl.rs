//! Nondeterministic Constraint Logic as a source: and/or graphs with no loops.

mod enumeration;
mod random;
mod reach;
mod shrinking;

use itertools::Itertools;

use super::Setups;
use crate::check::source::grown_size;
use crate::check::structure::require_of_graph;
use crate::check::{Enumeration, Source};
use crate::error::excerpt;
use crate::games::puzzle_pieces::MIN_INFLOW;
use crate::games::{Ruleset, Setup};
use crate::reduce::Claim;
use crate::{Error, Random, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Arc {
    tail: usize,
    head: usize,
    weight: u8,
}

impl Arc {
    fn turned(self) -> Self {
        Self { tail: self.head, head: self.tail, ..self }
    }

    fn ends(self) -> [usize; 2] {
        [self.tail, self.head]
    }

    fn renumbered(self, image: impl Fn(usize) -> usize) -> Self {
        Self { tail: image(self.tail), head: image(self.head), ..self }
    }
}

/// Of a graph in which each vertex has three arcs.
fn vertex_count(arcs: &[Arc]) -> usize {
    arcs.len() * 2 / 3
}

fn inflows(arcs: &[Arc]) -> Vec<usize> {
    let mut inflows = vec![0; vertex_count(arcs)];
    arcs.iter().for_each(|arc| inflows[arc.head] += usize::from(arc.weight));
    inflows
}

fn is_legal(arcs: &[Arc]) -> bool {
    inflows(arcs).into_iter().all(|inflow| inflow >= MIN_INFLOW)
}

fn board(arcs: &[Arc], target: usize) -> Setup {
    let mut board = Setup::new(Ruleset::NCL);
    board.graph.fill_to(vertex_count(arcs));
    for arc in arcs {
        board.add_weighted_arc(arc.tail, arc.head, arc.weight);
    }
    board.set_target(target);
    board
}

fn arcs_of(board: &Setup) -> Vec<Arc> {
    let weighted = board.graph().edges().iter().zip(board.weights());
    weighted.map(|(&(tail, head), &weight)| Arc { tail, head, weight }).collect()
}

/// The first vertex that has a loop, or other weights than 1, 1, 2 or 2, 2, 2.
fn misfit(vertex_count: usize, arcs: &[Arc]) -> Option<usize> {
    let mut counts = vec![[0; 2]; vertex_count];
    for arc in arcs {
        if arc.tail == arc.head {
            return Some(arc.tail);
        }
        for end in arc.ends() {
            counts[end][usize::from(arc.weight == 2)] += 1;
        }
    }
    counts.iter().position(|counts| !matches!(counts, [2, 1] | [0, 3]))
}

pub(super) fn require_and_or(board: &Setup) -> Result<()> {
    let names = board.graph().names();
    misfit(names.len(), &arcs_of(board)).map_or(Ok(()), |vertex| {
        let name = excerpt(&names[vertex]);
        Err(Error::new(format!(
            "the source has and/or graphs, and vertex `{name}` has a loop, or other weights than 1, 1, 2 or 2, 2, 2"
        )))
    })
}

/// Boldest step first.
pub(super) fn simpler_graphs(setup: &Setup) -> impl Iterator<Item = Setup> + use<> {
    let is_and_or = require_and_or(setup).is_ok();
    let instance = setup.target().filter(|_| is_and_or).map(|target| (arcs_of(setup), target));
    let steps = instance.into_iter().flat_map(|(arcs, target)| shrinking::steps(arcs, target));
    steps.filter(|arcs| is_legal(arcs)).map(|arcs| board(&arcs, 0))
}

impl Setups {
    pub(super) fn smallest_and_or_graphs(&self) -> Enumeration<Setup> {
        let sizes = [2, 4]
            .into_iter()
            .filter(|size| (self.min_vertices..=self.max_vertices).contains(size));
        let size = match sizes.clone().collect_vec()[..] {
            [4] => "4 vertices, from 4 vertices".to_owned(),
            [.., most] => format!("{most} vertices"),
            [] => String::new(),
        };
        let boards = sizes.flat_map(enumeration::of_size).map(|arcs| board(&arcs, 0));
        Enumeration::new(boards.flat_map(|board| self.admit(board)).collect(), size)
    }

    pub(super) fn random_and_or_graph(&self, random: &mut Random, growth: f64) -> Option<Setup> {
        // Three ends at each vertex make an even number of vertices.
        let (fewest, most) = (self.min_vertices.div_ceil(2).max(1), self.max_vertices / 2);
        if fewest > most {
            return None;
        }
        let vertices = 2 * grown_size(random, growth, fewest, most);
        let claims = self.hereditary_claims();
        // Parallel arcs are few, and growing a graph takes them away.
        let claims = claims.into_iter().filter(|claim| *claim != Claim::Simple).collect_vec();
        let is_allowed = |arcs: &[Arc]| {
            claims.is_empty() || require_of_graph(&claims, board(arcs, 0).graph(), &[]).is_ok()
        };
        let (arcs, target) =
            random::instance(random, vertices, self.must_be_simple(), &is_allowed)?;
        Some(board(&arcs, target))
    }
}
