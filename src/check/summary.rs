//! Results in words, with what they do not show.

use std::collections::BTreeMap;
use std::fmt;

use super::{Counterexample, Origin, Report, Results, Shard, Verdict};
use crate::game::Outcome;

const SHOWN_UNKNOWN_CASES: usize = 3;

/// `1 clause`, `2 clauses`.
pub(super) fn counted(count: u64, noun: &str) -> String {
    match (count, noun) {
        (1, _) => format!("1 {noun}"),
        (_, "vertex") => format!("{count} vertices"),
        (_, "entry") => format!("{count} entries"),
        _ => format!("{count} {noun}s"),
    }
}

fn listed(table: &BTreeMap<String, u64>) -> String {
    table.iter().map(|(name, count)| format!("{name} {count}")).collect::<Vec<_>>().join(", ")
}

impl Results {
    /// For a `#[test]`.
    ///
    /// # Panics
    /// With the results in words, unless the verdict is `agreed`.
    #[track_caller]
    pub fn assert_agreed(&self) {
        assert!(self.verdict == Verdict::Agreed, "{self}");
    }

    pub(super) fn shortcomings(&self) -> Vec<String> {
        let (cases, coverage) = (self.cases, &self.coverage);
        let (decided, unknown) =
            (cases.decided(), cases.unknown.saturating_add(self.corpus.unknown));
        let mut warnings = Vec::new();
        let mut warn = |applies: bool, warning: String| warnings.extend(applies.then_some(warning));
        warn(self.partial, "partial: the run was stopped before its end".to_owned());
        warn(decided == 0 && self.corpus.decided() == 0, "vacuous: no case was decided".to_owned());
        let mostly = if cases.unknown > decided { "mostly unknown: " } else { "" };
        warn(
            unknown > 0,
            format!(
                "{mostly}{} hit a limit; raise --max-nodes or --timeout",
                counted(unknown, "case")
            ),
        );
        for (truth, count) in [(true, cases.true_cases), (false, cases.false_cases)] {
            warn(decided > 0 && count == 0, format!("lopsided: no {truth} case was decided"));
            warn(
                count > 0 && count < decided / 10 * 3,
                format!("lopsided: only {count} of {decided} decided cases are {truth}"),
            );
        }
        let unused: Vec<&str> = coverage
            .gadgets
            .iter()
            .filter(|(_, copies)| **copies == 0)
            .map(|(role, _)| role.as_str())
            .collect();
        warn(
            decided > 0 && !unused.is_empty(),
            format!("gadgets never used: {}", unused.join(", ")),
        );
        let with_legend = coverage.properties.get("strategy").copied().unwrap_or(0);
        warn(
            with_legend < decided && coverage.largest.contains_key("variables"),
            format!(
                "`strategy` was not tested on {}, for want of a legend (a gadget needs `routes` for one)",
                counted(decided.saturating_sub(with_legend), "case")
            ),
        );
        warn(
            coverage.untested_entries > 0,
            format!(
                "the property of {} in the corpus was not tested; --require it",
                counted(coverage.untested_entries, "entry")
            ),
        );
        warnings
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&format!("{self:?}").to_lowercase())
    }
}

impl fmt::Display for Results {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (cases, coverage) = (self.cases, &self.coverage);
        writeln!(f, "{}: {}", self.reduction, self.verdict)?;
        let mut row = |applies: bool, label: &str, text: String| {
            if applies { writeln!(f, "  {label:<11} {text}") } else { Ok(()) }
        };
        let rate = cases.total() as f64 / self.seconds.max(1e-6);
        let counts = format!(
            "{} true, {} false, {} unknown ({:.1} s, {rate:.0} a second)",
            cases.true_cases, cases.false_cases, cases.unknown, self.seconds
        );
        row(cases.total() > 0 || self.corpus.total() == 0, "cases", counts)?;
        row(
            self.corpus.total() > 0,
            "corpus",
            format!(
                "{} replayed, {} failing as expected",
                counted(self.corpus.total(), "entry"),
                self.expected_failures
            ),
        )?;
        let share = if coverage.exhaustive_decided == coverage.exhaustive_total {
            "all".to_owned()
        } else {
            format!("only {} of the", coverage.exhaustive_decided)
        };
        row(
            coverage.exhaustive_total > 0,
            "exhaustive",
            format!(
                "{share} {} up to {}",
                counted(coverage.exhaustive_total, "instance"),
                coverage.exhaustive_size
            ),
        )?;
        row(!coverage.largest.is_empty(), "largest", listed(&coverage.largest))?;
        row(!coverage.properties.is_empty(), "properties", listed(&coverage.properties))?;
        row(
            !coverage.gadgets.is_empty() && cases.total() > 0,
            "gadgets",
            listed(&coverage.gadgets),
        )?;
        if let Some(largest) = coverage.growth.iter().map(|row| row.largest).max() {
            let growth = coverage.growth_exponent.map(|exponent| {
                format!(", growing roughly as the instance's size to the power {exponent:.1}")
            });
            row(
                true,
                "boards",
                format!("up to {largest} vertices and edges{}", growth.unwrap_or_default()),
            )?;
        }
        self.warnings.iter().try_for_each(|warning| row(true, "warning", warning.clone()))?;
        for unknown in self.unknown_cases.iter().take(SHOWN_UNKNOWN_CASES) {
            let number = unknown.instance.as_ref().map(|_| format!("case {}: ", unknown.case));
            row(true, "unknown", number.unwrap_or_default() + &unknown.shown)?;
        }
        self.counterexamples.iter().try_for_each(|found| write!(f, "\n{found}"))
    }
}

impl fmt::Display for Counterexample {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let origin = match (&self.file, self.origin) {
            (Some(file), _) => file.clone(),
            (None, Origin::Exhaustive) => format!("exhaustive case {}", self.case),
            (None, _) => format!("random case {}", self.case),
        };
        writeln!(
            f,
            "  counterexample to `{}`, {} {origin}",
            self.property,
            if self.minimal { "minimal, from" } else { "from" }
        )?;
        let mut row = |label: &str, text: Option<&str>| {
            text.filter(|text| !text.is_empty())
                .map_or(Ok(()), |text| writeln!(f, "    {label:<11} {text}"))
        };
        let winner = |outcome: Outcome| {
            outcome.winner().map_or("nobody: a tie".to_owned(), |player| player.to_string())
        };
        let proof =
            if self.verified { "certificate verified" } else { "not certified: a limit was hit" };
        let (prescribed, perfect) = self.line.split_at(self.prescribed_moves.min(self.line.len()));
        row("instance", Some(&self.shown))?;
        row("fault", Some(&self.message))?;
        row("after", Some(&prescribed.join(" ")))?;
        row("should win", self.expected.map(winner).as_deref())?;
        row("wins", self.actual.map(|actual| format!("{} ({proof})", winner(actual))).as_deref())?;
        row("by the line", Some(&perfect.join(" ")))?;
        row(
            "Kuratowski",
            Some(&self.kuratowski.iter().map(|ends| ends.join("–")).collect::<Vec<_>>().join(" ")),
        )?;
        row("note", self.caveat.as_deref())?;
        row("reproduce", self.reproduce.as_deref())?;
        row("saved as", self.saved_as.as_deref())?;
        row("not saved", self.not_saved.as_deref())
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.results.iter().try_for_each(|results| writeln!(f, "{results}"))?;
        let shard = if self.shard == Shard::default() {
            String::new()
        } else {
            format!(", shard {}", self.shard)
        };
        writeln!(
            f,
            "{} (seed {}{shard}{})",
            self.verdict(),
            self.seed,
            if self.partial { ", partial" } else { "" }
        )
    }
}
