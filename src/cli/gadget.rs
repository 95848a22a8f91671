//! `reductio gadget`

mod against;
mod flags;
mod mutate;
mod search;

use std::path::{Path, PathBuf};

use reductio::files::{Kind, Output};
use reductio::gadget::Gadgets;
use reductio::{Result, prove};

pub(super) use self::flags::prover_options;
use self::flags::{Flags, status_by_proof};
use super::{Status, output};

#[derive(clap::Subcommand)]
pub(super) enum Command {
    /// Print a shipped gadget, as a starting point for your own
    #[command(after_help = "Example:\n  reductio gadget show arc > my-arc.toml")]
    Show {
        /// One of those in `reductio list`
        role: String,
    },
    /// Prove that a gadget meets its contract, or acts as another, in every host
    Prove(Prove),
    /// Try every single change to a gadget: is it caught, harmless, or does it survive?
    Mutate(mutate::Mutate),
    /// Make the fewest edits after which a gadget is proved, or your reduction agrees, and print it
    Repair(search::Repair),
    /// Search for the smallest gadget of a role, and print it
    Find(search::Find),
}

#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  reductio gadget show wire | reductio gadget prove -\n  reductio gadget prove wire.toml --certificate proof.json"
)]
pub(super) struct Prove {
    /// A gadget file
    file: PathBuf,
    /// Print the case analysis of a gadget that meets its contract as a LaTeX table
    #[arg(long, conflicts_with = "json")]
    latex: bool,
    /// If the gadget is proved, write the proof's certificate, for `reductio verify`
    #[arg(long, value_name = "FILE")]
    certificate: Option<PathBuf>,
    #[command(flatten)]
    flags: Flags,
}

impl Prove {
    fn run(self) -> Result<Status> {
        let inputs: Vec<&Path> = self.flags.gadget_files().chain([&*self.file]).collect();
        let file =
            self.certificate.as_ref().map(|path| Output::new(path, Kind::Certificate, &inputs));
        let file = file.transpose()?;
        let proof = self.flags.on_file(&self.file, "proving", prove::prove)?;
        let text = if self.flags.json {
            proof.to_json()
        } else if self.latex && !proof.cases.is_empty() {
            proof.to_latex()
        } else {
            proof.to_string()
        };
        if self.certificate.as_deref() == Some(Path::new("-")) {
            output::note(text.trim_end());
        } else {
            output::print(text)?;
        }
        if let Some(file) = file {
            match proof.certificate() {
                Some(certificate) => file.write(&certificate)?,
                None => output::note("no certificate was written, as the gadget is not proved"),
            }
        }
        Ok(status_by_proof(proof.verdict))
    }
}

impl Command {
    pub(super) fn run(self) -> Result<Status> {
        match self {
            Self::Show { role } => {
                output::print(Gadgets::shipped_file(&role)?).and(Ok(Status::Done))
            }
            Self::Prove(arguments) => arguments.run(),
            Self::Mutate(arguments) => arguments.run(),
            Self::Repair(arguments) => arguments.run(),
            Self::Find(arguments) => arguments.run(),
        }
    }
}
