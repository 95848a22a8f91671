//! The cases of a run. Case i depends on the seed and on i, and on nothing else.

use std::time::{Duration, Instant};

use itertools::Itertools;

use super::{Counterexample, DynSource, Enumeration, Options, Origin};
use crate::reduce::{AnyInstance, Claim, DynReduction, Instance};
use crate::{Error, Limits, Random, Result};

/// The random cases over which instances grow to their full size.
const RAMP: u64 = 300;

#[derive(Clone)]
pub(super) struct Case {
    pub(super) origin: Origin,
    pub(super) number: u64,
    pub(super) file: Option<String>,
    pub(super) instance: AnyInstance,
}

impl Case {
    /// The case as a counterexample, with nothing shrunk or proved.
    pub(super) fn refuting(&self, property: &str, message: String) -> Counterexample {
        Counterexample {
            origin: self.origin,
            case: self.number,
            file: self.file.clone(),
            ..Counterexample::new(property, &self.instance, message)
        }
    }
}

pub(super) struct Cases<'a> {
    source: &'a DynSource<'a>,
    given: Vec<(String, AnyInstance)>,
    pub(super) smallest: Enumeration<AnyInstance>,
    pub(super) count: u64,
    /// Whether some are too large to solve, and left to the claim `gates`.
    has_large: bool,
}

/// Reads a user's instance, and brings it into the source's shape.
pub(super) fn admitted(source: &DynSource, file: &str, text: &str) -> Result<AnyInstance> {
    source
        .parse(text)
        .and_then(|instance| source.admit(instance))
        .map_err(|error| error.in_file(file))
}

impl<'a> Cases<'a> {
    pub(super) fn new(
        source: &'a DynSource<'a>,
        reduction: &DynReduction,
        options: &Options,
    ) -> Result<Self> {
        let given: Vec<_> = options
            .instances
            .iter()
            .map(|(file, text)| Ok((file.clone(), admitted(source, file, text)?)))
            .collect::<Result<_>>()?;
        let count = if given.is_empty() { options.cases } else { given.len() as u64 };
        let smallest = if given.is_empty() && count > 0 {
            source.enumerate()
        } else {
            Enumeration::new(Vec::new(), "")
        };
        let has_gates = reduction.claims().iter().chain(&options.require).contains(&Claim::Gates);
        let has_large = has_gates
            && options.then.is_empty()
            && given.is_empty()
            && source.generate_large(&mut Random::new(0, 0), 0.0).is_some();
        Ok(Self { source, given, smallest, count, has_large })
    }

    /// The number of the first case that is drawn at random, large ones aside.
    pub(super) fn first_drawn(&self) -> u64 {
        (self.given.len() + self.smallest.instances.len()) as u64
    }

    /// Whether there are cases after those over which instances grow.
    pub(super) fn reach_full_size(&self) -> bool {
        self.count > self.first_drawn() + RAMP
    }

    /// The case, if it is one of those that are far too large to solve. They are dear, so they thin out:
    /// their numbers are the fourth powers from 16 on.
    pub(super) fn large(&self, number: u64, random: &mut Random) -> Option<Case> {
        if self.place(number + 1) > self.place(number) {
            return None;
        }
        let instance = self.source.generate_large(random, 1.0)?;
        Some(Case { origin: Origin::Random, number, file: None, instance })
    }

    /// How many of the cases before this one are not large.
    fn place(&self, number: u64) -> u64 {
        let powers = number.saturating_sub(1).isqrt().isqrt().saturating_sub(1);
        if self.has_large { number - powers } else { number }
    }

    pub(super) fn is_drawn(&self, number: u64) -> bool {
        self.place(number) >= self.first_drawn()
    }

    /// A case that is drawn at random has grown no further than `most`.
    pub(super) fn get(
        &self,
        number: u64,
        random: &mut Random,
        most: f64,
        limits: &Limits,
    ) -> Result<Case> {
        let index = usize::try_from(self.place(number)).unwrap_or(usize::MAX);
        let (origin, file, instance) =
            match (self.given.get(index), self.smallest.instances.get(index)) {
                (Some((file, instance)), _) => {
                    (Origin::Formula, Some(file.clone()), instance.clone())
                }
                (_, Some(instance)) => (Origin::Exhaustive, None, instance.clone()),
                _ => {
                    let ramp = (self.place(number) - self.first_drawn()) as f64 / RAMP as f64;
                    let growth = if ramp < 1.0 { ramp.min(most) } else { most };
                    (Origin::Random, None, draw(self.source, random, growth, limits)?)
                }
            };
        Ok(Case { origin, number, file, instance })
    }
}

/// Aims at true or at false by a toss, so that neither is rare in a run or in any shard of it.
pub(super) fn draw(
    source: &DynSource,
    random: &mut Random,
    growth: f64,
    limits: &Limits,
) -> Result<AnyInstance> {
    const ATTEMPTS: usize = 2000;
    const CANDIDATES: usize = 30;
    // A short timeout should not change which cases are drawn.
    let patience = limits.timeout.map(|timeout| timeout.max(Duration::from_secs(2)));
    let started = Instant::now();
    let aim = random.one_in(2);
    let (mut last, mut candidates, mut total_size) = (None, 0, 0);
    for attempt in 0..ATTEMPTS {
        if limits.is_cancelled() || patience.is_some_and(|patience| started.elapsed() > patience) {
            return last.ok_or_else(|| Error::new(
                "no instance of the source's shape came up in time: loosen the shape, ask for smaller instances, or raise --timeout",
            ));
        }
        // A narrow shape may have no small members, so attempts that miss it grow.
        let grown = (growth + (attempt / 100) as f64 / 10.0).min(1.0).max(growth);
        let Some(candidate) = source.generate(random, grown) else { continue };
        let size = total_of_sizes(&candidate);
        (candidates, total_size) = (candidates + 1, total_size + size);
        // A node of a large instance takes longer, so it gets fewer.
        let max_nodes = Some(20_000_000 / size.max(200));
        let quick = Limits { max_nodes, timeout: patience, memory: 16 << 20, ..limits.clone() };
        let truth = source.decide(&candidate, &quick)?;
        let is_last = candidates == CANDIDATES || total_size > 10_000;
        if is_last || truth.is_none_or(|truth| truth == aim) {
            return Ok(candidate);
        }
        last = Some(candidate);
    }
    last.ok_or_else(|| Error::new(format!("no instance of the source's shape came up in {ATTEMPTS} attempts: loosen the shape, or allow larger instances")))
}

pub(super) fn total_of_sizes(instance: &AnyInstance) -> u64 {
    instance.sizes().iter().map(|&(_, size)| size as u64).sum()
}
