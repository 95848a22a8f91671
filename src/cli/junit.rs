//! A report as JUnit XML: a suite for each reduction, and a test case for each property.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::path::Path;
use std::time::Duration;

use quick_junit::{NonSuccessKind, TestCase, TestCaseStatus, TestSuite};
use reductio::check::{Report, Results, Verdict};
use reductio::files::{Kind, Output};
use reductio::{Error, Result};

use super::output::inert;

pub(super) fn write(file: &Output, report: &Report) -> Result<()> {
    write_suites(file, report.results.iter().map(suite))
}

/// Writes that the run gave no report, so that an older file is not taken for its result.
pub(super) fn write_error(file: &Output, error: impl Display) -> Result<()> {
    let mut suite = TestSuite::new("reductio");
    suite.add_test_case(run_error("reductio", &error.to_string()));
    write_suites(file, [suite])
}

/// The same, for a command line that could not be read.
pub(super) fn write_usage_error(error: &clap::Error) {
    let words: Vec<String> =
        std::env::args_os().map(|word| word.to_string_lossy().into_owned()).collect();
    let path = words.iter().enumerate().find_map(|(place, word)| match word.as_str() {
        "--junit" => words.get(place + 1).map(String::as_str),
        _ => word.strip_prefix("--junit="),
    });
    // The word may be no path at all, so only an older report is replaced.
    let older = path.filter(|path| error.use_stderr() && Path::new(path).is_file());
    if let Some(file) = older.and_then(|path| Output::new(path, Kind::Junit, &[]).ok()) {
        write_error(&file, error).unwrap_or_else(super::output::complain);
    }
}

fn write_suites(file: &Output, suites: impl IntoIterator<Item = TestSuite>) -> Result<()> {
    let mut document = quick_junit::Report::new("reductio");
    document.add_test_suites(suites);
    let text = document.to_string().map_err(Error::new)?;
    // Jenkins's schema allows `skipped` on a suite, but not on the list of them.
    file.write(&text.replacen(" skipped=\"0\"", "", 1))
}

fn case(suite: &str, name: &str, status: TestCaseStatus) -> TestCase {
    let mut case = TestCase::new(inert(name), status);
    case.set_classname(inert(suite));
    case
}

fn fault(kind: NonSuccessKind, message: &str, description: &str) -> TestCaseStatus {
    let mut status = TestCaseStatus::non_success(kind);
    status.set_message(inert(message)).set_description(inert(description));
    status
}

fn run_error(suite: &str, message: &str) -> TestCase {
    let first_line = message.lines().next().unwrap_or_default();
    case(suite, "run", fault(NonSuccessKind::Error, first_line, message))
}

fn suite(results: &Results) -> TestSuite {
    let refuted = results.counterexamples.iter().map(|found| found.property.as_str());
    let tested = results.coverage.properties.keys().map(String::as_str);
    let properties: BTreeSet<&str> = tested.chain(refuted).chain(["winner"]).collect();
    let mut suite = TestSuite::new(inert(&results.reduction));
    suite
        .set_time(Duration::try_from_secs_f64(results.seconds).unwrap_or_default())
        .set_system_out(inert(&results.to_string()));
    suite.add_test_cases(
        results.error.iter().map(|error| run_error(&results.reduction, &error.message)),
    );
    for property in properties {
        suite.add_test_case(case(&results.reduction, property, status(results, property)));
    }
    suite
}

fn status(results: &Results, property: &str) -> TestCaseStatus {
    let found: Vec<_> =
        results.counterexamples.iter().filter(|found| found.property == property).collect();
    if let Some(first) = found.first() {
        let description: String = found.iter().map(ToString::to_string).collect();
        return fault(NonSuccessKind::Failure, &first.message, &description);
    }
    // A refutation of another property is no reason to pass this one on a run that was cut short.
    let was_tested = results.coverage.properties.get(property).is_none_or(|&cases| cases > 0);
    let is_whole = !results.partial && results.cases.unknown == 0 && results.corpus.unknown == 0;
    if results.verdict != Verdict::Inconclusive && was_tested && is_whole {
        return TestCaseStatus::success();
    }
    fault(NonSuccessKind::Error, &format!("inconclusive: {}", results.reasons.join("; ")), "")
}
