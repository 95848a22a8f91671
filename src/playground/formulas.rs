//! The formula builder's questions.

use std::time::Instant;

use serde::Deserialize;
use serde_json::{Value, json};

use super::shelf::{Shelf, parse_formula};
use crate::game::Outcome;
use crate::qbf::{Formula, Literal, Quantifier, evaluate};
use crate::reduce::Recipe;
use crate::solve::{Limit, Search, Solver};
use crate::{Error, Limits, Result};

#[derive(Deserialize)]
pub(super) struct Question {
    formula: String,
    #[serde(default)]
    reduction: String,
}

impl Question {
    pub(super) fn table(&self) -> Result<Value> {
        Ok(table(&parse_formula(&self.formula)?))
    }

    pub(super) fn truth(&self, limits: &Limits) -> Result<Value> {
        let (formula, started) = (parse_formula(&self.formula)?, Instant::now());
        if let Some(evaluation) = evaluate(&formula, limits) {
            return Ok(json!({ "truth": evaluation.truth }));
        }
        let is_late = limits.timeout.is_some_and(|timeout| started.elapsed() >= timeout);
        let limit = if is_late { Limit::Time } else { Limit::Nodes };
        Ok(json!({ "truth": null, "limit": limit.to_string() }))
    }

    pub(super) fn reduce(&self, shelf: &Shelf) -> Result<Value> {
        let index = self.reduction(shelf)?;
        let formula = (shelf.reductions[index].admit)(&parse_formula(&self.formula)?)?;
        Ok(
            json!({ "board": shelf.build(index, &formula)?, "formula": table(&formula), "caveat": shelf.reductions[index].caveat }),
        )
    }

    /// The result on the reduction's board, and whether it claims that of a false and of a true formula.
    pub(super) fn winner(&self, shelf: &Shelf, limits: &Limits) -> Result<Value> {
        let offered = &shelf.reductions[self.reduction(shelf)?];
        let (game, notation) =
            (offered.reduce)(&(offered.admit)(&parse_formula(&self.formula)?)?)?.into_parts();
        let mut solver = Solver::new(game, Search::default(), limits);
        let Some(outcome) = solver.outcome().map_err(|error| notation.explain(error))? else {
            let limit = solver.limit().map(|limit| limit.to_string());
            return Ok(json!({ "outcome": null, "limit": limit }));
        };
        let result = match (outcome.winner(), notation.players()) {
            (Some(winner), Some(players)) => format!("{} wins", players[winner as usize]),
            _ => outcome.to_string(),
        };
        let agrees =
            [Outcome::Second, Outcome::First].map(|truth| offered.outcomes.allows(truth, outcome));
        Ok(json!({ "outcome": outcome, "result": result, "agrees": agrees }))
    }

    fn reduction(&self, shelf: &Shelf) -> Result<usize> {
        let found = shelf.reductions.iter().position(|offered| offered.name == self.reduction);
        let takes_none = |_: Recipe| Err(Error::new("this reduction takes no formulas"));
        found.map_or_else(|| self.reduction.parse().and_then(takes_none), Ok)
    }
}

/// A formula as the builder holds it. Literals are numbered as in DIMACS.
pub(super) fn table(formula: &Formula) -> Value {
    let variable = |(index, &quantifier): (usize, &Quantifier)| json!({ "name": formula.name(index), "exists": quantifier == Quantifier::Exists });
    let number = |literal: &Literal| {
        (literal.variable() as isize + 1) * if literal.is_positive() { 1 } else { -1 }
    };
    let clauses = formula.clauses().iter().map(|clause| clause.iter().map(number).collect());
    json!({
        "variables": formula.prefix().iter().enumerate().map(variable).collect::<Vec<_>>(),
        "clauses": clauses.collect::<Vec<Vec<_>>>(),
    })
}
