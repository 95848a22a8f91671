//! A contract in sentences: what it assumes of the host, and what it promises.

use super::{Contract, Entry, Exit, State};
use crate::gadget::definition::Gadget;
use crate::game::Player;

impl Contract {
    pub(crate) fn assumptions(&self, gadget: &Gadget) -> Vec<String> {
        let mut lines = vec![format!(
            "the host touches the gadget only at its ports: {}",
            gadget.listed(&gadget.ports)
        )];
        let doors = |port: usize| self.doors_at(port).count();
        if self.rules.deletes_edges() {
            let inlets = gadget.ports.iter().filter(|&&port| doors(port) == 0);
            lines.extend(
                inlets.map(|&port| format!("no arc of the host leaves {}", gadget.names()[port])),
            );
        } else {
            let counts: Vec<String> = gadget
                .ports
                .iter()
                .map(|&port| format!("{} at {}", doors(port), gadget.names()[port]))
                .collect();
            let links = if self.rules.is_directed() { "arcs out" } else { "links" };
            lines.push(format!(
                "the {links} end outside the gadget, and are at most {}",
                counts.join(", ")
            ));
        }
        lines.push(self.start_in_words().to_owned());
        for (index, state) in self.states.iter().enumerate() {
            if index == 0 || self.exits().any(|exit| exit.then == index) {
                lines.extend(state.assumptions(self, gadget));
            }
        }
        if self.exits().any(|exit| exit.by.is_none()) {
            lines.push(
                "the winner is the same whichever player moves out, where either may".to_owned(),
            );
        }
        if self.entries().any(|entry| entry.exits.len() > 1 && entry.chooser.is_none()) {
            lines.push("the winner is the same at every exit that has no chooser".to_owned());
        }
        if self.rules.keeps_a_goal_in_reach() {
            lines.push("the winner does not depend on reaching a goal by way of the gadget, except as promised".to_owned());
        }
        lines
    }

    fn start_in_words(&self) -> &'static str {
        if self.rules.deletes_edges() {
            "play starts at a vertex of the host"
        } else if self.rules.has_goals() {
            "play starts outside the gadget, or else enters it as if by one more link; no vertex of the gadget is made a goal"
        } else if self.rules.is_directed() {
            "play starts outside the gadget, or else at a port, which counts as an entry by the second player"
        } else {
            "play starts outside the gadget, or else enters it as if by one more link"
        }
    }

    pub(crate) fn promises(&self, gadget: &Gadget) -> Vec<String> {
        let mut lines = Vec::new();
        for state in &self.states {
            let name = &state.name;
            if !state.goals.is_empty() {
                lines.push(format!(
                    "{name}: a goal inside is in reach from {}",
                    gadget.listed(&state.goals)
                ));
            }
            lines.extend(state.entries.iter().map(|entry| {
                format!("{name}: if {}, {}", entry.in_words(gadget), self.ending(entry, gadget))
            }));
            lines.extend(state.returns.iter().map(|entry| {
                let (player, port) = (gadget.side(entry.by), &gadget.names()[entry.port]);
                format!("{name}: it changes nothing that {player} may turn straight back at {port}")
            }));
        }
        lines.extend(self.planar.as_ref().map(|order| {
            format!("it is planar, with {} in this order on its outer face", gadget.listed(order))
        }));
        lines
    }

    /// How an entry should end.
    pub(crate) fn ending(&self, entry: &Entry, gadget: &Gadget) -> String {
        if let Some(outcome) = entry.outcome {
            return gadget.result(outcome);
        }
        let exit = |exit: &Exit| {
            let leaver = exit.by.map_or("either player", |player| gadget.side(player));
            let (port, then) = (&gadget.names()[exit.port], &self.states[exit.then].name);
            format!("{leaver} moves out at {port} (then {then})")
        };
        let exits = entry.exits.iter().map(exit).collect::<Vec<_>>().join(", or ");
        match entry.chooser.filter(|_| entry.exits.len() > 1) {
            Some(chooser) => format!("{} chooses: {exits}", gadget.side(chooser)),
            None => exits,
        }
    }
}

impl State {
    fn assumptions(&self, contract: &Contract, gadget: &Gadget) -> Vec<String> {
        let entrants = Player::BOTH.into_iter().filter_map(|player| {
            let entries = self.entries.iter().filter(|entry| entry.by == player);
            let ports: Vec<usize> = entries.map(|entry| entry.port).collect();
            (!ports.is_empty())
                .then(|| format!("by {} at {}", gadget.side(player), gadget.listed(&ports)))
        });
        let mut lines = vec![match self.entries.len() {
            0 => "it is not entered again".to_owned(),
            count if count == 2 * gadget.ports.len() => "anyone may enter at any port".to_owned(),
            _ => format!("it is entered only {}", entrants.collect::<Vec<_>>().join("; ")),
        }];
        if !self.returns.is_empty() {
            lines[0] += ", once the token has moved on from its exit";
        }
        let links = |port: usize| match contract.doors_at(port).count() {
            1 => format!("{} has exactly one link, which", gadget.names()[port]),
            count => format!("{} has exactly {count} links, and each", gadget.names()[port]),
        };
        let open = if contract.rules.keeps_a_goal_in_reach() {
            "leads to a goal of the host"
        } else {
            "can be taken"
        };
        lines.extend(self.open.iter().map(|&port| format!("{} {open}", links(port))));
        let guarded = self.guarded.iter().filter(|&&(port, _)| contract.doors.contains(&port));
        lines.extend(guarded.map(|&(port, owner)| {
            format!(
                "{} ends at an unvisited vertex with a {} guard",
                links(port),
                gadget.side(owner)
            )
        }));
        lines.into_iter().map(|line| format!("{}: {line}", self.name)).collect()
    }
}

impl Entry {
    pub(crate) fn in_words(&self, gadget: &Gadget) -> String {
        format!("{} enters at {}", gadget.side(self.by), gadget.names()[self.port])
    }
}
