//! Random boards of a game.

use itertools::Itertools;

use super::Setups;
use super::links::{Link, is_proper, links_of, normal_form, renumbered, with_links};
use crate::Random;
use crate::check::source::grown_size;
use crate::check::structure::require_all;
use crate::game::Player;
use crate::games::{Links, Pieces, Setup};

impl Setups {
    /// It may be invalid, or break a claim that is not hereditary.
    pub(super) fn random_board(&self, random: &mut Random, growth: f64) -> Option<Setup> {
        let fewest = self.fewest_vertices();
        let vertices = grown_size(random, growth, fewest, self.max_vertices.max(fewest));
        let kind = self.game.links();
        let mut links = if kind == Links::Sets {
            random_sets(random, vertices)
        } else if self.token_count() == 0 && vertices > 1 && random.one_in(3) {
            self.nearly_mirrored_edges(random, vertices)
        } else {
            self.random_edges(random, vertices)
        };
        if kind == Links::Order {
            links.retain(is_proper);
            links.iter_mut().for_each(|ends| ends.sort_unstable());
        }
        if self.must_be_simple() || random.one_in(3) {
            let proper = links.into_iter().filter(is_proper);
            links = proper.unique_by(|link| normal_form(kind, link.clone())).collect();
        }
        let mut board = self.within_claims(&self.bare(vertices), &links);
        self.add_random_pieces(random, &mut board);
        board.is_swapped = self.game.can_swap_roles() && random.one_in(3);
        scrambled(random, &board)
    }

    /// The board with these links, but for each one that would break a claim for good.
    fn within_claims(&self, bare: &Setup, links: &[Link]) -> Setup {
        let claims = self.hereditary_claims();
        let holds = |board: &Setup| require_all(&claims, board, &[]).is_ok();
        let whole = with_links(bare, links);
        if holds(&whole) {
            return whole;
        }
        let mut kept = Vec::new();
        for link in links {
            kept.push(link.clone());
            if !holds(&with_links(bare, &kept)) {
                kept.pop();
            }
        }
        with_links(bare, &kept)
    }

    fn add_random_pieces(&self, random: &mut Random, board: &mut Setup) {
        if self.game.pieces() == Pieces::Stones {
            return add_random_stones(random, board);
        }
        let stays_blank = self.game.pieces() == Pieces::Colours && random.one_in(2);
        if !self.has_owned_vertices() || stays_blank {
            return;
        }
        let rarity = random.between(2, 4);
        for vertex in self.token_count()..board.graph().names().len() {
            if random.one_in(rarity) {
                board.add_piece(vertex, Player::BOTH[random.below(2)]);
            }
        }
    }

    fn random_edges(&self, random: &mut Random, vertices: usize) -> Vec<Link> {
        // Most boards grow from a tree, so that play reaches most of them.
        let tree = if random.one_in(4) { 1 } else { vertices };
        let may_loop = random.one_in(2);
        let is_dense = !self.game.pieces().has_start() && random.one_in(6);
        let most = if is_dense { vertices * vertices.min(12) / 2 } else { vertices * 3 / 2 + 1 };
        let mut edges = (1..tree).map(|vertex| vec![random.below(vertex), vertex]).collect_vec();
        for _ in 0..random.between(0, most) {
            let (from, to) = (random.below(vertices), random.below(vertices));
            if may_loop || from != to {
                edges.push(vec![from, to]);
            }
        }
        edges
    }

    /// Two copies of a graph, and a few more edges. In many games the first player wins nearly every
    /// random graph, while on two copies the second can answer each move in the other one.
    fn nearly_mirrored_edges(&self, random: &mut Random, vertices: usize) -> Vec<Link> {
        let half = vertices / 2;
        let mirrored = |edge: &Link| edge.iter().map(|vertex| vertex + half).collect_vec();
        let mut edges = self.random_edges(random, half);
        edges.extend(edges.iter().map(mirrored).collect_vec());
        for _ in 0..random.between(vertices % 2, 2) {
            let (from, to) = (random.below(half), random.between(half, vertices - 1));
            edges.push(vec![from, to]);
            if random.one_in(2) {
                edges.push(vec![from + half, (to - half) % half]);
            }
        }
        edges
    }
}

/// Nearly as many as have room, since few stones seldom block each other. None is on the target.
fn add_random_stones(random: &mut Random, board: &mut Setup) {
    let neighbours = board.graph().neighbours();
    let mut vertices = board.graph().vertices().skip(1).collect_vec();
    random.shuffle(&mut vertices);
    let mut has_room = vec![true; neighbours.len()];
    for vertex in vertices {
        if has_room[vertex] && !random.one_in(8) {
            board.add_stone(vertex);
            neighbours[vertex].iter().for_each(|&other| has_room[other] = false);
        }
    }
}

fn random_sets(random: &mut Random, vertices: usize) -> Vec<Link> {
    let widest = random.between(2, 6);
    let count = random.between(1, 2 * vertices);
    let mut members = (0..vertices).collect_vec();
    let set = |_| {
        // A set of one or none settles most games, so it is rare.
        let size = match random.below(200) {
            0 => 0,
            1..=5 => 1,
            _ => random.between(2, widest),
        };
        random.shuffle(&mut members);
        members.iter().copied().take(size).collect()
    };
    (0..count).map(set).collect()
}

/// The same board, with nothing left of the order in which it was made.
fn scrambled(random: &mut Random, board: &Setup) -> Option<Setup> {
    let mut image = board.graph().vertices().map(Some).collect_vec();
    random.shuffle(&mut image);
    let board = renumbered(board, &image)?;
    let mut links = links_of(&board);
    random.shuffle(&mut links);
    if board.ruleset().links() == Links::Edges {
        links.iter_mut().for_each(|ends| random.shuffle(ends));
    }
    Some(with_links(&board, &links))
}
