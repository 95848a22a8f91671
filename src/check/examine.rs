//! The one comparison. The command line, the corpus, the property tests and the fuzzers all call it.

use std::time::Instant;

use super::build::{Built, build_stages, in_stage};
use super::gates::{GatesResult, test_gates};
use super::sizing::{self, Reach, WORK_PER_BOARD_PART};
use super::{DynSource, Findings, Options, Source, Violation, answer, intent, structure};
use crate::game::{AnyGame, Game, Outcome};
use crate::games::{Circuit, Notation};
use crate::qbf::Formula;
use crate::reduce::{
    AnyInstance, Claim, DynReduction, Erased, Instance, OutcomeMap, Reduced, Reduction,
};
use crate::solve::{Limit, Solver};
use crate::{Error, Limits, Result};

/// The work of a step in the proof of the claim `gates`.
const WORK_PER_GATE_STEP: u64 = 4;
/// What the solver may spend on a board that `gates` has been tested on, and that may be of any size.
const WORK_BESIDE_GATES: u64 = 1_000_000;

/// Reduces one instance, and tests the winner and every claim, under the options' limits. In a chain,
/// each stage's board is compared with the one before it.
pub fn examine<S: Source + ?Sized, R: Reduction<Instance = S::Instance> + ?Sized>(
    source: &S,
    reduction: &R,
    instance: &S::Instance,
    options: &Options,
) -> Result<Findings> {
    let instance = AnyInstance::new(instance.clone());
    examine_within(&Erased(source), &Erased(reduction), &instance, options, options.whole_reach())
}

pub(super) fn examine_within(
    source: &DynSource,
    reduction: &DynReduction,
    instance: &AnyInstance,
    options: &Options,
    reach: Reach,
) -> Result<Findings> {
    let built = build_stages(reduction, instance, options, reach.stages)?;
    examine_built(source, reduction, instance, built, options, reach)
}

pub(super) fn examine_built(
    source: &DynSource,
    reduction: &DynReduction,
    instance: &AnyInstance,
    Built { first, later }: Built,
    options: &Options,
    reach: Reach,
) -> Result<Findings> {
    let mut exam = Exam::new(options, reach.max_work);
    let mut truth = None;
    let is_all_built = first.is_some() && 1 + later.len() == reach.stages;
    if let Some(reduced) = first {
        let input = exam.input(source, reduction, instance)?;
        let (mut outcome, ..) = exam.stage(reduction, reduced, &input)?;
        for ((stage, reduction), (board, reduced)) in (2..).zip(&options.then).zip(later) {
            let Some(answer) = outcome else { break };
            let (sizes, meaning) = (board.sizes(), reduction.outcomes_for(&board));
            let is_puzzle = Some(matches!(&board, AnyInstance::Board(it) if it.is_puzzle()));
            let (circuit, answer) = (circuit_of(&board), Some(answer));
            let input = Input { sizes, formula: None, circuit, is_puzzle, answer, meaning };
            (outcome, ..) = exam
                .stage(&**reduction, reduced, &input)
                .map_err(|error| in_stage(error, stage))?;
        }
        truth = outcome.and(input.answer).map(|answer| answer == Outcome::First);
    }
    if !is_all_built {
        let limit = options.largest_board.map_or(Limit::Memory, |largest| largest.limit);
        (truth, exam.findings.limit) = (None, Some(limit));
    }
    let is_proved = exam.findings.is_proved && exam.findings.stages == reach.stages;
    let limit = (truth.is_none() && !is_proved).then(|| exam.limit_hit());
    Ok(Findings { truth: truth.filter(|_| !is_proved), is_proved, limit, ..exam.findings })
}

fn circuit_of(instance: &AnyInstance) -> Option<&Circuit> {
    match instance {
        AnyInstance::Board(board) => board.circuit(),
        _ => None,
    }
}

/// What a stage starts from.
pub(super) struct Input<'a> {
    sizes: Vec<(&'static str, usize)>,
    formula: Option<&'a Formula>,
    circuit: Option<&'a Circuit>,
    /// Whether a board is a puzzle, and `None` for an instance that is no board.
    is_puzzle: Option<bool>,
    /// `None` if it hit a limit. A true formula counts as a win of the first player.
    answer: Option<Outcome>,
    /// What the stage claims to make of that answer.
    meaning: OutcomeMap,
}

/// The examination of one case, stage by stage.
pub(super) struct Exam<'a> {
    options: &'a Options,
    max_work: u64,
    started: Instant,
    pub(super) findings: Findings,
}

impl<'a> Exam<'a> {
    pub(super) fn new(options: &'a Options, max_work: u64) -> Self {
        Self { options, max_work, started: Instant::now(), findings: Findings::default() }
    }

    /// Answers the instance, for the first stage.
    pub(super) fn input<'i>(
        &mut self,
        source: &DynSource,
        reduction: &DynReduction,
        instance: &'i AnyInstance,
    ) -> Result<Input<'i>> {
        let (answer, is_puzzle) = match source.game(instance)? {
            Some(game) => {
                let node_cost = sizing::node_cost(&game, 1);
                let proved = answer::independent(game, self.options, &self.limits(node_cost))?;
                self.spend(proved.nodes, node_cost);
                self.findings.limit = proved.limit;
                (proved.outcome, Some(proved.game.is_puzzle()))
            }
            None => (source.decide(instance, &self.limits(1))?.map(Outcome::of_truth), None),
        };
        let (sizes, meaning) = (instance.sizes(), reduction.outcomes_for(instance));
        let (formula, circuit) = (instance.as_formula(), circuit_of(instance));
        Ok(Input { sizes, formula, circuit, is_puzzle, answer, meaning })
    }

    /// Gives the board's result, or `None` if anything hit a limit; and the game back.
    pub(super) fn stage(
        &mut self,
        reduction: &DynReduction,
        reduced: Reduced,
        input: &Input,
    ) -> Result<(Option<Outcome>, AnyGame, Notation)> {
        let (game, notation) = reduced.into_parts();
        let required = self.options.required_of(self.findings.stages + 1);
        let mut claims: Vec<Claim> = reduction.claims().into_iter().chain(required).collect();
        let own_lattice = notation.graph().and_then(|graph| graph.lattice()).map(Claim::Lattice);
        claims.extend(own_lattice.filter(|claim| !claims.contains(claim)));
        let size = self.look_at_board(&notation, &claims, input)?;

        let gates = claims.contains(&Claim::Gates).then(|| self.test_gates(&notation, input));
        let gates = gates.transpose()?;

        let node_cost = sizing::node_cost(&game, notation.node_cost);
        let mut limits = self.limits(node_cost);
        if gates.is_some() {
            limits.max_nodes =
                limits.max_nodes.into_iter().chain([WORK_BESIDE_GATES / node_cost]).min();
        }
        let mut solver = Solver::new(game, self.options.search, &limits);
        let compared = self.compare(&mut solver, &notation, &claims, input);
        let mut outcome = compared.map_err(|error| notation.explain(error))?;
        self.spend(solver.nodes(), node_cost);
        if outcome.is_none() {
            self.findings.limit = self.findings.limit.or(solver.limit());
        }
        self.note_size(reduction.name(), size, outcome.map(|_| solver.nodes()));
        let mut game = solver.into_game();
        if let Some(solved) = outcome.filter(|_| self.options.certify) {
            let proved = answer::prove(game, self.options.search, &self.limits(node_cost))
                .map_err(|error| notation.explain(error))?;
            self.spend(proved.nodes, node_cost);
            if proved.confirms(solved)? {
                self.findings.record("certificate", None);
            } else {
                (outcome, self.findings.limit) = (None, proved.limit);
            }
            game = proved.game;
        }
        let mut is_decided = outcome.is_some();
        match gates {
            Some(GatesResult::Holds(tables)) => {
                self.findings.gate_tables.absorb(tables);
                if self.stands_in_for_solver(input, outcome)? {
                    (outcome, is_decided) = (input.answer, true);
                    (self.findings.is_proved, self.findings.limit) = (true, None);
                }
            }
            Some(GatesResult::Unknown(limit)) => {
                (outcome, is_decided, self.findings.limit) = (None, false, Some(limit));
            }
            Some(GatesResult::Fails(_)) | None => {}
        }
        self.findings.stages += usize::from(is_decided);
        Ok((outcome, game, notation))
    }

    fn test_gates(&mut self, notation: &Notation, input: &Input) -> Result<GatesResult> {
        let circuit = input.circuit.ok_or_else(|| {
            Error::new(
                "the claim `gates` is about boards that are built from circuits (--source circuit)",
            )
        })?;
        let (result, steps) = test_gates(circuit, notation, &self.limits(WORK_PER_GATE_STEP))?;
        self.spend(steps, WORK_PER_GATE_STEP);
        let property = Claim::Gates.property();
        match &result {
            GatesResult::Holds(_) => self.findings.record(property, None),
            GatesResult::Fails(violation) => {
                self.findings.record(property, Some(violation.clone()))
            }
            GatesResult::Unknown(_) => {}
        }
        Ok(result)
    }

    /// Whether the claim `gates`, which holds, decides a board that the solver did not. One that it did
    /// must have its circuit's winner.
    fn stands_in_for_solver(&self, input: &Input, solved: Option<Outcome>) -> Result<bool> {
        match input.answer.zip(solved) {
            Some((answer, solved)) if answer != solved => Err(Error::new(format!(
                "the claim `gates` proves that the board has its circuit's winner, but on the circuit {answer}, and on the board {solved}: this is an error in reductio, and not in the reduction"
            ))),
            Some(_) => Ok(false),
            None => {
                let is_kept = |winner| input.meaning.allows(winner, winner);
                let is_claimed = is_kept(Outcome::First) && is_kept(Outcome::Second);
                Ok(is_claimed && !self.options.limits.is_cancelled())
            }
        }
    }

    /// A game that states no size has the nodes of its search in place of one.
    fn note_size(&mut self, reduction: &str, size: Option<u64>, nodes: Option<u64>) {
        let findings = &mut self.findings;
        match (size, findings.stages) {
            (Some(_), 0) => findings.board_size = size,
            (Some(size), _) => findings.other_sizes.push((format!("boards of {reduction}"), size)),
            (None, _) => {
                findings
                    .other_sizes
                    .extend(nodes.map(|nodes| (format!("games of {reduction}"), nodes)));
            }
        }
    }

    /// What left the case unknown. A solver says so itself, and a [`Source`] does not.
    fn limit_hit(&self) -> Limit {
        let limits = &self.options.limits;
        match self.findings.limit {
            Some(limit) => limit,
            None if limits.is_cancelled() => Limit::Cancelled,
            None if limits.timeout.is_some_and(|time| self.started.elapsed() >= time) => {
                Limit::Time
            }
            None => Limit::Nodes,
        }
    }

    /// The options' limits, with no more time and nodes than the case has left.
    fn limits(&self, node_cost: u64) -> Limits {
        let mut limits = self.options.limits.since(self.started);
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

    /// Tests the claims about its structure, and gives its size.
    fn look_at_board(
        &mut self,
        notation: &Notation,
        claims: &[Claim],
        input: &Input,
    ) -> Result<Option<u64>> {
        let limits = self.options.limits.since(self.started);
        let findings = &mut self.findings;
        for claim in claims
            .iter()
            .filter(|&claim| !structure::is_about_play(claim) && *claim != Claim::Gates)
        {
            if *claim == Claim::Assumptions {
                let is_required = self.options.require.contains(claim);
                findings.test_assumptions(notation.board(), is_required, &limits);
            } else {
                findings.record(claim.property(), structure::test(claim, notation, &input.sizes)?);
            }
        }
        let size = notation.size().or_else(|| notation.board()?.position().map(str::len));
        let size = size.map(|size| size as u64);
        findings.work = findings.work.saturating_add(size.unwrap_or(0) * WORK_PER_BOARD_PART);
        if findings.stages == 0 {
            findings.has_legend = notation.legend().is_some_and(|legend| !legend.is_of_circuit());
        }
        if findings.typo.is_none() {
            findings.typo = notation.warnings().into_iter().next();
        }
        let groups = notation.graph().map_or(&[][..], |graph| graph.groups());
        for copies in groups.chunk_by(|one, next| one.role == next.role) {
            if !copies[0].role.is_empty() {
                *findings.gadgets.entry(copies[0].role.clone()).or_default() += copies.len() as u64;
            }
        }
        Ok(size)
    }

    /// Tests the winner and the intended play.
    fn compare(
        &mut self,
        solver: &mut Solver<AnyGame>,
        notation: &Notation,
        claims: &[Claim],
        input: &Input,
    ) -> Result<Option<Outcome>> {
        let Some(answer) = input.answer else { return Ok(None) };
        let Some(outcome) = solver.outcome()? else { return Ok(None) };
        let (meaning, is_puzzle) = (&input.meaning, solver.game().is_puzzle());
        let wrong_winner = (!meaning.allows(answer, outcome)).then(|| {
            let (is_true, found) = (answer == Outcome::First, outcome.in_words(is_puzzle));
            let message = match input.is_puzzle {
                Some(true) if is_true => {
                    format!("the instance is solvable, but on its board {found}")
                }
                Some(true) => format!("the instance is unsolvable, but on its board {found}"),
                Some(false) => format!("on the instance {answer}, but on its board {found}"),
                None => format!("the instance is {is_true}, but {found}"),
            };
            let outcomes = Some((meaning.expected(answer), outcome));
            Violation { outcomes, ..Violation::new("winner", message) }
        });
        self.findings.record("winner", wrong_winner);
        let limits = self.options.limits.since(self.started);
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
