//! `reductio gadget`

mod against;
mod flags;
mod mutate;
mod search;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use reductio::files::{Kind, Output};
use reductio::gadget::{BoardOptions, Gadgets};
use reductio::games::RulesBoard;
use reductio::{Error, Result, files, prove};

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
    /// A gadget file, or with --acts-as a rules board
    file: PathBuf,
    /// The rules board that it should act as
    #[arg(long, value_name = "MODEL", conflicts_with_all = ["latex", "gadgets"])]
    acts_as: Option<PathBuf>,
    /// A move of the two boards that the host may forbid, and sees; may be repeated
    #[arg(long, value_name = "MOVE", requires = "acts_as")]
    shared: Vec<String>,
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
        let inputs: Vec<&Path> =
            self.flags.gadget_files().chain([&*self.file]).chain(self.acts_as.as_deref()).collect();
        let file =
            self.certificate.as_ref().map(|path| Output::new(path, Kind::Certificate, &inputs));
        let file = file.transpose()?;
        let proof = match &self.acts_as {
            None => self.flags.on_file(&self.file, "proving", prove::prove)?,
            Some(model) => {
                let (gadget, model) = (read_rules(&self.file)?, read_rules(model)?);
                let shared: Vec<&str> = self.shared.iter().map(String::as_str).collect();
                prove::prove_rules(&gadget, &model, &shared, &self.flags.limited())?
            }
        };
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

/// One side of a proof on rules.
pub(super) fn read_rules(path: &Path) -> Result<Arc<RulesBoard>> {
    let wrong_kind = || Error::new("--acts-as is for two boards with `\"game\": \"rules\"`");
    files::read(path, |text| match Kind::of(text) {
        Some(Kind::Gadget) => Err(wrong_kind()),
        _ => BoardOptions::default().read(text)?.own_rules.ok_or_else(wrong_kind),
    })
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
