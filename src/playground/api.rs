//! The questions that the page asks, each at `POST /api/NAME`.

use itertools::Itertools;
use serde::Deserialize;
use serde_json::{Value, json};

use super::Playground;
use super::{documents, drafts, formulas, gadgets, http, saving};
use crate::diagram::Lattice;
use crate::game::Move;
use crate::games::{Ruleset, Spot};
use crate::reduce::program::Program;
use crate::view::Subject;
use crate::view::scene::Scene;
use crate::{Limits, Result, files};

/// `None` if there is no such question. `file_name` is that of a body which is a file.
pub(super) fn answer(
    playground: &Playground,
    name: &str,
    file_name: &str,
    body: &[u8],
    limits: &Limits,
) -> Option<Result<Value>> {
    let about_board = |answer: fn(&Question, &Subject, &Limits) -> Result<Value>| {
        let question: Question = serde_json::from_slice(body)?;
        let mut subject = playground.subject(&question.board, question.formula.as_deref())?;
        subject.annotation.formula.clone_from(&question.formula);
        answer(&question, &subject, limits)
    };
    let formula = || Result::<formulas::Question>::Ok(serde_json::from_slice(body)?);
    let file = || Result::<saving::Question>::Ok(serde_json::from_slice(body)?);
    Some(match name {
        "start" => Ok(start(playground)),
        "open" => files::decode_within(body.to_vec(), http::MAX_BODY as u64)
            .and_then(|text| documents::open_later(playground, file_name, &text, limits)),
        "table" => formula().and_then(|question| question.table()),
        "truth" => formula().and_then(|question| question.truth(limits)),
        "reduce" => formula().and_then(|question| question.reduce(playground)),
        "winner" => formula().and_then(|question| question.winner(playground, limits)),
        "scene" => about_board(Question::scene),
        "position" => about_board(Question::position),
        "solve" => about_board(Question::solve),
        "line" => about_board(Question::line),
        "sketch" => file().and_then(|file| Ok(json!(drafts::sketch(file.draft(), file.scale)?))),
        "prove" => file().and_then(|file| {
            gadgets::verdict(file.gadget.as_deref().unwrap_or_default(), file.draft(), limits)
        }),
        "save" => file().and_then(|file| file.save(playground, limits)),
        _ => return None,
    })
}

fn start(playground: &Playground) -> Value {
    // The user may have mended the program before reloading.
    playground.rules.iter().for_each(Program::restart);
    let reductions = playground
        .reductions
        .iter()
        .map(|offered| json!({ "name": offered.name, "summary": offered.summary, "slow": offered.is_slow }));
    json!({
        "games": Ruleset::ALL.iter().copied().map(drafts::describe).collect::<Value>(),
        "lattices": Lattice::ALL.iter().map(|lattice| (lattice.name(), json!(lattice.steps()))).collect::<Value>(),
        "reductions": reductions.collect::<Value>(),
        "side": playground.side,
        "document": playground.document,
        "file": playground.file,
        "run": playground.run,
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
    fn scene(&self, subject: &Subject, _: &Limits) -> Result<Value> {
        let scene = match subject.board().filter(|board| !board.states_its_rules()) {
            Some(board) => Scene::of_board(board)?,
            None => Scene::of_start(&subject.line_after(&[])?)?,
        };
        Ok(json!(scene))
    }

    /// What the rules alone say, so it never waits for a search. A game that draws each position anew
    /// also gives its `scene`.
    fn position(&self, subject: &Subject, _: &Limits) -> Result<Value> {
        let line = subject.line_after(&self.line)?;
        let moves = line.legal_moves();
        let on_spot = moves.iter().counts_by(|&mv| line.spot(mv));
        let described = |&mv: &Move| {
            let (spot, edge) = (line.spot(mv), line.edge(mv));
            let edges = subject.board().map_or(&[][..], |board| board.graph().edges());
            let ends = match (&line.path(mv)[..], spot) {
                (&[from, .., to], _) => Some((from, to)),
                (_, Some(Spot::Edge(edge))) => edges.get(edge).copied(),
                _ => None,
            };
            let ends = ends.map_or(Vec::new(), |(from, to)| vec![from, to]);
            // Moves along parallel edges are told apart by those edges.
            let spot = edge.filter(|_| on_spot[&spot] > 1).map(Spot::Edge).or(spot);
            json!({ "id": mv, "name": line.name(mv), "edge": edge, "spot": spot, "ends": ends })
        };
        Ok(json!({
            "steps": line.steps(),
            "moves": moves.iter().map(described).collect::<Value>(),
            "scene": Scene::of_redrawn(&line)?,
        }))
    }

    /// Whatever hit a limit is `null`, and `limit` says which.
    fn solve(&self, subject: &Subject, limits: &Limits) -> Result<Value> {
        let mut analysis = subject.analysis(subject.line_after(&self.line)?, limits)?;
        let outcome = analysis.outcome()?;
        let best = if self.best { analysis.best_move()? } else { None };
        let limit = analysis.limit().map(|limit| limit.to_string());
        let moves = if self.marks { analysis.line.legal_moves() } else { Vec::new() };
        let marks =
            moves.iter().map(|&mv| analysis.outcome_after(mv)).collect::<Result<Vec<_>>>()?;
        Ok(json!({ "outcome": outcome, "best": best, "marks": marks, "limit": limit }))
    }

    /// The line, continued by perfect play. If that hits a limit, `outcome` is `null`.
    fn line(&self, subject: &Subject, limits: &Limits) -> Result<Value> {
        let mut analysis = subject.analysis(subject.line_after(&self.line)?, limits)?;
        let outcome = analysis.play_out()?;
        let limit = analysis.limit().map(|limit| limit.to_string());
        if outcome.is_some() {
            analysis.give_reasons()?;
        }
        let (steps, line) = (analysis.line.steps(), analysis.line.moves());
        Ok(json!({ "outcome": outcome, "steps": steps, "line": line, "limit": limit }))
    }
}
