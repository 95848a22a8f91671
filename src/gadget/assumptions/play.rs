//! The ideal board: the host, with each copy of a gadget playing as its contract says.
//!
//! In the host a line may take any legal move, good or bad, except that a player beside their own
//! goal takes it. Through a copy it goes by the contract's exits, since the proof has shown that
//! nothing else pays.

use std::cell::{Cell, RefCell};
use std::sync::Arc;

use roaring::RoaringBitmap;

use crate::gadget::contract::{Contract, Entry, Exit, State};
use crate::gadget::placement::Placement;

use crate::game::{Flood, Outcome, Player, TokenGame};

/// A copy of a gadget that has a contract.
pub(in crate::gadget) struct IdealCopy {
    /// The group that names it.
    pub(in crate::gadget) group: usize,
    pub(in crate::gadget) contract: Arc<Contract>,
    /// Each port, as the contract's vertex and as the board's.
    pub(in crate::gadget) ports: Vec<(usize, usize)>,
    pub(in crate::gadget) edges: Vec<usize>,
}

impl IdealCopy {
    pub(super) fn of(placed: &Placement) -> Option<Self> {
        let (contract, ports) = (placed.contract.clone()?, placed.ports.clone());
        Some(Self { group: placed.group, contract, ports, edges: placed.edges.clone().collect() })
    }

    fn vertex(&self, port: usize) -> usize {
        self.ports.iter().find(|pair| pair.0 == port).expect("a contract names only ports").1
    }
}

/// A port at which a copy can be entered.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Gate {
    pub(super) copy: usize,
    port: usize,
}

/// Where the token is.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Place<'a> {
    /// On a vertex. `left` is the gate there by which it has just come out, if any.
    Vertex {
        vertex: usize,
        mover: Player,
        left: Option<Gate>,
    },
    Entered {
        copy: usize,
        entry: &'a Entry,
    },
    Leaving {
        copy: usize,
        exit: &'a Exit,
    },
}

/// What a line has changed. The history of several lines has what any of them has as `maybe`.
#[derive(Clone, Default, PartialEq)]
pub(super) struct History {
    surely_deleted: RoaringBitmap,
    maybe_deleted: RoaringBitmap,
    maybe_entered: RoaringBitmap,
    /// The states that the copies may be in, numbered through from the first copy's.
    states: RoaringBitmap,
}

impl History {
    pub(super) fn merge(&mut self, other: &Self) {
        self.surely_deleted &= &other.surely_deleted;
        self.maybe_deleted |= &other.maybe_deleted;
        self.maybe_entered |= &other.maybe_entered;
        self.states |= &other.states;
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Legality {
    Legal,
    /// Legal after some of the lines of a merged history.
    Sometimes,
    /// It may keep a goal in reach, but no contract promises that.
    Unpromised,
}

/// A move of the host, or one stage of a passage through a copy.
#[derive(Clone, Copy)]
pub(super) struct IdealMove<'a> {
    pub(super) to: Place<'a>,
    /// The vertex or the edge that it deletes.
    deletes: Option<u32>,
    pub(super) legality: Legality,
}

pub(super) enum Turn<'a> {
    Over(Outcome),
    /// With no `chooser`, neither player can count on any one move.
    Choice {
        chooser: Option<Player>,
        moves: Vec<IdealMove<'a>>,
    },
}

/// An entry that breaks an assumption.
pub(super) struct BadEntry<'a> {
    pub(super) copy: usize,
    pub(super) by: Player,
    pub(super) cause: Cause<'a>,
}

pub(super) enum Cause<'a> {
    Unlisted(&'a State),
    /// This vertex lacks so many links that are open, or that end at this player's guard.
    Links {
        vertex: usize,
        wanted: usize,
        guard: Option<Player>,
    },
}

pub(super) struct IdealBoard<'a> {
    game: &'a TokenGame,
    pub(super) copies: &'a [IdealCopy],
    copy_of_edge: Vec<Option<usize>>,
    gates: Vec<Vec<Gate>>,
    /// The number of each copy's first state.
    first_states: Vec<u32>,
    flood: RefCell<Flood>,
    /// The edges that were looked at in search of a goal.
    pub(super) work: Cell<u64>,
}

impl<'a> IdealBoard<'a> {
    pub(super) fn new(game: &'a TokenGame, edge_count: usize, copies: &'a [IdealCopy]) -> Self {
        let mut copy_of_edge = vec![None; edge_count];
        let mut gates = vec![Vec::new(); game.vertex_count()];
        let (mut first_states, mut state_count) = (Vec::new(), 0);
        for (index, copy) in copies.iter().enumerate() {
            copy.edges.iter().for_each(|&edge| copy_of_edge[edge] = Some(index));
            for &(port, vertex) in &copy.ports {
                // At a port that is the host's too, to enter is to take an edge of the gadget.
                let leads_in = |mv| copy_of_edge[game.edge(mv)] == Some(index);
                if !copy.contract.shares(port) || game.moves_from(vertex).any(leads_in) {
                    gates[vertex].push(Gate { copy: index, port });
                }
            }
            first_states.push(state_count);
            state_count += copy.contract.states.len() as u32;
        }
        let flood = RefCell::new(Flood::new(game.vertex_count()));
        Self { game, copies, copy_of_edge, gates, first_states, flood, work: Cell::new(0) }
    }

    /// The move that puts the token on the start, and the history before it.
    pub(super) fn start(&self) -> (IdealMove<'a>, History) {
        let states = self.first_states.iter().collect();
        (
            self.arrival(self.game.token(), Player::First, None),
            History { states, ..History::default() },
        )
    }

    fn arrival(&self, vertex: usize, mover: Player, left: Option<Gate>) -> IdealMove<'a> {
        let deletes = self.game.graph().item_under(vertex).map(|item| item as u32);
        IdealMove { to: Place::Vertex { vertex, mover, left }, deletes, legality: Legality::Legal }
    }

    pub(super) fn play(&self, mv: IdealMove, history: &mut History) {
        history.surely_deleted.extend(mv.deletes);
        history.maybe_deleted.extend(mv.deletes);
        if let Place::Leaving { copy, exit } = mv.to {
            let first = self.first_states[copy];
            history
                .states
                .remove_range(first..first + self.copies[copy].contract.states.len() as u32);
            history.states.insert(first + exit.then as u32);
            history.maybe_entered.insert(copy as u32);
        }
    }

    /// The vertices that can ever come next after this one.
    pub(super) fn successors(&self, vertex: usize) -> Vec<usize> {
        let mut next: Vec<usize> = self.host_moves(vertex).map(|mv| self.game.target(mv)).collect();
        for gate in &self.gates[vertex] {
            let copy = &self.copies[gate.copy];
            let entries = copy.contract.entries().filter(|entry| entry.port == gate.port);
            next.extend(entries.flat_map(|entry| &entry.exits).map(|exit| copy.vertex(exit.port)));
        }
        next
    }

    fn host_moves(&self, vertex: usize) -> impl Iterator<Item = usize> {
        self.game.moves_from(vertex).filter(|&mv| self.copy_of_edge[self.game.edge(mv)].is_none())
    }

    pub(super) fn turn(
        &self,
        place: Place<'a>,
        history: &History,
    ) -> Result<Turn<'a>, BadEntry<'a>> {
        Ok(match place {
            Place::Vertex { vertex, mover, left } => self.turn_at(vertex, mover, left, history)?,
            Place::Entered { entry: &Entry { outcome: Some(outcome), .. }, .. } => {
                Turn::Over(outcome)
            }
            Place::Entered { copy, entry } => {
                let moves = entry.exits.iter().map(|exit| stage(Place::Leaving { copy, exit }));
                Turn::Choice { chooser: entry.chooser, moves: moves.collect() }
            }
            Place::Leaving { copy, exit } => {
                let (vertex, left) =
                    (self.copies[copy].vertex(exit.port), Gate { copy, port: exit.port });
                // At a shared port the move out is the one onto it. Elsewhere it is still to come.
                let is_shared = self.copies[copy].contract.shares(exit.port);
                let movers = exit.leavers().map(|by| if is_shared { by.opponent() } else { by });
                let moves = movers.map(|mover| self.arrival(vertex, mover, Some(left)));
                Turn::Choice { chooser: None, moves: moves.collect() }
            }
        })
    }

    fn turn_at(
        &self,
        vertex: usize,
        mover: Player,
        left: Option<Gate>,
        history: &History,
    ) -> Result<Turn<'a>, BadEntry<'a>> {
        let (mut moves, mut is_inside) = (Vec::new(), false);
        for &gate in &self.gates[vertex] {
            let is_shared = self.copies[gate.copy].contract.shares(gate.port);
            if left == Some(gate) && !is_shared {
                continue;
            }
            is_inside |= !is_shared;
            let (copy, by) = (gate.copy, if is_shared { mover } else { mover.opponent() });
            let states: Vec<&State> = self.states(copy, history).collect();
            let legality = if states.len() == 1 { Legality::Legal } else { Legality::Sometimes };
            for state in states {
                match state.entry_at(gate.port, by) {
                    Some(entry) => {
                        self.test_links(copy, state, entry, history)?;
                        moves.push(IdealMove { legality, ..stage(Place::Entered { copy, entry }) });
                    }
                    // The proof has shown that it is useless to turn straight back.
                    None if left == Some(gate) => {}
                    None => return Err(BadEntry { copy, by, cause: Cause::Unlisted(state) }),
                }
            }
        }
        if !is_inside {
            if let Some(outcome) = self.game.graph().result_at(vertex) {
                return Ok(Turn::Over(outcome));
            }
            if self.is_guarded(vertex, mover) {
                return Ok(Turn::Over(Outcome::win_for(mover)));
            }
            moves.extend(
                self.host_moves(vertex).filter_map(|mv| self.host_move(mv, mover, history)),
            );
        }
        // Who must move out, and cannot, loses.
        let must_move_out =
            left.is_some_and(|gate| !self.copies[gate.copy].contract.shares(gate.port));
        if moves.is_empty() && !must_move_out {
            return Ok(Turn::Over(self.game.graph().stuck(mover)));
        }
        Ok(Turn::Choice { chooser: Some(mover), moves })
    }

    fn host_move(&self, mv: usize, mover: Player, history: &History) -> Option<IdealMove<'a>> {
        let exit = self.game.exit(mv);
        let is_left = |item: u32| !history.surely_deleted.contains(item);
        // The copies count as whole here, so no legal move is missed.
        let may_reach_goal = |from| self.reaches(from, is_left, |_| false);
        if !self.game.graph().allows(exit, |item| is_left(item as u32), may_reach_goal) {
            return None;
        }
        let (vertex, item) = (exit.to as usize, exit.item);
        // Whether an entry can be made is part of what the contract says about it.
        let legality = if self.gates[vertex].is_empty() && !self.reaches_goal(vertex, None, history)
        {
            Legality::Unpromised
        } else if history.maybe_deleted.contains(item) {
            Legality::Sometimes
        } else {
            Legality::Legal
        };
        let to = Place::Vertex { vertex, mover: mover.opponent(), left: None };
        Some(IdealMove { to, deletes: Some(item), legality })
    }

    fn states(&self, copy: usize, history: &History) -> impl Iterator<Item = &'a State> {
        let numbered = self.copies[copy].contract.states.iter().zip(self.first_states[copy]..);
        numbered.filter(|(_, number)| history.states.contains(*number)).map(|(state, _)| state)
    }

    fn is_guarded(&self, vertex: usize, owner: Player) -> bool {
        self.game.exits_from(vertex).iter().any(|exit| self.game.goal(exit.to) == Some(owner))
    }

    /// Whether the contract of a copy says that the opponent of `winner` loses by entering here.
    fn is_trap(&self, vertex: usize, winner: Player, history: &History) -> bool {
        self.gates[vertex].iter().any(|gate| {
            self.states(gate.copy, history).all(|state| {
                let entry = state.entry_at(gate.port, winner.opponent());
                entry.is_some_and(|entry| entry.outcome == Some(Outcome::win_for(winner)))
            })
        })
    }

    /// Whether a goal is sure to be in reach, where the rules ask for that: by way of copies that were
    /// never entered, or as a copy promises. The copy `avoided` gives no help.
    fn reaches_goal(&self, from: usize, avoided: Option<usize>, history: &History) -> bool {
        let gates = |vertex: u32| self.gates[vertex as usize].iter();
        let is_whole = |gate: &Gate| {
            Some(gate.copy) != avoided && !history.maybe_entered.contains(gate.copy as u32)
        };
        let promises = |gate: &Gate| {
            Some(gate.copy) != avoided
                && self.states(gate.copy, history).all(|state| state.goals.contains(&gate.port))
        };
        let is_promised = |vertex| gates(vertex).any(promises);
        let is_open = |vertex| is_promised(vertex) || gates(vertex).all(is_whole);
        let is_there = |vertex| !history.maybe_deleted.contains(vertex) && is_open(vertex);
        !self.game.rules().keeps_a_goal_in_reach()
            || is_open(from as u32) && self.reaches(from, is_there, is_promised)
    }

    fn reaches(
        &self,
        from: usize,
        is_there: impl Fn(u32) -> bool,
        is_promised: impl Fn(u32) -> bool,
    ) -> bool {
        let is_goal = |vertex| self.game.goal(vertex).is_some() || is_promised(vertex);
        let count = |_, _| self.work.update(|work| work + 1);
        let mut flood = self.flood.borrow_mut();
        flood.reset();
        flood.reaches(self.game, from as u32, is_there, is_goal, count)
    }

    /// Whether the links are open and guarded, as the state assumes at an entry.
    fn test_links(
        &self,
        copy: usize,
        state: &State,
        entry: &Entry,
        history: &History,
    ) -> Result<(), BadEntry<'a>> {
        let (game, contract) = (self.game, &*self.copies[copy].contract);
        let open = state.open.iter().map(|&port| (port, None));
        let guarded = state.guarded.iter().map(|&(port, owner)| (port, Some(owner)));
        for (port, guard) in open.chain(guarded) {
            let used = usize::from(contract.entry_uses_a_link() && port == entry.port);
            let wanted = contract.doors_at(port).count().saturating_sub(used);
            let vertex = self.copies[copy].vertex(port);
            let is_right = |&mv: &usize| {
                let end = game.target(mv);
                self.copy_of_edge[game.edge(mv)] != Some(copy)
                    && !history.maybe_deleted.contains(end as u32)
                    && guard.is_none_or(|owner| {
                        self.is_guarded(end, owner) || self.is_trap(end, owner, history)
                    })
                    && self.reaches_goal(end, Some(copy), history)
            };
            if game.moves_from(vertex).filter(is_right).count() < wanted {
                return Err(BadEntry {
                    copy,
                    by: entry.by,
                    cause: Cause::Links { vertex, wanted, guard },
                });
            }
        }
        Ok(())
    }
}

fn stage(to: Place) -> IdealMove {
    IdealMove { to, deletes: None, legality: Legality::Legal }
}
