//! A reduction that is a program: an instance on its standard input, a board on its standard output.

use super::{Program, ProgramGame};
use crate::Result;
use crate::gadget::{BoardOptions, Gadgets};
use crate::game::AnyGame;
use crate::games::Setup;
use crate::reduce::{AnyInstance, Instance, OutcomeMap, Reduced, Reduction};

/// A program that reduces any instance to any game.
#[derive(Clone)]
#[non_exhaustive]
pub struct ProgramReduction {
    /// Keeps the program running, and exchanges one line of JSON for each instance.
    pub batch: bool,
    /// Which result each result of the source should have.
    pub outcomes: OutcomeMap,
    /// The gadgets for the `copies` in its boards.
    pub gadgets: Gadgets,
    /// The program that plays its boards, if they are external.
    pub rules: Option<Program>,
    program: Program,
}

impl ProgramReduction {
    /// The reduction, named `exec`, that runs the program once for each instance.
    pub fn new(program: Program) -> Self {
        let (outcomes, gadgets) = Default::default();
        Self { batch: false, outcomes, gadgets, rules: None, program }
    }

    /// An error from `use_board` is the program's fault, and is shown with its output.
    fn run<T>(
        &self,
        instance: &AnyInstance,
        use_board: impl FnOnce(Setup) -> Result<T>,
    ) -> Result<T> {
        let options = BoardOptions::of_gadgets(self.gadgets.clone());
        let read = |text: &str| use_board(options.read(text)?);
        if self.batch {
            self.program.ask(serde_json::to_string(&instance.store())?, read)
        } else {
            self.program.run_once(instance.store().to_text(), read)
        }
    }
}

impl Reduction for ProgramReduction {
    type Instance = AnyInstance;
    type Game = AnyGame;

    fn name(&self) -> &str {
        "exec"
    }

    fn reduce(&self, instance: &AnyInstance) -> Result<Reduced> {
        let Some(rules) = &self.rules else { return self.run(instance, Reduced::from_board) };
        // A board that cannot be used is the reduction's fault, but a game that fails is its own.
        let board = self.run(instance, |board| {
            board.require_position()?;
            Ok(board)
        })?;
        Ok(ProgramGame::start(rules, board)?.into_any())
    }

    fn outcomes(&self) -> OutcomeMap {
        self.outcomes.clone()
    }

    fn roles(&self) -> Vec<String> {
        self.gadgets.roles()
    }

    fn restart(&self) {
        self.program.restart();
        self.rules.iter().for_each(Program::restart);
    }
}
