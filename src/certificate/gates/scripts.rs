//! Scripts: runs of one player's moves that the opponent cannot disturb, and what they leave behind.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::Play;
use super::explore::{Budget, Reachable, Transition};
use super::fault::{Hindrance, Stop};
use super::model::{Literal, Model, Possible, Readers, Rule};
use super::space::{Space, State};
use crate::game::{Fact, Move, Player};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Value {
    Steady(bool),
    /// With a move that makes it so. No later change makes it steady again.
    Unsteady(Move),
}

/// One way in which an act can end. An act is a script, or what comes before all scripts.
#[derive(Clone, Default)]
pub(super) struct Effect {
    /// The signals with which it goes.
    pub(super) case: Vec<Literal>,
    /// The facts that it changes.
    pub(super) values: BTreeMap<Fact, Value>,
    /// For a line of play: its moves, and the effects after which it was found.
    pub(super) line: Vec<Play>,
    pub(super) after: Vec<EffectId>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Act(usize);

#[derive(Clone, Copy)]
pub(super) struct EffectId(Act, usize);

impl Effect {
    pub(super) fn of_case(case: Vec<Literal>) -> Self {
        Self { case, ..Self::default() }
    }

    pub(super) fn setting(mut self, literals: impl IntoIterator<Item = Literal>) -> Self {
        self.values.extend(literals.into_iter().map(|it| (it.fact, Value::Steady(it.value))));
        self
    }

    pub(super) fn unsettling(mut self, facts: impl IntoIterator<Item = (Fact, Move)>) -> Self {
        self.values.extend(facts.into_iter().map(|(fact, mv)| (fact, Value::Unsteady(mv))));
        self
    }

    /// Followed by another, as far as these facts go; unless their cases contradict each other.
    fn then(&self, next: &Self, id: EffectId, facts: &[Fact]) -> Option<Self> {
        if next.case.iter().any(|literal| self.case.contains(&literal.opposite())) {
            return None;
        }
        let mut both = self.clone();
        both.case = self.case.iter().chain(&next.case).copied().sorted().dedup().collect();
        both.after.push(id);
        for (&fact, &value) in facts.iter().filter_map(|fact| next.values.get_key_value(fact)) {
            if !matches!(both.values.get(&fact), Some(Value::Unsteady(_))) {
                both.values.insert(fact, value);
            }
        }
        Some(both)
    }
}

/// The moves that a script may use, and those of the opponent's that they may provoke.
pub(super) struct Scope<'a> {
    own: Vec<&'a Rule>,
    threats: Vec<&'a Rule>,
    facts: Vec<Fact>,
}

pub(super) struct Script {
    /// `None` if no run ends as it should. The effect is then that of the best attempt.
    pub(super) moves: Option<u32>,
    pub(super) effect: Effect,
    /// Why some other move was left out.
    pub(super) hindrance: Option<Hindrance>,
}

/// One player's acts so far, in the order in which they are played.
pub(super) struct Acts<'a> {
    model: &'a Model<'a>,
    player: Player,
    pub(super) possible: Possible,
    pub(super) opponent: Readers<'a>,
    /// In any play, each act has one of its effects.
    effects: Vec<Vec<Effect>>,
    writers: FxHashMap<Fact, Vec<Act>>,
}

impl<'a> Acts<'a> {
    /// `possible` has all that can hold without the scripts.
    pub(super) fn new(model: &'a Model, player: Player, possible: Possible) -> Self {
        let possible = possible.closed_under(model.rules(player));
        let opponent = Readers::new(model.rules(player.opponent()), &possible);
        let (effects, writers) = Default::default();
        Self { model, player, possible, opponent, effects, writers }
    }

    /// The player's moves that may ever be legal.
    pub(super) fn live(&self) -> impl Iterator<Item = &'a Rule> {
        self.model.rules(self.player).iter().filter(|rule| self.possible.allows(rule))
    }

    pub(super) fn add(&mut self, effects: Vec<Effect>) -> Act {
        let act = Act(self.effects.len());
        let distinct = effects.into_iter().unique_by(|it| (it.case.clone(), it.values.clone()));
        let effects = distinct.collect_vec();
        for &fact in effects.iter().flat_map(|effect| effect.values.keys()).unique() {
            self.writers.entry(fact).or_default().push(act);
        }
        self.effects.push(effects);
        act
    }

    pub(super) fn scope(&self, own: Vec<&'a Rule>) -> Scope<'a> {
        let threats = self.opponent.provoked_by(&own);
        let facts = self.possible.facts_of(own.iter().chain(&threats).copied());
        Scope { own, threats, facts }
    }

    /// The acts that may change a fact of the scope, with the facts that each may change.
    pub(super) fn writers_in(&self, scope: &Scope) -> BTreeMap<Act, Vec<Fact>> {
        let mut writers: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for &fact in &scope.facts {
            for &act in self.writers.get(&fact).into_iter().flatten() {
                writers.entry(act).or_default().push(fact);
            }
        }
        writers
    }

    /// Every state of the scope's facts that the acts so far can leave in this case. The acts `linking`
    /// are looked at even if they change none of those, as their cases tie the others' together.
    pub(super) fn entries(
        &self,
        scope: &Scope,
        case: &[Literal],
        linking: &[Act],
        budget: &mut Budget,
    ) -> Result<Vec<Effect>, Stop> {
        let mut writers = self.writers_in(scope);
        for &act in linking {
            writers.entry(act).or_default();
        }
        let mut entries = vec![Effect::of_case(case.to_vec())];
        for (act, facts) in writers {
            let effects = &self.effects[act.0];
            let most = entries.len() * effects.len();
            budget.spend(most * (1 + facts.len() / 8))?;
            budget.hold(most, most * 64 * (4 + entries[0].values.len() + facts.len()))?;
            let pairs = entries.iter().cartesian_product(effects.iter().enumerate());
            let joined =
                pairs.filter_map(|(entry, (at, next))| entry.then(next, EffectId(act, at), &facts));
            entries = joined.unique_by(|it| (it.case.clone(), it.values.clone())).collect();
            if entries.is_empty() {
                break;
            }
        }
        let distinct = entries.into_iter().unique_by(|entry| entry.values.clone());
        Ok(distinct.map(|entry| Effect { case: case.to_vec(), ..entry }).collect())
    }

    /// The run from an entry whose last state has the highest rank, given the most moves that lead to it.
    pub(super) fn script<R: Ord>(
        &self,
        scope: &Scope,
        entry: &Effect,
        budget: &mut Budget,
        rank: impl Fn(&Space, State, u32) -> Option<R>,
    ) -> Result<Script, Stop> {
        let disturber = |fact: Fact| match entry.values.get(&fact) {
            Some(&Value::Unsteady(by)) if self.possible.varies(fact) => Some(by),
            _ => None,
        };
        let (mut own, mut disturbed) = (Vec::new(), None);
        for &rule in &scope.own {
            match rule.facts().find_map(disturber) {
                Some(by) => {
                    disturbed = disturbed.or(Some(Hindrance::Disturbed { mv: rule.mv, by }))
                }
                None => own.push(rule),
            }
        }
        budget.spend(scope.facts.len() + own.len() + scope.threats.len())?;
        let steady = scope.facts.iter().copied().filter(|&fact| disturber(fact).is_none());
        let mut space = Space::new(steady.collect(), own.iter().chain(&scope.threats).copied());
        let start = space.state(|fact| match entry.values.get(&fact) {
            Some(&Value::Steady(value)) => value,
            _ => self.model.at_start(fact),
        });
        // The last is the one that got furthest.
        let mut provoking = None;
        let reachable = Reachable::explore(&mut space, start, budget, |space, state| {
            let (legal, mut steps) = (space.legal(state), Vec::new());
            for &rule in legal.iter().take_while(|&&rule| rule < own.len()) {
                let next = space.after(state, rule);
                match space.newly_legal(next, &legal, own.len()).first() {
                    Some(&threat) => provoking = Some((state, [rule, threat])),
                    None => steps.push((Transition::Move(rule), next)),
                }
            }
            Ok(steps)
        })?;
        let graph = &reachable.graph;
        let ranked = graph.node_indices().filter_map(|node| {
            Some((rank(&space, graph[node], reachable.most(node))?, Reverse(node)))
        });
        let best = ranked.max().map(|(_, Reverse(node))| node);
        let furthest = || match provoking {
            Some((state, _)) => graph.node_indices().find(|&node| graph[node] == state),
            None => graph.node_indices().max_by_key(|&node| reachable.most(node)),
        };
        let end = best.or_else(furthest).expect("there is a state");
        let last = provoking.filter(|_| best.is_none()).map(|(_, [rule, _])| rule);
        let rules = reachable.path(end).into_iter().flat_map(Transition::rules).chain(last);
        let line = rules.map(|rule| (self.player, space.mv(rule))).collect();
        let effect = Effect { line, values: BTreeMap::new(), ..entry.clone() };
        let provokes = provoking.map(|(_, rules)| rules.map(|rule| space.mv(rule)));
        Ok(Script {
            moves: best.map(|node| reachable.most(node)),
            effect: effect.setting(space.changes(start, graph[end])),
            hindrance: disturbed.or(provokes.map(|[mv, reply]| Hindrance::Provokes { mv, reply })),
        })
    }

    /// Adds an act of as many moves as there can be. Gives the fewest that it may have in each of the
    /// cases, one of which must hold in any play.
    pub(super) fn add_longest(
        &mut self,
        scope: &Scope,
        cases: &[Vec<Literal>],
        budget: &mut Budget,
    ) -> Result<Vec<u32>, Stop> {
        let (mut effects, mut fewest) = (Vec::new(), Vec::new());
        for case in cases {
            let mut lengths = Vec::new();
            for entry in self.entries(scope, case, &[], budget)? {
                let script = self.script(scope, &entry, budget, |_, _, moves| Some(moves))?;
                lengths.extend(script.moves);
                effects.push(script.effect);
            }
            fewest.push(lengths.into_iter().min().unwrap_or(0));
        }
        self.add(effects);
        Ok(fewest)
    }

    /// The moves of an effect, after those of the effects that it was found after.
    pub(super) fn line_to(&self, effect: &Effect) -> Vec<Play> {
        let (mut earlier, mut seen) = (BTreeMap::new(), BTreeSet::new());
        let mut left = effect.after.clone();
        while let Some(EffectId(act, at)) = left.pop() {
            if seen.insert(act) {
                earlier.insert(act, &self.effects[act.0][at]);
                left.extend(&earlier[&act].after);
            }
        }
        earlier.into_values().chain([effect]).flat_map(|it| &it.line).copied().collect()
    }
}
