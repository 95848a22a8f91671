//! Choosing and narrowing a source, by the values of `check`'s flags.

use std::ops::RangeInclusive;

use crate::check::structure::is_about_play;
use crate::check::{AnySource, Formulas, Parity, PositiveCnfs, Prefix, Setups, any_source};
use crate::games::Setup;
use crate::reduce::{Claim, SourceKind};
use crate::{Error, Result};

/// The most variables, vertices or literals in a clause that can be asked of a generator. Generating
/// cannot be cut short, and beyond this it would outlast a short timeout.
const LARGEST_GENERATED: usize = 1000;

/// The flags that choose and narrow the source. What is `None` stays as is usual for the reduction.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct SourceChoice {
    /// `--source`: what the user's own reduction starts from.
    pub kind: Option<SourceKind>,
    /// `--misere`
    pub misere: bool,
    /// `--source-require`
    pub require: Vec<Claim>,
    /// `--min-vars`
    pub min_vars: Option<usize>,
    /// `--max-vars`. Without it, sizes are chosen by node counts.
    pub max_vars: Option<usize>,
    /// `--width`
    pub width: Option<RangeInclusive<usize>>,
    /// `--prefix`
    pub prefix: Option<Prefix>,
    /// `--parity`
    pub parity: Option<Parity>,
    /// `--clauses`
    pub clauses: Option<Clauses>,
    /// `--max-occurrences`
    pub max_occurrences: Option<usize>,
}

/// The clauses allowed. Read this, as `any` or `tidy`, with [`str::parse`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Clauses {
    /// Empty and repeated literals too, and none at all.
    Any,
    /// At least one clause, none empty, and no variable twice in one.
    Tidy,
}

impl std::str::FromStr for Clauses {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let choices = [("any", Self::Any), ("tidy", Self::Tidy)];
        Ok(Error::choose("kind of clause", name, choices, |choice| choice.0)?.1)
    }
}

impl SourceChoice {
    /// Reads a width such as `3`, or a range such as `2-3`.
    pub fn parse_width(text: &str) -> Result<RangeInclusive<usize>> {
        let (least, most) = text.split_once('-').unwrap_or((text, text));
        let ends = least.parse::<u16>().ok().zip(most.parse::<u16>().ok());
        ends.map(|(least, most)| least.into()..=most.into())
            .filter(|range| !range.is_empty())
            .ok_or_else(|| Error::new("expected a width such as 3, or a range such as 2-3"))
    }

    /// The source for a reduction of the user's own, which gets tidy formulas by default.
    pub fn for_own_reduction(&self) -> Result<AnySource> {
        self.source(self.kind.unwrap_or_default(), Formulas::tidy(), None)
    }

    pub(super) fn narrows_formulas(&self) -> bool {
        self.width.is_some()
            || self.prefix.is_some()
            || self.parity.is_some()
            || self.clauses.is_some()
            || self.max_occurrences.is_some()
    }

    /// `shape` and `usual_size` are what the reduction has by default.
    pub(super) fn source(
        &self,
        kind: SourceKind,
        shape: Formulas,
        usual_size: Option<usize>,
    ) -> Result<AnySource> {
        self.refuse_if_too_large(kind)?;
        self.refuse_idle_claims(kind)?;
        Ok(match kind {
            SourceKind::Qbf => {
                let usual_size = usual_size.unwrap_or(shape.max_vars);
                any_source(self.formulas(shape, usual_size)?)
            }
            SourceKind::Sat => {
                let shape =
                    Formulas { prefix: Prefix::Existential, width: 3..=3, ..Formulas::tidy() };
                let usual_size = usual_size.unwrap_or(shape.max_vars);
                any_source(self.formulas(shape, usual_size)?)
            }
            SourceKind::PositiveCnf => {
                let usual_size = usual_size.unwrap_or(PositiveCnfs::DEFAULT_MAX_VARS);
                any_source(PositiveCnfs::new(self.formulas(shape, usual_size)?))
            }
            SourceKind::Game(game) => {
                let usual = Setups::new(game);
                any_source(Setups {
                    min_vertices: self.min_vars.unwrap_or(usual.min_vertices),
                    max_vertices: self.largest(usual_size.unwrap_or(usual.max_vertices))?,
                    misere: self.misere,
                    require: self.require.clone(),
                    has_large_circuits: self.max_vars.is_none(),
                    game,
                })
            }
        })
    }

    fn refuse_if_too_large(&self, kind: SourceKind) -> Result<()> {
        let limit = match kind {
            SourceKind::PositiveCnf => PositiveCnfs::MOST_VARS,
            _ => LARGEST_GENERATED,
        };
        let width = self.width.as_ref().map(|width| *width.start());
        let asked =
            [("--min-vars", self.min_vars), ("--max-vars", self.max_vars), ("--width", width)];
        for (flag, size) in asked {
            if let Some(size) = size.filter(|&size| size > limit) {
                return Err(Error::new(format!(
                    "{flag} {size} is above {limit}, the most that is generated for {kind}"
                )));
            }
        }
        Ok(())
    }

    fn refuse_idle_claims(&self, kind: SourceKind) -> Result<()> {
        for claim in &self.require {
            let subject = match (claim, kind) {
                (Claim::First(role), SourceKind::Game(game)) => {
                    Setup::new(game).set_first(role)?;
                    continue;
                }
                (Claim::Uncoloured, SourceKind::Game(_)) => continue,
                (Claim::First(_) | Claim::Uncoloured, _) => "the boards of a game",
                (Claim::Gates, _) => "the board of a circuit",
                (Claim::Assumptions, _) => "gadgets",
                _ if is_about_play(claim) => "play",
                _ => continue,
            };
            return Err(Error::new(format!(
                "`{claim}` is a claim about {subject}, so it cannot narrow this source"
            )));
        }
        Ok(())
    }

    fn largest(&self, usual: usize) -> Result<usize> {
        let least = self.min_vars.unwrap_or(0);
        match self.max_vars {
            Some(most) if most < least => {
                Err(Error::new(format!("--min-vars {least} is above --max-vars {most}")))
            }
            Some(most) => Ok(most),
            // One more, so that either parity can be had.
            None => Ok(usual.max(least + usize::from(self.parity.is_some()))),
        }
    }

    fn formulas(&self, usual: Formulas, usual_size: usize) -> Result<Formulas> {
        Ok(Formulas {
            min_vars: self.min_vars.unwrap_or(usual.min_vars),
            max_vars: self.largest(usual_size)?,
            prefix: self.prefix.unwrap_or(usual.prefix),
            parity: self.parity,
            tidy_clauses: self
                .clauses
                .map_or(usual.tidy_clauses, |clauses| clauses == Clauses::Tidy),
            width: self.width.clone().unwrap_or(usual.width),
            max_occurrences: self.max_occurrences.unwrap_or(usual.max_occurrences),
            require: self.require.clone(),
        })
    }
}
