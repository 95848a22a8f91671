//! The flags that bring a reduction which is the user's program.

use clap::Arg;
use reductio::check::{Request, Stage};
use reductio::reduce::TrueMeans;
use reductio::reduce::program::{Program, ProgramReduction};
use reductio::{Limits, Result};

#[derive(clap::Args)]
pub(super) struct ExecFlags {
    /// A reduction: a command that reads an instance and prints a board
    #[arg(long, value_name = "COMMAND")]
    exec: Option<String>,
    /// Keep each program running, and exchange lines of JSON; far faster
    #[arg(long)]
    batch: bool,
    /// What a true instance should give: first, second or first-or-tie [default: first]
    #[arg(long, value_name = "RESULT")]
    true_means: Option<TrueMeans>,
    /// What each result of the source should give, such as false=tie or 'tie=tie,first=first|tie'
    #[arg(long, value_name = "MAP")]
    outcomes: Option<String>,
}

impl ExecFlags {
    /// For a command without `--then-exec`, where the other flags mean nothing by themselves.
    pub(super) fn need_exec(flag: Arg) -> Arg {
        let needs_it = ["batch", "true_means", "outcomes"].contains(&flag.get_id().as_str());
        if needs_it { flag.requires("exec") } else { flag }
    }

    pub(super) fn is_given(&self) -> bool {
        self.exec.is_some()
    }

    pub(super) fn fill(&self, request: &mut Request) {
        (request.own, request.batch) = (self.exec.clone().map(Stage::Exec), self.batch);
        (request.true_means, request.outcomes) = (self.true_means, self.outcomes.clone());
    }

    /// The program of `--exec`, which must be given.
    pub(super) fn reduction(&self, limits: &Limits) -> Result<ProgramReduction> {
        let command = self.exec.as_deref().unwrap_or_default();
        let mut reduction = ProgramReduction::new(Program::within(command, limits));
        reduction.batch = self.batch;
        reduction.outcomes = self.true_means.unwrap_or_default().into();
        if let Some(changes) = &self.outcomes {
            let outcomes = reduction.outcomes.changed_by(changes);
            reduction.outcomes = outcomes.map_err(|error| error.in_file("--outcomes"))?;
        }
        Ok(reduction)
    }
}
