//! A solved graph as a certificate: a strategy that makes progress, or a closed set.

use rustc_hash::FxHashMap;

use super::{Node, Solved};
use crate::certificate::{Certificate, Sharing, Step};
use crate::game::{Game, Move, Player};
use crate::limits::{Meter, nodes_for};

/// What the checker holds for a position, beside its key. A closed set may have them all open at once.
const CHECKER_BYTES: usize = 600;

pub(super) fn certificate(
    solved: &Solved,
    game: &mut impl Game,
    mut memory: usize,
    meter: &mut Meter,
) -> Option<Certificate> {
    let (root, claim) = solved.look_up(game)?;
    let mut walks = Vec::new();
    for hero in claim.winner().map_or(Player::BOTH.to_vec(), |winner| vec![winner]) {
        let mut line = Vec::new();
        let walk = walk(solved, hero, root, game, &mut line, &mut memory, meter);
        line.into_iter().rev().for_each(|mv| game.undo(mv));
        walks.push(walk?);
    }
    Some(Certificate { claim, sharing: Sharing::Keys, walks })
}

fn walk(
    solved: &Solved,
    hero: Player,
    root: Node,
    game: &mut impl Game,
    line: &mut Vec<Move>,
    memory: &mut usize,
    meter: &mut Meter,
) -> Option<Vec<Step>> {
    let race = solved.race(hero);
    let winner = race.winner(root)?;
    let is_closed_set = winner != race.hurried;
    let position_bytes = CHECKER_BYTES + size_of_val(&game.key()[..]);
    let mut steps = Vec::new();
    let mut lemmas: FxHashMap<Node, usize> = FxHashMap::default();
    // Each open position, with the moves that are still to be shown.
    let mut open = Vec::new();
    let mut arrived = Some(root);
    loop {
        if let Some(node) = arrived.take() {
            let mut options = solved.options(game);
            meter.charge(nodes_for(16 * options.len()))?;
            if game.mover() == winner {
                // A position that is in the set already costs nothing more.
                let cost = |next: Node| (race.moves_left(next), !lemmas.contains_key(&next), next);
                options.retain(|(_, next)| next.and_then(|it| race.winner(it)) == Some(winner));
                options = options.into_iter().min_by_key(|it| it.1.map(cost)).into_iter().collect();
            }
            *memory = memory.checked_sub(position_bytes + 128 * options.len())?;
            if is_closed_set {
                lemmas.insert(node, lemmas.len());
                steps.push(Step::Assume);
            }
            open.push((node, options));
        }
        let (node, options) = open.last_mut()?;
        if let Some((mv, next)) = options.pop() {
            steps.push(Step::Play(mv));
            if let Some(&lemma) = lemmas.get(&next?) {
                steps.push(Step::Cite(lemma));
            } else {
                game.play(mv);
                line.push(mv);
                arrived = next;
            }
            continue;
        }
        steps.push(Step::Close);
        if !is_closed_set {
            lemmas.insert(*node, lemmas.len());
            steps.push(Step::Keep);
        }
        open.pop();
        match line.pop() {
            Some(mv) => game.undo(mv),
            None => return Some(steps),
        }
    }
}
