//! The shipped sources under one type.

use super::{Enumeration, Formulas, PositiveCnfs, Setups, Source};
use crate::check::structure::{is_about_play, require_all};
use crate::game::AnyGame;
use crate::games::Setup;
use crate::reduce::{AnyInstance, Claim, Instance};
use crate::{Error, Limits, Random, Result};

/// Any shipped [`Source`], for an [`AnyReduction`](crate::reduce::AnyReduction).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum AnySource {
    /// Quantified formulas.
    Formulas(Formulas),
    /// CNFs without negations.
    PositiveCnfs(PositiveCnfs),
    /// The boards of a game.
    Boards(Setups),
}

impl AnySource {
    /// The boards of this one's game that meet those of the claims that it does.
    pub(in crate::check) fn around(setup: &Setup, mut claims: Vec<Claim>) -> Self {
        claims.retain(|claim| {
            !is_about_play(claim)
                && !matches!(claim, Claim::Size(_) | Claim::Area(_) | Claim::Assumptions)
                && require_all(std::slice::from_ref(claim), setup, &[]).is_ok()
        });
        Self::Boards(Setups {
            misere: setup.is_misere(),
            require: claims,
            ..Setups::new(setup.ruleset())
        })
    }
}

/// Runs `$body` on the source inside, with `$variant` for that of [`AnyInstance`] which it holds.
macro_rules! on_source {
    ($any:expr, |$source:ident, $variant:ident| $body:expr) => {
        match $any {
            AnySource::Formulas($source) => {
                use AnyInstance::Formula as $variant;
                $body
            }
            AnySource::PositiveCnfs($source) => {
                use AnyInstance::PositiveCnf as $variant;
                $body
            }
            AnySource::Boards($source) => {
                use AnyInstance::Board as $variant;
                $body
            }
        }
    };
}

fn misfit() -> Error {
    Error::new("the instance is of another source")
}

impl Source for AnySource {
    type Instance = AnyInstance;

    fn enumerate(&self) -> Enumeration<AnyInstance> {
        on_source!(self, |source, Own| {
            let Enumeration { instances, size } = source.enumerate();
            Enumeration::new(instances.into_iter().map(Own).collect(), size)
        })
    }

    fn generate(&self, random: &mut Random, growth: f64) -> Option<AnyInstance> {
        on_source!(self, |source, Own| source.generate(random, growth).map(Own))
    }

    fn parse(&self, text: &str) -> Result<AnyInstance> {
        on_source!(self, |source, Own| source.parse(text).map(Own))
    }

    fn full_size(&self) -> Vec<(&'static str, usize)> {
        match self {
            Self::Formulas(source) => source.full_size(),
            Self::PositiveCnfs(source) => source.full_size(),
            Self::Boards(source) => source.full_size(),
        }
    }

    fn shrink<'a>(&'a self, any: &'a AnyInstance) -> Box<dyn Iterator<Item = AnyInstance> + 'a> {
        on_source!(self, |source, Own| match any {
            Own(instance) => Box::new(source.shrink(instance).map(Own)),
            _ => Box::new(std::iter::empty()),
        })
    }

    fn decide(&self, any: &AnyInstance, limits: &Limits) -> Result<Option<bool>> {
        on_source!(self, |source, Own| match any {
            Own(instance) => source.decide(instance, limits),
            _ => Err(misfit()),
        })
    }

    fn admit(&self, any: AnyInstance) -> Result<AnyInstance> {
        on_source!(self, |source, Own| match any {
            Own(instance) => source.admit(instance).map(Own),
            _ => Err(misfit()),
        })
    }

    fn game(&self, any: &AnyInstance) -> Result<Option<AnyGame>> {
        on_source!(self, |source, Own| match any {
            Own(instance) => source.game(instance),
            _ => Err(misfit()),
        })
    }

    fn measures(&self, any: &AnyInstance) -> Vec<(&'static str, usize)> {
        on_source!(self, |source, Own| match any {
            Own(instance) => source.measures(instance),
            _ => any.sizes(),
        })
    }
}
