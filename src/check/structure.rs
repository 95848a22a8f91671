//! Testing a structural claim on a board.

use super::Violation;
use crate::diagram::{Adjacency, Graph};
use crate::games::{Notation, Setup};
use crate::reduce::Claim;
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
            claim.fault_of_board(board.ok_or_else(|| Error::new(cause()))?, sizes)?
        }
        (Claim::Size(_), None, Some(size)) => {
            claim.excess(size, "facts, rules and mentions of a fact", sizes)?
        }
        (_, Some(graph), _) => claim.fault_of_graph(graph, notation.start(), sizes)?,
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
        if let Some(fault) = claim.fault_of_board(setup, sizes)? {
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
        if let Some(fault) = claim.fault_of_graph(graph, None, sizes)? {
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
