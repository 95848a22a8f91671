//! Results in words.

use std::collections::BTreeMap;
use std::fmt;

use itertools::Itertools;

use super::{Counterexample, Origin, Report, Results, Verdict};
use crate::Error;
use crate::check::Shard;
use crate::game::{Outcome, Player};

const SHOWN_SIZES: usize = 5;
const SHOWN_UNKNOWN_CASES: usize = 3;
const COVERED: &str = "the boards on which `gates` held, and any other of the same gates with the same neighbours, given its spare moves";
const TABLES: &str = "the first player's moves, by the wires that are on: at most, what a dishonest row (*) costs, and for sure";

/// `1 clause`, `2 clauses`.
pub(in crate::check) fn counted(count: u64, noun: &str) -> String {
    match (count, noun) {
        (1, _) => format!("1 {noun}"),
        (_, "vertex") => format!("{count} vertices"),
        (_, "entry") => format!("{count} entries"),
        _ => format!("{count} {noun}s"),
    }
}

fn listed(table: &BTreeMap<String, u64>) -> String {
    table.iter().map(|(name, count)| format!("{name} {count}")).join(", ")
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

    /// With how far it holds, or why it is inconclusive.
    fn verdict_in_full(&self) -> String {
        match self.verdict {
            Verdict::Agreed if !self.extent.is_empty() => format!("agreed {}", self.extent),
            Verdict::Inconclusive if !self.reasons.is_empty() => {
                format!("inconclusive: {}", self.reasons.join("; "))
            }
            verdict => verdict.to_string(),
        }
    }

    /// The error that ended the run, followed by the counterexamples that were found before it.
    pub(in crate::check) fn after(&self, error: Error) -> Error {
        let found = self.counterexamples.iter();
        found.fold(error, |error, found| error.followed_by(format!("Found before that:\n{found}")))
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
        writeln!(f, "{}: {}", self.reduction, self.verdict_in_full())?;
        let mut row = |applies: bool, label: &str, text: String| {
            if applies { writeln!(f, "  {label:<11} {text}") } else { Ok(()) }
        };
        let rate = cases.total() as f64 / self.seconds.max(1e-6);
        let proved = match cases.proved {
            0 => String::new(),
            proved => format!("{proved} too large to solve but proved by `gates`, "),
        };
        let counts = format!(
            "{} true, {} false, {proved}{} unknown ({:.1} s, {rate:.0} a second)",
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
        let unfit = counted(coverage.unfit_entries, "entry");
        row(coverage.unfit_entries > 0, "corpus", format!("{unfit} of other sources left out"))?;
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
        let by_size = coverage.by_size.iter().map(|(size, [true_cases, false_cases])| {
            format!("{} of size {size}", true_cases.saturating_add(*false_cases))
        });
        let largest_sizes = by_size.rev().take(SHOWN_SIZES).join(", ");
        row(coverage.is_lowered, "sizes", format!("chosen by node counts: {largest_sizes}"))?;
        let fewer =
            format!("{} fewer cases, as even the smallest take many nodes", coverage.dropped_cases);
        row(coverage.dropped_cases > 0, "sizes", fewer)?;
        for (number, stage) in (1..).zip(&coverage.stages) {
            let decided = counted(stage.decided, "case");
            let text = format!("{}: {decided}, up to size {}", stage.reduction, stage.largest);
            row(cases.total() > 0, &format!("stage {number}"), text)?;
        }
        row(!coverage.properties.is_empty(), "properties", listed(&coverage.properties))?;
        row(
            !coverage.gadgets.is_empty() && cases.total() > 0,
            "gadgets",
            listed(&coverage.gadgets),
        )?;
        for (assumption, &[tested, untested]) in &coverage.assumptions {
            let boards = counted(untested, "board");
            row(untested == 0, "tested", assumption.clone())?;
            row(tested == 0, "not tested", assumption.clone())?;
            row(tested > 0 && untested > 0, "not tested", format!("on {boards}: {assumption}"))?;
        }
        if let Some(largest) = coverage.growth.iter().map(|row| row.largest).max() {
            let growth = coverage.growth_exponent.map(|exponent| {
                format!(", growing roughly as the instance's size to the power {exponent:.1}")
            });
            row(true, "boards", format!("up to size {largest}{}", growth.unwrap_or_default()))?;
        }
        self.warnings.iter().try_for_each(|warning| row(true, "warning", warning.clone()))?;
        for unknown in self.unknown_cases.iter().take(SHOWN_UNKNOWN_CASES) {
            let kind = if unknown.origin == Origin::Probe { "probe" } else { "case" };
            let number = unknown.instance.as_ref().map(|_| format!("{kind} {}: ", unknown.case));
            row(true, "unknown", number.unwrap_or_default() + &unknown.shown)?;
        }
        if self.counterexamples.is_empty() && !coverage.gate_tables.0.is_empty() {
            row(true, "covered", COVERED.to_owned())?;
            row(true, "tables", TABLES.to_owned())?;
            write!(f, "{}", coverage.gate_tables)?;
        }
        self.counterexamples.iter().try_for_each(|found| write!(f, "\n{found}"))
    }
}

impl fmt::Display for Counterexample {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let origin = match (&self.file, self.origin) {
            (Some(file), _) => file.clone(),
            (None, Origin::Exhaustive) => format!("exhaustive case {}", self.case),
            (None, Origin::Probe) => "a probe of the sizes".to_owned(),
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
        let winner = |outcome: Outcome| match outcome.winner() {
            Some(Player::First) if self.is_puzzle => "solvable".to_owned(),
            Some(_) if self.is_puzzle => "unsolvable".to_owned(),
            Some(player) => player.to_string(),
            None => "nobody: a tie".to_owned(),
        };
        let [should, does, how] = if self.is_puzzle {
            ["should be", "is", "solution"]
        } else {
            ["should win", "wins", "by the line"]
        };
        let proof = match &self.confirmed_by {
            _ if self.verified => "certificate verified".to_owned(),
            Some(method) => format!("no certificate in reach; confirmed by {method}"),
            None => "not certified: a limit was hit".to_owned(),
        };
        let (prescribed, perfect) = self.line.split_at(self.prescribed_moves.min(self.line.len()));
        let loop_start = self.repeats_from.map(|from| from.saturating_sub(prescribed.len()));
        let (before_loop, around) =
            loop_start.and_then(|at| perfect.split_at_checked(at)).unwrap_or((perfect, &[]));
        row("instance", Some(&self.shown))?;
        let stage = self.stage.zip(self.stage_name.as_ref());
        row("stage", stage.map(|(number, name)| format!("{number}, {name}")).as_deref())?;
        row("its input", self.stage_input.as_ref().map(|input| input.shown.as_str()))?;
        row("fault", Some(&self.message))?;
        row("after", Some(&prescribed.join(" ")))?;
        row(should, self.expected.map(winner).as_deref())?;
        row(does, self.actual.map(|actual| format!("{} ({proof})", winner(actual))).as_deref())?;
        row(how, Some(&before_loop.join(" ")))?;
        row("for ever", Some(&around.join(" ")))?;
        row(
            "Kuratowski",
            Some(&self.kuratowski.iter().map(|ends| ends.join("–")).collect::<Vec<_>>().join(" ")),
        )?;
        self.warnings.iter().try_for_each(|warning| row("warning", Some(warning)))?;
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
        let verdict = match &self.results[..] {
            [only] if only.verdict == Verdict::Agreed => only.verdict_in_full(),
            _ => self.verdict().to_string(),
        };
        writeln!(
            f,
            "{verdict} (seed {}{shard}{})",
            self.seed,
            if self.partial { ", partial" } else { "" }
        )
    }
}
