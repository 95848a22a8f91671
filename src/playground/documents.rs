//! Opening a file, whose kind is told from its contents.

use serde_json::{Value, json};

use super::boards::{bounded, refuse_if_too_large, refuse_large_graph};
use super::formulas::parse_formula;
use super::{Playground, drafts, gadgets};
use crate::diagram::file::BoardFormat;
use crate::gadget::BoardOptions;
use crate::qbf::Formula;
use crate::view::Subject;
use crate::view::subject::fault::Fault;
use crate::view::subject::file::rewritten;
use crate::view::write::html::formula_json;
use crate::{Error, ErrorKind, Limits, Result};

/// A file that the user opens in the page. What the command line said of its own file is used only
/// for a graph that cannot do without.
pub(super) fn open_later(
    playground: &Playground,
    name: &str,
    text: &str,
    limits: &Limits,
) -> Result<Value> {
    let plain = BoardOptions::default().for_file(name);
    let given = BoardOptions { format: plain.format, heading: None, ..playground.options.clone() };
    let opened = open(playground, text, &plain, limits)?;
    if opened.get("board").is_none()
        && opened.get("draft").is_some()
        && let Ok(mut completed) = open(playground, text, &given, limits)
        && completed.get("board").is_some()
    {
        completed["note"] =
            "This file names no game, so it has the one on the command line. Edit changes that."
                .into();
        return Ok(completed);
    }
    Ok(opened)
}

/// An object with `formula`, or `subjects`, or else `board` or `draft` or both.
pub(super) fn open(
    playground: &Playground,
    text: &str,
    options: &BoardOptions,
    limits: &Limits,
) -> Result<Value> {
    let options = &bounded(options);
    let formula_error = match text.parse::<Formula>() {
        Ok(_) => return Ok(json!({ "formula": formula_json(&parse_formula(text)?) })),
        Err(error) => error,
    };
    refuse_if_cancelled(limits)?;
    let subjects = Subject::read_all(text, options, playground.rules.as_ref(), limits);
    refuse_if_cancelled(limits)?;
    let subjects = match subjects {
        Ok(subjects) => subjects,
        Err(_) if is_meant_as_formula(text) => return Err(formula_error),
        Err(error) if !options.changes_the_board() => return incomplete(text, options, error),
        Err(error) => return Err(error),
    };
    let board_of = |subject: &Subject| {
        refuse_if_cancelled(limits)?;
        let board = subject.board().expect("a file's subject has a board");
        refuse_if_too_large(board).map(|()| rewritten(board, text, None))
    };
    match &subjects[..] {
        [subject] if subject.property().is_none() => {
            let mut opened = json!({ "board": board_of(subject)? });
            if let Some(gadget) = &subject.gadget {
                (opened["gadget"], opened["draft"]) = (text.into(), gadgets::draft(gadget).into());
            } else if let Ok(Some(file)) = options.read_graph(text) {
                opened["origin"] = origin(file.format, file.is_directed);
            } else if subject.board().is_some_and(|board| board.states_its_rules()) {
                subject.start()?;
            }
            Ok(opened)
        }
        _ => {
            let subjects = subjects.iter().map(|subject| described(subject, board_of(subject)?));
            let (shown, errors): (Vec<_>, Vec<_>) =
                itertools::Itertools::partition_result(subjects);
            let note =
                errors.first().map(|error| format!("A counterexample cannot be shown: {error}."));
            match errors.into_iter().next() {
                Some(error) if shown.is_empty() => Err(error),
                _ => Ok(json!({ "subjects": shown, "note": note })),
            }
        }
    }
}

/// Reading is no search, so between its stages it asks whether the client is still there.
fn refuse_if_cancelled(limits: &Limits) -> Result<()> {
    if limits.is_cancelled() { Err(Error::new("the file is no longer wanted")) } else { Ok(()) }
}

fn is_meant_as_formula(text: &str) -> bool {
    let signs = ["p cnf", "QCIR", "∃", "∀", "exists ", "forall "];
    !text.trim_start().starts_with(['{', '#'])
        && !text.contains("edges")
        && signs.iter().any(|sign| text.contains(sign))
}

/// A graph that lacks a game, a start or pieces, for which the page then asks. Any other stays an error.
fn incomplete(text: &str, options: &BoardOptions, error: Error) -> Result<Value> {
    const NOTE: &str = "This file does not say all that a game needs: choose the rest here.";
    if let Ok(Some(file)) = options.read_graph(text) {
        refuse_large_graph(&file.graph)?;
        let origin = origin(file.format, file.is_directed);
        let draft = Value::Object(drafts::fields_of(file.graph));
        return Ok(json!({ "draft": draft.to_string(), "origin": origin, "note": NOTE }));
    }
    match drafts::completed(text).filter(|_| *error.kind() == ErrorKind::Incomplete) {
        Some(draft) => Ok(json!({ "draft": draft, "note": NOTE })),
        None => Err(error),
    }
}

/// A graph file's format, as Save calls it.
fn origin(format: BoardFormat, is_directed: Option<bool>) -> Value {
    let format = match format {
        BoardFormat::Json => "node-link",
        BoardFormat::Dot => "dot-graph",
        other => other.name(),
    };
    json!({ "format": format, "directed": is_directed })
}

/// A subject as the page holds it. `board` is the text by which the page knows its game.
pub(super) fn described(subject: &Subject, board: String) -> Result<Value> {
    if let Some(gadget) = &subject.gadget {
        let (role, draft) = (gadget.role(), gadgets::draft(gadget));
        return Ok(
            json!({ "title": role, "stem": role, "board": board, "gadget": gadget.to_toml(), "draft": draft }),
        );
    }
    let (annotation, line) = (&subject.annotation, subject.line()?);
    let name = subject.board().map_or("game", |board| board.ruleset().name());
    let mut fields = json!({
        "title": name, "stem": name, "board": board, "formula": line.formula.as_ref().map(formula_json),
        "line": line.moves(), "prescribed": annotation.prescribed, "side": annotation.side, "caveat": annotation.caveat,
    });
    if annotation.is_counterexample() {
        (fields["title"], fields["stem"]) = (annotation.title().into(), annotation.stem().into());
        fields["message"] = annotation.sentence(|player| line.players.name(player)).into();
        fields["fault"] = json!(Fault::of(annotation, &line));
        fields["counterexample"] = json!(annotation);
    }
    Ok(fields)
}
