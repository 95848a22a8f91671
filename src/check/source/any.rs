//! The erased form of sources, which is the one that a run sees.

use std::ops::Deref;
use std::sync::Arc;

use super::{Enumeration, Source};
use crate::game::AnyGame;
use crate::reduce::{AnyInstance, Erased};
use crate::{Limits, Random, Result};

/// A source of any instances.
pub(crate) type DynSource<'a> = dyn Source<Instance = AnyInstance> + 'a;

/// A shared source for an [`AnyReduction`](crate::reduce::AnyReduction).
pub type AnySource = Arc<dyn Source<Instance = AnyInstance> + Send>;

pub(crate) fn any_source(source: impl Source + Send + 'static) -> AnySource {
    Arc::new(Erased(Box::new(source)))
}

impl<P: Deref<Target: Source> + Sync> Source for Erased<P> {
    type Instance = AnyInstance;

    fn enumerate(&self) -> Enumeration<AnyInstance> {
        let Enumeration { instances, size } = self.0.enumerate();
        Enumeration::new(instances.into_iter().map(AnyInstance::new).collect(), size)
    }

    fn generate(&self, random: &mut Random, growth: f64) -> Option<AnyInstance> {
        self.0.generate(random, growth).map(AnyInstance::new)
    }

    fn generate_large(&self, random: &mut Random, share: f64) -> Option<AnyInstance> {
        self.0.generate_large(random, share).map(AnyInstance::new)
    }

    fn shrink<'a>(
        &'a self,
        instance: &'a AnyInstance,
    ) -> Box<dyn Iterator<Item = AnyInstance> + 'a> {
        let steps = instance.typed().into_iter().flat_map(|typed| self.0.shrink(typed));
        Box::new(steps.map(AnyInstance::new))
    }

    fn decide(&self, instance: &AnyInstance, limits: &Limits) -> Result<Option<bool>> {
        self.0.decide(instance.typed()?, limits)
    }

    fn game(&self, instance: &AnyInstance) -> Result<Option<AnyGame>> {
        self.0.game(instance.typed()?)
    }

    fn measures(&self, instance: &AnyInstance) -> Vec<(&'static str, usize)> {
        instance.typed().map(|typed| self.0.measures(typed)).unwrap_or_default()
    }

    fn full_size(&self) -> Vec<(&'static str, usize)> {
        self.0.full_size()
    }

    fn parse(&self, text: &str) -> Result<AnyInstance> {
        self.0.parse(text).map(AnyInstance::new)
    }

    fn admit(&self, instance: AnyInstance) -> Result<AnyInstance> {
        self.0.admit(Clone::clone(instance.typed()?)).map(AnyInstance::new)
    }
}
