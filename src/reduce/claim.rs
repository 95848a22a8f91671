//! Claims: what a proof says about its boards, besides who wins, and how a board can break each.

use std::fmt;

use super::Polynomial;
use crate::diagram::{Adjacency, Graph, Lattice};
use crate::games::{Pieces, Setup};
use crate::{Error, Result};

/// A claim about every board that a reduction builds. Arcs count as edges, and a set as a vertex
/// that is joined to its members.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Claim {
    /// `planar`
    Planar,
    /// `bipartite`
    Bipartite,
    /// `simple`: no loop, and no edge twice.
    Simple,
    /// `connected`
    Connected,
    /// `max-degree=3`
    MaxDegree(usize),
    /// `max-set-size=6`
    MaxSetSize(usize),
    /// `uncoloured`: no vertex has a colour at the start.
    Uncoloured,
    /// `first=maker`: that role starts.
    First(String),
    /// `size<=4*n+l^2`: a bound on vertices plus edges, in the instance's sizes.
    Size(Polynomial),
    /// `lattice=hex`: the board lies on that lattice. A board that says so is checked in any case.
    Lattice(Lattice),
    /// `area<=100*l^2`: a bound on the cells of the smallest upright rectangle around a lattice board.
    Area(Polynomial),
    /// `strategy`: the board has a legend. A legend that is there is checked in any case.
    Strategy,
    /// `deviation`: on the intended route, each move that the legend does not declare loses.
    Deviation,
    /// `assumptions`: the board's gadgets are linked as the contracts of their roles assume.
    Assumptions,
    /// `gates`: the parts that the legend names play as the gates of the circuit, so the board has its winner.
    Gates,
}

impl Claim {
    /// What [`property`](Self::property) can give.
    pub(crate) const PROPERTIES: [&str; 15] = [
        "planar",
        "bipartite",
        "simple",
        "connected",
        "max-degree",
        "max-set-size",
        "uncoloured",
        "first",
        "size",
        "lattice",
        "area",
        "strategy",
        "deviation",
        "assumptions",
        "gates",
    ];

    /// The name under which a violation is reported.
    #[doc(hidden)]
    pub fn property(&self) -> &'static str {
        match self {
            Self::Planar => "planar",
            Self::Bipartite => "bipartite",
            Self::Simple => "simple",
            Self::Connected => "connected",
            Self::MaxDegree(_) => "max-degree",
            Self::MaxSetSize(_) => "max-set-size",
            Self::Uncoloured => "uncoloured",
            Self::First(_) => "first",
            Self::Size(_) => "size",
            Self::Lattice(_) => "lattice",
            Self::Area(_) => "area",
            Self::Strategy => "strategy",
            Self::Deviation => "deviation",
            Self::Assumptions => "assumptions",
            Self::Gates => "gates",
        }
    }

    /// Whether a graph that breaks the claim still does with more edges.
    pub(crate) fn is_hereditary(&self) -> bool {
        matches!(
            self,
            Self::Planar
                | Self::Bipartite
                | Self::Simple
                | Self::MaxDegree(_)
                | Self::MaxSetSize(_)
        )
    }
}

impl Claim {
    /// How so many `parts` break a bound on the size, if they do.
    pub(crate) fn excess(
        &self,
        size: usize,
        parts: &str,
        sizes: &[(&str, usize)],
    ) -> Result<Option<String>> {
        let Self::Size(polynomial) = self else { return Ok(None) };
        let bound = polynomial.value(sizes)?;
        Ok((size as u64 > bound)
            .then(|| format!("the board has {size} {parts}, but {polynomial} is {bound}")))
    }

    /// How a board breaks the claim, if it does. `sizes` are those of the instance it was built from.
    pub(crate) fn fault_of_board(
        &self,
        board: &Setup,
        sizes: &[(&str, usize)],
    ) -> Result<Option<String>> {
        Ok(match self {
            Self::Uncoloured if board.ruleset().pieces() != Pieces::Colours => None,
            Self::Uncoloured => board
                .owned
                .first()
                .map(|&(vertex, _)| format!("{} is coloured", board.graph().names()[vertex])),
            Self::First(role) => {
                let roles = board.players().ok_or_else(|| {
                    Error::new(format!(
                        "the claim `{self}` is about roles, and {} has none",
                        board.ruleset()
                    ))
                })?;
                let claimed = Error::choose("role", role, roles, |role| role)?;
                (claimed != roles[0]).then(|| format!("{} starts, not {claimed}", roles[0]))
            }
            _ => self.fault_of_graph(board.graph(), board.start(), sizes)?,
        })
    }

    /// The same, of a graph alone.
    pub(crate) fn fault_of_graph(
        &self,
        graph: &Graph,
        start: Option<usize>,
        sizes: &[(&str, usize)],
    ) -> Result<Option<String>> {
        let incidence = graph.incidence();
        let (adjacency, names) = (|| Adjacency::of(&incidence), incidence.names());
        Ok(match self {
            Self::Planar => {
                (!adjacency().is_planar()).then(|| "the board is not planar".to_owned())
            }
            Self::Bipartite => adjacency().odd_cycle().map(|cycle| {
                let cycle: Vec<&str> =
                    cycle.into_iter().map(|vertex| names[vertex].as_str()).collect();
                format!("the board is not bipartite: it has the odd cycle {}", cycle.join(" "))
            }),
            Self::Simple => adjacency().loop_or_repeat(graph.is_directed()).map(|(from, to)| {
                if from == to {
                    format!("the board is not simple: it has a loop at {}", names[from])
                } else {
                    let (from, to) = (&names[from], &names[to]);
                    format!("the board is not simple: it has two edges from {from} to {to}")
                }
            }),
            Self::Connected if names.is_empty() => None,
            Self::Connected => adjacency().vertex_cut_off_from(start.unwrap_or(0)).map(|vertex| {
                let root = if start.is_some() { "the start" } else { &names[0] };
                format!("the board is not connected: no path joins {} to {root}", names[vertex])
            }),
            // The vertices that stand for sets come last, and `max-set-size` bounds those.
            Self::MaxDegree(bound) => adjacency()
                .vertex_of_degree_above(*bound)
                .filter(|vertex| graph.vertices().contains(vertex))
                .map(|vertex| format!("{} has a degree above {bound}", names[vertex])),
            Self::MaxSetSize(_) if !graph.edges().is_empty() && graph.sets().is_empty() => {
                return Err(Error::new(format!(
                    "the claim `{self}` is about sets, and this board has edges"
                )));
            }
            Self::MaxSetSize(bound) => (1..).zip(graph.sets()).find_map(|(number, set)| {
                let size = itertools::Itertools::unique(set.iter()).count();
                (size > *bound)
                    .then(|| format!("set {number} has {size} vertices, more than {bound}"))
            }),
            Self::Size(_) => self.excess(graph.size(), "vertices and edges", sizes)?,
            Self::Lattice(lattice) => graph.lattice_fault(*lattice),
            Self::Area(polynomial) => match (graph.area(), polynomial.value(sizes)?) {
                (None, _) => Some("the board's positions are not all cells".to_owned()),
                (Some(area), bound) => (area > bound).then(|| {
                    format!("the board has an area of {area}, but {polynomial} is {bound}")
                }),
            },
            // A graph alone cannot break these.
            Self::Uncoloured
            | Self::First(_)
            | Self::Strategy
            | Self::Deviation
            | Self::Assumptions
            | Self::Gates => None,
        })
    }
}

impl std::str::FromStr for Claim {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (name, bound) = text.split_at(text.find(['<', '=', '≤', ':']).unwrap_or(text.len()));
        let bound =
            ["<=", "=", "≤", ":"].iter().find_map(|sign| bound.strip_prefix(sign)).map(str::trim);
        let plain = [
            Self::Planar,
            Self::Bipartite,
            Self::Simple,
            Self::Connected,
            Self::Uncoloured,
            Self::Strategy,
            Self::Deviation,
            Self::Assumptions,
            Self::Gates,
        ];
        match (name.trim().to_ascii_lowercase().as_str(), bound) {
            ("max-degree" | "degree", Some(bound)) => bound
                .parse()
                .map(Self::MaxDegree)
                .map_err(|_| Error::new(format!("the degree `{bound}` is not a whole number"))),
            ("max-set-size" | "set-size", Some(bound)) => bound
                .parse()
                .map(Self::MaxSetSize)
                .map_err(|_| Error::new(format!("the size `{bound}` is not a whole number"))),
            ("first", Some(role)) => Ok(Self::First(role.to_ascii_lowercase())),
            ("uncolored", None) => Ok(Self::Uncoloured),
            ("lattice", Some(name)) => name.parse().map(Self::Lattice),
            ("area", Some(bound)) => bound.parse().map(Self::Area),
            ("size", Some(bound)) => bound.parse().map(Self::Size),
            _ => plain
                .iter()
                .find(|claim| claim.property().eq_ignore_ascii_case(text.trim()))
                .cloned()
                .ok_or_else(|| {
                    Error::unknown(
                        "claim",
                        text,
                        plain.iter().map(Self::property).chain([
                            "max-degree=N",
                            "max-set-size=N",
                            "first=ROLE",
                            "size<=POLYNOMIAL",
                            "lattice=hex",
                            "area<=POLYNOMIAL",
                        ]),
                    )
                }),
        }
    }
}

impl fmt::Display for Claim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::MaxDegree(bound) => write!(f, "max-degree={bound}"),
            Self::MaxSetSize(bound) => write!(f, "max-set-size={bound}"),
            Self::First(role) => write!(f, "first={role}"),
            Self::Lattice(lattice) => write!(f, "lattice={lattice}"),
            Self::Area(bound) => write!(f, "area<={bound}"),
            Self::Size(bound) => write!(f, "size<={bound}"),
            _ => f.write_str(self.property()),
        }
    }
}
