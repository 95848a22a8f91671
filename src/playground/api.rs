//! The questions that the page asks, each at `POST /api/NAME`. Those that were released stay.

use serde::Deserialize;
use serde_json::{Value, json};

use super::shelf::Shelf;
use super::{documents, drafts, formulas, gadgets, http, saving};
use crate::diagram::Lattice;
use crate::draw::{Picture, Sheet};
use crate::exhibit::Exhibit;
use crate::game::Move;
use crate::games::{Ruleset, Spot};
use crate::{Limits, Result, files};

/// `None` if there is no such question.
pub(super) fn answer(
    shelf: &Shelf,
    name: &str,
    body: &[u8],
    limits: &Limits,
) -> Option<Result<Value>> {
    let about_board = |answer: fn(&Question, &Exhibit, &Limits) -> Result<Value>| {
        let question: Question = serde_json::from_slice(body)?;
        let mut exhibit = shelf.exhibit(&question.board)?;
        exhibit.account.formula.clone_from(&question.formula);
        answer(&question, &exhibit, limits)
    };
    let formula = || Result::<formulas::Question>::Ok(serde_json::from_slice(body)?);
    let file = || Result::<saving::Question>::Ok(serde_json::from_slice(body)?);
    Some(match name {
        "start" => Ok(start(shelf)),
        "open" => files::decode_within(body.to_vec(), http::MAX_BODY as u64)
            .and_then(|text| documents::open_later(shelf, &text, limits)),
        "table" => formula().and_then(|question| question.table()),
        "truth" => formula().and_then(|question| question.truth(limits)),
        "reduce" => formula().and_then(|question| question.reduce(shelf)),
        "winner" => formula().and_then(|question| question.winner(shelf, limits)),
        "scene" => about_board(Question::scene),
        "position" => about_board(Question::position),
        "solve" => about_board(Question::solve),
        "line" => about_board(Question::line),
        "sketch" => {
            file().and_then(|file| Ok(drafts::sketch(file.draft(), file.scale)?.geometry()))
        }
        "prove" => file().and_then(|file| {
            gadgets::verdict(file.gadget.as_deref().unwrap_or_default(), file.draft(), limits)
        }),
        "save" | "picture" => file().and_then(|file| file.save(shelf, limits)),
        "tidy" => file().and_then(|mut file| {
            file.format = "json".to_owned();
            file.save(shelf, limits)
        }),
        _ => return None,
    })
}

fn start(shelf: &Shelf) -> Value {
    let reductions = shelf
        .reductions
        .iter()
        .map(|offered| json!({ "name": offered.name, "summary": offered.summary, "slow": offered.is_slow }));
    json!({
        "games": Ruleset::ALL.iter().copied().map(drafts::describe).collect::<Value>(),
        "lattices": Lattice::ALL.iter().map(|lattice| (lattice.name(), json!(lattice.steps()))).collect::<Value>(),
        "reductions": reductions.collect::<Value>(),
        "side": shelf.side,
        "document": shelf.document,
        "file": shelf.file,
        "run": shelf.run,
    })
}

/// A question about the position after a line of play.
#[derive(Deserialize)]
struct Question {
    board: String,
    /// The formula that the board was built from.
    formula: Option<String>,
    #[serde(default)]
    line: Vec<Move>,
    /// For `solve`: also pick a move.
    #[serde(default)]
    best: bool,
    /// For `solve`: also give the result after each legal move.
    #[serde(default)]
    marks: bool,
}

impl Question {
    /// A board of a shipped game need not be playable for this.
    fn scene(&self, exhibit: &Exhibit, _: &Limits) -> Result<Value> {
        let sheet = match exhibit.board().filter(|board| !board.states_its_rules()) {
            Some(setup) => Sheet::of_setup(setup),
            None => exhibit.story_after(&[])?.sheet().clone(),
        };
        Ok(Picture::of_sheet(&sheet)?.geometry())
    }

    /// What the rules alone say, so it never waits for a search. A game that draws each position anew
    /// also gives its `scene`.
    fn position(&self, exhibit: &Exhibit, _: &Limits) -> Result<Value> {
        let story = exhibit.story_after(&self.line)?;
        let moves = story.moves().into_iter().map(|(mv, name)| (mv, name, story.place(mv)));
        let moves: Vec<_> = moves.collect();
        let on_spot = itertools::Itertools::counts(moves.iter().map(|(_, _, (spot, _))| *spot));
        let described =
            |(mv, name, (spot, edge)): &(Move, String, (Option<Spot>, Option<usize>))| {
                let to = if let Some(Spot::Vertex(vertex)) = spot { Some(vertex) } else { None };
                // Moves along parallel edges are told apart by those edges.
                let spot = edge.filter(|_| on_spot[spot] > 1).map(Spot::Edge).or(*spot);
                json!({ "id": mv, "name": name, "to": to, "edge": edge, "spot": spot })
            };
        let scene = story.redrawn()?.as_ref().map(Picture::of_sheet).transpose()?;
        Ok(json!({
            "steps": story.steps(),
            "moves": moves.iter().map(described).collect::<Value>(),
            "scene": scene.as_ref().map(Picture::geometry),
        }))
    }

    /// Whatever hit a limit is `null`, and `limit` says which.
    fn solve(&self, exhibit: &Exhibit, limits: &Limits) -> Result<Value> {
        let mut table = exhibit.table(exhibit.story_after(&self.line)?, limits)?;
        let outcome = table.outcome()?;
        let best = if self.best { table.best_move()? } else { None };
        let limit = table.limit().map(|limit| limit.to_string());
        let moves = if self.marks { table.story.moves() } else { Vec::new() };
        let marks =
            moves.iter().map(|&(mv, _)| table.outcome_after(mv)).collect::<Result<Vec<_>>>()?;
        Ok(json!({ "outcome": outcome, "best": best, "marks": marks, "limit": limit }))
    }

    /// The line, continued by perfect play. If that hits a limit, `outcome` is `null`.
    fn line(&self, exhibit: &Exhibit, limits: &Limits) -> Result<Value> {
        let mut table = exhibit.table(exhibit.story_after(&self.line)?, limits)?;
        let outcome = table.play_out()?;
        let limit = table.limit().map(|limit| limit.to_string());
        if outcome.is_some() {
            table.give_reasons()?;
        }
        let (steps, line) = (table.story.steps(), table.story.line());
        Ok(json!({ "outcome": outcome, "steps": steps, "line": line, "limit": limit }))
    }
}
