//! Links that run side by side on tracks, and are brought into order by crossovers.

use itertools::Itertools;

use super::definition::Gadget;
use super::stamp::{Stampable, Surface};
use crate::diagram::graph::{Graph, Point};
use crate::error::excerpt;
use crate::{Error, Result};

/// An edge as far as it is built.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Link {
    /// The vertex that it has got to.
    pub end: usize,
    /// Its place among the others at their far ends.
    pub rank: usize,
    /// The corners through which its next stretch is drawn.
    pub corners: Vec<Point>,
    /// Whether it is built from its head towards its tail.
    pub(super) is_backwards: bool,
}

impl Link {
    /// A link that starts at `end`.
    pub fn new(end: usize, rank: usize) -> Self {
        Self { end, rank, corners: Vec::new(), is_backwards: false }
    }

    /// Adds the edge from the link's end to a vertex, which becomes its end.
    pub(crate) fn extend_to(&mut self, board: &mut impl Stampable, vertex: usize) {
        let (graph, (from, to)) = (board.surface().graph, self.edge_to(vertex));
        graph.add_edge(from, to);
        if !self.corners.is_empty() {
            graph.set_bends(from, to, std::mem::take(&mut self.corners));
        }
        self.end = vertex;
    }

    pub(super) fn edge_to(&self, vertex: usize) -> (usize, usize) {
        if self.is_backwards { (vertex, self.end) } else { (self.end, vertex) }
    }
}

impl Gadget {
    /// Sorts links by rank, with a copy of this crossover for each swap of two neighbours, and gives
    /// the number of columns that the copies take. Links that were side by side in the plane still
    /// are. `corner` says where the file's origin is drawn, given a column and the upper track.
    ///
    /// The crossover's ports are, in order: one way in, the other, and then their two ways out. If it
    /// has a contract, that says which way out belongs to which way in.
    #[doc(hidden)]
    pub fn sort_links(
        &self,
        board: &mut impl Stampable,
        links: &mut [Link],
        corner: impl Fn(usize, usize) -> Point,
    ) -> Result<usize> {
        let mut crossings = Crossings::new(self, board.surface())?;
        let mut next_column = vec![0; links.len()];
        for count in 2..=links.len() {
            crossings.sink_last(&mut links[..count], |upper| {
                let column = next_column[upper].max(next_column[upper + 1]);
                next_column[upper..=upper + 1].fill(column + 1);
                Some(corner(column, upper))
            });
        }
        Ok(next_column.into_iter().max().unwrap_or(0))
    }

    /// The two ways through a crossover, each as its port in and its port out.
    pub(super) fn lanes(&self) -> Result<[[usize; 2]; 2]> {
        let &[in_a, in_b, out_a, out_b] = &self.ports[..] else {
            let role = excerpt(&self.role);
            return Err(Error::new(format!("`{role}` is no crossover: it must have four ports")));
        };
        let entries = self.contract.iter().flat_map(|contract| &contract.states[0].entries);
        let stated = entries.filter_map(|entry| Some([entry.port, entry.exits.first()?.port]));
        let stated = stated.unique_by(|&[one, other]| (one.min(other), one.max(other)));
        let lanes = stated.collect_array::<2>().filter(|lanes| lanes.iter().flatten().all_unique());
        Ok(lanes.unwrap_or([[in_a, out_a], [in_b, out_b]]))
    }
}

/// Stamps the crossovers of one board.
pub(super) struct Crossings<'a> {
    crossover: &'a Gadget,
    lanes: [[usize; 2]; 2],
    pub(super) board: Surface<'a>,
    prefix: String,
    pub(super) count: usize,
}

impl<'a> Crossings<'a> {
    pub(super) fn new(crossover: &'a Gadget, board: Surface<'a>) -> Result<Self> {
        crossover.refuse_misfit(&board)?;
        let prefix = free_prefix(board.graph);
        Ok(Self { crossover, lanes: crossover.lanes()?, board, prefix, count: 0 })
    }

    /// Moves the last link past those of a higher rank. The others must be in order. `origin` places
    /// a crossover, given the upper of its tracks.
    pub(super) fn sink_last(
        &mut self,
        links: &mut [Link],
        mut origin: impl FnMut(usize) -> Option<Point>,
    ) {
        for upper in (0..links.len() - 1).rev() {
            if links[upper].rank <= links[upper + 1].rank {
                break;
            }
            self.count += 1;
            let (name, origin) = (format!("{}{}", self.prefix, self.count), origin(upper));
            let place = |[dx, dy]: Point| origin.map(|[x, y]| [x + dx, y + dy]);
            let copy = self.crossover.stamp_at(self.board.surface(), &name, &[], place);
            for (link, [way_in, way_out]) in links[upper..].iter_mut().zip(self.lanes) {
                let (near, far) =
                    if link.is_backwards { (way_out, way_in) } else { (way_in, way_out) };
                link.extend_to(&mut self.board, copy.vertices[near]);
                link.end = copy.vertices[far];
            }
            links.swap(upper, upper + 1);
        }
    }
}

fn free_prefix(graph: &Graph) -> String {
    let mut prefix = "crossover-".to_owned();
    while graph.names.iter().any(|name| name.starts_with(&prefix)) {
        prefix.push('-');
    }
    prefix
}
