//! A game whose rules are a Python class.
//!
//! Each position is numbered by Python's own hash and equality, so keys are exact. Its
//! moves are asked for once, whoever is to move, and kept as numbers: Python's own lists would keep
//! its garbage collector busier than the search. That is sound only if positions never change and
//! `moves` always answers alike, so every hash is taken again, and a sample of the answers.

mod looks;

use std::cell::RefCell;
use std::collections::hash_map::Entry;
use std::ops::Range;
use std::sync::Arc;

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyIterator, PyList, PyTuple};
use reductio::game::{Game, Move, Outcome, Player, Winner};
use reductio::reduce::Reduced;
use reductio::{ENDLESS_HINT, Error, Result};
use rustc_hash::FxHashMap;

use crate::host::Host;
use crate::raised;

/// Play that goes on for longer is taken to be endless.
const MAX_DEPTH: usize = 100_000;
const PLAYS_PER_TICK: u32 = 4096;
/// How many nodes of a native game take as long as one of these. It sets the sizes of a default run.
const NODE_COST: u64 = 15;
/// What a position takes here and in Python, if it is a small tuple.
const POSITION_BYTES: usize = 250;
/// Stands for every position once the game has failed. It has no moves.
const BROKEN: usize = 0;
/// `moves` is asked twice about so many first positions, and then about one in so many.
const ASKED_TWICE: usize = 32;
/// Large and odd, since small integers are their own hashes.
const PROBE_STEP: isize = 0x5bd1_e995;

/// `_game.Play`
#[derive(FromPyObject)]
pub(crate) struct Class {
    start: Py<PyAny>,
    moves: Py<PyAny>,
    pub(crate) mover: Option<Py<PyAny>>,
    outcome: Option<Py<PyAny>>,
    pairs: Py<PyAny>,
    names: Py<PyAny>,
    why_unequal: Py<PyAny>,
    legend: Option<String>,
    endless: Option<String>,
    /// `_looks.Looks`
    looks: Option<Py<PyAny>>,
}

/// The fields after `moves` mean something once it is known.
struct Node {
    position: Py<PyAny>,
    /// The position's hash when it was first seen.
    hash: isize,
    /// Its part of `children`.
    moves: Option<Range<u32>>,
    /// `None` where turns alternate.
    mover: Option<Player>,
    winner: Winner,
    /// For each mover.
    is_on_line: [bool; 2],
}

impl Node {
    fn new(position: Py<PyAny>, hash: isize) -> Self {
        Self {
            position,
            hash,
            moves: None,
            mover: None,
            winner: Winner::Opponent,
            is_on_line: [false; 2],
        }
    }

    fn refuse_change(&self, py: Python) -> PyResult<()> {
        let position = self.position.bind(py);
        if position.hash()? == self.hash {
            return Ok(());
        }
        Err(raised(format!(
            "a position was changed in place, into {position:?}: `moves` must build new ones, which share nothing that changes"
        )))
    }
}

struct Tree {
    class: Arc<Class>,
    /// From a position's hash to its place in `nodes`.
    numbers: FxHashMap<isize, u32>,
    nodes: Vec<Node>,
    children: Vec<u32>,
    /// How many nodes have their moves.
    expanded: usize,
}

impl Tree {
    fn number(&mut self, position: Bound<PyAny>) -> PyResult<usize> {
        let hash = position.hash().map_err(|error| unhashable(position.py(), error))?;
        // Where another position has that key, the next key is tried.
        let mut key = hash;
        loop {
            match self.numbers.entry(key) {
                Entry::Vacant(slot) => {
                    slot.insert(u32::try_from(self.nodes.len())?);
                    self.nodes.push(Node::new(position.unbind(), hash));
                    return Ok(self.nodes.len() - 1);
                }
                Entry::Occupied(slot) => {
                    let number = *slot.get() as usize;
                    let known = &self.nodes[number].position;
                    if position.is(known) || position.eq(known)? {
                        return Ok(number);
                    }
                }
            }
            key = key.wrapping_add(PROBE_STEP);
        }
    }

    fn children(&self, node: usize) -> &[u32] {
        let Range { start, end } = self.nodes[node].moves.clone().unwrap_or_default();
        &self.children[start as usize..end as usize]
    }

    /// The pairs that `moves` gives. A generator is left lazy, so that each position is hashed before
    /// it can change.
    fn ask<'py>(&self, py: Python<'py>, node: usize) -> PyResult<Bound<'py, PyIterator>> {
        let answer = self.class.moves.bind(py).call1((&self.nodes[node].position,))?;
        if answer.is_instance_of::<PyList>() || answer.is_instance_of::<PyIterator>() {
            return answer.try_iter();
        }
        self.class.pairs.bind(py).call1((answer,))?.try_iter()
    }

    fn expand(&mut self, py: Python, number: usize) -> PyResult<()> {
        let first = self.children.len();
        for pair in self.ask(py, number)? {
            let child = self.number(target(&pair?)?)?;
            self.children.push(child as u32);
        }
        let moves = u32::try_from(first)?..u32::try_from(self.children.len())?;
        let node = &mut self.nodes[number];
        if let Some(ask) = &self.class.mover {
            let answer = ask.bind(py).call1((&node.position,))?;
            node.mover = match answer.extract::<Option<&str>>() {
                Ok(None) => None,
                Ok(Some("first")) => Some(Player::First),
                Ok(Some("second")) => Some(Player::Second),
                _ => {
                    return Err(raised(format!(
                        "`mover` gave {answer:?}, not 'first' or 'second'"
                    )));
                }
            };
        }
        if let Some(ask) = self.class.outcome.as_ref().filter(|_| moves.is_empty()) {
            let winner = ask.bind(py).call1((&node.position,))?.to_string().parse();
            node.winner = winner.map_err(|error| raised(format!("`outcome`: {error}")))?;
        }
        node.moves = Some(moves);
        node.refuse_change(py)?;
        self.expanded += 1;
        if self.expanded <= ASKED_TWICE || self.expanded.is_multiple_of(ASKED_TWICE) {
            self.ask_again(py, number)?;
        }
        Ok(())
    }

    /// The moves of an expanded node, which must be as they were.
    fn ask_again<'py>(&self, py: Python<'py>, node: usize) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let pairs: Vec<_> = self.ask(py, node)?.collect::<PyResult<_>>()?;
        let positions: Vec<_> = pairs.iter().map(target).collect::<PyResult<_>>()?;
        let mut earlier = Vec::new();
        for &child in self.children(node) {
            self.nodes[child as usize].refuse_change(py)?;
            earlier.push(&self.nodes[child as usize].position);
        }
        let (positions, earlier) = (PyTuple::new(py, positions)?, PyTuple::new(py, earlier)?);
        if positions.eq(&earlier)? {
            return Ok(pairs);
        }
        Err(raised(self.class.why_unequal.bind(py).call1((positions, earlier))?))
    }

    /// Names are seldom needed, so the moves are asked for again.
    fn names(&self, py: Python, node: usize) -> PyResult<Vec<String>> {
        self.class.names.bind(py).call1((self.ask_again(py, node)?,))?.extract()
    }
}

fn unhashable(py: Python, error: PyErr) -> PyErr {
    if !error.is_instance_of::<PyTypeError>(py) {
        return error;
    }
    PyTypeError::new_err(format!(
        "{}; a position needs __eq__ and __hash__, as a tuple, a frozenset and a frozen dataclass have",
        error.value(py)
    ))
}

fn target<'py>(pair: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
    match (pair.cast::<PyTuple>(), pair.cast::<PyList>()) {
        (Ok(pair), _) if pair.len() == 2 => pair.get_item(1),
        (_, Ok(pair)) if pair.len() == 2 => pair.get_item(1),
        _ => Err(PyTypeError::new_err(format!(
            "`moves` must give pairs (name, next position), not {pair:?}"
        ))),
    }
}

struct PythonGame {
    host: Arc<Host>,
    tree: Tree,
    /// The nodes from the start to here, each with its mover.
    line: Vec<(usize, Player)>,
    /// The names of one node's moves.
    names: RefCell<(usize, Vec<String>)>,
    fault: RefCell<Option<Error>>,
    plays: u32,
    endless: Option<Outcome>,
}

pub(crate) fn start(class: &Arc<Class>, host: &Arc<Host>) -> Result<Reduced> {
    let endless = class.endless.as_deref().map(str::parse).transpose();
    let endless = endless.map_err(|error| Error::new(format!("`endless`: {error}")))?;
    let game = Python::attach(|py| {
        let nodes = vec![Node { moves: Some(0..0), ..Node::new(py.None(), 0) }];
        let (class, numbers) = (Arc::clone(class), FxHashMap::default());
        let mut tree = Tree { class, numbers, nodes, children: Vec::new(), expanded: 0 };
        let start = tree.number(tree.class.start.bind(py).clone());
        let start = start.map_err(|error| host.keep(py, error))?;
        let (names, fault) = Default::default();
        let mut game = PythonGame {
            host: Arc::clone(host),
            tree,
            line: Vec::new(),
            names,
            fault,
            plays: 0,
            endless,
        };
        game.enter(start, Player::First);
        game.fault().map_or(Ok(game), Err)
    })?;
    let mut reduced =
        Reduced::new(game).with_move_names(PythonGame::name).with_node_cost(NODE_COST);
    if let Some(legend) = &class.legend {
        reduced = reduced.with_legend(serde_json::from_str(legend)?);
    }
    if let Some(looks) = &class.looks {
        let board: String = Python::attach(|py| looks.bind(py).getattr("board")?.extract())
            .map_err(|error| Python::attach(|py| host.keep(py, error)))?;
        reduced = reduced.shown_on(board.parse().map_err(crate::without_place)?);
    }
    Ok(reduced.into_any())
}

impl PythonGame {
    fn here(&self) -> usize {
        if self.fault.borrow().is_some() { BROKEN } else { self.line[self.line.len() - 1].0 }
    }

    fn children(&self) -> &[u32] {
        self.tree.children(self.here())
    }

    fn fail(&self, py: Python, error: PyErr) {
        self.fault.replace(Some(self.host.keep(py, error)));
    }

    /// `turn` is the player who moves there unless the game says otherwise.
    fn enter(&mut self, node: usize, turn: Player) {
        if self.tree.nodes[node].moves.is_none() {
            Python::attach(|py| {
                self.tree.expand(py, node).unwrap_or_else(|error| self.fail(py, error))
            });
        }
        let mover = self.tree.nodes[node].mover.unwrap_or(turn);
        let is_on_line = &mut self.tree.nodes[node].is_on_line[mover as usize];
        let is_endless = std::mem::replace(is_on_line, true) || self.line.len() > MAX_DEPTH;
        if is_endless && self.endless.is_none() && self.fault.get_mut().is_none() {
            Python::attach(|py| self.fail(py, self.never_ends(py, (node, mover))));
        }
        self.line.push((node, mover));
    }

    fn never_ends(&self, py: Python, repeated: (usize, Player)) -> PyErr {
        let Some(first) = self.line.iter().position(|&step| step == repeated) else {
            return raised(format!(
                "the game seems never to end: play went on for {MAX_DEPTH} moves"
            ));
        };
        if self.line[first..].iter().all(|step| step.0 == repeated.0) {
            return raised(format!(
                "the game never ends, as a move leads from {:?} to that same position; if `moves` changes it in place, have it build a new one; {ENDLESS_HINT}",
                self.tree.nodes[repeated.0].position.bind(py)
            ));
        }
        let cycle = self.line[first..].iter().chain([&repeated]).take(20);
        let shown: Vec<_> =
            cycle.map(|step| format!("{:?}", self.tree.nodes[step.0].position.bind(py))).collect();
        raised(format!(
            "the game never ends, as a position repeats: {}; {ENDLESS_HINT}",
            shown.join(" → ")
        ))
    }

    fn name(&self, mv: Move) -> String {
        let here = self.here();
        if here != BROKEN && here != self.names.borrow().0 {
            Python::attach(|py| match self.tree.names(py, here) {
                Ok(names) => drop(self.names.replace((here, names))),
                Err(error) => self.fail(py, error),
            });
        }
        self.names.borrow().1.get(mv).cloned().unwrap_or_default()
    }
}

impl Game for PythonGame {
    fn mover(&self) -> Player {
        self.line[self.line.len() - 1].1
    }

    fn moves(&self, moves: &mut Vec<Move>) {
        moves.extend(0..self.children().len());
    }

    fn play(&mut self, mv: Move) {
        self.plays = self.plays.wrapping_add(1);
        if self.plays.is_multiple_of(PLAYS_PER_TICK) {
            Python::attach(|py| self.host.tick(py));
        }
        let child = self.children().get(mv).map_or(BROKEN, |&child| child as usize);
        self.enter(child, self.mover().opponent());
    }

    fn undo(&mut self, _: Move) {
        if let Some((node, mover)) = self.line.pop() {
            self.tree.nodes[node].is_on_line[mover as usize] = false;
        }
    }

    fn outcome(&self) -> Outcome {
        self.tree.nodes[self.here()].winner.outcome(self.mover())
    }

    fn key(&self) -> Vec<u64> {
        vec![self.here() as u64]
    }

    /// Where a cycle is an error, `play` finds it, as it can show its positions.
    fn can_repeat(&self) -> bool {
        self.endless.is_some()
    }

    fn endless(&self) -> Option<Outcome> {
        self.endless
    }

    fn jump_to(&mut self, mover: Player, key: &[u64]) -> bool {
        self.undo(0);
        self.enter(key[0] as usize, mover);
        true
    }

    fn kept_bytes(&self) -> usize {
        self.tree.nodes.len() * POSITION_BYTES + size_of_val(&self.tree.children[..])
    }

    fn fault(&self) -> Option<Error> {
        self.fault.borrow().clone()
    }
}
