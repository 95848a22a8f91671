//! Maker–Breaker, a positional game: the players claim vertices in turn.

use super::colouring::Colours;
use crate::Result;
use crate::game::{Ending, Player};
use crate::games::{Links, RulesBoard, Ruleset, Setup};

pub(super) const MAKER_BREAKER: Ruleset = Ruleset::new("maker-breaker", rules)
    .with_summary("Claim a vertex. Maker wins by holding a whole set, and otherwise loses.")
    .with_links(Links::Sets)
    .with_roles(["Maker", "Breaker"]);

fn rules(setup: &Setup) -> Result<RulesBoard> {
    let mut rules = RulesBoard::new();
    let claims = Colours::new(setup, &mut rules);
    claims.add_moves(setup, &mut rules, |_, _| Vec::new())?;
    for set in setup.graph().sets() {
        rules.add_ending(Ending::won_by(Player::First).needs(claims.of(Player::First, set)))?;
    }
    rules.set_stuck(Player::Second);
    Ok(rules)
}
