//! The shelf: what the server was started with, and the game that a board's text stands for.
//!
//! The page holds a board as the text of its file. For a game that has no file, it holds a ticket:
//! `exhibit 0`, or `reduction 0 FORMULA`.

use std::any::Any;
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use serde_json::Value;

use crate::check::{AnySource, Formulas, Source};
use crate::diagram::Graph;
use crate::exhibit::Exhibit;
use crate::gadget::Gadgets;
use crate::game::{AnyGame, Player};
use crate::games::{BoardOptions, Ruleset, Setup};
use crate::program::Program;
use crate::qbf::Formula;
use crate::reduce::{Instance, OutcomeMap, Recipe, Reduced, Reduction, SourceKind};
use crate::{Error, Limits, Result};

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(30);
/// The most searches that the page runs at once: a formula and three of its boards.
const SEARCHES: usize = 4;
/// The most vertices and edges, together, that the page is given.
const MAX_BOARD_SIZE: usize = 200_000;

type Admit = Box<dyn Fn(&Formula) -> Result<Formula> + Send + Sync>;
type Reduce = Arc<dyn Fn(&Formula) -> Result<Reduced<AnyGame>> + Send + Sync>;

/// A reduction in the Formula view.
pub(super) struct Offered {
    pub(super) name: String,
    pub(super) summary: &'static str,
    pub(super) caveat: Option<String>,
    pub(super) outcomes: OutcomeMap,
    /// Whether it lays its boards out on a lattice, which takes long and cannot be cancelled.
    pub(super) is_slow: bool,
    /// Brings a formula into the shape that the reduction expects, and keeps its truth.
    pub(super) admit: Admit,
    pub(super) reduce: Reduce,
}

impl Offered {
    pub(super) fn of<R, S>(reduction: Arc<R>, source: S, summary: &'static str) -> Self
    where
        R: Reduction<Game: 'static> + Send + ?Sized + 'static,
        S: Source<Instance = R::Instance> + Send + 'static,
    {
        let admit = move |formula: &Formula| {
            let instance = source.admit(R::Instance::parse(&formula.show())?)?;
            instance
                .as_formula()
                .cloned()
                .ok_or_else(|| Error::new("this reduction takes no formulas"))
        };
        Self {
            name: reduction.name().to_owned(),
            summary,
            caveat: reduction.caveat().map(str::to_owned),
            outcomes: reduction.outcomes(),
            is_slow: reduction.claims().iter().any(|claim| claim.property() == "lattice"),
            admit: Box::new(admit),
            reduce: Arc::new(move |formula| {
                let reduced: Box<dyn Any> =
                    Box::new(reduction.reduce(&R::Instance::parse(&formula.show())?)?);
                let wrapped = |other: Box<dyn Any>| {
                    other.downcast::<Reduced<R::Game>>().expect("its own type").into_any()
                };
                Ok(reduced.downcast().map_or_else(wrapped, |reduced| *reduced))
            }),
        }
    }
}

pub(super) struct Shelf {
    /// For each request.
    pub(super) limits: Limits,
    /// The side that the user takes at first.
    pub(super) side: Player,
    pub(super) rules: Option<Program>,
    pub(super) reductions: Vec<Offered>,
    /// What the page opens on, the name of its file, and what was said beside that.
    pub(super) document: Value,
    pub(super) file: String,
    pub(super) options: BoardOptions,
    /// Tells this run of the server from others, whose tickets mean nothing to it.
    pub(super) run: String,
    hosted: Vec<Exhibit>,
}

impl Shelf {
    pub(super) fn new(mut limits: Limits) -> Self {
        limits.timeout.get_or_insert(DEFAULT_TIMEOUT);
        limits.memory /= SEARCHES;
        let shipped = Recipe::ALL.iter().filter(|recipe| recipe.source() == SourceKind::Qbf);
        let offered = |recipe: &Recipe| Offered {
            admit: Box::new(|formula| Ok(formula.clone())),
            ..Offered::of(
                recipe.reduction(&Gadgets::default()),
                AnySource::Formulas(Formulas::default()),
                recipe.summary(),
            )
        };
        Self {
            limits,
            side: Player::First,
            rules: None,
            reductions: shipped.map(offered).collect(),
            document: Value::Null,
            file: "board".to_owned(),
            options: BoardOptions::default(),
            run: format!("{:?}", SystemTime::now()),
            hosted: Vec::new(),
        }
    }

    /// The text by which the page knows an exhibit's board.
    pub(super) fn host(&mut self, exhibit: Exhibit) -> Result<String> {
        if let Some(text) = exhibit.board().map(file_of).transpose()?.flatten() {
            return Ok(text);
        }
        self.hosted.push(exhibit);
        Ok(format!("exhibit {}", self.hosted.len() - 1))
    }

    /// The text by which the page knows the board that one of the reductions builds.
    pub(super) fn build(&self, reduction: usize, formula: &Formula) -> Result<String> {
        let reduced = (self.reductions[reduction].reduce)(formula)?;
        let notation = reduced.notation();
        // A notation may have names or a legend of its own, which its board's file lacks.
        let board = notation
            .board()
            .filter(|board| board.legend() == notation.legend() && notation.is_the_boards());
        let file = board.map(file_of).transpose()?.flatten();
        Ok(file.unwrap_or_else(|| format!("reduction {reduction} {}", formula.show())))
    }

    pub(super) fn exhibit(&self, board: &str) -> Result<Exhibit> {
        let stale = || Error::new("this game belongs to another run of the playground");
        let number = |text: &str| text.parse::<usize>().map_err(|_| stale());
        match board.splitn(3, ' ').collect::<Vec<_>>()[..] {
            ["exhibit", index] => self.hosted.get(number(index)?).cloned().ok_or_else(stale),
            ["reduction", index, formula] => {
                let reduce =
                    Arc::clone(&self.reductions.get(number(index)?).ok_or_else(stale)?.reduce);
                let formula: Formula = formula.parse()?;
                Ok(Exhibit::of_game(move || reduce(&formula)))
            }
            _ => {
                let board: Setup = board.parse()?;
                refuse_if_too_large(&board)?;
                Ok(Exhibit::of_board(board).with_rules(self.rules.clone()))
            }
        }
    }
}

/// The board's file, if that is enough to start its game again.
fn file_of(board: &Setup) -> Result<Option<String>> {
    refuse_if_too_large(board)?;
    let is_shipped = Ruleset::ALL.contains(&board.ruleset());
    Ok((is_shipped || board.own_rules.is_some()).then(|| board.to_json()))
}

pub(super) fn refuse_if_too_large(board: &Setup) -> Result<()> {
    match &board.own_rules {
        Some(rules) if !board.has_graph => refuse_size(rules.fact_names.len(), "facts"),
        _ => refuse_large_graph(board.graph()),
    }
}

pub(super) fn refuse_large_graph(graph: &Graph) -> Result<()> {
    refuse_size(graph.size(), "vertices and edges")
}

fn refuse_size(size: usize, parts: &str) -> Result<()> {
    if size <= MAX_BOARD_SIZE {
        return Ok(());
    }
    Err(Error::new(format!("the board has {size} {parts}; the playground takes {MAX_BOARD_SIZE}")))
}

/// A formula that is not too large.
pub(super) fn parse_formula(text: &str) -> Result<Formula> {
    /// The most variables, clauses or literals. A board may grow with the square of this.
    const MAX_MEASURE: usize = 400;
    let formula: Formula = text.parse()?;
    if formula.prefix().len().max(formula.clauses().len()).max(formula.literal_count())
        <= MAX_MEASURE
    {
        return Ok(formula);
    }
    Err(Error::new(format!(
        "the playground takes formulas with up to {MAX_MEASURE} variables, clauses and literals"
    )))
}
