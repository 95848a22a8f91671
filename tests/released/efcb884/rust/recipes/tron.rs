//! QBF to directed Tron. The construction is our own; Miltzow proved the game hard (FUN 2012).
//!
//! The players set the variables in turn, each on a track of diamonds. Visiting a literal makes it
//! false. Then the first player waits on a path, while the second circles through the clauses and
//! leaves one. The first moves there, and the second to the tail. The first has a move left exactly if
//! one of that clause's literals is true.

use reductio::Result;
use reductio::diagram::{Graph, Point};
use reductio::gadget::Gadgets;
use reductio::game::Player;
use reductio::games::{Ruleset, Setup};
use reductio::qbf::Quantifier::{Exists, Forall};
use reductio::qbf::{Formula, Literal};
use reductio::reduce::{Padded, Recipe, refuse_if_too_large};

pub(super) const RECIPE: Recipe = Recipe::from_qbf("tron", Ruleset::DIRECTED_TRON, build)
    .with_summary("QBF to directed Tron")
    .with_citation("our own, for a game that Miltzow proved hard (FUN 2012)")
    .with_caveat("This construction is our own: a fault in it is no claim about Miltzow's paper.")
    .with_claims(&["simple", "connected", "size<=14n + 11m + l + 41", "deviation"]);

/// How far each player's track lies from the axis, along which the clauses stand.
const TRACK: f64 = 5.0;

fn build(formula: &Formula, _: &Gadgets) -> Result<Setup> {
    let formula = Padded::new(formula, Exists, Forall);
    let count = formula.names().len();
    // The circle needs two clauses.
    let tautology = [false, true].map(|sign| Literal::new(0, sign)).to_vec();
    let mut clauses: Vec<_> = formula.clauses().iter().collect();
    clauses.resize(clauses.len().max(2), &tautology);
    refuse_if_too_large(3 * count + 4 * clauses.len(), "vertices")?;

    let mut graph = Graph::directed();
    let on_track = |place: usize, [x, y]: Point| {
        [3.0 * (place / 2) as f64 + x, y + if place.is_multiple_of(2) { -TRACK } else { TRACK }]
    };
    let point_name = |place: usize| format!("p-{}", place + 1);
    let points: Vec<usize> = (0..count + 2)
        .map(|place| add(&mut graph, point_name(place), on_track(place, [0.0, 0.0])))
        .collect();
    let mut literals = Vec::new();
    for variable in 0..count {
        literals.push([(false, 1.0), (true, -1.0)].map(|(sign, y)| {
            let name = formula.literal_name(Literal::new(variable, sign));
            let vertex = add(&mut graph, name, on_track(variable, [1.5, y]));
            graph.add_edge(points[variable], vertex);
            graph.add_edge(vertex, points[variable + 2]);
            vertex
        }));
    }

    // The first player waits for as long as the second needs to pass all clauses but one.
    let mut waiting = points[count];
    for step in 1..2 * clauses.len() {
        let position = on_track(count, [1.5 * step as f64, 0.0]);
        let next = add(&mut graph, format!("wait-{step}"), position);
        graph.add_edge(waiting, next);
        waiting = next;
    }

    let left = 1.5 * (count + 1) as f64;
    let right = left + 3.0 * clauses.len() as f64;
    let tail = add(&mut graph, "tail-end".to_owned(), [right, TRACK]);
    let mut circle = Vec::new();
    for (index, clause) in clauses.into_iter().enumerate() {
        let x = left + 3.0 * index as f64;
        let vertex = add(&mut graph, format!("clause-{}", index + 1), [x, -1.0]);
        let exit = add(&mut graph, format!("exit-{}", index + 1), [x + 1.5, 1.0]);
        for (from, to) in
            [(waiting, vertex), (vertex, exit), (points[count + 1], exit), (exit, tail)]
        {
            graph.add_edge(from, to);
        }
        for literal in clause {
            graph
                .add_edge(vertex, literals[literal.variable()][usize::from(literal.is_positive())]);
        }
        circle.push((vertex, exit));
    }
    for (index, &(_, exit)) in circle.iter().enumerate() {
        graph.add_edge(exit, circle[(index + 1) % circle.len()].0);
    }

    graph.set_legend(formula.legend(|literal| {
        let (variable, mut moves) = (literal.variable(), vec![formula.literal_name(!literal)]);
        if formula.quantifier(variable) == Forall {
            moves.extend([variable + 1, variable + 2].map(point_name));
        }
        moves
    }));
    let mut setup = Setup::on(Ruleset::DIRECTED_TRON, graph);
    setup.add_piece(points[0], Player::First);
    setup.add_piece(points[1], Player::Second);
    Ok(setup)
}

fn add(graph: &mut Graph, name: String, position: Point) -> usize {
    let vertex = graph.add_vertex(name);
    graph.set_position(vertex, position);
    vertex
}
