//! Snort.

use super::colouring::Colours;
use crate::Result;
use crate::games::{Pieces, RulesBoard, Ruleset, Setup};

pub(super) const SNORT: Ruleset = Ruleset::new("snort", rules)
    .with_summary("Colour an empty vertex that is not beside the other colour.")
    .with_pieces(Pieces::Colours)
    .with_roles(["Blue", "Red"]);

fn rules(setup: &Setup) -> Result<RulesBoard> {
    let mut rules = RulesBoard::new();
    let (colours, neighbours) = (Colours::new(setup, &mut rules), setup.graph().neighbours());
    colours.add_moves(setup, &mut rules, |player, vertex| {
        colours.of(player.opponent(), &neighbours[vertex])
    })?;
    Ok(rules)
}
