//! Hosts in any game that is stated as facts and moves. Here a host is a gadget with the same ports.

use std::borrow::Cow;

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::{Fault, Sample};
use crate::diagram::lattice::{Cell, Lattice};
use crate::gadget::cells::point_of;
use crate::gadget::definition::{Gadget, Patch};
use crate::game::Player;
use crate::games::{Links, Pieces};
use crate::{Random, Result};

/// The most vertices that a random host has of its own. On a lattice, it has so many runs of cells.
const MAX_SIZE: usize = 6;
const MAX_RUN: usize = 4;

/// A gadget and its model, around which hosts are made.
pub(crate) struct Pair<'a> {
    pub(crate) gadget: &'a Gadget,
    /// On a lattice, its ports lie on the gadget's.
    pub(crate) model: Cow<'a, Gadget>,
    /// Present if the host must keep to a lattice.
    grid: Option<Grid>,
}

struct Grid {
    lattice: Lattice,
    /// The cells of either, and those that touch an inner one.
    taken: FxHashSet<Cell>,
}

impl<'a> Pair<'a> {
    pub(crate) fn new(gadget: &'a Gadget, model: &'a Gadget) -> Result<Self, Fault> {
        let patch = gadget.patch.as_ref().filter(|_| gadget.is_played_on_cells());
        let Some(&Patch { lattice, .. }) = patch.filter(|_| model.patch.is_some()) else {
            return Ok(Self { gadget, model: Cow::Borrowed(model), grid: None });
        };
        let model = model.moved_onto(gadget).ok_or(
            "the model's ports do not lie as the gadget's do, so no host on the lattice fits both",
        )?;
        let mut taken: FxHashSet<Cell> =
            gadget.ports.iter().map(|&port| gadget.cell(port)).collect();
        for side in [gadget, &model] {
            let inner = side.inner_vertices().map(|vertex| side.cell(vertex));
            taken.extend(inner.flat_map(|cell| lattice.around(cell).chain([cell])));
        }
        let is_shut =
            |&port: &usize| lattice.around(gadget.cell(port)).all(|it| taken.contains(&it));
        if gadget.ports.iter().any(is_shut) {
            return Err("no host can join one of the ports: each cell beside it touches an inner \
                        cell of the gadget or of the model");
        }
        Ok(Self { gadget, model: Cow::Owned(model), grid: Some(Grid { lattice, taken }) })
    }

    /// The two whole boards.
    pub(crate) fn inside(&self, host: &Gadget) -> [Gadget; 2] {
        [self.gadget, &self.model].map(|side| side.inside(host))
    }

    /// `None` unless the game has both boards.
    pub(super) fn rules_in(&self, host: &Gadget) -> Result<Option<Sample>> {
        let [ours, theirs] = self.inside(host);
        let Some(ours) = ours.rules()? else { return Ok(None) };
        Ok(theirs.rules()?.map(|theirs| [ours, theirs]))
    }

    /// Whether a host may have this cell.
    pub(super) fn is_free(&self, cell: Cell) -> bool {
        self.grid.as_ref().is_none_or(|grid| !grid.taken.contains(&cell))
    }

    /// The ports, and nothing else.
    pub(super) fn empty_host(&self) -> Gadget {
        let mut host = self.gadget.ports_alone();
        if let Some(Grid { lattice, .. }) = self.grid {
            host.patch = Some(Patch { lattice, goals: Vec::new(), goal_edges: Vec::new() });
            for (vertex, &port) in self.gadget.ports.iter().enumerate() {
                host.positions_mut()[vertex] = self.gadget.positions()[port];
            }
        }
        host
    }

    /// It has only what a board of the game must have, and that on vertices with no edge.
    pub(crate) fn bare_host(&self) -> Gadget {
        let mut host = self.empty_host();
        if !matches!(host.game().pieces(), Pieces::None | Pieces::Colours) {
            let spare = ["host-a", "host-b"].map(|name| host.add_vertex(name));
            place_start(&mut host, spare);
        }
        host
    }

    /// It has a neighbour for each port, and a link apart from them.
    pub(super) fn first_host(&self) -> Gadget {
        if self.grid.is_some() {
            return self.random_host(MAX_SIZE - 1, &mut Random::new(0, 1));
        }
        let mut host = self.empty_host();
        for port in host.ports.clone() {
            let neighbour = add_vertex(&mut host);
            link(&mut host, port, neighbour);
            if host.game().links() == Links::Arcs {
                link(&mut host, neighbour, port);
            }
        }
        let apart = [add_vertex(&mut host), add_vertex(&mut host)];
        link(&mut host, apart[0], apart[1]);
        place_start(&mut host, apart);
        host
    }

    /// Its size goes round with its number.
    pub(crate) fn random_host(&self, number: usize, random: &mut Random) -> Gadget {
        let (mut host, size) = (self.empty_host(), 1 + number % MAX_SIZE);
        match &self.grid {
            Some(grid) => add_cells(&mut host, grid, size + size / 2, random),
            None => add_graph(&mut host, size, random),
        }
        let (kinds, emptiness) = (Vec::from_iter(host.piece_kinds.clone()), random.between(1, 4));
        for vertex in host.ports.len()..host.names().len() {
            if !kinds.is_empty() && random.below(4) >= emptiness - 1 && !random.one_in(5) {
                host.set_piece(vertex, Some(&kinds[random.below(kinds.len())]));
            } else if (host.has_colours() || host.has_goals()) && random.one_in(4) {
                host.setup.add_piece(vertex, Player::BOTH[random.below(2)]);
            }
        }
        let mut vertices = host.setup.graph.vertices().collect_vec();
        random.shuffle(&mut vertices);
        if let [one, other, ..] = vertices[..] {
            place_start(&mut host, [one, other]);
        }
        host
    }
}

/// Puts the start or the target on the first of the vertices, or a token on each.
fn place_start(host: &mut Gadget, vertices: [usize; 2]) {
    match host.game().pieces() {
        Pieces::None | Pieces::Colours => {}
        Pieces::Tokens => host.setup.owned.extend(vertices.into_iter().zip(Player::BOTH)),
        Pieces::Stones | Pieces::Weights => host.setup.target = Some(vertices[0]),
        _ => host.setup.start = vertices[0],
    }
}

pub(super) fn add_vertex(host: &mut Gadget) -> usize {
    host.add_vertex(format!("host-{}", host.names().len()))
}

fn link(host: &mut Gadget, from: usize, to: usize) {
    if host.has_sets() {
        host.sets_mut().push(vec![from, to]);
    } else {
        host.edges_mut().push((from, to));
    }
}

fn add_graph(host: &mut Gadget, own_vertices: usize, random: &mut Random) {
    for _ in 0..own_vertices {
        add_vertex(host);
    }
    let (vertices, sparseness) = (host.setup.graph.vertices(), random.between(2, 4));
    let is_directed = host.is_directed();
    for (from, to) in vertices.clone().cartesian_product(vertices.clone()) {
        if (from < to || is_directed && from > to) && random.one_in(sparseness) {
            link(host, from, to);
        }
    }
    for set in host.sets_mut() {
        set.extend(
            Some(random.below(vertices.end)).filter(|it| !set.contains(it) && random.one_in(2)),
        );
    }
}

/// Straight runs of cells: from each port in turn, from a cell that is there already, or far off.
fn add_cells(host: &mut Gadget, grid: &Grid, runs: usize, random: &mut Random) {
    let ports = host.ports.len();
    let mut cells = (0..ports).map(|port| host.cell(port)).collect_vec();
    let is_free = |cells: &[Cell], cell: &Cell| !grid.taken.contains(cell) && !cells.contains(cell);
    let far_row = grid.taken.iter().map(|cell| cell[1]).max().unwrap_or(0) + 2 * MAX_RUN as i64;
    for _ in 0..runs {
        let mut at = match random.below(6) {
            0..3 => cells[random.below(ports)],
            3 | 4 => cells[random.below(cells.len())],
            _ => [cells[0][0] + MAX_RUN as i64, far_row],
        };
        let after = |[x, y]: Cell, [dx, dy]: Cell| [x + dx, y + dy];
        let steps = grid.lattice.steps().iter();
        let steps = steps.filter(|&&step| is_free(&cells, &after(at, step))).collect_vec();
        if steps.is_empty() {
            continue;
        }
        let step = *steps[random.below(steps.len())];
        for _ in 0..random.between(1, MAX_RUN) {
            at = after(at, step);
            if !is_free(&cells, &at) {
                break;
            }
            let vertex = add_vertex(host);
            host.positions_mut()[vertex] = Some(point_of(at));
            for other in cells.iter().positions(|&cell| grid.lattice.joins(cell, at)) {
                link(host, other, vertex);
            }
            cells.push(at);
        }
    }
}

/// The hosts with one vertex, link or piece less.
pub(crate) fn simpler(host: &Gadget) -> Vec<Gadget> {
    let changed = |change: &dyn Fn(&mut Gadget)| {
        let mut changed = host.clone();
        change(&mut changed);
        changed
    };
    let has_start = !matches!(host.game().pieces(), Pieces::None | Pieces::Colours);
    let vertices = host.inner_vertices().filter(|_| !has_start);
    let mut all = vertices.map(|vertex| changed(&|it| it.remove_vertex(vertex))).collect_vec();
    let edges = (0..host.edges().len()).filter(|_| host.patch.is_none());
    all.extend(edges.map(|edge| changed(&|it| _ = it.edges_mut().remove(edge))));
    all.extend((0..host.sets().len()).map(|set| changed(&|it| _ = it.sets_mut().remove(set))));
    all.extend(host.pieces.keys().map(|&vertex| changed(&|it| it.set_piece(vertex, None))));
    all
}
