//! A host is the rest of a board, around one gadget. These are small ones, and the search among them
//! for one whose winner a gadget changes.

use itertools::Itertools;

use super::budget::{Budget, Stop};
use super::report::{Breach, Visit, Witness};
use crate::gadget::Gadget;
use crate::game::{Outcome, Player};
use crate::games::{Pieces, Setup};
use crate::reduce::Reduced;
use crate::solve::{Search, Solver};
use crate::{Limits, Random};

/// The most vertices that a random host has of its own.
const MAX_VERTICES: usize = 7;
/// The positions that one search may spend on all its hosts.
const NODES: u64 = 3_000_000;
/// The positions that one board may take. A harder one is passed over.
const NODES_PER_BOARD: u64 = 100_000;

#[derive(Clone, Debug, Default)]
pub(super) struct Host {
    pub(super) vertices: usize,
    pub(super) start: usize,
    pub(super) edges: Vec<(usize, usize)>,
    pub(super) sets: Vec<Vec<usize>>,
    /// The vertices from which a goal hangs.
    pub(super) guards: Vec<(usize, Player)>,
    /// The colours, or the two tokens.
    pub(super) pieces: Vec<(usize, Player)>,
    /// Whether the second role starts.
    pub(super) is_swapped: bool,
    /// For each door of a contract, the vertex that its link ends at, or that its port is.
    pub(super) doors: Vec<Option<usize>>,
    /// Arcs from a vertex to a port of a gadget with a contract.
    pub(super) inlets: Vec<(usize, usize)>,
}

impl Host {
    /// A random graph for the gadget's game, with guards. It has no pieces, and no way to the gadget.
    pub(super) fn random(like: &Gadget, vertices: usize, random: &mut Random) -> Self {
        let mut host = Self { vertices, ..Self::default() };
        for _ in 0..random.between(vertices / 2, vertices + 1) {
            let (from, to) = (random.below(vertices), random.below(vertices));
            if like.has_sets() {
                let more = (0..random.below(3)).map(|_| random.below(vertices));
                host.sets.push([from, to].into_iter().chain(more).unique().collect());
            } else {
                host.edges.push((from, to));
            }
        }
        if like.has_goals() {
            for owner in Player::BOTH {
                let guarded = (0..vertices).filter(|_| random.one_in(5));
                host.guards.extend(guarded.map(|vertex| (vertex, owner)));
            }
        }
        host
    }

    /// The host as a board of the gadget's game. Its first vertices get these names.
    pub(super) fn to_setup(&self, like: &Gadget, names: &[&str]) -> Setup {
        let mut board = Setup::new(like.game());
        for vertex in 0..self.vertices {
            let numbered = || format!("host-{vertex}");
            board.graph.add_vertex(names.get(vertex).map_or_else(numbered, |&name| name.into()));
        }
        board.graph.edges.extend(&self.edges);
        for set in &self.sets {
            board.graph.add_set(set.iter().copied());
        }
        for &(vertex, owner) in &self.guards {
            let side = like.side(owner).to_ascii_lowercase();
            let goal = board.graph.add_vertex(format!("host-{vertex}:{side}"));
            board.graph.add_edge(vertex, goal);
            board.add_piece(goal, owner);
        }
        for &(vertex, owner) in &self.pieces {
            board.add_piece(vertex, owner);
        }
        if like.game().pieces() != Pieces::Tokens {
            board.set_start(self.start);
        }
        board.set_misere(like.is_misere());
        board.is_swapped = self.is_swapped;
        board
    }

    /// The hosts with one edge, set, guard or inlet less.
    fn simpler(&self) -> Vec<Self> {
        fn without_one<T: Clone>(items: &[T]) -> impl Iterator<Item = Vec<T>> {
            (0..items.len()).map(|index| [&items[..index], &items[index + 1..]].concat())
        }
        let edges = without_one(&self.edges).map(|edges| Self { edges, ..self.clone() });
        let sets = without_one(&self.sets).map(|sets| Self { sets, ..self.clone() });
        let guards = without_one(&self.guards).map(|guards| Self { guards, ..self.clone() });
        let inlets = without_one(&self.inlets).map(|inlets| Self { inlets, ..self.clone() });
        edges.chain(sets).chain(guards).chain(inlets).collect()
    }
}

/// So many seeded hosts, smallest first. `draw` gets the number of vertices, from 1 on.
pub(super) fn seeded(
    count: usize,
    mut draw: impl FnMut(usize, &mut Random) -> Host,
) -> impl Iterator<Item = Host> {
    let mut random = Random::new(0, 0);
    (0..count).map(move |index| {
        let vertices = 1 + (index * MAX_VERTICES.pow(2) / count).isqrt();
        draw(vertices, &mut random)
    })
}

/// The result of one host with what the gadget should act as, and with the gadget.
#[derive(Clone, Copy)]
pub(super) struct Outcomes {
    pub(super) expected: Outcome,
    pub(super) actual: Outcome,
}

impl Outcomes {
    /// Those of a board with the gadget and of one with its model, if both are solved.
    pub(super) fn of(
        [actual, expected]: &[Setup; 2],
        budget: &mut Budget,
    ) -> Result<Option<Self>, Stop> {
        let expected = solve(expected, budget)?;
        Ok(expected.zip(solve(actual, budget)?).map(|(expected, actual)| Self { expected, actual }))
    }

    /// The breach that those two boards show, with a line of best play on each. Unless `host` has
    /// the host in words, the board is printed.
    pub(super) fn breach(self, boards: &[Setup; 2], host: Vec<String>, budget: &Budget) -> Breach {
        let (Self { expected, actual }, [ours, theirs]) = (self, boards);
        let visit = |what: &str, board: &Setup, outcome: Outcome| Visit {
            entry: format!("With the {what}, {}", outcome.in_words(board.is_puzzle())),
            moves: best_line(board, budget).unwrap_or_default(),
        };
        let (board, model_board) = (ours.to_value(), Some(theirs.to_value()));
        Breach {
            host,
            visits: vec![visit("model", theirs, expected), visit("gadget", ours, actual)],
            witness: Some(Witness { board, model_board, expected, actual }),
            ..Breach::new(Breach::MODEL, "a host tells it from its model".to_owned())
        }
    }
}

fn best_line(board: &Setup, budget: &Budget) -> Option<Vec<String>> {
    let (game, notation) = Reduced::from_board(board.clone()).ok()?.into_parts();
    let mut solver = Solver::new(game, Search::Learning, &limits_per_board(budget));
    let line = solver.best_line().ok()??;
    Some(notation.name_line(&mut solver.into_game(), &line))
}

/// As [`first_among`], for hosts that are graphs.
pub(super) fn first_difference(
    hosts: impl Iterator<Item = Host>,
    budget: &mut Budget,
    outcomes: impl Fn(&Host, &mut Budget) -> Result<Option<Outcomes>, Stop>,
) -> Result<Option<(Host, Outcomes)>, Stop> {
    first_among(hosts, Host::simpler, budget, outcomes)
}

/// The first host whose two outcomes differ, shrunk. `outcomes` gives `None` for one that shows nothing.
pub(super) fn first_among<H>(
    hosts: impl Iterator<Item = H>,
    simpler: impl Fn(&H) -> Vec<H>,
    budget: &mut Budget,
    outcomes: impl Fn(&H, &mut Budget) -> Result<Option<Outcomes>, Stop>,
) -> Result<Option<(H, Outcomes)>, Stop> {
    let last_node = budget.nodes() + NODES;
    let mut first_of = |hosts: &mut dyn Iterator<Item = H>| {
        for host in hosts {
            if budget.nodes() >= last_node {
                break;
            }
            budget.spend(1)?;
            match outcomes(&host, budget)? {
                Some(both) if both.expected != both.actual => return Ok(Some((host, both))),
                _ => {}
            }
        }
        Ok(None)
    };
    let Some(mut found) = first_of(&mut { hosts })? else { return Ok(None) };
    // A limit ends the shrinking, and leaves the difference standing.
    while let Ok(Some(smaller)) = first_of(&mut simpler(&found.0).into_iter()) {
        found = smaller;
    }
    Ok(Some(found))
}

pub(super) fn limits_per_board(budget: &Budget) -> Limits {
    Limits { memory: budget.memory.min(1 << 22), ..Limits::nodes(NODES_PER_BOARD) }
}

/// The result of a whole board, by the usual solver; `None` if the board is invalid or too hard.
pub(super) fn solve(board: &Setup, budget: &mut Budget) -> Result<Option<Outcome>, Stop> {
    let Ok(game) = board.game() else { return Ok(None) };
    let mut solver = Solver::new(game, Search::Learning, &limits_per_board(budget));
    let outcome = solver.outcome().ok().flatten();
    budget.spend(solver.nodes() as usize)?;
    Ok(outcome)
}
