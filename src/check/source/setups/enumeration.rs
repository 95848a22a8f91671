//! Every small board of a game, up to renaming.

use itertools::{Itertools, iproduct};

use super::Setups;
use super::links::{Link, is_proper, normal_form, with_links};
use crate::check::report::counted;
use crate::check::structure::require_all;
use crate::check::{Enumeration, Source};
use crate::game::Player;
use crate::games::{Links, Pieces, Setup};
use crate::reduce::Claim;

/// The numbers of vertices and links up to which an enumeration may go.
const TIERS: [(usize, usize); 11] =
    [(1, 3), (2, 3), (3, 2), (3, 3), (3, 4), (4, 2), (4, 3), (4, 4), (4, 6), (5, 3), (5, 4)];

type Piece = (usize, Player);

impl Setups {
    pub(super) fn smallest_boards(&self) -> Enumeration<Setup> {
        let fewest = self.fewest_vertices();
        let noun = if self.game.links() == Links::Sets { "set" } else { "edge" };
        let tiers = TIERS.into_iter().filter(|tier| (fewest..=self.max_vertices).contains(&tier.0));
        Enumeration::fullest(tiers.map(|(vertices, links)| {
            let sizes = (0..=links).cartesian_product(fewest..=vertices);
            let mut size = format!(
                "{} and {}",
                counted(vertices as u64, "vertex"),
                counted(links as u64, noun)
            );
            if self.min_vertices > 1 {
                size += &format!(", from {} vertices", self.min_vertices);
            }
            (sizes.flat_map(|(links, vertices)| self.of_size(vertices, links)), size)
        }))
    }

    /// With the tokens on the first vertices.
    fn of_size(&self, vertices: usize, link_count: usize) -> impl Iterator<Item = Setup> {
        let (bare, hereditary) = (self.bare(vertices), self.hereditary_claims());
        let graphs = self.link_choices(vertices, link_count).filter_map(move |links| {
            let board = with_links(&bare, &links);
            require_all(&hereditary, &board, &[]).is_ok().then_some((board, links))
        });
        let tokens = self.token_count();
        let renamings = (tokens..vertices).permutations(vertices - tokens);
        let renamings = renamings.map(|rest| (0..tokens).chain(rest).collect_vec()).collect_vec();
        let kind = self.game.links();
        let boards = iproduct!(graphs, self.piece_choices(vertices)).filter_map(
            move |((mut board, links), pieces)| {
                let renamed = |renaming: &Vec<usize>| renamed(kind, &links, &pieces, renaming);
                // The first renaming changes nothing.
                let own = renamed(&renamings[0]);
                let is_least = renamings.iter().all(|renaming| own <= renamed(renaming));
                board.owned.extend(&pieces);
                is_least.then_some(board)
            },
        );
        let swaps: &[bool] = if self.game.can_swap_roles() { &[false, true] } else { &[false] };
        iproduct!(boards, swaps)
            .filter_map(|(board, &is_swapped)| self.admit(Setup { is_swapped, ..board }).ok())
    }

    fn link_choices(&self, vertices: usize, count: usize) -> Box<dyn Iterator<Item = Vec<Link>>> {
        let links: Vec<Link> = match self.game.links() {
            Links::Sets => (0..vertices).powerset().collect(),
            kind => {
                let pairs = iproduct!(0..vertices, 0..vertices);
                pairs.map(|(from, to)| normal_form(kind, vec![from, to])).unique().collect()
            }
        };
        if self.must_be_simple() {
            Box::new(links.into_iter().filter(is_proper).combinations(count))
        } else {
            Box::new(links.into_iter().combinations_with_replacement(count))
        }
    }

    /// The ways to give goals or colours to the vertices that hold no token, or stones to any.
    fn piece_choices(&self, vertices: usize) -> Vec<Vec<Piece>> {
        if self.game.pieces() == Pieces::Stones {
            return (0..vertices).map(|vertex| (vertex, Player::First)).powerset().collect();
        }
        if !self.has_owned_vertices() || self.require.contains(&Claim::Uncoloured) {
            return vec![Vec::new()];
        }
        let choices = |v| [None, Some((v, Player::First)), Some((v, Player::Second))];
        let choices = (self.token_count()..vertices).map(choices).multi_cartesian_product();
        choices.map(|pieces| pieces.into_iter().flatten().collect()).collect()
    }
}

/// The links and the pieces under a renaming, each sorted.
fn renamed(
    kind: Links,
    links: &[Link],
    pieces: &[Piece],
    renaming: &[usize],
) -> (Vec<Link>, Vec<Piece>) {
    let link = |link: &Link| normal_form(kind, link.iter().map(|&v| renaming[v]).collect());
    let pieces = pieces.iter().map(|&(vertex, owner)| (renaming[vertex], owner));
    (links.iter().map(link).sorted().collect(), pieces.sorted().collect())
}
