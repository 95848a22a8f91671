//! Quantified Boolean formulas in prenex CNF: their syntaxes, and the evaluator.

mod circuit;
mod eval;
mod formula;
mod positive;
mod qcir;
mod qdimacs;
mod read;
mod readable;
mod show;
mod tidy;

pub use eval::{Evaluation, evaluate};
pub use formula::{Formula, Literal, Quantifier};
pub(crate) use formula::{distinct_literals, normal_clause};
pub use positive::PositiveCnf;

#[doc(hidden)]
pub use self::eval::try_evaluate;
