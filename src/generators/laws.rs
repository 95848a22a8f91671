//! quickcheck's `Arbitrary`, by the same generators and shrinking steps as `check`.

use quickcheck::{Arbitrary, Gen};

use crate::Random;
use crate::check::{Formulas, Setups, Source};
use crate::game::{Board, Rules};
use crate::qbf::Formula;

fn generated<S: Source>(source: &S, generator: &mut Gen) -> S::Instance {
    let mut random = Random::new(u64::arbitrary(generator), u64::arbitrary(generator));
    loop {
        let growth = (generator.size() as f64 / 100.0).min(1.0);
        if let Some(instance) = source.generate(&mut random, growth) {
            return instance;
        }
    }
}

impl Arbitrary for Formula {
    fn arbitrary(generator: &mut Gen) -> Self {
        generated(&Formulas::default(), generator)
    }

    fn shrink(&self) -> Box<dyn Iterator<Item = Self>> {
        Box::new(Formulas::default().shrink(self).collect::<Vec<_>>().into_iter())
    }
}

impl Arbitrary for Board {
    fn arbitrary(generator: &mut Gen) -> Self {
        let rules = Rules::ALL[usize::arbitrary(generator) % Rules::ALL.len()];
        let max_vertices = if rules.deletes_edges() { 4 } else { 8 };
        let source = Setups { max_vertices, ..Setups::new(rules.into()) };
        generated(&source, generator).token_board().expect("the source is a token game")
    }

    fn shrink(&self) -> Box<dyn Iterator<Item = Self>> {
        let simpler: Vec<Self> = Setups::new(self.rules.into())
            .shrink(&self.clone().into())
            .filter_map(|setup| setup.token_board())
            .collect();
        Box::new(simpler.into_iter())
    }
}
