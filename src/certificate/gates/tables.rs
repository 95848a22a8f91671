//! The tables: what the first player can do in each gate, against the second player's strategy.

mod handover;
mod part;

use std::collections::BTreeMap;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};
use rustworkx_core::petgraph::graph::NodeIndex;

pub(super) use self::handover::Handover;
use self::part::{Part, parts};
use super::explore::{Budget, Reachable, Transition};
use super::fault::{Fault, Stop};
use super::model::{Literal, Model, Possible, Rule};
use super::space::Space;
use super::{Play, Role, Row};
use crate::game::{Fact, Move, Player};

pub(super) struct Tables {
    /// For each variable, its spoiling move.
    pub(super) spoilers: BTreeMap<usize, Rule>,
    /// What can hold in these plays.
    pub(super) possible: Possible,
    /// For each gate, and then for each group of the first player's spare moves.
    pub(super) parts: Vec<Table>,
    /// For each change, how the part that makes it came to.
    witnesses: Vec<Vec<Event>>,
}

#[derive(Default)]
pub(super) struct Table {
    /// For each row that can come about, the most moves that get no reply.
    pub(super) most: BTreeMap<Row, u32>,
    /// The facts that its moves and replies set, or that its replies read; each with one such move.
    pub(super) unsteady: FxHashMap<Fact, Move>,
    /// For each input wire.
    pub(super) handovers: Vec<Handover>,
    /// How each dishonest row comes about, and the best of a goal that is off.
    cheats: BTreeMap<Row, Vec<Event>>,
}

#[derive(Clone, Copy)]
enum Event {
    Play(Play),
    /// A neighbour's change, by its number.
    Change(usize),
}

impl Tables {
    pub(super) fn new(model: &Model, budget: &mut Budget) -> Result<Self, Stop> {
        let spoilers = spoilers(model, budget)?;
        let mut possible = Possible::at_start(model);
        // Were every move of the second player's admitted, a game of jumps would have no dead moves at all.
        loop {
            let rules = model.rules(Player::First).iter().chain(spoilers.values());
            possible = possible.closed_under(rules);
            let parts = parts(model, &spoilers, &possible);
            let Fixpoint { tables, witnesses, unforeseen, .. } =
                Fixpoint::reach(model, &parts, &possible, budget)?;
            if unforeseen.is_empty() {
                return Ok(Self { spoilers, possible, parts: tables, witnesses });
            }
            for literal in unforeseen {
                possible.admit(literal);
            }
        }
    }

    /// The moves by which a dishonest row, or the best of a goal that is off, comes about.
    pub(super) fn cheat(&self, gate: usize, row: Row) -> Vec<Play> {
        spelt_out(&self.parts[gate].cheats[&row], &self.witnesses)
    }
}

/// With the neighbours' moves in place of their changes.
fn spelt_out(events: &[Event], witnesses: &[Vec<Event>]) -> Vec<Play> {
    let (mut line, mut seen) = (Vec::new(), FxHashSet::default());
    let mut left = events.iter().rev().collect_vec();
    while let Some(&event) = left.pop() {
        match event {
            Event::Play(play) => line.push(play),
            Event::Change(change) if seen.insert(change) => {
                left.extend(witnesses[change].iter().rev());
            }
            Event::Change(_) => {}
        }
    }
    line.into_iter().unique().collect()
}

/// In each variable, the opening that leaves the first player the least to do there.
fn spoilers(model: &Model, budget: &mut Budget) -> Result<BTreeMap<usize, Rule>, Stop> {
    let (own, _) = model.by_gate(model.rules(Player::First).iter());
    let openings = model.rules(Player::Second).iter().filter(|rule| model.is_legal_at_start(rule));
    let (openings, _) = model.by_gate(openings);
    let mut spoilers = BTreeMap::new();
    for variable in model.variables() {
        let (own, openings) = (&own[variable], &openings[variable]);
        let mut ranks = vec![(0, 0); openings.len()];
        for (opening, rank) in openings.iter().zip(&mut ranks).filter(|_| openings.len() > 1) {
            let facts = own.iter().flat_map(|rule| rule.facts()).unique().collect();
            let mut space = Space::new(facts, own.iter().copied());
            let spoilt = space.state(|fact| model.after_opening(opening, fact));
            let left = Reachable::alone(&mut space, spoilt, budget)?;
            *rank = (left.longest(), left.graph.node_count());
        }
        let best = ranks.iter().position_min();
        let best = best.ok_or(Fault::NoOpening { variable, player: Player::Second })?;
        spoilers.insert(variable, openings[best].clone());
    }
    Ok(spoilers)
}

/// The exploration of all parts, each under the changes that the others make.
struct Fixpoint<'a> {
    model: &'a Model<'a>,
    parts: &'a [Part],
    possible: &'a Possible,
    /// For each fact, the parts that have it.
    sharers: FxHashMap<Fact, Vec<usize>>,
    /// For each part, the changes that it undergoes. Such a rule has its witness's number for a move.
    changes: Vec<Vec<Rule>>,
    known: FxHashSet<Change>,
    witnesses: Vec<Vec<Event>>,
    is_stale: Vec<bool>,
    tables: Vec<Table>,
    /// The effects of replies that were thought impossible. If there is one, the tables are void.
    unforeseen: Vec<Literal>,
}

/// What a part may find done to the facts that it shares with another.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Change {
    part: usize,
    before: Vec<Literal>,
    effects: Vec<Literal>,
}

impl<'a> Fixpoint<'a> {
    fn reach(
        model: &'a Model,
        parts: &'a [Part],
        possible: &'a Possible,
        budget: &mut Budget,
    ) -> Result<Self, Stop> {
        let mut sharers: FxHashMap<_, Vec<_>> = FxHashMap::default();
        for (number, part) in parts.iter().enumerate() {
            part.facts.iter().for_each(|&fact| sharers.entry(fact).or_default().push(number));
        }
        let mut fixpoint = Self {
            model,
            parts,
            possible,
            sharers,
            changes: vec![Vec::new(); parts.len()],
            known: FxHashSet::default(),
            witnesses: Vec::new(),
            is_stale: vec![true; parts.len()],
            tables: parts.iter().map(|_| Table::default()).collect(),
            unforeseen: Vec::new(),
        };
        while fixpoint.is_stale.contains(&true) {
            for number in 0..parts.len() {
                if std::mem::take(&mut fixpoint.is_stale[number]) {
                    fixpoint.explore(number, budget)?;
                }
            }
        }
        Ok(fixpoint)
    }

    fn explore(&mut self, number: usize, budget: &mut Budget) -> Result<(), Stop> {
        let (model, part) = (self.model, &self.parts[number]);
        budget.spend(part.facts.len() + part.rules.len() + self.changes[number].len())?;
        let mut space =
            Space::new(part.facts.clone(), part.rules.iter().chain(&self.changes[number]));
        let start = space.state(|fact| model.at_start(fact));
        let reachable = Reachable::explore(&mut space, start, budget, |space, state| {
            let mut steps = part.steps(model, space, state)?;
            steps.retain(|&(transition, _)| self.is_foreseen(part, transition));
            Ok(steps)
        })?;
        let explored = Explored { part, space: &space, reachable: &reachable };
        let shared = self.shared(number, budget)?;
        self.publish(number, explored, &shared, budget)?;
        self.tables[number] = self.table(number, explored, &shared);
        Ok(())
    }

    fn is_foreseen(&mut self, part: &Part, transition: Transition) -> bool {
        let Transition::Answered(_, reply) = transition else { return true };
        let effects = part.rules[reply].effects.iter();
        let of_the_board = effects.filter(|effect| !self.model.is_added(effect.fact));
        let known = self.unforeseen.len();
        self.unforeseen.extend(of_the_board.filter(|&&effect| !self.possible.has(effect)));
        self.unforeseen.len() == known
    }

    /// The facts that a part has in common with each other one.
    fn shared(&self, number: usize, budget: &mut Budget) -> Result<Shared, Stop> {
        let mut shared = Shared::new();
        for &fact in &self.parts[number].facts {
            budget.spend(self.sharers[&fact].len() / 8)?;
            for other in self.others(number, fact) {
                shared.entry(other).or_default().push(fact);
            }
        }
        Ok(shared)
    }

    fn others(&self, number: usize, fact: Fact) -> impl Iterator<Item = usize> {
        self.sharers.get(&fact).into_iter().flatten().copied().filter(move |&other| other != number)
    }

    /// Tells the neighbours of each change that the part makes.
    fn publish(
        &mut self,
        number: usize,
        explored: Explored,
        shared: &Shared,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        let Explored { part, space, reachable } = explored;
        let is_shared = |fact| self.others(number, fact).next().is_some();
        let meets_others = part.rules.iter().map(|rule| rule.facts().any(is_shared)).collect_vec();
        for edge in reachable.graph.raw_edges() {
            if !edge.weight.rules().any(|rule| meets_others.get(rule) == Some(&true)) {
                continue;
            }
            let witness = || explored.events(edge.source(), Some(edge.weight));
            if let Some(stray) = self.stray(number, edge.weight) {
                return Err(stray.after(spelt_out(&witness(), &self.witnesses)));
            }
            let [from, to] = [edge.source(), edge.target()].map(|node| reachable.graph[node]);
            let changes = space.changes(from, to).into_iter();
            let seen = changes.flat_map(|it| self.others(number, it.fact).map(move |by| (by, it)));
            for (other, effects) in seen.into_group_map().into_iter().sorted() {
                let value = |&fact| Literal::new(fact, space.holds(from, fact));
                let before = shared[&other].iter().map(value).collect_vec();
                budget.spend(1 + before.len() / 8)?;
                let change = Change { part: other, before, effects };
                if self.known.insert(change.clone()) {
                    let Change { before: demands, effects, .. } = change;
                    self.changes[other].push(Rule { mv: self.witnesses.len(), demands, effects });
                    self.witnesses.push(witness());
                    self.is_stale[other] = true;
                }
            }
        }
        Ok(())
    }

    /// A spare move that meets a gate was most likely left out of the legend.
    fn stray(&self, number: usize, transition: Transition) -> Option<Fault> {
        let gates = self.model.layout.gates.len();
        let rule =
            &self.parts[number].rules[transition.rules().next().filter(|_| number >= gates)?];
        let mut met = rule.facts().flat_map(|fact| self.others(number, fact));
        met.find(|&other| other < gates).map(|gate| Fault::Stray { mv: rule.mv, gate })
    }

    fn table(&self, number: usize, explored: Explored, shared: &Shared) -> Table {
        let Explored { space, reachable, .. } = explored;
        let mut table = Table { unsteady: explored.unsteady(), ..Table::default() };
        let Some(gate) = self.model.layout.gates.get(number) else {
            table.most.insert(Row::default(), reachable.longest());
            return table;
        };
        let signals = self.model.signals(number);
        let mut best = BTreeMap::new();
        for node in reachable.graph.node_indices() {
            let [inputs, outputs] = signals.each_ref().map(|facts| explored.bits(node, facts));
            let best = best.entry(Row { inputs, outputs }).or_insert(node);
            if reachable.most(node) > reachable.most(*best) {
                *best = node;
            }
        }
        for (row, node) in best {
            table.most.insert(row, reachable.most(node));
            if !gate.is_honest(row) || gate.role == Role::Goal && row.inputs == 0 {
                table.cheats.insert(row, explored.events(node, None));
            }
        }
        for &wire in &gate.inputs {
            let ports = &shared[&self.model.start_of(wire)];
            table.handovers.push(Handover::new(self.model.is_on(wire), ports, space, reachable));
        }
        table
    }
}

type Shared = BTreeMap<usize, Vec<Fact>>;

#[derive(Clone, Copy)]
struct Explored<'a> {
    part: &'a Part,
    space: &'a Space,
    reachable: &'a Reachable,
}

impl Explored<'_> {
    fn bits(self, node: NodeIndex, facts: &[Fact]) -> u8 {
        let state = self.reachable.graph[node];
        facts.iter().rev().fold(0, |bits, &fact| 2 * bits + u8::from(self.space.holds(state, fact)))
    }

    /// What leads to a node, and perhaps one step on.
    fn events(self, node: NodeIndex, last: Option<Transition>) -> Vec<Event> {
        let rules = self.reachable.path(node).into_iter().chain(last).flat_map(Transition::rules);
        let event = |rule| match self.part.player(rule) {
            Some(player) => Event::Play((player, self.space.mv(rule))),
            None => Event::Change(self.space.mv(rule)),
        };
        rules.map(event).collect()
    }

    fn unsteady(self) -> FxHashMap<Fact, Move> {
        let transitions = self.reachable.graph.edge_weights();
        let own = transitions.filter(|transition| !matches!(transition, Transition::Other(_)));
        let mut unsteady = FxHashMap::default();
        for number in own.flat_map(|transition| transition.rules()).unique() {
            let rule = &self.part.rules[number];
            let is_reply = self.part.player(number) == Some(Player::Second);
            let literals = rule.effects.iter().chain(rule.demands.iter().filter(|_| is_reply));
            unsteady.extend(literals.map(|literal| (literal.fact, rule.mv)));
        }
        unsteady
    }
}
