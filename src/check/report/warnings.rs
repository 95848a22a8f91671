//! Warnings: the ways in which a run says less than it seems to.

use itertools::Itertools;

use super::{Results, counted};

/// Even boards that are mostly a fixed part grow faster than this with their instance.
const SLOWEST_GROWTH: f64 = 0.25;
/// Over smaller instances than this, a board's fixed part can hide its growth.
const TELLING_SIZE: u64 = 64;
/// So many cases in a row are not all true, or all false, by chance.
const ONE_SIDED_CASES: u64 = 20;

#[derive(Default)]
struct Warnings(Vec<String>);

impl Warnings {
    fn warn(&mut self, applies: bool, warning: String) {
        self.0.extend(applies.then_some(warning));
    }
}

impl Results {
    pub(super) fn shortcomings(&self) -> Vec<String> {
        let mut warnings = Warnings::default();
        self.warn_of_missing_cases(&mut warnings);
        if self.cases.decided() > 0 {
            self.warn_of_one_sided_cases(&mut warnings);
            self.warn_of_sizes(&mut warnings);
        }
        self.warn_of_untested_claims(&mut warnings);
        if let Some(doubt) = &self.coverage.doubt {
            let cases = counted(self.coverage.doubted, "case");
            warnings.warn(true, format!("the rules may have a typo, in {cases}; in one, {doubt}"));
        }
        warnings.0
    }

    fn warn_of_missing_cases(&self, warnings: &mut Warnings) {
        let (cases, decided) = (self.cases, self.cases.decided());
        let unknown = cases.unknown.saturating_add(self.corpus.unknown);
        warnings.warn(self.partial, "partial: the run was stopped before its end".to_owned());
        warnings.warn(
            decided == 0 && self.corpus.decided() == 0,
            "vacuous: no case was decided".to_owned(),
        );
        let mostly = if cases.unknown > decided { "mostly unknown: " } else { "" };
        warnings.warn(
            unknown > 0,
            format!(
                "{mostly}{} hit a limit; raise --max-nodes or --timeout",
                counted(unknown, "case")
            ),
        );
        for stage in self.coverage.stages.iter().filter(|stage| stage.decided == 0) {
            warnings
                .warn(cases.total() > 0, format!("no board of {} was decided", stage.reduction));
        }
        let dropped = self.coverage.dropped_cases;
        warnings.warn(
            dropped > 0,
            format!(
                "{dropped} of the usual cases were left out, as even the smallest take many nodes; --cases asks for more"
            ),
        );
        warnings.warn(
            self.coverage.redrawn > 0,
            format!(
                "{} took too many nodes, and gave way to smaller ones untested; --max-vars keeps every case",
                counted(self.coverage.redrawn, "random instance")
            ),
        );
    }

    fn warn_of_one_sided_cases(&self, warnings: &mut Warnings) {
        let (cases, decided) = (self.cases, self.cases.decided());
        for (truth, count, side) in [(true, cases.true_cases, 0), (false, cases.false_cases, 1)] {
            warnings.warn(count == 0, format!("lopsided: no {truth} case was decided"));
            warnings.warn(
                count > 0 && count < decided / 10 * 3,
                format!("lopsided: only {count} of {decided} decided cases are {truth}"),
            );
            let mut without: u64 = 0;
            for (size, counts) in self.coverage.by_size.iter().rev() {
                if counts[side] > 0 {
                    let warning =
                        format!("lopsided: no {truth} case above size {size} was decided");
                    warnings.warn(without >= ONE_SIDED_CASES, warning);
                    break;
                }
                without = without.saturating_add(counts[1 - side]);
            }
        }
    }

    fn warn_of_sizes(&self, warnings: &mut Warnings) {
        let coverage = &self.coverage;
        for (measure, &wanted) in &coverage.full_size {
            let reached = coverage.largest.get(measure).copied().unwrap_or(0);
            let cause = if coverage.is_lowered {
                ": larger instances take many nodes; --max-vars asks for them"
            } else {
                ""
            };
            warnings.warn(
                reached < wanted,
                format!("{measure} reached only {reached}, not {wanted}{cause}"),
            );
        }
        let is_flat = coverage.growth_exponent.is_some_and(|exponent| exponent < SLOWEST_GROWTH);
        let is_telling =
            coverage.growth.last().is_some_and(|row| row.size > row.largest.min(TELLING_SIZE));
        warnings.warn(
            is_flat && is_telling,
            "the boards do not grow with their instances: the reduction may be deciding them itself, and its running time is not checked".to_owned(),
        );
    }

    fn warn_of_untested_claims(&self, warnings: &mut Warnings) {
        let (coverage, decided) = (&self.coverage, self.cases.decided());
        let unused = coverage.gadgets.iter().filter(|(_, copies)| **copies == 0);
        let unused = unused.map(|(role, _)| role).join(", ");
        warnings.warn(decided > 0 && !unused.is_empty(), format!("gadgets never used: {unused}"));
        let with_legend = coverage.properties.get("strategy").copied().unwrap_or(0);
        let wanting = decided.saturating_sub(with_legend).saturating_sub(coverage.unquantified);
        warnings.warn(
            wanting > 0 && coverage.largest.contains_key("variables"),
            format!(
                "`strategy` was not tested on {}, for want of a legend (a gadget needs `routes` for one)",
                counted(wanting, "case")
            ),
        );
        warnings.warn(
            coverage.unused_legends > 0,
            "`strategy` was not tested: a legend follows a quantifier prefix, and this source has none".to_owned(),
        );
        for claim in coverage.idle_claims() {
            warnings.warn(true, format!("the claim `{claim}` says nothing about these boards"));
        }
        warnings.warn(
            coverage.untested_entries > 0,
            format!(
                "the property of {} in the corpus was not tested; --require it",
                counted(coverage.untested_entries, "entry")
            ),
        );
    }
}
