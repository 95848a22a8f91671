//! How the page names a board to the server, and how large a board may be.
//!
//! The page holds a board as the text of its file. For a game that has no file, it holds a handle:
//! `subject 0`, or `reduction 0 FORMULA`.

use std::sync::Arc;

use super::{Playground, drafts};
use crate::diagram::{Graph, Legend};
use crate::gadget::BoardOptions;
use crate::games::Setup;
use crate::qbf::Formula;
use crate::reduce::Instance;
use crate::view::Subject;
use crate::{Error, Result};

/// The most vertices and edges, together, that the page is given.
pub(super) const MAX_BOARD_SIZE: usize = 200_000;

impl Playground {
    /// The text by which the page knows a subject's board.
    pub(super) fn host(&mut self, subject: Subject) -> Result<String> {
        if let Some(text) = subject.board().map(file_of).transpose()?.flatten() {
            return Ok(text);
        }
        self.subjects.push(subject);
        Ok(format!("subject {}", self.subjects.len() - 1))
    }

    /// The text by which the page knows the board that one of the reductions builds.
    pub(super) fn build(&self, reduction: usize, formula: &Formula) -> Result<String> {
        let reduced = (self.reductions[reduction].reduce)(formula)?;
        let notation = reduced.notation();
        // A notation may have names or a legend of its own, which its board's file lacks.
        let board = notation
            .board()
            .filter(|board| board.legend() == notation.legend() && notation.is_the_boards());
        let file = board.map(file_of).transpose()?.flatten();
        Ok(file.unwrap_or_else(|| format!("reduction {reduction} {}", formula.show())))
    }

    /// `formula` is the one that the board was built from.
    pub(super) fn subject(&self, board: &str, formula: Option<&str>) -> Result<Subject> {
        let stale = || Error::new("this game belongs to another run of the playground");
        let number = |text: &str| text.parse::<usize>().map_err(|_| stale());
        match board.splitn(3, ' ').collect::<Vec<_>>()[..] {
            ["subject", index] => self.subjects.get(number(index)?).cloned().ok_or_else(stale),
            ["reduction", index, formula] => {
                let reduce =
                    Arc::clone(&self.reductions.get(number(index)?).ok_or_else(stale)?.reduce);
                let formula: Formula = formula.parse()?;
                Ok(Subject::of_game(move || {
                    let reduced = reduce(&formula)?;
                    Ok(match named_after(reduced.notation().legend(), &formula) {
                        Some(legend) => reduced.with_legend(legend),
                        None => reduced,
                    })
                }))
            }
            _ => {
                let mut board = read(board)?;
                refuse_if_too_large(&board)?;
                let formula = formula.and_then(|formula| formula.parse().ok());
                if let Some(legend) = formula.and_then(|it| named_after(board.legend(), &it)) {
                    board.graph_mut().set_legend(legend);
                }
                let mut subject = Subject::of_board(board);
                subject.rules.clone_from(&self.rules);
                Ok(subject)
            }
        }
    }
}

/// The legend, with the formula's names for its variables. A program knows those only by their places.
fn named_after(legend: Option<&Legend>, formula: &Formula) -> Option<Legend> {
    let mut legend = legend.filter(|it| it.variables.len() == formula.prefix().len())?.clone();
    for (place, variable) in legend.variables.iter_mut().enumerate() {
        variable.name = formula.name(place);
    }
    Some(legend)
}

/// The same options, under which reading stops once a board is too large. A short text can stand for a
/// vast one.
pub(super) fn bounded(options: &BoardOptions) -> BoardOptions {
    BoardOptions { max_size: Some(MAX_BOARD_SIZE), ..options.clone() }
}

/// A board file that the page has sent.
pub(super) fn read(text: &str) -> Result<Setup> {
    bounded(&BoardOptions::default()).read(text).map_err(drafts::unplaced)
}

/// The board's file, if that is enough to start its game again.
fn file_of(board: &Setup) -> Result<Option<String>> {
    refuse_if_too_large(board)?;
    let is_shipped = board.ruleset().is_shipped();
    Ok((is_shipped || board.own_rules.is_some()).then(|| board.to_json()))
}

pub(super) fn refuse_if_too_large(board: &Setup) -> Result<()> {
    match &board.own_rules {
        Some(rules) if !board.has_graph => refuse_size(rules.fact_names.len(), "facts"),
        _ => refuse_large_graph(board.graph()),
    }
}

pub(super) fn refuse_large_graph(graph: &Graph) -> Result<()> {
    refuse_size(graph.size(), "vertices and edges")
}

fn refuse_size(size: usize, parts: &str) -> Result<()> {
    if size <= MAX_BOARD_SIZE {
        return Ok(());
    }
    Err(Error::new(format!("the board has {size} {parts}; the playground takes {MAX_BOARD_SIZE}")))
}
