#![allow(dead_code, reason = "each test file uses a part")]

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use proptest::test_runner::{Config, RngSeed};
use reductio::Limits;
use reductio::check::{Formulas, Options, Results, Setups, check};
use reductio::gadget::Gadgets;
use reductio::game::{Board, Game, Outcome, TokenGame};
use reductio::games::Setup;
use reductio::qbf::{Formula, Quantifier};
use reductio::reduce::{Recipe, SourceKind};
use reductio::solve::{Search, Solver};

pub const BINARY: &str = env!("CARGO_BIN_EXE_reductio");

/// Seeded, so that a run can be repeated. `PROPTEST_RNG_SEED` picks another seed.
pub fn seeded(cases: u32) -> Config {
    let mut config = Config { cases, failure_persistence: None, ..Config::default() };
    if config.rng_seed == RngSeed::Random {
        config.rng_seed = RngSeed::Fixed(1);
    }
    config
}

/// The board that a shipped reduction builds from its own gadgets.
pub fn board_of(recipe: Recipe, formula: &Formula) -> Setup {
    recipe.board(&formula.clone().into(), &Gadgets::default()).unwrap()
}

/// Checks a shipped reduction from a game, or from any formula.
pub fn check_shipped(recipe: Recipe, gadgets: &Gadgets, options: &Options) -> Results {
    let results = match recipe.source() {
        SourceKind::Game(game) => check(&Setups::new(game), &*recipe.reduction(gadgets), options),
        _ => check(&Formulas::default(), &*recipe.reduction(gadgets), options),
    };
    results.unwrap()
}

pub fn outcome_by(search: Search, game: impl Game) -> Outcome {
    Solver::new(game, search, &Limits::default()).outcome().unwrap().unwrap()
}

pub fn outcome(search: Search, board: &Board) -> Outcome {
    outcome_by(search, TokenGame::new(board).unwrap())
}

/// The evaluator's oracle: every row of the truth table, with no simplification.
pub fn truth_table(formula: &Formula) -> bool {
    let count = formula.prefix().len();
    let holds = |row: usize| {
        formula.clauses().iter().all(|clause| {
            clause.iter().any(|literal| {
                (row >> (count - 1 - literal.variable()) & 1 == 1) == literal.is_positive()
            })
        })
    };
    let mut table: Vec<bool> = (0..1 << count).map(holds).collect();
    for &quantifier in formula.prefix().iter().rev() {
        table = table
            .chunks(2)
            .map(|pair| {
                if quantifier == Quantifier::Exists {
                    pair[0] || pair[1]
                } else {
                    pair[0] && pair[1]
                }
            })
            .collect();
    }
    table[0]
}

pub fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// The formulas in a folder's `true` and `false`, if it exists.
pub fn labelled(folder: &Path) -> Vec<(PathBuf, Formula, bool)> {
    let files = |truth: bool| {
        std::fs::read_dir(folder.join(truth.to_string()))
            .into_iter()
            .flatten()
            .map(move |entry| (entry.unwrap().path(), truth))
    };
    files(true)
        .chain(files(false))
        .map(|(path, truth)| {
            (path.clone(), reductio::files::read(&path, str::parse).unwrap(), truth)
        })
        .collect()
}

pub struct Ran {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Ran {
    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, code, "stdout:\n{}\nstderr:\n{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        assert!(self.stdout.contains(text), "no `{text}` in:\n{}\n{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    pub fn complains(self, text: &str) -> Self {
        assert!(self.stderr.contains(text), "no `{text}` in:\n{}", self.stderr);
        self.exits(2)
    }

    pub fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.stdout).unwrap()
    }

    /// The report, without what depends on the clock.
    pub fn timeless(&self) -> serde_json::Value {
        let mut report = self.json();
        report["results"]
            .as_array_mut()
            .unwrap()
            .iter_mut()
            .for_each(|results| results["seconds"] = 0.into());
        report
    }
}

/// An empty folder in which to run shell commands, with `reductio` on the path.
pub struct Desk(tempfile::TempDir);

impl Desk {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: &str) -> &Self {
        std::fs::File::create(self.path(name)).unwrap().write_all(contents.as_bytes()).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn command(&self, line: &str) -> Command {
        let path = format!(
            "{}:{}",
            Path::new(BINARY).parent().unwrap().display(),
            std::env::var("PATH").unwrap()
        );
        let mut command = Command::new("sh");
        command
            .args(["-c", line])
            .current_dir(self.0.path())
            .env("PATH", path)
            .env("PROJECT", project(""))
            .stdin(Stdio::null());
        command
    }

    pub fn run(&self, line: &str) -> Ran {
        let output = self.command(line).output().unwrap();
        Ran {
            code: output.status.code().unwrap(),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8_lossy(&output.stderr).into_owned(),
        }
    }
}
