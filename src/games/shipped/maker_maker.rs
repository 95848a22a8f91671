//! Maker–Maker, a positional game: the players claim vertices in turn.

use super::colouring::Colours;
use crate::Result;
use crate::game::{Ending, Player, Winner};
use crate::games::{Links, RulesBoard, Ruleset, Setup};

pub(super) const MAKER_MAKER: Ruleset = Ruleset::new("maker-maker", rules)
    .with_summary("Claim a vertex. The first to hold a whole set wins, and a full board is a tie.")
    .with_links(Links::Sets);

fn rules(setup: &Setup) -> Result<RulesBoard> {
    let mut rules = RulesBoard::new();
    let claims = Colours::new(setup, &mut rules);
    claims.add_moves(setup, &mut rules, |_, _| Vec::new())?;
    for set in setup.graph().sets() {
        for player in Player::BOTH {
            rules.add_ending(Ending::won_by(player).needs(claims.of(player, set)))?;
        }
    }
    rules.set_stuck(Winner::Tie);
    Ok(rules)
}
