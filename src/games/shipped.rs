//! The shipped games. Each is one file here, and one line in the list below.

mod colouring;
mod edge_names;

use super::Ruleset;
use crate::{Error, Result};

macro_rules! ship {
    ($($file:ident: $($ruleset:ident),+;)+) => {
        $(mod $file;)+

        impl Ruleset {
            /// Every shipped game on graphs.
            pub const ALL: &[Self] = &[$($(Self::$ruleset),+),+];

            $($(
                #[doc = concat!("The shipped game `", stringify!($ruleset), "`.")]
                pub const $ruleset: Self = $file::$ruleset.shipped();
            )+)+
        }
    };
}

ship! {
    edge_geography: DIRECTED_EDGE_GEOGRAPHY, UNDIRECTED_EDGE_GEOGRAPHY;
    vertex_geography: DIRECTED_VERTEX_GEOGRAPHY, UNDIRECTED_VERTEX_GEOGRAPHY;
    slime_trail: SLIME_TRAIL, SLIME_TRAIL_TAYLOR;
    node_kayles: NODE_KAYLES;
    arc_kayles: ARC_KAYLES;
    poset: POSET;
    snort: SNORT;
    col: COL;
    tron: DIRECTED_TRON, UNDIRECTED_TRON;
    maker_breaker: MAKER_BREAKER;
    maker_maker: MAKER_MAKER;
    avoider_enforcer: AVOIDER_ENFORCER;
    ncl: NCL;
    sliding_tokens: SLIDING_TOKENS;
}

impl Ruleset {
    /// The game on a [`Circuit`](super::Circuit).
    pub const CIRCUIT: Self = super::circuit::CIRCUIT.shipped();

    /// Every game that a board file can name.
    #[doc(hidden)]
    pub fn named() -> impl Iterator<Item = Self> + Clone {
        Self::ALL.iter().copied().chain([Self::CIRCUIT])
    }
}

impl std::str::FromStr for Ruleset {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        Error::choose("game", name, Self::named(), |ruleset| ruleset.name())
    }
}

impl From<crate::game::Rules> for Ruleset {
    fn from(rules: crate::game::Rules) -> Self {
        let found = Self::ALL.iter().find(|ruleset| ruleset.token_rules() == Some(rules));
        *found.expect("every token game is in the list")
    }
}
