//! Replaying the corpus, which the first shard does for all.
//!
//! Every entry that fits the source is a case. What an entry says of its property holds only for the
//! reduction that it names.

use std::collections::BTreeSet;

use super::{Run, Tally};
use crate::Result;
use crate::check::cases::{Case, admitted};
use crate::check::sizing::Reach;
use crate::check::{Counterexample, Entry, Findings, Origin};

impl Run<'_> {
    pub(super) fn replay_corpus(&self) -> Result<Tally> {
        let mut tally = Tally::new(self.blank.clone());
        let Some(folder) = self.options.corpus.as_ref().filter(|_| self.options.shard.number == 1)
        else {
            return Ok(tally);
        };
        let entries = Entry::read_all(folder)?;
        let is_own = |entry: &Entry| entry.reduction.eq_ignore_ascii_case(&self.blank.reduction);
        // One fault often breaks several properties, so an entry may break any that is expected to fail.
        let excused: BTreeSet<&str> = entries
            .iter()
            .filter(|(_, entry)| is_own(entry) && entry.expected_to_fail)
            .map(|(_, entry)| entry.property.as_str())
            .collect();
        for (number, (path, entry)) in (0..).zip(&entries) {
            let file = path.display().to_string();
            let place = format!("{file}, in its instance");
            let instance = match admitted(self.source, &place, &entry.instance.to_text()) {
                Ok(instance) => instance,
                Err(error) if is_own(entry) => return Err(error),
                Err(_) => {
                    tally.results.coverage.unfit_entries += 1;
                    continue;
                }
            };
            let case = Case { origin: Origin::Corpus, number, file: Some(file), instance };
            let max_work = if is_own(entry) { u64::MAX } else { self.max_work() };
            let reach = Reach { max_work, ..self.options.whole_reach() };
            let Some(findings) = self.examine(&case, &self.options, reach, &mut tally) else {
                tally.results.partial = true;
                break;
            };
            tally.note_if_unknown(&case, &findings);
            tally.note_untested(&findings);
            tally.results.corpus.count(&findings);
            if is_own(entry) {
                tally.compare_with_entry(entry, &case, &findings);
            }
            if self.cases.count == 0 {
                tally.count_properties(&findings);
            }
            // A known fault shows on the entries of other reductions too.
            let may_fail = entry.expected_to_fail || !is_own(entry);
            for violation in &findings.violations {
                if !(may_fail && excused.contains(violation.property)) {
                    tally.note_failure(&case, violation);
                }
            }
        }
        Ok(tally)
    }
}

impl Tally {
    fn compare_with_entry(&mut self, entry: &Entry, case: &Case, findings: &Findings) {
        let results = &mut self.results;
        if findings.violation(&entry.property).is_some() {
            results.expected_failures += u64::from(entry.expected_to_fail);
        } else if findings.is_decided() && entry.expected_to_fail {
            let message =
                format!("this entry is expected to fail `{}`, but it does not", entry.property);
            results.counterexamples.push(case.refuting(Counterexample::UNEXPECTED_PASS, message));
        } else if findings.is_decided() && !findings.tested.contains(&entry.property.as_str()) {
            results.coverage.untested_entries += 1;
        }
    }
}
