//! Embedding: a planar board of degree at most 3, laid into a lattice as an induced subgraph.
//!
//! The method is Tamassia's topology, shape and metrics (SIAM J. Comput. 16, 1987):
//!
//! 1. [`skeleton`]: the junctions, and the chains of edges between them.
//! 2. [`shape`]: a direction for each piece of each chain, with few bends.
//! 3. [`metrics`]: a grid point for each junction and bend, so that nothing crosses and edges are short.
//! 4. [`tiles`]: a block of cells for each grid point. A junction's block also sets parities.

mod flow;
pub(super) mod metrics;
pub(super) mod shape;
mod skeleton;
mod tiles;

use self::skeleton::{Chain, Skeleton};
use self::tiles::{PITCH, Tile};
use super::corridors;
use crate::diagram::cells::cell_name;
use crate::diagram::graph::Graph;
use crate::diagram::lattice::{Cell, Lattice};
use crate::diagram::translate::{Passage, Translator};
use crate::error::ErrorKind;
use crate::games::Setup;
use crate::{Error, Result};

pub(super) const MAX_CELLS: usize = 20_000_000;

/// The parity of a corridor's length, in steps. An odd corridor plays as one edge does, and an even
/// one as two edges in a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Length {
    /// 1, 3, 5, …
    Odd,
    /// 2, 4, 6, …
    Even,
}

impl Length {
    fn shortest(self) -> usize {
        if self == Self::Odd { 1 } else { 2 }
    }
}

/// Lays a board into a lattice. Each edge becomes a corridor, whose length has the parity that `length`
/// gives for its place in the list of edges.
///
/// The vertices keep their numbers, names, pieces and groups, and a shared token's legend follows the
/// corridors. New cells are named as `3,4` is. For a board of `s` vertices and edges, the
/// [area](Graph::area) is at most `2000 s²`.
///
/// The game must be one whose winner odd corridors keep: edge geography, vertex geography under normal
/// play, or Slime Trail. A board that is not planar, or has a degree above 3, is an error. So are
/// parities that the square lattice cannot have: there every cycle is even.
///
/// ```
/// use reductio::diagram::Lattice;
/// use reductio::gadget::{Length, embed};
///
/// let triangle = r#"{"game": "undirected-edge-geography", "start": 1,
///                    "edges": [[1, 2], [2, 3], [3, 1]]}"#.parse()?;
/// let board = embed(&triangle, Lattice::Hex, |_| Length::Odd)?;
/// assert_eq!(board.graph().lattice_fault(Lattice::Hex), None);
/// assert!(embed(&triangle, Lattice::Square, |_| Length::Odd).is_err());
/// # Ok::<(), reductio::Error>(())
/// ```
pub fn embed(board: &Setup, lattice: Lattice, length: impl Fn(usize) -> Length) -> Result<Setup> {
    let graph = board.graph();
    corridors::refuse_if_they_change_the_winner(board)?;
    graph.check_vertices(board.start().into_iter())?;
    let steps: Vec<usize> = (0..graph.edges.len()).map(|edge| length(edge).shortest()).collect();
    let mut embedding = Embedding {
        cells: vec![[0, 0]; graph.names.len()],
        corridors: vec![Vec::new(); graph.edges.len()],
    };
    let (mut left, mut room) = (0, MAX_CELLS);
    for skeleton in Skeleton::of_components(graph, &steps)? {
        let drawing = shape::orthogonal(&skeleton.neighbours())?;
        let points = metrics::grid_points(&drawing, left);
        left = points.iter().map(|point| point[0] + 1).max().unwrap_or(left);
        let routes: Vec<_> =
            skeleton.chains.iter().map(|chain| drawing.route(&chain.nodes, &points)).collect();
        let needed = routes.iter().map(Vec::len).sum::<usize>() * PITCH as usize;
        room = room.checked_sub(needed).ok_or_else(|| {
            let cause = format!("the board would have over {MAX_CELLS} cells, which is the limit");
            Error::of_kind(ErrorKind::TooLarge, cause)
        })?;
        embedding.lay(&skeleton, &points, &routes, lattice, &steps)?;
    }
    Ok(embedding.build(board, lattice))
}

struct Embedding {
    /// Each vertex's cell.
    cells: Vec<Cell>,
    /// Each edge's cells between its ends, from its tail.
    corridors: Vec<Vec<Cell>>,
}

impl Embedding {
    /// `routes` has the grid points of each chain.
    fn lay(
        &mut self,
        skeleton: &Skeleton,
        points: &[Cell],
        routes: &[Vec<Cell>],
        lattice: Lattice,
        steps: &[usize],
    ) -> Result<()> {
        let middles: Vec<Vec<Cell>> =
            routes.iter().map(|route| tiles::passage(lattice, route)).collect();
        // For each end of each chain, the cells after its junction, up to the edge of the block.
        let mut arms: Vec<[Option<Vec<Cell>>; 2]> = vec![[None, None]; routes.len()];
        for (junction, &point) in skeleton.junctions.iter().zip(points) {
            let way_out = |&(chain, end): &(usize, usize)| {
                let route = &routes[chain];
                let next = route[if end == 0 { 1 } else { route.len() - 2 }];
                [next[0] - point[0], next[1] - point[1]]
            };
            let exits: Vec<Cell> = junction.ends.iter().map(way_out).collect();
            let has_the_parities = |tile: &&Tile| {
                let own_arm =
                    |end| junction.ends.iter().position(|&own| own == end).map(|at| &tile.arms[at]);
                let is_right = |&(chain, _): &(usize, usize)| {
                    let arm = |end: usize| own_arm((chain, end)).or(arms[chain][end].as_ref());
                    let wanted = skeleton.chains[chain].shortest(steps);
                    arm(0).zip(arm(1)).is_none_or(|(first, last)| {
                        (first.len() + middles[chain].len() + last.len() + wanted).is_multiple_of(2)
                    })
                };
                let mut stubs = junction.stubs.iter().zip(&tile.arms[exits.len()..]);
                junction.ends.iter().all(is_right)
                    && stubs.all(|(stub, arm)| arm.len() == stub.shortest(steps))
            };
            let choices = tiles::for_junction(lattice, &exits, junction.stubs.len());
            let tile = choices.iter().find(has_the_parities).ok_or_else(|| {
                Error::new(format!("on the {lattice} lattice, no cycle can have such a length"))
            })?;
            let (centre, mut own_arms) = tile.at(point);
            self.cells[junction.vertex] = centre;
            for (stub, arm) in junction.stubs.iter().zip(own_arms.split_off(exits.len())) {
                self.fill(stub, &arm, steps);
            }
            for (&(chain, end), arm) in junction.ends.iter().zip(own_arms) {
                arms[chain][end] = Some(arm);
            }
        }
        for ((chain, middle), ends) in skeleton.chains.iter().zip(middles).zip(arms) {
            let [first, last] = ends.map(Option::unwrap_or_default);
            // The last arm ends on the cell that the middle has reached.
            let home = last.into_iter().rev().skip(1).chain([self.cells[chain.last_vertex()]]);
            let path: Vec<Cell> = first.into_iter().chain(middle).chain(home).collect();
            self.fill(chain, &path, steps);
        }
        Ok(())
    }

    /// Shares out the cells after a chain's first vertex: each edge gets its shortest, and the last the rest.
    fn fill(&mut self, chain: &Chain, mut path: &[Cell], steps: &[usize]) {
        for (place, link) in chain.links.iter().enumerate() {
            let is_last = place + 1 == chain.links.len();
            let (own, rest) = path.split_at(if is_last { path.len() } else { steps[link.edge] });
            let (&end, between) = own.split_last().expect("a chain has room for its edges");
            self.cells[link.to] = end;
            self.corridors[link.edge] = between.to_vec();
            if link.is_backwards {
                self.corridors[link.edge].reverse();
            }
            path = rest;
        }
    }

    fn build(self, board: &Setup, lattice: Lattice) -> Setup {
        let old = board.graph();
        let mut graph =
            Graph { is_directed: old.is_directed, groups: old.groups.clone(), ..Graph::default() };
        graph.set_lattice(lattice);
        for (name, &cell) in old.names.iter().zip(&self.cells) {
            graph.add_cell(name, cell);
        }
        let taken: rustc_hash::FxHashSet<&str> = old.names.iter().map(String::as_str).collect();
        let mut passages = rustc_hash::FxHashMap::default();
        let mut first_edges = vec![0];
        for (&(from, to), corridor) in old.edges.iter().zip(self.corridors) {
            let mut path = vec![from];
            for cell in corridor {
                let mut name = cell_name(cell);
                while taken.contains(name.as_str()) {
                    name.push('\'');
                }
                path.push(graph.add_cell(name, cell));
            }
            path.push(to);
            graph.edges.extend(path.windows(2).map(|step| (step[0], step[1])));
            first_edges.push(graph.edges.len());
            let backwards = (!old.is_directed).then(|| path.iter().rev().copied().collect());
            for route in [path].into_iter().chain(backwards).filter(|_| old.legend.is_some()) {
                let ends = [0, route.len() - 1].map(|end| old.names[route[end]].as_str());
                let passage = Passage { route: Some(route), harmless: Vec::new() };
                passages.entry(ends.into()).or_insert(passage);
            }
        }
        let translator = Translator { names: &graph.names, passages };
        let legend = old.legend().zip(board.start());
        graph.legend =
            legend.and_then(|(legend, start)| translator.legend(legend, &old.names[start]));
        graph.notes = corridors::notes(old, old.names.len()..graph.names.len(), &first_edges);
        Setup { graph, ..board.clone() }
    }
}
