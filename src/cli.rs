//! Arguments and printing. Each command has a file; what it does lives in the library.
//!
//! This is public only so that the Python package can hold the command. It is no part of the interface.

mod board;
mod check;
mod draw;
pub mod embedded;
mod eval;
mod exec;
mod gadget;
mod help;
mod junit;
mod limits;
mod list;
mod merge;
mod output;
mod pictures;
mod play;
mod progress;
mod publish;
mod reduce;
mod solve;
mod source;
mod terminal;
mod verify;

use std::ffi::OsString;

use clap::{CommandFactory, Parser, Subcommand};
use reductio::Result;

/// Finds the bug in a game-hardness proof before a referee does.
#[derive(Parser)]
#[command(name = "reductio", version, after_help = AFTER_HELP)]
#[command(mut_subcommands(help::with_pages))]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

const AFTER_HELP: &str = "\
Examples:
  reductio check                              check three shipped reductions
  reductio check slime-trail-as-described     see a counterexample
  reductio check --exec 'python3 mine.py'     check your own reduction

Exit codes: 0 agreed, proved, valid or done; 1 refuted; 2 bad input; 3 inconclusive;
10 and 20 for a true and a false formula in `eval`. A file named - is standard input.";

#[derive(Subcommand)]
enum Command {
    /// List the reductions, games and gadget roles
    List,
    /// Decide a formula
    Eval(eval::Arguments),
    /// Print the board that a reduction builds
    Reduce(reduce::Arguments),
    /// Find who wins on a board
    Solve(solve::Arguments),
    /// Check a certificate of a board or a gadget, by the rules alone
    Verify(verify::Arguments),
    /// Check reductions on many instances, and shrink what fails
    Check(Box<check::Arguments>),
    /// Join the reports of a campaign's shards
    Merge(merge::Arguments),
    /// Work with gadget files
    #[command(subcommand)]
    Gadget(gadget::Command),
    /// Draw a board or a gadget
    Draw(draw::Arguments),
    /// Play against the solver, in a browser or in the terminal
    Play(play::Arguments),
    /// Print a completion script for a shell
    #[command(after_help = "Example:\n  source <(reductio completions bash)")]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

/// The exit codes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Status {
    Done = 0,
    Refuted = 1,
    BadInput = 2,
    Inconclusive = 3,
    True = 10,
    False = 20,
}

impl Command {
    fn run(self) -> Result<Status> {
        match self {
            Self::List => list::run(),
            Self::Eval(arguments) => arguments.run(),
            Self::Reduce(arguments) => arguments.run(),
            Self::Solve(arguments) => arguments.run(),
            Self::Verify(arguments) => arguments.run(),
            Self::Check(arguments) => arguments.run(),
            Self::Merge(arguments) => arguments.run(),
            Self::Gadget(command) => command.run(),
            Self::Draw(arguments) => arguments.run(),
            Self::Play(arguments) => arguments.run(),
            Self::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Cli::command(), "reductio", &mut script);
                output::print(String::from_utf8_lossy(&script)).and(Ok(Status::Done))
            }
        }
    }
}

/// Runs a command, whose first word is the program, and gives its exit code.
pub fn run(words: impl IntoIterator<Item = OsString>) -> u8 {
    let cli = Cli::try_parse_from(words).unwrap_or_else(|error| {
        junit::write_usage_error(&error);
        error.exit()
    });
    let status = cli.command.run().unwrap_or_else(|error| {
        output::complain(&error);
        Status::BadInput
    });
    status as u8
}
