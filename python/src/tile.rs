//! Lays a circuit out with tiles.

use std::collections::BTreeMap;

use pyo3::prelude::*;
use reductio::gadget::{self, Tiles};
use reductio::{Error, Result};

use crate::board::File;
use crate::raised;

/// `_tile._Tiles`
#[derive(FromPyObject)]
pub(crate) struct Given {
    texts: Vec<(String, String)>,
    rotate: bool,
    mirror: bool,
    apart: bool,
    port: char,
    run: usize,
}

#[derive(IntoPyObject)]
pub(crate) struct Laid {
    cells: Vec<String>,
    gates: BTreeMap<String, Vec<String>>,
    wires: BTreeMap<String, String>,
    tracks: BTreeMap<String, Vec<String>>,
    tile_count: usize,
}

#[pyfunction]
pub(crate) fn tile(py: Python, circuit: File, tiles: Given) -> PyResult<Laid> {
    let lay = || -> Result<Laid> {
        let board = circuit.read(&[])?;
        let circuit = board.circuit().ok_or_else(|| Error::new("only a circuit can be tiled"))?;
        let Given { texts, rotate, mirror, apart, port, run } = tiles;
        let tiles =
            Tiles::new(texts).rotate(rotate).mirror(mirror).apart(apart).port(port).run(run);
        let gadget::Layout { cells, legend, tile_count, .. } = gadget::tile(circuit, &tiles)?;
        Ok(Laid {
            cells,
            gates: legend.gates,
            wires: legend.wires,
            tracks: legend.tracks,
            tile_count,
        })
    };
    py.detach(lay).map_err(raised)
}
