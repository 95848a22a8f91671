//! A reduction that is a program: an instance on its standard input, a board on its standard output.

use std::marker::PhantomData;

use super::{Program, ProgramGame};
use crate::Result;
use crate::diagram::BoardFile;
use crate::game::TokenGame;
use crate::reduce::{Instance, Reduced, Reduction, TrueMeans};

/// A program that reduces instances of type `I` to one of the shipped games.
#[derive(Clone)]
#[non_exhaustive]
pub struct ProgramReduction<I> {
    /// The name in reports and corpus entries.
    pub name: String,
    /// Keeps the program running, and exchanges one line of JSON for each instance.
    pub batch: bool,
    /// Which result a true instance should have.
    pub true_means: TrueMeans,
    program: Program,
    instance: PhantomData<I>,
}

impl<I: Instance> ProgramReduction<I> {
    /// The reduction, named `exec`, that runs the program once for each instance.
    pub fn new(program: Program) -> Self {
        Self {
            name: "exec".to_owned(),
            batch: false,
            true_means: TrueMeans::default(),
            program,
            instance: PhantomData,
        }
    }

    /// The same reduction, for boards of a game whose rules are another program's.
    pub fn to_game(self, rules: Program) -> ToProgramGame<I> {
        ToProgramGame { reduction: self, rules }
    }

    fn run<T>(&self, instance: &I, read: impl FnOnce(&str) -> Result<T>) -> Result<T> {
        match self.batch {
            true => self.program.ask(serde_json::to_string(&instance.store())?, read),
            false => self.program.run_once(instance.store().to_text(), read),
        }
    }
}

impl<I: Instance> Reduction for ProgramReduction<I> {
    type Instance = I;
    type Game = TokenGame;

    fn name(&self) -> &str {
        &self.name
    }

    fn reduce(&self, instance: &I) -> Result<Reduced<TokenGame>> {
        self.run(instance, |text| Reduced::from_diagram(text.parse()?))
    }

    fn true_means(&self) -> TrueMeans {
        self.true_means
    }
}

/// A program that reduces to a game whose rules are a program too.
#[derive(Clone)]
pub struct ToProgramGame<I> {
    reduction: ProgramReduction<I>,
    rules: Program,
}

impl<I: Instance> Reduction for ToProgramGame<I> {
    type Instance = I;
    type Game = ProgramGame;

    fn name(&self) -> &str {
        self.reduction.name()
    }

    fn reduce(&self, instance: &I) -> Result<Reduced<ProgramGame>> {
        let board =
            self.reduction.run(instance, |text| text.parse::<BoardFile>()?.into_external())?;
        ProgramGame::start(&self.rules, board)
    }

    fn true_means(&self) -> TrueMeans {
        self.reduction.true_means
    }
}
