//! The subjects in a file, whose kind is told from its contents.

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::value::RawValue;

use super::Subject;
use super::annotation::Annotation;
use crate::check::Report;
use crate::gadget::BoardOptions;
use crate::games::Setup;
use crate::reduce::program::Program;
use crate::{Error, Limits, Result};

/// The keys that tell one kind of JSON file from another.
#[derive(Default, Deserialize)]
struct Keys<'a> {
    results: Option<IgnoredAny>,
    reduction: Option<IgnoredAny>,
    #[serde(borrow)]
    meta: Option<&'a RawValue>,
}

/// The `meta` of a board that was saved as a counterexample. It wraps the board's own.
#[derive(Deserialize)]
struct Saved<'a> {
    counterexample: Annotation,
    #[serde(borrow)]
    meta: Option<&'a RawValue>,
}

fn keys(text: &str) -> Keys<'_> {
    serde_json::from_str(text).unwrap_or_default()
}

fn saved(text: &str) -> Option<Saved<'_>> {
    serde_json::from_str(keys(text).meta?.get()).ok()
}

/// Whether a text is meant as a gadget file, which is the only format with a `role` line.
fn is_gadget(text: &str) -> bool {
    let names_role = |line: &str| {
        let key = line.split_once('=').map(|(key, _)| key.trim().trim_matches(['"', '\'']));
        key.is_some_and(|key| key.eq_ignore_ascii_case("role"))
    };
    text.lines().any(names_role)
}

impl Subject {
    /// The subjects in a board or graph file, a gadget file, a report or a corpus entry: at least one.
    ///
    /// `options` complete a board, and `rules` is the program of an external game. The limits are for
    /// finding the line of play again, which a corpus entry does not hold.
    pub fn read_all(
        text: &str,
        options: &BoardOptions,
        rules: Option<&Program>,
        limits: &Limits,
    ) -> Result<Vec<Self>> {
        let Keys { results, reduction, .. } = keys(text);
        let is_board = results.is_none() && reduction.is_none() && !is_gadget(text);
        if !is_board && options.changes_the_board() {
            return Err(Error::new(
                "only a board or a graph takes a game, a start or pieces beside its file",
            ));
        }
        let subjects = if results.is_some() {
            of_report(&text.parse()?)?
        } else if reduction.is_some() {
            vec![Self::of_entry(&text.parse()?, rules, limits)?]
        } else if is_gadget(text) {
            vec![Self::of_gadget(&text.parse()?)]
        } else {
            let mut subject = Self::of_board(options.read(text)?);
            // Options make another board of it, to which the line does not belong.
            if let Some(saved) = saved(text).filter(|_| !options.changes_the_board()) {
                saved.counterexample.refuse_if_newer()?;
                subject.annotation = saved.counterexample;
            }
            vec![subject]
        };
        Ok(subjects.into_iter().map(|subject| Self { rules: rules.cloned(), ..subject }).collect())
    }
}

/// Those counterexamples that have a board. If none has, the error says why.
fn of_report(report: &Report) -> Result<Vec<Subject>> {
    let mut reason = Error::new("this report has no counterexample");
    let mut shown = Vec::new();
    for results in &report.results {
        for found in &results.counterexamples {
            match Subject::of_counterexample(&results.reduction, found) {
                Ok(subject) => shown.push(subject),
                Err(error) => {
                    reason = Error::new(format!("the counterexample cannot be shown: {error}"));
                    // Passing over a damaged board would show another one in its place.
                    if found.reduced.is_some() {
                        return Err(reason);
                    }
                }
            }
        }
    }
    if shown.is_empty() { Err(reason) } else { Ok(shown) }
}

/// The board's file, with the `meta` of the text that it was read from to the last digit, and with
/// this annotation in place of any that the text holds.
#[cfg_attr(not(feature = "playground"), allow(dead_code))]
pub(crate) fn rewritten(board: &Setup, source: &str, annotation: Option<&Annotation>) -> String {
    const META: &str = ",\n  \"meta\": ";
    let own =
        saved(source).map_or_else(|| keys(source).meta, |saved| saved.meta).map(RawValue::get);
    let meta = match annotation {
        Some(annotation) => {
            let own = own.map(|own| format!(",\"meta\":{own}")).unwrap_or_default();
            Some(format!("{{\"counterexample\":{}{own}}}", serde_json::json!(annotation)))
        }
        None => own.map(str::to_owned),
    };
    let file = board.to_json();
    if meta.is_none() && saved(source).is_none() {
        return file;
    }
    // `meta` is the last field of a file that we write.
    let fields = file
        .split_once(META)
        .map_or_else(|| file.strip_suffix(" }\n").unwrap_or(&file), |split| split.0);
    format!("{fields}{} }}\n", meta.map(|meta| META.to_owned() + &meta).unwrap_or_default())
}
