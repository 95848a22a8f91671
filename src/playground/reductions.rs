//! The reductions that the Formula view offers.

use std::sync::Arc;

use crate::check::{AnySource, Formulas, any_source};
use crate::gadget::Gadgets;
use crate::qbf::Formula;
use crate::reduce::{AnyReduction, Instance, OutcomeMap, Recipe, Reduced, SourceKind};
use crate::{Error, Result};

type Admit = Box<dyn Fn(&Formula) -> Result<Formula> + Send + Sync>;
type Reduce = Arc<dyn Fn(&Formula) -> Result<Reduced> + Send + Sync>;

/// A reduction in the Formula view.
pub(super) struct Offered {
    pub(super) name: String,
    pub(super) summary: &'static str,
    pub(super) caveat: Option<String>,
    pub(super) outcomes: OutcomeMap,
    /// Whether it lays its boards out on a lattice, which takes long and cannot be cancelled.
    pub(super) is_slow: bool,
    /// Brings a formula into the shape that the reduction expects, and keeps its truth.
    pub(super) admit: Admit,
    pub(super) reduce: Reduce,
}

impl Offered {
    /// The shipped reductions from QBF, which take a formula of any shape.
    pub(super) fn shipped() -> Vec<Self> {
        let shipped = Recipe::ALL.iter().filter(|recipe| recipe.source() == SourceKind::Qbf);
        let offered = |recipe: &Recipe| Self {
            admit: Box::new(|formula| Ok(formula.clone())),
            ..Self::of(
                recipe.reduction(&Gadgets::default()),
                any_source(Formulas::default()),
                recipe.summary(),
            )
        };
        shipped.map(offered).collect()
    }

    pub(super) fn of(reduction: AnyReduction, source: AnySource, summary: &'static str) -> Self {
        let admit = move |formula: &Formula| {
            let instance = source.admit(formula.clone().into())?;
            instance
                .as_formula()
                .cloned()
                .ok_or_else(|| Error::new("this reduction takes no formulas"))
        };
        Self {
            name: reduction.name().to_owned(),
            summary,
            caveat: reduction.caveat().map(str::to_owned),
            outcomes: reduction.outcomes(),
            is_slow: reduction.claims().iter().any(|claim| claim.property() == "lattice"),
            admit: Box::new(admit),
            reduce: Arc::new(move |formula| reduction.reduce(&formula.clone().into())),
        }
    }
}
