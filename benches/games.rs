//! How far `reductio solve` gets on rules boards whose names and order are scrambled, in CPU seconds of
//! the whole process. Every answer is checked. `docs/performance.md` has the figures.
//!
//! `cargo bench --bench games -- [--limit SECS] [--game NAME] [--python FILE] [--igsolve FILE] [SECTION]...`

#[path = "../tests/structure/boards.rs"]
mod boards;
#[path = "games/gates.rs"]
mod gates;
#[path = "../tests/structure/proofs.rs"]
mod proofs;
#[path = "games/puzzles.rs"]
mod puzzles;
#[path = "games/reductions.rs"]
mod reductions;
mod support;
#[path = "games/tables.rs"]
mod tables;
#[path = "games/targets.rs"]
mod targets;

use clap::{Parser, ValueEnum};

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Section {
    /// Reductions from the ladder's formulas, against depqbf.
    Ladder,
    /// Col, from positive formulas.
    Col,
    /// Directed geography stated as rules, against the token solver.
    Geography,
    /// Well-known boards.
    Tables,
    /// Boards as published proofs build them.
    Proofs,
    /// Cram's nimbers, against igsolve if that is given.
    Cram,
    /// The default search against `--search memo`, on random boards.
    Memo,
    /// An unsolvable puzzle, against a breadth-first search in Python.
    Puzzles,
    /// The claim `gates`, on ever larger boards.
    Gates,
    /// Snort and Col against cgt-py; needs --python.
    Peer,
}

#[derive(Parser)]
struct Arguments {
    /// The sections to run [default: all]
    sections: Vec<Section>,
    /// The CPU seconds that one board may take. A game leaves the ladder at the first that takes more.
    #[arg(long, default_value_t = 10)]
    limit: u64,
    /// Only this game of the ladder.
    #[arg(long)]
    game: Option<String>,
    /// A Python that has the packages cgt-py and anywidget.
    #[arg(long, value_name = "FILE")]
    python: Option<String>,
    /// The command of the crate igsolve.
    #[arg(long, value_name = "FILE")]
    igsolve: Option<String>,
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
    let all = Section::value_variants();
    for section in if arguments.sections.is_empty() { all } else { &arguments.sections } {
        match (section, &arguments.python) {
            (Section::Ladder, _) => reductions::ladder(&bench, arguments.game.as_deref())?,
            (Section::Col, _) => reductions::col(&bench)?,
            (Section::Geography, _) => reductions::geography(&bench)?,
            (Section::Tables, _) => tables::known(&bench)?,
            (Section::Proofs, _) => targets::proofs(&bench)?,
            (Section::Cram, _) => targets::cram(&bench, arguments.igsolve.as_deref())?,
            (Section::Memo, _) => targets::against_memo(&bench)?,
            (Section::Puzzles, _) => puzzles::against_python(&bench)?,
            (Section::Gates, _) => gates::scaling()?,
            (Section::Peer, Some(python)) => tables::peer(&bench, python)?,
            (Section::Peer, None) => println!("\nThe comparison with cgt-py needs --python."),
        }
    }
    Ok(())
}
