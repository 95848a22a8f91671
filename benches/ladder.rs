//! The ladder benchmark: whole-process CPU times of `reductio` on scrambled boards, as multiples of
//! `depqbf` on the formulas that they were built from. `docs/performance.md` gives the method.
//!
//! `cargo bench --bench ladder -- [--limit SECS] [--plot FILE] [SECTION]...`

#[path = "ladder/hard.rs"]
mod hard;
#[path = "ladder/harness.rs"]
mod harness;
#[path = "ladder/plot.rs"]
mod plot;
#[path = "ladder/rungs.rs"]
mod rungs;
mod support;
#[path = "ladder/unlike.rs"]
mod unlike;

use std::path::PathBuf;

use clap::{Parser, ValueEnum};

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Section {
    /// The solvers and the evaluator against depqbf.
    Ladder,
    /// Formulas on which depqbf has to search.
    Hard,
    /// Verifying against solving.
    Certificates,
    /// Boards that no reduction of ours makes.
    Unlike,
    /// Building boards, and the scaling of `check`.
    Harness,
}

#[derive(Parser)]
struct Arguments {
    /// The sections to run [default: all]
    sections: Vec<Section>,
    /// A solver leaves the ladder at the first board that takes more CPU seconds.
    #[arg(long, default_value_t = 10)]
    limit: u64,
    /// Where to write the plot of time against size.
    #[arg(long)]
    plot: Option<PathBuf>,
    /// Passed by cargo.
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> support::Fallible<()> {
    let arguments = Arguments::parse();
    if !arguments.bench {
        return Ok(());
    }
    let bench = support::Bench::new(arguments.limit)?;
    let wants = |section| arguments.sections.is_empty() || arguments.sections.contains(&section);
    if wants(Section::Ladder) {
        let curves = rungs::climb(&bench)?;
        if let Some(path) = &arguments.plot {
            std::fs::write(path, plot::svg(&curves))?;
        }
    }
    if wants(Section::Hard) {
        hard::compare(&bench)?;
    }
    if wants(Section::Certificates) {
        rungs::certificates(&bench)?;
    }
    if wants(Section::Unlike) {
        unlike::compare(&bench)?;
    }
    if wants(Section::Harness) {
        harness::building(&bench)?;
        harness::checking(&bench)?;
    }
    Ok(())
}
