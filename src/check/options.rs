//! How a check is run.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::time::Duration;

use super::sizing::{Effort, Reach};
use super::structure::is_about_play;
use super::{Campaign, Report, Results, Shard};
use crate::Limits;
use crate::reduce::{AnyReduction, Claim};
use crate::solve::{Limit, Search};

/// The settings of a check. Start from the default, and set fields.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// The number of cases, exhaustive ones included, before sharding.
    pub cases: u64,
    /// With the case's number, this fixes each random case.
    pub seed: u64,
    /// Files of instances to run in place of generated cases, each with its name and its text.
    pub instances: Vec<(String, String)>,
    /// The limits of each case, except that `memory` is for all workers together.
    /// Setting `cancel` ends the run with a partial report.
    pub limits: Limits,
    /// The number of workers; 0 for one on each core.
    pub jobs: usize,
    /// The part of the cases to run.
    pub shard: Shard,
    /// Starts no case after so long.
    pub time: Option<Duration>,
    /// A folder whose entries are replayed first, and to which counterexamples are added.
    pub corpus: Option<PathBuf>,
    /// Marks the entries added to the corpus as expected to fail.
    pub expect_failure: bool,
    /// The reductions that follow the one being checked. Each reduces the boards of the one before.
    pub then: Vec<AnyReduction>,
    /// Claims to check besides the reductions' own. In a chain, `strategy` and `deviation` are about the
    /// first stage's boards, and the others about the last one's.
    pub require: Vec<Claim>,
    /// Has every winner proved by a certificate, which is verified.
    pub certify: bool,
    /// The solver.
    pub search: Search,
    /// The results of a stopped run with the same settings, to go on from.
    pub resume: Vec<Results>,
    /// Counts finished cases, for a progress bar.
    pub progress: Arc<AtomicU64>,
    /// Has sizes chosen by node counts.
    pub(crate) effort: Option<Effort>,
    /// The largest board that a generated case may build.
    pub(crate) largest_board: Option<LargestBoard>,
}

/// Building a board cannot be cut short, so one that a limit has no room for is not begun.
#[derive(Clone, Copy, Debug)]
pub(crate) struct LargestBoard {
    /// Its vertices, or its edges.
    pub(super) parts: usize,
    pub(super) limit: Limit,
}

impl LargestBoard {
    fn within(limits: &Limits) -> Self {
        const BYTES_PER_PART: usize = 512;
        const PARTS_PER_SECOND: f64 = 500_000.0;
        const ALWAYS_BUILT: usize = 100_000;
        let in_memory = limits.memory / BYTES_PER_PART;
        let in_time = limits.timeout.map(|time| (time.as_secs_f64() * PARTS_PER_SECOND) as usize);
        let (parts, limit) = match in_time {
            Some(in_time) if in_time < in_memory => (in_time, Limit::Time),
            _ => (in_memory, Limit::Memory),
        };
        Self { parts: parts.max(ALWAYS_BUILT), limit }
    }
}

impl Default for Options {
    fn default() -> Self {
        Self {
            cases: 2500,
            seed: 0,
            instances: Vec::new(),
            limits: Limits::nodes(50_000_000),
            jobs: 0,
            shard: Shard::default(),
            time: None,
            corpus: None,
            expect_failure: false,
            then: Vec::new(),
            require: Vec::new(),
            certify: false,
            search: Search::default(),
            resume: Vec::new(),
            progress: Arc::default(),
            effort: None,
            largest_board: None,
        }
    }
}

impl Options {
    /// The default options, with another number of cases.
    pub fn with_cases(cases: u64) -> Self {
        Self { cases, ..Self::default() }
    }

    /// Through every stage, at any size and cost.
    pub(super) fn whole_reach(&self) -> Reach {
        Reach { stages: self.then.len() + 1, growth: 1.0, max_work: u64::MAX }
    }

    /// The required claims that are about this stage, counted from 1.
    pub(super) fn required_of(&self, stage: usize) -> impl Iterator<Item = Claim> {
        let stage_of = |claim: &Claim| if is_about_play(claim) { 1 } else { self.then.len() + 1 };
        self.require.iter().filter(move |claim| stage_of(claim) == stage).cloned()
    }

    /// The workers to start, and the options for one case. A case's share of the memory does not
    /// depend on the jobs, or else what its solver forgets, and so the report, might.
    pub(super) fn divided(&self) -> (usize, Self) {
        const GENERATED_CASE: usize = 64 << 20;
        let half = self.limits.memory / 2;
        let memory = if self.instances.is_empty() { half.min(GENERATED_CASE) } else { half };
        let jobs = if self.jobs == 0 {
            std::thread::available_parallelism().map_or(1, usize::from)
        } else {
            self.jobs
        };
        let workers = jobs.min(self.limits.memory / memory.max(1)).max(1);
        let largest_board = self.instances.is_empty().then(|| LargestBoard::within(&self.limits));
        let limits = Limits { memory, ..self.limits.clone() };
        (workers, Self { limits, largest_board, ..self.clone() })
    }
}

impl Report {
    /// The report of a run. `settings` is whatever else shards must share, such as the source and the gadgets.
    pub fn new(options: &Options, settings: &str, results: Vec<Results>) -> Self {
        let Options { limits, require, certify, search, instances, .. } = options;
        let own_settings = format!(
            "{:?}",
            (limits.max_nodes, limits.timeout, limits.memory, require, certify, search)
        );
        let settings = Campaign::digest(
            [settings, &own_settings]
                .into_iter()
                .chain(instances.iter().map(|instance| instance.1.as_str())),
        );
        let cases = if instances.is_empty() {
            Some(options.cases).filter(|&cases| cases < u64::MAX)
        } else {
            Some(instances.len() as u64)
        };
        let campaign = Campaign { version: env!("CARGO_PKG_VERSION").to_owned(), cases, settings };
        Self::of(campaign, options.seed, options.shard, results)
    }
}
