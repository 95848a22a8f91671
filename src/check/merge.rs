//! Adding results up. Workers and shards are joined by the same code, so a split changes nothing.

use std::collections::BTreeMap;

use super::cases::Case;
use super::{
    Counterexample, Counts, Coverage, Findings, Growth, Origin, Report, Results, Shard,
    UnknownCase, Verdict,
};
use crate::reduce::Instance;
use crate::{Error, Result};

const LISTED_UNKNOWN_CASES: usize = 100;

impl Counts {
    /// All cases, the unknown ones included.
    pub fn total(&self) -> u64 {
        self.decided().saturating_add(self.unknown)
    }

    /// The true and the false cases.
    pub fn decided(&self) -> u64 {
        self.true_cases.saturating_add(self.false_cases)
    }

    pub(super) fn count(&mut self, truth: Option<bool>) {
        match truth {
            Some(true) => self.true_cases += 1,
            Some(false) => self.false_cases += 1,
            None => self.unknown += 1,
        }
    }

    fn absorb(&mut self, other: Self) {
        add(&mut self.true_cases, other.true_cases);
        add(&mut self.false_cases, other.false_cases);
        add(&mut self.unknown, other.unknown);
    }
}

/// A report is a user's file, so its numbers may be anything.
fn add(sum: &mut u64, more: u64) {
    *sum = sum.saturating_add(more);
}

fn raise(largest: &mut u64, other: u64) {
    *largest = other.max(*largest);
}

fn join<K: Into<String>>(
    table: &mut BTreeMap<String, u64>,
    other: impl IntoIterator<Item = (K, u64)>,
    combine: fn(&mut u64, u64),
) {
    other.into_iter().for_each(|(key, value)| combine(table.entry(key.into()).or_default(), value));
}

impl Coverage {
    fn note_growth(&mut self, more: Growth) {
        match self.growth.binary_search_by_key(&more.size, |row| row.size) {
            Ok(index) => {
                let row = &mut self.growth[index];
                add(&mut row.boards, more.boards);
                add(&mut row.total, more.total);
                raise(&mut row.largest, more.largest);
            }
            Err(index) => self.growth.insert(index, more),
        }
    }

    /// Each row weighs as much as it has boards, or the few instances of odd shape would set the slope.
    fn fitted_exponent(&self) -> Option<f64> {
        // The smallest boards are mostly constant overhead.
        let rows = &self.growth[self.growth.len() / 16..];
        let mean = |part: &dyn Fn(f64, f64) -> f64| {
            let term = |row: &Growth| {
                row.boards as f64
                    * part((row.size as f64).ln(), (row.total as f64 / row.boards as f64).ln())
            };
            rows.iter().map(term).sum::<f64>()
                / rows.iter().map(|row| row.boards as f64).sum::<f64>()
        };
        let (mean_x, mean_y) = (mean(&|x, _| x), mean(&|_, y| y));
        let slope = mean(&|x, y| (x - mean_x) * (y - mean_y)) / mean(&|x, _| (x - mean_x).powi(2));
        (rows.len() >= 4 && slope.is_finite()).then(|| (slope * 10.0).round() / 10.0)
    }
}

impl Results {
    pub(super) fn new(reduction: &str, roles: Vec<String>) -> Self {
        Self {
            reduction: reduction.to_owned(),
            verdict: Verdict::Inconclusive,
            cases: Counts::default(),
            corpus: Counts::default(),
            expected_failures: 0,
            partial: false,
            counterexamples: Vec::new(),
            unknown_cases: Vec::new(),
            coverage: Coverage {
                gadgets: roles.into_iter().map(|role| (role, 0)).collect(),
                ..Coverage::default()
            },
            warnings: Vec::new(),
            seconds: 0.0,
        }
    }

    /// Cases come in order, so those past the bound cannot be among the first of the whole run.
    pub(super) fn note_if_unknown(&mut self, case: &Case<impl Instance>, findings: &Findings) {
        if findings.truth.is_none() && self.unknown_cases.len() < LISTED_UNKNOWN_CASES {
            self.unknown_cases.push(UnknownCase {
                origin: case.origin,
                case: case.number,
                shown: case.file.clone().unwrap_or_else(|| case.instance.show()),
                instance: case.file.is_none().then(|| case.instance.store()),
            });
        }
    }

    pub(super) fn count(&mut self, case: &Case<impl Instance>, findings: &Findings) {
        self.note_if_unknown(case, findings);
        let coverage = &mut self.coverage;
        self.cases.count(findings.truth);
        join(&mut coverage.properties, findings.tested.iter().map(|&property| (property, 1)), add);
        let sizes = case.instance.sizes().into_iter().map(|(measure, size)| (measure, size as u64));
        if let (size @ 1.., Some(board)) =
            (sizes.clone().map(|size| size.1).sum(), findings.board_size)
        {
            coverage.note_growth(Growth {
                size,
                boards: 1,
                total: board as u64,
                largest: board as u64,
            });
        }
        if findings.truth.is_some() {
            coverage.exhaustive_decided += u64::from(case.origin == Origin::Exhaustive);
            join(&mut coverage.largest, sizes, raise);
            join(
                &mut coverage.gadgets,
                findings.gadgets.iter().map(|(role, &copies)| (role, copies)),
                add,
            );
        }
    }

    pub(super) fn absorb(&mut self, other: Self) {
        self.cases.absorb(other.cases);
        self.corpus.absorb(other.corpus);
        add(&mut self.expected_failures, other.expected_failures);
        self.partial |= other.partial;
        self.seconds += other.seconds;
        self.counterexamples.extend(other.counterexamples);
        self.unknown_cases.extend(other.unknown_cases);
        self.unknown_cases.sort_by_key(|unknown| (unknown.origin, unknown.case));
        self.unknown_cases.truncate(LISTED_UNKNOWN_CASES);
        let (coverage, other) = (&mut self.coverage, other.coverage);
        add(&mut coverage.exhaustive_decided, other.exhaustive_decided);
        add(&mut coverage.untested_entries, other.untested_entries);
        join(&mut coverage.largest, other.largest, raise);
        join(&mut coverage.properties, other.properties, add);
        join(&mut coverage.gadgets, other.gadgets, add);
        other.growth.into_iter().for_each(|row| coverage.note_growth(row));
    }

    /// Keeps the first counterexample to each property, and derives the verdict and the warnings.
    pub(super) fn settle(&mut self) {
        self.counterexamples.sort_by_key(|found| {
            (found.property != "winner", found.property.clone(), found.origin, found.case)
        });
        self.counterexamples.dedup_by(|later, first| {
            later.property == first.property && first.property != Counterexample::UNEXPECTED_PASS
        });
        let mut all = self.cases;
        all.absorb(self.corpus);
        self.verdict = if !self.counterexamples.is_empty() {
            Verdict::Refuted
        } else if self.partial
            || all.unknown > 0
            || all.decided() == 0
            || self.coverage.untested_entries > 0
        {
            Verdict::Inconclusive
        } else {
            Verdict::Agreed
        };
        self.coverage.growth_exponent = self.coverage.fitted_exponent();
        self.warnings = self.shortcomings();
    }
}

impl Report {
    /// Joins all the shards of one campaign, each given with the name of its file.
    pub fn merge(mut shards: Vec<(String, Self)>) -> Result<Self> {
        shards.sort_by_key(|(_, report)| report.shard.number);
        let (first_file, first) =
            shards.first().ok_or_else(|| Error::new("there is no report to merge"))?;
        for (file, report) in &shards {
            if let Some(difference) = first.difference_from(report) {
                return Err(Error::new(format!(
                    "this shard is from another campaign than {first_file}: {difference}"
                ))
                .in_file(file));
            }
        }
        if let Some([(file, _), (again, report)]) =
            shards.array_windows().find(|[one, next]| one.1.shard == next.1.shard)
        {
            return Err(Error::new(format!(
                "shard {} is repeated: it is also in {file}",
                report.shard
            ))
            .in_file(again));
        }
        let count = first.shard.count;
        let missing = (1..=count)
            .filter(|number| shards.iter().all(|(_, report)| report.shard.number != *number));
        let missing: Vec<String> =
            missing.take(10).map(|number| Shard { number, count }.to_string()).collect();
        if !missing.is_empty() {
            return Err(Error::new(format!(
                "{} of {count} shards are missing, from: {}",
                count - shards.len() as u64,
                missing.join(", ")
            )));
        }
        let (_, mut merged) = shards.remove(0);
        for (_, report) in shards {
            merged.partial |= report.partial;
            merged
                .results
                .iter_mut()
                .zip(report.results)
                .for_each(|(results, more)| results.absorb(more));
        }
        merged.shard = Shard::default();
        merged.results.iter_mut().for_each(Results::settle);
        Ok(merged)
    }

    fn difference_from(&self, other: &Self) -> Option<&'static str> {
        let names = |report: &Self| {
            report.results.iter().map(|results| results.reduction.clone()).collect::<Vec<_>>()
        };
        let differences = [
            (self.seed != other.seed, "its seed differs"),
            (self.shard.count != other.shard.count, "its number of shards differs"),
            (names(self) != names(other), "its reductions differ"),
            (self.campaign.cases != other.campaign.cases, "its number of cases differs"),
            (self.campaign.version != other.campaign.version, "it was run by another release"),
            (
                self.campaign != other.campaign,
                "its limits, claims, source, gadgets or program differ",
            ),
        ];
        differences.into_iter().find(|difference| difference.0).map(|difference| difference.1)
    }
}
