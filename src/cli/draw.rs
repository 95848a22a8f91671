//! `reductio draw`

use std::path::{Path, PathBuf};

use reductio::diagram::{Diagram, ExternalBoard};
use reductio::draw::{Format, Narrator, Picture};
use reductio::game::{Game, legal_moves};
use reductio::program::ProgramGame;
use reductio::solve::{Search, Solver};
use reductio::{Error, Result, files};

use super::board::BoardFlags;
use super::limits::LimitFlags;
use super::{Status, output};
use crate::playground::{is_gadget, play_perfectly};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  reductio draw board.json -o board.svg
  reductio draw gadgets/crossover.toml -o crossover.tex
  reductio draw board.json --line a b --perfect -o line.html
  reductio reduce slime-trail formula.qdimacs | reductio draw - -o board.dot")]
pub(super) struct Arguments {
    /// A board, or a gadget file
    board: PathBuf,
    /// The picture: FILE.svg, FILE.tex, FILE.dot or FILE.html; or - with --to
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// The picture's format, whatever its file is called: svg, tex, dot or html
    #[arg(long, value_name = "FORMAT")]
    to: Option<Format>,
    /// Show these moves, each named after the vertex that it leads to
    #[arg(long, value_name = "MOVE", num_args = 1..)]
    line: Vec<String>,
    /// Go on to the end with perfect play; the default for HTML with no --line
    #[arg(long)]
    perfect: bool,
    /// Write this under the picture
    #[arg(long, value_name = "TEXT")]
    caption: Vec<String>,
    /// The program with the rules of an external board
    #[arg(long, value_name = "COMMAND")]
    game_exec: Option<String>,
    #[command(flatten)]
    board_flags: BoardFlags,
    #[command(flatten)]
    limits: LimitFlags,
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
        let (picture, status) = files::read(&self.board, |text| self.picture(text, format))?;
        let text = self.caption.iter().fold(picture, Picture::with_caption).render(format);
        if is_printed { output::print(text) } else { files::write(&self.output, &text) }?;
        if status == Status::Inconclusive {
            output::note("unknown: a limit was hit, so perfect play is not shown");
        }
        Ok(status)
    }

    fn picture(&self, text: &str, format: Format) -> Result<(Picture, Status)> {
        if is_gadget(text) {
            if self.perfect || !self.line.is_empty() {
                return Err(Error::new("a gadget has no line of play: only a board has"));
            }
            return Ok((Picture::of_gadget(&text.parse()?), Status::Done));
        }
        let board = self.board_flags.parse(text)?;
        match &self.game_exec {
            None => self.of_board(&board.into_graph()?, format),
            Some(command) => self.of_external(board.into_external()?, command),
        }
    }

    fn of_board(&self, diagram: &Diagram, format: Format) -> Result<(Picture, Status)> {
        let is_asked = self.perfect || !self.line.is_empty();
        if !is_asked && (format != Format::Html || diagram.game().is_err()) {
            return Ok((Picture::of_board(diagram)?, Status::Done));
        }
        let (mut narrator, mut line) = (Narrator::new(diagram)?, Vec::new());
        for name in &self.line {
            let mv = narrator.find_move(name)?;
            narrator.play(mv)?;
            line.push(mv);
        }
        let mut limits = self.limits.limits();
        if !is_asked && limits.timeout.is_none() {
            limits.max_nodes.get_or_insert(UNASKED_NODES);
        }
        let mut status = Status::Done;
        if self.perfect || !is_asked {
            match play_perfectly(&mut narrator, &limits)? {
                Some((rest, _)) => line.extend(rest),
                None if is_asked => status = Status::Inconclusive,
                None => output::note(
                    "no line of play is shown: the board was not solved within the limits",
                ),
            }
        }
        Ok((Picture::of_board(diagram)?.with_line(&line)?, status))
    }

    /// Only the program knows what a move does, so this is its graph after the line.
    fn of_external(&self, board: ExternalBoard, command: &str) -> Result<(Picture, Status)> {
        let (mut game, notation) =
            ProgramGame::start(&self.limits.program(command), board)?.into_parts();
        for (index, name) in self.line.iter().enumerate() {
            let found =
                legal_moves(&game).into_iter().find(|&mv| notation.name(&game, mv) == **name);
            let illegal =
                || Error::new(format!("move {} of the line, `{name}`, is illegal", index + 1));
            game.play(found.ok_or_else(illegal)?);
            game.fault().map_or(Ok(()), Err)?;
        }
        let graph = game.picture()?.ok_or_else(|| {
            Error::new(
                "the game's program gave no `graph` for this position, so it cannot be drawn",
            )
        })?;
        let mut picture = Picture::of_graph(&graph)?;
        if !self.line.is_empty() {
            picture = picture.with_caption(format!("After {}.", self.line.join(", ")));
        }
        if self.perfect {
            let mut solver = Solver::new(game, Search::default(), &self.limits.limits());
            let Some(rest) = solver.best_line()? else {
                return Ok((picture, Status::Inconclusive));
            };
            let names = notation.name_line(&mut solver.into_game(), &rest);
            picture = picture.with_caption(format!("Perfect play: {}.", names.join(", ")));
        }
        Ok((picture, Status::Done))
    }
}
