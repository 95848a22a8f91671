//! A set of tiles in every orientation that is allowed, of which any two fit side by side.
//!
//! That is checked beforehand, so that a fault does not wait for the circuit that brings two tiles together.

use itertools::Itertools;

use super::block::{Block, Kind, SIDES};
use super::{OUT_OF_PLAY, Tiles};
use crate::error::excerpt;
use crate::gadget::embed::shape::Exits;
use crate::games::{Circuit, GateKind};
use crate::{Error, Result};

pub(super) struct TileSet {
    /// One for each kind and sides of its ports. A tile as it was given is preferred to its images.
    blocks: Vec<Block>,
}

impl TileSet {
    pub(super) fn new(tiles: &Tiles) -> Result<Self> {
        let port = tiles.port;
        if port == OUT_OF_PLAY || port.is_whitespace() || port.is_control() {
            let port = port.escape_debug();
            return Err(Error::new(format!("a port is a cell in play, so it cannot be `{port}`")));
        }
        let mut all = read(tiles)?;
        check_sizes(&all)?;
        check_rims(&all)?;
        let given = all.len();
        if tiles.may_mirror {
            all.extend(all.clone().iter().map(Block::mirrored));
        }
        if tiles.may_rotate {
            let mut last = all.clone();
            for _ in 0..3 {
                last = last.iter().map(Block::rotated).collect();
                all.extend_from_slice(&last);
            }
        }
        for image in &mut all[given..] {
            image.title += ", once it is rotated or mirrored,";
        }
        check_rims(&all)?;
        let mut set = Self { blocks: Vec::new() };
        for block in all {
            if set.find(block.kind, &block.sides).is_none() {
                set.blocks.push(block);
            }
        }
        set.check_wires(tiles)?;
        Ok(set)
    }

    pub(super) fn size(&self) -> usize {
        self.blocks[0].size()
    }

    fn find(&self, kind: Kind, sides: &[usize]) -> Option<&Block> {
        let mut own = self.blocks.iter().filter(|block| block.kind == kind);
        own.find(|block| block.exits().iter().any(|exits| exits == sides))
    }

    /// The tile that has its inputs, and then its outputs, on these sides.
    pub(super) fn block(&self, kind: Kind, sides: &[usize]) -> &Block {
        self.find(kind, sides).expect("the plan keeps to the tiles")
    }

    /// The sides on which a gate can have its inputs, and then its outputs.
    pub(super) fn choices(&self, kind: GateKind) -> Vec<Exits> {
        let own = self.blocks.iter().filter(|block| block.kind == Kind::Gate(kind));
        own.flat_map(Block::exits).collect()
    }

    pub(super) fn check_covers(&self, circuit: &Circuit) -> Result<()> {
        let has_tile = |kind| self.blocks.iter().any(|block| block.kind == Kind::Gate(kind));
        match circuit.gates().iter().find(|gate| !has_tile(gate.kind)) {
            None => Ok(()),
            Some(gate) => Err(Error::new(format!(
                "there is no tile `{}`, which the gate `{}` needs",
                gate.kind,
                excerpt(&gate.name)
            ))),
        }
    }

    /// A wire may have to go from any side to any other.
    fn check_wires(&self, tiles: &Tiles) -> Result<()> {
        for (input, output) in (0..4).cartesian_product(0..4).filter(|(one, other)| one != other) {
            let kind = Kind::of_wire(input, output);
            if !self.blocks.iter().any(|block| block.kind == kind) {
                return Err(Error::new(format!("there is no tile `{kind}`")));
            }
            if self.find(kind, &[input, output]).is_none() {
                let options = match (tiles.may_rotate, tiles.may_mirror) {
                    (true, _) => "`mirror`",
                    (false, true) => "`rotate`",
                    (false, false) => "`rotate` and `mirror`",
                };
                return Err(Error::new(format!(
                    "no tile `{kind}` leads from the {} side to the {}: add one, or allow {options}",
                    SIDES[input], SIDES[output]
                )));
            }
        }
        Ok(())
    }
}

fn read(tiles: &Tiles) -> Result<Vec<Block>> {
    let counts = tiles.texts.iter().counts_by(|(name, _)| name);
    let mut blocks: Vec<Block> = Vec::new();
    for (name, text) in &tiles.texts {
        let kind = Kind::named(name)?;
        let earlier = blocks.iter().filter(|block| block.kind == kind).collect_vec();
        let title = match counts[name] {
            1 => format!("the tile `{name}`"),
            count => format!("the tile `{name}` ({} of {count})", earlier.len() + 1),
        };
        let block = Block::read(kind, title, text)?;
        if let Some(twin) = earlier.iter().find(|other| other.exits().contains(&block.sides)) {
            return Err(Error::new(format!(
                "{} has its ports on the same sides as {}, so it would never be used",
                block.title, twin.title
            )));
        }
        blocks.push(block);
    }
    Ok(blocks)
}

/// The first item whose key is not the commonest, and the first whose key is.
fn odd_one_out<T, K: Eq + std::hash::Hash>(items: &[T], key: impl Fn(&T) -> K) -> Option<[&T; 2]> {
    let counts = items.iter().counts_by(&key);
    let usual = items.iter().min_by_key(|item| std::cmp::Reverse(counts[&key(item)]))?;
    Some([items.iter().find(|item| key(item) != key(usual))?, usual])
}

fn check_sizes(blocks: &[Block]) -> Result<()> {
    let Some([odd, usual]) = odd_one_out(blocks, Block::size) else { return Ok(()) };
    Err(Error::new(format!(
        "{} has {} rows, but {} has {}: all tiles must have one size",
        odd.title,
        odd.size(),
        usual.title,
        usual.size()
    )))
}

/// One side of a tile.
struct Rim<'a> {
    block: &'a Block,
    side: usize,
    cells: Vec<char>,
}

impl Rim<'_> {
    fn port(&self) -> Option<usize> {
        self.cells.iter().position(char::is_ascii_digit)
    }

    fn without_port(&self) -> Vec<char> {
        self.cells.iter().copied().filter(|sign| !sign.is_ascii_digit()).collect()
    }

    fn text(&self) -> String {
        let cells = excerpt(&String::from_iter(&self.cells));
        format!("{} has `{cells}` on its {} side", self.block.title, SIDES[self.side])
    }
}

/// Two sides may meet if both are upright or both level, and both have a port or neither has.
fn check_rims(blocks: &[Block]) -> Result<()> {
    let rims = || {
        let sides = blocks.iter().cartesian_product(0..4);
        sides.map(|(block, side)| Rim { block, side, cells: block.rim(side) })
    };
    let differ = |[odd, usual]: [&Rim; 2], rule: &str| {
        Err(Error::new(format!("{}, but {}: {rule}", odd.text(), usual.text())))
    };
    for (has_port, axis) in [true, false].into_iter().cartesian_product(0..2) {
        let may_meet = |rim: &Rim| rim.side % 2 == axis && rim.port().is_some() == has_port;
        let rims = rims().filter(may_meet).collect_vec();
        if let Some(pair) = odd_one_out(&rims, Rim::port) {
            return differ(pair, "their ports do not line up");
        }
        if let Some(pair) = odd_one_out(&rims, Rim::without_port) {
            return differ(pair, "neighbouring tiles share their rims, so those must be alike");
        }
    }
    let ends = |rim: &Rim| [rim.cells[0], rim.cells[rim.cells.len() - 1]];
    let rims = rims().collect_vec();
    let corners = rims.iter().cartesian_product(0..2).collect_vec();
    match odd_one_out(&corners, |&(rim, end)| ends(rim)[end]) {
        Some([odd, usual]) => {
            differ([odd.0, usual.0], "four tiles share a corner, so all must be alike")
        }
        None => Ok(()),
    }
}
