//! How the positions of a Python class look. Only pictures ask.

use pyo3::prelude::*;
use reductio::game::Move;
use reductio::games::{Mark, Spot};
use reductio::view::Looks;

use super::{BROKEN, PythonGame};
use crate::raised;

impl PythonGame {
    /// What `_looks.Looks` answers, or nothing once the game has failed.
    fn ask_looks<T>(&self, ask: impl FnOnce(&Bound<PyAny>) -> PyResult<Vec<T>>) -> Vec<T> {
        let looks = self.tree.class.looks.as_ref().filter(|_| self.here() != BROKEN);
        let Some(looks) = looks else { return Vec::new() };
        Python::attach(|py| ask(looks.bind(py)).map_err(|error| self.fail(py, error)))
            .unwrap_or_default()
    }
}

impl Looks for PythonGame {
    fn marks(&self, after: Option<Move>) -> Vec<(Spot, Mark)> {
        let read = |(is_on_edge, place, show, label): (bool, usize, String, Option<String>)| {
            let mark = Mark::named(&show, label.as_deref())
                .map_err(|error| raised(format!("`look`: {error}")))?;
            Ok((if is_on_edge { Spot::Edge(place) } else { Spot::Vertex(place) }, mark))
        };
        self.ask_looks(|looks| {
            let node = after.map_or(self.here(), |mv| self.children()[mv] as usize);
            let marks = looks.call_method1("marks", (&self.tree.nodes[node].position,))?;
            marks.extract::<Vec<_>>()?.into_iter().map(read).collect()
        })
    }

    fn vertices(&self, mv: Move) -> Vec<usize> {
        self.ask_looks(|looks| {
            let moves = self.tree.ask_again(looks.py(), self.here())?;
            looks.call_method1("vertices", (moves[mv].get_item(0)?,))?.extract()
        })
    }
}
