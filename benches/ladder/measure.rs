//! Timing whole processes, on Linux.

use std::io::Read;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::Instant;

use reductio::Random;
use reductio::game::Board;
use reductio::games::Setup;
use rustix::process::{Pid, WaitId, WaitIdOptions, waitid};
use tempfile::TempDir;

pub type Fallible<T> = Result<T, Box<dyn std::error::Error>>;

pub const REDUCTIO: &str = env!("CARGO_BIN_EXE_reductio");

pub struct Run {
    /// The CPU time of the main thread, which other work on the machine disturbs least.
    pub seconds: f64,
    pub wall_seconds: f64,
    pub code: i32,
    pub output: String,
}

pub struct Bench {
    folder: TempDir,
    pub timeout: String,
}

impl Bench {
    pub fn new(timeout: f64) -> Fallible<Self> {
        Ok(Self { folder: TempDir::new()?, timeout: timeout.to_string() })
    }

    pub fn path(&self, name: &str) -> String {
        PathBuf::from(self.folder.path()).join(name).display().to_string()
    }

    /// Writes the board with new names and shuffled edges, and nothing else of its diagram.
    pub fn scrambled(&self, name: &str, board: &Board) -> Fallible<String> {
        std::fs::write(
            self.path(name),
            Setup::from(board.scrambled(&mut Random::new(1, 0))).to_json(),
        )?;
        Ok(self.path(name))
    }

    /// The quickest of up to five runs. Slow ones are not repeated.
    pub fn time(&self, command: &[&str]) -> Fallible<Run> {
        let mut best = run(command)?;
        for _ in 1..((0.5 / best.seconds) as usize).min(5) {
            best.seconds = best.seconds.min(run(command)?.seconds);
        }
        Ok(best)
    }

    /// The peak resident memory in MiB, from a run of its own under GNU time, which would skew the clock.
    pub fn peak_memory(&self, command: &[&str]) -> Fallible<f64> {
        let report = self.path("memory");
        run(&[&["time", "--quiet", "--format=%M", "--output", &report], command].concat())?;
        Ok(std::fs::read_to_string(report)?.trim().parse::<f64>()? / 1024.0)
    }

    /// The time to solve a board and the winner, or `None` at the timeout.
    pub fn solve(&self, board: &str, search: &str) -> Fallible<Option<(f64, String)>> {
        let run = self.time(&[
            REDUCTIO,
            "solve",
            board,
            "--json",
            "--search",
            search,
            "--timeout",
            &self.timeout,
        ])?;
        let answer: serde_json::Value = serde_json::from_str(&run.output)?;
        Ok(answer["winner"]
            .as_str()
            .filter(|_| run.code == 0)
            .map(|winner| (run.seconds, winner.to_owned())))
    }
}

fn run(command: &[&str]) -> Fallible<Run> {
    let started = Instant::now();
    let child = Command::new(command[0]).args(&command[1..]).stdout(Stdio::piped()).spawn();
    let mut child = child.map_err(|error| format!("cannot run {}: {error}", command[0]))?;
    let mut output = String::new();
    child.stdout.take().ok_or("no output")?.read_to_string(&mut output)?;
    // The kernel's count of nanoseconds can be read once the child has ended, until it is reaped.
    waitid(WaitId::Pid(Pid::from_child(&child)), WaitIdOptions::EXITED | WaitIdOptions::NOWAIT)?;
    let wall_seconds = started.elapsed().as_secs_f64();
    let counts = std::fs::read_to_string(format!("/proc/{}/schedstat", child.id()))?;
    let seconds = counts.split(' ').next().unwrap_or_default().parse::<f64>()? / 1e9;
    let code = child.wait()?.code().ok_or("killed by a signal")?;
    Ok(Run { seconds, wall_seconds, code, output })
}

pub fn print_header(title: &str, columns: &[&str]) {
    println!("\n### {title}\n\n| {} |\n|{}", columns.join(" | "), "---|".repeat(columns.len()));
}

pub fn print_row(cells: &[String]) {
    println!("| {} |", cells.join(" | "));
}

pub fn ratio(ratio: f64) -> String {
    format!("{ratio:.*}×", usize::from(ratio < 10.0))
}
