//! A host for two sets of rules, as an automaton: its one true fact is its state.

use itertools::Itertools;

use crate::certificate::simulation::{HostLaws, Label, NamedRules, Side, Statement};
use crate::game::{Ending, Fact, MoveRule, Outcome, Player, Winner};
use crate::games::RulesBoard;
use crate::{Random, Result};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Arrow {
    pub(super) from: usize,
    pub(super) by: Player,
    pub(super) label: Label,
    pub(super) to: usize,
}

/// It starts in state 0.
#[derive(Clone)]
pub(super) struct Automaton {
    pub(super) arrows: Vec<Arrow>,
    /// The states that end the game.
    pub(super) ends: Vec<(usize, Outcome)>,
}

impl Automaton {
    /// A host that allows just these moves, in order, and then may end the game.
    pub(super) fn script(moves: &[(Player, Label)], end: Option<Outcome>) -> Self {
        let arrow = |(from, &(by, label))| Arrow { from, by, label, to: from + 1 };
        let ends = end.map(|end| (moves.len(), end)).into_iter().collect();
        Self { arrows: moves.iter().enumerate().map(arrow).collect(), ends }
    }

    /// A host for two players. Its own moves go round in circles only if the rules say what comes of that.
    pub(super) fn random(statement: &Statement, states: usize, random: &mut Random) -> Self {
        let may_loop = statement.sides[0].book.endless.is_some() && random.one_in(2);
        let named = (0..statement.shared.len() as u32).map(Label::Named);
        let labels = named.chain([Label::HostsOwn; 2]).collect_vec();
        let (mut arrows, sparseness) = (Vec::new(), random.between(2, 4));
        for (from, &label) in (0..states).cartesian_product(&labels) {
            for by in Player::BOTH {
                let least = if may_loop { 0 } else { from + usize::from(label == Label::HostsOwn) };
                if least < states && !random.one_in(sparseness) {
                    arrows.push(Arrow {
                        from,
                        by,
                        label,
                        to: least + random.below(states - least),
                    });
                }
            }
        }
        let key = |arrow: &Arrow| {
            (
                arrow.from,
                arrow.by,
                arrow.label,
                (arrow.label == Label::HostsOwn).then_some(arrow.to),
            )
        };
        let outcomes = statement.host.ends[0].outcomes();
        let mut ends = Vec::new();
        for state in 1..states {
            if random.one_in(4) {
                ends.push((state, outcomes[random.below(outcomes.len())]));
            }
        }
        Self { arrows: arrows.into_iter().unique_by(key).collect(), ends }
    }

    /// The hosts with one arrow or one ending less.
    pub(super) fn simpler(&self) -> Vec<Self> {
        let mut all = vec![self.clone(); self.arrows.len() + self.ends.len()];
        for (number, host) in all.iter_mut().enumerate() {
            match number.checked_sub(self.arrows.len()) {
                None => drop(host.arrows.remove(number)),
                Some(end) => drop(host.ends.remove(end)),
            }
        }
        all
    }

    /// The whole board, with one side of the statement in this host.
    pub(super) fn around(&self, statement: &Statement, side: Side) -> Result<RulesBoard> {
        let NamedRules { book, fact_names, move_names } = &statement.sides[side as usize];
        let mut board = RulesBoard::new();
        for (name, &is_true) in fact_names.iter().zip(&book.start) {
            let _ = if is_true { board.true_fact(name) } else { board.fact(name) };
        }
        let prefix = prefix(statement);
        board.true_fact(format!("{prefix} in 0"));
        let state = |board: &mut RulesBoard, state: usize| -> [Fact; 1] {
            [board.fact(format!("{prefix} in {state}"))]
        };
        let labels = statement.labels(side);
        for inner in labels.iter().positions(Option::is_none) {
            board.add_move(&move_names[inner], book.moves[inner].clone())?;
        }
        for &Arrow { from, by, label, to } in &self.arrows {
            let (here, there) = (state(&mut board, from), state(&mut board, to));
            let in_host = |rule: MoveRule| {
                MoveRule { by: Some(by), ..rule }.needs(here).removes(here).adds(there)
            };
            if label == Label::HostsOwn {
                let again = statement.host == HostLaws::PUZZLE;
                let rule = in_host(MoveRule { again, ..MoveRule::default() });
                board.add_move(format!("{prefix} to {to}"), rule)?;
            }
            for (number, rule) in book.moves.iter().enumerate() {
                if labels[number] == Some(label) && rule.is_for(by) {
                    board.add_move(&move_names[number], in_host(rule.clone()))?;
                }
            }
        }
        book.endings.iter().try_for_each(|ending| board.add_ending(ending.clone()))?;
        for &(at, end) in &self.ends {
            let ending = Ending::won_by(end.winner().map_or(Winner::Tie, Winner::from));
            let here = state(&mut board, at);
            board.add_ending(ending.needs(here))?;
        }
        board.set_stuck(book.stuck);
        if let Some(endless) = book.endless {
            board.set_endless(endless);
        }
        Ok(board)
    }

    /// A line for each arrow and each ending.
    pub(super) fn in_words(&self, statement: &Statement) -> Vec<String> {
        let is_puzzle = statement.host == HostLaws::PUZZLE;
        let arrow = |&Arrow { from, by, label, to }: &Arrow| {
            let name = match label {
                Label::HostsOwn => format!("{} to {to}", prefix(statement)),
                Label::Named(index) => statement.shared[index as usize].clone(),
            };
            let by = if is_puzzle { String::new() } else { format!(" by {by}") };
            format!("in state {from} it allows `{name}`{by}, which leads to state {to}")
        };
        let end = |&(at, end): &(usize, Outcome)| match is_puzzle {
            true => format!("state {at} is its goal"),
            false => format!("in state {at}, {end}"),
        };
        let mut lines =
            self.arrows.iter().map(arrow).chain(self.ends.iter().map(end)).collect_vec();
        if self.arrows.is_empty() {
            lines.insert(0, "it has no move, and allows none".to_owned());
        }
        lines
    }
}

/// A word with which no name of the gadget or the model begins.
fn prefix(statement: &Statement) -> String {
    let names =
        statement.sides.iter().flat_map(|side| side.fact_names.iter().chain(&side.move_names));
    let mut prefix = "host".to_owned();
    while names.clone().any(|name| name.starts_with(&prefix)) {
        prefix.push('\'');
    }
    prefix
}
