//! A corpus entry holds no line of play and no expected winner, so those are worked out again.

use super::Subject;
use super::annotation::Annotation;
use crate::check::{Counterexample, Entry, Enumeration, Options, Source, check};
use crate::game::{AnyGame, Outcome, Player};
use crate::qbf::{Formula, evaluate};
use crate::reduce::program::Program;
use crate::reduce::{
    AnyInstance, Claim, Instance, OutcomeMap, Recipe, Reduced, Reduction, Stored, TrueMeans,
};
use crate::solve::solve;
use crate::{Limits, Random, Result};

impl Subject {
    pub(super) fn of_entry(
        entry: &Entry,
        rules: Option<&Program>,
        limits: &Limits,
    ) -> Result<Self> {
        let mut subject =
            Self::of_stored(&entry.reduction, entry.reduced.as_ref(), &entry.instance)?;
        subject.rules = rules.cloned();
        let recipe = entry.reduction.parse::<Recipe>().ok();
        let (text, note) = (entry.instance.to_text(), entry.note.clone().unwrap_or_default());
        let instance = AnyInstance::parse(&text).ok();
        let mut annotation = Annotation::default();
        (annotation.reduction, annotation.property) =
            (entry.reduction.clone(), entry.property.clone());
        annotation.shown = instance.as_ref().map_or(text.trim().to_owned(), Instance::show);
        annotation.formula = matches!(entry.instance, Stored::Formula(_)).then_some(text);
        if let Some(AnyInstance::Formula(formula)) = &instance
            && let Some(found) = find_line(&subject, formula, entry, recipe, limits)?
        {
            annotation = Annotation::of(&entry.reduction, &found);
        } else {
            // The note names the wrong winner, which holds whatever the reduction claims.
            let is_wronged =
                |player: &Player| note.ends_with(&format!("but {} wins", player.opponent()));
            annotation.side = match Player::BOTH.into_iter().find(is_wronged) {
                Some(player) if entry.property == "winner" => Some(player),
                _ => instance.and_then(|instance| should_win(&instance, recipe?, limits)),
            };
            annotation.message = note;
        }
        annotation.caveat = recipe.and_then(Recipe::caveat).map(str::to_owned);
        subject.annotation = annotation;
        if entry.property == "winner" {
            subject.play_on(limits)?;
        }
        Ok(subject)
    }
}

fn should_win(instance: &AnyInstance, recipe: Recipe, limits: &Limits) -> Option<Player> {
    let source = match (instance, recipe.source()) {
        (AnyInstance::Formula(formula), crate::reduce::SourceKind::Qbf) => {
            if evaluate(formula, limits)?.truth { Outcome::First } else { Outcome::Second }
        }
        (AnyInstance::Board(setup), _) => solve(setup.game().ok()?, limits).ok()??,
        _ => return None,
    };
    recipe.outcomes().expected(source).winner()
}

/// `None` for a property whose fault is there from the start, or if the board does not break it.
fn find_line(
    subject: &Subject,
    formula: &Formula,
    entry: &Entry,
    recipe: Option<Recipe>,
    limits: &Limits,
) -> Result<Option<Counterexample>> {
    let mut options = Options::with_cases(1);
    options.require = match entry.property.as_str() {
        "strategy" => vec![Claim::Strategy],
        "deviation" => vec![Claim::Deviation],
        _ => return Ok(None),
    };
    (options.limits, options.jobs) = (limits.clone(), 1);
    // An entry does not say what its reduction claims. The right claim gives its note again.
    let claims = match recipe {
        Some(recipe) => vec![recipe.outcomes()],
        None => vec![TrueMeans::First.into(), TrueMeans::Second.into()],
    };
    let mut found = Vec::new();
    for outcomes in claims {
        let case = OneCase { formula, subject, outcomes };
        let all = check(&case, &case, &options)?.counterexamples;
        found.extend(all.into_iter().filter(|found| found.property == entry.property));
    }
    let noted = found.iter().position(|found| Some(&found.message) == entry.note.as_ref());
    Ok(found.into_iter().nth(noted.unwrap_or(0)))
}

/// A source with one formula that cannot shrink, and the reduction that knows its board.
struct OneCase<'a> {
    formula: &'a Formula,
    subject: &'a Subject,
    outcomes: OutcomeMap,
}

impl Source for OneCase<'_> {
    type Instance = Formula;

    fn enumerate(&self) -> Enumeration<Formula> {
        Enumeration::new(vec![self.formula.clone()], "this formula")
    }

    fn generate(&self, _: &mut Random, _: f64) -> Option<Formula> {
        Some(self.formula.clone())
    }

    fn shrink<'a>(&'a self, _: &'a Formula) -> Box<dyn Iterator<Item = Formula> + 'a> {
        Box::new(std::iter::empty())
    }

    fn decide(&self, formula: &Formula, limits: &Limits) -> Result<Option<bool>> {
        Ok(evaluate(formula, limits).map(|evaluation| evaluation.truth))
    }
}

impl Reduction for OneCase<'_> {
    type Instance = Formula;
    type Game = AnyGame;

    fn name(&self) -> &str {
        "stored"
    }

    fn reduce(&self, _: &Formula) -> Result<Reduced> {
        self.subject.start()
    }

    fn outcomes(&self) -> OutcomeMap {
        self.outcomes.clone()
    }
}
