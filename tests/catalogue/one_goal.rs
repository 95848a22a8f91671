use reductio::gadget::Gadgets;
use reductio::game::Player;
use reductio::games::Setup;
use reductio::reduce::{AnyInstance, Recipe};

use crate::support::board_of;

#[test]
fn merging_leaves_each_player_exactly_one_goal() {
    let many = board_of(Recipe::SLIME_TRAIL, &"∃x ∀y (x ∨ y)(¬x ∨ y)".parse().unwrap());
    let none_for_red: Setup =
        r#"{"game": "slime-trail", "start": "s", "edges": [["s", "b"]], "goals": {"blue": ["b"]}}"#
            .parse()
            .unwrap();
    for source in [many, none_for_red] {
        let source = AnyInstance::Board(source);
        let board = Recipe::SLIME_TRAIL_ONE_GOAL.board(&source, &Gadgets::default()).unwrap();
        assert_eq!(Player::BOTH.map(|owner| board.pieces_of(owner).count()), [1, 1]);
    }
}
