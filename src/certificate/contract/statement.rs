//! What a proof by contract is about: a gadget and its contract, on bare indices.

use serde::{Deserialize, Serialize};

use crate::game::{Outcome, Player, Rules};

/// "This gadget meets this contract, and the play that it states is right."
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Statement {
    pub(crate) rules: Rules,
    pub(crate) misere: bool,
    pub(crate) vertex_count: usize,
    pub(crate) edges: Vec<(usize, usize)>,
    /// The vertices that have a pendant goal, each with its owner.
    pub(crate) guards: Vec<(usize, Player)>,
    /// The port of each way out: one for each link to the host or, in edge geography, one for each
    /// port that is the host's vertex too.
    pub(crate) doors: Vec<usize>,
    /// Play starts in the first.
    pub(crate) states: Vec<State>,
    /// The moves off a route that do not lose. With `None`, nothing is claimed about such moves.
    pub(crate) harmless: Option<Vec<(usize, usize)>>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct State {
    /// Promised: from these ports, a goal inside the gadget is in reach.
    pub(crate) goals: Vec<usize>,
    /// Assumed at an entry: the links of these ports can be taken.
    pub(crate) open: Vec<usize>,
    /// Assumed at an entry: the links of these ports end at a vertex with that player's guard.
    pub(crate) guarded: Vec<(usize, Player)>,
    pub(crate) entries: Vec<Entry>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Entry {
    pub(crate) port: usize,
    pub(crate) by: Player,
    /// The result, if the token does not come out. Such an entry has no exits.
    pub(crate) outcome: Option<Outcome>,
    /// Who picks among the exits. With `None`, neither player can count on any one of them.
    pub(crate) chooser: Option<Player>,
    pub(crate) exits: Vec<Exit>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Exit {
    pub(crate) port: usize,
    /// Who moves out. With `None`, it may be either player.
    pub(crate) by: Option<Player>,
    /// The next state.
    pub(crate) then: usize,
    /// The vertices of the intended line to this exit, and who moves out on it.
    pub(crate) route: Option<Vec<usize>>,
    pub(crate) route_by: Option<Player>,
}

impl Statement {
    /// Where two statements differ, in words, if they do.
    pub(super) fn difference(&self, other: &Self) -> Option<&'static str> {
        if self == other {
            None
        } else if self.rules != other.rules || self.misere != other.misere {
            Some("the game")
        } else if self.vertex_count != other.vertex_count || self.edges != other.edges {
            Some("the graph, or the order in which it is written")
        } else if self.guards != other.guards {
            Some("the guards")
        } else {
            Some("the contract, or the play that is stated")
        }
    }
}
