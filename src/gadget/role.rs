//! Roles: the slots that the shipped reductions fill with gadgets.

use crate::games::Ruleset;
use crate::{Error, Result};

/// A slot for a gadget. It fixes the game and the ports.
#[derive(Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Role {
    /// The name that a gadget file gives as its `role`.
    pub name: &'static str,
    /// The game.
    pub game: Ruleset,
    /// The vertices that every gadget of this role has.
    pub ports: &'static [&'static str],
    /// The routes that a legend is made of: each one's name, first port and last port.
    pub(crate) routes: &'static [[&'static str; 3]],
    /// The shipped gadget's file.
    pub shipped_file: &'static str,
}

macro_rules! role {
    ($name:literal, $game:ident, $ports:expr, $routes:expr) => {
        Role {
            name: $name,
            game: Ruleset::$game,
            ports: &$ports,
            routes: &$routes,
            shipped_file: include_str!(concat!("../../gadgets/", $name, ".toml")),
        }
    };
}

const SIDES: [[&str; 3]; 2] = [["false", "start", "out"], ["true", "start", "out"]];

impl Role {
    /// Every built-in role.
    pub const ALL: &[Self] = &[
        role!(
            "diamond",
            DIRECTED_EDGE_GEOGRAPHY,
            ["cur", "T", "F", "next"],
            [["false", "cur", "next"], ["true", "cur", "next"]]
        ),
        role!("arc", UNDIRECTED_EDGE_GEOGRAPHY, ["tail", "head"], [["through", "tail", "head"]]),
        role!("exists", SLIME_TRAIL, ["start", "out", "a1", "a3", "b1", "b3"], SIDES),
        role!("forall", SLIME_TRAIL, ["start", "out", "q0", "a2", "b2"], SIDES),
        role!("tap", SLIME_TRAIL, ["tap"], []),
        role!("joint", SLIME_TRAIL, ["before", "after"], [["through", "before", "after"]]),
        role!("stub", SLIME_TRAIL, ["tap"], []),
        role!("wire", SLIME_TRAIL, ["start", "out"], [["through", "start", "out"]]),
        role!("choice", SLIME_TRAIL, ["start", "c0"], []),
        role!("clause", SLIME_TRAIL, ["c0", "c"], []),
        role!("crossover", SLIME_TRAIL, ["in_a", "in_b", "a4", "b2"], []),
    ];

    /// The built-in role of this name.
    pub(crate) fn named(name: &str) -> Result<&'static Self> {
        let found = Self::ALL.iter().find(|role| role.name.eq_ignore_ascii_case(name));
        found.ok_or_else(|| Error::unknown("role", name, Self::ALL.iter().map(|role| role.name)))
    }
}
