//! The flags that all `gadget` commands share.

use std::path::{Path, PathBuf};

use reductio::files::Kind;
use reductio::gadget::{Gadget, Gadgets};
use reductio::prove::{Options, Verdict};
use reductio::{Error, Limits, Result, check, files};

use crate::cli::Status;
use crate::cli::limits::LimitFlags;
use crate::cli::progress::with_progress;

#[derive(clap::Args)]
pub(super) struct Flags {
    /// Use this gadget for another role, such as the tap that goes with an `exists` frame
    #[arg(long = "gadget", value_name = "FILE")]
    gadgets: Vec<PathBuf>,
    /// Print the result as JSON
    #[arg(long)]
    pub(super) json: bool,
    #[command(flatten)]
    limits: LimitFlags,
}

impl Flags {
    pub(super) fn limits(&self) -> Limits {
        self.limits.limits()
    }

    /// The options of a proof that has no other gadgets.
    pub(super) fn limited(&self) -> Options {
        limited(&self.limits)
    }

    pub(super) fn gadget_files(&self) -> impl Iterator<Item = &Path> {
        self.gadgets.iter().map(PathBuf::as_path)
    }

    /// Reads the gadget file and does `work` on it, so that any error names the file.
    pub(super) fn on_file<T>(
        &self,
        file: &Path,
        label: &str,
        work: impl FnOnce(&Gadget, &Options) -> Result<T>,
    ) -> Result<T> {
        let gadget: Gadget = files::read(file, |text| {
            text.parse().map_err(|error| match Kind::of(text) {
                Some(Kind::Board) => Error::new(
                    "this file holds a board, not a gadget; two rules boards take `gadget prove --acts-as`",
                ),
                _ => error,
            })
        })?;
        self.on_gadget(&gadget, label, work).map_err(|error| error.in_file(files::label(file)))
    }

    pub(super) fn on_gadget<T>(
        &self,
        gadget: &Gadget,
        label: &str,
        work: impl FnOnce(&Gadget, &Options) -> Result<T>,
    ) -> Result<T> {
        let options = prover_options(gadget, &self.gadgets, &self.limits)?;
        with_progress(label, &options.progress, None, || work(gadget, &options))
    }
}

fn limited(limits: &LimitFlags) -> Options {
    let mut options = Options::default();
    let default_nodes = options.limits.max_nodes;
    options.limits = limits.limits();
    options.limits.max_nodes = options.limits.max_nodes.or(default_nodes);
    options
}

/// `others` are the files given with `--gadget`.
pub(in crate::cli) fn prover_options(
    gadget: &Gadget,
    others: &[PathBuf],
    limits: &LimitFlags,
) -> Result<Options> {
    let mut options = limited(limits);
    options.others = Gadgets::read(others)?;
    if options.others.is_replaced(gadget.role()) {
        return Err(Error::new(format!(
            "--gadget gives a second gadget for the role `{}`",
            gadget.role()
        )));
    }
    Ok(options)
}

pub(super) fn status_by_proof(verdict: Verdict) -> Status {
    match verdict {
        Verdict::Proved => Status::Done,
        Verdict::Refuted => Status::Refuted,
        Verdict::Unknown => Status::Inconclusive,
    }
}

pub(super) fn status_by_check(verdict: check::Verdict) -> Status {
    match verdict {
        check::Verdict::Agreed => Status::Done,
        check::Verdict::Refuted => Status::Refuted,
        check::Verdict::Inconclusive => Status::Inconclusive,
    }
}
