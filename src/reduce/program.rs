//! Reductions and games that are programs, in any language. `docs/programs.md` gives the protocols.

mod game;
mod process;
mod reduction;
#[cfg(unix)]
mod watchdog;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

pub use game::ProgramGame;
pub use reduction::ProgramReduction;

use self::process::{Patience, Process};
use crate::{Limits, Result};

/// A shell command, with its running copies. Clones share them; the last one dropped stops them.
#[derive(Clone)]
pub struct Program {
    command: String,
    patience: Patience,
    idle: Arc<Mutex<Vec<Process>>>,
}

impl Program {
    /// A program that is stopped, with its children, if one answer takes longer than `patience`.
    pub fn new(command: impl Into<String>, patience: Duration) -> Self {
        let patience = Patience { time: patience, cancel: None };
        Self { command: command.into(), patience, idle: Arc::default() }
    }

    /// A program that may take as long over one answer as a search may, but has time to start. Once
    /// the limits are cancelled, it gets a second at most.
    pub fn within(command: impl Into<String>, limits: &Limits) -> Self {
        const USUAL: Duration = Duration::from_secs(20);
        let time = limits.timeout.map_or(USUAL, |timeout| timeout.max(Duration::from_secs(2)));
        let patience = Patience { time, cancel: limits.cancel.clone() };
        Self { command: command.into(), patience, idle: Arc::default() }
    }

    fn idle(&self) -> MutexGuard<'_, Vec<Process>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Stops the idle copies, so that the next answer comes from one that remembers nothing.
    pub(crate) fn restart(&self) {
        self.idle().clear();
    }

    /// Runs a fresh copy on `input`, and reads all that it prints.
    fn run_once<T>(&self, input: String, read: impl FnOnce(&str) -> Result<T>) -> Result<T> {
        let mut process = Process::start(&self.command, &self.patience)?;
        let output = process.exchange_all(input)?;
        read(&output).map_err(|error| process.blame_output(&error, &output))
    }

    /// Sends one line to an idle copy, or else to a new one, and reads the line that it answers.
    fn ask<T>(&self, line: String, read: impl FnOnce(&str) -> Result<T>) -> Result<T> {
        let waiting = self.idle().pop();
        let mut process =
            waiting.map_or_else(|| Process::start(&self.command, &self.patience), Ok)?;
        let output = process.exchange_line(line)?;
        let answer = read(&output).map_err(|error| process.blame_output(&error, &output))?;
        self.idle().push(process);
        Ok(answer)
    }
}
