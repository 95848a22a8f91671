//! A flag that changes nothing would let the user believe in a check that was never made.

use super::{Request, Stage};
use crate::check::Prefix;
use crate::reduce::{SourceKind, TrueMeans};
use crate::{Error, Result};

impl Request {
    pub(super) fn refuse_idle_flags(&self, chains: &[Vec<Stage>]) -> Result<()> {
        let own_kind = self.source.kind.unwrap_or_default();
        let kind =
            |chain: &Vec<Stage>| chain[0].shipped().map_or(own_kind, |shipped| shipped.source());
        let kinds: Vec<SourceKind> = chains.iter().map(kind).collect();
        let stages = || chains.iter().flatten();
        let has_own_stage = stages().any(|stage| stage.shipped().is_none());
        let is_program = |stage: &Stage| matches!(stage, Stage::Exec(_));
        let is_named = |stage: &Stage| {
            stage.shipped().is_some_and(|shipped| Some(shipped.name()) == self.name.as_deref())
        };
        let can_be_misere = matches!(own_kind, SourceKind::Game(game) if game.has_misere());
        let faults = [
            (
                self.own.is_none()
                    && self
                        .source
                        .kind
                        .is_some_and(|asked| kinds.iter().any(|&kind| kind != asked)),
                "--source is for --exec: each shipped reduction has its own source",
            ),
            (
                !has_own_stage
                    && self.true_means.is_some_and(|meaning| meaning != TrueMeans::First),
                "--true-means is for --exec: each shipped reduction has its own claim",
            ),
            (
                !has_own_stage && (self.name.is_some() || self.outcomes.is_some()),
                "--name and --outcomes are for --exec and --then-exec",
            ),
            (self.batch && !stages().any(is_program), "--batch is for --exec and --then-exec"),
            (
                self.game_exec.is_some()
                    && !chains.iter().filter_map(|chain| chain.last()).any(is_program),
                "--game-exec is for the boards of --exec, or of a --then-exec that comes last",
            ),
            (
                self.source.narrows_formulas()
                    && kinds.iter().all(|kind| matches!(kind, SourceKind::Game(_))),
                "--width, --prefix, --parity, --clauses and --max-occurrences narrow formulas, but the source is boards",
            ),
            (
                own_kind == SourceKind::Sat
                    && self.source.prefix.is_some_and(|prefix| prefix != Prefix::Existential),
                "--prefix is for qbf: in sat every variable is existential",
            ),
            (
                self.source.misere && !(self.own.is_some() && can_be_misere),
                "--misere is for --exec, from a game in which who cannot move loses",
            ),
            (stages().any(is_named), "--name is that of a shipped reduction in the same run"),
            (
                self.options.expect_failure && self.options.corpus.is_none(),
                "--expect-failure needs --corpus",
            ),
        ];
        faults.into_iter().find(|fault| fault.0).map_or(Ok(()), |fault| Err(Error::new(fault.1)))
    }
}
