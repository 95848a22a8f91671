//! Solving a game, and comparing two.

use pyo3::prelude::*;
use reductio::certificate::verify;
use reductio::game::{AnyGame, Game, Outcome};
use reductio::games::Notation;
use reductio::solve::{Limit, Search, Solver, repeats_from};
use reductio::{Error, Result};

use crate::board::Playable;
use crate::host::Host;
use crate::raised;

#[derive(Default, IntoPyObject)]
pub(crate) struct Found {
    winner: &'static str,
    limit: Option<&'static str>,
    nodes: u64,
    line: Option<Vec<String>>,
    repeats_from: Option<usize>,
    solvable: Option<bool>,
    nimber: Option<usize>,
    certificate: Option<String>,
    warnings: Vec<String>,
}

#[derive(FromPyObject)]
pub(crate) struct Wanted {
    #[pyo3(item)]
    line: bool,
    #[pyo3(item)]
    nimber: bool,
    #[pyo3(item)]
    certificate: bool,
}

#[pyfunction]
pub(crate) fn solve(
    py: Python,
    game: Playable,
    search: &str,
    wanted: Wanted,
    flags: Vec<String>,
) -> PyResult<Found> {
    let (host, search) = (Host::new(), search.parse::<Search>().map_err(raised)?);
    let limits = host.limits(&flags)?;
    host.finish(py, game.is_class(), || {
        if wanted.nimber && game.names_its_mover() {
            return Err(Error::new(
                "a nimber needs both players to have the same moves, so the Game must not define `mover`",
            ));
        }
        let (game, notation) = game.start(&host, &[])?.into_parts();
        answer(Solver::new(game, search, &limits), &notation, &wanted)
            .map_err(|error| notation.explain(error))
    })
}

fn answer(mut solver: Solver<AnyGame>, notation: &Notation, wanted: &Wanted) -> Result<Found> {
    let nimber = if wanted.nimber { solver.nimber_if_impartial()? } else { None };
    let certificate = if wanted.certificate { solver.certificate()? } else { None };
    let outcome = match &certificate {
        Some(certificate) => Some(certificate.claim()),
        None => solver.outcome()?,
    };
    let nodes = solver.nodes();
    let moves = if wanted.line { solver.best_line()? } else { None };
    let limit = solver.limit().map(limit_name);
    let mut game = solver.into_game();
    if let Some(certificate) = &certificate {
        verify(&mut game, certificate).map_err(|rejection| {
            Error::new(format!("the solver's proof was rejected: {rejection}"))
        })?;
    }
    let repeats_from = moves.as_ref().and_then(|moves| repeats_from(&mut game, moves));
    let solvable = outcome.filter(|_| game.is_puzzle()).map(|outcome| outcome == Outcome::First);
    let line = moves.map(|moves| notation.name_line(&mut game, &moves));
    let winner = match outcome {
        Some(Outcome::First) => "first",
        Some(Outcome::Second) => "second",
        Some(Outcome::Tie) => "tie",
        None => "unknown",
    };
    let certificate = certificate.map(|certificate| certificate.to_json());
    let found = Found {
        winner,
        limit,
        nodes,
        line,
        repeats_from,
        solvable,
        nimber,
        certificate,
        warnings: notation.warnings(),
    };
    game.fault().map_or(Ok(found), Err)
}

fn limit_name(limit: Limit) -> &'static str {
    match limit {
        Limit::Nodes => "nodes",
        Limit::Time => "time",
        Limit::Memory => "memory",
        _ => "cancelled",
    }
}

type Difference = (Vec<String>, String);

#[pyfunction]
pub(crate) fn compare(
    py: Python,
    one: Playable,
    other: Playable,
    flags: Vec<String>,
) -> PyResult<(usize, Option<String>, Option<Difference>)> {
    let host = Host::new();
    let limits = host.limits(&flags)?;
    let found = host.finish(py, one.is_class() || other.is_class(), || {
        reductio::check::compare::compare(one.start(&host, &[])?, other.start(&host, &[])?, &limits)
    })?;
    let difference = found.difference.map(|found| (found.line.clone(), found.to_string()));
    Ok((found.positions, found.limit.map(|limit| limit.to_string()), difference))
}
