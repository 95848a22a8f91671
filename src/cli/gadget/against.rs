//! The flags that make a user's reduction the judge of a gadget.

use std::sync::Arc;

use reductio::check::{self, Request};
use reductio::gadget::Gadgets;
use reductio::prove::{Alarm, Harness};
use reductio::reduce::{AnyReduction, Claim};
use reductio::{Limits, Result};

use crate::cli::exec::ExecFlags;
use crate::cli::source::SourceFlags;

const EXEC_HELP: &str = "Judge by `check` on this reduction, whose boards have `copies` of the gadget; it needs no contract";

#[derive(clap::Args)]
#[command(next_help_heading = "Your own reduction")]
#[command(mut_args(ExecFlags::need_exec), mut_arg("exec", |flag| flag.help(EXEC_HELP)))]
pub(super) struct ReductionFlags {
    #[command(flatten)]
    exec: ExecFlags,
    /// A claim that the reduction's boards must meet; for `find`, also the gadget itself
    #[arg(long, value_name = "CLAIM")]
    pub(super) require: Vec<Claim>,
    /// The cases with which `check` tries a gadget [default: as for `check`]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    cases: Option<u64>,
    /// The seed of those cases
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    source: SourceFlags,
}

impl ReductionFlags {
    pub(super) fn is_given(&self) -> bool {
        self.exec.is_given()
    }

    /// Refuses the flags that only `--exec` would use.
    pub(super) fn refuse_idle(&self, takes_claims: bool) -> Result<()> {
        let is_idle = self.source.choice() != Default::default()
            || !(takes_claims || self.require.is_empty());
        if is_idle && !self.is_given() {
            return Err(reductio::Error::new("--require, --source and the like need --exec here"));
        }
        Ok(())
    }

    /// The settings of each check. The timeout is not among them: it is for the whole command.
    pub(super) fn check_options(&self, limits: &Limits) -> check::Options {
        let mut options = check::Options::default();
        (options.cases, options.seed) = (self.cases.unwrap_or(options.cases), self.seed);
        options.limits.memory = limits.memory;
        options.limits.max_nodes = limits.max_nodes.or(options.limits.max_nodes);
        options.require.clone_from(&self.require);
        options
    }

    /// Does `work` with the reduction as the harness.
    pub(super) fn with_harness<T>(
        &self,
        limits: &Limits,
        work: impl FnOnce(&Harness) -> Result<T>,
    ) -> Result<T> {
        let mut request = Request::default();
        (request.source, request.cases) = (self.source.choice(), self.cases);
        request.options = self.check_options(limits);
        request.options.limits.max_nodes = limits.max_nodes;
        // The program is stopped with the search, however long it takes over one answer.
        let (alarm, mut program_limits) = (Alarm::new(limits), request.options.limits.clone());
        program_limits.cancel = Some(Arc::clone(&alarm.flag));
        let program = self.exec.reduction(&program_limits)?;
        let reduction = |gadgets: &Gadgets| -> AnyReduction {
            let mut program = program.clone();
            program.gadgets = gadgets.clone();
            Arc::new(program)
        };
        work(&Harness::of_request(&request, reduction)?)
    }
}
