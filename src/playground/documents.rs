//! Opening a file, whose kind is told from its contents.

use serde_json::{Value, json};

use super::shelf::{Shelf, parse_formula, refuse_if_too_large, refuse_large_graph};
use super::{drafts, formulas, gadgets};
use crate::diagram::file::import_graph;
use crate::exhibit::Exhibit;
use crate::exhibit::fault::Fault;
use crate::exhibit::file::rewritten;
use crate::games::BoardOptions;
use crate::qbf::Formula;
use crate::{Error, Limits, Result};

/// A file that the user opens in the page. What the command line said of its own file is used only
/// for a graph that cannot do without.
pub(super) fn open_later(shelf: &Shelf, text: &str, limits: &Limits) -> Result<Value> {
    let opened = open(shelf, text, &BoardOptions::default(), limits)?;
    if opened.get("board").is_none()
        && opened.get("draft").is_some()
        && let Ok(mut completed) = open(shelf, text, &shelf.options, limits)
        && completed.get("board").is_some()
    {
        completed["note"] =
            "This file names no game, so it has the one on the command line. Edit changes that."
                .into();
        return Ok(completed);
    }
    Ok(opened)
}

/// An object with `formula`, or `exhibits`, or else `board` or `draft` or both.
pub(super) fn open(
    shelf: &Shelf,
    text: &str,
    options: &BoardOptions,
    limits: &Limits,
) -> Result<Value> {
    let formula_error = match text.parse::<Formula>() {
        Ok(_) => return Ok(json!({ "formula": formulas::table(&parse_formula(text)?) })),
        Err(error) => error,
    };
    refuse_if_cancelled(limits)?;
    let exhibits = Exhibit::read_all(text, options, shelf.rules.as_ref(), limits);
    refuse_if_cancelled(limits)?;
    let exhibits = match exhibits {
        Ok(exhibits) => exhibits,
        Err(_) if is_meant_as_formula(text) => return Err(formula_error),
        Err(error) if *options == BoardOptions::default() => return incomplete(text, error),
        Err(error) => return Err(error),
    };
    let board_of = |exhibit: &Exhibit| {
        refuse_if_cancelled(limits)?;
        let board = exhibit.board().expect("a file's exhibit has a board");
        refuse_if_too_large(board).map(|()| rewritten(board, text, None))
    };
    match &exhibits[..] {
        [exhibit] if exhibit.property().is_none() => {
            let mut opened = json!({ "board": board_of(exhibit)? });
            if let Some(gadget) = &exhibit.gadget {
                (opened["gadget"], opened["draft"]) = (text.into(), gadgets::draft(gadget).into());
            } else if let Ok(Some((_, is_directed, format))) = import_graph(text) {
                opened["origin"] = origin(format, is_directed);
            } else if exhibit.board().is_some_and(|board| board.states_its_rules()) {
                exhibit.start()?;
            }
            Ok(opened)
        }
        _ => {
            let subjects = exhibits.iter().map(|exhibit| subject(exhibit, board_of(exhibit)?));
            let (shown, errors): (Vec<_>, Vec<_>) =
                itertools::Itertools::partition_result(subjects);
            let note =
                errors.first().map(|error| format!("A counterexample cannot be shown: {error}."));
            match errors.into_iter().next() {
                Some(error) if shown.is_empty() => Err(error),
                _ => Ok(json!({ "exhibits": shown, "note": note })),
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
fn incomplete(text: &str, error: Error) -> Result<Value> {
    const NOTE: &str = "This file does not say all that a game needs: choose the rest here.";
    if let Ok(Some((graph, is_directed, format))) = import_graph(text) {
        refuse_large_graph(&graph)?;
        let draft = Value::Object(drafts::fields_of(graph)).to_string();
        return Ok(json!({ "draft": draft, "origin": origin(format, is_directed), "note": NOTE }));
    }
    let asks_for_flag = error.to_string().contains(": give ");
    match drafts::completed(text).filter(|_| asks_for_flag) {
        Some(draft) => Ok(json!({ "draft": draft, "note": NOTE })),
        None => Err(error),
    }
}

fn origin(format: &str, is_directed: Option<bool>) -> Value {
    json!({ "format": if format == "dot" { "dot-graph" } else { format }, "directed": is_directed })
}

/// An exhibit as the page holds it. `board` is the text by which the page knows its game.
pub(super) fn subject(exhibit: &Exhibit, board: String) -> Result<Value> {
    if let Some(gadget) = &exhibit.gadget {
        let (role, draft) = (gadget.role(), gadgets::draft(gadget));
        return Ok(
            json!({ "title": role, "stem": role, "board": board, "gadget": gadget.to_toml(), "draft": draft }),
        );
    }
    let (account, story) = (&exhibit.account, exhibit.story()?);
    let name = exhibit.board().map_or("game", |board| board.ruleset().name());
    let mut subject = json!({
        "title": name, "stem": name, "board": board, "formula": story.formula().map(formulas::table),
        "line": story.line(), "prescribed": account.prescribed, "side": account.side, "caveat": account.caveat,
    });
    if account.is_counterexample() {
        (subject["title"], subject["stem"]) = (account.title().into(), account.stem().into());
        subject["message"] = account.sentence(|player| story.sheet().name(player)).into();
        subject["fault"] = json!(Fault::of(account, &story));
        subject["counterexample"] = json!(account);
    }
    Ok(subject)
}
