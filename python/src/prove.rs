//! Proving, mutating, repairing and finding gadgets. Each result is its text, and its JSON.

use std::sync::Arc;

use pyo3::prelude::*;
use reductio::Result;
use reductio::check::{self, Request};
use reductio::gadget::{Gadget, Gadgets, NclVertex};
use reductio::prove::{self as prover, Bounds, GadgetCertificate, Harness, Options, Window};
use reductio::reduce::AnyReduction;

use crate::board::File;
use crate::check::Progress;
use crate::gadget::{Subject, with_gadgets};
use crate::host::Host;
use crate::job::{Job, outcomes};
use crate::raised;
use crate::source::OwnSource;

type Shown = (String, String);

fn options(host: &Host, others: &[String], flags: &[String]) -> PyResult<Options> {
    let mut options = Options::default();
    let usual_nodes = options.limits.max_nodes;
    options.limits = host.limits(flags)?;
    options.limits.max_nodes = options.limits.max_nodes.or(usual_nodes);
    options.others = with_gadgets(Gadgets::default(), others).map_err(raised)?;
    Ok(options)
}

/// A certificate can be large, so it is written only when it is asked for.
#[pyclass(frozen)]
pub(crate) struct Proof(prover::Proof);

#[pymethods]
impl Proof {
    fn text(&self) -> String {
        self.0.to_string()
    }

    fn to_json(&self) -> String {
        self.0.to_json()
    }

    fn to_latex(&self) -> String {
        self.0.to_latex()
    }

    fn certificate(&self, py: Python) -> Option<String> {
        py.detach(|| self.0.certificate())
    }
}

#[pyfunction]
pub(crate) fn prove(
    py: Python,
    gadget: Subject,
    others: Vec<String>,
    flags: Vec<String>,
) -> PyResult<Proof> {
    let host = Host::new();
    let options = options(&host, &others, &flags)?;
    host.finish(py, false, || prover::prove(&gadget.read(&host)?, &options)).map(Proof)
}

#[pyfunction]
pub(crate) fn prove_rules(
    py: Python,
    gadget: File,
    model: File,
    shared: Vec<String>,
    flags: Vec<String>,
) -> PyResult<Proof> {
    let host = Host::new();
    let options = options(&host, &[], &flags)?;
    let shared: Vec<&str> = shared.iter().map(String::as_str).collect();
    let prove = || {
        let (gadget, model) = (gadget.read(&[])?.rules()?, model.read(&[])?.rules()?);
        prover::prove_rules(&gadget, &model, &shared, &options)
    };
    host.finish(py, false, prove).map(Proof)
}

/// Why the certificate is rejected, if it is.
#[pyfunction]
pub(crate) fn verify_proof(
    py: Python,
    certificate: &str,
    gadget: Option<Subject>,
    others: Vec<String>,
) -> PyResult<Option<String>> {
    let host = Host::new();
    let options = options(&host, &others, &[])?;
    let checked = host.finish(py, false, || {
        let certificate: GadgetCertificate = certificate.parse()?;
        match gadget {
            Some(gadget) => gadget.read(&host)?.verify(&certificate, &options),
            None => certificate.verify_alone(),
        }
    })?;
    Ok(checked.err().map(|rejection| rejection.to_string()))
}

#[pyfunction]
pub(crate) fn ncl_vertex(kind: &str, arcs: [String; 3], inward: [bool; 3]) -> PyResult<String> {
    let arcs = arcs.each_ref().map(String::as_str);
    let rules = kind.parse().and_then(|vertex: NclVertex| vertex.rules(arcs, inward));
    Ok(rules.map_err(raised)?.to_json())
}

/// What judges a search: the gadget's contract, or else the job's function.
#[allow(clippy::large_enum_variant, reason = "a call has one")]
enum Judge<'a> {
    Contract(&'a Request),
    Reduction(Harness<'a>),
}

/// The arguments that all searches take.
#[derive(FromPyObject)]
pub(crate) struct Search(Subject, Job, Vec<String>, Py<PyAny>);

impl Search {
    fn run(
        self,
        py: Python,
        label: &str,
        search: impl FnOnce(&Gadget, Judge, &Options) -> Result<Shown> + Send,
    ) -> PyResult<Shown> {
        let (Self(gadget, job, flags, show), counted) = (self, Progress::default());
        let (job, host) = (Arc::new(job), counted.host(Some(show)));
        counted.announce(label, None);
        let mut options = options(&host, &job.gadgets, &flags)?;
        options.progress = Arc::clone(&counted.done);
        let request = job.request(&host).map_err(raised)?;
        let (source, outcomes) = (OwnSource::of(py, &job, &host, &request)?, outcomes(&request)?);
        let reduction = |gadgets: &Gadgets| -> AnyReduction {
            let files = gadgets.roles().iter().map(|role| gadgets.get(role).to_toml()).collect();
            Arc::new(job.function(&host, 0, files).claiming(outcomes.clone()))
        };
        // The searches have threads of their own, so the GIL is never kept.
        host.finish(py, false, || {
            let case_options = case_options(&request);
            let judge = match &source {
                _ if request.own.is_none() => Judge::Contract(&request),
                Some(source) => Judge::Reduction(Harness::new(source, reduction, &case_options)),
                None => Judge::Reduction(Harness::of_request(&request, reduction)?),
            };
            search(&gadget.read(&host)?, judge, &options)
        })
    }
}

fn case_options(request: &Request) -> check::Options {
    let (mut options, usual) = (request.options.clone(), check::Options::default());
    options.cases = request.cases.unwrap_or(usual.cases);
    options.limits.max_nodes = options.limits.max_nodes.or(usual.limits.max_nodes);
    options
}

/// Results differ in their type of verdict, and share no trait.
macro_rules! shown {
    ($result:expr) => {
        $result.map(|found| (found.to_string(), found.to_json()))
    };
}

#[pyfunction]
pub(crate) fn mutate(py: Python, search: Search) -> PyResult<Shown> {
    search.run(py, "mutants", |gadget, judge, options| match judge {
        Judge::Contract(request) => shown!(prover::mutate(gadget, &case_options(request), options)),
        Judge::Reduction(harness) => shown!(prover::mutate_against(gadget, &harness, options)),
    })
}

#[pyfunction]
pub(crate) fn repair(py: Python, search: Search, max_edits: usize) -> PyResult<Shown> {
    search.run(py, "gadgets tried", |gadget, judge, options| match judge {
        Judge::Contract(_) => shown!(prover::repair(gadget, max_edits, options)),
        Judge::Reduction(harness) => {
            shown!(prover::repair_against(gadget, max_edits, &harness, options))
        }
    })
}

/// What `find` is given. A bound that is `None` is left as it usually is.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct GivenBounds {
    max_vertices: Option<usize>,
    port_edges: Option<usize>,
    max_goals: Option<usize>,
    max_sets: usize,
    loops: bool,
    parallel: bool,
    /// The lattice and the size.
    window: Option<(String, String)>,
    require: Vec<String>,
}

impl GivenBounds {
    fn read(self) -> Result<Bounds> {
        let mut bounds = match &self.window {
            Some((lattice, size)) => Bounds::in_window(Window::new(lattice.parse()?, size)?),
            None => Bounds::new(0),
        };
        bounds.max_vertices = self.max_vertices.unwrap_or(bounds.max_vertices);
        bounds.port_edges = self.port_edges.unwrap_or(bounds.port_edges);
        bounds.max_goals = self.max_goals.unwrap_or(bounds.max_goals);
        (bounds.max_sets, bounds.loops, bounds.parallel) =
            (self.max_sets, self.loops, self.parallel);
        bounds.require = self.require.iter().map(|claim| claim.parse()).collect::<Result<_>>()?;
        Ok(bounds)
    }
}

#[pyfunction]
pub(crate) fn find(py: Python, search: Search, bounds: GivenBounds) -> PyResult<Shown> {
    let bounds = bounds.read().map_err(raised)?;
    search.run(py, "graphs tried", |like, judge, options| match judge {
        Judge::Contract(_) => shown!(prover::find(like, &bounds, options)),
        Judge::Reduction(harness) => shown!(prover::find_against(like, &bounds, &harness, options)),
    })
}
