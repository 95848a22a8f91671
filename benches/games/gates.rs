//! The claim `gates` on Col, and how its time grows with the circuit.

use std::time::Instant;

use reductio::check::{GatesResult, test_gates};
use reductio::games::{Circuit, GateKind, Setup, Wiring};
use reductio::reduce::{Recipe, Reduced};
use reductio::{Limits, Random};

use crate::support::{Fallible, print_header, print_row, ratio, seconds};

const RUNS: usize = 5;

pub fn scaling() -> Fallible<()> {
    print_header("The claim `gates` on Col", &["Gates", "Vertices", "Time", "Over the first"]);
    let mut first = None;
    for gates in [300, 3000] {
        let circuit = circuit(gates)?;
        let source = Setup::from(circuit.clone()).into();
        let board = Recipe::COL_CIRCUIT.board(&source, &Default::default())?;
        let vertices = board.graph().names().len();
        let board = Reduced::from_board(board)?;
        let mut best = f64::INFINITY;
        for _ in 0..RUNS {
            let started = Instant::now();
            let (result, _) = test_gates(&circuit, board.notation(), &Limits::default())?;
            best = best.min(started.elapsed().as_secs_f64());
            if !matches!(result, GatesResult::Holds(_)) {
                return Err(format!("the claim does not hold: {result:?}").into());
            }
        }
        let over = ratio(best / *first.get_or_insert(best));
        print_row(&[
            circuit.gates().len().to_string(),
            vertices.to_string(),
            seconds(Some(best)),
            over,
        ]);
    }
    Ok(())
}

/// Two gates in 15 are variables, and every wire leads on to the goal.
fn circuit(gates: usize) -> Fallible<Circuit> {
    let (mut wiring, mut random) = (Wiring::default(), Random::new(1, 0));
    let variables = gates * 2 / 15;
    let mut loose: Vec<usize> =
        (0..variables).flat_map(|_| wiring.add::<1>(GateKind::Variable, [])).collect();
    let mut forks = gates / 2 - variables;
    while forks > 0 || loose.len() > 1 {
        random.shuffle(&mut loose);
        let is_usual = !random.one_in(3);
        if forks > 0 && (loose.len() < 2 || random.one_in(2)) {
            let (kind, input) =
                (if is_usual { GateKind::Split } else { GateKind::Choice }, loose.pop());
            loose.extend(wiring.add::<2>(kind, input));
            forks -= 1;
        } else {
            let inputs = loose.split_off(loose.len() - 2);
            loose.extend(
                wiring.add::<1>(if is_usual { GateKind::Or } else { GateKind::And }, inputs),
            );
        }
    }
    Ok(wiring.finish(loose[0])?)
}
