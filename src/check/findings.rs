//! Findings: what one case showed.

use std::collections::BTreeMap;

use super::GateTables;
use crate::Limits;
use crate::gadget::test_assumptions;
use crate::game::{Move, Outcome};
use crate::games::Setup;
use crate::reduce::Claim;
use crate::solve::Limit;

/// A property that one case breaks.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Violation {
    /// `winner`, `strategy`, `deviation`, or a structural claim's name.
    pub property: &'static str,
    /// What is wrong, in a sentence.
    pub message: String,
    /// The reduction of a chain that broke it, counted from 1.
    pub stage: usize,
    /// The legal moves that lead to the fault.
    pub(super) line: Vec<Move>,
    /// The result that there should be after them, and the one that there is.
    pub(super) outcomes: Option<(Outcome, Outcome)>,
}

impl Violation {
    pub(super) fn new(property: &'static str, message: String) -> Self {
        Self { property, message, stage: 1, line: Vec::new(), outcomes: None }
    }
}

/// What one case showed.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Findings {
    /// The instance's truth, or `None` if any part of the case hit a limit, or it [`is_proved`](Self::is_proved).
    pub truth: Option<bool>,
    /// Whether a board was beyond the solver, and the claim `gates` decided the case in its place.
    pub is_proved: bool,
    /// The limit that was hit, if one was.
    pub limit: Option<Limit>,
    /// At most one for each property.
    pub violations: Vec<Violation>,
    /// The properties that were tested to the end.
    pub(super) tested: Vec<&'static str>,
    /// The claims that said nothing about a board.
    pub(super) idle: Vec<&'static str>,
    /// What the board's gadgets assume, and whether that was tested to the end.
    pub(super) assumptions: Vec<(String, bool)>,
    pub(super) gadgets: BTreeMap<String, u64>,
    /// The size of the first stage's board.
    pub(super) board_size: Option<u64>,
    /// What else should grow with the instance: later boards, and the search of a game with no size.
    pub(super) other_sizes: Vec<(String, u64)>,
    pub(super) gate_tables: GateTables,
    /// Whether the first stage's board has a legend.
    pub(super) has_legend: bool,
    /// The first thing that looks like a slip in the rules that a board states.
    pub(super) typo: Option<String>,
    /// The stages that were examined to the end.
    pub(super) stages: usize,
    /// What the case cost, as `sizing` counts it.
    pub(super) work: u64,
}

impl Findings {
    /// For tests and fuzz targets.
    ///
    /// # Panics
    /// If a property is violated. A case that hit a limit passes.
    #[track_caller]
    pub fn assert_no_violation(&self) {
        assert!(
            self.violations.is_empty(),
            "{}",
            self.violations
                .iter()
                .map(|violation| format!("{}: {}\n", violation.property, violation.message))
                .collect::<String>()
        );
    }

    pub(super) fn is_decided(&self) -> bool {
        self.truth.is_some() || self.is_proved
    }

    /// Notes that a property was tested, in the stage under way.
    pub(super) fn record(&mut self, property: &'static str, violation: Option<Violation>) {
        if !self.tested.contains(&property) {
            self.tested.push(property);
        }
        if self.violation(property).is_none() {
            let stage = self.stages + 1;
            self.violations.extend(violation.map(|violation| Violation { stage, ..violation }));
        }
    }

    pub(super) fn test_assumptions(
        &mut self,
        board: Option<&Setup>,
        is_required: bool,
        limits: &Limits,
    ) {
        let property = Claim::Assumptions.property();
        match board.and_then(|board| test_assumptions(board, limits)) {
            Some(tested) => {
                self.assumptions.extend(tested.lines);
                self.record(property, tested.broken.map(|fault| Violation::new(property, fault)));
            }
            // A reduction's own claim holds of a board with no gadget. One that the user asks for
            // must find something to test.
            None if is_required => self.idle.push(property),
            None => {}
        }
    }

    pub(super) fn violation(&self, property: &str) -> Option<&Violation> {
        self.violations.iter().find(|violation| violation.property == property)
    }
}
