//! Testing a structural claim on a board.

use super::Violation;
use crate::diagram::{Adjacency, Graph};
use crate::games::{Pieces, Setup};
use crate::reduce::{Claim, Notation};
use crate::{Error, Result};

/// Whether a claim is about the intended play, and so not about a board's structure.
pub(super) fn is_about_play(claim: &Claim) -> bool {
    matches!(claim, Claim::Strategy | Claim::Deviation)
}

/// The violation, if the board breaks the claim. `sizes` are those of the instance it was built from.
pub(super) fn test(
    claim: &Claim,
    notation: &Notation,
    sizes: &[(&str, usize)],
) -> Result<Option<Violation>> {
    let fault = match (claim, notation.graph(), notation.size()) {
        (Claim::Uncoloured | Claim::First(_), ..) => {
            let board = notation.board().filter(|board| !board.states_its_rules());
            let cause = || format!("the claim `{claim}` is about the board of a named game");
            fault_of_board(claim, board.ok_or_else(|| Error::new(cause()))?, sizes)?
        }
        (Claim::Size(_), None, Some(size)) => {
            excess(claim, size, "facts, rules and mentions of a fact", sizes)?
        }
        (_, Some(graph), _) => fault(claim, graph, notation.start(), sizes)?,
        (_, None, _) => {
            let cause = format!("the claim `{claim}` is about a graph, and this game has none");
            return Err(Error::new(cause));
        }
    };
    Ok(fault.map(|message| Violation::new(claim.property(), message)))
}

/// The first violation, as an error.
pub(super) fn require_all(claims: &[Claim], setup: &Setup, sizes: &[(&str, usize)]) -> Result<()> {
    for claim in claims {
        if let Some(fault) = fault_of_board(claim, setup, sizes)? {
            return Err(Error::new(fault));
        }
    }
    Ok(())
}

/// The same, of a graph that is no game's board.
pub(super) fn require_of_graph(
    claims: &[Claim],
    graph: &Graph,
    sizes: &[(&str, usize)],
) -> Result<()> {
    for claim in claims {
        if let Some(fault) = fault(claim, graph, None, sizes)? {
            return Err(Error::new(fault));
        }
    }
    Ok(())
}

/// The edges of a subdivided K5 or K3,3, by the names of their ends; none if the graph is planar.
pub(super) fn kuratowski_edges(graph: &Graph) -> Vec<[String; 2]> {
    let graph = graph.incidence();
    let edges = Adjacency::of(&graph).kuratowski_subgraph().unwrap_or_default();
    edges.into_iter().map(|(from, to)| [from, to].map(|end| graph.names()[end].clone())).collect()
}

fn excess(
    claim: &Claim,
    size: usize,
    parts: &str,
    sizes: &[(&str, usize)],
) -> Result<Option<String>> {
    let Claim::Size(polynomial) = claim else { return Ok(None) };
    let bound = polynomial.value(sizes)?;
    Ok((size as u64 > bound)
        .then(|| format!("the board has {size} {parts}, but {polynomial} is {bound}")))
}

fn fault_of_board(claim: &Claim, board: &Setup, sizes: &[(&str, usize)]) -> Result<Option<String>> {
    Ok(match claim {
        Claim::Uncoloured if board.ruleset().pieces() != Pieces::Colours => None,
        Claim::Uncoloured => board
            .owned
            .first()
            .map(|&(vertex, _)| format!("{} is coloured", board.graph().names()[vertex])),
        Claim::First(role) => {
            let roles = board.players().ok_or_else(|| {
                Error::new(format!(
                    "the claim `{claim}` is about roles, and {} has none",
                    board.ruleset()
                ))
            })?;
            let claimed = Error::choose("role", role, roles, |role| role)?;
            (claimed != roles[0]).then(|| format!("{} starts, not {claimed}", roles[0]))
        }
        _ => fault(claim, board.graph(), board.start(), sizes)?,
    })
}

fn fault(
    claim: &Claim,
    graph: &Graph,
    start: Option<usize>,
    sizes: &[(&str, usize)],
) -> Result<Option<String>> {
    let incidence = graph.incidence();
    let (adjacency, names) = (|| Adjacency::of(&incidence), incidence.names());
    Ok(match claim {
        Claim::Planar => (!adjacency().is_planar()).then(|| "the board is not planar".to_owned()),
        Claim::Bipartite => adjacency().odd_cycle().map(|cycle| {
            let cycle: Vec<&str> = cycle.into_iter().map(|vertex| names[vertex].as_str()).collect();
            format!("the board is not bipartite: it has the odd cycle {}", cycle.join(" "))
        }),
        Claim::Simple => adjacency().loop_or_repeat(graph.is_directed()).map(|(from, to)| {
            if from == to {
                format!("the board is not simple: it has a loop at {}", names[from])
            } else {
                let (from, to) = (&names[from], &names[to]);
                format!("the board is not simple: it has two edges from {from} to {to}")
            }
        }),
        Claim::Connected if names.is_empty() => None,
        Claim::Connected => adjacency().vertex_cut_off_from(start.unwrap_or(0)).map(|vertex| {
            let root = if start.is_some() { "the start" } else { &names[0] };
            format!("the board is not connected: no path joins {} to {root}", names[vertex])
        }),
        // The vertices that stand for sets come last, and `max-set-size` bounds those.
        Claim::MaxDegree(bound) => adjacency()
            .vertex_of_degree_above(*bound)
            .filter(|vertex| graph.vertices().contains(vertex))
            .map(|vertex| format!("{} has a degree above {bound}", names[vertex])),
        Claim::MaxSetSize(_) if !graph.edges().is_empty() && graph.sets().is_empty() => {
            return Err(Error::new(format!(
                "the claim `{claim}` is about sets, and this board has edges"
            )));
        }
        Claim::MaxSetSize(bound) => (1..).zip(graph.sets()).find_map(|(number, set)| {
            let size = itertools::Itertools::unique(set.iter()).count();
            (size > *bound).then(|| format!("set {number} has {size} vertices, more than {bound}"))
        }),
        Claim::Size(_) => excess(claim, graph.size(), "vertices and edges", sizes)?,
        Claim::Lattice(lattice) => graph.lattice_fault(*lattice),
        Claim::Area(polynomial) => match (graph.area(), polynomial.value(sizes)?) {
            (None, _) => Some("the board's positions are not all cells".to_owned()),
            (Some(area), bound) => (area > bound)
                .then(|| format!("the board has an area of {area}, but {polynomial} is {bound}")),
        },
        // A graph alone cannot break these.
        Claim::Uncoloured
        | Claim::First(_)
        | Claim::Strategy
        | Claim::Deviation
        | Claim::Assumptions => None,
    })
}
