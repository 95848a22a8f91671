//! `reductio reduce`

use std::path::PathBuf;

use reductio::gadget::Gadgets;
use reductio::reduce::{AnyInstance, Recipe, SourceKind};
use reductio::{Error, Result, files};

use super::board::BoardFlags;
use super::{Status, output};

const EXAMPLES: &str = "\
Examples:
  reductio reduce slime-trail formula.qdimacs > board.json
  reductio reduce pseudoarc graph.dot --start a
  reductio reduce node-kayles formula.qdimacs | reductio reduce poset -";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Arguments {
    /// One of those in `reductio list`
    reduction: Recipe,
    /// A formula, or a board of the game that the reduction starts from
    file: PathBuf,
    #[command(flatten)]
    board_flags: BoardFlags,
}

impl Arguments {
    pub(super) fn run(self) -> Result<Status> {
        let gadgets = Gadgets::from_files(&self.board_flags.gadgets, self.reduction.roles())?;
        let board =
            files::read(&self.file, |text| self.reduction.board(&self.instance(text)?, &gadgets))?;
        output::print(board.to_json())?;
        Ok(Status::Done)
    }

    fn instance(&self, text: &str) -> Result<AnyInstance> {
        let mut options = self.board_flags.options().for_file(&self.file);
        match self.reduction.source() {
            // A file that names no game is of the one game that the reduction takes.
            SourceKind::Game(game) => options.read(text).map(AnyInstance::from).or_else(|_| {
                options.game.get_or_insert(game);
                options.read(text).map(AnyInstance::from)
            }),
            _ if self.board_flags.are_given() => Err(Error::new(
                "--game, --start and the like are for boards, but this reduction takes a formula",
            )),
            _ => text.parse().map(AnyInstance::Formula),
        }
    }
}
