//! Boards, and games of any kind as Python hands them over.

use std::path::PathBuf;
use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::PyDict;
use reductio::gadget::{self, BoardOptions, Gadgets, Length, TestedCopies};
use reductio::games::{Ruleset, Setup};
use reductio::reduce::{AnyInstance, Instance, Recipe, Reduced};
use reductio::{Error, Result, files};

use crate::gadget::{Tested, edges_named, with_gadgets};
use crate::game::{self, Class};
use crate::host::Host;
use crate::{raised, without_place};

/// `_board.File`
#[derive(FromPyObject)]
pub(crate) struct File {
    text: String,
    gadgets: Vec<String>,
    tested: Option<Tested>,
}

impl File {
    /// `replacements` are stamped in place of the board's own gadgets.
    pub(crate) fn read(&self, replacements: &[String]) -> Result<Setup> {
        let gadgets = with_gadgets(Gadgets::default(), self.gadgets.iter().chain(replacements))?;
        let mut board =
            BoardOptions::of_gadgets(gadgets).read(&self.text).map_err(without_place)?;
        if let Some((lines, broken)) = self.tested.clone() {
            TestedCopies { lines, broken }.attach_to(&mut board);
        }
        Ok(board)
    }
}

pub(crate) enum Playable {
    File(File),
    Class(Arc<Class>),
}

impl FromPyObject<'_, '_> for Playable {
    type Error = PyErr;

    fn extract(game: Borrowed<PyAny>) -> PyResult<Self> {
        if game.hasattr("text")? {
            return game.extract().map(Self::File);
        }
        Ok(Self::Class(Arc::new(game.extract()?)))
    }
}

impl Playable {
    pub(crate) fn is_class(&self) -> bool {
        matches!(self, Self::Class(_))
    }

    /// Without that, a class cannot tell the players apart, so they have the same moves.
    pub(crate) fn names_its_mover(&self) -> bool {
        matches!(self, Self::Class(class) if class.mover.is_some())
    }

    pub(crate) fn start(&self, host: &Arc<Host>, gadgets: &[String]) -> Result<Reduced> {
        match self {
            Self::File(file) => Reduced::from_board(file.read(gadgets)?),
            Self::Class(class) => game::start(class, host),
        }
    }
}

/// For each shipped game, what joins its vertices.
#[pyfunction]
pub(crate) fn games(py: Python<'_>) -> PyResult<Bound<'_, PyDict>> {
    let games = PyDict::new(py);
    for game in Ruleset::named() {
        games.set_item(game.name(), format!("{:?}", game.links()).to_lowercase())?;
    }
    Ok(games)
}

#[pyfunction]
pub(crate) fn board_file(py: Python, file: File) -> PyResult<String> {
    py.detach(|| file.read(&[]).map(|board| board.to_json())).map_err(raised)
}

/// What `Board.read` says beside the file.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct Given {
    game: Option<String>,
    format: Option<String>,
    heading: Option<bool>,
    start: Option<String>,
    tokens: Option<[String; 2]>,
    stones: Vec<String>,
    target: Option<String>,
    blue: Vec<String>,
    red: Vec<String>,
}

impl Given {
    fn options(self) -> Result<BoardOptions> {
        let mut options = BoardOptions::default();
        options.game = self.game.as_deref().map(str::parse).transpose()?;
        options.format = self.format.as_deref().map(str::parse).transpose()?;
        options.heading = self.heading;
        (options.start, options.tokens) = (self.start, self.tokens);
        (options.stones, options.target) = (self.stones, self.target);
        (options.blue, options.red) = (self.blue, self.red);
        Ok(options)
    }
}

#[pyfunction]
pub(crate) fn read_board(py: Python, path: PathBuf, given: Given) -> PyResult<String> {
    let options = given.options().map_err(raised)?.for_file(&path);
    let read = |text: &str| Ok(options.read(text)?.of_named_game()?.to_json());
    py.detach(|| files::read(&path, read)).map_err(raised)
}

#[pyfunction]
pub(crate) fn reduce(
    py: Python,
    name: &str,
    instance: &str,
    gadgets: Vec<String>,
) -> PyResult<String> {
    let reduce = || -> Result<String> {
        let (recipe, gadgets) =
            (name.parse::<Recipe>()?, with_gadgets(Gadgets::default(), &gadgets)?);
        if let Some(idle) =
            gadgets.roles().into_iter().find(|role| !recipe.roles().contains(&role.as_str()))
        {
            return Err(Error::new(format!("{recipe} has no gadget of the role `{idle}`")));
        }
        Ok(recipe.board(&AnyInstance::parse(instance)?, &gadgets)?.to_json())
    };
    py.detach(reduce).map_err(raised)
}

#[pyfunction]
pub(crate) fn embed(
    py: Python,
    file: File,
    lattice: &str,
    even: Vec<[String; 2]>,
) -> PyResult<String> {
    let embed = || -> Result<String> {
        let board = file.read(&[])?.of_named_game()?;
        let mut lengths = vec![Length::Odd; board.graph().edges().len()];
        edges_named(board.graph(), &even)?
            .into_iter()
            .for_each(|edge| lengths[edge] = Length::Even);
        Ok(gadget::embed(&board, lattice.parse()?, |edge| lengths[edge])?.to_json())
    };
    py.detach(embed).map_err(raised)
}
