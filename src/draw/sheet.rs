//! A sheet: all that a picture is told of a board. It holds a graph and marks, and no rules.

use super::label::Label;
use super::step::Marked;
use crate::diagram::{Graph, Legend, Variable};
use crate::game::{AnyGame, Outcome, Player};
use crate::games::{Links, Mark, Pieces, RulesBoard, Ruleset, Setup, Spot};
use crate::reduce::Notation;

const UNNAMED_PLAYERS: [&str; 2] = ["The first player", "The second player"];

#[derive(Clone, Debug, Default)]
pub(crate) struct Sheet {
    pub(crate) graph: Graph,
    pub(super) legend: Option<Legend>,
    /// What shows before any move.
    pub(super) marks: Vec<Marked>,
    pub(crate) players: [String; 2],
    /// Whether the first player's pieces are the red ones.
    pub(super) is_swapped: bool,
    pub(super) ruleset: Option<Ruleset>,
    /// Whether the vertices stand for facts, with a token on each true one.
    pub(super) shows_facts: bool,
    pub(crate) ports: Vec<String>,
    /// What the graph's coordinates are multiplied by, if that must stay as it is.
    pub(crate) scale: Option<f64>,
}

impl Sheet {
    /// A graph with nothing on it.
    pub(crate) fn of_graph(graph: Graph, ruleset: Option<Ruleset>) -> Self {
        Self {
            legend: graph.legend().cloned(),
            graph,
            players: ruleset.and_then(Ruleset::roles).unwrap_or(UNNAMED_PLAYERS).map(str::to_owned),
            ruleset,
            ..Self::default()
        }
    }

    /// A board with its pieces. It need not be playable.
    pub(crate) fn of_setup(setup: &Setup) -> Self {
        let mark = match setup.ruleset().pieces() {
            Pieces::Tokens => Mark::Token,
            Pieces::Colours => Mark::Colour,
            _ => Mark::Goal,
        };
        let pieces = setup.owned.iter().map(|&(at, owner)| Marked::on_vertex(at, mark(owner)));
        let start = setup.start().filter(|start| setup.graph().vertices().contains(start));
        let token = start.map(|start| Marked::on_vertex(start, Mark::SharedToken));
        Self {
            marks: pieces.chain(token).collect(),
            players: setup.players().unwrap_or(UNNAMED_PLAYERS).map(str::to_owned),
            is_swapped: setup.is_swapped,
            ..Self::of_graph(setup.graph().clone(), Some(setup.ruleset()))
        }
    }

    /// A game at its start. One with facts but no graph is shown as its facts.
    pub(super) fn of_game(game: &AnyGame, notation: &Notation<AnyGame>) -> Self {
        let setup = notation.board().filter(|board| !board.states_its_rules());
        let facts = notation.rules().filter(|_| notation.graph().is_none());
        let graph = notation.graph().cloned().or_else(|| facts.map(table_of_facts));
        let marked = |(spot, mark)| Marked { spot, mark };
        let mut marks: Vec<_> = notation.marks(game).into_iter().map(marked).collect();
        let true_facts = facts.into_iter().flat_map(|rules| (0..).zip(&rules.book.start));
        let true_facts = true_facts.filter(|(_, is_true)| **is_true);
        marks.extend(true_facts.map(|(fact, _)| Marked::on_vertex(fact, Mark::SharedToken)));
        Self {
            legend: notation.legend().cloned(),
            marks,
            players: notation.players().unwrap_or(UNNAMED_PLAYERS).map(str::to_owned),
            is_swapped: setup.is_some_and(|setup| setup.is_swapped),
            shows_facts: facts.is_some(),
            ..Self::of_graph(graph.unwrap_or_default(), setup.map(Setup::ruleset))
        }
    }

    pub(crate) fn without_start(mut self) -> Self {
        self.marks.retain(|marked| marked.mark != Mark::SharedToken);
        self
    }

    /// Whether the edges order the vertices, from below to above.
    pub(super) fn is_order(&self) -> bool {
        self.ruleset.is_some_and(|game| game.links() == Links::Order)
    }

    /// The vertex of the token that both players move, if there is just one.
    pub(crate) fn start(&self) -> Option<usize> {
        let tokens = self.marks.iter().filter(|marked| marked.mark == Mark::SharedToken);
        match tokens.map(|token| token.spot).collect::<Vec<_>>()[..] {
            [Spot::Vertex(start)] if !self.shows_facts => Some(start),
            _ => None,
        }
    }

    /// The legend's entry for each variable.
    pub(super) fn routes(&self) -> &[Variable] {
        self.legend.as_ref().map_or(&[], |legend| &legend.variables)
    }

    /// The names of the legend's variables.
    pub(super) fn variables(&self) -> Vec<String> {
        let named = |(number, variable): (usize, &Variable)| {
            if variable.name.is_empty() { format!("x{number}") } else { variable.name.clone() }
        };
        (1..).zip(self.routes()).map(named).collect()
    }

    /// A player's name, at the start of a sentence.
    pub(crate) fn subject(&self, player: Player) -> &str {
        &self.players[player as usize]
    }

    /// A player's name, inside a sentence.
    pub(crate) fn name(&self, player: Player) -> String {
        let name = self.subject(player);
        name.strip_prefix("The ").map_or(name.to_owned(), |rest| format!("the {rest}"))
    }

    /// Such as "Blue wins", inside a sentence.
    pub(crate) fn result(&self, outcome: Outcome) -> String {
        outcome.winner().map_or(outcome.to_string(), |winner| format!("{} wins", self.name(winner)))
    }
}

/// A vertex for each fact, in columns.
fn table_of_facts(rules: &RulesBoard) -> Graph {
    let widths = rules.fact_names.iter().map(|name| Label::new(name).width());
    let pitch = widths.fold(0.5, f64::max) + 0.5;
    let rows = (rules.fact_names.len() as f64 * pitch * 0.6).sqrt().ceil().max(1.0) as usize;
    let mut graph = Graph::undirected();
    for name in &rules.fact_names {
        let fact = graph.add_vertex(name);
        graph.set_position(fact, [(fact / rows) as f64 * pitch, (fact % rows) as f64]);
    }
    graph
}
