//! One running copy of a user's program. Threads serve its pipes, so that no silence or flood of its
//! can block us.

mod tree;

use std::io::{Read, Write};
use std::process::ExitStatus;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel, sync_channel};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{JoinHandle, sleep, spawn};
use std::time::{Duration, Instant};

use self::tree::{Pipes, Tree};
use crate::error::excerpt;
use crate::{Error, ErrorKind, Result, files};

const MAX_OUTPUT: usize = 256 << 20;
const STDERR_TAIL: usize = 8 << 10;
const POLL: Duration = Duration::from_millis(20);
const GRACE: Duration = Duration::from_millis(200);

/// Once a run is cancelled, a program still gets this long, to confirm what has been found.
const LAST_PATIENCE: Duration = Duration::from_secs(1);

/// How long one answer may take.
#[derive(Clone)]
pub(super) struct Patience {
    pub(super) time: Duration,
    pub(super) cancel: Option<Arc<AtomicBool>>,
}

impl Patience {
    fn time(&self) -> Duration {
        let is_cancelled = self.cancel.as_ref().is_some_and(|flag| flag.load(Ordering::Relaxed));
        if is_cancelled { self.time.min(LAST_PATIENCE) } else { self.time }
    }
}

pub(super) struct Process {
    command: String,
    patience: Patience,
    tree: Tree,
    is_stopped: bool,
    input: Option<Sender<String>>,
    output: Receiver<Vec<u8>>,
    stderr_tail: Arc<Mutex<Vec<u8>>>,
    stderr_reader: JoinHandle<()>,
}

fn pump(mut pipe: impl Read, mut deliver: impl FnMut(&[u8]) -> bool) {
    let mut buffer = vec![0; 64 << 10];
    loop {
        match pipe.read(&mut buffer) {
            Ok(length @ 1..) if deliver(&buffer[..length]) => {}
            Err(error) if error.kind() == std::io::ErrorKind::Interrupted => {}
            _ => return,
        }
    }
}

impl Process {
    pub(super) fn start(command: &str, patience: &Patience) -> Result<Self> {
        let (tree, Pipes { mut stdin, stdout, stderr }) = Tree::start(command)
            .map_err(|error| Error::new(format!("cannot start `{command}`: {error}")))?;
        let (input, requests) = channel::<String>();
        spawn(move || {
            requests.into_iter().try_for_each(|request| stdin.write_all(request.as_bytes()))
        });
        let (chunks, output) = sync_channel(16);
        spawn(move || pump(stdout, |chunk| chunks.send(chunk.to_vec()).is_ok()));
        let stderr_tail = Arc::new(Mutex::new(Vec::new()));
        let tail = Arc::clone(&stderr_tail);
        let stderr_reader = spawn(move || {
            pump(stderr, |chunk| {
                let mut tail = tail.lock().unwrap_or_else(PoisonError::into_inner);
                tail.extend_from_slice(chunk);
                let excess = tail.len().saturating_sub(STDERR_TAIL);
                tail.drain(..excess);
                true
            });
        });
        Ok(Self {
            command: command.to_owned(),
            patience: patience.clone(),
            tree,
            is_stopped: false,
            input: Some(input),
            output,
            stderr_tail,
            stderr_reader,
        })
    }

    /// Sends all the input, and reads to the end. The program must then exit with success.
    pub(super) fn exchange_all(&mut self, input: String) -> Result<String> {
        let started = Instant::now();
        self.input.take().and_then(|sender| sender.send(input).ok());
        let output = self.receive(|_| false)?;
        loop {
            match self.exit_within(POLL) {
                Some(status) if status.success() => return self.decode(output),
                Some(status) => return Err(self.blame(format!("failed ({status})"))),
                None => self.refuse_if_late(started)?,
            }
        }
    }

    /// Sends a line, and reads one. More than one would put later answers out of step.
    pub(super) fn exchange_line(&mut self, line: String) -> Result<String> {
        if self.output.try_recv().is_ok_and(|early| !early.trim_ascii().is_empty()) {
            return Err(self.blame("printed more than one line for one request"));
        }
        self.input.as_ref().and_then(|sender| sender.send(line + "\n").ok());
        let output = self.receive(|chunk| chunk.contains(&b'\n'))?;
        if !output.contains(&b'\n') {
            let status = self.exit_within(GRACE).map_or_else(
                || "closed its output".to_owned(),
                |status| format!("ended ({status})"),
            );
            return Err(self.blame(format!("{status} before it had answered with a line")));
        }
        self.decode(output)
    }

    /// Bytes that are not text would all read alike, and so make different names into one.
    fn decode(&mut self, output: Vec<u8>) -> Result<String> {
        let text = files::decode(output)?;
        if files::is_garbled(&text) {
            return Err(self.blame_output(&Error::new(files::NOT_UTF8), &text));
        }
        Ok(text)
    }

    fn receive(&mut self, is_last: impl Fn(&[u8]) -> bool) -> Result<Vec<u8>> {
        let started = Instant::now();
        let mut output = Vec::new();
        loop {
            match self.output.recv_timeout(POLL) {
                Ok(chunk) if output.len() + chunk.len() > MAX_OUTPUT => {
                    return Err(self.blame(format!(
                        "printed more than {} MiB, and was stopped",
                        MAX_OUTPUT >> 20
                    )));
                }
                Ok(chunk) => {
                    output.extend_from_slice(&chunk);
                    if is_last(&chunk) {
                        return Ok(output);
                    }
                }
                Err(RecvTimeoutError::Disconnected) => return Ok(output),
                // A child that it left behind may be holding the pipe open.
                Err(RecvTimeoutError::Timeout) if self.exit_within(Duration::ZERO).is_some() => {
                    self.stop()
                }
                Err(RecvTimeoutError::Timeout) => {}
            }
            self.refuse_if_late(started)?;
        }
    }

    fn exit_within(&mut self, time: Duration) -> Option<ExitStatus> {
        let started = Instant::now();
        loop {
            match self.tree.status() {
                Ok(None) if started.elapsed() < time => {
                    sleep((started.elapsed() / 4).clamp(Duration::from_micros(100), POLL))
                }
                status => return status.ok().flatten(),
            }
        }
    }

    fn stop(&mut self) {
        if !self.is_stopped {
            self.is_stopped = true;
            self.tree.kill();
        }
    }

    fn refuse_if_late(&mut self, started: Instant) -> Result<()> {
        let time = self.patience.time();
        if started.elapsed() <= time {
            return Ok(());
        }
        let seconds = time.as_secs_f64();
        let fault = format!("did not finish its answer within {seconds} s, and was stopped");
        Err(Error::of_kind(ErrorKind::NoAnswer, self.blame(fault)))
    }

    pub(super) fn blame_output(&mut self, error: &Error, output: &str) -> Error {
        self.blame(format!(
            "gave an answer that cannot be used: {error}\nIts output began: {}",
            excerpt(output)
        ))
    }

    /// Stops the program, and describes its failure with the end of its standard error.
    fn blame(&mut self, fault: impl std::fmt::Display) -> Error {
        self.stop();
        let stopped = Instant::now();
        while !self.stderr_reader.is_finished() && stopped.elapsed() < GRACE {
            sleep(Duration::from_millis(1));
        }
        let tail = self.stderr_tail.lock().unwrap_or_else(PoisonError::into_inner);
        let stderr = String::from_utf8_lossy(tail.trim_ascii_end());
        let heading = if stderr.is_empty() { "" } else { "\nIts standard error:\n" };
        Error::new(format!("the program `{}` {fault}{heading}{stderr}", self.command))
    }
}

impl Drop for Process {
    /// The end of its input asks the program to finish, and it gets a moment to do so.
    fn drop(&mut self) {
        self.input = None;
        self.exit_within(GRACE);
        self.stop();
    }
}
