//! The chains that a request asks for. A single reduction is a chain of one stage.

use itertools::Itertools;

use super::{Request, SourceChoice, Stage, stages};
use crate::check::build::{build, handed_on};
use crate::check::cases::draw;
use crate::check::run::THEN;
use crate::check::{AnySource, DynSource, Entry, Formulas, Options, Prefix};
use crate::gadget::Gadgets;
use crate::reduce::{AnyInstance, AnyReduction, Recipe, SourceKind};
use crate::{Error, Random, Result};

/// The chain of this name in a report, if all its stages are shipped.
fn shipped_chain(name: &str) -> Option<Vec<Recipe>> {
    name.to_lowercase().split(THEN).map(|stage| stage.parse().ok()).collect()
}

impl Request {
    pub(super) fn chains(&self) -> Result<Vec<Vec<Stage>>> {
        let entries = self.replayed_entries()?;
        let all = Recipe::ALL.iter().filter(|shipped| self.all && shipped.should_agree());
        let named = all.chain(&self.reductions).unique_by(|shipped| shipped.name());
        let mut firsts: Vec<Stage> =
            named.copied().map(Stage::Shipped).chain(self.own.clone()).collect();
        if firsts.is_empty() && self.replay && self.then.is_empty() {
            let place = |stage: &Recipe| Recipe::ALL.iter().position(|other| other == stage);
            let chains = entries.iter().filter_map(|(_, entry)| shipped_chain(&entry.reduction));
            let chains =
                chains.sorted_by_key(|chain| chain.iter().map(place).collect_vec()).dedup();
            return Ok(chains
                .map(|chain| chain.into_iter().map(Stage::Shipped).collect())
                .collect());
        }
        if firsts.is_empty() {
            firsts.extend(Recipe::DEFAULT.iter().copied().map(Stage::Shipped));
        }
        Ok(firsts.into_iter().map(|first| [&[first], &self.then[..]].concat()).collect())
    }

    fn replayed_entries(&self) -> Result<Vec<(std::path::PathBuf, Entry)>> {
        match self.options.corpus.as_ref().filter(|_| self.replay) {
            Some(folder) if folder.is_dir() => Entry::read_all(folder),
            Some(folder) => Err(Error::new("there is no such corpus").in_file(folder.display())),
            None if self.replay => Err(Error::new("--replay needs --corpus")),
            None => Ok(Vec::new()),
        }
    }

    /// What the user should know before the run: the reductions that a bare replay cannot check.
    pub fn warnings(&self) -> Vec<String> {
        let is_bare = self.reductions.is_empty() && self.own.is_none() && self.then.is_empty();
        let entries = self.replayed_entries().into_iter().flatten();
        let left_out =
            entries.filter(|(_, entry)| is_bare && shipped_chain(&entry.reduction).is_none());
        let warning = |(path, entry): (std::path::PathBuf, Entry)| {
            format!(
                "{} is not replayed by `{}`, which needs --exec",
                path.display(),
                entry.reduction
            )
        };
        left_out.map(warning).collect()
    }

    pub(super) fn read_gadgets(&self, chains: &[Vec<Stage>]) -> Result<Gadgets> {
        // Only its boards show which roles a reduction of the user's own has.
        if chains.iter().flatten().any(|stage| stage.shipped().is_none()) {
            return Gadgets::read(&self.gadgets);
        }
        Gadgets::from_files(&self.gadgets, &stages::roles(chains.iter().flatten()))
    }

    pub(crate) fn source_of(&self, first: &Stage) -> Result<AnySource> {
        let Some(shipped) = first.shipped() else { return self.source.for_own_reduction() };
        let choice = SourceChoice { misere: false, ..self.source.clone() };
        let mut shape = Formulas::default();
        // A formula that the user gives may have any shape.
        let draws = self.options.instances.is_empty() && !self.replay;
        if let Some(first) = shipped.usual_prefix().filter(|_| draws) {
            (shape.prefix, shape.width) = (Prefix::Alternating(first), 0..=3);
        }
        choice.source(shipped.source(), shape, shipped.max_size())
    }
}

/// Sends one small instance down the chain, as only that shows what a program builds. A stage that
/// fails on it is left to the run, which says more about that.
pub(super) fn refuse_misfit(
    source: &DynSource,
    stages: &[Stage],
    reductions: &[AnyReduction],
    options: &Options,
) -> Result<()> {
    let last_shipped = stages.iter().rposition(|stage| stage.shipped().is_some());
    let Some(handovers @ 1..) = last_shipped else { return Ok(()) };
    let (_, options) = options.divided();
    let drawn = draw(source, &mut Random::new(0, 0), 0.0, &options.limits);
    let Ok(mut input) = drawn else { return Ok(()) };
    for (previous, next) in reductions.iter().zip(&stages[1..]).take(handovers) {
        let Ok(Some(built)) = build(&**previous, &input, &options) else { break };
        input = handed_on(built.notation.board)?.into();
        if let Some(next) = next.shipped()
            && let Some(gives) = misfit(&input, next.source())
        {
            return Err(Error::new(format!(
                "the stages do not fit: {} builds {gives}, but {next} starts from {}",
                previous.name(),
                next.source()
            )));
        }
    }
    Ok(())
}

/// What the board is, unless it is what is wanted.
fn misfit(board: &AnyInstance, wanted: SourceKind) -> Option<String> {
    match board {
        AnyInstance::Board(setup) if setup.is_misere() => {
            Some(format!("misère {}", setup.ruleset()))
        }
        AnyInstance::Board(setup) if SourceKind::Game(setup.ruleset()) == wanted => None,
        AnyInstance::Board(setup) if !setup.states_its_rules() => Some(setup.ruleset().to_string()),
        _ => Some("a rules board".to_owned()),
    }
}
