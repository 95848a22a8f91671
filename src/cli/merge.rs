//! `reductio merge`

use std::path::PathBuf;

use reductio::Result;
use reductio::check::Report;

use super::Status;
use super::publish::ReportFlags;

#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  reductio check --shard 1/2 --report shards/1.json\n  reductio check --shard 2/2 --report shards/2.json\n  reductio merge shards"
)]
pub(super) struct Arguments {
    /// What `check --shard K/N --report` wrote, for every K; or a folder of those .json files
    #[arg(required = true, value_name = "REPORT")]
    reports: Vec<PathBuf>,
    #[command(flatten)]
    output: ReportFlags,
}

impl Arguments {
    pub(super) fn run(self) -> Result<Status> {
        let inputs: Vec<_> = self.reports.iter().map(PathBuf::as_path).collect();
        self.output.open(&inputs)?.publish(|| Report::merge_files(&self.reports))
    }
}
