//! Finds the bug in a game-hardness proof: reduces many instances to a game, solves both, and demands
//! that they agree.
//!
//! State a game as a [`games::Ruleset`] or a [`games::RulesBoard`], implement [`reduce::Reduction`], and
//! call [`check::check`] in a test. Formulas are in [`qbf`], graphs in [`diagram`], and proofs about
//! single gadgets in [`prove`]. A board file is read as a [`games::Setup`], with [`str::parse`].
//!
//! These pages show the whole interface. What they hide is there for the command and the Python
//! package, and may change.
//!
//! Without its default features, the crate leaves out the command line's dependencies.
//!
//! ```toml
//! [dependencies]
//! reductio = { path = "../reductio", default-features = false }
//! ```
//!
//! # A game and a reduction of your own
//!
//! A game on graphs is one function, from a board to its facts and moves. That is all that the
//! solvers, certificates, pictures and the source of boards need. Here a move takes an edge and deletes
//! both its ends, which is Node Kayles on the line graph.
//!
//! ```rust
//! use reductio::Result;
//! use reductio::check::{Options, Setups, check};
//! use reductio::game::{AnyGame, MoveRule};
//! use reductio::games::{RulesBoard, Ruleset, Setup};
//! use reductio::reduce::{Reduced, Reduction};
//!
//! const ARC_KAYLES: Ruleset = Ruleset::new("arc-kayles", |setup| {
//!     let mut rules = RulesBoard::new();
//!     let present = rules.deletable_vertices(setup.graph());
//!     for (number, &(a, b)) in setup.graph().edges().iter().enumerate() {
//!         let ends = [present[a], present[b]];
//!         rules.add_move(format!("e{number}"), MoveRule::by_either().needs(ends).removes(ends))?;
//!     }
//!     Ok(rules)
//! });
//!
//! struct LineGraph;
//!
//! impl Reduction for LineGraph {
//!     type Instance = Setup;
//!     type Game = AnyGame;
//!
//!     fn name(&self) -> &str {
//!         "line-graph"
//!     }
//!     fn reduce(&self, source: &Setup) -> Result<Reduced> {
//!         let edges = source.graph().edges();
//!         let mut board = Setup::new(Ruleset::NODE_KAYLES);
//!         for (number, &(a, b)) in edges.iter().enumerate() {
//!             board.graph_mut().add_vertex(format!("e{number}"));
//!             for (earlier, &(c, d)) in edges[..number].iter().enumerate() {
//!                 if [c, d].contains(&a) || [c, d].contains(&b) {
//!                     board.graph_mut().add_edge(earlier, number);
//!                 }
//!             }
//!         }
//!         Reduced::from_board(board)
//!     }
//! }
//!
//! // In your crate, make this a #[test].
//! fn main() {
//!     let source = Setups::new(ARC_KAYLES);
//!     check(&source, &LineGraph, &Options::with_cases(200)).unwrap().assert_agreed();
//! }
//! ```
//!
//! - **Sources.** `Formulas::default()` is any prenex CNF, and `Formulas::tidy()` what most proofs assume.
//!   `PositiveCnfs` and `Setups` are the others. Their fields, and those of `Options`, match the
//!   flags of `reductio check`. For a family of your own, implement `Source` and `Instance`.
//! - **Targets.** `Reduced::from_board` takes a `Setup` of any ruleset, or a `RulesBoard`.
//! - **Examples.** Each file of `src/reduce/catalogue/` is a [`reduce::Recipe`]. Apart from those to
//!   Slime Trail and from QBF to edge geography, they compile in your crate, with `reductio::` for `crate::`.
//! - **Claims** come from `Reduction::claims`, and what each result should give from `Reduction::outcomes`.
//! - **Puzzles** are a [`games::Puzzle`]. Any other game that can loop gives the result of that by `set_endless`.
//! - **Rules that no list can state.** Implement `Game`, and return `Reduced::new`. Such a game gets the memo
//!   solver, unless it also implements `Items`, which says what a move needs and uses up.
//!
//! # Property tests and fuzzing
//!
//! `check::examine` is the comparison for one instance; `assert_no_violation` turns its findings into a
//! panic. Three features supply instances for it:
//!
//! | Feature | Gives |
//! |---|---|
//! | `proptest` | the strategies `generators::formulas`, `boards` and `any_board` |
//! | `quickcheck` | `Arbitrary` for `Formula` and `Board`, with the shrinking steps of `check` |
//! | `arbitrary` | `Arbitrary` for `Formula`, `Board` and `RulesBoard`, for libFuzzer |
//!
//! `tests/agreement.rs` and `fuzz/` use them in this way.

// The command line names the library as any other user does.
#[cfg(feature = "cli")]
extern crate self as reductio;

#[doc(hidden)]
pub mod certificate;
pub mod check;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
pub mod diagram;
mod error;
#[doc(hidden)]
pub mod files;
pub mod gadget;
pub mod game;
pub mod games;
#[cfg(any(feature = "arbitrary", feature = "proptest", feature = "quickcheck"))]
pub mod generators;
mod json;
mod latex;
mod limits;
#[cfg(feature = "playground")]
#[doc(hidden)]
pub mod playground;
pub mod prove;
pub mod qbf;
mod random;
pub mod reduce;
pub mod solve;
#[doc(hidden)]
pub mod view;

pub use error::{ENDLESS_HINT, Error, ErrorKind, Result};
pub use limits::Limits;
pub use random::Random;
