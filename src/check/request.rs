//! A request: all that `reductio check` can be asked, with its defaults. It gives a whole report.

mod chains;
mod idle_flags;
mod source_choice;
mod stages;

use std::path::PathBuf;
use std::sync::atomic::Ordering;

pub use source_choice::{Clauses, SourceChoice};
pub use stages::Stage;

use super::run::{blank, refuse_if_changed, run};
use super::sizing::Effort;
use super::{Breakdown, DynSource, Options, Report, Results, Source};
use crate::reduce::{AnyInstance, Recipe, TrueMeans};
use crate::{Error, Limits, Result};

/// A game that is a program is far slower to ask, so it gets fewer cases and fewer nodes.
const PROGRAM_GAME_CASES: u64 = 1000;
const PROGRAM_GAME_NODES: u64 = 2_000_000;

/// The flags of `reductio check`. Start from the default, and set fields.
///
/// ```
/// use reductio::check::{Request, Stage, Verdict};
/// use reductio::reduce::Recipe;
///
/// let mut request = Request::default();
/// request.reductions = vec![Recipe::DIRECTED_GEOGRAPHY];
/// request.then = vec![Stage::Shipped(Recipe::PSEUDOARC)];
/// request.cases = Some(100);
/// assert_eq!(request.run(|_, _| {})?.verdict(), Verdict::Agreed);
/// # Ok::<(), reductio::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Request {
    /// The shipped reductions to check. With none, and none of one's own, those of a bare `check`.
    pub reductions: Vec<Recipe>,
    /// Checks every shipped reduction that should agree.
    pub all: bool,
    /// A reduction of one's own, from `source.kind`.
    pub own: Option<Stage>,
    /// The reductions that follow each of those, in order.
    pub then: Vec<Stage>,
    /// Keeps programs running, and exchanges lines of JSON with them.
    pub batch: bool,
    /// The command that plays the game that the last program reduces to.
    pub game_exec: Option<String>,
    /// What the first stage of one's own is called.
    pub name: Option<String>,
    /// What a true instance should give in that stage.
    pub true_means: Option<TrueMeans>,
    /// What each result should give in that stage, such as `false=tie`.
    pub outcomes: Option<String>,
    /// Gadget files, in place of the shipped ones of their roles.
    pub gadgets: Vec<PathBuf>,
    /// The source.
    pub source: SourceChoice,
    /// The cases for each reduction. By default there is no bound if `options.time` is set.
    pub cases: Option<u64>,
    /// Replays `options.corpus`, and runs nothing else.
    pub replay: bool,
    /// The report of a stopped run of the same request, to go on from.
    pub resume: Option<Report>,
    /// The rest. Its `time` is for all reductions together, and its `cases`, `then` and `resume` are
    /// replaced. With no limit on nodes or time, the usual one on nodes applies.
    pub options: Options,
}

impl Default for Request {
    fn default() -> Self {
        Self {
            reductions: Vec::new(),
            all: false,
            own: None,
            then: Vec::new(),
            batch: false,
            game_exec: None,
            name: None,
            true_means: None,
            outcomes: None,
            gadgets: Vec::new(),
            source: SourceChoice::default(),
            cases: None,
            replay: false,
            resume: None,
            options: Options { limits: Limits::default(), ..Options::default() },
        }
    }
}

impl Request {
    /// Runs the checks. `announce` gets each one's name as it starts, and its number of cases if that
    /// is bounded; `options.progress` then counts from 0.
    ///
    /// An error is a request that cannot be run. A run that breaks down has a [`Report::error`].
    pub fn run(&self, announce: impl FnMut(&str, Option<u64>)) -> Result<Report> {
        let chains = self.chains()?;
        self.refuse_idle_flags(&chains)?;
        let sources =
            chains.iter().map(|chain| self.source_of(&chain[0])).collect::<Result<Vec<_>>>()?;
        self.run_chains(
            &chains,
            &sources.iter().map(|source| &**source as &DynSource).collect::<Vec<_>>(),
            announce,
        )
    }

    /// The same, with a source of one's own for the reduction `own`. Of `source`, only `max_vars`
    /// counts: without it, sizes are chosen by node counts.
    pub fn run_on(
        &self,
        source: &dyn Source<Instance = AnyInstance>,
        announce: impl FnMut(&str, Option<u64>),
    ) -> Result<Report> {
        let chain = match self.own.clone() {
            Some(own) if self.reductions.is_empty() && !self.all => {
                [&[own], &self.then[..]].concat()
            }
            _ => {
                return Err(Error::new(
                    "a source of one's own is for a reduction of one's own alone",
                ));
            }
        };
        self.run_chains(&[chain], &[source], announce)
    }

    fn settled_options(&self, reductions: usize) -> Options {
        let (mut options, usual) = (self.options.clone(), Options::default());
        let (usual_cases, usual_nodes) = match self.game_exec {
            Some(_) => (PROGRAM_GAME_CASES, Some(PROGRAM_GAME_NODES)),
            None => (usual.cases, usual.limits.max_nodes),
        };
        let asked_cases = self.cases.or(options.time.map(|_| u64::MAX));
        options.cases = if self.replay { 0 } else { asked_cases.unwrap_or(usual_cases) };
        let has_own_limit = options.limits.max_nodes.is_some() || options.limits.timeout.is_some();
        if !has_own_limit {
            options.limits.max_nodes = usual_nodes;
        }
        options.effort = self.source.max_vars.is_none().then_some(Effort {
            per_case: Effort::PER_RUN / usual_cases,
            may_drop_cases: asked_cases.is_none(),
            may_go_beyond: true,
            bounds_every_case: !has_own_limit,
        });
        options.time = options.time.map(|time| time / reductions.max(1) as u32);
        options.resume =
            self.resume.as_ref().map(|report| report.results.clone()).unwrap_or_default();
        options
    }

    fn run_chains(
        &self,
        chains: &[Vec<Stage>],
        sources: &[&DynSource],
        mut announce: impl FnMut(&str, Option<u64>),
    ) -> Result<Report> {
        let gadgets = self.read_gadgets(chains)?;
        let options = &self.settled_options(chains.len());
        let mut jobs = Vec::new();
        for (chain, &source) in chains.iter().zip(sources) {
            let mut then = self.reductions_of(chain, &gadgets)?;
            if !options.limits.is_cancelled() {
                chains::refuse_misfit(source, chain, &then, options)?;
            }
            jobs.push((source, then.remove(0), Options { then, ..options.clone() }));
        }
        let Self { source, own, then, game_exec, .. } = self;
        let claims = jobs.iter().flat_map(|(_, first, options)| {
            let stages = [first].into_iter().chain(&options.then);
            stages.map(|stage| (stage.claims(), stage.outcomes()))
        });
        let claims: Vec<_> = claims.collect();
        let settings = format!("{:?}", (source, gadgets, own, then, game_exec, claims));
        let mut all: Vec<Results> =
            jobs.iter().map(|(_, first, options)| blank(&**first, options)).collect();
        let plan = Report::new(options, &settings, all.clone());
        if let Some(earlier) = &self.resume {
            plan.admit_earlier(earlier)?;
            for (source, first, options) in &jobs {
                refuse_if_changed(*source, &**first, options)?;
            }
            all.clone_from(&earlier.results);
        }
        // Each job is dropped when it is done, and its programs stop with it.
        for ((source, first, options), results) in jobs.into_iter().zip(&mut all) {
            options.progress.store(0, Ordering::Relaxed);
            let planned = plan.campaign.cases.map(|cases| options.shard.share_of(cases));
            announce(
                &results.reduction,
                planned.map(|cases| cases.saturating_sub(results.cases.total())),
            );
            match run(source, &*first, &options) {
                Ok((finished, _)) => *results = finished,
                Err(error) => {
                    results.error = Some(Breakdown::new(&error, None));
                }
            }
            if results.error.is_some() {
                break;
            }
        }
        Ok(Report::new(options, &settings, all))
    }
}
