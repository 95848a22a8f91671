//! Boards as published proofs build them, each with its winner, for the tests and the benchmark.

use itertools::Itertools;
use reductio::Random;
use reductio::game::{MoveRule, Outcome, Player};
use reductio::games::RulesBoard;

/// Who wins if the players take the variables in turn, and the first needs `holds` of theirs.
fn winner(variables: usize, holds: &dyn Fn(u64) -> bool) -> Outcome {
    fn first_wins(free: u64, own: u64, is_first: bool, holds: &dyn Fn(u64) -> bool) -> bool {
        let mut results = (0..64).map(|at| 1 << at).filter(|bit| free & bit != 0).map(|bit| {
            first_wins(free - bit, if is_first { own | bit } else { own }, !is_first, holds)
        });
        if free == 0 { holds(own) } else { results.contains(&is_first) == is_first }
    }
    if first_wins((1 << variables) - 1, 0, true, holds) { Outcome::First } else { Outcome::Second }
}

/// Arc Kayles from a positive formula with an odd number of clauses, after Bonnet (arXiv 2609.23777).
pub fn arc_kayles(variables: usize, clauses: &[&[usize]]) -> (RulesBoard, Outcome) {
    let mut rules = RulesBoard::new();
    let mut edge = |one: (char, usize), other: (char, usize)| {
        let ends = [one, other].map(|end| rules.true_fact(format!("{end:?}")));
        let rule = MoveRule::by_either().needs(ends).removes(ends);
        rules.add_move(format!("{one:?} {other:?}"), rule).expect("a small board");
    };
    let spare = clauses.len() + 2 * variables + 2;
    edge(('s', 0), ('u', 0));
    for (j, clause) in clauses.iter().enumerate() {
        edge(('s', 0), ('a', j));
        edge(('a', j), ('b', j));
        (0..spare).for_each(|i| edge(('b', j), ('v', i)));
        clause.iter().for_each(|&i| edge(('b', j), ('f', i)));
    }
    (0..spare).for_each(|i| edge(('v', i), ('t', i)));
    (0..variables).for_each(|i| edge(('v', i), ('f', i)));
    for i in 0..4 * variables + 6 {
        edge(('s', 0), ('y', i));
        edge(('y', i), ('z', i));
    }
    let holds = |own: u64| clauses.iter().all(|clause| clause.iter().any(|at| own >> at & 1 == 1));
    (rules, winner(variables, &holds))
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    And,
    Or,
    Split,
    Choice,
}

/// Wires are numbered in the order of the signals, the variables' first. The last leads to the goal.
struct Gate {
    kind: Kind,
    inputs: Vec<usize>,
    outputs: Vec<usize>,
}

fn random_gates(variables: usize, count: usize, random: &mut Random) -> Vec<Gate> {
    let (mut gates, mut loose, mut wires) = (Vec::new(), (0..variables).collect_vec(), variables);
    while loose.len() > 1 || gates.len() < count {
        let forks = loose.len() == 1 || gates.len() + loose.len() < count && random.one_in(2);
        let kinds = if forks { [Kind::Split, Kind::Choice] } else { [Kind::And, Kind::Or] };
        random.shuffle(&mut loose);
        let inputs = loose.split_off(loose.len() - if forks { 1 } else { 2 });
        let outputs = (wires..wires + 3 - inputs.len()).collect_vec();
        wires += outputs.len();
        loose.extend(&outputs);
        gates.push(Gate { kind: kinds[random.below(2)], inputs, outputs });
    }
    gates
}

fn reaches(goal: usize, gates: &[Gate], on: u64) -> bool {
    let Some((gate, later)) = gates.split_first() else { return on >> goal & 1 == 1 };
    let inputs_on = gate.inputs.iter().filter(|&&wire| on >> wire & 1 == 1).count();
    let mut outputs = gate.outputs.iter().map(|wire| 1 << wire);
    if inputs_on < if gate.kind == Kind::And { 2 } else { 1 } {
        reaches(goal, later, on)
    } else if gate.kind == Kind::Choice {
        outputs.any(|output| reaches(goal, later, on | output))
    } else {
        reaches(goal, later, on | outputs.sum::<u64>())
    }
}

/// Col from a random circuit with at least so many gates, its variables and its goal among them. The
/// first player has one move in each clique, and one more if a signal reaches the goal.
pub fn col_circuit(variables: usize, count: usize, random: &mut Random) -> (RulesBoard, Outcome) {
    let gates = random_gates(variables, count - variables - 1, random);
    let goal = gates[gates.len() - 1].outputs[0];
    let (mut cliques, mut edges) = (Vec::new(), Vec::new());
    for (number, gate) in gates.iter().enumerate() {
        let [a, b, c] = ['a', 'b', 'c'].map(|letter| (letter, number));
        let (q, p) = (|at: usize| ('q', gate.inputs[at]), |at: usize| ('p', gate.outputs[at]));
        match gate.kind {
            Kind::Or => cliques.push(vec![q(0), q(1), p(0)]),
            Kind::And => {
                cliques.extend([vec![q(0), a], vec![q(1), b], vec![c, p(0)]]);
                edges.extend([[a, c], [b, c]]);
            }
            Kind::Split | Kind::Choice => {
                cliques.extend([vec![q(0), a], vec![b, p(0)], vec![c, p(1)]]);
                edges.extend([[a, b], [a, c]]);
                edges.extend((gate.kind == Kind::Choice).then_some([b, c]));
            }
        }
    }
    edges
        .extend(cliques.iter().flat_map(|clique| clique.iter().copied().array_combinations::<2>()));
    edges.extend((0..=goal).map(|wire| [('p', wire), ('q', wire)]));
    edges.extend((0..variables).flat_map(|at| [('p', at), ('r', at)].map(|it| [('x', at), it])));
    let spare = (0..cliques.len()).map(|at| ('s', at));

    let mut rules = RulesBoard::new();
    for vertex in edges.iter().flatten().copied().unique().chain(spare) {
        let players: &[Player] = match vertex.0 {
            'x' => &Player::BOTH,
            'r' | 's' => &[Player::Second],
            _ => &[Player::First],
        };
        for &player in players {
            let near = edges.iter().filter(|edge| edge.contains(&vertex)).flatten();
            let barred = near.map(|&it| (player, it)).chain(Player::BOTH.map(|it| (it, vertex)));
            let barred = barred.map(|stone| rules.fact(format!("{stone:?}"))).collect_vec();
            let name = format!("{:?}", (player, vertex));
            let rule = MoveRule::by(player).forbids(barred).adds([rules.fact(name.clone())]);
            rules.add_move(name, rule).expect("a small board");
        }
    }
    (rules, winner(variables, &|own| reaches(goal, &gates, own)))
}

/// The boards in `tests/data/boards`, whose winners follow from their design.
pub const STORED: [(&str, Outcome); 4] = [
    ("konane-sum.json", Outcome::Second),
    ("konane-or.json", Outcome::First),
    ("counter.json.gz", Outcome::Second),
    ("misere-geography.json", Outcome::First),
];

pub fn stored_path(name: &str) -> String {
    format!("{}/tests/data/boards/{name}", env!("CARGO_MANIFEST_DIR"))
}
