//! A lattice board written as text: `cells` has a row in each string, and a character for each cell.

use std::borrow::Cow;

use super::fields::Name;
use crate::diagram::cells::{cell_name, cells_in};
use crate::diagram::file::resolver::{Resolver, name};
use crate::game::Player;
use crate::games::Pieces;
use crate::{Error, Result};

/// What the characters put on the board.
#[derive(Default)]
pub(super) struct Placed {
    pub(super) start: Option<usize>,
    pub(super) owned: Vec<(usize, Player)>,
}

impl Placed {
    pub(super) fn refuse_unless_in(&self, game: &str, pieces: Pieces) -> Result<()> {
        let lack = if self.start.is_some() && !pieces.has_start() {
            "start, so `cells` can have no `S`"
        } else if !self.owned.is_empty()
            && matches!(pieces, Pieces::None | Pieces::Start | Pieces::Stones)
        {
            "goals, tokens or colours, so `cells` can have no `B` or `R`"
        } else {
            return Ok(());
        };
        Err(Error::new(format!("{game} has no {lack}")))
    }
}

/// Adds a vertex for each cell in play.
pub(super) fn read<'a>(resolver: &mut Resolver<'a>, rows: &[Name<'a>]) -> Result<Placed> {
    let text = resolver.text;
    let texts: Vec<Cow<str>> = rows.iter().map(|row| name(text, row)).collect::<Result<_>>()?;
    let mut placed = Placed::default();
    for (cell, sign) in cells_in(texts.iter().map(AsRef::as_ref)) {
        let refuse = |cause: &str| {
            let cause = format!("cell {}, `{}`, {cause}", cell_name(cell), sign.escape_debug());
            Err(Error::new(cause).at_slice(text, rows[cell[1] as usize].get()))
        };
        let vertex = resolver.draft.vertex(&cell_name(cell))?;
        resolver.draft.graph.set_position(vertex, cell.map(|coordinate| coordinate as f64));
        match sign.to_ascii_uppercase() {
            '.' => {}
            'S' if placed.start.is_some() => return refuse("is a second start"),
            'S' => placed.start = Some(vertex),
            'B' => placed.owned.push((vertex, Player::First)),
            'R' => placed.owned.push((vertex, Player::Second)),
            _ => return refuse("is none of `.`, `S`, `B`, `R`, `#` and a blank"),
        }
    }
    Ok(placed)
}
