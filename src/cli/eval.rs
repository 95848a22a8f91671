//! `reductio eval`

use std::path::PathBuf;

use reductio::qbf::{Formula, try_evaluate};
use reductio::{Result, files};

use super::limits::LimitFlags;
use super::{Status, output};

#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  reductio eval formula.qdimacs\n  echo 'forall x exists y (x | y)(!x | !y)' | reductio eval -"
)]
pub(super) struct Arguments {
    /// The formula's file
    formula: PathBuf,
    /// Print winning values for the outermost block, as QDIMACS `V` lines
    #[arg(long, visible_alias = "qdo")]
    witness: bool,
    #[command(flatten)]
    limits: LimitFlags,
}

impl Arguments {
    pub(super) fn run(self) -> Result<Status> {
        let formula: Formula = files::read(&self.formula, str::parse)?;
        let evaluation = try_evaluate(&formula, &self.limits.limits());
        let (word, answer, status) = match evaluation.as_ref().map(|evaluation| evaluation.truth) {
            Ok(true) => ("true".to_owned(), 1, Status::True),
            Ok(false) => ("false".to_owned(), 0, Status::False),
            Err(limit) => (format!("unknown: {limit}"), -1, Status::Inconclusive),
        };
        let mut text = format!(
            "c {word}\ns cnf {answer} {} {}\n",
            formula.prefix().len(),
            formula.clauses().len()
        );
        let witness = evaluation.iter().flat_map(|evaluation| &evaluation.witness);
        for literal in witness.filter(|value| self.witness && !formula.is_helper(value.variable()))
        {
            text += &format!(
                "V {}{} 0\n",
                if literal.is_positive() { "" } else { "-" },
                formula.label(literal.variable())
            );
        }
        output::print(text)?;
        Ok(status)
    }
}
