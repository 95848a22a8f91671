//! A part: a gate, or a group of the first player's spare moves, with the second player's answers in it.

use std::collections::BTreeMap;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::certificate::gates::explore::Transition;
use crate::certificate::gates::fault::{Fault, Stop};
use crate::certificate::gates::model::{Literal, Model, Possible, Readers, Rule};
use crate::certificate::gates::space::{Space, State};
use crate::game::{Fact, Player};

pub(super) struct Part {
    /// The first player's moves, then a variable's spoiling move, and then what may be replies.
    /// In a space, the neighbours' changes follow.
    pub(super) rules: Vec<Rule>,
    first_spoiler: usize,
    first_reply: usize,
    pub(super) facts: Vec<Fact>,
}

/// The gates, and then the groups of spare moves.
pub(super) fn parts(
    model: &Model,
    spoilers: &BTreeMap<usize, Rule>,
    possible: &Possible,
) -> Vec<Part> {
    // For each literal, the variables that a move touches by bringing it about.
    let mut watchers: FxHashMap<Literal, Vec<usize>> = FxHashMap::default();
    for (&variable, spoiler) in spoilers {
        let wire = Literal::new(model.is_on(model.layout.gates[variable].outputs[0]), true);
        for literal in spoiler.demands.iter().map(|demand| demand.opposite()).chain([wire]) {
            watchers.entry(literal).or_default().push(variable);
        }
    }
    let watched = |rule: &Rule, own: Option<usize>| {
        let others = rule.effects.iter().filter_map(|effect| watchers.get(effect)).flatten();
        let touched = own.iter().chain(others).unique();
        let touches = touched.map(|&variable| Literal::new(model.is_untouched(variable), false));
        Rule { effects: rule.effects.iter().copied().chain(touches).collect(), ..rule.clone() }
    };
    let readers = Readers::new(model.rules(Player::Second), possible);
    let live = model.rules(Player::First).iter().filter(|rule| possible.allows(rule));
    let (of_gates, spare) = model.by_gate(live);
    let part = |(number, own): (usize, Vec<&Rule>)| {
        let variable = spoilers.contains_key(&number).then_some(number);
        let mut rules = own.iter().map(|rule| watched(rule, variable)).collect_vec();
        if let Some(spoiler) = spoilers.get(&number) {
            let mut spoiler = watched(spoiler, variable);
            spoiler.demands.push(Literal::new(model.is_untouched(number), true));
            spoiler.effects.push(Literal::new(model.is_kept(number), false));
            rules.push(spoiler);
        }
        let first_reply = rules.len();
        rules.extend(readers.provoked_by(&own).into_iter().map(|rule| watched(rule, None)));
        let signals = (number < model.layout.gates.len()).then(|| model.signals(number).concat());
        let facts = rules.iter().flat_map(Rule::facts).chain(signals.into_iter().flatten());
        let facts = facts.filter(|&fact| model.is_added(fact) || possible.varies(fact));
        Part { facts: facts.unique().collect(), rules, first_spoiler: own.len(), first_reply }
    };
    of_gates.into_iter().chain(possible.grouped(&spare)).enumerate().map(part).collect()
}

impl Part {
    /// `None` for a neighbour's change.
    pub(super) fn player(&self, rule: usize) -> Option<Player> {
        let player = if rule < self.first_spoiler { Player::First } else { Player::Second };
        (rule < self.rules.len()).then_some(player)
    }

    /// All that can happen next.
    pub(super) fn steps(
        &self,
        model: &Model,
        space: &mut Space,
        state: State,
    ) -> Result<Vec<(Transition, State)>, Stop> {
        let (legal, mut steps) = (space.legal(state), Vec::new());
        for &rule in legal.iter().filter(|&&rule| !self.is_reply(rule)) {
            let next = space.after(state, rule);
            let touched = self.newly_touched(model, space, state, rule);
            if let [one, other, ..] = touched[..] {
                return Err(
                    Fault::Entangled { mv: Some(space.mv(rule)), variables: [one, other] }.into()
                );
            }
            steps.push(if rule >= self.first_spoiler {
                (Transition::Other(rule), next)
            } else if touched.is_empty()
                && let Some((reply, next)) = self.reply(model, space, next, &legal)
            {
                (Transition::Answered(rule, reply), next)
            } else {
                (Transition::Move(rule), next)
            });
        }
        Ok(steps)
    }

    fn is_reply(&self, rule: usize) -> bool {
        (self.first_reply..self.rules.len()).contains(&rule)
    }

    /// A neighbour answers for its own changes, so those count as touching nothing.
    fn newly_touched(&self, model: &Model, space: &Space, state: State, rule: usize) -> Vec<usize> {
        let effects = self.rules.get(rule).into_iter().flat_map(|rule| &rule.effects);
        let touched = effects.filter_map(|effect| model.untouched_variable(effect.fact));
        touched.filter(|&variable| space.holds(state, model.is_untouched(variable))).collect()
    }

    /// Of the moves that have just become legal, the one that leaves the first player the fewest.
    ///
    /// It depends on this part's state alone, so it is a strategy.
    fn reply(
        &self,
        model: &Model,
        space: &mut Space,
        state: State,
        legal_before: &[usize],
    ) -> Option<(usize, State)> {
        if self.first_reply == self.rules.len() {
            return None;
        }
        let mut replies = space.newly_legal(state, legal_before, self.first_reply);
        replies.retain(|&rule| {
            self.is_reply(rule) && self.newly_touched(model, space, state, rule).is_empty()
        });
        let replies =
            replies.into_iter().map(|rule| (rule, space.after(state, rule))).collect_vec();
        if let [only] = replies[..] {
            return Some(only);
        }
        let moves_left = |&(_, next): &(usize, State)| {
            space.legal(next).partition_point(|&rule| rule < self.first_spoiler)
        };
        replies.into_iter().min_by_key(moves_left)
    }
}
