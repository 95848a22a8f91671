//! Answers that do not rest on the solver under test.

use super::Options;
use crate::certificate::verify;
use crate::game::{AnyGame, Game, Outcome};
use crate::solve::{Limit, Search, Solver};
use crate::{Error, Limits, Result};

/// Within so many nodes, plain minimax is quicker than making and checking a proof.
const PLAIN_NODES: u64 = 2000;

/// Who wins a source board, by plain minimax or by a verified certificate. If the solver that decides
/// the reduced board answered here too, a fault of its own would agree with itself.
pub(super) fn independent(mut game: AnyGame, options: &Options, limits: &Limits) -> Result<Proved> {
    // Where play may loop, every search is the same analysis.
    if !options.certify && options.search != Search::Plain && game.endless().is_none() {
        let max_nodes = Some(limits.max_nodes.map_or(PLAIN_NODES, |most| most.min(PLAIN_NODES)));
        let mut plain = Solver::new(game, Search::Plain, &Limits { max_nodes, ..limits.clone() });
        let (outcome, nodes) = (plain.outcome()?, plain.nodes());
        game = plain.into_game();
        if outcome.is_some() {
            return Ok(Proved { game, outcome, nodes, limit: None });
        }
    }
    prove(game, Search::Learning, limits)
}

/// The second method that also finds the outcome `solved`, or `None` at a limit. Another outcome is an error.
pub(super) fn second_opinion(
    solver: &mut Solver<AnyGame>,
    solved: Outcome,
) -> Result<Option<String>> {
    match solver.second_opinion()? {
        Some((outcome, method)) if outcome != solved => Err(Error::new(format!(
            "the solver says that {solved}, and {method} that {outcome}: the game is not deterministic, or the solver is at fault"
        ))),
        opinion => Ok(opinion.map(|(_, method)| method.to_string())),
    }
}

/// A game after an attempt to prove its outcome.
pub(super) struct Proved {
    pub(super) game: AnyGame,
    /// `None` at a limit.
    pub(super) outcome: Option<Outcome>,
    pub(super) nodes: u64,
    pub(super) limit: Option<Limit>,
}

pub(super) fn prove(game: AnyGame, search: Search, limits: &Limits) -> Result<Proved> {
    let mut solver = Solver::new(game, search, limits);
    let certificate = solver.certificate()?;
    let (nodes, limit) = (solver.nodes(), solver.limit().filter(|_| certificate.is_none()));
    let mut game = solver.into_game();
    let verified = certificate.map(|certificate| verify(&mut game, &certificate));
    let outcome = verified.transpose().map_err(|rejection| {
        game.fault().unwrap_or_else(|| Error::new(format!(
            "the solver's proof was rejected, so the solver or the game's rules are at fault: {rejection}"
        )))
    })?;
    Ok(Proved { game, outcome, nodes, limit })
}

impl Proved {
    /// Whether the proof was finished. One of another outcome than the solver's is an error.
    pub(super) fn confirms(&self, solved: Outcome) -> Result<bool> {
        match self.outcome {
            Some(proved) if proved != solved => Err(Error::new(format!(
                "the solver says that {solved}, and a verified certificate that {proved}: the game is not deterministic, or the solver is at fault"
            ))),
            proved => Ok(proved.is_some()),
        }
    }
}
