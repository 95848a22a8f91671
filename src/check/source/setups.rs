//! The boards of any ruleset as a source. A board is true when its first player wins.

mod circuits;
mod enumeration;
mod links;
mod ncl;
mod random;
mod shrinking;

use self::links::is_simple;
use super::{Enumeration, Source};
use crate::check::structure::require_all;
use crate::gadget::BoardOptions;
use crate::game::{AnyGame, Outcome, Player};
use crate::games::{Pieces, Ruleset, Setup};
use crate::reduce::{Claim, Instance};
use crate::{Error, Limits, Random, Result};

/// Boards of a [`Ruleset`] as a [`Source`].
///
/// They have whatever the game's boards can hold: loops, parallel edges, lone vertices, empty and
/// repeated sets, colours, and either role to start. The claims in `require` rule those out.
///
/// Those of `ncl` are and/or graphs with no loops. They and circuits are drawn so that one gadget decides.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Setups {
    /// The game.
    pub game: Ruleset,
    /// The fewest vertices on a generated board, or variables in a circuit.
    pub min_vertices: usize,
    /// The most.
    pub max_vertices: usize,
    /// Whether the boards are played as misère.
    pub misere: bool,
    /// Claims that every board must meet. Here `simple` also rules out empty and repeated sets.
    pub require: Vec<Claim>,
    /// Whether a run that proves boards by their gates may go far beyond `max_vertices`.
    pub has_large_circuits: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Family {
    /// Whatever the ruleset says that a board can hold.
    Boards,
    AndOrGraphs,
    Circuits,
}

impl Setups {
    /// All boards of a game, generated with up to 10 vertices, or circuits with up to 6 variables.
    pub fn new(game: Ruleset) -> Self {
        let (min_vertices, max_vertices) = if game == Ruleset::CIRCUIT { (0, 6) } else { (1, 10) };
        let (misere, require) = (false, Vec::new());
        Self { game, min_vertices, max_vertices, misere, require, has_large_circuits: true }
    }

    fn family(&self) -> Family {
        match self.game {
            game if game == Ruleset::CIRCUIT => Family::Circuits,
            game if game == Ruleset::NCL => Family::AndOrGraphs,
            _ => Family::Boards,
        }
    }

    /// The vertices that the game's tokens take up.
    fn token_count(&self) -> usize {
        match self.game.pieces() {
            Pieces::Tokens => 2,
            // The target stands where a token would.
            Pieces::Stones => 1,
            pieces => usize::from(pieces.has_start()),
        }
    }

    /// Whether any vertex without a token may belong to a player, as a goal or by its colour.
    fn has_owned_vertices(&self) -> bool {
        matches!(self.game.pieces(), Pieces::StartAndGoals | Pieces::Colours)
    }

    fn fewest_vertices(&self) -> usize {
        self.min_vertices.max(self.token_count()).max(1)
    }

    /// A board with no links, whose tokens are on the first vertices.
    fn bare(&self, vertex_count: usize) -> Setup {
        let mut setup = Setup::new(self.game);
        setup.graph.fill_to(vertex_count);
        setup.set_misere(self.misere);
        if self.game.pieces() == Pieces::Tokens {
            setup.add_piece(0, Player::First);
            setup.add_piece(1, Player::Second);
        }
        if self.game.pieces() == Pieces::Stones {
            setup.set_target(0);
        }
        setup
    }

    /// The required claims that a board cannot come to meet by gaining links.
    fn hereditary_claims(&self) -> Vec<Claim> {
        self.require.iter().filter(|claim| claim.is_hereditary()).cloned().collect()
    }

    fn must_be_simple(&self) -> bool {
        self.require.contains(&Claim::Simple)
    }
}

impl Source for Setups {
    type Instance = Setup;

    fn enumerate(&self) -> Enumeration<Setup> {
        match self.family() {
            Family::Circuits => self.smallest_circuits(),
            Family::AndOrGraphs => self.smallest_and_or_graphs(),
            Family::Boards => self.smallest_boards(),
        }
    }

    fn generate(&self, random: &mut Random, growth: f64) -> Option<Setup> {
        let board = match self.family() {
            Family::Circuits => self.random_circuit(random, growth),
            Family::AndOrGraphs => self.random_and_or_graph(random, growth),
            Family::Boards => self.random_board(random, growth),
        };
        self.admit(board?).ok()
    }

    fn generate_large(&self, random: &mut Random, share: f64) -> Option<Setup> {
        if self.family() != Family::Circuits || !self.has_large_circuits {
            return None;
        }
        (0..20).find_map(|_| self.admit(self.large_circuit(random, share)?).ok())
    }

    fn shrink<'a>(&'a self, setup: &'a Setup) -> Box<dyn Iterator<Item = Setup> + 'a> {
        // A chain may hand on such a board. Its graph is only a picture.
        if setup.states_its_rules() {
            return Box::new(std::iter::empty());
        }
        if let Some(circuit) = setup.circuit() {
            let steps = circuits::simpler_circuits(circuit);
            return Box::new(steps.filter_map(|simpler| self.admit(simpler.into()).ok()));
        }
        if setup.ruleset() == Ruleset::NCL {
            return Box::new(
                ncl::simpler_graphs(setup).filter_map(|simpler| self.admit(simpler).ok()),
            );
        }
        // A step that made a loop or a repeat could trade the fault for another one.
        let was_simple = is_simple(setup);
        let steps = shrinking::simpler_boards(setup);
        let steps = steps.filter(move |simpler| !was_simple || is_simple(simpler));
        Box::new(steps.filter_map(|simpler| self.admit(simpler).ok()))
    }

    fn decide(&self, setup: &Setup, limits: &Limits) -> Result<Option<bool>> {
        if let Some(circuit) = setup.circuit() {
            return Ok(circuit.first_player_wins(limits));
        }
        Ok(crate::solve::solve(setup.game()?, limits)?.map(|outcome| outcome == Outcome::First))
    }

    fn game(&self, setup: &Setup) -> Result<Option<AnyGame>> {
        // A circuit has an evaluator, which reaches much further.
        if setup.circuit().is_some() { Ok(None) } else { setup.game().map(Some) }
    }

    fn full_size(&self) -> Vec<(&'static str, usize)> {
        vec![match self.family() {
            Family::Circuits => ("variables", self.max_vertices),
            Family::AndOrGraphs => ("vertices", self.max_vertices / 2 * 2),
            Family::Boards => ("vertices", self.max_vertices),
        }]
    }

    fn parse(&self, text: &str) -> Result<Setup> {
        if self.game.is_shipped() {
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
        require_all(&self.require, &setup, &setup.sizes())?;
        if self.must_be_simple() && !is_simple(&setup) {
            return Err(Error::new("the board is not simple: a set is empty or repeated"));
        }
        if setup.circuit().is_none() {
            setup.game()?;
        }
        if self.family() == Family::AndOrGraphs {
            ncl::require_and_or(&setup)?;
        }
        Ok(setup)
    }
}
