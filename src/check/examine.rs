//! The one comparison. The command line, the corpus, the property tests and the fuzzers all call it.

use std::time::Instant;

use super::sizing::{self, Reach, WORK_PER_BOARD_PART};
use super::{Findings, Options, Source, Violation, answer, intent, structure};
use crate::game::{Game, Outcome};
use crate::games::Setup;
use crate::qbf::Formula;
use crate::reduce::{AnyInstance, Claim, Instance, Notation, OutcomeMap, Reduced, Reduction};
use crate::solve::Solver;
use crate::{Error, ErrorKind, Limits, Result};

/// Reduces one instance, and tests the winner and every claim, under the options' limits. In a chain,
/// each stage's board is compared with the one before it.
pub fn examine<S: Source, R: Reduction<Instance = S::Instance> + ?Sized>(
    source: &S,
    reduction: &R,
    instance: &S::Instance,
    options: &Options,
) -> Result<Findings> {
    examine_within(source, reduction, instance, options, options.whole_reach())
}

pub(super) fn examine_within<S: Source, R: Reduction<Instance = S::Instance> + ?Sized>(
    source: &S,
    reduction: &R,
    instance: &S::Instance,
    options: &Options,
    reach: Reach,
) -> Result<Findings> {
    let mut exam = Exam::new(options, reach.max_work);
    let reduced = reduction.reduce(instance)?;
    let input = exam.input(source, reduction, instance)?;
    let (mut outcome, reduced) = exam.stage(reduction, reduced, &input)?;
    let mut board = reduced.notation.board;
    for later in &options.then[..reach.stages - 1] {
        let Some(answer) = outcome else { break };
        let stage = exam.findings.stages + 1;
        let in_stage = |error: Error| error.followed_by(format!("That was in stage {stage}."));
        let handed_on = handed_on(board)?;
        let reduced = match later.reduce(&handed_on) {
            Err(error) if *error.kind() == ErrorKind::TooLarge => {
                exam.findings.work = u64::MAX;
                return Ok(exam.findings);
            }
            reduced => reduced.map_err(in_stage)?,
        };
        let input = Input {
            sizes: handed_on.sizes(),
            formula: None,
            is_board: true,
            answer: Some(answer),
            meaning: later.outcomes_for(&handed_on),
        };
        let (next, reduced) = exam.stage(&**later, reduced, &input).map_err(in_stage)?;
        (outcome, board) = (next, reduced.notation.board);
    }
    let truth = outcome.and(input.answer).map(|answer| answer == Outcome::First);
    Ok(Findings { truth, ..exam.findings })
}

/// One stage's board, as the next one's instance.
pub(super) fn handed_on(board: Option<Setup>) -> Result<AnyInstance> {
    let board = board.filter(|board| board.position().is_none());
    board.map(AnyInstance::from).ok_or_else(|| {
        Error::new(
            "only the last stage of a chain may build a game that has no board file of its own",
        )
    })
}

/// What a stage starts from.
pub(super) struct Input<'a> {
    sizes: Vec<(&'static str, usize)>,
    formula: Option<&'a Formula>,
    is_board: bool,
    /// `None` if it hit a limit. A true formula counts as a win of the first player.
    answer: Option<Outcome>,
    /// What the stage claims to make of that answer.
    meaning: OutcomeMap,
}

/// The examination of one case, stage by stage.
pub(super) struct Exam<'a> {
    options: &'a Options,
    max_work: u64,
    pub(super) findings: Findings,
}

impl<'a> Exam<'a> {
    pub(super) fn new(options: &'a Options, max_work: u64) -> Self {
        Self { options, max_work, findings: Findings::default() }
    }

    /// Answers the instance, for the first stage.
    pub(super) fn input<'i, S: Source>(
        &mut self,
        source: &S,
        reduction: &(impl Reduction<Instance = S::Instance> + ?Sized),
        instance: &'i S::Instance,
    ) -> Result<Input<'i>> {
        let (answer, is_board) = match source.game(instance)? {
            Some(game) => {
                let node_cost = sizing::node_cost(&game, 1);
                let proved = answer::independent(game, self.options, &self.limits(node_cost))?;
                self.spend(proved.nodes, node_cost);
                (proved.outcome, true)
            }
            None => (source.decide(instance, &self.options.limits)?.map(Outcome::of_truth), false),
        };
        let (sizes, meaning) = (instance.sizes(), reduction.outcomes_for(instance));
        Ok(Input { sizes, formula: instance.as_formula(), is_board, answer, meaning })
    }

    /// Gives the board's result, or `None` if anything hit a limit; and the game back.
    pub(super) fn stage<R: Reduction + ?Sized>(
        &mut self,
        reduction: &R,
        Reduced { game, notation }: Reduced<R::Game>,
        input: &Input,
    ) -> Result<(Option<Outcome>, Reduced<R::Game>)> {
        let required = self.options.required_of(self.findings.stages + 1);
        let mut claims: Vec<Claim> = reduction.claims().into_iter().chain(required).collect();
        let own_lattice = notation.graph().and_then(|graph| graph.lattice()).map(Claim::Lattice);
        claims.extend(own_lattice.filter(|claim| !claims.contains(claim)));
        self.look_at_board(&notation, &claims, input)?;

        let node_cost = sizing::node_cost(&game, notation.node_cost);
        let limits = self.limits(node_cost);
        let mut solver = Solver::new(game, self.options.search, &limits);
        let compared = self.compare(&mut solver, &notation, &claims, input);
        let mut outcome = compared.map_err(|error| notation.explain(error))?;
        self.spend(solver.nodes(), node_cost);
        let mut game = solver.into_game();
        if let Some(solved) = outcome.filter(|_| self.options.certify) {
            let proved = answer::prove(game, self.options.search, &self.limits(node_cost))
                .map_err(|error| notation.explain(error))?;
            self.spend(proved.nodes, node_cost);
            if proved.confirms(solved)? {
                self.findings.record("certificate", None);
            } else {
                outcome = None;
            }
            game = proved.game;
        }
        self.findings.stages += usize::from(outcome.is_some());
        Ok((outcome, Reduced { game, notation }))
    }

    /// The options' limits, and no more nodes than there is work left for.
    fn limits(&self, node_cost: u64) -> Limits {
        let mut limits = self.options.limits.clone();
        if self.max_work < u64::MAX {
            let nodes = self.max_work.saturating_sub(self.findings.work) / node_cost;
            limits.max_nodes = Some(limits.max_nodes.map_or(nodes, |most| most.min(nodes)));
        }
        limits
    }

    fn spend(&mut self, nodes: u64, node_cost: u64) {
        let work = nodes.saturating_mul(node_cost);
        self.findings.work = self.findings.work.saturating_add(work);
    }

    fn look_at_board<G: Game>(
        &mut self,
        notation: &Notation<G>,
        claims: &[Claim],
        input: &Input,
    ) -> Result<()> {
        let findings = &mut self.findings;
        for claim in claims.iter().filter(|claim| !structure::is_about_play(claim)) {
            if *claim == Claim::Assumptions {
                let setup = notation.board().filter(|board| !board.states_its_rules());
                findings.test_assumptions(setup, &self.options.limits);
            } else {
                findings.record(claim.property(), structure::test(claim, notation, &input.sizes)?);
            }
        }
        let size = notation.size().or_else(|| notation.board()?.position().map(str::len));
        findings.work =
            findings.work.saturating_add(size.unwrap_or(0) as u64 * WORK_PER_BOARD_PART);
        if findings.stages == 0 {
            (findings.board_size, findings.has_legend) = (size, notation.legend().is_some());
        }
        if findings.doubt.is_none() {
            findings.doubt = notation.warnings().into_iter().next();
        }
        let groups = notation.graph().map_or(&[][..], |graph| graph.groups());
        for copies in groups.chunk_by(|one, next| one.role == next.role) {
            if !copies[0].role.is_empty() {
                *findings.gadgets.entry(copies[0].role.clone()).or_default() += copies.len() as u64;
            }
        }
        Ok(())
    }

    /// Tests the winner and the intended play.
    fn compare<G: Game>(
        &mut self,
        solver: &mut Solver<G>,
        notation: &Notation<G>,
        claims: &[Claim],
        input: &Input,
    ) -> Result<Option<Outcome>> {
        let started = Instant::now();
        let Some(answer) = input.answer else { return Ok(None) };
        let Some(outcome) = solver.outcome()? else { return Ok(None) };
        let meaning = &input.meaning;
        let wrong_winner = (!meaning.allows(answer, outcome)).then(|| {
            let message = if input.is_board {
                format!("on the instance {answer}, but on its board {outcome}")
            } else {
                format!("the instance is {}, but {outcome}", answer == Outcome::First)
            };
            let outcomes = Some((meaning.expected(answer), outcome));
            Violation { outcomes, ..Violation::new("winner", message) }
        });
        self.findings.record("winner", wrong_winner);
        let limits = self.options.limits.since(started);
        let is_finished = intent::test(
            solver,
            notation,
            input.formula,
            meaning,
            claims,
            &limits,
            &mut self.findings,
        )?;
        Ok(is_finished.then_some(outcome))
    }
}
