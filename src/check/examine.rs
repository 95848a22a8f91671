//! The one comparison. The command line, the corpus, the property tests and the fuzzers all call it.

use std::time::Instant;

use super::sizing::{self, Reach, WORK_PER_BOARD_PART};
use super::{Findings, Options, Source, Violation, answer, fingerprint, intent, structure};
use crate::game::{AnyGame, Game, Outcome};
use crate::games::Setup;
use crate::qbf::Formula;
use crate::reduce::{
    AnyInstance, AnyReduction, Claim, Instance, Notation, OutcomeMap, Reduced, Reduction,
    within_parts,
};
use crate::solve::{Limit, Solver};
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
    let Some(mut reduced) = build(reduction, instance, options)? else {
        let fingerprint = Some(fingerprint::of_chain(&[]));
        return Ok(Findings {
            limit: Some(limit_on_boards(options)),
            fingerprint,
            ..Findings::default()
        });
    };
    let mut exam = Exam::new(options, reach.max_work);
    let mut fingerprints = vec![fingerprint::of_board(&mut reduced, &options.limits)];
    let input = exam.input(source, reduction, instance)?;
    let (mut outcome, reduced) = exam.stage(reduction, reduced, &input)?;
    let mut board = reduced.notation.board;
    for later in &options.then[..reach.stages - 1] {
        let Some(answer) = outcome.take() else { break };
        let stage = exam.findings.stages + 1;
        let in_stage = |error: Error| error.followed_by(format!("That was in stage {stage}."));
        let handed_on = AnyInstance::Board(handed_on(board)?);
        let Some(mut reduced) = build_later(later, &handed_on, options).map_err(in_stage)? else {
            exam.findings.limit = Some(limit_on_boards(options));
            break;
        };
        fingerprints.push(fingerprint::of_board(&mut reduced, &options.limits));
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
    let limit = truth.is_none().then(|| exam.limit_hit());
    let fingerprint =
        (fingerprints.len() == reach.stages).then(|| fingerprint::of_chain(&fingerprints));
    Ok(Findings { truth, limit, fingerprint, ..exam.findings })
}

/// The fingerprint that an examination gives, with nothing solved.
pub(super) fn fingerprint_of<R: Reduction + ?Sized>(
    reduction: &R,
    instance: &R::Instance,
    options: &Options,
    reach: Reach,
) -> Result<u64> {
    let Some(mut reduced) = build(reduction, instance, options)? else {
        return Ok(fingerprint::of_chain(&[]));
    };
    let mut fingerprints = vec![fingerprint::of_board(&mut reduced, &options.limits)];
    let mut board = reduced.notation.board;
    for later in &options.then[..reach.stages - 1] {
        let Some(mut reduced) = build_later(later, &handed_on(board)?.into(), options)? else {
            break;
        };
        fingerprints.push(fingerprint::of_board(&mut reduced, &options.limits));
        board = reduced.notation.board;
    }
    Ok(fingerprint::of_chain(&fingerprints))
}

/// `None` if the limits have no room for the board.
pub(super) fn build<R: Reduction + ?Sized>(
    reduction: &R,
    instance: &R::Instance,
    options: &Options,
) -> Result<Option<Reduced<R::Game>>> {
    let most = options.largest_board.map_or(usize::MAX, |largest| largest.parts);
    within_parts(most, || reduction.reduce(instance))
}

/// The user did not choose a later stage's instance, so one that is too large is no error of theirs.
fn build_later(
    reduction: &AnyReduction,
    board: &AnyInstance,
    options: &Options,
) -> Result<Option<Reduced<AnyGame>>> {
    match build(&**reduction, board, options) {
        Err(error) if *error.kind() == ErrorKind::TooLarge => Ok(None),
        built => built,
    }
}

fn limit_on_boards(options: &Options) -> Limit {
    options.largest_board.map_or(Limit::Memory, |largest| largest.limit)
}

/// One stage's board, as the next one's instance.
pub(super) fn handed_on(board: Option<Setup>) -> Result<Setup> {
    board.filter(|board| board.position().is_none()).ok_or_else(|| {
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
    started: Instant,
    pub(super) findings: Findings,
}

impl<'a> Exam<'a> {
    pub(super) fn new(options: &'a Options, max_work: u64) -> Self {
        Self { options, max_work, started: Instant::now(), findings: Findings::default() }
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
                self.findings.limit = proved.limit;
                (proved.outcome, true)
            }
            None => (source.decide(instance, &self.limits(1))?.map(Outcome::of_truth), false),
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
        let size = self.look_at_board(&notation, &claims, input)?;

        let node_cost = sizing::node_cost(&game, notation.node_cost);
        let limits = self.limits(node_cost);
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
        self.findings.stages += usize::from(outcome.is_some());
        Ok((outcome, Reduced { game, notation }))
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
    fn look_at_board<G: Game>(
        &mut self,
        notation: &Notation<G>,
        claims: &[Claim],
        input: &Input,
    ) -> Result<Option<u64>> {
        let limits = self.options.limits.since(self.started);
        let findings = &mut self.findings;
        for claim in claims.iter().filter(|claim| !structure::is_about_play(claim)) {
            if *claim == Claim::Assumptions {
                let setup = notation.board().filter(|board| !board.states_its_rules());
                findings.test_assumptions(setup, self.options.require.contains(claim), &limits);
            } else {
                findings.record(claim.property(), structure::test(claim, notation, &input.sizes)?);
            }
        }
        let size = notation.size().or_else(|| notation.board()?.position().map(str::len));
        let size = size.map(|size| size as u64);
        findings.work = findings.work.saturating_add(size.unwrap_or(0) * WORK_PER_BOARD_PART);
        if findings.stages == 0 {
            findings.has_legend = notation.legend().is_some();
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
        Ok(size)
    }

    /// Tests the winner and the intended play.
    fn compare<G: Game>(
        &mut self,
        solver: &mut Solver<G>,
        notation: &Notation<G>,
        claims: &[Claim],
        input: &Input,
    ) -> Result<Option<Outcome>> {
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
