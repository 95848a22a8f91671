//! The claim `gates`: from a circuit and a board's legend to the proof in `certificate::gates`, and back.

mod layout;
mod line;
mod words;

use self::words::Words;
use super::Violation;
use super::report::GateTables;
use crate::certificate::gates::{self, Stop, Uncovered};
use crate::game::Game;
use crate::games::{Circuit, Notation};
use crate::reduce::Claim;
use crate::solve::Limit;
use crate::{Error, Limits, Result};

/// What the claim `gates` makes of one board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum GatesResult {
    /// The board has its circuit's winner, by these lemmas.
    Holds(GateTables),
    /// The argument does not hold of it.
    Fails(Violation),
    /// A limit was hit.
    Unknown(Limit),
}

/// Gives the steps that it explored, too. Rules that the argument does not cover are an error, and so is a
/// legend of another circuit.
pub fn test_gates(
    circuit: &Circuit,
    notation: &Notation,
    limits: &Limits,
) -> Result<(GatesResult, u64)> {
    let property = Claim::Gates.property();
    let board = notation.rules().ok_or_else(|| {
        Error::new("the claim `gates` is about facts and moves, and this game is not stated so")
    })?;
    let Some(legend) = notation.legend().filter(|legend| legend.is_of_circuit()) else {
        let message = "the board has no legend of gates and wires".to_owned();
        return Ok((GatesResult::Fails(Violation::new(property, message)), 0));
    };
    let graph = notation.graph().ok_or_else(|| {
        Error::new(
            "the claim `gates` finds a move's gate by its vertex, and this game has no graph",
        )
    })?;
    let named = &layout::lay_out(circuit, legend, board, graph)?;
    let (layout, words) = (&named.layout, Words { named, board });
    let (proof, steps) = gates::prove(&board.book, layout, limits);
    let result = match proof {
        Ok(lemmas) => {
            let kinds = named.gates.iter().map(|&(kind, _)| kind);
            GatesResult::Holds(GateTables::of(kinds.zip(&layout.gates).zip(&lemmas)))
        }
        Err(Stop::Limit(limit)) => GatesResult::Unknown(limit),
        // The game ends, so the cycle is in a gate's exploration alone.
        Err(Stop::Uncovered(Uncovered::Loop(mv))) if !board.game()?.can_repeat() => {
            GatesResult::Fails(Violation::new(property, words.unbounded(mv)))
        }
        Err(Stop::Uncovered(rules)) => return Err(Error::new(words.uncovered(&rules))),
        Err(Stop::Fails(failure)) => GatesResult::Fails(Violation {
            line: line::playable(&board.book, layout, &failure.line),
            ..Violation::new(property, words.fault(&failure.fault))
        }),
    };
    Ok((result, steps))
}
