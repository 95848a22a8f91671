//! Reading a board for a command.

use std::path::{Path, PathBuf};

use clap::builder::BoolishValueParser;
use reductio::gadget::{BoardOptions, Gadgets};
use reductio::games::{Ruleset, Setup};
use reductio::reduce::Reduced;
use reductio::reduce::program::Program;
use reductio::{Error, Result, files};

use super::output;
use crate::diagram::file::BoardFormat;

const SHOWN_WARNINGS: usize = 10;

/// The game on a board of any kind. What looks like a slip in its rules is printed.
pub(crate) fn start(board: Setup, rules: Option<&Program>) -> Result<Reduced> {
    checked(Reduced::start(board, rules)?)
}

/// The same, for a game that has been started.
pub(crate) fn checked(reduced: Reduced) -> Result<Reduced> {
    let graph = reduced.notation().graph();
    if let Some(fault) = graph.and_then(|graph| graph.lattice_fault(graph.lattice()?)) {
        return Err(Error::new(fault));
    }
    let warnings = reduced.notation().warnings();
    for warning in warnings.iter().take(SHOWN_WARNINGS) {
        output::note(format_args!("warning: {warning}"));
    }
    if warnings.len() > SHOWN_WARNINGS {
        output::note(format_args!("warning: and {} more", warnings.len() - SHOWN_WARNINGS));
    }
    Ok(reduced)
}

/// What a graph file does not say.
#[derive(clap::Args, Default)]
pub(crate) struct BoardFlags {
    /// json, dot, nauty, csv, edges or adjacency [default: by the extension, or else the first token]
    #[arg(long, help_heading = HEADING)]
    format: Option<BoardFormat>,
    /// Whether a table's first row is a heading, and no edge
    #[arg(long, value_name = "yes|no", value_parser = BoolishValueParser::new(), hide_possible_values = true, help_heading = HEADING)]
    heading: Option<bool>,
    /// The game to play on a graph from DOT, networkx, nauty or an edge list; see `reductio list`
    #[arg(long, help_heading = HEADING)]
    pub(crate) game: Option<Ruleset>,
    /// The vertex on which the shared token starts; nauty counts from 0
    #[arg(long, value_name = "VERTEX", allow_negative_numbers = true, help_heading = HEADING)]
    start: Option<String>,
    /// Blue's goal in Slime Trail, or a blue vertex in Snort or Col; may be repeated
    #[arg(long, value_name = "VERTEX", allow_negative_numbers = true, help_heading = HEADING)]
    blue: Vec<String>,
    /// Red's goal in Slime Trail, or a red vertex in Snort or Col; may be repeated
    #[arg(long, value_name = "VERTEX", allow_negative_numbers = true, help_heading = HEADING)]
    red: Vec<String>,
    /// The vertices of the two players' tokens in Tron
    #[arg(long, num_args = 2, value_names = ["FIRST", "SECOND"], action = clap::ArgAction::Set, allow_negative_numbers = true, help_heading = HEADING)]
    tokens: Vec<String>,
    /// A vertex with a stone in sliding tokens; may be repeated
    #[arg(long = "stone", value_name = "VERTEX", allow_negative_numbers = true, help_heading = HEADING)]
    stones: Vec<String>,
    /// The vertex to bring a stone to, or in ncl the arc to turn, counted from 0
    #[arg(long, allow_negative_numbers = true, help_heading = HEADING)]
    target: Option<String>,
    /// Who cannot move wins
    #[arg(long, help_heading = HEADING)]
    misere: bool,
    /// The role that starts, such as breaker or red
    #[arg(long, value_name = "ROLE", help_heading = HEADING)]
    first: Option<String>,
    /// Use this gadget for its role, in a board's `copies` or in a reduction; may be repeated
    #[arg(long = "gadget", value_name = "FILE")]
    pub(crate) gadgets: Vec<PathBuf>,
}

const HEADING: &str = "Graph files";

impl BoardFlags {
    pub(crate) fn options(&self) -> BoardOptions {
        let mut options = BoardOptions::default();
        (options.game, options.start) = (self.game, self.start.clone());
        (options.blue, options.red) = (self.blue.clone(), self.red.clone());
        options.tokens = self.tokens.clone().try_into().ok();
        (options.stones, options.target) = (self.stones.clone(), self.target.clone());
        (options.misere, options.first) = (self.misere, self.first.clone());
        (options.format, options.heading) = (self.format, self.heading);
        options
    }

    /// The options, with the gadget files read.
    pub(crate) fn with_gadgets(&self) -> Result<BoardOptions> {
        let mut options = self.options();
        options.gadgets = Gadgets::read(&self.gadgets)?;
        Ok(options)
    }

    /// The game on the one board in a file.
    pub(crate) fn load(&self, path: &Path, rules: Option<&Program>) -> Result<Reduced> {
        let options = self.with_gadgets()?.for_file(path);
        files::read(path, |text| start(options.read(text)?, rules))
    }

    pub(crate) fn are_given(&self) -> bool {
        self.options() != BoardOptions::default()
    }
}
