//! A reduction as the judge of its own gadget. It needs no contract, and proves nothing: a gadget is
//! accepted if `check` agrees with it in place.

use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::budget::{Alarm, Budget, Stop};
use super::judge::Judge;
use super::options::Options;
use crate::check::{
    self, AnySource, Counterexample, Report, Request, Results, Source, Stage, Verdict, Violation,
    examine,
};
use crate::gadget::{Gadget, Gadgets};
use crate::game::token::NO_GOAL_IN_REACH;
use crate::reduce::{AnyReduction, Recipe, Reduction, Stored};
use crate::{Error, ErrorKind, Limits, Result};

/// A check runs all its cases, however early one fails, so short ones go first. Their cases are the
/// first of the full check's, so they catch nothing that it would not.
const SHORT_CHECKS: [u64; 3] = [40, 320, 480];

type Examine<'a> =
    dyn Fn(&Gadgets, &Stored, &check::Options) -> Result<Option<Violation>> + Sync + 'a;
type Check<'a> = dyn Fn(&Gadgets, &check::Options) -> Result<Results> + Sync + 'a;

/// A reduction that can be built with any gadgets, and the instances to check it on.
pub struct Harness<'a> {
    examine: Box<Examine<'a>>,
    check: Box<Check<'a>>,
    options: check::Options,
}

impl<'a> Harness<'a> {
    /// Judges by [`check::check`]. `reduction` is called for each gadget that is tried.
    pub fn new<S: Source, R: Reduction<Instance = S::Instance> + ?Sized>(
        source: &'a S,
        reduction: impl Fn(&Gadgets) -> Arc<R> + Clone + Sync + 'a,
        options: &check::Options,
    ) -> Self {
        let other = reduction.clone();
        Self {
            examine: Box::new(move |gadgets, instance, options| {
                first_violation(source, &*reduction(gadgets), instance, options)
            }),
            check: Box::new(move |gadgets, options| {
                check::check(source, &*other(gadgets), options)
            }),
            options: options.clone(),
        }
    }

    /// Judges as `reductio check` does, with `reduction` as the request's own. The reduction must say
    /// itself what a true instance means.
    pub fn of_request(
        request: &Request,
        reduction: impl Fn(&Gadgets) -> AnyReduction + Clone + Sync + 'a,
    ) -> Result<Self> {
        let source = request.source.for_own_reduction()?;
        Ok(Self::on_source(request.clone(), source, reduction, |request, _| request.run(|_, _| {})))
    }

    /// Judges as `reductio check` does with a shipped reduction.
    pub(super) fn of_recipe(recipe: Recipe, options: &check::Options) -> Result<Self> {
        let mut request = Request { options: options.clone(), ..Request::default() };
        // With the usual cases and nodes, the sizes are chosen as in a bare `check`.
        let usual = check::Options::default();
        request.cases = Some(options.cases).filter(|&cases| cases != usual.cases);
        request.options.limits.max_nodes =
            options.limits.max_nodes.filter(|&nodes| Some(nodes) != usual.limits.max_nodes);
        let source = request.source_of(&Stage::Shipped(recipe))?;
        let reduction = move |gadgets: &Gadgets| -> AnyReduction { recipe.reduction(gadgets) };
        Ok(Self::on_source(request, source, reduction, |request, source| {
            request.run_on(&**source, |_, _| {})
        }))
    }

    fn on_source(
        request: Request,
        source: AnySource,
        reduction: impl Fn(&Gadgets) -> AnyReduction + Clone + Sync + 'a,
        run: fn(&Request, &AnySource) -> Result<Report>,
    ) -> Self {
        let (mut options, usual) = (request.options.clone(), check::Options::default());
        options.cases = request.cases.unwrap_or(usual.cases);
        options.limits.max_nodes = options.limits.max_nodes.or(usual.limits.max_nodes);
        let (all_cases, same_source, same_reduction) =
            (options.cases, source.clone(), reduction.clone());
        let check = move |gadgets: &Gadgets, options: &check::Options| {
            let mut request = request.clone();
            request.own = Some(Stage::Custom(same_reduction(gadgets)));
            request.options.limits.cancel.clone_from(&options.limits.cancel);
            if options.cases < all_cases {
                request.cases = Some(options.cases);
            }
            let report = run(&request, &same_source)?;
            let results = report.results.into_iter().next().expect("one reduction ran");
            match &results.error {
                Some(breakdown) if results.counterexamples.is_empty() => Err(Error::of_kind(
                    breakdown.kind.clone().unwrap_or(ErrorKind::Other),
                    &breakdown.message,
                )),
                _ => Ok(results),
            }
        };
        let examine = move |gadgets: &Gadgets, instance: &Stored, options: &check::Options| {
            first_violation(&*source, &*reduction(gadgets), instance, options)
        };
        Self { examine: Box::new(examine), check: Box::new(check), options }
    }

    /// The options for at most so many cases, which stop when `cancel` is set.
    fn options_for(&self, cases: u64, cancel: &Arc<AtomicBool>) -> check::Options {
        let mut options = self.options.clone();
        options.cases = options.cases.min(cases);
        options.limits.cancel = Some(Arc::clone(cancel));
        options
    }
}

fn first_violation<S: Source + ?Sized, R: Reduction<Instance = S::Instance> + ?Sized>(
    source: &S,
    reduction: &R,
    instance: &Stored,
    options: &check::Options,
) -> Result<Option<Violation>> {
    let findings = examine(source, reduction, &source.parse(&instance.to_text())?, options)?;
    Ok(findings.violations.into_iter().next())
}

/// What the harness makes of one gadget.
pub(super) enum Ruling {
    /// On so many cases.
    Agreed(u64),
    Refuted(Box<Counterexample>),
    /// The reduction fails with it, as when its board is invalid.
    Failed(Error),
    /// The reduction gave no answer in time, or a board that is too large.
    GaveUp(Error),
    /// `check` was inconclusive, for these reasons.
    Inconclusive(Vec<String>),
    Stopped(Stop),
}

impl Ruling {
    pub(super) fn verdict(&self) -> Verdict {
        match self {
            Self::Agreed(_) => Verdict::Agreed,
            Self::Refuted(_) | Self::Failed(_) => Verdict::Refuted,
            Self::GaveUp(_) | Self::Inconclusive(_) | Self::Stopped(_) => Verdict::Inconclusive,
        }
    }
}

/// Accepts a gadget if each of its harnesses agrees with it.
pub(super) struct HarnessJudge<'a> {
    harnesses: &'a [Harness<'a>],
    others: &'a Gadgets,
    budget: Budget,
    alarm: Alarm,
    history: Mutex<PastRulings>,
}

#[derive(Default)]
pub(super) struct PastRulings {
    /// The instances that refuted earlier gadgets, the latest to do so first.
    killers: Vec<Counterexample>,
    /// The cases on which the last gadget to be accepted agreed.
    pub(super) agreed_cases: u64,
    /// The gadgets on which a check was inconclusive.
    pub(super) undecided: usize,
    /// Whether the last check expected copies of the gadget, and saw none.
    is_unused: bool,
}

impl<'a> HarnessJudge<'a> {
    pub(super) fn new(harnesses: &'a [Harness<'a>], options: &'a Options) -> Self {
        let cancels = harnesses.iter().map(|harness| &harness.options.limits.cancel);
        let cancel = [&options.limits.cancel].into_iter().chain(cancels).find_map(Clone::clone);
        let limits = Limits { cancel, ..options.limits.clone() };
        let (budget, alarm) = (Budget::start(&limits), Alarm::new(&limits));
        Self { harnesses, others: &options.others, budget, alarm, history: Mutex::default() }
    }

    /// The judge of a user's reduction, and its ruling on the gadget as it stands. It is an error if
    /// the reduction fails with that one, or has no use for it.
    pub(super) fn starting_from(
        gadget: &Gadget,
        harness: &'a Harness<'a>,
        options: &'a Options,
    ) -> Result<(Self, Ruling)> {
        let judge = Self::new(std::slice::from_ref(harness), options);
        match judge.rule(gadget) {
            // A gadget that cuts the token off from every goal makes the board invalid.
            Ruling::Failed(error) if !error.to_string().contains(NO_GOAL_IN_REACH) => Err(error),
            Ruling::GaveUp(error) => Err(error),
            Ruling::Agreed(_) | Ruling::Refuted(_) | Ruling::Inconclusive(_)
                if judge.history().is_unused =>
            {
                let role = gadget.role();
                Err(Error::new(format!(
                    "no board of the reduction has a copy of `{role}`, so it cannot judge one"
                )))
            }
            ruling => Ok((judge, ruling)),
        }
    }

    pub(super) fn history(&self) -> MutexGuard<'_, PastRulings> {
        self.history.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// For a judge with one harness. The instances that refuted earlier gadgets are tried first.
    pub(super) fn rule(&self, gadget: &Gadget) -> Ruling {
        let ruling = match self.try_killers(gadget) {
            Ok(Some(found)) => return Ruling::Refuted(found.into()),
            Ok(None) => self.check(gadget),
            Err(error) => self.failed(error),
        };
        match &ruling {
            Ruling::Agreed(cases) => self.history().agreed_cases = *cases,
            Ruling::Refuted(found) => self.history().killers.insert(0, (**found).clone()),
            Ruling::GaveUp(_) | Ruling::Inconclusive(_) => self.history().undecided += 1,
            Ruling::Failed(_) | Ruling::Stopped(_) => {}
        }
        ruling
    }

    fn try_killers(&self, gadget: &Gadget) -> Result<Option<Counterexample>> {
        let (harness, gadgets) = (&self.harnesses[0], self.others.clone().with(gadget.clone()));
        let options = harness.options_for(1, &self.alarm.flag);
        let killers = &mut self.history().killers;
        for index in (0..killers.len()).take_while(|_| self.budget.check_clock().is_ok()) {
            let fault = (harness.examine)(&gadgets, &killers[index].instance, &options)?;
            if let Some(Violation { property, message, .. }) = fault {
                killers[..=index].rotate_right(1);
                return Ok(Some(killers[0].found_again(property, message)));
            }
        }
        Ok(None)
    }

    /// What `check` says of the gadget, with no help from earlier ones.
    pub(super) fn check(&self, gadget: &Gadget) -> Ruling {
        let gadgets = self.others.clone().with(gadget.clone());
        let (mut agreed, mut is_agreed, mut reasons) = (0, true, Vec::new());
        for cases in SHORT_CHECKS.into_iter().chain([u64::MAX]) {
            let is_full = cases == u64::MAX;
            for harness in self.harnesses.iter().filter(|it| is_full || cases < it.options.cases) {
                if let Err(stop) = self.budget.check_clock() {
                    return Ruling::Stopped(stop);
                }
                let options = harness.options_for(cases, &self.alarm.flag);
                let results = match (harness.check)(&gadgets, &options) {
                    Ok(results) => results,
                    Err(error) => return self.failed(error),
                };
                let copies = results.coverage.gadgets.get(gadget.role());
                self.history().is_unused = copies == Some(&0) && results.cases.decided() > 0;
                if is_full {
                    agreed += results.cases.decided();
                    is_agreed &= results.verdict == Verdict::Agreed;
                    reasons.extend(results.reasons);
                }
                let found = results.counterexamples.into_iter();
                if let Some(shortest) = found.min_by_key(|found| found.shown.len()) {
                    return Ruling::Refuted(shortest.into());
                }
            }
        }
        match self.budget.check_clock() {
            Err(stop) => Ruling::Stopped(stop),
            Ok(()) if is_agreed => Ruling::Agreed(agreed),
            Ok(()) => Ruling::Inconclusive(reasons),
        }
    }

    /// A program that was stopped with the search has not failed.
    fn failed(&self, error: Error) -> Ruling {
        match (self.budget.check_clock(), error.kind()) {
            (Err(stop), _) => Ruling::Stopped(stop),
            (_, ErrorKind::NoAnswer | ErrorKind::TooLarge) => Ruling::GaveUp(error),
            _ => Ruling::Failed(error),
        }
    }
}

impl Judge for HarnessJudge<'_> {
    fn budget(&self) -> &Budget {
        &self.budget
    }

    fn accepts(&self, gadget: &Gadget) -> Result<bool, Stop> {
        match self.rule(gadget) {
            Ruling::Stopped(stop) => Err(stop),
            ruling => Ok(matches!(ruling, Ruling::Agreed(_))),
        }
    }

    fn acceptance(&self) -> &'static str {
        "agrees"
    }

    fn learns(&self) -> bool {
        true
    }
}
