//! The flags that choose and narrow the source of instances.

use std::ops::RangeInclusive;

use reductio::check::{Clauses, Parity, Prefix, SourceChoice};
use reductio::reduce::{Claim, SourceKind};

#[derive(clap::Args, Debug)]
#[command(next_help_heading = "Source")]
pub(super) struct SourceFlags {
    /// What --exec reduces from: qbf, sat (3-SAT), pos-cnf, or boards of a game in `reductio list`, such as ncl or circuit [default: qbf]
    #[arg(long)]
    source: Option<SourceKind>,
    /// Play the source's boards as misère
    #[arg(long, requires = "source")]
    misere: bool,
    /// A claim that every instance meets; for formulas, the graph of clauses and variables
    #[arg(long, value_name = "CLAIM")]
    source_require: Vec<Claim>,
    /// The fewest variables in a generated formula or circuit, or vertices on a board
    #[arg(long, visible_alias = "min-vertices", value_name = "N")]
    min_vars: Option<u16>,
    /// The most [default: as node counts allow, up to 32; pos-cnf and circuits 16; boards 27]
    #[arg(long, visible_alias = "max-vertices", value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    max_vars: Option<u16>,
    /// The literals in each clause: 3, or a range such as 2-3
    #[arg(long, value_name = "K", value_parser = SourceChoice::parse_width)]
    width: Option<RangeInclusive<usize>>,
    /// The quantifiers: any, alternating, alternating-from-forall or existential [default: any; for --exec, alternating]
    #[arg(long)]
    prefix: Option<Prefix>,
    /// The number of variables: even or odd
    #[arg(long)]
    parity: Option<Parity>,
    /// any, or tidy: at least one clause, none empty, no variable twice in one [default: any; for --exec, tidy]
    #[arg(long)]
    clauses: Option<Clauses>,
    /// How often a variable may occur
    #[arg(long, value_name = "N")]
    max_occurrences: Option<usize>,
}

impl SourceFlags {
    pub(super) fn choice(&self) -> SourceChoice {
        let mut choice = SourceChoice::default();
        (choice.kind, choice.misere) = (self.source, self.misere);
        choice.require.clone_from(&self.source_require);
        (choice.min_vars, choice.max_vars) =
            (self.min_vars.map(usize::from), self.max_vars.map(usize::from));
        (choice.width, choice.max_occurrences) = (self.width.clone(), self.max_occurrences);
        (choice.prefix, choice.parity, choice.clauses) = (self.prefix, self.parity, self.clauses);
        choice
    }
}
