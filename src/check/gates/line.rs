//! A failure's moves as a line of play, in which the players take turns.

use rustc_hash::FxHashSet;

use crate::certificate::gates::{Layout, Play};
use crate::game::{Move, Player, Rulebook};

/// The wanted moves, as far as they are legal. Whoever has none of them to make passes the time with a move
/// that spoils none: a spare move, while there is one.
pub(super) fn playable(book: &Rulebook, layout: &Layout, wanted: &[Play]) -> Vec<Move> {
    let demands = wanted.iter().flat_map(|&(_, mv)| book.moves[mv].condition.demands());
    let demands: FxHashSet<_> = demands.collect();
    let is_harmless = |&mv: &Move| {
        layout.wires_of[mv].is_empty()
            && !book.moves[mv].effects().any(|(fact, value)| demands.contains(&(fact, !value)))
    };
    let mut harmless: Vec<Move> = (0..book.moves.len()).filter(is_harmless).collect();
    harmless.sort_by_key(|&mv| layout.gate_of[mv].is_some());
    let mut waiting_moves = [harmless.iter().copied(), harmless.iter().copied()];
    let (mut facts, mut line, mut mover) = (book.start.clone(), Vec::new(), Player::First);
    let mut wanted = wanted.iter().peekable();
    while wanted.peek().is_some() {
        let is_legal = |&mv: &Move| {
            let mut demands = book.moves[mv].condition.demands();
            book.moves[mv].is_for(mover)
                && demands.all(|(fact, value)| facts[fact.index()] == value)
        };
        let next = match wanted.next_if(|(player, _)| *player == mover) {
            Some(&(_, mv)) => Some(mv).filter(is_legal),
            None => waiting_moves[mover as usize].find(is_legal),
        };
        let Some(mv) = next else { break };
        book.moves[mv].effects().for_each(|(fact, value)| facts[fact.index()] = value);
        line.push(mv);
        mover = mover.opponent();
    }
    line
}
