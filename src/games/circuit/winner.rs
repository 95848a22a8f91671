//! Who wins a circuit. This shares no search with the solvers.
//!
//! A *module* is a gate with all that feeds it, if no other wire leads from there towards the goal. An
//! extra variable never hurts its owner, so a module acts as a constant if the same player wins it
//! whoever starts. Otherwise it acts as one variable: who moves in it first wins it, by answering each
//! later move there. So modules are solved from the inside out, and the cost is exponential only in
//! what is left of the largest. They are found as in a fault tree, by one depth-first search.

use rustc_hash::FxHashMap;

use super::{Circuit, GateKind};
use crate::Limits;
use crate::game::Player;
use crate::limits::{Meter, nodes_for};

/// What a variable, a constant or a solved module gives.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Signal {
    Off,
    /// On if the first player moves there first.
    Contested,
    On,
}

impl Circuit {
    /// Whether the first player wins, or `None` at a limit.
    pub fn first_player_wins(&self, limits: &Limits) -> Option<bool> {
        Some(self.signal(limits)? != Signal::Off)
    }

    /// What it would give as a module of a larger circuit.
    pub(crate) fn signal(&self, limits: &Limits) -> Option<Signal> {
        self.at_goal(|_| Signal::Contested, limits)
    }

    /// Whether the goal can be turned on, given which variables the first player took, by their gates'
    /// numbers. `None` at a limit.
    pub fn turns_goal_on(&self, is_taken: impl Fn(usize) -> bool, limits: &Limits) -> Option<bool> {
        let signal = |gate| if is_taken(gate) { Signal::On } else { Signal::Off };
        Some(self.at_goal(signal, limits)? == Signal::On)
    }

    fn at_goal(&self, variable: impl Fn(usize) -> Signal, limits: &Limits) -> Option<Signal> {
        let signal = |gate: usize| match self.gates[gate].kind {
            GateKind::Variable => Some(variable(gate)),
            GateKind::True => Some(Signal::On),
            _ => None,
        };
        let mut evaluator = Evaluator {
            circuit: self,
            solved: (0..self.gates.len()).map(signal).collect(),
            is_on: vec![false; self.wires.len()],
            is_barred: vec![false; self.wires.len()],
            is_needed: vec![false; self.wires.len()],
            capacity: limits.memory / 256,
            meter: Meter::start(limits),
        };
        let mut unsolved: Vec<Visit> = Vec::new();
        for visit in self.visits() {
            unsolved.push(visit);
            if let Some(first) = visit.module_from {
                let inside = unsolved.partition_point(|other| other.place < first);
                let gates = unsolved.drain(inside..).map(|other| other.gate).collect();
                evaluator.solved[visit.gate] = Some(evaluator.solve(gates)?);
                unsolved.push(visit);
            }
        }
        evaluator.solved[self.goal]
    }

    /// The gates that feed the goal, as a depth-first search from there leaves them.
    fn visits(&self) -> Vec<Visit> {
        let mut places = vec![None; self.gates.len()];
        let mut left = Vec::new();
        let mut stack = vec![(self.goal, 0)];
        while let Some(&(gate, entered_at)) = stack.last() {
            if let Some(feeder) = self.feeders(gate).find(|&feeder| places[feeder].is_none()) {
                stack.push((feeder, left.len()));
            } else {
                places[gate] = Some(left.len());
                left.push((gate, entered_at));
                stack.pop();
            }
        }
        // The first and the last place of a gate that is wired to one that feeds this gate.
        let mut spans = vec![(0, 0); self.gates.len()];
        let visit = |(place, (gate, entered_at))| {
            let (mut first, mut last) = (place, place);
            for feeder in self.feeders(gate) {
                let fed = self.outputs[feeder].iter().map(|&wire| self.wires[wire].to);
                first = spans[feeder].0.min(first);
                last =
                    fed.filter_map(|fed| places[fed]).fold(spans[feeder].1.max(last), usize::max);
            }
            spans[gate] = (first, last);
            let joins =
                matches!(self.gates[gate].kind, GateKind::And | GateKind::Or | GateKind::Goal);
            let is_module = joins && (first, last) == (entered_at, place);
            Visit { gate, place, module_from: is_module.then_some(first) }
        };
        left.into_iter().enumerate().map(visit).collect()
    }

    fn feeders(&self, gate: usize) -> impl Iterator<Item = usize> {
        self.inputs[gate].iter().map(|&wire| self.wires[wire].from)
    }
}

#[derive(Clone, Copy)]
struct Visit {
    gate: usize,
    place: usize,
    /// If the gate ends a module, the place of the module's first gate.
    module_from: Option<usize>,
}

/// A set of a module's contested gates.
type Taken = u128;

struct Module {
    /// In the order of the signals. The last is the one to turn on.
    gates: Vec<usize>,
    all: Taken,
    values: FxHashMap<Taken, bool>,
    wins: FxHashMap<([Taken; 2], Player), bool>,
}

struct Evaluator<'a> {
    circuit: &'a Circuit,
    solved: Vec<Option<Signal>>,
    is_on: Vec<bool>,
    /// For each wire, whether its `choice` has gone the other way.
    is_barred: Vec<bool>,
    is_needed: Vec<bool>,
    capacity: usize,
    meter: Meter,
}

impl Evaluator<'_> {
    fn solve(&mut self, gates: Vec<usize>) -> Option<Signal> {
        let contested = gates.iter().filter(|&&gate| self.solved[gate] == Some(Signal::Contested));
        let all = Taken::checked_shl(1, contested.count().try_into().ok()?)? - 1;
        let mut module =
            Module { gates, all, values: FxHashMap::default(), wins: FxHashMap::default() };
        Some(if !self.first_wins(&mut module, [0, 0], Player::First)? {
            Signal::Off
        } else if self.first_wins(&mut module, [0, 0], Player::Second)? {
            Signal::On
        } else {
            Signal::Contested
        })
    }

    fn first_wins(
        &mut self,
        module: &mut Module,
        taken: [Taken; 2],
        mover: Player,
    ) -> Option<bool> {
        self.meter.charge(1)?;
        if let Some(&known) = module.wins.get(&(taken, mover)) {
            return Some(known);
        }
        if self.value(module, taken[0])? {
            return Some(true);
        }
        if !self.value(module, module.all & !taken[1])? {
            return Some(false);
        }
        let wanted = mover == Player::First;
        let (mut free, mut wins) = (module.all & !taken[0] & !taken[1], !wanted);
        while free != 0 && wins != wanted {
            let mut after = taken;
            after[mover as usize] |= 1 << free.trailing_zeros();
            free &= free - 1;
            wins = self.first_wins(module, after, mover.opponent())?;
        }
        if module.wins.len() + module.values.len() >= self.capacity {
            module.wins.clear();
            module.values.clear();
        }
        module.wins.insert((taken, mover), wins);
        Some(wins)
    }

    /// Whether the module can be turned on. Each `choice` feeds both outputs until both are needed.
    fn value(&mut self, module: &mut Module, taken: Taken) -> Option<bool> {
        if let Some(&known) = module.values.get(&taken) {
            return Some(known);
        }
        // Each barred wire, with the other output of its `choice` while that is yet to be tried.
        let mut barred: Vec<(usize, Option<usize>)> = Vec::new();
        let value = 'search: loop {
            self.meter.charge(nodes_for(module.gates.len()))?;
            if self.propagate(&module.gates, taken) {
                let Some(choice) = self.overused_choice(&module.gates) else { break true };
                let outputs = self.circuit.outputs(choice);
                self.is_barred[outputs[0]] = true;
                barred.push((outputs[0], Some(outputs[1])));
                continue;
            }
            while let Some((wire, untried)) = barred.pop() {
                self.is_barred[wire] = false;
                if let Some(other) = untried {
                    self.is_barred[other] = true;
                    barred.push((other, None));
                    continue 'search;
                }
            }
            break false;
        };
        for (wire, _) in barred {
            self.is_barred[wire] = false;
        }
        module.values.insert(taken, value);
        Some(value)
    }

    /// Turns on every wire that is fed and not barred, and says whether the last gate is fed.
    fn propagate(&mut self, gates: &[usize], mut taken: Taken) -> bool {
        let mut is_fed = false;
        for &gate in gates {
            let mut inputs = self.circuit.inputs(gate).iter().map(|&wire| self.is_on[wire]);
            is_fed = match self.solved[gate] {
                Some(Signal::Contested) => {
                    let is_taken = taken & 1 == 1;
                    taken >>= 1;
                    is_taken
                }
                Some(signal) => signal == Signal::On,
                None if self.circuit.gates[gate].kind == GateKind::Or => inputs.any(|is_on| is_on),
                None => inputs.all(|is_on| is_on),
            };
            for &wire in self.circuit.outputs(gate) {
                self.is_on[wire] = is_fed && !self.is_barred[wire];
                self.is_needed[wire] = false;
            }
        }
        is_fed
    }

    /// Follows the last gate's signal back, and gives the earliest `choice` of which it uses both outputs.
    fn overused_choice(&mut self, gates: &[usize]) -> Option<usize> {
        let mut overused = None;
        for (place, &gate) in gates.iter().rev().enumerate() {
            let needed =
                self.circuit.outputs(gate).iter().filter(|&&wire| self.is_needed[wire]).count();
            if self.solved[gate].is_some() || needed == 0 && place > 0 {
                continue;
            }
            let kind = self.circuit.gates[gate].kind;
            if kind == GateKind::Choice && needed == 2 {
                overused = Some(gate);
            }
            let used = self.circuit.inputs(gate).iter().filter(|&&wire| self.is_on[wire]);
            for &wire in used.take(if kind == GateKind::Or { 1 } else { 2 }) {
                self.is_needed[wire] = true;
            }
        }
        overused
    }
}
