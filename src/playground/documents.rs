//! Opening a file, whose kind is told from its contents.

use serde_json::{Value, json};

use super::boards::{bounded, refuse_if_too_large, refuse_large_graph};
use super::formulas::parse_formula;
use super::origin::Origin;
use super::{Playground, drafts, gadgets};
use crate::diagram::file::BoardFormat;
use crate::gadget::BoardOptions;
use crate::qbf::Formula;
use crate::view::Subject;
use crate::view::subject::fault::Fault;
use crate::view::subject::file::rewritten;
use crate::view::write::html::formula_json;
use crate::{Error, Limits, Result};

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
        // A graph such as `A_` or `a -> b` reads as a formula too.
        Ok(_) if options.format.is_some() => None,
        Ok(_) => return Ok(json!({ "formula": formula_json(&parse_formula(text)?) })),
        Err(error) => Some(error),
    };
    refuse_if_cancelled(limits)?;
    let subjects = Subject::read_all(text, options, playground.rules.as_ref(), limits);
    refuse_if_cancelled(limits)?;
    let subjects = match subjects {
        Ok(subjects) => subjects,
        Err(error) if is_meant_as_formula(text) => return Err(formula_error.unwrap_or(error)),
        Err(error) if !options.changes_the_board() => return unfinished(text, options, error),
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
                return Ok(opened);
            }
            if let Err(error) = subject.start() {
                if !options.changes_the_board() && drafts::unfinished(text).is_some() {
                    return unfinished(text, options, error);
                } else if subject.board().is_some_and(|board| board.states_its_rules()) {
                    return Err(error);
                }
            }
            opened["origin"] = json!(Origin::of(text, options)?.0);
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

/// A graph that lacks a game, or a board that the editor can mend. Any other stays an error.
fn unfinished(text: &str, options: &BoardOptions, error: Error) -> Result<Value> {
    let Ok((origin, graph)) = Origin::of(text, options) else { return Err(error) };
    let draft = match graph {
        Some(mut graph) => {
            refuse_large_graph(&graph)?;
            // Each row lists the arcs out of a vertex, and an edge may stand at both its ends.
            graph.is_directed |= origin.format == BoardFormat::Adjacency.name();
            Value::Object(drafts::fields_of(graph)).to_string()
        }
        None => drafts::unfinished(text).ok_or(error)?,
    };
    let note = "This file cannot be played as it is: finish it here.";
    Ok(json!({ "draft": draft, "origin": origin, "note": note }))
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
        "line": line.moves(), "prescribed": annotation.prescribed, "challenge": subject.challenge()?, "caveat": annotation.caveat,
    });
    if annotation.is_counterexample() {
        (fields["title"], fields["stem"]) = (annotation.title().into(), annotation.stem().into());
        fields["message"] = annotation.sentence(|player| line.players.name(player)).into();
        fields["fault"] = json!(Fault::of(annotation, &line));
        fields["counterexample"] = json!(annotation);
    }
    Ok(fields)
}
