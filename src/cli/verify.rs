//! `reductio verify`

use std::path::PathBuf;

use reductio::certificate::{Certificate, verify};
use reductio::game::Game;
use reductio::reduce::program::Program;
use reductio::{Error, Result, files};

use super::board::BoardFlags;
use super::limits::DEFAULT_PATIENCE;
use super::{Status, output};

#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  reductio solve board.json --certificate proof.json && reductio verify board.json proof.json"
)]
pub(super) struct Arguments {
    /// The board's file
    board: PathBuf,
    /// What `reductio solve --certificate` wrote
    certificate: PathBuf,
    /// The program with the rules of an external board
    #[arg(long, value_name = "COMMAND")]
    game_exec: Option<String>,
    #[command(flatten)]
    board_flags: BoardFlags,
}

impl Arguments {
    pub(super) fn run(self) -> Result<Status> {
        if self.board.as_os_str() == "-" && self.certificate == self.board {
            return Err(Error::new("the board and the certificate cannot both be standard input"));
        }
        let rules = self.game_exec.map(|command| Program::new(command, DEFAULT_PATIENCE));
        let (mut game, notation) = self.board_flags.load(&self.board, rules.as_ref())?.into_parts();
        let certificate: Certificate = files::read(&self.certificate, str::parse)?;
        let verdict = verify(&mut game, &certificate);
        game.fault().map_or(Ok(()), |fault| Err(notation.explain(fault)))?;
        match verdict {
            Ok(outcome) => {
                output::print(format!("valid: {}\n", outcome.in_words(game.is_puzzle())))
                    .and(Ok(Status::Done))
            }
            Err(rejection) => {
                output::print(format!("invalid: {rejection}\n")).and(Ok(Status::Refuted))
            }
        }
    }
}
