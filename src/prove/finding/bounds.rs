//! The bounds of a search for a gadget.

use itertools::Itertools;

use super::window::Window;
use crate::diagram::Adjacency;
use crate::gadget::Gadget;
use crate::reduce::Claim;
use crate::{Error, Result};

/// The graphs that [`find`](crate::prove::find) goes through.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Bounds {
    /// The most inner vertices. Ports and goals do not count.
    pub max_vertices: usize,
    /// The most edges of the gadget at each port. Guards do not count.
    pub port_edges: usize,
    /// Allows a loop at each vertex, in edge geography.
    pub loops: bool,
    /// Allows each edge twice, in edge geography.
    pub parallel: bool,
    /// The most sets, in a game that has them.
    pub max_sets: usize,
    /// The most goals, in a game that has them.
    pub max_goals: usize,
    /// If present, the gadget is a patch of this window with its ports on the border, and the one
    /// with the fewest cells is sought. Goals are cells too.
    pub window: Option<Window>,
    /// What the gadget's graph must be: see [`can_require`](Self::can_require). `planar` has all ports
    /// on the outer face. A degree counts guards, and the links that a contract allows.
    pub require: Vec<Claim>,
}

impl Bounds {
    /// Simple graphs with so many inner vertices at most, and one edge at each port; or three sets.
    pub fn new(max_vertices: usize) -> Self {
        Self {
            max_vertices,
            port_edges: 1,
            loops: false,
            parallel: false,
            max_sets: 3,
            max_goals: usize::MAX,
            window: None,
            require: Vec::new(),
        }
    }

    /// Every patch of a window.
    pub fn in_window(window: Window) -> Self {
        Self { port_edges: usize::MAX, window: Some(window), ..Self::new(usize::MAX) }
    }

    /// Whether a claim can be tested on a gadget alone.
    pub fn can_require(claim: &Claim) -> bool {
        use Claim::{Bipartite, Connected, MaxDegree, MaxSetSize, Planar, Simple};
        matches!(claim, Planar | Bipartite | Simple | Connected | MaxDegree(_) | MaxSetSize(_))
    }

    pub(super) fn refuse_foreign_claims(&self) -> Result<()> {
        match self.require.iter().find(|claim| !Self::can_require(claim)) {
            Some(claim) => {
                Err(Error::new(format!("the claim `{claim}` is about a whole board, not a gadget")))
            }
            None => Ok(()),
        }
    }

    pub(super) fn admits(&self, gadget: &Gadget) -> bool {
        self.require.iter().all(|claim| meets(gadget, claim))
    }

    /// Whether more vertices and guards might make a gadget that it admits.
    pub(super) fn may_grow(&self, gadget: &Gadget) -> bool {
        self.require.iter().all(|claim| *claim == Claim::Connected || meets(gadget, claim))
    }

    pub(super) fn in_words(&self, like: &Gadget) -> String {
        let claims = self.require.iter().map(|claim| format!(", {claim}")).join("");
        let goals = match self.max_goals {
            _ if !like.has_goals() => String::new(),
            usize::MAX if self.window.is_some() => String::new(),
            usize::MAX => ", with any guards".to_owned(),
            0 => ", with no goal".to_owned(),
            most => format!(", with at most {most} goals"),
        };
        if let Some(window) = &self.window {
            let caps =
                [(self.max_vertices, "inner vertices"), (self.port_edges, "edges at each port")];
            let caps = caps.iter().filter(|cap| cap.0 < usize::MAX);
            let caps = caps.map(|(most, what)| format!(", with at most {most} {what}")).join("");
            let colours = if like.has_colours() { ", uncoloured" } else { "" };
            let is_fixed = super::own_cells::model_of_cells(like).is_some();
            let ports = if is_fixed { "as the model has them" } else { "on the border" };
            return format!("in {window}, with its ports {ports}{colours}{caps}{goals}{claims}");
        }
        if like.has_sets() {
            return format!("among those with at most {} sets{claims}", self.max_sets);
        }
        let graphs = match (like.counts_every_edge(), self.loops, self.parallel) {
            (true, true, true) => "graphs with loops and double edges",
            (true, true, _) => "graphs with loops",
            (true, _, true) => "graphs with double edges",
            _ if like.has_colours() => "simple uncoloured graphs",
            _ => "simple graphs",
        };
        let edges = match self.port_edges {
            1 => "one edge".to_owned(),
            count => format!("{count} edges"),
        };
        format!("among {graphs} with at most {edges} at each port{goals}{claims}")
    }
}

fn meets(gadget: &Gadget, claim: &Claim) -> bool {
    // Each set is a vertex that is joined to its members.
    let (vertices, mut edges) = gadget.with_goal_cells();
    for (set, members) in (vertices..).zip(gadget.sets()) {
        edges.extend(members.iter().map(|&member| (member, set)));
    }
    let hub = vertices + gadget.sets().len();
    let graph = || Adjacency::new(hub, &edges);
    match *claim {
        Claim::Planar => {
            let spokes = gadget.ports.iter().map(|&port| (port, hub));
            Adjacency::new(hub + 1, &edges.iter().copied().chain(spokes).collect_vec()).is_planar()
        }
        Claim::Bipartite => graph().odd_cycle().is_none(),
        Claim::Simple => graph().loop_or_repeat(gadget.is_directed()).is_none(),
        // Play does not pass through a goal.
        Claim::Connected if gadget.patch.is_some() => {
            Adjacency::new(gadget.names().len(), gadget.edges()).vertex_cut_off_from(0).is_none()
        }
        Claim::Connected => graph().vertex_cut_off_from(0).is_none(),
        Claim::MaxDegree(bound) => {
            let graph = graph();
            (0..vertices)
                .all(|vertex| graph.ends_at(vertex).len() + hangers_on(gadget, vertex) <= bound)
        }
        Claim::MaxSetSize(bound) => gadget.sets().iter().all(|set| set.len() <= bound),
        _ => true,
    }
}

/// A vertex's guards, unless goals are cells, and the edges of the host that its contract expects there.
fn hangers_on(gadget: &Gadget, vertex: usize) -> usize {
    let guards = gadget.guards.iter().filter(|_| gadget.patch.is_none());
    let guards = guards.filter(|guard| guard.vertex == vertex).count();
    let contract = gadget.contract.as_ref().filter(|contract| !contract.rules.deletes_edges());
    guards
        + contract.map_or(0, |contract| {
            let is_entered = contract.entries().any(|entry| entry.port == vertex);
            contract.doors_at(vertex).count() + usize::from(is_entered && !contract.doors_lead_in())
        })
}
