//! Slime Trail, one of the token games. `game::TokenGame` plays it, as no short list of facts can say
//! that a goal must stay in reach.

use crate::game::Rules;
use crate::games::ruleset::Play;
use crate::games::{Pieces, Ruleset};

pub(super) const SLIME_TRAIL: Ruleset = variant("slime-trail", Rules::SlimeTrail).with_summary(
    "Move the token, delete the vertex that it left, and keep a goal in reach. Its owner wins.",
);

pub(super) const SLIME_TRAIL_TAYLOR: Ruleset =
    variant("slime-trail-taylor", Rules::SlimeTrailTaylor)
        .with_summary("Slime Trail in which any move is legal, and a stuck token is a tie.");

const fn variant(name: &'static str, rules: Rules) -> Ruleset {
    Ruleset::played_by(name, Play::Token(rules))
        .with_pieces(Pieces::StartAndGoals)
        .with_roles(["Blue", "Red"])
        .in_the_plane()
}
