//! How a position of geography or Slime Trail shows on its graph.

use crate::game::{Items, Move, Rules, TokenGame};
use crate::games::Setup;
use crate::games::marks::{Mark, Spot};

/// The marks of a position of the board's game.
pub(crate) fn marks(setup: &Setup, game: &TokenGame) -> Vec<(Spot, Mark)> {
    let deletes_edges = setup.ruleset.token_rules().is_some_and(Rules::deletes_edges);
    let spot = if deletes_edges { Spot::Edge } else { Spot::Vertex };
    let gone = (0..game.item_count()).filter(|&item| !game.is_present(item));
    let goals = setup.owned.iter().map(|&(goal, owner)| (Spot::Vertex(goal), Mark::Goal(owner)));
    let token = (Spot::Vertex(game.token()), Mark::SharedToken);
    gone.map(|item| (spot(item), Mark::Deleted)).chain(goals).chain([token]).collect()
}

/// The marks that a legal move makes show (1) and go (-1), found without a look at the whole board.
pub(crate) fn changes_of_marks(
    rules: Rules,
    game: &TokenGame,
    mv: Move,
) -> [(Spot, Mark, isize); 3] {
    let (from, to) = (Spot::Vertex(game.token()), Spot::Vertex(game.target(mv)));
    let used = if rules.deletes_edges() { Spot::Edge(game.edge(mv)) } else { from };
    [(used, Mark::Deleted, 1), (from, Mark::SharedToken, -1), (to, Mark::SharedToken, 1)]
}
