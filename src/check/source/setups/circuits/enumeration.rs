//! Every small circuit, up to renaming and to the order of a gate's inputs and outputs.

use std::hash::{DefaultHasher, Hash, Hasher};

use itertools::Itertools;

use crate::Limits;
use crate::games::{Circuit, GateKind, Wiring};

/// Smallest first. Ends and the goal count as gates.
pub(super) fn up_to(gates: usize) -> Vec<Circuit> {
    let mut found = Vec::new();
    for sources in 1..=gates / 2 {
        for variables in 0..=sources {
            let mut wiring = Wiring::default();
            let kind =
                |source| if source < variables { GateKind::Variable } else { GateKind::True };
            let open =
                (0..sources).flat_map(|source| wiring.add_any(kind(source), [])).collect_vec();
            extend(&wiring, &open, gates / 2 - sources, &mut found);
        }
    }
    // Few are false, so each goes beside a true one, for the sake of short runs.
    let is_true = |circuit: &Circuit| circuit.first_player_wins(&Limits::default()) == Some(true);
    let (trues, falses): (Vec<_>, Vec<_>) =
        found.into_iter().unique_by(signature).partition(is_true);
    let size = |circuit: &Circuit| circuit.gates().len();
    let [trues, falses] = [trues, falses].map(|circuits| circuits.into_iter().sorted_by_key(size));
    trues.interleave(falses).sorted_by_key(size).collect()
}

/// Finishes a circuit in every way that has at most so many more forks. Each adds two gates in the end.
fn extend(wiring: &Wiring, open: &[usize], forks: usize, found: &mut Vec<Circuit>) {
    found.extend(open.iter().flat_map(|&wire| wiring.clone().finish(wire)));
    for kind in [GateKind::And, GateKind::Or, GateKind::Split, GateKind::Choice] {
        let [inputs, outputs] = kind.arity();
        let Some(forks) = forks.checked_sub(outputs - 1) else { continue };
        for taken in open.iter().copied().combinations(inputs) {
            let mut wiring = wiring.clone();
            let left = open.iter().copied().filter(|wire| !taken.contains(wire));
            let open = left.chain(wiring.add_any(kind, taken.iter().copied())).collect_vec();
            extend(&wiring, &open, forks, found);
        }
    }
}

/// Colour refinement, which tells apart all circuits as small as these.
fn signature(circuit: &Circuit) -> Vec<u64> {
    let mut colours = circuit.gates().iter().map(|gate| gate.kind as u64).collect_vec();
    for _ in 0..3 {
        let refined = |gate: usize| {
            let before =
                circuit.inputs(gate).iter().map(|&wire| colours[circuit.wires()[wire].from]);
            let after = circuit.outputs(gate).iter().map(|&wire| colours[circuit.wires()[wire].to]);
            let mut hasher = DefaultHasher::new();
            (colours[gate], before.sorted().as_slice(), after.sorted().as_slice())
                .hash(&mut hasher);
            hasher.finish()
        };
        colours = (0..colours.len()).map(refined).collect();
    }
    colours.sort_unstable();
    colours
}
