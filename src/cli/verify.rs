//! `reductio verify`

use std::path::{Path, PathBuf};

use reductio::certificate::{Certificate, Rejection, verify};
use reductio::files::Kind;
use reductio::gadget::Gadget;
use reductio::game::Game;
use reductio::prove::GadgetCertificate;
use reductio::{Error, Result, files};
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::Value;

use super::board::BoardFlags;
use super::gadget::{prover_options, read_rules};
use super::limits::LimitFlags;
use super::{Status, output};

#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  reductio solve board.json --certificate proof.json && reductio verify board.json proof.json\n  reductio gadget prove wire.toml --certificate proof.json && reductio verify wire.toml proof.json"
)]
pub(super) struct Arguments {
    /// The board's file, or the gadget's; a proof on rules may also be given alone
    #[arg(value_name = "BOARD|GADGET")]
    subject: PathBuf,
    /// What `--certificate` wrote
    certificate: Option<PathBuf>,
    /// For a proof on rules, the model's board
    #[arg(long, value_name = "MODEL", requires = "certificate")]
    acts_as: Option<PathBuf>,
    /// The program with the rules of an external board
    #[arg(long, value_name = "COMMAND")]
    game_exec: Option<String>,
    #[command(flatten)]
    board_flags: BoardFlags,
    #[command(flatten)]
    limits: LimitFlags,
}

const ORDER: &str = "give the board or the gadget, and then its certificate";

enum AnyCertificate {
    OfBoard(Certificate),
    OfGadget(GadgetCertificate, Option<Scope>),
}

/// The keys that tell a gadget's certificate from a board's.
#[derive(Deserialize)]
#[serde(expecting = "a JSON object with a `format`")]
struct Keys {
    contract: Option<IgnoredAny>,
    simulation: Option<Scope>,
}

/// What a proof on rules says beside its two boards, and so what "valid" must repeat.
#[derive(Deserialize)]
struct Scope {
    shared: Value,
    host: Value,
}

fn read_certificate(text: &str) -> Result<AnyCertificate> {
    let keys: Keys = serde_json::from_str(text)?;
    if keys.contract.is_some() || keys.simulation.is_some() {
        Ok(AnyCertificate::OfGadget(text.parse()?, keys.simulation))
    } else {
        text.parse().map(AnyCertificate::OfBoard)
    }
}

impl Arguments {
    pub(super) fn run(self) -> Result<Status> {
        if self.subject == Path::new("-") && self.certificate.as_ref() == Some(&self.subject) {
            return Err(Error::new("the board and the certificate cannot both be standard input"));
        }
        let path = self.certificate.as_ref().unwrap_or(&self.subject);
        let certificate = files::read(path, |text| match Kind::of(text) {
            Some(Kind::Certificate) | None => read_certificate(text),
            Some(kind) => Err(Error::new(format!("this file holds {kind}; {ORDER}"))),
        })?;
        let verdict = match certificate {
            AnyCertificate::OfBoard(certificate) => self.verify_board(&certificate)?,
            AnyCertificate::OfGadget(certificate, scope) => {
                self.verify_gadget(&certificate, scope)?
            }
        };
        let (text, status) = match verdict {
            Ok(claim) => (format!("valid: {claim}"), Status::Done),
            Err(cause) if cause.is_inconclusive() => {
                (format!("unknown: {cause}"), Status::Inconclusive)
            }
            Err(cause) => (format!("invalid: {cause}"), Status::Refuted),
        };
        output::print(text + "\n").and(Ok(status))
    }

    /// The claim in words, if it is proved.
    fn verify_board(&self, certificate: &Certificate) -> Result<Result<String, Rejection>> {
        if self.certificate.is_none() || self.acts_as.is_some() {
            return Err(Error::new(
                "a proof of who wins takes one board, and then the certificate",
            ));
        } else if self.limits.max_nodes.is_some() || self.limits.timeout.is_some() {
            return Err(Error::new("a board's certificate is read once, and takes no limits"));
        }
        let rules = self.game_exec.as_deref().map(|command| self.limits.program(command));
        let board = self.board_flags.load(&self.subject, rules.as_ref());
        let board = board.map_err(|error| self.unless_mixed_up(error, Kind::Gadget, Kind::Board));
        let (mut game, notation) = board?.into_parts();
        let verdict = verify(&mut game, certificate);
        game.fault().map_or(Ok(()), |fault| Err(notation.explain(fault)))?;
        Ok(verdict.map(|outcome| outcome.in_words(game.is_puzzle()).to_string()))
    }

    fn verify_gadget(
        &self,
        certificate: &GadgetCertificate,
        scope: Option<Scope>,
    ) -> Result<Result<String, Rejection>> {
        if self.board_flags.are_given() || self.game_exec.is_some() {
            return Err(Error::new("a gadget's certificate takes no flags for boards"));
        }
        if self.certificate.is_none() || self.acts_as.is_some() {
            let Some(Scope { shared, host }) = scope else {
                return Err(Error::new(
                    "a proof by contract takes one gadget file, and then the certificate",
                ));
            };
            let verdict = match &self.acts_as {
                Some(model) => {
                    certificate.verify_rules(&*read_rules(&self.subject)?, &*read_rules(model)?)?
                }
                None => certificate.verify_alone()?,
            };
            return Ok(verdict.map(|()| {
                format!("the gadget acts as the model, with the shared moves {shared}, in every host with {host}")
            }));
        }
        let gadget: Gadget = files::read(&self.subject, str::parse)
            .map_err(|error| self.unless_mixed_up(error, Kind::Board, Kind::Gadget))?;
        let options = prover_options(&gadget, &self.board_flags.gadgets, &self.limits)?;
        let verdict = gadget.verify(certificate, &options);
        let verdict = verdict.map_err(|error| error.in_file(files::label(&self.subject)))?;
        Ok(verdict.map(|()| format!("the gadget `{}` is proved", gadget.role())))
    }

    /// The error in reading the subject, or a better one if its file is of the `other` kind.
    fn unless_mixed_up(&self, error: Error, other: Kind, wanted: Kind) -> Error {
        let kind = || files::read(&self.subject, |text| Ok(Kind::of(text)));
        if !self.subject.is_file() || kind() != Ok(Some(other)) {
            return error;
        }
        let hint = if other == Kind::Board { "; a proof on rules takes --acts-as" } else { "" };
        let cause = format!("this file holds {other}, and the certificate is for {wanted}{hint}");
        Error::new(cause).in_file(files::label(&self.subject))
    }
}
