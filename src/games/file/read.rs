//! Reading a board from a file of any kind.

use std::ops::ControlFlow;
use std::path::Path;

use serde::de::IgnoredAny;
use serde_json::Value;

use super::fields::{Fields, word};
use super::options::{ReadOptions, Stated};
use super::read_copies::GadgetSource;
use super::{FORMAT, read_circuit, read_puzzle, read_rules, read_setup};
use crate::diagram::file::draft::Draft;
use crate::diagram::file::{BoardFormat, Hints, graph6, node_link, read_unless_json};
use crate::diagram::graph::Graph;
use crate::games::{Links, Ruleset, Setup};
use crate::{Error, Result, files, json};

/// A file that holds only a graph.
#[cfg_attr(not(feature = "playground"), allow(dead_code, reason = "only the page asks"))]
pub(crate) struct GraphFile {
    pub(crate) graph: Graph,
    /// `None` if the file does not say.
    pub(crate) is_directed: Option<bool>,
    pub(crate) format: BoardFormat,
}

impl<G: GadgetSource + Clone + Default + PartialEq> ReadOptions<G> {
    /// Reads one board in any format. For a text from a file, call [`for_file`](Self::for_file) first.
    pub fn read(&self, text: &str) -> Result<Setup> {
        let text = &*files::plain_lines(text);
        let board = read_unless_json(text, self.hints()).and_then(|draft| match draft {
            Some(draft) => self.board_on(draft),
            None => self.read_json(text),
        });
        board.map_err(|error| self.hints().blame_format(text, error))
    }

    /// The graph alone, with no game. `None` for a board file.
    #[cfg_attr(not(feature = "playground"), allow(dead_code, reason = "only the page asks"))]
    pub(crate) fn read_graph(&self, text: &str) -> Result<Option<GraphFile>> {
        let text = &*files::plain_lines(text);
        let draft = match read_unless_json(text, self.hints())? {
            None => node_link::parse_if_meant(text, self.max_size)?,
            graph => graph,
        };
        Ok(draft.map(|Draft { mut graph, is_directed, .. }| {
            graph.is_directed = is_directed == Some(true);
            GraphFile { graph, is_directed, format: self.hints().format_of(text) }
        }))
    }

    fn hints(&self) -> Hints {
        let has_sets = self.game.is_some_and(|game| game.links() == Links::Sets);
        let is_undirected = self.game.is_some_and(|game| !game.links().is_directed());
        Hints {
            format: self.format,
            heading: self.heading,
            has_sets,
            is_undirected,
            max_size: self.max_size,
        }
    }

    /// As [`read`](Self::read), for each board in a file, or in standard input for `-`.
    ///
    /// A graph6, sparse6 or digraph6 stream has one on each line. `visit` gets each as it arrives,
    /// with that line. Any other file holds one board, which comes with no line.
    pub fn read_each(
        &self,
        path: &Path,
        mut visit: impl FnMut(Setup, Option<&str>) -> Result<ControlFlow<()>>,
    ) -> Result<()> {
        let options = self.for_file(path);
        let may_be_nauty = options.format.is_none_or(|format| format == BoardFormat::Nauty);
        let starts_stream = |line: &str| may_be_nauty && graph6::starts_stream(line);
        let mut number = 0;
        files::read_pieces(path, starts_stream, |piece| {
            let first = piece.trim_start().lines().next();
            if number == 0 && !first.is_some_and(starts_stream) {
                return visit(options.read(piece)?, None);
            }
            for line in piece.lines() {
                number += 1;
                if line.trim().is_empty() {
                    continue;
                }
                let flow = graph6::parse(line, self.max_size)
                    .and_then(|draft| self.board_on(draft))
                    .and_then(|board| visit(board, Some(graph6::bare(line))))
                    .map_err(|error| error.at_line_unless_placed(number))?;
                if flow.is_break() {
                    return Ok(flow);
                }
            }
            Ok(ControlFlow::Continue(()))
        })
    }

    fn board_on(&self, draft: Draft) -> Result<Setup> {
        let setup = self.complete(draft, Stated::default())?;
        read_puzzle::check("", &setup, &[])?;
        Ok(setup)
    }

    /// Reads either kind of JSON. A board file as we write it takes one pass.
    pub(crate) fn read_json(&self, text: &str) -> Result<Setup> {
        if text.trim_start().starts_with('[') {
            return Err(Error::new(
                "a board is a JSON object with `game`, `start` and `edges`, not a list",
            ));
        }
        if let Ok(fields) = serde_json::from_str(text) {
            return self.build(text, fields);
        }
        if let Some(draft) = node_link::parse_if_meant(text, self.max_size)? {
            return self.board_on(draft);
        }
        let free = [
            "ports",
            "positions",
            "position",
            "meta",
            "legend.gates",
            "legend.wires",
            "legend.tracks",
        ];
        let text = &json::with_lowercase_keywords(text, &free);
        // A slip in the syntax goes first: the file may be of another kind.
        serde_json::from_str::<IgnoredAny>(text)?;
        // The version goes first, so that a newer file is not blamed for its new keys.
        if let Ok(json::Version { format }) = serde_json::from_str(text) {
            Error::unless_format(format, FORMAT)?;
        }
        self.build(text, serde_json::from_str(text)?)
    }

    fn build<'a>(&self, text: &'a str, mut fields: Fields<'a>) -> Result<Setup> {
        fields.max_size = self.max_size;
        Error::unless_format(fields.format.unwrap_or(FORMAT), FORMAT)?;
        let game = fields.game.map(|raw| word(text, raw, |name| self.game_named(name)));
        let game = game.transpose()?;
        if game.or(self.game) == Some(Ruleset::CIRCUIT) {
            let game = self.game.filter(|&game| game != Ruleset::CIRCUIT);
            if (Self { game, ..self.clone() }).changes_the_board() {
                return Err(Error::new("a circuit takes no other game, start, goals or tokens"));
            }
            return read_circuit::read(text, fields);
        }
        if game != Some(Ruleset::RULES) && game != Some(Ruleset::EXTERNAL) {
            return read_setup::read(text, fields, game, self);
        }
        if self.changes_the_board() {
            return Err(Error::new(
                "this board has its own rules, and takes no other game, start, goals or tokens",
            ));
        }
        if game == Some(Ruleset::RULES) {
            read_rules::read(text, fields).map(Setup::from)
        } else {
            external(text, fields)
        }
    }

    fn game_named(&self, name: &str) -> Result<Ruleset> {
        let own = self.game.filter(|game| !game.is_shipped());
        let named = own.into_iter().chain(Ruleset::named());
        let games = named.chain([Ruleset::RULES, Ruleset::EXTERNAL]);
        Error::choose("game", name, games, |game| game.name())
    }
}

fn external(text: &str, fields: Fields) -> Result<Setup> {
    fields.refuse_foreign_keys(text, "external", |key| ["position", "endless"].contains(&key))?;
    let position = fields.position.ok_or_else(|| Error::new("missing field `position`"))?;
    // Reports hold the board as a value, which bounds its depth and the size of its numbers.
    serde_json::from_str::<Value>(text)?;
    let endless = fields.endless.map(|raw| word(text, raw, read_rules::endless_result));
    Ok(Setup { endless: endless.transpose()?, ..Setup::external(position, fields.legend) })
}
