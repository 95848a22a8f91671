//! A witness is a small host that tells a gadget from its model. A host's first vertices are the ports.

use std::sync::Arc;

use itertools::{Itertools, iproduct};
use rustc_hash::FxHashSet;

use crate::gadget::Gadget;
use crate::gadget::interface::hosts::{self, Pair};
use crate::game::{Ending, Player};
use crate::games::{Pieces, RulesBoard, Setup};
use crate::prove::budget::{Budget, Stop};
use crate::prove::host::{self, Host, Outcomes};
use crate::prove::report::Breach;
use crate::{Error, Limits, Random};

const SMALL_HOSTS: usize = 2000;
const RANDOM_HOSTS: usize = 3000;
const HOSTS_WITH_PIECES: usize = 360;
/// The most members of a set in a small host.
const SET_SIZE: usize = 3;

/// Tries the smallest hosts in order, and then random ones.
pub(super) fn in_graph_hosts(
    gadget: &Gadget,
    model: &Gadget,
    budget: &mut Budget,
) -> Result<Option<Breach>, Stop> {
    let outcomes = |host: &Host, budget: &mut Budget| outcomes(host, gadget, model, budget);
    let small = small_hosts(gadget).take(SMALL_HOSTS);
    let mut found = host::first_difference(small, budget, outcomes)?;
    if found.is_none() {
        let random = host::seeded(RANDOM_HOSTS, |own, random| random_host(gadget, own, random));
        found = host::first_difference(random, budget, outcomes)?;
    }
    let boards = |host: &Host| [gadget, model].map(|side| around(host, side));
    Ok(found.map(|(host, outcomes)| outcomes.breach(&boards(&host), Vec::new(), budget)))
}

/// Tries random hosts with named pieces. `keep` takes the error of the game's function.
pub(super) fn in_hosts_with_pieces(
    pair: &Pair,
    keep: impl Fn(Error) -> Stop,
    budget: &mut Budget,
) -> Result<Option<Breach>, Stop> {
    let difference = |host: &Gadget, budget: &mut Budget| {
        let [ours, theirs] = pair.inside(host).map(|whole| whole.played().map_err(&keep));
        let (Some(ours), Some(theirs)) = (ours?, theirs?) else { return Ok(None) };
        for (boards, goal) in with_each_goal([ours, theirs], pair, &keep)? {
            match Outcomes::of(&boards, budget)? {
                Some(both) if both.expected != both.actual => {
                    return Ok(Some((both, boards, goal)));
                }
                _ => {}
            }
        }
        Ok(None)
    };
    let mut random = Random::new(0, 2);
    let drawn = (0..HOSTS_WITH_PIECES).map(|number| pair.random_host(number, &mut random));
    let drawn = drawn.sorted_by_key(|host| host.names().len());
    let outcomes =
        |host: &Gadget, budget: &mut Budget| Ok(difference(host, budget)?.map(|it| it.0));
    let Some((host, _)) = host::first_among(drawn, hosts::simpler, budget, outcomes)? else {
        return Ok(None);
    };
    let mut unlimited = Budget::start(&Limits { memory: budget.memory, ..Limits::default() });
    Ok(difference(&host, &mut unlimited)?.map(|(outcomes, boards, goal)| {
        let words = match pair.gadget.own_game {
            Some(_) => host_in_words(&host, pair.gadget).into_iter().chain(goal).collect(),
            None => Vec::new(),
        };
        outcomes.breach(&boards, words, budget)
    }))
}

fn host_in_words(host: &Gadget, gadget: &Gadget) -> Vec<String> {
    if host.patch.is_none() {
        let piece_kinds = host.pieces.values().cloned().collect();
        return vec![Gadget { piece_kinds, ..host.clone() }.in_brief()];
    }
    let whole = gadget.inside(host);
    let cells = (0..whole.names().len()).map(|vertex| whole.cell(vertex));
    let least = [0, 1].map(|axis| cells.clone().map(|cell| cell[axis]).min().unwrap_or(0));
    let heading = format!("with the gadget in it, from the cell {},{} on:", least[0], least[1]);
    let rows = whole.moved_by(least.map(|coordinate| -coordinate)).rows();
    [heading].into_iter().chain(rows.iter().map(|row| format!("  {row}"))).collect()
}

type BoardsAndGoal = ([Setup; 2], Option<String>);

/// The two boards. A puzzle's function may leave the goal to the reduction: then they are given each
/// fact of the host as a goal, with that in words.
fn with_each_goal(
    boards: [Setup; 2],
    pair: &Pair,
    keep: impl Fn(Error) -> Stop,
) -> Result<Vec<BoardsAndGoal>, Stop> {
    let lacks_goal = |rules: &&Arc<RulesBoard>| rules.is_puzzle() && rules.book.endings.is_empty();
    let [Some(ours), Some(theirs)] =
        boards.each_ref().map(|it| it.own_rules.as_ref().filter(lacks_goal))
    else {
        return Ok(vec![(boards, None)]);
    };
    let mut own_facts = FxHashSet::default();
    for alone in pair.inside(&pair.bare_host()) {
        own_facts.extend(alone.rules().map_err(&keep)?.iter().flat_map(|it| it.fact_names.clone()));
    }
    let mut all = Vec::new();
    for (name, &is_true) in ours.fact_names.iter().zip(&ours.book.start) {
        if !is_true && !own_facts.contains(name) && theirs.fact_names.contains(name) {
            let with_goal = |rules: &Arc<RulesBoard>, board: &Setup| {
                let mut rules = (**rules).clone();
                let goal = Ending::won_by(Player::First).needs([rules.fact(name)]);
                rules.add_ending(goal).map_err(&keep)?;
                Ok(Setup { own_rules: Some(Arc::new(rules)), ..board.clone() })
            };
            let both = [with_goal(ours, &boards[0])?, with_goal(theirs, &boards[1])?];
            all.push((both, Some(format!("its goal is the fact `{name}`"))));
        }
    }
    Ok(all)
}

pub(super) fn outcomes(
    host: &Host,
    gadget: &Gadget,
    model: &Gadget,
    budget: &mut Budget,
) -> Result<Option<Outcomes>, Stop> {
    Outcomes::of(&[gadget, model].map(|side| around(host, side)), budget)
}

pub(super) fn around(host: &Host, gadget: &Gadget) -> Setup {
    let mut board = host.to_setup(gadget, &gadget.ports().collect_vec());
    let ports = gadget.ports().zip(0..).collect_vec();
    gadget.stamp(&mut board, "gadget", &ports, |point| point);
    board.graph.positions.fill(None);
    board
}

/// A host with so many vertices besides the ports.
pub(super) fn random_host(gadget: &Gadget, own_vertices: usize, random: &mut Random) -> Host {
    let ports = gadget.ports.len();
    let mut host = Host::random(gadget, ports + own_vertices, random);
    for vertex in ports..host.vertices {
        if gadget.has_colours() && random.one_in(4) {
            host.pieces.push((vertex, Player::BOTH[random.below(2)]));
        }
    }
    let mut starts = with_each_start(gadget, &host);
    if starts.is_empty() { host } else { starts.swap_remove(random.below(starts.len())) }
}

/// The host with each way to start play on it.
fn with_each_start(like: &Gadget, host: &Host) -> Vec<Host> {
    let (game, vertices) = (like.game(), 0..host.vertices);
    let mut hosts = if game.pieces() == Pieces::Tokens {
        let tokens = |stands: Vec<usize>| stands.into_iter().zip(Player::BOTH).collect();
        let placed = |stands| Host { pieces: tokens(stands), ..host.clone() };
        vertices.permutations(2).map(placed).collect()
    } else if game.pieces().has_start() {
        vertices.map(|start| Host { start, ..host.clone() }).collect()
    } else {
        vec![host.clone()]
    };
    if game.can_swap_roles() {
        hosts.extend(hosts.clone().into_iter().map(|host| Host { is_swapped: true, ..host }));
    }
    hosts
}

/// Something that a small host may have.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Feature {
    Edge(usize, usize),
    Arc(usize, usize),
    Set(Vec<usize>),
    Guard(usize, Player),
    Colour(usize, Player),
}

impl Feature {
    fn all(like: &Gadget, vertices: usize) -> Vec<Self> {
        let ports = like.ports.len();
        let pairs = iproduct!(0..vertices, 0..vertices)
            .filter(|(from, to)| from != to || like.counts_every_edge());
        let mut features: Vec<Self> = if like.has_sets() {
            let sets = (1..=SET_SIZE).flat_map(|size| (0..vertices).combinations(size));
            sets.map(Self::Set).collect()
        } else if like.is_directed() {
            pairs.map(|(from, to)| Self::Arc(from, to)).collect()
        } else {
            pairs.filter(|(from, to)| from <= to).map(|(from, to)| Self::Edge(from, to)).collect()
        };
        for (vertex, owner) in iproduct!(0..vertices, Player::BOTH) {
            if like.has_goals() {
                features.push(Self::Guard(vertex, owner));
            } else if like.has_colours() && vertex >= ports {
                features.push(Self::Colour(vertex, owner));
            }
        }
        features.sort();
        features
    }

    fn renumbered(&self, image: impl Fn(usize) -> usize) -> Self {
        match *self {
            Self::Edge(one, other) => {
                let (one, other) = (image(one), image(other));
                Self::Edge(one.min(other), one.max(other))
            }
            Self::Arc(from, to) => Self::Arc(image(from), image(to)),
            Self::Set(ref set) => Self::Set(set.iter().copied().map(image).sorted().collect()),
            Self::Guard(vertex, owner) => Self::Guard(image(vertex), owner),
            Self::Colour(vertex, owner) => Self::Colour(image(vertex), owner),
        }
    }
}

/// Every host without parallel edges, by its number of own vertices and features together.
fn small_hosts(like: &Gadget) -> impl Iterator<Item = Host> {
    let ports = like.ports.len();
    let sizes = (0..).flat_map(move |size| (0..=size).map(move |own| (ports + own, size - own)));
    sizes.flat_map(move |(vertices, features)| {
        let choices = Feature::all(like, vertices).into_iter().combinations(features);
        let distinct = choices.filter(move |choice| is_least(choice, ports, vertices));
        distinct.flat_map(move |choice| with_each_start(like, &host_of(vertices, choice)))
    })
}

/// False if swapping two own vertices that are next in number gives an earlier list. Of all the
/// numberings of one host, the earliest passes.
fn is_least(features: &[Feature], ports: usize, vertices: usize) -> bool {
    (ports..vertices).tuple_windows().all(|(one, other)| {
        let swap = |vertex| match vertex {
            _ if vertex == one => other,
            _ if vertex == other => one,
            _ => vertex,
        };
        let swapped = features.iter().map(|feature| feature.renumbered(swap)).sorted();
        features <= swapped.as_slice()
    })
}

fn host_of(vertices: usize, features: Vec<Feature>) -> Host {
    let mut host = Host { vertices, ..Host::default() };
    for feature in features {
        match feature {
            Feature::Edge(from, to) | Feature::Arc(from, to) => host.edges.push((from, to)),
            Feature::Set(set) => host.sets.push(set),
            Feature::Guard(vertex, owner) => host.guards.push((vertex, owner)),
            Feature::Colour(vertex, owner) => host.pieces.push((vertex, owner)),
        }
    }
    host
}
