//! The host: the Python thread that called us, and on which the user's functions run.
//!
//! Work runs on other threads without the GIL, and sends its calls to the host. So a reduction need
//! not be thread-safe, a debugger can stop in it, and Ctrl-C reaches it.

use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};
use std::sync::mpsc::{Sender, channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, ThreadId};
use std::time::{Duration, Instant};

use pyo3::exceptions::{PyKeyboardInterrupt, PySystemExit};
use pyo3::prelude::*;
use reductio::{Error, Limits, Result};
use rustc_hash::FxHashMap;

use crate::raised;

/// How often the host looks for Ctrl-C and shows progress.
const TICK: Duration = Duration::from_millis(50);
/// As much as the command's main thread has.
const STACK_BYTES: usize = 8 << 20;

/// `None` says that the work is over.
type Call = Option<Box<dyn FnOnce(Python) + Send>>;
/// It says whether the work should stop.
type ShowProgress = Box<dyn Fn(Python) -> PyResult<bool> + Send + Sync>;

pub(crate) struct Host {
    thread: ThreadId,
    cancel: Arc<AtomicBool>,
    interrupts: AtomicU32,
    show_progress: ShowProgress,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    /// Set while the host waits for calls.
    calls: Option<Sender<Call>>,
    /// The last exception with each message.
    exceptions: FxHashMap<String, PyErr>,
    /// A second Ctrl-C, `SystemExit`, or what a signal's handler raised. No call is made after it.
    exit: Option<PyErr>,
    last_tick: Option<Instant>,
}

/// Tells the host that the work is over, even if it panicked.
struct Farewell(Sender<Call>);

impl Drop for Farewell {
    fn drop(&mut self) {
        let _ = self.0.send(None);
    }
}

impl Host {
    pub(crate) fn new() -> Arc<Self> {
        Self::showing(|_| Ok(false))
    }

    pub(crate) fn showing(
        progress: impl Fn(Python) -> PyResult<bool> + Send + Sync + 'static,
    ) -> Arc<Self> {
        Arc::new(Self {
            thread: thread::current().id(),
            cancel: Arc::default(),
            interrupts: AtomicU32::new(0),
            show_progress: Box::new(progress),
            state: Mutex::default(),
        })
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The flag that Ctrl-C sets.
    pub(crate) fn cancel(&self) -> Arc<AtomicBool> {
        Arc::clone(&self.cancel)
    }

    pub(crate) fn limits(&self, flags: &[String]) -> PyResult<Limits> {
        let mut limits = reductio::cli::embedded::limits(flags).map_err(raised)?;
        limits.cancel = Some(self.cancel());
        Ok(limits)
    }

    /// Runs `work` on another thread, and answers its calls.
    ///
    /// Work that `asks_often` stays on this thread and keeps the GIL, as handing that over takes
    /// longer than a game's answer does. Such work must not wait for another thread's calls.
    pub(crate) fn run<T: Send>(
        &self,
        py: Python,
        asks_often: bool,
        work: impl FnOnce() -> T + Send,
    ) -> PyResult<T> {
        if asks_often { Ok(work()) } else { py.detach(|| self.serve(work)) }
    }

    /// The exception that ended the work at once, if one did.
    pub(crate) fn take_exit(&self) -> Option<PyErr> {
        self.state().exit.take()
    }

    /// As `run`, for work that has no partial result: Ctrl-C is raised, as is its error.
    pub(crate) fn finish<T: Send>(
        &self,
        py: Python,
        asks_often: bool,
        work: impl FnOnce() -> Result<T> + Send,
    ) -> PyResult<T> {
        let result = self.run(py, asks_often, work)?;
        if let Some(exit) = self.take_exit() {
            return Err(exit);
        }
        if self.interrupts.load(Relaxed) > 0 {
            return Err(PyKeyboardInterrupt::new_err(()));
        }
        result.map_err(|error| self.exception_for(&error.to_string()))
    }

    fn serve<T: Send>(&self, work: impl FnOnce() -> T + Send) -> PyResult<T> {
        let (sender, calls) = channel();
        self.state().calls = Some(sender.clone());
        thread::scope(|scope| {
            let worker =
                thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, || {
                    let _farewell = Farewell(sender);
                    work()
                })?;
            loop {
                match calls.recv_timeout(TICK) {
                    Ok(None) => break,
                    Ok(Some(call)) => Python::attach(call),
                    Err(_) => Python::attach(|py| self.tick(py)),
                }
            }
            self.state().calls = None;
            Ok(worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
        })
    }

    /// Looks for Ctrl-C, and shows progress if that is due.
    pub(crate) fn tick(&self, py: Python) {
        match py.check_signals().and_then(|()| self.show_progress_if_due(py)) {
            Ok(should_stop) => drop(self.cancel.fetch_or(should_stop, Relaxed)),
            Err(error) if error.is_instance_of::<PyKeyboardInterrupt>(py) => self.interrupt(error),
            // A signal's handler raised it, so no instance is to blame.
            Err(error) => self.exit_with(error),
        }
    }

    fn show_progress_if_due(&self, py: Python) -> PyResult<bool> {
        if self.state().last_tick.is_some_and(|last| last.elapsed() < TICK) {
            return Ok(false);
        }
        self.state().last_tick = Some(Instant::now());
        (self.show_progress)(py)
    }

    /// Calls Python on the host's thread, or on this one where the host is not waiting.
    pub(crate) fn call<T: Send + 'static>(
        self: &Arc<Self>,
        call: impl FnOnce(Python) -> PyResult<T> + Send + 'static,
    ) -> Result<T> {
        let host = Arc::clone(self);
        let guarded = move |py: Python| {
            host.tick(py);
            if host.state().exit.is_some() {
                return Err(stopped());
            }
            call(py).map_err(|error| host.keep(py, error))
        };
        let calls = self.state().calls.clone().filter(|_| thread::current().id() != self.thread);
        let Some(calls) = calls else { return Python::attach(guarded) };
        let (reply, answer) = channel();
        let _ = calls.send(Some(Box::new(move |py| drop(reply.send(guarded(py))))));
        answer.recv().unwrap_or_else(|_| Err(stopped()))
    }

    /// Keeps an exception to be raised later, and gives the library an error that stands for it.
    pub(crate) fn keep(&self, py: Python, error: PyErr) -> Error {
        if error.is_instance_of::<PyKeyboardInterrupt>(py) {
            self.interrupt(error);
            return stopped();
        }
        if error.is_instance_of::<PySystemExit>(py) {
            self.exit_with(error);
            return stopped();
        }
        let message = error.to_string();
        // Dropping the one before it may run Python code, which must not find the lock held.
        let _earlier = self.state().exceptions.insert(message.clone(), error);
        Error::new(message)
    }

    fn interrupt(&self, error: PyErr) {
        self.cancel.store(true, Relaxed);
        if self.interrupts.fetch_add(1, Relaxed) > 0 {
            self.exit_with(error);
        }
    }

    /// Ends the work with what a call raised, where the library takes no error.
    pub(crate) fn exit_for(&self, error: &Error) {
        if *error != stopped() {
            self.exit_with(self.exception_for(&error.to_string()));
        }
    }

    fn exit_with(&self, error: PyErr) {
        self.cancel.store(true, Relaxed);
        self.state().exit.get_or_insert(error);
    }

    /// The user's exception that a message tells of, or else our own.
    pub(crate) fn exception_for(&self, message: &str) -> PyErr {
        let mut exceptions = std::mem::take(&mut self.state().exceptions);
        let told = exceptions.keys().filter(|own| message.contains(*own));
        let longest = told.max_by_key(|own| own.len()).cloned();
        longest.and_then(|own| exceptions.remove(&own)).unwrap_or_else(|| raised(message))
    }
}

fn stopped() -> Error {
    Error::new("the run was stopped")
}
