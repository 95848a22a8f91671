//! The first player's strategy on a true circuit: take variables, and then play each gate's script.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use itertools::Itertools;

use super::explore::{Budget, Reachable, Transition};
use super::fault::{Fault, Stop};
use super::model::{Literal, Model, Possible, Rule};
use super::scripts::{Act, Acts, Effect, Scope, Script, Value};
use super::space::Space;
use super::tables::{Handover, Tables};
use super::{Gate, Place, Role, Row};
use crate::game::Player;

/// What a script does with an output that is to be off.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Pace {
    /// It keeps the signal back if it can, which gives the next gate fewer states to start from.
    Sparing,
    /// It makes as many moves as it can.
    Greedy,
}

pub(super) struct Winning<'a> {
    pub(super) acts: Acts<'a>,
    /// For each gate and each row that may be needed, its shortest script.
    pub(super) scripts: Vec<BTreeMap<Row, Script>>,
    /// For each variable, the most moves of the second player's in its group: if it is lost, and if taken.
    pub(super) against: BTreeMap<usize, [u32; 2]>,
    /// The first player's spare moves, and the most that the second player has in the other groups.
    pub(super) spare: [u64; 2],
}

impl Winning<'_> {
    /// The first player's fewest moves in a row that they may need, with the one that takes a variable.
    pub(super) fn sure(&self, Place { gate, row }: Place) -> u32 {
        let is_taken = self.against.contains_key(&gate) && row.inputs == 1;
        self.scripts[gate][&row].moves.unwrap_or(0) + u32::from(is_taken)
    }
}

pub(super) fn scripts<'a>(
    model: &'a Model,
    tables: &Tables,
    pace: Pace,
    budget: &mut Budget,
) -> Result<Winning<'a>, Stop> {
    let first_moves =
        model.rules(Player::First).iter().filter(|rule| model.is_legal_at_start(rule));
    let (first_moves, _) = model.by_gate(first_moves);
    let before_scripts = model.variables().flat_map(|variable| &first_moves[variable]).copied();
    let possible =
        Possible::at_start(model).closed_under(before_scripts.chain(model.rules(Player::Second)));
    let acts = Acts::new(model, Player::First, possible);
    let (of_gates, spare) = model.by_gate(acts.live());
    let scopes = of_gates.into_iter().map(|own| acts.scope(own)).collect_vec();
    let winning = Winning { acts, scripts: Vec::new(), against: BTreeMap::new(), spare: [0; 2] };
    let mut planner = Planner {
        model,
        tables,
        pace,
        winning,
        latest: BTreeMap::new(),
        dead_wires: BTreeMap::new(),
    };
    let take = |variable: usize| {
        Ok((variable, planner.take(variable, &first_moves[variable], &scopes[variable], budget)?))
    };
    let takes = model.variables().map(take).collect::<Result<Vec<_>, Stop>>()?;
    planner.add_openings(&takes, budget)?;
    for ((gate, scope), rows) in scopes.iter().enumerate().zip(needed_rows(model)) {
        planner.add_gate(gate, scope, &rows, budget)?;
    }
    let mut winning = planner.winning;
    for own in winning.acts.possible.grouped(&spare) {
        let scope = winning.acts.scope(own);
        winning.spare[0] += u64::from(winning.acts.add_longest(&scope, &[Vec::new()], budget)?[0]);
    }
    Ok(winning)
}

/// For each gate, the rows that the first player may choose in working back from the goal.
fn needed_rows(model: &Model) -> Vec<Vec<Row>> {
    let mut may_be_on = vec![false; model.layout.wires];
    let mut needed = Vec::new();
    for gate in model.layout.gates.iter().rev() {
        let is_wanted =
            |row: &Row| wires_on(&gate.outputs, row.outputs).all(|wire| may_be_on[wire]);
        let rows = gate.rows().filter(is_wanted).filter(|&row| is_enough(gate, row)).collect_vec();
        for row in &rows {
            wires_on(&gate.inputs, row.inputs).for_each(|wire| may_be_on[wire] = true);
        }
        needed.push(rows);
    }
    needed.reverse();
    needed
}

fn wires_on(wires: &[usize], bits: u8) -> impl Iterator<Item = usize> {
    (0..).zip(wires).filter(move |(place, _)| bits >> place & 1 == 1).map(|(_, &wire)| wire)
}

/// Whether a row has the inputs that it needs, and no more. A variable's input is not for them to choose.
fn is_enough(gate: &Gate, row: Row) -> bool {
    let without = |place: usize| Row { inputs: row.inputs & !(1 << place), ..row };
    let mut fewer = (0..gate.inputs.len()).map(without).filter(|&fewer| fewer != row);
    match gate.role {
        Role::Goal => row.inputs == 1,
        _ => gate.is_honest(row) && !fewer.any(|fewer| gate.is_honest(fewer)),
    }
}

struct Planner<'a, 'b> {
    model: &'a Model<'a>,
    tables: &'b Tables,
    pace: Pace,
    winning: Winning<'a>,
    /// For each gate, its script once it has one; for a variable before that, its opening.
    latest: BTreeMap<usize, Act>,
    /// The wires that are never on, and why. That is no fault unless the next gate has a use for one,
    /// which an `and` has not if its other input is never on.
    dead_wires: BTreeMap<usize, Stop>,
}

impl<'a> Planner<'a, '_> {
    /// Of the first moves in a variable, the one that suits its script best.
    fn take(
        &self,
        variable: usize,
        candidates: &[&'a Rule],
        scope: &Scope,
        budget: &mut Budget,
    ) -> Result<&'a Rule, Stop> {
        let (model, acts) = (self.model, &self.winning.acts);
        let written = candidates.iter().flat_map(|rule| &rule.effects);
        let nearby = acts.opponent.of(written.flat_map(|&effect| [effect, effect.opposite()]));
        let mut ranks = Vec::new();
        for candidate in candidates {
            let entry = Effect::default().setting(candidate.effects.iter().copied());
            let place = Place { gate: variable, row: Row { inputs: 1, outputs: 1 } };
            let moves = self.script(place, scope, &entry, budget)?.moves;
            let holds =
                |demand: &Literal| model.after_opening(candidate, demand.fact) == demand.value;
            let answers = nearby.iter().filter(|rule| rule.demands.iter().all(holds)).count();
            ranks.push((moves.is_none(), answers, Reverse(moves)));
        }
        let best = ranks.iter().position_min();
        Ok(candidates[best.ok_or(Fault::NoOpening { variable, player: Player::First })?])
    }

    /// Counts the second player's moves, group by group, and notes what each group can leave.
    fn add_openings(&mut self, takes: &[(usize, &Rule)], budget: &mut Budget) -> Result<(), Stop> {
        let model = self.model;
        let rules = takes.iter().map(|&(_, take)| take).chain(model.rules(Player::Second));
        let possible = Possible::at_start(model).closed_under(rules.clone());
        let live = rules.filter(|rule| possible.allows(rule)).collect_vec();
        for group in possible.groups(&live) {
            let members = group.iter().map(|&place| live[place]).collect_vec();
            let mut in_group = Group::new(model, &possible, &members, group[0] < takes.len());
            match group.iter().map_while(|&place| takes.get(place)).collect_vec()[..] {
                [] => {
                    let (effect, moves) = in_group.after(None, budget)?;
                    self.winning.acts.add(vec![effect]);
                    self.winning.spare[1] += u64::from(moves);
                }
                [&(variable, _)] => self.add_variable(variable, &mut in_group, budget)?,
                [&(one, _), &(other, _), ..] => {
                    return Err(Fault::Entangled { mv: None, variables: [one, other] }.into());
                }
            }
        }
        Ok(())
    }

    fn add_variable(
        &mut self,
        variable: usize,
        group: &mut Group,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        let (mut effects, mut against) = (Vec::new(), [0; 2]);
        let openings = group.members.iter().enumerate();
        for (place, opening) in openings.filter(|(_, rule)| self.model.is_legal_at_start(rule)) {
            let is_taken = place == 0;
            let (mut effect, moves) = group.after(Some(opening), budget)?;
            effect.case = vec![Literal::new(self.model.is_kept(variable), is_taken)];
            effect.line = vec![(if is_taken { Player::First } else { Player::Second }, opening.mv)];
            effects.push(effect);
            let most = &mut against[usize::from(is_taken)];
            *most = (*most).max(moves + u32::from(!is_taken));
        }
        self.winning.against.insert(variable, against);
        self.latest.insert(variable, self.winning.acts.add(effects));
        Ok(())
    }

    fn add_gate(
        &mut self,
        gate: usize,
        scope: &Scope,
        rows: &[Row],
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        let (model, acts) = (self.model, &self.winning.acts);
        let Gate { inputs, outputs, .. } = &model.layout.gates[gate];
        let before = inputs.iter().map(|&wire| model.start_of(wire));
        let linking = before.chain([gate]).filter_map(|gate| self.latest.get(&gate).copied());
        let linking = linking.collect_vec();
        let (mut effects, mut shortest) = (Vec::new(), BTreeMap::<Row, Script>::new());
        for &row in rows {
            let place = Place { gate, row };
            for entry in acts.entries(scope, &model.case(gate, row), &linking, budget)? {
                let mut inputs_on = wires_on(inputs, row.inputs);
                if let Some(stop) = inputs_on.find_map(|wire| self.dead_wires.remove(&wire)) {
                    return Err(stop);
                }
                let mut script = self.script(place, scope, &entry, budget)?;
                if script.moves.is_none() {
                    let fault = Fault::NoScript { place, hindrance: script.hindrance };
                    let stop = fault.after(acts.line_to(&script.effect));
                    let is_dead = |&wire: &usize| !self.handover(wire).is_possible();
                    let Some(wire) = wires_on(outputs, row.outputs).find(is_dead) else {
                        return Err(stop);
                    };
                    self.dead_wires.entry(wire).or_insert(stop);
                    script = acts.script(scope, &entry, budget, |_, _, moves| Some(moves))?;
                }
                effects.push(script.effect.clone());
                if shortest.get(&row).is_none_or(|known| script.moves < known.moves) {
                    shortest.insert(row, script);
                }
            }
        }
        self.winning.scripts.push(shortest);
        self.latest.insert(gate, self.winning.acts.add(effects));
        Ok(())
    }

    fn handover(&self, wire: usize) -> &Handover {
        let (next, input) = self.model.end_of(wire);
        &self.tables.parts[next].handovers[input]
    }

    fn script(
        &self,
        Place { gate, row }: Place,
        scope: &Scope,
        entry: &Effect,
        budget: &mut Budget,
    ) -> Result<Script, Stop> {
        let outputs = &self.model.layout.gates[gate].outputs;
        self.winning.acts.script(scope, entry, budget, |space, state, moves| {
            let mut held_back = 0;
            for (place, &wire) in outputs.iter().enumerate() {
                let is_ready = self.handover(wire).is_ready(space, state);
                if !is_ready && row.outputs >> place & 1 == 1 {
                    return None;
                }
                held_back += u32::from(!is_ready);
            }
            Some(if self.pace == Pace::Sparing { (held_back, moves) } else { (moves, held_back) })
        })
    }
}

/// Moves of the second player's that share facts, after a taking move if they have one.
struct Group<'a> {
    model: &'a Model<'a>,
    members: &'a [&'a Rule],
    /// Those that are the second player's, which are the rules of the space.
    answers: &'a [&'a Rule],
    space: Space,
}

impl<'a> Group<'a> {
    fn new(model: &'a Model, possible: &Possible, members: &'a [&Rule], has_take: bool) -> Self {
        let answers = &members[usize::from(has_take)..];
        let facts = possible.facts_of(members.iter().copied());
        Self { model, members, answers, space: Space::new(facts, answers.iter().copied()) }
    }

    /// What the group's first move leaves, and the most moves that the second player has after it.
    fn after(
        &mut self,
        opening: Option<&Rule>,
        budget: &mut Budget,
    ) -> Result<(Effect, u32), Stop> {
        let model = self.model;
        let from = self.space.state(|fact| {
            opening.map_or(model.at_start(fact), |opening| model.after_opening(opening, fact))
        });
        let reachable = Reachable::alone(&mut self.space, from, budget)?;
        let mut effect =
            Effect::default().setting(opening.into_iter().flat_map(|it| &it.effects).copied());
        for rule in reachable.graph.edge_weights().copied().flat_map(Transition::rules).unique() {
            let Rule { mv, effects, .. } = self.answers[rule];
            effect.values.extend(effects.iter().map(|it| (it.fact, Value::Unsteady(*mv))));
        }
        Ok((effect, reachable.longest()))
    }
}
