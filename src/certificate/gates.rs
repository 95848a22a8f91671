//! Proves that a board has its circuit's winner, gate by gate, on the board's own facts and moves.
//!
//! The game is normal play with alternating turns, so whoever runs out of moves first loses. Each
//! direction gives one player a strategy, and counts. Neither looks at the circuit's truth, and both are
//! always proved. Some facts are added, which no move of the board reads: for each wire, that it has been
//! on; for each variable, that it is not spoilt, and that it is untouched. A gate's *row* says which of its
//! wires are on, where a variable's input is "not spoilt". A row is *honest* if the gate's kind allows it.
//!
//! # If the circuit is false, the second player wins
//!
//! Each variable has one *spoiling* move of theirs that is legal at the start. A move *touches* a variable
//! if it belongs to it, turns its wire on, or makes that move illegal. No move may be the first to touch two
//! variables. The second player answers
//!
//! 1. a move that touches no new variable, but makes a move of theirs legal, by such a *reply*;
//! 2. any other, while there are variables left, by spoiling the one that wins the circuit's game. There
//!    the first player has taken the variable just touched, or else any. So ⌊n/2⌋ variables are spoilt,
//!    and the others cannot turn the goal on;
//! 3. any other, after that, by the next move of a *script* of spare moves, in the sense below.
//!
//! Each gate is explored by itself: under its moves of the first player with their replies, its spoiling
//! move, and each change that a neighbour has been seen to make to the facts that the two share. That is
//! repeated until no gate shows a new change, and is known as thread-modular model checking. By induction on
//! a play, what a gate sees of it is a path in its exploration. No move may lie on a cycle. So play ends,
//! and each gate has a *table*: for each row, the most moves in it that got no reply.
//!
//! Let H be the sum of every gate's best row, the goal's aside, and P the least by which a dishonest row
//! falls short of its gate's best. The goal is on only if some row is dishonest. So the first player has at
//! most H + max(goal off, goal on − P) such moves, which must be no more than the answers under 2 and 3.
//! A variable counts by whether it is spoilt, for the ⌊n/2⌋ that suit the first player best.
//!
//! # If it is true, the first player wins
//!
//! Each variable has one *taking* move that is legal at the start. These and the second player's moves fall
//! into groups that share no fact that they change, with at most one variable in each. Each group is
//! explored in full, which bounds the second player's moves in it. The first player takes variables whose
//! groups are untouched, as wins the circuit's game, until none is left. They lose at most ⌊n/2⌋.
//!
//! Working back from the goal, they now choose a row for each gate, with no more inputs on than its outputs
//! need. They play a script for that row in each gate, in the order of the signals, and then their spare
//! moves. The fewest moves that this can give must be more than the second player has in all. If no rows
//! that agree turn the goal on, the circuit is false, and there is nothing to show.
//!
//! # Scripts
//!
//! A script is a run of one player's moves which the opponent cannot disturb. A fact is *unsteady* if the
//! opponent's counted moves may still set it, or if a reply reads it. A script mentions no unsteady fact.
//! None of its moves may *provoke* one of the opponent's: make it legal as far as the steady facts go.
//!
//! Then the opponent gains nothing. Suppose that a move of theirs is legal, but would not be without the
//! scripts. The last move of a script to change a fact that it reads provoked it. So the opponent plays as
//! if there were no scripts, within what was counted, and changes no fact that a script mentions.
//!
//! A script starts from what the earlier ones left. There must be one for every state of its facts that
//! those can leave, in any of their rows that agree with each other and with its own.
//!
//! # What is not trusted
//!
//! The legend, and the choice of spoiling moves, replies, taking moves and scripts, only say where to look.
//! A bad choice makes the proof fail, and never makes it wrong. A failure shows that this argument does not
//! hold, and not that the board has the wrong winner.

mod count;
mod explore;
mod fault;
mod model;
mod scripts;
mod space;
mod tables;
mod winning;

use std::collections::BTreeMap;

use self::count::Count;
use self::explore::Budget;
pub(crate) use self::fault::{Fault, Hindrance, Place, Stop, Uncovered};
use self::model::Model;
use self::tables::Tables;
use self::winning::Pace;
use crate::Limits;
use crate::game::{Move, Player, Rulebook, Winner};

/// A circuit, and where it lies on a board.
pub(crate) struct Layout {
    /// In the order of the signals.
    pub(crate) gates: Vec<Gate>,
    pub(crate) wires: usize,
    /// For each move, its gate. A spare move has none.
    pub(crate) gate_of: Vec<Option<usize>>,
    /// For each move, the wires that the first player turns on by it.
    pub(crate) wires_of: Vec<Vec<usize>>,
}

pub(crate) struct Gate {
    pub(crate) role: Role,
    /// Whether so many outputs may be on, with so many inputs on. Fewer outputs must then be allowed too.
    pub(crate) allows: fn(inputs: u32, outputs: u32) -> bool,
    pub(crate) inputs: Vec<usize>,
    pub(crate) outputs: Vec<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    Variable,
    Logic,
    Goal,
}

/// Which of a gate's wires are on: a bit for each, the first one's lowest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Row {
    /// For a variable, 1 if the first player may use it.
    pub(crate) inputs: u8,
    pub(crate) outputs: u8,
}

impl Gate {
    pub(crate) fn input_count(&self) -> usize {
        if self.role == Role::Variable { 1 } else { self.inputs.len() }
    }

    pub(crate) fn rows(&self) -> impl Iterator<Item = Row> {
        let (inputs, outputs) = (0..1 << self.input_count(), 0..1 << self.outputs.len());
        inputs.flat_map(move |inputs| outputs.clone().map(move |outputs| Row { inputs, outputs }))
    }

    pub(crate) fn is_honest(&self, row: Row) -> bool {
        (self.allows)(row.inputs.count_ones(), row.outputs.count_ones())
    }
}

/// A move, and who makes it.
pub(crate) type Play = (Player, Move);

/// What a proof shows of the first player's moves in one gate.
pub(crate) struct Lemmas {
    /// For each row that can come about, the most that get no reply.
    pub(crate) most: BTreeMap<Row, u32>,
    /// For each of those that is dishonest, by how much it falls short of the gate's best.
    pub(crate) cost: BTreeMap<Row, u32>,
    /// For each row that they may need, the fewest that its scripts have.
    pub(crate) sure: BTreeMap<Row, u32>,
}

/// For each gate.
type Proof = Vec<Lemmas>;

/// The proof or why there is none, and the steps that were explored.
pub(crate) fn prove(
    book: &Rulebook,
    layout: &Layout,
    limits: &Limits,
) -> (Result<Proof, Stop>, u64) {
    let mut budget = Budget::new(limits);
    (both_directions(book, layout, &mut budget), budget.steps())
}

fn both_directions(book: &Rulebook, layout: &Layout, budget: &mut Budget) -> Result<Proof, Stop> {
    refuse_uncovered(book)?;
    let model = &Model::new(book, layout);
    let tables = &Tables::new(model, budget)?;
    let count = Count::new(model, tables, budget)?;
    let mut attempt = |pace| count.settle(winning::scripts(model, tables, pace, budget)?);
    match attempt(Pace::Sparing) {
        Err(Stop::Fails(first)) => match attempt(Pace::Greedy) {
            Err(Stop::Fails(second)) => Err(Stop::Fails(first.or_nearer(second))),
            second => second,
        },
        first => first,
    }
}

fn refuse_uncovered(book: &Rulebook) -> Result<(), Uncovered> {
    if !book.endings.is_empty() {
        return Err(Uncovered::Endings);
    }
    if book.stuck != Winner::Opponent {
        return Err(Uncovered::Stuck);
    }
    book.moves.iter().position(|rule| rule.again).map_or(Ok(()), |mv| Err(Uncovered::Again(mv)))
}
