//! Gadgets that are patches of a lattice.
//!
//! A goal is a cell like any other, and may touch several. It is never deleted, and play ends on it, so
//! it plays just as a guard on each of those does. Proofs see the guards, and boards get the cell.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::definition::{Gadget, Guard, Patch};
use crate::diagram::graph::Point;
use crate::diagram::lattice::{Cell, Lattice};
use crate::game::Player;
use crate::games::Links;
use crate::{Error, Result};

/// A port is written as one digit.
const MAX_PORTS: usize = 9;

/// What a cell is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sign {
    Plain,
    /// The port at this place in the role's list.
    Port(usize),
    /// A goal or a colour, whichever the game has.
    Piece(Player),
    /// A piece of a game of one's own.
    Letter(char),
}

impl Sign {
    /// An error is a phrase that follows the cell's name.
    pub(super) fn read(letter: char, gadget: &Gadget) -> Result<Self, String> {
        let ports = gadget.ports.len();
        match letter.to_ascii_uppercase() {
            '.' => Ok(Self::Plain),
            _ if gadget.names_its_pieces() && !letter.is_ascii_digit() => Ok(Self::Letter(letter)),
            'B' | 'R' if !gadget.has_goals() && !gadget.has_colours() => {
                Err(format!("is a goal or a colour, and {} has neither", gadget.game()))
            }
            'B' => Ok(Self::Piece(Player::First)),
            'R' => Ok(Self::Piece(Player::Second)),
            _ => match letter.to_digit(10).map(|digit| digit as usize) {
                Some(digit) if (1..=ports).contains(&digit) => Ok(Self::Port(digit - 1)),
                _ => Err(format!(
                    "is none of `.`, `B`, `R`, `#`, a blank, and a port's number (1 to {ports})"
                )),
            },
        }
    }

    fn letter(self) -> char {
        match self {
            Self::Plain => '.',
            Self::Port(place) => char::from(b'1' + place as u8),
            Self::Piece(Player::First) => 'B',
            Self::Piece(Player::Second) => 'R',
            Self::Letter(letter) => letter,
        }
    }
}

pub(super) fn point_of(cell: Cell) -> Point {
    cell.map(|coordinate| coordinate as f64)
}

/// As `3_4`, since a name in a gadget has no comma.
pub(super) fn cell_name([x, y]: Cell) -> String {
    format!("{x}_{y}")
}

impl Gadget {
    pub(crate) fn refuse_unless_fit_for_cells(&self) -> Result<()> {
        if !matches!(self.game().links(), Links::Edges | Links::Arcs) {
            return Err(Error::new(format!("{} is not played on a lattice", self.game())));
        }
        if self.ports.len() > MAX_PORTS {
            return Err(Error::new(format!("a gadget of cells has at most {MAX_PORTS} ports")));
        }
        Ok(())
    }

    /// A gadget that has only its ports, laid on these cells. Each port must have one.
    pub(crate) fn on_cells(&self, lattice: Lattice, cells: &[(Cell, Sign)]) -> Self {
        let mut gadget = self.clone();
        let (mut goals, mut numbers) = (Vec::new(), FxHashMap::default());
        let cells = cells.iter().sorted_by_key(|([x, y], _)| (*y, *x)).collect_vec();
        for &&(cell, sign) in &cells {
            let vertex = match sign {
                Sign::Port(place) => self.ports[place],
                Sign::Piece(owner) if self.has_goals() => {
                    goals.push((cell, owner));
                    continue;
                }
                _ => {
                    let mut name = cell_name(cell);
                    while self.vertex(&name).is_some() {
                        name.push('\'');
                    }
                    gadget.add_vertex(name)
                }
            };
            match sign {
                Sign::Piece(owner) => gadget.colours_mut().push((vertex, owner)),
                Sign::Letter(letter) => gadget.set_piece(vertex, Some(&letter.to_string())),
                Sign::Plain | Sign::Port(_) => {}
            }
            gadget.positions_mut()[vertex] = Some(point_of(cell));
            numbers.insert(cell, vertex);
        }
        let first_goal = gadget.names().len();
        numbers.extend(goals.iter().map(|goal| goal.0).zip(first_goal..));
        let mut goal_edges = Vec::new();
        for (cell, _) in cells {
            let to = numbers[cell];
            for &from in lattice.around(*cell).filter_map(|other| numbers.get(&other)) {
                if from < to && to >= first_goal {
                    goal_edges.push((from, to));
                } else if from < to {
                    gadget.edges_mut().push((from, to));
                    if self.is_directed() {
                        gadget.edges_mut().push((to, from));
                    }
                }
            }
        }
        let guard = |&(vertex, goal): &(usize, usize)| {
            let (cell, owner) = goals[goal - first_goal];
            Guard { vertex, owner, position: Some(point_of(cell)) }
        };
        let guards = goal_edges.iter().filter(|edge| edge.0 < first_goal).map(guard);
        gadget.guards = guards.unique_by(|guard| (guard.vertex, guard.owner)).collect();
        gadget.patch = Some(Patch { lattice, goals, goal_edges });
        gadget
    }

    /// The number of vertices, and the edges. Goals count only if they are cells: guards are leaves.
    pub(crate) fn with_goal_cells(&self) -> (usize, Vec<(usize, usize)>) {
        match &self.patch {
            Some(patch) => (self.vertex_count(), [self.edges(), &patch.goal_edges].concat()),
            None => (self.names().len(), self.edges().to_vec()),
        }
    }

    /// The piece on a vertex, if the text of a patch shows it.
    pub(super) fn letter_on(&self, vertex: usize) -> Option<char> {
        let letter = self.piece_on(vertex)?.chars().exactly_one().ok()?;
        let is_shown =
            self.patch.is_some() && self.names_its_pieces() && !self.ports.contains(&vertex);
        Some(letter).filter(|it| {
            is_shown && !(it.is_ascii_digit() || it.is_whitespace() || ".#".contains(*it))
        })
    }

    /// A gadget of cells in a game of one's own, with these inner cells and their pieces in place of
    /// its own. It is moved right and down as far as its text needs.
    pub(crate) fn with_inner_cells(&self, inner: &[(Cell, Option<&str>)]) -> Self {
        let lattice = self.patch.as_ref().expect("a gadget of cells").lattice;
        let ports =
            self.ports.iter().enumerate().map(|(place, &it)| (self.cell(it), Sign::Port(place)));
        let mut cells =
            ports.chain(inner.iter().map(|&(cell, _)| (cell, Sign::Plain))).collect_vec();
        let least = [0, 1].map(|axis| cells.iter().map(|it| it.0[axis]).fold(0, i64::min));
        let moved = |[x, y]: Cell| [x - least[0], y - least[1]];
        cells.iter_mut().for_each(|(cell, _)| *cell = moved(*cell));
        let mut gadget = self.blank().on_cells(lattice, &cells);
        let pieces: FxHashMap<_, _> =
            inner.iter().map(|&(cell, piece)| (moved(cell), piece)).collect();
        for vertex in gadget.ports.len()..gadget.names().len() {
            gadget.set_piece(vertex, pieces[&gadget.cell(vertex)]);
        }
        gadget
    }

    /// The text of a patch.
    pub(crate) fn rows(&self) -> Vec<String> {
        let mut signs = vec![Sign::Plain; self.names().len()];
        self.ports.iter().enumerate().for_each(|(place, &port)| signs[port] = Sign::Port(place));
        self.colours().iter().for_each(|&(vertex, owner)| signs[vertex] = Sign::Piece(owner));
        for vertex in self.inner_vertices() {
            signs[vertex] = self.letter_on(vertex).map_or(signs[vertex], Sign::Letter);
        }
        let goals = self.patch.iter().flat_map(|patch| &patch.goals);
        let goals = goals.map(|&(cell, owner)| (point_of(cell), Sign::Piece(owner)));
        let mut rows: Vec<Vec<char>> = Vec::new();
        for (point, sign) in self.positions().iter().flatten().copied().zip(signs).chain(goals) {
            let [x, y] = point.map(|coordinate| coordinate as usize);
            rows.resize(rows.len().max(y + 1), Vec::new());
            let row = &mut rows[y];
            row.resize(row.len().max(x + 1), '#');
            row[x] = sign.letter();
        }
        rows.into_iter().map(String::from_iter).collect()
    }
}
