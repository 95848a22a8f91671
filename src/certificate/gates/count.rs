//! The count: who runs out of moves first, in each direction.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::explore::Budget;
use super::fault::{Fault, Stop};
use super::model::{Literal, Model};
use super::scripts::{Acts, Effect, Script};
use super::tables::Tables;
use super::winning::Winning;
use super::{Lemmas, Place, Proof, Role, Row};
use crate::game::Player;

const GOAL_OFF: Row = Row { inputs: 0, outputs: 0 };
const GOAL_ON: Row = Row { inputs: 1, outputs: 0 };

/// The count for a false circuit.
pub(super) struct Count<'a> {
    model: &'a Model<'a>,
    tables: &'a Tables,
    /// The spare moves that the second player is sure of, outside the variables.
    spare: i64,
    /// How many they need, if no row is dishonest.
    needed: i64,
    /// The moves that the goal gives by being on.
    worth: u32,
    /// The dishonest row that falls least short of its gate's best, and by how much.
    cheapest: Option<(u32, Place)>,
}

impl<'a> Count<'a> {
    pub(super) fn new(
        model: &'a Model,
        tables: &'a Tables,
        budget: &mut Budget,
    ) -> Result<Self, Stop> {
        let mut count = Self { model, tables, spare: 0, needed: 0, worth: 0, cheapest: None };
        let dishonest = count.places().filter(|it| !model.layout.gates[it.gate].is_honest(it.row));
        let costs = dishonest.map(|place| (count.cost(place), place));
        count.cheapest = costs.min_by_key(|&(cost, _)| cost);
        let in_variables = count.count_spare_moves(budget)?;
        // For each variable, what spoiling it adds to the first player's lead.
        let mut if_spoilt = Vec::new();
        for (gate, table) in tables.parts.iter().enumerate() {
            let best =
                |inputs| i64::from(count.best(Place { gate, row: Row { inputs, outputs: 0 } }));
            count.needed += match model.layout.gates.get(gate).map(|gate| gate.role) {
                Some(Role::Goal) => {
                    let off = table.most[&GOAL_OFF];
                    count.worth = table.most.get(&GOAL_ON).map_or(0, |on| on.saturating_sub(off));
                    i64::from(off)
                }
                Some(Role::Variable) => {
                    let [spoilt, kept] = in_variables.get(&gate).copied().unwrap_or_default();
                    let lead = best(1) - kept;
                    if_spoilt.push(best(0) - 1 - spoilt - lead);
                    lead
                }
                _ => best(0),
            };
        }
        count.needed += if_spoilt.iter().k_largest(if_spoilt.len() / 2).sum::<i64>();
        match count.cheapest {
            Some((0, _)) if count.worth > 0 => Err(count.dishonest()),
            _ => Ok(count),
        }
    }

    fn places(&self) -> impl Iterator<Item = Place> + use<'a> {
        let tables = self.tables.parts[..self.model.layout.gates.len()].iter().enumerate();
        tables.flat_map(|(gate, table)| table.most.keys().map(move |&row| Place { gate, row }))
    }

    fn cost(&self, place: Place) -> u32 {
        self.best(place) - self.tables.parts[place.gate].most[&place.row]
    }

    /// The most moves in any row of the gate; for a variable, in those that are as spoilt as this one.
    fn best(&self, Place { gate, row }: Place) -> u32 {
        let is_variable = self.tables.spoilers.contains_key(&gate);
        let rows = self.tables.parts[gate].most.iter();
        let alike = rows.filter(|(other, _)| !is_variable || other.inputs == row.inputs);
        alike.map(|(_, &most)| most).max().unwrap_or(0)
    }

    /// Finds the second player's scripts. Gives those moves that depend on one variable: if it is
    /// spoilt, and if not.
    fn count_spare_moves(
        &mut self,
        budget: &mut Budget,
    ) -> Result<BTreeMap<usize, [i64; 2]>, Stop> {
        let Self { model, tables, .. } = *self;
        let mut acts = Acts::new(model, Player::Second, tables.possible.clone());
        let unsteady = tables.parts.iter().flat_map(|table| &table.unsteady);
        let disturbed = Effect::default().unsettling(unsteady.map(|(&fact, &mv)| (fact, mv)));
        let is_steady = |fact| !acts.possible.varies(fact) || !disturbed.values.contains_key(&fact);
        let usable = acts.live().filter(|rule| rule.facts().all(is_steady)).collect_vec();
        acts.add(vec![disturbed]);
        let cases =
            |variable| [false, true].map(|is| vec![Literal::new(model.is_kept(variable), is)]);
        let mut variable_of = BTreeMap::new();
        for (&variable, spoiler) in &tables.spoilers {
            let [spoilt, kept] = cases(variable).map(Effect::of_case);
            let spoilt = spoilt.setting(spoiler.effects.iter().copied());
            variable_of.insert(acts.add(vec![spoilt, kept]), variable);
        }
        let mut in_variables: BTreeMap<usize, [i64; 2]> = BTreeMap::new();
        for own in acts.possible.grouped(&usable) {
            let scope = acts.scope(own);
            let writers = acts.writers_in(&scope);
            match writers.keys().find_map(|act| variable_of.get(act)) {
                Some(&variable) => {
                    let fewest = acts.add_longest(&scope, &cases(variable), budget)?;
                    let sums = in_variables.entry(variable).or_default();
                    sums.iter_mut().zip(fewest).for_each(|(sum, moves)| *sum += i64::from(moves));
                }
                None => {
                    self.spare += i64::from(acts.add_longest(&scope, &[Vec::new()], budget)?[0])
                }
            }
        }
        Ok(in_variables)
    }

    fn dishonest(&self) -> Stop {
        let (cost, place) = self.cheapest.expect("a row is dishonest");
        let fault = Fault::Dishonest { place, cost, worth: self.worth };
        fault.after(self.tables.cheat(place.gate, place.row))
    }

    /// Both directions hold if the second player's spare moves are enough for one, and too few for the other.
    pub(super) fn settle(&self, winning: Winning) -> Result<Proof, Stop> {
        let by_cheating = self.cheapest.map_or(0, |(cost, _)| self.worth.saturating_sub(cost));
        let least = self.needed + i64::from(by_cheating);
        let may_be_true = winning.scripts.iter().all(|rows| !rows.is_empty());
        let most =
            if may_be_true { self.spare + self.lead_if_true(&winning) - 1 } else { i64::MAX };
        if (least..=most).contains(&self.spare) {
            return Ok((0..winning.scripts.len())
                .map(|gate| self.lemmas(&winning, gate))
                .collect());
        }
        Err(if least <= most {
            Fault::Spare { has: self.spare, would_do: least..=most }.into()
        } else if self.needed <= most {
            self.dishonest()
        } else if let Some(early) = self.early_goal(least - most) {
            early
        } else {
            self.gap(&winning, least, most)
        })
    }

    fn lemmas(&self, winning: &Winning, gate: usize) -> Lemmas {
        let most = self.tables.parts[gate].most.clone();
        let dishonest = most.keys().filter(|&&row| !self.model.layout.gates[gate].is_honest(row));
        let cost = dishonest.map(|&row| (row, self.cost(Place { gate, row }))).collect();
        let sure =
            winning.scripts[gate].keys().map(|&row| (row, winning.sure(Place { gate, row })));
        Lemmas { most, cost, sure: sure.collect() }
    }

    /// The least by which the first player's moves outnumber the second's.
    fn lead_if_true(&self, winning: &Winning) -> i64 {
        let mut lead = winning.spare[0] as i64 - winning.spare[1] as i64;
        // For each variable, what losing it takes from that.
        let mut if_lost = Vec::new();
        for (gate, scripts) in winning.scripts.iter().enumerate() {
            let fewest = |inputs: Option<u8>| {
                let rows = scripts.keys().filter(|row| inputs.is_none_or(|it| it == row.inputs));
                i64::from(rows.map(|&row| winning.sure(Place { gate, row })).min().unwrap_or(0))
            };
            lead += match winning.against.get(&gate) {
                Some(&[lost, taken]) => {
                    let if_taken = fewest(Some(1)) - i64::from(taken);
                    if_lost.push((if_taken - (fewest(Some(0)) - i64::from(lost))).max(0));
                    if_taken
                }
                None => fewest(None),
            };
        }
        lead - if_lost.iter().k_largest(if_lost.len() / 2).sum::<i64>()
    }

    /// The fault, if the moves of a goal that is off account for so many.
    fn early_goal(&self, lacking: i64) -> Option<Stop> {
        let gate = self.model.layout.gates.iter().position(|gate| gate.role == Role::Goal)?;
        let moves = self.tables.parts[gate].most[&GOAL_OFF];
        let fault = Fault::EarlyGoal { place: Place { gate, row: GOAL_OFF }, moves };
        (i64::from(moves) >= lacking).then(|| fault.after(self.tables.cheat(gate, GOAL_OFF)))
    }

    fn gap(&self, winning: &Winning, least: i64, most: i64) -> Stop {
        let scripts = winning.scripts.iter().enumerate().flat_map(|(gate, scripts)| {
            scripts.iter().map(move |(&row, script)| (Place { gate, row }, script))
        });
        let shortfall =
            |&(place, _): &(Place, &Script)| self.best(place).saturating_sub(winning.sure(place));
        let Some(worst @ (place, script)) =
            scripts.filter(|it| shortfall(it) > 0).max_by_key(shortfall)
        else {
            return Fault::Gap { least, most, short: None, hindrance: None }.into();
        };
        let short = Some((place, shortfall(&worst)));
        let fault = Fault::Gap { least, most, short, hindrance: script.hindrance };
        fault.after(winning.acts.line_to(&script.effect))
    }
}
