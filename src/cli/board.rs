//! Reading a board for a command.

use std::ops::ControlFlow;
use std::path::Path;

use reductio::diagram::BoardFile;
use reductio::game::{Player, Rules, TokenGame};
use reductio::program::{Program, ProgramGame};
use reductio::reduce::Reduced;
use reductio::{Result, files};

/// A board of either kind, ready to play.
pub(crate) enum Loaded {
    Graph(Box<Reduced<TokenGame>>),
    External(Box<Reduced<ProgramGame>>),
}

impl Loaded {
    pub(crate) fn read(path: &Path, flags: &BoardFlags, rules: Option<Program>) -> Result<Self> {
        files::read(path, |text| Self::start(flags.parse(text)?, rules))
    }

    pub(crate) fn start(board: BoardFile, rules: Option<Program>) -> Result<Self> {
        Ok(match rules {
            None => Self::Graph(Reduced::from_diagram(board.into_graph()?)?.into()),
            Some(rules) => {
                Self::External(ProgramGame::start(&rules, board.into_external()?)?.into())
            }
        })
    }
}

/// What a graph file does not say.
#[derive(clap::Args, Default)]
pub(crate) struct BoardFlags {
    /// The game to play on a graph from DOT, networkx, nauty or an edge list; see `reductio list`
    #[arg(long, help_heading = HEADING)]
    pub(crate) game: Option<Rules>,
    /// The vertex on which the token starts; nauty counts from 0
    #[arg(long, value_name = "VERTEX", allow_negative_numbers = true, help_heading = HEADING)]
    start: Option<String>,
    /// A goal of the first player in Slime Trail; may be repeated
    #[arg(long, value_name = "VERTEX", allow_negative_numbers = true, help_heading = HEADING)]
    blue: Vec<String>,
    /// A goal of the second player in Slime Trail; may be repeated
    #[arg(long, value_name = "VERTEX", allow_negative_numbers = true, help_heading = HEADING)]
    red: Vec<String>,
}

const HEADING: &str = "Graph files";

impl BoardFlags {
    /// The one board in a text, in any of the board formats.
    pub(crate) fn parse(&self, text: &str) -> Result<BoardFile> {
        BoardFile::import(text, self.game, self.start.as_deref(), &self.goals())
    }

    /// Each board in a file, with its line if the file is a stream of graphs.
    pub(crate) fn read_each(
        &self,
        path: &Path,
        visit: impl FnMut(BoardFile, Option<&str>) -> Result<ControlFlow<()>>,
    ) -> Result<()> {
        BoardFile::import_each(path, self.game, self.start.as_deref(), &self.goals(), visit)
    }

    pub(crate) fn are_given(&self) -> bool {
        self.game.is_some() || self.start.is_some() || !self.goals().is_empty()
    }

    fn goals(&self) -> Vec<(&str, Player)> {
        let blue = self.blue.iter().map(|goal| (goal.as_str(), Player::First));
        blue.chain(self.red.iter().map(|goal| (goal.as_str(), Player::Second))).collect()
    }
}
