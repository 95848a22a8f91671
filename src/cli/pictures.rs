//! Which subject of a file a command shows, and `--pictures`.

use std::path::Path;

use reductio::check::Report;
use reductio::reduce::program::Program;
use reductio::view::Subject;
use reductio::view::write_pictures;
use reductio::{Error, Result};

use super::board::BoardFlags;
use super::limits::LimitFlags;
use super::output;

pub(super) fn write(report: &Report, folder: &Path) -> Result<()> {
    write_pictures(report, folder)?.iter().for_each(output::note);
    Ok(())
}

/// What says how a board, a gadget, a report or a corpus entry is read.
#[derive(clap::Args)]
pub(super) struct SubjectFlags {
    /// Which of a report's counterexamples: its property, or its number from 1 [default: 1]
    #[arg(long, value_name = "WHICH")]
    counterexample: Option<String>,
    /// The program with the rules of an external board
    #[arg(long, value_name = "COMMAND")]
    game_exec: Option<String>,
    #[command(flatten)]
    pub(super) board: BoardFlags,
    #[command(flatten)]
    pub(super) limits: LimitFlags,
}

impl SubjectFlags {
    pub(super) fn rules(&self) -> Option<Program> {
        self.game_exec.as_ref().map(|command| self.limits.program(command))
    }

    pub(super) fn picks_one(&self) -> bool {
        self.counterexample.is_some()
    }

    pub(super) fn read(&self, path: &Path, text: &str) -> Result<Subject> {
        let (options, limits) = (self.board.options().for_file(path), self.limits.limits());
        let mut subjects = Subject::read_all(text, &options, self.rules().as_ref(), &limits)?;
        let properties: Vec<_> = subjects.iter().filter_map(Subject::property).collect();
        let index = match &self.counterexample {
            None if properties.len() > 1 => {
                let all = properties.join(", ");
                output::note(format_args!(
                    "this is the first counterexample; --counterexample picks one of: {all}"
                ));
                0
            }
            None => 0,
            Some(_) if properties.is_empty() => {
                return Err(Error::new("this file holds no counterexample"));
            }
            Some(wanted) => (1..)
                .zip(&properties)
                .position(|(number, property)| property == wanted || wanted.parse() == Ok(number))
                .ok_or_else(|| {
                    Error::unknown("counterexample", wanted, properties.iter().copied())
                })?,
        };
        let subject = subjects.swap_remove(index);
        if self.game_exec.is_some() {
            subject.board().map(reductio::games::Setup::require_position).transpose()?;
        }
        Ok(subject)
    }
}
