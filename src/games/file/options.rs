//! What a user says beside a file, and how that completes or changes the file's board.

use std::path::Path;

use super::read_copies::GadgetSource;
use crate::diagram::file::BoardFormat;
use crate::diagram::file::draft::Draft;
use crate::diagram::graph::Graph;
use crate::error::excerpt;
use crate::game::Player;
use crate::games::{Links, Pieces, Ruleset, Setup};
use crate::{Error, ErrorKind, Result};

/// What a graph file does not say. In a board file, each option replaces what the file says.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct ReadOptions<G> {
    /// The game. It need not be a shipped one.
    pub game: Option<Ruleset>,
    /// The shared token's vertex.
    pub start: Option<String>,
    /// The blue goals, or the vertices that are blue already.
    pub blue: Vec<String>,
    /// The red goals, or the vertices that are red already.
    pub red: Vec<String>,
    /// The vertices of the first and the second player's tokens.
    pub tokens: Option<[String; 2]>,
    /// The vertices with a stone.
    pub stones: Vec<String>,
    /// The vertex to bring a stone to, or the place of the arc to turn.
    pub target: Option<String>,
    /// Has who cannot move win.
    pub misere: bool,
    /// The role that starts, such as `breaker`.
    pub first: Option<String>,
    /// The gadgets for the `copies` and `uncross` of a board file.
    pub gadgets: G,
    /// The file's format. Without one, its first token decides.
    pub format: Option<BoardFormat>,
    /// Whether the first row of a table or a list is a heading, and no edge.
    pub heading: Option<bool>,
    /// Stops reading once the graph has more vertices and edges than this.
    pub max_size: Option<usize>,
}

/// What a board file says besides its graph.
#[derive(Default)]
pub(super) struct Stated {
    pub(super) game: Option<Ruleset>,
    pub(super) start: Option<usize>,
    pub(super) owned: Vec<(usize, Player)>,
    pub(super) weights: Vec<u8>,
    pub(super) target: Option<usize>,
    pub(super) is_misere: bool,
    pub(super) is_swapped: bool,
}

impl<G: GadgetSource + Clone + Default + PartialEq> ReadOptions<G> {
    /// Options that give only the game.
    pub fn of_game(game: Ruleset) -> Self {
        Self { game: Some(game), ..Self::default() }
    }

    /// Options that give only the gadgets.
    pub fn of_gadgets(gadgets: G) -> Self {
        Self { gadgets, ..Self::default() }
    }

    /// The same options for a file of this name, whose extension gives the format if they do not.
    #[must_use]
    pub fn for_file(&self, path: impl AsRef<Path>) -> Self {
        Self { format: self.format.or(BoardFormat::of_path(path.as_ref())), ..self.clone() }
    }

    /// Whether any option would change what a board file says.
    pub fn changes_the_board(&self) -> bool {
        let unchanged = Self::of_gadgets(self.gadgets.clone());
        *self
            != Self {
                format: self.format,
                heading: self.heading,
                max_size: self.max_size,
                ..unchanged
            }
    }

    pub(super) fn complete(&self, draft: Draft, stated: Stated) -> Result<Setup> {
        let game = self.game_for(draft.is_directed, stated.game)?;
        self.refuse_idle_options(game)?;
        let mut setup = Setup::on(game, draft.graph);
        relink(&mut setup)?;
        // Another game's pieces mean nothing in this one. Goals stay, for geography to refuse them.
        let are_alike = |other: Ruleset| {
            other.pieces() == game.pieces()
                || other.pieces().has_start() && game.pieces().has_start()
        };
        if stated.game.is_none_or(are_alike) {
            setup.owned.clone_from(&stated.owned);
            setup.weights.clone_from(&stated.weights);
            setup.target = stated.target;
        }
        setup.is_swapped = stated.is_swapped && game.can_swap_roles();
        setup.is_misere = self.misere || stated.is_misere;
        if let Some(role) = &self.first {
            setup.set_first(role)?;
        }
        if game.pieces().has_start() {
            let given = self.start.as_ref().map(|name| find(&setup.graph, "--start", name));
            setup.start = given.transpose()?.or(stated.start).ok_or_else(|| {
                incomplete("the file names no `start`: give the token's vertex with --start")
            })?;
        }
        self.place_pieces(&mut setup)?;
        self.complete_puzzle(&mut setup)?;
        if game.pieces() == Pieces::StartAndGoals
            && setup.owned.is_empty()
            && stated.game != Some(game)
        {
            return Err(incomplete(format!("{game} needs goals: give them with --blue and --red")));
        }
        // A legend describes play on the board as the file has it.
        if (Some(game), setup.start(), &setup.owned) != (stated.game, stated.start, &stated.owned)
            || setup.target != stated.target
            || (setup.is_misere, setup.is_swapped) != (stated.is_misere, stated.is_swapped)
        {
            setup.graph.legend = None;
        }
        Ok(setup)
    }

    fn game_for(&self, is_directed: Option<bool>, stated: Option<Ruleset>) -> Result<Ruleset> {
        let fits = |game: &&Ruleset| is_directed.is_none_or(|is| is == game.links().is_directed());
        let fitting = || {
            let names: Vec<_> = Ruleset::ALL.iter().filter(fits).map(|game| game.name()).collect();
            names.join(", ")
        };
        match self.game.or(stated) {
            Some(game) if game.links() == Links::Wires => {
                Err(Error::new("a circuit is a board file with `gates`, and this is a graph"))
            }
            Some(game) if fits(&&game) => Ok(game),
            Some(game) => Err(Error::new(format!(
                "the graph is {}directed, so it is no board of {game}; it suits: {}",
                if game.links().is_directed() { "un" } else { "" },
                fitting()
            ))),
            None => Err(incomplete(format!(
                "the file names no `game`: give --game with one of: {}",
                fitting()
            ))),
        }
    }

    fn refuse_idle_options(&self, game: Ruleset) -> Result<()> {
        let has_colours = matches!(game.pieces(), Pieces::StartAndGoals | Pieces::Colours);
        let lack = if self.start.is_some() && !game.pieces().has_start() {
            "shared token, so it takes no --start"
        } else if !(self.blue.is_empty() && self.red.is_empty() || has_colours) {
            "goals or colours, so it takes no --blue or --red"
        } else if self.tokens.is_some() && game.pieces() != Pieces::Tokens {
            "token for each player, so it takes no --tokens"
        } else if !self.stones.is_empty() && game.pieces() != Pieces::Stones {
            "stones, so it takes no --stone"
        } else if self.target.is_some() && !game.pieces().has_target() {
            "target, so it takes no --target"
        } else if self.misere && !game.has_misere() {
            "misère form"
        } else {
            return Ok(());
        };
        Err(Error::new(format!("{game} has no {lack}")))
    }

    fn complete_puzzle(&self, setup: &mut Setup) -> Result<()> {
        let (game, graph) = (setup.ruleset, &setup.graph);
        if !game.pieces().has_target() {
            return Ok(());
        }
        if game.pieces() == Pieces::Weights && setup.weights.len() != graph.edges.len() {
            return Err(Error::new(format!(
                "{game} needs a board file, with `weights` beside its `edges`"
            )));
        }
        if !self.stones.is_empty() {
            let stone = |name: &String| Ok((find(graph, "the stone", name)?, Player::First));
            setup.owned = self.stones.iter().map(stone).collect::<Result<_>>()?;
        }
        setup.target = Some(match (&self.target, game.pieces()) {
            (None, _) => setup
                .target
                .ok_or_else(|| incomplete("the file names no `target`: give it with --target"))?,
            (Some(name), Pieces::Stones) => find(graph, "--target", name)?,
            (Some(place), _) => {
                place.parse().ok().filter(|&arc| arc < graph.edges.len()).ok_or_else(|| {
                    Error::new(format!(
                        "--target is an arc's place among the {} `edges`, from 0",
                        graph.edges.len()
                    ))
                })?
            }
        });
        Ok(())
    }

    fn place_pieces(&self, setup: &mut Setup) -> Result<()> {
        let pieces = setup.ruleset.pieces();
        let (what, given) = match (&self.tokens, pieces) {
            (Some([one, other]), _) => ("the token", [one, other].map(std::slice::from_ref)),
            (None, Pieces::Colours) => ("the coloured vertex", [&self.blue[..], &self.red[..]]),
            (None, _) => ("the goal", [&self.blue[..], &self.red[..]]),
        };
        for (owner, names) in Player::BOTH.into_iter().zip(given) {
            setup.owned.retain(|piece| names.is_empty() || piece.1 != owner);
            for name in names {
                setup.add_piece(find(&setup.graph, what, name)?, owner);
            }
        }
        if pieces == Pieces::Tokens && setup.owned.is_empty() {
            return Err(incomplete("the file names no `tokens`: give two vertices with --tokens"));
        }
        Ok(())
    }
}

fn incomplete(cause: impl std::fmt::Display) -> Error {
    Error::of_kind(ErrorKind::Incomplete, cause)
}

/// A graph is a board of a game with sets too: each edge is a set of two.
fn relink(setup: &mut Setup) -> Result<()> {
    let (game, graph) = (setup.ruleset, &mut setup.graph);
    if game.links() == Links::Sets {
        graph.sets.extend(graph.edges.drain(..).map(|(from, to)| vec![from, to]));
        graph.bends.clear();
        graph.lattice = None;
    } else if !graph.sets.is_empty() {
        return Err(Error::new(format!("the board has sets, but {game} has edges")));
    }
    Ok(())
}

fn find(graph: &Graph, what: &str, name: &str) -> Result<usize> {
    let names = &graph.names;
    names.iter().position(|known| known == name).ok_or_else(|| {
        let examples: Vec<_> = names.iter().take(3).map(|name| excerpt(name)).collect();
        let known = match names.len() {
            0 => "it has none".to_owned(),
            1..=3 => format!("they are `{}`", examples.join("`, `")),
            _ => format!("they begin `{}`", examples.join("`, `")),
        };
        Error::new(format!("{what} `{}` is not among the board's vertices; {known}", excerpt(name)))
    })
}
