//! The contracts of a variable and of a choice, which depend on the number of links.

use itertools::Itertools;

use crate::gadget::contract::{Contract, Entry, Exit, State};
use crate::gadget::definition::Gadget;
use crate::game::Player::{self, First as Blue, Second as Red};
use crate::game::{Outcome, Rules};

impl Contract {
    /// For a whole variable gadget, whose first ports are `start` and `out`.
    pub(crate) fn of_variable(gadget: &Gadget, owner: Player, taps: &[Vec<usize>; 2]) -> Self {
        variable([gadget.ports[0], gadget.ports[1]], owner, taps)
    }

    /// For a whole choice gadget, whose ports are `start` and the clauses.
    pub(crate) fn of_choice(gadget: &Gadget, links: &[usize]) -> Self {
        choice(gadget.ports[0], &gadget.ports[1..], links)
    }
}

/// `taps` has, for sides a and b, the tap of each link.
pub(super) fn variable(
    [start, out]: [usize; 2],
    owner: Player,
    taps: &[Vec<usize>; 2],
) -> Contract {
    let [a, b] = taps.each_ref().map(|side| side.iter().copied().dedup().collect_vec());
    let exit = |value: &str, then: usize| Exit {
        port: out,
        by: None,
        then,
        route: Some(value.to_owned()),
        route_by: Some(Red),
    };
    let exits = vec![exit("false", 1), exit("true", 2)];
    let fresh = State {
        open: vec![out],
        guarded: a.iter().chain(&b).map(|&tap| (tap, Red)).collect(),
        ..state("fresh", vec![start], vec![passage(start, owner, exits)])
    };
    let afterwards = |value: &str, played: &[usize], surviving: &[usize]| {
        let entries = entered_by_blue(surviving, Blue).chain(entered_by_blue(played, Red));
        state(value, surviving.to_vec(), entries.collect())
    };
    let states = vec![fresh, afterwards("false", &a, &b), afterwards("true", &b, &a)];
    let around = [start].into_iter().chain(a).chain([out]).chain(b.into_iter().rev());
    contract([&[start, out], &taps.concat()[..]].concat(), around.collect(), states)
}

/// `links` has each link's clause.
pub(super) fn choice(start: usize, clauses: &[usize], links: &[usize]) -> Contract {
    let ports = [&[start], clauses].concat();
    let exit =
        |&port: &usize| Exit { port, by: Some(Blue), then: 1, route: None, route_by: Some(Blue) };
    let (goals, first) = if clauses.is_empty() {
        (Vec::new(), ending(start, Red, Blue))
    } else {
        (ports.clone(), passage(start, Red, clauses.iter().map(exit).collect()))
    };
    let entries = [first].into_iter().chain(entered_by_blue(clauses, Red)).collect();
    contract([&[start], links].concat(), ports, vec![state("fresh", goals, entries)])
}

fn contract(doors: Vec<usize>, around: Vec<usize>, mut states: Vec<State>) -> Contract {
    states.push(state("done", Vec::new(), Vec::new()));
    Contract {
        rules: Rules::SlimeTrail,
        misere: false,
        doors,
        planar: Some(around),
        states,
        written: None,
    }
}

fn state(name: &str, goals: Vec<usize>, entries: Vec<Entry>) -> State {
    State { name: name.to_owned(), goals, entries, ..State::default() }
}

fn passage(port: usize, chooser: Player, exits: Vec<Exit>) -> Entry {
    Entry { port, by: Red, outcome: None, chooser: Some(chooser), exits }
}

fn ending(port: usize, by: Player, winner: Player) -> Entry {
    Entry { port, by, outcome: Some(Outcome::win_for(winner)), chooser: None, exits: Vec::new() }
}

fn entered_by_blue(ports: &[usize], winner: Player) -> impl Iterator<Item = Entry> {
    ports.iter().map(move |&port| ending(port, Blue, winner))
}
