//! Checks a proof by contract from the rules of the token games. There is no search here, and nothing
//! from `prove`: the checker lists every case itself, and the certificate only says how to play it.
//!
//! A contract is an ideal gadget. Fix an objective of a player P. At an entry, each way that P could
//! play the ideal gadget leaves a set of exits that may follow: an *obligation*. The certificate lists
//! *situations*, each a state of the contract with what is left of the real gadget, in which it claims
//! that the real gadget serves P. The list must hold the untouched gadget in the first state, for each
//! objective, and each situation on it must pass these tests:
//!
//! 1. The goals that the state promises are in reach inside the gadget.
//! 2. For each entry of the state, each outside (`visit.rs`) and each obligation, P's strategy meets the
//!    objective inside, or brings the token to an exit of the obligation, in a listed situation.
//!
//! **Why that is sound.** Take any host, and a strategy with which P meets the objective with the ideal
//! gadget in place, even though all that the contract leaves open goes against P: an entry that it does
//! not list, or whose assumptions fail, loses; `either` is the opponent's pick; and in Slime Trail only
//! promised goals make P's moves legal, while any port may make the opponent's so. P plays the real
//! board by keeping an ideal one beside it, with the same host, and in a listed situation. Outside, P's
//! ideal moves are legal on the real board, by 1, and the opponent's real moves are legal on the ideal
//! one. At an entry, which must be a listed one, P's strategy picks an obligation and the host is one
//! of the outsides. So by 2, P succeeds inside, or the token leaves at an exit from which P succeeds on
//! the ideal board. Real play is finite, and so P meets the objective on the real board.
//!
//! In edge geography the token leaves onto a port, and no host can stop the player there from turning
//! straight back. If the contract does not list that entry, the ideal gadget does not offer it. So the
//! exit needs a second situation on the list, whose test is:
//!
//! 3. If that player turns back, P succeeds inside, or brings the token out again just as before.
//!
//! `routes.rs` checks the intended play that a gadget may state as well.

mod format;
mod routes;
mod statement;
mod visit;

use itertools::Itertools;
use rustc_hash::FxHashSet;

pub(crate) use self::format::{Certificate, Choice, Leaving, Lemma, Move, Set, Situation};
pub(crate) use self::statement::{Entry, Exit, State, Statement};
use self::visit::{Arena, Beyond, Position, Visit};
use super::Rejection;
use super::objective::Objective;
use crate::game::Player;
use crate::limits::Meter;

/// Checks that the certificate proves the statement. Its own copy of that is only compared.
pub(crate) fn verify(
    statement: &Statement,
    certificate: &Certificate,
    meter: &mut Meter,
) -> Result<(), Rejection> {
    if let Some(part) = statement.difference(&certificate.statement) {
        return Err(Rejection::new(format!("it is for another gadget: they differ in {part}")));
    }
    let arena = &Arena::new(statement)?;
    let listed = certificate.lemmas.iter().map(|lemma| lemma.situation).collect();
    let mut checker = Checker { arena, certificate, listed, cases: &[], meter };
    for objective in Objective::all(statement.rules.can_tie()) {
        let start = Situation { objective, state: 0, left: arena.untouched, leaving: None };
        if !checker.listed.contains(&start) {
            let player = objective.player;
            return Err(Rejection::new(format!("no lemma covers the start for {player}")));
        }
    }
    for (number, lemma) in certificate.lemmas.iter().enumerate() {
        checker
            .with_cases(&lemma.cases, |checker| checker.situation(lemma.situation))
            .map_err(|rejection| rejection.within(&format!("lemma {number}")))?;
    }
    checker
        .with_cases(&certificate.route_cases, Checker::routes)
        .map_err(|rejection| rejection.within("the routes"))
}

fn reject<T>(cause: &str) -> Result<T, Rejection> {
    Err(Rejection::new(cause.to_owned()))
}

impl Rejection {
    /// The same, with the place in front.
    pub(crate) fn within(self, place: &str) -> Self {
        Self { cause: format!("{place}: {self}"), ..self }
    }
}

/// An exit that P must allow for, and the door that P takes if it is P who moves out.
#[derive(Clone, Copy)]
struct Way<'a> {
    exit: &'a Exit,
    own_door: Option<usize>,
}

/// P's task on one visit: to meet the objective inside, or to leave by one of the ways.
struct Obligation<'a> {
    objective: Objective,
    visit: Visit<'a>,
    ways: &'a [Way<'a>],
}

struct Checker<'a> {
    arena: &'a Arena<'a>,
    certificate: &'a Certificate,
    listed: FxHashSet<Situation>,
    /// The strategies of the cases that are still to come, by their numbers.
    cases: &'a [u32],
    meter: &'a mut Meter,
}

impl<'a> Checker<'a> {
    fn with_cases(
        &mut self,
        cases: &'a [u32],
        check: impl FnOnce(&mut Self) -> Result<(), Rejection>,
    ) -> Result<(), Rejection> {
        self.cases = cases;
        check(self)?;
        if self.cases.is_empty() { Ok(()) } else { reject("it lists more cases than there are") }
    }

    fn situation(&mut self, situation: Situation) -> Result<(), Rejection> {
        let (arena, Situation { objective, left, .. }) = (self.arena, situation);
        let Some(state) = arena.statement.states.get(situation.state) else {
            return reject("there is no such state");
        };
        if let Some(leaving) = situation.leaving {
            return self.turning_back(situation, leaving);
        }
        if !state.goals.iter().all(|&port| arena.has_goal_inside(port, left)) {
            return reject("a goal that the state promises is out of reach");
        }
        for entry in &state.entries {
            // Where the ideal gadget denies P the objective, the real one owes P nothing.
            if entry.outcome.is_some_and(|outcome| !objective.is_met_by(outcome)) {
                continue;
            }
            let exits = entry.exits.iter().collect_vec();
            let checked = arena.each_outside(state, entry, left, &mut |visit| {
                self.entry(objective, visit, entry, &exits, visit.enter(entry.port, entry.by, left))
            });
            let place = || format!("{} enters at vertex {}", entry.by, entry.port);
            checked.map_err(|rejection| rejection.within(&place()))?;
        }
        Ok(())
    }

    /// Test 2 in one outside, from a position in which these exits are to be had. With no position,
    /// the rules forbid the entry.
    fn entry(
        &mut self,
        objective: Objective,
        visit: Visit,
        entry: &Entry,
        exits: &[&Exit],
        start: Option<Position>,
    ) -> Result<(), Rejection> {
        self.spend()?;
        let player = objective.player;
        let mut check = |ways: &[Way]| match start {
            Some(start) => self.case(&Obligation { objective, visit, ways }, start),
            // An opponent who cannot enter must move elsewhere, or else is stuck.
            None if entry.by != player && objective.is_met_by(visit.arena.stuck(entry.by)) => {
                self.spend()
            }
            None => reject("the entry is not legal"),
        };
        let ways = exits.iter().map(|exit| ways_through(visit, exit, player));
        if entry.chooser == Some(player) && entry.outcome.is_none() {
            ways.flatten().try_for_each(|way| check(&[way]))
        } else {
            // The opponent picks the exit, so P needs a way through each.
            ways.multi_cartesian_product().try_for_each(|ways| check(&ways))
        }
    }

    /// Test 3.
    fn turning_back(&mut self, situation: Situation, leaving: Leaving) -> Result<(), Rejection> {
        let (arena, Situation { objective, state, left, .. }) = (self.arena, situation);
        let (Statement { rules, doors, .. }, entrant) = (arena.statement, leaving.by.opponent());
        let Some(&port) = doors.get(leaving.door).filter(|_| rules.deletes_edges()) else {
            return reject("there is no such door to turn back at");
        };
        let visit = Visit { arena, outside: &vec![Beyond::Open; doors.len()] };
        // One more move on offer hurts its player only where being stuck would have served them.
        if entrant == objective.player && !objective.is_met_by(arena.stuck(entrant)) {
            return Ok(());
        }
        let Some(start) = visit.enter(port, entrant, left) else { return Ok(()) };
        let exit = &Exit { port, by: Some(leaving.by), then: state, route: None, route_by: None };
        let own_door = (leaving.by == objective.player).then_some(leaving.door);
        self.case(&Obligation { objective, visit, ways: &[Way { exit, own_door }] }, start)
    }

    /// Holds the next strategy of the certificate to an obligation.
    fn case(&mut self, obligation: &Obligation, start: Position) -> Result<(), Rejection> {
        let Some(&number) = self.cases.split_off_first() else {
            return reject("a case has no strategy");
        };
        let Some(strategy) = self.certificate.strategies.get(number as usize) else {
            return reject(&format!("there is no strategy {number}"));
        };
        self.follow(obligation, strategy, start, &mut FxHashSet::default())
            .map_err(|rejection| rejection.within(&format!("strategy {number}")))
    }

    /// Plays P's strategy against every move of the opponent. Each move deletes something, so a
    /// position that is `seen` again has passed already.
    fn follow(
        &mut self,
        obligation: &Obligation,
        strategy: &[Choice],
        position: Position,
        seen: &mut FxHashSet<Position>,
    ) -> Result<(), Rejection> {
        self.spend()?;
        let Obligation { objective, visit, .. } = *obligation;
        let ends_in = |outcome| {
            if objective.is_met_by(outcome) { Ok(()) } else { reject("it loses inside the gadget") }
        };
        let (token, mover, left) = match position {
            Position::Inside { token, mover, left } => (token, mover, left),
            Position::Out { leaving, left } => return self.leaves(obligation, leaving, left),
            Position::Over(outcome) => return ends_in(outcome),
        };
        if mover == objective.player && self.arena.is_guarded(token, mover) {
            return Ok(());
        }
        match &visit.moves(token, mover, left)[..] {
            [] => ends_in(self.arena.stuck(mover)),
            [(_, next)] => self.follow(obligation, strategy, *next, seen),
            _ if !seen.insert(position) => Ok(()),
            moves => {
                // Forgetting costs only time.
                if seen.len() * 3 * size_of::<Position>() > self.meter.line_memory() {
                    seen.clear();
                }
                if mover != objective.player {
                    let mut nexts = moves.iter().map(|&(_, next)| next);
                    return nexts
                        .try_for_each(|next| self.follow(obligation, strategy, next, seen));
                }
                let at = strategy.binary_search_by_key(&(token, left), |it| (it.token, it.left));
                match at.ok().and_then(|at| moves.iter().find(|(mv, _)| *mv == strategy[at].play)) {
                    Some(&(_, next)) => self.follow(obligation, strategy, next, seen),
                    None => reject(&format!("it has no legal move at vertex {token}")),
                }
            }
        }
    }

    /// The token has left: it must be by a way of the obligation, and in a listed situation.
    fn leaves(
        &self,
        obligation: &Obligation,
        leaving: Leaving,
        left: Set,
    ) -> Result<(), Rejection> {
        let (statement, objective) = (self.arena.statement, obligation.objective);
        let (port, player) = (statement.doors[leaving.door], objective.player);
        let is_taken = |way: &&Way| {
            if leaving.by == player {
                way.own_door == Some(leaving.door)
            } else {
                way.exit.port == port && way.exit.by != Some(player)
            }
        };
        let is_served = |way: &Way| {
            let state = way.exit.then;
            let is_listed =
                |leaving| self.listed.contains(&Situation { objective, state, left, leaving });
            let mut entries = statement.states[state].entries.iter();
            let needs_test_3 = statement.rules.deletes_edges()
                && !entries.any(|entry| entry.port == port && entry.by != leaving.by);
            is_listed(None) && (!needs_test_3 || is_listed(Some(leaving)))
        };
        if obligation.ways.iter().filter(is_taken).any(is_served) {
            return Ok(());
        }
        let by = leaving.by;
        reject(&format!("{by} moves out at vertex {port}, and no exit and lemma allow that"))
    }

    fn spend(&mut self) -> Result<(), Rejection> {
        if self.meter.spend(1) {
            return Ok(());
        }
        Err(Rejection::inconclusive(self.meter.limit().to_string()))
    }
}

/// The ways in which a player can take an exit of the ideal gadget. They count only on a door that is
/// legal whatever the real gadget is. The opponent may take any.
fn ways_through<'a>(visit: Visit, exit: &'a Exit, player: Player) -> Vec<Way<'a>> {
    if exit.by == Some(player.opponent()) {
        return vec![Way { exit, own_door: None }];
    }
    let promised = &visit.arena.statement.states[exit.then].goals;
    let is_sure = |&door: &usize| {
        visit.outside[door].is_open() || visit.joined(door).any(|port| promised.contains(&port))
    };
    let doors = visit.arena.doors_at(exit.port).filter(is_sure);
    doors.map(|door| Way { exit, own_door: Some(door) }).collect()
}
