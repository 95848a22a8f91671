//! The result of a positional game, from two questions: does the first player win, and does the second?
//! Each leaves a [`Race`], in which a tie counts for the player who is not asked about.

use super::PlacementSolver;
use super::claims::Claims;
use super::family::Family;
use super::placement::Placement;
use super::race::{Race, RaceState};
use crate::game::{FactGame, Game, Outcome, Player};
use crate::limits::Meter;
use crate::solve::bits::{Bits, with_width};
use crate::solve::recursion::{spend_steps, with_stack};

const MAX_CELLS: usize = 1024;

/// A solver for the game, if it is positional and not too large.
pub(super) fn engine(placement: &Placement, memory: usize) -> Option<Box<dyn PlacementSolver>> {
    if placement.moves.len() > 2 * MAX_CELLS {
        return None;
    }
    let claims = Claims::of(placement)?;
    let questions =
        [Question::new(&claims, Player::First)?, Question::new(&claims, Player::Second)?];
    // Each move of the line being searched holds a copy of the sets.
    let (cells, sets) = (claims.cell_count(), claims.sets.iter().map(Vec::len).sum::<usize>());
    let line_bytes = cells * sets * cells.next_power_of_two().max(64) / 8;
    if cells > MAX_CELLS || line_bytes > (memory / 2).max(1 << 20) {
        return None;
    }
    let memory = memory - line_bytes.min(memory / 2);
    Some(with_width!(cells, W => {
        Box::new(Positional::<W> { race: Race::new(cells, memory), claims, questions })
    }, [1 2 4 16]))
}

/// Whether one player wins.
#[derive(Clone, Copy)]
struct Question {
    hero: Player,
    /// Who is content with a full board.
    defender: Player,
    is_avoidance: bool,
}

impl Question {
    /// `None` if one player wants a set of their own, and the other must avoid one.
    fn new(claims: &Claims, hero: Player) -> Option<Self> {
        let favoured =
            |outcome| if outcome == Outcome::win_for(hero) { hero } else { hero.opponent() };
        let avoids = |owner: Player| Some(favoured(claims.on_holding[owner as usize]?) != owner);
        let is_avoidance = match Player::BOTH.map(avoids) {
            [Some(first), Some(second)] if first != second => return None,
            [first, second] => first.or(second).unwrap_or(false),
        };
        Some(Self { hero, defender: favoured(claims.on_full_board), is_avoidance })
    }
}

struct Positional<const W: usize> {
    claims: Claims,
    questions: [Question; 2],
    race: Race<W>,
}

impl<const W: usize> PlacementSolver for Positional<W> {
    fn outcome(&mut self, game: &FactGame, meter: &mut Meter) -> Option<Outcome> {
        let cells = 0..self.claims.cell_count();
        let free: Bits<W> = cells.filter(|&cell| self.claims.is_free(cell, game)).collect();
        let [first, second] = self.claims.sets.each_ref().map(|sets| {
            let open = sets.iter().filter(|set| self.claims.is_open(set, game));
            open.map(|set| set.cells.iter().copied().collect::<Bits<W>>() & free)
                .collect::<Vec<_>>()
        });
        // Only a set that waits for the full board can be whole in a game that goes on.
        for (sets, result) in [&first, &second].into_iter().zip(self.claims.on_holding) {
            if sets.contains(&Bits::EMPTY) {
                return result;
            }
        }
        let mut family = |sets| Family::new(sets, |work| spend_steps::<W>(meter, work / 4));
        let (families, mover) = ([family(first)?, family(second)?], game.mover());
        with_stack::<W, _>(free.len(), || {
            for question in self.questions {
                if self.succeeds(question, &families, mover, free.len(), meter)?
                    == (mover == question.hero)
                {
                    return Some(Outcome::win_for(question.hero));
                }
            }
            Some(Outcome::Tie)
        })
    }
}

impl<const W: usize> Positional<W> {
    /// Whether the answer to the question is the one that the mover wants.
    fn succeeds(
        &mut self,
        question: Question,
        families: &[Family<W>; 2],
        mover: Player,
        free: usize,
        meter: &mut Meter,
    ) -> Option<bool> {
        let mut families = families.clone();
        let (defender, attacker) =
            (question.defender as usize, question.defender.opponent() as usize);
        if !question.is_avoidance {
            // A set that blocks all the attacker's, as a path does in Hex, gives the defender nothing new.
            let attack = families[attacker].clone();
            spend_steps::<W>(meter, attack.sets().len() * families[defender].sets().len() / 4)?;
            families[defender].retain(|set| !attack.sets().iter().all(|other| other.meets(set)));
        }
        families.rotate_left(mover as usize);
        let [own, other] = families;
        let position = RaceState { own, other, mover_attacks: mover != question.defender };
        if question.is_avoidance {
            self.race.avoids(position, free, meter)
        } else {
            self.race.achieves(position, meter)
        }
    }
}
