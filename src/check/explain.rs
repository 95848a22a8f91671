//! Turning a failure into a counterexample: shrunk, confirmed afresh, proved, and with a line of play.

use super::build::handed_on;
use super::cases::Case;
use super::examine::{Exam, examine_within};
use super::shrink::shrink;
use super::sizing::{Reach, node_cost};
use super::structure::{is_about_play, kuratowski_edges, require_all};
use super::{Counterexample, DynSource, Options, Setups, StageInput, answer, any_source};
use crate::game::Game;
use crate::games::Setup;
use crate::reduce::{AnyInstance, Claim, DynReduction, Instance};
use crate::solve::{Solver, repeats_from};
use crate::{Error, Limits, Result};

/// A proof or a line of play takes more nodes than a verdict does, up to about so many times.
const PATIENCE: u64 = 10;

/// A case that breaks a property, as it came up.
pub(super) struct Failure {
    pub(super) property: String,
    pub(super) stage: usize,
    pub(super) case: Case,
    pub(super) message: String,
}

impl Failure {
    /// As a counterexample, with nothing shrunk or proved.
    pub(super) fn unexplained(&self) -> Counterexample {
        self.case.refuting(&self.property, self.message.clone())
    }
}

/// `None` if the failure does not come up again in a fresh process.
pub(super) fn explain(
    source: &DynSource,
    reduction: &DynReduction,
    failure: &Failure,
    options: &Options,
    max_work: u64,
) -> Result<Option<Counterexample>> {
    let Failure { property, stage, case, .. } = failure;
    let options = &Options { certify: false, ..options.clone() };
    let explainer =
        Explainer { property, options, reach: Reach { stages: *stage, growth: 1.0, max_work } };
    let (instance, minimal) = explainer.shrink(source, reduction, &case.instance, Err)?;
    let described = if *stage == 1 {
        explainer.describe(source, reduction, &instance, failure.unexplained())
    } else {
        explainer.describe_later_stage(reduction, &instance, failure.unexplained())
    };
    let found = described.map_err(|error| about(error, &instance))?;
    Ok(found.map(|found| Counterexample {
        instance: instance.store(),
        shown: instance.show(),
        minimal,
        ..found
    }))
}

/// Names the instance on which a reduction or a game failed.
pub(super) fn about(error: Error, instance: &AnyInstance) -> Error {
    const LINES: usize = 200;
    let text = instance.store().to_text();
    let cut = if text.lines().count() > LINES { "\n…" } else { "" };
    let shown = text.lines().take(LINES).collect::<Vec<_>>().join("\n");
    error.followed_by(format!("The instance was:\n{shown}{cut}"))
}

/// The boards of this one's game that meet those of the claims that it does.
fn boards_like(board: &Setup, mut claims: Vec<Claim>) -> Setups {
    claims.retain(|claim| {
        !is_about_play(claim)
            && !matches!(claim, Claim::Size(_) | Claim::Area(_) | Claim::Assumptions | Claim::Gates)
            && require_all(std::slice::from_ref(claim), board, &[]).is_ok()
    });
    Setups { misere: board.is_misere(), require: claims, ..Setups::new(board.ruleset()) }
}

/// Explains one property's violation, in the last stage of its reach.
#[derive(Clone, Copy)]
struct Explainer<'a> {
    property: &'a str,
    options: &'a Options,
    reach: Reach,
}

impl Explainer<'_> {
    /// `on_error` says whether a step that gives an error keeps the failure, or ends the search.
    fn shrink(
        self,
        source: &DynSource,
        reduction: &DynReduction,
        instance: &AnyInstance,
        on_error: fn(Error) -> Result<bool>,
    ) -> Result<(AnyInstance, bool)> {
        let fails = |smaller: &AnyInstance| match examine_within(
            source,
            reduction,
            smaller,
            self.options,
            self.reach,
        ) {
            Ok(findings) => {
                let violation = findings.violation(self.property);
                Ok(violation.is_some_and(|violation| violation.stage == self.reach.stages))
            }
            Err(error) => on_error(about(error, smaller)),
        };
        shrink(source, instance.clone(), || self.options.limits.is_cancelled(), fails)
    }

    /// The stage's own input is shrunk further, within what the stage before it claims of its boards.
    fn describe_later_stage(
        self,
        first: &DynReduction,
        instance: &AnyInstance,
        found: Counterexample,
    ) -> Result<Option<Counterexample>> {
        first.restart();
        let mut input = handed_on(first.reduce(instance)?.notation.board)?;
        let mut promised = first.claims();
        let (between, broken) = self.options.then.split_at(self.reach.stages - 2);
        for stage in between {
            stage.restart();
            (input, promised) =
                (handed_on(stage.reduce(&input.into())?.notation.board)?, stage.claims());
        }
        let (source, broken) = (any_source(boards_like(&input, promised)), &*broken[0]);
        let require = self.options.required_of(self.reach.stages).collect();
        let options = &Options { then: Vec::new(), require, ..self.options.clone() };
        let alone = Explainer { options, reach: Reach { stages: 1, ..self.reach }, ..self };
        // A stage need not accept boards that the one before it never builds.
        let (input, _) =
            alone.shrink(&*source, broken, &AnyInstance::Board(input), |_| Ok(false))?;
        let stage_input = Some(StageInput { shown: input.show(), instance: input.store() });
        alone.describe(&*source, broken, &input, Counterexample { stage_input, ..found })
    }

    /// Everything here is about one board, the first that a fresh process builds.
    fn describe(
        self,
        source: &DynSource,
        reduction: &DynReduction,
        instance: &AnyInstance,
        mut found: Counterexample,
    ) -> Result<Option<Counterexample>> {
        let options = &self.patient();
        reduction.restart();
        let mut exam = Exam::new(options, u64::MAX);
        let reduced = reduction.reduce(instance)?;
        let input = exam.input(source, reduction, instance)?;
        let (outcome, mut game, notation) = exam.stage(reduction, reduced, &input)?;
        found.caveat = reduction.caveat().map(str::to_owned);
        found.reduced = notation.board_file();
        found.warnings = notation.warnings();
        let Some(violation) = exam.findings.violation(self.property) else {
            found.message += " (not confirmed: a limit was hit)";
            return Ok(outcome.is_none().then_some(found));
        };
        found.message.clone_from(&violation.message);
        found.line = notation.name_line(&mut game, &violation.line);
        found.prescribed_moves = found.line.len();
        if let Some((expected, actual)) = violation.outcomes {
            (found.expected, found.actual) = (Some(expected), Some(actual));
            let mut limits = options.limits.clone();
            let affordable =
                self.reach.max_work.saturating_mul(PATIENCE) / node_cost(&game, notation.node_cost);
            limits.max_nodes = limits.max_nodes.into_iter().chain([affordable]).min();
            let proved = answer::prove(game, options.search, &limits)?;
            found.verified = proved.confirms(actual)?;
            let mut solver = Solver::new(proved.game, options.search, &limits);
            if !found.verified {
                found.confirmed_by = answer::second_opinion(&mut solver, actual)?;
                solver.restart_limits(&limits);
            }
            let rest = solver.best_line()?.unwrap_or_default();
            let mut game = solver.into_game();
            found.is_puzzle = game.is_puzzle();
            found.repeats_from =
                repeats_from(&mut game, &rest).map(|at| found.prescribed_moves + at);
            found.line.extend(notation.name_line(&mut game, &rest));
        }
        if let Some(graph) = notation.graph().filter(|_| self.property == "planar") {
            found.kuratowski = kuratowski_edges(graph);
        }
        Ok(Some(found))
    }

    /// The fault was found within the limits. Neither the clock nor Ctrl-C may now lose it.
    fn patient(self) -> Options {
        let Limits { max_nodes, memory, .. } = self.options.limits;
        let max_nodes = max_nodes.map(|nodes| nodes.saturating_mul(PATIENCE).max(10_000_000));
        let limits = Limits { max_nodes, memory: memory.max(64 << 20), ..Limits::default() };
        Options { limits, ..self.options.clone() }
    }
}
