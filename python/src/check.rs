//! Checks and their reports.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use pyo3::prelude::*;
use reductio::check::{Counterexample, Report};
use reductio::cli::embedded;

use crate::host::Host;
use crate::job::Job;
use crate::raised;
use crate::source::OwnSource;

/// What is being counted, and how many there are if that is known.
#[derive(Clone, Default)]
pub(crate) struct Progress {
    pub(crate) done: Arc<AtomicU64>,
    task: Arc<Mutex<(String, Option<u64>)>>,
}

impl Progress {
    pub(crate) fn announce(&self, label: &str, total: Option<u64>) {
        *self.task.lock().expect("no holder panics") = (label.to_owned(), total);
    }

    pub(crate) fn host(&self, show: Option<Py<PyAny>>) -> Arc<Host> {
        let Some(show) = show else { return Host::new() };
        let progress = self.clone();
        Host::showing(move |py| {
            let (label, total) = progress.task.lock().expect("no holder panics").clone();
            show.call1(py, (label, progress.done.load(Relaxed), total))?.is_truthy(py)
        })
    }
}

/// The report and, if the run broke down, the exception to raise.
#[pyfunction]
pub(crate) fn check(
    py: Python,
    job: Job,
    progress: Option<Py<PyAny>>,
) -> PyResult<(String, Option<Py<PyAny>>)> {
    let (job, counted) = (Arc::new(job), Progress::default());
    let host = counted.host(progress);
    let mut request = job.request(&host).map_err(raised)?;
    request.options.progress = Arc::clone(&counted.done);
    let source = OwnSource::of(py, &job, &host, &request)?;
    let report = host.run(py, job.asks_often(), || {
        let announce = |label: &str, total| counted.announce(label, total);
        match &source {
            Some(source) => request.run_on(source, announce),
            None => request.run(announce),
        }
    })?;
    let report = report.map_err(|error| {
        host.take_exit().unwrap_or_else(|| host.exception_for(&error.to_string()))
    })?;
    let text = report.to_json();
    // A signal that is still pending would be raised in place of the report.
    host.tick(py);
    let error = host.take_exit().or_else(|| Some(host.exception_for(&report.error()?.message)));
    Ok((text, error.map(|error| error.into_value(py).into_any())))
}

fn parse(report: &str) -> PyResult<Report> {
    report.parse().map_err(raised)
}

#[pyfunction]
pub(crate) fn merge(reports: Vec<String>) -> PyResult<String> {
    let shards =
        (1..).zip(reports).map(|(number, text)| Ok((format!("report {number}"), parse(&text)?)));
    Ok(Report::merge(shards.collect::<PyResult<_>>()?).map_err(raised)?.to_json())
}

#[pyfunction]
pub(crate) fn report_verdict(report: &str) -> PyResult<String> {
    Ok(parse(report)?.verdict().to_string())
}

#[pyfunction]
pub(crate) fn show_report(report: &str) -> PyResult<String> {
    Ok(parse(report)?.to_string())
}

#[pyfunction]
pub(crate) fn report_latex(report: &str) -> PyResult<String> {
    Ok(parse(report)?.to_latex())
}

#[pyfunction]
pub(crate) fn show_counterexample(found: &str) -> PyResult<String> {
    Ok(serde_json::from_str::<Counterexample>(found).map_err(raised)?.to_string())
}

/// The files that a check writes. From the start, no older JUnit file is left standing.
#[pyclass(frozen)]
pub(crate) struct Outlets(embedded::Outlets);

#[pymethods]
impl Outlets {
    #[new]
    fn new(py: Python, flags: Vec<String>, inputs: Vec<PathBuf>) -> PyResult<Self> {
        let inputs: Vec<&Path> = inputs.iter().map(PathBuf::as_path).collect();
        py.detach(|| embedded::outlets(&flags, &inputs)).map(Self).map_err(raised)
    }

    fn write_files(&self, py: Python, report: &str) -> PyResult<()> {
        let report = parse(report)?;
        py.detach(|| self.0.write_files(&report)).map_err(raised)
    }

    fn write_error(&self, py: Python, message: &str) -> PyResult<()> {
        py.detach(|| self.0.write_error(message)).map_err(raised)
    }
}
