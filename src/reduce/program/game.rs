//! A game whose rules are a program: a position on each line in, its mover and moves on each line out.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};
use serde::Deserialize;
use serde_json::value::RawValue;
use serde_json::{Map, Value, json};

use super::Program;
use crate::error::excerpt;
use crate::game::{Game, Move, Outcome, Player, Rules};
use crate::games::Setup;
use crate::reduce::Reduced;
use crate::{ENDLESS_HINT, Error, Result};

/// Answers are remembered, as asking is slow, and forgotten past this size.
const CACHE_BYTES: usize = 32 << 20;
/// A request to a program takes about as long as so many nodes of a native game, and two more for
/// every three bytes of a position.
const REQUEST_COST: u64 = 200;
/// Play that goes on for longer is taken to be endless.
const MAX_DEPTH: usize = 100_000;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Answer {
    mover: Option<Player>,
    #[serde(default)]
    moves: Vec<NamedMove>,
    outcome: Option<Outcome>,
    endless: Option<Outcome>,
    graph: Option<Map<String, Value>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct NamedMove {
    name: Value,
    position: Box<RawValue>,
}

/// A position as the program wrote it, which is also its exact key. Parsing it would round the long
/// integers that programs use as bit masks.
type Position = Rc<str>;

struct Node {
    mover: Player,
    moves: Vec<(String, Position)>,
    outcome: Outcome,
    /// Only the first position's counts.
    endless: Option<Outcome>,
}

/// A game played by asking a [`Program`]. A move is its index in the program's list.
pub struct ProgramGame {
    program: Program,
    line: Vec<(Position, Rc<Node>)>,
    /// Unless play may be endless, no position may be on the line twice.
    on_line: FxHashSet<Position>,
    endless: Option<Outcome>,
    cache: FxHashMap<Position, Rc<Node>>,
    cache_bytes: usize,
    fault: Option<Error>,
}

/// The JSON without the blanks between its tokens, so that it fits on one line.
fn compact(json: &str) -> Position {
    let (mut in_string, mut is_escaped) = (false, false);
    let is_needed = |&letter: &char| {
        in_string ^= letter == '"' && !is_escaped;
        is_escaped = letter == '\\' && !is_escaped;
        in_string || !letter.is_ascii_whitespace()
    };
    json.chars().filter(is_needed).collect::<String>().into()
}

impl Node {
    fn read(answer: Answer) -> Result<Self> {
        let (mover, outcome) = match (answer.mover, answer.outcome) {
            (_, Some(_)) if !answer.moves.is_empty() => {
                return Err(Error::new("a position has `moves` or an `outcome`, not both"));
            }
            (mover, Some(outcome)) => (mover.unwrap_or(Player::First), outcome),
            (Some(mover), None) => (mover, Outcome::win_for(mover.opponent())),
            (None, None) => return Err(Error::new("missing field `mover`")),
        };
        let named = |NamedMove { name, position }| {
            (name.as_str().map_or_else(|| name.to_string(), str::to_owned), compact(position.get()))
        };
        let moves: Vec<_> = answer.moves.into_iter().map(named).collect();
        let mut names = FxHashSet::default();
        match moves.iter().find(|(name, _)| !names.insert(name.clone())) {
            Some((name, _)) => Err(Error::new(format!("two moves are named `{}`", excerpt(name)))),
            None => Ok(Self { mover, moves, outcome, endless: answer.endless }),
        }
    }
}

impl Reduced {
    /// The game on a board of any kind. `rules` is the program of an external board, and of no other.
    #[doc(hidden)]
    pub fn start(board: Setup, rules: Option<&Program>) -> Result<Self> {
        match rules {
            None => Self::from_board(board),
            Some(rules) => Ok(ProgramGame::start(rules, board)?.into_any()),
        }
    }
}

impl ProgramGame {
    /// The game at a board's position, with the program's names for moves and its graph, if it draws one.
    pub fn start(program: &Program, board: Setup) -> Result<Reduced<Self>> {
        let mut game = Self {
            program: program.clone(),
            line: Vec::new(),
            on_line: FxHashSet::default(),
            endless: None,
            cache: FxHashMap::default(),
            cache_bytes: 0,
            fault: None,
        };
        game.enter(compact(board.require_position()?))?;
        game.endless = game.node().endless.or(board.endless);
        if board.endless.is_some_and(|result| Some(result) != game.endless) {
            return Err(Error::new(
                "the board and the program give different results as `endless`",
            ));
        }
        let picture = game.picture()?;
        let node_cost = REQUEST_COST + game.position().len() as u64 * 2 / 3;
        let mut reduced = Reduced::new(game)
            .with_node_cost(node_cost)
            .with_move_names(|game: &Self, mv| game.node().moves[mv].0.clone());
        (reduced.notation.picture, reduced.notation.board) = (picture, Some(board));
        Ok(reduced)
    }

    /// The present position, as JSON.
    pub fn position(&self) -> &str {
        &self.line[self.line.len() - 1].0
    }

    /// The graph that the program draws for the present position, if any. Only its vertices, edges
    /// and positions mean anything: the rules are not those of its board.
    pub fn picture(&self) -> Result<Option<Setup>> {
        self.program.ask(format!("{{\"position\":{},\"draw\":true}}", self.position()), |text| {
            let Some(mut graph) = serde_json::from_str::<Answer>(text)?.graph else {
                return Ok(None);
            };
            let directed = graph.remove("directed").is_some_and(|directed| directed == true);
            graph.insert(
                "game".to_owned(),
                json!(if directed {
                    Rules::DirectedEdgeGeography
                } else {
                    Rules::UndirectedEdgeGeography
                }),
            );
            let first_vertex = graph
                .get("vertices")
                .and_then(|vertices| vertices.get(0))
                .or_else(|| graph.get("edges")?.get(0)?.get(0));
            let Some(start) = graph.get("start").or(first_vertex).cloned() else { return Ok(None) };
            graph.insert("start".to_owned(), start);
            Value::Object(graph)
                .to_string()
                .parse()
                .map(Some)
                .map_err(|error: Error| error.in_file("`graph`"))
        })
    }

    fn node(&self) -> &Node {
        &self.line[self.line.len() - 1].1
    }

    fn enter(&mut self, position: Position) -> Result<()> {
        if self.endless.is_none() && self.on_line.contains(&position) {
            return Err(self.cycle_to(&position));
        }
        if self.endless.is_none() && self.line.len() > MAX_DEPTH {
            return Err(Error::new(format!(
                "the game seems never to end: play has gone on for {MAX_DEPTH} moves"
            )));
        }
        let node = match self.cache.get(&position) {
            Some(node) => Rc::clone(node),
            None => self.fetch(&position)?,
        };
        self.on_line.insert(Rc::clone(&position));
        self.line.push((position, node));
        Ok(())
    }

    /// After a fault, every position is one with no moves.
    fn go_to(&mut self, position: Position) {
        if self.fault.is_none() {
            self.fault = self.enter(position).err();
        }
        if self.fault.is_some() {
            let (mover, outcome) = (Player::First, Outcome::Tie);
            let node = Node { mover, moves: Vec::new(), outcome, endless: None };
            self.line.push(("".into(), Rc::new(node)));
        }
    }

    fn fetch(&mut self, position: &Position) -> Result<Rc<Node>> {
        let node = self.program.ask(format!("{{\"position\":{position}}}"), |text| {
            Node::read(serde_json::from_str(text)?)
        });
        let node = Rc::new(node.map_err(|error| {
            Error::new(format!("{error}\nThe position was: {}", excerpt(position)))
        })?);
        if self.cache_bytes > CACHE_BYTES {
            (self.cache, self.cache_bytes) = Default::default();
        }
        self.cache_bytes += 200
            + node.moves.iter().map(|(name, next)| 100 + name.len() + next.len()).sum::<usize>();
        self.cache.insert(Rc::clone(position), Rc::clone(&node));
        Ok(node)
    }

    fn cycle_to(&self, repeated: &Position) -> Error {
        let cycle: Vec<_> =
            self.line.iter().skip_while(|(position, _)| position != repeated).collect();
        let successors = cycle.iter().skip(1).map(|(position, _)| position).chain([repeated]);
        let step = |((position, node), next): (&(Position, Rc<Node>), &Position)| {
            let name =
                node.moves.iter().find(|(_, target)| target == next).map_or("", |(name, _)| name);
            format!("\n  from {}, the move {}", excerpt(position), excerpt(name))
        };
        let steps: String = cycle.iter().copied().zip(successors).map(step).collect();
        Error::new(format!(
            "the game never ends, as a position repeats in this cycle:{steps}\n  and back to {};\n{ENDLESS_HINT}",
            excerpt(repeated)
        ))
    }
}

impl Game for ProgramGame {
    fn mover(&self) -> Player {
        self.node().mover
    }

    fn moves(&self, moves: &mut Vec<Move>) {
        moves.extend(0..self.node().moves.len());
    }

    fn play(&mut self, mv: Move) {
        let next = Rc::clone(&self.node().moves[mv].1);
        self.go_to(next);
    }

    fn undo(&mut self, _: Move) {
        self.line.pop().map(|(position, _)| self.on_line.remove(&position));
    }

    fn outcome(&self) -> Outcome {
        self.node().outcome
    }

    /// JSON has no zero bytes, so padding with them is exact.
    fn key(&self) -> Vec<u64> {
        self.position()
            .as_bytes()
            .chunks(8)
            .map(|chunk| chunk.iter().fold(0, |word, &byte| word << 8 | u64::from(byte)))
            .collect()
    }

    /// Where a cycle is an error, `play` finds it, as it can name its moves.
    fn can_repeat(&self) -> bool {
        self.endless.is_some()
    }

    fn endless(&self) -> Option<Outcome> {
        self.endless
    }

    fn jump_to(&mut self, _: Player, key: &[u64]) -> bool {
        let bytes = key.iter().flat_map(|word| word.to_be_bytes()).filter(|&byte| byte != 0);
        let position = String::from_utf8(bytes.collect()).expect("the key was made from text");
        self.undo(0);
        self.go_to(position.into());
        true
    }

    fn fault(&self) -> Option<Error> {
        self.fault.clone()
    }
}
