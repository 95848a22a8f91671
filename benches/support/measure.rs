//! The processor time of whole processes, on Linux. Other work on the machine hardly moves it.

use std::io::Read;
use std::process::{Command, Stdio};
use std::time::Instant;

use reductio::Random;
use reductio::game::Board;
use reductio::games::{RulesBoard, Setup};
use rustix::process::{Pid, Resource, Rlimit, WaitId, WaitIdOptions, prlimit, waitid};
use serde_json::{Value, json};
use tempfile::TempDir;

use super::{Fallible, formulas};

pub const REDUCTIO: &str = env!("CARGO_BIN_EXE_reductio");

/// The seconds that a command may take if it is not what is being ranked.
const PATIENCE: u64 = 600;

pub struct Run {
    pub seconds: f64,
    pub wall_seconds: f64,
    pub code: i32,
    pub output: String,
}

pub struct Bench {
    folder: TempDir,
    /// The processor seconds that a solver may take on one board.
    pub limit: u64,
}

impl Bench {
    pub fn new(limit: u64) -> Fallible<Self> {
        Ok(Self { folder: TempDir::new()?, limit })
    }

    pub fn path(&self, name: &str) -> String {
        self.folder.path().join(name).display().to_string()
    }

    /// Writes a file, and gives its path.
    pub fn write(&self, name: &str, text: &str) -> Fallible<String> {
        std::fs::write(self.path(name), text)?;
        Ok(self.path(name))
    }

    /// Writes a token board with new names and shuffled edges.
    pub fn scrambled(&self, name: &str, board: &Board) -> Fallible<String> {
        self.write(name, &Setup::from(board.scrambled(&mut Random::new(1, 0))).to_json())
    }

    /// Writes a rules board with new names and shuffled moves.
    pub fn scrambled_rules(&self, rules: &RulesBoard) -> Fallible<String> {
        self.write("rules.json", &rules.scrambled(&mut Random::new(1, 0)).to_json())
    }

    /// Times a command that must finish.
    pub fn time(&self, command: &[&str]) -> Fallible<Run> {
        Ok(quickest(command, PATIENCE)?.ok_or_else(|| format!("{command:?} gave up"))?)
    }

    /// Times a command that may pass the limit, or answer "unknown".
    pub fn attempt(&self, command: &[&str]) -> Fallible<Option<Run>> {
        quickest(command, self.limit)
    }

    /// The peak resident memory in MiB, from a run of its own under GNU time, which would skew the clock.
    pub fn peak_memory(&self, command: &[&str]) -> Fallible<f64> {
        let report = self.path("memory");
        let timed = [&["time", "--quiet", "--format=%M", "--output", &report], command].concat();
        run(&timed, PATIENCE)?;
        Ok(std::fs::read_to_string(report)?.trim().parse::<f64>()? / 1024.0)
    }

    /// The time to solve a board and the winner, or `None` past the limit.
    pub fn solve(&self, board: &str, search: &str) -> Fallible<Option<(f64, String)>> {
        let command = [REDUCTIO, "solve", board, "--json", "--search", search];
        let Some(run) = self.attempt(&command)? else { return Ok(None) };
        let answer: Value = serde_json::from_str(&run.output)?;
        Ok(Some((run.seconds, answer["winner"].as_str().ok_or("no winner")?.to_owned())))
    }

    /// The time to find that a board has this winner or, if it is a number, this nimber.
    pub fn confirm(&self, board: &str, expected: impl serde::Serialize) -> Fallible<Option<f64>> {
        let expected = json!(expected);
        let mut command = vec![REDUCTIO, "solve", board, "--json"];
        command.extend(expected.is_number().then_some("--nimber"));
        let Some(run) = self.attempt(&command)? else { return Ok(None) };
        let answer: Value = serde_json::from_str(&run.output)?;
        assert_eq!(answer[if expected.is_number() { "nimber" } else { "winner" }], expected);
        Ok(Some(run.seconds))
    }

    /// The same for rules, which are scrambled first.
    pub fn confirm_rules(
        &self,
        rules: &RulesBoard,
        expected: impl serde::Serialize,
    ) -> Fallible<Option<f64>> {
        self.confirm(&self.scrambled_rules(rules)?, expected)
    }

    /// DepQBF's time on a formula, and whether it is true.
    pub fn depqbf(&self, formula: &str) -> Fallible<(f64, bool)> {
        let run = self.time(&["depqbf", formula])?;
        Ok((run.seconds, run.code == 10))
    }

    /// DepQBF's time on all the formulas of a rung.
    pub fn depqbf_on_rung(&self, rung: usize) -> Fallible<f64> {
        let mut total = 0.0;
        for (formula, truth) in formulas(rung) {
            let (seconds, answer) = self.depqbf(&formula)?;
            assert_eq!(answer, truth, "depqbf on {formula}");
            total += seconds;
        }
        Ok(total)
    }
}

/// The quickest of up to five runs. Slow ones are not repeated.
fn quickest(command: &[&str], limit: u64) -> Fallible<Option<Run>> {
    let Some(mut best) = run(command, limit)? else { return Ok(None) };
    for _ in 1..((0.5 / best.seconds) as usize).min(5) {
        best.seconds = best.seconds.min(run(command, limit)?.ok_or("it gave up")?.seconds);
    }
    Ok(Some(best))
}

/// `None` if the command is killed after `limit` seconds, or answers "unknown".
fn run(command: &[&str], limit: u64) -> Fallible<Option<Run>> {
    let started = Instant::now();
    let child = Command::new(command[0]).args(&command[1..]).stdout(Stdio::piped()).spawn();
    let mut child = child.map_err(|error| format!("cannot run {}: {error}", command[0]))?;
    let pid = Pid::from_child(&child);
    prlimit(Some(pid), Resource::Cpu, Rlimit { current: Some(limit), maximum: Some(limit) })?;
    let mut output = String::new();
    child.stdout.take().ok_or("no output")?.read_to_string(&mut output)?;
    // The kernel's counts can be read once the child has ended, until it is reaped.
    waitid(WaitId::Pid(pid), WaitIdOptions::EXITED | WaitIdOptions::NOWAIT)?;
    let (wall_seconds, seconds) = (started.elapsed().as_secs_f64(), processor_time(child.id())?);
    let status = child.wait()?;
    match status.code() {
        Some(code @ (0 | 10 | 20)) => Ok(Some(Run { seconds, wall_seconds, code, output })),
        Some(3) => Ok(None),
        None if seconds > limit as f64 * 0.9 => Ok(None),
        _ => Err(format!("{command:?} failed with {status}: {output}").into()),
    }
}

/// The kernel counts the main thread in nanoseconds, but all threads only in whole hundredths of a
/// second. Each is a lower bound.
fn processor_time(pid: u32) -> Fallible<f64> {
    let read = |file: &str| std::fs::read_to_string(format!("/proc/{pid}/{file}"));
    let nanoseconds: f64 = read("schedstat")?.split(' ').next().unwrap_or_default().parse()?;
    // After the command's name come eleven other fields, and then the user and the system time.
    let stat = read("stat")?;
    let fields = stat.rsplit(") ").next().unwrap_or_default().split(' ').skip(11).take(2);
    let hundredths: f64 = fields.map(str::parse::<f64>).sum::<Result<_, _>>()?;
    Ok(f64::max(nanoseconds / 1e9, hundredths / 100.0))
}
