//! The *interface* of a gadget and its model: how the rules of a whole board split into theirs and
//! the host's. It is read off the game's rules in sample hosts, and tested in fresh ones.
//!
//! The gadget's facts are those that it or the model has alone, and all others are the host's. So each
//! move has a half on either side. A move whose host's half is empty in every host is inner. The other
//! moves are grouped by their host's half, on the two boards at once. To the host the moves of a group
//! are alike, so each group is a shared move. A board whose groups are all among those that were read
//! *is* then the open game in a host, and a proof on rules covers it.

mod copies;
mod halves;
pub(crate) mod hosts;
mod laws;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use itertools::Itertools;

pub(crate) use self::copies::ExampleCache;
pub(super) use self::copies::{Example, test_copies};
pub use self::copies::{TestedCopies, test_own_copies};
use self::halves::{Cut, Group, Half, Split};
use self::laws::Traits;
use super::definition::Gadget;
use crate::certificate::simulation::{HostLaws, NamedRules, State, Statement};
use crate::game::{Player, Rulebook};
use crate::games::RulesBoard;
use crate::{Random, Result};

/// Hosts are drawn so many at a time, until a whole batch shows nothing new.
const BATCH: usize = 60;
const MAX_BATCHES: usize = 30;
/// The most hosts in a row that may make no board.
const MAX_REFUSALS: usize = 300;

/// Why a board's rules do not split, or not as the others did.
pub(crate) type Fault = &'static str;

/// The rules of one host with the gadget in it, and with the model.
type Sample = [Arc<RulesBoard>; 2];

/// How many hosts to read the rules in.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Effort {
    /// One. More hosts only add shared moves, so what fails already will fail with all.
    Glance,
    Full,
}

/// What came of reading the rules.
pub(crate) enum Reading {
    Split(Box<Interface>),
    /// The game has no board that is the gadget alone, or the model, or no host fits around the two.
    NoBoard(Fault),
    Tangled(Fault),
    Stopped,
}

pub(crate) struct Interface {
    cut: Cut,
    /// Each side's inner moves, with their names.
    inner: [BTreeMap<Half, String>; 2],
    /// No shared move is a union of others. Each has a name of one of its moves.
    shared: BTreeMap<Group, String>,
    starts: BTreeSet<[Vec<bool>; 2]>,
    traits: Traits,
    /// Whether the second role may start.
    can_swap_roles: bool,
    /// The hosts that it was read in or tested in. `None` if it is known to hold in all.
    pub(crate) hosts_tried: Option<usize>,
}

impl Interface {
    /// An error is that of the game's own function.
    pub(crate) fn read(
        gadget: &Gadget,
        model: &Gadget,
        effort: Effort,
        should_stop: &dyn Fn() -> bool,
    ) -> Result<Reading> {
        let pair = match hosts::Pair::new(gadget, model) {
            Ok(pair) => pair,
            Err(fault) => return Ok(Reading::NoBoard(fault)),
        };
        let Some(alone) = pair.rules_in(&pair.bare_host())? else {
            return Ok(Reading::NoBoard(
                "the game has no board that is the gadget alone, or the model alone",
            ));
        };
        let mut hosts = Sampler { pair, random: Random::new(0, 0), drawn: 0, should_stop };
        let mut samples = Vec::from_iter(hosts.pair.rules_in(&hosts.pair.first_host())?);
        if samples.is_empty() {
            samples.extend(hosts.next()?);
        }
        for batch in 0..MAX_BATCHES {
            if samples.is_empty() {
                return Ok(hosts.why_none());
            }
            let mut interface = match Self::of(&alone, &samples, gadget.game().can_swap_roles()) {
                Ok(interface) => Box::new(interface),
                Err(fault) => return Ok(Reading::Tangled(fault)),
            };
            // In such a shipped game any host is, to the gadget, as the first one is.
            if gadget.game().is_shipped() && interface.is_plain() {
                return Ok(Reading::Split(interface));
            }
            let (known, size) = (samples.len(), if effort == Effort::Full { BATCH } else { 0 });
            for _ in 0..size {
                let Some(sample) = hosts.next()? else { return Ok(hosts.why_none()) };
                if interface.admits(&sample).is_err() {
                    samples.push(sample);
                }
            }
            if samples.len() == known {
                interface.hosts_tried = Some(1 + (batch + 1) * size);
                return Ok(Reading::Split(interface));
            }
        }
        Ok(Reading::Tangled("new hosts keep reaching into it in new ways"))
    }

    fn of(alone: &Sample, samples: &[Sample], can_swap_roles: bool) -> Result<Self, Fault> {
        let cut = Cut::read(alone, samples);
        let splits: Vec<Split> = samples.iter().map(|sample| cut.split(sample)).try_collect()?;
        let mut inner = splits[0].unseen.clone();
        for (split, side) in splits.iter().cartesian_product(0..2) {
            inner[side].retain(|half, _| split.unseen[side].contains_key(half));
        }
        let groups = splits.iter().flat_map(|split| split.groups(&inner));
        let mut shared = BTreeMap::new();
        for found in groups.sorted_by(|one, other| one.rank().cmp(&other.rank())) {
            if !found.group.is_a_union_of(shared.keys()) {
                shared.insert(found.group, found.name);
            }
        }
        let starts = splits.iter().map(|split| split.start.clone()).collect();
        let books = samples.iter().flatten().map(|board| Traits::of(&board.book));
        let mut traits = books.reduce(Traits::and).expect("there is a sample");
        traits.never_forbids = splits.iter().all(|split| split.allows_all(&inner, shared.keys()));
        Ok(Self { cut, inner, shared, starts, traits, can_swap_roles, hosts_tried: None })
    }

    /// Whether a board splits as those did that the interface was read in.
    fn admits(&self, sample: &Sample) -> Result<(), Fault> {
        let split = self.cut.split(sample)?;
        let has_inner =
            |side: usize| self.inner[side].keys().all(|it| split.unseen[side].contains_key(it));
        let mut traits =
            sample.iter().map(|board| Traits::of(&board.book)).fold(self.traits, Traits::and);
        traits.never_forbids &= split.allows_all(&self.inner, self.shared.keys());
        if !(has_inner(0) && has_inner(1)) {
            Err("the host has a part in a move that was the gadget's alone, or the model's")
        } else if !split
            .groups(&self.inner)
            .iter()
            .all(|it| it.group.is_a_union_of(self.shared.keys()))
        {
            Err("a move meets the gadget in a way that none did in the sample hosts")
        } else if !self.starts.contains(&split.start) {
            Err("the gadget's facts start as they did in none of the sample hosts")
        } else if traits.laws() != self.traits.laws() {
            Err("the rules are of another kind than in the sample hosts")
        } else {
            Ok(())
        }
    }

    /// Whether the host only ever allows, forbids and sees moves that the gadget has alone.
    pub(crate) fn is_plain(&self) -> bool {
        self.shared.iter().all(|(group, name)| self.cut.has_alone(group, name))
    }

    pub(crate) fn shared_count(&self) -> usize {
        self.shared.len()
    }

    pub(crate) fn laws(&self) -> HostLaws {
        self.traits.laws()
    }

    /// The names of the gadget's moves that no host had a part in.
    pub(crate) fn inner_moves(&self) -> impl Iterator<Item = &String> {
        self.inner[0].values()
    }

    /// The two open games.
    pub(crate) fn statement(&self) -> Statement {
        let mut prefix = "shared".to_owned();
        while self.inner.iter().flat_map(BTreeMap::values).any(|name| name.starts_with(&prefix)) {
            prefix.push('\'');
        }
        let numbered = (1..).zip(self.shared.values());
        let shared =
            numbered.map(|(number, name)| format!("{prefix} {number}: {name}")).collect_vec();
        let first_start = self.starts.first().expect("there is a sample");
        let sides = [0, 1].map(|side| {
            let in_groups = self.shared.keys().zip(&shared);
            let in_groups = in_groups
                .flat_map(|(group, name)| group.0[side].iter().map(move |half| (half, name)));
            let moves = self.inner[side].iter().chain(in_groups);
            let (moves, move_names) =
                moves.map(|(half, name)| (half.to_rule(), name.clone())).unzip();
            let book = Rulebook { start: first_start[side].clone(), moves, ..self.cut.frame(side) };
            NamedRules { book, fact_names: self.cut.fact_names.clone(), move_names }
        });
        let movers = &Player::BOTH[..if self.can_swap_roles { 2 } else { 1 }];
        let starts = self.starts.iter().cartesian_product(movers);
        let starts = starts.map(|(start, &mover)| [0, 1].map(|at| State::new(mover, &start[at])));
        Statement { sides, shared, host: self.laws(), starts: starts.collect() }
    }
}

/// Draws random hosts, and passes over those that make no board of the game.
struct Sampler<'a> {
    pair: hosts::Pair<'a>,
    random: Random,
    drawn: usize,
    should_stop: &'a dyn Fn() -> bool,
}

impl Sampler<'_> {
    fn next(&mut self) -> Result<Option<Sample>> {
        for _ in (0..MAX_REFUSALS).take_while(|_| !(self.should_stop)()) {
            self.drawn += 1;
            let host = self.pair.random_host(self.drawn, &mut self.random);
            if let Some(sample) = self.pair.rules_in(&host)? {
                return Ok(Some(sample));
            }
        }
        Ok(None)
    }

    fn why_none(&self) -> Reading {
        if (self.should_stop)() {
            Reading::Stopped
        } else {
            Reading::Tangled("too few of the random hosts make a board of the game")
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::Ruleset;

    /// In these games one host is taken to stand for all.
    #[test]
    fn a_plain_interface_of_a_shipped_game_admits_random_hosts() {
        let (mut random, mut plain) = (Random::new(0, 0), BTreeSet::new());
        for (&game, ports) in Ruleset::ALL.iter().cartesian_product([1, 2, 3, 5]) {
            let mut blank = Gadget::empty("x", game);
            blank.ports = (0..ports).map(|port| blank.add_vertex(format!("p{port}"))).collect();
            if blank.is_walked() || game.is_puzzle() || game.links() == crate::games::Links::Order {
                continue;
            }
            let maker = hosts::Pair::new(&blank, &blank).unwrap();
            for size in 0..6 {
                let [gadget, model] = [size, size / 2].map(|size| {
                    let mut side = maker.random_host(size, &mut random);
                    side.setup.graph.names.iter_mut().for_each(|it| *it = it.replace("host-", "v"));
                    side
                });
                let read = Interface::read(&gadget, &model, Effort::Glance, &|| false);
                let Ok(Reading::Split(interface)) = read else { panic!("{game}") };
                if interface.hosts_tried.is_some() {
                    continue;
                }
                plain.insert(game.name());
                let pair = hosts::Pair::new(&gadget, &model).unwrap();
                for number in 0..12 {
                    let host = pair.random_host(number, &mut random);
                    let sample = pair.rules_in(&host).unwrap().unwrap();
                    let [gadget, model, host] = [&gadget, &model, &host].map(Gadget::in_brief);
                    assert_eq!(
                        interface.admits(&sample),
                        Ok(()),
                        "{game}: {gadget}; {model}; {host}"
                    );
                }
            }
        }
        assert_eq!(plain.len(), 6, "{plain:?}");
    }
}
