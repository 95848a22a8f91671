//! A line of play in any game, with a [`Step`] for each move.

pub(crate) mod analysis;
mod branches;
mod corridors;
mod literals;
mod marks;
mod meaning;
mod positions;
mod reasons;
mod route;
pub(crate) mod step;
pub(crate) mod words;

use std::cell::OnceCell;

use rustc_hash::FxHashMap;

use self::marks::{Change, Marks};
use self::positions::Positions;
use self::step::{Marked, Step};
use self::words::Players;
use crate::diagram::{Graph, Variable};
use crate::game::{AnyGame, Game, Move, Outcome, legal_moves};
use crate::games::marks::showing;
use crate::games::{Mark, Notation, Spot};
use crate::qbf::Formula;
use crate::reduce::Reduced;
use crate::reduce::program::ProgramGame;
use crate::{Error, Result};

pub(crate) struct Line {
    game: AnyGame,
    pub(super) notation: Notation,
    /// The formula that the game was built from.
    pub(crate) formula: Option<Formula>,
    pub(crate) players: Players,
    /// What stands in for a graph in a game that has none: a vertex for each fact.
    facts: Graph,
    moves: Vec<Move>,
    steps: Vec<Step>,
    marks: Marks,
    positions: Positions,
    group_of: Vec<Option<usize>>,
    neighbours: OnceCell<Vec<Vec<usize>>>,
    /// The first edge from one vertex to another.
    edges: FxHashMap<(usize, usize), usize>,
}

impl Line {
    pub(super) fn new(reduced: Reduced, formula: Option<Formula>) -> Result<Self> {
        let (game, notation) = reduced.into_parts();
        let mut reasons = notation.mark_reasons(&game);
        let mut facts = Graph::undirected();
        if let Some(rules) = notation.rules().filter(|_| notation.graph().is_none()) {
            for (name, &is_true) in rules.fact_names.iter().zip(&rules.book.start) {
                let token = (Spot::Vertex(facts.add_vertex(name)), Mark::SharedToken);
                reasons.extend(is_true.then_some(token));
            }
        }
        let graph = notation.graph().unwrap_or(&facts);
        let mut line = Self {
            group_of: group_of_each_vertex(graph),
            edges: first_edges(graph),
            players: Players::of(notation.players(), game.is_puzzle()),
            positions: Positions::default(),
            neighbours: OnceCell::new(),
            marks: Marks::new(reasons.iter().copied().map(Marked::from)),
            game,
            notation,
            formula,
            facts,
            moves: Vec::new(),
            steps: Vec::new(),
        };
        let added: Vec<_> = showing(reasons).into_iter().map(Marked::from).collect();
        let start = Marked::start(&added).filter(|_| !line.shows_facts());
        line.record(Step {
            name: start.map_or(String::new(), |start| line.graph().names[start].clone()),
            spot: start.map(Spot::Vertex),
            sentence: line.opening(&added),
            added,
            ..Step::default()
        })?;
        Ok(line)
    }

    /// The graph at the start.
    pub(super) fn graph(&self) -> &Graph {
        self.notation.graph().unwrap_or(&self.facts)
    }

    /// Whether the vertices stand for facts, with a token on each true one.
    pub(super) fn shows_facts(&self) -> bool {
        self.notation.graph().is_none() && self.notation.rules().is_some()
    }

    /// The present position's own graph, in a game that draws each position anew.
    pub(crate) fn redrawn(&self) -> Result<Option<Graph>> {
        let Some(game) = self.game.downcast_ref::<ProgramGame>() else { return Ok(None) };
        Ok(Some(game.picture()?.map(|board| board.graph().clone()).unwrap_or_default()))
    }

    /// The vertex on which the token that both players move starts, if there is just one.
    pub(super) fn start(&self) -> Option<usize> {
        self.steps.first()?.vertex()
    }

    pub(crate) fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The start, and then a step for each move.
    pub(crate) fn steps(&self) -> &[Step] {
        &self.steps
    }

    pub(crate) fn last(&self) -> &Step {
        self.steps.last().expect("there is always the start")
    }

    pub(crate) fn names(&self) -> Vec<String> {
        self.steps[1..].iter().map(|step| step.name.clone()).collect()
    }

    /// The moves that can be played next.
    pub(crate) fn legal_moves(&self) -> Vec<Move> {
        legal_moves(&self.game)
    }

    /// The name of a legal move.
    pub(crate) fn name(&self, mv: Move) -> String {
        self.notation.name(&self.game, mv).into_owned()
    }

    /// Where a legal move is made.
    pub(crate) fn spot(&self, mv: Move) -> Option<Spot> {
        self.notation.spot(&self.game, mv)
    }

    /// The vertices of the arrow that is stated for a legal move, if one is.
    pub(crate) fn path(&self, mv: Move) -> Vec<usize> {
        self.notation.path(&self.game, mv)
    }

    /// The edge that a legal move is made on, or carries a token along.
    pub(crate) fn edge(&self, mv: Move) -> Option<usize> {
        if let Some(edge) = self.notation.edge(&self.game, mv) {
            return Some(edge);
        }
        if let Some(Spot::Edge(edge)) = self.spot(mv) {
            return Some(edge);
        }
        let changes = self.changes(mv);
        let token = |wanted: isize| {
            let tokens =
                changes.iter().filter(|(marked, change)| marked.is_token() && *change == wanted);
            tokens.filter_map(|(marked, _)| marked.vertex()).next()
        };
        self.edges.get(&(token(-1)?, token(1)?)).copied()
    }

    /// Plays the legal move of this name.
    pub(super) fn play_named(&mut self, name: &str) -> Result<()> {
        if let Some(mv) = self.notation.find_move(&self.game, name) {
            return self.play(mv);
        }
        let names: Vec<_> = self.legal_moves().into_iter().map(|mv| self.name(mv)).collect();
        let error = if names.is_empty() {
            Error::new("the game is over")
        } else {
            Error::unknown("move", name, names.iter().map(String::as_str))
        };
        Err(Error::new(format!("move {} of the line: {error}", self.steps.len())))
    }

    /// Plays a move. An illegal one is an error.
    pub(super) fn play(&mut self, mv: Move) -> Result<()> {
        if !self.legal_moves().contains(&mv) {
            return Err(Error::new(format!("move {} of the line is illegal", self.steps.len())));
        }
        let [added, removed] = self.marks.apply(&self.changes(mv));
        let Step { clause, literal, route, .. } = *self.last();
        let mut step = Step {
            name: self.name(mv),
            spot: self.spot(mv),
            edge: self.edge(mv),
            path: self.path(mv),
            added,
            removed,
            clause,
            literal,
            route,
            ..Step::default()
        };
        step.follow_stones();
        let meaning = self.meaning(&mut step);
        step.sentence = self.sentence(&step, &meaning);
        self.game.play(mv);
        self.moves.push(mv);
        self.record(step)
    }

    fn undo(&mut self) {
        let Some(mv) = self.moves.pop() else { return };
        self.steps.pop().inspect(|step| self.positions.leave(step));
        self.game.undo(mv);
        self.marks.take_back(&self.changes(mv));
    }

    /// Whether a legal move leads to a position that the line has had.
    fn closes_a_loop(&mut self, mv: Move) -> bool {
        self.game.play(mv);
        let has_had = self.positions.has_had(&self.game);
        self.game.undo(mv);
        has_had
    }

    /// The result of the game if it is over, or of going round for ever if the line has come to a loop.
    pub(crate) fn result(&self) -> Option<Outcome> {
        self.last().result.or(self.last().repeats.and(self.game.endless()))
    }

    /// Completes the step that has led to the present position.
    fn record(&mut self, mut step: Step) -> Result<()> {
        step.choices = self.legal_moves().len();
        step.mover = (step.choices > 0).then(|| self.game.mover());
        if self.game.endless().is_some() {
            self.positions.enter(&self.game, self.steps.len(), &mut step);
        }
        self.steps.push(step);
        if self.last().mover.is_none() {
            let ending = self.ending();
            let last = &mut self.steps[self.moves.len()];
            last.result = Some(self.game.outcome());
            last.sentence += &ending;
        }
        self.game.fault().map_or(Ok(()), |fault| Err(self.notation.explain(fault)))
    }

    /// What a legal move will change.
    fn changes(&self, mv: Move) -> Vec<Change> {
        if let Some(game) = self.game.facts().filter(|_| self.shows_facts()) {
            let effects = game.book().moves[mv].effects();
            let token = |fact: usize| Marked::on_vertex(fact, Mark::SharedToken);
            return effects
                .filter(|&(fact, value)| game.holds(fact) != value)
                .map(|(fact, value)| (token(fact.index()), if value { 1 } else { -1 }))
                .collect();
        }
        let changes = self.notation.mark_changes(&self.game, mv).into_iter();
        changes.map(|(spot, mark, change)| (Marked { spot, mark }, change)).collect()
    }

    /// The legend's entry for each variable.
    pub(super) fn variables(&self) -> &[Variable] {
        self.notation.legend().map_or(&[], |legend| &legend.variables)
    }
}

fn group_of_each_vertex(graph: &Graph) -> Vec<Option<usize>> {
    let mut group_of = vec![None; graph.names.len()];
    for (index, group) in graph.groups().iter().enumerate() {
        group.vertices.iter().for_each(|&vertex| group_of[vertex] = Some(index));
    }
    group_of
}

fn first_edges(graph: &Graph) -> FxHashMap<(usize, usize), usize> {
    let mut edges = FxHashMap::default();
    for (edge, &(from, to)) in graph.edges.iter().enumerate().rev() {
        edges.insert((from, to), edge);
        if !graph.is_directed {
            edges.insert((to, from), edge);
        }
    }
    edges
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::Random;
    use crate::check::{Setups, Source};
    use crate::games::Ruleset;

    #[test]
    fn the_steps_add_up_to_the_marks_of_each_position() -> Result<()> {
        for &ruleset in Ruleset::ALL {
            let mut moves_played = 0;
            for case in 0..6 {
                let mut random = Random::new(1, case);
                let Some(setup) = Setups::new(ruleset).generate(&mut random, 0.5) else { continue };
                let mut line = Line::new(Reduced::from_board(setup)?, None)?;
                while !line.last().is_last() {
                    let moves = line.legal_moves();
                    line.play(moves[0])?;
                    line.undo();
                    line.play(moves[random.below(moves.len())])?;
                    moves_played += 1;
                    let mut shown = BTreeSet::new();
                    for step in line.steps() {
                        assert!(
                            step.removed.iter().all(|gone| shown.remove(&(gone.spot, gone.mark)))
                        );
                        shown.extend(step.added.iter().map(|new| (new.spot, new.mark)));
                    }
                    assert_eq!(shown, line.notation.marks(&line.game).into_iter().collect());
                }
            }
            assert!(moves_played > 0, "{ruleset}");
        }
        Ok(())
    }
}
