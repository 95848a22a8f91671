//! A notation: everything about a game that the solvers must not see.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use itertools::Itertools;
use serde_json::Value;

use crate::Error;
use crate::diagram::{Graph, Legend};
use crate::game::{AnyGame, Fact, Game, Move, legal_moves};
use crate::games::marks::{self, FactMark, Looks};
use crate::games::{Mark, RulesBoard, Setup, Spot, token};

type Namer = Box<dyn Fn(&AnyGame, Move) -> String>;

/// The names of a game's moves, its legend, its board, and how its positions show on a graph.
pub struct Notation {
    /// Without one, the board names the moves.
    pub(crate) namer: Option<Namer>,
    pub(crate) legend: Option<Legend>,
    /// The board from which the same game can be started again.
    pub(crate) board: Option<Setup>,
    /// That board's facts and moves.
    pub(crate) stated_rules: Option<Arc<RulesBoard>>,
    /// Only pictures need this, so it is made when one first asks.
    pub(crate) marks_of_facts: OnceCell<HashMap<Fact, Vec<FactMark>>>,
    /// The graph of a game that is not played on one.
    pub(crate) picture: Option<Setup>,
    /// How positions show on that graph.
    pub(crate) looks: Option<Box<dyn Looks>>,
    /// How many times dearer a node of this game is than one of a native game.
    pub(crate) node_cost: u64,
}

impl Default for Notation {
    fn default() -> Self {
        Self {
            namer: None,
            legend: None,
            board: None,
            stated_rules: None,
            marks_of_facts: OnceCell::new(),
            picture: None,
            looks: None,
            node_cost: 1,
        }
    }
}

impl Notation {
    /// The name of a move in the game's present position.
    pub fn name(&self, game: &AnyGame, mv: Move) -> Cow<'_, str> {
        if let Some(namer) = &self.namer {
            return namer(game, mv).into();
        }
        match (self.rules(), self.board().zip(game.as_token_game())) {
            (Some(rules), _) => rules.move_names[mv].as_str().into(),
            (None, Some((board, game))) => board.graph.names[game.target(mv)].as_str().into(),
            (None, None) => mv.to_string().into(),
        }
    }

    /// The legal move of this name.
    pub fn find_move(&self, game: &AnyGame, name: &str) -> Option<Move> {
        legal_moves(game).into_iter().find(|&mv| self.name(game, mv) == name)
    }

    /// Plays legal moves one after another, and gives their names.
    pub fn name_line(&self, game: &mut AnyGame, moves: &[Move]) -> Vec<String> {
        let name_and_play = |&mv: &Move| {
            let name = self.name(game, mv).into_owned();
            game.play(mv);
            name
        };
        moves.iter().map(name_and_play).collect()
    }

    /// An error that the game or a solver gave, with the moves in it called by their names.
    pub fn explain(&self, error: Error) -> Error {
        match self.rules() {
            Some(rules) => rules.explain(error),
            None => error,
        }
    }

    /// What looks like a slip in a board that states its own rules.
    pub fn warnings(&self) -> Vec<String> {
        let rules = self.board().and_then(|board| board.own_rules.as_deref());
        rules.map(RulesBoard::warnings).unwrap_or_default()
    }

    /// The board from which the same game can be started again, if there is one.
    pub fn board(&self) -> Option<&Setup> {
        self.board.as_ref()
    }

    /// The graph that the game is played on or draws, if it has one.
    pub fn graph(&self) -> Option<&Graph> {
        self.shown_board().map(Setup::graph)
    }

    /// The vertex of that graph at which play starts, if there is one.
    pub(crate) fn start(&self) -> Option<usize> {
        self.shown_board()?.start()
    }

    /// The legend, if there is one.
    pub fn legend(&self) -> Option<&Legend> {
        self.legend.as_ref().or_else(|| self.board()?.legend())
    }

    /// What the first and the second player are called, if they have names.
    pub fn players(&self) -> Option<[&str; 2]> {
        match self.rules().or_else(|| self.picture.as_ref()?.own_rules.as_deref()) {
            Some(rules) => Some(rules.players.as_ref()?.each_ref().map(String::as_str)),
            None => self.board()?.players(),
        }
    }

    /// Whether the board is a puzzle. A game with no board says so itself.
    pub fn is_puzzle(&self) -> bool {
        self.rules().is_some_and(RulesBoard::is_puzzle)
    }

    /// Where on the graph a legal move is clicked.
    pub fn spot(&self, game: &AnyGame, mv: Move) -> Option<Spot> {
        self.graph()?;
        if let Some(looks) = &self.looks {
            return looks.vertices(game, mv).pop().map(Spot::Vertex);
        }
        match self.rules() {
            Some(rules) => rules.spots[mv].or_else(|| self.path(game, mv).pop().map(Spot::Vertex)),
            None => Some(Spot::Vertex(game.as_token_game()?.target(mv))),
        }
    }

    /// The vertices of the arrow that is stated for a legal move, if one is.
    pub(crate) fn path(&self, game: &AnyGame, mv: Move) -> Vec<usize> {
        let stated = match &self.looks {
            Some(looks) => Some(looks.vertices(game, mv)),
            None => self.graph().and(self.rules()).and_then(|rules| rules.paths.get(&mv).cloned()),
        };
        stated.filter(|path| path.len() > 1).unwrap_or_default()
    }

    /// The edge that a legal move of geography or Slime Trail crosses.
    pub(crate) fn edge(&self, game: &AnyGame, mv: Move) -> Option<usize> {
        Some(game.as_token_game()?.edge(mv))
    }

    /// How the game's present position shows on the graph. A spot with a token is not shown deleted.
    pub fn marks(&self, game: &AnyGame) -> Vec<(Spot, Mark)> {
        marks::showing(self.mark_reasons(game))
    }

    /// Each mark of the present position, once for each reason that it has to show.
    pub(crate) fn mark_reasons(&self, game: &AnyGame) -> Vec<(Spot, Mark)> {
        if let Some(looks) = &self.looks {
            return looks.marks(game, None);
        }
        if let Some((rules, game)) = self.rules().zip(game.facts())
            && self.graph().is_some()
        {
            let showing = rules.marks.iter().filter(|mark| game.holds(mark.fact) == mark.value);
            let showing = showing.map(|shown| (shown.spot, shown.mark));
            return showing.chain(rules.fixed_marks.iter().copied()).collect();
        }
        let played = self.board().zip(game.as_token_game());
        played.map(|(board, game)| token::marks(board, game)).unwrap_or_default()
    }

    /// The reasons that a legal move gives a mark (1) or takes from it (-1). This costs what the move
    /// changes, and not the size of the board.
    pub(crate) fn mark_changes(&self, game: &AnyGame, mv: Move) -> Vec<(Spot, Mark, isize)> {
        if let Some(looks) = &self.looks {
            let mut changes = BTreeMap::new();
            for (after, change) in [(None, -1), (Some(mv), 1)] {
                for marked in looks.marks(game, after) {
                    *changes.entry(marked).or_default() += change;
                }
            }
            changes.retain(|_, change| *change != 0);
            return changes
                .into_iter()
                .map(|((spot, mark), change)| (spot, mark, change))
                .collect();
        }
        let token_rules = self.board().and_then(|board| board.ruleset().token_rules());
        if let Some((rules, game)) = token_rules.zip(game.as_token_game()) {
            return token::changes_of_marks(rules, game, mv).into();
        }
        let Some((rules, game)) = self.rules().zip(game.facts()) else { return Vec::new() };
        let marks_of_facts = self.marks_of_facts.get_or_init(|| {
            let marks = rules.marks.iter().filter(|_| self.graph().is_some());
            marks.map(|&shown| (shown.fact, shown)).into_group_map()
        });
        let mut changes = Vec::new();
        for (fact, value) in rules.book.moves[mv].effects() {
            if game.holds(fact) == value {
                continue;
            }
            for shown in marks_of_facts.get(&fact).into_iter().flatten() {
                changes.push((shown.spot, shown.mark, if shown.value == value { 1 } else { -1 }));
            }
        }
        changes
    }

    /// Whether the board alone gives the moves their names.
    #[cfg(feature = "playground")]
    pub(crate) fn is_the_boards(&self) -> bool {
        self.namer.is_none()
    }

    /// The size of the graph or, without one, of the rules.
    pub(crate) fn size(&self) -> Option<usize> {
        self.graph().map(Graph::size).or_else(|| self.rules().map(RulesBoard::size))
    }

    /// The board as a report holds it, so that the command line can play it.
    pub(crate) fn board_file(&self) -> Option<Value> {
        let board = self.board()?;
        if board.position().is_some() {
            // A report would round integers of more than 64 bits, so it then gets no board.
            let digits = |json: &str| json.replace(|letter: char| !letter.is_ascii_digit(), "");
            let text = board.to_json();
            let file = serde_json::from_str::<Value>(&text).ok();
            return file.filter(|file| digits(&file.to_string()) == digits(&text));
        }
        if self.namer.is_some() {
            return None;
        }
        // No other program knows a user's ruleset by its name.
        let is_known = board.states_its_rules() || board.ruleset().is_shipped();
        let text = if is_known { board.to_json() } else { board.rules().ok()?.to_json() };
        let mut file: Value = serde_json::from_str(&text).ok()?;
        if let Some(legend) = &self.legend {
            file["legend"] = serde_json::json!(legend);
        }
        Some(file)
    }

    /// What stands for the previous move's name before any move is made.
    pub(crate) fn start_name(&self) -> &str {
        let board = self.board().filter(|_| self.namer.is_none() && self.rules().is_none());
        board.and_then(|board| Some(board.graph.names[board.start()?].as_str())).unwrap_or("")
    }

    /// The board whose graph pictures show.
    pub(crate) fn shown_board(&self) -> Option<&Setup> {
        self.picture.as_ref().or(self.board().filter(|board| board.has_graph))
    }

    pub(crate) fn rules(&self) -> Option<&RulesBoard> {
        self.stated_rules.as_deref()
    }
}
