//! Coverage: what the cases of a run reached.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::{GateTables, Growth, growth};
use crate::solve::Limit;

/// What the cases of a run reached.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Coverage {
    /// Whether the cases were generated, and not given by the user.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_generated: bool,
    /// What the size of an instance counts, such as `variables`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub measure: Option<String>,
    /// The size up to which there is a case for every instance.
    pub exhaustive_size: String,
    /// The number of those cases.
    pub exhaustive_total: u64,
    /// How many of them were decided. The size is covered only if that is all of them.
    pub exhaustive_decided: u64,
    /// The largest decided instance in each measure.
    pub largest: BTreeMap<String, u64>,
    /// The measures that generated instances were meant to reach.
    #[serde(default, skip_serializing_if = "is_default")]
    pub full_size: BTreeMap<String, u64>,
    /// The true and the false cases of each size: the number of variables, or of vertices.
    #[serde(default, skip_serializing_if = "is_default")]
    pub by_size: BTreeMap<u64, [u64; 2]>,
    /// Whether node counts kept some or all cases below the full size.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_lowered: bool,
    /// The limits that unknown cases hit.
    #[serde(default, skip_serializing_if = "is_default")]
    pub limits: BTreeSet<Limit>,
    /// The probes of the sizes that were far harder than their size explains, and hit a limit.
    #[serde(default, skip_serializing_if = "is_default")]
    pub unknown_probes: u64,
    /// Only in reports of earlier releases: the hard cases that were replaced. They count as unknown.
    #[serde(default, skip_serializing_if = "is_default")]
    pub redrawn: u64,
    /// The usual cases that were left out, as even the smallest take many nodes.
    #[serde(default, skip_serializing_if = "is_default")]
    pub dropped_cases: u64,
    /// For a chain, how far each stage got.
    #[serde(default, skip_serializing_if = "is_default")]
    pub stages: Vec<StageCoverage>,
    /// Only in reports of earlier releases: the decided cases that are no quantified formula.
    #[serde(default, skip_serializing_if = "is_default")]
    pub unquantified: u64,
    /// The decided cases whose board has a legend, though their instance has no quantifiers.
    #[serde(default, skip_serializing_if = "is_default")]
    pub unused_legends: u64,
    /// The cases whose board has what looks like a slip in its rules.
    #[serde(default, skip_serializing_if = "is_default", rename = "doubted")]
    pub cases_with_typos: u64,
    /// One of those slips: the first in the alphabet, so that a split changes nothing.
    #[serde(default, skip_serializing_if = "is_default", rename = "doubt")]
    pub typo: Option<String>,
    /// For each property, the cases on which it was tested.
    pub properties: BTreeMap<String, u64>,
    /// For each assumption of a gadget, the boards on which it was tested to the end, and the others.
    #[serde(default, skip_serializing_if = "is_default")]
    pub assumptions: BTreeMap<String, [u64; 2]>,
    /// The size of the largest instance that the claim `gates` decided with no solver.
    #[serde(default, skip_serializing_if = "is_default")]
    pub largest_proved: u64,
    /// The lemmas of that claim.
    #[serde(default, skip_serializing_if = "is_default")]
    pub gate_tables: GateTables,
    /// For each claim, the boards on which a limit cut its test short.
    #[serde(default, skip_serializing_if = "is_default")]
    pub untested: BTreeMap<String, u64>,
    /// For each role, the copies of its gadget in decided cases.
    pub gadgets: BTreeMap<String, u64>,
    /// Corpus entries whose property this run does not test.
    pub untested_entries: u64,
    /// Corpus entries of other reductions that do not fit this one's source.
    #[serde(default, skip_serializing_if = "is_default")]
    pub unfit_entries: u64,
    /// The boards built, by the size of their instance.
    pub growth: Vec<Growth>,
    /// The slope of their mean size against the instance's, on logarithmic axes.
    pub growth_exponent: Option<f64>,
    /// The same table for a chain's later boards, and for the nodes of a game that states no size.
    #[serde(default, skip_serializing_if = "is_default")]
    pub other_growth: BTreeMap<String, Vec<Growth>>,
}

/// How far one stage of a chain got.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct StageCoverage {
    /// The reduction's name.
    pub reduction: String,
    /// The cases in which its board was decided and compared.
    pub decided: u64,
    /// The size of the largest instance among them.
    pub largest: u64,
}

impl StageCoverage {
    pub(in crate::check) fn new(reduction: &str) -> Self {
        Self { reduction: reduction.to_owned(), decided: 0, largest: 0 }
    }
}

pub(super) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// A report is a user's file, so its numbers may be anything.
pub(super) fn add(sum: &mut u64, more: u64) {
    *sum = sum.saturating_add(more);
}

fn raise(largest: &mut u64, other: u64) {
    *largest = other.max(*largest);
}

fn add_both(sums: &mut [u64; 2], more: [u64; 2]) {
    sums.iter_mut().zip(more).for_each(|(sum, more)| add(sum, more));
}

fn join<K: Ord, V: Default>(
    table: &mut BTreeMap<K, V>,
    other: BTreeMap<K, V>,
    combine: fn(&mut V, V),
) {
    other.into_iter().for_each(|(key, value)| combine(table.entry(key).or_default(), value));
}

impl Coverage {
    /// Adds what other cases of the same campaign reached.
    pub(in crate::check) fn absorb(&mut self, other: Self) {
        add(&mut self.exhaustive_decided, other.exhaustive_decided);
        add(&mut self.untested_entries, other.untested_entries);
        add(&mut self.unfit_entries, other.unfit_entries);
        add(&mut self.redrawn, other.redrawn);
        add(&mut self.unquantified, other.unquantified);
        add(&mut self.unused_legends, other.unused_legends);
        add(&mut self.cases_with_typos, other.cases_with_typos);
        self.typo = self.typo.take().into_iter().chain(other.typo).min();
        // A shard that was stopped before its first case knows nothing of the sizes.
        self.is_lowered |= other.is_lowered;
        self.is_generated |= other.is_generated;
        self.measure = self.measure.take().or(other.measure);
        self.limits.extend(other.limits);
        // Every shard runs the same probes.
        raise(&mut self.unknown_probes, other.unknown_probes);
        raise(&mut self.dropped_cases, other.dropped_cases);
        raise(&mut self.largest_proved, other.largest_proved);
        self.gate_tables.absorb(other.gate_tables);
        join(&mut self.by_size, other.by_size, add_both);
        join(&mut self.assumptions, other.assumptions, add_both);
        for (stage, more) in self.stages.iter_mut().zip(other.stages) {
            add(&mut stage.decided, more.decided);
            raise(&mut stage.largest, more.largest);
        }
        join(&mut self.largest, other.largest, raise);
        join(&mut self.properties, other.properties, add);
        join(&mut self.gadgets, other.gadgets, add);
        join(&mut self.untested, other.untested, add);
        join(&mut self.other_growth, other.other_growth, growth::join);
        growth::join(&mut self.growth, other.growth);
    }
}
