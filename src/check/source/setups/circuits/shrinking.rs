//! The single steps by which a circuit shrinks.

use itertools::{chain, iproduct};

use super::copying::{Fate, copy_into, wire_to_goal};
use crate::check::source::runs;
use crate::games::{Circuit, GateKind, Wiring};

/// Boldest step first.
pub(in crate::check::source::setups) fn simpler_circuits(
    circuit: &Circuit,
) -> impl Iterator<Item = Circuit> {
    let order = circuit.order();
    let wires = order.iter().flat_map(|&gate| circuit.outputs(gate));
    let parts = wires.filter_map(|&wire| feeding(circuit, wire));
    let without_runs =
        iproduct!(runs(order.len()).collect::<Vec<_>>(), [GateKind::True, GateKind::Variable]);
    let without_runs = without_runs.map(move |(run, filler)| {
        let mut fates = vec![Fate::Kept; order.len()];
        order[run].iter().for_each(|&gate| fates[gate] = Fate::Dropped(filler));
        fates
    });
    let with_one_changed = order.iter().flat_map(move |&gate| {
        simpler_fates(circuit.gates()[gate].kind).map(move |fate| {
            let mut fates = vec![Fate::Kept; order.len()];
            fates[gate] = fate;
            fates
        })
    });
    let edits = chain(without_runs, with_one_changed);
    let edits = edits.filter_map(|fates| copied(circuit, wire_to_goal(circuit), &fates));
    // What no longer feeds the goal may matter still, as a spare variable does to a count of moves.
    let edits = edits.flat_map(|edited| {
        let pruned = feeding(&edited, wire_to_goal(&edited)).filter(|pruned| *pruned != edited);
        chain(pruned, [edited])
    });
    let own = weight(circuit);
    chain(parts, edits).filter(move |simpler| weight(simpler) < own)
}

fn simpler_fates(kind: GateKind) -> impl Iterator<Item = Fate> {
    let [inputs, outputs] = kind.arity();
    let bypasses = iproduct!(0..inputs, 0..outputs);
    let plainer = match kind {
        GateKind::And => Some(GateKind::Or),
        GateKind::Choice => Some(GateKind::Split),
        _ => None,
    };
    chain(
        bypasses.map(|(input, output)| Fate::Bypassed { input, output }),
        plainer.map(Fate::Changed),
    )
}

/// It falls with each step, so that steps cannot go in circles.
fn weight(circuit: &Circuit) -> [usize; 5] {
    let count = |kind| circuit.gates().iter().filter(|gate| gate.kind == kind).count();
    let forks = count(GateKind::Split) + count(GateKind::Choice);
    let strict = count(GateKind::And) + count(GateKind::Choice);
    [circuit.gates().len(), forks, count(GateKind::End), count(GateKind::Variable), strict]
}

/// The gates that feed a wire, with that wire led to the goal.
fn feeding(circuit: &Circuit, wire: usize) -> Option<Circuit> {
    let mut fates = vec![Fate::Dropped(GateKind::True); circuit.gates().len()];
    fates[circuit.wires()[wire].from] = Fate::Kept;
    for &gate in circuit.order().iter().rev() {
        if matches!(fates[gate], Fate::Kept) {
            for &input in circuit.inputs(gate) {
                fates[circuit.wires()[input].from] = Fate::Kept;
            }
        }
    }
    copied(circuit, wire, &fates)
}

fn copied(circuit: &Circuit, root: usize, fates: &[Fate]) -> Option<Circuit> {
    let mut wiring = Wiring::default();
    let root = copy_into(&mut wiring, circuit, root, |gate| fates[gate]);
    wiring.finish(root).ok()
}
