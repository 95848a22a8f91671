//! A gadget of a game in which tokens walk: one that both players move, or one for each.

use itertools::{Itertools, iproduct};

use super::open_game::{HostLaws, LocalPosition, OUTSIDE, OpenGame, SharedMove, Transition};
use crate::gadget::Gadget;
use crate::game::token::TokenGraph;
use crate::game::{Board, Outcome, Player, Rules};
use crate::prove::budget::Stop;
use crate::prove::set::{Set, only, set_of, small_graph};

pub(super) struct OpenWalk {
    graph: TokenGraph,
    /// Where the host can put a token: the ports, and then outside.
    places: Vec<TokenPlace>,
    has_two_tokens: bool,
}

#[derive(Clone, Copy)]
struct TokenPlace {
    /// The port's index, as in a [`SharedMove`].
    index: u8,
    vertex: u8,
    /// What putting a token there deletes.
    deletes: Set,
}

impl OpenWalk {
    /// Each token moves by `rules`, which must not ask for a goal in reach.
    pub(super) fn new(gadget: &Gadget, rules: Rules, has_two_tokens: bool) -> Result<Self, Stop> {
        let mut board = Board::new(rules, gadget.names().len(), gadget.edges().to_vec());
        board.misere = gadget.is_misere();
        // Play ends at a goal, so one for each player can serve all their guards.
        for (owner, guards) in
            &gadget.guards.iter().sorted_by_key(|guard| guard.owner).chunk_by(|guard| guard.owner)
        {
            let goal = board.vertex_count;
            board.vertex_count += 1;
            board.goals.push((goal, owner));
            board.edges.extend(guards.map(|guard| (guard.vertex, goal)));
        }
        let graph = small_graph(&board)?;
        let port = |(index, &port): (u8, &usize)| TokenPlace {
            index,
            vertex: port as u8,
            deletes: set_of(graph.item_under(port)),
        };
        let outside = TokenPlace { index: OUTSIDE, vertex: OUTSIDE, deletes: 0 };
        let places = (0..).zip(&gadget.ports).map(port).chain([outside]).collect();
        Ok(Self { graph, places, has_two_tokens })
    }
}

impl OpenGame for OpenWalk {
    fn starts(&self) -> Vec<LocalPosition> {
        let others =
            self.places.iter().filter(|place| self.has_two_tokens || place.index == OUTSIDE);
        let untouched = set_of(0..self.graph.item_count());
        iproduct!(&self.places, others)
            .filter(|(one, other)| one.deletes & other.deletes == 0)
            .map(|(one, other)| LocalPosition {
                mover: Player::First,
                bits: untouched & !one.deletes & !other.deletes,
                tokens: [one.vertex, other.vertex],
            })
            .collect_vec()
    }

    fn result(&self, position: LocalPosition) -> Option<Outcome> {
        match position.tokens[0] {
            OUTSIDE => None,
            vertex => self.graph.result_at(vertex.into()),
        }
    }

    fn moves(&self, position: LocalPosition) -> Vec<Transition> {
        let token = if self.has_two_tokens { position.mover as usize } else { 0 };
        let (here, left) = (position.tokens[token], position.bits);
        let step = |label: Option<SharedMove>, to: u8, deletes: Set| {
            let mut next = LocalPosition { mover: position.mover.opponent(), ..position };
            (next.tokens[token], next.bits) = (to, left & !deletes);
            Transition { label, next }
        };
        let mut moves = Vec::new();
        if here != OUTSIDE {
            for &exit in self.graph.exits_from(here.into()) {
                if self.graph.allows(exit, |item| left & only(item) != 0, |_| true) {
                    moves.push(step(None, exit.to as u8, only(exit.item as usize)));
                }
            }
        }
        if let Some(from) = self.places.iter().find(|place| place.vertex == here) {
            for to in self.places.iter().filter(|to| left & to.deletes == to.deletes) {
                moves.push(step(
                    Some(SharedMove { at: to.index, how: from.index }),
                    to.vertex,
                    to.deletes,
                ));
            }
        }
        moves
    }

    fn stuck(&self, mover: Player) -> Outcome {
        self.graph.stuck(mover)
    }

    /// A goal of the host ends the game too, but no one wins alone once the token is out there.
    fn laws(&self) -> HostLaws {
        HostLaws::default()
    }
}
