//! Circuits as a source: all small ones, random ones, and the steps by which one shrinks.

mod copying;
mod enumeration;
mod random;
mod shrinking;

use super::Setups;
use crate::Random;
use crate::check::source::grown_size;
use crate::check::{Enumeration, Source};
use crate::games::{Circuit, Setup};
use crate::reduce::Claim;

pub(super) use shrinking::simpler_circuits;

/// The size of the circuits that are far too large to solve.
const LARGE_VARIABLES: f64 = 40.0;
const LARGE_GATES: f64 = 300.0;

impl Setups {
    pub(super) fn smallest_circuits(&self) -> Enumeration<Setup> {
        const GATES: usize = 6;
        let fits = |circuit: &Circuit| {
            (self.min_vertices..=self.max_vertices).contains(&circuit.variables().count())
        };
        let circuits = enumeration::up_to(GATES).into_iter().filter(fits);
        let mut size = format!("{GATES} gates");
        if self.min_vertices > 0 || self.max_vertices < GATES / 2 {
            size += &format!(", with {} to {} variables", self.min_vertices, self.max_vertices);
        }
        Enumeration::new(circuits.flat_map(|circuit| self.admit(circuit.into())).collect(), size)
    }

    pub(super) fn random_circuit(&self, random: &mut Random, growth: f64) -> Option<Setup> {
        let fewest = self.min_vertices.max(1).min(self.max_vertices);
        let variables = grown_size(random, growth, fewest, self.max_vertices);
        let most_forks = 2 + (variables as f64 * growth.min(1.0)) as usize;
        let forks = random.between(0, most_forks).max(random.between(0, most_forks));
        self.circuit_of(random, variables, forks)
    }

    /// With this share of 40 variables and 300 gates, or a few gates more.
    pub(super) fn large_circuit(&self, random: &mut Random, share: f64) -> Option<Setup> {
        let variables = ((LARGE_VARIABLES * share).ceil() as usize).max(self.min_vertices).max(1);
        // Each variable and each fork comes with one gate that takes a wire away.
        let forks = ((LARGE_GATES * share / 2.0).ceil() as usize).saturating_sub(variables);
        self.circuit_of(random, variables, forks)
    }

    fn circuit_of(&self, random: &mut Random, variables: usize, forks: usize) -> Option<Setup> {
        let must_be_planar = self.require.contains(&Claim::Planar);
        let shape = random::Shape { must_be_planar, must_be_simple: self.must_be_simple() };
        Some(shape.circuit(random, variables, forks)?.into())
    }
}
