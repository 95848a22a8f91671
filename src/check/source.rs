//! Sources: the families of instances that a reduction is checked on.

mod any;
mod formula_shape;
mod formula_shrinking;
mod formulas;
mod positive;
mod setups;

pub use any::AnySource;
pub(crate) use any::{DynSource, any_source};
pub use formula_shape::{Formulas, Parity, Prefix};
pub use positive::PositiveCnfs;
pub use setups::Setups;

use crate::game::AnyGame;
use crate::reduce::Instance;
use crate::{Limits, Random, Result};

/// A family of instances that can be enumerated, generated, shrunk and decided.
pub trait Source: Sync {
    /// What the family holds.
    type Instance: Instance;

    /// Every instance up to a small size, smallest first. A few hundred is a good number.
    fn enumerate(&self) -> Enumeration<Self::Instance>;

    /// A random instance, or `None` if this attempt missed the family. `growth` runs from 0, for
    /// small instances, to 1, for those up to the full size. Where sizes are chosen by node counts, a
    /// fast game gets up to 2, for instances beyond the full size; a source may treat that as 1.
    fn generate(&self, random: &mut Random, growth: f64) -> Option<Self::Instance>;

    /// An instance far too large for a solver, which [`decide`](Self::decide) still answers quickly, if
    /// the family has such. It has this `share`, from 0 to 1, of the largest size.
    fn generate_large(&self, _random: &mut Random, _share: f64) -> Option<Self::Instance> {
        None
    }

    /// The members of the family that are one step simpler, boldest step first. Steps must not go in circles.
    fn shrink<'a>(
        &'a self,
        instance: &'a Self::Instance,
    ) -> Box<dyn Iterator<Item = Self::Instance> + 'a>;

    /// Whether an instance is true, or `None` at a limit.
    fn decide(&self, instance: &Self::Instance, limits: &Limits) -> Result<Option<bool>>;

    /// The instance's game, if it is a board. Its result then counts, so a tie is told from a loss.
    fn game(&self, _instance: &Self::Instance) -> Result<Option<AnyGame>> {
        Ok(None)
    }

    /// An instance's measures for the report, the main one first.
    fn measures(&self, instance: &Self::Instance) -> Vec<(&'static str, usize)> {
        instance.sizes()
    }

    /// The measures that generated instances should reach.
    fn full_size(&self) -> Vec<(&'static str, usize)> {
        Vec::new()
    }

    /// Reads a user's file or a corpus entry's instance.
    fn parse(&self, text: &str) -> Result<Self::Instance> {
        Self::Instance::parse(text)
    }

    /// Brings a user's instance into the family, keeping its truth, or says why it cannot be.
    fn admit(&self, instance: Self::Instance) -> Result<Self::Instance> {
        Ok(instance)
    }
}

/// All the small instances of a family.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Enumeration<I> {
    /// The instances.
    pub instances: Vec<I>,
    /// The size covered, to follow "up to", as in `2 variables and 2 clauses`.
    pub size: String,
}

impl<I> Enumeration<I> {
    /// These instances, which are all that there are up to `size`.
    pub fn new(instances: Vec<I>, size: impl Into<String>) -> Self {
        Self { instances, size: size.into() }
    }

    /// The fullest of several enumerations that still leaves most cases to the generator.
    fn fullest(tiers: impl Iterator<Item = (impl Iterator<Item = I>, String)>) -> Self {
        const BUDGET: usize = 300;
        let tiers =
            tiers.map(|(instances, size)| Self::new(instances.take(BUDGET + 1).collect(), size));
        let affordable = tiers.filter(|tier| tier.instances.len() <= BUDGET);
        affordable
            .reduce(
                |best, tier| if tier.instances.len() > best.instances.len() { tier } else { best },
            )
            .unwrap_or_else(|| Self::new(Vec::new(), ""))
    }
}

/// A size that grows with `growth`, and leans to the large end. At 1 it is up to `full`, and at 2 up
/// to 8/3 of that, so 12 becomes 32.
fn grown_size(random: &mut Random, growth: f64, smallest: usize, full: usize) -> usize {
    let (least, most) = if growth > 1.0 {
        (full, full + (full as f64 * (growth - 1.0) * 5.0 / 3.0).round() as usize)
    } else {
        let start = smallest.max(3).min(full);
        (smallest, start + ((full - start) as f64 * growth.max(0.0)).round() as usize)
    };
    random.between(least, most).max(random.between(least, most))
}

/// Runs of places in a list: halves first, then quarters, and so on down to single places.
fn runs(count: usize) -> impl Iterator<Item = std::ops::Range<usize>> {
    let lengths = std::iter::successors(Some(count.div_ceil(2).max(1)), |&length| {
        (length > 1).then_some(length.div_ceil(2))
    });
    lengths.flat_map(move |length| {
        (0..count).step_by(length).map(move |start| start..count.min(start + length))
    })
}

/// `items` without one of their [`runs`].
fn without_runs<T: Clone>(items: &[T]) -> impl Iterator<Item = Vec<T>> {
    runs(items.len()).map(|run| [&items[..run.start], &items[run.end..]].concat())
}
