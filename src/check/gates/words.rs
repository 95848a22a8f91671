//! Why the claim `gates` does not hold, in words.

use std::ops::RangeInclusive;

use itertools::Itertools;

use super::layout::{Named, TRACK};
use crate::certificate::gates::{Fault, Hindrance, Place, Role, Uncovered};
use crate::check::report::{counted, row_name};
use crate::error::excerpt;
use crate::game::Move;
use crate::games::RulesBoard;

pub(super) struct Words<'a> {
    pub(super) named: &'a Named<'a>,
    pub(super) board: &'a RulesBoard,
}

impl Words<'_> {
    pub(super) fn uncovered(&self, rules: &Uncovered) -> String {
        let cause = match *rules {
            Uncovered::Endings => "this game has endings".to_owned(),
            Uncovered::Stuck => {
                "in this game who cannot move need not lose, as in misère play".to_owned()
            }
            Uncovered::Again(mv) => format!("{} gives another turn", self.mv(mv)),
            Uncovered::Loop(mv) => format!("{} may be repeated for ever", self.mv_in_gate(mv)),
        };
        format!(
            "the claim `gates` counts moves, so it needs normal play that ends, with alternating turns; but {cause}"
        )
    }

    pub(super) fn unbounded(&self, mv: Move) -> String {
        format!(
            "{} cannot be counted: a neighbour can make it legal again, as a second signal on one wire does, and it uses nothing up in its own gate",
            self.mv_in_gate(mv)
        )
    }

    pub(super) fn fault(&self, fault: &Fault) -> String {
        match *fault {
            Fault::Stray { mv, gate } => format!(
                "{} is in no gate, so it is a spare move; but it touches a fact of {}",
                self.mv(mv),
                self.gate(gate)
            ),
            Fault::NoOpening { variable, player } => {
                format!("{player} has no move in {} at the start", self.gate(variable))
            }
            Fault::Entangled { mv, variables } => {
                let [one, other] = variables.map(|variable| self.gate(variable));
                match mv {
                    Some(mv) => format!("{} bears on both {one} and {other}", self.mv(mv)),
                    None => format!("the opening moves of {one} and {other} share facts"),
                }
            }
            Fault::Dishonest { place, cost, worth } => {
                let cost = match cost {
                    0 => "at no cost".to_owned(),
                    _ => format!(
                        "at a cost of only {}, where the goal is worth {worth}",
                        counted(cost.into(), "move")
                    ),
                };
                let (gate, row) = (self.gate(place.gate), self.row(place));
                format!("{gate} allows the dishonest row {row} {cost}")
            }
            Fault::EarlyGoal { place, moves } => format!(
                "no number of spare moves would do, as {} gives {} in the row {}",
                self.gate(place.gate),
                counted(moves.into(), "move"),
                self.row(place)
            ),
            Fault::NoScript { place, hindrance } => format!(
                "the first player has no sure way to the row {} of {}{}",
                self.row(place),
                self.gate(place.gate),
                self.hindrance(hindrance)
            ),
            Fault::Spare { has, ref would_do } => spare_moves(has, would_do),
            Fault::Gap { least, most, short, hindrance } => {
                let cause = match short {
                    Some((place, by)) => format!(
                        "in the row {} of {}, the first player is sure of {} less than the gate's best{}",
                        self.row(place),
                        self.gate(place.gate),
                        counted(by.into(), "move"),
                        self.hindrance(hindrance)
                    ),
                    None => {
                        "the second player may have moves that they cannot be sure of".to_owned()
                    }
                };
                format!(
                    "no number of spare moves would do, as the second player needs at least {least} to win a false circuit, and at most {most} to lose a true one: the goal is worth {} too few, or else {cause}",
                    counted(least.abs_diff(most), "move")
                )
            }
        }
    }

    fn mv(&self, mv: Move) -> String {
        format!("the move `{}`", excerpt(&self.board.move_names[mv]))
    }

    fn mv_in_gate(&self, mv: Move) -> String {
        let gate = self.named.layout.gate_of[mv].map(|gate| format!(" in {}", self.gate(gate)));
        self.mv(mv) + &gate.unwrap_or_default()
    }

    fn gate(&self, gate: usize) -> String {
        match self.named.gates[gate] {
            (TRACK, wire) => format!("the track of wire `{}`", excerpt(wire)),
            (kind, name) => format!("the {kind} gate `{}`", excerpt(name)),
        }
    }

    /// As in ``1 → 11 (`a` on, `b` on, `c` on)``.
    fn row(&self, Place { gate, row }: Place) -> String {
        let (kind, gate) = (self.named.gates[gate].0, &self.named.layout.gates[gate]);
        if kind == TRACK {
            return row_name(gate, row);
        }
        let inputs = if gate.role == Role::Variable { 0 } else { row.inputs };
        let sides = [(&gate.inputs, inputs), (&gate.outputs, row.outputs)];
        let wires = sides.into_iter().flat_map(|(wires, bits)| {
            wires.iter().enumerate().map(move |(place, &wire)| {
                let state = if bits >> place & 1 == 1 { "on" } else { "off" };
                format!("`{}` {state}", excerpt(self.named.wires[wire]))
            })
        });
        format!("{} ({})", row_name(gate, row), wires.format(", "))
    }

    fn hindrance(&self, hindrance: Option<Hindrance>) -> String {
        let name = |mv: Move| excerpt(&self.board.move_names[mv]);
        match hindrance {
            Some(Hindrance::Disturbed { mv, by }) => {
                format!("; the second player's `{}` can disturb `{}`", name(by), name(mv))
            }
            Some(Hindrance::Provokes { mv, reply }) => {
                format!("; `{}` would let the second player play `{}`", name(mv), name(reply))
            }
            None => String::new(),
        }
    }
}

fn spare_moves(has: i64, would_do: &RangeInclusive<i64>) -> String {
    let range = |least: i64, most: i64| match most {
        i64::MAX => format!("{least} or more"),
        _ if least == most => format!("exactly {least}"),
        _ => format!("from {least} to {most}"),
    };
    let (least, most) = (*would_do.start(), *would_do.end());
    let remedy = if most < 0 {
        format!("none would do, until the first player has {} more", range(-most, -least))
    } else {
        format!("{} would do", range(least.max(0), most))
    };
    let (fault, wins) = if has < least { ("few", "false") } else { ("many", "true") };
    let has = counted(has.unsigned_abs(), "spare move");
    format!("the second player has {has}, too {fault} for a {wins} circuit: {remedy}")
}
