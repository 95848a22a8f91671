//! Reading boards: our own JSON, and the graph files of other tools, told apart by content.

mod dot;
mod draft;
mod edge_list;
mod graph6;
mod native;
mod node_link;

use std::ops::ControlFlow;
use std::path::Path;

use serde_json::value::RawValue;

use self::draft::Setup;
use super::{Diagram, Legend};
use crate::game::{Player, Rules};
use crate::{Error, Result, files};

pub(super) const FORMAT: u32 = 1;

/// The contents of a board file. Read one with [`str::parse`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[allow(clippy::large_enum_variant, reason = "one is read at a time, and matched at once")]
pub enum BoardFile {
    /// A board of one of the shipped games.
    Graph(Diagram),
    /// A position of a game whose rules are a program's.
    External(ExternalBoard),
}

/// A position of a game whose rules are a program's.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ExternalBoard {
    /// Any JSON that the game's program understands, as written, so that no long number is rounded.
    pub position: Box<RawValue>,
    /// The legend, in the names that the program gives to moves.
    pub legend: Option<Legend>,
}

impl PartialEq for ExternalBoard {
    fn eq(&self, other: &Self) -> bool {
        (self.position.get(), &self.legend) == (other.position.get(), &other.legend)
    }
}

impl BoardFile {
    /// Reads one board in any format: a board file, networkx's node-link JSON, DOT, an edge list,
    /// graph6, sparse6 or digraph6.
    ///
    /// All but the first need a `game` and a `start`. In a board file, what is given here replaces
    /// what the file says.
    ///
    /// ```
    /// use reductio::diagram::BoardFile;
    /// use reductio::game::Rules;
    ///
    /// let game = Some(Rules::DirectedEdgeGeography);
    /// let board = BoardFile::import("digraph { a -> {b c} }", game, Some("a"), &[])?;
    /// assert!(matches!(board, BoardFile::Graph(diagram) if diagram.board().edges.len() == 2));
    /// # Ok::<(), reductio::Error>(())
    /// ```
    pub fn import(
        text: &str,
        game: Option<Rules>,
        start: Option<&str>,
        goals: &[(&str, Player)],
    ) -> Result<Self> {
        let (text, setup) = (&*files::plain_lines(text), Setup { game, start, goals });
        let mut lines = (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty());
        let Some((number, first)) = lines.next() else {
            return Err(Error::new("no board: the file is empty"));
        };
        let is_graph6 = graph6::is_graph(first);
        let draft = if !is_graph6 && first.trim_start().starts_with(['{', '[']) {
            return native::parse(text, &setup);
        } else if !is_graph6 && first.starts_with("```") {
            return Err(Error::new("a Markdown fence: remove it").at_line(number));
        } else if !is_graph6 && dot::is_meant(text) {
            dot::parse(text)?
        } else if graph6::is_meant(first) {
            let draft = graph6::parse(first).map_err(|error| error.at_line(number))?;
            if let Some((number, _)) = lines.next() {
                return Err(Error::new("a second graph, where one is expected").at_line(number));
            }
            draft
        } else {
            edge_list::parse(text)?
        };
        draft.finish(&setup).map(Self::Graph)
    }

    /// As [`import`](Self::import), for each board in a file, or in standard input for `-`.
    ///
    /// A graph6, sparse6 or digraph6 stream has one on each line. `visit` gets each as it arrives,
    /// with that line. Any other file holds one board, which comes with no line.
    pub fn import_each(
        path: &Path,
        game: Option<Rules>,
        start: Option<&str>,
        goals: &[(&str, Player)],
        mut visit: impl FnMut(Self, Option<&str>) -> Result<ControlFlow<()>>,
    ) -> Result<()> {
        let setup = Setup { game, start, goals };
        let mut number = 0;
        files::read_pieces(path, graph6::is_graph, |piece| {
            let first = piece.trim_start().lines().next();
            if number == 0 && !first.is_some_and(graph6::is_graph) {
                return visit(Self::import(piece, game, start, goals)?, None);
            }
            for line in piece.lines() {
                number += 1;
                if line.trim().is_empty() {
                    continue;
                }
                let flow = graph6::parse(line)
                    .and_then(|draft| draft.finish(&setup))
                    .and_then(|diagram| visit(Self::Graph(diagram), Some(graph6::bare(line))))
                    .map_err(|error| error.at_line_unless_placed(number))?;
                if flow.is_break() {
                    return Ok(flow);
                }
            }
            Ok(ControlFlow::Continue(()))
        })
    }

    /// The board, where no program gives the rules. An external one is an error.
    pub fn into_graph(self) -> Result<Diagram> {
        match self {
            Self::Graph(diagram) => Ok(diagram),
            Self::External(_) => {
                Err(Error::new("this board is of an external game, which needs --game-exec"))
            }
        }
    }

    /// The board, where a program gives the rules. One of a shipped game is an error.
    pub fn into_external(self) -> Result<ExternalBoard> {
        match self {
            Self::External(board) => Ok(board),
            Self::Graph(_) => {
                Err(Error::new("with --game-exec, the board's game must be `external`"))
            }
        }
    }
}

impl std::str::FromStr for BoardFile {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        native::parse(text.trim_start_matches('\u{feff}'), &Setup::default())
    }
}

impl std::str::FromStr for Diagram {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        text.parse::<BoardFile>()?.into_graph()
    }
}
