//! Uncrossing: making a board planar by putting a crossover wherever two edges cross.
//!
//! The edges that may cross are taken out, and a *hub* is joined to their ends. If that graph is
//! planar, the hub can be blown up to a disc, with those ends around its rim. Each edge is then a
//! chord of the disc, and two chords cross just if their ends alternate. Edges whose ends cannot
//! share one disc get further hubs.

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::definition::Gadget;
use super::links::{Crossings, Link};
use super::stamp::Stampable;
use crate::diagram::embedding::rotations;
use crate::diagram::file::draft::refuse_if_too_large;
use crate::diagram::graph::Graph;
use crate::diagram::structure::Adjacency;
use crate::error::excerpt;
use crate::games::file::read_copies::Admit;
use crate::{Error, Result};

type Edge = (usize, usize);

impl Gadget {
    /// Makes a board planar, with copies of this crossover, and gives their number. Only `edges`
    /// may cross, and only one another; they are indices into the graph's edges. Each becomes a
    /// chain of edges from copy to copy, and keeps its direction. If any copy is needed, the board
    /// loses its positions. For the crossover's ports, see [`sort_links`](Self::sort_links).
    ///
    /// It always succeeds if the ends of `edges` can all lie on one face of the rest. Otherwise it
    /// fills several faces greedily, and may give an error though a drawing exists. After an error
    /// the board is as it was.
    #[doc(hidden)]
    pub fn uncross(&self, board: &mut impl Stampable, edges: &[usize]) -> Result<usize> {
        self.uncross_within(board, edges, &refuse_if_too_large)
    }

    pub(super) fn uncross_within(
        &self,
        board: &mut impl Stampable,
        edges: &[usize],
        admit: Admit,
    ) -> Result<usize> {
        let mut crossings = Crossings::new(self, board.surface())?;
        let graph = &*crossings.board.graph;
        graph.check_vertices(std::iter::empty())?;
        if edges.iter().any(|&edge| edge >= graph.edges.len()) {
            return Err(Error::new("an edge that may cross is not among the board's edges"));
        }
        let [[in_a, out_a], [in_b, out_b]] = self.lanes()?;
        if !self.is_planar_around(&[in_a, in_b, out_a, out_b]) {
            return Err(Error::new(format!(
                "`{}` is no crossover: it cannot be drawn with {} in this order around it",
                excerpt(&self.role),
                self.listed(&[in_a, in_b, out_a, out_b])
            )));
        }
        if Adjacency::of(graph).is_planar() {
            return Ok(0);
        }
        let is_no_loop = |&edge: &usize| graph.edges[edge].0 != graph.edges[edge].1;
        let free: Vec<usize> = edges.iter().copied().unique().filter(is_no_loop).collect();
        let rims = Discs::new(graph, &free).rims(&free)?;
        let pairs: usize = rims.iter().map(|rim| crossing_pairs(rim)).sum();
        admit(
            graph.names.len() + pairs * self.vertex_count(),
            graph.edges.len() + pairs * self.edges().len(),
        )?;
        rims.iter().for_each(|rim| weave(&mut crossings, rim));
        crossings.board.graph.positions.fill(None);
        crossings.board.graph.bends.clear();
        Ok(crossings.count)
    }

    /// Whether the gadget can be drawn with these ports in order on its outer face. A wheel around
    /// it stands for the host: it has only one embedding, and so holds the ports in their order.
    pub(crate) fn is_planar_around(&self, order: &[usize]) -> bool {
        let (hub, edges) = self.with_goal_cells();
        let rim = |place: usize| hub + 1 + place % order.len();
        let spokes = |(place, &port): (usize, &usize)| {
            [port, hub, rim(place + 1)].map(|end| (rim(place), end))
        };
        let wheel = order.iter().enumerate().flat_map(spokes);
        let edges: Vec<Edge> = edges.into_iter().chain(wheel).collect();
        Adjacency::new(hub + 1 + order.len(), &edges).is_planar()
    }
}

/// One end of a chord, on the rim of a disc.
struct End {
    edge: usize,
    vertex: usize,
    /// The place on the rim of the chord's other end.
    other: usize,
}

struct Discs<'a> {
    graph: &'a Graph,
    fixed: Vec<Edge>,
}

impl<'a> Discs<'a> {
    fn new(graph: &'a Graph, free: &[usize]) -> Self {
        let free: FxHashSet<usize> = free.iter().copied().collect();
        let fixed = graph.edges.iter().enumerate().filter(|(edge, _)| !free.contains(edge));
        Self { graph, fixed: fixed.map(|(_, &ends)| ends).collect() }
    }

    /// The fixed edges, and a hub for each disc. The hubs are numbered after the vertices.
    fn with_hubs(&self, discs: &[Vec<usize>]) -> (usize, Vec<Edge>) {
        let mut edges = self.fixed.clone();
        for (hub, chords) in (self.graph.names.len()..).zip(discs) {
            let ends = chords.iter().flat_map(|&edge| <[usize; 2]>::from(self.graph.edges[edge]));
            edges.extend(ends.unique().map(|end| (hub, end)));
        }
        (self.graph.names.len() + discs.len(), edges)
    }

    fn fit(&self, discs: &[Vec<usize>]) -> bool {
        let (vertex_count, edges) = self.with_hubs(discs);
        Adjacency::new(vertex_count, &edges).is_planar()
    }

    /// Puts the edges in the first disc that takes them all, or else in a new one, or else by halves.
    fn put(&self, discs: &mut Vec<Vec<usize>>, edges: &[usize]) -> Result<()> {
        discs.push(Vec::new());
        for disc in 0..discs.len() {
            let before = discs[disc].len();
            discs[disc].extend(edges);
            if self.fit(discs) {
                discs.retain(|chords| !chords.is_empty());
                return Ok(());
            }
            discs[disc].truncate(before);
        }
        discs.pop();
        if let &[edge] = edges {
            let [from, to] = <[usize; 2]>::from(self.graph.edges[edge])
                .map(|end| excerpt(&self.graph.names[end]));
            return Err(Error::new(format!(
                "no way was found to draw the edge from `{from}` to `{to}` \
                 without crossing an edge that may not be crossed"
            )));
        }
        let (first, rest) = edges.split_at(edges.len() / 2);
        self.put(discs, first)?;
        self.put(discs, rest)
    }

    fn rims(&self, free: &[usize]) -> Result<Vec<Vec<End>>> {
        if !self.fit(&[]) {
            return Err(Error::new(
                "the board is not planar even without the edges that may cross",
            ));
        }
        let mut discs = Vec::new();
        self.put(&mut discs, free)?;
        let (vertex_count, edges) = self.with_hubs(&discs);
        let around = rotations(vertex_count, &edges).expect("the discs fit");
        let orders = &around[self.graph.names.len()..];
        Ok(discs.iter().zip(orders).map(|(chords, order)| self.rim(chords, order)).collect())
    }

    /// The ends of the chords, given the vertices' order. Chords that share a vertex do not cross.
    fn rim(&self, chords: &[usize], order: &[usize]) -> Vec<End> {
        let place: FxHashMap<usize, usize> = order.iter().copied().zip(0..).collect();
        let mut ends = Vec::new();
        for &edge in chords {
            let (from, to) = self.graph.edges[edge];
            for (here, there) in [(from, to), (to, from)] {
                let behind = (order.len() + place[&here] - place[&there]) % order.len();
                // Parallel chords are nested, so they come in opposite orders at their two ends.
                let nesting = if place[&here] < place[&there] { edge } else { usize::MAX - edge };
                ends.push((place[&here], behind, nesting, edge, here));
            }
        }
        ends.sort_unstable();
        let mut rim: Vec<End> = Vec::new();
        let mut first_end = FxHashMap::default();
        for (here, (.., edge, vertex)) in ends.into_iter().enumerate() {
            let other = *first_end.entry(edge).or_insert(here);
            rim.push(End { edge, vertex, other });
            rim[other].other = here;
            rim[here].other = other;
        }
        rim
    }
}

/// The number of pairs of chords whose ends alternate.
fn crossing_pairs(rim: &[End]) -> usize {
    let mut open = roaring::RoaringBitmap::new();
    let mut pairs = 0;
    for (here, end) in rim.iter().enumerate() {
        if end.other > here {
            pairs += open.range_cardinality(here as u32..end.other as u32) as usize;
            open.insert(end.other as u32);
        }
    }
    pairs
}

/// Walks around the rim with a stack of the chords that have begun. The next to end is on top.
fn weave(crossings: &mut Crossings, rim: &[End]) {
    let mut open: Vec<Link> = Vec::new();
    for (here, end) in rim.iter().enumerate() {
        if end.other > here {
            let is_backwards = crossings.board.graph.edges[end.edge].0 != end.vertex;
            open.push(Link { is_backwards, ..Link::new(end.vertex, rim.len() - end.other) });
            crossings.sink_last(&mut open, |_| None);
        } else {
            // The last stretch takes the edge's place, so that no other edge is renumbered.
            let link = open.pop().expect("the chord has begun");
            crossings.board.graph.edges[end.edge] = link.edge_to(end.vertex);
        }
    }
}
