//! The CPU time of whole processes, from the `time` of bash. Other work on the machine hardly moves it.

use std::process::Command;

use reductio::Random;
use reductio::games::RulesBoard;
use serde_json::{Value, json};
use tempfile::TempDir;

pub type Fallible<T> = Result<T, Box<dyn std::error::Error>>;

/// Arguments: the limit in CPU seconds, the number of runs, and the command.
const TIMER: &str = r#"
ulimit -t $0; TIMEFORMAT='%3U %3S'; LC_ALL=C
time for ((run = 0; run < $1; run++)); do "${@:2}" >output 2>errors; done"#;

pub struct Run {
    pub seconds: f64,
    pub code: i32,
    pub output: String,
}

pub struct Clock {
    folder: TempDir,
    limit: u32,
}

impl Clock {
    pub fn new(limit: u32) -> Fallible<Self> {
        Ok(Self { folder: TempDir::new()?, limit })
    }

    /// The mean of as many runs as fit in about a twentieth of a second; `None` past the limit.
    pub fn time(&self, command: &[&str], limit: u32) -> Fallible<Option<Run>> {
        match self.repeat(command, limit, 1)? {
            Some(run) if run.seconds < 0.025 => {
                self.repeat(command, limit, (0.05 / run.seconds.max(0.001)) as u32)
            }
            run => Ok(run),
        }
    }

    fn repeat(&self, command: &[&str], limit: u32, runs: u32) -> Fallible<Option<Run>> {
        let mut bash = Command::new("bash");
        bash.args(["-c", TIMER, &limit.to_string(), &runs.to_string()]).args(command);
        let timed = bash.current_dir(&self.folder).output()?;
        let read = |name| std::fs::read_to_string(self.folder.path().join(name));
        let code = match timed.status.code() {
            Some(code @ (0 | 10 | 20)) => code,
            // Unknown at the memory limit, or killed at that of time.
            Some(3 | 137) => return Ok(None),
            _ => return Err(format!("{command:?} failed: {}", read("errors")?).into()),
        };
        let times = String::from_utf8(timed.stderr)?;
        let total: f64 = times.split_whitespace().map(str::parse::<f64>).sum::<Result<_, _>>()?;
        Ok(Some(Run { seconds: total / f64::from(runs), code, output: read("output")? }))
    }

    /// The time to find that a board has this winner or, if it is a number, this nimber.
    pub fn solve_file(&self, board: &str, expected: &Value) -> Fallible<Option<f64>> {
        std::fs::write(self.folder.path().join("board.json"), board)?;
        let mut command = vec![env!("CARGO_BIN_EXE_reductio"), "solve", "board.json", "--json"];
        command.extend(expected.is_number().then_some("--nimber"));
        let Some(run) = self.time(&command, self.limit)? else { return Ok(None) };
        let answer: Value = serde_json::from_str(&run.output)?;
        assert_eq!(&answer[if expected.is_number() { "nimber" } else { "winner" }], expected);
        Ok(Some(run.seconds))
    }

    /// The same for rules, which are scrambled first.
    pub fn solve(
        &self,
        rules: &RulesBoard,
        expected: impl serde::Serialize,
    ) -> Fallible<Option<f64>> {
        self.solve_file(&rules.scrambled(&mut Random::new(1, 0)).to_json(), &json!(expected))
    }
}

pub fn print_header(title: &str, columns: &[&str]) {
    println!("\n### {title}\n\n| {} |\n|{}", columns.join(" | "), "---|".repeat(columns.len()));
}

pub fn seconds(seconds: Option<f64>) -> String {
    match seconds {
        Some(seconds) => format!("{seconds:.*} s", if seconds < 0.1 { 3 } else { 2 }),
        None => "past the limit".to_owned(),
    }
}

pub fn ratio(ratio: f64) -> String {
    format!("{ratio:.*}×", usize::from(ratio < 10.0))
}
