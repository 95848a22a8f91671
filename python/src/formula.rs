//! Formulas. `is_positive` says that one is an instance of `pos-cnf`.

use pyo3::prelude::*;
use reductio::qbf::{self, Formula, Literal, PositiveCnf, Quantifier};

use crate::host::Host;
use crate::raised;

type Lists = (Vec<(&'static str, usize)>, Vec<Vec<isize>>);

fn parse(text: &str) -> PyResult<Formula> {
    text.parse().map_err(raised)
}

fn positive(formula: Formula) -> PyResult<PositiveCnf> {
    PositiveCnf::new(formula).map_err(raised)
}

#[pyfunction]
pub(crate) fn read_formula(text: &str, is_positive: bool) -> PyResult<Lists> {
    let formula = parse(text)?;
    let letter =
        |quantifier: &Quantifier| if *quantifier == Quantifier::Exists { "e" } else { "a" };
    let number = |literal: &Literal| {
        (literal.variable() as isize + 1) * if literal.is_positive() { 1 } else { -1 }
    };
    let prefix = formula.prefix().iter().map(letter).zip(1..).collect();
    let clauses =
        formula.clauses().iter().map(|clause| clause.iter().map(number).collect()).collect();
    if is_positive {
        positive(formula)?;
    }
    Ok((prefix, clauses))
}

#[pyfunction]
pub(crate) fn show_formula(text: &str, is_positive: bool) -> PyResult<String> {
    let formula = parse(text)?;
    Ok(if is_positive { positive(formula)?.to_string() } else { formula.to_string() })
}

/// The truth, or else the limit that was hit.
#[pyfunction]
pub(crate) fn evaluate(
    py: Python,
    text: &str,
    is_positive: bool,
    flags: Vec<String>,
) -> PyResult<(Option<bool>, Option<String>)> {
    let (host, formula) = (Host::new(), parse(text)?);
    let limits = host.limits(&flags)?;
    host.finish(py, false, || {
        let answer = if is_positive {
            PositiveCnf::new(formula)?.try_first_player_wins(&limits)
        } else {
            qbf::try_evaluate(&formula, &limits).map(|evaluation| evaluation.truth)
        };
        Ok((answer.ok(), answer.err().map(|limit| limit.to_string())))
    })
}
