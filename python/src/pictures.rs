//! Pictures and the playground.

use std::path::PathBuf;
use std::sync::atomic::Ordering;
use std::sync::{Arc, Mutex};

use pyo3::prelude::*;
use reductio::Error;
use reductio::check::Counterexample;
use reductio::files::{Kind, Output};
use reductio::gadget::BoardOptions;
use reductio::game::Player;
use reductio::playground::{self, Playground};
use reductio::view::{Format, Subject};

use crate::board::Playable;
use crate::host::Host;
use crate::job::{Job, outcomes};
use crate::raised;

#[pyfunction]
pub(crate) fn picture_format(name: Option<&str>, path: Option<PathBuf>) -> PyResult<&'static str> {
    let format = match (name, path) {
        (None, Some(path)) => Format::of_path(&path),
        (name, _) => name.unwrap_or("svg").parse(),
    };
    Ok(match format.map_err(raised)? {
        Format::Tikz => "tex",
        Format::Dot => "dot",
        Format::Html => "html",
        _ => "svg",
    })
}

#[pyclass(frozen)]
#[derive(Clone)]
pub(crate) struct Exhibit {
    shown: Subject,
    host: Arc<Host>,
    is_class: bool,
}

impl Exhibit {
    fn of(shown: Subject) -> Self {
        Self { shown, host: Host::new(), is_class: false }
    }
}

#[pymethods]
impl Exhibit {
    #[staticmethod]
    fn of_game(game: Playable, line: Vec<String>) -> PyResult<Self> {
        let (host, is_class) = (Host::new(), game.is_class());
        let shown = match game {
            Playable::File(file) => Subject::of_board(file.read(&[]).map_err(raised)?),
            class => {
                let host = Arc::clone(&host);
                Subject::of_game(move || class.start(&host, &[]))
            }
        };
        Ok(Self { shown: shown.with_line(line), host, is_class })
    }

    #[staticmethod]
    fn of_gadget(gadget: &str, line: Vec<String>) -> PyResult<Self> {
        Ok(Self::of(Subject::of_gadget(&gadget.parse().map_err(raised)?).with_line(line)))
    }

    /// `game` stands in for a board that the counterexample does not hold.
    #[staticmethod]
    fn of_counterexample(
        reduction: &str,
        found: &str,
        game: Option<PyRef<Self>>,
    ) -> PyResult<Self> {
        let found: Counterexample = serde_json::from_str(found).map_err(raised)?;
        let Some(game) = game else {
            return Subject::of_counterexample(reduction, &found).map(Self::of).map_err(raised);
        };
        Ok(Self { shown: game.shown.clone().as_counterexample(reduction, &found), ..game.clone() })
    }

    fn with_captions(&self, captions: Vec<String>) -> Self {
        let shown = captions.into_iter().fold(self.shown.clone(), Subject::with_caption);
        Self { shown, ..self.clone() }
    }

    fn showing(&self, show: &str) -> PyResult<Self> {
        let shown = self.shown.clone().showing(show.parse().map_err(raised)?);
        Ok(Self { shown, ..self.clone() })
    }

    fn played_on(&self, py: Python, flags: Vec<String>) -> PyResult<Self> {
        let (mut played, limits) = (self.clone(), self.host.limits(&flags)?);
        self.host.finish(py, self.is_class, || match played.shown.play_on(&limits)? {
            Some(limit) => Err(Error::new(format!("{limit}, so perfect play is unknown"))),
            None => Ok(played),
        })
    }

    /// The picture's text, which is also written to `output`.
    #[pyo3(signature = (format, flags, output=None))]
    fn render(
        &self,
        py: Python,
        format: &str,
        flags: Vec<String>,
        output: Option<PathBuf>,
    ) -> PyResult<String> {
        let limits = self.host.limits(&flags)?;
        let output =
            output.map(|path| Output::new(path, Kind::Picture, &[])).transpose().map_err(raised)?;
        let text =
            self.host.finish(py, self.is_class, || self.shown.render(format.parse()?, &limits))?;
        if let Some(output) = output {
            py.detach(|| output.write(&text)).map_err(raised)?;
        }
        Ok(text)
    }
}

#[pyclass(frozen)]
pub(crate) struct Server {
    #[pyo3(get)]
    url: String,
    running: Mutex<Option<playground::Server>>,
    host: Arc<Host>,
}

#[pymethods]
impl Server {
    #[new]
    fn new(
        py: Python,
        exhibit: Option<PyRef<Exhibit>>,
        formula: Option<&str>,
        job: Option<Job>,
        is_second: bool,
        port: u16,
        flags: Vec<String>,
    ) -> PyResult<Self> {
        let host = exhibit.as_ref().map_or_else(Host::new, |exhibit| Arc::clone(&exhibit.host));
        let shown = exhibit.map(|exhibit| exhibit.shown.clone());
        let side = if is_second { Player::Second } else { Player::First };
        let mut playground = Playground::new(host.limits(&flags)?).with_side(side);
        if let Some(job) = job {
            let job = Arc::new(job);
            let request = job.request(&host).map_err(raised)?;
            let function = job.function(&host, 0, Vec::new()).claiming(outcomes(&request)?);
            let shape = request.source.for_own_reduction().map_err(raised)?;
            playground = playground.with_reduction(Arc::new(function), shape);
        }
        let server = host.finish(py, false, || {
            if let Some(shown) = shown {
                playground = playground.with_subject(shown)?;
            }
            if let Some(formula) = formula {
                playground = playground.with_file("formula", formula, &BoardOptions::default())?;
            }
            playground.serve(port)
        })?;
        Ok(Self { url: server.url().to_owned(), running: Mutex::new(Some(server)), host })
    }

    fn launch_file(&self) -> PyResult<String> {
        let running = self.running.lock().expect("nothing panics under this lock");
        let server = running.as_ref().ok_or_else(|| raised("the playground is closed"))?;
        Ok(server.launch_file().map_err(raised)?.to_string_lossy().into_owned())
    }

    /// Its threads may be searching, or waiting for the GIL.
    fn close(&self, py: Python) {
        self.host.cancel().store(true, Ordering::Relaxed);
        py.detach(|| drop(self.running.lock().map(|mut running| running.take())));
    }
}
