//! What the games have in common in which the players colour or claim vertices.

use rustc_hash::FxHashSet;

use crate::Result;
use crate::game::{Fact, MoveRule, Player};
use crate::games::marks::{Mark, Spot};
use crate::games::{RulesBoard, Setup};

/// The facts of a board whose vertices are each empty, blue or red.
pub(super) struct Colours {
    empty: Vec<Fact>,
    coloured: [Vec<Fact>; 2],
}

impl Colours {
    pub(super) fn new(setup: &Setup, rules: &mut RulesBoard) -> Self {
        let given: FxHashSet<_> = setup.owned.iter().copied().collect();
        let mut colours = Self { empty: Vec::new(), coloured: Default::default() };
        for (vertex, name) in setup.graph().names().iter().enumerate() {
            let mut fact = |state: &str, is_true: bool| {
                let name = format!("{state} {name}");
                if is_true { rules.true_fact(name) } else { rules.fact(name) }
            };
            let [is_blue, is_red] = Player::BOTH.map(|owner| given.contains(&(vertex, owner)));
            colours.empty.push(fact("empty", !is_blue && !is_red));
            let facts = [fact("blue", is_blue), fact("red", is_red)];
            for (owner, fact) in Player::BOTH.into_iter().zip(facts) {
                rules.show_when(fact, Spot::Vertex(vertex), Mark::Colour(owner));
                colours.coloured[owner as usize].push(fact);
            }
        }
        colours
    }

    /// The facts that say that these vertices have a player's colour.
    pub(super) fn of(&self, owner: Player, vertices: &[usize]) -> Vec<Fact> {
        vertices.iter().map(|&vertex| self.coloured[owner as usize][vertex]).collect()
    }

    /// Lets each player colour an empty vertex, unless one of the facts `in_the_way` holds.
    pub(super) fn add_moves(
        &self,
        setup: &Setup,
        rules: &mut RulesBoard,
        in_the_way: impl Fn(Player, usize) -> Vec<Fact>,
    ) -> Result<()> {
        for (vertex, &empty) in self.empty.iter().enumerate() {
            for player in Player::BOTH {
                let colour = MoveRule::by(player)
                    .needs([empty])
                    .forbids(in_the_way(player, vertex))
                    .removes([empty])
                    .adds(self.of(player, &[vertex]));
                rules.add_move_at(setup.graph(), vertex, colour)?;
            }
        }
        Ok(())
    }
}
