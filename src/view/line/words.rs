//! The sentences of a line of play. They are worked out from the marks, and so suit any game.

use std::collections::BTreeSet;

use itertools::Itertools;
use serde::{Serialize, Serializer};

use super::Line;
use super::step::{Marked, Step};
use crate::diagram::Variable;
use crate::game::{Game, Outcome, Player};
use crate::games::{Mark, Spot};

/// Of a longer list, the rest is counted.
const MAX_LISTED: usize = 5;

/// What the first and the second player are called. Scripts get a puzzle's as two empty names.
#[derive(Clone, Debug, Default)]
pub(crate) struct Players {
    names: [String; 2],
    is_puzzle: bool,
}

impl Serialize for Players {
    fn serialize<S: Serializer>(&self, output: S) -> Result<S::Ok, S::Error> {
        self.names.each_ref().map(|name| if self.is_puzzle { "" } else { name }).serialize(output)
    }
}

impl Players {
    pub(crate) fn new(roles: Option<[&str; 2]>) -> Self {
        let names = roles.unwrap_or(["The first player", "The second player"]).map(str::to_owned);
        Self { names, is_puzzle: false }
    }

    /// A puzzle has no players to speak of.
    pub(crate) fn of(roles: Option<[&str; 2]>, is_puzzle: bool) -> Self {
        Self { is_puzzle, ..Self::new(roles) }
    }

    pub(crate) fn is_puzzle(&self) -> bool {
        self.is_puzzle
    }

    /// A player's name, at the start of a sentence.
    pub(crate) fn capitalised(&self, player: Player) -> &str {
        &self.names[player as usize]
    }

    /// A player's name, inside a sentence.
    pub(crate) fn name(&self, player: Player) -> String {
        let name = self.capitalised(player);
        name.strip_prefix("The ").map_or(name.to_owned(), |rest| format!("the {rest}"))
    }

    /// Such as "Blue wins", inside a sentence.
    pub(crate) fn result(&self, outcome: Outcome) -> String {
        if self.is_puzzle {
            let not = if outcome == Outcome::First { "" } else { "un" };
            return format!("the puzzle is {not}solvable");
        }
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
            [] if self.players.is_puzzle => "The puzzle starts here.".to_owned(),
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
        let mut sentence = if self.players.is_puzzle {
            format!("The move is {}{meaning}.", step.name)
        } else {
            let mover = self.players.capitalised(self.game.mover());
            format!("{mover} {verb} {}{meaning}.", step.name)
        };
        if !step.captured.is_empty() {
            let verb = if step.path.is_empty() { "removes" } else { "captures" };
            let captured = step.captured.iter().map(|&vertex| &names[vertex]).collect_vec();
            sentence += &format!(" That {verb} {}.", listed(&captured));
        }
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
        if self.players.is_puzzle {
            let solved = game.outcome() == Outcome::First;
            let end = if solved { "The puzzle is solved." } else { "That is a dead end." };
            format!(" {end}")
        } else if let Some(winner) = game.outcome().winner().filter(goal_of) {
            format!(" That is a goal of {}, so {result}.", self.players.name(winner))
        } else if let Some(set) = self.deciding_set() {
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

    /// The set that the last move completed, if it is for just that set's colours that the game ended.
    fn deciding_set(&self) -> Option<&[usize]> {
        let (rules, here) = (self.notation.rules()?, self.last().vertex()?);
        let needs = &rules.book.endings[self.game.facts()?.ending()?].condition.needs;
        let colours = rules.marks.iter().filter(|shown| {
            shown.value && matches!(shown.mark, Mark::Colour(_)) && needs.contains(&shown.fact)
        });
        let coloured: BTreeSet<Spot> = colours.map(|shown| shown.spot).collect();
        let is_it = |set: &&Vec<usize>| {
            set.contains(&here) && coloured == set.iter().copied().map(Spot::Vertex).collect()
        };
        self.graph().sets.iter().find(is_it).map(Vec::as_slice)
    }

    /// What it means that the line has come to a loop, if it has.
    pub(crate) fn loop_in_words(&self) -> Option<String> {
        let (first, last) = (self.last().repeats?, self.moves.len());
        let moves = match last - first {
            1 => format!("Move {last} is a loop"),
            2 => format!("Moves {} and {last} are a loop", first + 1),
            _ => format!("Moves {} to {last} are a loop", first + 1),
        };
        let back = if first == 0 {
            "the start".to_owned()
        } else {
            format!("the position after move {first}")
        };
        if self.players.is_puzzle {
            return Some(format!("{moves}, back to {back}."));
        }
        let result = self.players.result(self.game.endless()?);
        Some(format!("{moves}, back to {back}. If play goes on for ever, {result}."))
    }
}
