//! Tiling: a planar circuit, laid out on the square grid from square blocks of cells.
//!
//! 1. [`block`]: one tile's cells and ports, read from its text.
//! 2. [`set`]: every tile in each orientation that is allowed, checked to fit the others.
//! 3. [`plan`]: a grid point for each gate, and a route for each wire.

mod block;
mod plan;
mod set;

use std::collections::BTreeMap;

use self::block::{Block, Kind};
use self::plan::Plan;
use self::set::TileSet;
use super::embed::MAX_CELLS;
use crate::diagram::Legend;
use crate::diagram::cells::cell_name;
use crate::diagram::lattice::Cell;
use crate::error::ErrorKind;
use crate::games::Circuit;
use crate::{Error, Result};

const OUT_OF_PLAY: char = '#';

/// The tiles for [`tile`], and how they may be laid.
#[derive(Clone, Debug)]
pub struct Tiles {
    texts: Vec<(String, String)>,
    may_rotate: bool,
    may_mirror: bool,
    are_apart: bool,
    port: char,
    run: usize,
}

impl Tiles {
    /// Tiles by name: a kind of gate, `wire` or `turn`. A name may come with several tiles.
    ///
    /// A tile is a square of cells, with a row on each line. `#` is out of play, and the digits are its
    /// ports: from 1, the inputs and then the outputs. They lie on its rim, at most one to a side.
    /// Neighbouring tiles share the cells of their rims.
    pub fn new(tiles: impl IntoIterator<Item = (impl Into<String>, impl Into<String>)>) -> Self {
        let texts = tiles.into_iter().map(|(name, text)| (name.into(), text.into())).collect();
        Self { texts, may_rotate: false, may_mirror: false, are_apart: false, port: '.', run: 0 }
    }

    /// Whether a tile may be turned by right angles. By default it may not.
    pub fn rotate(self, may_rotate: bool) -> Self {
        Self { may_rotate, ..self }
    }

    /// Whether a tile may be mirrored, left to right. By default it may not.
    pub fn mirror(self, may_mirror: bool) -> Self {
        Self { may_mirror, ..self }
    }

    /// Whether every wire must have a tile, so that no two gates meet at a port. By default it need not.
    pub fn apart(self, are_apart: bool) -> Self {
        Self { are_apart, ..self }
    }

    /// What stands on every port. By default it is `.`.
    pub fn port(self, port: char) -> Self {
        Self { port, ..self }
    }

    /// Lengthens the goal's wire by so many tiles, for a game in which the goal is a long run of moves.
    pub fn run(self, run: usize) -> Self {
        Self { run, ..self }
    }
}

/// A circuit, laid out.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Layout {
    /// The rows of a rectangle, as a board's `cells`. Where there is no tile, it has `#`.
    pub cells: Vec<String>,
    /// A wire's vertex is the port at which it starts, and its tiles are its track. Each gate has the
    /// cells of its tile, and the goal those of its wire too. A cell is named `x,y`.
    pub legend: Legend,
    /// The number of tiles.
    pub tile_count: usize,
}

/// Lays a planar circuit out on the square grid.
///
/// The two inputs of an `and` or an `or` may change places, and so may the two outputs of a `split` or a
/// `choice`. So one tile for each kind of gate is enough, whichever sides its ports are on.
///
/// A tile that does not fit the others is an error, as are a missing tile and a circuit that is not planar.
///
/// ```
/// use reductio::gadget::{Tiles, tile};
/// use reductio::games::{GateKind, Wiring};
///
/// let mut wiring = Wiring::default();
/// let [x] = wiring.add(GateKind::Variable, []);
/// let tiles = Tiles::new([
///     ("wire", "###\n1.2\n###"),
///     ("turn", "#2#\n1.#\n###"),
///     ("variable", "###\n#V1\n###"),
///     ("goal", "###\n1G#\n###"),
/// ]);
/// let layout = tile(&wiring.finish(x)?, &tiles.rotate(true).mirror(true).run(1))?;
/// assert_eq!(layout.cells, ["#######", "#V...G#", "#######"]);
/// # Ok::<(), reductio::Error>(())
/// ```
pub fn tile(circuit: &Circuit, tiles: &Tiles) -> Result<Layout> {
    let set = TileSet::new(tiles)?;
    set.check_covers(circuit)?;
    let pitch = set.size() - 1;
    if tiles.run > MAX_CELLS / (pitch * pitch) {
        return Err(too_large());
    }
    let plan = Plan::new(circuit, &set, tiles)?;
    let mut canvas = Canvas::new(plan.extent(), pitch)?;
    let mut ports = vec![[[0, 0]; 2]; circuit.wires().len()];
    // In this order, a port ends up with the tile after it.
    for &gate in circuit.order() {
        let (inputs, outputs) = (circuit.inputs(gate), circuit.outputs(gate));
        for &wire in inputs {
            for points in plan.routes[wire].windows(3) {
                let [input, output] = [0, 2].map(|end| plan::direction(points[1], points[end]));
                let block = set.block(Kind::of_wire(input, output), &[input, output]);
                canvas.lay(block, points[1], Owner::Wire(wire as u32));
            }
        }
        let (point, sides) = (plan.points[gate], plan.sides(circuit, gate));
        let block = set.block(Kind::Gate(circuit.gates()[gate].kind), &sides);
        canvas.lay(block, point, Owner::Gate(gate as u32));
        for (place, (&wire, side)) in inputs.iter().chain(outputs).zip(sides).enumerate() {
            ports[wire][usize::from(place < inputs.len())] =
                canvas.cell(point, block.port_on(side));
        }
    }
    let legend = canvas.legend(circuit, &ports);
    Ok(Layout { cells: canvas.rows(tiles.port), legend, tile_count: canvas.tile_count })
}

fn too_large() -> Error {
    let cause = format!("the board would have over {MAX_CELLS} cells, which is the limit");
    Error::of_kind(ErrorKind::TooLarge, cause)
}

fn name_of(cell: [usize; 2]) -> String {
    cell_name(cell.map(|coordinate| coordinate as i64))
}

/// A cell of the board.
#[derive(Clone, Copy)]
struct Spot {
    sign: char,
    owner: Owner,
}

/// Whose tile a cell is in, by its number in the circuit.
#[derive(Clone, Copy)]
enum Owner {
    Gate(u32),
    Wire(u32),
}

struct Canvas {
    rows: Vec<Vec<Spot>>,
    /// The distance from a tile to the next.
    pitch: usize,
    tile_count: usize,
}

impl Canvas {
    /// `extent` is in tiles.
    fn new(extent: Cell, pitch: usize) -> Result<Self> {
        let [width, height] = extent.map(|tiles| tiles as usize * pitch + 1);
        if width.saturating_mul(height) > MAX_CELLS {
            return Err(too_large());
        }
        let rows = vec![vec![Spot { sign: OUT_OF_PLAY, owner: Owner::Gate(0) }; width]; height];
        Ok(Self { rows, pitch, tile_count: 0 })
    }

    /// Where a cell of the tile at this grid point is on the board.
    fn cell(&self, point: Cell, within: [usize; 2]) -> [usize; 2] {
        [0, 1].map(|axis| point[axis] as usize * self.pitch + within[axis])
    }

    fn lay(&mut self, block: &Block, point: Cell, owner: Owner) {
        for (within, sign) in block.cells() {
            let [x, y] = self.cell(point, within);
            self.rows[y][x] = Spot { sign, owner };
        }
        self.tile_count += 1;
    }

    fn rows(&self, port: char) -> Vec<String> {
        let sign = |spot: &Spot| if spot.sign.is_ascii_digit() { port } else { spot.sign };
        self.rows.iter().map(|row| row.iter().map(sign).collect()).collect()
    }

    /// `ports` has the cells at which each wire starts and ends.
    fn legend(&self, circuit: &Circuit, ports: &[[[usize; 2]; 2]]) -> Legend {
        let mut gates = vec![Vec::new(); circuit.gates().len()];
        let mut tracks = vec![Vec::new(); circuit.wires().len()];
        for (y, row) in self.rows.iter().enumerate() {
            for (x, spot) in row.iter().enumerate().filter(|(_, spot)| spot.sign != OUT_OF_PLAY) {
                let cells = match spot.owner {
                    Owner::Gate(gate) => &mut gates[gate as usize],
                    // The moves of the goal's run must count as the goal's.
                    Owner::Wire(wire) if circuit.wires()[wire as usize].to == circuit.goal() => {
                        &mut gates[circuit.goal()]
                    }
                    Owner::Wire(wire) => &mut tracks[wire as usize],
                };
                cells.push(name_of([x, y]));
            }
        }
        let gates = circuit.gates().iter().map(|gate| gate.name.clone()).zip(gates).collect();
        let mut legend = Legend::of_gates(gates, BTreeMap::new());
        for ((wire, &[start, end]), mut track) in circuit.wires().iter().zip(ports).zip(tracks) {
            legend.wires.insert(wire.name.clone(), name_of(start));
            if !track.is_empty() {
                track.push(name_of(end));
                legend.tracks.insert(wire.name.clone(), track);
            }
        }
        legend
    }
}
