//! Gadget proofs, mutation, repair and synthesis.
//!
//! A gadget file states its job as a contract, or by example as another gadget. [`prove`] explores
//! all play inside the gadget against a hostile outside, and so settles the matter for every board
//! around it. The arguments for that open `prove/contract/simulation.rs` and
//! `prove/example/simulation.rs`. With no such statement, a [`Harness`] can judge by `check`.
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
mod objective;
mod options;
mod proving;
mod report;
mod set;

#[cfg(feature = "cli")]
pub(crate) use budget::Alarm;
pub use discovery::Discovery;
pub use editing::mutate::{mutate, mutate_against};
pub use editing::mutation::{Fate, Mutant, Mutation};
pub use editing::repair::{repair, repair_against};
pub use finding::bounds::Bounds;
pub use finding::find::{find, find_against};
pub use finding::window::Window;
pub use harness::Harness;
pub use options::Options;
pub use proving::prove;
pub use report::{Breach, Case, Effect, Proof, Verdict, Visit, Witness};
