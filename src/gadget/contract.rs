//! A contract is an ideal gadget: an automaton over the ports. In each state it lists the entries
//! that the host may make, and how each ends: with a result, or with the token out at some port.
//!
//! Ports are given as the gadget's vertices. A state does not change while the token is outside.

mod builtin;
pub(super) mod file;
mod words;

use crate::game::{Outcome, Player, Rules};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Contract {
    pub(crate) rules: Rules,
    pub(crate) misere: bool,
    /// Each way out of the gadget, as its port. Where play deletes vertices, there is one for each
    /// link to the host. In edge geography there is one for each port that is the host's vertex too.
    pub(crate) doors: Vec<usize>,
    /// The ports in their order around the outer face, if the gadget must be planar.
    pub(crate) planar: Option<Vec<usize>>,
    /// Play starts in the first. The last allows no entry.
    pub(crate) states: Vec<State>,
    /// As TOML, if a gadget file states it.
    pub(super) written: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct State {
    pub(crate) name: String,
    /// The line of the file that names it.
    pub(crate) line: usize,
    /// Promised: from these ports, a goal inside the gadget is in reach.
    pub(crate) goals: Vec<usize>,
    /// Assumed at an entry: the links of these ports can be taken.
    pub(crate) open: Vec<usize>,
    /// Assumed at an entry: the links of these ports end at a vertex with that player's guard.
    pub(crate) guarded: Vec<(usize, Player)>,
    pub(crate) entries: Vec<Entry>,
    /// Edge geography: turning straight back after an exit to this state, where that is not among
    /// the entries. No host can prevent it, so the token must come out again just as it was.
    pub(crate) returns: Vec<Entry>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Entry {
    pub(crate) port: usize,
    /// Who makes the move into the gadget.
    pub(crate) by: Player,
    /// The result, if the token does not come out.
    pub(crate) outcome: Option<Outcome>,
    /// Who picks among the exits. With `None`, neither player can count on any one of them.
    pub(crate) chooser: Option<Player>,
    pub(crate) exits: Vec<Exit>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Exit {
    pub(crate) port: usize,
    /// Who makes the move out, and loses if it is illegal. With `None`, it may be either player.
    pub(crate) by: Option<Player>,
    /// The next state.
    pub(crate) then: usize,
    /// The name of the gadget's route to this exit.
    pub(crate) route: Option<String>,
    /// Who makes the move out on that route.
    pub(crate) route_by: Option<Player>,
}

impl Contract {
    pub(crate) fn doors_at(&self, port: usize) -> impl Iterator<Item = usize> + '_ {
        (0..self.doors.len()).filter(move |&door| self.doors[door] == port)
    }

    /// Whether the token can come in by a door. In directed vertex geography they are the arcs out.
    pub(crate) fn doors_lead_in(&self) -> bool {
        self.rules.deletes_edges() || !self.rules.is_directed()
    }

    /// Whether the door that the token comes in by is closed behind it.
    pub(crate) fn entry_uses_a_link(&self) -> bool {
        !self.rules.deletes_edges() && !self.rules.is_directed()
    }

    /// Whether the port is a vertex of the host too, as in edge geography.
    pub(super) fn shares(&self, port: usize) -> bool {
        self.rules.deletes_edges() && self.doors.contains(&port)
    }

    /// Whether it leaves open who moves out, or at which exit, or which goals are in reach.
    pub(super) fn leaves_play_open(&self) -> bool {
        self.exits().any(|exit| exit.by.is_none())
            || self.entries().any(|entry| entry.exits.len() > 1 && entry.chooser.is_none())
            || self.rules.keeps_a_goal_in_reach()
    }

    /// Whether some state assumes that links are open or guarded.
    pub(super) fn assumes_links(&self) -> bool {
        self.states.iter().any(|state| !state.open.is_empty() || !state.guarded.is_empty())
    }

    /// Whether no play of any host can break its assumptions.
    pub(super) fn allows_any_play(&self, port_count: usize) -> bool {
        let allows_any_entry = |state: usize| self.states[state].entries.len() == 2 * port_count;
        let deletes_all_ports = |entry: &Entry, exit: &Exit| {
            !self.rules.deletes_edges() && port_count == 1 + usize::from(exit.port != entry.port)
        };
        let is_safe = |entry: &Entry| {
            entry
                .exits
                .iter()
                .all(|exit| allows_any_entry(exit.then) || deletes_all_ports(entry, exit))
        };
        allows_any_entry(0)
            && self.entries().all(is_safe)
            && !self.assumes_links()
            && !self.leaves_play_open()
    }

    pub(crate) fn is_from_a_file(&self) -> bool {
        self.written.is_some()
    }

    pub(crate) fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.states.iter().flat_map(|state| &state.entries)
    }

    pub(crate) fn exits(&self) -> impl Iterator<Item = &Exit> {
        self.entries().flat_map(|entry| &entry.exits)
    }

    fn with_returns(mut self) -> Self {
        let exits: Vec<Exit> =
            self.exits().filter(|_| self.rules.deletes_edges()).cloned().collect();
        for exit in exits {
            let (port, then) = (exit.port, exit.then);
            let state = &mut self.states[then];
            for leaver in exit.leavers() {
                let by = leaver.opponent();
                if state.entry_at(port, by).or(state.return_at(port, by)).is_none() {
                    let exits =
                        vec![Exit { port, by: Some(leaver), then, route: None, route_by: None }];
                    state.returns.push(Entry { port, by, outcome: None, chooser: None, exits });
                }
            }
        }
        self
    }
}

impl State {
    pub(crate) fn entry_at(&self, port: usize, by: Player) -> Option<&Entry> {
        self.entries.iter().find(|entry| (entry.port, entry.by) == (port, by))
    }

    pub(crate) fn return_at(&self, port: usize, by: Player) -> Option<&Entry> {
        self.returns.iter().find(|entry| (entry.port, entry.by) == (port, by))
    }

    pub(crate) fn guard_beyond(&self, port: usize) -> Option<Player> {
        self.guarded.iter().find(|guarded| guarded.0 == port).map(|guarded| guarded.1)
    }
}

impl Exit {
    pub(crate) fn leavers(&self) -> impl Iterator<Item = Player> + use<> {
        let by = self.by;
        Player::BOTH.into_iter().filter(move |&player| by.is_none_or(|by| by == player))
    }
}
