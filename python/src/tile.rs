//! Lays a circuit out with tiles.

use pyo3::prelude::*;

#[pyfunction]
pub fn tile() {}
