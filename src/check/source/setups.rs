//! The boards of any ruleset as a source. A board is true when its first player wins.

use itertools::Itertools;

use super::sketch::Sketch;
use super::{Enumeration, Source, grown_size};
use crate::check::report::counted;
use crate::check::structure::require_all;
use crate::game::{AnyGame, Outcome, Player, Rules};
use crate::games::{BoardOptions, Links, Pieces, Ruleset, Setup};
use crate::reduce::{Claim, Instance};
use crate::{Error, Limits, Random, Result};

/// The numbers of vertices and links up to which an enumeration may go.
const TIERS: [(usize, usize); 11] =
    [(1, 3), (2, 3), (3, 2), (3, 3), (3, 4), (4, 2), (4, 3), (4, 4), (4, 6), (5, 3), (5, 4)];

/// Boards of a [`Ruleset`] as a [`Source`].
///
/// In the token games, loops and parallel edges come up. Other boards are simple, have no empty set,
/// and start with no vertex coloured.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Setups {
    /// The game.
    pub game: Ruleset,
    /// The fewest vertices on a generated board.
    pub min_vertices: usize,
    /// The most vertices on a generated board.
    pub max_vertices: usize,
    /// Whether the boards are played as misère.
    pub misere: bool,
    /// Claims that every board must meet.
    pub require: Vec<Claim>,
}

impl Setups {
    /// All boards of a game, generated with up to 10 vertices.
    pub fn new(game: Ruleset) -> Self {
        Self { game, min_vertices: 1, max_vertices: 10, misere: false, require: Vec::new() }
    }

    fn setup(&self, sketch: &Sketch) -> Setup {
        let mut setup = sketch.to_setup();
        setup.set_misere(self.misere);
        setup
    }

    fn member(&self, sketch: Sketch) -> Option<Setup> {
        let is_tidy = self.game.token_rules().is_some() || sketch.is_simple();
        is_tidy.then(|| self.admit(self.setup(&sketch)).ok())?
    }

    pub(super) fn into_simpler(self, setup: &Setup) -> impl Iterator<Item = Setup> + use<> {
        let (sketch, is_swapped) = (Sketch::of(setup), setup.is_swapped);
        // A user's own board need not be simple, and then its steps need not be either.
        let must_stay_simple = self.game.token_rules().is_none() && sketch.is_simple();
        let steps = sketch.into_simpler().filter(move |step| !must_stay_simple || step.is_simple());
        steps.filter_map(move |step| self.admit(Setup { is_swapped, ..self.setup(&step) }).ok())
    }

    /// Up to renaming, with the tokens on the first vertices.
    fn of_size(&self, vertices: usize, link_count: usize) -> impl Iterator<Item = Setup> {
        let bare = Sketch::bare(self.game, vertices);
        let tokens = Sketch::token_count(self.game);
        // Where vertices are deleted, loops and parallel edges are idle, and left to the generator.
        let has_repeats = self.game.token_rules().is_some_and(Rules::deletes_edges);
        let links = if bare.has_sets() {
            (0..vertices).powerset().skip(1).collect_vec()
        } else {
            let pairs = (0..vertices).cartesian_product(0..vertices);
            let pairs = pairs.filter(|(from, to)| has_repeats || from != to);
            pairs.map(|(from, to)| bare.tidy_link(vec![from, to])).unique().collect()
        };
        let choices: Box<dyn Iterator<Item = Vec<Vec<usize>>>> = if has_repeats {
            Box::new(links.into_iter().combinations_with_replacement(link_count))
        } else {
            Box::new(links.into_iter().combinations(link_count))
        };
        let goals = (tokens..vertices).filter(|_| self.game.pieces() == Pieces::StartAndGoals);
        let goals = goals.map(|v| [None, Some((v, Player::First)), Some((v, Player::Second))]);
        let goals = goals.multi_cartesian_product().collect_vec();
        let renamings = (tokens..vertices).permutations(vertices - tokens);
        let renamings = renamings.map(|rest| (0..tokens).chain(rest).map(Some).collect_vec());
        let renamings = renamings.collect_vec();
        let sketches = choices.cartesian_product(goals).map(move |(links, goals)| {
            let owned = bare.owned.iter().copied().chain(goals.into_iter().flatten()).collect();
            Sketch { links, owned, ..bare.clone() }
        });
        let is_first_of_its_kind = move |sketch: &Sketch| {
            let own = sketch.sorted();
            let mut others = renamings.iter().filter_map(|image| sketch.renumbered(image));
            others.all(|other| own <= other.sorted())
        };
        sketches.filter(is_first_of_its_kind).filter_map(|sketch| self.member(sketch))
    }

    /// Adds a link, unless the board would then be outside the family for good.
    fn try_link(&self, sketch: &mut Sketch, mut link: Vec<usize>) {
        if self.game.links() == Links::Order {
            link.sort_unstable();
        }
        sketch.links.push(if sketch.has_sets() { sketch.tidy_link(link) } else { link });
        let hereditary = self.require.iter().filter(|claim| claim.is_hereditary()).cloned();
        let hereditary = hereditary.collect_vec();
        if self.game.token_rules().is_none() && !sketch.is_simple()
            || !hereditary.is_empty() && require_all(&hereditary, &sketch.to_setup(), &[]).is_err()
        {
            sketch.links.pop();
        }
    }

    fn random_links(&self, random: &mut Random, vertices: usize) -> Vec<Vec<usize>> {
        if self.game.links() == Links::Sets {
            let widest = random.between(2, 6);
            let count = random.between(1, 2 * vertices);
            let set = |_| {
                let size = if random.one_in(40) { 1 } else { random.between(2, widest) };
                let mut members = (0..vertices).collect_vec();
                random.shuffle(&mut members);
                members.into_iter().take(size).collect()
            };
            return (0..count).map(set).collect();
        }
        // Most boards grow from a tree, so that play reaches most of them.
        let tree = if random.one_in(4) { 1 } else { vertices };
        let may_loop = random.one_in(3);
        let is_dense = !self.game.pieces().has_start() && random.one_in(6);
        let most = if is_dense { vertices * vertices.min(12) / 2 } else { vertices * 3 / 2 + 1 };
        let mut links = (1..tree).map(|vertex| vec![random.below(vertex), vertex]).collect_vec();
        for _ in 0..random.between(0, most) {
            let (from, to) = (random.below(vertices), random.below(vertices));
            links.extend((may_loop || from != to).then(|| vec![from, to]));
        }
        links
    }

    /// Two copies of a graph, and a few more edges. In many games the first player wins nearly every
    /// random graph, while on two copies the second can answer each move in the other one.
    fn nearly_mirrored_links(&self, random: &mut Random, vertices: usize) -> Vec<Vec<usize>> {
        let half = vertices / 2;
        let mirrored = |link: &Vec<usize>| link.iter().map(|vertex| vertex + half).collect_vec();
        let mut links = self.random_links(random, half);
        links.extend(links.iter().map(mirrored).collect_vec());
        for _ in 0..random.between(vertices % 2, 2) {
            let (from, to) = (random.below(half), random.between(half, vertices - 1));
            links.push(vec![from, to]);
            links.extend(random.one_in(2).then(|| vec![from + half, (to - half) % half]));
        }
        links
    }
}

impl Source for Setups {
    type Instance = Setup;

    fn enumerate(&self) -> Enumeration<Setup> {
        let fewest = self.min_vertices.max(Sketch::token_count(self.game)).max(1);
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

    fn generate(&self, random: &mut Random, growth: f64) -> Option<Setup> {
        let fewest = self.min_vertices.max(Sketch::token_count(self.game)).max(1);
        let vertices = grown_size(random, growth, fewest, self.max_vertices.max(fewest));
        let mut sketch = Sketch::bare(self.game, vertices);
        let may_mirror = Sketch::token_count(self.game) == 0 && !sketch.has_sets() && vertices > 1;
        let links = if may_mirror && random.one_in(3) {
            self.nearly_mirrored_links(random, vertices)
        } else {
            self.random_links(random, vertices)
        };
        links.into_iter().for_each(|link| self.try_link(&mut sketch, link));
        let rarity = random.between(2, 4);
        for vertex in (1..vertices).filter(|_| self.game.pieces() == Pieces::StartAndGoals) {
            if random.one_in(rarity) {
                sketch.owned.push((vertex, Player::BOTH[random.below(2)]));
            }
        }
        self.member(sketch.scrambled(random))
    }

    fn shrink<'a>(&'a self, setup: &'a Setup) -> Box<dyn Iterator<Item = Setup> + 'a> {
        Box::new(self.clone().into_simpler(setup))
    }

    fn decide(&self, setup: &Setup, limits: &Limits) -> Result<Option<bool>> {
        Ok(crate::solve::solve(setup.game()?, limits)?.map(|outcome| outcome == Outcome::First))
    }

    fn game(&self, setup: &Setup) -> Result<Option<AnyGame>> {
        setup.game().map(Some)
    }

    fn full_size(&self) -> Vec<(&'static str, usize)> {
        vec![("vertices", self.max_vertices)]
    }

    fn parse(&self, text: &str) -> Result<Setup> {
        if Ruleset::ALL.contains(&self.game) {
            return text.parse::<Setup>()?.of_named_game();
        }
        BoardOptions::of_game(self.game).read(text)?.of_named_game()
    }

    fn admit(&self, setup: Setup) -> Result<Setup> {
        let name = |game, is_misere| format!("{}{game}", if is_misere { "misère " } else { "" });
        if (setup.ruleset(), setup.is_misere()) != (self.game, self.misere) {
            return Err(Error::new(format!(
                "the source is {}, but this board is of {}",
                name(self.game, self.misere),
                name(setup.ruleset(), setup.is_misere())
            )));
        }
        setup.game()?;
        require_all(&self.require, &setup, &setup.sizes())?;
        Ok(setup)
    }
}
