//! Publishing a report: as text or JSON, as JUnit XML, as LaTeX, as pictures, and as an exit code.

use std::path::{Path, PathBuf};

use itertools::Itertools;
use reductio::check::{Report, Results, Verdict};
use reductio::files::{Kind, Output};
use reductio::{Error, Result};

use super::{Status, junit, output, pictures};

#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
pub(super) struct ReportFlags {
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
    /// Also write the report as JSON; this may be the file of --resume
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,
    /// Also write the report as JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Write the tables of the claim `gates` as LaTeX
    #[arg(long, value_name = "FILE")]
    latex: Option<PathBuf>,
    /// Write an HTML page and an SVG of each counterexample into this folder
    #[arg(long, value_name = "DIR")]
    pictures: Option<PathBuf>,
}

/// Where a report is to go, once every path has been found safe.
pub struct Outlets {
    json: bool,
    /// Whether the JSON or LaTeX file goes to standard output, which then holds nothing else.
    is_printed_as_file: bool,
    report: Option<Output>,
    junit: Option<Output>,
    latex: Option<Output>,
    pictures: Option<PathBuf>,
}

impl ReportFlags {
    /// To be called before the work starts. However that ends, no older JUnit file is left standing.
    pub(super) fn open(&self, inputs: &[&Path]) -> Result<Outlets> {
        let output = |path: &Option<PathBuf>, kind| {
            path.as_ref().map(|path| Output::new(path, kind, inputs)).transpose()
        };
        let (junit, report) =
            (output(&self.junit, Kind::Junit)?, output(&self.report, Kind::Report));
        if let (Some(junit), Ok(Some(report))) = (&junit, &report) {
            report.refuse_clash(junit)?;
        }
        if let Some(junit) = junit.as_ref().filter(|junit| !junit.is_stream()) {
            junit::write_error(junit, "the run has not finished")?;
        }
        if let Some(file) = self.pictures.as_ref().filter(|folder| folder.is_file()) {
            return Err(
                Error::new("cannot create the folder: this is a file").in_file(file.display())
            );
        }
        let (report, latex) = (report?, output(&self.latex, Kind::Tables)?);
        for (latex, other) in latex.iter().cartesian_product(report.iter().chain(&junit)) {
            latex.refuse_clash(other)?;
        }
        let is_printed_as_file =
            [&self.report, &self.latex].into_iter().flatten().any(|path| path == "-");
        Ok(Outlets {
            json: self.json,
            is_printed_as_file,
            report,
            junit,
            latex,
            pictures: self.pictures.clone(),
        })
    }
}

impl Outlets {
    /// Makes a report and publishes it.
    pub(super) fn publish(&self, make: impl FnOnce() -> Result<Report>) -> Result<Status> {
        let report = make().inspect_err(|error| {
            self.write_error(&error.to_string()).unwrap_or_else(output::complain);
        })?;
        let written = self.write(&report);
        if let Some(error) = report.error() {
            written.unwrap_or_else(output::complain);
            return Err(Error::new(&error.message));
        }
        written?;
        Ok(match report.verdict() {
            Verdict::Agreed => Status::Done,
            Verdict::Inconclusive => Status::Inconclusive,
            Verdict::Refuted => Status::Refuted,
        })
    }

    /// Tries every output, so that one that fails loses nothing else.
    fn write(&self, report: &Report) -> Result<()> {
        let printed = if self.is_printed_as_file {
            Ok(())
        } else if self.json {
            output::print(report.to_json())
        } else if report.error().is_none() {
            output::print(report)
        } else {
            Ok(())
        };
        // What a failed run found goes with its error, where it cannot be taken for the whole.
        if printed.is_err() || report.error().is_some() {
            let has_news = |results: &&Results| {
                results.cases.total() > 0 || !results.counterexamples.is_empty()
            };
            report.results.iter().filter(has_news).for_each(output::note);
        }
        printed.and(self.write_files(report))
    }

    /// Writes the files that `--report`, `--junit`, `--latex` and `--pictures` ask for.
    pub fn write_files(&self, report: &Report) -> Result<()> {
        let saved = self.report.as_ref().map_or(Ok(()), |file| file.write(&report.to_json()));
        let written = self.junit.as_ref().map_or(Ok(()), |file| junit::write(file, report));
        let drawn = self.pictures.as_ref().map_or(Ok(()), |folder| pictures::write(report, folder));
        let set = self.latex.as_ref().map_or(Ok(()), |file| file.write(&report.to_latex()));
        saved.and(written).and(set).and(drawn)
    }

    /// Says in the JUnit file why there is no report.
    pub fn write_error(&self, message: &str) -> Result<()> {
        self.junit.as_ref().map_or(Ok(()), |file| junit::write_error(file, message))
    }
}
