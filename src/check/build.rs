//! Building a case's boards, one for each stage of its chain.

use super::{Options, fingerprint};
use crate::games::Setup;
use crate::reduce::{AnyInstance, DynReduction, Reduced, within_parts};
use crate::{Error, ErrorKind, Limits, Result};

/// The stages up to the first whose board the limits have no room for.
pub(super) struct Built {
    pub(super) first: Option<Reduced>,
    /// Each with the instance that it was built from.
    pub(super) later: Vec<(AnyInstance, Reduced)>,
}

impl Built {
    /// Of the boards of all stages.
    pub(super) fn fingerprint(&mut self, limits: &Limits) -> u64 {
        let boards = self.first.iter_mut().chain(self.later.iter_mut().map(|(_, board)| board));
        let prints = boards.map(|board| fingerprint::of_board(board, limits));
        prints.reduce(|earlier, board| fingerprint::hash((earlier, board))).unwrap_or(0)
    }
}

pub(super) fn build_stages(
    reduction: &DynReduction,
    instance: &AnyInstance,
    options: &Options,
    stages: usize,
) -> Result<Built> {
    let first = build(reduction, instance, options)?;
    let mut built = Built { first, later: Vec::new() };
    let Some(first) = &built.first else { return Ok(built) };
    for (stage, reduction) in (2..=stages).zip(&options.then) {
        let before =
            built.later.last().map_or(&first.notation.board, |(_, last)| &last.notation.board);
        let instance = AnyInstance::Board(handed_on(before.clone())?);
        let reduced = match build(&**reduction, &instance, options) {
            Ok(Some(reduced)) => reduced,
            Ok(None) => break,
            // The user did not choose this instance, so its size is no error of theirs.
            Err(error) if *error.kind() == ErrorKind::TooLarge => break,
            Err(error) => return Err(in_stage(error, stage)),
        };
        built.later.push((instance, reduced));
    }
    Ok(built)
}

/// `None` if the limits have no room for the board.
pub(super) fn build(
    reduction: &DynReduction,
    instance: &AnyInstance,
    options: &Options,
) -> Result<Option<Reduced>> {
    let most = options.largest_board.map_or(usize::MAX, |largest| largest.parts);
    within_parts(most, || reduction.reduce(instance))
}

/// One stage's board, as the next one's instance.
pub(super) fn handed_on(board: Option<Setup>) -> Result<Setup> {
    board.filter(|board| board.position().is_none()).ok_or_else(|| {
        Error::new(
            "only the last stage of a chain may build a game that has no board file of its own",
        )
    })
}

pub(super) fn in_stage(error: Error, stage: usize) -> Error {
    error.followed_by(format!("That was in stage {stage}."))
}
