//! Comparing two statements of one game, such as its facts and moves and a plain [`Game`].
//!
//! They agree if, after every line of play, the same player has moves of the same names, or the game
//! is over with the same result. Lines are tried shortest first, so a difference is the earliest one.

use std::collections::BTreeMap;
use std::fmt;

use itertools::Itertools;
use rustc_hash::FxHashSet;

use crate::game::{Game, Move, legal_moves};
use crate::limits::{Limit, Meter, nodes_for};
use crate::reduce::Reduced;
use crate::{Error, Limits, Result};

/// What [`compare`] found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Comparison {
    /// The positions that were compared.
    pub positions: usize,
    /// The limit that was hit, unless those were all, or all up to a difference.
    pub limit: Option<Limit>,
    /// The first position at which the two differ.
    pub difference: Option<Difference>,
}

/// A position at which two statements of a game differ.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Difference {
    /// A shortest line of play to it.
    pub line: Vec<String>,
    /// What differs there.
    pub message: String,
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.line.is_empty() {
            return write!(f, "at the start, {}", self.message);
        }
        write!(f, "after {}, {}", self.line.join(" "), self.message)
    }
}

/// Plays every line in both games, and finds the first position at which they differ.
pub fn compare(mut one: Reduced, mut other: Reduced, limits: &Limits) -> Result<Comparison> {
    let mut meter = Meter::start(limits);
    if let (Some(here), Some(there)) = (one.game.endless(), other.game.endless())
        && here != there
    {
        let message =
            format!("in endless play {here} in the first game, but {there} in the second");
        let difference = Some(Difference { line: Vec::new(), message });
        return Ok(Comparison { positions: 0, limit: None, difference });
    }
    let mut seen = FxHashSet::default();
    // For each line to try: the place here of the line before it, and its last move in both games.
    let mut lines: Vec<Option<(usize, Move, Move)>> = vec![None];
    let (mut next, mut key_bytes) = (0, 0);
    while next < lines.len() {
        let steps = std::iter::successors(lines[next], |&(before, ..)| lines[before]).collect_vec();
        if !meter.spend(nodes_for(steps.len()))
            || key_bytes + 2 * size_of_val(&lines[..]) > limits.memory
        {
            let limit = Some(meter.limit());
            return Ok(Comparison { positions: seen.len(), limit, difference: None });
        }
        for &(_, here, there) in steps.iter().rev() {
            one.game.play(here);
            other.game.play(there);
        }
        let keys = (one.game.key(), other.game.key());
        let bytes = size_of_val(&keys.0[..]) + size_of_val(&keys.1[..]) + 160;
        let mut message = None;
        if seen.insert((keys, one.game.mover(), other.game.mover())) {
            key_bytes += bytes;
            let moves = [named_moves(&one)?, named_moves(&other)?];
            message = difference(&one.game, &other.game, &moves);
            let pairs = moves[0].values().zip(moves[1].values());
            lines.extend(pairs.map(|(&here, &there)| Some((next, here, there))));
        }
        for &(_, here, there) in &steps {
            one.game.undo(here);
            other.game.undo(there);
        }
        if let Some(fault) = one.game.fault().or_else(|| other.game.fault()) {
            return Err(fault);
        }
        if let Some(message) = message {
            let moves = steps.iter().rev().map(|step| step.1).collect_vec();
            let line = one.notation.name_line(&mut one.game, &moves);
            let difference = Some(Difference { line, message });
            return Ok(Comparison { positions: seen.len(), limit: None, difference });
        }
        next += 1;
    }
    Ok(Comparison { positions: seen.len(), limit: None, difference: None })
}

fn named_moves(Reduced { game, notation, .. }: &Reduced) -> Result<BTreeMap<String, Move>> {
    let mut named = BTreeMap::new();
    for mv in legal_moves(game) {
        let name = notation.name(game, mv);
        // Moves along parallel edges share a name, and are the same move.
        if named.insert(name.to_string(), mv).is_some() && notation.edge(game, mv).is_none() {
            return Err(Error::new(format!("two legal moves are named `{name}`")));
        }
    }
    Ok(named)
}

fn difference(
    one: &impl Game,
    other: &impl Game,
    moves: &[BTreeMap<String, Move>; 2],
) -> Option<String> {
    if moves.iter().all(BTreeMap::is_empty) {
        let (here, there) = (one.outcome(), other.outcome());
        return (here != there)
            .then(|| format!("{here} in the first game, but {there} in the second"));
    }
    if moves.iter().all(|moves| !moves.is_empty()) && one.mover() != other.mover() {
        let (here, there) = (one.mover(), other.mover());
        return Some(format!("{here} moves in the first game, but {there} in the second"));
    }
    let extra = |game: usize, label: &str| {
        let names = moves[game].keys().filter(|name| !moves[1 - game].contains_key(*name));
        let names = names.map(|name| format!("`{name}`")).join(", ");
        (!names.is_empty()).then(|| format!("only the {label} game allows {names}"))
    };
    let parts = [extra(0, "first"), extra(1, "second")].into_iter().flatten().join(", and ");
    (!parts.is_empty()).then_some(parts)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::Setup;

    const PATH: &str = r#"{"game": "node-kayles", "edges": [["a", "b"], ["b", "c"]]}"#;

    /// Node Kayles on the path, with more keys for the move `c` and for the board.
    fn restated(in_move: &str, in_board: &str, limits: &Limits) -> Comparison {
        let rules = format!(
            r#"{{"game": "rules", "facts": ["a", "b", "c"] {in_board}, "moves": [
                {{"name": "c", "needs": ["c"] {in_move}}},
                {{"name": "b", "needs": ["b"], "removes": ["a", "b", "c"]}},
                {{"name": "a", "needs": ["a"], "removes": ["a", "b"]}}]}}"#
        );
        let start = |text: &str| Reduced::from_board(text.parse::<Setup>().unwrap()).unwrap();
        compare(start(PATH), start(&rules), limits).unwrap()
    }

    #[test]
    fn each_kind_of_difference_is_found_at_its_first_position() {
        let right = r#", "removes": ["b", "c"]"#;
        let found = |in_move: &str, in_board| {
            let comparison = restated(in_move, in_board, &Limits::default());
            assert_eq!(comparison.limit, None);
            comparison.difference.map(|difference| difference.to_string()).unwrap_or_default()
        };
        assert_eq!(found(right, ""), "");
        assert_eq!(found(r#", "removes": ["c"]"#, ""), "after c, only the second game allows `b`");
        assert!(
            found(&format!(r#"{right}, "again": true"#), "").starts_with("after c, the second")
        );
        assert!(found(right, r#", "stuck": "tie""#).starts_with("after b, the first player wins"));
        assert_eq!(restated(right, "", &Limits::nodes(2)).limit, Some(Limit::Nodes));
    }
}
