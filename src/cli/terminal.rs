//! Playing against the solver in the terminal.

use reductio::game::{AnyGame, Game, Move, Outcome, Player, legal_moves};
use reductio::games::Notation;
use reductio::reduce::Reduced;
use reductio::solve::{Search, Solver};
use reductio::{Error, Limits, Result};

use super::{Status, output};

/// The user plays `side`, after the `opening` moves. The limits are for each of the solver's moves.
pub(super) fn play(
    reduced: Reduced,
    opening: &[String],
    side: Player,
    limits: Limits,
) -> Result<Status> {
    let (mut game, notation) = reduced.into_parts();
    for name in opening {
        let illegal = || Error::new(format!("the move `{name}` of the line is illegal"));
        game.play(notation.find_move(&game, name).ok_or_else(illegal)?);
    }
    if !opening.is_empty() {
        output::print(format!("The game has begun: {}.\n", opening.join(", ")))?;
    }
    let solver = Solver::new(game, Search::default(), &limits);
    let mut session = Session { solver, notation, user: side, limits, turns: Vec::new() };
    session.run().map_err(|error| session.notation.explain(error))
}

struct Session {
    solver: Solver<AnyGame>,
    notation: Notation,
    user: Player,
    limits: Limits,
    /// The length of the line before each of the user's moves.
    turns: Vec<usize>,
}

impl Session {
    fn run(&mut self) -> Result<Status> {
        let role = self.notation.players().map(|roles| format!(", {}", roles[self.user as usize]));
        let (user, role) = (self.user, role.unwrap_or_default());
        let is_puzzle = self.solver.game().is_puzzle();
        let task =
            if is_puzzle { "Solve the puzzle".to_owned() } else { format!("You are {user}{role}") };
        output::print(format!("{task}. Type a move, `hint`, `undo` or `quit`.\n"))?;
        loop {
            self.solver.restart_limits(&self.limits);
            let game = self.solver.game();
            let moves = legal_moves(game);
            game.fault().map_or(Ok(()), Err)?;
            if moves.is_empty() {
                let end = match game.outcome() {
                    Outcome::First if is_puzzle => "Solved".to_owned(),
                    _ if is_puzzle => "No move is left, and the puzzle is not solved".to_owned(),
                    outcome => format!("Game over: {outcome}"),
                };
                return output::print(format!("{end}.\n")).and(Ok(Status::Done));
            }
            if game.mover() != self.user && !is_puzzle {
                self.solver_turn(moves[0])?;
            } else if !self.user_turn(&moves)? {
                return Ok(Status::Done);
            }
        }
    }

    fn names(&self, moves: &[Move]) -> Vec<String> {
        moves.iter().map(|&mv| self.notation.name(self.solver.game(), mv).into_owned()).collect()
    }

    fn why_unknown(&self) -> String {
        let inconsistent = "the game's moves changed while it was being solved";
        self.solver.limit().map_or(inconsistent.to_owned(), |limit| limit.to_string())
    }

    fn solver_turn(&mut self, any_move: Move) -> Result<()> {
        let best = self.solver.best_move()?;
        let mv = best.unwrap_or(any_move);
        let doubt = if best.is_none() {
            format!(" (a guess: {})", self.why_unknown())
        } else {
            String::new()
        };
        output::print(format!(
            "The solver plays {}{doubt}.\n",
            self.notation.name(self.solver.game(), mv)
        ))?;
        self.solver.play(mv);
        Ok(())
    }

    /// False once the user has left.
    fn user_turn(&mut self, moves: &[Move]) -> Result<bool> {
        let names = self.names(moves);
        output::print(format!("Your moves: {}\n> ", names.join(", ")))?;
        let Some(typed) = std::io::stdin().lines().next() else { return Ok(false) };
        let typed = typed.map_err(|error| Error::new(error).in_file("standard input"))?;
        match (names.iter().position(|name| name == typed.trim()), typed.trim()) {
            (Some(index), _) => {
                self.turns.push(self.solver.line().len());
                self.solver.play(moves[index]);
            }
            (None, "quit") => return Ok(false),
            (None, "undo") => {
                let length = self.turns.pop().unwrap_or(usize::MAX);
                while self.solver.line().len() > length {
                    self.solver.undo();
                }
            }
            (None, "hint") => {
                self.solver.restart_limits(&self.limits);
                let is_puzzle = self.solver.game().is_puzzle();
                for (&mv, name) in moves.iter().zip(names) {
                    output::print(match self.solver.outcome_after(mv)? {
                        Some(outcome) => format!("  {name}: {}\n", outcome.in_words(is_puzzle)),
                        None => format!("  {name}: unknown: {}\n", self.why_unknown()),
                    })?;
                }
            }
            (None, other) => output::print(format!("`{other}` is not one of your moves.\n"))?,
        }
        Ok(true)
    }
}
