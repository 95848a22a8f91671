//! A reduction as the judge of its own gadget. It needs no contract, and proves nothing: a gadget is
//! accepted if `check` agrees with it in place.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::budget::{Budget, Limit};
use super::judge::Judge;
use super::options::Options;
use crate::check::{self, Counterexample, Request, Results, Source, Step, Verdict, examine};
use crate::gadget::{Gadget, Gadgets};
use crate::reduce::{AnyReduction, Reduction, Stored};
use crate::{Error, Result};

/// A check runs all its cases, however early one fails, so short ones go first.
const SHORT_CHECKS: [u64; 2] = [40, 400];

type Examine<'a> = dyn Fn(&Gadgets, &Stored) -> Result<Option<(&'static str, String)>> + Sync + 'a;
type Check<'a> = dyn Fn(&Gadgets, Option<u64>, Option<Duration>) -> Result<Results> + Sync + 'a;

/// A reduction that can be built with any gadgets, and the instances to check it on.
pub struct Harness<'a> {
    /// The first property that one instance breaks, and how.
    examine: Box<Examine<'a>>,
    /// A check of so many cases, or else of all, within some time.
    check: Box<Check<'a>>,
    cases: u64,
}

impl<'a> Harness<'a> {
    /// Judges by [`check::check`]. `reduction` is called for each gadget that is tried.
    pub fn new<S: Source, R: Reduction<Instance = S::Instance> + ?Sized>(
        source: &'a S,
        reduction: impl Fn(&Gadgets) -> Arc<R> + Clone + Sync + 'a,
        options: &'a check::Options,
    ) -> Self {
        let other = reduction.clone();
        let check = move |gadgets: &Gadgets, cases: Option<u64>, time: Option<Duration>| {
            let mut options = options.clone();
            (options.cases, options.time) = (cases.unwrap_or(options.cases), time.or(options.time));
            check::check(source, &*other(gadgets), &options)
        };
        let examine = move |gadgets: &Gadgets, instance: &Stored| {
            first_violation(source, &*reduction(gadgets), instance, options)
        };
        Self { examine: Box::new(examine), check: Box::new(check), cases: options.cases }
    }

    /// Judges as `reductio check` does, with `reduction` as the request's own. The reduction must say
    /// itself what a true instance means.
    pub fn of_request(
        request: &'a Request,
        reduction: impl Fn(&Gadgets) -> AnyReduction + Clone + Sync + 'a,
    ) -> Result<Self> {
        let (source, other) = (request.source.for_own_reduction()?, reduction.clone());
        let usual = check::Options::default();
        let mut options = request.options.clone();
        options.limits.max_nodes = options.limits.max_nodes.or(usual.limits.max_nodes);
        let cases = request.cases.unwrap_or(usual.cases);
        let check = move |gadgets: &Gadgets, short: Option<u64>, time: Option<Duration>| {
            let mut request = request.clone();
            request.own = Some(Step::Custom(other(gadgets)));
            request.cases = short.or(request.cases).or(time.map(|_| cases));
            request.options.time = time;
            let results = request.run(|_, _| {})?.results.pop().expect("one reduction ran");
            match &results.error {
                Some(breakdown) if results.counterexamples.is_empty() => {
                    Err(Error::new(&breakdown.message))
                }
                _ => Ok(results),
            }
        };
        let examine = move |gadgets: &Gadgets, instance: &Stored| {
            first_violation(&source, &*reduction(gadgets), instance, &options)
        };
        Ok(Self { examine: Box::new(examine), check: Box::new(check), cases })
    }
}

fn first_violation<S: Source, R: Reduction<Instance = S::Instance> + ?Sized>(
    source: &S,
    reduction: &R,
    instance: &Stored,
    options: &check::Options,
) -> Result<Option<(&'static str, String)>> {
    let findings = examine(source, reduction, &source.parse(&instance.to_text())?, options)?;
    Ok(findings.violations.into_iter().next().map(|found| (found.property, found.message)))
}

/// What the harness makes of one gadget.
pub(super) enum Ruling {
    /// On so many cases.
    Agreed(u64),
    Refuted(Box<Counterexample>),
    /// The reduction fails with it, as when its board is invalid.
    Failed(Error),
    Inconclusive,
}

impl Ruling {
    pub(super) fn verdict(&self) -> Verdict {
        match self {
            Self::Agreed(_) => Verdict::Agreed,
            Self::Refuted(_) | Self::Failed(_) => Verdict::Refuted,
            Self::Inconclusive => Verdict::Inconclusive,
        }
    }
}

pub(super) struct HarnessJudge<'a> {
    harness: &'a Harness<'a>,
    others: &'a Gadgets,
    budget: Budget,
    deadline: Option<Instant>,
    lessons: Mutex<Lessons>,
}

#[derive(Default)]
pub(super) struct Lessons {
    /// The instances that refuted earlier gadgets, the latest to do so first.
    killers: Vec<Counterexample>,
    /// The cases on which the last gadget to be accepted agreed.
    pub(super) agreed_cases: u64,
    /// The gadgets on which a check hit a limit.
    pub(super) undecided: usize,
    /// Whether the last check expected copies of the gadget, and saw none.
    is_unused: bool,
}

impl<'a> HarnessJudge<'a> {
    /// The judge, and its ruling on the gadget as it stands. It is an error if the reduction fails
    /// with that one, or has no use for it.
    pub(super) fn new(
        gadget: &Gadget,
        harness: &'a Harness,
        options: &'a Options,
    ) -> Result<(Self, Ruling)> {
        let deadline =
            options.limits.timeout.and_then(|timeout| Instant::now().checked_add(timeout));
        let (others, budget) = (&options.others, Budget::start(&options.limits));
        let judge = Self { harness, others, budget, deadline, lessons: Mutex::default() };
        match judge.rule(gadget) {
            // A gadget that cuts the token off from every goal makes the board invalid.
            Ruling::Failed(error) if !gadget.has_goals() => Err(error),
            Ruling::Agreed(_) | Ruling::Refuted(_) if judge.lessons().is_unused => {
                Err(unused(gadget))
            }
            ruling => Ok((judge, ruling)),
        }
    }

    pub(super) fn lessons(&self) -> MutexGuard<'_, Lessons> {
        self.lessons.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn rule(&self, gadget: &Gadget) -> Ruling {
        let gadgets = self.others.clone().with(gadget.clone());
        let ruling = self.try_rule(&gadgets, gadget.role()).unwrap_or_else(Ruling::Failed);
        let is_late = self.budget.keeps_time().is_err();
        match ruling {
            Ruling::Failed(_) if is_late => Ruling::Inconclusive,
            Ruling::Inconclusive => {
                self.lessons().undecided += 1;
                ruling
            }
            _ => ruling,
        }
    }

    fn try_rule(&self, gadgets: &Gadgets, role: &str) -> Result<Ruling> {
        let mut lessons = self.lessons();
        for index in 0..lessons.killers.len() {
            if self.budget.keeps_time().is_err() {
                return Ok(Ruling::Inconclusive);
            }
            let killer = &lessons.killers[index];
            if let Some((property, message)) = (self.harness.examine)(gadgets, &killer.instance)? {
                let found = killer.found_again(property, message);
                lessons.killers[..=index].rotate_right(1);
                return Ok(Ruling::Refuted(found.into()));
            }
        }
        let short = SHORT_CHECKS.into_iter().filter(|&cases| cases < self.harness.cases);
        for cases in short.map(Some).chain([None]) {
            let time =
                self.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()));
            let results = (self.harness.check)(gadgets, cases, time)?;
            lessons.is_unused = results.coverage.gadgets.get(role) == Some(&0);
            if let Some(found) =
                results.counterexamples.into_iter().min_by_key(|found| found.shown.len())
            {
                lessons.killers.insert(0, found.clone());
                return Ok(Ruling::Refuted(found.into()));
            } else if self.budget.keeps_time().is_err() {
                break;
            } else if cases.is_none() && results.verdict == Verdict::Agreed {
                lessons.agreed_cases = results.cases.decided();
                return Ok(Ruling::Agreed(lessons.agreed_cases));
            }
        }
        Ok(Ruling::Inconclusive)
    }
}

fn unused(gadget: &Gadget) -> Error {
    let role = gadget.role();
    Error::new(format!("no board of the reduction has a copy of `{role}`, so it cannot judge one"))
}

impl Judge for HarnessJudge<'_> {
    fn budget(&self) -> &Budget {
        &self.budget
    }

    fn accepts(&self, gadget: &Gadget) -> Result<bool, Limit> {
        self.budget.keeps_time()?;
        let agrees = matches!(self.rule(gadget), Ruling::Agreed(_));
        if agrees { Ok(true) } else { self.budget.keeps_time().and(Ok(false)) }
    }

    fn acceptance(&self) -> &'static str {
        "agrees"
    }

    fn learns(&self) -> bool {
        true
    }
}
