//! A rules board: facts and moves with their names, and perhaps a graph to show them on.

use std::cell::LazyCell;
use std::sync::Arc;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::marks::{FactMark, Mark, Spot};
use crate::diagram::graph::Graph;
use crate::diagram::legend::Legend;
use crate::error::{ErrorKind, excerpt};
use crate::game::{
    Condition, Ending, Fact, FactGame, Game, Move, MoveRule, Outcome, Player, Rulebook, Winner,
    legal_moves,
};
use crate::{Error, Result};

/// The most facts, and the most moves and endings together.
pub(crate) const MAX_COUNT: usize = 1_000_000;
/// The most mentions of a fact in all moves and endings.
const MAX_MENTIONS: usize = 20_000_000;

pub(crate) fn too_large() -> Error {
    let limit = format!(
        "{MAX_COUNT} facts, {MAX_COUNT} moves and endings, and {MAX_MENTIONS} mentions of a fact"
    );
    Error::of_kind(ErrorKind::TooLarge, format!("the rules are too large: the limit is {limit}"))
}

pub(crate) fn refuse_if_too_large(facts: usize, rules: usize, mentions: usize) -> Result<()> {
    if facts > MAX_COUNT || rules > MAX_COUNT || mentions > MAX_MENTIONS {
        return Err(too_large());
    }
    Ok(())
}

/// A game as facts and moves, at its start. Read one from a board file with [`str::parse`].
///
/// ```
/// use reductio::game::{MoveRule, Outcome};
/// use reductio::games::RulesBoard;
///
/// let mut rules = RulesBoard::new();
/// for name in ["a", "b"] {
///     let free = rules.true_fact(format!("free {name}"));
///     rules.add_move(name, MoveRule::by_either().needs([free]).removes([free]))?;
/// }
/// assert_eq!(reductio::solve::solve(rules.game()?, &Default::default())?, Some(Outcome::Second));
/// # Ok::<(), reductio::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct RulesBoard {
    pub(crate) book: Arc<Rulebook>,
    pub(crate) fact_names: Vec<String>,
    facts: FxHashMap<String, Fact>,
    pub(crate) move_names: Vec<String>,
    /// Where each move is clicked.
    pub(crate) spots: Vec<Option<Spot>>,
    /// The vertices that a move's arrow runs through, for the moves that have one.
    pub(crate) paths: FxHashMap<Move, Vec<usize>>,
    pub(crate) marks: Vec<FactMark>,
    /// The marks that show in every position.
    pub(crate) fixed_marks: Vec<(Spot, Mark)>,
    /// It holds the legend even where it has no vertices.
    pub(crate) graph: Graph,
    pub(crate) has_graph: bool,
    pub(crate) players: Option<[String; 2]>,
    /// Whether each new move is a step of a [`Puzzle`](super::Puzzle).
    pub(super) takes_steps: bool,
    mentions: usize,
}

impl RulesBoard {
    /// No facts and no moves, under normal play.
    pub fn new() -> Self {
        Self::default()
    }

    /// The fact of this name. A new one is false at the start.
    pub fn fact(&mut self, name: impl AsRef<str>) -> Fact {
        let name = name.as_ref();
        self.facts.get(name).copied().unwrap_or_else(|| {
            let fact = Fact(self.fact_names.len() as u32);
            Arc::make_mut(&mut self.book).start.push(false);
            self.fact_names.push(name.to_owned());
            self.facts.insert(name.to_owned(), fact);
            fact
        })
    }

    /// The fact of this name, which is now true at the start.
    pub fn true_fact(&mut self, name: impl AsRef<str>) -> Fact {
        let fact = self.fact(name);
        Arc::make_mut(&mut self.book).start[fact.index()] = true;
        fact
    }

    /// For each vertex, a fact that is true at the start. Once it is false, the vertex shows as deleted.
    pub fn deletable_vertices(&mut self, graph: &Graph) -> Vec<Fact> {
        let present = |(vertex, name)| {
            let fact = self.true_fact(format!("present {name}"));
            self.show_unless(fact, Spot::Vertex(vertex), Mark::Deleted);
            fact
        };
        graph.names.iter().enumerate().map(present).collect()
    }

    /// Adds a move. Two moves that are legal at once need different names.
    pub fn add_move(&mut self, name: impl Into<String>, mut rule: MoveRule) -> Result<Move> {
        if self.takes_steps {
            if !rule.is_for(Player::First) {
                return Err(Error::new("a puzzle has no second player"));
            }
            (rule.by, rule.again) = (Some(Player::First), true);
        }
        rule.tidy();
        self.count_rule(rule.condition.demands().chain(rule.effects()))?;
        Arc::make_mut(&mut self.book).moves.push(rule);
        self.move_names.push(name.into());
        self.spots.push(None);
        Ok(self.move_names.len() - 1)
    }

    /// Adds a move that is named after a vertex, and is clicked there.
    pub fn add_move_at(&mut self, graph: &Graph, vertex: usize, rule: MoveRule) -> Result<Move> {
        let mv = self.add_move(&graph.names[vertex], rule)?;
        self.set_spot(mv, Spot::Vertex(vertex));
        Ok(mv)
    }

    /// Adds an ending. Endings are tested in order at every position, before its moves.
    pub fn add_ending(&mut self, mut ending: Ending) -> Result<()> {
        ending.tidy();
        self.count_rule(ending.condition.demands())?;
        Arc::make_mut(&mut self.book).endings.push(ending);
        Ok(())
    }

    fn count_rule(&mut self, mentioned: impl Iterator<Item = (Fact, bool)>) -> Result<()> {
        for (fact, _) in mentioned {
            if fact.index() >= self.fact_names.len() {
                return Err(Error::new("a rule uses a fact of another board"));
            }
            self.mentions += 1;
        }
        let rules = self.book.moves.len() + self.book.endings.len() + 1;
        refuse_if_too_large(self.fact_names.len(), rules, self.mentions)
    }

    /// Says who wins when the mover has no move. The default, `Opponent`, is normal play.
    pub fn set_stuck(&mut self, winner: impl Into<Winner>) {
        Arc::make_mut(&mut self.book).stuck = winner.into();
    }

    /// Gives the result of play that goes on for ever. Without one, such play is an error.
    pub fn set_endless(&mut self, result: Outcome) {
        Arc::make_mut(&mut self.book).endless = Some(result);
    }

    /// Whether these are the rules of a [`Puzzle`](super::Puzzle).
    #[doc(hidden)]
    pub fn is_puzzle(&self) -> bool {
        self.book.is_puzzle()
    }

    /// Gives the board a graph, which is drawn, and on which structural claims are tested.
    pub fn set_graph(&mut self, mut graph: Graph) {
        graph.legend = graph.legend.or(self.graph.legend.take());
        (self.graph, self.has_graph) = (graph, true);
    }

    /// Says which moves set which variable.
    #[doc(hidden)]
    pub fn set_legend(&mut self, legend: Legend) {
        self.graph.set_legend(legend);
    }

    /// Says where on the graph a move is clicked.
    pub(crate) fn set_spot(&mut self, mv: Move, spot: Spot) {
        self.spots[mv] = Some(spot);
    }

    /// Has a move drawn as an arrow through these vertices, of which there must be two or more.
    pub fn set_path(&mut self, mv: Move, vertices: impl IntoIterator<Item = usize>) {
        self.paths.insert(mv, vertices.into_iter().collect());
    }

    /// Has a mark show in every position.
    pub fn show(&mut self, spot: Spot, mark: Mark) {
        self.fixed_marks.push((spot, mark));
    }

    /// Has a mark show while a fact is true.
    pub fn show_when(&mut self, fact: Fact, spot: Spot, mark: Mark) {
        self.marks.push(FactMark { fact, value: true, spot, mark });
    }

    /// Has a mark show while a fact is false.
    pub fn show_unless(&mut self, fact: Fact, spot: Spot, mark: Mark) {
        self.marks.push(FactMark { fact, value: false, spot, mark });
    }

    /// The graph, if the board has one.
    #[doc(hidden)]
    pub fn graph(&self) -> Option<&Graph> {
        self.has_graph.then_some(&self.graph)
    }

    /// The number of facts, moves and endings, and of the mentions of a fact in them.
    #[doc(hidden)]
    pub fn size(&self) -> usize {
        self.fact_names.len() + self.book.moves.len() + self.book.endings.len() + self.mentions
    }

    /// The game at its start. An invalid board is an error.
    #[doc(hidden)]
    pub fn game(&self) -> Result<FactGame> {
        refuse_if_too_large(self.fact_names.len(), 0, 0)?;
        let game = FactGame::new(Arc::clone(&self.book), self.namesakes());
        legal_moves(&game);
        game.fault().map_or(Ok(game), |fault| Err(self.explain(fault)))
    }

    /// The error, if two of the first moves have one name.
    pub(crate) fn clash_at_start(&self) -> Option<Error> {
        let is_legal = |&mv: &Move| {
            let rule = &self.book.moves[mv];
            let holds = |(fact, value): (Fact, bool)| self.book.start[fact.index()] == value;
            rule.is_for(Player::First) && rule.condition.demands().all(holds)
        };
        let mut names = (0..self.move_names.len()).filter(is_legal).map(|mv| &self.move_names[mv]);
        if names.all_unique() { None } else { self.game().err() }
    }

    /// Moves of different players are never legal at once, so they may share a name freely.
    fn namesakes(&self) -> Vec<Option<u32>> {
        let by_name = self.move_names.iter().zip(0..).into_group_map();
        let mut namesakes = Vec::new();
        for moves in by_name.values() {
            let may_clash =
                |player| moves.iter().filter(|&&mv| self.book.moves[mv].is_for(player)).count() > 1;
            if Player::BOTH.into_iter().any(may_clash) {
                namesakes.resize(self.move_names.len(), None);
                moves.iter().for_each(|&mv| namesakes[mv] = Some(moves[0] as u32));
            }
        }
        namesakes
    }

    /// An error that the game or a solver gave, with the moves in it called by their names.
    pub(crate) fn explain(&self, error: Error) -> Error {
        let name =
            |mv: &Move| self.move_names.get(*mv).map_or(mv.to_string(), |name| excerpt(name));
        match error.kind() {
            ErrorKind::Endless { approach, cycle } => {
                let names: Vec<String> = approach.iter().chain(cycle).map(name).collect();
                Error::endless(approach.clone(), cycle.clone(), &names)
            }
            kind @ ErrorKind::SameName([mv, _]) => {
                Error::of_kind(kind.clone(), format!("{error}, `{}`", name(mv)))
            }
            _ => error,
        }
    }

    /// A sentence for each fact that is needed but can never be true, and whose name looks like a typo.
    #[doc(hidden)]
    pub fn warnings(&self) -> Vec<String> {
        let mut is_accounted_for = self.book.start.clone();
        for fact in self.book.moves.iter().flat_map(|rule| &rule.adds) {
            is_accounted_for[fact.index()] = true;
        }
        let possible = is_accounted_for.clone();
        let spelling = LazyCell::new(|| {
            let names = self.fact_names.iter().zip(possible);
            Spelling::of(names.filter(|(_, is_possible)| *is_possible).map(|(name, _)| &name[..]))
        });
        let mut warnings = Vec::new();
        let mut inspect = |condition: &Condition, whose: &dyn Fn() -> String| {
            for fact in &condition.needs {
                let name = &self.fact_names[fact.index()];
                let is_new = !std::mem::replace(&mut is_accounted_for[fact.index()], true);
                if is_new && spelling.suspects(name) {
                    let fact = excerpt(name);
                    warnings.push(format!("{} needs `{fact}`, which can never be true", whose()));
                }
            }
        };
        for (rule, name) in self.book.moves.iter().zip(&self.move_names) {
            inspect(&rule.condition, &|| format!("the move `{}`", excerpt(name)));
        }
        for (number, ending) in (1..).zip(&self.book.endings) {
            inspect(&ending.condition, &|| format!("ending {number}"));
        }
        warnings
    }

    /// Every mark that some position may show.
    pub(crate) fn possible_marks(&self) -> impl Iterator<Item = (Spot, Mark)> {
        let of_facts = self.marks.iter().map(|shown| (shown.spot, shown.mark));
        of_facts.chain(self.fixed_marks.iter().copied())
    }

    /// Whether play shows on single edges, so that a picture must draw each of them.
    pub(crate) fn shows_on_edges(&self) -> bool {
        let marked = self.possible_marks().map(|(spot, _)| spot);
        marked.chain(self.spots.iter().flatten().copied()).any(|spot| matches!(spot, Spot::Edge(_)))
    }

    /// Refuses a mark or a move whose spot is not on the graph.
    pub(crate) fn check_spots(&self, graph: &Graph) -> Result<()> {
        graph.check_vertices(std::iter::empty())?;
        let is_there = |spot: Spot| match spot {
            Spot::Vertex(vertex) => vertex < graph.names.len(),
            Spot::Edge(edge) => edge < graph.edges.len(),
        };
        let is_sound =
            |mark: &FactMark| is_there(mark.spot) && mark.fact.index() < self.facts.len();
        if self.paths.values().any(|path| path.len() < 2) {
            return Err(Error::new("a move's path needs at least two vertices"));
        }
        let on_paths = self.paths.values().flatten().copied().map(Spot::Vertex);
        let marked = self.fixed_marks.iter().map(|&(spot, _)| spot);
        let mut spots = self.spots.iter().flatten().copied().chain(on_paths).chain(marked);
        if spots.all(is_there) && self.marks.iter().all(is_sound) {
            return Ok(());
        }
        Err(Error::new("a mark or a move is at a vertex or an edge that the graph does not have"))
    }
}

/// How the facts that can be true are spelt. A loop over players and vertices also names facts that
/// cannot, such as `red at start`, and those are no typos.
struct Spelling<'a> {
    words: FxHashSet<&'a str>,
    names: FxHashSet<Vec<&'a str>>,
}

impl<'a> Spelling<'a> {
    fn of(names: impl Iterator<Item = &'a str>) -> Self {
        let names: FxHashSet<_> = names.map(sorted_words).collect();
        Self { words: names.iter().flatten().copied().collect(), names }
    }

    /// Whether a name has a new word, or is a known one in another order, as `(v, u)` is of `(u, v)`.
    fn suspects(&self, name: &str) -> bool {
        let words = sorted_words(name);
        let is_new = |word: &&str| !self.words.contains(word) && word.parse::<u64>().is_err();
        words.iter().any(is_new) || self.names.contains(&words)
    }
}

fn sorted_words(name: &str) -> Vec<&str> {
    let words = name.split(|letter: char| !letter.is_alphanumeric());
    words.filter(|word| !word.is_empty()).sorted().collect()
}
