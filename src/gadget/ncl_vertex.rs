//! The two vertices of Nondeterministic Constraint Logic, as models for a puzzle's gadgets.

use std::fmt;

use crate::game::MoveRule;
use crate::games::{Puzzle, RulesBoard};
use crate::{Error, Result};

/// A vertex of constraint logic. It has three arcs, and must keep an inflow of at least 2.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NclVertex {
    /// The arcs have the weights 1, 1 and 2.
    And,
    /// The arcs have the weights 2, 2 and 2.
    Or,
}

impl NclVertex {
    /// The vertex as a puzzle with no goal. An arc `a` has the moves `a in` and `a out`.
    ///
    /// `inward` says which arcs point in at the start. It is an error if those weigh too little.
    pub fn rules(self, arcs: [&str; 3], inward: [bool; 3]) -> Result<RulesBoard> {
        if arcs[0] == arcs[1] || arcs[0] == arcs[2] || arcs[1] == arcs[2] {
            return Err(Error::new("the three arcs of a vertex need different names"));
        } else if !self.allows(inward) {
            let [a, b, c] = arcs;
            let need = match self {
                Self::And => format!("`{c}`, or both `{a}` and `{b}`"),
                Self::Or => format!("`{a}`, `{b}` or `{c}`"),
            };
            return Err(Error::new(format!("at an `{self}` vertex, {need} must point in")));
        }
        let mut puzzle = Puzzle::new();
        let points_in = [0, 1, 2].map(|arc| {
            let name = format!("{} points in", arcs[arc]);
            if inward[arc] { puzzle.true_fact(name) } else { puzzle.fact(name) }
        });
        for (arc, name) in arcs.into_iter().enumerate() {
            let (own, others) = ([points_in[arc]], [(arc + 1) % 3, (arc + 2) % 3]);
            puzzle.add_move(format!("{name} in"), MoveRule::default().forbids(own).adds(own))?;
            // One rule for each way in which the other two can keep the inflow.
            for values in [[true, true], [true, false], [false, true]] {
                let (mut after, mut turn) =
                    ([false; 3], MoveRule::default().needs(own).removes(own));
                for (other, is_in) in others.into_iter().zip(values) {
                    after[other] = is_in;
                    let fact = [points_in[other]];
                    turn = if is_in { turn.needs(fact) } else { turn.forbids(fact) };
                }
                if self.allows(after) {
                    puzzle.add_move(format!("{name} out"), turn)?;
                }
            }
        }
        Ok(puzzle.into())
    }

    pub(crate) fn allows(self, [a, b, c]: [bool; 3]) -> bool {
        match self {
            Self::And => a && b || c,
            Self::Or => a || b || c,
        }
    }

    fn name(self) -> &'static str {
        if self == Self::And { "and" } else { "or" }
    }
}

impl std::str::FromStr for NclVertex {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        Error::choose("vertex of constraint logic", name, [Self::And, Self::Or], |it| it.name())
    }
}

impl fmt::Display for NclVertex {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
