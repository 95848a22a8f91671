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

/// Runs `$body` on the source inside, with `$wrap` for making its instances into any.
macro_rules! on_source {
    ($any:expr, |$source:ident, $wrap:ident| $body:expr) => {
        match $any {
            AnySource::Formulas($source) => {
                let $wrap = AnyInstance::Formula;
                $body
            }
            AnySource::PositiveCnfs($source) => {
                let $wrap = AnyInstance::PositiveCnf;
                $body
            }
            AnySource::Boards($source) => {
                let $wrap = AnyInstance::Board;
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
        on_source!(self, |source, wrap| {
            let Enumeration { instances, size } = source.enumerate();
            Enumeration::new(instances.into_iter().map(wrap).collect(), size)
        })
    }

    fn generate(&self, random: &mut Random, growth: f64) -> Option<AnyInstance> {
        on_source!(self, |source, wrap| source.generate(random, growth).map(wrap))
    }

    fn parse(&self, text: &str) -> Result<AnyInstance> {
        on_source!(self, |source, wrap| source.parse(text).map(wrap))
    }

    fn full_size(&self) -> Vec<(&'static str, usize)> {
        on_source!(self, |source, _wrap| source.full_size())
    }

    fn shrink<'a>(
        &'a self,
        instance: &'a AnyInstance,
    ) -> Box<dyn Iterator<Item = AnyInstance> + 'a> {
        match (self, instance) {
            (Self::Formulas(source), AnyInstance::Formula(formula)) => {
                Box::new(source.shrink(formula).map(AnyInstance::Formula))
            }
            (Self::PositiveCnfs(source), AnyInstance::PositiveCnf(formula)) => {
                Box::new(source.shrink(formula).map(AnyInstance::PositiveCnf))
            }
            (Self::Boards(source), AnyInstance::Board(setup)) => {
                Box::new(source.shrink(setup).map(AnyInstance::Board))
            }
            _ => Box::new(std::iter::empty()),
        }
    }

    fn decide(&self, instance: &AnyInstance, limits: &Limits) -> Result<Option<bool>> {
        match (self, instance) {
            (Self::Formulas(source), AnyInstance::Formula(formula)) => {
                source.decide(formula, limits)
            }
            (Self::PositiveCnfs(source), AnyInstance::PositiveCnf(formula)) => {
                source.decide(formula, limits)
            }
            (Self::Boards(source), AnyInstance::Board(setup)) => source.decide(setup, limits),
            _ => Err(misfit()),
        }
    }

    fn admit(&self, instance: AnyInstance) -> Result<AnyInstance> {
        match (self, instance) {
            (Self::Formulas(source), AnyInstance::Formula(formula)) => {
                source.admit(formula).map(AnyInstance::Formula)
            }
            (Self::PositiveCnfs(source), AnyInstance::PositiveCnf(formula)) => {
                source.admit(formula).map(AnyInstance::PositiveCnf)
            }
            (Self::Boards(source), AnyInstance::Board(setup)) => {
                source.admit(setup).map(AnyInstance::Board)
            }
            _ => Err(misfit()),
        }
    }

    fn game(&self, instance: &AnyInstance) -> Result<Option<AnyGame>> {
        match instance {
            AnyInstance::Board(setup) => setup.game().map(Some),
            _ => Ok(None),
        }
    }

    fn measures(&self, instance: &AnyInstance) -> Vec<(&'static str, usize)> {
        match (self, instance) {
            (Self::Formulas(source), AnyInstance::Formula(formula)) => source.measures(formula),
            (Self::PositiveCnfs(source), AnyInstance::PositiveCnf(formula)) => {
                source.measures(formula)
            }
            _ => instance.sizes(),
        }
    }
}
