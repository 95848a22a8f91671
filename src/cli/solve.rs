//! `reductio solve`

use std::io::{ErrorKind, Write};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use reductio::certificate::Certificate;
use reductio::files::{Kind, Output};
use reductio::game::{AnyGame, Game, Outcome};
use reductio::games::Notation;
use reductio::reduce::Reduced;
use reductio::solve::{Limit, Search, Solver, repeats_from};
use reductio::{Error, Result, files};
use serde_json::{Value, json};

use super::board::{BoardFlags, start};
use super::limits::LimitFlags;
use super::{Status, output};

#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  reductio solve board.json --line\n  reductio solve board.json --certificate proof.json\n  reductio solve graph.dot --game node-kayles --nimber\n  reductio solve graph.dot --game directed-edge-geography --start a\n  nauty-geng -c 6 | reductio solve - --game undirected-edge-geography --start 0"
)]
pub(super) struct Arguments {
    /// A board file, DOT, node-link JSON, CSV, an edge list, or a graph6 or digraph6 stream
    board: PathBuf,
    /// The solver: learning, memo (remembers only exact positions) or plain (remembers nothing)
    #[arg(long, default_value = "learning")]
    search: Search,
    /// Write a proof of the answer, for `reductio verify`
    #[arg(long, value_name = "FILE")]
    certificate: Option<PathBuf>,
    /// Also give a line of perfect play, or a shortest solution of a puzzle
    #[arg(long)]
    line: bool,
    /// Give the nimber (Grundy value) instead of the winner; for impartial games in normal play
    #[arg(long, conflicts_with_all = ["certificate", "line"])]
    nimber: bool,
    /// The program with the rules of an external board
    #[arg(long, value_name = "COMMAND")]
    game_exec: Option<String>,
    #[command(flatten)]
    board_flags: BoardFlags,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    limits: LimitFlags,
}

struct Answer {
    outcome: Result<Outcome, Limit>,
    nodes: u64,
    line: Option<Vec<String>>,
    repeats_from: Option<usize>,
    certificate: Option<Certificate>,
    is_puzzle: bool,
}

impl Arguments {
    pub(super) fn run(self) -> Result<Status> {
        let rules = self.game_exec.as_deref().map(|command| self.limits.program(command));
        if let Some(path) = &self.certificate {
            let file = Output::new(path, Kind::Certificate, &[&self.board])?;
            return self.certify(self.board_flags.load(&self.board, rules.as_ref())?, &file);
        }
        let mut status = Status::Done;
        self.board_flags.with_gadgets()?.read_each(&self.board, |board, graph| {
            let board = start(board, rules.as_ref())?;
            let (is_known, text) = if self.nimber {
                let nimber = self.find_nimber(board)?;
                (nimber.is_ok(), self.show_nimber(nimber, graph))
            } else {
                let answer = self.solve(board)?;
                (answer.outcome.is_ok(), self.show(&answer, graph))
            };
            if !is_known {
                status = Status::Inconclusive;
            }
            print_while_read(&text)
        })?;
        Ok(status)
    }

    fn certify(&self, board: Reduced, file: &Output) -> Result<Status> {
        let answer = self.solve(board).map_err(|error| error.in_file(files::label(&self.board)))?;
        let text = self.show(&answer, None);
        if self.certificate.as_deref() == Some(Path::new("-")) {
            output::note(text.trim_end())
        } else {
            output::print(text)?
        }
        match answer.certificate {
            Some(certificate) => file.write(&certificate.to_json()).and(Ok(Status::Done)),
            None => Ok(Status::Inconclusive),
        }
    }

    fn solve(&self, reduced: Reduced) -> Result<Answer> {
        let (game, notation) = reduced.into_parts();
        self.search(game, &notation).map_err(|error| notation.explain(error))
    }

    fn search(&self, game: AnyGame, notation: &Notation) -> Result<Answer> {
        let mut solver = Solver::new(game, self.search, &self.limits.limits());
        let certificate = if self.certificate.is_some() { solver.certificate()? } else { None };
        let outcome = if self.certificate.is_some() {
            certificate.as_ref().map(|certificate| certificate.claim())
        } else {
            solver.outcome()?
        };
        let outcome = outcome.ok_or_else(|| limit_hit(&solver));
        let nodes = solver.nodes();
        let moves = if self.line && outcome.is_ok() { solver.best_line()? } else { None };
        if self.line && outcome.is_ok() && moves.is_none() {
            output::note(format_args!("no line of play: {}", limit_hit(&solver)));
        }
        let mut game = solver.into_game();
        let repeats_from = moves.as_ref().and_then(|moves| repeats_from(&mut game, moves));
        let line = moves.map(|moves| notation.name_line(&mut game, &moves));
        Ok(Answer { outcome, nodes, line, repeats_from, certificate, is_puzzle: game.is_puzzle() })
    }

    fn find_nimber(&self, reduced: Reduced) -> Result<Result<usize, Limit>> {
        let (game, notation) = reduced.into_parts();
        let mut solver = Solver::new(game, self.search, &self.limits.limits());
        let nimber = solver.nimber().map_err(|error| notation.explain(error))?;
        Ok(nimber.ok_or_else(|| limit_hit(&solver)))
    }

    fn show(&self, answer: &Answer, graph: Option<&str>) -> String {
        let (mut object, text) = match answer.outcome {
            Ok(outcome) if answer.is_puzzle => {
                let object = json!({ "winner": outcome, "solvable": outcome == Outcome::First });
                (object, outcome.in_words(true))
            }
            Ok(outcome) => (json!({ "winner": outcome }), outcome.to_string()),
            Err(limit) => unknown("winner", limit),
        };
        object["nodes"] = json!(answer.nodes);
        let mut parts = vec![text];
        if let Some(line) = &answer.line {
            object["line"] = json!(line);
            let (before_loop, around) = line.split_at(answer.repeats_from.unwrap_or(line.len()));
            // A stream's answers are columns.
            if !before_loop.is_empty() || graph.is_some() {
                parts.push(before_loop.join(" "));
            }
            if let Some(from) = answer.repeats_from {
                object["repeats_from"] = json!(from);
                parts.push(format!("and for ever: {}", around.join(" ")));
            }
        }
        self.lay_out(object, &parts, graph)
    }

    fn show_nimber(&self, nimber: Result<usize, Limit>, graph: Option<&str>) -> String {
        let (object, text) = match nimber {
            Ok(nimber) => (json!({ "nimber": nimber }), format!("the nimber is {nimber}")),
            Err(limit) => unknown("nimber", limit),
        };
        self.lay_out(object, &[text], graph)
    }

    /// The answer for a `graph` of a stream takes one line, and names the graph.
    fn lay_out(&self, mut object: Value, parts: &[String], graph: Option<&str>) -> String {
        match graph {
            Some(graph) if self.json => {
                object["graph"] = json!(graph);
                format!("{object}\n")
            }
            None if self.json => format!("{object}\n"),
            Some(graph) => format!("{graph}\t{}\n", parts.join("\t")),
            None => parts.join("\n") + "\n",
        }
    }
}

fn limit_hit(solver: &Solver<AnyGame>) -> Limit {
    solver.limit().expect("only a limit leaves a search with no answer")
}

/// The answer at a limit, as JSON and as text.
fn unknown(key: &str, limit: Limit) -> (Value, String) {
    (json!({ key: "unknown", "limit": limit }), format!("unknown: {limit}"))
}

/// Prints an answer, and stops a stream that nobody reads any more.
fn print_while_read(text: &str) -> Result<ControlFlow<()>> {
    match std::io::stdout().write_all(output::inert(text).as_bytes()) {
        Ok(()) => Ok(ControlFlow::Continue(())),
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(ControlFlow::Break(())),
        Err(error) => Err(Error::new(format!("cannot write: {error}")).in_file("standard output")),
    }
}
