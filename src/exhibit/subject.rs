//! The exhibit itself: a game that can be started at will, and what is said of it.

use std::fmt;
use std::sync::Arc;

use super::account::Account;
use super::perfect::Table;
use crate::check::Counterexample;
use crate::draw::Story;
use crate::gadget::{Gadget, Gadgets};
use crate::game::{AnyGame, Move, Player};
use crate::games::Setup;
use crate::program::Program;
use crate::qbf::Formula;
use crate::reduce::{AnyInstance, Instance, Recipe, Reduced, Stored};
use crate::solve::Limit;
use crate::{Error, Limits, Result};

#[derive(Clone)]
enum Origin {
    Board(Arc<Setup>),
    Game(Arc<dyn Fn() -> Result<Reduced<AnyGame>> + Send + Sync>),
}

/// Any game, a gadget or a counterexample, ready to be drawn or played.
///
/// ```
/// use reductio::games::Setup;
/// use reductio::draw::Format;
/// use reductio::exhibit::Exhibit;
///
/// let board: Setup = r#"{ "game": "snort", "edges": [["a", "b"], ["b", "c"]] }"#.parse()?;
/// let mut exhibit = Exhibit::of_board(board);
/// assert_eq!(exhibit.play_on(&Default::default())?, None);
/// assert!(exhibit.render(Format::Html, &Default::default())?.contains("Blue colours b."));
/// # Ok::<(), reductio::Error>(())
/// ```
#[derive(Clone)]
pub struct Exhibit {
    origin: Origin,
    rules: Option<Program>,
    pub(crate) gadget: Option<Arc<Gadget>>,
    pub(crate) account: Account,
    pub(super) captions: Vec<String>,
}

impl Exhibit {
    /// A board of any game. An external one also needs [`with_rules`](Self::with_rules).
    pub fn of_board(board: impl Into<Setup>) -> Self {
        Self::of(Origin::Board(Arc::new(board.into())))
    }

    /// A game that has no board file. `start` gives it at its start, each time it is called.
    pub fn of_game(start: impl Fn() -> Result<Reduced<AnyGame>> + Send + Sync + 'static) -> Self {
        Self::of(Origin::Game(Arc::new(start)))
    }

    /// A gadget on its own, with its ports marked.
    pub fn of_gadget(gadget: &Gadget) -> Self {
        Self { gadget: Some(Arc::new(gadget.clone())), ..Self::of_board(gadget.to_setup()) }
    }

    /// A counterexample, on the board that it holds, or else on the one that its shipped reduction builds.
    pub fn of_counterexample(reduction: &str, found: &Counterexample) -> Result<Self> {
        let exhibit = Self::of_stored(reduction, found.reduced.as_ref(), &found.instance)?;
        Ok(exhibit.as_counterexample(reduction, found))
    }

    fn of(origin: Origin) -> Self {
        Self {
            origin,
            rules: None,
            gadget: None,
            account: Account::default(),
            captions: Vec::new(),
        }
    }

    pub(super) fn of_stored(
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
        Self { account: Account::of(reduction, found), ..self }
    }

    /// Names the program that has the rules, should the board be of an external game.
    #[must_use]
    pub fn with_rules(self, rules: Option<Program>) -> Self {
        Self { rules, ..self }
    }

    /// Shows these moves, in place of any other line. On a gadget, the line starts with a port.
    #[must_use]
    pub fn with_line(mut self, moves: Vec<String>) -> Self {
        (self.account.prescribed, self.account.line) = (moves.len(), moves);
        self.account.side = None;
        self
    }

    /// Says which formula the board was built from, so that each step can say what it means for it.
    #[must_use]
    pub fn with_formula(mut self, formula: &Formula) -> Self {
        self.account.formula = Some(formula.show());
        self
    }

    /// Adds a paragraph to the caption.
    #[must_use]
    pub fn with_caption(mut self, paragraph: impl Into<String>) -> Self {
        self.captions.push(paragraph.into());
        self
    }

    /// The game at its start.
    pub fn start(&self) -> Result<Reduced<AnyGame>> {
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

    /// Whether it is a gadget.
    pub fn is_gadget(&self) -> bool {
        self.gadget.is_some()
    }

    /// For a counterexample, the property that it breaks.
    pub fn property(&self) -> Option<&str> {
        Some(self.account.property.as_str()).filter(|property| !property.is_empty())
    }

    /// The moves that were given, or that lead to a counterexample's fault.
    pub fn prescribed_moves(&self) -> &[String] {
        &self.account.line[..self.account.prescribed.min(self.account.line.len())]
    }

    /// For a counterexample, who should win after those moves.
    pub fn wronged_side(&self) -> Option<Player> {
        self.account.side
    }

    /// Continues the line to the end of the game with perfect play, which keeps to the legend's route
    /// where that costs nothing. If a limit is hit, it gives that, and the line stays as it was.
    pub fn play_on(&mut self, limits: &Limits) -> Result<Option<Limit>> {
        let mut table = self.table(self.story()?, limits)?;
        if table.play_out()?.is_none() {
            return Ok(Some(table.limit().expect("only a limit ends perfect play early")));
        }
        self.account.line = table.story.steps()[1..].iter().map(|step| step.name.clone()).collect();
        Ok(None)
    }

    /// The story of its line.
    pub(crate) fn story(&self) -> Result<Story> {
        let mut story = self.story_after(&[])?;
        for name in &self.account.line {
            story.play(story.find_move(name)?)?;
        }
        Ok(story)
    }

    pub(crate) fn story_after(&self, line: &[Move]) -> Result<Story> {
        // Schaefer's game is stored as a formula too, but its board has no legend to follow.
        let formula = self.account.formula.as_ref().and_then(|text| text.parse().ok());
        let mut story = Story::new(self.start()?, formula)?;
        line.iter().try_for_each(|&mv| story.play(mv)).and(Ok(story))
    }

    /// One of its stories, with a solver at the same position.
    pub(crate) fn table(&self, story: Story, limits: &Limits) -> Result<Table> {
        Ok(Table::new(story, self.start()?.into_parts().0, limits))
    }
}

impl fmt::Debug for Exhibit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Exhibit");
        fields.field("board", &self.board()).field("account", &self.account).finish_non_exhaustive()
    }
}
