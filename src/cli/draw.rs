//! `reductio draw`

use std::path::{Path, PathBuf};

use reductio::files::{self, Kind, Output};
use reductio::solve::Limit;
use reductio::view::{Format, Show, Subject};
use reductio::{Error, Result};

use super::pictures::SubjectFlags;
use super::{Status, output};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  reductio draw board.json -o board.svg
  reductio draw gadgets/crossover.toml -o crossover.tex
  reductio draw gadgets/arc.toml --line tail a b d -o row.tex
  reductio draw board.json --line a b --perfect -o line.html
  reductio draw board.json --perfect --show each -o moves.tex
  reductio draw report.json --counterexample strategy -o fault.tex
  reductio reduce slime-trail formula.qdimacs | reductio draw - -o board.dot")]
pub(super) struct Arguments {
    /// A board, a gadget file, a report or a corpus entry
    board: PathBuf,
    /// The picture: FILE.svg, FILE.tex, FILE.dot or FILE.html; or - with --to
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// The picture's format, whatever its file is called: svg, tex, dot or html
    #[arg(long, value_name = "FORMAT")]
    to: Option<Format>,
    /// Show these moves; in the shipped games, each is named after its vertex. On a gadget, start with the port
    #[arg(long, value_name = "MOVE", num_args = 1..)]
    line: Vec<String>,
    /// Go on to the end with perfect play; the default for HTML with no --line
    #[arg(long)]
    perfect: bool,
    /// Draw the line on its `last` position or its `first`, or `each` move on a small board of its own
    #[arg(long, value_name = "WHICH", default_value = "last")]
    show: Show,
    /// Write this under the picture
    #[arg(long, value_name = "TEXT")]
    caption: Vec<String>,
    #[command(flatten)]
    flags: SubjectFlags,
}

/// The positions searched for a line that was not asked for.
const UNASKED_NODES: u64 = 5_000_000;

impl Arguments {
    pub(super) fn run(self) -> Result<Status> {
        let is_printed = self.output == Path::new("-");
        let format = match self.to {
            Some(format) => format,
            None if is_printed => {
                return Err(Error::new("`-o -` needs --to svg, tex, dot or html"));
            }
            None => Format::of_path(&self.output)?,
        };
        let file = Output::new(&self.output, Kind::Picture, &[&self.board])?;
        let (text, limit) = files::read(&self.board, |text| self.picture(text, format))?;
        if is_printed { output::print(text) } else { file.write(&text) }?;
        let Some(limit) = limit else { return Ok(Status::Done) };
        output::note(format_args!("unknown: {limit}, so perfect play is not shown"));
        Ok(Status::Inconclusive)
    }

    /// The picture, and the limit that kept `--perfect` out of it.
    fn picture(&self, text: &str, format: Format) -> Result<(String, Option<Limit>)> {
        let mut subject =
            self.caption.iter().fold(self.flags.read(&self.board, text)?, Subject::with_caption);
        subject = subject.showing(self.show);
        let mut limits = self.flags.limits.limits();
        if subject.gadget.is_some() && self.perfect {
            return Err(Error::new(
                "a gadget has no perfect play; --line draws a row of its case table",
            ));
        }
        if !self.line.is_empty() {
            subject = subject.with_line(self.line.clone());
        }
        let is_bare =
            self.line.is_empty() && subject.property().is_none() && subject.gadget.is_none();
        let mut limit = None;
        if self.perfect {
            limit = subject.play_on(&limits)?;
        } else if is_bare && format == Format::Html && subject.start().is_ok() {
            if limits.timeout.is_none() {
                limits.max_nodes.get_or_insert(UNASKED_NODES);
            }
            limit = subject.play_on(&limits)?;
            if let Some(limit) = limit {
                output::note(format_args!("no line of play is shown: {limit}"));
            }
        }
        if limit.is_some() {
            // The page would search as long again, and with as little hope.
            limits.max_nodes = Some(0);
        }
        Ok((subject.render(format, &limits)?, limit.filter(|_| self.perfect)))
    }
}
