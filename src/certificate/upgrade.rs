//! Reads stored proofs that share zones of a game's own [`Items`](crate::game::Items).
//!
//! The checker does not trust those, so such a walk is first written out again with exact keys: each
//! lemma's moves are repeated in every position where it is cited. Nothing here needs to be believed,
//! as the new walk is checked like any other.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Rejection, Step};
use crate::game::{Game, Move, Outcome, Player, legal_moves};

const MAX_BYTES: usize = 256 << 20;

/// The moves that a walk explored from a position, each with the number of the plan after it.
type Plan = Vec<(Move, usize)>;

/// A plan for each position that the walk closes, the first position's last. A broken walk has none.
fn plans(walk: &[Step]) -> Option<Vec<Plan>> {
    let (mut plans, mut lemmas, mut latest) = (Vec::new(), Vec::new(), None);
    let (mut open, mut line) = (vec![Plan::new()], Vec::new());
    for &step in walk {
        match step {
            Step::Play(mv) => {
                line.push(mv);
                open.push(Plan::new());
            }
            Step::Close | Step::Cite(_) => {
                let own = open.pop()?;
                let plan = if let Step::Cite(lemma) = step {
                    *lemmas.get(lemma)?
                } else {
                    plans.push(own);
                    plans.len() - 1
                };
                if let Some(mv) = line.pop() {
                    open.last_mut()?.push((mv, plan));
                }
                latest = Some(plan);
            }
            Step::Keep => lemmas.push(latest?),
            Step::Pin(_) | Step::Assume => return None,
        }
    }
    (open.is_empty() && !plans.is_empty()).then_some(plans)
}

/// The same proof with exact keys. The game is left as it was.
pub(super) fn with_keys(
    game: &mut dyn Game,
    walk: &[Step],
    hero: Player,
) -> Result<Vec<Step>, Rejection> {
    let plans = plans(walk).ok_or_else(|| Rejection::new("the walk is malformed".to_owned()))?;
    let (mut steps, mut key_bytes) = (Vec::new(), 0);
    // For each position that is settled, its lemma and whether the hero wins.
    let mut lemmas: FxHashMap<(Player, Vec<u64>), (usize, bool)> = FxHashMap::default();
    // For each position on the line, the part of its plan that is still to follow.
    let mut untried = vec![playable(game, &plans[plans.len() - 1])];
    let mut line = Vec::new();
    let mut child_answer = None;
    while let Some(plan) = untried.last_mut() {
        if key_bytes + size_of_val(&steps[..]) > MAX_BYTES {
            line.into_iter().rev().for_each(|mv| game.undo(mv));
            let cause = "the proof stands for too many positions to check: make it anew".to_owned();
            return Err(Rejection { cause, is_inconclusive: true });
        }
        let is_won = child_answer == Some(game.mover() == hero);
        if !is_won && let Some((mv, next)) = plan.pop() {
            game.play(mv);
            steps.push(Step::Play(mv));
            if let Some(&(lemma, hero_wins)) = choice(game).and_then(|it| lemmas.get(&it)) {
                steps.push(Step::Cite(lemma));
                child_answer = Some(hero_wins);
                game.undo(mv);
            } else {
                line.push(mv);
                untried.push(playable(game, &plans[next]));
                child_answer = None;
            }
            continue;
        }
        let hero_wins = *child_answer.get_or_insert_with(|| {
            legal_moves(game).is_empty() && game.outcome() == Outcome::win_for(hero)
        });
        steps.push(Step::Close);
        if let Some((mover, key)) = choice(game) {
            steps.push(Step::Keep);
            key_bytes += size_of_val(&key[..]) + 128;
            lemmas.insert((mover, key), (lemmas.len(), hero_wins));
        }
        untried.pop();
        if let Some(mv) = line.pop() {
            game.undo(mv);
        }
    }
    Ok(steps)
}

/// The position, if it has several moves. A key costs more than a forced move.
fn choice(game: &dyn Game) -> Option<(Player, Vec<u64>)> {
    (legal_moves(game).len() > 1).then(|| (game.mover(), game.key()))
}

/// The plan's legal moves, each as it was last explored. A winning move stays last.
fn playable(game: &dyn Game, plan: &Plan) -> Plan {
    let mut legal: FxHashSet<Move> = legal_moves(game).into_iter().collect();
    let mut playable: Plan =
        plan.iter().rev().copied().filter(|(mv, _)| legal.remove(mv)).collect();
    playable.reverse();
    playable
}
