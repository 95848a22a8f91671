//! A draft: a board file while it is being edited. It may lack its game, or be no valid board of it.

use serde_json::{Map, Value, json};

use super::boards::refuse_large_graph;
use crate::diagram::Graph;
use crate::games::{Links, Pieces, RulesBoard, Ruleset};
use crate::view::line::words::Players;
use crate::view::scene::Scene;
use crate::{Error, Result};

const GRAPH_KEYS: [&str; 7] =
    ["vertices", "edges", "sets", "positions", "bends", "groups", "lattice"];

/// What the editor needs to know of a game: the keys of its boards, and what its players are called.
pub(super) fn describe(game: Ruleset) -> Value {
    let pieces = game.pieces();
    let fields = [
        ("edges", game.links() != Links::Sets),
        ("sets", game.links() == Links::Sets),
        ("start", pieces.has_start()),
        ("goals", pieces == Pieces::StartAndGoals),
        ("tokens", pieces == Pieces::Tokens),
        ("colours", pieces == Pieces::Colours),
        ("misere", game.has_misere()),
        ("first", game.can_swap_roles()),
    ];
    json!({
        "name": game.name(),
        "summary": game.summary(),
        "directed": game.links().is_directed(),
        "has_goals": pieces == Pieces::StartAndGoals,
        "players": Players::new(game.roles()),
        "fields": fields.iter().filter(|field| field.1).map(|field| field.0).collect::<Vec<_>>(),
    })
}

/// A draft's graph, and its game if it names one.
pub(super) fn read(draft: &str) -> Result<(Graph, Option<Ruleset>)> {
    let mut fields: Map<String, Value> = serde_json::from_str(draft)?;
    let game = fields.get("game").and_then(|name| name.as_str()?.parse::<Ruleset>().ok());
    let is_directed = game
        .map_or(fields.get("directed") == Some(&json!(true)), |game| game.links().is_directed());
    // A rules board with no moves takes any graph.
    fields.retain(|key, _| GRAPH_KEYS.contains(&key.as_str()));
    let mut board = json!({ "game": "rules", "facts": [], "moves": [], "directed": is_directed });
    fields.into_iter().for_each(|(key, value)| board[key] = value);
    let rules: RulesBoard = board.to_string().parse()?;
    let graph = rules.graph().ok_or_else(|| Error::new("the board has no graph"))?;
    refuse_large_graph(graph).map(|()| (graph.clone(), game))
}

/// The scene of a draft's graph. With a `scale`, vertices stay where they were in an earlier one.
pub(super) fn sketch(draft: &str, scale: Option<f64>) -> Result<Scene> {
    let (graph, game) = read(draft)?;
    Scene::of_graph(&graph, game, scale.filter(|scale| scale.is_normal() && *scale > 0.0))
}

/// An error's cause, without its place in a text that the user has never seen.
pub(super) fn cause(error: &Error) -> String {
    let text = error.to_string();
    text.split_once(": ")
        .filter(|_| error.line().is_some())
        .map_or(&*text, |split| split.1)
        .to_owned()
}

/// A graph as a board file spells it.
pub(super) fn fields_of(graph: Graph) -> Map<String, Value> {
    let mut rules = RulesBoard::new();
    rules.set_graph(graph);
    let mut fields: Map<String, Value> =
        serde_json::from_str(&rules.to_json()).expect("we wrote it");
    fields.retain(|key, _| key == "directed" || GRAPH_KEYS.contains(&key.as_str()));
    fields
}

/// A board file that lacks something, with its graph spelt out as the editor expects.
pub(super) fn completed(text: &str) -> Option<String> {
    let mut fields: Map<String, Value> = serde_json::from_str(text).ok()?;
    fields.extend(fields_of(read(text).ok()?.0));
    Some(Value::Object(fields).to_string())
}
