//! A subject: a game that can be started at will, and what is said of it.

pub(crate) mod annotation;
pub(crate) mod challenge;
mod corpus;
pub(crate) mod fault;
pub(crate) mod file;
pub(crate) mod pictures;
mod render;

use std::sync::Arc;

use self::annotation::Annotation;
use super::Show;
use super::line::Line;
use super::line::analysis::Analysis;
use crate::check::Counterexample;
use crate::gadget::{Gadget, Gadgets};
use crate::game::{Move, Outcome};
use crate::games::Setup;
use crate::qbf::Formula;
use crate::reduce::program::Program;
use crate::reduce::{AnyInstance, Instance, Recipe, Reduced, Stored};
use crate::solve::Limit;
use crate::{Error, Limits, Result};

#[derive(Clone)]
enum Origin {
    Board(Arc<Setup>),
    Game(Arc<dyn Fn() -> Result<Reduced> + Send + Sync>),
}

/// Any game, a gadget or a counterexample, ready to be drawn or played.
///
/// ```
/// use reductio::games::Setup;
/// use reductio::view::{Format, Subject};
///
/// let board: Setup = r#"{ "game": "snort", "edges": [["a", "b"], ["b", "c"]] }"#.parse()?;
/// let mut subject = Subject::of_board(board);
/// assert_eq!(subject.play_on(&Default::default())?, None);
/// assert!(subject.render(Format::Html, &Default::default())?.contains("Blue colours b."));
/// # Ok::<(), reductio::Error>(())
/// ```
#[derive(Clone)]
pub struct Subject {
    origin: Origin,
    /// The program that has the rules, should the board be of an external game.
    pub(crate) rules: Option<Program>,
    pub(crate) gadget: Option<Arc<Gadget>>,
    pub(crate) annotation: Annotation,
    /// The annotation's line by its moves, if those are known. Moves along parallel arcs share a name.
    moves: Option<Vec<Move>>,
    /// The result of perfect play after the prescribed moves, once the line has been played on.
    outcome: Option<Outcome>,
    show: Show,
    captions: Vec<String>,
}

impl Subject {
    /// A board of any game.
    pub fn of_board(board: impl Into<Setup>) -> Self {
        Self::of(Origin::Board(Arc::new(board.into())))
    }

    /// A game that has no board file. `start` gives it at its start, each time it is called.
    pub fn of_game(start: impl Fn() -> Result<Reduced> + Send + Sync + 'static) -> Self {
        Self::of(Origin::Game(Arc::new(start)))
    }

    /// A gadget on its own, with its ports marked.
    pub fn of_gadget(gadget: &Gadget) -> Self {
        Self { gadget: Some(Arc::new(gadget.clone())), ..Self::of_board(gadget.to_setup()) }
    }

    /// A counterexample, on the board that it holds, or else on the one that its shipped reduction builds.
    pub fn of_counterexample(reduction: &str, found: &Counterexample) -> Result<Self> {
        let subject = Self::of_stored(reduction, found.reduced.as_ref(), &found.instance)?;
        Ok(subject.as_counterexample(reduction, found))
    }

    fn of(origin: Origin) -> Self {
        Self {
            origin,
            rules: None,
            gadget: None,
            annotation: Annotation::default(),
            moves: None,
            outcome: None,
            show: Show::default(),
            captions: Vec::new(),
        }
    }

    fn of_stored(
        reduction: &str,
        board: Option<&serde_json::Value>,
        instance: &Stored,
    ) -> Result<Self> {
        if let Some(board) = board {
            return Ok(Self::of_board(board.to_string().parse::<Setup>()?));
        }
        let recipe: Recipe = reduction.parse().map_err(|_| {
            Error::new(format!(
                "it holds no board under `reduced`, and `{reduction}` is not shipped"
            ))
        })?;
        let instance = AnyInstance::parse(&instance.to_text())?;
        Ok(Self::of_board(recipe.board(&instance, &Gadgets::default())?))
    }

    /// Gives the game a counterexample's line, caption and fault.
    #[must_use]
    pub fn as_counterexample(self, reduction: &str, found: &Counterexample) -> Self {
        Self { annotation: Annotation::of(reduction, found), moves: None, outcome: None, ..self }
    }

    /// Shows these moves, in place of any other line. On a gadget, the line starts with a port.
    #[must_use]
    pub fn with_line(mut self, moves: Vec<String>) -> Self {
        (self.annotation.prescribed, self.annotation.line) = (moves.len(), moves);
        (self.annotation.side, self.moves, self.outcome) = (None, None, None);
        self
    }

    /// As [`with_line`](Self::with_line), for moves that their names may not tell apart.
    #[cfg(feature = "playground")]
    pub(crate) fn with_moves(self, moves: &[Move]) -> Result<Self> {
        let names = self.line_after(moves)?.names();
        Ok(Self { moves: Some(moves.to_vec()), ..self.with_line(names) })
    }

    /// Says which positions of the line its picture shows.
    #[must_use]
    pub fn showing(self, show: Show) -> Self {
        Self { show, ..self }
    }

    /// Says which formula the board was built from, so that each step can say what it means for it.
    #[must_use]
    pub fn with_formula(mut self, formula: &Formula) -> Self {
        self.annotation.formula = Some(formula.show());
        self
    }

    /// Adds a paragraph to the caption.
    #[must_use]
    pub fn with_caption(mut self, paragraph: impl Into<String>) -> Self {
        self.captions.push(paragraph.into());
        self
    }

    /// The game at its start.
    pub(crate) fn start(&self) -> Result<Reduced> {
        match &self.origin {
            Origin::Game(start) => start(),
            Origin::Board(board) => {
                let rules = self.rules.as_ref().filter(|_| board.position().is_some());
                Reduced::start(Setup::clone(board), rules)
            }
        }
    }

    /// The board, if the game has one.
    pub fn board(&self) -> Option<&Setup> {
        match &self.origin {
            Origin::Board(board) => Some(board),
            Origin::Game(_) => None,
        }
    }

    /// For a counterexample, the property that it breaks.
    pub fn property(&self) -> Option<&str> {
        Some(self.annotation.property.as_str()).filter(|property| !property.is_empty())
    }

    /// The moves that were given, or that lead to a counterexample's fault.
    pub(crate) fn prescribed_moves(&self) -> &[String] {
        &self.annotation.line[..self.annotation.prescribed.min(self.annotation.line.len())]
    }

    /// Continues the line with perfect play, to the end of the game or round a loop. That keeps to the
    /// legend's route where it costs nothing. If a limit is hit, it gives that, and the line stays as it was.
    pub fn play_on(&mut self, limits: &Limits) -> Result<Option<Limit>> {
        let mut analysis = self.analysis(self.line()?, limits)?;
        self.outcome = analysis.play_out()?;
        if self.outcome.is_none() {
            let inconsistent = || Error::new("the game's moves changed while it was being solved");
            return analysis.limit().map(Some).ok_or_else(inconsistent);
        }
        self.annotation.line = analysis.line.names();
        self.moves = Some(analysis.line.moves().to_vec());
        Ok(None)
    }

    /// Its own line, played.
    pub(crate) fn line(&self) -> Result<Line> {
        if let Some(moves) = &self.moves {
            return self.line_after(moves);
        }
        let mut line = self.line_after(&[])?;
        for name in &self.annotation.line {
            line.play_named(name)?;
        }
        Ok(line)
    }

    pub(crate) fn line_after(&self, moves: &[Move]) -> Result<Line> {
        // Schaefer's game is stored as a formula too, but its board has no legend to follow.
        let formula = self.annotation.formula.as_ref().and_then(|text| text.parse().ok());
        let mut line = Line::new(self.start()?, formula)?;
        moves.iter().try_for_each(|&mv| line.play(mv)).and(Ok(line))
    }

    /// One of its lines, with a solver at the same position.
    pub(crate) fn analysis(&self, line: Line, limits: &Limits) -> Result<Analysis> {
        Ok(Analysis::new(line, self.start()?.into_parts().0, limits))
    }
}
