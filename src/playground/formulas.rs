//! The formula builder's questions.

use std::time::Instant;

use serde::Deserialize;
use serde_json::{Value, json};

use super::Playground;
use crate::game::Outcome;
use crate::qbf::{Formula, evaluate};
use crate::reduce::Recipe;
use crate::solve::{Limit, Search, Solver};
use crate::view::write::html::formula_json;
use crate::{Error, Limits, Result};

#[derive(Deserialize)]
pub(super) struct Question {
    formula: String,
    #[serde(default)]
    reduction: String,
}

impl Question {
    pub(super) fn table(&self) -> Result<Value> {
        Ok(formula_json(&parse_formula(&self.formula)?))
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

    /// `claimed` has the outcomes that the reduction allows for a false and for a true formula.
    pub(super) fn reduce(&self, playground: &Playground) -> Result<Value> {
        let index = self.reduction(playground)?;
        let offered = &playground.reductions[index];
        let formula = (offered.admit)(&parse_formula(&self.formula)?)?;
        let claimed = [Outcome::Second, Outcome::First].map(|truth| {
            let outcomes = [Outcome::First, Outcome::Second, Outcome::Tie].into_iter();
            outcomes.filter(|&outcome| offered.outcomes.allows(truth, outcome)).collect::<Vec<_>>()
        });
        Ok(json!({
            "board": playground.build(index, &formula)?,
            "formula": formula_json(&formula),
            "caveat": offered.caveat,
            "claimed": claimed,
        }))
    }

    /// The result on the reduction's board, and whether it claims that of a false and of a true formula.
    pub(super) fn winner(&self, playground: &Playground, limits: &Limits) -> Result<Value> {
        let offered = &playground.reductions[self.reduction(playground)?];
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

    fn reduction(&self, playground: &Playground) -> Result<usize> {
        let found = playground.reductions.iter().position(|offered| offered.name == self.reduction);
        let takes_none = |_: Recipe| Err(Error::new("this reduction takes no formulas"));
        found.map_or_else(|| self.reduction.parse().and_then(takes_none), Ok)
    }
}

/// A formula that is not too large.
pub(super) fn parse_formula(text: &str) -> Result<Formula> {
    /// The most variables, clauses or literals. A board may grow with the square of this.
    const MAX_MEASURE: usize = 400;
    let formula: Formula = text.parse()?;
    if formula.prefix().len().max(formula.clauses().len()).max(formula.literal_count())
        <= MAX_MEASURE
    {
        return Ok(formula);
    }
    Err(Error::new(format!(
        "the playground takes formulas with up to {MAX_MEASURE} variables, clauses and literals"
    )))
}
