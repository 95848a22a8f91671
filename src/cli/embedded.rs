//! Flags for the Python package. Its keywords are read as flags, so that the two cannot drift apart.

use std::path::Path;

use clap::{Args, Command, FromArgMatches};
use reductio::check::Request;
use reductio::{Error, Limits, Result};

use super::check::Arguments;
use super::limits::LimitFlags;
pub use super::publish::Outlets;
use super::publish::ReportFlags;

/// The limits that flags such as `--timeout=10m` set.
pub fn limits(flags: &[String]) -> Result<Limits> {
    Ok(parse::<LimitFlags>(flags)?.limits())
}

/// What the arguments of `check` ask for.
pub fn request(flags: &[String]) -> Result<Request> {
    parse::<Arguments>(flags)?.request()
}

/// The files that `--report`, `--junit` and `--pictures` ask for, none of which is one of `inputs`.
pub fn outlets(flags: &[String], inputs: &[&Path]) -> Result<Outlets> {
    parse::<ReportFlags>(flags)?.open(inputs)
}

fn parse<T: Args + FromArgMatches>(flags: &[String]) -> Result<T> {
    let command = T::augment_args(Command::new("reductio").no_binary_name(true));
    let parsed = command.try_get_matches_from(flags).and_then(|found| T::from_arg_matches(&found));
    parsed.map_err(|error| {
        // The paragraphs after the first are about a terminal.
        let text = error.to_string();
        Error::new(text.trim_start_matches("error: ").split("\n\n").next().unwrap_or_default())
    })
}
