//! Building a board's game, once: the board is checked, and then its ruleset states the rules.

use std::sync::Arc;

use super::rules_board::{RulesBoard, refuse_if_too_large};
use super::ruleset::Play;
use super::setup::needs_program;
use super::{Links, Pieces, Setup};
use crate::error::excerpt;
use crate::game::{AnyGame, Outcome, Player, TokenGame, Winner};
use crate::{Error, Result};

impl Setup {
    /// The game at its start. An invalid board is an error.
    pub fn game(&self) -> Result<AnyGame> {
        Ok(self.compile()?.0)
    }

    /// The game at its start, with its facts and moves if it is played by such.
    pub(crate) fn compile(&self) -> Result<(AnyGame, Option<Arc<RulesBoard>>)> {
        if let Some(legend) = self.legend() {
            legend.check_vertices(&self.graph.names)?;
        }
        if let Some(board) = self.token_board() {
            return Ok((TokenGame::new(&board)?.into(), None));
        }
        let rules = self.bare_rules()?;
        if self.has_graph {
            rules.check_spots(&self.graph)?;
        }
        Ok((rules.game()?.into(), Some(rules)))
    }

    /// The board as facts and moves, with its graph. The token games are not stated that way.
    #[doc(hidden)]
    pub fn rules(&self) -> Result<RulesBoard> {
        let mut rules = Arc::unwrap_or_clone(self.bare_rules()?);
        rules.set_graph(self.graph.clone());
        rules.has_graph = self.has_graph;
        Ok(rules)
    }

    pub(crate) fn bare_rules(&self) -> Result<Arc<RulesBoard>> {
        let state_rules = match self.ruleset.play {
            Play::Facts(state_rules) => state_rules,
            Play::Own => return self.own_rules.clone().ok_or_else(needs_program),
            Play::Token(_) => {
                let game = self.ruleset;
                return Err(Error::new(format!("{game} is not stated as facts and moves")));
            }
        };
        refuse_if_too_large(self.graph.names.len(), 0, 0)?;
        self.check_links()?;
        self.check_pieces()?;
        let mut rules = state_rules(self)?;
        if self.is_misere {
            if !self.ruleset.has_misere() || rules.book.stuck != Winner::Opponent {
                return Err(Error::new(format!("{} has no misère form", self.ruleset)));
            }
            rules.set_stuck(Winner::Mover);
        }
        if self.is_swapped {
            swap_players(&mut rules);
        }
        rules.players = self.players().map(|players| players.map(str::to_owned));
        Ok(Arc::new(rules))
    }

    fn check_links(&self) -> Result<()> {
        let (game, graph) = (self.ruleset, &self.graph);
        graph.check_vertices(self.owned.iter().map(|piece| piece.0).chain(self.start()))?;
        match game.links() {
            Links::Sets if graph.edges.is_empty() => Ok(()),
            Links::Sets => Err(Error::new(format!("{game} has sets, not edges"))),
            _ if !graph.sets.is_empty() => Err(Error::new(format!("{game} has edges, not sets"))),
            Links::Order => graph.bottom_up().map(drop).map_err(|cycle| cycle.to_error(graph)),
            Links::Edges | Links::Arcs | Links::Wires => Ok(()),
        }
    }

    fn check_pieces(&self) -> Result<()> {
        let game = self.ruleset;
        let has_one = |owner| self.pieces_of(owner).count() == 1;
        let clash = match game.pieces() {
            Pieces::None | Pieces::Start if self.owned.is_empty() => return Ok(()),
            Pieces::None | Pieces::Start => {
                return Err(Error::new(format!("{game} has no goals, tokens or colours")));
            }
            Pieces::Weights | Pieces::Stones => return self.check_puzzle(),
            Pieces::Tokens if !Player::BOTH.into_iter().all(has_one) => {
                return Err(Error::new(format!("{game} needs one token for each player")));
            }
            Pieces::Tokens => "holds both tokens",
            Pieces::StartAndGoals | Pieces::Colours => "is both blue and red",
        };
        let mut owners = vec![None; self.graph.names.len()];
        for &(vertex, owner) in &self.owned {
            if owners[vertex].replace(owner) == Some(owner.opponent()) {
                let name = excerpt(&self.graph.names[vertex]);
                return Err(Error::new(format!("vertex `{name}` {clash}")));
            }
        }
        Ok(())
    }
}

fn swap_players(rules: &mut RulesBoard) {
    let book = Arc::make_mut(&mut rules.book);
    for rule in &mut book.moves {
        rule.by = rule.by.map(Player::opponent);
    }
    let winners = book.endings.iter_mut().map(|ending| &mut ending.winner);
    for winner in winners.chain([&mut book.stuck]) {
        *winner = match *winner {
            Winner::First => Winner::Second,
            Winner::Second => Winner::First,
            other => other,
        };
    }
    if let Some(winner) = book.endless.and_then(Outcome::winner) {
        book.endless = Some(Outcome::win_for(winner.opponent()));
    }
}
