//! A proof by example needs local rules. A ruleset says whether its own are, and that is tested.

use super::witness::{around, small_hosts, witness};
use crate::Limits;
use crate::check::compare::compare;
use crate::gadget::Gadget;
use crate::gadget::definition::UNNAMED_GAME;
use crate::games::{Links, Locality, Pieces, Ruleset, Setup};
use crate::prove::budget::{Budget, Stop};
use crate::reduce::Reduced;

/// The hosts on which rules are compared with Tron's, and the positions on each.
const HOSTS: usize = 200;
const NODES_PER_HOST: u64 = 2000;

pub(super) fn why_not_local(game: Ruleset) -> Option<&'static str> {
    match (game.token_rules(), game.locality) {
        (Some(rules), _) if rules.keeps_a_goal_in_reach() => Some(
            "its rules are not local, as a move is legal only if a goal stays in reach, \
             however far away. State a `[contract]`",
        ),
        (None, Some(Locality::Trails)) if game.pieces() != Pieces::Tokens => {
            Some("its ruleset says `Locality::Trails`, but the players have no tokens")
        }
        (Some(_), _) | (_, Some(_)) => None,
        _ if game == UNNAMED_GAME => Some("the file does not say what the rules are"),
        _ if game.links() == Links::Order => Some(
            "its rules are not local, as a move reaches all that lies above it, \
             out through the host and back in",
        ),
        _ => {
            Some("its ruleset does not say that its rules are local; see `Ruleset::with_locality`")
        }
    }
}

/// Plays the two by the ruleset's own rules, in whole boards. As the one simulates the other, any
/// host that tells them apart shows that the rules are not as local as the simulation took them to be.
pub(super) fn keeps_its_word(
    gadget: &Gadget,
    model: &Gadget,
    budget: &mut Budget,
) -> Result<(), Stop> {
    if gadget.game().locality == Some(Locality::Trails) {
        for host in small_hosts(gadget).take(HOSTS) {
            budget.check_clock()?;
            if [gadget, model].iter().any(|one| is_tron(&around(&host, one)).ok() != Some(true)) {
                return Err(Stop::NotLocal);
            }
        }
    }
    witness(gadget, model, budget)?.map_or(Ok(()), |_| Err(Stop::NotLocal))
}

/// Whether the first positions of a board have the moves and the results that they have in Tron.
fn is_tron(board: &Setup) -> crate::Result<bool> {
    let is_directed = board.ruleset().links().is_directed();
    let ruleset = if is_directed { Ruleset::DIRECTED_TRON } else { Ruleset::UNDIRECTED_TRON };
    let tron = Setup { ruleset, ..board.clone() };
    let (given, tron) = (Reduced::from_board(board.clone())?, Reduced::from_board(tron)?);
    Ok(compare(given, tron, &Limits::nodes(NODES_PER_HOST))?.difference.is_none())
}
