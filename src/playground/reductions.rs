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
            let admitted = instance.as_formula().cloned();
            let admitted =
                admitted.ok_or_else(|| Error::new("this reduction takes no formulas"))?;
            Ok(with_names_of(formula, admitted))
        };
        Self {
            name: reduction.name().to_owned(),
            summary,
            caveat: reduction.caveat().map(str::to_owned),
            outcomes: reduction.outcomes(),
            is_slow: reduction.claims().iter().any(|claim| claim.property() == "lattice"),
            admit: Box::new(admit),
            reduce: Arc::new(move |formula| {
                // A program that runs on would answer as it did before the user mended it.
                reduction.restart();
                reduction.reduce(&formula.clone().into())
            }),
        }
    }
}

/// A padded formula, with the names that its variables had before. Padding keeps their order, and
/// puts each at the first place with its quantifier.
fn with_names_of(original: &Formula, padded: Formula) -> Formula {
    let names: Vec<_> = (0..original.prefix().len()).map(|place| original.name(place)).collect();
    let mut spare = (1..).map(|number| format!("pad{number}")).filter(|name| !names.contains(name));
    let mut waiting = original.prefix().iter().zip(&names).peekable();
    let mut name = |quantifier| match waiting.next_if(|&(next, _)| next == quantifier) {
        Some((_, name)) => name.clone(),
        None => spare.next().expect("numbers do not end"),
    };
    let padded_names = padded.prefix().iter().map(&mut name).collect();
    if waiting.peek().is_none() { padded.named(padded_names) } else { padded }
}
