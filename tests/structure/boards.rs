//! Well-known boards, for the tests and the benchmark.

use itertools::Itertools;
use reductio::diagram::Graph;
use reductio::game::{MoveRule, Player};
use reductio::games::{RulesBoard, Ruleset, Setup};

/// A row and a column, counted from 1.
pub type Cell = (usize, usize);

pub fn cells(rows: usize, columns: usize) -> Vec<Cell> {
    (1..=rows).cartesian_product(1..=columns).collect()
}

pub fn name((row, column): Cell) -> String {
    format!("({row},{column})")
}

/// An edge leads from each cell to the later ones that are `joined` to it.
fn graph_on(mut graph: Graph, cells: &[Cell], joined: impl Fn(Cell, Cell) -> bool) -> Graph {
    for &cell in cells {
        graph.add_vertex(name(cell));
    }
    for [one, other] in (0..cells.len()).array_combinations() {
        if joined(cells[one], cells[other]) {
            graph.add_edge(one, other);
        }
    }
    graph
}

fn rules(ruleset: Ruleset, graph: Graph) -> RulesBoard {
    Setup::on(ruleset, graph).rules().expect("a valid board")
}

fn are_beside(one: Cell, other: Cell) -> bool {
    one.0.abs_diff(other.0) + one.1.abs_diff(other.1) == 1
}

pub fn grid(ruleset: Ruleset, rows: usize, columns: usize) -> RulesBoard {
    rules(ruleset, graph_on(Graph::undirected(), &cells(rows, columns), are_beside))
}

pub fn queens(size: usize) -> RulesBoard {
    let attacks = |one: Cell, other: Cell| {
        let (down, across) = (one.0.abs_diff(other.0), one.1.abs_diff(other.1));
        down == 0 || across == 0 || down == across
    };
    rules(Ruleset::NODE_KAYLES, graph_on(Graph::undirected(), &cells(size, size), attacks))
}

/// Without the poisoned corner.
pub fn chomp(rows: usize, columns: usize) -> RulesBoard {
    rules(Ruleset::POSET, graph_on(Graph::directed(), &cells(rows, columns)[1..], are_beside))
}

/// Maker's sets are the paths from the first row to the last that have no short cut.
pub fn hex(size: usize) -> RulesBoard {
    let cells = cells(size, size);
    let touch = |one: usize, other: usize| {
        let (one, other) = (cells[one], cells[other]);
        are_beside(one, other) || one.0.abs_diff(other.0) == 1 && one.0 + one.1 == other.0 + other.1
    };
    let mut graph = graph_on(Graph::undirected(), &cells, |_, _| false);
    let mut paths = (0..size).map(|first| vec![first]).collect_vec();
    while let Some(path) = paths.pop() {
        let (&last, before) = path.split_last().expect("a path has a cell");
        if cells[last].0 == size {
            graph.add_set(path);
            continue;
        }
        let is_new = |next| before.iter().all(|&earlier| earlier != next && !touch(earlier, next));
        let steps = (size..cells.len()).filter(|&next| touch(last, next) && is_new(next));
        paths.extend(steps.map(|next| [&path[..], &[next]].concat()));
    }
    rules(Ruleset::MAKER_BREAKER, graph)
}

/// Domineering, where the first player lays dominoes upright, or Cram, where both lay them either way.
pub fn dominoes(rows: usize, columns: usize, is_cram: bool) -> RulesBoard {
    let mut rules = RulesBoard::new();
    let pairs = cells(rows, columns).into_iter().array_combinations();
    for [one, other] in pairs.filter(|&[one, other]| are_beside(one, other)) {
        let covered = [one, other].map(|cell| rules.fact(format!("covered {}", name(cell))));
        let player = Player::BOTH[usize::from(one.0 == other.0)];
        let rule = if is_cram { MoveRule::by_either() } else { MoveRule::by(player) };
        let rule = rule.forbids(covered).adds(covered);
        rules.add_move(name(one) + &name(other), rule).expect("a small board");
    }
    rules
}

/// Clobber from the chequered start: a stone moves onto a neighbour of the other colour.
pub fn clobber(rows: usize, columns: usize) -> RulesBoard {
    let mut rules = RulesBoard::new();
    let stone = |player: Player, cell| format!("{player:?} {}", name(cell));
    let cells = cells(rows, columns);
    for &cell in &cells {
        rules.true_fact(stone(Player::BOTH[(cell.0 + cell.1) % 2], cell));
    }
    for (player, &from, &to) in itertools::iproduct!(Player::BOTH, &cells, &cells) {
        if are_beside(from, to) {
            let [own, prey, moved] = [(player, from), (player.opponent(), to), (player, to)]
                .map(|(player, cell)| rules.fact(stone(player, cell)));
            let rule = MoveRule::by(player).needs([own, prey]).removes([own, prey]).adds([moved]);
            rules.add_move(stone(player, from) + &name(to), rule).expect("a small board");
        }
    }
    rules
}
