//! The sentences of a line of play. They are worked out from the marks, and so suit any game.

use itertools::Itertools;
use serde::Serialize;

use super::Line;
use super::step::{Marked, Step};
use crate::diagram::Variable;
use crate::game::{Game, Outcome, Player};
use crate::games::Mark;

/// Of a longer list, the rest is counted.
const MAX_LISTED: usize = 5;

/// What the first and the second player are called.
#[derive(Clone, Debug, Default, Serialize)]
pub(crate) struct Players([String; 2]);

impl Players {
    pub(crate) fn new(roles: Option<[&str; 2]>) -> Self {
        Self(roles.unwrap_or(["The first player", "The second player"]).map(str::to_owned))
    }

    /// A player's name, at the start of a sentence.
    pub(crate) fn capitalised(&self, player: Player) -> &str {
        &self.0[player as usize]
    }

    /// A player's name, inside a sentence.
    pub(crate) fn name(&self, player: Player) -> String {
        let name = self.capitalised(player);
        name.strip_prefix("The ").map_or(name.to_owned(), |rest| format!("the {rest}"))
    }

    /// Such as "Blue wins", inside a sentence.
    pub(super) fn result(&self, outcome: Outcome) -> String {
        outcome.winner().map_or(outcome.to_string(), |winner| format!("{} wins", self.name(winner)))
    }
}

pub(crate) fn variable_name(variables: &[Variable], index: usize) -> String {
    let name = &variables[index].name;
    if name.is_empty() { format!("x{}", index + 1) } else { name.clone() }
}

/// Such as "a, b and c".
pub(crate) fn listed(names: &[impl AsRef<str>]) -> String {
    let mut names = names.iter().map(|name| name.as_ref().to_owned()).collect_vec();
    if names.len() > MAX_LISTED + 1 {
        let rest = names.drain(MAX_LISTED..).count();
        names.push(format!("{rest} more"));
    }
    match names.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => names.concat(),
    }
}

impl Line {
    pub(super) fn opening(&self, marks: &[Marked]) -> String {
        let tokens = marks.iter().filter(|marked| marked.is_token() && !self.shows_facts());
        let names =
            tokens.filter_map(|token| Some(&self.graph().names[token.vertex()?])).collect_vec();
        match names[..] {
            [] => format!("{} starts.", self.players.capitalised(self.game.mover())),
            [name] => format!("The token starts on {name}."),
            _ => format!("The tokens start on {}.", listed(&names)),
        }
    }

    /// What the move does that is about to be played. `meaning` ends the first sentence.
    pub(super) fn sentence(&self, step: &Step, meaning: &str) -> String {
        let names = &self.graph().names;
        let at_namesake = step.vertex().is_some_and(|vertex| names[vertex] == step.name);
        let left_there =
            step.added.iter().find(|marked| at_namesake && Some(marked.spot) == step.spot);
        let is_loop = at_namesake && step.edge.is_some();
        let verb = match left_there.map(|marked| marked.mark) {
            Some(Mark::SharedToken | Mark::Token(_)) => "moves to",
            Some(Mark::Colour(_)) if self.graph().sets.is_empty() => "colours",
            Some(Mark::Colour(_)) => "claims",
            Some(Mark::Deleted) => "takes",
            _ if is_loop => "moves to",
            _ => "plays",
        };
        let sentence = format!(
            "{} {verb} {}{meaning}.",
            self.players.capitalised(self.game.mover()),
            step.name
        );
        let is_swept =
            |marked: &&Marked| marked.mark == Mark::Deleted && Some(marked.spot) != step.spot;
        let swept =
            step.added.iter().filter(is_swept).filter_map(|marked| Some(&names[marked.vertex()?]));
        match &swept.collect_vec()[..] {
            swept if swept.is_empty() || verb == "moves to" => sentence,
            swept => format!("{sentence} That deletes {}.", listed(swept)),
        }
    }

    /// Why the game is over, as a further sentence.
    pub(super) fn ending(&self) -> String {
        let (game, marks) = (&self.game, &self.marks);
        let result = self.players.result(game.outcome());
        let here = self.last().vertex();
        let goal_of = |owner: &Player| here.is_some_and(|at| marks.shows(at, Mark::Goal(*owner)));
        let is_held = |set: &&Vec<usize>| {
            let holds = |owner| set.iter().all(|&member| marks.shows(member, Mark::Colour(owner)));
            here.is_some_and(|at| set.contains(&at)) && Player::BOTH.into_iter().any(holds)
        };
        if let Some(winner) = game.outcome().winner().filter(goal_of) {
            format!(" That is a goal of {}, so {result}.", self.players.name(winner))
        } else if let Some(set) = self.graph().sets.iter().find(is_held) {
            let members = set.iter().map(|&member| &self.graph().names[member]).join(", ");
            format!(" That completes the set {{{members}}}, so {result}.")
        } else if game.facts().is_some_and(|game| game.ending().is_some()) {
            format!(" That ends the game: {result}.")
        } else if game.outcome().winner().is_none() && self.start().is_some() {
            format!(" The token is stuck, so {result}.")
        } else if !self.graph().sets.is_empty() {
            format!(" No move is left, so {result}.")
        } else {
            format!(" {} cannot move, so {result}.", self.players.capitalised(game.mover()))
        }
    }
}
