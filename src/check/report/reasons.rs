//! What a run leaves open: the reasons why it is inconclusive, how far it holds, and its warnings.

use itertools::Itertools;

use super::{Results, counted, growth};

/// Fewer instances than this, given by the user, are spot checks and need show no variety.
const FEWEST_OF_A_SOURCE: u64 = 20;

impl Results {
    fn is_of_a_source(&self) -> bool {
        self.coverage.is_generated || self.cases.total() >= FEWEST_OF_A_SOURCE
    }

    /// Why the run, if it refutes nothing, still shows too little.
    pub(super) fn find_reasons(&self) -> Vec<String> {
        let mut reasons = self.undecided();
        // Cases that are missing explain what the others do not show.
        if reasons.is_empty() && self.is_of_a_source() {
            reasons.extend(self.one_sidedness());
            reasons.extend(self.lack_of_growth());
        }
        reasons.extend(self.untested_claims());
        reasons
    }

    fn undecided(&self) -> Vec<String> {
        let (coverage, mut reasons) = (&self.coverage, Vec::new());
        if self.partial {
            reasons.push("the run was stopped before its end".to_owned());
        }
        if self.cases.decided() == 0 && self.corpus.decided() == 0 {
            reasons.push("no case was decided".to_owned());
        }
        let unknown =
            [self.cases.unknown, self.corpus.unknown, coverage.unknown_probes, coverage.redrawn];
        if let unknown @ 1.. = unknown.into_iter().fold(0, u64::saturating_add) {
            let cases = counted(unknown, "case");
            reasons.push(match coverage.limits.iter().join(", and ") {
                limits if limits.is_empty() => format!("{cases} hit a limit"),
                limits => format!("in {cases} {limits}"),
            });
        }
        let unreached = coverage.stages.iter().filter(|stage| stage.decided == 0);
        for stage in unreached.filter(|_| self.cases.total() > 0) {
            reasons.push(format!("no board of {} was decided", stage.reduction));
        }
        reasons
    }

    fn one_sidedness(&self) -> Option<String> {
        let (seen, missing) = match (self.cases.true_cases, self.cases.false_cases) {
            // The claim `gates` is about both outcomes.
            _ if self.cases.proved > 0 => return None,
            (1.., 0) => (true, false),
            (0, 1..) => (false, true),
            _ => return None,
        };
        Some(format!("every case was {seen}, so nothing shows what a {missing} one gives"))
    }

    fn lack_of_growth(&self) -> Option<String> {
        let others = self.coverage.other_growth.iter().map(|(what, table)| (what.as_str(), table));
        let mut tables = [("boards", &self.coverage.growth)].into_iter().chain(others);
        let (what, _) = tables.find(|(_, table)| growth::is_flat(table))?;
        Some(format!(
            "the {what} do not grow with their instances, so the reduction may be deciding those itself"
        ))
    }

    fn untested_claims(&self) -> Vec<String> {
        let (coverage, mut reasons) = (&self.coverage, Vec::new());
        for (claim, _) in coverage.properties.iter().filter(|(_, cases)| **cases == 0) {
            reasons.push(format!("the claim `{claim}` says nothing about these boards, as none has a gadget that assumes anything (only `copies` and `uncross` place gadgets; `groups` are labels)"));
        }
        for (claim, &boards) in &coverage.untested {
            let boards = counted(boards, "board");
            reasons.push(format!("the claim `{claim}` was not tested to the end on {boards}"));
        }
        if coverage.untested_entries > 0 {
            let entries = counted(coverage.untested_entries, "entry");
            reasons.push(format!(
                "the property of {entries} in the corpus was not tested, so --require it"
            ));
        }
        reasons
    }

    /// How far an agreement holds: to the largest size that every stage and both outcomes reached.
    pub(super) fn find_extent(&self) -> String {
        let coverage = &self.coverage;
        let largest_of = |side: usize| {
            let mut sizes = coverage.by_size.iter().rev();
            sizes.find(|(_, counts)| counts[side] > 0).map(|(&size, _)| size)
        };
        let proved = Some(coverage.largest_proved).filter(|_| self.cases.proved > 0);
        match (largest_of(0).min(largest_of(1)).max(proved), &coverage.measure) {
            (Some(size), Some(measure)) if coverage.is_generated => {
                let size = coverage.stages.iter().map(|stage| stage.largest).fold(size, u64::min);
                match (size, measure.as_str()) {
                    (1, "variables") => "up to 1 variable".to_owned(),
                    (1, "vertices") => "up to 1 vertex".to_owned(),
                    _ => format!("up to {size} {measure}"),
                }
            }
            _ => {
                let cases = self.cases.decided().saturating_add(self.corpus.decided());
                format!("on {}", counted(cases, "case"))
            }
        }
    }

    /// What deserves a look, even if the run agrees.
    pub(super) fn find_warnings(&self) -> Vec<String> {
        let (coverage, decided) = (&self.coverage, self.cases.decided());
        let mut warnings = Vec::new();
        if let Some(slip) = &coverage.typo {
            let cases = counted(coverage.cases_with_typos, "case");
            warnings.push(format!("the rules may have a typo, in {cases}; in one, {slip}"));
        }
        let with_legend = coverage.properties.get("strategy").copied().unwrap_or(0);
        if (1..decided).contains(&with_legend) {
            let cases = counted(decided - with_legend, "case");
            warnings.push(format!("`strategy` was not tested on {cases}, which had no legend"));
        }
        if coverage.unused_legends > 0 {
            warnings.push("the legends were not tested: a legend follows a quantifier prefix, and this source has none".to_owned());
        }
        if decided > 0 && coverage.is_generated {
            warnings.extend(self.gaps_in_coverage());
        }
        warnings
    }

    fn gaps_in_coverage(&self) -> Vec<String> {
        let (coverage, cases, mut gaps) = (&self.coverage, self.cases, Vec::new());
        let solved = cases.true_cases.saturating_add(cases.false_cases);
        for (truth, count) in [(true, cases.true_cases), (false, cases.false_cases)] {
            if (1..solved / 10).contains(&count) {
                gaps.push(format!("only {count} of {solved} cases were {truth}"));
            }
        }
        // The verdict itself says how far the main measure got.
        let wanted = coverage.full_size.iter();
        for (measure, &wanted) in wanted.filter(|(name, _)| coverage.measure.as_ref() != Some(name))
        {
            let reached = coverage.largest.get(measure).copied().unwrap_or(0);
            if reached < wanted {
                gaps.push(format!("{measure} reached only {reached}, not {wanted}"));
            }
        }
        let unused = coverage.gadgets.iter().filter(|(_, copies)| **copies == 0);
        let unused = unused.map(|(role, _)| role).join(", ");
        if !unused.is_empty() {
            gaps.push(format!("gadgets never used: {unused}"));
        }
        gaps
    }
}
