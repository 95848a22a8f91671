//! `reductio check`

mod inline;
mod own;
mod reproduce;

use std::path::{Path, PathBuf};
use std::time::Duration;

use reductio::check::{Report, Request, Shard};
use reductio::reduce::{Claim, Recipe};
use reductio::solve::Search;
use reductio::{Error, Result, files};

use self::own::OwnFlags;
use super::limits::{LimitFlags, seconds};
use super::progress::{interruption, with_announced_progress};
use super::publish::ReportFlags;
use super::source::SourceFlags;
use super::{Status, output};

const EXAMPLES: &str = "\
Examples:
  reductio check
  reductio check slime-trail --formula formula.qdimacs --certify
  reductio check pseudoarc --gadget my-arc.toml
  reductio check --exec 'python3 mine.py' --require planar --corpus corpus
  reductio check directed-geography --then-exec 'python3 mine.py'
  reductio check --corpus corpus --replay

Claims: planar, bipartite, simple, connected, max-degree=3, max-set-size=6, uncoloured,
first=maker, 'size<=4*n+l^2', strategy, deviation, assumptions, gates.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Arguments {
    /// From `reductio list` [default: directed-geography undirected-geography slime-trail]
    #[arg(value_name = "REDUCTION")]
    reductions: Vec<Recipe>,
    /// Check every shipped reduction that should agree
    #[arg(long)]
    all: bool,
    /// Use this gadget in place of the shipped one of its role
    #[arg(long = "gadget", value_name = "FILE")]
    gadgets: Vec<PathBuf>,
    /// Run these formulas or boards, and generate none
    #[arg(long = "formula", visible_alias = "board", value_name = "FILE")]
    instances: Vec<PathBuf>,
    /// The same, from the inside of a JSON string with ' for "
    #[arg(long, value_name = "TEXT", value_parser = inline::decode)]
    inline: Vec<String>,
    /// Check this claim about the boards too
    #[arg(long, value_name = "CLAIM")]
    require: Vec<Claim>,
    /// Prove every winner with a certificate, and verify it
    #[arg(long)]
    certify: bool,
    /// The solver: learning, memo or plain
    #[arg(long, default_value = "learning")]
    search: Search,
    /// Cases for each reduction, before sharding [default: 2500; --game-exec 1000]
    #[arg(long, value_name = "N")]
    cases: Option<u64>,
    /// Run for so long, such as 90, 10m or 2h, shared among the reductions
    #[arg(long, value_parser = seconds)]
    time: Option<Duration>,
    /// With a case's number, this fixes the case
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Workers [default: one on each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    jobs: Option<u16>,
    /// Run only part K of N, for `reductio merge`
    #[arg(long, value_name = "K/N", default_value = "1/1")]
    shard: Shard,
    /// Go on from the JSON report of a stopped run with the same flags
    #[arg(long, value_name = "REPORT")]
    resume: Option<PathBuf>,

    /// Replay this folder first, and add counterexamples to it
    #[arg(long, value_name = "DIR", help_heading = "Corpus")]
    corpus: Option<PathBuf>,
    /// Replay the corpus, and run nothing else
    #[arg(long, requires = "corpus", conflicts_with_all = ["cases", "time", "instances", "inline"], help_heading = "Corpus")]
    replay: bool,
    /// Store counterexamples as expected to fail
    #[arg(long, requires = "corpus", help_heading = "Corpus")]
    expect_failure: bool,

    #[command(flatten)]
    own: OwnFlags,
    #[command(flatten)]
    source: SourceFlags,
    #[command(flatten)]
    limits: LimitFlags,
    #[command(flatten)]
    pub(super) output: ReportFlags,
}

impl Arguments {
    pub(super) fn run(self) -> Result<Status> {
        let mut unsaved = None;
        // The report that is resumed is no input here, as the new one may replace it.
        let inputs = self.gadgets.iter().chain(&self.instances).chain(&self.corpus);
        let inputs: Vec<&Path> = inputs.map(PathBuf::as_path).collect();
        let status = self.output.open(&inputs)?.publish(|| {
            let mut request = self.request()?;
            request.options.limits.cancel = Some(interruption()?);
            for warning in request.warnings() {
                output::note(format_args!("warning: {warning}"));
            }
            let progress = &request.options.progress;
            let mut report = with_announced_progress(progress, |announce| request.run(announce))?;
            for results in &mut report.results {
                reproduce::add_commands(results, &request);
                let mut found = results.counterexamples.iter();
                unsaved =
                    unsaved.take().or_else(|| found.find_map(|found| found.not_saved.clone()));
            }
            Ok(report)
        })?;
        unsaved.map_or(Ok(status), |cause| {
            Err(Error::new(format!("a counterexample was not saved: {cause}")))
        })
    }

    /// The flags as a request. This reads their files, and does nothing else.
    pub(super) fn request(&self) -> Result<Request> {
        let mut request = Request::default();
        self.own.fill(&mut request);
        (request.reductions, request.all) = (self.reductions.clone(), self.all);
        (request.gadgets, request.source) = (self.gadgets.clone(), self.source.choice());
        (request.cases, request.replay) = (self.cases, self.replay);
        let report = |path| files::read(path, str::parse::<Report>);
        request.resume = self.resume.as_ref().map(report).transpose()?;

        let options = &mut request.options;
        for path in &self.instances {
            options
                .instances
                .push((files::label(path), files::read(path, |text| Ok(text.to_owned()))?));
        }
        options
            .instances
            .extend(self.inline.iter().map(|text| ("--inline".to_owned(), text.clone())));
        options.limits = self.limits.limits();
        (options.time, options.jobs) = (self.time, self.jobs.map_or(0, usize::from));
        (options.seed, options.shard, options.search) = (self.seed, self.shard, self.search);
        (options.certify, options.expect_failure) = (self.certify, self.expect_failure);
        (options.corpus, options.require) = (self.corpus.clone(), self.require.clone());
        Ok(request)
    }
}
