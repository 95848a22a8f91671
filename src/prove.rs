//! Gadget proofs, mutation, repair and synthesis.
//!
//! A gadget file states its job as a contract, or by example as another gadget. [`prove`] explores
//! all play inside the gadget against a hostile outside, and so settles the matter for every board
//! around it. The arguments for that open `certificate/contract.rs` and
//! `certificate/simulation.rs`. [`prove_rules`] does the same for any two sets of facts and moves.
//! With no such statement, a [`Harness`] can judge by `check`.
//!
//! ```
//! use reductio::prove::{Options, Verdict, prove};
//!
//! let arc = r#"role = "arc"
//!              edges = ["tail p s q head", "s r q", "s s"]"#;
//! assert_eq!(prove(&arc.parse()?, &Options::default())?.verdict, Verdict::Proved);
//! # Ok::<(), reductio::Error>(())
//! ```

mod budget;
mod contract;
mod discovery;
mod editing;
mod example;
mod finding;
mod harness;
mod host;
mod judge;
mod on_rules;
mod options;
mod proving;
mod report;
mod set;
mod simulation;

use crate::certificate::objective;
#[cfg(feature = "cli")]
pub(crate) use budget::Alarm;
pub use on_rules::prove_rules;
pub use options::Options;
pub use proving::prove;
pub use report::{GadgetCertificate, Proof, Verdict};

#[doc(hidden)]
pub use self::{
    discovery::Discovery,
    editing::mutate::{mutate, mutate_against},
    editing::mutation::{Fate, Mutant, Mutation},
    editing::repair::{repair, repair_against},
    finding::bounds::Bounds,
    finding::find::{find, find_against},
    finding::window::Window,
    harness::Harness,
    report::{Breach, Case, Effect, Visit, Witness},
};
