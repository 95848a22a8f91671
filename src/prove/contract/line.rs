//! Lines of play for people: how fast a player wins inside, and how an obligation fails.

use super::arena::{ArenaMove, ArenaPosition};
use super::obligation::Obligation;
use super::outside::Outside;
use super::simulation::{Prover, Shortfall};
use crate::gadget::Gadget;
use crate::gadget::contract::Contract;
use crate::game::{Outcome, Player};
use crate::prove::budget::{BoundedMap, Stop};
use crate::prove::report::Breach;

/// How many moves `winner` needs to win without the token leaving, if the loser holds out.
pub(super) struct QuickestWin<'a> {
    winner: Player,
    outside: &'a Outside,
    known: BoundedMap<ArenaPosition, Option<usize>>,
}

pub(super) struct RatedMove {
    pub(super) step: ArenaMove,
    next: ArenaPosition,
    /// The moves after it until the winner has won, if they can force that.
    length: Option<usize>,
}

impl<'a> QuickestWin<'a> {
    pub(super) fn new(prover: &Prover, winner: Player, outside: &'a Outside) -> Self {
        Self { winner, outside, known: prover.pool.table() }
    }

    pub(super) fn length(
        &mut self,
        prover: &mut Prover,
        position: ArenaPosition,
    ) -> Result<Option<usize>, Stop> {
        prover.spend(1)?;
        if let Some(known) = self.known.get(&position) {
            return Ok(known);
        }
        let length = match (position, self.best_move(prover, position)?) {
            (_, Some(best)) => best.length.map(|length| length + 1),
            (ArenaPosition::Inside { mover, .. }, _) => {
                (prover.arena.stuck(mover).winner() == Some(self.winner)).then_some(0)
            }
            _ => (position == ArenaPosition::Over(Outcome::win_for(self.winner))).then_some(0),
        };
        self.known.remember(position, length);
        Ok(length)
    }

    pub(super) fn best_move(
        &mut self,
        prover: &mut Prover,
        position: ArenaPosition,
    ) -> Result<Option<RatedMove>, Stop> {
        let moves = prover.arena.moves(position, self.outside);
        self.best_of(prover, position, moves)
    }

    fn best_of(
        &mut self,
        prover: &mut Prover,
        position: ArenaPosition,
        moves: Vec<(ArenaMove, ArenaPosition)>,
    ) -> Result<Option<RatedMove>, Stop> {
        let mut rated = Vec::new();
        for (step, next) in moves {
            // A step onto a guarded vertex of the host ends the game one move later.
            let guard =
                usize::from(matches!((step, next), (ArenaMove::Link(_), ArenaPosition::Over(_))));
            let length = self.length(prover, next)?.map(|length| length + guard);
            rated.push(RatedMove { step, next, length });
        }
        let length = |rated: &RatedMove| rated.length.unwrap_or(usize::MAX);
        Ok(match position {
            ArenaPosition::Inside { mover, .. } if mover == self.winner => {
                rated.into_iter().min_by_key(length)
            }
            _ => rated.into_iter().rev().max_by_key(length),
        })
    }
}

/// Adds to `breach` the play that shows a failure in `state`, and says what goes wrong.
pub(super) fn explain(
    prover: &mut Prover,
    gadget: &Gadget,
    failure: Shortfall,
    state: usize,
    breach: &mut Breach,
) -> Result<(), Stop> {
    let contract = prover.arena.contract;
    let (returns, state) = (&contract.states[state].returns, &contract.states[state].name);
    match failure {
        Shortfall::NoGoal { port } => {
            breach.message = format!(
                "in the state {state}, no goal inside is in reach from {}",
                gadget.names()[port]
            );
            Ok(())
        }
        Shortfall::Visit { entry, obligation, start } => {
            breach.visits.push(obligation.outside.visit(entry, contract, gadget));
            breach.message = if returns.iter().any(|other| std::ptr::eq(other, entry)) {
                let (player, port) = (gadget.side(entry.by), &gadget.names()[entry.port]);
                format!(
                    "no host can stop {player} from turning back in at {port}. \
                     The state {state} lists no such entry, so it must change nothing"
                )
            } else {
                let promise = contract.ending(entry, gadget);
                format!("in the state {state}, the contract says that {promise}")
            };
            match start {
                Some(start) => play_out(prover, gadget, obligation, start, breach),
                None => {
                    breach.message += ", but this entry is not legal";
                    Ok(())
                }
            }
        }
    }
}

/// Continues the last visit from a position in which the obligation cannot be met. The player holds out
/// as long as possible, and the opponent never lets go.
pub(super) fn play_out(
    prover: &mut Prover,
    gadget: &Gadget,
    mut obligation: Obligation,
    mut position: ArenaPosition,
    breach: &mut Breach,
) -> Result<(), Stop> {
    let (arena, outside) = (prover.arena, obligation.outside.clone());
    let player = obligation.objective.player;
    let mut quickest = QuickestWin::new(prover, player.opponent(), &outside);
    let mut hope =
        Obligation::new(obligation.objective, &outside, obligation.targets.clone(), &prover.pool);
    hope.is_trusting = true;
    loop {
        let (mut failing, mut hopeful) = (Vec::new(), Vec::new());
        let is_players_turn =
            matches!(position, ArenaPosition::Inside { mover, .. } if mover == player);
        for (step, next) in arena.moves(position, &outside) {
            if !prover.can_meet(&mut obligation, next)? {
                failing.push((step, next));
            }
            if is_players_turn && prover.can_meet(&mut hope, next)? {
                hopeful.push((step, next));
            }
        }
        let failing = if hopeful.is_empty() { failing } else { hopeful };
        let Some(RatedMove { step, next, .. }) = quickest.best_of(prover, position, failing)?
        else {
            break;
        };
        breach.visits.last_mut().expect("a visit is under way").moves.push(step.name(gadget));
        position = next;
    }
    let ending = match position {
        ArenaPosition::Over(outcome) => gadget.result(outcome),
        ArenaPosition::Inside { mover, .. } => format!("{} has no move", gadget.side(mover)),
        ArenaPosition::Out { door, by, left } => {
            if let Some(target) =
                obligation.targets.iter().find(|target| (target.door, target.by) == (door, by))
                && let Some(failure) = prover.failure_after(obligation.objective, left, *target)?
            {
                return explain(prover, gadget, failure, target.then, breach);
            }
            let port = arena.contract.doors[door];
            let hint = input_port_hint(arena.contract, gadget, port).unwrap_or_default();
            format!("{} moves out at {}{hint}", gadget.side(by), gadget.names()[port])
        }
    };
    breach.message +=
        &format!(", but {} cannot force that: in this line {ending}", gadget.side(player));
    Ok(())
}

/// A file's contract allows a way out at every port unless it says otherwise, which is easy to miss.
fn input_port_hint(contract: &Contract, gadget: &Gadget, port: usize) -> Option<String> {
    let is_input = contract.entries().any(|entry| entry.port == port)
        && contract.exits().all(|exit| exit.port != port);
    let name = &gadget.names()[port];
    let key = if contract.rules.deletes_edges() {
        format!("inlets = \"{name}\"")
    } else {
        format!("links = {{ {name} = 0 }}")
    };
    (is_input && contract.is_from_a_file() && contract.rules.is_directed()).then(|| {
        format!(
            ". So the line leaves by an input port. If no arc of the host leaves {name}, \
             `{key}` in the contract forbids that"
        )
    })
}
