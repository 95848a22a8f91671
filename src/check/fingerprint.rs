//! Fingerprints: what a reduction builds, as a number, so that a changed one is noticed by what it does.
//!
//! Parts of a board count by their names, and in any order. A program that walks a hash set lists
//! them in another order each time that it is started.

use std::hash::{DefaultHasher, Hash, Hasher};

use crate::diagram::Graph;
use crate::game::{AnyGame, Game, Player, legal_moves};
use crate::games::{Notation, Setup};
use crate::limits::Meter;
use crate::reduce::Reduced;
use crate::{Limits, json};

/// The line of play that stands for a game's rules ends after so many moves, or so many nodes.
const LONGEST_LINE: usize = 256;
const NODES_OF_A_LINE: u64 = 5000;

pub(super) fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

fn in_any_order(hashes: impl Iterator<Item = u64>) -> u64 {
    hashes.fold(0, u64::wrapping_add)
}

/// The game is back at its start afterwards.
pub(super) fn of_board(reduced: &mut Reduced, limits: &Limits) -> u64 {
    let Reduced { game, notation, .. } = reduced;
    let stated = hash((
        notation.size().map(|size| size as u64),
        notation.graph().map(of_graph),
        notation.board().map(of_pieces),
        notation.legend().map(json::pretty),
    ));
    of_a_line(game, notation, stated, limits)
}

fn of_graph(graph: &Graph) -> u64 {
    let vertex = |v: usize| hash((&graph.names()[v], graph.lattice().and(cell(graph, v))));
    let vertices: Vec<u64> = graph.vertices().map(vertex).collect();
    let edge = |&(from, to): &(usize, usize)| {
        let mut ends = [vertices[from], vertices[to]];
        if !graph.is_directed() {
            ends.sort_unstable();
        }
        hash((ends[0], ends[1]))
    };
    let set = |members: &Vec<usize>| hash(in_any_order(members.iter().map(|&v| vertices[v])));
    let links = graph.edges().iter().map(edge).chain(graph.sets().iter().map(set));
    hash((in_any_order(links), in_any_order(vertices.iter().copied())))
}

/// Off a lattice a position is only a hint for pictures, which a layout may choose at random.
fn cell(graph: &Graph, vertex: usize) -> Option<(u64, u64)> {
    graph.position(vertex).map(|[x, y]| (x.to_bits(), y.to_bits()))
}

fn of_pieces(setup: &Setup) -> u64 {
    let name = |vertex: usize| setup.graph().names().get(vertex);
    let [first, second] =
        Player::BOTH.map(|owner| in_any_order(setup.pieces_of(owner).map(name).map(hash)));
    let rules = (setup.ruleset().name(), setup.is_misere(), setup.is_swapped, setup.position());
    hash((rules, setup.start().map(name), first, second))
}

/// Rules that are code show only in play. This follows one line, chosen by the names of the moves.
fn of_a_line(game: &mut AnyGame, notation: &Notation, seed: u64, limits: &Limits) -> u64 {
    let mut meter = Meter::start(&Limits { max_nodes: Some(NODES_OF_A_LINE), ..limits.clone() });
    let nodes_per_move = 1 + notation.size().unwrap_or(0) as u64 / 16;
    let (mut seen, mut line) = (seed, Vec::new());
    while line.len() < LONGEST_LINE && meter.spend(nodes_per_move) {
        let moves = legal_moves(game);
        let named: Vec<_> =
            moves.into_iter().map(|mv| (hash((seen, notation.name(game, mv))), mv)).collect();
        let Some(&(_, chosen)) = named.iter().min() else {
            seen = hash((seen, game.outcome() as u8));
            break;
        };
        seen = hash((game.mover() as u8, in_any_order(named.iter().map(|&(name, _)| name))));
        game.play(chosen);
        line.push(chosen);
    }
    line.into_iter().rev().for_each(|mv| game.undo(mv));
    seen
}
