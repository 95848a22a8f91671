//! The harness: runs cases through a reduction, compares, shrinks what fails, and reports.
//!
//! ```
//! use reductio::check::{Formulas, Options, check};
//! use reductio::reduce::Recipe;
//!
//! let reduction = Recipe::DIRECTED_GEOGRAPHY.reduction(&Default::default());
//! check(&Formulas::default(), &*reduction, &Options::with_cases(400))?.assert_agreed();
//! # Ok::<(), reductio::Error>(())
//! ```

mod answer;
mod build;
mod cases;
#[doc(hidden)]
pub mod compare;
mod corpus;
mod examine;
mod explain;
mod findings;
mod fingerprint;
mod gates;
mod intent;
mod options;
mod report;
mod request;
mod run;
mod shard;
mod shrink;
mod sizing;
mod source;
mod structure;

pub use examine::examine;
pub use findings::Findings;
pub use options::Options;
pub use report::{Counterexample, Counts, Results, Verdict};
pub use run::check;
pub use shard::Shard;
pub use source::{Enumeration, Formulas, Parity, PositiveCnfs, Prefix, Setups, Source};

#[doc(hidden)]
pub use self::{
    corpus::Entry,
    findings::Violation,
    gates::{GatesResult, test_gates},
    report::{
        Breakdown, Campaign, Coverage, GateRow, GateTable, GateTables, Growth, Origin, Remaining,
        Report, StageCoverage, StageInput, UnknownCase,
    },
    request::{Clauses, Request, SourceChoice, Stage},
    source::AnySource,
};
pub(crate) use source::{DynSource, any_source};
