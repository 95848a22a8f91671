//! A job: the arguments of one check, and its reductions that are Python functions.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use pyo3::prelude::*;
use reductio::Result;
use reductio::check::{Request, Stage};
use reductio::cli::embedded;
use reductio::game::AnyGame;
use reductio::reduce::{AnyInstance, AnyReduction, Instance, OutcomeMap, Reduced, Reduction};

use crate::board::Playable;
use crate::host::Host;
use crate::raised;

/// `_job.Job`
#[derive(FromPyObject)]
pub(crate) struct Job {
    flags: Vec<String>,
    function_names: Vec<String>,
    instances: Vec<(String, String)>,
    pub(crate) gadgets: Vec<String>,
    resume: Option<String>,
    is_stopped: bool,
    asks_often: Option<bool>,
    reduce: Py<PyAny>,
    pub(crate) source_game: Py<PyAny>,
    pub(crate) decoder: Py<PyAny>,
}

impl Job {
    pub(crate) fn asks_often(&self) -> bool {
        self.asks_often == Some(true)
    }

    /// The function of this number, stamping these gadgets.
    pub(crate) fn function(
        self: &Arc<Self>,
        host: &Arc<Host>,
        number: usize,
        gadgets: Vec<String>,
    ) -> Function {
        Function {
            job: Arc::clone(self),
            host: Arc::clone(host),
            number,
            gadgets: gadgets.into(),
            outcomes: OutcomeMap::default(),
        }
    }

    pub(crate) fn request(self: &Arc<Self>, host: &Arc<Host>) -> Result<Request> {
        let mut request = embedded::request(&self.flags)?;
        for step in request.own.iter_mut().chain(&mut request.then) {
            let is_it = |number: &usize| matches!(step, Stage::Exec(own) if *own == format!("python:{number}"));
            if let Some(number) = (0..self.function_names.len()).find(is_it) {
                let function: AnyReduction =
                    Arc::new(self.function(host, number, self.gadgets.clone()));
                *step = Stage::Custom(function);
            }
        }
        request.resume = self.resume.as_deref().map(str::parse).transpose()?;
        request.options.instances.extend_from_slice(&self.instances);
        request.options.limits.cancel = Some(host.cancel());
        host.cancel().fetch_or(self.is_stopped, Relaxed);
        if self.asks_often() {
            request.options.jobs = 1;
        }
        Ok(request)
    }
}

/// A reduction that is a Python function.
pub(crate) struct Function {
    job: Arc<Job>,
    host: Arc<Host>,
    number: usize,
    gadgets: Arc<[String]>,
    outcomes: OutcomeMap,
}

impl Function {
    pub(crate) fn claiming(self, outcomes: OutcomeMap) -> Self {
        Self { outcomes, ..self }
    }
}

/// What `true_means` and `outcomes` claim, for where no request is run that would say so itself.
pub(crate) fn outcomes(request: &Request) -> PyResult<OutcomeMap> {
    let usual = OutcomeMap::from(request.true_means.unwrap_or_default());
    let Some(changes) = &request.outcomes else { return Ok(usual) };
    usual.changed_by(changes).map_err(raised)
}

impl Reduction for Function {
    type Instance = AnyInstance;
    type Game = AnyGame;

    fn name(&self) -> &str {
        &self.job.function_names[self.number]
    }

    fn outcomes(&self) -> OutcomeMap {
        self.outcomes.clone()
    }

    fn reduce(&self, instance: &AnyInstance) -> Result<Reduced> {
        let arguments = (self.number, instance.store().to_text(), self.gadgets.to_vec());
        let job = Arc::clone(&self.job);
        let game: Playable =
            self.host.call(move |py| job.reduce.bind(py).call1(arguments)?.extract())?;
        game.start(&self.host, &self.gadgets)
    }
}
