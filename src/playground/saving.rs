//! The text of each kind of file that the page saves, with notes on what that kind cannot hold.

use serde::Deserialize;
use serde_json::{Value, json};

use super::Playground;
use super::origin::Origin;
use super::{boards, drafts, gadgets};
use crate::game::Move;
use crate::view::subject::annotation::Annotation;
use crate::view::subject::file::rewritten;
use crate::view::{Format, Subject};
use crate::{Error, Limits, Result};

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Question {
    pub(super) format: String,
    board: String,
    formula: Option<String>,
    line: Vec<Move>,
    caption: Vec<String>,
    /// It is saved with its own line, whatever the page shows.
    counterexample: Option<Annotation>,
    pub(super) gadget: Option<String>,
    pub(super) draft: Option<String>,
    origin: Option<Origin>,
    /// For a sketch.
    pub(super) scale: Option<f64>,
}

impl Question {
    pub(super) fn draft(&self) -> &str {
        self.draft.as_deref().unwrap_or(&self.board)
    }

    pub(super) fn save(&self, playground: &Playground, limits: &Limits) -> Result<Value> {
        let (text, notes) = match (self.format.as_str(), &self.gadget, &self.origin) {
            ("gadget", Some(original), _) => gadgets::file(original, self.draft())?,
            ("json", ..) => self.board_file()?,
            (format, _, Some(origin)) if format == origin.format => {
                origin.graph_file(&self.board, self.draft()).map_err(drafts::unplaced)?
            }
            _ => (self.picture(playground, limits)?, Vec::new()),
        };
        Ok(json!({ "text": text, "notes": notes }))
    }

    fn board_file(&self) -> Result<(String, Vec<String>)> {
        if !self.board.trim_start().starts_with('{') {
            return Err(Error::new("this game has no board file; a picture of it can be saved"));
        }
        let (written, unfinished) = match boards::read(&self.board) {
            Ok(board) => (rewritten(&board, &self.board, self.counterexample.as_ref()), None),
            // Unfinished work is saved as it stands.
            Err(_) if self.draft.is_some() => {
                let note = "It cannot be played yet, and opens again in Edit.";
                (format!("{}\n", self.board), Some(note.to_owned()))
            }
            Err(error) => return Err(error),
        };
        let (text, mut notes) = match &self.origin {
            Some(origin) => origin.board_file(written)?,
            None => (written, Vec::new()),
        };
        notes.extend(unfinished);
        if self.gadget.is_some() {
            notes.push("A board file has no role, ports or routes.".to_owned());
        }
        Ok((text, notes))
    }

    fn picture(&self, playground: &Playground, limits: &Limits) -> Result<String> {
        let format: Format = self.format.parse()?;
        let mut subject =
            match (&self.gadget, playground.subject(&self.board, self.formula.as_deref())) {
                (Some(original), _) if self.line.is_empty() => {
                    Subject::of_gadget(&gadgets::edited(original, self.draft())?.0)
                }
                (_, Err(_)) if self.draft.is_some() => {
                    return format.write(&drafts::sketch(&self.board, None)?);
                }
                (_, subject) => subject?,
            };
        if let Some(annotation) = &self.counterexample {
            subject.annotation = annotation.clone();
        } else if !self.line.is_empty() {
            subject = subject.with_moves(&self.line)?;
        }
        subject.annotation.formula = self.formula.clone().or(subject.annotation.formula);
        self.caption.iter().fold(subject, Subject::with_caption).render(format, limits)
    }
}
