//! Formulas and boards for property tests and fuzzers, each library behind the feature of its name.
//!
//! - `proptest`: the strategies in this module.
//! - `quickcheck` and `arbitrary`: `Arbitrary` for [`Formula`](crate::qbf::Formula) and for
//!   [`Board`](crate::game::Board). `arbitrary` also gives a
//!   [`RulesBoard`](crate::games::RulesBoard). A board is always valid, and small enough for the plain solver.

#[cfg(feature = "arbitrary")]
mod bytes;
#[cfg(feature = "quickcheck")]
mod laws;
#[cfg(any(feature = "arbitrary", feature = "proptest"))]
mod parts;
mod rules;
#[cfg(feature = "proptest")]
mod strategies;

#[cfg(feature = "proptest")]
pub use strategies::{any_board, boards, formulas};

#[doc(hidden)]
pub use self::rules::{endless_rules, random_rules};
