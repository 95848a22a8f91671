//! One tile in one orientation: a square of cells, with its ports on the rim.

use std::fmt;

use itertools::Itertools;

use super::OUT_OF_PLAY;
use crate::games::GateKind;
use crate::{Error, Result};

/// A tile's sides, in the order of [`DIRECTIONS`](crate::gadget::embed::shape::DIRECTIONS). Rows
/// count downwards.
pub(super) const SIDES: [&str; 4] = ["right", "bottom", "left", "top"];

/// What a tile is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Wire,
    Turn,
    Gate(GateKind),
}

impl Kind {
    pub(super) fn named(name: &str) -> Result<Self> {
        let all = [Self::Wire, Self::Turn].into_iter().chain(GateKind::ALL.map(Self::Gate));
        Error::choose("tile", name, all, |kind| kind.name())
    }

    /// The tile that takes a wire from one side to another.
    pub(super) fn of_wire(input: usize, output: usize) -> Self {
        if input % 2 == output % 2 { Self::Wire } else { Self::Turn }
    }

    fn name(self) -> &'static str {
        match self {
            Self::Wire => "wire",
            Self::Turn => "turn",
            Self::Gate(kind) => kind.name(),
        }
    }

    /// The numbers of inputs and of outputs.
    pub(super) fn arity(self) -> [usize; 2] {
        match self {
            Self::Wire | Self::Turn => [1, 1],
            Self::Gate(kind) => kind.arity(),
        }
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

#[derive(Clone)]
pub(super) struct Block {
    pub(super) kind: Kind,
    /// How a message names it.
    pub(super) title: String,
    rows: Vec<Vec<char>>,
    /// The side that each port is on: the inputs, and then the outputs.
    pub(super) sides: Vec<usize>,
}

impl Block {
    /// Blanks around the rows count for nothing, so that a tile can be indented.
    pub(super) fn read(kind: Kind, title: String, text: &str) -> Result<Self> {
        let sign = |sign: char| if sign == ' ' { OUT_OF_PLAY } else { sign };
        let lines = text.trim_start_matches('\u{feff}').trim().lines();
        let rows = lines.map(|line| line.trim().chars().map(sign).collect()).collect();
        let mut block = Self { kind, title, rows, sides: Vec::new() };
        match block.check_is_square().and_then(|()| block.sides_of_ports()) {
            Ok(sides) => block.sides = sides,
            Err(cause) => return Err(Error::new(format!("{} {cause}", block.title))),
        }
        Ok(block)
    }

    /// An error is a phrase that follows the tile's title.
    fn check_is_square(&self) -> Result<(), String> {
        let size = self.size();
        let is_unseen = |sign: char| sign.is_whitespace() || sign.is_control();
        if let Some(([x, y], sign)) = self.cells().find(|&(_, sign)| is_unseen(sign)) {
            return Err(format!("has `{}` in cell {x},{y}", sign.escape_unicode()));
        }
        if let Some((y, row)) = self.rows.iter().find_position(|row| row.len() != size) {
            return Err(format!(
                "is not square: it has {size} rows, and row {y} (from 0) has {} cells. \
                 A cell out of play is written `#`",
                row.len()
            ));
        }
        if size < 3 {
            return Err("must have at least 3 rows".to_owned());
        }
        Ok(())
    }

    fn sides_of_ports(&self) -> Result<Vec<usize>, String> {
        let [inputs, outputs] = self.kind.arity();
        let found = self.cells().map(|(_, sign)| sign).filter(char::is_ascii_digit).sorted();
        let wanted = ('1'..).take(inputs + outputs);
        if !found.clone().eq(wanted.clone()) {
            let found =
                if found.len() == 0 { "none".to_owned() } else { found.take(12).join(", ") };
            return Err(format!(
                "must have the ports {} ({inputs} in, then {outputs} out), but has {found}",
                { wanted }.join(", ")
            ));
        }
        let mut sides = Vec::new();
        for port in wanted {
            let Ok(side) = (0..4).filter(|&side| self.rim(side).contains(&port)).exactly_one()
            else {
                return Err(format!("must have port {port} on its rim, and not in a corner"));
            };
            if sides.contains(&side) {
                return Err(format!("has two ports on its {} side", SIDES[side]));
            }
            sides.push(side);
        }
        match (self.kind, &sides[..]) {
            (Kind::Wire, &[input, output]) if Kind::of_wire(input, output) != Kind::Wire => {
                Err("must have its ports on opposite sides".to_owned())
            }
            (Kind::Turn, &[input, output]) if Kind::of_wire(input, output) != Kind::Turn => {
                Err("must have its ports on sides that meet".to_owned())
            }
            _ => Ok(sides),
        }
    }

    pub(super) fn size(&self) -> usize {
        self.rows.len()
    }

    pub(super) fn cells(&self) -> impl Iterator<Item = ([usize; 2], char)> {
        let rows = self.rows.iter().enumerate();
        rows.flat_map(|(y, row)| row.iter().enumerate().map(move |(x, &sign)| ([x, y], sign)))
    }

    /// The cell at this place along a side, from the top or from the left.
    fn on_rim(&self, side: usize, place: usize) -> [usize; 2] {
        let last = self.size() - 1;
        [[last, place], [place, last], [0, place], [place, 0]][side]
    }

    /// The cells along a side.
    pub(super) fn rim(&self, side: usize) -> Vec<char> {
        (0..self.size())
            .map(|place| self.on_rim(side, place))
            .map(|[x, y]| self.rows[y][x])
            .collect()
    }

    pub(super) fn port_on(&self, side: usize) -> [usize; 2] {
        let place = self.rim(side).iter().position(char::is_ascii_digit);
        self.on_rim(side, place.expect("the tile was chosen by its ports"))
    }

    /// A quarter turn, clockwise.
    pub(super) fn rotated(&self) -> Self {
        let column = |x| self.rows.iter().rev().map(|row| row[x]).collect();
        let rows = (0..self.size()).map(column).collect();
        Self { rows, sides: self.sides.iter().map(|side| (side + 1) % 4).collect(), ..self.clone() }
    }

    /// Left to right.
    pub(super) fn mirrored(&self) -> Self {
        let rows = self.rows.iter().map(|row| row.iter().rev().copied().collect()).collect();
        Self { rows, sides: self.sides.iter().map(|side| (6 - side) % 4).collect(), ..self.clone() }
    }

    /// The sides of its ports as they are numbered, and with its two inputs or outputs swapped.
    pub(super) fn exits(&self) -> Vec<Vec<usize>> {
        match (self.kind.arity(), &self.sides[..]) {
            ([2, 1], &[one, other, output]) => {
                vec![vec![one, other, output], vec![other, one, output]]
            }
            ([1, 2], &[input, one, other]) => {
                vec![vec![input, one, other], vec![input, other, one]]
            }
            _ => vec![self.sides.clone()],
        }
    }
}
