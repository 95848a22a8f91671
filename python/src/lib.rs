//! The native module of the Python package. It takes and gives text: flags, board files and reports.
//! `reductio/_native.pyi` has its types, and the rest of the package is Python.

mod board;
mod check;
mod formula;
mod gadget;
mod game;
mod host;
mod job;
mod pictures;
mod prove;
mod solve;
mod source;
mod tile;

use std::ffi::OsString;
use std::fmt::Display;
use std::path::PathBuf;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use reductio::files;

pyo3::create_exception!(reductio, Error, PyValueError, "Bad input, or a run that could not go on.");

fn raised(cause: impl Display) -> PyErr {
    Error::new_err(cause.to_string())
}

/// The user never saw the text, so a line and a column of it would only puzzle.
fn without_place(error: reductio::Error) -> reductio::Error {
    let text = error.to_string();
    match text.strip_prefix("line ").and_then(|rest| rest.split_once(": ")) {
        Some((_, cause)) => reductio::Error::new(cause),
        None => error,
    }
}

#[pyfunction]
fn command(py: Python, words: Vec<OsString>) -> u8 {
    py.detach(|| reductio::cli::run(words))
}

#[pyfunction]
fn read_file(py: Python, path: PathBuf) -> PyResult<String> {
    py.detach(|| files::read(&path, |text| Ok(text.to_owned()))).map_err(raised)
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::{
        Error,
        board::{board_file, embed, games, read_board, reduce},
        check::{
            Outlets, check, merge, report_latex, report_verdict, show_counterexample, show_report,
        },
        command,
        formula::{evaluate, read_formula, show_formula},
        gadget::{ReadGadget, copy_of, shipped_gadget, uncross},
        pictures::{Exhibit, Server, picture_format},
        prove::{Proof, find, mutate, ncl_vertex, prove, prove_rules, repair, verify_proof},
        read_file,
        solve::{compare, solve},
        tile::tile,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
