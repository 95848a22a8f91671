//! Claims: what a proof says about its boards, besides who wins.

use std::fmt;

use super::Polynomial;
use crate::diagram::Lattice;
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
}

impl Claim {
    /// What [`property`](Self::property) can give.
    pub(crate) const PROPERTIES: [&str; 14] = [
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
    ];

    /// The name under which a violation is reported.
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
